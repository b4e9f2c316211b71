//! The `[compare]` of `assignment.toml`.

use std::path::PathBuf;

use serde::Deserialize;

use super::Wordings;
use crate::dialogue::calls::Contracts;
use crate::dialogue::transcript::{
    Leniency, Numbers, Pattern, StatusRule, Tolerance, Transcript, VaryingLine,
};
use crate::language::CommandLine;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Compare {
    ignore_blank_space: bool,
    /// Whether blank space counts even where it cannot be seen. By default it
    /// does only in the two games, and against another build.
    pub exact_blank_space: Option<bool>,
    ignore_case: bool,
    any_order: bool,
    free_prompts: bool,
    tolerance: Option<Tolerance>,
    patterns: Vec<Pattern>,
    pub wordings: Vec<Wordings>,
    exit_status: Option<StatusRule>,
    stderr: bool,
    /// The functions that may do as they like with their arguments.
    free_arguments: Vec<String>,
    pub checker: Option<CommandLine>,
    /// What the checker may read, beside what a submission may.
    pub allow_read: Vec<PathBuf>,
}

/// What may differ from any run of one assignment.
#[derive(Clone, Default)]
pub struct Allowances {
    leniency: Leniency,
    varying_lines: Vec<VaryingLine>,
}

impl Compare {
    pub fn allowances<'a>(
        &self,
        transcripts: impl Iterator<Item = &'a Transcript> + Clone,
    ) -> Allowances {
        // Where every example ends well, the handout may not mention a status.
        let usual = match transcripts.clone().any(|it| it.status() != 0) {
            true => StatusRule::SuccessOrFailure,
            false => StatusRule::Ignore,
        };
        let wordings = Wordings::pattern(
            &self.wordings,
            self.ignore_case,
            self.ignore_blank_space,
        );
        let leniency = Leniency {
            ignore_blank_space: self.ignore_blank_space,
            ignore_unseen_blanks: !self.ignore_blank_space
                && self.exact_blank_space != Some(true),
            ignore_case: self.ignore_case,
            any_order: self.any_order,
            free_prompts: self.free_prompts,
            numbers: self.tolerance.map_or(Numbers::AsFloats, Numbers::Within),
            patterns: wordings
                .into_iter()
                .chain(self.patterns.clone())
                .collect(),
            status: self.exit_status.unwrap_or(usual),
            compares_stderr: self.stderr,
            contracts: Default::default(),
        };
        let mut varying_lines: Vec<_> =
            transcripts.flat_map(Transcript::varying_lines).collect();
        varying_lines.sort();
        varying_lines.dedup();
        Allowances { leniency, varying_lines }
    }
}

impl Allowances {
    pub(super) fn settle_contracts<'a>(
        &mut self,
        tests: impl Iterator<Item = &'a Transcript>,
        settings: &Compare,
    ) {
        self.leniency.contracts =
            Contracts::of(tests, &settings.free_arguments).into();
    }

    /// For a transcript from a file, which has its own marks of what varies.
    pub fn on_stored(&self, run: Transcript) -> Transcript {
        run.with_leniency(self.leniency.clone())
    }

    /// For a run that the reference has just made.
    pub fn on_new(&self, run: Transcript) -> Transcript {
        self.on_stored(run.marked_like(&self.varying_lines))
    }
}
