//! Looks for text in a program's memory. Nothing else can tell a program
//! that has not flushed its last line from one that has not printed it.

use std::fs::{self, File};
use std::os::unix::fs::FileExt;

use rustix::process::Pid;

/// An output buffer is never in a region as large as this.
const LARGEST_REGION: u64 = 16 << 20;
const MOST_REGIONS: usize = 64;

/// String literals are in read-only memory, so they are not found.
pub fn holds(process: Pid, text: &[u8]) -> bool {
    let Ok(memory) = File::open(format!("/proc/{process}/mem")) else {
        return false;
    };
    let maps =
        fs::read_to_string(format!("/proc/{process}/maps")).unwrap_or_default();
    maps.lines().filter_map(writable_region).take(MOST_REGIONS).any(
        |(start, length)| {
            let mut bytes = vec![0; length];
            memory.read_exact_at(&mut bytes, start).is_ok()
                && memchr::memmem::find(&bytes, text).is_some()
        },
    )
}

fn writable_region(line: &str) -> Option<(u64, usize)> {
    let (start, end) = line.split_once(" rw")?.0.split_once('-')?;
    let [start, end] = [start, end].map(|it| u64::from_str_radix(it, 16).ok());
    let length = end?.checked_sub(start?).filter(|&it| it <= LARGEST_REGION)?;
    Some((start?, length as usize))
}
