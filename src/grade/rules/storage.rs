//! `uses-enum` and `uses-class`. Each fails only when the given type is
//! plainly unused; between that and plain use, a person decides.

use super::{Code, Evidence, Offence};
use crate::solution::cpp::{Declared, Node};

const CONTAINERS: [&str; 6] =
    ["vector", "array", "deque", "list", "map", "string"];

pub fn uses_enum(code: &Code) -> Vec<Evidence> {
    let name = &code.rules.enum_name[..];
    let stored =
        code.declared().filter(|it| it.is_member() || it.is_variable());
    let holders: Vec<_> = stored.filter(|it| holds_many(code, it)).collect();
    let is_of_enum =
        |declared: &&Declared| code.declarations.mentions(&declared.of, name);
    // A local list of symbols is not the board, if a class holds another.
    let has_members = holders.iter().any(|it| it.is_member());
    if holders
        .iter()
        .copied()
        .filter(is_of_enum)
        .any(|it| it.is_member() || !has_members)
    {
        return Vec::new();
    }
    let definition = definition(code, "enum_specifier", name);
    let values = definition.map(Node::descendants).unwrap_or_default();
    let values: Vec<&str> = values
        .iter()
        .filter(|it| it.is("enumerator"))
        .filter_map(|it| Some(it.field("name")?.text()))
        .collect();
    let is_use = |node: &&Node| {
        node.kind().ends_with("identifier")
            && (node.text() == name || values.contains(&node.text()))
            && node
                .enclosing("enum_specifier")
                .is_none_or(|it| it.field("body").is_none())
    };
    let Some(&used) = code.nodes.iter().find(is_use) else {
        let message = Offence::EnumUnused { name };
        // It may only have been renamed.
        let other = code
            .of_kind("enum_specifier")
            .next()
            .filter(|_| definition.is_none());
        return vec![match other {
            Some(other) => {
                Evidence::about(other, Offence::EnumRenamed { name }).doubted()
            }
            None => somewhere(code, definition, message),
        }];
    };
    let message = Offence::EnumUsedElsewhere { name };
    vec![Evidence::about(used, message).doubted()]
}

pub fn uses_class(code: &Code) -> Vec<Evidence> {
    let name = &code.rules.class_name[..];
    let Some(class) = definition(code, "class_specifier", name).or(definition(
        code,
        "struct_specifier",
        name,
    )) else {
        // Another spelling, or another class, may be doing its job.
        let other = code.of_kind("class_specifier").any(|specifier| {
            specifier
                .field("name")
                .is_some_and(|it| it.text().eq_ignore_ascii_case(name))
        });
        return vec![
            somewhere(code, None, Offence::NoClass { name }).doubted_if(other),
        ];
    };
    let is_inside = |node: Node| node.ancestors().any(|it| it == class);
    let members: Vec<_> = code
        .declared()
        .filter(|it| it.is_member() && is_inside(it.name))
        .collect();
    let is_outside_use = |node: &&Node| {
        matches!(node.kind(), "type_identifier" | "identifier")
            && node.text() == name
            && !is_inside(**node)
            && !node.parent().is_some_and(|parent| {
                parent.is("qualified_identifier")
                    || parent.is("destructor_name")
            })
    };
    let about = |offence: Offence| {
        Evidence::about(class.field("name").unwrap_or(class), offence)
    };
    let has_base = class.children().iter().any(|it| it.is("base_class_clause"));
    if members.is_empty() {
        vec![about(Offence::ClassWithoutData { name }).doubted_if(has_base)]
    } else if !code.nodes.iter().any(|it| is_outside_use(&it)) {
        vec![
            about(Offence::ClassUnused { name })
                .doubted_if(members.iter().any(|it| it.has_keyword("static"))),
        ]
    } else if !members.iter().any(|it| holds_many(code, it)) {
        vec![about(Offence::ClassWithoutBoard { name }).doubted()]
    } else {
        Vec::new()
    }
}

fn holds_many<'a>(code: &Code<'a>, it: &Declared<'a>) -> bool {
    it.of.is_array()
        || it.of.is_pointer()
        || CONTAINERS
            .iter()
            .any(|kind| code.declarations.mentions(&it.of, kind))
}

fn definition<'a>(code: &Code<'a>, kind: &str, name: &str) -> Option<Node<'a>> {
    let is_named =
        |node: &Node| node.field("name").is_some_and(|it| it.text() == name);
    code.of_kind(kind).find(|it| is_named(it) && it.field("body").is_some())
}

/// At the node, or else at the top of the first file.
fn somewhere(code: &Code, node: Option<Node>, message: Offence) -> Evidence {
    let top = code.files.first().map(|it| (&it.file.path, 1));
    Evidence::at(node.map(|it| (&it.file.path, it.line())).or(top), message)
}
