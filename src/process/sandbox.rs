//! What a compiler and a submission need to read, and so all that they may.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, fs};

use crate::process::{
    self, Confinement, DiskUse, Layers, Runtimes, TURNS_OF_TIME,
};
use crate::support::scratch;

/// The parts of an installation, such as `/usr` or a version manager's, that
/// hold programs and libraries. Whatever lies beside them stays closed.
const INSTALLED: [&str; 11] = [
    "bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "shims",
    "versions", "version", "plugins",
];
/// A toolchain keeps a folder that is named after its target.
const TARGET: &str = "-linux-gnu";
/// What the dynamic loader needs.
const LIBRARIES: [&str; 6] = [
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/etc/ld.so.cache",
    "/nix/store",
];
/// Sanitizers and runtimes look themselves up in `/proc`. Landlock still keeps
/// other processes' memory, files and environment out of reach.
const AT_RUN_TIME: [&str; 4] =
    ["/proc", "/dev/urandom", "/dev/random", "/dev/zero"];
/// Settings that any script may need, by the start of their name.
const SETTINGS: [&str; 4] = ["perl", "mono", "localtime", "alternatives"];

const TEST_DISK: DiskUse = DiskUse { bytes: 16 << 20, files: 1000 };
const BUILD_DISK: DiskUse = DiskUse { bytes: 512 << 20, files: 100_000 };
pub const ADDRESS_SPACE: u64 = 4 << 30;

/// For a native program: its own file, and shared libraries.
pub fn for_executable(path: &Path) -> Vec<PathBuf> {
    static SHARED: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
        let fixed = LIBRARIES.iter().chain(&AT_RUN_TIME).chain(&[
            "/usr/bin",
            "/bin",
            "/usr/local/lib",
        ]);
        distinct(fixed.map(PathBuf::from).chain(listed_in("LD_LIBRARY_PATH")))
    });
    [&SHARED[..], &[path.to_owned()]].concat()
}

/// For a script or a command: also every interpreter that `PATH` leads to.
pub fn for_script(path: &Path, runtimes: Runtimes) -> Vec<PathBuf> {
    let tools =
        listed_in("PATH").chain(["/usr/bin".into(), "/usr/local/bin".into()]);
    let is_setting = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let own =
            runtimes.iter().filter_map(|runtime| runtime.system_settings());
        own.chain(SETTINGS).any(|start| name.starts_with(start))
    };
    let settings = entries(Path::new("/etc")).filter(is_setting);
    let shared =
        ["/usr/share", "/etc/ssl/openssl.cnf", "/sys/devices/system/cpu"]
            .map(PathBuf::from);
    let all = tools
        .flat_map(|folder| installation(&folder, runtimes))
        .chain(settings)
        .chain(shared);
    distinct(all.chain(for_executable(path)))
}

/// For a tool that the teacher names: as for a script, and its own
/// installation.
pub fn for_interpreter(path: &Path, runtimes: Runtimes) -> Vec<PathBuf> {
    // What a submission has built lies beside other submissions.
    let is_built = scratch::holds(path);
    let own = if is_built { Vec::new() } else { for_compiler(path, runtimes) };
    distinct(for_script(path, runtimes).into_iter().chain(own))
}

/// For a compiler: its installation and the system's headers, and no device.
pub fn for_compiler(path: &Path, runtimes: Runtimes) -> Vec<PathBuf> {
    let system = ["/bin", "/usr/bin", "/usr/local/bin"].map(Path::new);
    let system =
        system.into_iter().flat_map(|folder| installation(folder, runtimes));
    let libraries =
        LIBRARIES.iter().map(PathBuf::from).chain(listed_in("LD_LIBRARY_PATH"));
    // It looks for these on `PATH`, where an environment may have its own.
    let helpers = ["as", "ld"].into_iter().flat_map(which::which);
    distinct(
        installation_of(path, runtimes)
            .chain(
                helpers.flat_map(|helper| installation_of(&helper, runtimes)),
            )
            .chain(system)
            .chain(libraries)
            .chain([path.to_owned()]),
    )
}

/// For what a compiler has built, which may load libraries that came with it.
pub fn libraries_of(compiler: &Path, runtimes: Runtimes) -> Vec<PathBuf> {
    let holds_libraries = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with("lib") || name.contains(TARGET)
    };
    distinct(installation_of(compiler, runtimes).filter(holds_libraries))
}

/// The folder that makes a path readable to a submission, if one does.
pub fn opening_to(path: &Path, runtimes: Runtimes) -> Option<PathBuf> {
    // It may not be there yet.
    let path = std::path::absolute(path).ok()?;
    let real = path.ancestors().find_map(|it| it.canonicalize().ok())?;
    let mut readable = for_script("/bin/sh".as_ref(), runtimes).into_iter();
    readable.find(|folder| real.starts_with(folder))
}

/// `given` is what the test's folder holds at the start.
pub fn test(
    readable: &[PathBuf],
    given: DiskUse,
    address_space: Option<u64>,
    time: Duration,
) -> Confinement {
    // Only for when the harness, which stops it far sooner, is gone.
    let processor_seconds = (time * TURNS_OF_TIME).as_secs() + 10;
    Confinement {
        readable: readable.to_vec(),
        address_space,
        disk: DiskUse {
            bytes: given.bytes + TEST_DISK.bytes,
            files: given.files + TEST_DISK.files,
        },
        processor_seconds,
    }
}

pub fn build(readable: &[PathBuf], time: Duration) -> Confinement {
    Confinement {
        disk: BUILD_DISK,
        ..test(readable, DiskUse::default(), Some(ADDRESS_SPACE), time)
    }
}

/// Runtimes reserve more address space than they use.
pub fn own_build(readable: &[PathBuf], time: Duration) -> Confinement {
    Confinement { address_space: None, ..build(readable, time) }
}

/// A folder that not even its owner can open, until this is dropped. It stands
/// in for Landlock: a program has no capabilities, and seccomp keeps it from
/// changing the mode back.
pub struct ClosedFolder(PathBuf, fs::Permissions);

impl ClosedFolder {
    /// `None` where that would not keep a program out.
    pub fn close(folder: &Path) -> Option<ClosedFolder> {
        let before = folder.metadata().ok()?.permissions();
        #[cfg(unix)]
        let closed = Some(std::os::unix::fs::PermissionsExt::from_mode(0o000));
        #[cfg(not(unix))]
        let closed = None;
        (Layers::available().system_calls && process::become_private())
            .then_some(())?;
        fs::set_permissions(folder, closed?).ok()?;
        Some(ClosedFolder(folder.to_owned(), before))
    }
}

impl Drop for ClosedFolder {
    fn drop(&mut self) {
        let _ = fs::set_permissions(&self.0, self.1.clone());
    }
}

/// That of the tool, and of what it is a link to.
fn installation_of(
    tool: &Path,
    runtimes: Runtimes,
) -> impl Iterator<Item = PathBuf> + use<> {
    let real = tool.canonicalize().unwrap_or_else(|_| tool.to_owned());
    let homes = [tool, &real].into_iter().filter_map(Path::parent);
    Vec::from_iter(homes.flat_map(|home| installation(home, runtimes)))
        .into_iter()
}

fn installation(programs: &Path, runtimes: Runtimes) -> Vec<PathBuf> {
    let own = runtimes.iter().map(|runtime| runtime.installed_parts(programs));
    own.flatten().chain(parts_beside(programs)).collect()
}

/// The usual parts of the installation that has this folder of programs.
pub fn parts_beside(programs: &Path) -> Vec<PathBuf> {
    let Some(prefix) = programs.parent() else { return Vec::new() };
    let is_installed = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        INSTALLED.contains(&&*name) || name.contains(TARGET)
    };
    entries(prefix).filter(is_installed).collect()
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}

fn listed_in(variable: &str) -> impl Iterator<Item = PathBuf> {
    let paths: Vec<_> =
        env::split_paths(&env::var_os(variable).unwrap_or_default()).collect();
    paths.into_iter().filter(|path| path.is_absolute())
}

/// Each rule costs a few system calls in every test.
fn distinct(paths: impl Iterator<Item = PathBuf>) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        paths.filter_map(|path| path.canonicalize().ok()).collect();
    paths.sort();
    paths.dedup_by(|inner, outer| inner.starts_with(outer));
    paths
}
