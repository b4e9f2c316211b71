//! Finds what looks like the board among a solution's declarations.

use super::c_code::Type;
use super::{Code, Declared, Layer};
use crate::solution::Node;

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
    let likeness = |it: &Declared<'a>| {
        let is_in_class = it.is_member() && is_in_class(code, it);
        let is_grid = is_grid(code, it);
        let is_named = has_board_name(it);
        let may_be =
            is_grid || holds_many(code, it) && (is_in_class || is_named);
        may_be.then_some((is_grid || is_named, is_in_class, is_grid, is_named))
    };
    let mut boards: Vec<_> = code
        .declared()
        .filter(|it| it.is_data() && !it.is_constant())
        .filter(|it| !it.of.layers.contains(&Layer::Reference))
        .filter_map(|it| Some((likeness(it)?, it)))
        .collect();
    let best = boards.iter().map(|it| it.0).max();
    boards.retain(|it| Some(it.0) == best);
    boards.into_iter().take(MOST_BOARDS).map(|it| it.1).collect()
}

/// Whether it is inside the definition of the class that must hold the board.
pub fn is_in_class(code: &Code, declared: &Declared) -> bool {
    declared.class_name() == Some(&code.rules.class_name)
}

pub fn holds_many<'a>(code: &Code<'a>, it: &Declared<'a>) -> bool {
    it.of.is_array()
        || it.of.is_pointer()
        || CONTAINERS
            .iter()
            .any(|kind| code.declarations.mentions(&it.of, kind))
}

/// Whether it has rows of cells. A list of words has that shape too, so there
/// the name decides.
pub fn is_grid<'a>(code: &Code<'a>, it: &Declared<'a>) -> bool {
    let is_text = it.name.text() == "argv"
        || code.declarations.mentions(&it.of, "string");
    let dimensions = dimensions(code, &it.of, MOST_ALIASES);
    dimensions >= 2 && (!is_text || dimensions > 2 || has_board_name(it))
}

/// The values of the enum that a cell must hold.
pub fn enum_values<'a>(code: &Code<'a>) -> Vec<&'a str> {
    let is_of_enum = |value: &Node| {
        let name =
            value.enclosing("enum_specifier").and_then(|it| it.field("name"));
        name.is_some_and(|it| it.text() == code.rules.enum_name)
    };
    let values = code.of_kind("enumerator").filter(is_of_enum);
    values.filter_map(|it| Some(it.field("name")?.text())).collect()
}

fn has_board_name(it: &Declared) -> bool {
    let name = it.name.text().to_lowercase();
    BOARD_NAMES.iter().any(|part| name.contains(part))
}

fn dimensions<'a>(code: &Code<'a>, of: &Type<'a>, aliases: usize) -> usize {
    let is_dimension =
        |layer: &&Layer| matches!(layer, Layer::Array | Layer::Pointer { .. });
    let mut names = of.base.map(Node::descendants).unwrap_or_default();
    names.retain(|it| it.is("type_identifier"));
    let (containers, others): (Vec<Node>, Vec<Node>) =
        names.iter().partition(|it| CONTAINERS.contains(&it.text()));
    let of_element = others.last().filter(|_| aliases > 0).map_or(0, |&it| {
        dimensions(code, &code.declarations.type_named(it), aliases - 1)
    });
    of.layers.iter().filter(is_dimension).count()
        + containers.len()
        + of_element
}
