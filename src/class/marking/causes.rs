//! The mistakes of a class, each with all who share it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::Marking;
use crate::assignment::ExerciseName;
use crate::class::causes::{self, Heading, Profile, Shared};
use crate::class::marks::entry::Item;
use crate::grade::Mistake;

/// A mistake, with the record that it is in.
type Found<'a> = (usize, Mistake<'a>);

pub struct SharedCause<'a> {
    pub key: String,
    /// What a submission calls those of its mistakes that are listed here
    /// first.
    pub other_keys: Vec<String>,
    pub heading: Heading,
    pub example: Option<Found<'a>>,
    pub records: Vec<usize>,
    /// For how many it costs nothing by itself.
    pub uncharged: usize,
}

impl Marking {
    /// The commonest first.
    pub fn causes(&self) -> Vec<SharedCause<'_>> {
        let (found, profiles): (Vec<_>, Vec<_>) = self.mistakes().unzip();
        let mut marked = causes::keys_in(&self.marks.journal);
        marked.retain(|&key| {
            let versions = self.versions(&Item::Cause(key.to_owned()));
            versions.verdict().is_some() || versions.disagree()
        });
        let shared = causes::shared(&profiles, &marked).into_iter();
        let cause = |Shared { key, heading, members, example }: Shared| {
            let exercise = heading.exercise.clone();
            let members = members.iter();
            let keys = members.clone().map(|&at| &profiles[at].cause_key);
            let members = members.map(|&at| found[at]);
            SharedCause {
                key,
                other_keys: keys.cloned().collect(),
                heading,
                example: example.map(|at| found[at]),
                records: members.clone().map(|(record, _)| record).collect(),
                uncharged: members
                    .filter(|&own| self.is_free(own, &exercise))
                    .count(),
            }
        };
        let mut all: Vec<_> = shared.map(cause).collect();
        // Marking one must not move it among those that are as common.
        all.sort_by_key(|SharedCause { key, records, uncharged, .. }| {
            let weight = Reverse((records.len(), *uncharged == 0));
            (weight, records.clone(), key.clone())
        });
        let mut taken =
            BTreeSet::from_iter(all.iter().map(|cause| cause.key.clone()));
        for cause in &mut all {
            cause.other_keys.retain(|key| taken.insert(key.clone()));
        }
        all
    }

    /// Whether anybody has the mistake that the key names.
    pub fn has_cause(&self, key: &str) -> bool {
        self.mistakes().any(|(_, profile)| profile.has(key))
    }

    fn mistakes(&self) -> impl Iterator<Item = (Found<'_>, Profile)> {
        (0..self.rows.len()).flat_map(move |at| {
            self.exercises(at)
                .flat_map(|(assessed, rubric)| {
                    causes::profiles(assessed, rubric)
                })
                .map(move |(mistake, profile)| ((at, mistake), profile))
        })
    }

    fn is_free(
        &self,
        (record, mistake): Found,
        exercise: &ExerciseName,
    ) -> bool {
        let mut all = self.exercises(record);
        let own = all.find(|(_, rubric)| rubric.exercise == *exercise);
        own.and_then(|(assessed, rubric)| {
            assessed.charged_under(mistake, rubric)
        })
        .is_none()
    }
}
