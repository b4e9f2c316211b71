//! What the page shows of a game and its menu.

use std::sync::LazyLock;

use minijinja::context;

use crate::games::grid::{Cell, Shape};
use crate::play::field::Field;
use crate::play::kept::EarlierGame;
use crate::play::{Game, Playing};
use crate::report::Words;
use crate::report::pages::{Templates, value};

static TEMPLATES: LazyLock<Templates> = LazyLock::new(|| {
    Templates::with(&[("play.html", include_str!("pages/play.html"))])
});

pub fn page<G: Game>(
    playing: &Playing<G>,
    fields: Vec<Field>,
    earlier: &[EarlierGame],
    version: &str,
) -> String {
    let Playing { game, cursor, remark, .. } = playing;
    let Shape { height, width } = game.shape();
    let row = |row| {
        Vec::from_iter(
            (0..width).map(|column| playing.look(Cell { row, column })),
        )
    };
    let values = context! {
        name => G::NAME,
        title => game.title(),
        subtitle => game.subtitle(),
        symbols => value(G::SYMBOLS),
        warning => playing.warning(),
        earlier => value(earlier),
        rules => G::RULES,
        legend => value(G::LEGEND),
        version,
        height,
        width,
        rows => value(Vec::from_iter((0..height).map(row))),
        cursor => value(cursor),
        status => value(game.status(*cursor)),
        remark => value(remark),
        is_over => game.is_over(),
        is_thinking => game.is_computers_turn(),
        fields => value(fields),
    };
    TEMPLATES.render("play.html", values, Words::english())
}
