//! What has been said of one thing, in the browser and in `marks.csv`.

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
    /// Empty if it is from a row of a marks file.
    pub entry: String,
    pub by: String,
    pub upload: String,
    pub value: Value,
}

impl Versions {
    pub fn of<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Versions {
        let mut versions = Versions::default();
        for Entry { id, by, upload, value, .. } in entries {
            versions.ids.push(id.clone());
            versions.add(Version {
                entry: id.clone(),
                by: by.clone(),
                upload: upload.clone(),
                value: value.clone(),
            });
        }
        versions
    }

    pub fn add(&mut self, version: Version) {
        let is_known = self.all.iter().any(|it| it.value == version.value);
        if !is_known && version.value != Value::Nothing {
            self.all.push(version);
            // The ids make every copy of the results choose alike.
            self.all.sort_by_key(|it| (it.value.cost(), it.entry.clone()));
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
