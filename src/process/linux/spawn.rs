//! Starts a program the way `posix_spawn` does: the child borrows our memory
//! until it calls `execve`.
//!
//! `std::process::Command` can only set up a child like this one after a
//! `fork`, whose cost grows with the harness's memory, for every test run.

use std::ffi::{CString, OsStr, OsString, c_char, c_int, c_void};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::ptr::{null, null_mut};

use rustix::process::{Pid, Resource, Rlimit, WaitOptions, setrlimit, waitpid};

use super::sandbox::Sandbox;
use super::ulimits;
use crate::process::Launch;

const STACK_WORDS: usize = 4096;
/// Ignored or caught by the harness; the program gets the defaults.
const OUR_SIGNALS: [c_int; 5] =
    [libc::SIGPIPE, libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGXFSZ];

/// How far a start got before it failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Setup,
    Program,
}

pub struct Failure {
    pub stage: Stage,
    pub error: io::Error,
}

impl<E: Into<io::Error>> From<E> for Failure {
    fn from(error: E) -> Failure {
        Failure { stage: Stage::Setup, error: error.into() }
    }
}

/// All that the child needs, made ready so that it need not allocate.
struct Plan<'a> {
    program: CString,
    arguments: Vec<*const c_char>,
    environment: Vec<*const c_char>,
    folder: CString,
    streams: [c_int; 3],
    sandbox: Option<&'a Sandbox>,
    limits: Vec<(Resource, Rlimit)>,
    /// Written by the child, in the table of descriptors that we share.
    listener: Option<c_int>,
    /// Written by the child if it cannot become the program.
    failure: Option<Failure>,
}

/// Also returns the descriptor on which a sandbox's calls are supervised.
pub fn spawn(
    launch: &Launch,
    streams: &[OwnedFd; 3],
    sandbox: Option<&Sandbox>,
) -> Result<(Pid, Option<OwnedFd>), Failure> {
    let program = launch.program.as_os_str();
    let name = [launch.name.as_deref().map_or(program, OsStr::new)].into_iter();
    let arguments = launch.arguments.iter().map(AsRef::as_ref);
    let arguments = c_strings(name.chain(arguments))?;
    let variable = |(name, value): &(OsString, OsString)| {
        [&**name, value].join(OsStr::new("="))
    };
    let environment = c_strings(launch.environment.iter().map(variable))?;
    let mut plan = Plan {
        program: CString::new(program.as_bytes())?,
        arguments: pointers(&arguments),
        environment: pointers(&environment),
        folder: CString::new(launch.folder.as_os_str().as_bytes())?,
        streams: streams.each_ref().map(AsRawFd::as_raw_fd),
        sandbox,
        limits: ulimits::of(launch),
        listener: None,
        failure: None,
    };
    let pid = clone(&mut plan)?;
    // SAFETY: the child opened it for us, and nothing else owns it.
    let listener = plan.listener.map(|it| unsafe { OwnedFd::from_raw_fd(it) });
    match plan.failure {
        None => Ok((pid, listener)),
        Some(failure) => {
            waitpid(Some(pid), WaitOptions::empty())?;
            Err(failure)
        }
    }
}

fn c_strings(
    texts: impl Iterator<Item = impl AsRef<OsStr>>,
) -> io::Result<Vec<CString>> {
    texts.map(|it| Ok(CString::new(it.as_ref().as_bytes())?)).collect()
}

fn pointers(strings: &[CString]) -> Vec<*const c_char> {
    strings.iter().map(|it| it.as_ptr()).chain([null()]).collect()
}

fn clone(plan: &mut Plan) -> io::Result<Pid> {
    let mut stack = [MaybeUninit::<u128>::uninit(); STACK_WORDS];
    let mut flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    if plan.sandbox.is_some_and(|it| it.is_supervised) {
        flags |= libc::CLONE_FILES;
    }
    let mut all = MaybeUninit::uninit();
    let mut before = MaybeUninit::uninit();
    // SAFETY: CLONE_VFORK suspends this thread until the child has called
    // execve or ended, so `stack` and `plan` outlive its use of them. Signals
    // are blocked so that no handler of ours runs in the child.
    let (pid, error) = unsafe {
        libc::sigfillset(all.as_mut_ptr());
        libc::pthread_sigmask(
            libc::SIG_SETMASK,
            all.as_ptr(),
            before.as_mut_ptr(),
        );
        let top = stack.as_mut_ptr_range().end.cast();
        let pid =
            libc::clone(child, top, flags, std::ptr::from_mut(plan).cast());
        let error = io::Error::last_os_error();
        libc::pthread_sigmask(libc::SIG_SETMASK, before.as_ptr(), null_mut());
        (pid, error)
    };
    Pid::from_raw(pid.max(0)).ok_or(error)
}

extern "C" fn child(plan: *mut c_void) -> c_int {
    // SAFETY: `clone` passes its plan, and is suspended while we use it.
    let plan = unsafe { &mut *plan.cast::<Plan>() };
    plan.failure = Some(match set_up(plan) {
        Ok(()) => {
            Failure { stage: Stage::Program, error: become_program(plan) }
        }
        Err(error) => error.into(),
    });
    127
}

pub fn check(result: c_int) -> io::Result<c_int> {
    if result == -1 { Err(io::Error::last_os_error()) } else { Ok(result) }
}

/// Runs in our memory, so it may only make system calls: no allocation, no
/// locks, no panics.
fn set_up(plan: &mut Plan) -> io::Result<()> {
    // SAFETY: each call is async-signal-safe, and each pointer is to a live
    // local or to a NUL-terminated string that the parent holds.
    unsafe {
        // Its own session makes it and its children one group to end.
        check(libc::setsid())?;
        // Its orphans stay under it, so they are watched as part of it.
        libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1_usize);
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as usize);
        // Fixed addresses make a stray read give the same answer each time.
        libc::personality(libc::ADDR_NO_RANDOMIZE as _);
        let no_core = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        libc::setrlimit(libc::RLIMIT_CORE, &no_core);
        check(libc::chdir(plan.folder.as_ptr()))?;
        plan.listener = plan.sandbox.map_or(Ok(None), Sandbox::enter)?;
        if plan.listener.is_some() {
            // Closes nothing, but gives it a table of descriptors of its own.
            check(close_range(u32::MAX, libc::CLOSE_RANGE_UNSHARE))?;
        }
        for (target, &stream) in (0..).zip(&plan.streams) {
            check(libc::dup2(stream, target))?;
        }
        // Ours close anyway; this is for those that we inherited.
        close_range(3, libc::CLOSE_RANGE_CLOEXEC);
    }
    // These come last, since the harness may have more files open than they
    // allow.
    for &(resource, limit) in &plan.limits {
        setrlimit(resource, limit)?;
    }
    Ok(())
}

/// Docker's default seccomp profile refuses it.
pub fn can_fix_addresses() -> bool {
    // SAFETY: the call takes a number, and changes only the calling thread,
    // which ends here.
    let ask = || unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as _) };
    !crate::support::left_out::is_left_out("addresses")
        && std::thread::spawn(ask).join().is_ok_and(|it| it != -1)
}

fn close_range(first: u32, flags: u32) -> c_int {
    // SAFETY: with either flag, this closes no descriptor that is in use.
    unsafe { libc::syscall(libc::SYS_close_range, first, u32::MAX, flags) as _ }
}

/// Only returns if it fails.
fn become_program(plan: &Plan) -> io::Error {
    // SAFETY: as in `set_up`; both lists end in a null pointer.
    unsafe {
        for signal in OUR_SIGNALS {
            libc::signal(signal, libc::SIG_DFL);
        }
        let mut none = MaybeUninit::uninit();
        libc::sigemptyset(none.as_mut_ptr());
        libc::sigprocmask(libc::SIG_SETMASK, none.as_ptr(), null_mut());
        libc::execve(
            plan.program.as_ptr(),
            plan.arguments.as_ptr(),
            plan.environment.as_ptr(),
        );
    }
    io::Error::last_os_error()
}
