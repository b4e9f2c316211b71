//! Runs the teacher's own program, line by line or on all its input at once.

use std::path::Path;
use std::time::{Duration, SystemTime};

use super::command::{self, TeachersCommand};
use super::source::Source;
use crate::assignment::{Assignment, is_path};
use crate::dialogue::transcript::{
    Destination, END_OF_INPUT, Ending, Feed, Given, Setup, Transcript, Written,
    is_file_name,
};
use crate::language::Uncaught;
use crate::language::build::Build;
use crate::language::runtimes;
use crate::language::sanitizers::{Alarm, Kind};
use crate::language::with_server;
use crate::process::program::{Environment, Program, Run, RunFolders, Trust};
use crate::process::{
    Certainty, Exit, Limit, Limits, MOST_MEMORY, Screen, Session, StackFill,
    Stop, Until,
};
use crate::reference::error::{ReferenceError, Result};
use crate::support::files::DataFile;
use crate::support::text::{escape_line, quote, shorten, utf8_or_latin1};
use crate::upload::is_clutter;

/// In bytes, of standard output and of each file that is written.
const MOST_OUTPUT: usize = 1 << 20;
const REFUSED: &str = "Permission denied";

pub struct ReferenceProgram {
    program: Program,
    pub timeout: Duration,
    pub source: Option<Source>,
    /// Holds the program's file, if it was built here.
    pub build: Option<Build>,
    /// Its copies of the data that lies beside it, which no student is given.
    pub data: Vec<DataFile>,
    /// Whether the files that it writes are a part of its answer. Where no test
    /// judges them, they may vary or be of any size.
    pub reads_files: bool,
}

/// One run, as far as it has got.
pub struct ReferenceRun {
    session: Session,
    run: Run,
    pub test: Transcript,
    stop: Stop,
    stderr: Vec<u8>,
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
    #[error("cannot be run: {0}")]
    CannotRun(String),
}

/// A trouble, and the input as far as the line that gave it.
pub struct Failure {
    pub given: Given,
    pub trouble: Trouble,
}

impl ReferenceProgram {
    pub fn new(program: Program, timeout: Duration) -> ReferenceProgram {
        ReferenceProgram {
            program,
            timeout,
            source: None,
            build: None,
            data: Vec::new(),
            reads_files: true,
        }
    }

    /// Runs another form of its program in the same way.
    fn running(&self, program: Program) -> ReferenceProgram {
        let plain = ReferenceProgram::new(program, self.timeout);
        ReferenceProgram { reads_files: self.reads_files, ..plain }
    }

    pub fn of(assignment: &Assignment, timeout: Duration) -> Result<Self> {
        let (folder, reference) = (&assignment.folder, assignment.reference());
        let Some(path) = &reference.sources else {
            let words = reference.command.iter().flat_map(|it| &it.0);
            let words = words.map(|word| located(folder, word));
            let command = TeachersCommand {
                assignment,
                words: words.collect::<Result<_>>()?,
                own_files: Vec::new(),
                allow_read: &reference.allow_read,
                name: assignment.name_of_reference(),
            };
            let (program, data) = command.program()?;
            let source = Source::of_command(assignment);
            let program = ReferenceProgram::new(program.unbuffered(), timeout);
            return Ok(ReferenceProgram { source, data, ..program });
        };
        let source = Source::read(&folder.join(path), assignment)?;
        source.build(assignment, timeout)?.map_err(|log| {
            ReferenceError::Faulty(format!(
                "does not build. Mend it first:\n{log}"
            ))
        })
    }

    /// Another build of the user's, which keeps their environment.
    pub fn of_other_build(
        assignment: &Assignment,
        words: &[String],
        timeout: Duration,
    ) -> Result<ReferenceProgram> {
        let mut program = command::found(words, Trust::Unconfined)?
            .with_environment(Environment::of_user(runtimes()))
            .running_in(RunFolders::holding(assignment.provided_files())?);
        if let ([_], Some(name)) = (words, assignment.name_of_reference())
            && program.bare_executable().is_some()
        {
            program = program.named(&name);
        }
        Ok(ReferenceProgram::new(program.unbuffered(), timeout))
    }

    /// It lasts only as long as this one.
    pub fn without_data(&self, paths: &[&str]) -> ReferenceProgram {
        let mut data = self.data.clone();
        data.retain(|file| !paths.contains(&&file.path[..]));
        let program = self.program.without_files(paths);
        ReferenceProgram { data, ..self.running(program) }
    }

    /// A file beside a command that the tests do without is left over from some
    /// trial, and no submission has it.
    pub fn without_unneeded_data(mut self, assignment: &Assignment) -> Self {
        let data = self.data.clone();
        let paths: Vec<&str> = data.iter().map(|file| &file.path[..]).collect();
        if paths.is_empty() || self.build.is_some() {
            return self;
        }
        let clean = self.without_data(&paths);
        let mut tests = assignment.transcripts.iter();
        if !tests.all(|test| clean.repeat(&test.transcript).is_ok()) {
            return self;
        }
        if let Some(Source { solution }) = &mut self.source {
            solution.data.files.retain(|file| !paths.contains(&&file.path[..]));
        }
        ReferenceProgram { source: self.source, ..clean }
    }

    /// Whether it repeats the test, also on the stacks that submissions get.
    pub fn confirm(&self, test: &Transcript) -> Result<(), Failure> {
        self.repeat(test)?;
        if self.build.is_none() {
            return Ok(());
        }
        let program = with_server(self.program.clone());
        let differs = |&stack: &StackFill| {
            let filled = program.with_stack(stack);
            self.running(filled).repeat(test).is_err()
        };
        if program.takes_stack_fill()
            && StackFill::both_signs(StackFill::DEEP).iter().any(differs)
        {
            let trouble = Trouble::ReadsUnset;
            return Err(Failure { given: test.given(), trouble });
        }
        Ok(())
    }

    /// Whether it runs this test again as it is written.
    pub fn repeat(&self, test: &Transcript) -> Result<(), Failure> {
        let again = self.replay(&test.given())?;
        let goes_on = (!again.has_ended()).then(|| test.last_turn());
        let Some(turn) = test.first_misfit(&again.test).or(goes_on) else {
            return Ok(());
        };
        let given = test.up_to(turn.min(test.last_turn())).given();
        Err(Failure { given, trouble: Trouble::Varies })
    }

    /// The same program with sanitizers, where its language has them.
    pub fn sanitized(&self) -> Result<Option<ReferenceProgram>> {
        let sanitized =
            self.build.as_ref().map(Build::sanitized).transpose()?;
        Ok(sanitized.and_then(|it| it.0).map(|mut sanitized| {
            // A leak changes no answer.
            sanitized.proof.finds_leaks = false;
            // `stdbuf` would load a library ahead of the sanitizer's own.
            let program =
                sanitized.program(false).also_reading(self.program.readable());
            self.running(program)
        }))
    }

    /// Gives it the input in the way that the setup says.
    pub fn replay(&self, given: &Given) -> Result<ReferenceRun, Failure> {
        match given.setup.feed {
            Feed::LineByLine => self.type_while(given, |_, _| true),
            Feed::AtOnce | Feed::AtOnceWithoutLastLineEnd => self
                .feed_at_once(&self.program, given)
                .map_err(|trouble| Failure { given: given.clone(), trouble }),
        }
    }

    /// Runs it until it first reads.
    pub fn start(&self, setup: &Setup) -> Result<ReferenceRun, Failure> {
        let started = self.launch(&self.program, setup).and_then(|mut run| {
            let opening = run.listen(until_reading())?;
            run.test.print(&opening);
            Ok(run)
        });
        let given = || Given { setup: setup.clone(), typed: Vec::new() };
        started.map_err(|trouble| Failure { given: given(), trouble })
    }

    /// Types the lines, even those of no dialogue, for as long as it reads and
    /// the next line `fits` the run so far.
    pub fn type_while(
        &self,
        given: &Given,
        fits: impl Fn(&Transcript, &str) -> bool,
    ) -> Result<ReferenceRun, Failure> {
        let mut run = self.start(&given.setup)?;
        for line in &given.typed {
            if run.has_ended() || !fits(&run.test, line) {
                break;
            }
            run.type_line(line)?;
        }
        Ok(run)
    }

    /// Gives it all the lines at once, even those of a dialogue.
    pub fn run(&self, given: &Given) -> Result<Transcript, Trouble> {
        self.run_with(given, &[])
    }

    pub fn run_with(
        &self,
        given: &Given,
        variables: &[(&str, &str)],
    ) -> Result<Transcript, Trouble> {
        let mut program = self.program.clone();
        for (name, value) in variables {
            program = program.with_variable(name, value);
        }
        Ok(self.feed_at_once(&program, given)?.test)
    }

    fn feed_at_once(
        &self,
        program: &Program,
        given: &Given,
    ) -> Result<ReferenceRun, Trouble> {
        let mut run = self.launch(program, &given.setup)?;
        run.session.write(&given.input()).map_err(cannot_run)?;
        run.session.close_input();
        given.typed.iter().for_each(|line| run.test.push(line, String::new()));
        let output = run.listen(Until::End)?;
        run.test.print(&output);
        Ok(run)
    }

    fn launch(
        &self,
        program: &Program,
        setup: &Setup,
    ) -> Result<ReferenceRun, Trouble> {
        let run = program
            .prepare_for(setup, Screen::Pipe, self.timeout)
            .map_err(cannot_run)?;
        let limits = Limits {
            time: self.timeout,
            memory: MOST_MEMORY,
            output: MOST_OUTPUT,
        };
        let session =
            Session::start(&run.launch, limits).map_err(cannot_run)?;
        let mut test = Transcript::default();
        (test.setup, test.ending) = (setup.clone(), Some(Ending::default()));
        let stop = Stop::Waiting(Certainty::Unknown);
        let mut files = self.source.iter().flat_map(|it| &it.solution.files);
        let imitates_refusal = files.any(|file| file.text.contains(REFUSED));
        Ok(ReferenceRun {
            session,
            run,
            test,
            stop,
            stderr: Vec::new(),
            imitates_refusal,
            reads_files: self.reads_files,
        })
    }
}

fn cannot_run(cause: impl ToString) -> Trouble {
    Trouble::CannotRun(cause.to_string())
}

fn until_reading() -> Until<'static> {
    match crate::process::can_watch() {
        true => Until::Settled,
        false => Until::NextLine { is_whole: &|_| false },
    }
}

fn as_text(bytes: Vec<u8>) -> Result<String, Trouble> {
    let text = String::from_utf8(bytes).map_err(|_| Trouble::NotText)?;
    Ok(text.replace("\r\n", "\n"))
}

impl ReferenceRun {
    pub fn has_ended(&self) -> bool {
        matches!(self.stop, Stop::Ended(_))
    }

    pub fn type_line(&mut self, line: &str) -> Result<(), Failure> {
        self.test.push(line, String::new());
        self.hear_answer_to(line)
            .map_err(|trouble| Failure { given: self.test.given(), trouble })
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

    fn listen(&mut self, until: Until) -> Result<String, Trouble> {
        let heard = self.session.listen(until).map_err(cannot_run)?;
        self.stop = heard.stop;
        self.stderr.extend(&heard.output.stderr);
        let is_well =
            matches!(heard.stop, Stop::Waiting(_) | Stop::Ended(Exit::SUCCESS));
        if !is_well && let Some(fault) = self.session.machine_fault() {
            return Err(cannot_run(fault));
        }
        match heard.stop {
            Stop::Ended(exit) => self.end(exit, &heard.output.stderr)?,
            Stop::Exceeded(
                Limit::Processor | Limit::Sleep | Limit::Silence,
            ) => {
                return Err(Trouble::Hangs);
            }
            Stop::Exceeded(_) => return Err(Trouble::Overruns),
            Stop::Waiting(_) => {}
        }
        as_text(heard.output.stdout)
    }

    fn end(&mut self, exit: Exit, stderr: &[u8]) -> Result<(), Trouble> {
        const LONGEST: usize = 400;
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

fn located(folder: &Path, word: &str) -> Result<String> {
    if !is_path(word) {
        return Ok(word.to_owned());
    }
    let path =
        std::path::absolute(folder.join(word)).ok().filter(|it| it.exists());
    let missing = || {
        ReferenceError::Faulty(format!(
            "needs `{word}`, which is not there. Correct [reference] in \
             assignment.toml, or judge with --transcripts-only"
        ))
    };
    Ok(path.ok_or_else(missing)?.to_string_lossy().into_owned())
}

/// Two runs within one second agree even if they show the time, or are seeded
/// by it.
pub fn wait_for_the_next_second() {
    // Some clocks lag by a tick.
    const MARGIN: Duration = Duration::from_millis(20);
    let into =
        SystemTime::UNIX_EPOCH.elapsed().map_or(0, |it| it.subsec_nanos());
    std::thread::sleep(
        Duration::from_secs(1) - Duration::from_nanos(into.into()) + MARGIN,
    );
}
