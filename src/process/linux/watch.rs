//! Looks at a program and all its descendants through `/proc`.

use std::fs::{self, File};
use std::os::unix::fs::FileExt;
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{Pid, getpid};

use super::blocked::{Blocked, Call, Thread};
use super::family::children;
use crate::process::{Activity, Certainty, Limit, MOST_THREADS, Usage};

#[derive(Default)]
struct Survey {
    cpu: Duration,
    memory: u64,
    threads: Vec<Thread>,
}

pub struct Watch {
    leader: Pid,
    input_inode: u64,
    /// Kept open, since it is read at every turn.
    leader_call: Option<File>,
    /// The threads at the last look, and how often each had been run.
    last_seen: Vec<(Pid, String)>,
}

pub fn can_watch() -> bool {
    let me = getpid();
    ["syscall", "children"]
        .iter()
        .all(|it| fs::read(format!("/proc/{me}/task/{me}/{it}")).is_ok())
}

impl Watch {
    pub fn new(leader: Pid, input_inode: u64) -> Watch {
        let leader_call = File::open(format!("/proc/{leader}/syscall")).ok();
        Watch { leader, input_inode, leader_call, last_seen: Vec::new() }
    }

    pub fn leader_is_reading(&self) -> bool {
        let mut buffer = [0; 256];
        let call = self.leader_call.as_ref().and_then(|file| {
            let length = file.read_at(&mut buffer, 0).ok()?;
            Call::parse(str::from_utf8(&buffer[..length]).ok()?)
        });
        call.is_some_and(|call| call.reads_descriptor(0))
    }

    pub fn count_threads(&self) -> usize {
        self.survey().threads.len()
    }

    fn survey(&self) -> Survey {
        let mut survey = Survey::default();
        let mut processes = vec![self.leader];
        for index in 0..=MOST_THREADS {
            let Some(&process) = processes.get(index) else { break };
            let Some(stat) = Stat::of(process) else { continue };
            survey.cpu += stat.cpu;
            survey.memory += stat.memory;
            for id in thread_ids(process, stat.threads) {
                processes.extend(children(process, id));
                survey.threads.push(Thread {
                    process,
                    id,
                    input: self.input_inode,
                });
            }
        }
        survey
    }

    pub fn usage(&mut self, is_input_consumed: bool) -> Usage {
        let Survey { cpu, memory, threads } = self.survey();
        let states: Vec<Blocked> =
            threads.iter().map(Thread::blocked).collect();
        let is_running = states.contains(&Blocked::No);
        let activity = match self.certainty(&threads, &states) {
            Some(certainty) if is_input_consumed => {
                Activity::Reading(certainty)
            }
            _ if is_running => Activity::Busy,
            _ => Activity::Asleep,
        };
        let breach = (threads.len() > MOST_THREADS).then_some(Limit::Processes);
        Usage { activity, is_running, cpu, memory, breach }
    }

    /// How sure it is that the program waits for input, if it may be.
    fn certainty(
        &mut self,
        threads: &[Thread],
        states: &[Blocked],
    ) -> Option<Certainty> {
        let may_read = |it| matches!(it, Blocked::OnInput | Blocked::Maybe);
        if !states.iter().copied().any(may_read) {
            return None;
        }
        let certainty = states.iter().map(|state| match state {
            Blocked::OnInput | Blocked::OnOthers => Certainty::Certain,
            Blocked::OnOthersForNow => Certainty::Likely,
            Blocked::No | Blocked::OnTimer | Blocked::Maybe => {
                Certainty::Unknown
            }
        });
        let certainty = certainty.min()?;
        if threads.len() == 1 {
            return Some(certainty);
        }
        // One thread may have woken another between our looks at the two, so
        // it takes two looks with no thread run in between.
        let seen = threads.iter().map(|it| (it.id, it.schedule())).collect();
        let is_still =
            std::mem::replace(&mut self.last_seen, seen) == self.last_seen;
        Some(match threads.iter().any(Thread::has_socket) {
            // It may be a front for a program elsewhere, as `ssh` is.
            true => Certainty::Unknown,
            false if is_still => certainty,
            false => certainty.min(Certainty::Likely),
        })
    }
}

fn thread_ids(process: Pid, threads: u64) -> Vec<Pid> {
    if threads <= 1 {
        return vec![process];
    }
    let entries = fs::read_dir(format!("/proc/{process}/task"));
    let id = |entry: fs::DirEntry| {
        Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)
    };
    entries.into_iter().flatten().flatten().filter_map(id).collect()
}

struct Stat {
    /// Its own, and that of the children it has reaped.
    cpu: Duration,
    memory: u64,
    threads: u64,
}

impl Stat {
    fn of(process: Pid) -> Option<Stat> {
        let bytes = fs::read(format!("/proc/{process}/stat")).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        // The name comes second, and may hold anything.
        let fields: Vec<&str> = text.rsplit_once(") ")?.1.split(' ').collect();
        // Numbered as in proc_pid_stat(5).
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        let ticks = field(14)? + field(15)? + field(16)? + field(17)?;
        Some(Stat {
            cpu: Duration::from_millis(ticks * 1000 / clock_ticks_per_second()),
            memory: field(24)? * page_size() as u64,
            threads: field(20)?,
        })
    }
}
