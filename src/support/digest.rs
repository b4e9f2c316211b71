//! Short digests, for the keys of caches and the ids of what is stored.

use std::fs;
use std::hash::{Hash, Hasher};
use std::path::Path;

struct Digester(blake3::Hasher);

impl Hasher for Digester {
    fn write(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    fn finish(&self) -> u64 {
        let mut start = [0; 8];
        self.0.finalize_xof().fill(&mut start);
        u64::from_le_bytes(start)
    }
}

/// The same for equal values within one build of gridjudge.
pub fn digest(value: impl Hash) -> String {
    let mut digester = Digester(blake3::Hasher::new());
    value.hash(&mut digester);
    digester.0.finalize().to_hex()[..32].to_owned()
}

/// The same for equal values in every build, so that it may be stored.
pub fn lasting_digest(value: impl serde::Serialize) -> String {
    let json = serde_json::to_vec(&value).expect("it has only string keys");
    blake3::hash(&json).to_hex()[..16].to_owned()
}

/// 128 bits that nobody can guess, in hexadecimal.
pub fn random_id() -> String {
    let part = || getrandom::u64().expect("the system has random numbers");
    format!("{:016x}{:016x}", part(), part())
}

/// What a file holds, in short. Empty if it cannot be read.
pub fn file_digest(path: &Path) -> String {
    let read = |file| Ok(blake3::Hasher::new().update_reader(file)?.finalize());
    fs::File::open(path)
        .and_then(read)
        .map_or(String::new(), |it| it.to_hex()[..16].to_owned())
}

/// Of the gridjudge that is running, as any change in it may change a result.
pub fn own_digest() -> String {
    std::env::current_exe().map(|path| file_digest(&path)).unwrap_or_default()
}

/// The same on one machine, without the time that reading all of it takes.
pub fn own_stamp() -> impl Hash {
    stamp(std::env::current_exe().unwrap_or_default())
}

/// Changes when the file is replaced.
pub fn stamp(path: std::path::PathBuf) -> impl Hash {
    let about = path.metadata().ok();
    (path, about.map(|it| (it.len(), it.modified().ok(), it.created().ok())))
}
