//! Resource limits. A program gets the same ones whoever starts gridjudge, as
//! far as that user's hard limits allow.

use std::sync::LazyLock;
use std::time::Duration;

use rustix::process::{Resource, Rlimit, geteuid, getrlimit, setrlimit};

use crate::process::Launch;

/// The default of every common Linux.
const STACK: u64 = 8 << 20;
const OPEN_FILES: u64 = 128;
/// As much as a test may write.
const FILE_SIZE: u64 = 16 << 20;
/// For a program with no limit of its own. Runtimes reserve far more address
/// space than they use.
const ADDRESS_SPACE: u64 = 16 << 30;
const RESOURCES: [Resource; 7] = [
    Resource::As,
    Resource::Data,
    Resource::Fsize,
    Resource::Stack,
    Resource::Nofile,
    Resource::Cpu,
    Resource::Nproc,
];

/// The limits to set for a program, where they differ from ours.
pub fn of(launch: &Launch) -> Vec<(Resource, Rlimit)> {
    if launch.is_users_own {
        return Vec::new();
    }
    let confinement = launch.confinement.as_ref();
    let limit = |resource| {
        let most = match resource {
            Resource::As => confinement.and_then(|it| it.address_space),
            Resource::Fsize => confinement.map(|it| it.disk.bytes),
            Resource::Cpu => confinement.map(|it| it.processor_seconds),
            Resource::Nofile => confinement.map(|_| OPEN_FILES),
            _ => None,
        };
        let maximum = lower(most, inherited(resource).maximum);
        let usual = (resource == Resource::Stack).then_some(STACK);
        (resource, Rlimit { current: lower(usual, maximum), maximum })
    };
    let differs =
        |(resource, it): &(Resource, Rlimit)| *it != inherited(*resource);
    RESOURCES.into_iter().map(limit).filter(differs).collect()
}

/// The `ulimit` flag of a hard limit that gives the program less than its due.
pub fn too_low(launch: &Launch) -> Option<char> {
    let own = launch.confinement.as_ref().and_then(|it| it.address_space);
    let memory = own.unwrap_or(ADDRESS_SPACE);
    let needs = [
        (Resource::As, memory, 'v'),
        (Resource::Data, memory, 'd'),
        (Resource::Fsize, FILE_SIZE, 'f'),
        (Resource::Stack, STACK, 's'),
        (Resource::Nofile, OPEN_FILES, 'n'),
    ];
    needs.into_iter().find_map(|(resource, needed, flag)| {
        (inherited(resource).maximum? < needed).then_some(flag)
    })
}

pub fn has_used_all_time(processor_time: Duration) -> bool {
    // The time was last measured a little before the kernel ended it.
    const MARGIN: Duration = Duration::from_millis(250);
    let most = inherited(Resource::Cpu).maximum.map(Duration::from_secs);
    most.is_some_and(|most| processor_time + MARGIN >= most)
}

/// The limit counts all of the user's processes, and does not hold for root.
pub fn allows_few_processes() -> bool {
    const MANY: u64 = 5000;
    let most = inherited(Resource::Nproc).maximum;
    !geteuid().is_root() && most.is_some_and(|most| most < MANY)
}

pub fn prepare_harness() {
    // A harness that runs out of descriptors cannot see what a program does.
    const ENOUGH_FILES: u64 = 1 << 16;
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    if current.is_some_and(|it| it < ENOUGH_FILES) {
        let current = lower(Some(ENOUGH_FILES), maximum);
        let _ = setrlimit(Resource::Nofile, Rlimit { current, maximum });
    }
    // SAFETY: ignoring a signal installs no code. A write past `ulimit -f`
    // then fails with an error that can be reported.
    unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
}

fn inherited(resource: Resource) -> Rlimit {
    static ALL: LazyLock<[Rlimit; RESOURCES.len()]> =
        LazyLock::new(|| RESOURCES.map(getrlimit));
    let at = RESOURCES.iter().position(|it| *it == resource);
    at.map_or_else(|| getrlimit(resource), |at| ALL[at])
}

/// `None` is no limit.
fn lower(one: Option<u64>, other: Option<u64>) -> Option<u64> {
    one.into_iter().chain(other).min()
}
