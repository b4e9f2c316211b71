//! What the screen asks of a game.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::controls::{Action, Key};
use super::field::Field;
use super::file::GameFile;
use crate::games::grid::{Cell, Shape};
use crate::play::PlayError;
use crate::support::text::capitalised;

pub trait Game: Sized + Send + 'static {
    /// As it is typed on the command line.
    const NAME: &str;
    /// The rules, in a sentence or two.
    const RULES: &str;
    /// The keys that only this game has.
    const KEYS: &[Key];
    /// The marks that need explaining, each with a symbol to show it on.
    const LEGEND: &[(Look, &str)];
    /// The symbols that a player chooses between, if there is a choice.
    const SYMBOLS: &[Piece] = &[];

    type Setup: Setup<Self> + Send;
    /// The game's part of a saved file.
    type Saved: PartialEq + Serialize + DeserializeOwned;

    fn shape(&self) -> Shape;
    /// Its size, and what else sets it apart from other games of its kind.
    fn subtitle(&self) -> String;
    fn look(&self, cell: Cell) -> Look;
    /// How the game stands.
    fn status(&self, cursor: Cell) -> Remark;
    fn is_over(&self) -> bool;
    /// Whether the player has made a move, even if it was undone.
    fn has_begun(&self) -> bool;
    /// How many moves stand.
    fn moves_made(&self) -> usize;
    fn first_cursor(&self) -> Cell;

    fn title(&self) -> String {
        format!("{} {}", capitalised(Self::NAME), self.subtitle())
    }

    fn act(&mut self, action: Action, cursor: Cell) -> Remark;

    fn is_computers_turn(&self) -> bool {
        false
    }

    /// Makes the computer's move. `None` if it is not the computer's turn.
    fn let_computer_move(&mut self) -> Option<Cell> {
        None
    }

    fn save(&self) -> Self::Saved;
    fn resume(saved: Self::Saved) -> Result<Self, String>;
    fn transcript(&self) -> Result<GameFile, String>;
}

/// The choices that make a new game.
pub trait Setup<G> {
    /// `fits` tells whether the terminal has room for a board.
    fn fields(&mut self, fits: &dyn Fn(Shape) -> bool) -> Vec<Field<'_>>;

    /// Each call gives another game, if chance has a part in it.
    fn start(&mut self) -> Result<G, String>;

    /// Takes text that is pasted where no field awaits it. False if it is of no
    /// use.
    fn paste(&mut self, _text: &str) -> bool {
        false
    }

    /// Whether keys that came all at once are a paste that the terminal did not
    /// announce.
    fn looks_pasted(_text: &str) -> bool {
        false
    }
}

/// How a cell is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Look {
    pub piece: Option<Piece>,
    pub emphasis: Emphasis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Piece {
    pub symbol: char,
    /// Which of the game's two symbols it is, for its colour.
    pub is_first: bool,
}

impl Piece {
    pub const fn marked(self, emphasis: Emphasis) -> Look {
        Look { piece: Some(self), emphasis }
    }
}

/// Why a cell stands out. Each has characters of its own, so that none depends
/// on colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Emphasis {
    #[default]
    Plain,
    Given,
    LastMove,
    Winning,
    /// It forbids a move, or is wrong.
    Culprit,
    Hinted,
    /// A hint's reason speaks of it.
    Evidence,
    /// A trial would put this here.
    Supposed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tone {
    #[default]
    Plain,
    Good,
    Advice,
    Bad,
}

/// Words under the board, and the cells that they point at.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Remark {
    pub tone: Tone,
    pub text: String,
    /// The last for a cell counts. One with no piece leaves the cell's own.
    pub looks: Vec<(Cell, Look)>,
    pub cursor: Option<Cell>,
}

impl Remark {
    pub fn new(tone: Tone, text: impl ToString) -> Remark {
        Remark { tone, text: text.to_string(), ..Remark::default() }
    }

    pub fn of_error(error: PlayError) -> Remark {
        Remark::new(Tone::Bad, capitalised(&format!("{error}.")))
    }

    /// After an undo or a redo, the cursor goes to the cell that changed.
    pub fn of_travel(changed: Option<Cell>, verb: &str) -> Remark {
        match changed {
            Some(cell) => Remark::default().going_to(cell),
            None => {
                Remark::new(Tone::Plain, format!("There is nothing to {verb}."))
            }
        }
    }

    pub fn marking(
        mut self,
        emphasis: Emphasis,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Remark {
        self.looks.extend(
            cells.into_iter().map(|it| (it, Look { piece: None, emphasis })),
        );
        self
    }

    pub fn going_to(self, cell: Cell) -> Remark {
        Remark { cursor: Some(cell), ..self }
    }
}
