//! The mistakes of a class, each with all who share it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::Marking;
use crate::class::causes::{self, Heading, Profile, Shared};
use crate::class::marks::entry::Item;
use crate::grade::Mistake;

pub struct SharedCause<'a> {
    pub key: String,
    /// What a submission calls those of its mistakes that are listed here
    /// first.
    pub other_keys: Vec<String>,
    pub heading: Heading,
    /// With the record that it is from.
    pub example: Option<(usize, Mistake<'a>)>,
    pub records: Vec<usize>,
    /// For how many it costs nothing by itself.
    pub uncharged: usize,
}

/// A mistake of one submission.
struct Found<'a> {
    record: usize,
    mistake: Mistake<'a>,
    key: String,
    is_charged: bool,
}

impl Marking {
    /// The commonest first.
    pub fn causes(&self) -> Vec<SharedCause<'_>> {
        let (found, profiles): (Vec<_>, Vec<_>) =
            (0..self.rows.len()).flat_map(|at| self.mistakes(at)).unzip();
        let mut marked = causes::keys_in(&self.marks.journal);
        marked.retain(|&key| {
            let versions = self.versions(&Item::Cause(key.to_owned()));
            versions.verdict().is_some() || versions.is_disputed()
        });
        let shared = causes::shared(&profiles, &marked).into_iter();
        let mut all: Vec<_> = shared.map(|it| cause(it, &found)).collect();
        // Marking one must not move it among those that are as common.
        all.sort_by_key(|it| {
            (
                Reverse((it.records.len(), it.uncharged == 0)),
                it.records.clone(),
                it.key.clone(),
            )
        });
        let mut taken =
            BTreeSet::from_iter(all.iter().map(|it| it.key.clone()));
        for cause in &mut all {
            cause.other_keys.retain(|key| taken.insert(key.clone()));
        }
        all
    }

    /// Whether anybody has the mistake that the key names.
    pub fn has_cause(&self, key: &str) -> bool {
        let mut all = self.assessed.iter().flatten();
        all.any(|assessed| causes::has(assessed, self.rubric(), key))
    }

    fn mistakes(&self, record: usize) -> Vec<(Found<'_>, Profile)> {
        let Some(assessed) = self.assessed(record) else { return Vec::new() };
        let found = |mistake| {
            let key = causes::cause_key(mistake, assessed);
            let charging = assessed.charged_under(mistake, self.rubric());
            let is_charged = charging.is_some();
            let profile = Profile::of(mistake, assessed);
            (Found { record, mistake, key, is_charged }, profile)
        };
        assessed.mistakes(self.rubric()).into_iter().map(found).collect()
    }
}

fn cause<'a>(shared: Shared, found: &[Found<'a>]) -> SharedCause<'a> {
    let members = shared.members.iter().map(|&at| &found[at]);
    let example = shared.example.map(|at| &found[at]);
    SharedCause {
        key: shared.key,
        other_keys: members.clone().map(|member| member.key.clone()).collect(),
        heading: shared.heading,
        example: example.map(|member| (member.record, member.mistake)),
        records: members.clone().map(|member| member.record).collect(),
        uncharged: members.filter(|member| !member.is_charged).count(),
    }
}
