//! Runs the teacher's own program, line by line or on all its input at once.

use std::path::Path;
use std::sync::LazyLock;
use std::time::{Duration, SystemTime};

use super::command::{self, TeachersCommand};
use super::run::{Failure, ReferenceRun, Trouble, until_reading};
use super::source::{Source, source_among};
use crate::assignment::{Allowances, Assignment, is_path};
use crate::dialogue::transcript::{Feed, Given, Setup, Transcript};
use crate::language::build::Build;
use crate::language::{self, runtimes, with_server};
use crate::process::program::{Environment, Program, RunFolders, Trust};
use crate::process::{ProcessError, StackFill, Until};
use crate::reference::error::{ReferenceError, Result};
use crate::support::files::DataFile;

/// A check that passes needs no reference, once its tests are known.
pub type LazyReference = LazyLock<
    Option<ReferenceProgram>,
    Box<dyn FnOnce() -> Option<ReferenceProgram> + Send>,
>;

pub struct ReferenceProgram {
    pub program: Program,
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
    pub fn running(&self, program: Program) -> ReferenceProgram {
        let plain = ReferenceProgram::new(program, self.timeout);
        ReferenceProgram { reads_files: self.reads_files, ..plain }
    }

    pub fn of(assignment: &Assignment, timeout: Duration) -> Result<Self> {
        let (folder, reference) = (&assignment.folder, assignment.reference());
        let task = assignment.task();
        let is_driven = |path| {
            task.is_reference_a_library
                && language::of_file(path).provided_main(&task).is_some()
        };
        if reference.sources.is_none()
            && task.needs_main
            && !reference.file().is_some_and(is_driven)
        {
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
        }
        ReferenceProgram::built(&Source::of(assignment)?, assignment, timeout)
    }

    fn built(
        source: &Source,
        assignment: &Assignment,
        timeout: Duration,
    ) -> Result<Self> {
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
        if assignment.interface.is_some() {
            let path = source_among(words).ok_or_else(|| {
                ReferenceError::Faulty(
                    "of --against must be a source file, for calls".into(),
                )
            })?;
            return ReferenceProgram::built(
                &Source::read(path, assignment)?,
                assignment,
                timeout,
            );
        }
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

    /// The interpreter of a command such as `python3 sum.py`, if that and the
    /// source are all that its answers depend on.
    pub fn plain_interpreter(&self, assignment: &Assignment) -> Option<&Path> {
        let Source { solution } = self.source.as_ref()?;
        let command = assignment.reference().command.as_ref()?;
        let is_plain = self.build.is_none()
            && self.data.is_empty()
            && matches!(&command.0[..], [first, _] if !is_path(first))
            && solution.language.is_self_contained(solution);
        is_plain.then(|| self.program.path())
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
        self.confirm_on_any_stack(test)
    }

    pub fn confirm_on_any_stack(
        &self,
        test: &Transcript,
    ) -> Result<(), Failure> {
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
            return Err(Failure { given: test.given().into(), trouble });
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
        Err(Failure { given: given.into(), trouble: Trouble::Varies })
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

    /// `None` if it asks for more than it is given.
    pub fn whole_run(
        &self,
        given: &Given,
        allowances: &Allowances,
    ) -> Result<Option<Transcript>, Failure> {
        let run = self.replay(given)?;
        Ok(run.has_ended().then(|| allowances.on_new(run.test)))
    }

    /// The whole run, which must go the same way a second time.
    pub fn steady_run(
        &self,
        given: &Given,
        allowances: &Allowances,
    ) -> Result<Option<Transcript>, Failure> {
        let run = self.whole_run(given, allowances)?;
        run.iter().try_for_each(|run| self.confirm(run))?;
        Ok(run)
    }

    /// Runs it until it first reads.
    pub fn start(&self, setup: &Setup) -> Result<ReferenceRun, Failure> {
        let launched = ReferenceRun::start(self, &self.program, setup);
        let started = launched.and_then(|mut run| {
            let opening = run.listen(until_reading())?;
            run.test.print(&opening);
            Ok(run)
        });
        let given = || Given { setup: setup.clone(), typed: Vec::new() };
        started.map_err(|trouble| Failure { given: given().into(), trouble })
    }

    /// Gives it the input in the way that the setup says, for as long as it
    /// reads.
    pub fn replay(&self, given: &Given) -> Result<ReferenceRun, Failure> {
        if given.setup.feed != Feed::LineByLine {
            let failure =
                |trouble| Failure { given: given.clone().into(), trouble };
            return self.feed_at_once(given).map_err(failure);
        }
        let mut run = self.start(&given.setup)?;
        for line in &given.typed {
            if run.has_ended() {
                break;
            }
            run.type_line(line)?;
        }
        Ok(run)
    }

    /// Gives it all the lines at once, even those of a dialogue.
    pub fn run(&self, given: &Given) -> Result<Transcript, Trouble> {
        Ok(self.feed_at_once(given)?.test)
    }

    fn feed_at_once(&self, given: &Given) -> Result<ReferenceRun, Trouble> {
        let mut run = ReferenceRun::start(self, &self.program, &given.setup)?;
        if given.setup.feed == Feed::Calls {
            let request = self.request(given, "")?;
            run.call(given, &request, Until::End).1?;
            return Ok(run);
        }
        run.send(&given.input())?;
        run.close_input();
        given.typed.iter().for_each(|line| run.test.push(line, String::new()));
        let output = run.listen(Until::End)?;
        run.test.print(&output);
        Ok(run)
    }

    pub fn request(
        &self,
        given: &Given,
        probes: &str,
    ) -> Result<String, Trouble> {
        self.program.request(given, probes).map_err(|error| match error {
            ProcessError::BadTest(problem) => Trouble::Unfit(problem),
            other => Trouble::CannotRun(other.to_string()),
        })
    }

    /// Starts it with a variable set, and listens to nothing yet.
    pub fn launch_with(
        &self,
        setup: &Setup,
        (name, value): (&str, &str),
    ) -> Result<ReferenceRun, Trouble> {
        let program = self.program.clone().with_variable(name, value);
        ReferenceRun::start(self, &program, setup)
    }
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
