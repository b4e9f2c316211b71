//! The teacher's own program as the judge: recording examples with it, making
//! cases from those, and answering for the inputs that shrinking tries.

mod command;
mod dropped;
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
mod typist;

use std::time::Duration;

use rayon::prelude::*;

pub use command::TeachersCommand;
pub use dropped::place;
pub use error::ReferenceError;
pub use probe::Site;
pub use recorder::{Opening, Recorder};
pub use suite::{Coverage, Offer, Suite};

use crate::assignment::{Assignment, NamedTranscript, Origin, UnmatchedSkip};
use crate::dialogue::model::Search;
use crate::support::message::Message;
use crate::support::progress::Progress;

use error::Result;
use messages::Warning;
use oracle::{Inputs, Oracle};
use runner::{Failure, ReferenceProgram, Trouble};
use suite::{Caching, Maker};
use typist::Typist;

/// How the reference is to be run, and to make its cases.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub search: Search,
    /// For one answer.
    pub timeout: Duration,
    pub progress: &'a dyn Progress,
}

/// Makes the assignment's reference its model, if it has one, and adds the
/// cases that are made from the examples.
pub fn attach(
    assignment: &mut Assignment,
    request: Request,
) -> Result<Option<Suite>> {
    if assignment.config.reference.is_none()
        || assignment.is_frozen()
        || assignment.is_game()
    {
        return Ok(None);
    }
    let mut runner = ReferenceProgram::of(assignment, request.timeout)?;
    runner.reads_files = assignment.has_recorded_ending();
    let runner = runner.without_unneeded_data(assignment);
    refuse_stale_transcripts(assignment, &runner)?;
    let typist = Typist::new(assignment, runner);
    add_suite(assignment, typist, request, Caching::Kept).map(Some)
}

/// One that the reference contradicts would fail every correct program.
fn refuse_stale_transcripts(
    assignment: &Assignment,
    runner: &ReferenceProgram,
) -> Result<()> {
    let stale = assignment.transcripts.par_iter().find_map_first(|test| {
        Some((test, runner.confirm(&test.transcript).err()?))
    });
    let Some((test, Failure { given, trouble })) = stale else { return Ok(()) };
    let what = match trouble {
        Trouble::CannotRun(_) | Trouble::Refused(_) => {
            return Err(ReferenceError::Faulty(trouble.to_string()));
        }
        Trouble::ReadsUnset => {
            return Err(ReferenceError::Faulty(format!(
                "{trouble}, so its answer in `{}` may be wrong. Give each \
                 variable and array a value, and run `gridjudge rerecord`",
                test.name
            )));
        }
        Trouble::Varies => "prints something else".into(),
        _ if test.origin == Origin::Hidden => "fails".into(),
        _ => trouble.to_string(),
    };
    // The message may end up on a student's page.
    let place = match test.origin {
        Origin::Hidden => "somewhere".to_owned(),
        _ => place(&given),
    };
    Err(ReferenceError::Faulty(format!(
        "{what} {place} in the transcript `{}`. Run `gridjudge rerecord`, or \
         mark text that varies with \\{{…}}",
        test.name
    )))
}

fn add_suite(
    assignment: &mut Assignment,
    mut typist: Typist,
    request: Request,
    caching: Caching,
) -> Result<Suite> {
    typist.runner.reads_files = assignment.judges_endings();
    let maker = Maker { typist: &typist, assignment, request };
    let (suite, mut learnt) = maker.make(caching)?;
    learnt.warnings.extend(rename_skipped(assignment, &suite));
    learnt.warnings.extend(warn_of_skips(assignment, &suite, request.search));
    assignment.transcripts.extend(suite.transcripts(assignment));
    let inputs = Inputs::Examples(learnt.into());
    assignment.oracle = Some(Box::new(Oracle::new(assignment, typist, inputs)));
    Ok(suite)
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

fn warn_of_skips(
    assignment: &Assignment,
    suite: &Suite,
    search: Search,
) -> Vec<Message> {
    let needs_warning = |name: &&String| {
        !suite.cases.iter().any(|case| case.name == **name)
            && assignment.unmatched_skip(name, search) == UnmatchedSkip::Warning
    };
    let names = assignment.skipped().iter().filter(needs_warning);
    names.map(|name| Warning::SkipsNothing { name }.into()).collect()
}

/// Makes another build the judge of every test, the transcripts' too. With no
/// `request` for more, only those are run.
pub fn attach_other(
    assignment: &mut Assignment,
    command: &[String],
    timeout: Duration,
    more: Option<Request>,
) -> Result<()> {
    assignment.prefer_exact_blank_space();
    assignment.may_lack_skipped = true;
    let mut runner =
        ReferenceProgram::of_other_build(assignment, command, timeout)?;
    runner.reads_files = assignment.has_recorded_ending();
    let mut typist = Typist::new(assignment, runner);
    let remade = |mut test: NamedTranscript| {
        let old = test.transcript;
        let new = typist.settle(typist.runner.replay(&old.given()))?;
        test.transcript = new.with_ending_if(old.ending.is_some());
        Some(test)
    };
    let tests = std::mem::take(&mut assignment.transcripts);
    assignment.transcripts = tests.into_par_iter().filter_map(remade).collect();
    if assignment.transcripts.is_empty()
        && let Some(why) = typist.dropped.warnings().first()
    {
        return Err(ReferenceError::Faulty(format!(
            "runs none of the transcripts. {why} Check the --against command"
        )));
    }
    typist.prompts.add(assignment.examples());

    if let Some(game) = assignment.config.model {
        let inputs = Inputs::Rules(game.model());
        let oracle = Oracle::new(assignment, typist, inputs);
        assignment.oracle = Some(Box::new(oracle));
    } else if let Some(request) = more.filter(|_| !assignment.is_frozen()) {
        add_suite(assignment, typist, request, Caching::None)?;
    }
    Ok(())
}
