//! Packs the static gridjudge as a wheel, which pip installs without Rust.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use serde::Deserialize;
use sha2::{Digest, Sha256};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// A static program asks nothing of the libc, so these are the oldest tags
/// that x86-64 and Arm64 both have. The second is the first's older name.
const PLATFORMS: [&str; 3] =
    ["manylinux_2_17", "manylinux2014", "musllinux_1_1"];
/// Any Python will do, as it only installs the program.
const PYTHON: &str = "py3-none";

#[derive(Deserialize)]
struct Manifest {
    package: Package,
}

#[derive(Deserialize)]
pub struct Package {
    name: String,
    version: String,
    description: String,
}

impl Package {
    pub fn parse(manifest: &str) -> Result<Package> {
        let Manifest { package } = toml::from_str(manifest)?;
        ensure!(
            package.version.split('.').all(|it| it.parse::<u64>().is_ok()),
            "a wheel needs a version like 1.2.3, and not {}",
            package.version
        );
        Ok(package)
    }

    fn stem(&self) -> String {
        format!("{}-{}", self.name, self.version)
    }

    fn metadata(&self) -> String {
        let Package { name, version, description } = self;
        format!(
            "Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n\
             Summary: {description}\n"
        )
    }
}

struct Entry {
    path: String,
    bytes: Vec<u8>,
    mode: u32,
}

impl Entry {
    fn program(package: &Package, bytes: Vec<u8>) -> Entry {
        let path = format!("{}.data/scripts/{}", package.stem(), package.name);
        Entry { path, bytes, mode: 0o755 }
    }

    fn info(package: &Package, name: &str, text: String) -> Entry {
        let path = format!("{}.dist-info/{name}", package.stem());
        Entry { path, bytes: text.into(), mode: 0o644 }
    }

    fn line_in_record(&self) -> String {
        let hash = BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(&self.bytes));
        format!("{},sha256={hash},{}\n", self.path, self.bytes.len())
    }
}

/// Writes the wheel beside the program, and returns its path.
pub fn write(package: &Package, program: &Path, arch: &str) -> Result<PathBuf> {
    let mut platforms = PLATFORMS.map(|it| format!("{it}_{arch}"));
    // The specification wants them sorted in the file's name.
    platforms.sort();
    let mut entries = vec![
        Entry::program(package, fs::read(program)?),
        Entry::info(package, "METADATA", package.metadata()),
        Entry::info(package, "WHEEL", about_wheel(&platforms)),
    ];
    entries.push(record(package, &entries));
    let tags = format!("{PYTHON}-{}", platforms.join("."));
    let path = program.with_file_name(format!("{}-{tags}.whl", package.stem()));
    pack(&entries, &path)?;
    Ok(path)
}

fn about_wheel(platforms: &[String]) -> String {
    let start = "Wheel-Version: 1.0\nGenerator: xtask\nRoot-Is-Purelib: false";
    let tags = platforms.iter().map(|it| format!("Tag: {PYTHON}-{it}\n"));
    format!("{start}\n{}", String::from_iter(tags))
}

/// It lists itself too, without a hash or a size.
fn record(package: &Package, entries: &[Entry]) -> Entry {
    let lines = entries.iter().map(Entry::line_in_record).collect();
    let mut record = Entry::info(package, "RECORD", lines);
    record.bytes.extend(format!("{},,\n", record.path).bytes());
    record
}

fn pack(entries: &[Entry], path: &Path) -> Result<()> {
    let mut zip = ZipWriter::new(File::create(path)?);
    for entry in entries {
        let options = SimpleFileOptions::default().unix_permissions(entry.mode);
        zip.start_file(&entry.path, options)?;
        zip.write_all(&entry.bytes)?;
    }
    zip.finish()?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn package(version: &str) -> Result<Package> {
        Package::parse(&format!(
            "[package]\nname = 'a'\nversion = '{version}'\ndescription = ''"
        ))
    }

    /// pip installs a wheel without looking at its hashes.
    #[test]
    fn the_record_has_each_file_s_hash_and_size_and_then_itself() {
        let package = package("1.2.3").unwrap();
        let record =
            record(&package, &[Entry::program(&package, "abc".into())]);
        assert_eq!(
            String::from_utf8(record.bytes).unwrap(),
            "a-1.2.3.data/scripts/a,\
             sha256=ungWv48Bz-pBQUDeXa4iI7ADYaOWF3qctBD_YfIAFa0,3\n\
             a-1.2.3.dist-info/RECORD,,\n"
        );
    }

    #[test]
    fn a_version_that_python_spells_differently_is_refused() {
        let error = package("1.2.3-rc.1").err().unwrap();
        assert!(error.to_string().ends_with("not 1.2.3-rc.1"));
    }
}
