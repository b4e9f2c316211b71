//! Reads what a program meant to say, however it spelt it.

use crate::games::binairo::dialogue::{Notice, Prompt};
use crate::games::binairo::rules::{Board, SHAPE, SIDE, Symbol};
use crate::support::text::closest;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phrase {
    Notice(Notice),
    Prompt(Prompt),
}

const PHRASES: [(Phrase, &str); 12] = [
    (Phrase::Prompt(Prompt::Move), "move-prompt"),
    (Phrase::Prompt(Prompt::Menu), "menu-prompt"),
    (Phrase::Prompt(Prompt::Seed), "seed-prompt"),
    (Phrase::Prompt(Prompt::Input), "input-prompt"),
    (Phrase::Notice(Notice::BadSeed), "bad-seed"),
    (Phrase::Notice(Notice::WrongSize), "wrong-size"),
    (Phrase::Notice(Notice::WrongCharacter), "wrong-character"),
    (Phrase::Notice(Notice::OutOfBoard), "out-of-board"),
    (Phrase::Notice(Notice::InvalidInput), "invalid-input"),
    (Phrase::Notice(Notice::CantAdd), "cant-add"),
    (Phrase::Notice(Notice::Won), "you-won"),
    (Phrase::Notice(Notice::Quitting), "quitting"),
];

impl Phrase {
    pub fn closest_to(line: &str) -> Option<Phrase> {
        if !line.contains(char::is_alphabetic) {
            return None;
        }
        let phrases = PHRASES.iter().map(|&(phrase, _)| phrase);
        let exact = phrases.clone().find(|phrase| phrase.text() == line);
        exact.or_else(|| closest(line, phrases.map(|it| (it, it.text()))))
    }

    pub fn name(self) -> &'static str {
        PHRASES.iter().find(|it| it.0 == self).map_or("text", |it| it.1)
    }

    fn text(self) -> &'static str {
        match self {
            Phrase::Notice(message) => message.text(),
            Phrase::Prompt(prompt) => prompt.text(),
        }
    }
}

pub struct Answer {
    pub messages: Vec<Notice>,
    pub prompt: Option<Prompt>,
    /// Whether there is something like a board, even one that cannot be read.
    pub shows_board: bool,
    pub board: Option<Board>,
    /// The side of the board, if a square one is drawn.
    pub side: Option<usize>,
}

impl Answer {
    pub fn read(text: &str) -> Answer {
        let (mut messages, mut prompt) = (Vec::new(), None);
        for line in text.lines() {
            // A message that lacks its line end runs into the prompt.
            let (first, second) = split_before_prompt(line);
            for phrase in [first, second].map(Phrase::closest_to) {
                match phrase {
                    Some(Phrase::Notice(it)) => messages.push(it),
                    Some(Phrase::Prompt(it)) => prompt = Some(it),
                    None => {}
                }
            }
        }
        let numbered = text.lines().filter(|line| {
            line.trim_start_matches(['|', ' ']).starts_with(char::is_numeric)
        });
        let shows_board = numbered.count() >= SIDE;
        Answer {
            messages,
            prompt,
            shows_board,
            board: read_board(text),
            side: read_side(text),
        }
    }

    pub fn says(&self, message: Notice) -> bool {
        self.messages.contains(&message)
    }
}

fn split_before_prompt(line: &str) -> (&str, &str) {
    let prompts = [Prompt::Move, Prompt::Menu];
    let start = prompts.iter().find_map(|it| line.find(it.text().trim_end()));
    line.split_at(start.unwrap_or(0))
}

/// The rows are numbered. The columns are counted by their numbers, or by the
/// width of a row.
fn read_side(text: &str) -> Option<usize> {
    let numbers = |line: &str| -> Vec<usize> {
        line.split(['|', ' ']).filter_map(|word| word.parse().ok()).collect()
    };
    let rows = text.lines().filter_map(cells_of);
    let widths: Vec<_> = rows.map(|cells| cells.chars().count()).collect();
    let side = widths.len();
    let is_heading = |line: &str| numbers(line).into_iter().eq(1..=side);
    let is_square = widths.iter().all(|&width| width == 2 * side + 1)
        || text.lines().any(is_heading);
    (side > 1 && is_square).then_some(side)
}

/// What follows a row's number.
fn cells_of(line: &str) -> Option<&str> {
    let [_, label, cells, ..] = line.split('|').collect::<Vec<_>>()[..] else {
        return None;
    };
    label.trim().parse::<u8>().ok().map(|_| cells)
}

fn read_board(text: &str) -> Option<Board> {
    let rows: Vec<_> = text.lines().filter_map(read_row).collect();
    (rows.len() == SIDE)
        .then(|| Board::from_fn(SHAPE, |cell| rows[cell.row][cell.column]))
}

/// Only a row whose cells stand in their columns can be read, since an empty
/// cell is blank space.
fn read_row(line: &str) -> Option<Vec<Option<Symbol>>> {
    let cells: Vec<char> = cells_of(line)?.chars().collect();
    let is_aligned = cells.len() == 2 * SIDE + 1
        && cells.iter().step_by(2).all(|&gap| gap == ' ');
    let read = |&cell: &char| match cell {
        ' ' | '.' | '_' | '-' => Some(None),
        _ => Symbol::from_digit(cell).map(Some),
    };
    is_aligned.then(|| cells.iter().skip(1).step_by(2).map(read).collect())?
}
