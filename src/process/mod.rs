//! Starts a program, talks to it, watches it and cleans up after it.
//!
//! All that is specific to Linux is in `linux`, which is also the only unsafe
//! code. `portable` works anywhere, but has to guess what a program is doing.

// The fallback has no use for what only Linux can see or enforce.
#![cfg_attr(not(target_os = "linux"), allow(dead_code))]

mod confinement;
mod exit;
#[cfg(target_os = "linux")]
mod linux;
mod machine;
mod messages;
mod portable;
pub mod program;
mod runtime;
pub mod sandbox;
pub mod server;
mod session;
mod stack;

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

pub use confinement::{Confinement, DiskUse, Layers};
pub use exit::Exit;
pub use machine::MachineFault;
pub use runtime::{Runtime, Runtimes};
pub use session::{
    Certainty, Heard, Limit, Limits, Session, Stop, TURNS_OF_TIME, Until,
};
pub use stack::StackFill;

use machine::Supervised;

/// Setting this variable makes Linux use the portable code, to test it.
const FORCE_PORTABLE: &str = "GRIDJUDGE_PORTABLE";

/// Of one program, in all its processes. A JVM has some thirty.
pub const MOST_THREADS: usize = 200;

/// How to start a program.
#[derive(Clone)]
pub struct Launch {
    /// A path; it is not looked up in `PATH`.
    pub program: PathBuf,
    /// What the program is told that it is called, in place of that path.
    pub name: Option<String>,
    pub arguments: Vec<OsString>,
    pub folder: PathBuf,
    pub environment: Vec<(OsString, OsString)>,
    /// Those that the environment is made for.
    pub runtimes: Runtimes,
    pub screen: Screen,
    /// `None` is no sandbox.
    pub confinement: Option<Confinement>,
    /// The user's own command keeps their `ulimit`s. Any other program gets
    /// the same limits on every machine.
    pub is_users_own: bool,
}

/// What the program's standard output is connected to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    Pipe,
    /// Makes C's stdio and most runtimes flush each line.
    Terminal,
}

/// What one program may use.
pub const MOST_MEMORY: u64 = 512 << 20;

/// A fault of the harness or the machine. It never counts against a program.
#[derive(Debug, thiserror::Error)]
pub enum ProcessError {
    #[error(
        "cannot start {}: {cause}. Check that it is a program for this \
         machine, or a script with a `#!` line",
        program.display()
    )]
    Start { program: PathBuf, cause: io::Error },
    #[error("lost touch with the program: {0}. Try again")]
    Io(#[from] io::Error),
    #[error(
        "the program got almost no processor time in {0} seconds. Try again \
         when the machine is less busy"
    )]
    Starved(u64),
    #[error(
        "calls and unit tests need the solution's source. Give the path of \
         that, and not of an executable"
    )]
    NoDriver,
    #[error("a call cannot be made: {0}")]
    BadTest(String),
    #[error(transparent)]
    Machine(#[from] MachineFault),
}

/// What a program has printed since it was last asked.
#[derive(Clone, Debug, Default)]
pub struct Output {
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

/// What a program and all its children are doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Activity {
    /// Running, or ready to and waiting for a processor.
    Busy,
    /// Blocked on something other than its input.
    Asleep,
    /// Blocked on its input, with nothing left to read.
    Reading(Certainty),
}

struct Usage {
    activity: Activity,
    /// Whether anything runs. A program may read in one thread and spin in
    /// another.
    is_running: bool,
    cpu: Duration,
    memory: u64,
    /// A limit on processes or files that it has gone over.
    breach: Option<Limit>,
}

impl Usage {
    /// Of a program that cannot be measured, and is taken to be reading.
    fn of_reader(certainty: Certainty) -> Usage {
        Usage {
            activity: Activity::Reading(certainty),
            is_running: false,
            cpu: Duration::ZERO,
            memory: 0,
            breach: None,
        }
    }
}

/// A started program. Dropping it ends the program and all that it started.
trait Child: Send {
    /// Queues bytes for its input. It is no error if nobody reads them.
    fn write(&mut self, bytes: &[u8]) -> io::Result<()>;

    fn close_input(&mut self);

    /// Waits until it prints or ends, for at most `longest_wait`. With the exit
    /// comes all that it printed.
    fn listen(
        &mut self,
        longest_wait: Duration,
        output: &mut Output,
    ) -> io::Result<Option<Exit>>;

    /// A cheap look for the common case: is its first thread reading input?
    fn is_plainly_reading(&mut self) -> bool;

    fn usage(&mut self) -> Usage;

    /// Whether the text is in its writable memory, as unflushed output is.
    fn holds(&self, text: &[u8]) -> bool;

    fn supervised(&self) -> Supervised {
        Supervised::default()
    }
}

/// Whether the harness can see when a program waits for input.
pub fn can_watch() -> bool {
    #[cfg(target_os = "linux")]
    if is_native() {
        return linux::can_watch();
    }
    false
}

/// Whether a program gets the same addresses in every run, so that a stray
/// read gives the same answer each time.
pub fn can_fix_addresses() -> bool {
    #[cfg(target_os = "linux")]
    if is_native() {
        return linux::can_fix_addresses();
    }
    false
}

/// Keeps the user's soft `ulimit`s from blinding or killing the harness.
pub fn prepare_harness() {
    #[cfg(target_os = "linux")]
    linux::prepare_harness();
}

/// Waits for the programs that other threads are starting. Until it has
/// started, each holds our open files, and a file that is open for writing
/// cannot be run.
pub fn wait_for_starts() {
    #[cfg(target_os = "linux")]
    linux::wait_for_starts();
}

/// Ends every program that is running, and starts no more. For Ctrl-C.
pub fn end_all() {
    #[cfg(target_os = "linux")]
    linux::end_all();
}

/// Gives up root for good, for the user `nobody`. False if this is not root.
pub fn become_nobody() -> bool {
    #[cfg(target_os = "linux")]
    return linux::become_nobody();
    #[cfg(not(target_os = "linux"))]
    false
}

/// Keeps this process's memory and open files from the same user's programs.
pub fn become_private() -> bool {
    #[cfg(target_os = "linux")]
    return linux::become_private();
    #[cfg(not(target_os = "linux"))]
    false
}

fn is_native() -> bool {
    std::env::var_os(FORCE_PORTABLE).is_none()
}

fn spawn(launch: &Launch) -> io::Result<Box<dyn Child>> {
    #[cfg(target_os = "linux")]
    if is_native() {
        return Ok(Box::new(linux::LinuxChild::spawn(launch)?));
    }
    Ok(Box::new(portable::PortableChild::spawn(launch)?))
}
