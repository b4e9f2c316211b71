//! Compiles the libraries that are loaded into machine code ahead of its own.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::language::compiler::Compiler;
use crate::process::program::Trust;
use crate::support::digest::digest;
use crate::support::{save, scratch};

/// A sanitizer otherwise insists on being loaded first.
pub const AHEAD_OF_SANITIZER: (&str, &str) =
    ("ASAN_OPTIONS", "verify_asan_link_order=0");
/// The frames of `start.c` must outlive its change of the stack protector's
/// word.
const FLAGS: &str = "-O1 -w -shared -fPIC -fno-stack-protector";

/// Any other program would ignore such a library, or refuse it.
pub fn loads_glibc(path: &Path) -> bool {
    const ELF_OF_64_BITS: &[u8] = b"\x7fELF\x02";
    const NAMES_END_BY: u64 = 1 << 20;
    let mut start = Vec::new();
    let _ = File::open(path)
        .and_then(|file| file.take(NAMES_END_BY).read_to_end(&mut start));
    start.starts_with(ELF_OF_64_BITS)
        && memchr::memmem::find(&start, b"\0libc.so.6\0").is_some()
}

/// It lasts for the rest of the run. Compiling one takes as long as a third of
/// the tests, so the user's cache keeps it.
pub fn build(name: &str, source: &str) -> Option<PathBuf> {
    let compiler = Compiler::find("cc", Trust::Unconfined)?;
    let folder = scratch::folder().ok()?.keep();
    let library = folder.join(format!("{name}.so"));
    let installed =
        compiler.path().metadata().and_then(|about| about.modified());
    let key = digest((source, FLAGS, compiler.path(), installed.ok()));
    let cached = save::cache_folder(name).map(|cache| cache.join(key));
    if cached.as_ref().is_some_and(|path| fs::copy(path, &library).is_ok()) {
        return Some(library);
    }
    fs::write(folder.join(format!("{name}.c")), source).ok()?;
    let line = format!("{FLAGS} {name}.c -o {name}.so -ldl");
    let step = compiler.run(&folder, &Vec::from_iter(line.split(' '))).ok()?;
    let bytes = fs::read(&library).ok().filter(|_| step.is_ok)?;
    // A cache that cannot be written only costs time.
    cached.inspect(|path| drop(save::file(path, bytes)));
    Some(library)
}
