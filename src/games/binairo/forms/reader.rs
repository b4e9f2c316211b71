//! Takes puzzles from a text, line by line.

use super::{
    Form, Malformed, QUOTES, cells, check_side, course_board, parse_line,
    square,
};
use crate::games::binairo::rules::{Puzzle, Rules, Symbol};
use crate::games::binairo::solver::MOST_SIDE;

pub struct Reader {
    form: Form,
    /// The rows so far of the puzzle that is being read.
    rows: Vec<Vec<Option<Symbol>>>,
    spoilt: Spoilt,
}

/// The rows of a malformed puzzle that are still to be passed over.
#[derive(Clone, Copy)]
enum Spoilt {
    Rows(usize),
    /// Its first row was the bad one, so the next tells how many it has.
    AllButTheFirst,
}

type Read = Option<Result<Puzzle, Malformed>>;

impl Reader {
    pub fn new(form: Form) -> Reader {
        Reader { form, rows: Vec::new(), spoilt: Spoilt::Rows(0) }
    }

    /// The one puzzle of a text in any form, and the line where reading ended.
    pub fn only(text: &str) -> Option<(usize, Result<Puzzle, Malformed>)> {
        let lines =
            text.lines().filter(|it| !it.trim().is_empty() && !is_comment(it));
        let whole_lines = lines.clone().map(parse_line);
        // Rows of 4 or 16 cells look like puzzles; as many as that are rows.
        let areas: Result<Vec<_>, _> = whole_lines
            .map(|it| it.map(|puzzle| puzzle.board.shape().area()))
            .collect();
        let is_rows = lines.clone().count() > 1
            && areas.map_or(true, |it| it[0] == it.len());
        let mut reader =
            Reader::new(if is_rows { Form::Rows } else { Form::Line });
        let mut lines = (1..).zip(lines.chain([""]));
        let (number, read) = lines
            .find_map(|(number, line)| Some((number, reader.read(line)?)))?;
        Some(match lines.find(|(_, line)| !line.is_empty()) {
            Some((next, _)) if read.is_ok() => (next, Err(Malformed::Surplus)),
            _ => (number, read),
        })
    }

    /// The puzzle that this line completes or spoils, if any. An empty line
    /// ends a puzzle, so one must follow the last.
    pub fn read(&mut self, line: &str) -> Read {
        // Files that are joined with `cat` keep their byte order marks.
        let line = line.trim_start_matches('\u{feff}').trim_end_matches('\x1a');
        match line.trim() {
            "" => self.end_rows(),
            _ if is_comment(line) => None,
            _ if self.form == Form::Rows => self.read_row(line),
            _ => Some(parse_line(line)),
        }
    }

    fn end_rows(&mut self) -> Read {
        self.spoilt = Spoilt::Rows(0);
        let rows = std::mem::take(&mut self.rows);
        let side = rows.first()?.len();
        Some(Err(Malformed::FewRows { rows: rows.len(), side }))
    }

    fn read_row(&mut self, line: &str) -> Read {
        let to_pass = match self.spoilt {
            Spoilt::Rows(rows) => rows,
            Spoilt::AllButTheFirst => {
                self.parse_row(line).map_or(0, |it| it.len() - 1)
            }
        };
        if to_pass > 0 {
            self.spoilt = Spoilt::Rows(to_pass - 1);
            return None;
        }
        match self.parse_row(line) {
            Ok(row) => self.rows.push(row),
            Err(fault) => {
                let rows = std::mem::take(&mut self.rows);
                let left = rows.first().map(|it| it.len() - rows.len() - 1);
                self.spoilt = left.map_or(Spoilt::AllButTheFirst, Spoilt::Rows);
                return Some(Err(fault));
            }
        }
        (self.rows.len() == self.rows[0].len()).then(|| {
            let board = square(&std::mem::take(&mut self.rows).concat())?;
            Ok(Puzzle { board, rules: Rules::Course })
        })
    }

    fn parse_row(&self, line: &str) -> Result<Vec<Option<Symbol>>, Malformed> {
        let row = cells(line, is_between_cells)?;
        if is_numbers_with_minus_one(line) {
            return Err(Malformed::MinusOne);
        }
        let cells = row.len();
        match self.rows.first().map(Vec::len) {
            None if cells > MOST_SIDE + 2 => Err(Malformed::LongRow(cells)),
            None if check_side(cells).is_ok() => Ok(row),
            None => Err(Malformed::RowLength(cells)),
            Some(side) if side == cells => Ok(row),
            Some(side) => Err(Malformed::Ragged { cells, side }),
        }
    }
}

fn is_between_cells(sign: char) -> bool {
    sign.is_whitespace() || matches!(sign, ',' | ';') || QUOTES.contains(&sign)
}

/// Programs often print a row as numbers, with -1 for an empty cell or for a
/// symbol. Read as an empty cell and a 1, it would give another puzzle.
fn is_numbers_with_minus_one(row: &str) -> bool {
    let words: Vec<&str> =
        row.split(is_between_cells).filter(|word| !word.is_empty()).collect();
    words.len() > 1
        && words.contains(&"-1")
        && words.iter().all(|word| ["-1", "0", "1"].contains(word))
}

/// The course takes any character for the quotes around a board, `#` too.
fn is_comment(line: &str) -> bool {
    line.trim().starts_with('#') && course_board(line).is_none()
}
