//! The gridjudge that an export carries, and which libc it needs.

use std::path::Path;

use object::read::elf::ElfFile64;
use object::{Architecture, LittleEndian, Object, ObjectSection};

use super::Target;
use crate::export::error::{ExportError, Result};
use crate::upload::read_at_most;

const LARGEST: u64 = 512 << 20;
/// Of Ubuntu 22.04, which is Gradescope's default, and of Autolab's 18.04.
const USUAL_GLIBC: u32 = 35;
const AUTOLAB_GLIBC: u32 = 27;

pub struct Binary {
    pub bytes: Vec<u8>,
    is_static: bool,
    /// The number after `2.` in the newest version that it asks for.
    glibc: Option<u32>,
    is_foreign: bool,
}

impl Binary {
    pub fn read(path: &Path) -> Result<Binary> {
        read_at_most(path, LARGEST)?.and_then(Binary::parse).ok_or_else(|| {
            ExportError::Usage(format!(
                "{} is not a program for 64-bit Linux, which the platforms \
                 run. Build one there with `cargo xtask dist`, and give it \
                 with --binary",
                path.display()
            ))
        })
    }

    fn parse(bytes: Vec<u8>) -> Option<Binary> {
        let elf = ElfFile64::<LittleEndian>::parse(&bytes[..]).ok()?;
        let names = elf.section_by_name(".dynstr");
        let names = names.and_then(|section| section.data().ok());
        let names = String::from_utf8_lossy(names.unwrap_or_default());
        let minor = |name: &str| {
            name.strip_prefix("GLIBC_2.")?.split('.').next()?.parse().ok()
        };
        Some(Binary {
            is_static: elf.elf_program_headers().iter().all(|header| {
                header.p_type.get(LittleEndian) != object::elf::PT_INTERP
            }),
            glibc: names.split('\0').filter_map(minor).max(),
            is_foreign: elf.architecture() != Architecture::X86_64,
            bytes,
        })
    }

    /// What it needs of the platform, and whether that may well be missing.
    pub fn needs(&self, target: Target) -> (String, bool) {
        let theirs =
            if target == Target::Autolab { AUTOLAB_GLIBC } else { USUAL_GLIBC };
        let (libc, may_be_missing) = match self.glibc {
            _ if self.is_static => {
                ("is static, so it needs no libc".into(), false)
            }
            Some(minor) => {
                (format!("needs glibc 2.{minor} or later"), minor > theirs)
            }
            None => ("needs the libc that it was built with".into(), true),
        };
        let foreign =
            if self.is_foreign { ", and is not for x86-64" } else { "" };
        let needs = format!("The gridjudge in it {libc}{foreign}.");
        (needs, self.is_foreign || may_be_missing)
    }
}

#[cfg(test)]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod tests {
    use super::*;

    #[test]
    fn a_program_tells_its_glibc_and_half_of_one_is_refused() {
        let mut own = Binary::read(&std::env::current_exe().unwrap()).unwrap();
        assert!(!own.is_static && own.glibc >= Some(17));
        own.bytes.truncate(own.bytes.len() / 2);
        assert!(Binary::parse(own.bytes).is_none());
    }
}
