//! Typing a line of text, and asking for a file's name.

use std::path::PathBuf;

use ratatui::Frame;
use ratatui::crossterm::event::{Event, KeyCode};
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::Clear;

use super::controls::{is_control, typed};
use super::file::{GameFile, Purpose};
use super::game::{Remark, Tone};
use super::screen;
use crate::support::text::printable;

/// Room for the largest puzzle, with a space after each cell and more.
pub const LONGEST: usize = 4000;

pub struct Prompt {
    pub file: GameFile,
    name: String,
    /// The name is only a suggestion until it is edited: typing replaces it.
    is_suggested: bool,
    /// The name that the player has been warned is taken.
    warned_of: Option<PathBuf>,
    pub remark: Remark,
}

/// Edits a text at its end, by a key or a paste.
pub fn edit(text: &mut String, event: &Event) {
    match event {
        Event::Paste(pasted) => text.push_str(pasted),
        Event::Key(key)
            if key.code == KeyCode::Backspace || is_control(*key, 'h') =>
        {
            text.pop();
        }
        Event::Key(key) if is_control(*key, 'u') => text.clear(),
        Event::Key(key) => text.extend(typed(*key)),
        _ => {}
    }
    if let Some((end, _)) = text.char_indices().nth(LONGEST) {
        text.truncate(end);
    }
}

/// Draws the end of a text that is being typed, and the terminal's cursor after
/// it.
pub fn draw_text(frame: &mut Frame, area: Rect, text: &str, has_focus: bool) {
    let text = printable(&text.replace("\r\n", "/").replace(['\r', '\n'], "/"));
    let mut ends =
        text.char_indices().rev().map(|(at, _)| Span::raw(&text[at..]));
    let shown = ends
        .by_ref()
        .take_while(|it| it.width() < area.width.into())
        .last()
        .unwrap_or_default();
    if has_focus && !area.is_empty() {
        frame.set_cursor_position((area.x + shown.width() as u16, area.y));
    }
    frame.render_widget(shown, area);
}

/// A typed name as a shell would take it.
pub fn path(name: &str) -> PathBuf {
    let in_home = name.trim().strip_prefix("~/").zip(std::env::home_dir());
    in_home.map_or(name.trim().into(), |(rest, home)| home.join(rest))
}

impl Prompt {
    pub fn new(file: GameFile, name: String) -> Prompt {
        let remark = Remark::new(
            Tone::Plain,
            "Enter writes the file, and Esc goes back.",
        );
        Prompt { file, name, is_suggested: true, warned_of: None, remark }
    }

    pub fn edit(&mut self, event: &Event) {
        let mut fresh = String::new();
        edit(&mut fresh, event);
        if self.is_suggested && !fresh.is_empty() {
            self.name.clear();
        }
        self.is_suggested &= !matches!(event, Event::Key(_) | Event::Paste(_));
        edit(&mut self.name, event);
    }

    /// The path, once it is safe to write. Only the game's `own` file is
    /// replaced unasked.
    pub fn confirm(&mut self, own: Option<&PathBuf>) -> Option<PathBuf> {
        let path = path(&self.name);
        let objection = if self.name.trim().is_empty() {
            "Type a name, or press Esc."
        } else if path.exists() && !path.is_file() {
            "That is a folder or a device. Name a file."
        } else if path.parent().is_some_and(|it| it != "" && !it.is_dir()) {
            "There is no such folder. Correct the name."
        } else if path.exists()
            && Some(&path) != own
            && Some(&path) != self.warned_of.as_ref()
        {
            self.warned_of = Some(path);
            "That file exists. Enter replaces it; or change the name."
        } else {
            return Some(path);
        };
        self.remark = Remark::new(Tone::Advice, objection);
        None
    }

    pub fn draw(&self, frame: &mut Frame, area: Rect) {
        let label = match self.file.purpose {
            Purpose::Save => "Save the game as: ",
            Purpose::Export => "Export the transcript as: ",
        };
        let (line, taken) = (Rect { height: 1, ..area }, label.len() as u16);
        frame.render_widget(Clear, area);
        frame.render_widget(Line::from(label.bold()), line);
        draw_text(
            frame,
            Rect { x: area.x + taken, ..line }.intersection(line),
            &self.name,
            true,
        );
        frame.render_widget(
            screen::words(&self.remark),
            Rect { y: area.y + 1, ..area }.intersection(area),
        );
    }
}
