//! Tells what one thread is blocked on, from the system call that it is in.

use std::fs::{self, File};
use std::os::unix::fs::{FileExt, FileTypeExt, MetadataExt};

use libc::c_long;
use rustix::process::Pid;

use super::sandbox::attributes;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocked {
    /// It runs, or is about to.
    No,
    OnInput,
    /// On a child, a lock or a pipe, which only the program itself can end.
    OnOthers,
    /// On a lock, with a time-out.
    OnOthersForNow,
    OnTimer,
    /// On input or a timer, or on something that cannot be seen.
    Maybe,
}

/// Calls that newer architectures lack.
#[cfg(target_arch = "x86_64")]
mod old {
    pub use libc::{
        SYS_epoll_wait as EPOLL, SYS_poll as POLL, SYS_select as SELECT,
        SYS_vfork as VFORK,
    };
}
#[cfg(not(target_arch = "x86_64"))]
mod old {
    pub const EPOLL: libc::c_long = -2;
    pub const POLL: libc::c_long = -3;
    pub const SELECT: libc::c_long = -4;
    pub const VFORK: libc::c_long = -5;
}

/// No program waits on more descriptors than this for one line of input.
const MOST_DESCRIPTORS: usize = 256;

pub struct Call {
    number: c_long,
    arguments: [u64; 6],
}

impl Call {
    /// Reads `/proc/PID/syscall`, which says `running` unless it is blocked.
    pub fn parse(text: &str) -> Option<Call> {
        let mut words = text.split(' ');
        let number = words.next()?.parse().ok()?;
        let mut arguments = [0; 6];
        for argument in &mut arguments {
            *argument =
                u64::from_str_radix(words.next()?.get(2..)?, 16).ok()?;
        }
        Some(Call { number, arguments })
    }

    pub fn reads_descriptor(&self, descriptor: u64) -> bool {
        self.number == libc::SYS_read && self.arguments[0] == descriptor
    }
}

pub struct Thread {
    pub process: Pid,
    pub id: Pid,
    /// The inode of the pipe that the harness types into.
    pub input: u64,
}

impl Thread {
    pub fn blocked(&self) -> Blocked {
        let stat = self.read("stat").unwrap_or_default();
        match stat.rsplit_once(") ").and_then(|(_, it)| it.chars().next()) {
            // Waiting for a disk is the machine's slowness, not the program's.
            Some('R' | 'D') | None => Blocked::No,
            Some('Z' | 'X') if self.id != self.process => Blocked::No,
            Some('Z' | 'X') => Blocked::OnOthers,
            Some('T' | 't') => Blocked::OnTimer,
            Some(_) => match self.read("syscall") {
                None => Blocked::Maybe,
                Some(text) => Call::parse(&text)
                    .map_or(Blocked::No, |it| self.in_call(&it)),
            },
        }
    }

    /// Changes whenever the thread is run.
    pub fn schedule(&self) -> String {
        self.read("schedstat").unwrap_or_default()
    }

    pub fn has_socket(&self) -> bool {
        let is_socket = |entry: fs::DirEntry| {
            fs::metadata(entry.path())
                .is_ok_and(|it| it.file_type().is_socket())
        };
        let entries = fs::read_dir(self.path("fd")).into_iter().flatten();
        self.id == self.process && entries.flatten().any(is_socket)
    }

    fn in_call(&self, call: &Call) -> Blocked {
        let [first, second, third, fourth, fifth, _] = call.arguments;
        let is_timed = |milliseconds: u64| milliseconds as i32 >= 0;
        let (descriptors, has_timeout) = match call.number {
            libc::SYS_read | libc::SYS_readv | libc::SYS_splice => {
                (vec![first], false)
            }
            old::POLL => (self.polled(first, second), is_timed(third)),
            libc::SYS_ppoll => (self.polled(first, second), third != 0),
            old::SELECT | libc::SYS_pselect6 => {
                (self.selected(first, second), fifth != 0)
            }
            old::EPOLL | libc::SYS_epoll_pwait => {
                (self.watched(first), is_timed(fourth))
            }
            libc::SYS_epoll_pwait2 => (self.watched(first), fourth != 0),
            libc::SYS_futex if fourth != 0 => return Blocked::OnOthersForNow,
            libc::SYS_futex
            | libc::SYS_wait4
            | libc::SYS_waitid
            | libc::SYS_rt_sigsuspend => {
                return Blocked::OnOthers;
            }
            libc::SYS_nanosleep | libc::SYS_clock_nanosleep => {
                return Blocked::OnTimer;
            }
            // The harness is about to answer these; see the sandbox.
            libc::SYS_clone
            | libc::SYS_kill
            | libc::SYS_tgkill
            | libc::SYS_rt_sigaction
            | old::VFORK => return Blocked::No,
            number if attributes::calls().any(|it| it == number) => {
                return Blocked::No;
            }
            // Its output pipe is full, and the harness is about to empty it.
            libc::SYS_write | libc::SYS_writev => return Blocked::OnTimer,
            _ => return Blocked::Maybe,
        };
        match (descriptors.iter().any(|&it| self.is_input(it)), has_timeout) {
            (true, false) => Blocked::OnInput,
            (true, true) => Blocked::Maybe,
            (false, false) => Blocked::OnOthers,
            (false, true) => Blocked::OnTimer,
        }
    }

    fn is_input(&self, descriptor: u64) -> bool {
        let file =
            fs::metadata(self.path(&format!("fd/{}", descriptor as i32)));
        file.is_ok_and(|it| it.file_type().is_fifo() && it.ino() == self.input)
    }

    /// The descriptors in an array of `struct pollfd`.
    fn polled(&self, address: u64, count: u64) -> Vec<u64> {
        let count = MOST_DESCRIPTORS.min(count as usize);
        let bytes = self.memory(address, count * size_of::<libc::pollfd>());
        let entries = bytes.chunks(size_of::<libc::pollfd>());
        let descriptors = entries.filter_map(|it| it.first_chunk().copied());
        descriptors.map(|it| u32::from_ne_bytes(it).into()).collect()
    }

    /// The descriptors in an `fd_set`, on a little-endian machine.
    fn selected(&self, count: u64, address: u64) -> Vec<u64> {
        let count = MOST_DESCRIPTORS.min(count as usize);
        let bits = self.memory(address, count.div_ceil(8));
        let is_set = |at: &usize| {
            bits.get(at / 8).is_some_and(|it| it >> (at % 8) & 1 == 1)
        };
        (0..count).filter(is_set).map(|it| it as u64).collect()
    }

    /// The descriptors that an epoll instance watches.
    fn watched(&self, epoll: u64) -> Vec<u64> {
        let info = self.read(&format!("fdinfo/{}", epoll as i32));
        let descriptor = |line: &str| {
            line.strip_prefix("tfd:")?.split_whitespace().next()?.parse().ok()
        };
        info.unwrap_or_default().lines().filter_map(descriptor).collect()
    }

    fn memory(&self, address: u64, length: usize) -> Vec<u8> {
        let mut bytes = vec![0; length];
        File::open(self.path("mem"))
            .and_then(|memory| memory.read_exact_at(&mut bytes, address))
            .map_or_else(|_| Vec::new(), |()| bytes)
    }

    fn read(&self, name: &str) -> Option<String> {
        let bytes = fs::read(self.path(name)).ok()?;
        Some(String::from_utf8_lossy(&bytes).into_owned())
    }

    fn path(&self, name: &str) -> String {
        format!("/proc/{}/task/{}/{name}", self.process, self.id)
    }
}
