//! The form in which a game is chosen.

use ratatui::Frame;
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, MouseEvent};
use ratatui::layout::Rect;
use ratatui::style::Stylize;

use super::field::{Field, LABEL_WIDTH, Value};
use super::game::{Game, Remark, Setup, Tone};
use super::kept::{EarlierGame, KeptGames};
use super::{Opening, prompt, screen};
use crate::games::grid::Shape;

const FIRST_ROW: u16 = 5;

const HELP: &str = "Arrows choose and change. Enter starts, and Esc goes back.";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    New,
    Earlier,
    File,
}

const SOURCES: [(Source, &str); 3] = [
    (Source::New, "a new game"),
    (Source::Earlier, "an earlier game"),
    (Source::File, "a saved game"),
];

pub enum Answer {
    Start(Opening),
    Back,
    Quit,
}

/// The kept games, and the one of them that is chosen.
#[derive(Default)]
pub struct EarlierGames {
    games: Vec<EarlierGame>,
    chosen: usize,
}

impl EarlierGames {
    pub fn list_once<G: Game>(&mut self, kept_games: &KeptGames<G>) {
        if self.games.is_empty() {
            self.games = kept_games.earlier();
        }
    }

    fn field(&mut self) -> Option<Field<'_>> {
        let EarlierGames { games, chosen } = self;
        let labels = games.iter().map(|game| &game.label).enumerate();
        (!games.is_empty()).then(|| Field::choice("Game", chosen, labels))
    }

    fn opening(&self) -> Option<Opening> {
        Some(Opening::Earlier(self.games.get(self.chosen)?.path.clone()))
    }
}

pub struct Menu<G: Game> {
    pub setup: G::Setup,
    pub remark: Remark,
    pub earlier: EarlierGames,
    source: Source,
    file: String,
    /// The field that keys go to. One past the last is the button.
    focus: usize,
}

impl<G: Game> Menu<G> {
    pub fn new(setup: G::Setup) -> Menu<G> {
        Menu {
            setup,
            remark: Remark::default(),
            earlier: EarlierGames::default(),
            source: Source::New,
            file: String::new(),
            focus: 0,
        }
    }

    pub fn offers_earlier_games(&self) -> bool {
        self.source == Source::Earlier
    }

    fn fields(&mut self, area: Rect) -> Vec<Field<'_>> {
        let rest = match self.source {
            Source::New => self.setup.fields(&|shape: Shape| {
                screen::holds(area, screen::needed(shape))
            }),
            Source::Earlier => Vec::from_iter(self.earlier.field()),
            Source::File => vec![Field::text("File", &mut self.file)],
        };
        let source = Field::choice("Play", &mut self.source, SOURCES);
        [source].into_iter().chain(rest).collect()
    }

    /// Offers pasted text to the game. False if it has no use for it.
    pub fn paste(&mut self, text: &str) -> bool {
        let is_used = self.setup.paste(text);
        if is_used {
            (self.source, self.focus) = (Source::New, 0);
        }
        is_used
    }

    pub fn handle(&mut self, event: &Event, area: Rect) -> Option<Answer> {
        self.remark = Remark::default();
        let (focus, count) = (self.focus, self.fields(area).len());
        let code = event.as_key_event().map(|it: KeyEvent| it.code);
        match (event, code) {
            (Event::Mouse(mouse), _) => return self.click(*mouse, area),
            (_, Some(KeyCode::Enter)) => return self.start(),
            (_, Some(KeyCode::Esc)) => return Some(Answer::Back),
            (_, Some(KeyCode::Up | KeyCode::BackTab)) => {
                self.focus = (focus + count) % (count + 1)
            }
            (_, Some(KeyCode::Down | KeyCode::Tab)) => {
                self.focus = (focus + 1) % (count + 1)
            }
            _ => return self.change(event, area),
        }
        None
    }

    fn change(&mut self, event: &Event, area: Rect) -> Option<Answer> {
        let (focus, code) =
            (self.focus, event.as_key_event().map(|it| it.code));
        let value = self.fields(area).into_iter().nth(focus).map(|it| it.value);
        let is_used = value.is_some_and(|value| match (value, code) {
            (Value::Text(text), _) => {
                prompt::edit(text, event);
                true
            }
            (
                Value::Choice { turn, .. },
                Some(KeyCode::Left | KeyCode::Right | KeyCode::Char(' ')),
            ) => {
                turn(if code == Some(KeyCode::Left) { -1 } else { 1 });
                true
            }
            _ => false,
        });
        if !is_used && let Event::Paste(text) = event {
            self.paste(text);
        }
        (!is_used && matches!(code, Some(KeyCode::Char('q' | 'Q'))))
            .then_some(Answer::Quit)
    }

    /// A click on a choice turns it: back at its left arrow, and otherwise on.
    fn click(
        &mut self,
        MouseEvent { row, column, .. }: MouseEvent,
        area: Rect,
    ) -> Option<Answer> {
        let (line, count) =
            (usize::from(row.checked_sub(FIRST_ROW)?), self.fields(area).len());
        if line == count + 1 {
            return self.start();
        }
        let along = column.checked_sub(screen::column(area, 0).x + LABEL_WIDTH);
        let value = self.fields(area).into_iter().nth(line)?.value;
        if let (Value::Choice { turn, .. }, Some(along)) = ({ value }, along) {
            turn(if along < 2 { -1 } else { 1 });
        }
        self.focus = line;
        None
    }

    fn start(&mut self) -> Option<Answer> {
        let opening = match self.source {
            Source::New => Ok(Opening::NewGame),
            Source::Earlier => {
                self.earlier.opening().ok_or("There is no earlier game.")
            }
            Source::File if self.file.trim().is_empty() => {
                self.focus = 1;
                Err("Type the file's name.")
            }
            Source::File => Ok(Opening::File(prompt::path(&self.file))),
        };
        opening
            .map(Answer::Start)
            .inspect_err(|why| self.remark = Remark::new(Tone::Advice, why))
            .ok()
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        let (all, focus) = (screen::column(frame.area(), 0), self.focus);
        let rows = |y, height| Rect { y, height, ..all }.intersection(all);
        let plain = |text| screen::words(&Remark::new(Tone::Plain, text));
        frame.render_widget(
            crate::support::text::capitalised(G::NAME).bold(),
            rows(0, 1),
        );
        frame.render_widget(plain(G::RULES), rows(2, 2));
        let fields = self.fields(frame.area());
        let button = FIRST_ROW + fields.len() as u16 + 1;
        let start = if focus == fields.len() {
            "> [ Start ]".bold().reversed()
        } else {
            "  [ Start ]".bold()
        };
        for (index, field) in fields.into_iter().enumerate() {
            field.draw(
                frame,
                rows(FIRST_ROW + index as u16, 1),
                index == focus,
            );
        }
        frame.render_widget(start, rows(button, 1));

        frame.render_widget(plain(HELP).dim(), rows(button + 2, 2));
        frame.render_widget(screen::words(&self.remark), rows(button + 5, 6));
    }
}
