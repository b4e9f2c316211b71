//! The course's dialogue, as a state machine with no I/O.

use std::ops::RangeInclusive;

use super::rules::{Board, Ending, Game, Line, Refusal, Way};
use crate::dialogue::{Dialogue, Reply, is_blank};
use crate::games::grid::{Cell, Shape};

pub const SIDES: RangeInclusive<usize> = 5..=9;

const OPENING: &str = "Let's play Gomoku! :)\n\n\
    Please enter the size of the board.\nHeight? [5-9]\n";

/// One run of the course's Gomoku program.
#[derive(Clone, Debug, Default)]
pub struct Gomoku {
    stage: Stage,
}

#[derive(Clone, Debug, Default)]
enum Stage {
    #[default]
    Height,
    Width {
        height: usize,
    },
    Playing {
        game: Game,
        /// The row of a move whose column has not been typed yet.
        row: Option<i64>,
    },
}

/// What a typed word did. The printed text follows from this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Event {
    /// Nothing is printed: the move is not whole yet, or the game is over.
    Silence,
    SideRefused,
    HeightSet,
    Started,
    Refused(Refusal),
    Placed(Cell),
}

impl Gomoku {
    /// A program that is about to ask for the height.
    pub fn new() -> Gomoku {
        Gomoku::default()
    }

    pub(super) fn game(&self) -> Option<&Game> {
        match &self.stage {
            Stage::Playing { game, .. } => Some(game),
            _ => None,
        }
    }

    pub(super) fn is_over(&self) -> bool {
        self.game().is_some_and(|game| game.ending.is_some())
    }

    pub(super) fn awaits_column(&self) -> bool {
        matches!(self.stage, Stage::Playing { row: Some(_), .. })
    }

    pub(super) fn step(&mut self, word: &str) -> Event {
        // A word that is no number counts as one that is out of range.
        let number = word.parse::<i32>().map_or(0, i64::from);
        let side = number.try_into().ok().filter(|it| SIDES.contains(it));
        match (&mut self.stage, side) {
            (Stage::Playing { game, row }, _) => play(game, row, number),
            (_, None) => Event::SideRefused,
            (Stage::Height, Some(height)) => {
                self.stage = Stage::Width { height };
                Event::HeightSet
            }
            (&mut Stage::Width { height }, Some(width)) => {
                let game = Game::new(Shape { height, width });
                self.stage = Stage::Playing { game, row: None };
                Event::Started
            }
        }
    }

    fn text_after(&self, event: Event) -> String {
        match (event, self.game()) {
            (Event::SideRefused, _) => "Invalid input. Try again.\n".into(),
            (Event::HeightSet, _) => "Width? [5-9]\n".into(),
            (Event::Silence, _) | (_, None) => String::new(),
            (Event::Refused(_), Some(game)) => question(game),
            (Event::Started | Event::Placed(_), Some(game)) => {
                format!("\n{}\n{}", picture(&game.board), status(game))
            }
        }
    }
}

impl Dialogue for Gomoku {
    fn opening(&self) -> Reply {
        Reply { text: OPENING.to_owned(), ended: false }
    }

    fn reply(&mut self, line: &str) -> Reply {
        let mut text = String::new();
        for word in words(line) {
            let event = self.step(word);
            text += &self.text_after(event);
        }
        Reply { text, ended: self.is_over() }
    }
}

pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_blank).filter(|word| !word.is_empty())
}

fn play(game: &mut Game, pending: &mut Option<i64>, number: i64) -> Event {
    if game.ending.is_some() {
        return Event::Silence;
    }
    let Some(row) = pending.take() else {
        *pending = Some(number);
        return Event::Silence;
    };
    let Some(cell) = game.board.shape().cell(row - 1, number - 1) else {
        return Event::Refused(Refusal::Outside);
    };
    game.place(cell).map_or_else(Event::Refused, |()| Event::Placed(cell))
}

/// Every line ends in a space, as in the course's program.
fn picture(board: &Board) -> String {
    let Shape { height, width } = board.shape();
    let mut text = "  ".to_owned();
    text.extend(('1'..).take(width).flat_map(|label| [label, ' ']));
    for (row, label) in ('1'..).take(height).enumerate() {
        text.extend(['\n', label, ' ']);
        for column in 0..width {
            let content = board[Cell { row, column }];
            text.extend([content.map_or('.', char::from), ' ']);
        }
    }
    text + "\n"
}

fn status(game: &Game) -> String {
    match &game.ending {
        Some(Ending::Draw) => "DRAW!! @_@\n".to_owned(),
        Some(Ending::Win { player, lines }) => {
            let ways: String =
                ways(lines).map(|way| format!("{way}ly ")).collect();
            format!("Player {} has won {ways}!!!\n", player.number())
        }
        None => format!(
            "Player {}, your turn! What's your move?\n{}",
            char::from(game.to_move()),
            question(game)
        ),
    }
}

/// The ways that the lines go, each once, in the dialogue's order.
pub(super) fn ways(lines: &[Line]) -> impl Iterator<Item = Way> {
    let goes = |way: &Way| lines.iter().any(|it| it.direction.way() == *way);
    Way::ALL.into_iter().filter(goes)
}

fn question(game: &Game) -> String {
    let Shape { height, width } = game.board.shape();
    format!("Enter row and column. [1-{height}] [1-{width}]\n")
}
