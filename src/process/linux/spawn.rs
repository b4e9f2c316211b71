//! Starts a program the way `posix_spawn` does: the child borrows our memory
//! until it calls `execve`.
//!
//! `std::process::Command` can only set up a child like this one after a
//! `fork`, whose cost grows with the harness's memory, for every game played.

use std::ffi::{CString, OsStr, c_char, c_int, c_void};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::ptr::{null, null_mut};

use rustix::process::{Pid, WaitOptions, waitpid};

use crate::process::Launch;

const STACK_WORDS: usize = 4096;
/// Ignored or caught by the harness; the program gets the defaults.
const OUR_SIGNALS: [c_int; 4] =
    [libc::SIGPIPE, libc::SIGINT, libc::SIGTERM, libc::SIGHUP];

/// All that the child needs, made ready so that it need not allocate.
struct Plan {
    arguments: Vec<*const c_char>,
    environment: Vec<*const c_char>,
    folder: CString,
    streams: [c_int; 3],
    /// Written by the child if it cannot become the program.
    failure: Option<c_int>,
}

pub fn spawn(launch: &Launch, streams: &[OwnedFd; 3]) -> io::Result<Pid> {
    let program = [launch.program.as_os_str()].into_iter();
    let arguments = launch.arguments.iter().map(AsRef::as_ref);
    let arguments = c_strings(program.chain(arguments))?;
    let environment =
        c_strings(launch.environment.iter().map(|(name, value)| {
            [name.as_os_str(), value].join(OsStr::new("="))
        }))?;
    let mut plan = Plan {
        arguments: pointers(&arguments),
        environment: pointers(&environment),
        folder: CString::new(launch.folder.as_os_str().as_bytes())?,
        streams: streams.each_ref().map(AsRawFd::as_raw_fd),
        failure: None,
    };
    let pid = clone(&mut plan)?;
    match plan.failure {
        None => Ok(pid),
        Some(errno) => {
            waitpid(Some(pid), WaitOptions::empty())?;
            Err(io::Error::from_raw_os_error(errno))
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
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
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
    let Err(error) = become_program(plan);
    plan.failure = Some(error.raw_os_error().unwrap_or(libc::EINVAL));
    127
}

/// Runs in our memory, so it may only make system calls: no allocation, no
/// locks, no panics.
fn become_program(plan: &Plan) -> io::Result<std::convert::Infallible> {
    let check = |result: c_int| match result {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    };
    // SAFETY: each call is async-signal-safe, and each pointer is to a live
    // local or to a NUL-terminated string or list that the parent holds.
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
        for (target, &stream) in (0..).zip(&plan.streams) {
            check(libc::dup2(stream, target))?;
        }
        let close = libc::CLOSE_RANGE_CLOEXEC;
        libc::syscall(libc::SYS_close_range, 3, u32::MAX, close);
        check(libc::chdir(plan.folder.as_ptr()))?;
        for signal in OUR_SIGNALS {
            libc::signal(signal, libc::SIG_DFL);
        }
        let mut none = MaybeUninit::uninit();
        libc::sigemptyset(none.as_mut_ptr());
        libc::sigprocmask(libc::SIG_SETMASK, none.as_ptr(), null_mut());
        let arguments = plan.arguments.as_ptr();
        libc::execve(*arguments, arguments, plan.environment.as_ptr());
    }
    Err(io::Error::last_os_error())
}
