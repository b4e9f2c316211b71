//! How the words, numbers and signs of a text follow one another.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

const BRACKETS: [(char, char); 3] = [('(', ')'), ('[', ']'), ('{', '}')];

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize,
)]
pub enum Piece {
    Letters,
    Digits,
    Sign(char),
}

/// Allows a row of pieces if each three of them stand together in an example.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pattern {
    firsts: BTreeSet<Piece>,
    lasts: BTreeSet<Piece>,
    /// A text's first piece comes after `None`.
    triples: BTreeSet<(Option<Piece>, Piece, Piece)>,
    /// The signs that every example has equally many of.
    constant_signs: BTreeMap<char, usize>,
    is_balanced: bool,
    /// The fewest pieces, where signs may have rules of their own.
    fewest: usize,
}

impl Piece {
    pub fn of(character: char) -> Piece {
        match character {
            '0'..='9' => Piece::Digits,
            _ if character.is_alphabetic() => Piece::Letters,
            sign => Piece::Sign(sign),
        }
    }
}

/// Each run of letters or of digits is one piece, and so is each sign.
pub fn pieces(text: &str) -> Vec<(Piece, &str)> {
    let (mut all, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let piece = Piece::of(first);
        let end = match piece {
            Piece::Sign(_) => first.len_utf8(),
            _ => rest.find(|it| Piece::of(it) != piece).unwrap_or(rest.len()),
        };
        all.push((piece, &rest[..end]));
        rest = &rest[end..];
    }
    all
}

pub fn skeleton(text: &str) -> Vec<Piece> {
    pieces(text).into_iter().map(|(piece, _)| piece).collect()
}

fn triples(
    row: &[Piece],
) -> impl Iterator<Item = (Option<Piece>, Piece, Piece)> {
    (1..row.len())
        .map(|at| (at.checked_sub(2).map(|it| row[it]), row[at - 1], row[at]))
}

fn times(sign: char, row: &[Piece]) -> usize {
    row.iter().filter(|&&piece| piece == Piece::Sign(sign)).count()
}

/// Whether each bracket and quotation mark is closed.
fn is_balanced(row: &[Piece]) -> bool {
    let mut open = Vec::new();
    for &piece in row {
        let Piece::Sign(sign) = piece else { continue };
        let closer = BRACKETS.iter().find(|(opener, _)| *opener == sign);
        if open.pop_if(|wanted| *wanted == sign).is_some() {
            continue;
        } else if let Some(&(_, closer)) = closer {
            open.push(closer);
        } else if sign == '"' {
            open.push(sign);
        } else if BRACKETS.iter().any(|(_, closer)| *closer == sign) {
            return false;
        }
    }
    open.is_empty()
}

impl Pattern {
    pub fn of(texts: &[&str]) -> Pattern {
        let rows: Vec<Vec<Piece>> =
            texts.iter().map(|it| skeleton(it)).collect();
        let constant = |piece: &Piece| {
            let &Piece::Sign(sign) = piece else { return None };
            let counts = rows.iter().map(|row| times(sign, row));
            let count = counts.into_iter().all_equal_value().ok()?;
            (sign != ' ').then_some((sign, count))
        };
        let has_letters = rows.iter().flatten().any(|it| *it == Piece::Letters);
        let of_first = BTreeSet::from_iter(rows.iter().take(1).flatten());
        Pattern {
            firsts: rows.iter().flat_map(|row| row.first()).copied().collect(),
            lasts: rows.iter().flat_map(|row| row.last()).copied().collect(),
            triples: rows.iter().flat_map(|row| triples(row)).collect(),
            constant_signs: of_first.into_iter().filter_map(constant).collect(),
            is_balanced: rows.iter().all(|row| is_balanced(row)),
            fewest: rows
                .iter()
                .map(Vec::len)
                .min()
                .filter(|_| !has_letters)
                .unwrap_or(1),
        }
    }

    pub fn is_one_piece(&self) -> bool {
        self.triples.is_empty()
    }

    /// Every piece that it may have.
    pub fn pieces(&self) -> BTreeSet<Piece> {
        let later = self.triples.iter().map(|&(_, _, piece)| piece);
        later.chain(self.firsts.iter().copied()).collect()
    }

    pub fn allows(&self, row: &[Piece]) -> bool {
        row.len() >= self.fewest
            && row.first().is_some_and(|first| self.firsts.contains(first))
            && row.last().is_some_and(|last| self.lasts.contains(last))
            && triples(row).all(|triple| self.triples.contains(&triple))
            && self
                .constant_signs
                .iter()
                .all(|(&sign, &n)| times(sign, row) == n)
            && (!self.is_balanced || is_balanced(row))
    }

    pub fn admit(&mut self, row: &[Piece]) {
        self.firsts.extend(row.first());
        self.lasts.extend(row.last());
        self.triples.extend(triples(row));
    }

    /// Stops at the first chance after so many pieces.
    pub fn draw(&self, wanted: usize, rng: &mut ChaCha8Rng) -> Vec<Piece> {
        let mut row = Vec::from_iter(
            Vec::from_iter(&self.firsts).choose(rng).map(|it| **it),
        );
        while row.len() < wanted + 20
            && !(row.len() >= wanted && self.allows(&row))
        {
            let before = row.len().checked_sub(2).map(|at| row[at]);
            let fitting = self.triples.iter().filter(|(first, second, _)| {
                *first == before && Some(second) == row.last()
            });
            let next: Vec<Piece> =
                fitting.map(|&(_, _, third)| third).collect();
            if next.is_empty() {
                break;
            }
            row.push(next[rng.random_range(0..next.len() as u32) as usize]);
        }
        row
    }
}
