//! Leaves out of a summary what differs between programs with one mistake.

use std::sync::LazyLock;

use regex::Regex;

use super::messages::Summary;
use crate::support::message::{Field, Message};

/// Without the file and the line of an exception or of a compiler's error.
pub fn without_place(summary: &Message) -> Message {
    static PLACE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^[^:]+:\d+: ").expect("it is valid"));
    let placed = Summary::ExceptionAt { name: "", file: "", line: 0 };
    let Message::Named { id, fields } = summary else { return summary.clone() };
    let mut fields = fields.clone();
    if let Some(Field::Part(how)) = fields.get_mut("how")
        && how.id() == Message::from(placed).id()
        && let Some(name) = text_in(how, "name")
    {
        *how = Summary::Exception { name }.into();
    }
    if let Some(Field::Part(Message::Verbatim(error))) = fields.get_mut("error")
    {
        *error = PLACE.replace(error, "").into_owned();
    }
    Message::Named { id: id.clone(), fields }
}

/// With only the line that was due, and not what came in its place.
pub fn without_answer(summary: &Message) -> Message {
    match text_in(summary, "due") {
        Some(due) => Summary::OtherThan { due }.into(),
        None => summary.clone(),
    }
}

fn text_in<'a>(message: &'a Message, field: &str) -> Option<&'a str> {
    let Message::Named { fields, .. } = message else { return None };
    match fields.get(field)? {
        Field::Part(Message::Verbatim(text)) => Some(text),
        _ => None,
    }
}
