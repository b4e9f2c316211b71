//! `no-globals` and `initialised`.

use std::collections::HashSet;

use super::{Code, Evidence, Offence};
use crate::solution::Node;
use crate::solution::cpp::{Declared, Layer, function_around};

pub fn globals(code: &Code) -> Vec<Evidence> {
    let mut named = HashSet::new();
    let shared =
        code.declared().filter(|it| is_shared(it) && !it.is_constant());
    shared
        .filter(|it| named.insert(it.name.unqualified()))
        .map(|it| global(code, it))
        .collect()
}

fn is_shared(it: &Declared) -> bool {
    let is_only_announced = it.has_keyword("extern") && !it.has_value;
    it.is_member() && it.has_keyword("static")
        || it.is_variable() && is_global(it.declaration) && !is_only_announced
}

fn global(code: &Code, it: &Declared) -> Evidence {
    let name = it.name.unqualified();
    if it.is_member() || it.name.is("qualified_identifier") {
        let message = Offence::StaticMember { name };
        return Evidence::about(it.name, message).doubted();
    }
    let message = match it.of.is_pointer() && it.has_keyword("const") {
        true => Offence::GlobalPointer { name },
        false => Offence::Global { name },
    };
    // With no type, or a macro for one, it may be anything.
    let mut macros =
        code.of_kind("preproc_def").filter_map(|it| it.field("name"));
    let written = it.declaration.field("type");
    let is_unclear =
        written.is_none_or(|of| macros.any(|it| it.text() == of.text()));
    Evidence::about(it.name, message)
        .doubted_if(is_unclear || !it.declaration.is_plain())
}

fn is_global(declaration: Node) -> bool {
    let is_scope = |node: Node| {
        matches!(
            node.kind(),
            "compound_statement"
                | "field_declaration_list"
                | "function_definition"
        )
    };
    !declaration.ancestors().any(is_scope)
}

pub fn uninitialised(code: &Code) -> Vec<Evidence> {
    let bare = code.declared().filter(|it| !it.has_value && is_built_in(it));
    let offence = |declared: &Declared| {
        let name = declared.name.text();
        if declared.is_member() && !declared.has_keyword("static") {
            return member(code, declared);
        }
        // A global has a rule of its own.
        let is_local = declared.is_variable()
            && !is_global(declared.declaration)
            && !declared.has_keyword("extern");
        let evidence =
            Evidence::about(declared.name, Offence::NoValue { name });
        is_local.then(|| {
            evidence.doubted_if(
                declared.has_keyword("static")
                    || !declared.declaration.is_plain(),
            )
        })
    };
    bare.filter_map(offence).collect()
}

fn is_built_in(it: &Declared) -> bool {
    let is_number = |base: Node| {
        let name = base.unqualified();
        matches!(base.kind(), "primitive_type" | "sized_type_specifier")
            || name == "size_type"
            || name.ends_with("_t") && base.text().starts_with("std::")
    };
    match it.of.layers.iter().find(|&&layer| layer != Layer::Array) {
        Some(layer) => matches!(layer, Layer::Pointer { .. }),
        None => it.of.base.is_some_and(is_number),
    }
}

fn member(code: &Code, it: &Declared) -> Option<Evidence> {
    let name = it.name.text();
    let class = it.declaration.enclosing("field_declaration_list")?.parent()?;
    let class_name = class.field("name").map(Node::text);
    let mut uses = code
        .nodes
        .iter()
        .filter(|node| node.text() == name && **node != it.name);
    if uses.any(|&node| {
        function_around(node) == class_name && class_name.is_some()
    }) {
        return None;
    }
    // A constructor may have it set by a call, and a struct be filled by `{}`.
    let constructors = code
        .definitions()
        .filter(|it| Some(it.name.unqualified()) == class_name);
    let mut bodies = constructors.filter_map(|it| it.declaration.field("body"));
    let may_be_set = !class.is("class_specifier")
        || bodies.any(|body| {
            body.descendants().iter().any(|it| it.is("call_expression"))
        });
    let message = Offence::MemberWithoutValue { name };
    Some(Evidence::about(it.name, message).doubted_if(may_be_set))
}
