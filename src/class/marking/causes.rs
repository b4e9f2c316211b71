//! The mistakes of a class, each with all who share it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Marking;
use crate::grade::Mistake;

pub struct SharedCause<'a> {
    pub key: &'a str,
    /// The one with the shortest input.
    pub example: Mistake<'a>,
    pub records: Vec<usize>,
    /// For how many it costs nothing by itself.
    pub uncharged: usize,
}

impl Marking {
    /// The commonest first.
    pub fn causes(&self) -> Vec<SharedCause<'_>> {
        let mut all: BTreeMap<&str, SharedCause> = BTreeMap::new();
        for (at, row) in self.rows.iter().enumerate() {
            let Some(assessed) = self.assessed(at) else { continue };
            let mistakes = assessed.mistakes(self.rubric());
            for (key, example) in row.causes.iter().zip(mistakes) {
                let records = Vec::new();
                let new = SharedCause { key, example, records, uncharged: 0 };
                let cause = all.entry(key).or_insert(new);
                if size(example) < size(cause.example) {
                    cause.example = example;
                }
                let charged = assessed.charged_under(example, self.rubric());
                cause.uncharged += usize::from(charged.is_none());
                cause.records.push(at);
            }
        }
        let mut all: Vec<_> = all.into_values().collect();
        all.sort_by_key(|it| Reverse((it.records.len(), it.uncharged == 0)));
        all
    }
}

fn size(mistake: Mistake) -> (usize, usize) {
    match mistake {
        Mistake::Finding(finding) => finding.size(),
        Mistake::Function(..) => (0, 0),
    }
}
