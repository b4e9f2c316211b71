//! Puts messages in words, from `messages.ftl`.

use std::borrow::Cow;
use std::fmt;
use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

use crate::grade::{Evidence, Mark};
use crate::support::message::{Field, Message};
use crate::support::text::{escape_line, quote};

const CATALOGUE: &str = include_str!("messages.ftl");
const TESTED: &str = "the catalogue is fixed, and tested";

static ENGLISH: LazyLock<FluentBundle<FluentResource>> = LazyLock::new(|| {
    let english =
        "en".parse::<unic_langid::LanguageIdentifier>().expect(TESTED);
    let mut bundle = FluentBundle::new_concurrent(vec![english]);
    bundle.set_use_isolating(false);
    bundle.set_transform(Some(|text| Cow::Owned(text.replace('\n', " "))));
    let quoted = bundle.add_function("QUOTE", |values, _| match values {
        [FluentValue::String(text)] => quote(text).into(),
        _ => FluentValue::Error,
    });
    quoted.expect(TESTED);
    let resource = FluentResource::try_new(CATALOGUE.into()).expect(TESTED);
    bundle.add_resource(resource).expect(TESTED);
    bundle
});

impl fmt::Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (id, fields) = match self {
            Message::Verbatim(text) => return out.write_str(text),
            Message::Named { id, fields } => (id, fields),
        };
        // Stored results can be damaged, or be from a later gridjudge.
        let Some(pattern) =
            ENGLISH.get_message(id).and_then(|entry| entry.value())
        else {
            return out.write_str(&escape_line(id));
        };
        let arguments: FluentArgs =
            fields.iter().map(|(name, field)| (name, value(field))).collect();
        out.write_str(&ENGLISH.format_pattern(
            pattern,
            Some(&arguments),
            &mut Vec::new(),
        ))
    }
}

fn value(field: &Field) -> FluentValue<'static> {
    match field {
        Field::Number(number) => (*number).into(),
        Field::Flag(flag) => flag.to_string().into(),
        Field::List(parts) => all(parts).join(", ").into(),
        Field::Part(part) => escape_line(part.to_string()).into(),
    }
}

pub fn all(messages: &[Message]) -> Vec<String> {
    messages.iter().map(Message::to_string).collect()
}

impl fmt::Display for Evidence {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some((file, line)) = self.file.as_ref().zip(self.line) {
            write!(out, "{file}:{line}: ")?;
        }
        self.message.fmt(out)
    }
}

/// With sentences for evidence, as scripts and templates expect.
pub fn marks<'a>(marks: impl IntoIterator<Item = &'a Mark>) -> Vec<Mark> {
    let mut marks: Vec<Mark> = marks.into_iter().cloned().collect();
    for evidence in marks.iter_mut().flat_map(|mark| &mut mark.evidence) {
        evidence.message = Message::Verbatim(evidence.message.to_string());
    }
    marks
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;
    use crate::grade::messages::Reason;

    /// Each variant's id, with the names and types of its fields.
    fn declared() -> Vec<(String, Vec<(String, String)>)> {
        let files =
            walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/src"))
                .into_iter()
                .flatten();
        let files = files.filter(|file| file.file_name() == "messages.rs");
        let text: String = files
            .map(|file| std::fs::read_to_string(file.path()).unwrap())
            .collect();
        let bodies = text.split("pub enum ").skip(1).map(|rest| {
            rest.split_once('\n').unwrap().1.split_once("\n}").unwrap().0
        });
        let mut variants: Vec<(String, Vec<_>)> = Vec::new();
        for line in bodies.flat_map(str::lines) {
            if line[4..].starts_with(char::is_uppercase) {
                let name =
                    line[4..].chars().take_while(char::is_ascii_alphanumeric);
                let id: String = name
                    .map(|letter| {
                        if letter.is_uppercase() {
                            format!("-{}", letter.to_lowercase())
                        } else {
                            letter.into()
                        }
                    })
                    .collect();
                variants.push((id[1..].into(), Vec::new()));
            }
            let fields = line
                .split([',', '{', '}'])
                .filter_map(|it| it.trim().split_once(": "));
            variants
                .last_mut()
                .unwrap()
                .1
                .extend(fields.map(|(name, kind)| (name.into(), kind.into())));
        }
        variants
    }

    #[test]
    fn every_variant_has_its_own_words_and_they_use_every_field() {
        let (variants, mut ids) = (declared(), BTreeSet::new());
        assert!(variants.len() > 200);
        for (id, fields) in &variants {
            assert!(ids.insert(id), "two variants are called {id}");
            let pattern =
                ENGLISH.get_message(id).and_then(|it| it.value()).expect(id);
            let words = |changed: &str| {
                let sample = |(name, kind): &(String, String)| {
                    let is_changed = name == changed;
                    (
                        name.clone(),
                        match &kind[..] {
                            "usize" | "u64" | "i32" => {
                                value(&Field::Number(2 - i64::from(is_changed)))
                            }
                            _ => value(&Field::Flag(is_changed)),
                        },
                    )
                };
                let (arguments, mut errors) =
                    (fields.iter().map(sample).collect(), Vec::new());
                let words = ENGLISH
                    .format_pattern(pattern, Some(&arguments), &mut errors)
                    .into_owned();
                assert_eq!(errors, [], "{id}");
                words
            };
            for (name, _) in fields {
                assert_ne!(words(name), words(""), "{id} leaves out {name}");
            }
        }
        let entries = CATALOGUE
            .lines()
            .filter(|line| line.starts_with(char::is_lowercase));
        for id in entries.map(|line| line.split(' ').next().unwrap()) {
            assert!(
                ids.contains(&id.to_owned())
                    || CATALOGUE.contains(&format!("{{ {id} }}")),
                "nothing says {id}"
            );
        }
    }

    #[test]
    fn a_message_is_stored_as_data_and_an_old_sentence_stays() {
        let share = Reason::FailsShare { failed: 1, games: 1 }.into();
        let message = Message::from(Reason::FailsTranscript {
            finding: share,
            name: "{ $a }\n\x1b",
        });
        let stored = serde_json::to_string(&[
            message,
            Message::Verbatim("Old { words }.".into()),
        ])
        .unwrap();
        assert!(
            stored.contains(r#"{"id":"fails-share","failed":1,"games":1}"#),
            "{stored}"
        );
        let read: Vec<Message> = serde_json::from_str(&stored).unwrap();
        assert_eq!(
            all(&read),
            [
                "It fails 1 of 1 game. It fails { $a }\\n\\x1b.",
                "Old { words }."
            ]
        );
        let unknown =
            Message::Named { id: "later".into(), fields: BTreeMap::new() };
        assert_eq!(unknown.to_string(), "later");
    }
}
