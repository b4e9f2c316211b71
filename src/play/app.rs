//! The state of the screen, and what each event does to it. It knows no
//! terminal.

use std::path::PathBuf;

use ratatui::Frame;
use ratatui::crossterm::event::Event;
use ratatui::layout::Rect;

use super::controls::{Command, is_control};
use super::game::{Game, Remark, Tone};
use super::menu::{Answer, Menu};
use super::table::Table;
use super::{Opening, Parting, Playing};
use crate::play::error::Result;

pub struct App<G: Game> {
    menu: Menu<G>,
    shows_menu: bool,
    /// The menu's choice, which waits until the screen has said so.
    ordered: Option<Opening>,
    table: Option<Table<G>>,
    last_game: Option<PathBuf>,
    area: Rect,
    ending: Option<Ending>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    Quit,
    Interrupted,
}

impl<G: Game> App<G> {
    pub fn new(setup: G::Setup, last_game: Option<PathBuf>) -> App<G> {
        App {
            menu: Menu::new(setup),
            shows_menu: true,
            ordered: None,
            table: None,
            last_game,
            area: Rect::ZERO,
            ending: None,
        }
    }

    pub fn open(&mut self, opening: Opening) -> Result<()> {
        let file = match &opening {
            Opening::Menu => return Ok(()),
            Opening::File(path) => Some(path.clone()),
            Opening::NewGame | Opening::LastGame => None,
        };
        let game =
            opening.game(&mut self.menu.setup, self.last_game.as_deref())?;
        let playing = Playing::new(game, self.last_game.clone());
        self.table = Some(Table::new(playing, file));
        self.shows_menu = false;
        Ok(())
    }

    pub fn has_ended(&self) -> bool {
        self.ending.is_some()
    }

    pub fn part(self) -> Parting {
        Parting {
            was_interrupted: self.ending == Some(Ending::Interrupted),
            kept: self.table.and_then(|it| it.playing.kept()),
        }
    }

    fn shown_table(&mut self) -> Option<&mut Table<G>> {
        self.table.as_mut().filter(|_| !self.shows_menu)
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        self.area = frame.area();
        match self.shown_table() {
            Some(table) => table.draw(frame),
            None => self.menu.draw(frame),
        }
    }

    /// Does what takes a moment and needs no key. False if there is nothing.
    pub fn work(&mut self) -> bool {
        let Some(opening) = self.ordered.take() else {
            return self
                .shown_table()
                .is_some_and(|it| it.playing.let_computer_move());
        };
        self.menu.remark =
            self.open(opening).err().map(Remark::of_error).unwrap_or_default();
        true
    }

    pub fn handle(&mut self, event: Event) {
        let area = self.area;
        let key = event.as_key_event();
        if key.is_some_and(|it| is_control(it, 'c')) {
            self.ending = Some(Ending::Interrupted);
        } else if let Some(table) = self.shown_table() {
            match (table.is_asking(), &event) {
                (false, Event::Paste(text)) => {
                    self.shows_menu = self.menu.paste(text)
                }
                _ => match table.handle(&event, area) {
                    Some(Command::New) => self.shows_menu = true,
                    Some(Command::Quit) => self.ending = Some(Ending::Quit),
                    _ => {}
                },
            }
        } else if let Some(answer) = self.menu.handle(&event, area) {
            self.obey(answer);
        }
    }

    fn obey(&mut self, answer: Answer) {
        match answer {
            Answer::Start(opening) => {
                self.menu.remark = Remark::new(Tone::Plain, "One moment…");
                self.ordered = Some(opening);
            }
            Answer::Back if self.table.is_some() => self.shows_menu = false,
            Answer::Back | Answer::Quit => self.ending = Some(Ending::Quit),
        }
    }
}
