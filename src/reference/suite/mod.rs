//! Makes an assignment's generated cases, once.
//!
//! Many inputs are proposed, and the reference answers them (`pool`). Those
//! that are fair to grade (`fairness`) compete for a few places (`choose`,
//! `mutants`), and the winners must hold under sanitizers and a second run.
//! Every budget is a count, so the cases are the same on any machine.

mod choose;
mod fairness;
mod mutants;
mod pool;
mod recombine;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Request;
use super::error::{ReferenceError, Result};
use super::messages::Warning;
use super::probe::{Probed, Site};
use super::runner::{
    Failure, ReferenceProgram, Trouble, wait_for_the_next_second,
};
use super::shape::{Example, Sample, Shape, Swaps};
use super::source::Source;
use super::typist::Typist;
use crate::assignment::{
    Assignment, Beyond, NamedTranscript, Origin, Reference,
};

use crate::dialogue::transcript::{Feed, Transcript};
use crate::language::{Execution, LANGUAGES};
use crate::process::Layers;
use crate::support::digest::{digest, own_digest};
use crate::support::message::Message;
use crate::support::save;
use fairness::Norms;
use pool::{Entry, Pool};

const RECOMBINED_TESTS: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Caching {
    Kept,
    None,
}

/// Transcripts are kept as the text of their files.
#[derive(Serialize, Deserialize)]
pub struct Suite {
    /// The most telling first.
    pub cases: Vec<Generated>,
    pub offers: Vec<Offer>,
    /// `None` if the reference could not be looked into.
    pub coverage: Option<Coverage>,
    pub warnings: Vec<Message>,
    /// What the shape needs to be inferred again without running anything.
    reads_to_the_end: bool,
    swaps: Swaps,
}

#[derive(Serialize, Deserialize)]
pub struct Generated {
    pub name: String,
    /// How its input was made, such as `ties`.
    pub kind: String,
    text: String,
}

/// A kind of input that is graded only if the teacher accepts it.
#[derive(Serialize, Deserialize)]
pub struct Offer {
    pub kind: Beyond,
    pub example: String,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Coverage {
    pub statements: usize,
    pub unreached: Vec<Site>,
    /// Those that are reached, and that there was time to try on every case.
    pub mutants: usize,
    pub survivors: Vec<Site>,
    pub untried: usize,
}

/// What is needed once the cases have been made: to shrink, and to warn.
pub struct Learnt {
    pub shape: Shape,
    pub norms: Norms,
    pub warnings: Vec<Message>,
}

/// How many runs go into each step. A JVM starts a hundred times slower than a
/// C program.
#[derive(Clone, Copy)]
struct Budget {
    drawn: usize,
    recombined: usize,
    of_each_beyond: usize,
    mutant_runs: usize,
    kept: usize,
}

impl Budget {
    fn of(
        runner: &ReferenceProgram,
        assignment: &Assignment,
        effort: usize,
    ) -> Budget {
        let command = assignment.reference().command.iter();
        let words = Vec::from_iter(command.flat_map(|command| &command.0));
        let is_started = |execution: &Execution| {
            let is_named = |name| words.iter().any(|word| word.contains(name));
            execution.virtual_machine().is_some_and(is_named)
        };
        let started =
            LANGUAGES.iter().map(|any| any.execution()).find(is_started);
        let own =
            runner.source.as_ref().map(|source| source.language().execution());
        let [drawn, recombined, of_each_beyond, mutant_runs, kept] =
            match started.or(own) {
                Some(Execution::MachineCode) => {
                    [400, RECOMBINED_TESTS, 6, 3000, 80]
                }
                Some(Execution::VirtualMachine(_)) => [40, 20, 1, 50, 24],
                _ => [160, 60, 3, 400, 60],
            };
        Budget {
            drawn: drawn * effort,
            recombined: recombined * effort,
            of_each_beyond,
            mutant_runs: mutant_runs * effort,
            kept: kept * effort,
        }
    }
}

impl Suite {
    pub fn transcripts(&self, assignment: &Assignment) -> Vec<NamedTranscript> {
        let named = |Generated { name, text, .. }: &Generated| {
            let transcript = Transcript::parse(text.as_bytes()).ok()?;
            Some(NamedTranscript {
                name: name.clone(),
                transcript: assignment.allowances.on_stored(transcript),
                origin: Origin::Generated,
                path: PathBuf::new(),
                comment: String::new(),
            })
        };
        self.cases.iter().filter_map(named).collect()
    }

    /// The test that an earlier release called so: `ties-2` was the second of
    /// its kind.
    pub fn at_position(&self, name: &str) -> Option<&Generated> {
        let (kind, number) = Reference::position_in(name)?;
        self.cases.iter().filter(|case| case.kind == kind).nth(number - 1)
    }
}

pub struct Maker<'a> {
    pub typist: &'a Typist,
    pub assignment: &'a Assignment,
    pub request: Request<'a>,
}

impl Maker<'_> {
    pub fn make(&self, caching: Caching) -> Result<(Suite, Learnt)> {
        let norms = Norms::of(self.assignment, &self.typist.runner);
        let path = self.cache_path().filter(|_| caching == Caching::Kept);
        let cached = path.as_ref().and_then(|path| {
            serde_json::from_slice::<Suite>(&std::fs::read(path).ok()?).ok()
        });
        let suite = match cached.filter(|suite| self.still_holds(suite)) {
            Some(suite) => suite,
            None => {
                let suite = self.suite(&norms)?;
                let bytes = serde_json::to_vec(&suite)
                    .expect("it has only string keys");
                // A cache that cannot be written only costs time.
                path.inspect(|path| drop(save::file(path, bytes)));
                suite
            }
        };
        let mut shape = self.shape(&norms, suite.reads_to_the_end);
        shape.free(&suite.swaps);
        let warnings = suite.warnings.clone();
        Ok((suite, Learnt { shape, norms, warnings }))
    }

    fn cache_path(&self) -> Option<PathBuf> {
        let key = digest((
            own_digest(),
            self.assignment,
            &self.typist.runner.source,
            self.request.search,
            self.request.timeout,
            Layers::available().files,
        ));
        Some(save::cache_folder("cases")?.join(key + ".json"))
    }

    /// A command may run anything, so only its answers show whether it has
    /// changed. What is built from sources is in the cache's key, but for what
    /// it is allowed to read.
    fn still_holds(&self, suite: &Suite) -> bool {
        let (runner, assignment) = (&self.typist.runner, self.assignment);
        runner.build.is_some() && assignment.reference().allow_read.is_empty()
            || suite.transcripts(assignment).par_iter().all(|test| {
                let run = runner.run(&test.transcript.given());
                run.is_ok_and(|run| test.transcript.has_output_of(&run))
            })
    }

    fn shape(&self, norms: &Norms, reads_to_the_end: bool) -> Shape {
        let Maker { typist, assignment, .. } = self;
        let source = typist.runner.source.as_ref();
        let mut constants = source.map(Source::constants).unwrap_or_default();
        for file in assignment.provided.iter().filter(|file| !file.is_unit()) {
            let words = file.text.split(|letter: char| !letter.is_alphabetic());
            constants.vocabulary.extend(words.map(String::from));
        }
        let example = |run| Example::of(run, norms.is_only_refused(run));
        let examples = assignment.examples().map(example).collect();
        Shape::of(Sample {
            accepted: assignment.reference().accept.clone(),
            ..Sample::new(examples, constants, reads_to_the_end)
        })
    }

    fn suite(&self, norms: &Norms) -> Result<Suite> {
        let Maker { typist, assignment, request } = *self;
        let budget =
            Budget::of(&typist.runner, assignment, request.search.effort);
        request.progress.begin("Studying the reference", 0);
        let probe = |source| Probed::build(source, assignment, &typist.runner);
        let (probed, sanitized) = rayon::join(
            || typist.runner.source.as_ref().map(probe).transpose(),
            || typist.runner.sanitized(),
        );
        let probed = probed?.flatten();
        let pool = Pool::new(typist, assignment, probed.as_ref(), request);
        let reads_to_the_end = pool.reads_to_the_end();
        let mut shape = self.shape(norms, reads_to_the_end);
        let swaps = shape.swaps(&|one, other| pool.answers_alike(one, other));
        shape.free(&swaps);

        let (examples, entries) = (pool.examples(), pool.fill(&shape, budget));
        let unmet = self.unmet_prompts(&entries);
        let sites = probed.as_ref().map_or(&[][..], |it| &it.sites);
        let (fair, unfair) = norms.sort(entries, &examples, sites, assignment);
        let mut order = choose::best_first(fair, &examples);
        let own = order.iter().filter(|it| it.is_teachers).count();
        let mut kept = order.len().min(budget.kept.max(own));
        let mut coverage = probed.as_ref().map(|probed| {
            mutants::try_all(
                probed,
                &examples,
                &mut order,
                &mut kept,
                budget.mutant_runs,
                request.progress,
            )
        });
        order.truncate(kept);

        let cases = self.confirmed(order, sanitized?.as_ref(), &pool);
        let offers = self.offers(unfair);
        if let Some(cause) = typist.dropped.breakdown() {
            return Err(ReferenceError::Faulty(cause));
        }
        let mut warnings = [typist.dropped.warnings(), unmet].concat();
        warnings
            .extend(cases.is_empty().then(|| Warning::NothingGenerated.into()));
        if let Some(coverage) = &mut coverage {
            let tests = Vec::from_iter(examples.iter().chain(&cases));
            coverage.add_statements(sites, &tests);
        }
        Ok(Suite {
            cases: named(&cases, assignment.judges_endings()),
            offers,
            coverage,
            warnings,
            reads_to_the_end,
            swaps,
        })
    }

    /// Warns of the teacher's values that no walk through a dialogue could use.
    fn unmet_prompts(&self, entries: &[Entry]) -> Vec<Message> {
        let runs = entries.iter().map(|entry| &entry.run);
        let runs = runs.chain(self.assignment.examples());
        let unmet =
            self.typist.prompts.unmet(runs.filter(|run| run.setup.is_plain()));
        let warning = |prompt| Warning::UnmetPrompt { prompt }.into();
        unmet.into_iter().map(warning).collect()
    }

    /// Those that the reference answers the same a second later, and safely.
    fn confirmed(
        &self,
        entries: Vec<Entry>,
        sanitized: Option<&ReferenceProgram>,
        pool: &Pool,
    ) -> Vec<Entry> {
        let (typist, progress) = (self.typist, self.request.progress);
        progress.begin("Confirming cases", entries.len());
        if !entries.is_empty() {
            wait_for_the_next_second();
        }
        let is_safe =
            |run: &Transcript| match sanitized.map(|it| it.run(&run.given())) {
                // Memory with no value yet holds something else in that build.
                Some(Ok(again)) if !run.has_output_of(&again) => {
                    Err(Trouble::Varies)
                }
                Some(Err(trouble @ Trouble::Unsafe(_))) => Err(trouble),
                _ => Ok(()),
            };
        let holds = |Entry { run, .. }: &Entry| {
            let confirm = |()| {
                typist.runner.confirm(run).map_err(|failure| failure.trouble)
            };
            let trouble = is_safe(run).and_then(confirm).err();
            progress.step();
            let Some(trouble) = trouble else { return true };
            typist.dropped.add(Failure { given: run.given(), trouble });
            false
        };
        let (mut cases, misread): (Vec<_>, Vec<_>) = (entries.into_par_iter())
            .filter(holds)
            .partition(|entry| pool.is_read_well(entry));
        // If many are misread, the shape is wrong, and the rest fit by chance.
        if misread.len() * 4 > misread.len() + cases.len() {
            cases.retain(|entry| entry.is_teachers);
        }
        cases
    }

    /// The shortest of each kind.
    fn offers(&self, unfair: Vec<(Beyond, Entry)>) -> Vec<Offer> {
        let mut shortest: BTreeMap<Beyond, Transcript> = BTreeMap::new();
        for (kind, Entry { run, .. }) in unfair {
            // The shape may keep apart turns that have the same prompt.
            if kind.is_of_one_value() && self.has_only_known_values(&run) {
                continue;
            }
            let size = |it: &Transcript| {
                it.given().size() + it.printed().concat().len()
            };
            if shortest.get(&kind).is_none_or(|it| size(&run) < size(it)) {
                shortest.insert(kind, run);
            }
        }
        let offer = |(kind, run): (Beyond, Transcript)| Offer {
            kind,
            example: run.to_file(""),
        };
        shortest.into_iter().map(offer).collect()
    }

    /// Whether it starts as an example does, and each line is one that the
    /// examples type at that prompt.
    fn has_only_known_values(&self, run: &Transcript) -> bool {
        let is_known = |(turn, line): (usize, &String)| {
            self.typist.prompts.allows(&run.up_to(turn), line)
        };
        run.setup.feed == Feed::LineByLine
            && self.assignment.examples().any(|it| it.setup == run.setup)
            && run.typed().iter().enumerate().all(is_known)
    }
}

/// An input that comes twice, typed and all at once, is one test.
fn named(cases: &[Entry], judges_endings: bool) -> Vec<Generated> {
    let mut names = BTreeSet::new();
    let named = cases.iter().map(|Entry { kind, run, .. }| Generated {
        name: run.given().name(),
        kind: kind.clone(),
        text: run.clone().with_ending_if(judges_endings).to_file(""),
    });
    named.filter(|case| names.insert(case.name.clone())).collect()
}
