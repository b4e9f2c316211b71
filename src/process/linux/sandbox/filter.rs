//! The seccomp filter: the system calls that reach past Landlock.
//!
//! A refused call fails with an error and does not kill, so a program that
//! only tries something harmless, such as `system("clear")`, runs on. The
//! filter is assembled here because `seccompiler` cannot notify a supervisor.

use std::sync::OnceLock;

use libc::{
    BPF_ABS, BPF_ALU, BPF_AND, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_JSET, BPF_K,
    BPF_LD, BPF_RET, BPF_W, c_long, sock_filter,
};

use crate::process::Layers;

pub const IS_SUPPORTED: bool =
    cfg!(any(target_arch = "x86_64", target_arch = "aarch64"));
/// `AUDIT_ARCH_*`. Calls of another architecture have other numbers.
const ARCHITECTURE: u32 =
    if cfg!(target_arch = "x86_64") { 0xc000_003e } else { 0xc000_00b7 };
/// Calls from this number on are newer than the lists below.
const FIRST_UNKNOWN: u32 = 450;

const ALLOW: u32 = libc::SECCOMP_RET_ALLOW;
const REFUSE: u32 = libc::SECCOMP_RET_ERRNO | libc::EPERM as u32;
/// Makes libraries fall back on an older call.
const ABSENT: u32 = libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32;
const NOT_A_TERMINAL: u32 = libc::SECCOMP_RET_ERRNO | libc::ENOTTY as u32;
/// Does nothing, and reports success.
const PRETEND: u32 = libc::SECCOMP_RET_ERRNO;

#[rustfmt::skip]
const REFUSED: &[c_long] = {
    use libc::*;
    &[
        // The network, and services on this machine.
        SYS_socket, SYS_connect, SYS_bind,
        // Other processes.
        SYS_tkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo, SYS_setpriority,
        SYS_sched_setaffinity, SYS_sched_setattr, SYS_sched_setparam,
        SYS_sched_setscheduler, SYS_ioprio_set, SYS_migrate_pages,
        // Memory that no limit sees, or that outlives the program.
        SYS_shmget, SYS_shmat, SYS_shmctl, SYS_msgget, SYS_msgsnd, SYS_msgrcv,
        SYS_msgctl, SYS_semget, SYS_semop, SYS_semtimedop, SYS_semctl,
        SYS_mq_open, SYS_mq_unlink, SYS_add_key, SYS_request_key, SYS_keyctl,
        // The kernel's larger doors. The rest need capabilities.
        SYS_unshare, SYS_setns, SYS_bpf, SYS_perf_event_open, SYS_userfaultfd,
        SYS_syslog, SYS_seccomp,
    ]
};
/// Changes to an open file that Landlock does not see. Copying a file makes
/// them, so they must not fail.
#[rustfmt::skip]
const IGNORED: &[c_long] = {
    use libc::*;
    &[SYS_fchmod, SYS_fchown, SYS_fsetxattr, SYS_fremovexattr]
};
#[rustfmt::skip]
const UNAVAILABLE: &[c_long] = {
    use libc::*;
    &[
        SYS_clone3, SYS_io_uring_setup, SYS_memfd_create, SYS_memfd_secret,
        SYS_pidfd_send_signal, SYS_fallocate, SYS_openat2,
    ]
};
/// Calls that newer architectures lack: those that fork, and those that open.
#[cfg(target_arch = "x86_64")]
const OLD: [&[c_long]; 2] =
    [&[libc::SYS_fork, libc::SYS_vfork], &[libc::SYS_open]];
#[cfg(not(target_arch = "x86_64"))]
const OLD: [&[c_long]; 2] = [&[], &[]];

/// A namespace, or a child that is not its own, would escape the watch.
const ESCAPING_CLONE: u32 = (libc::CLONE_PARENT
    | libc::CLONE_NEWUSER
    | libc::CLONE_NEWPID
    | libc::CLONE_NEWNS) as u32;
const F_SETOWN_EX: u32 = 15;
const TERMINAL_IOCTLS: u32 = 0x5400;

pub fn program(layers: Layers) -> &'static [sock_filter] {
    static PROGRAMS: [[OnceLock<Vec<sock_filter>>; 2]; 2] =
        [const { [const { OnceLock::new() }; 2] }; 2];
    let Layers { files, process_limit, .. } = layers;
    PROGRAMS[usize::from(files)][usize::from(process_limit)].get_or_init(|| {
        assemble(process_limit, files && super::files::guards_truncation())
    })
}

fn assemble(is_supervised: bool, may_truncate: bool) -> Vec<sock_filter> {
    let supervise = |otherwise| match is_supervised {
        true => libc::SECCOMP_RET_USER_NOTIF,
        false => otherwise,
    };
    let [old_forks, _] = OLD;
    let by_path: Vec<c_long> = super::attributes::calls().collect();
    let always = [
        (REFUSED, REFUSE),
        (IGNORED, PRETEND),
        (&by_path[..], supervise(PRETEND)),
        (&[libc::SYS_truncate], if may_truncate { ALLOW } else { REFUSE }),
        (UNAVAILABLE, ABSENT),
        (old_forks, supervise(ALLOW)),
        (&[libc::SYS_kill, libc::SYS_tgkill], supervise(REFUSE)),
        // All that it starts stays in one group, which one signal ends.
        (&[libc::SYS_setsid, libc::SYS_setpgid], PRETEND),
    ];
    let mut rules: Vec<(c_long, Vec<sock_filter>)> = always
        .iter()
        .flat_map(|&(calls, verdict)| {
            calls.iter().map(move |&it| (it, vec![give(verdict)]))
        })
        .chain(by_argument(supervise(ALLOW)))
        .collect();
    rules.sort_by_key(|&(call, _)| call);
    let (number, architecture) = (load(0), load(4));
    let start =
        [architecture, test(BPF_JEQ, ARCHITECTURE, 1, 0), give(ABSENT), number];
    [&start[..], &when(BPF_JGE, FIRST_UNKNOWN, ABSENT), &search(&rules)]
        .concat()
}

/// The calls that are harmless with some arguments.
fn by_argument(supervised: u32) -> Vec<(c_long, Vec<sock_filter>)> {
    let argument = |index: u32| [load(16 + 8 * index)];
    let rule = |call, steps: &[&[sock_filter]], otherwise| {
        (call, [&steps.concat()[..], &[give(otherwise)]].concat())
    };
    let refuse = |value| when(BPF_JEQ, value, REFUSE);
    let mask = |bits| [statement(BPF_ALU | BPF_AND | BPF_K, bits)];
    let terminal_only = [
        &argument(1)[..],
        &refuse(libc::TIOCSTI as u32),
        &mask(!0xff),
        &when(BPF_JEQ, TERMINAL_IOCTLS, ALLOW),
    ];
    // An owner is sent signals, and a lease holds up whoever opens the file.
    let no_owner = [
        &argument(1)[..],
        &refuse(libc::F_SETOWN as u32),
        &refuse(F_SETOWN_EX),
        &refuse(libc::F_SETLEASE as u32),
    ];
    // One of a pair of datagram sockets can send to any named socket.
    let streams_only = [
        &argument(1)[..],
        &mask(0xf),
        &when(BPF_JEQ, libc::SOCK_STREAM as u32, ALLOW),
    ];
    let keeps_orphans = [
        &argument(0)[..],
        &refuse(libc::PR_SET_CHILD_SUBREAPER as u32),
        &refuse(libc::PR_SET_PDEATHSIG as u32),
    ];
    // With no new handler, the call only asks for the old one.
    let sets_child_handler = [
        &argument(1)[..],
        &when(BPF_JEQ, 0, ALLOW),
        &argument(0),
        &when(BPF_JEQ, libc::SIGCHLD as u32, supervised),
    ];
    // Opening for writing is Landlock's to decide. Opening in any other way
    // empties a file too, if it is asked to.
    let empties_only_to_write = |flags_at| {
        let truncating = |mode| (libc::O_TRUNC | mode) as u32;
        [
            &argument(flags_at)[..],
            &mask(truncating(libc::O_ACCMODE)),
            &refuse(truncating(libc::O_RDONLY)),
            &refuse(truncating(libc::O_ACCMODE)),
        ]
        .concat()
    };
    let [.., old_opens] = OLD;
    let mut rules = vec![
        rule(libc::SYS_openat, &[&empties_only_to_write(2)], ALLOW),
        rule(libc::SYS_ioctl, &terminal_only, NOT_A_TERMINAL),
        rule(libc::SYS_fcntl, &no_owner, ALLOW),
        rule(libc::SYS_socketpair, &streams_only, REFUSE),
        rule(libc::SYS_prctl, &keeps_orphans, ALLOW),
        rule(
            libc::SYS_prlimit64,
            &[&argument(0), &when(BPF_JEQ, 0, ALLOW)],
            REFUSE,
        ),
        rule(
            libc::SYS_clone,
            &[&argument(0), &when(BPF_JSET, ESCAPING_CLONE, REFUSE)],
            supervised,
        ),
        rule(libc::SYS_rt_sigaction, &sets_child_handler, ALLOW),
    ];
    rules.extend(
        old_opens
            .iter()
            .map(|&call| rule(call, &[&empties_only_to_write(1)], ALLOW)),
    );
    rules
}

/// A binary search by call number. The kernel runs a new filter once for
/// every call that there is, so a plain list would slow each test's start.
fn search(rules: &[(c_long, Vec<sock_filter>)]) -> Vec<sock_filter> {
    const LEAF: usize = 8;
    if rules.len() <= LEAF {
        let rule = |(call, steps): &(c_long, Vec<sock_filter>)| {
            [&[test(BPF_JEQ, *call as u32, 0, steps.len())], &steps[..]]
                .concat()
        };
        return rules.iter().flat_map(rule).chain([give(ALLOW)]).collect();
    }
    let (low, high) = rules.split_at(rules.len() / 2);
    let below = search(low);
    [vec![test(BPF_JGE, high[0].0 as u32, below.len(), 0)], below, search(high)]
        .concat()
}

fn statement(code: u32, k: u32) -> sock_filter {
    sock_filter { code: code as u16, jt: 0, jf: 0, k }
}

/// Loads a word of `seccomp_data`; of an argument, its low half.
fn load(offset: u32) -> sock_filter {
    statement(BPF_LD | BPF_W | BPF_ABS, offset)
}

fn give(verdict: u32) -> sock_filter {
    statement(BPF_RET | BPF_K, verdict)
}

/// Compares the loaded word, and skips so many instructions.
fn test(how: u32, k: u32, if_true: usize, if_false: usize) -> sock_filter {
    let jump = |skip| u8::try_from(skip).expect("the filter is short");
    sock_filter {
        jt: jump(if_true),
        jf: jump(if_false),
        ..statement(BPF_JMP | how | BPF_K, k)
    }
}

fn when(how: u32, k: u32, verdict: u32) -> [sock_filter; 2] {
    [test(how, k, 0, 1), give(verdict)]
}
