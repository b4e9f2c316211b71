//! Takes whole examples apart: their files, their arguments and their lines.

use std::collections::{BTreeMap, BTreeSet};

use super::infer::{Reader, Rest};
use super::tree::Tree;
use super::unit::{Level, Unit, Vocabulary};
use crate::assignment::Beyond;
use crate::dialogue::transcript::{Given, Transcript};
use crate::reference::probe::Constants;
use crate::reference::prompts::key;

/// A larger example is played, but not varied.
const LARGEST_EXAMPLE: usize = 20_000;
const MOST_EXAMPLES: usize = 20;

#[derive(Clone)]
pub struct Example {
    pub given: Given,
    /// For each typed line; empty unless it is a dialogue.
    pub prompts: Vec<String>,
    /// Whether the reference only refuses it, so that it may be malformed.
    pub is_refused: bool,
}

/// All that the shape is inferred from.
pub struct Sample {
    pub examples: Vec<Example>,
    pub constants: Constants,
    /// Whether the reference goes on reading until its input ends.
    pub reads_to_the_end: bool,
    /// What the teacher counts as of the examples' kind.
    pub accepted: Vec<Beyond>,
}

impl Example {
    pub fn of(run: &Transcript, is_refused: bool) -> Example {
        let asked = run.printed()[..run.last_turn()].iter();
        Example {
            given: run.given(),
            prompts: asked.map(|it| key(it)).collect(),
            is_refused,
        }
    }
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_alphabetic()).filter(|it| !it.is_empty())
}

impl Sample {
    pub fn new(
        mut examples: Vec<Example>,
        constants: Constants,
        reads_to_the_end: bool,
    ) -> Sample {
        examples.retain(|it| it.given.size() <= LARGEST_EXAMPLE);
        examples.truncate(MOST_EXAMPLES);
        let mut sample = Sample {
            examples,
            constants,
            reads_to_the_end,
            accepted: Vec::new(),
        };
        sample.leave_out_malformed();
        sample
    }

    /// A refused example stays only if it has the form of the others.
    fn leave_out_malformed(&mut self) {
        let (refused, mut kept): (Vec<_>, Vec<_>) =
            self.examples.iter().cloned().partition(|it| it.is_refused);
        if kept.is_empty() {
            return;
        }
        for example in refused {
            let (before, all) =
                (self.parse(&kept), [&kept[..], &[example]].concat());
            let after = self.parse(&all);
            if after.starts_with(&before) && has_known_slots(&after, &before) {
                kept = all;
            }
        }
        self.examples = kept;
    }

    pub(super) fn trees(&self) -> Vec<Tree> {
        self.parse(&self.examples)
    }

    /// Another run, if it reads as the examples do. `known` are their trees.
    pub(super) fn tree_of(&self, run: Example, known: &[Tree]) -> Option<Tree> {
        if run.given.size() > LARGEST_EXAMPLE {
            return None;
        }
        let mut trees = self.parse(&[&self.examples[..], &[run]].concat());
        trees.pop().filter(|_| trees == known)
    }

    fn parse(&self, examples: &[Example]) -> Vec<Tree> {
        let words = self.vocabulary();
        let reader = Reader::new(&words);
        let mut trees: Vec<Tree> = (examples.iter())
            .map(|it| Tree { setup: it.given.setup.clone(), texts: Vec::new() })
            .collect();
        // The examples' files may have other names, but come in one order.
        for at in 0..examples
            .iter()
            .map(|it| it.given.setup.files.len())
            .max()
            .unwrap_or(0)
        {
            let files =
                examples.iter().filter_map(|it| it.given.setup.files.get(at));
            let lines = files.map(|file| {
                Rest::new(
                    file.text.split_terminator('\n').map(Unit::bare).collect(),
                )
            });
            let read = reader.read(
                &Vec::from_iter(lines),
                &format!("file{at}"),
                Level::LinesToTheEnd,
            );
            let owners =
                trees.iter_mut().filter(|it| it.setup.files.len() > at);
            owners.zip(read).for_each(|(tree, parts)| tree.texts.push(parts));
        }
        let level = if self.reads_to_the_end {
            Level::LinesToTheEnd
        } else {
            Level::Lines
        };
        for read in [
            reader.read(
                &Vec::from_iter(examples.iter().map(arguments)),
                "arguments",
                Level::Arguments,
            ),
            reader.read(
                &Vec::from_iter(examples.iter().map(lines)),
                "input",
                level,
            ),
        ] {
            trees
                .iter_mut()
                .zip(read)
                .for_each(|(tree, parts)| tree.texts.push(parts));
        }
        trees
    }

    fn vocabulary(&self) -> Vocabulary<'_> {
        let all = || self.examples.iter().map(|it| &it.given);
        let files = all().flat_map(|it| &it.setup.files);
        let mut starts: BTreeMap<&str, usize> = BTreeMap::new();
        for given in all().filter(|_| !self.constants.are_known) {
            let lines = given.typed.iter().chain(given.setup.arguments.first());
            let firsts = lines.filter_map(|line| line.split(' ').next());
            let firsts =
                firsts.filter(|it| it.starts_with(char::is_alphabetic));
            for word in BTreeSet::from_iter(firsts) {
                *starts.entry(word).or_default() += 1;
            }
        }
        Vocabulary {
            constants: &self.constants,
            boards: all().flat_map(board_rows).collect(),
            file_names: files.map(|file| &file.name[..]).collect(),
            frequent: starts
                .into_iter()
                .filter(|it| it.1 > 1)
                .map(|it| it.0)
                .collect(),
        }
    }
}

/// Lines that lie together, are all as long and have few symbols. With only two
/// signs or digits, as for live and dead cells, any board is likely legal.
fn board_rows(given: &Given) -> Vec<&str> {
    const MOST_SYMBOLS: usize = 5;
    let is_board = |rows: &&[&str]| {
        let symbols: BTreeSet<char> =
            rows.concat().chars().filter(|&it| it != ' ').collect();
        let has_cells = |row: &&str| {
            row.len() > 2
                && (!row.contains(' ')
                    || row.split(' ').all(|it| it.len() == 1))
        };
        let has_rules = symbols.iter().any(|it| it.is_alphabetic())
            || symbols.iter().filter(|it| !it.is_ascii_digit()).count() > 2;
        rows.len() > 2
            && rows.iter().all(has_cells)
            && symbols.len() <= MOST_SYMBOLS
            && has_rules
    };
    let lines: Vec<&str> = given.texts().flat_map(|it| it.lines()).collect();
    let runs = lines.chunk_by(|one, next| one.len() == next.len());
    runs.filter(is_board).flatten().copied().collect()
}

/// Whether the last of these trees has values only where the known ones do.
fn has_known_slots(trees: &[Tree], known: &[Tree]) -> bool {
    let slots: BTreeSet<_> =
        known.iter().flat_map(Tree::values).map(|it| it.slot).collect();
    let values = trees.last().map(Tree::values).unwrap_or_default();
    !values.is_empty() && values.iter().all(|it| slots.contains(it.slot))
}

fn arguments(example: &Example) -> Rest<'_> {
    Rest::new(
        example.given.setup.arguments.iter().map(|it| Unit::bare(it)).collect(),
    )
}

fn lines(example: &Example) -> Rest<'_> {
    let lines = example.given.typed.iter().zip(&example.prompts);
    Rest::new(lines.map(|(text, prompt)| Unit { text, prompt }).collect())
}
