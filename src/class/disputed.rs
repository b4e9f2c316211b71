//! Generated tests that most of a class's better programs fail. The test is
//! then likelier to ask for more than the handout does than they to be wrong.

use std::collections::BTreeMap;

use crate::check::{Judgement, Wording};
use crate::support::text::escape_line;

const FEWEST_PROGRAMS: usize = 3;

/// The failed tests of each program that passes every recorded one.
#[derive(Default)]
pub struct Disputes {
    failed: Vec<Vec<String>>,
}

impl Disputes {
    pub fn add(&mut self, judgement: &Judgement) {
        if judgement.wording == Wording::Tests
            && !judgement.cases.is_empty()
            && !judgement.failed_cases().any(|case| case.is_recorded)
        {
            let failed = judgement.failed_cases().map(|it| it.name.clone());
            self.failed.push(failed.collect());
        }
    }

    pub fn notice(&self) -> Option<String> {
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        for name in self.failed.iter().flatten() {
            *counts.entry(name).or_default() += 1;
        }
        let all = self.failed.len();
        counts.retain(|_, count| *count >= FEWEST_PROGRAMS && *count * 2 > all);
        let (first, most) = counts.iter().rev().max_by_key(|it| it.1)?;
        let names = toml::Value::from(Vec::from_iter(counts.keys().copied()));
        Some(escape_line(format!(
            "Most programs that pass every recorded test fail these generated \
             ones: {names}. For example, {most} of {all} fail {first}; see it \
             with `gridjudge cases DIR {first}`. If your handout leaves that \
             open, put the list under [reference] as `skip`, and grade again."
        )))
    }
}
