//! `forbidden` and `required` in a criterion: what the source may not use,
//! and what it must.

use std::collections::HashMap;
use std::sync::Arc;

use serde::Deserialize;
use tree_sitter::{CaptureQuantifier, Query, QueryError, QueryErrorKind};

use super::messages::Title;
use crate::language::{Construct, LANGUAGES, Language};
use crate::support::message::Message;

#[derive(Clone, Debug, Default)]
pub struct Demands {
    pub forbidden: Vec<Feature>,
    pub required: Vec<Feature>,
}

/// Something that a source can use.
#[derive(Clone, Debug)]
pub enum Feature {
    /// As in `sort`, `math.sqrt` or `std::sort`.
    Call(String),
    Import(String),
    Construct(Construct),
    Query(Queries),
}

/// A teacher's own rule, in each language that it is written for.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct Queries(HashMap<&'static dyn Language, Arc<Query>>);

/// What stands under `forbidden` or `required`.
#[derive(Default, Deserialize)]
#[serde(try_from = "Written")]
pub(super) struct Features(pub Vec<Feature>);

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a table of `calls`, `imports`, `constructs` or `query`"
)]
struct Written {
    calls: Option<Filled<Name>>,
    #[serde(alias = "includes")]
    imports: Option<Filled<Name>>,
    constructs: Option<Filled<Construct>>,
    query: Option<Queries>,
}

#[derive(Deserialize)]
#[serde(try_from = "Vec<T>")]
struct Filled<T>(Vec<T>);

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Name(String);

impl Demands {
    pub fn is_empty(&self) -> bool {
        self.forbidden.is_empty() && self.required.is_empty()
    }

    /// What holds when they are met, if each has a name.
    pub fn title(&self) -> Option<Message> {
        let names = |features: &[Feature]| -> Option<Vec<String>> {
            features.iter().map(Feature::name).collect()
        };
        let required = listed(&names(&self.required)?, |others, last| {
            Title::AllOf { others, last }
        });
        let forbidden = listed(&names(&self.forbidden)?, |others, last| {
            Title::AnyOf { others, last }
        });
        let title = match (required, forbidden) {
            (None, None) => return None,
            (Some(required), None) => Title::Uses { required },
            (None, Some(forbidden)) => Title::DoesNotUse { forbidden },
            (Some(required), Some(forbidden)) => {
                Title::UsesAndNot { required, forbidden }
            }
        };
        Some(title.into())
    }
}

/// `None` if there are no names.
fn listed<'a>(
    names: &'a [String],
    join: fn(Vec<&'a str>, &'a str) -> Title<'a>,
) -> Option<Message> {
    let (last, others) = names.split_last()?;
    Some(match others.is_empty() {
        true => Message::Verbatim(last.into()),
        false => join(others.iter().map(String::as_str).collect(), last).into(),
    })
}

impl Feature {
    pub fn name(&self) -> Option<String> {
        match self {
            Feature::Call(name) | Feature::Import(name) => Some(name.clone()),
            Feature::Construct(construct) => Some(construct.to_string()),
            Feature::Query(_) => None,
        }
    }
}

impl TryFrom<Written> for Features {
    type Error = &'static str;

    fn try_from(written: Written) -> Result<Features, Self::Error> {
        fn items<T>(list: Option<Filled<T>>) -> impl Iterator<Item = T> {
            list.into_iter().flat_map(|list| list.0)
        }
        let all: Vec<_> = (items(written.calls).map(|it| Feature::Call(it.0)))
            .chain(items(written.imports).map(|it| Feature::Import(it.0)))
            .chain(items(written.constructs).map(Feature::Construct))
            .chain(written.query.map(Feature::Query))
            .collect();
        match all.is_empty() {
            true => Err("give `calls`, `imports`, `constructs` or `query`"),
            false => Ok(Features(all)),
        }
    }
}

impl<T> TryFrom<Vec<T>> for Filled<T> {
    type Error = &'static str;

    fn try_from(items: Vec<T>) -> Result<Filled<T>, Self::Error> {
        match items.is_empty() {
            true => Err("the list is empty; fill it, or remove it"),
            false => Ok(Filled(items)),
        }
    }
}

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(written: String) -> Result<Name, String> {
        // As a handout would write it: `.sort()`, `<math.h>`, `java.util.*`.
        let name = (written.trim_end_matches("()").trim_end_matches(".*"))
            .trim_matches(['<', '>', '"'])
            .trim_start_matches(['.', ':']);
        let is_of_name = |letter: char| {
            letter.is_alphanumeric() || "_$.:/+-".contains(letter)
        };
        let is_whole = !name.is_empty() && !name.ends_with(['.', ':']);
        match is_whole && name.chars().all(is_of_name) {
            true => Ok(Name(name.to_owned())),
            false => Err(format!(
                "{written:?} is not a name. Write one in each string, as in \
                 [\"sort\", \"math.sqrt\"]"
            )),
        }
    }
}

impl Queries {
    pub fn get(&self, language: &'static dyn Language) -> Option<&Query> {
        self.0.get(&language).map(Arc::as_ref)
    }
}

impl TryFrom<toml::Value> for Queries {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Queries, String> {
        let table = value.as_table().filter(|table| !table.is_empty());
        let mut queries = HashMap::new();
        for (key, text) in table.ok_or_else(form_of_queries)? {
            let with_key = |&language: &&'static dyn Language| {
                let grammar = language.grammar()?;
                grammar.keys.contains(&&**key).then_some((language, grammar))
            };
            let found = LANGUAGES.iter().find_map(with_key).zip(text.as_str());
            let ((language, grammar), text) =
                found.ok_or_else(form_of_queries)?;
            if queries.contains_key(&language) {
                let keys = grammar.keys.join("` and `");
                return Err(format!(
                    "`{keys}` share a grammar; keep one query"
                ));
            }
            let query = compile(&(grammar.language)(), text)
                .map_err(|problem| format!("the query for {key} {problem}"))?;
            queries.insert(language, Arc::new(query));
        }
        Ok(Queries(queries))
    }
}

fn form_of_queries() -> String {
    let grammars = LANGUAGES.iter().filter_map(|language| language.grammar());
    let keys =
        Vec::from_iter(grammars.flat_map(|grammar| grammar.keys).copied());
    format!(
        "write a query under its language, as in `query.LANGUAGE = '(…) \
         @it'`; the languages are `{}`",
        keys.join("`, `")
    )
}

fn compile(
    grammar: &tree_sitter::Language,
    text: &str,
) -> Result<Query, String> {
    let query = Query::new(grammar, text).map_err(explain)?;
    if query.pattern_count() == 0 {
        return Err("is empty".into());
    }
    for pattern in 0..query.pattern_count() {
        let captures = query.capture_quantifiers(pattern);
        if captures.iter().all(|it| *it == CaptureQuantifier::Zero) {
            return Err("must mark what to report, as in `(…) @it`".into());
        }
        // tree-sitter passes over these, so the rule would match too much.
        if !query.general_predicates(pattern).is_empty()
            || !query.property_predicates(pattern).is_empty()
        {
            return Err("has an unknown predicate. There are `#eq?`, \
                 `#match?` and `#any-of?`, and each with `not-`"
                .into());
        }
    }
    Ok(query)
}

fn explain(error: QueryError) -> String {
    let what = error.message.lines().next().unwrap_or_default();
    let problem = match error.kind {
        QueryErrorKind::NodeType => format!("the grammar has no node {what}"),
        QueryErrorKind::Field => format!("the grammar has no field {what}"),
        QueryErrorKind::Capture => format!("there is no capture {what}"),
        QueryErrorKind::Structure => "no code can have that shape".to_owned(),
        QueryErrorKind::Syntax => "its syntax is wrong".to_owned(),
        QueryErrorKind::Predicate | QueryErrorKind::Language => what.to_owned(),
    };
    format!("does not compile, at its line {}: {problem}", error.row + 1)
}
