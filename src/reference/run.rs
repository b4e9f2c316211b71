//! One run of the teacher's program, and how it can go wrong.

use std::path::Path;
use std::time::Duration;

use super::runner::ReferenceProgram;
use crate::dialogue::calls::{Answer, End, Reply};
use crate::dialogue::transcript::{
    Destination, END_OF_INPUT, Ending, Given, Setup, Transcript, Written,
    is_file_name,
};
use crate::language::sanitizers::{Alarm, Kind};
use crate::language::{Uncaught, runtimes};
use crate::process::program::{Program, Run};
use crate::process::{
    Certainty, Exit, Limit, Limits, MOST_MEMORY, Screen, Session, Stop, Until,
};
use crate::support::text::{escape_line, quote, shorten, utf8_or_latin1};
use crate::upload::is_clutter;

/// In bytes, of standard output and of each file that is written.
const MOST_OUTPUT: usize = 1 << 20;
const REFUSED: &str = "Permission denied";
/// Starts a probe's line on standard error.
const REPORT: u8 = 0x1e;

/// One run, as far as it has got.
pub struct ReferenceRun {
    session: Session,
    run: Run,
    pub test: Transcript,
    stop: Stop,
    stderr: Vec<u8>,
    /// What it printed when it was last listened to, even if it then failed.
    stdout: Vec<u8>,
    /// What its probes have said, which is no part of its standard error.
    pub reports: Vec<u8>,
    /// Whether the exercise itself has a message like the sandbox's refusal.
    imitates_refusal: bool,
    reads_files: bool,
}

/// Why a run is no test to judge by.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum Trouble {
    #[error("crashes, with {0}")]
    Crashes(String),
    #[error("hangs")]
    Hangs,
    /// Its probes have stopped it, which costs no time-out.
    #[error("hangs, or works far longer than for any example")]
    TooManySteps,
    #[error("goes over a limit of memory, output or files")]
    Overruns,
    #[error("does not print the same twice")]
    Varies,
    #[error("writes something that is not UTF-8 text")]
    NotText,
    #[error("reads a variable before it is given a value")]
    ReadsUnset,
    #[error("trips a sanitizer ({0})")]
    Unsafe(String),
    #[error(
        "needs a path that `reference.allow_read` does not name, or wants to \
         write outside its folder (`{0}`)"
    )]
    Refused(String),
    #[error("cannot take a call: {0}")]
    Unfit(String),
    #[error("ends the whole program")]
    Exits,
    #[error("cannot be run: {0}")]
    CannotRun(String),
}

/// A trouble, and the input as far as the line that gave it.
pub struct Failure {
    pub given: Box<Given>,
    pub trouble: Trouble,
}

fn cannot_run(cause: impl ToString) -> Trouble {
    Trouble::CannotRun(cause.to_string())
}

pub fn until_reading() -> Until<'static> {
    match crate::process::can_watch() {
        true => Until::Settled,
        false => Until::NextLine { is_whole: &|_| false },
    }
}

fn not_begun(setup: &Setup) -> Transcript {
    let mut test = Transcript::default();
    (test.setup, test.ending) = (setup.clone(), Some(Ending::default()));
    test
}

fn as_text(bytes: Vec<u8>) -> Result<String, Trouble> {
    let text = String::from_utf8(bytes).map_err(|_| Trouble::NotText)?;
    Ok(text.replace("\r\n", "\n"))
}

impl ReferenceRun {
    pub fn start(
        reference: &ReferenceProgram,
        program: &Program,
        setup: &Setup,
    ) -> Result<ReferenceRun, Trouble> {
        let time = reference.timeout;
        let run = program.prepare_for(setup, Screen::Pipe, time);
        let run = run.map_err(cannot_run)?;
        let limits = Limits { time, memory: MOST_MEMORY, output: MOST_OUTPUT };
        let session =
            Session::start(&run.launch, limits).map_err(cannot_run)?;
        let source = reference.source.iter();
        let mut files = source.flat_map(|source| &source.solution.files);
        Ok(ReferenceRun {
            session,
            run,
            test: not_begun(setup),
            stop: Stop::Waiting(Certainty::Unknown),
            stderr: Vec::new(),
            stdout: Vec::new(),
            reports: Vec::new(),
            imitates_refusal: files.any(|file| file.text.contains(REFUSED)),
            reads_files: reference.reads_files,
        })
    }

    /// Readies a server for its next run. False if its folder cannot be.
    pub fn start_again(&mut self, setup: &Setup) -> bool {
        self.session.forget_output();
        self.stderr.clear();
        self.test = not_begun(setup);
        self.run.start_again_with(&setup.files)
    }

    /// Processor time, and time asleep.
    pub fn spent(&self) -> Duration {
        self.session.spent()
    }

    pub fn send(&mut self, text: &str) -> Result<(), Trouble> {
        self.session.write(text).map_err(cannot_run)
    }

    pub fn close_input(&mut self) {
        self.session.close_input();
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.stop, Stop::Ended(_))
    }

    pub fn is_waiting(&self) -> bool {
        matches!(self.stop, Stop::Waiting(_))
    }

    pub fn type_line(&mut self, line: &str) -> Result<(), Failure> {
        self.test.push(line, String::new());
        self.hear_answer_to(line).map_err(|trouble| Failure {
            given: self.test.given().into(),
            trouble,
        })
    }

    fn hear_answer_to(&mut self, line: &str) -> Result<(), Trouble> {
        self.session.type_line(line).map_err(cannot_run)?;
        let answer = self.listen(until_reading())?;
        if line == END_OF_INPUT && self.stop != Stop::Ended(Exit::SUCCESS) {
            return Err(Trouble::Crashes("an exit status other than 0".into()));
        }
        self.test.print(&answer);
        Ok(())
    }

    pub fn listen(&mut self, until: Until) -> Result<String, Trouble> {
        let heard = self.session.listen(until).map_err(cannot_run)?;
        self.stop = heard.stop;
        self.stdout = heard.output.stdout;
        for line in heard.output.stderr.split_inclusive(|&it| it == b'\n') {
            let own = line.iter().take_while(|&&it| it != REPORT).count();
            self.stderr.extend(&line[..own]);
            self.reports.extend(&line[own..]);
        }
        let is_well =
            matches!(heard.stop, Stop::Waiting(_) | Stop::Ended(Exit::SUCCESS));
        if !is_well && let Some(fault) = self.session.machine_fault() {
            return Err(cannot_run(fault));
        }
        match heard.stop {
            Stop::Ended(exit) => self.end(exit)?,
            Stop::Exceeded(
                Limit::Processor | Limit::Sleep | Limit::Silence,
            ) => {
                return Err(Trouble::Hangs);
            }
            Stop::Exceeded(_) => return Err(Trouble::Overruns),
            Stop::Waiting(_) => {}
        }
        as_text(self.stdout.clone())
    }

    /// Asks a driver. The answers go as far as it got, whatever went wrong.
    pub fn call(
        &mut self,
        given: &Given,
        request: &str,
        until: Until,
    ) -> (Vec<Answer>, Result<(), Trouble>) {
        let sent = self.send(request);
        if matches!(until, Until::End) {
            self.close_input();
        }
        let heard = sent.and_then(|()| self.listen(until));
        let Reply { answers, complaint } = Reply::read(&self.stdout);
        for (statement, answer) in given.typed.iter().zip(&answers) {
            self.test.push(statement, answer.to_string());
        }
        let trouble = answers.iter().find_map(|answer| match &answer.end {
            End::Lacks { name, .. } => Some(Trouble::Unfit(format!(
                "it has no {} for such arguments",
                quote(name)
            ))),
            End::Unfinished => Some(Trouble::Exits),
            _ => None,
        });
        let silence = answers
            .is_empty()
            .then(|| Trouble::Unfit(escape_line(&self.stderr)));
        let trouble = complaint.map(Trouble::Unfit).or(trouble).or(silence);
        (answers, heard.and(trouble.map_or(Ok(()), Err)))
    }

    pub fn end(&mut self, exit: Exit) -> Result<(), Trouble> {
        const LONGEST: usize = 400;
        let stderr = &self.stderr;
        let complaint = utf8_or_latin1(stderr);
        if let Some(alarm) =
            Alarm::read(&complaint).filter(|it| it.kind == Kind::Error)
        {
            return Err(Trouble::Unsafe(alarm.what.to_string()));
        }
        if let Some(line) = refusal(&complaint, exit, self.imitates_refusal) {
            return Err(Trouble::Refused(shorten(&escape_line(line), LONGEST)));
        }
        match (exit, Uncaught::read(stderr)) {
            (Exit::Status(1..), Some(exception)) => {
                Err(Trouble::Crashes(quote(&exception.name)))
            }
            // A shell ends so if it cannot start a command, or that is killed.
            (Exit::Status(126..=165) | Exit::Signal(_), _) => {
                Err(Trouble::Crashes(exit.message().to_string()))
            }
            (Exit::Status(status), _) => {
                self.test.ending =
                    Some(Ending { status, written: self.written()? });
                Ok(())
            }
        }
    }

    fn written(&self) -> Result<Vec<Written>, Trouble> {
        let is_litter = |step: &str| {
            is_clutter(step, true)
                || runtimes().iter().any(|runtime| runtime.leaves_behind(step))
        };
        let is_judged = |name: &String| {
            self.reads_files
                && is_file_name(name)
                && !name.split('/').any(is_litter)
        };
        let mut written = Vec::new();
        let mut add = |to, text| {
            written.push(Written { to, text: Transcript::opening(text) });
        };
        for name in self.run.written().into_iter().filter(is_judged) {
            let bytes =
                self.run.read(&name, MOST_OUTPUT + 1).unwrap_or_default();
            if bytes.len() > MOST_OUTPUT {
                return Err(Trouble::Overruns);
            }
            // A file that is not text cannot be shown, and is not judged.
            if let Ok(text) = as_text(bytes)
                && !text.contains('\0')
            {
                add(Destination::File(name), text);
            }
        }
        let stderr = utf8_or_latin1(&self.stderr).replace("\r\n", "\n");
        if !stderr.is_empty() {
            add(Destination::StandardError, stderr);
        }
        Ok(written)
    }
}

/// The line in which a program says that it was refused a path.
fn refusal(stderr: &str, exit: Exit, may_be_imitated: bool) -> Option<&str> {
    /// A shell's status for a command that it may not run.
    const NOT_EXECUTABLE: Exit = Exit::Status(126);
    let has_failed = exit != Exit::SUCCESS && !may_be_imitated;
    let is_real = |line: &str| {
        let mut words = line.split([' ', ':', '\'', '"', '`']);
        words.any(|word| word.starts_with('/') && Path::new(word).exists())
    };
    stderr.lines().find(|line| {
        (line.contains(REFUSED) || line.contains("AccessDenied"))
            && (exit == NOT_EXECUTABLE
                || line.contains('/') && has_failed
                || is_real(line))
    })
}
