//! The templates of the pages. Each page needs nothing else, and every value
//! is escaped, so a student's text stays text.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use minijinja::value::Kwargs;
use minijinja::{
    Environment, Error, Output, State, Value, context, escape_formatter,
};
use serde::Serialize;

use super::Words;
use crate::support::message::{Field, Message};
use crate::support::text::printable;

pub const TEMPLATES: [(&str, &str); 12] = [
    ("base.html", include_str!("pages/base.html")),
    ("base.css", include_str!("pages/base.css")),
    ("stepper.js", include_str!("pages/stepper.js")),
    ("place.js", include_str!("pages/place.js")),
    ("parts.html", include_str!("pages/parts.html")),
    ("feedback.html", include_str!("pages/feedback.html")),
    ("details.html", include_str!("pages/details.html")),
    ("class.html", include_str!("pages/class.html")),
    ("table.js", include_str!("pages/table.js")),
    ("similarity.html", include_str!("pages/similarity.html")),
    ("sides.js", include_str!("pages/sides.js")),
    ("pair.html", include_str!("pages/pair.html")),
];
const TESTED: &str = "the templates are fixed, and tested";

/// Those above, and any others that build on them.
pub struct Templates(Environment<'static>);

impl Templates {
    pub fn with(more: &[(&'static str, &'static str)]) -> Templates {
        let mut all = Environment::new();
        all.set_formatter(print_safely);
        all.add_filter("in_url", |text: &str| in_url(text));
        // Unlike `tojson`, this is then escaped like any other text.
        all.add_filter("json", |data: Value| {
            serde_json::to_string(&data).unwrap_or_default()
        });
        // The ending of a name turns escaping on.
        for (name, text) in TEMPLATES.iter().chain(more) {
            all.add_template(name, text).expect(TESTED);
        }
        Templates(all)
    }

    /// A template gets an entry of the catalogue with `say("id", name=value)`.
    pub fn render(&self, name: &str, values: Value, words: &Words) -> String {
        let (language, words) = (words.locale().to_string(), words.clone());
        let say = Value::from_function(move |id: String, fields: Kwargs| {
            Ok::<_, Error>(words.of(&message(id, &fields)?))
        });
        let values = context! { say, language, ..values };
        let page = self.0.get_template(name).and_then(|it| it.render(values));
        page.expect(TESTED) + "\n"
    }
}

pub fn render(name: &str, values: Value, words: &Words) -> String {
    static ALL: LazyLock<Templates> = LazyLock::new(|| Templates::with(&[]));
    ALL.render(name, values, words)
}

fn message(id: String, given: &Kwargs) -> Result<Message, Error> {
    let mut fields = BTreeMap::new();
    for name in given.args() {
        let value: Value = given.get(name)?;
        let field = match value.as_i64().filter(|_| value.is_integer()) {
            Some(number) => Field::Number(number),
            None if value.as_str().is_none() => Field::Flag(value.is_true()),
            None => Field::Part(Message::Verbatim(value.to_string())),
        };
        fields.insert(name.to_owned(), field);
    }
    Ok(Message::Named { id, fields })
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

/// As a part of a link.
pub fn in_url(text: &str) -> String {
    let encode = |byte: u8| match byte.is_ascii_alphanumeric() {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    text.bytes().map(encode).collect()
}
