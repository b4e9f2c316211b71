//! What `rerecord` does for those who handed in before a text was reworded.

use std::time::Duration;

use super::error::{Error, Result};
use super::settings::as_array;
use super::{inform, warn};
use crate::assignment::{Assignment, Wordings};
use crate::dialogue::transcript::{TestKind, Transcript};
use crate::reference::{Recorder, Suite};
use crate::support::text::printable;

/// A test before the change, and after it.
type Change = (Transcript, Transcript);

/// Says how the old wording can be kept, if only words have changed.
pub fn offer(assignment: &Assignment, changes: &[Change]) {
    if let Ok(Some(all)) = with_new(assignment, changes) {
        inform(&format!(
            "Programs with the old wording will fail. To go on accepting it, \
             add\n--keep-old-wording, or put this in [compare]:\n  {}",
            setting(&all)
        ));
    }
}

/// All the wordings that the settings are to have, unless none is new.
pub fn kept(
    assignment: &Assignment,
    mut changes: Vec<Change>,
    timeout: Duration,
) -> Result<Option<Vec<Wordings>>> {
    changes.extend(of_generated_tests(assignment, timeout)?);
    let all = with_new(assignment, &changes).map_err(|why| {
        Error::Usage(format!(
            "the old wording cannot be kept, since more than words has \
             changed: {why}. Nothing was changed. Leave out \
             --keep-old-wording, and give what may differ in [compare]"
        ))
    })?;
    if let Some(all) = &all {
        inform(&format!(
            "To accept the old wording too, [compare] gets:\n  {}\nIf students \
             have a kit, export it again.",
            setting(all)
        ));
    }
    Ok(all)
}

/// They show the texts that no recorded test comes to.
fn of_generated_tests(
    assignment: &Assignment,
    timeout: Duration,
) -> Result<Vec<Change>> {
    if !assignment.recorded_kinds().contains(&TestKind::Console) {
        return Ok(Vec::new());
    }
    let own = assignment.of_kind(TestKind::Console);
    let Some(suite) = Suite::last_used(&own) else {
        warn(
            "No generated tests of the old reference are in the cache. If you \
             have reworded a text that no transcript shows, add it to \
             `wordings` in [compare] yourself.",
        );
        return Ok(Vec::new());
    };
    let old = suite.transcripts(&own).into_iter().map(|it| it.transcript);
    let old = Vec::from_iter(old);
    let new = Recorder::of(&own, timeout)?.again(&Vec::from_iter(&old));
    // One that the reference no longer answers will not be made again.
    let changed =
        |(old, new): (Transcript, Result<Option<(Transcript, _)>, _>)| {
            Some((old, new.ok()??.0))
        };
    Ok(old.into_iter().zip(new).filter_map(changed).collect())
}

fn with_new(
    assignment: &Assignment,
    changes: &[Change],
) -> Result<Option<Vec<Wordings>>, String> {
    let found = Wordings::between(&Vec::from_iter(
        changes.iter().map(|(old, new)| (old, new)),
    ))?;
    if found.is_empty() {
        return Ok(None);
    }
    let mut compare = assignment.config.compare.clone();
    found.into_iter().for_each(|it| it.add_to(&mut compare.wordings));
    let allowances = compare.allowances(changes.iter().map(|(_, new)| new));
    let is_accepted = |(old, new): &Change| {
        allowances.on_stored(new.clone()).first_misfit(old).is_none()
    };
    match changes.iter().all(is_accepted) {
        true => Ok(Some(compare.wordings)),
        false => Err("a program with the old output would still fail".into()),
    }
}

fn setting(all: &[Wordings]) -> String {
    printable(&format!("wordings = {}", as_array(all)))
}
