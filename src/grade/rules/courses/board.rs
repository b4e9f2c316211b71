//! Finds what looks like the board among a solution's declarations.

use super::c_code::Type;
use super::{Code, Declared, Layer};
use crate::language::Node;

const CONTAINERS: [&str; 6] =
    ["vector", "array", "deque", "list", "map", "string"];
/// Parts of the names that boards are given, in English and Finnish.
const BOARD_NAMES: [&str; 7] =
    ["board", "grid", "cells", "matrix", "laut", "ruudu", "kentt"];
/// How far an alias inside an alias is followed.
const MOST_ALIASES: usize = 2;
const MOST_BOARDS: usize = 2;

/// The members and variables that are most like a board, if any is at all.
pub fn likeliest<'c, 'a>(code: &'c Code<'a>) -> Vec<&'c Declared<'a>> {
    let likeness = |declared: &Declared<'a>| {
        let is_in_class = declared.is_member() && is_in_class(code, declared);
        let is_grid = is_grid(code, declared);
        let is_named = has_board_name(declared);
        let may_be =
            is_grid || holds_many(code, declared) && (is_in_class || is_named);
        may_be.then_some((is_grid || is_named, is_in_class, is_grid, is_named))
    };
    let mut boards: Vec<_> = code
        .declared()
        .filter(|data| data.is_data() && !data.is_constant())
        .filter(|data| !data.of.layers.contains(&Layer::Reference))
        .filter_map(|data| Some((likeness(data)?, data)))
        .collect();
    let best = boards.iter().map(|entry| entry.0).max();
    boards.retain(|entry| Some(entry.0) == best);
    boards.into_iter().take(MOST_BOARDS).map(|entry| entry.1).collect()
}

/// Whether it is inside the definition of the class that must hold the board.
pub fn is_in_class(code: &Code, declared: &Declared) -> bool {
    declared.class_name() == Some(&code.rules.class_name)
}

pub fn holds_many<'a>(code: &Code<'a>, declared: &Declared<'a>) -> bool {
    declared.of.is_array()
        || declared.of.is_pointer()
        || CONTAINERS
            .iter()
            .any(|kind| code.declarations.mentions(&declared.of, kind))
}

/// Whether it has rows of cells. A list of words has that shape too, so there
/// the name decides.
pub fn is_grid<'a>(code: &Code<'a>, declared: &Declared<'a>) -> bool {
    let is_text = declared.name.text() == "argv"
        || code.declarations.mentions(&declared.of, "string");
    let dimensions = dimensions(code, &declared.of, MOST_ALIASES);
    dimensions >= 2 && (!is_text || dimensions > 2 || has_board_name(declared))
}

/// The values of the enum that a cell must hold.
pub fn enum_values<'a>(code: &Code<'a>) -> Vec<&'a str> {
    let is_of_enum = |value: &Node| {
        let name = value
            .enclosing("enum_specifier")
            .and_then(|specifier| specifier.field("name"));
        name.is_some_and(|name| name.text() == code.rules.enum_name)
    };
    let values = code.of_kind("enumerator").filter(is_of_enum);
    values.filter_map(|value| Some(value.field("name")?.text())).collect()
}

fn has_board_name(declared: &Declared) -> bool {
    let name = declared.name.text().to_lowercase();
    BOARD_NAMES.iter().any(|part| name.contains(part))
}

fn dimensions<'a>(code: &Code<'a>, of: &Type<'a>, aliases: usize) -> usize {
    let is_dimension =
        |layer: &&Layer| matches!(layer, Layer::Array | Layer::Pointer { .. });
    let mut names = of.base.map(Node::descendants).unwrap_or_default();
    names.retain(|node| node.is("type_identifier"));
    let (containers, others): (Vec<Node>, Vec<Node>) =
        names.iter().partition(|name| CONTAINERS.contains(&name.text()));
    let of_element =
        others.last().filter(|_| aliases > 0).map_or(0, |&alias| {
            dimensions(code, &code.declarations.type_named(alias), aliases - 1)
        });
    of.layers.iter().filter(is_dimension).count()
        + containers.len()
        + of_element
}
