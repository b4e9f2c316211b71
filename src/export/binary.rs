//! The gridjudge that an export carries, and which libc it needs.

use std::path::Path;

use super::Target;
use crate::export::error::{ExportError, Result};
use crate::upload::read_at_most;

const LARGEST: u64 = 512 << 20;
/// Of Ubuntu 22.04, which is Gradescope's default, and of Autolab's 18.04.
const USUAL_GLIBC: u32 = 35;
const AUTOLAB_GLIBC: u32 = 27;

pub struct Binary {
    pub bytes: Vec<u8>,
}

impl Binary {
    pub fn read(path: &Path) -> Result<Binary> {
        // 64 bits, little-endian.
        match read_at_most(path, LARGEST)?
            .filter(|it| it.starts_with(b"\x7fELF\x02\x01"))
        {
            Some(bytes) => Ok(Binary { bytes }),
            None => Err(ExportError::Usage(format!(
                "{} is not a program for 64-bit Linux, which the platforms \
                 run. Build one there with `cargo xtask dist`, and give it \
                 with --binary",
                path.display()
            ))),
        }
    }

    /// What it needs of the platform, and whether that may well be missing.
    pub fn needs(&self, target: Target) -> (String, bool) {
        const X86_64: usize = 62;
        let minor = self.newest_glibc();
        let libc = match minor {
            _ if !self.is_dynamic() => {
                "is static, so it needs no libc".to_owned()
            }
            Some(minor) => format!("needs glibc 2.{minor} or later"),
            None => "needs the libc that it was built with".to_owned(),
        };
        let is_foreign = self.number(18, 2) != Some(X86_64);
        let theirs =
            if target == Target::Autolab { AUTOLAB_GLIBC } else { USUAL_GLIBC };
        let is_too_new =
            self.is_dynamic() && minor.is_none_or(|it| it > theirs);
        (
            format!(
                "The gridjudge in it {libc}{}.",
                if is_foreign { ", and is not for x86-64" } else { "" }
            ),
            is_foreign || is_too_new,
        )
    }

    /// Whether a program header names a loader.
    fn is_dynamic(&self) -> bool {
        const INTERPRETER: usize = 3;
        let [start, size, count] = [(32, 8), (54, 2), (56, 2)]
            .map(|(at, length)| self.number(at, length).unwrap_or(0));
        (0..count).any(|index| {
            self.number(start.saturating_add(index * size), 4)
                == Some(INTERPRETER)
        })
    }

    /// By the names of the symbol versions that it asks for.
    fn newest_glibc(&self) -> Option<u32> {
        let minor = |name: &[u8]| {
            str::from_utf8(name.strip_prefix(b"GLIBC_2.")?)
                .ok()?
                .split('.')
                .next()?
                .parse()
                .ok()
        };
        self.bytes.split(|&it| it == 0).filter_map(minor).max()
    }

    fn number(&self, at: usize, length: usize) -> Option<usize> {
        Some(
            self.bytes
                .get(at..)?
                .get(..length)?
                .iter()
                .rev()
                .fold(0, |sum, &byte| sum << 8 | usize::from(byte)),
        )
    }
}
