//! Tests each function alone, in a process of its own, so that one crash or
//! dummy body costs only its own points. `docs/assignments.md` gives the
//! protocol that `tests/functions.cpp` speaks.

use std::time::Duration;

use rayon::prelude::*;

use super::assessment::{Assessment, Cost, Evidence};
use super::messages::Reason;
use super::rules::Code;
use crate::assignment::{Function, Points};
use crate::grade::error::{GradeError, Result};
use crate::language::build::Build;
use crate::process::program::Program;
use crate::process::{Exit, Limit, Limits, MOST_MEMORY, Screen, Session, Stop};
use crate::support::message::{Field, Message};
use crate::support::text::{escape, shorten};

const LARGEST_BOARD: usize = 30;

/// How a function breaks its contract.
pub struct Breach<'a> {
    pub function: &'a Function,
    how: Message,
    /// The rows of the board that it was given, if any.
    board: Vec<String>,
}

/// `None` if the tests cannot be linked with this solution.
pub fn test<'a>(
    build: &Build,
    functions: &'a [Function],
    timeout: Duration,
) -> Result<Option<Vec<Breach<'a>>>> {
    let tests = build.rebuilds.as_ref().map(|other| other.function_tests());
    let Some(tests) = tests.transpose()?.flatten() else { return Ok(None) };
    let all =
        functions.par_iter().map(|function| breach(&tests, function, timeout));
    all.filter_map(Result::transpose).collect::<Result<_>>().map(Some)
}

fn breach<'a>(
    tests: &Program,
    function: &'a Function,
    time: Duration,
) -> Result<Option<Breach<'a>>> {
    let program = tests.clone().with_arguments(&[&function.name]);
    let run = program.prepare(Screen::Pipe, time)?;
    let heard = Session::run(
        &run.launch,
        Limits { time, memory: MOST_MEMORY, output: 1 << 20 },
    )?;
    let said = escape(&heard.output.stdout);
    if said == "unknown\n" {
        return Err(GradeError::NoFunctionTest(function.name.clone()));
    }
    let told = |mark: &str| {
        said.lines().rev().find_map(|line| line.strip_prefix(mark))
    };
    let during = told("during: ").filter(|it| !it.is_empty()).map(message);
    let how = match (told("broken: ").map(message), heard.stop, during) {
        (Some(how), _, Some(during)) => {
            Reason::WhileTrying { how, during }.into()
        }
        (Some(how), _, None) => how,
        (None, Stop::Ended(Exit::SUCCESS), _) if said.ends_with("kept\n") => {
            return Ok(None);
        }
        (None, Stop::Ended(Exit::Status(_)), _) => Reason::FunctionExits.into(),
        (None, Stop::Ended(exit), Some(during)) => {
            Reason::CrashesWhileTrying { during, how: exit.message() }.into()
        }
        (None, Stop::Ended(exit), None) => {
            Reason::FunctionCrashes { during: "", how: exit.message() }.into()
        }
        (None, Stop::Exceeded(Limit::Memory), _) => {
            Reason::FunctionAllocates.into()
        }
        (None, ..) => Reason::FunctionHangs.into(),
    };
    let rows = told("board: ").into_iter().flat_map(|it| it.split('/'));
    let rows = rows.take(LARGEST_BOARD).map(|it| shorten(it, LARGEST_BOARD));
    Ok(Some(Breach { function, how, board: rows.collect() }))
}

/// Plain words, or `@id name=value …` for an entry of the catalogue.
fn message(told: &str) -> Message {
    let Some(named) = told.strip_prefix('@') else {
        return Message::Verbatim(told.to_owned());
    };
    let (id, fields) = named.split_once(' ').unwrap_or((named, ""));
    // The student's function may have returned a space.
    let fields = fields.replace("= ", "=· ");
    let fields = fields.split(' ').filter_map(|field| field.split_once('='));
    let field = |(name, value): (&str, &str)| {
        (name.to_owned(), Field::Part(Message::Verbatim(value.to_owned())))
    };
    Message::Named { id: id.to_owned(), fields: fields.map(field).collect() }
}

pub fn assess(breaches: &[Breach], code: &Code) -> Assessment {
    let (mut evidence, mut points) = (Vec::new(), Points::ZERO);
    for Breach { function, how, board } in breaches {
        let name = &function.name;
        let place =
            code.definition(name).map(|own| (&own.file.path, own.line()));
        let worth = &function.points.to_string();
        let mut message =
            Reason::BreaksContract { name, points: worth, how: how.clone() };
        // It may be right, and only fail because what it calls is not.
        let mut failed = breaches.iter().map(|other| &other.function.name);
        let callee = failed.find(|other| code.calls(name, other));
        match callee {
            Some(other) => {
                let evidence = message.into();
                message = Reason::CallsFailedFunction { evidence, other };
            }
            None => points = points + function.points,
        }
        let found = Evidence::at(place, message).doubted_if(callee.is_some());
        evidence.push(Evidence { board: board.clone(), ..found });
    }
    Assessment {
        cost: Cost::Points(points),
        is_open: evidence.iter().any(|found| !found.is_certain),
        ..Assessment::of_offences(evidence)
    }
}
