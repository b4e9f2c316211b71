//! What the source shows of each read: its variables, and their types.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::literals::assignment;
use crate::language::Node;
use crate::language::probes::{Probes, Read, ReadAs, Unit, callee};

/// How many assignments a line is followed through, to where it is converted.
const HOPS: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct Hint {
    pub line: usize,
    pub read: Read,
    /// A loop often reads one variable twice: before it starts, and at its end.
    /// Both reads have the place of that loop here.
    pub shared_loop: Option<usize>,
}

impl Hint {
    pub fn all_in(nodes: &[Node], probes: &Probes) -> Vec<Hint> {
        let hint = |&node: &Node| {
            let mut read = (probes.read)(node)?;
            if read.targets.is_empty() {
                read.targets = targets(node);
            }
            let shared_loop = read.targets.first().and_then(|name| {
                loop_on(name, node).map(|found| found.range().start)
            });
            if read.types.is_empty() {
                read.types.extend(converted(node, &read, nodes, probes));
            }
            read.targets = fields(&read.targets, nodes).unwrap_or(read.targets);
            Some(Hint { line: node.line(), read, shared_loop })
        };
        nodes.iter().filter_map(hint).collect()
    }

    /// The type and the names of the `nth` word that one call takes.
    pub fn of_word(&self, nth: usize) -> (Option<ReadAs>, &[String]) {
        let Read { types, targets, unit, .. } = &self.read;
        let shared = types.iter().all_equal_value().ok();
        let names = match unit {
            Unit::Line => targets,
            Unit::Word => targets.get(nth..=nth).unwrap_or_default(),
        };
        (shared.or(types.get(nth)).copied(), names)
    }
}

pub fn names_in(node: Node<'_>) -> impl Iterator<Item = &str> {
    let parts = node.descendants().into_iter();
    parts.filter(|part| part.is("identifier")).map(Node::text)
}

/// The variables of an assignment's left side. An index is none of them.
fn assigned(target: Node) -> Vec<String> {
    let is_one = target.text().contains(['[', '.']);
    let names = names_in(target).take(if is_one { 1 } else { usize::MAX });
    names.map(String::from).collect()
}

/// The variables that get what is read, or the list that it is added to.
fn targets(read: Node) -> Vec<String> {
    let is_in_statement = |outer: &Node| !outer.is("block");
    let mut outers = read.ancestors().take_while(is_in_statement);
    let found = outers.find_map(|outer| match assignment(outer) {
        Some((target, value)) if value.holds(read) => Some(assigned(target)),
        _ if matches!(callee(outer), Some("append" | "add")) => {
            Some(names_in(outer).take(1).map(String::from).collect())
        }
        _ => None,
    });
    found.unwrap_or_default()
}

/// The variables that a line in one variable is later split into.
fn fields(names: &[String], nodes: &[Node]) -> Option<Vec<String>> {
    let [name] = names else { return None };
    let mut all = nodes.iter().filter_map(|&node| assignment(node));
    let (target, _) = all.find(|(target, value)| {
        assigned(*target).len() > 1
            && value.text().contains("split")
            && names_in(*value).any(|it| it == name)
    })?;
    Some(assigned(target))
}

/// The `while` loop that tests the variable, and holds or follows the read.
fn loop_on<'a>(name: &str, read: Node<'a>) -> Option<Node<'a>> {
    let is_it = |node: &Node| {
        let test = node.field("condition");
        node.is("while_statement")
            && test.is_some_and(|test| names_in(test).any(|it| it == name))
    };
    let is_block = |it: &Node| {
        ["block", "module", "compound_statement"].contains(&it.kind())
    };
    let statements = read.ancestors().find(is_block)?.parts().into_iter();
    let later = statements.skip_while(|statement| !statement.holds(read));
    let next = later.skip(1).take(4).find(is_it);
    // `n` in `while (i < n)` is read only once, and needs no partner.
    read.ancestors().find(is_it).or(next)
}

/// The one type that the text of a read is converted to, if there is one.
fn converted(
    node: Node,
    read: &Read,
    nodes: &[Node],
    probes: &Probes,
) -> Option<ReadAs> {
    let mut names: BTreeSet<String> = read.targets.iter().cloned().collect();
    let uses = |user: Node, names: &BTreeSet<String>| {
        user.holds(node) || names_in(user).any(|name| names.contains(name))
    };
    let types_with = |names: &BTreeSet<String>| {
        let conversions = nodes.iter().filter_map(|name| {
            let mut known = probes.conversions.iter();
            let (_, to) = known.find(|(known, _)| *known == name.text())?;
            let call =
                name.ancestors().take(2).find(|it| callee(*it).is_some());
            uses(call?, names).then_some(*to)
        });
        Vec::from_iter(conversions.dedup())
    };
    // What happens to a number later says nothing of how it was read.
    if let [at_once] = types_with(&BTreeSet::new())[..] {
        return Some(at_once);
    }
    for _ in 0..HOPS {
        let all = nodes.iter().filter_map(|&node| assignment(node));
        let fed = all.filter(|&(_, value)| uses(value, &names));
        let fed = Vec::from_iter(fed.flat_map(|(target, _)| assigned(target)));
        names.extend(fed);
    }
    types_with(&names).into_iter().exactly_one().ok()
}
