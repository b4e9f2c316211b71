//! What the reference's source says of its input, without being run.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::meaning::function_name;
use crate::language::Node;
use crate::language::probes::callee;

const TEXT_TESTS: [&str; 4] = ["cmp", "equals", "startswith", "contains"];
const COLLECTIONS: [&str; 6] = [
    "list",
    "tuple",
    "set",
    "dictionary",
    "initializer_list",
    "array_initializer",
];
const CASES: [&str; 3] = ["case_statement", "switch_label", "case_pattern"];
const LONGEST_WORD: usize = 20;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Literals {
    pub groups: Vec<Group>,
    pub divisors: BTreeSet<u64>,
    /// Whether it takes a remainder by some variable, as of an index by a size.
    pub wraps_round: bool,
    has_remainder_by_two: bool,
    /// The names of the functions that it calls.
    pub calls: BTreeSet<String>,
    /// The sizes of its arrays.
    pub buffers: BTreeSet<usize>,
    /// Every word in its texts, in small letters.
    pub words: BTreeSet<String>,
    /// All of it, with its names and comments, in small letters.
    pub source: String,
    /// The same for each function, by its name.
    functions: BTreeMap<String, String>,
}

/// The values that one thing is tested for, or the keys of one table.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Group {
    pub members: BTreeSet<String>,
    pub is_table: bool,
}

/// The numbers that names such as `MAX` stand for.
pub struct Constants<'a>(BTreeMap<&'a str, Option<f64>>);

impl<'a> Constants<'a> {
    pub fn among(nodes: &[Node<'a>]) -> Constants<'a> {
        let mut values = BTreeMap::new();
        for (name, value) in nodes.iter().filter_map(|&it| assignment(it)) {
            let mut words = value
                .ancestors()
                .take(2)
                .flat_map(|outer| outer.text().split(' ').take(3));
            let is_constant = !name.text().contains(char::is_lowercase)
                || words
                    .any(|it| ["const", "constexpr", "final"].contains(&it));
            // A name that is given a value twice is a variable.
            (values.entry(name.text()).and_modify(|known| *known = None))
                .or_insert(number(value.text()).filter(|_| is_constant));
        }
        Constants(values)
    }

    pub fn value(&self, node: Node) -> Option<f64> {
        let text = node.bare().text();
        number(text).or_else(|| *self.0.get(text)?)
    }

    /// Whether it is made of nothing but literals and constants.
    pub fn is_fixed(&self, node: Node) -> bool {
        let parts = node.descendants().into_iter();
        let mut names = parts.filter(|part| part.kind().contains("identifier"));
        names.all(|name| self.value(name).is_some())
    }
}

impl Literals {
    pub fn among(nodes: &[Node], constants: &Constants) -> Literals {
        let mut literals = Literals::default();
        let mut groups: BTreeMap<String, Group> = BTreeMap::new();
        for &node in nodes {
            let value = |field| constants.value(node.field(field)?);
            if ["%", "/", "//", "%=", "/="].contains(&node.operator()) {
                literals.wraps_round |= node.operator().starts_with('%')
                    && value("right").is_none();
                literals.has_remainder_by_two |=
                    node.operator() == "%" && value("right") == Some(2.0);
                let divisor = value("right").filter(|it| *it >= 2.0);
                literals.divisors.extend(divisor.map(|it| it as u64));
            } else if node.is("array_declarator") {
                literals.buffers.extend(value("size").map(|it| it as usize));
            } else if node.is("string") || node.is("string_literal") {
                let text = node.text().replace("\\n", " ").to_lowercase();
                literals.words.extend(words_in(&text).map(String::from));
            }
            if let Some(name) = function_name(node) {
                *literals.functions.entry(name.into()).or_default() +=
                    &node.text().to_lowercase();
            }
            literals.calls.extend(callee(node).map(String::from));
            let number = constants.value(node).map(|it| it.to_string());
            let is_number = number.is_some();
            if let Some(member) = number.or_else(|| word(node.text()))
                && let Some((key, is_table)) = group_of(node)
                && !(is_table && is_number)
            {
                let group = groups.entry(key).or_default();
                group.is_table = is_table;
                group.members.insert(member);
            }
        }
        Literals { groups: groups.into_values().collect(), ..literals }
    }

    /// The groups that have this value, in any letter case.
    pub fn groups_with(&self, value: &str) -> impl Iterator<Item = &Group> {
        self.groups.iter().filter(move |group| {
            group.members.iter().any(|it| it.eq_ignore_ascii_case(value))
        })
    }

    /// Whether it divides by 2, and never asks if something is even.
    pub fn only_halves(&self) -> bool {
        self.divisors.contains(&2) && !self.has_remainder_by_two
    }

    /// Whether a library finds it the position of a list's `max`, or its `min`.
    pub fn locates(&self, extreme: &str) -> bool {
        let calls = |name: &str| self.calls.contains(name);
        calls(&format!("{extreme}_element")) && calls("distance")
            || calls(extreme) && (calls("index") || calls("indexOf"))
    }

    pub fn mentions(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|it| self.source.contains(it))
    }

    /// With the functions that it names.
    pub fn source_of(&self, function: &str) -> String {
        let own = self.functions.get(function).unwrap_or(&self.source);
        let used = self.functions.iter().filter(|(name, _)| {
            own.contains(&format!("{}(", name.to_lowercase()))
        });
        used.map(|it| &it.1[..]).chain([&own[..]]).collect()
    }

    pub fn looks_for(&self, value: &str) -> bool {
        self.groups_with(value).next().is_some()
    }
}

pub fn words_in(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|letter: char| !letter.is_alphabetic());
    words.filter(|word| word.chars().nth(1).is_some())
}

/// What is given a value, and the value. A loop's variable is given its items.
pub fn assignment(node: Node<'_>) -> Option<(Node<'_>, Node<'_>)> {
    let field = |names: &[&str]| names.iter().find_map(|it| node.field(it));
    let is_operation = node.is("binary_expression")
        || node.kind().ends_with("_operator")
        || node.is("keyword_argument");
    let target = field(&["name", "declarator", "left"])?;
    Some((target, field(&["value", "right"])?)).filter(|_| !is_operation)
}

/// What the literal is tested against, and whether that is a table.
fn group_of(literal: Node) -> Option<(String, bool)> {
    let outer = literal.parent()?;
    let other = |outer: Node, own: Node| {
        let parts = outer.parts().into_iter();
        parts.filter(|part| *part != own).map(Node::text).collect::<String>()
    };
    let is_test = |node: Node| {
        let sign = node.all_children().get(1).map_or("", |it| it.text());
        ["==", "!=", "in", "not in"].contains(&sign)
            && !node.kind().contains("for")
    };
    if outer.is("pair") && outer.field("key") == Some(literal) {
        Some((outer.parent()?.range().start.to_string(), true))
    } else if COLLECTIONS.contains(&outer.kind()) {
        Some(match outer.parent().filter(|&it| is_test(it)) {
            Some(test) => (other(test, outer), false),
            None => (outer.range().start.to_string(), true),
        })
    } else if CASES.contains(&outer.kind()) {
        let is_switch =
            |it: &Node| it.field("condition").or(it.field("subject")).is_some();
        let switch = outer.ancestors().find(is_switch)?;
        Some((switch.range().start.to_string(), false))
    } else if is_test(outer) {
        Some((other(outer, literal), false))
    } else {
        let call = [outer, outer.parent()?]
            .into_iter()
            .find(|it| callee(*it).is_some())?;
        let name = callee(call)?.to_lowercase();
        let is_text_test = TEXT_TESTS.iter().any(|test| name.contains(test));
        (is_text_test && !literal.text().starts_with(char::is_numeric))
            .then(|| (call.text().replace(literal.text(), ""), false))
    }
}

fn number(literal: &str) -> Option<f64> {
    let bare = literal.trim().trim_matches(['(', ')']).replace('_', "");
    let digits = bare.trim_end_matches(['f', 'F', 'l', 'L', 'u', 'U']);
    digits.parse().ok().filter(|it: &f64| it.is_finite())
}

/// The text of a literal, if a person could type it as one word.
fn word(literal: &str) -> Option<String> {
    let quote = literal.chars().next().filter(|it| ['"', '\''].contains(it))?;
    let inside = literal[1..].strip_suffix(quote)?;
    let text = match inside.strip_suffix("\\n").unwrap_or(inside).trim() {
        escaped @ ("\\\\" | "\\\"" | "\\'") => &escaped[1..],
        text if text.contains(['\\', ' ', quote]) => return None,
        text => text,
    };
    (1..=LONGEST_WORD).contains(&text.len()).then(|| text.into())
}
