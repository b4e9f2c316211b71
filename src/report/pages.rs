//! The templates of the pages. Each page needs nothing else, and every value
//! is escaped, so a student's text stays text.

use std::sync::LazyLock;

use minijinja::{Environment, Error, Output, State, Value, escape_formatter};
use serde::Serialize;

use crate::support::text::printable;

const TEMPLATES: [(&str, &str); 5] = [
    ("base.html", include_str!("pages/base.html")),
    ("parts.html", include_str!("pages/parts.html")),
    ("feedback.html", include_str!("pages/feedback.html")),
    ("class.html", include_str!("pages/class.html")),
    ("similarity.html", include_str!("pages/similarity.html")),
];
const TESTED: &str = "the templates are fixed, and tested";

pub fn render(name: &str, values: Value) -> String {
    static ALL: LazyLock<Environment> = LazyLock::new(|| {
        let mut all = Environment::new();
        all.set_formatter(print_safely);
        // The ending of a name turns escaping on.
        TEMPLATES.iter().for_each(|(name, text)| {
            all.add_template(name, text).expect(TESTED)
        });
        all
    });
    ALL.get_template(name).and_then(|it| it.render(values)).expect(TESTED)
        + "\n"
}

/// Escaping markup leaves control characters as they are.
fn print_safely(
    out: &mut Output,
    state: &mut State,
    value: &Value,
) -> Result<(), Error> {
    match value.as_str().filter(|_| !value.is_safe()) {
        Some(text) => escape_formatter(out, state, &printable(text).into()),
        None => escape_formatter(out, state, value),
    }
}

pub fn value(data: impl Serialize) -> Value {
    Value::from(minijinja::value::Serde(data))
}
