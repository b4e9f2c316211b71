//! The numbers and words that the reference compares its values with.

use std::collections::{BTreeMap, BTreeSet};

use crate::language::probes::Probes;
use crate::language::{Node, Parsed};

const COMPARISONS: [&str; 8] =
    ["<", "<=", ">", ">=", "==", "!=", "in", "not in"];
const TEXT_TESTS: [&str; 7] = [
    "cmp",
    "equals",
    "startswith",
    "endswith",
    "contains",
    "indexof",
    "strchr",
];
const DEFINITIONS: [&str; 4] =
    ["preproc_def", "init_declarator", "variable_declarator", "assignment"];
const LONGEST_WORD: usize = 20;

#[derive(Clone, Debug, Default)]
pub struct Constants {
    /// False if the reference's source could not be read.
    pub are_known: bool,
    /// Compared with by `==`, or a case of a `switch`.
    pub choices: Vec<f64>,
    /// Compared with by `<` and the like.
    pub thresholds: Vec<f64>,
    pub divisors: Vec<f64>,
    /// Texts and characters that are compared with.
    pub words: BTreeSet<String>,
    pub has_line_end: bool,
    /// Whether it has `!= '\n'`, as a program that reads one line does.
    pub reads_up_to_line_end: bool,
    /// Every other text that is one word, as the keys of a table are, and the
    /// words of the provided files.
    pub vocabulary: BTreeSet<String>,
}

/// The literals that names stand for.
type Definitions<'a> = BTreeMap<&'a str, &'a str>;

impl Constants {
    pub fn of(files: &[Parsed], probes: &Probes) -> Constants {
        let nodes: Vec<Node> =
            files.iter().flat_map(|it| it.root().descendants()).collect();
        let names = definitions(&nodes);
        let mut constants =
            Constants { are_known: true, ..Constants::default() };
        for &node in &nodes {
            constants.add(node, &names, probes);
        }
        constants.divisors.retain(|&it| it >= 2.0);
        for numbers in [
            &mut constants.choices,
            &mut constants.thresholds,
            &mut constants.divisors,
        ] {
            numbers.sort_by(f64::total_cmp);
            numbers.dedup();
        }
        constants
    }

    pub fn numbers(&self) -> impl Iterator<Item = f64> {
        self.choices.iter().chain(&self.thresholds).copied()
    }

    pub fn has_word(&self, word: &str) -> bool {
        self.words.iter().any(|it| it.eq_ignore_ascii_case(word))
    }

    fn add(&mut self, node: Node, names: &Definitions, probes: &Probes) {
        self.vocabulary.extend(word(node.text()));
        let children = node.all_children();
        let operator = children.get(1).map_or("", |it| it.text());
        let is_operation = probes.operations.contains(&node.kind());
        let operands = node.children();
        if is_operation && ["%", "/", "//"].contains(&operator) {
            let divisor =
                operands.last().and_then(|it| number(literal(*it, names)));
            self.divisors.extend(divisor);
        } else if is_operation && COMPARISONS.contains(&operator) {
            self.reads_up_to_line_end |= operator == "!="
                && operands.iter().any(|it| is_line_end(literal(*it, names)));
            if !probes.reading.iter().any(|sign| node.text().contains(sign)) {
                let is_threshold = operator.starts_with(['<', '>']);
                self.compare_with(&operands, is_threshold, names);
            }
        } else if node.is("case_statement") {
            self.compare_with(&node.fields("value"), false, names);
        } else if matches!(node.kind(), "switch_label" | "case_pattern") {
            self.compare_with(&operands, false, names);
        } else if let Some(arguments) = node.field("arguments")
            && is_text_test(node)
        {
            let texts =
                arguments.children().into_iter().chain(node.field("object"));
            self.words.extend(texts.filter_map(|it| word(literal(it, names))));
        }
    }

    fn compare_with(
        &mut self,
        operands: &[Node],
        is_threshold: bool,
        names: &Definitions,
    ) {
        let is_collection =
            |it: &Node| matches!(it.kind(), "tuple" | "list" | "set");
        let members = operands
            .iter()
            .filter(|it| is_collection(it))
            .flat_map(|it| it.children());
        for operand in operands.iter().copied().chain(members) {
            let text = literal(operand, names);
            self.words.extend(word(text));
            self.has_line_end |= is_line_end(text);
            let numbers = if is_threshold {
                &mut self.thresholds
            } else {
                &mut self.choices
            };
            numbers.extend(number(text));
        }
    }
}

fn is_line_end(literal: &str) -> bool {
    ["'\\n'", "\"\\n\""].contains(&literal)
}

fn is_text_test(call: Node) -> bool {
    let callee = call.field("function").or(call.field("name"));
    let name = callee.map_or("", Node::text).to_lowercase();
    TEXT_TESTS.iter().any(|test| name.contains(test))
}

/// A name that is given a value twice is a variable.
fn definitions<'a>(nodes: &[Node<'a>]) -> Definitions<'a> {
    let mut values: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for node in nodes {
        let field =
            |names: &[&str]| names.iter().find_map(|one| node.field(one));
        if DEFINITIONS.contains(&node.kind())
            && let Some(name) = field(&["name", "declarator", "left"])
            && let Some(value) = field(&["value", "right"])
        {
            let is_constant = !name.text().contains(char::is_lowercase)
                || !node.is("preproc_def")
                    && node.parent().is_some_and(says_constant);
            let value = if is_constant { value.text().trim() } else { "" };
            values.entry(name.text()).or_default().push(value);
        }
    }
    let single = values.into_iter().filter(|(_, all)| all.len() == 1);
    single.map(|(name, all)| (name, all[0])).collect()
}

fn says_constant(declaration: Node) -> bool {
    let mut words = declaration.text().split(' ');
    words.any(|word| ["const", "constexpr", "final"].contains(&word))
}

fn literal<'a>(node: Node<'a>, names: &Definitions<'a>) -> &'a str {
    let text = node.bare().text();
    names.get(text).copied().unwrap_or(text)
}

fn number(literal: &str) -> Option<f64> {
    let digits = literal
        .trim_matches(['(', ')'])
        .trim_end_matches(['f', 'F', 'l', 'L', 'u', 'U']);
    digits.replace('_', "").parse().ok().filter(|it: &f64| it.is_finite())
}

/// The text of a literal, if a person could type it as one word.
fn word(literal: &str) -> Option<String> {
    let quote = literal.chars().next().filter(|it| ['"', '\''].contains(it))?;
    let inside = literal[1..].strip_suffix(quote)?;
    let text = match inside.strip_suffix("\\n").unwrap_or(inside) {
        "\\\\" => "\\",
        "\\\"" => "\"",
        "\\'" => "'",
        text if text.contains(['\\', ' ', '"']) && text != "\"" => return None,
        text => text,
    };
    let is_format = text.len() > 1 && text.contains(['%', '{']);
    (!is_format && (1..=LONGEST_WORD).contains(&text.len()))
        .then(|| text.into())
}
