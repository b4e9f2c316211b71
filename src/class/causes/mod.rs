//! The mistakes that a class's programs share, and the keys under which a
//! person marks one for all who have it.
//!
//! Which mistakes are listed depends on the whole class. Whether a program has
//! the one that a key names depends on that program alone, so a late upload or
//! a shard cannot change whom a mark reaches.

mod profile;
mod shared;
mod witness;

pub use profile::{Profile, cause_key};
pub use shared::{Heading, Shared, shared};

use super::marks::entry::Item;
use super::marks::journal::Journal;
use crate::assignment::Rubric;
use crate::grade::{Assessed, CauseMark, Decision, Mistake};

/// The key of every cause that has had a mark.
pub fn keys_in(journal: &Journal) -> Vec<&str> {
    let keys = journal.items("").filter_map(|item| match item {
        Item::Cause(key) => Some(&key[..]),
        _ => None,
    });
    keys.collect()
}

/// Each mistake of a program.
pub fn profiles<'a>(
    assessed: &'a Assessed,
    rubric: &'a Rubric,
) -> impl Iterator<Item = (Mistake<'a>, Profile)> {
    let mistakes = assessed.mistakes(rubric).into_iter();
    mistakes.map(|mistake| {
        (mistake, Profile::of(mistake, assessed, &rubric.exercise))
    })
}

/// The keys in the journal that name a mistake of this program.
pub fn found_in(
    journal: &Journal,
    assessed: &Assessed,
    rubric: &Rubric,
) -> Vec<String> {
    let keys = keys_in(journal);
    if keys.is_empty() {
        return Vec::new();
    }
    let all = Vec::from_iter(profiles(assessed, rubric));
    let is_found = |key: &&str| all.iter().any(|(_, own)| own.has(key));
    keys.into_iter().filter(is_found).map(String::from).collect()
}

/// Each mistake of a program with its marks. `mark_of` is asked only about the
/// keys that reach it.
pub fn marks<'a>(
    journal: &Journal,
    (assessed, rubric): (&'a Assessed, &'a Rubric),
    mut mark_of: impl FnMut(&str) -> Option<Decision>,
) -> Vec<(Mistake<'a>, Vec<CauseMark>)> {
    let keys = keys_in(journal);
    if keys.is_empty() {
        return Vec::new();
    }
    let marked = |(mistake, profile): (_, Profile)| {
        let keys_of_whole = profile.whole_keys().into_iter();
        let whole = keys_of_whole.filter_map(&mut mark_of).reduce(narrower);
        let whole = whole.map(|decision| CauseMark { decision, tests: None });
        let parts = keys.iter().filter_map(|key| {
            let tests = Some(profile.tests_under(key)?);
            Some(CauseMark { decision: mark_of(key)?, tests })
        });
        (mistake, parts.chain(whole).collect())
    };
    profiles(assessed, rubric).map(marked).collect()
}

/// The narrower deduction wins, with its reason. A mere comment stays.
fn narrower(mut narrow: Decision, wide: Decision) -> Decision {
    if narrow != wide && narrow.deduction.and(wide.deduction).is_none() {
        narrow.deduction = narrow.deduction.or(wide.deduction);
        narrow.add_comment(&wide.comment);
    }
    narrow
}

#[test]
fn a_comment_on_a_narrow_cause_leaves_the_wide_one_s_deduction() {
    let mark = |points: Option<f64>, comment: &str| Decision {
        deduction: points.map(|points| points.try_into().unwrap()),
        comment: comment.into(),
        ..Decision::default()
    };
    let wide = || mark(Some(2.0), "Wide");
    let both = mark(Some(2.0), "Narrow\nWide");
    assert_eq!(narrower(mark(None, "Narrow"), wide()), both);
    assert_eq!(narrower(mark(Some(1.0), "N"), wide()), mark(Some(1.0), "N"));
}
