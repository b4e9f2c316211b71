//! Runs a test's input with other seeds, and judges nothing. The reference and
//! a submission are sketched in the same way, so that they can be compared.

use std::time::Duration;

use rayon::prelude::*;

use super::run::until_reading;
use crate::dialogue::calls::Reply;
use crate::dialogue::transcript::{
    Close, Course, END_OF_INPUT, Feed, Pinned, Sketch, Transcript,
};
use crate::language::Uncaught;
use crate::process::program::Program;
use crate::process::server::Drivers;
use crate::process::{
    Exit, Limit, Limits, MOST_MEMORY, Output, Screen, Session, Stop, Until,
};
use crate::support::left_out::takes_short_cuts;

/// Of a recorded test, with that for its own seed. They are enough to tell
/// agreement from luck.
pub const OF_RECORDED: usize = Pinned::NEAR;
/// With those on other days, for a program that the near ones do not move.
pub const WITH_FAR: usize = OF_RECORDED + 12;
/// Of a generated one. They show only whether chance plays a part.
pub const OF_GENERATED: usize = 3;
/// So many runs are made before a hang is noticed.
const AT_A_TIME: usize = 4;
const MOST_OUTPUT: usize = 1 << 20;

pub struct Sketcher {
    program: Program,
    /// Many generated tests have the same seeds, and so can share those.
    drivers: Drivers,
    limits: Limits,
}

impl Sketcher {
    /// `time` is for one answer.
    pub fn of(program: &Program, time: Duration) -> Sketcher {
        let program = program.clone().unbuffered();
        let limits = Limits { time, memory: MOST_MEMORY, output: MOST_OUTPUT };
        Sketcher { drivers: Drivers::of(&program), program, limits }
    }

    /// The first has the test's own seed. They stop short of a run that hangs,
    /// or that cannot be made.
    pub fn first(&self, count: usize, test: &Transcript) -> Vec<Sketch> {
        let run = |batch: &[usize]| -> Vec<_> {
            batch.par_iter().map(|&nth| self.nth(nth, test)).collect()
        };
        let numbers = Vec::from_iter(0..count);
        numbers.chunks(AT_A_TIME).flat_map(run).map_while(|it| it).collect()
    }

    /// Those that follow the ones of a recorded test.
    pub fn far(&self, test: &Transcript) -> Vec<Sketch> {
        (OF_RECORDED..WITH_FAR).map_while(|nth| self.nth(nth, test)).collect()
    }

    pub fn nth(&self, nth: usize, test: &Transcript) -> Option<Sketch> {
        let test = &test.with_other_seed(nth);
        self.served(test).or_else(|| self.started(test))
    }

    fn served(&self, test: &Transcript) -> Option<Sketch> {
        let is_plain = test.files_written().next().is_none()
            && !test.leniency().compares_stderr;
        (is_plain && takes_short_cuts()).then_some(())?;
        let said = self.drivers.ask(&test.given(), self.limits)?;
        let (course, text) = of_calls(&said.output.stdout, Close::Ends);
        Some(Sketch::new(course, &text))
    }

    fn started(&self, test: &Transcript) -> Option<Sketch> {
        let (mut program, limits) = (self.program.clone(), self.limits);
        if !test.setup.files.is_empty() || test.files_written().count() > 0 {
            program = program.moved_to_own_folder();
        }
        let run = program.prepare_for(&test.setup, Screen::Pipe, limits.time);
        let run = run.ok()?;
        let mut talk = Talk {
            session: Session::start(&run.launch, limits).ok()?,
            output: Output::default(),
        };
        let given = &test.given();
        let course = match test.setup.feed {
            Feed::LineByLine => talk.type_lines(test.typed())?,
            Feed::Calls => talk.call(&program.request(given, "").ok()?)?,
            _ => talk.give_at_once(&given.input())?,
        };
        drop(talk.session);
        let mut texts = vec![talk.output.stdout];
        let written = test.files_written().map(|(name, _)| name);
        texts.extend(written.filter_map(|name| run.read(name, MOST_OUTPUT)));
        let compares_stderr = test.leniency().compares_stderr;
        texts.extend(compares_stderr.then_some(talk.output.stderr));
        Some(Sketch::new(course, &String::from_utf8_lossy(&texts.join(&b'\n'))))
    }
}

/// An exception counts as a crash.
fn of_calls(reply: &[u8], close: Close) -> (Course, String) {
    let answers = Reply::read(reply).answers;
    let has_raised = answers.iter().any(|it| it.raised().is_some());
    let close = if has_raised { Close::Crashes } else { close };
    let text = answers.iter().map(ToString::to_string).collect();
    (Course { lines_typed: answers.len(), close }, text)
}

struct Talk {
    session: Session,
    output: Output,
}

impl Talk {
    /// Never closes the input, which few programs are ready for.
    fn type_lines(&mut self, lines: &[String]) -> Option<Course> {
        let mut close = self.listen(until_reading())?;
        let mut lines_typed = 0;
        for line in lines.iter().filter(|line| *line != END_OF_INPUT) {
            if close != Close::Waits {
                break;
            }
            self.session.type_line(line).ok()?;
            close = self.listen(until_reading())?;
            lines_typed += 1;
        }
        Some(Course { lines_typed, close })
    }

    fn give_at_once(&mut self, input: &str) -> Option<Course> {
        self.session.write(input).ok()?;
        let close = self.listen(until_reading())?;
        if close == Close::Waits {
            self.session.close_input();
            let answered = self.output.stdout.len();
            // A game that is not over may now repeat itself for ever.
            if self.listen(Until::End) != Some(Close::Ends) {
                self.output.stdout.truncate(answered);
            }
        }
        Some(Course { lines_typed: input.lines().count(), close })
    }

    fn call(&mut self, request: &str) -> Option<Course> {
        self.session.write(request).ok()?;
        self.session.close_input();
        let close = self.listen(Until::End)?;
        let (course, text) = of_calls(&self.output.stdout, close);
        self.output.stdout = text.into();
        Some(course)
    }

    /// `None` if it hangs.
    fn listen(&mut self, until: Until) -> Option<Close> {
        let heard = self.session.listen(until).ok()?;
        self.output.stdout.extend(heard.output.stdout);
        self.output.stderr.extend(heard.output.stderr);
        let has_thrown = || Uncaught::read(&self.output.stderr).is_some();
        match heard.stop {
            Stop::Waiting(_) => Some(Close::Waits),
            Stop::Ended(Exit::Status(1)) if has_thrown() => {
                Some(Close::Crashes)
            }
            Stop::Ended(Exit::Status(_)) => Some(Close::Ends),
            Stop::Exceeded(
                Limit::Processor | Limit::Sleep | Limit::Silence,
            ) => None,
            Stop::Ended(Exit::Signal(_)) | Stop::Exceeded(_) => {
                Some(Close::Crashes)
            }
        }
    }
}
