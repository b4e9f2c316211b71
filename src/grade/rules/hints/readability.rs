//! Deep nesting, code in comments, and names that say nothing.

use super::{Authorship, Code, Evidence, Offence};
use crate::grade::rules::c_code::Declared;
use crate::language::Node;
use crate::language::outline::Role;

const DEEP_NESTING: usize = 5;
const USUAL_SHORT_NAMES: &str = "ijkxyrcn";

/// Once for each function. The levels that were given do not count towards it.
pub fn deep_nesting(code: &Code, authorship: &Authorship) -> Vec<Evidence> {
    let is_level = |node: &Node| {
        let is_else_of = |outer: Node| {
            outer.is("else_clause") || outer.field("alternative") == Some(*node)
        };
        code.role(*node) == Role::Control
            && !node.parent().is_some_and(is_else_of)
    };
    let is_own_level =
        |node: &Node| is_level(node) && authorship.starts_own(*node);
    let mut deep: Vec<Node> = (code.nodes.iter().copied())
        .filter(is_own_level)
        .filter(|it| {
            it.ancestors().filter(is_own_level).count() + 1 == DEEP_NESTING
        })
        .collect();
    deep.dedup_by_key(|node| code.outline().functions.around(*node));
    let hint = |node: Node| {
        let levels = node.ancestors().filter(is_level).count() + 1;
        Evidence::about(node, Offence::DeepNesting { levels })
    };
    deep.into_iter().map(hint).collect()
}

/// Once for each block of such lines.
pub fn dead_code(code: &Code, authorship: &Authorship) -> Vec<Evidence> {
    let is_code = |node: &Node| {
        node.text().starts_with("//")
            && node.text().trim_end().ends_with([';', '{', '}'])
    };
    let lines: Vec<Node> = code.comments().filter(is_code).collect();
    let blocks = lines.chunk_by(|one, next| {
        one.file.path == next.file.path && one.line() + 1 == next.line()
    });
    blocks
        .filter_map(|it| it.iter().find(|it| authorship.is_own_comment(**it)))
        .map(|&it| Evidence::about(it, Offence::DeadCode))
        .collect()
}

pub fn short_names(code: &Code, authorship: &Authorship) -> Vec<Evidence> {
    let is_cryptic = |declared: &&Declared| {
        declared.name.text().len() == 1
            && !USUAL_SHORT_NAMES.contains(declared.name.text())
            && authorship.is_own_name(declared)
    };
    let hint = |it: &Declared| {
        Evidence::about(it.name, Offence::ShortName { name: it.name.text() })
    };
    code.declared().filter(is_cryptic).map(hint).collect()
}
