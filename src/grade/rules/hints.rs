//! Evidence for the criteria that a person decides: where to look first.

use std::collections::{BTreeMap, HashSet};

use super::{Code, Evidence, Offence};
use crate::solution::cpp::{Declared, Node, function_around};

const LONGEST_SHOWN: usize = 3;
/// Shorter functions are alike by chance.
const LEAST_NODES_TO_COMPARE: usize = 40;
/// Functions are compared by their runs of this many kinds of node.
const RUN: usize = 6;
const ALIKE_PERCENT: usize = 80;
const MOST_COMPARED: usize = 200;
const DEEP_NESTING: usize = 5;
const USUAL_SHORT_NAMES: &str = "ijkxyrcn";

pub fn design(code: &Code) -> Vec<Evidence> {
    let length = |declared: &Declared| {
        declared.declaration.last_line() - declared.declaration.line() + 1
    };
    let mut functions: Vec<_> = code.definitions().collect();
    functions.sort_by_key(|it| std::cmp::Reverse(length(it)));
    let longest = functions.iter().take(LONGEST_SHOWN).map(|function| {
        let (name, lines) = (function.name.text(), length(function));
        Evidence::about(function.name, Offence::LongFunction { name, lines })
    });
    longest.chain(repeated(&functions)).chain(input_in_class(code)).collect()
}

fn repeated(functions: &[&Declared]) -> Vec<Evidence> {
    let shape = |declared: &Declared| {
        let nodes = declared.declaration.field("body")?.descendants();
        let kinds: Vec<&str> = nodes
            .iter()
            .map(|it| it.kind())
            .filter(|&it| it != "comment")
            .collect();
        let runs: HashSet<Vec<&str>> =
            kinds.windows(RUN).map(Vec::from).collect();
        (kinds.len() >= LEAST_NODES_TO_COMPARE).then_some(runs)
    };
    let shapes: Vec<_> = functions
        .iter()
        .take(MOST_COMPARED)
        .filter_map(|it| Some((it.name, shape(it)?)))
        .collect();
    let like_an_earlier = |(at, (name, runs)): (usize, &(Node, HashSet<_>))| {
        let percent = |other: &HashSet<_>| {
            100 * runs.intersection(other).count() / runs.len().max(other.len())
        };
        let (other, percent) = shapes[..at]
            .iter()
            .map(|(name, it)| (name, percent(it)))
            .max_by_key(|it| it.1)?;
        let message = Offence::Repetition {
            name: name.text(),
            percent,
            other: other.text(),
        };
        (percent >= ALIKE_PERCENT).then(|| Evidence::about(*name, message))
    };
    shapes.iter().enumerate().filter_map(like_an_earlier).collect()
}

fn input_in_class(code: &Code) -> Vec<Evidence> {
    let class = &code.rules.class_name[..];
    let is_method = |declared: &&Declared| {
        let around = declared
            .declaration
            .enclosing("class_specifier")
            .and_then(|it| it.field("name"));
        around
            .or(declared.name.field("scope"))
            .is_some_and(|it| it.text() == class)
    };
    let reads = |declared: &Declared| {
        let cin = declared
            .declaration
            .descendants()
            .into_iter()
            .find(|it| it.is("identifier") && it.text() == "cin")?;
        Some(Evidence::about(
            cin,
            Offence::InputInClass { name: declared.name.unqualified(), class },
        ))
    };
    code.definitions().filter(is_method).filter_map(reads).collect()
}

/// Each number once, at its first use, the most used first.
pub fn bare_numbers(code: &Code) -> Vec<Evidence> {
    let constants: Vec<Node> = code
        .declared()
        .filter(|it| it.is_variable() || it.is_member())
        .filter(|it| it.is_constant())
        .map(|it| it.declaration)
        .collect();
    let is_named = |number: &Node| {
        number
            .ancestors()
            .any(|it| it.is("enumerator") || constants.contains(&it))
    };
    let mut uses = BTreeMap::<&str, Vec<Node>>::new();
    for number in code
        .of_kind("number_literal")
        .filter(|it| !matches!(it.text(), "0" | "1" | "-1") && !is_named(it))
    {
        uses.entry(number.text()).or_default().push(number);
    }
    let mut uses: Vec<_> = uses.into_iter().collect();
    uses.sort_by_key(|(_, all)| std::cmp::Reverse(all.len()));
    let evidence = |(number, all): (&str, Vec<Node>)| {
        let times = all.len();
        Evidence::about(all[0], Offence::BareNumber { number, times })
    };
    uses.into_iter().map(evidence).collect()
}

pub fn readability(code: &Code) -> Vec<Evidence> {
    let is_cryptic = |declared: &&Declared| {
        declared.name.text().len() == 1
            && !USUAL_SHORT_NAMES.contains(declared.name.text())
    };
    let names = code.declared().filter(is_cryptic).map(|declared| {
        Evidence::about(
            declared.name,
            Offence::ShortName { name: declared.name.text() },
        )
    });
    let is_code = |node: &Node| {
        node.text().starts_with("//")
            && node.text().trim_end().ends_with([';', '{', '}'])
    };
    let dead = code
        .of_kind("comment")
        .filter(is_code)
        .map(|it| Evidence::about(it, Offence::DeadCode));
    let is_level = |node: &Node| {
        let is_else_if = node.parent().is_some_and(|it| it.is("else_clause"));
        matches!(
            node.kind(),
            "if_statement"
                | "for_statement"
                | "for_range_loop"
                | "while_statement"
        ) && !is_else_if
    };
    let mut deep: Vec<Node> = code
        .nodes
        .iter()
        .copied()
        .filter(|node| {
            is_level(node)
                && node.ancestors().filter(is_level).count() + 1 == DEEP_NESTING
        })
        .collect();
    deep.dedup_by_key(|it| function_around(*it));
    let deep = deep.into_iter().map(|node| {
        Evidence::about(node, Offence::DeepNesting { levels: DEEP_NESTING })
    });
    deep.chain(dead).chain(names).collect()
}
