//! Has the reference answer the proposed inputs.

use std::collections::{BTreeSet, HashSet};

use itertools::Itertools;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::Budget;
use super::recombine::recombine;
use crate::assignment::{Assignment, Beyond};
use crate::dialogue::transcript::{Feed, Given, Transcript};
use crate::reference::Request;
use crate::reference::probe::{Probed, Reached};
use crate::reference::prompts::key;
use crate::reference::runner::{Failure, Trouble};
use crate::reference::shape::{Proposal, Shape};
use crate::reference::typist::Typist;

/// Inputs are tried so many at a time, and hangs are counted in between.
const BATCH: usize = 16;
/// Each that no probe stops costs a time-out.
const MOST_HANGS: usize = 3;

/// An input, with the reference's answer.
#[derive(Default)]
pub struct Entry {
    pub kind: String,
    pub beyond: Option<Beyond>,
    /// Whether it comes from values that the teacher has added.
    pub is_teachers: bool,
    pub run: Transcript,
    /// Empty if the reference has no probes.
    pub reached: Reached,
}

/// How much of its input the reference reads.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reading {
    LeavesLines,
    Exact,
    WantsMore,
}

pub struct Pool<'a> {
    typist: &'a Typist,
    assignment: &'a Assignment,
    probed: Option<&'a Probed>,
    request: Request<'a>,
    /// Those that the examples with no dialogue show.
    readings: BTreeSet<Reading>,
    /// Whether it waits for more if an example's last word is left out.
    needs_every_word: bool,
}

impl<'a> Pool<'a> {
    pub fn new(
        typist: &'a Typist,
        assignment: &'a Assignment,
        probed: Option<&'a Probed>,
        request: Request<'a>,
    ) -> Pool<'a> {
        let mut pool = Pool {
            typist,
            assignment,
            probed,
            request,
            readings: BTreeSet::new(),
            needs_every_word: false,
        };
        let examples = pool.examples_with_input_at_once();
        let examples = examples.par_iter();
        pool.readings =
            examples.clone().filter_map(|run| pool.reading(run)).collect();
        let needs: Vec<_> =
            examples.filter_map(|run| pool.needs_last_word(run)).collect();
        pool.needs_every_word = !needs.is_empty()
            && !needs.contains(&false)
            && !pool.reads_to_the_end();
        pool
    }

    fn examples_with_input_at_once(&self) -> Vec<&'a Transcript> {
        self.assignment
            .examples()
            .filter(|run| has_input_at_once(run))
            .collect()
    }

    /// `None` if the last line has only one word.
    fn needs_last_word(&self, run: &Transcript) -> Option<bool> {
        let mut given = run.given();
        let last = given.typed.last_mut()?;
        last.truncate(last.trim_end().rfind(' ')?);
        let cut = Transcript::at_once(given, String::new());
        Some(self.reading(&cut) == Some(Reading::WantsMore))
    }

    pub fn reads_to_the_end(&self) -> bool {
        self.readings.contains(&Reading::WantsMore)
            && !self.readings.contains(&Reading::Exact)
    }

    fn reading(&self, run: &Transcript) -> Option<Reading> {
        let runner = &self.typist.runner;
        let talk = runner.type_while(&run.given(), |_, _| true).ok()?;
        Some(match talk.has_ended() {
            false => Reading::WantsMore,
            true if talk.test.last_turn() < run.last_turn() => {
                Reading::LeavesLines
            }
            true => Reading::Exact,
        })
    }

    /// Whether the answers have the same words, in any order.
    pub fn answers_alike(&self, one: &Given, other: &Given) -> bool {
        let words = |given| {
            let run = self.typist.runner.run(given).ok()?;
            let files = run.files_written();
            let texts =
                files.map(|it| it.1.last_printed()).chain([run.last_printed()]);
            let words =
                texts.flat_map(|it| it.split(|it: char| !it.is_alphanumeric()));
            let mut words: Vec<String> = words.map(String::from).collect();
            words.sort();
            Some((words, run.status()))
        };
        let (one, other) = rayon::join(|| words(one), || words(other));
        one.is_some() && one == other
    }

    /// The hidden ones too, since they count towards what is covered.
    pub fn examples(&self) -> Vec<Entry> {
        let all = self.assignment.transcripts.par_iter();
        all.map(|it| self.entry("", it.transcript.clone())).collect()
    }

    fn entry(&self, kind: &str, run: Transcript) -> Entry {
        let probed =
            self.probed.and_then(|probed| probed.run(&run.given(), None).ok());
        let reached = probed.map(|(_, reached)| reached).unwrap_or_default();
        Entry { kind: kind.into(), run, reached, ..Entry::default() }
    }

    pub fn fill(&self, shape: &Shape, budget: Budget) -> Vec<Entry> {
        let mut rng = ChaCha8Rng::seed_from_u64(self.request.search.seed);
        let groups = [
            self.with_teachers_values(budget.recombined, &mut rng),
            shape.propose(budget.drawn, &mut rng),
            shape.propose_beyond(budget.of_each_beyond, &mut rng),
        ];
        let progress = self.request.progress;
        progress.begin("Trying inputs", groups.iter().map(Vec::len).sum());
        let mut entries: Vec<Entry> =
            groups.iter().flat_map(|it| self.answer_all(it)).collect();
        entries.extend(self.recombined(budget));
        let examples = self.assignment.transcripts.iter();
        let mut known: HashSet<Given> =
            examples.map(|it| it.transcript.given()).collect();
        entries.retain(|entry| known.insert(entry.run.given()));
        entries
    }

    /// Where there are no prompts, values for the empty one replace any line.
    fn with_teachers_values(
        &self,
        most: usize,
        rng: &mut ChaCha8Rng,
    ) -> Vec<Proposal> {
        let prompts = self.assignment.reference().prompts.iter();
        let values = prompts.filter(|added| added.is_at(""));
        let values: Vec<_> = values.flat_map(|it| &it.values).collect();
        let examples = self.examples_with_input_at_once();
        let propose = |_| {
            let mut given = examples.choose(rng)?.given();
            for _ in 0..given.typed.len() {
                let at = rng.random_range(0..given.typed.len());
                given.typed[at] = values.choose(rng)?.draw(rng);
            }
            Some(Proposal {
                kind: TEACHERS.into(),
                given,
                prompts: Vec::new(),
                beyond: None,
            })
        };
        (0..most).filter_map(propose).collect()
    }

    /// A dialogue that branches is also walked through, prompt by prompt.
    fn recombined(&self, budget: Budget) -> Vec<Entry> {
        let prompts = |run: &&Transcript| {
            let asked = run.printed()[..run.last_turn()].iter();
            Vec::from_iter(asked.map(|text| key(text)))
        };
        let examples = self.assignment.examples();
        let known = Vec::from_iter(examples.filter(|run| run.setup.is_plain()));
        let ways: BTreeSet<_> = known.iter().map(prompts).collect();
        let is_asked_twice = ways.iter().any(|way| !way.iter().all_unique());
        let is_teachers = !self.assignment.reference().prompts.is_empty();
        if ways.is_empty() || !(is_teachers || ways.len() > 1 || is_asked_twice)
        {
            return Vec::new();
        }
        self.request.progress.begin("Recombining the examples", 0);
        let seed = self.request.search.seed;
        let tests = recombine(self.typist, &known, seed, budget.recombined);
        let entry =
            |run| Entry { is_teachers, ..self.entry("recombined", run) };
        tests.into_par_iter().map(entry).collect()
    }

    fn answer_all(&self, proposals: &[Proposal]) -> Vec<Entry> {
        let (dropped, progress) = (&self.typist.dropped, self.request.progress);
        let (mut entries, mut hangs) = (Vec::new(), 0);
        for batch in proposals.chunks(BATCH) {
            let answer = |proposal| (proposal, self.answer(proposal));
            let answers = batch.par_iter().map(answer);
            let answers: Vec<_> =
                answers.inspect(|_| progress.step()).collect();
            for (Proposal { given, beyond, .. }, answer) in answers {
                let is_costly = self.probed.is_none()
                    || given.setup.feed == Feed::LineByLine;
                hangs += usize::from(
                    is_costly && matches!(answer, Err(Trouble::Hangs)),
                );
                match answer {
                    Ok(entry) => entries.extend(entry),
                    // It need not cope with what it was never meant to get.
                    Err(
                        Trouble::Crashes(_)
                        | Trouble::Hangs
                        | Trouble::Overruns
                        | Trouble::NotText
                        | Trouble::Refused(_),
                    ) if beyond.is_some() => {}
                    Err(trouble) => {
                        dropped.add(Failure { given: given.clone(), trouble })
                    }
                }
            }
            if hangs >= MOST_HANGS {
                break;
            }
        }
        entries
    }

    fn answer(&self, proposal: &Proposal) -> Result<Option<Entry>, Trouble> {
        let Proposal { kind, given, beyond, .. } = proposal;
        let entry = if given.setup.feed == Feed::LineByLine {
            let run = self.talk(proposal).map_err(|failure| failure.trouble)?;
            run.map(|run| self.entry(kind, run))
        } else {
            let (run, reached) = match self.probed {
                Some(probed) => probed.run(given, None)?,
                None => (self.typist.runner.run(given)?, Reached::new()),
            };
            let run = self.typist.allowances.on_new(run);
            let (kind, is_teachers) = (kind.clone(), kind == TEACHERS);
            Some(Entry { kind, beyond: None, is_teachers, run, reached })
        };
        Ok(entry.map(|entry| Entry { beyond: *beyond, ..entry }))
    }

    /// Types each line for as long as the prompt is the one that it is meant
    /// for, and then ends the test as the examples do.
    fn talk(&self, proposal: &Proposal) -> Result<Option<Transcript>, Failure> {
        let typist = self.typist;
        let is_meant = |run: &Transcript, _: &str| {
            let asked = key(run.last_printed());
            let meant = proposal.prompts.get(run.last_turn());
            meant.is_some_and(|meant| typist.prompts.are_alike(&asked, meant))
        };
        let started = typist.runner.type_while(&proposal.given, is_meant)?;
        let run = typist.finish(started)?;
        let may_close =
            self.assignment.examples().any(Transcript::closes_input);
        Ok(run.filter(|run| may_close || !run.closes_input()))
    }

    /// Whether the reference reads the input as it reads the examples. If not,
    /// a count may not have been seen as one.
    pub fn is_read_well(&self, Entry { run, beyond, .. }: &Entry) -> bool {
        let is_usual = |reading| self.readings.contains(&reading);
        !has_input_at_once(run)
            || beyond.is_some()
            || self.reading(run).is_some_and(is_usual)
                && !(self.needs_every_word
                    && self.needs_last_word(run) == Some(false))
    }
}

fn has_input_at_once(run: &Transcript) -> bool {
    run.setup.feed != Feed::LineByLine && run.last_turn() > 0
}

const TEACHERS: &str = "values";
