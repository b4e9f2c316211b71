//! Puts probes into a copy of the reference's source.
//!
//! A probe counts how often its site is reached, and is true if the site is
//! the chosen mutant. So one build serves for coverage and for every mutant.

use serde::{Deserialize, Serialize};

use crate::assignment::Language;
use crate::language::Node;
use crate::support::text::shorten;
use crate::upload::SourceFile;

/// Each operator, and what a mutant has in its place. Both take the same types.
const MUTATIONS: [(&str, &str); 14] = [
    ("+", "-"),
    ("-", "+"),
    ("<", "<="),
    ("<=", "<"),
    (">", ">="),
    (">=", ">"),
    ("==", "!="),
    ("!=", "=="),
    ("&&", "||"),
    ("||", "&&"),
    ("and", "or"),
    ("or", "and"),
    ("*", "/"),
    ("%", "*"),
];
const OPERATIONS: [&str; 4] = [
    "binary_expression",
    "binary_operator",
    "comparison_operator",
    "boolean_operator",
];
const STATEMENTS: [&str; 6] = [
    "expression_statement",
    "return_statement",
    "break_statement",
    "continue_statement",
    "throw_statement",
    "raise_statement",
];
/// Where a call is not allowed, or would change what the code means.
const CLOSED: [&str; 12] = [
    "array_declarator",
    "template_argument_list",
    "static_assert_declaration",
    "enumerator",
    "init_statement",
    "sizeof_expression",
    "switch_label",
    "annotation",
    "string",
    "type",
    "case_pattern",
    "ERROR",
];
const LONGEST_SHOWN: usize = 70;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Site {
    pub file: String,
    pub line: usize,
    pub source: String,
    /// What stands for `source` in the mutant; `None` if it is only counted.
    pub mutant: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    Mutants,
    /// For a reference that does not build with those.
    StatementsOnly,
}

pub struct Prober {
    language: Language,
    depth: Depth,
    pub sites: Vec<Site>,
}

impl Prober {
    pub fn new(language: Language, depth: Depth) -> Prober {
        Prober { language, depth, sites: Vec::new() }
    }

    pub fn probed(&mut self, file: &SourceFile) -> String {
        const DECLARATION: &str = "#ifdef __cplusplus\nextern \"C\"\n#endif\n\
            int gridjudge_probe(int);\n#line 1\n";
        let parsed = self.language.parse(file);
        // By place. What closes comes before what opens, the innermost first.
        let mut insertions = Vec::new();
        for node in parsed.root().descendants() {
            for (before, after) in self.wrappings(node) {
                let order = insertions.len() as i64 + 1;
                insertions.push((node.range().start, order, before));
                insertions.push((node.range().end, -order, after));
            }
        }
        insertions.sort();
        let start =
            if self.language == Language::Cpp { DECLARATION } else { "" };
        let (mut text, mut done) = (start.to_owned(), 0);
        for (at, _, inserted) in insertions {
            text += &file.text[done..at];
            text += &inserted;
            done = at;
        }
        text + &file.text[done..]
    }

    /// What goes before the node and after it, for each of its probes.
    fn wrappings(&mut self, node: Node) -> Vec<(String, String)> {
        let is_python = self.language == Language::Python;
        if is_statement(node) && self.is_open(node) {
            let probe = self.add_site(node, None);
            return vec![match is_python {
                true => (format!("{probe}; "), String::new()),
                false => (format!("{{ {probe}; "), " }".into()),
            }];
        }
        let mutants = mutated(node, self.language)
            .into_iter()
            .chain(with_limit_moved(node));
        let all: Vec<_> =
            mutants.map(Some).chain(is_arm(node).then_some(None)).collect();
        // Java's pattern variables are seen only where the test is plain.
        if self.depth != Depth::Mutants
            || all.is_empty()
            || !self.is_open(node)
            || node.text().contains("instanceof")
        {
            return Vec::new();
        }
        let wrapping = |mutant: Option<String>| {
            let other = mutant.clone().unwrap_or_else(|| node.text().into());
            let probe = self.add_site(node, mutant);
            let before = match is_python {
                true => format!("(({other}) if {probe} else ("),
                false => format!("({probe} ? ({other}) : ("),
            };
            (before, "))".into())
        };
        all.into_iter().map(wrapping).collect()
    }

    /// Returns the call of its probe.
    fn add_site(&mut self, node: Node, mutant: Option<String>) -> String {
        let shown = |text: &str| {
            shorten(
                &text.split_whitespace().collect::<Vec<_>>().join(" "),
                LONGEST_SHOWN,
            )
        };
        self.sites.push(Site {
            file: node.file.path.clone(),
            line: node.line(),
            source: shown(node.text()),
            mutant: mutant.as_deref().map(shown),
        });
        let number = self.sites.len() - 1;
        match self.language {
            Language::Java => format!("gridjudge.Probe.at({number})"),
            Language::Python => {
                format!("__import__('gridjudge_probe').at({number})")
            }
            Language::Cpp | Language::Other => {
                format!("gridjudge_probe({number})")
            }
        }
    }

    /// Whether the node is code that runs, and may call a function.
    fn is_open(&self, node: Node) -> bool {
        let is_closed = |outer: Node| {
            let has =
                |field| outer.field(field).is_some_and(|it| it.holds(node));
            let is_constant = ["static ", "const ", "constexpr "]
                .iter()
                .any(|it| outer.text().starts_with(it));
            CLOSED.contains(&outer.kind())
                || outer.is("case_statement") && has("value")
                || outer.is("preproc_if") && has("condition")
                || outer.is("declaration") && is_constant
                || outer.text().starts_with("constexpr ")
        };
        let is_body = |it: Node| {
            matches!(
                it.kind(),
                "compound_statement" | "block" | "constructor_body" | "module"
            )
        };
        node.is_plain()
            && node.ancestors().any(is_body)
            && !node.ancestors().any(is_closed)
    }
}

fn is_statement(node: Node) -> bool {
    let is_docstring = node.inner().is_some_and(|it| it.is("string"))
        && node.is("expression_statement");
    let is_value = node.parent().is_some_and(|it| it.is("switch_rule"));
    STATEMENTS.contains(&node.kind())
        && !is_docstring
        && !is_value
        && node.text() != ";"
}

/// One of the two values of `a ? b : c`. A null pointer must stay a constant.
fn is_arm(node: Node) -> bool {
    let Some(parent) = node.parent() else { return false };
    let condition =
        parent.field("condition").or_else(|| parent.children().get(1).copied());
    matches!(parent.kind(), "conditional_expression" | "ternary_expression")
        && condition != Some(node)
        && !node.is_comment()
        && !["0", "NULL", "null", "nullptr"].contains(&node.text())
}

fn mutated(node: Node, language: Language) -> Option<String> {
    let [left, operator, right] = node.all_children()[..] else { return None };
    // Texts can be added and pointers subtracted, but not the other way round.
    let is_number =
        right.text().parse::<f64>().is_ok() && !left.text().contains('"');
    let is_safe = match (operator.text(), language) {
        ("+" | "-", Language::Python) | ("-", Language::Java) => true,
        ("+" | "-", _) => is_number,
        _ => true,
    };
    let (_, other) = MUTATIONS.iter().find(|it| it.0 == operator.text())?;
    let (whole, inner) = (node.range(), operator.range());
    let mut text = node.text().to_owned();
    text.replace_range(
        inner.start - whole.start..inner.end - whole.start,
        other,
    );
    (is_safe && OPERATIONS.contains(&node.kind())).then_some(text)
}

/// For `x < 18.5`, the same with a limit a little lower, and a little higher.
fn with_limit_moved(node: Node) -> Vec<String> {
    let [left, operator, right] = node.all_children()[..] else {
        return Vec::new();
    };
    let is_comparison = OPERATIONS.contains(&node.kind())
        && ["<", "<=", ">", ">="].contains(&operator.text());
    let limit = right
        .text()
        .parse::<f64>()
        .ok()
        .filter(|&it| is_comparison && it > 2.0);
    let step = if right.text().contains('.') { 0.25 } else { 1.0 };
    let moved = limit.into_iter().flat_map(|it| [it - step, it + step]);
    moved
        .map(|it| format!("{} {} {it}", left.text(), operator.text()))
        .collect()
}
