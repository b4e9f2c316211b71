//! What the board's class lets out, and what it should not take in.

use super::{
    Authorship, Code, Declared, Evidence, Layer, MOST_SHOWN, Offence, board,
    place_in,
};
use crate::language::Node;
use crate::language::outline::Function;

pub fn public_board(code: &Code, authorship: &Authorship) -> Vec<Evidence> {
    let class = &code.rules.class_name[..];
    let mut hints = Vec::new();
    for member in board::likeliest(code) {
        let board = member.name.text();
        if !is_public(code, member) {
            let getters = code
                .functions()
                .iter()
                .filter(|method| hands_out(code, method, board));
            hints.extend(getters.filter_map(|getter| {
                let message =
                    Offence::BoardHandedOut { name: getter.name, board };
                Some(Evidence::about(place_in(getter, authorship)?, message))
            }));
        } else if authorship.is_own(member.name) {
            let message = Offence::PublicBoard { board, class };
            hints.push(Evidence::about(member.name, message));
        }
    }
    hints.truncate(MOST_SHOWN);
    hints
}

/// Whether it is declared in a public part of the board's class.
fn is_public(code: &Code, declared: &Declared) -> bool {
    let declaration = declared.declaration;
    let Some(body) = declaration.parent().filter(|outer| {
        outer.is("field_declaration_list") && board::is_in_class(code, declared)
    }) else {
        return false;
    };
    let mut before = body.children();
    before.retain(|node| node.range().start < declaration.range().start);
    match before.iter().rfind(|node| node.is("access_specifier")) {
        Some(access) => access.text().starts_with("public"),
        None => body.parent().is_some_and(|class| class.is("struct_specifier")),
    }
}

/// Whether a public method returns a way to change the board or a part of it.
fn hands_out(code: &Code, method: &Function, board: &str) -> bool {
    let gives_access = |declared: &Declared| {
        let is_indirect = matches!(
            declared.of.layers[..],
            [Layer::Function, Layer::Reference | Layer::Pointer { .. }, ..]
        );
        is_indirect && !declared.is_constant()
    };
    let returns_board = |node: &Node| {
        node.is("return_statement")
            && node.descendants().iter().any(|part| part.text() == board)
    };
    let is_declaration = |declared: &Declared| {
        declared.name.text() == method.name
            && gives_access(declared)
            && is_public(code, declared)
    };
    method.class == Some(&code.rules.class_name[..])
        && method.definition.descendants().iter().any(returns_board)
        && code.declared().any(|declared| {
            declared.name == method.at && gives_access(declared)
        })
        && code.declared().any(is_declaration)
}

pub fn input_in_class(code: &Code, authorship: &Authorship) -> Vec<Evidence> {
    let class = &code.rules.class_name[..];
    let reads = |method: &Function| {
        let cin = method.definition.descendants().into_iter().find(|node| {
            node.is("identifier")
                && node.text() == "cin"
                && authorship.is_own(*node)
        })?;
        let message = Offence::InputInClass { name: method.name, class };
        Some(Evidence::about(cin, message))
    };
    let methods =
        code.functions().iter().filter(|method| method.class == Some(class));
    methods.filter_map(reads).collect()
}
