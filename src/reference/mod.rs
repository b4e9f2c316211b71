//! The teacher's own program as the judge: recording examples with it, making
//! cases from those, and answering for the inputs that shrinking tries.

mod calls;
mod command;
mod console;
mod declared;
mod dropped;
mod error;
mod layout;
mod messages;
mod neighbours;
mod oracle;
mod pinning;
mod probe;
mod recorder;
pub mod rules;
mod run;
mod runner;
pub mod sketching;
mod source;
mod suite;

use std::collections::HashMap;
use std::time::Duration;

use rayon::prelude::*;

pub use calls::Obstacle;
pub use command::TeachersCommand;
pub use dropped::place;
pub use error::ReferenceError;
pub use probe::{Blindness, Probe, Site};
pub use recorder::{Opening, Recorder};
pub use source::{Source, source_among};
pub use suite::{
    Coverage, Dispute, Offer, SecondOpinion, Standing, Suite, UnknownRead,
};

use crate::assignment::{Assignment, NamedTranscript, Origin};
use crate::dialogue::model::Search;
use crate::dialogue::transcript::{TestKind, Transcript};
use crate::process::program::Program;
use crate::support::progress::Progress;

use dropped::DroppedInputs;
use error::Result;
use oracle::{Fairness, Oracle};
use run::{Failure, Trouble};
use runner::{LazyReference, ReferenceProgram};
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
/// cases that are made from the examples: a suite for each kind of those.
pub fn attach(
    assignment: &mut Assignment,
    request: Request,
) -> Result<Vec<Suite>> {
    if assignment.config.reference.is_none()
        || assignment.is_frozen()
        || assignment.is_game()
    {
        return Ok(Vec::new());
    }
    let kinds = assignment.recorded_kinds();
    let mut made = Vec::new();
    for &kind in &kinds {
        let (own, timeout) = (assignment.of_kind(kind), request.timeout);
        if let Some(suite) = Suite::of_known_calls(&own, request) {
            let build = move || ReferenceProgram::of(&own, timeout).ok();
            made.push((kind, suite, LazyReference::new(Box::new(build))));
            continue;
        }
        let mut runner = ReferenceProgram::of(&own, timeout)?;
        runner.reads_files = own.has_recorded_ending();
        let runner = runner.without_unneeded_data(&own);
        refuse_stale_transcripts(&own, &runner)?;
        made.push(make_suite(
            &own,
            runner,
            request,
            (Judge::Reference, kinds.len() == 1),
        )?);
    }
    let suites = add_suites(assignment, made, request);
    refuse_unknown_inputs(assignment, &suites).map(|()| suites)
}

/// With two suites, neither can tell that a correction is for no value.
fn refuse_unknown_inputs(
    assignment: &Assignment,
    suites: &[Suite],
) -> Result<()> {
    for (name, rule) in
        assignment.reference().inputs.iter().filter(|_| suites.len() > 1)
    {
        let problems: Option<Vec<_>> =
            suites.iter().map(|it| it.rules().named(name).err()).collect();
        if let Some(problems) = problems {
            return Err(assignment
                .mistake_at(rule.span().start, problems.join("; "))
                .into());
        }
    }
    Ok(())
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

type MadeSuite = (TestKind, Suite, LazyReference);

/// The assignment has one kind of test.
fn make_suite(
    assignment: &Assignment,
    mut reference: ReferenceProgram,
    request: Request,
    (judge, is_alone): (Judge, bool),
) -> Result<MadeSuite> {
    reference.reads_files = assignment.judges_endings();
    let suite =
        Maker { reference: &reference, assignment, request, judge, is_alone }
            .make()?;
    let kind = if assignment.interface.is_some() {
        TestKind::Calls
    } else {
        TestKind::Console
    };
    Ok((kind, suite, LazyReference::new(Box::new(|| Some(reference)))))
}

fn add_suites(
    assignment: &mut Assignment,
    made: Vec<MadeSuite>,
    request: Request,
) -> Vec<Suite> {
    let (mut shrinkers, mut suites) = (HashMap::new(), Vec::new());
    for (kind, suite, reference) in made {
        assignment.add_tests(suite.transcripts(assignment));
        shrinkers.insert(
            kind,
            Shrinker::new(
                &suite,
                assignment.with_only_examples(kind),
                reference,
            ),
        );
        suites.push(suite);
    }
    assignment.may_lack_skipped |= request.search != Search::DEFAULT;
    let warnings = suites.iter().flat_map(|it| it.warnings.clone()).collect();
    let oracle = Oracle::new(
        assignment,
        Fairness::Learnt(shrinkers, warnings),
        Default::default(),
    );
    assignment.oracle = (!suites.is_empty()).then(|| Box::new(oracle) as _);
    suites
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
    let (mut runners, dropped) = (Vec::new(), DroppedInputs::default());
    let mut kinds = assignment.recorded_kinds();
    kinds
        .extend(assignment.transcripts.is_empty().then_some(TestKind::Console));
    for kind in kinds {
        let own = assignment.of_kind(kind);
        let mut runner =
            ReferenceProgram::of_other_build(&own, command, timeout)?;
        runner.reads_files = own.has_recorded_ending();
        runners.push((kind, runner));
    }
    let remade = |mut test: NamedTranscript| {
        let old = &test.transcript;
        let Some((_, runner)) = runners.iter().find(|it| it.0 == old.kind())
        else {
            return Some(test);
        };
        let new = runner.steady_run(&old.given(), &assignment.allowances);
        let mut new = new.map_err(|failure| dropped.add(failure)).ok()??;
        new.declared.clone_from(&old.declared);
        test.transcript = new.with_ending_if(old.ending.is_some());
        Some(test)
    };
    let tests = std::mem::take(&mut assignment.transcripts);
    let tests = tests.into_par_iter().filter_map(remade).collect();
    assignment.add_tests(tests);
    if assignment.transcripts.is_empty()
        && let Some(why) = dropped.warnings().first()
    {
        return Err(ReferenceError::Faulty(format!(
            "runs none of the transcripts. {why} Check the --against command"
        )));
    }
    if let Some(game) = assignment.config.model
        && let Some((_, runner)) = runners.pop()
    {
        let fairness = Fairness::Game(game.model(), runner.into());
        assignment.oracle =
            Some(Box::new(Oracle::new(assignment, fairness, dropped)));
    } else if let Some(request) = more.filter(|_| !assignment.is_frozen()) {
        let make = |(kind, runner)| {
            make_suite(
                &assignment.of_kind(kind),
                runner,
                request,
                (Judge::OtherBuild, true),
            )
        };
        let made = runners.into_iter().map(make).collect::<Result<_>>()?;
        add_suites(assignment, made, request);
    }
    Ok(())
}
