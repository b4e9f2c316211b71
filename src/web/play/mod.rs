//! The graphical board. The page sends each click and key here, and shows what
//! comes back, so it knows no rule.

mod view;

use std::sync::{Arc, Mutex};

use axum::body::Bytes;
use axum::extract::State;
use axum::extract::rejection::BytesRejection;
use axum::response::Html;
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::{Deserialize, Serialize};

use super::{lock, script, style};
use crate::games::grid::Cell;
use crate::play::controls::{self, Action, Command};
use crate::play::{
    Game, Opening, PlayError, Playing, Remark, Setup, Tone, field, saved,
};
use crate::support::digest::digest;

const STALE: &str = "The game was changed in another tab, so that did nothing. \
    This is the board as it is now.";
const QUITTING: &str =
    "Close the tab whenever you like. Ctrl-C in the terminal stops the server.";

struct Site<G: Game> {
    setup: G::Setup,
    playing: Playing<G>,
}

type Shared<G> = Arc<Mutex<Site<G>>>;

#[derive(Deserialize)]
struct Request {
    /// The version of the game that the page shows.
    seen: String,
    /// The page's cursor, from 0.
    row: usize,
    column: usize,
    #[serde(flatten)]
    wish: Wish,
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
enum Wish {
    /// By the name that browsers give it. A button sends its own key.
    Key {
        key: String,
        is_control: bool,
    },
    Click,
    OtherClick,
    ComputerMove,
    /// The menu's fields, in order: a text, or the number of an option.
    Menu {
        values: Vec<String>,
        starts: bool,
    },
    LastGame,
}

/// What the page is to do, beside showing the game.
#[derive(Serialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
enum Then {
    Nothing,
    OpenMenu { problem: String },
    CloseMenu,
    Download { name: String, text: String },
}

#[derive(Serialize)]
struct Answer {
    page: String,
    then: Then,
}

/// A game that cannot start is an error here, before anything is served.
pub fn pages<G: Game>(
    mut setup: G::Setup,
    opening: Opening,
) -> Result<Router, PlayError> {
    let last_game = saved::last_game(G::NAME);
    let mut open =
        |it: &Opening| it.game::<G>(&mut setup, last_game.as_deref());
    let game = match opening {
        // So that starting the server again loses nothing.
        Opening::Menu => match open(&Opening::LastGame) {
            Ok(game) if !game.is_over() => game,
            _ => open(&Opening::NewGame)?,
        },
        opening => open(&opening)?,
    };
    let site = Site { setup, playing: Playing::new(game, last_game) };
    let page = async |site: State<Shared<G>>| Html(lock(&site).page());
    Ok(Router::new()
        .route("/", get(page))
        .route("/do", post(obey::<G>))
        .route("/open", post(open_file::<G>))
        .route("/style.css", style(include_str!("pages/play.css")))
        .route("/script.js", script(include_str!("pages/play.js")))
        .with_state(Arc::new(Mutex::new(site))))
}

async fn obey<G: Game>(
    State(site): State<Shared<G>>,
    Json(request): Json<Request>,
) -> Json<Answer> {
    let mut site = lock(&site);
    let then = site.obey(request);
    Json(Answer { page: site.page(), then })
}

async fn open_file<G: Game>(
    State(site): State<Shared<G>>,
    bytes: Result<Bytes, BytesRejection>,
) -> Json<Answer> {
    let mut site = lock(&site);
    let game = saved::from_bytes(bytes.as_deref().ok());
    let refusal = |why| PlayError::Usage(format!("cannot resume that: {why}"));
    let then = site.begin(game.map_err(refusal));
    Json(Answer { page: site.page(), then })
}

impl<G: Game> Site<G> {
    fn page(&mut self) -> String {
        let version = self.version();
        view::page(&self.playing, self.setup.fields(&|_| true), &version)
    }

    fn version(&self) -> String {
        digest(saved::text(&self.playing.game).unwrap_or_default())
    }

    fn obey(&mut self, Request { seen, row, column, wish }: Request) -> Then {
        let is_current = seen == self.version();
        let cursor = Cell { row, column };
        if is_current && self.playing.game.shape().contains(cursor) {
            self.playing.cursor = cursor;
        }
        let command = match wish {
            Wish::Key { key, is_control } => {
                controls::by_name(&key, is_control)
            }
            Wish::Click => Some(Command::Act(Action::Press)),
            Wish::OtherClick => Some(Command::Act(Action::OtherPress)),
            Wish::ComputerMove => {
                self.playing.let_computer_move();
                None
            }
            Wish::Menu { values, starts } => {
                field::fill_in(self.setup.fields(&|_| true), &values);
                return match starts {
                    true => self.open(&Opening::NewGame),
                    false => Then::OpenMenu { problem: String::new() },
                };
            }
            Wish::LastGame => return self.open(&Opening::LastGame),
        };
        command.map_or(Then::Nothing, |it| self.follow(it, is_current))
    }

    fn follow(&mut self, command: Command, is_current: bool) -> Then {
        let playing = &mut self.playing;
        match command {
            Command::New => return Then::OpenMenu { problem: String::new() },
            Command::Quit => {
                playing.remark = Remark::new(Tone::Plain, QUITTING)
            }
            _ if !is_current => playing.remark = Remark::new(Tone::Bad, STALE),
            Command::Step(down, right) => playing.step(down, right),
            // Nobody may move for the computer.
            Command::Act(_) if playing.game.is_computers_turn() => {}
            Command::Act(action) => playing.act(action),
            Command::Save => return self.save(),
            Command::Export => return self.export(),
        }
        Then::Nothing
    }

    fn open(&mut self, opening: &Opening) -> Then {
        let last_game = saved::last_game(G::NAME);
        let game = opening.game(&mut self.setup, last_game.as_deref());
        self.begin(game)
    }

    fn begin(&mut self, game: Result<G, PlayError>) -> Then {
        match game {
            Ok(game) => {
                self.playing = Playing::new(game, saved::last_game(G::NAME));
                Then::CloseMenu
            }
            Err(error) => {
                Then::OpenMenu { problem: Remark::of_error(error).text }
            }
        }
    }

    fn save(&mut self) -> Then {
        let name = format!("{}-game.toml", G::NAME);
        let told = format!(
            "Downloading {name}. Open it from the menu, or with --resume FILE."
        );
        let text = saved::text(&self.playing.game).map_err(Remark::of_error);
        self.download(name, text.map(|it| (it, Remark::new(Tone::Good, told))))
    }

    fn export(&mut self) -> Then {
        let name = format!("{}-game.txt", G::NAME);
        let file = match self.playing.game.playthrough() {
            Ok(it) => Ok(it.to_file(&format!("Downloading {name}."))),
            Err(why) => Err(Remark::new(Tone::Bad, why)),
        };
        self.download(name, file)
    }

    fn download(
        &mut self,
        name: String,
        file: Result<(String, Remark), Remark>,
    ) -> Then {
        let (then, remark) = match file {
            Ok((text, remark)) => (Then::Download { name, text }, remark),
            Err(remark) => (Then::Nothing, remark),
        };
        self.playing.remark = remark;
        then
    }
}
