//! A game in progress, wherever it is shown. Each move is kept on disk.

use super::controls::{Action, Command};
use super::file::{GameFile, Purpose};
use super::game::{Game, Look, Remark, Tone};
use super::kept::{KeepError, KeptGames};
use crate::games::grid::Cell;
use crate::support::text::count;

const WOULD_BE_LOST: &str = "The game on the board is on no disk, and would \
    be lost. Save it first, or do the same again to give it up.";

pub struct Playing<G> {
    pub game: G,
    pub cursor: Cell,
    pub remark: Remark,
    kept_games: KeptGames<G>,
    kept: Result<(), KeepError>,
    /// Whether there are moves that only this process has, and that the player
    /// has not been warned of losing.
    has_moves_at_risk: bool,
}

impl<G: Game> Playing<G> {
    /// The game is the last one from now on, even if no move is made in it.
    pub fn new(game: G, mut kept_games: KeptGames<G>) -> Playing<G> {
        let kept = kept_games.keep(&game);
        let remark = match kept {
            Ok(()) => greeting(&game, kept_games.count_earlier()),
            // The warning needs the room.
            Err(_) => Remark::default(),
        };
        let cursor = game.first_cursor();
        let has_moves_at_risk = false;
        Playing { game, cursor, remark, kept_games, kept, has_moves_at_risk }
    }

    /// Returns how keeping the game went, if there is one to go on with.
    pub fn end(self) -> Option<Result<(), KeepError>> {
        self.kept_games.make_own_last();
        (!self.game.is_over()).then_some(self.kept)
    }

    /// Stands for as long as the moves do not reach the disk.
    pub fn warning(&self) -> Option<String> {
        let error = self.kept.as_ref().err()?;
        Some(format!("The game is not kept unless you save it: {error}."))
    }

    pub fn kept_games(&self) -> &KeptGames<G> {
        &self.kept_games
    }

    /// The player has the file, and `news` tells them where.
    pub fn note_written(&mut self, file: &GameFile, news: &str) {
        self.has_moves_at_risk &= file.purpose != Purpose::Save;
        self.remark = match &file.caveat[..] {
            "" => Remark::new(Tone::Good, news),
            caveat => Remark::new(Tone::Advice, format!("{news} {caveat}")),
        };
    }

    /// Refuses once, if leaving would lose moves.
    pub fn leave(&mut self) -> Result<(), Remark> {
        if self.has_moves_at_risk {
            // The folder may have been mended since the last move.
            self.keep();
        }
        match std::mem::take(&mut self.has_moves_at_risk) {
            true => Err(Remark::new(Tone::Bad, WOULD_BE_LOST)),
            false => Ok(()),
        }
    }

    /// How a cell looks while the remark stands.
    pub fn look(&self, cell: Cell) -> Look {
        let look = self.game.look(cell);
        match self.remark.looks.iter().rfind(|(at, _)| *at == cell) {
            Some(&(_, own)) => Look { piece: own.piece.or(look.piece), ..own },
            None => look,
        }
    }

    /// Returns its move, or `None` if it is not the computer's turn.
    pub fn let_computer_move(&mut self) -> Option<Cell> {
        let cell = self.game.let_computer_move()?;
        self.keep();
        Some(cell)
    }

    /// Returns the file that the player asks for, which only the screen knows
    /// how to hand over.
    pub fn follow(&mut self, command: Command) -> Option<GameFile> {
        match command {
            Command::Step(down, right) => self.step(down, right),
            // Nobody may move for the computer.
            Command::Act(_) if self.game.is_computers_turn() => {}
            Command::Act(action) => self.act(action),
            Command::Write(purpose) => {
                match GameFile::of(&self.game, purpose) {
                    Ok(file) => return Some(file),
                    Err(why) => self.remark = Remark::new(Tone::Bad, why),
                }
            }
            // These are about more than this game.
            Command::New | Command::Quit => {}
        }
        None
    }

    fn step(&mut self, down: i64, right: i64) {
        let moved = |at: usize, by: i64, length: usize| {
            (at as i64 + by).clamp(0, length as i64 - 1) as usize
        };
        let shape = self.game.shape();
        self.cursor = Cell {
            row: moved(self.cursor.row, down, shape.height),
            column: moved(self.cursor.column, right, shape.width),
        };
    }

    fn act(&mut self, action: Action) {
        let before = self.game.save();
        self.remark = self.game.act(action, self.cursor);
        self.cursor = self.remark.cursor.unwrap_or(self.cursor);
        if self.game.save() != before {
            self.keep();
        }
    }

    /// So that no way of ending loses the game.
    fn keep(&mut self) {
        self.kept = self.kept_games.keep(&self.game);
        self.has_moves_at_risk =
            self.kept.is_err() && self.game.has_begun() && !self.game.is_over();
    }
}

fn greeting<G: Game>(game: &G, earlier_games: usize) -> Remark {
    let is_new = !game.has_begun() && !game.is_over();
    let rules = is_new.then(|| G::RULES.to_owned());
    let earlier = (earlier_games > 0).then(|| {
        let games = count(earlier_games, "earlier game");
        format!("“New game” also lists {games}.")
    });
    let sentences: Vec<String> = rules.into_iter().chain(earlier).collect();
    Remark::new(Tone::Plain, sentences.join(" "))
}
