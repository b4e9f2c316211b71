//! The forms in which puzzles are read and written. `docs/puzzles.md` shows
//! each.

mod reader;
mod unruly;

pub use reader::Reader;

use super::notation::INPUT_LENGTH;
use super::rules::{Board, Puzzle, Rules, SIDE, Symbol};
use super::solver::MOST_SIDE;
use crate::games::grid::Shape;
use crate::support::text::{count, quote};

const EMPTY: char = '.';
/// What is read as an empty cell. Only `EMPTY` is written.
pub const EMPTY_SIGNS: [char; 2] = [EMPTY, '-'];
const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Form {
    /// All cells on one line: 0, 1, and . or - for an empty one
    Line,
    /// The same, a row a line
    Rows,
    /// The course's 38 characters, for 6×6
    Course,
    /// A game id of Unruly, in Simon Tatham's collection
    Unruly,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Malformed {
    #[error(
        "character {place} is {}, which is no cell. Use 0, 1, and . or - \
         for an empty cell",
    quote(&character.to_string()))]
    Character { character: char, place: usize },
    #[error("`-1` is no cell. Use 0, 1, and . or - alone for an empty cell")]
    MinusOne,
    #[error(
        "{} cannot make a square with an even side, as 16, 36 or 64 do. Count \
         them again",
    count(*.0, "cell"))]
    Length(usize),
    #[error(
        "{0} cells are too few for a puzzle. If they are one row of it, add \
         --input rows"
    )]
    LoneRow(usize),
    #[error(
        "a side of {0} is not even, or not from 2 to {MOST_SIDE}. Use such a \
         size"
    )]
    Side(usize),
    #[error(
        "{0} cells are too many for a row. If they are a whole puzzle, leave \
         out --input rows"
    )]
    LongRow(usize),
    #[error(
        "this row has {}. Give it an even number, from 2 to {MOST_SIDE}",
    count(*.0, "cell"))]
    RowLength(usize),
    #[error(
        "the course's form has 36 cells between its quotes, and this has {0}. \
         Check the spaces, which are the empty cells"
    )]
    CourseLength(usize),
    #[error(
        "this row has {}, but the first has {side}. Make them equally long",
    count(*cells, "cell"))]
    Ragged { cells: usize, side: usize },
    #[error(
        "the puzzle ends after {} of its {side}. Add the rest, with no empty \
         line between",
    count(*rows, "row"))]
    FewRows { rows: usize, side: usize },
    #[error("more text follows the puzzle. Give one puzzle, and nothing else")]
    Surplus,
    #[error("{0}. Copy the game id again, from Game > Specific in Unruly")]
    Unruly(#[from] unruly::Fault),
}

impl Malformed {
    /// For a text whose form nobody chose, so that no flag can be the cure.
    pub fn in_play(self) -> String {
        match self {
            Malformed::LoneRow(cells) | Malformed::LongRow(cells) => {
                Malformed::Length(cells).to_string()
            }
            other => other.to_string(),
        }
    }
}

impl Form {
    /// The text ends in a line break; rows end in an empty line.
    pub fn write(self, puzzle: &Puzzle) -> String {
        let Puzzle { board, .. } = puzzle;
        match self {
            Form::Line => board.to_line(EMPTY) + "\n",
            Form::Course => board.to_input() + "\n",
            Form::Unruly => unruly::write(puzzle) + "\n",
            Form::Rows => board.rows().join("\n") + "\n\n",
        }
    }

    /// A warning, if what is written would lack one of the rules.
    pub fn loss(self, rules: Rules) -> Option<&'static str> {
        (self != Form::Unruly && rules == Rules::DistinctLines).then_some(
            "only Unruly's ids record the third rule, and the course's game \
             lacks it. Solve or play these with --distinct-lines, or they may \
             have more solutions",
        )
    }

    /// Whether a board with this side can be written so.
    pub fn check_side(self, side: usize) -> Result<(), String> {
        if self == Form::Course && side != SIDE {
            return Err(format!(
                "the course's game is 6×6, and this is {side}×{side}. Use that \
                 size, or another form"
            ));
        }
        Ok(())
    }
}

/// A puzzle in any of the forms that take one line. No two of them look alike.
pub fn parse_line(line: &str) -> Result<Puzzle, Malformed> {
    if unruly::is_id(line.trim()) {
        return unruly::parse(line.trim());
    }
    let board = match course_board(line) {
        Some(board) => board,
        None => square(&plain_cells(line)?)?,
    };
    Ok(Puzzle { board, rules: Rules::Course })
}

pub fn check_side(side: usize) -> Result<usize, Malformed> {
    let fits = side.is_multiple_of(2) && (2..=MOST_SIDE).contains(&side);
    if fits { Ok(side) } else { Err(Malformed::Side(side)) }
}

/// The course takes anything for its two quotes, and a shell takes them away.
/// Without a space, though, 38 characters are more likely miscounted cells.
fn course_board(line: &str) -> Option<Board> {
    // Web pages keep runs of spaces by making them unbreakable.
    let line = line.replace('\u{a0}', " ");
    let forms = [line.trim().to_owned(), line.clone(), format!("\"{line}\"")];
    let is_course =
        |it: &&String| it.chars().count() == INPUT_LENGTH && it.contains(' ');
    forms.iter().filter(is_course).find_map(|it| Board::from_input(it).ok())
}

/// Spaces between cells are refused, since they may be meant as empty ones.
fn plain_cells(line: &str) -> Result<Vec<Option<Symbol>>, Malformed> {
    let trimmed = line.trim();
    let quoted =
        trimmed.strip_prefix(QUOTES).and_then(|it| it.strip_suffix(QUOTES));
    let inner = quoted.unwrap_or(trimmed);
    let is_course =
        quoted.is_some() && inner.contains(' ') && !inner.contains(EMPTY_SIGNS);
    let cells = cells(line, |sign| {
        let is_around = !inner.contains(sign);
        (sign.is_whitespace() || QUOTES.contains(&sign)) && is_around
            || sign == ' ' && is_course
    })?;
    match is_course {
        true => Err(Malformed::CourseLength(inner.chars().count())),
        false => Ok(cells),
    }
}

/// The cells of a line, less the characters that are only layout.
fn cells(
    line: &str,
    is_layout: impl Fn(char) -> bool,
) -> Result<Vec<Option<Symbol>>, Malformed> {
    let mut cells = Vec::new();
    for (place, character) in (1..).zip(line.chars()) {
        match (character, Symbol::from_digit(character)) {
            (_, Some(symbol)) => cells.push(Some(symbol)),
            _ if EMPTY_SIGNS.contains(&character) => cells.push(None),
            // What word processors make of three dots.
            ('…', _) => cells.extend([None; 3]),
            _ if is_layout(character) => {}
            _ => return Err(Malformed::Character { character, place }),
        }
    }
    Ok(cells)
}

fn square(cells: &[Option<Symbol>]) -> Result<Board, Malformed> {
    let (length, side) = (cells.len(), cells.len().isqrt());
    if side * side != length || !side.is_multiple_of(2) {
        let is_row = check_side(length).is_ok();
        return Err(if is_row {
            Malformed::LoneRow(length)
        } else {
            Malformed::Length(length)
        });
    }
    let shape = Shape::square(check_side(side)?);
    Ok(Board::from_fn(shape, |at| cells[at.row * side + at.column]))
}

#[cfg(test)]
mod tests;

#[cfg(test)]
mod properties;
