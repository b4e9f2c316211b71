//! What the builds of a whole class have in common, built once: the objects
//! of the provided sources, and precompiled standard headers.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use crate::language::compiler::Compiler;
use crate::process::program::folder_holding;
use crate::support::digest::digest;
use crate::support::lock;
use crate::upload::SourceFile;

/// Precompiling costs about three compilations, so it waits for demand.
const REQUESTS_BEFORE_PRECOMPILING: usize = 3;
/// Each takes 20 to 80 MB of disk.
const MOST_PRECOMPILED: usize = 10;
const PRELUDE: &str = "prelude.h";

/// A digest of all that decides what the compiler makes.
type Key = String;

/// `None` once it has failed to build, or to build silently.
type Item = Arc<OnceLock<Option<PathBuf>>>;

#[derive(Default)]
struct SharedBuildFiles {
    items: HashMap<Key, Item>,
    requests: HashMap<Key, usize>,
    precompiled: usize,
}

static SHARED: LazyLock<Mutex<SharedBuildFiles>> =
    LazyLock::new(Mutex::default);

/// The object of one of `files`. There is none if it needs a student's header.
pub fn object(
    compiler: &Compiler,
    flags: &[String],
    files: &[SourceFile],
    unit: &str,
) -> Option<PathBuf> {
    let key = digest((compiler.path(), flags, files, unit));
    let item = lock(&SHARED).items.entry(key).or_default().clone();
    let build = || {
        let arguments = [unit, "-o", ".o"];
        Some(built(compiler, flags, files, &arguments)?.join(".o"))
    };
    item.get_or_init(build).clone()
}

/// A file for `-include` that includes these standard headers, precompiled.
/// There is none for no headers.
pub fn prelude(
    compiler: &Compiler,
    flags: &[String],
    headers: &[&str],
) -> Option<PathBuf> {
    headers.first()?;
    let text: String =
        headers.iter().map(|header| format!("#include <{header}>\n")).collect();
    let files = [SourceFile::new(PRELUDE, text)];
    let key = digest((compiler.path(), flags, &files));
    let (item, must_build) = {
        let shared = &mut *lock(&SHARED);
        let requests = shared.requests.entry(key.clone()).or_default();
        *requests += 1;
        let is_due = *requests == REQUESTS_BEFORE_PRECOMPILING
            && shared.precompiled < MOST_PRECOMPILED;
        shared.precompiled += usize::from(is_due);
        (shared.items.entry(key).or_default().clone(), is_due)
    };
    if must_build {
        let folder =
            built(compiler, flags, &files, &["-x", "c++-header", PRELUDE]);
        let _ = item.set(folder.map(|folder| folder.join(PRELUDE)));
    }
    // Nobody waits for it: compiling without is as quick.
    item.get().cloned().flatten()
}

/// Runs the compiler in a folder that lasts as long as the run. Whatever goes
/// wrong here shows again, with its message, in the submission's own build.
fn built(
    compiler: &Compiler,
    flags: &[String],
    files: &[SourceFile],
    arguments: &[&str],
) -> Option<PathBuf> {
    let folder = folder_holding(files.iter().map(SourceFile::as_data)).ok()?;
    let flags = Vec::from_iter(flags.iter().map(String::as_str));
    let arguments = [&flags, arguments].concat();
    let step = compiler.run(folder.path(), &arguments).ok()?;
    step.is_clean().then(|| folder.keep())
}
