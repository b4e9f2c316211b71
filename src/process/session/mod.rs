//! One run of a program, turn by turn and within limits.
//!
//! Time is counted in two ways, neither of which grows with the machine's
//! load: processor time, and time in which nothing of the program could run.

mod serving;

use std::time::{Duration, Instant};

use super::Runtimes;
use super::machine::Signs;
use super::{
    Activity, Child, Exit, Launch, MachineFault, Output, ProcessError, Usage,
};
use crate::dialogue::transcript::END_OF_INPUT;
use crate::support::scratch;

/// The wait between looks at a silent program starts short and doubles.
/// Output and the program's end cut any wait short.
const FIRST_LOOK: Duration = Duration::from_micros(100);
const SLOWEST_LOOK: Duration = Duration::from_millis(10);
/// Processor time that a program may use between the right answer and its
/// next read before it is typed to anyway; some poll their input in a loop.
const SETTLING: Duration = Duration::from_millis(30);
/// Bytes of standard error that one turn keeps, from each end.
const STDERR_KEPT: usize = 32 << 10;
const MOST_STDERR: usize = 64 << 20;
/// A whole run may take this many times the limit for one turn.
pub const TURNS_OF_TIME: u32 = 10;
/// Past this many times the time limit in one turn, the machine is at fault.
const STARVED: u32 = 60;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// For one turn: of processor time, and also of time asleep.
    pub time: Duration,
    pub memory: u64,
    /// Bytes of standard output in the whole run.
    pub output: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Processor,
    Sleep,
    /// It printed nothing, and what it was doing could not be seen.
    Silence,
    Memory,
    Output,
    Processes,
    Files,
}

/// How sure it is that a program will do nothing until it gets input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// It cannot be watched, or has something else that may wake it.
    Unknown,
    /// Other threads have timers, as in any JVM.
    Likely,
    Certain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Waiting(Certainty),
    Ended(Exit),
    Exceeded(Limit),
}

/// One turn: what the program printed, and why it printed no more.
#[derive(Clone, Debug)]
pub struct Heard {
    pub output: Output,
    pub stop: Stop,
}

/// How long to listen.
#[derive(Clone, Copy)]
pub enum Until<'a> {
    /// Until it reads, when more lines are to be typed. Typing too soon does
    /// no harm, so doubt is soon settled, and at once if `is_whole` says that
    /// the right answer has come.
    NextLine { is_whole: &'a dyn Fn(&[u8]) -> bool },
    /// Until it reads, when that would fail it. Doubt is waited out.
    SurelyReading,
    /// Until it reads, with no right answer to go by. Doubt gets a while.
    Settled,
    /// Until its standard error ends with this, by which it says that it waits.
    Signal(&'a [u8]),
    /// Until it ends.
    End,
}

pub struct Session {
    child: Box<dyn Child>,
    pub limits: Limits,
    /// When usage was last measured.
    measured: Instant,
    spent: Spent,
    most_in_all: Duration,
    /// `None` if the machine is never to blame.
    signs: Option<Signs>,
    runtimes: Runtimes,
    was_killed: bool,
    printed: usize,
    printed_errors: usize,
    /// Whether the last turn showed the program to be easy to watch.
    was_certain: bool,
}

#[derive(Clone, Copy, Default)]
struct Spent {
    cpu: Duration,
    asleep: Duration,
}

/// What is known about the turn that is being listened to.
struct Turn {
    started: Instant,
    spent: Spent,
    output: Output,
    /// Time not running, and processor time, since it last printed.
    quiet: Duration,
    settling: Duration,
}

impl Turn {
    fn new() -> Turn {
        Turn {
            started: Instant::now(),
            spent: Spent::default(),
            output: Output::default(),
            quiet: Duration::ZERO,
            settling: Duration::ZERO,
        }
    }
}

impl Session {
    pub fn start(
        launch: &Launch,
        limits: Limits,
    ) -> Result<Self, ProcessError> {
        let signs = Signs::before(launch);
        let child = super::spawn(launch).map_err(|cause| {
            ProcessError::Start { program: launch.program.clone(), cause }
        })?;
        Ok(Session {
            runtimes: launch.runtimes,
            ..Session::of(child, limits, signs)
        })
    }

    fn of(
        child: Box<dyn Child>,
        limits: Limits,
        signs: Option<Signs>,
    ) -> Session {
        Session {
            child,
            limits,
            measured: Instant::now(),
            spent: Spent::default(),
            most_in_all: limits.time * TURNS_OF_TIME,
            signs,
            runtimes: &[],
            was_killed: false,
            printed: 0,
            printed_errors: 0,
            was_certain: false,
        }
    }

    /// Runs a program that reads nothing. It is an error if the program fails
    /// and the machine may be why.
    pub fn run(launch: &Launch, limits: Limits) -> Result<Heard, ProcessError> {
        let mut session = Session::start(launch, limits)?;
        session.close_input();
        let heard = session.listen(Until::End)?;
        match session.machine_fault() {
            Some(fault) if heard.stop != Stop::Ended(Exit::SUCCESS) => {
                Err(fault.into())
            }
            _ => Ok(heard),
        }
    }

    /// What may be to blame instead of the program, if this run has failed.
    pub fn machine_fault(&self) -> Option<MachineFault> {
        let signs = self.signs.as_ref()?;
        signs.fault(self.spent.cpu, self.child.supervised(), self.was_killed)
    }

    /// Its processor time and time asleep, when it was last looked at.
    pub fn spent(&self) -> Duration {
        self.spent.cpu + self.spent.asleep
    }

    /// Counts its output from nothing again, for a program that serves runs.
    pub fn forget_output(&mut self) {
        (self.printed, self.printed_errors) = (0, 0);
    }

    pub fn type_line(&mut self, line: &str) -> Result<(), ProcessError> {
        if line == END_OF_INPUT {
            self.close_input();
            return Ok(());
        }
        self.write(&format!("{line}\n"))
    }

    pub fn write(&mut self, text: &str) -> Result<(), ProcessError> {
        Ok(self.child.write(text.as_bytes())?)
    }

    pub fn close_input(&mut self) {
        self.child.close_input();
    }

    /// Whether it has written this text, and only not flushed it.
    pub fn has_buffered(&self, text: &[u8]) -> bool {
        self.child.holds(text)
    }

    pub fn listen(&mut self, until: Until) -> Result<Heard, ProcessError> {
        let mut turn = Turn::new();
        let mut longest_wait = FIRST_LOOK * 4;
        let stop = loop {
            let before = turn.output.stdout.len();
            if let Some(stop) = self.gather(&mut turn, longest_wait)? {
                break stop;
            }
            let is_silent = turn.output.stdout.len() == before;
            if let Some(stop) = self.look(&mut turn, until, is_silent)? {
                // It may have printed more just before it began to read.
                break self.gather(&mut turn, Duration::ZERO)?.unwrap_or(stop);
            }
            longest_wait = match is_silent {
                true => SLOWEST_LOOK.min(longest_wait * 2),
                false => FIRST_LOOK,
            };
        };
        self.was_killed |= stop == Stop::Ended(Exit::KILLED);
        if let Some(signs) = &mut self.signs {
            signs.read(&turn.output.stderr);
        }
        Ok(Heard {
            output: without_our_traces(turn.output, self.runtimes),
            stop,
        })
    }

    fn look(
        &mut self,
        turn: &mut Turn,
        until: Until,
        is_silent: bool,
    ) -> Result<Option<Stop>, ProcessError> {
        if let Until::Signal(signal) = until
            && turn.output.stderr.ends_with(signal)
        {
            return Ok(Some(Stop::Waiting(Certainty::Certain)));
        }
        let mut is_whole = false;
        if let Until::NextLine { is_whole: test } = until {
            is_whole = test(&turn.output.stdout);
            if (is_whole || self.was_certain) && self.child.is_plainly_reading()
            {
                return Ok(Some(Stop::Waiting(Certainty::Certain)));
            }
        }
        if !is_silent && self.measured.elapsed() < SLOWEST_LOOK {
            return Ok(None);
        }
        let usage = self.measure(turn)?;
        self.was_certain =
            usage.activity == Activity::Reading(Certainty::Certain);
        let exceeded = self.exceeded(&usage, turn).map(Stop::Exceeded);
        Ok(exceeded
            .or(reading(&usage, turn, until, is_whole).map(Stop::Waiting)))
    }

    fn gather(
        &mut self,
        turn: &mut Turn,
        longest_wait: Duration,
    ) -> Result<Option<Stop>, ProcessError> {
        let output = &mut turn.output;
        let (stdout, stderr) = (output.stdout.len(), output.stderr.len());
        let exit = self.child.listen(longest_wait, output)?;
        self.printed += output.stdout.len() - stdout;
        self.printed_errors += output.stderr.len() - stderr;
        if output.stdout.len() > stdout {
            (turn.quiet, turn.settling) = Default::default();
        }
        if output.stderr.len() > 4 * STDERR_KEPT {
            output.stderr.drain(STDERR_KEPT..output.stderr.len() - STDERR_KEPT);
        }
        if self.printed > self.limits.output
            || self.printed_errors > MOST_STDERR
        {
            return Ok(Some(Stop::Exceeded(Limit::Output)));
        }
        Ok(exit.map(|it| it.limit().map_or(Stop::Ended(it), Stop::Exceeded)))
    }

    fn measure(&mut self, turn: &mut Turn) -> Result<Usage, ProcessError> {
        let usage = self.child.usage();
        // A longer gap means that the harness itself was held up.
        let gap = self.measured.elapsed().min(2 * SLOWEST_LOOK);
        self.measured = Instant::now();
        let worked = usage.cpu.saturating_sub(self.spent.cpu);
        self.spent.cpu += worked;
        turn.spent.cpu += worked;
        turn.settling += worked;
        if !usage.is_running {
            turn.quiet += gap;
        }
        // Waiting for a line that is about to be typed is not its own time.
        if usage.activity == Activity::Asleep {
            self.spent.asleep += gap;
            turn.spent.asleep += gap;
        }
        let allowed = self.limits.time.max(Duration::from_secs(5)) * STARVED;
        if turn.started.elapsed() > allowed {
            return Err(ProcessError::Starved(allowed.as_secs()));
        }
        Ok(usage)
    }

    fn exceeded(&self, usage: &Usage, turn: &Turn) -> Option<Limit> {
        let Limits { time, memory, .. } = self.limits;
        [
            (usage.memory > memory, Limit::Memory),
            (turn.spent.cpu > time, Limit::Processor),
            (turn.spent.asleep > time, Limit::Sleep),
            (self.spent.cpu > self.most_in_all, Limit::Processor),
            (self.spent.asleep > self.most_in_all, Limit::Sleep),
            (turn.quiet > time, Limit::Silence),
        ]
        .into_iter()
        .find_map(|(is_over, limit)| is_over.then_some(limit))
        .or(usage.breach)
    }
}

/// Takes out what the harness's own set-up has put into a program's output.
fn without_our_traces(
    Output { stdout, mut stderr }: Output,
    runtimes: Runtimes,
) -> Output {
    let mut greetings =
        runtimes.iter().filter_map(|runtime| runtime.greeting());
    if greetings.any(|greeting| stderr.starts_with(greeting.as_bytes())) {
        let end = stderr.iter().position(|&byte| byte == b'\n');
        stderr.drain(..end.map_or(stderr.len(), |at| at + 1));
    }
    Output {
        stdout: scratch::without_paths(stdout),
        stderr: scratch::without_paths(stderr),
    }
}

/// Whether to take it that the program waits for input.
fn reading(
    usage: &Usage,
    turn: &Turn,
    until: Until,
    is_whole: bool,
) -> Option<Certainty> {
    let Activity::Reading(certainty) = usage.activity else {
        let is_settled = turn.settling.max(turn.quiet) > SETTLING;
        return (is_whole && is_settled).then_some(Certainty::Unknown);
    };
    let quiet_millis = match (until, certainty) {
        (Until::End | Until::Signal(_), _)
        | (Until::SurelyReading, Certainty::Unknown) => return None,
        (_, Certainty::Certain) => 0,
        _ if is_whole => 0,
        (Until::NextLine { .. }, Certainty::Likely) => 2,
        (Until::NextLine { .. }, Certainty::Unknown) => 50,
        (Until::Settled, Certainty::Likely) => 20,
        (Until::Settled, Certainty::Unknown)
        | (Until::SurelyReading, Certainty::Likely) => 500,
    };
    let quiet = turn.quiet.max(turn.settling);
    (quiet >= Duration::from_millis(quiet_millis)).then_some(certainty)
}
