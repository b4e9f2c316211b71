//! The state of the screen, and what each event does to it. It knows no
//! terminal.

use ratatui::Frame;
use ratatui::crossterm::event::Event;
use ratatui::layout::Rect;

use super::controls::{Command, is_control};
use super::game::{Game, Remark, Tone};
use super::kept::KeptGames;
use super::menu::{Answer, EarlierGames, Menu};
use super::table::Table;
use super::{Opening, Parting, Playing};

pub struct App<G: Game> {
    menu: Menu<G>,
    shows_menu: bool,
    /// The menu's choice, which waits until the screen has said so.
    ordered: Option<Opening>,
    table: Option<Table<G>>,
    kept_games: KeptGames<G>,
    area: Rect,
    ending: Option<Ending>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    Quit,
    Interrupted,
}

impl<G: Game> App<G> {
    pub fn new(setup: G::Setup, kept_games: KeptGames<G>) -> App<G> {
        App {
            menu: Menu::new(setup),
            shows_menu: true,
            ordered: None,
            table: None,
            kept_games,
            area: Rect::ZERO,
            ending: None,
        }
    }

    pub fn begin(&mut self, game: G, opening: Opening) {
        let file = match opening {
            Opening::File(path) => Some(path),
            Opening::NewGame | Opening::Earlier(_) => None,
        };
        let playing = Playing::new(game, self.kept_games.for_another_game());
        self.table = Some(Table::new(playing, file));
        self.shows_menu = false;
        self.menu.earlier = EarlierGames::default();
    }

    fn open(&mut self, opening: Opening) -> Result<(), Remark> {
        self.leave_table()?;
        let game = opening.game(&mut self.menu.setup);
        self.begin(game.map_err(Remark::of_error)?, opening);
        Ok(())
    }

    fn leave_table(&mut self) -> Result<(), Remark> {
        self.table.as_mut().map_or(Ok(()), |table| table.playing.leave())
    }

    fn quit(&mut self) {
        match (self.leave_table(), self.shown_table()) {
            (Ok(()), _) => self.ending = Some(Ending::Quit),
            (Err(objection), Some(table)) => table.playing.remark = objection,
            (Err(objection), None) => self.menu.remark = objection,
        }
    }

    pub fn has_ended(&self) -> bool {
        self.ending.is_some()
    }

    pub fn part(self) -> Parting {
        Parting {
            was_interrupted: self.ending == Some(Ending::Interrupted),
            kept: self.table.and_then(|table| table.playing.end()),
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
                .is_some_and(|it| it.playing.let_computer_move().is_some());
        };
        self.menu.remark = self.open(opening).err().unwrap_or_default();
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
                    Some(Command::Quit) => self.quit(),
                    _ => {}
                },
            }
        } else if let Some(answer) = self.menu.handle(&event, area) {
            self.obey(answer);
        }
        self.list_earlier_games();
    }

    /// Reading every game takes time, so it waits until the menu offers them.
    fn list_earlier_games(&mut self) {
        if self.shows_menu && self.menu.offers_earlier_games() {
            let of_table =
                self.table.as_ref().map(|table| table.playing.kept_games());
            let kept_games = of_table.unwrap_or(&self.kept_games);
            self.menu.earlier.list_once(kept_games);
        } else {
            self.menu.earlier = EarlierGames::default();
        }
    }

    fn obey(&mut self, answer: Answer) {
        match answer {
            Answer::Start(opening) => {
                self.menu.remark = Remark::new(Tone::Plain, "One moment…");
                self.ordered = Some(opening);
            }
            Answer::Back if self.table.is_some() => self.shows_menu = false,
            Answer::Back | Answer::Quit => self.quit(),
        }
    }
}
