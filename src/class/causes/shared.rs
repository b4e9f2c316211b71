//! Chooses the mistakes to list for a class, each with all who have it.
//!
//! Where tests say how they fail, the program that fails fewest is likeliest to
//! have only one mistake. That is looked for in the others, and what it leaves
//! unexplained in them is listed next.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::profile::{FailedTest, Profile};
use super::witness::{TestId, Witness};
use crate::assignment::ExerciseName;
use crate::check::gist;
use crate::support::message::Message;
use crate::support::text::capitalised;

/// One mistake. The numbers are places among the profiles.
pub struct Shared {
    pub key: String,
    pub heading: Heading,
    pub members: Vec<usize>,
    /// A member whose own example is of this mistake, if any is.
    pub example: Option<usize>,
}

/// What is true of every member.
#[derive(Clone)]
pub struct Heading {
    pub exercise: ExerciseName,
    pub summary: Message,
    /// The test in which they all do that.
    pub test: Option<String>,
    /// Whether it tells of a test that students must not see.
    pub is_hidden: bool,
}

/// The commonest first. Each of the `marked` keys that anybody has is listed,
/// so that its mark can be changed.
pub fn shared(profiles: &[Profile], marked: &[&str]) -> Vec<Shared> {
    let witnesses = marked.iter().filter_map(|key| Witness::read(key));
    let mut all = by_witness(profiles, witnesses);
    let untested = profiles.iter().filter(|profile| profile.tests.is_empty());
    let keys = untested.map(|profile| &profile.sentence_key[..]);
    let keys: BTreeSet<&str> = keys.chain(marked.iter().copied()).collect();
    all.extend(keys.into_iter().filter_map(|key| by_key(profiles, key)));

    // A mark under a wider key has already been given for these.
    let is_marked = |mistake: &Shared| marked.contains(&&mistake.key[..]);
    let wide =
        all.iter().filter(|it| is_marked(it) && it.heading.test.is_none());
    let done: BTreeSet<Vec<usize>> =
        wide.map(|it| it.members.clone()).collect();
    all.retain(|it| is_marked(it) || !done.contains(&it.members));
    all.sort_by_key(|mistake| Reverse(mistake.members.len()));
    all
}

fn by_key(profiles: &[Profile], key: &str) -> Option<Shared> {
    let members = members(profiles, |it| it.whole_keys().contains(&key));
    let examples = members.iter().map(|&at| &profiles[at].example);
    let example = shortest_example(profiles, members.iter().copied())?;
    let Profile { exercise, name, example: shown, .. } = &profiles[example];
    let summaries = Vec::from_iter(examples.map(|example| &example.summary));
    let common = common_summary(&summaries);
    let is_hidden = common.is_some() && shown.is_hidden;
    let summary = common.unwrap_or_else(|| {
        Message::Verbatim(match shown.test {
            Some(_) => capitalised(&name.replace('-', " ")) + ".",
            None => format!("`{name}` fails, in several ways."),
        })
    });
    let heading =
        Heading { exercise: exercise.clone(), summary, test: None, is_hidden };
    Some(Shared { key: key.into(), heading, members, example: Some(example) })
}

/// Those that are `known` come first, and others until every failed test is
/// explained.
fn by_witness(
    profiles: &[Profile],
    mut known: impl Iterator<Item = Witness>,
) -> Vec<Shared> {
    let tests = |it: &Profile| it.counted().map(|(id, _)| id).collect();
    let mut unexplained: Vec<BTreeSet<_>> =
        profiles.iter().map(tests).collect();
    let mut all = Vec::new();
    while let Some(witness) =
        known.next().or_else(|| next_witness(profiles, &unexplained))
    {
        let members = members(profiles, |it| witness.is_shown_by(it));
        for &at in &members {
            let explained = witness.tests_of(&profiles[at]);
            unexplained[at].retain(|test| !explained.contains(test));
        }
        all.extend(under_witness(profiles, &witness, members));
    }
    all
}

fn next_witness(
    profiles: &[Profile],
    unexplained: &[BTreeSet<TestId>],
) -> Option<Witness> {
    let left = profiles.iter().zip(unexplained);
    let (purest, left) =
        left.filter(|(_, left)| !left.is_empty()).min_by_key(|(it, _)| {
            (it.last_faults.len(), Reverse(it.tests.len()))
        })?;
    let tests: Tests = left.iter().map(|id| (*id, &purest.tests[id])).collect();
    let others = profiles.iter().filter(|it| {
        it.exercise == purest.exercise && !std::ptr::eq(*it, purest)
    });
    let (alike, unlike): (Vec<_>, Vec<_>) =
        others.partition(|other| has_the_mistake(other, &tests));
    let showing = |profiles: &[&Profile], id, test| {
        profiles.iter().filter(|it| shows(it, id, test)).count() as isize
    };
    let (&id, test) = tests.iter().max_by_key(|&(&id, test)| {
        let fit = showing(&alike, id, test) - showing(&unlike, id, test);
        let is_example = purest.example.test == Some(id);
        (fit, !test.is_hidden(), is_example, Reverse(test.turn))
    })?;
    // What none of the others fails is a second mistake of this program's.
    let is_shared = |test: &TestId| {
        let fails = |other: &&Profile| other.last_faults.contains_key(test);
        *test == id || alike.is_empty() || alike.iter().any(fails)
    };
    let own = left.iter().copied().filter(is_shared);
    Some(Witness::new(test, own.chain(out_of_reach(purest, &alike)).collect()))
}

/// Tests that the others fail, where another mistake has stopped this program
/// before it got so far.
fn out_of_reach(profile: &Profile, alike: &[&Profile]) -> Vec<TestId> {
    let is_stopped_sooner = |(id, test): &(TestId, &FailedTest)| {
        !profile.tests.contains_key(id)
            && profile.last_faults.get(id).is_some_and(|&last| last < test.turn)
    };
    let theirs = alike.iter().flat_map(|other| other.counted());
    theirs.filter(is_stopped_sooner).map(|(id, _)| id).collect()
}

/// How one program fails some tests.
type Tests<'a> = BTreeMap<TestId, &'a FailedTest>;

/// Whether it goes wrong in that way more often than not. A test that it fails
/// sooner, by another mistake, says nothing.
fn has_the_mistake(profile: &Profile, tests: &Tests) -> bool {
    let gets_there = |&(id, test): &(&TestId, &&FailedTest)| {
        profile.last_faults.get(id).is_none_or(|&last| last >= test.turn)
    };
    let reached = tests.iter().filter(gets_there);
    let same = reached.clone().filter(|(id, test)| shows(profile, **id, test));
    same.count() * 2 > reached.count()
}

fn shows(profile: &Profile, id: TestId, test: &FailedTest) -> bool {
    profile.tests.get(&id).is_some_and(|own| own.is_like(test))
}

fn under_witness(
    profiles: &[Profile],
    witness: &Witness,
    members: Vec<usize>,
) -> Option<Shared> {
    let tests = members.iter().map(|&at| &profiles[at].tests[&witness.test]);
    let summaries = Vec::from_iter(tests.clone().map(|test| &test.summary));
    let test = tests.clone().next()?;
    let heading = Heading {
        exercise: profiles[members[0]].exercise.clone(),
        summary: common_summary(&summaries)?,
        test: Some(test.name.clone()),
        is_hidden: test.is_hidden(),
    };
    let is_its = |test: &TestId| witness.tests.contains(test);
    let example_among = |is_fit: &dyn Fn(&Profile) -> bool| {
        let fit = members.iter().filter(|&&at| is_fit(&profiles[at]));
        shortest_example(profiles, fit.copied())
    };
    let example = example_among(&|it| it.example.test == Some(witness.test))
        .or_else(|| example_among(&|it| it.tests.keys().all(is_its)))
        .or_else(|| example_among(&|it| it.example.summary == test.summary));
    Some(Shared { key: witness.key(), heading, members, example })
}

fn members(
    profiles: &[Profile],
    is_member: impl Fn(&Profile) -> bool,
) -> Vec<usize> {
    (0..profiles.len()).filter(|&at| is_member(&profiles[at])).collect()
}

fn shortest_example(
    profiles: &[Profile],
    members: impl Iterator<Item = usize>,
) -> Option<usize> {
    members.min_by_key(|&at| {
        (profiles[at].example.is_hidden, profiles[at].example.size)
    })
}

/// The most that can be said of all, short of only naming the cause.
fn common_summary(summaries: &[&Message]) -> Option<Message> {
    let gists: [fn(&Message) -> Message; 3] =
        [Message::clone, gist::without_place, gist::without_answer];
    gists.into_iter().find_map(|gist| {
        let first = gist(summaries.first()?);
        summaries.iter().all(|other| gist(other) == first).then_some(first)
    })
}
