//! Has the reference answer the proposed inputs.

use std::collections::{BTreeSet, HashSet};

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::Budget;
use super::recombine::recombine;
use crate::assignment::{Assignment, Beyond, PromptValues};
use crate::dialogue::model::Search;
use crate::dialogue::transcript::{END_OF_INPUT, Feed, Given, Transcript};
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
enum Appetite {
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
    appetites: BTreeSet<Appetite>,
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
            appetites: BTreeSet::new(),
            needs_every_word: false,
        };
        let examples = pool.examples_with_input_at_once();
        pool.appetites = examples
            .par_iter()
            .filter_map(|it| pool.appetite(it).ok())
            .collect();
        let needs: Vec<_> = examples
            .par_iter()
            .filter_map(|it| pool.needs_last_word(it))
            .collect();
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
        Some(self.appetite(&cut) == Ok(Appetite::WantsMore))
    }

    pub fn reads_to_the_end(&self) -> bool {
        self.appetites.contains(&Appetite::WantsMore)
            && !self.appetites.contains(&Appetite::Exact)
    }

    fn appetite(&self, run: &Transcript) -> Result<Appetite, Trouble> {
        let talk = self.typist.runner.type_lines(&run.given());
        let talk = talk.map_err(|failure| failure.trouble)?;
        Ok(match talk.has_ended() {
            false => Appetite::WantsMore,
            true if talk.test.last_turn() < run.last_turn() => {
                Appetite::LeavesLines
            }
            true => Appetite::Exact,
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
        let probed = self.probed.and_then(|it| it.run(&run.given()).ok());
        let reached = probed.map(|it| it.1).unwrap_or_default();
        Entry {
            kind: kind.into(),
            beyond: None,
            is_teachers: false,
            run,
            reached,
        }
    }

    pub fn fill(&self, shape: &Shape, budget: Budget) -> Vec<Entry> {
        let mut rng = ChaCha8Rng::seed_from_u64(self.request.search.seed);
        let groups = [
            self.with_teachers_values(
                budget.recombined * self.request.search.effort,
                &mut rng,
            ),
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

    fn teachers_values(&self) -> &[PromptValues] {
        self.assignment.config.reference.as_ref().map_or(&[], |it| &it.prompts)
    }

    /// Where there are no prompts, values for the empty one replace any line.
    fn with_teachers_values(
        &self,
        most: usize,
        rng: &mut ChaCha8Rng,
    ) -> Vec<Proposal> {
        let values = self.teachers_values().iter().filter(|it| it.is_at(""));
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
        let prompts = |it: &Transcript| {
            Vec::from_iter(
                it.printed()[..it.last_turn()].iter().map(|it| key(it)),
            )
        };
        let known: Vec<_> = self
            .assignment
            .examples()
            .filter(|run| run.setup.is_plain())
            .collect();
        let ways: BTreeSet<_> = known.iter().copied().map(prompts).collect();
        let is_asked_twice =
            ways.iter().any(|it| BTreeSet::from_iter(it).len() < it.len());
        let is_teachers = !self.teachers_values().is_empty();
        if ways.is_empty() || !(is_teachers || ways.len() > 1 || is_asked_twice)
        {
            return Vec::new();
        }
        self.request.progress.begin("Recombining the examples", 0);
        let Search { seed, effort } = self.request.search;
        let tests =
            recombine(self.typist, &known, seed, budget.recombined * effort);
        let entry =
            |run| Entry { is_teachers, ..self.entry("recombined", run) };
        tests.into_par_iter().map(entry).collect()
    }

    fn answer_all(&self, proposals: &[Proposal]) -> Vec<Entry> {
        let (mut entries, mut hangs) = (Vec::new(), 0);
        for batch in proposals.chunks(BATCH) {
            let answer =
                |it| (it, self.answer(it), self.request.progress.step());
            for (proposal, answer, ()) in
                batch.par_iter().map(answer).collect::<Vec<_>>()
            {
                let Proposal { given, beyond, .. } = proposal;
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
                    Err(trouble) => self
                        .typist
                        .dropped
                        .add(Failure { given: given.clone(), trouble }),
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
                Some(probed) => probed.run(given)?,
                None => (self.typist.runner.run(given)?, Reached::new()),
            };
            let run = self.typist.allowances.on_new(run);
            Some(Entry {
                kind: kind.clone(),
                beyond: None,
                is_teachers: kind == TEACHERS,
                run,
                reached,
            })
        };
        Ok(entry.map(|entry| Entry { beyond: *beyond, ..entry }))
    }

    /// Types each line for as long as the prompt is the one that it is meant
    /// for, and then ends the test as the examples do.
    fn talk(&self, proposal: &Proposal) -> Result<Option<Transcript>, Failure> {
        let Proposal { given, prompts, .. } = proposal;
        let mut talk = self.typist.runner.start(&given.setup)?;
        for (line, prompt) in given.typed.iter().zip(prompts) {
            let asked = key(talk.test.last_printed());
            if talk.has_ended()
                || !self.typist.prompts.are_alike(&asked, prompt)
            {
                break;
            }
            talk.type_line(line)?;
        }
        let run = self.typist.finish(talk)?;
        let is_cut = |run: &Transcript| {
            run.typed().last().is_some_and(|it| it == END_OF_INPUT)
        };
        Ok(run
            .filter(|it| !is_cut(it) || self.assignment.examples().any(is_cut)))
    }

    /// Whether the reference itself gives this answer, and reads the input as
    /// it reads the examples. If not, a count may not have been seen as one.
    pub fn confirm(&self, entry: &Entry) -> Result<bool, Trouble> {
        let run = &entry.run;
        self.typist.runner.repeat(run).map_err(|failure| failure.trouble)?;
        let is_checked = has_input_at_once(run) && entry.beyond.is_none();
        Ok(!is_checked
            || self.appetite(run).is_ok_and(|it| self.appetites.contains(&it))
                && !(self.needs_every_word
                    && self.needs_last_word(run) == Some(false)))
    }
}

fn has_input_at_once(run: &Transcript) -> bool {
    run.setup.feed != Feed::LineByLine && run.last_turn() > 0
}

const TEACHERS: &str = "values";
