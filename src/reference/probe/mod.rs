//! Looks inside the reference: where it reads, what it compares, which of its
//! lines an input reaches, and which of its mutants an input tells from it.

mod hints;
mod literals;
mod meaning;
mod report;
mod sites;
#[cfg(test)]
mod tests;
mod watch;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

pub use literals::{Literals, words_in};
pub use report::{Compared, Trace};
pub use sites::{Comparison, Probe, Site};
pub use watch::{Question, Reply};

use super::error::Result;
use super::run::ReferenceRun;
use super::runner::ReferenceProgram;
use super::source::Source;
use crate::assignment::{Allowances, Assignment};
use crate::dialogue::transcript::{Pinned, Transcript};
use crate::language::calls::{Declaration, simple_name};
use crate::language::probes::{Probes, Start};
use crate::language::{Node, Parsed};
use crate::process::Layers;
use crate::process::server::Idle;
use crate::upload::SourceFile;
use hints::Hint;
use literals::Constants;
use meaning::is_of_main;
use sites::{Depth, Prober};

/// Holds the number of sites, the mutant, and the steps that are allowed.
const SETTINGS: &str = "GRIDJUDGE_PROBE";
/// An input may take so many times the steps of the costliest example.
const GROWTH_OF_WORK: u64 = 20;

/// The reference, with probes in it if it can have them.
pub struct Watcher {
    program: ReferenceProgram,
    allowances: Allowances,
    pub sites: Vec<Site>,
    pub hints: Vec<Hint>,
    pub literals: Literals,
    /// The functions that the reference has, and does not call itself.
    pub unused_functions: Vec<String>,
    /// Why it has no probes. It is then known only by its prompts.
    pub blindness: Option<Blindness>,
    /// Whether it works with probes only in its statements.
    pub is_shallow: bool,
    /// Counting steps, and not time, stops the same runs on every machine.
    most_steps: u64,
    pub is_server: bool,
    servers: Idle<Option<Pinned>, ReferenceRun>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Blindness {
    NoSource,
    /// With the compiler's first error.
    DoesNotBuild(String),
    AnswersOtherwise,
}

impl Watcher {
    pub fn of(
        reference: &ReferenceProgram,
        assignment: &Assignment,
    ) -> Result<Watcher> {
        let mut blind = Watcher::blind(reference, assignment);
        let source = reference.source.as_ref();
        let Some((source, probes)) =
            source.and_then(|it| Some((it, it.language().probes()?)))
        else {
            return Ok(blind);
        };
        let files = source.solution.own_files().into_iter();
        let parsed =
            Vec::from_iter(files.map(|it| source.language().parse(it)));
        let mut nodes: Vec<Node> =
            parsed.iter().flat_map(|file| file.root().descendants()).collect();
        let is_called = assignment.interface.is_some();
        nodes.retain(|&node| !(is_called && is_of_main(node)));
        let constants = Constants::among(&nodes);
        blind.literals = Literals::among(&nodes, &constants);
        blind.literals.source =
            parsed.iter().map(|it| it.file.text.to_lowercase()).collect();
        let declared =
            source.language().declarations(&source.solution.own_files());
        let names = declared
            .iter()
            .filter_map(|it| Some(simple_name(&it.function()?.name)));
        let names =
            names.filter(|it| Declaration::of_type(&declared, it).is_none());
        blind.unused_functions = names
            .filter(|it| !blind.literals.calls.contains(*it))
            .unique()
            .map(String::from)
            .collect();
        // A mutant may change any file that it can reach.
        let deepest = match Layers::available().files {
            true => Depth::Mutants,
            false => Depth::Comparisons,
        };
        for depth in [deepest, Depth::Statements] {
            let mut prober = Prober::new(probes, depth, &constants);
            prober.skips_main = is_called;
            let copy = with_probes(source, probes, &parsed, &mut prober);
            let mut program = match copy.build(assignment, reference.timeout)? {
                Ok(program) => program,
                Err(log) => {
                    blind.blindness = Some(does_not_build(&log));
                    continue;
                }
            };
            program.reads_files = reference.reads_files;
            // Nothing else would tell that a call has had no meaning.
            if is_called && let Some(sanitized) = program.sanitized()? {
                program.program = sanitized.program;
            }
            let mut probed = Watcher {
                program,
                sites: prober.sites,
                hints: Hint::all_in(&nodes, probes),
                literals: blind.literals.clone(),
                unused_functions: blind.unused_functions.clone(),
                blindness: None,
                is_shallow: depth == Depth::Statements,
                is_server: if is_called {
                    blind.is_server
                } else {
                    matches!(probes.start, Start::Server { .. })
                },
                ..Watcher::blind(reference, assignment)
            };
            if let Some(steps) = probed.steps_of_examples(assignment) {
                probed.most_steps =
                    probes.steps_allowed.max(steps * GROWTH_OF_WORK);
                return Ok(probed);
            }
            blind.blindness = Some(Blindness::AnswersOtherwise);
        }
        Ok(blind)
    }

    fn blind(reference: &ReferenceProgram, assignment: &Assignment) -> Watcher {
        Watcher {
            program: reference.running(reference.program.clone()),
            allowances: assignment.allowances.clone(),
            sites: Vec::new(),
            hints: Vec::new(),
            literals: Literals::default(),
            unused_functions: Vec::new(),
            blindness: Some(Blindness::NoSource),
            most_steps: u64::MAX >> 1,
            is_server: assignment.interface.is_some()
                && reference.program.has_serving_driver(),
            is_shallow: false,
            servers: Idle::default(),
        }
    }

    /// Those of the costliest. `None` if it does not answer as they do.
    fn steps_of_examples(&self, assignment: &Assignment) -> Option<u64> {
        let steps = |example: &Transcript| {
            let trace = self.run(&example.given(), None).ok()?;
            example.has_output_of(&trace.run).then_some(trace.steps)
        };
        let steps: Option<Vec<u64>> =
            assignment.examples().map(steps).collect();
        Some(steps?.into_iter().max().unwrap_or(0))
    }

    pub fn comparison(&self, compared: &Compared) -> Option<Comparison> {
        match self.sites.get(compared.site)?.probe {
            Probe::Comparison(comparison) => Some(comparison),
            Probe::Statement | Probe::Mutant(_) => None,
        }
    }

    /// The statements that the run has reached.
    pub fn statements<'a>(
        &'a self,
        trace: &'a Trace,
    ) -> impl Iterator<Item = usize> + 'a {
        trace.reached.keys().copied().filter(|&site| {
            self.sites.get(site).is_some_and(|it| it.probe == Probe::Statement)
        })
    }
}

fn does_not_build(log: &str) -> Blindness {
    let error = log.lines().find(|line| line.contains("error"));
    Blindness::DoesNotBuild(error.unwrap_or(log).trim().into())
}

fn with_probes(
    source: &Source,
    probes: &Probes,
    parsed: &[Parsed],
    prober: &mut Prober,
) -> Source {
    let mut copy = source.clone();
    for file in &mut copy.solution.files {
        if let Some(own) = parsed.iter().find(|it| it.file.path == file.path) {
            let text = prober.probed(own);
            *file = source.language().read(file.path.clone(), text.as_bytes());
        }
    }
    let (path, text) = probes.counter;
    copy.solution.files.push(SourceFile::new(path, text));
    copy.solution.units.push(path.into());
    copy
}
