//! Puts messages in words, from the `.ftl` files beside this one and from the
//! teacher's own.

use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, LazyLock};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::resolver::ResolverError;
use fluent_bundle::resolver::errors::ReferenceKind;
use fluent_bundle::{FluentArgs, FluentError, FluentResource, FluentValue};

use super::messages::Caption;
use crate::assignment::{Locale, Translations};
use crate::grade::Evidence;
use crate::support::message::{Field, Message};
use crate::support::text::{escape_line, quote};

macro_rules! catalogue {
    ($code:literal) => {
        concat!(
            include_str!(concat!($code, "/runs.ftl")),
            include_str!(concat!($code, "/games.ftl")),
            include_str!(concat!($code, "/sources.ftl")),
            include_str!(concat!($code, "/grades.ftl")),
            include_str!(concat!($code, "/reports.ftl")),
            include_str!(concat!($code, "/sheets.ftl")),
        )
    };
}

static ENGLISH: LazyLock<Words> =
    LazyLock::new(|| Words::new(&Locale::default(), &Translations::default()));

/// The words of one language, for one kind of reader.
#[derive(Clone)]
pub struct Words {
    locale: Locale,
    bundle: Arc<FluentBundle<FluentResource>>,
    reader: Reader,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reader {
    /// Whoever runs gridjudge, and is also told what to do about a message.
    Staff,
    Student,
}

/// The text of a catalogue that is compiled in.
pub fn built_in(locale: &Locale) -> Option<&'static str> {
    match locale.code() {
        "en" => Some(catalogue!("en")),
        "fi" => Some(catalogue!("fi")),
        _ => None,
    }
}

impl Words {
    pub fn english() -> &'static Words {
        &ENGLISH
    }

    /// What a language lacks is said in English.
    pub fn new(locale: &Locale, translations: &Translations) -> Words {
        let code = locale.code().parse().unwrap_or_default();
        let mut bundle = FluentBundle::new_concurrent(vec![code]);
        bundle.set_use_isolating(false);
        bundle.set_transform(Some(|text| Cow::Owned(text.replace('\n', " "))));
        let mut layers = vec![Locale::default(), locale.clone()];
        layers.dedup();
        for layer in &layers {
            let own =
                translations.all().iter().filter(|it| it.locale == *layer);
            let own = own.map(|translation| &translation.text[..]);
            for text in built_in(layer).into_iter().chain(own) {
                // The syntax was checked when the assignment was read.
                let resource = FluentResource::try_new(text.into());
                let resource = resource.unwrap_or_else(|(sound, _)| sound);
                bundle.add_resource_overriding(resource);
            }
        }
        add_functions(&mut bundle);
        let bundle = Arc::new(bundle);
        Words { locale: locale.clone(), bundle, reader: Reader::Staff }
    }

    pub fn for_reader(&self, reader: Reader) -> Words {
        Words { reader, ..self.clone() }
    }

    pub fn locale(&self) -> &Locale {
        &self.locale
    }

    pub fn say(&self, message: impl Into<Message>) -> String {
        self.of(&message.into())
    }

    pub fn of(&self, message: &Message) -> String {
        let id = match message {
            Message::Verbatim(text) => return text.clone(),
            Message::Named { id, .. } => id,
        };
        let advice = (self.reader == Reader::Staff)
            .then(|| self.entry(message, Some("advice")))
            .flatten();
        // A teacher's words may name a variable that there is not. Stored
        // results can be damaged, or be from a later gridjudge.
        let text = (self.entry(message, None))
            .or_else(|| ENGLISH.entry(message, None))
            .unwrap_or_else(|| escape_line(id));
        advice.map_or(text.clone(), |advice| format!("{text} {advice}"))
    }

    pub fn all(&self, messages: &[Message]) -> Vec<String> {
        messages.iter().map(|message| self.of(message)).collect()
    }

    /// With its file and line.
    pub fn evidence(&self, evidence: &Evidence) -> String {
        let text = self.of(&evidence.message);
        match evidence.file.as_ref().zip(evidence.line) {
            Some((file, line)) => format!("{file}:{line}: {text}"),
            None => text,
        }
    }

    /// What holds when a criterion is met.
    pub fn title(&self, criterion: &str, title: &Message) -> String {
        self.of(&self.translated(criterion, title))
    }

    /// What is wrong when it is not, if there are words for that.
    pub fn failure(&self, criterion: &str, title: &Message) -> Option<String> {
        self.entry(&self.translated(criterion, title), Some("failed"))
    }

    /// A teacher can give any criterion a title in each language.
    fn translated(&self, criterion: &str, title: &Message) -> Message {
        let id = crate::assignment::title_id(criterion);
        match self.bundle.has_message(&id) {
            true => Message::named(id),
            false => title.clone(),
        }
    }

    /// `None` if the entry is missing, or cannot be filled in.
    fn entry(
        &self,
        message: &Message,
        attribute: Option<&str>,
    ) -> Option<String> {
        let Message::Named { id, fields } = message else { return None };
        let entry = self.bundle.get_message(id)?;
        let pattern = match attribute {
            Some(name) => entry.get_attribute(name)?.value(),
            None => entry.value()?,
        };
        let arguments: FluentArgs =
            fields.iter().map(|(name, it)| (name, self.value(it))).collect();
        let mut errors = Vec::new();
        let text =
            self.bundle.format_pattern(pattern, Some(&arguments), &mut errors);
        // A choice by an unknown variable takes its default, and does no harm.
        let is_harmless = |error: &FluentError| match error {
            FluentError::ResolverError(ResolverError::Reference(
                ReferenceKind::Variable { id },
            )) => !text.contains(&format!("{{${id}}}")),
            _ => false,
        };
        errors.iter().all(is_harmless).then(|| text.to_string())
    }

    fn value(&self, field: &Field) -> FluentValue<'static> {
        match field {
            Field::Number(number) => (*number).into(),
            Field::Flag(flag) => flag.to_string().into(),
            Field::List(parts) => self.all(parts).join(", ").into(),
            Field::Part(part) => escape_line(self.of(part)).into(),
        }
    }
}

fn add_functions(bundle: &mut FluentBundle<FluentResource>) {
    let Message::Named { id, .. } = Caption::EmptyLine.into() else { return };
    let pattern = bundle.get_message(&id).and_then(|entry| entry.value());
    let empty = pattern.map_or(String::new(), |pattern| {
        bundle.format_pattern(pattern, None, &mut Vec::new()).into_owned()
    });
    // Either fails only if a teacher's entry has the function's name.
    let _ = bundle.add_function("QUOTE", move |values, _| match values {
        [FluentValue::String(text)] if text.is_empty() => empty.clone().into(),
        [FluentValue::String(text)] => quote(text).into(),
        _ => FluentValue::Error,
    });
    let _ = bundle.add_function("COMMA", |values, _| match values {
        [FluentValue::String(points)] => points.replace('.', ",").into(),
        _ => FluentValue::Error,
    });
}

impl fmt::Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&ENGLISH.of(self))
    }
}

impl fmt::Display for Evidence {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&ENGLISH.evidence(self))
    }
}

#[cfg(test)]
mod tests;
