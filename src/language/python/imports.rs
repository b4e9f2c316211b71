//! Reads `import` and `from … import`.

use crate::language::Node;

/// One name in such a statement.
pub struct Import<'a> {
    pub at: Node<'a>,
    /// How many dots a relative import starts with.
    pub dots: usize,
    /// `os`, `path` for `import os.path` and for `from os import path`.
    pub path: Vec<&'a str>,
    pub binds: Binding<'a>,
}

/// The name by which the file knows what it has imported.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Binding<'a> {
    /// `import os.path` gives the name `os`.
    FirstPart,
    Whole(&'a str),
    /// `from math import *`.
    Everything,
}

pub fn imports<'a>(nodes: &[Node<'a>]) -> Vec<Import<'a>> {
    let statements = nodes.iter().filter(|node| {
        node.is("import_statement") || node.is("import_from_statement")
    });
    statements.flat_map(|statement| read(*statement)).collect()
}

fn read(statement: Node) -> Vec<Import> {
    let from = statement.field("module_name");
    let module = from.map_or("", Node::text);
    let dots = module.chars().take_while(|&sign| sign == '.').count();
    let import = |at, inside, binds| {
        let path = parts(module).chain(parts(inside)).collect();
        Import { at, dots, path, binds }
    };
    let mut children = statement.children().into_iter();
    if let Some(star) = children.find(|child| child.is("wildcard_import")) {
        return vec![import(star, "", Binding::Everything)];
    }
    let named = statement.fields("name").into_iter().map(|node| {
        let name = node.field("name").unwrap_or(node).text();
        let binds = match (node.field("alias"), from) {
            (Some(alias), _) => Binding::Whole(alias.text()),
            (None, Some(_)) => Binding::Whole(name),
            (None, None) => Binding::FirstPart,
        };
        import(node, name, binds)
    });
    named.collect()
}

fn parts(name: &str) -> impl Iterator<Item = &str> {
    name.split('.').map(str::trim).filter(|part| !part.is_empty())
}
