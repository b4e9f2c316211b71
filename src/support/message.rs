//! Something to tell a person, kept as data until `report` puts it in words.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::text::shorten;

/// A field may hold a student's text, of any length.
const LONGEST_FIELD: usize = 400;

/// An enum whose variants each have an entry in `report/catalogue`. It must be
/// serialised with its variant's name as `id`.
pub trait Catalogued: Serialize {}

/// A variant of any such enum, in the form in which it is stored.
#[derive(
    Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(untagged)]
pub enum Message {
    /// Another's words, such as a compiler's or a teacher's.
    Verbatim(String),
    Named {
        id: String,
        #[serde(flatten)]
        fields: BTreeMap<String, Field>,
    },
}

#[derive(
    Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(untagged)]
pub enum Field {
    Number(i64),
    Flag(bool),
    List(Vec<Message>),
    Part(Message),
}

impl Message {
    /// One with no fields, whose id is not known until the program runs.
    pub fn named(id: String) -> Message {
        Message::Named { id, fields: BTreeMap::new() }
    }

    pub fn id(&self) -> Option<&str> {
        match self {
            Message::Named { id, .. } => Some(id),
            Message::Verbatim(_) => None,
        }
    }

    /// The text in one of its own fields.
    pub fn text_of(&self, field: &str) -> Option<&str> {
        let Message::Named { fields, .. } = self else { return None };
        match fields.get(field)? {
            Field::Part(Message::Verbatim(text)) => Some(text),
            _ => None,
        }
    }

    /// The messages and texts in its own fields.
    pub fn parts(&self) -> impl Iterator<Item = &Message> {
        let fields = match self {
            Message::Named { fields, .. } => Some(fields.values()),
            Message::Verbatim(_) => None,
        };
        fields.into_iter().flatten().filter_map(|field| match field {
            Field::Part(part) => Some(part),
            _ => None,
        })
    }

    /// Whether it is the other, or has that in a field at any depth.
    pub fn holds(&self, other: &Message) -> bool {
        self == other || self.parts().any(|part| part.holds(other))
    }

    pub fn without_numbers(&self) -> Message {
        let Message::Named { id, fields } = self else { return self.clone() };
        let kept = |(name, field): (&String, &Field)| match field {
            Field::Number(_) => None,
            Field::Part(part) => {
                Some((name.clone(), Field::Part(part.without_numbers())))
            }
            other => Some((name.clone(), other.clone())),
        };
        let fields = fields.iter().filter_map(kept).collect();
        Message::Named { id: id.clone(), fields }
    }
}

impl<T: Catalogued> From<T> for Message {
    fn from(variant: T) -> Message {
        let stored =
            serde_json::to_value(variant).and_then(Message::deserialize);
        let mut message = stored.expect("each field has a type of `Field`");
        if let Message::Named { fields, .. } = &mut message {
            for field in fields.values_mut() {
                if let Field::Part(Message::Verbatim(text)) = field {
                    *text = shorten(text, LONGEST_FIELD);
                }
            }
        }
        message
    }
}
