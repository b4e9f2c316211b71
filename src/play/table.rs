//! A game in progress, with its cursor and its files.

use std::path::{Path, PathBuf};

use ratatui::Frame;
use ratatui::crossterm::event::{
    Event, KeyCode, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::{Position, Rect};

use super::controls::{self, Action, Command};
use super::game::{Game, Remark, Tone};
use super::prompt::{Prompt, Purpose};
use super::saved;
use super::screen::{self, Layout};
use crate::games::grid::Cell;
use crate::play::error::{PlayError, Result};
use crate::support::save;

pub struct Table<G> {
    game: G,
    cursor: Cell,
    remark: Remark,
    prompt: Option<Prompt>,
    /// The file that the player last saved to, or resumed.
    file: Option<PathBuf>,
    last_game: Option<PathBuf>,
    kept: Option<Result<()>>,
}

impl<G: Game> Table<G> {
    pub fn new(
        game: G,
        file: Option<PathBuf>,
        last_game: Option<PathBuf>,
    ) -> Table<G> {
        let remark = if game.has_begun() || game.is_over() {
            Remark::default()
        } else {
            Remark::new(Tone::Plain, G::RULES)
        };
        Table {
            cursor: game.first_cursor(),
            game,
            remark,
            prompt: None,
            file,
            last_game,
            kept: None,
        }
    }

    pub fn kept(self) -> Option<Result<()>> {
        self.kept.filter(|_| !self.game.is_over())
    }

    pub fn is_asking(&self) -> bool {
        self.prompt.is_some()
    }

    pub fn draw(&self, frame: &mut Frame) {
        let (area, shape) = (frame.area(), self.game.shape());
        let Some(layout) = Layout::new(area, shape) else {
            return frame.render_widget(screen::too_small(area, shape), area);
        };
        layout.draw(frame.buffer_mut(), &self.game, self.cursor, &self.remark);
        if let Some(prompt) = &self.prompt {
            prompt.draw(frame, layout.remark);
        }
    }

    pub fn let_computer_move(&mut self) -> bool {
        let has_moved = self.game.let_computer_move();
        if has_moved {
            self.keep();
        }
        has_moved
    }

    /// Returns the commands that are about more than this game.
    pub fn handle(&mut self, event: &Event, area: Rect) -> Option<Command> {
        let layout = Layout::new(area, self.game.shape());
        let command = match (event, &layout) {
            (_, Some(_)) if self.is_asking() => {
                return self.answer_prompt(event);
            }
            (Event::Key(key), _) => controls::command(*key)?,
            (Event::Mouse(mouse), Some(layout)) => {
                self.click(*mouse, layout)?
            }
            _ => return None,
        };
        match command {
            Command::New | Command::Quit => return Some(command),
            // No moves are made on a board that cannot be seen.
            _ if layout.is_none() => {}
            Command::Step(down, right) => self.step(down, right),
            Command::Act(action) => self.act(action),
            Command::Save => self.ask_to_save(),
            Command::Export => self.ask_to_export(),
        }
        None
    }

    fn click(&mut self, mouse: MouseEvent, layout: &Layout) -> Option<Command> {
        let position = Position::new(mouse.column, mouse.row);
        let Some(cell) = layout.board.cell_at(position) else {
            return layout.button_at::<G>(position);
        };
        self.cursor = cell;
        Some(Command::Act(match mouse.kind {
            MouseEventKind::Down(MouseButton::Right) => Action::OtherPress,
            MouseEventKind::Down(MouseButton::Middle) => Action::Clear,
            _ => Action::Press,
        }))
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

    /// So that no way of ending loses the game. One that has only been looked
    /// at does not replace the last.
    fn keep(&mut self) {
        if !self.game.has_begun() {
            return;
        }
        let homeless = || {
            PlayError::Usage(
                "there is no home folder. Set XDG_STATE_HOME".into(),
            )
        };
        let kept = self
            .last_game
            .as_ref()
            .ok_or_else(homeless)
            .and_then(|it| saved::store(&self.game, it));
        if let Err(error) = &kept
            && !matches!(self.kept, Some(Err(_)))
        {
            self.remark = Remark::new(
                Tone::Bad,
                format!(
                    "The game is not kept unless you save it with s: {error}."
                ),
            );
        }
        self.kept = Some(kept);
    }

    fn ask_to_save(&mut self) {
        let own = self.file.as_ref().map(|it| it.to_string_lossy().into());
        self.prompt = Some(Prompt::new(
            Purpose::Save,
            own.unwrap_or(format!("{}-game.toml", G::NAME)),
        ));
    }

    fn ask_to_export(&mut self) {
        match self.game.playthrough() {
            Ok(_) => {
                self.prompt = Some(Prompt::new(
                    Purpose::Export,
                    format!("{}-game.txt", G::NAME),
                ))
            }
            Err(why) => self.remark = Remark::new(Tone::Bad, why),
        }
    }

    fn answer_prompt(&mut self, event: &Event) -> Option<Command> {
        let mut prompt = self.prompt.take()?;
        match event.as_key_event().map(|it| it.code) {
            Some(KeyCode::Esc) => return None,
            Some(KeyCode::Enter) => {
                let own = self
                    .file
                    .as_ref()
                    .filter(|_| prompt.purpose == Purpose::Save);
                match prompt
                    .confirm(own)
                    .map(|path| self.write(prompt.purpose, &path))
                {
                    Some(Ok(())) => return None,
                    Some(Err(error)) => prompt.remark = Remark::of_error(error),
                    None => {}
                }
            }
            _ => prompt.edit(event),
        }
        self.prompt = Some(prompt);
        None
    }

    fn write(&mut self, purpose: Purpose, path: &Path) -> Result<()> {
        let name = path.display();
        self.remark = match purpose {
            Purpose::Save => {
                saved::store(&self.game, path)?;
                self.file = Some(path.to_owned());
                Remark::new(
                    Tone::Good,
                    format!(
                        "Saved {name}. Go on with it by --resume FILE, or from \
                         the menu."
                    ),
                )
            }
            Purpose::Export => {
                let (text, caveat) = self
                    .game
                    .playthrough()
                    .map_err(PlayError::Usage)?
                    .to_file();
                save::file(path, text)?;
                Remark::new(
                    if caveat.is_empty() { Tone::Good } else { Tone::Advice },
                    format!("Exported {name}. {caveat}"),
                )
            }
        };
        Ok(())
    }
}
