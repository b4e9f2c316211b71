//! The teacher's own program as the judge: recording examples with it, making
//! cases from those, and answering for the inputs that shrinking tries.

mod command;
mod console;
mod dropped;
mod error;
mod messages;
mod neighbours;
mod oracle;
mod probe;
mod recorder;
pub mod rules;
mod run;
mod runner;
mod source;
mod suite;

use std::time::Duration;

use rayon::prelude::*;

pub use command::TeachersCommand;
pub use dropped::place;
pub use error::ReferenceError;
pub use probe::{Blindness, Probe, Site};
pub use recorder::{Opening, Recorder};
pub use suite::{
    Coverage, Dispute, Offer, SecondOpinion, Standing, Suite, UnknownRead,
};

use crate::assignment::{Assignment, NamedTranscript, Origin};
use crate::dialogue::model::Search;
use crate::dialogue::transcript::Transcript;
use crate::process::program::Program;
use crate::support::progress::Progress;

use dropped::DroppedInputs;
use error::Result;
use oracle::{Fairness, Oracle};
use run::{Failure, Trouble};
use runner::ReferenceProgram;
use suite::{Judge, Maker, Shrinker};

/// How the reference is to be run, and to make its cases.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub search: Search,
    /// For one answer.
    pub timeout: Duration,
    pub progress: &'a dyn Progress,
    /// Judges another solution on one test, as a student's would be.
    pub passes: fn(
        &Assignment,
        &Program,
        &Transcript,
        Duration,
    ) -> Result<bool, String>,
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
    add_suite(assignment, runner, request, Judge::Reference).map(Some)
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
    mut reference: ReferenceProgram,
    request: Request,
    judge: Judge,
) -> Result<Suite> {
    reference.reads_files = assignment.judges_endings();
    let maker = Maker { reference: &reference, assignment, request, judge };
    let suite = maker.make()?;
    assignment.may_lack_skipped |= request.search != Search::DEFAULT;
    assignment.transcripts.extend(suite.transcripts(assignment));
    let shrinker = Shrinker::new(&suite, assignment);
    let fairness = Fairness::Learnt(shrinker.into(), suite.warnings.clone());
    let oracle =
        Oracle::new(assignment, reference, fairness, Default::default());
    assignment.oracle = Some(Box::new(oracle));
    Ok(suite)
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
    let dropped = DroppedInputs::default();
    let remade = |mut test: NamedTranscript| {
        let old = test.transcript;
        let new = runner.steady_run(&old.given(), &assignment.allowances);
        let new = new.map_err(|failure| dropped.add(failure)).ok()??;
        test.transcript = new.with_ending_if(old.ending.is_some());
        Some(test)
    };
    let tests = std::mem::take(&mut assignment.transcripts);
    assignment.transcripts = tests.into_par_iter().filter_map(remade).collect();
    if assignment.transcripts.is_empty()
        && let Some(why) = dropped.warnings().first()
    {
        return Err(ReferenceError::Faulty(format!(
            "runs none of the transcripts. {why} Check the --against command"
        )));
    }
    if let Some(game) = assignment.config.model {
        let fairness = Fairness::Game(game.model());
        let oracle = Oracle::new(assignment, runner, fairness, dropped);
        assignment.oracle = Some(Box::new(oracle));
    } else if let Some(request) = more.filter(|_| !assignment.is_frozen()) {
        add_suite(assignment, runner, request, Judge::OtherBuild)?;
    }
    Ok(())
}
