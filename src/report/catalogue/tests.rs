use std::collections::{BTreeMap, BTreeSet};

use regex::Regex;

use super::*;
use crate::assignment::Rule;
use crate::dialogue::model::Model;
use crate::games::{binairo, gomoku};
use crate::grade::messages::{Reason, Timing};

const FUNCTION_TESTS: &str =
    include_str!("../../../fixtures/assignments/gomoku/tests/functions.cpp");

fn finnish() -> Words {
    Words::new(&"fi".parse().unwrap(), &Translations::default())
}

fn found(pattern: &str, text: &str) -> BTreeSet<String> {
    let pattern = Regex::new(pattern).unwrap();
    pattern.captures_iter(text).map(|it| it[1].to_owned()).collect()
}

/// Each entry of a catalogue, with its text.
fn entries(words: &Words) -> BTreeMap<&'static str, String> {
    let (mut all, mut id) = (BTreeMap::<_, String>::new(), "");
    for line in built_in(words.locale()).unwrap().lines() {
        if line.starts_with(char::is_lowercase) {
            id = line.split(' ').next().unwrap();
            assert!(!all.contains_key(id), "{id} is there twice");
        }
        if !id.is_empty() && !line.starts_with('#') {
            all.entry(id).or_default().push_str(line);
        }
    }
    all
}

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

/// The ids that something other than a variant names.
fn named_elsewhere() -> BTreeSet<String> {
    let templates = crate::report::pages::TEMPLATES.map(|it| it.1).concat();
    let refusal = serde_json::from_str::<Rule>("\"\"").unwrap_err().to_string();
    let rules = found("`([a-z][a-z0-9-]+)`", &refusal).into_iter();
    let rules = rules.chain(["demands", "own", "handed-in"].map(String::from));
    let models: [&dyn Model; 2] = [&binairo::MODEL, &gomoku::MODEL];
    let open = models.into_iter().flat_map(Model::open_scenarios);
    (found(r#"\bsay\("([a-z-]+)""#, &templates).into_iter())
        .chain(found("\"@([a-z-]+)", FUNCTION_TESTS))
        .chain(rules.map(|id| format!("title-{id}")))
        .chain(open.map(|scenario| format!("open-{}", scenario.name)))
        .collect()
}

#[test]
fn every_variant_has_its_own_words_and_they_use_every_field() {
    let (variants, mut ids) = (declared(), BTreeSet::new());
    assert!(variants.len() > 200);
    let languages = [Words::english().clone(), finnish()];
    for (id, fields) in &variants {
        assert!(ids.insert(id), "two variants are called {id}");
        let message = |changed: &str| {
            let sample = |(name, kind): &(String, String)| {
                let is_changed = name == changed;
                let field = match &kind[..] {
                    "usize" | "u64" | "i32" => {
                        Field::Number(2 - i64::from(is_changed))
                    }
                    _ => Field::Flag(is_changed),
                };
                (name.clone(), field)
            };
            let fields = fields.iter().map(sample).collect();
            Message::Named { id: id.clone(), fields }
        };
        for words in &languages {
            let say = |changed| words.entry(&message(changed), None).expect(id);
            let usual = say("");
            for (name, _) in fields {
                assert_ne!(say(name), usual, "{id} leaves out {name}");
            }
        }
    }
}

#[test]
fn each_entry_is_used_and_each_that_is_used_is_there() {
    let variants = declared().into_iter().map(|it| it.0);
    let used: BTreeSet<String> = variants.chain(named_elsewhere()).collect();
    let english = entries(Words::english());
    for id in &used {
        assert!(english.contains_key(&id[..]), "there are no words for {id}");
    }
    for id in english.keys().filter(|id| !used.contains(**id)) {
        let is_in = |text: &String| text.contains(&format!("{{ {id} }}"));
        assert!(english.values().any(is_in), "nothing says {id}");
    }
}

#[test]
fn both_catalogues_have_the_same_entries_and_attributes() {
    let outline = |words: &Words| -> BTreeSet<String> {
        let line = |(id, text): (&str, String)| {
            format!("{id} {:?}", found(r"    \.([a-z]+) =", &text))
        };
        entries(words).into_iter().map(line).collect()
    };
    let (english, finnish) = (outline(Words::english()), outline(&finnish()));
    let lone: Vec<_> = english.symmetric_difference(&finnish).collect();
    assert!(lone.is_empty(), "in only one catalogue: {lone:?}");
    for locale in ["en", "fi"] {
        let text = built_in(&locale.parse().unwrap()).unwrap();
        FluentResource::try_new(text.into()).map_err(|it| it.1).unwrap();
    }
}

#[test]
fn a_translation_uses_the_same_variables() {
    fn variables(all: &BTreeMap<&str, String>, id: &str) -> BTreeSet<String> {
        let named = found(r"\{ ([a-z-]+) \}", &all[id]);
        let theirs = named.iter().flat_map(|other| variables(all, other));
        theirs.chain(found(r"\$([a-z_]+)", &all[id])).collect()
    }
    let (english, finnish) = (entries(Words::english()), entries(&finnish()));
    for id in english.keys() {
        assert_eq!(variables(&english, id), variables(&finnish, id), "{id}");
    }
}

#[test]
fn advice_is_only_for_the_staff() {
    let say = |reader| finnish().for_reader(reader).say(Timing::TimeUnknown);
    assert_eq!(say(Reader::Student), "Palautusaika ei ole tiedossa.");
    assert!(say(Reader::Staff).contains("--submitted-at"));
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
        Words::english().all(&read),
        ["It fails 1 of 1 test. It fails { $a }\\n\\x1b.", "Old { words }."]
    );
    let unknown =
        Message::Named { id: "later".into(), fields: BTreeMap::new() };
    assert_eq!(unknown.to_string(), "later");
}
