//! Looks inside the reference: what it compares with, which of its lines an
//! input reaches, and which of its mutants an input tells from it.

mod constants;
mod sites;

use std::collections::BTreeMap;

pub use constants::Constants;
pub use sites::Site;

use super::error::Result;
use super::runner::{ReferenceProgram, Trouble};
use super::source::Source;
use crate::assignment::Assignment;
use crate::dialogue::transcript::{Destination, Given, Transcript, Written};
use crate::language::probes::Probes;
use crate::process::Layers;
use crate::upload::SourceFile;
use sites::{Depth, Prober};

/// Starts the last line that a probed run prints on standard error.
const REPORT: &str = "\ngridjudge-probes";
/// The status of a run that was stopped after its steps. Counting those, and
/// not time, stops the same runs on every machine.
const TOO_MANY_STEPS: i32 = 113;

/// How often each site was reached.
pub type Reached = BTreeMap<usize, u64>;

pub struct Probed {
    program: ReferenceProgram,
    pub sites: Vec<Site>,
    most_steps: u64,
}

impl Probed {
    /// `None` if no copy with probes builds and answers as the reference does.
    pub fn build(
        source: &Source,
        assignment: &Assignment,
        reference: &ReferenceProgram,
    ) -> Result<Option<Probed>> {
        let Some(probes) = source.language().probes() else { return Ok(None) };
        // A mutant may change any file that it can reach.
        let depths = match Layers::available().files {
            true => &[Depth::Mutants, Depth::StatementsOnly][..],
            false => &[Depth::StatementsOnly],
        };
        for &depth in depths {
            let (copy, sites) = with_probes(source, probes, depth);
            let Ok(mut program) = copy.build(assignment, reference.timeout)?
            else {
                continue;
            };
            program.reads_files = reference.reads_files;
            let mut probed =
                Probed { program, sites, most_steps: u64::MAX >> 1 };
            if let Some(steps) = probed.steps_of_examples(assignment) {
                probed.most_steps = (steps * 20).max(probes.steps_allowed);
                return Ok(Some(probed));
            }
        }
        Ok(None)
    }

    fn steps_of_examples(&self, assignment: &Assignment) -> Option<u64> {
        let steps = |example: &Transcript| {
            let (run, reached) = self.run(&example.given(), None).ok()?;
            example.has_output_of(&run).then(|| reached.values().sum())
        };
        let steps: Option<Vec<u64>> =
            assignment.examples().map(steps).collect();
        steps?.into_iter().max()
    }

    /// The lines are given at once, even those of a dialogue.
    pub fn run(
        &self,
        given: &Given,
        mutant: Option<usize>,
    ) -> Result<(Transcript, Reached), Trouble> {
        let mutant = &mutant.map_or("-1".into(), |site| site.to_string())[..];
        let steps = self.most_steps.to_string();
        let variables =
            [("GRIDJUDGE_MUTANT", mutant), ("GRIDJUDGE_STEPS", &steps)];
        let mut run = self.program.run_with(given, &variables)?;
        if run.status() == TOO_MANY_STEPS {
            return Err(Trouble::Hangs);
        }
        let reached = take_report(&mut run).unwrap_or_default();
        Ok((run, reached))
    }
}

fn take_report(run: &mut Transcript) -> Option<Reached> {
    let written = &mut run.ending.as_mut()?.written;
    let stderr = written.pop_if(|it| it.to == Destination::StandardError)?;
    let text = stderr.text.last_printed();
    let (own, report) = text.rsplit_once(REPORT).unwrap_or((text, ""));
    let count = |pair: &str| {
        let (site, count) = pair.split_once(':')?;
        Some((site.parse().ok()?, count.parse().ok()?))
    };
    let reached = report.split_whitespace().filter_map(count).collect();
    if !own.is_empty() {
        let text = Transcript::opening(own.into());
        written.push(Written { text, ..stderr });
    }
    Some(reached)
}

fn with_probes(
    source: &Source,
    probes: &Probes,
    depth: Depth,
) -> (Source, Vec<Site>) {
    let language = source.language();
    let mut prober = Prober::new(probes, depth);
    let mut copy = source.clone();
    let own = source.solution.own_files();
    for file in copy.solution.files.iter_mut().filter(|it| own.contains(&&**it))
    {
        let text = prober.probed(&language.parse(file));
        *file = language.read(file.path.clone(), text.as_bytes());
    }
    let (path, text) = probes.counter;
    let text = text
        .replace("SITES", &prober.sites.len().max(1).to_string())
        .replace("TOO_MANY_STEPS", &TOO_MANY_STEPS.to_string());
    copy.solution.files.push(SourceFile::new(path, text));
    copy.solution.units.push(path.into());
    (copy, prober.sites)
}
