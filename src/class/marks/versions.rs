//! What has been said of one thing.

use std::borrow::Cow;

use super::entry::{Entry, Place, Value, Verdict, Words};
use crate::support::digest::lasting_digest;

/// There is one version, or none, unless people who did not see each other's
/// marks disagree.
#[derive(Default)]
pub struct Versions<'a> {
    /// The cheapest first, which counts until a person chooses. Each is the
    /// first entry that says it, with what later ones add.
    pub all: Vec<Cow<'a, Entry>>,
    /// What a new value has to replace.
    pub ids: Vec<String>,
}

impl<'a> Versions<'a> {
    pub fn of(entries: impl IntoIterator<Item = &'a Entry>) -> Versions<'a> {
        let (mut all, mut ids) = (Vec::<Cow<Entry>>::new(), Vec::new());
        for entry in entries {
            ids.push(entry.id.clone());
            if entry.value != Value::Nothing
                && !all.iter_mut().any(|version| takes_in(version, entry))
            {
                all.push(Cow::Borrowed(entry));
            }
        }
        // The ids make every copy of the results choose alike.
        all.sort_by_key(|version| (version.value.cost(), version.id.clone()));
        Versions { all, ids }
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

    pub fn disagree(&self) -> bool {
        self.all.len() > 1
    }

    pub fn value(&self) -> &Value {
        self.all.first().map_or(&Value::Nothing, |version| &version.value)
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

/// Returns whether the entry agrees with the version. Rows of marks files agree
/// unless their deductions differ, and their comments add up.
fn takes_in(version: &mut Cow<Entry>, entry: &Entry) -> bool {
    if version.is_from_a_file
        && entry.is_from_a_file
        && let Value::Verdict(other) = &entry.value
        && let Entry { value: Value::Verdict(own), upload, .. } =
            version.to_mut()
        && own.fits(other)
    {
        if own.deduction.is_none() {
            upload.clone_from(&entry.upload);
        }
        own.join(other);
        return true;
    }
    version.value == entry.value
}
