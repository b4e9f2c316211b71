//! Fingerprints: a hash of each short run of tokens.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeInclusive;

use crate::assignment::Language;
use crate::solution::Token;
use crate::upload::SourceFile;

/// About two statements. Shorter runs are everybody's, and longer ones are
/// broken by any small edit.
const RUN: usize = 12;

pub struct Fingerprint {
    pub hash: u64,
    /// Where its tokens are.
    pub lines: [usize; RUN],
}

/// A name counts only by where else in the run it stands, so that renaming
/// changes nothing, yet `a = b + a` is not `a = b + c`.
pub fn fingerprints(file: &SourceFile) -> Vec<Fingerprint> {
    Language::of_file(file).with_tokens(file, |tokens| {
        tokens.split(|it| it.0 == Token::Gap).flat_map(of_stretch).collect()
    })
}

fn of_stretch(tokens: &[(Token, usize)]) -> Vec<Fingerprint> {
    let mut last_seen = HashMap::new();
    let code = |(at, (token, _)): (usize, &(Token, usize))| match *token {
        Token::Name(name) => Code::Name(
            last_seen.insert(name.to_owned(), at).map(|before| at - before),
        ),
        Token::Word(word) => Code::Word(hash(word)),
        Token::Gap => Code::Word(0),
    };
    let codes: Vec<Code> = tokens.iter().enumerate().map(code).collect();
    let fingerprint = |(start, run): (usize, &[Code])| {
        let values: [u64; RUN] =
            std::array::from_fn(|at| run[at].within(1..=at));
        Fingerprint {
            hash: hash(values),
            lines: std::array::from_fn(|at| tokens[start + at].1),
        }
    };
    codes.windows(RUN).enumerate().map(fingerprint).collect()
}

#[derive(Clone, Copy)]
enum Code {
    /// With the distance back to the same name.
    Name(Option<usize>),
    Word(u64),
}

impl Code {
    fn within(self, reach: RangeInclusive<usize>) -> u64 {
        match self {
            Code::Name(distance) => {
                distance.filter(|it| reach.contains(it)).unwrap_or(0) as u64
            }
            Code::Word(hash) => hash,
        }
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
