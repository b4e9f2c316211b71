//! The library that machine code is started through. It fills the stack, and
//! can make the program a server, which runs many tests for one start.
//!
//! Python and Java have no server. The order of a set of objects follows their
//! addresses, and those cannot be the same there as on an ordinary start.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::language::compiler::Compiler;
use crate::process::program::{Program, Trust};
use crate::support::digest::digest;
use crate::support::{save, scratch};

const SOURCE: &str = include_str!("start.c");
const LIBRARY: &str = "start.so";
/// Its own frames must outlive the change of the stack protector's word.
const FLAGS: &str =
    "-O1 -w -shared -fPIC -fno-stack-protector start.c -o start.so -ldl";

/// Compiles the library ahead of its first use.
pub fn prepare() {
    library();
}

/// The program as it is, if it cannot take the library.
pub fn through_library(program: Program) -> Program {
    let fits = program.bare_executable().is_some_and(loads_glibc);
    match fits.then(library).flatten() {
        Some(library) => program
            .started_through(library)
            // A sanitizer otherwise insists on being loaded first.
            .adding_to_variable("ASAN_OPTIONS", "verify_asan_link_order=0"),
        None => program,
    }
}

/// Any other program would ignore the library, or refuse it.
fn loads_glibc(path: &Path) -> bool {
    const ELF_OF_64_BITS: &[u8] = b"\x7fELF\x02";
    const NAMES_END_BY: u64 = 1 << 20;
    let mut start = Vec::new();
    let _ = File::open(path)
        .and_then(|file| file.take(NAMES_END_BY).read_to_end(&mut start));
    start.starts_with(ELF_OF_64_BITS)
        && memchr::memmem::find(&start, b"\0libc.so.6\0").is_some()
}

fn library() -> Option<&'static Path> {
    static BUILT: OnceLock<Option<PathBuf>> = OnceLock::new();
    BUILT.get_or_init(build).as_deref()
}

/// It lasts for the rest of the run. Compiling it takes as long as a third of
/// the tests, so the user's cache keeps it.
fn build() -> Option<PathBuf> {
    let compiler = Compiler::find("cc", Trust::Unconfined)?;
    let folder = scratch::folder().ok()?.keep();
    let library = folder.join(LIBRARY);
    let installed =
        compiler.path().metadata().and_then(|about| about.modified());
    let key = digest((SOURCE, FLAGS, compiler.path(), installed.ok()));
    let cached = save::cache_folder("start").map(|cache| cache.join(key));
    if cached.as_ref().is_some_and(|path| fs::copy(path, &library).is_ok()) {
        return Some(library);
    }
    fs::write(folder.join("start.c"), SOURCE).ok()?;
    let step = compiler.run(&folder, &Vec::from_iter(FLAGS.split(' '))).ok()?;
    let bytes = fs::read(&library).ok().filter(|_| step.is_ok)?;
    // A cache that cannot be written only costs time.
    cached.inspect(|path| drop(save::file(path, bytes)));
    Some(library)
}
