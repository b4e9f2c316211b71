//! Samples that are cut into parts, and what those parts look like.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::BETWEEN_LINES;
use super::learn::{Sample, Spot, is_number};
use super::numbers::parse;
use super::pattern::{Piece, skeleton};

const MOST_KINDS_OF_CELL: usize = 8;

/// One sample, cut into parts.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub spot: Spot,
    pub parts: &'a [Sample<'a>],
}

/// The rows that are to get one form.
pub struct Table<'a> {
    pub rows: Vec<Row<'a>>,
    pub separator: &'static str,
}

/// What a part looks like. Numbers are all alike, and so are rows of words and
/// runs of signs. A lone number is unlike a row of them.
fn kind(part: &Sample) -> Vec<Vec<Piece>> {
    let fields =
        part.text.split([' ', ',', ';', '\t', '|']).filter(|it| !it.is_empty());
    let kind = |text: &str| match parse(text).is_some() {
        true => vec![Piece::Digits],
        false if !text.contains(char::is_alphanumeric) => Vec::new(),
        false => skeleton(text),
    };
    let mut kinds = Vec::from_iter(fields.map(kind).dedup());
    if kinds == [[Piece::Digits]] && parse(part.text.trim()).is_none() {
        kinds.push(vec![Piece::Digits]);
    }
    kinds
}

pub fn kinds<'a>(
    parts: impl Iterator<Item = &'a Sample<'a>>,
) -> BTreeSet<Vec<Vec<Piece>>> {
    parts.map(kind).collect()
}

impl<'a> Table<'a> {
    pub fn parts(&self) -> impl Iterator<Item = &'a Sample<'a>> + Clone {
        self.rows.iter().flat_map(|row| row.parts)
    }

    pub fn column(&self, at: usize) -> Vec<Sample<'a>> {
        self.rows.iter().flat_map(|row| row.parts.get(at)).copied().collect()
    }

    pub fn has_lines(&self) -> bool {
        self.separator == BETWEEN_LINES
    }

    pub fn with(&self, rows: impl Iterator<Item = Row<'a>>) -> Table<'a> {
        Table { rows: rows.collect(), separator: self.separator }
    }

    pub fn split_first(&self) -> Option<(Vec<Sample<'a>>, Table<'a>)> {
        let rest = self.rows.iter().map(|row| {
            let (first, parts) = row.parts.split_first()?;
            let offset = first.spot.offset + first.text.len();
            Some(Row { spot: Spot { offset, ..row.spot }, parts })
        });
        let rest: Vec<Row> = rest.collect::<Option<_>>()?;
        Some((self.column(0), self.with(rest.into_iter())))
    }

    pub fn split_last(&self) -> Option<(Table<'a>, Vec<Sample<'a>>)> {
        let split = self.rows.iter().map(|row| {
            let (last, parts) = row.parts.split_last()?;
            Some((Row { parts, ..*row }, *last))
        });
        let (rest, lasts): (Vec<Row>, _) = split.collect::<Option<_>>()?;
        Some((self.with(rest.into_iter()), lasts))
    }

    /// Whether these are the same in every row, and none of its parts is.
    pub fn lacks_constant(&self, outer: &[Sample]) -> bool {
        outer.len() > 1
            && outer.iter().map(|it| it.text).all_equal()
            && self.parts().all(|part| part.text != outer[0].text)
    }

    pub fn lacks_kind_of(&self, outer: &[Sample]) -> bool {
        kinds(self.parts()).is_disjoint(&kinds(outer.iter()))
    }

    /// Whether the same word of each head says how many parts its row has.
    pub fn is_counted_by(&self, heads: &[Sample]) -> bool {
        let says = |nth: usize, less: usize| {
            heads.iter().zip(&self.rows).all(|(head, row)| {
                let word = head.text.split(' ').nth(nth);
                word.and_then(|it| it.parse().ok())
                    == Some(row.parts.len() + less)
            })
        };
        let is_telling = self.parts().count() > self.rows.len();
        is_telling
            && (0..3).any(|nth| {
                says(nth, 0)
                    || self.has_lines() && self.rows.len() > 1 && says(nth, 1)
            })
    }

    /// Whether each head says how many words the next line has.
    pub fn is_measured_by(&self, heads: &[Sample]) -> bool {
        heads.iter().zip(&self.rows).all(|(head, row)| {
            let words = row
                .parts
                .first()
                .map(|it| it.text.split_whitespace().count().to_string());
            head.text.split(' ').any(|it| Some(it) == words.as_deref())
        }) && self.column(0).iter().any(|it| it.text.contains(' '))
    }

    /// Whether its lines are those of a maze, or of a game's board.
    pub fn is_board(&self) -> bool {
        let boards = self
            .rows
            .iter()
            .map(|row| row.parts.iter().map(|it| it.text).collect_vec());
        self.has_lines() && is_board(&boards.collect_vec())
    }

    /// Whether some line inside it counts what follows it.
    pub fn has_sections(&self) -> bool {
        let counts = |parts: &[Sample]| {
            let count: usize = parts[0].text.parse().ok()?;
            let following = parts[1..].iter().take_while(|it| !is_number(it));
            let width = parts.get(1)?.text.split(' ').count();
            Some(count == following.count() || count == width && width > 1)
        };
        self.rows.iter().any(|row| {
            (0..row.parts.len())
                .any(|at| counts(&row.parts[at..]) == Some(true))
        })
    }
}

pub fn cut<'a>(
    samples: &[Sample<'a>],
    separator: &str,
) -> Vec<Vec<Sample<'a>>> {
    let parts = |sample: &Sample<'a>| {
        let parts = sample.text.split(separator).map(|part| sample.part(part));
        // A second blank between two words means nothing.
        let is_part = |it: &Sample| {
            !(it.text.is_empty()
                && (separator == " " || sample.text.is_empty()))
        };
        parts.filter(is_part).collect()
    };
    samples.iter().map(parts).collect()
}

pub fn is_prose(table: &Table) -> bool {
    !table
        .parts()
        .any(|part| part.text.contains(|it: char| it.is_ascii_digit()))
}

/// The rows of a maze or a game's board have rules that no row shows. Only a
/// field of two signs with no wall round it is taken to have none.
pub fn is_board(boards: &[Vec<&str>]) -> bool {
    let cells =
        BTreeSet::from_iter(boards.iter().flatten().flat_map(|it| it.chars()));
    let is_even = |rows: &Vec<&str>| {
        rows.len() > 1
            && rows
                .iter()
                .map(|it| it.len())
                .all_equal_value()
                .is_ok_and(|it| it > 2)
    };
    let has_wall = |rows: &Vec<&str>| {
        rows[0].chars().all_equal() && rows.first() == rows.last()
    };
    let is_free =
        |it: &BTreeSet<char>| it.len() <= 2 && !boards.iter().all(has_wall);
    boards.iter().all(is_even)
        && cells.len() <= MOST_KINDS_OF_CELL
        && cells
            .iter()
            .any(|it| !it.is_alphanumeric() && !" ,;-:".contains(*it))
        && cells.iter().filter(|it| it.is_ascii_digit()).count() < 3
        && !is_free(&cells)
}
