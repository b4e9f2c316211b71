//! Runs a test's input with other seeds, and judges nothing. The reference and
//! a submission are sketched in the same way, so that they can be compared.

use std::time::Duration;

use rayon::prelude::*;

use super::run::until_reading;
use crate::dialogue::calls::Reply;
use crate::dialogue::transcript::{
    Close, Course, END_OF_INPUT, Feed, Sketch, Transcript,
};
use crate::language::Uncaught;
use crate::process::program::Program;
use crate::process::{
    Exit, Limit, Limits, MOST_MEMORY, Output, Screen, Session, Stop, Until,
};

/// Of a recorded test, with that for its own seed. They are enough to tell
/// agreement from luck.
pub const OF_RECORDED: usize = 17;
/// Of a generated one. They show only whether chance plays a part.
pub const OF_GENERATED: usize = 3;
/// So many runs are made before a hang is noticed.
const AT_A_TIME: usize = 4;
const MOST_OUTPUT: usize = 1 << 20;

/// The first has the test's own seed. They stop short of a run that hangs, or
/// that cannot be made.
pub fn sketches(
    program: &Program,
    test: &Transcript,
    count: usize,
    time: Duration,
) -> Vec<Sketch> {
    let mut program = program.clone().unbuffered();
    if !test.setup.files.is_empty() || test.files_written().next().is_some() {
        program = program.moved_to_own_folder();
    }
    let run = |&nth: &usize| sketch(&program, &test.with_other_seed(nth), time);
    let numbers = Vec::from_iter(0..count);
    let batches = numbers.chunks(AT_A_TIME);
    let all = batches.flat_map(|it| it.par_iter().map(run).collect::<Vec<_>>());
    all.map_while(|sketch| sketch).collect()
}

fn sketch(
    program: &Program,
    test: &Transcript,
    time: Duration,
) -> Option<Sketch> {
    let run = program.prepare_for(&test.setup, Screen::Pipe, time).ok()?;
    let limits = Limits { time, memory: MOST_MEMORY, output: MOST_OUTPUT };
    let mut talk = Talk {
        session: Session::start(&run.launch, limits).ok()?,
        output: Output::default(),
    };
    let course = match test.setup.feed {
        Feed::LineByLine => talk.type_lines(test.typed())?,
        Feed::Calls => talk.call(&program.request(&test.given(), "").ok()?)?,
        _ => talk.give_at_once(&test.given().input())?,
    };
    let Talk { session, output: Output { stdout: mut text, stderr } } = talk;
    drop(session);
    for (name, _) in test.files_written() {
        text.push(b'\n');
        text.extend(run.read(name, MOST_OUTPUT).unwrap_or_default());
    }
    if test.leniency().compares_stderr {
        text.extend([b'\n'].into_iter().chain(stderr));
    }
    Some(Sketch::new(course, &String::from_utf8_lossy(&text)))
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
            // A game that is not over may well hang now.
            self.listen(Until::End);
        }
        Some(Course { lines_typed: input.lines().count(), close })
    }

    fn call(&mut self, request: &str) -> Option<Course> {
        self.session.write(request).ok()?;
        self.session.close_input();
        let close = self.listen(Until::End)?;
        let answers = Reply::read(&self.output.stdout).answers;
        let text = String::from_iter(answers.iter().map(ToString::to_string));
        self.output.stdout = text.into();
        let has_raised = answers.iter().any(|it| it.raised().is_some());
        let close = if has_raised { Close::Crashes } else { close };
        Some(Course { lines_typed: answers.len(), close })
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
