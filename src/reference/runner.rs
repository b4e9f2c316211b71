//! Runs the teacher's own program, one typed line at a time.

use std::path::Path;
use std::time::{Duration, SystemTime};

use crate::assignment::{Assignment, Language, Reference};
use crate::dialogue::transcript::{END_OF_INPUT, Transcript};
use crate::process::program::{Environment, GameFolders, Program, Run, Trust};
use crate::process::{
    Certainty, Exit, Limit, Limits, MOST_MEMORY, Screen, Session, Stop, Until,
};
use crate::reference::error::{ReferenceError, Result};
use crate::solution::build::Build;
use crate::solution::script;
use crate::support::text::utf8_or_latin1;
use crate::upload::{Sources, Upload};

const MOST_OUTPUT: usize = 1 << 20;

pub struct ReferenceProgram {
    program: Program,
    pub timeout: Duration,
    /// Holds the program's file, if it was built here.
    _build: Option<Build>,
}

/// One run, as far as it has got.
pub struct ReferenceRun {
    session: Session,
    _run: Run,
    pub game: Transcript,
    stop: Stop,
}

/// Why a run is no game to judge by.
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
    #[error("prints something that is not UTF-8")]
    NotText,
    #[error("cannot be run: {0}")]
    CannotRun(String),
}

impl ReferenceProgram {
    pub fn of(
        assignment: &Assignment,
        reference: &Reference,
        timeout: Duration,
    ) -> Result<ReferenceProgram> {
        let folder = &assignment.folder;
        let Some(path) = &reference.sources else {
            let words = reference.command.iter().flat_map(|it| &it.0);
            let words: Vec<_> =
                words.map(|it| located(folder, it)).collect::<Result<_>>()?;
            return ReferenceProgram::of_program(
                assignment,
                command(&words)?,
                timeout,
            );
        };
        let upload = Upload::read(&folder.join(path), Sources::C)?;
        let solution = Language::Cpp.find(&upload, assignment)?;
        let build =
            Language::Cpp.build(&solution, assignment, Trust::Unconfined)?;
        let program = build.program.clone().ok_or_else(|| {
            ReferenceError::Faulty(format!(
                "does not build. Mend it first:\n{}",
                build.log
            ))
        })?;
        Ok(ReferenceProgram {
            program: program.unbuffered(),
            timeout,
            _build: Some(build),
        })
    }

    /// Another build of the user's, which keeps their environment.
    pub fn of_other_build(
        assignment: &Assignment,
        words: &[String],
        timeout: Duration,
    ) -> Result<ReferenceProgram> {
        let program = command(words)?.with_environment(Environment::of_user());
        ReferenceProgram::of_program(assignment, program, timeout)
    }

    fn of_program(
        assignment: &Assignment,
        program: Program,
        timeout: Duration,
    ) -> Result<ReferenceProgram> {
        let folders = GameFolders::holding(assignment.provided_files())?;
        Ok(ReferenceProgram {
            program: program.playing_in(folders).unbuffered(),
            timeout,
            _build: None,
        })
    }

    pub fn start(&self) -> Result<ReferenceRun, Trouble> {
        let cannot =
            |cause: &dyn ToString| Trouble::CannotRun(cause.to_string());
        let run = self
            .program
            .prepare(Screen::Pipe, self.timeout)
            .map_err(|it| cannot(&it))?;
        let limits = Limits {
            time: self.timeout,
            memory: MOST_MEMORY,
            output: MOST_OUTPUT,
        };
        let session =
            Session::start(&run.launch, limits).map_err(|it| cannot(&it))?;
        let mut talk = ReferenceRun {
            session,
            _run: run,
            game: Transcript::default(),
            stop: Stop::Waiting(Certainty::Unknown),
        };
        talk.game = Transcript::opening(talk.listen()?);
        Ok(talk)
    }

    /// Types as many of the lines as it reads. `Err` has the lines up to the
    /// trouble.
    pub fn play(
        &self,
        input: &[String],
    ) -> Result<ReferenceRun, (Vec<String>, Trouble)> {
        let mut talk = self.start().map_err(|it| (Vec::new(), it))?;
        for (at, line) in input.iter().enumerate() {
            if !talk.has_ended() {
                talk.type_line(line)
                    .map_err(|it| (input[..=at].to_vec(), it))?;
            }
        }
        Ok(talk)
    }
}

impl ReferenceRun {
    pub fn has_ended(&self) -> bool {
        matches!(self.stop, Stop::Ended(_))
    }

    /// Returns the answer.
    pub fn type_line(&mut self, line: &str) -> Result<&str, Trouble> {
        self.session
            .type_line(line)
            .map_err(|it| Trouble::CannotRun(it.to_string()))?;
        let answer = match (self.listen(), line == END_OF_INPUT) {
            (Ok(_), true) if self.stop != Stop::Ended(Exit::SUCCESS) => {
                Err(Trouble::Crashes("an exit status other than 0".into()))
            }
            (answer, _) => answer,
        };
        self.game.push(line, answer?);
        Ok(self.game.last_printed())
    }

    fn listen(&mut self) -> Result<String, Trouble> {
        let until = if crate::process::can_watch() {
            Until::Settled
        } else {
            Until::NextLine { is_whole: &|_| false }
        };
        let heard = self
            .session
            .listen(until)
            .map_err(|it| Trouble::CannotRun(it.to_string()))?;
        self.stop = heard.stop;
        let complaint = utf8_or_latin1(&heard.output.stderr);
        let is_well =
            matches!(heard.stop, Stop::Waiting(_) | Stop::Ended(Exit::SUCCESS));
        if !is_well && let Some(fault) = self.session.machine_fault() {
            return Err(Trouble::CannotRun(fault.to_string()));
        }
        match (heard.stop, complaint.lines().rfind(|it| !it.trim().is_empty()))
        {
            (Stop::Ended(exit @ Exit::Signal(_)), _) => {
                Err(Trouble::Crashes(exit.message().to_string()))
            }
            // So ends an uncaught exception, in most languages.
            (Stop::Ended(Exit::Status(1..)), Some(last)) => {
                Err(Trouble::Crashes(crate::support::text::quote(last.trim())))
            }
            (Stop::Ended(exit @ Exit::Status(126..)), _) => {
                Err(Trouble::Crashes(exit.message().to_string()))
            }
            (
                Stop::Exceeded(
                    Limit::Processor | Limit::Sleep | Limit::Silence,
                ),
                _,
            ) => Err(Trouble::Hangs),
            (Stop::Exceeded(_), _) => Err(Trouble::Overruns),
            _ => Ok(String::from_utf8(heard.output.stdout)
                .map_err(|_| Trouble::NotText)?
                .replace("\r\n", "\n")),
        }
    }
}

/// The teacher's command. It is trusted, but otherwise runs as a submission
/// does.
fn command(words: &[String]) -> Result<Program> {
    let name = words.first().map_or("", String::as_str);
    let path = match name {
        script::PYTHON => script::python()?,
        _ => which::which(name)
            .ok()
            .and_then(|path| std::path::absolute(path).ok())
            .ok_or_else(|| ReferenceError::NoSuchCommand(name.into()))?,
    };
    Ok(Program::submitted(&path, Trust::Unconfined)
        .with_arguments(&words[1..])
        .with_environment(Environment::for_reference()))
}

/// A word that starts with `./` or `../` is a path from the assignment.
fn located(folder: &Path, word: &str) -> Result<String> {
    if !word.starts_with("./")
        && !word.starts_with("../")
        && !Path::new(word).is_absolute()
    {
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
