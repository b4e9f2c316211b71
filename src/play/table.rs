//! A game in the terminal, with the files that it is saved and exported to.

use std::path::{Path, PathBuf};

use ratatui::Frame;
use ratatui::crossterm::event::{
    Event, KeyCode, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::{Position, Rect};

use super::controls::{self, Action, Command};
use super::game::{Game, Remark, Tone};
use super::playing::Playing;
use super::prompt::{Prompt, Purpose};
use super::saved::{self, OwnFile};
use super::screen::{self, Layout};
use crate::play::error::{PlayError, Result};
use crate::support::save;

pub struct Table<G> {
    pub playing: Playing<G>,
    prompt: Option<Prompt>,
    /// The file that the player last saved to, or resumed.
    file: Option<OwnFile>,
}

impl<G: Game> Table<G> {
    pub fn new(playing: Playing<G>, file: Option<PathBuf>) -> Table<G> {
        Table { playing, prompt: None, file: file.map(OwnFile::new) }
    }

    pub fn is_asking(&self) -> bool {
        self.prompt.is_some()
    }

    pub fn draw(&self, frame: &mut Frame) {
        let (area, shape) = (frame.area(), self.playing.game.shape());
        let Some(layout) = Layout::new(area, shape) else {
            return frame.render_widget(screen::too_small(area, shape), area);
        };
        layout.draw(
            frame.buffer_mut(),
            &self.playing.game,
            self.playing.cursor,
            &self.remark(),
        );
        if let Some(prompt) = &self.prompt {
            prompt.draw(frame, layout.remark);
        }
    }

    /// The screen has room for one, so a warning gives way to other words.
    fn remark(&self) -> Remark {
        match self.playing.warning() {
            Some(warning) if self.playing.remark.text.is_empty() => {
                Remark::new(Tone::Bad, warning)
            }
            _ => self.playing.remark.clone(),
        }
    }

    /// Returns the commands that are about more than this game.
    pub fn handle(&mut self, event: &Event, area: Rect) -> Option<Command> {
        let layout = Layout::new(area, self.playing.game.shape());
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
            Command::Step(down, right) => self.playing.step(down, right),
            Command::Act(action) => self.playing.act(action),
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
        self.playing.cursor = cell;
        Some(Command::Act(match mouse.kind {
            MouseEventKind::Down(MouseButton::Right) => Action::OtherPress,
            MouseEventKind::Down(MouseButton::Middle) => Action::Clear,
            _ => Action::Press,
        }))
    }

    fn ask_to_save(&mut self) {
        let own =
            self.file.as_ref().map(|file| file.path.to_string_lossy().into());
        self.prompt = Some(Prompt::new(
            Purpose::Save,
            own.unwrap_or(format!("{}-game.toml", G::NAME)),
        ));
    }

    fn ask_to_export(&mut self) {
        match self.playing.game.playthrough() {
            Ok(_) => {
                self.prompt = Some(Prompt::new(
                    Purpose::Export,
                    format!("{}-game.txt", G::NAME),
                ))
            }
            Err(why) => self.playing.remark = Remark::new(Tone::Bad, why),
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
                    .and_then(OwnFile::path_if_unchanged)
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
        self.playing.remark = match purpose {
            Purpose::Save => {
                saved::store(&self.playing.game, path)?;
                self.file = Some(OwnFile::new(path.to_owned()));
                self.playing.note_saved();
                Remark::new(
                    Tone::Good,
                    format!(
                        "Saved {name}. Go on with it by --resume FILE, or from \
                         the menu."
                    ),
                )
            }
            Purpose::Export => {
                let game = self.playing.game.playthrough();
                let (text, remark) = game
                    .map_err(PlayError::Usage)?
                    .to_file(&format!("Exported {name}."));
                save::file(path, text)?;
                remark
            }
        };
        Ok(())
    }
}
