//! Keeps the results in memory in line with the rulings on generated tests.

use super::{Marking, load_all};
use crate::class::disputed::{self, Dispute};
use crate::class::error::Result;
use crate::grade::Rulings;

impl Marking {
    pub fn disputes(&self) -> Vec<Dispute> {
        self.tally.disputes(&self.marks.journal, &self.results.setting)
    }

    /// Each test's name and transcript, the shortest first. Results of earlier
    /// releases have no transcripts.
    pub fn shown_tests<'a>(
        &self,
        names: &'a [String],
    ) -> Vec<(&'a str, String)> {
        let shown = |name: &'a String| {
            let text = self.tally.text(name, &self.results.setting);
            (&name[..], text.unwrap_or_default().to_owned())
        };
        let mut all: Vec<_> = names.iter().map(shown).collect();
        all.sort_by_key(|(_, text)| text.len());
        all
    }

    /// Returns whether they had changed.
    pub(super) fn follow_rulings(&mut self) -> Result<bool> {
        let rulings = disputed::rulings(&self.disputes());
        if rulings == self.rulings {
            return Ok(false);
        }
        let mut all = match self.rulings == Rulings::default() {
            true => std::mem::take(&mut self.assessed),
            false => load_all(&self.cache, &self.results.records)?,
        };
        for assessed in all.iter_mut().flatten() {
            disputed::apply(
                &rulings,
                assessed,
                &self.results.setting,
                self.rubric(),
            );
        }
        (self.assessed, self.rulings) = (all, rulings);
        Ok(true)
    }
}
