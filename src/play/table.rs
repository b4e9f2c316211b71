//! A game in the terminal, with the files that it is saved and exported to.

use std::path::{Path, PathBuf};

use ratatui::Frame;
use ratatui::crossterm::event::{
    Event, KeyCode, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::{Position, Rect};

use super::controls::{self, Action, Command};
use super::file::{GameFile, Purpose};
use super::game::{Game, Remark};
use super::playing::Playing;
use super::prompt::Prompt;
use super::saved::OwnFile;
use super::screen::{self, Layout};
use crate::play::error::Result;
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
        layout.draw(frame.buffer_mut(), &self.playing);
        if let Some(prompt) = &self.prompt {
            prompt.draw(frame, layout.remark);
        }
    }

    /// Returns the command, as some are about more than this game.
    pub fn handle(&mut self, event: &Event, area: Rect) -> Option<Command> {
        let layout = Layout::new(area, self.playing.game.shape());
        let command = match (event, &layout) {
            (_, Some(_)) if self.is_asking() => {
                self.prompt = self.answer_prompt(event);
                return None;
            }
            (Event::Key(key), _) => controls::command(*key)?,
            (Event::Mouse(mouse), Some(layout)) => {
                self.click(*mouse, layout)?
            }
            _ => return None,
        };
        // No moves are made on a board that cannot be seen.
        if layout.is_some()
            && let Some(file) = self.playing.follow(command)
        {
            self.ask_for_name(file);
        }
        Some(command)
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

    /// A transcript never replaces the saved game unasked.
    fn own_file(&self, purpose: Purpose) -> Option<&OwnFile> {
        self.file.as_ref().filter(|_| purpose == Purpose::Save)
    }

    fn ask_for_name(&mut self, file: GameFile) {
        let name = match self.own_file(file.purpose) {
            Some(own) => own.path.to_string_lossy().into(),
            None => file.usual_name.clone(),
        };
        self.prompt = Some(Prompt::new(file, name));
    }

    /// Returns the prompt, if it still waits for an answer.
    fn answer_prompt(&mut self, event: &Event) -> Option<Prompt> {
        let mut prompt = self.prompt.take()?;
        let own = self.own_file(prompt.file.purpose);
        match event.as_key_event().map(|key| key.code) {
            Some(KeyCode::Esc) => return None,
            Some(KeyCode::Enter) => {
                let path =
                    prompt.confirm(own.and_then(OwnFile::path_if_unchanged));
                match path.map(|path| self.write(&prompt.file, &path)) {
                    Some(Ok(())) => return None,
                    Some(Err(error)) => prompt.remark = Remark::of_error(error),
                    None => {}
                }
            }
            _ => prompt.edit(event),
        }
        Some(prompt)
    }

    fn write(&mut self, file: &GameFile, path: &Path) -> Result<()> {
        save::file(path, &file.text)?;
        let name = path.display();
        let news = match file.purpose {
            Purpose::Save => {
                self.file = Some(OwnFile::new(path.to_owned()));
                format!(
                    "Saved {name}. Go on with it by --resume FILE, or from the \
                     menu."
                )
            }
            Purpose::Export => format!("Exported {name}."),
        };
        self.playing.note_written(file, &news);
        Ok(())
    }
}
