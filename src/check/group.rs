//! Turns many faults into one finding for each mistake.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use rayon::prelude::*;

use super::outcome::Fault;
use super::shrink::{Bounds, Shrinking, shrink};
use super::test_runner::TestRunner;
use crate::check::error::Result;
use crate::dialogue::model::{Cause, Diagnosis};
use crate::dialogue::transcript::Given;
use crate::support::message::Message;

/// A fault, and the number of the case that showed it.
pub struct Sighting {
    pub case: usize,
    /// A test that the student may see makes the better example.
    pub is_hidden: bool,
    pub fault: Fault,
    /// The cause that shrinking may give it, if an earlier line is to blame.
    earlier: Option<Cause>,
}

/// One mistake: its shortest example, and every case that it fails.
pub struct Group {
    pub example: Sighting,
    pub cases: FailedCases,
    /// Whether it has been seen to fail a second time.
    pub is_steady: bool,
}

/// By number, each with the turn and the summary of its first fault.
type FailedCases = BTreeMap<usize, (usize, Message)>;

fn keep_first(cases: &mut FailedCases, case: usize, fault: (usize, Message)) {
    if cases.get(&case).is_none_or(|known| fault < *known) {
        cases.insert(case, fault);
    }
}

#[derive(Default)]
struct Groups {
    all: Vec<Group>,
    /// For each cause that is accounted for, the group that does.
    owners: HashMap<Cause, usize>,
}

/// Works from the faults that nothing else could explain. Shrinking may give
/// those another cause, so what they explain is decided only afterwards.
pub fn group(
    runner: &TestRunner,
    mut pending: Vec<Sighting>,
    bounds: Bounds,
) -> Result<Vec<Group>> {
    let mut groups = Groups::default();
    while !pending.is_empty() {
        let roots = take_roots(&mut pending);
        let shrunk: Vec<Group> = alike(roots)
            .into_par_iter()
            .filter_map(|it| shortest(runner, it, bounds).transpose())
            .collect::<Result<_>>()?;
        shrunk.into_iter().for_each(|group| groups.add(group));
        while groups.absorb(&mut pending) {}
    }
    groups.all.sort_by_key(|group| group.cases.keys().next().copied());
    Ok(groups.all)
}

fn take_roots(pending: &mut Vec<Sighting>) -> Vec<Sighting> {
    let present: BTreeSet<Cause> =
        pending.iter().flat_map(Sighting::possible_causes).cloned().collect();
    let is_root = |sighting: &mut Sighting| {
        !sighting.suspects().any(|cause| present.contains(cause))
    };
    let roots: Vec<_> = pending.extract_if(.., is_root).collect();
    // If each fault could be explained by another, all are reported.
    if roots.is_empty() { std::mem::take(pending) } else { roots }
}

/// Sorts the faults by cause, and by what came before them: a fault that
/// follows a refused move may be another mistake than one that does not.
fn alike(faults: Vec<Sighting>) -> Vec<Vec<Sighting>> {
    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    for sighting in faults {
        let kind = (sighting.cause().clone(), sighting.earlier.clone());
        kinds.entry(kind).or_default().push(sighting);
    }
    kinds.into_values().collect()
}

fn shortest(
    runner: &TestRunner,
    sightings: Vec<Sighting>,
    bounds: Bounds,
) -> Result<Option<Group>> {
    let mut cases = FailedCases::default();
    sightings.iter().for_each(|sighting| sighting.count_in(&mut cases));
    let order = |sighting: &Sighting| (sighting.length(), sighting.whole_run());
    let Some(first) = sightings.into_iter().min_by_key(order) else {
        return Ok(None);
    };
    let (mut fault, how) = shrink(runner, &first.fault, bounds)?;
    if how == Shrinking::Complete
        && let Some(blamed) = blame_earlier_line(runner, &fault)
    {
        fault.diagnosis.cause = blamed.cause;
        fault.diagnosis.summary = blamed.summary;
    }
    let is_steady = how != Shrinking::NotRepeated;
    let example = Sighting { fault, ..first };
    Ok(Some(Group { example, cases, is_steady }))
}

fn blame_earlier_line(runner: &TestRunner, fault: &Fault) -> Option<Diagnosis> {
    runner.model?.blame_earlier_line(fault.input(), &fault.diagnosis.summary)
}

impl Sighting {
    pub fn new(
        runner: &TestRunner,
        case: usize,
        is_hidden: bool,
        fault: Fault,
    ) -> Sighting {
        let earlier =
            blame_earlier_line(runner, &fault).map(|blamed| blamed.cause);
        Sighting { case, is_hidden, fault, earlier }
    }

    fn count_in(&self, cases: &mut FailedCases) {
        let summary = self.fault.diagnosis.summary.clone();
        keep_first(cases, self.case, (self.fault.turn(), summary));
    }

    fn cause(&self) -> &Cause {
        &self.fault.diagnosis.cause
    }

    fn possible_causes(&self) -> impl Iterator<Item = &Cause> {
        self.earlier.iter().chain([self.cause()])
    }

    fn suspects(&self) -> impl Iterator<Item = &Cause> {
        self.fault.diagnosis.explained_by.iter()
    }

    /// A dialogue is cut down by lines, so their lengths do not matter yet.
    fn length(&self) -> (bool, usize) {
        let test = &self.fault.test;
        match test.setup.is_plain() {
            true => (self.is_hidden, test.last_turn()),
            false => (self.is_hidden, test.given().size()),
        }
    }

    /// Of inputs that are as long, the one with the lowest values comes first.
    fn whole_run(&self) -> Option<Given> {
        let test = &self.fault.test;
        (!test.setup.is_plain()).then(|| test.given())
    }

    fn size(&self) -> ((bool, usize), usize) {
        let text = self.fault.input().iter().flat_map(|line| line.chars());
        (self.length(), text.filter(|&it| it != ' ').count())
    }
}

impl Groups {
    fn place_of(&self, cause: &Cause) -> Option<usize> {
        self.all.iter().position(|group| group.example.cause() == cause)
    }

    fn add(&mut self, group: Group) {
        let cause = group.example.cause().clone();
        let Some(at) = self.place_of(&cause) else {
            self.owners.insert(cause, self.all.len());
            self.all.push(group);
            return;
        };
        let known = &mut self.all[at];
        for (case, fault) in group.cases {
            keep_first(&mut known.cases, case, fault);
        }
        if group.example.size() < known.example.size() {
            known.example = group.example;
        }
    }

    /// Counts the faults that a group explains towards it. Says if any were.
    fn absorb(&mut self, pending: &mut Vec<Sighting>) -> bool {
        let before = pending.len();
        pending.retain(|sighting| {
            let own = self.place_of(sighting.cause());
            let mut suspects = sighting.suspects().chain(&sighting.earlier);
            let suspect = suspects.find_map(|it| self.owners.get(it));
            let Some(owner) = own.or(suspect.copied()) else { return true };
            sighting.count_in(&mut self.all[owner].cases);
            self.owners.entry(sighting.cause().clone()).or_insert(owner);
            false
        });
        pending.len() < before
    }
}
