//! What the page shows of a game and its menu.

use std::sync::LazyLock;

use minijinja::context;
use serde::Serialize;

use crate::games::grid::{Cell, Shape};
use crate::play::field::{Field, Value};
use crate::play::kept::EarlierGame;
use crate::play::{Game, Playing, Remark};
use crate::report::Words;
use crate::report::pages::{Templates, value};

static TEMPLATES: LazyLock<Templates> = LazyLock::new(|| {
    Templates::with(&[("play.html", include_str!("pages/play.html"))])
});

#[derive(Serialize)]
struct FieldView {
    label: &'static str,
    /// None for a text.
    options: Vec<String>,
    chosen: usize,
    text: String,
}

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
    let words =
        |it: &Remark| context! { text => &it.text, tone => value(it.tone) };
    let earlier = earlier.iter().map(|game| {
        context! { label => &game.label, file => game.file_name() }
    });
    let values = context! {
        name => G::NAME,
        title => game.title(),
        subtitle => game.subtitle(),
        symbols => value(G::SYMBOLS),
        warning => playing.warning(),
        earlier => Vec::from_iter(earlier),
        rules => G::RULES,
        legend => value(G::LEGEND),
        version,
        height,
        width,
        rows => value(Vec::from_iter((0..height).map(row))),
        cursor => context! { row => cursor.row, column => cursor.column },
        status => words(&game.status(*cursor)),
        remark => words(remark),
        is_over => game.is_over(),
        is_thinking => game.is_computers_turn(),
        fields => value(Vec::from_iter(fields.into_iter().map(FieldView::of))),
    };
    TEMPLATES.render("play.html", values, Words::english())
}

impl FieldView {
    fn of(Field { label, value }: Field) -> FieldView {
        let (options, chosen, text) = match value {
            Value::Choice { options, chosen, .. } => {
                (options, chosen, String::new())
            }
            // A box of one line takes `/` between rows.
            Value::Text(text) => {
                (Vec::new(), 0, Vec::from_iter(text.lines()).join("/"))
            }
        };
        FieldView { label, options, chosen, text }
    }
}
