//! Tests each function alone, in a process of its own, so that one crash or
//! dummy body costs only its own points. `docs/assignments.md` gives the
//! protocol that `tests/functions.cpp` speaks.

use std::time::Duration;

use rayon::prelude::*;

use super::assessment::{Assessment, Cost, Evidence, Status};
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

pub struct Tested<'a> {
    /// Each function that breaks its contract, and how.
    pub failures: Vec<(&'a Function, Breach)>,
}

pub struct Breach {
    how: Message,
    /// The rows of the board that it was given, if any.
    board: Vec<String>,
}

/// `None` if the tests cannot be linked with this solution.
pub fn test<'a>(
    build: &Build,
    functions: &'a [Function],
    timeout: Duration,
) -> Result<Option<Tested<'a>>> {
    let tests = build.rebuilds.as_ref().map(|other| other.function_tests());
    let Some(tests) = tests.transpose()?.flatten() else { return Ok(None) };
    let run = |function: &'a Function| {
        let program = tests.clone().with_arguments(&[&function.name]);
        Ok(breach(&program, &function.name, timeout)?
            .map(|how| (function, how)))
    };
    let failures = functions.par_iter().map(run).filter_map(Result::transpose);
    Ok(Some(Tested { failures: failures.collect::<Result<_>>()? }))
}

fn breach(
    program: &Program,
    name: &str,
    time: Duration,
) -> Result<Option<Breach>> {
    let run = program.prepare(Screen::Pipe, time)?;
    let heard = Session::run(
        &run.launch,
        Limits { time, memory: MOST_MEMORY, output: 1 << 20 },
    )?;
    let said = escape(&heard.output.stdout);
    if said == "unknown\n" {
        return Err(GradeError::NoFunctionTest(name.to_owned()));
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
    Ok(Some(Breach { how, board: rows.collect() }))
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

impl Tested<'_> {
    pub fn assess(&self, code: &Code) -> Assessment {
        let (mut evidence, mut points) = (Vec::new(), Points::ZERO);
        for (Function { name, points: worth, .. }, breach) in &self.failures {
            let place =
                code.definition(name).map(|it| (&it.file.path, it.line()));
            let message = Reason::BreaksContract {
                name,
                points: &worth.to_string(),
                how: breach.how.clone(),
            };
            // It may be right, and only fail because what it calls is not.
            let mut others = self.failures.iter().map(|it| &it.0.name);
            let found = match others.find(|other| code.calls(name, other)) {
                Some(other) => Evidence::at(
                    place,
                    Reason::CallsFailedFunction {
                        evidence: message.into(),
                        other,
                    },
                )
                .doubted(),
                None => {
                    points = points + *worth;
                    Evidence::at(place, message)
                }
            };
            evidence.push(Evidence { board: breach.board.clone(), ..found });
        }
        let is_open = evidence.iter().any(|it| !it.is_certain);
        Assessment {
            cost: Cost::Points(points),
            is_open,
            ..Assessment::of_offences(evidence)
        }
    }
}

pub fn untestable() -> Assessment {
    let reason = Reason::Untestable;
    Assessment::because(Status::Review, reason)
}
