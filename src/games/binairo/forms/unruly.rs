//! Unruly's game ids, such as `6x6:CAddDCHAbg`.
//!
//! The size may be followed by `u` for the third rule, and by `d` and a letter
//! for a difficulty. Each letter after the colon skips empty cells, `a` none
//! and `y` 24, and then puts a 0, or a 1 if it is a capital. `z` only skips 25.
//! The last letter puts its symbol just past the board's end.

use super::{EMPTY_SIGNS, Malformed, check_side, square};
use crate::games::binairo::rules::{Puzzle, Rules, Symbol};
use crate::support::text::quote;

const LONG_SKIP: u8 = b'z' - b'a';

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("{} is not a size such as 6x6", quote(.0))]
    Size(String),
    #[error("the board is {0}×{1}, and only square ones are taken")]
    NotSquare(usize, usize),
    #[error("this is Unruly's random seed, which only Unruly can unfold")]
    Seed,
    #[error("{} after the colon is not a letter", quote(&.0.to_string()))]
    Character(char),
    #[error("the letters describe {described} cells, but the board has {area}")]
    Length { described: usize, area: usize },
}

pub fn is_id(line: &str) -> bool {
    line.split_once([':', '#']).is_some_and(|(size, _)| {
        size.starts_with(|letter: char| letter.is_ascii_digit())
            && size.len() < 12
            && !size.contains(' ')
            && !size.contains(EMPTY_SIGNS)
    })
}

pub fn parse(id: &str) -> Result<Puzzle, Malformed> {
    let (size, letters) = id.split_once(':').ok_or(Fault::Seed)?;
    let (side, rules) = parse_size(size)?;
    let area = check_side(side)?.pow(2);
    let mut cells = Vec::new();
    for letter in letters.chars() {
        if !letter.is_ascii_alphabetic() {
            return Err(Fault::Character(letter).into());
        }
        let skip = letter.to_ascii_lowercase() as u8 - b'a';
        cells.resize(cells.len() + usize::from(skip), None);
        if skip < LONG_SKIP {
            cells.push(Some(Symbol::BOTH[usize::from(letter.is_uppercase())]));
        }
    }
    cells.pop();
    if cells.len() != area {
        return Err(Fault::Length { described: cells.len(), area }.into());
    }
    Ok(Puzzle { board: square(&cells)?, rules })
}

fn parse_size(text: &str) -> Result<(usize, Rules), Fault> {
    let size = text.split_once('d').map_or(text, |(size, _difficulty)| size);
    let (size, rules) = match size.strip_suffix('u') {
        Some(size) => (size, Rules::DistinctLines),
        None => (size, Rules::Course),
    };
    let (width, height) = size.split_once('x').unwrap_or((size, size));
    match (width.parse(), height.parse()) {
        (Ok(width), Ok(height)) if width == height => Ok((width, rules)),
        (Ok(width), Ok(height)) => Err(Fault::NotSquare(width, height)),
        _ => Err(Fault::Size(text.to_owned())),
    }
}

pub fn write(Puzzle { board, rules }: &Puzzle) -> String {
    let third_rule = if *rules == Rules::DistinctLines { "u" } else { "" };
    let mut id = format!("{0}x{0}{third_rule}:", board.side());
    let cells = board.shape().cells().map(|cell| board[cell]);
    let mut skipped = 0;
    for cell in cells.chain([Some(Symbol::Zero)]) {
        let Some(symbol) = cell else {
            skipped += 1;
            continue;
        };
        let first = if symbol == Symbol::One { b'A' } else { b'a' };
        let long = usize::from(LONG_SKIP);
        let skips = std::iter::repeat_n(LONG_SKIP, skipped / long)
            .chain([(skipped % long) as u8]);
        id.extend(skips.map(|skip| char::from(first + skip)));
        skipped = 0;
    }
    id
}
