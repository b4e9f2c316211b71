//! The variables that every function can change.

use std::collections::HashSet;

use super::{Certainty, Declared, Node};
use crate::language::outline::{Global, GlobalKind};

pub fn among<'a>(all: &[Declared<'a>], nodes: &[Node]) -> Vec<Global<'a>> {
    let mut named = HashSet::new();
    all.iter()
        .filter(|declared| is_shared(declared) && !declared.is_constant())
        .filter(|variable| named.insert(variable.name.unqualified()))
        .map(|variable| global(variable, nodes))
        .collect()
}

fn is_shared(declared: &Declared) -> bool {
    let is_only_announced =
        declared.has_keyword("extern") && !declared.has_value;
    declared.is_member() && declared.has_keyword("static")
        || declared.is_variable()
            && declared.is_outermost()
            && !is_only_announced
}

fn global<'a>(variable: &Declared<'a>, nodes: &[Node]) -> Global<'a> {
    let (at, declaration) = (variable.name, variable.declaration);
    let mut macros = (nodes.iter().filter(|node| node.is("preproc_def")))
        .filter_map(|definition| definition.field("name"));
    // With no type, or a macro for one, it may be anything.
    let is_clear = declaration.is_plain()
        && declaration
            .field("type")
            .is_some_and(|of| macros.all(|name| name.text() != of.text()));
    let (kind, is_sure) =
        if variable.is_member() || at.is("qualified_identifier") {
            (GlobalKind::StaticMember, false)
        } else if variable.of.is_pointer() && variable.has_keyword("const") {
            (GlobalKind::PointerToConstant, is_clear)
        } else {
            (GlobalKind::Variable, is_clear)
        };
    Global { at, kind, certainty: Certainty::surely_if(is_sure) }
}
