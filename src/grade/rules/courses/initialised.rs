//! `initialised`.

use super::{Code, Declared, Evidence, Layer, Offence, function_around};
use crate::language::Node;

pub fn missing(code: &Code) -> Vec<Evidence> {
    let bare = code
        .declared()
        .filter(|declared| !declared.has_value && is_built_in(declared));
    let offence = |declared: &Declared| {
        let name = declared.name.text();
        if declared.is_member() && !declared.has_keyword("static") {
            return member(code, declared);
        }
        // A global has a rule of its own.
        let is_local = declared.is_variable()
            && !declared.is_outermost()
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

fn is_built_in(declared: &Declared) -> bool {
    let is_number = |base: Node| {
        let name = base.unqualified();
        matches!(base.kind(), "primitive_type" | "sized_type_specifier")
            || name == "size_type"
            || name.ends_with("_t") && base.text().starts_with("std::")
    };
    match declared.of.layers.iter().find(|&&layer| layer != Layer::Array) {
        Some(layer) => matches!(layer, Layer::Pointer { .. }),
        None => declared.of.base.is_some_and(is_number),
    }
}

fn member(code: &Code, declared: &Declared) -> Option<Evidence> {
    let name = declared.name.text();
    let (class, class_name) = (declared.class()?, declared.class_name());
    let mut uses = code
        .nodes
        .iter()
        .filter(|node| node.text() == name && **node != declared.name);
    if uses.any(|&node| {
        function_around(node) == class_name && class_name.is_some()
    }) {
        return None;
    }
    // A constructor may have it set by a call, and a struct be filled by `{}`.
    let mut bodies = (code.functions().iter())
        .filter(|function| Some(function.name) == class_name)
        .filter_map(|constructor| constructor.definition.field("body"));
    let may_be_set = !class.is("class_specifier")
        || bodies.any(|body| {
            body.descendants().iter().any(|node| node.is("call_expression"))
        });
    let message = Offence::MemberWithoutValue { name };
    Some(Evidence::about(declared.name, message).doubted_if(may_be_set))
}
