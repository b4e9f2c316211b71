//! The teacher's own program as the judge: recording examples with it, making
//! cases from those, and answering for the inputs that shrinking tries.

mod command;
mod error;
mod messages;
mod neighbours;
mod oracle;
mod probe;
mod prompts;
mod recorder;
mod runner;
mod shape;
mod source;
mod suite;

use std::time::Duration;

use rayon::prelude::*;

pub use command::TeachersCommand;
pub use error::ReferenceError;
pub use probe::Site;
pub use recorder::{Opening, Recorder};
pub use suite::{Coverage, Offer, Suite};

use crate::assignment::{Assignment, Origin};
use crate::dialogue::model::{Model, Search};
use crate::dialogue::transcript::{Given, Transcript};
use crate::support::message::Message;
use crate::support::progress::Progress;
use crate::support::text::{quote, shorten};
use error::Result;
use messages::Warning;
use oracle::Oracle;
use runner::{ReferenceProgram, Trouble};

/// How the reference is to be run, and to make its cases.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub search: Search,
    /// For one answer.
    pub timeout: Duration,
    pub progress: &'a dyn Progress,
}

/// Makes the assignment's reference its model, if it has one, and adds the
/// cases that are made from the examples. There is no suite in format 1.
pub fn attach(
    assignment: &mut Assignment,
    request: Request,
) -> Result<Option<Suite>> {
    let reference = assignment.config.reference.as_ref();
    let Some(reference) =
        reference.filter(|it| !it.frozen && !assignment.is_game())
    else {
        return Ok(None);
    };
    let runner = ReferenceProgram::of(assignment, reference, request.timeout)?;
    let runner = runner.without_unneeded_data(assignment);
    let oracle = Oracle::new(assignment, runner);
    refuse_stale_transcripts(assignment, &oracle)?;
    install(oracle, assignment, request, suite::Caching::Kept)
}

/// One that the reference contradicts would fail every correct program.
fn refuse_stale_transcripts(
    assignment: &Assignment,
    oracle: &Oracle,
) -> Result<()> {
    let trouble_with = |run: &Transcript| {
        oracle.repeat(run).err().or_else(|| {
            let is_lucky = oracle.runner.reads_unset_variable(run);
            is_lucky.then(|| (Vec::new(), Trouble::ReadsUnset))
        })
    };
    let tests = assignment.transcripts.par_iter();
    let stale =
        tests.find_map_first(|it| Some((it, trouble_with(&it.transcript)?)));
    let Some((it, (typed, trouble))) = stale else { return Ok(()) };
    let what = match trouble {
        Trouble::CannotRun(_) | Trouble::Refused(_) => {
            return Err(ReferenceError::Faulty(trouble.to_string()));
        }
        Trouble::ReadsUnset => {
            return Err(ReferenceError::Faulty(format!(
                "{trouble}, so its answer in `{}` may be wrong. Give each \
                 variable and array a value, and run `gridjudge rerecord`",
                it.name
            )));
        }
        Trouble::Varies => "prints something else".into(),
        _ if it.origin == Origin::Hidden => "fails".into(),
        _ => trouble.to_string(),
    };
    // The message may end up on a student's page.
    let place = match it.origin {
        Origin::Hidden => "somewhere".to_owned(),
        _ => place(&Given { typed, ..it.transcript.given() }),
    };
    Err(ReferenceError::Faulty(format!(
        "{what} {place} in the transcript `{}`. Run `gridjudge rerecord`, or \
         mark text that varies with \\{{…}}",
        it.name
    )))
}

fn install(
    mut oracle: Oracle,
    assignment: &mut Assignment,
    request: Request,
    caching: suite::Caching,
) -> Result<Option<Suite>> {
    let mut made = None;
    if oracle.makes_suite() {
        let (suite, mut finished) =
            suite::make(&mut oracle, assignment, request, caching)?;
        finished.warnings.extend(rename_skipped(assignment, &suite));
        assignment.transcripts.extend(suite.transcripts(assignment));
        let shown = assignment
            .transcripts
            .iter()
            .filter(|it| it.origin != Origin::Hidden);
        oracle.finish_with(shown.map(|it| &it.transcript), finished);
        made = Some(suite);
    }
    assignment.oracle = Some(Box::new(oracle));
    Ok(made)
}

/// Migrates the names in `skip` that were stored as positions.
fn rename_skipped(assignment: &mut Assignment, suite: &Suite) -> Vec<Message> {
    let reference = assignment.config.reference.iter_mut();
    let renamed = reference.flat_map(|it| &mut it.skip).filter_map(|name| {
        let new = &suite.at_position(name)?.name;
        let old = &std::mem::replace(name, new.clone());
        Some(Warning::SkipsByPosition { old, new }.into())
    });
    renamed.collect()
}

/// Makes another build the judge of every test, the transcripts' too. With no
/// `request` for more, only those are played.
pub fn attach_other(
    assignment: &mut Assignment,
    command: &[String],
    timeout: Duration,
    more: Option<Request>,
) -> Result<()> {
    assignment.prefer_exact_blank_space();
    assignment.may_lack_skipped = true;
    let runner =
        ReferenceProgram::of_other_build(assignment, command, timeout)?;
    let mut oracle = Oracle::new(assignment, runner);
    let tests = assignment.transcripts.par_iter().map(|it| &it.transcript);
    let tests: Vec<_> =
        tests.map(|it| oracle.settle(&it.setup, oracle.answer(it))).collect();
    let mut tests = tests.into_iter();
    assignment.transcripts.retain_mut(|named| {
        tests.next().flatten().map(|test| named.transcript = test).is_some()
    });
    if let (true, Some(why)) =
        (assignment.transcripts.is_empty(), oracle.warnings().first())
    {
        return Err(ReferenceError::Faulty(format!(
            "plays none of the transcripts. {why} Check the --against command"
        )));
    }
    oracle.learn(assignment);
    let is_frozen =
        assignment.config.reference.as_ref().is_some_and(|it| it.frozen);
    match more {
        Some(request) if !is_frozen => {
            install(oracle, assignment, request, suite::Caching::None)?;
        }
        _ if oracle.makes_suite() => {}
        _ => assignment.oracle = Some(Box::new(oracle)),
    }
    Ok(())
}

/// "after `5`, `add`", or "with the arguments `-r 3`".
pub fn place(given: &Given) -> String {
    const LONGEST: usize = 200;
    let Given { setup, typed } = given;
    let quoted = |lines: &mut dyn Iterator<Item = &str>| {
        lines.map(quote).collect::<Vec<_>>().join(", ")
    };
    let mut parts = Vec::new();
    if !setup.arguments.is_empty() {
        parts.push(format!(
            "with the arguments {}",
            quote(&setup.command_line())
        ));
    }
    for file in &setup.files {
        parts.push(format!(
            "with {} in {}",
            quoted(&mut file.text.lines()),
            quote(&file.name)
        ));
    }
    if !typed.is_empty() {
        parts.push(format!(
            "after {}",
            quoted(&mut typed.iter().map(String::as_str))
        ));
    }
    match parts.is_empty() {
        true => "before anything is typed".to_owned(),
        false => shorten(&parts.join(", "), LONGEST),
    }
}
