//! The course's dialogue, as a state machine with no I/O.

use super::notation::BadInput;
use super::rules::{Board, Move, Refusal, SHAPE, Symbol};
use super::seeds::{Library, is_bad};
use crate::dialogue::{Dialogue, Reply, is_blank};

/// One run of the course's Binairo program.
#[derive(Clone, Debug)]
pub struct Binairo {
    pub(super) board: Board,
    /// What the next line answers, or `None` once the game is over.
    pub(super) prompt: Option<Prompt>,
    /// The column of a move whose row has not been typed yet.
    column: Option<u32>,
    library: Library,
    /// The course's program asks again after an empty line at the menu.
    pub(super) skips_empty_choice: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Prompt {
    Menu,
    Seed,
    Input,
    Move,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Notice {
    BadSeed,
    WrongSize,
    WrongCharacter,
    OutOfBoard,
    InvalidInput,
    CantAdd,
    Won,
    Quitting,
}

/// What a typed line did. The printed text follows from this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Event {
    /// Nothing is printed: the answer is not whole yet, or the game is over.
    Silence,
    MenuRepeated,
    Chose(Prompt),
    BadSeed,
    BadInput(BadInput),
    Seeded,
    Prepared,
    OutOfBoard,
    InvalidSymbol,
    Refused(Move, Refusal),
    Added(Move),
    Quit,
}

impl Prompt {
    pub fn text(self) -> &'static str {
        match self {
            Prompt::Menu => "Select start (R for random, I for input): ",
            Prompt::Seed => "Enter a seed value: ",
            Prompt::Input => "Input: ",
            Prompt::Move => {
                "Enter two coordinates and a fill symbol, or q to quit: "
            }
        }
    }
}

impl Notice {
    pub fn text(self) -> &'static str {
        match self {
            Notice::BadSeed => "Bad seed",
            Notice::WrongSize => "Wrong size of input",
            Notice::WrongCharacter => "Wrong character",
            Notice::OutOfBoard => "Out of board",
            Notice::InvalidInput => "Invalid input",
            Notice::CantAdd => "Can't add",
            Notice::Won => "You won!",
            Notice::Quitting => "Quitting ...",
        }
    }
}

impl Event {
    pub fn message(self) -> Option<Notice> {
        Some(match self {
            Event::BadSeed => Notice::BadSeed,
            Event::BadInput(BadInput::Size(_)) => Notice::WrongSize,
            Event::BadInput(BadInput::Character(_)) => Notice::WrongCharacter,
            Event::OutOfBoard => Notice::OutOfBoard,
            Event::InvalidSymbol => Notice::InvalidInput,
            Event::Refused(..) => Notice::CantAdd,
            Event::Quit => Notice::Quitting,
            _ => return None,
        })
    }

    pub fn changes_board(self) -> bool {
        matches!(self, Event::Seeded | Event::Prepared | Event::Added(_))
    }
}

impl Binairo {
    /// A program that is about to ask how to start.
    pub fn new() -> Binairo {
        Binairo::built_with(Library::default())
    }

    pub(super) fn built_with(library: Library) -> Binairo {
        Binairo {
            board: Board::empty(SHAPE),
            prompt: Some(Prompt::Menu),
            column: None,
            library,
            skips_empty_choice: false,
        }
    }

    pub(super) fn step(&mut self, line: &str) -> Event {
        let event = match self.prompt {
            None => Event::Silence,
            Some(Prompt::Menu) => self.choose(line),
            Some(Prompt::Seed) => self.start_from_seed(line),
            Some(Prompt::Input) => self.start_from_input(line),
            Some(Prompt::Move) => self.read_move(line),
        };
        self.prompt = match event {
            Event::Chose(prompt) => Some(prompt),
            Event::BadSeed | Event::BadInput(_) => Some(Prompt::Menu),
            Event::Quit => None,
            _ if !event.changes_board() => self.prompt,
            _ if self.is_won() => None,
            _ => Some(Prompt::Move),
        };
        event
    }

    pub(super) fn is_won(&self) -> bool {
        self.board.is_full() && self.board.breaches().next().is_none()
    }

    fn choose(&self, line: &str) -> Event {
        match line {
            "R" | "r" => Event::Chose(Prompt::Seed),
            "I" | "i" => Event::Chose(Prompt::Input),
            "" if self.skips_empty_choice => Event::Silence,
            _ => Event::MenuRepeated,
        }
    }

    fn start_from_seed(&mut self, line: &str) -> Event {
        let seed = number(line);
        if is_bad(seed) {
            return Event::BadSeed;
        }
        self.board = self.library.board(seed);
        Event::Seeded
    }

    fn start_from_input(&mut self, line: &str) -> Event {
        match Board::from_input(line) {
            Ok(board) => self.board = board,
            Err(fault) => return Event::BadInput(fault),
        }
        Event::Prepared
    }

    fn read_move(&mut self, mut line: &str) -> Event {
        while let Some((word, rest)) = first_word(line) {
            match self.column.take() {
                None if word.starts_with(['q', 'Q']) => return Event::Quit,
                None => self.column = Some(number(word)),
                Some(column) => return self.play(column, number(word), rest),
            }
            line = rest;
        }
        Event::Silence
    }

    fn play(&mut self, column: u32, row: u32, rest: &str) -> Event {
        let (row, column) = (i64::from(row) - 1, i64::from(column) - 1);
        let Some(cell) = SHAPE.cell(row, column) else {
            return Event::OutOfBoard;
        };
        let digit = rest.trim_matches(is_blank).parse().ok();
        let Some(symbol) = digit.and_then(Symbol::from_digit) else {
            return Event::InvalidSymbol;
        };
        let play = Move { cell, symbol };
        // A start that already breaks a rule refuses every move.
        let refusal = self.board.refusals(play).first().copied();
        if let Some(why) = refusal.or_else(|| self.board.breaches().next()) {
            return Event::Refused(play, why);
        }
        self.board[cell] = Some(symbol);
        Event::Added(play)
    }

    fn text_after(&self, event: Event) -> String {
        let mut text = String::new();
        let mut message = event.message();
        if event.changes_board() {
            text = self.board.to_picture();
            message = self.is_won().then_some(Notice::Won);
        }
        text.extend(message.into_iter().flat_map(|it| [it.text(), "\n"]));
        if event != Event::Silence {
            text.extend(self.prompt.map(Prompt::text));
        }
        text
    }
}

impl Default for Binairo {
    fn default() -> Binairo {
        Binairo::new()
    }
}

impl Dialogue for Binairo {
    fn opening(&self) -> Reply {
        Reply { text: Prompt::Menu.text().to_owned(), ended: false }
    }

    fn reply(&mut self, line: &str) -> Reply {
        let event = self.step(line);
        Reply { text: self.text_after(event), ended: self.prompt.is_none() }
    }
}

fn first_word(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start_matches(is_blank);
    let (word, rest) = line.split_once(is_blank).unwrap_or((line, ""));
    (!word.is_empty()).then_some((word, rest))
}

/// As in the course's template, a word that is not all digits counts as 0.
pub(super) fn number(word: &str) -> u32 {
    if word.is_empty() || !word.bytes().all(|byte| byte.is_ascii_digit()) {
        return 0;
    }
    word.parse().unwrap_or(u32::MAX)
}
