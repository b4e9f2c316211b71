//! The small things that two solutions may have in common.

use std::collections::HashMap;

use super::code::{Code, Item, Statement, hash_all, hash_text, shape};
use crate::upload::SourceFile;

/// A short run survives most edits, and a long one is rarely shared by chance.
const SHORT_RUN: usize = 3;
const LONG_RUN: usize = 8;
/// Of one file.
const MOST_LINES: usize = 5000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Feature {
    pub kind: Kind,
    hash: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    /// A statement's shape, wherever it stands.
    Statement,
    ShortRun,
    LongRun,
    /// Two uses of one variable, with none between them.
    Flow,
    /// A statement with its names.
    Spelling,
    /// Of more than one letter.
    Name,
    /// Two words of a comment or a string, misspelt or not.
    Words,
    Line,
    /// A line's indentation, spaces and signs.
    Layout,
}

impl Kind {
    /// A disguise leaves structure alone. The rest are the author's choices,
    /// which are telling when shared, and mean nothing when they differ.
    pub fn is_structure(self) -> bool {
        self <= Kind::Flow
    }

    pub fn weight(self) -> f32 {
        match self {
            Kind::Statement => 3.0,
            Kind::ShortRun => 1.0,
            Kind::LongRun | Kind::Flow => 0.5,
            Kind::Name => 1.5,
            Kind::Spelling | Kind::Line => 0.75,
            Kind::Words | Kind::Layout => 0.3,
        }
    }
}

impl Feature {
    pub fn spelling(statement: &Statement) -> Feature {
        Feature { kind: Kind::Spelling, hash: statement.spelling() }
    }
}

/// Sorted, and each once.
pub fn features(code: &Code, files: &[SourceFile]) -> Vec<Feature> {
    let statements = &code.statements;
    let lines = || files.iter().flat_map(|it| it.text.lines().take(MOST_LINES));
    let telling = lines().map(str::trim).filter(|it| it.len() > 3);
    let by_kind = [
        (Kind::Statement, numbered_shapes(statements)),
        (Kind::ShortRun, runs(statements, SHORT_RUN)),
        (Kind::LongRun, runs(statements, LONG_RUN)),
        (Kind::Flow, flows(statements)),
        (Kind::Spelling, statements.iter().map(Statement::spelling).collect()),
        (Kind::Name, code.names.clone()),
        (Kind::Words, code.prose.iter().flat_map(|it| words(it)).collect()),
        (Kind::Line, telling.map(hash_text).collect()),
        (Kind::Layout, lines().filter_map(layout).collect()),
    ];
    let mut all = Vec::new();
    for (kind, hashes) in by_kind {
        all.extend(hashes.into_iter().map(|hash| Feature { kind, hash }));
    }
    all.sort_unstable();
    all.dedup();
    all
}

/// The third `i = 0` is another feature than the second.
fn numbered_shapes(statements: &[Statement]) -> Vec<u64> {
    let mut seen: HashMap<u64, u64> = HashMap::new();
    let numbered = |shape| {
        hash_all([
            shape,
            *seen.entry(shape).and_modify(|it| *it += 1).or_default(),
        ])
    };
    statements.iter().map(Statement::shape).map(numbered).collect()
}

/// None goes beyond its function, so the order of those does not matter.
fn runs(statements: &[Statement], length: usize) -> Vec<u64> {
    let mut all = Vec::new();
    for function in
        statements.chunk_by(|one, next| one.function == next.function)
    {
        let items = function.iter().flat_map(|it| it.items.iter().copied());
        let items: Vec<Item> = items.collect();
        all.extend(items.windows(length.min(items.len())).map(shape));
    }
    all
}

fn flows(statements: &[Statement]) -> Vec<u64> {
    let (mut all, mut last_uses) = (Vec::new(), HashMap::new());
    for (number, statement) in statements.iter().enumerate() {
        let shape = statement.shape();
        for (place, item) in (0..).zip(&statement.items) {
            let Item::Name(name) = item else { continue };
            let here = hash_all([shape, place]);
            let before = last_uses.insert(name, (number, here));
            let before = before.filter(|it| it.0 != number);
            all.extend(before.map(|(_, there)| hash_all([there, here])));
        }
    }
    all
}

fn words(prose: &str) -> Vec<u64> {
    let words = prose.split(|it: char| !it.is_alphanumeric());
    let words = words.filter(|it| !it.is_empty()).take(MOST_LINES);
    let words: Vec<u64> = words.map(hash_text).collect();
    let pairs = words.windows(words.len().clamp(1, 2));
    pairs.map(|it| hash_all(it.iter().copied())).collect()
}

/// The line without its words and strings, unless it is a comment.
fn layout(line: &str) -> Option<u64> {
    let is_comment = line.trim_start().starts_with(['/', '*', '#']);
    let code = line.split('"').step_by(2).flat_map(str::chars);
    let signs = code.filter(|it| !it.is_alphanumeric() && *it != '_');
    (!is_comment).then(|| hash_all(signs.map(u64::from)))
}
