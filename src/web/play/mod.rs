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
use crate::play::file::{GameFile, Purpose};
use crate::play::kept::EarlierGame;
use crate::play::{
    Game, Opening, PlayError, Playing, Remark, Setup, Tone, field, saved,
};
use crate::support::digest::digest;

const STALE: &str = "The game was changed in another tab, so that did nothing. \
    This is the board as it is now.";
const LIST_CHANGED: &str = "The earlier games have changed. Choose again.";
const QUITTING: &str =
    "Close the tab whenever you like. Ctrl-C in the terminal stops the server.";

struct Site<G: Game> {
    setup: G::Setup,
    playing: Playing<G>,
    /// As they were when the menu was last opened.
    earlier: Vec<EarlierGame>,
}

type Shared<G> = Arc<Mutex<Site<G>>>;

#[derive(Deserialize)]
struct Request {
    /// The version of the game that the page shows.
    seen: String,
    #[serde(flatten)]
    cursor: Cell,
    /// The symbol that is chosen on the page, if the game has a choice.
    symbol: Option<char>,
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
    /// By the name of its file.
    Earlier {
        file: String,
    },
}

/// What the page is to do, beside showing the game.
#[derive(Serialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
enum Then {
    Nothing,
    OpenMenu {
        problem: String,
    },
    CloseMenu,
    /// Brings this cell into view, and not the cursor.
    Reveal(Cell),
    Download {
        name: String,
        text: String,
    },
}

#[derive(Serialize)]
struct Answer {
    page: String,
    then: Then,
}

pub fn pages<G: Game>(setup: G::Setup, playing: Playing<G>) -> Router {
    let site = Site { setup, playing, earlier: Vec::new() };
    let page = async |site: State<Shared<G>>| Html(lock(&site).page());
    Router::new()
        .route("/", get(page))
        .route("/do", post(obey::<G>))
        .route("/open", post(open_file::<G>))
        .route("/style.css", style(include_str!("pages/play.css")))
        .route("/script.js", script(include_str!("pages/play.js")))
        .with_state(Arc::new(Mutex::new(site)))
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
        view::page(
            &self.playing,
            self.setup.fields(&|_| true),
            &self.earlier,
            &version,
        )
    }

    fn version(&self) -> String {
        digest(saved::text(&self.playing.game))
    }

    fn obey(&mut self, request: Request) -> Then {
        let Request { seen, cursor, symbol, wish } = request;
        let is_current = seen == self.version();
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
                let reply = self.playing.let_computer_move();
                return reply.map_or(Then::Nothing, Then::Reveal);
            }
            Wish::Menu { values, starts } => {
                field::fill_in(self.setup.fields(&|_| true), &values);
                return match starts {
                    true => self.open(&Opening::NewGame),
                    false => Then::OpenMenu { problem: String::new() },
                };
            }
            Wish::Earlier { file } => return self.open_earlier(&file),
        };
        let command = command.map(|command| with_symbol::<G>(command, symbol));
        command.map_or(Then::Nothing, |it| self.follow(it, is_current))
    }

    fn follow(&mut self, command: Command, is_current: bool) -> Then {
        self.playing.remark = match command {
            Command::New => return self.open_menu(String::new()),
            Command::Quit => Remark::new(Tone::Plain, QUITTING),
            _ if !is_current => Remark::new(Tone::Bad, STALE),
            _ => {
                let file = self.playing.follow(command);
                return file.map_or(Then::Nothing, |file| self.download(file));
            }
        };
        Then::Nothing
    }

    fn open_menu(&mut self, problem: String) -> Then {
        self.earlier = self.playing.kept_games().earlier();
        Then::OpenMenu { problem }
    }

    /// The page may name no file that the menu does not offer.
    fn open_earlier(&mut self, file: &str) -> Then {
        match self.earlier.iter().find(|game| game.file_name == file) {
            Some(game) => self.open(&Opening::Earlier(game.path.clone())),
            None => self.open_menu(LIST_CHANGED.into()),
        }
    }

    fn open(&mut self, opening: &Opening) -> Then {
        let game = opening.game(&mut self.setup);
        self.begin(game)
    }

    fn begin(&mut self, game: Result<G, PlayError>) -> Then {
        let game = game.map_err(Remark::of_error);
        match game.and_then(|game| self.playing.leave().map(|()| game)) {
            Ok(game) => {
                let kept_games = self.playing.kept_games().for_another_game();
                self.playing = Playing::new(game, kept_games);
                Then::CloseMenu
            }
            Err(problem) => self.open_menu(problem.text),
        }
    }

    fn download(&mut self, file: GameFile) -> Then {
        let mut news = format!("Downloading {}.", file.usual_name);
        if file.purpose == Purpose::Save {
            news += " Open it from the menu, or with --resume FILE.";
        }
        self.playing.note_written(&file, &news);
        Then::Download { name: file.usual_name, text: file.text }
    }
}

/// A press puts the symbol that is chosen on the page, as its key would, and
/// the other button puts the other symbol.
fn with_symbol<G: Game>(command: Command, chosen: Option<char>) -> Command {
    let symbol = match (command, chosen) {
        (Command::Act(Action::Press), _) => chosen,
        (Command::Act(Action::OtherPress), Some(chosen)) => {
            let mut symbols = G::SYMBOLS.iter().map(|piece| piece.symbol);
            symbols.rfind(|&symbol| symbol != chosen)
        }
        _ => None,
    };
    symbol.and_then(controls::by_character).unwrap_or(command)
}
