//! What has been said of one thing.

use super::entry::{Entry, Place, Value, Verdict, Words};
use crate::support::digest::lasting_digest;

/// There is one version, or none, unless people who did not see each other's
/// marks disagree.
#[derive(Default)]
pub struct Versions {
    /// The cheapest first, which counts until a person chooses.
    pub all: Vec<Version>,
    /// What a new value has to replace.
    pub ids: Vec<String>,
}

#[derive(Clone)]
pub struct Version {
    pub entry: String,
    pub by: String,
    pub upload: String,
    pub value: Value,
    is_from_a_file: bool,
}

impl Versions {
    pub fn of<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Versions {
        let mut versions = Versions::default();
        entries.into_iter().for_each(|entry| versions.add(entry));
        // The ids make every copy of the results choose alike.
        versions.all.sort_by_key(|it| (it.value.cost(), it.entry.clone()));
        versions
    }

    fn add(&mut self, entry: &Entry) {
        self.ids.push(entry.id.clone());
        if entry.value != Value::Nothing
            && !self.all.iter_mut().any(|version| version.takes_in(entry))
        {
            self.all.push(Version {
                entry: entry.id.clone(),
                by: entry.by.clone(),
                upload: entry.upload.clone(),
                value: entry.value.clone(),
                is_from_a_file: entry.is_from_a_file,
            });
        }
    }

    /// Changes whenever they do. A page sends it back with a new value.
    pub fn token(&self) -> String {
        let mut ids: Vec<&String> = self.ids.iter().collect();
        ids.sort();
        match self.all.is_empty() {
            true => String::new(),
            false => lasting_digest(ids),
        }
    }

    pub fn is_disputed(&self) -> bool {
        self.all.len() > 1
    }

    pub fn value(&self) -> &Value {
        self.all.first().map_or(&Value::Nothing, |it| &it.value)
    }

    pub fn verdict(&self) -> Option<&Verdict> {
        match self.value() {
            Value::Verdict(verdict) => Some(verdict),
            _ => None,
        }
    }

    pub fn place(&self) -> Option<&Place> {
        match self.value() {
            Value::Place(place) => Some(place),
            _ => None,
        }
    }

    pub fn words(&self) -> Option<&Words> {
        match self.value() {
            Value::Words(words) => Some(words),
            _ => None,
        }
    }
}

impl Version {
    /// Whether it prices, or points into, other sources than these.
    pub fn is_stale(&self, stamp: &str) -> bool {
        let matters = self.value.cost().is_some()
            || matches!(self.value, Value::Place(_));
        matters && !self.upload.is_empty() && self.upload != stamp
    }

    /// Returns whether the entry agrees with it. Rows of marks files agree
    /// unless their deductions differ, and their comments add up.
    fn takes_in(&mut self, entry: &Entry) -> bool {
        match (&mut self.value, &entry.value) {
            (Value::Verdict(own), Value::Verdict(other))
                if self.is_from_a_file
                    && entry.is_from_a_file
                    && own.fits(other) =>
            {
                if own.deduction.is_none() {
                    self.upload.clone_from(&entry.upload);
                }
                own.join(other);
                true
            }
            (own, other) => own == other,
        }
    }
}
