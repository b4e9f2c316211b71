//! `function-comments`.

use std::collections::BTreeMap;

use super::{Code, Declared, Evidence, Offence, sort_by_place};
use crate::solution::Node;

/// Between a comment and the function below it.
const MOST_BLANK_LINES: usize = 2;

pub fn missing(code: &Code) -> Vec<Evidence> {
    // A function's declarations and definition, by name and parameter count.
    let mut functions = BTreeMap::<_, Vec<&Declared>>::new();
    for function in code.declared().filter(|one| needs_comment(one)) {
        let name = function.name.unqualified().replace(' ', "");
        let key = (owner(function), name, function.parameters().len());
        functions.entry(key).or_default().push(function);
    }
    let mut evidence: Vec<_> =
        functions.values().flat_map(|it| uncommented(code, it)).collect();
    sort_by_place(&mut evidence);
    evidence
}

/// The file's header comment describes `main`.
fn needs_comment(it: &Declared) -> bool {
    let is_generated = it
        .declaration
        .children()
        .iter()
        .any(|it| it.kind().ends_with("_method_clause"));
    let is_local = it.declaration.enclosing("compound_statement").is_some();
    let is_parameter = it.declaration.is("parameter_declaration");
    it.is_function()
        && it.name.text() != "main"
        && !is_generated
        && !is_local
        && !is_parameter
}

fn owner<'a>(it: &Declared<'a>) -> Option<&'a str> {
    let is_scope = |node: &Node| {
        matches!(
            node.kind(),
            "class_specifier" | "struct_specifier" | "namespace_definition"
        )
    };
    // A friend belongs to what is around its class.
    let is_friend = it.declaration.enclosing("friend_declaration").is_some();
    let around = it
        .declaration
        .ancestors()
        .filter(is_scope)
        .nth(is_friend.into())
        .and_then(|it| it.field("name"));
    it.name.text().rsplit("::").nth(1).map(str::trim).or(around.map(Node::text))
}

fn uncommented(code: &Code, places: &[&Declared]) -> Option<Evidence> {
    let has_comment =
        |declared: &&Declared| has_comment(code, declared.declaration);
    let in_header: Vec<_> =
        places.iter().copied().filter(|it| !it.name.file.is_unit()).collect();
    let due = if in_header.is_empty() { places } else { &in_header };
    if due.iter().any(has_comment) {
        return None;
    }
    let it = due.first()?;
    let name = it.name.unqualified();
    let message = match places.iter().any(has_comment) {
        true => Offence::CommentBelongsInHeader { name },
        false => Offence::NoComment { name },
    };
    // A macro call can look like a function without a type.
    Some(Evidence::about(it.name, message).doubted_if(
        it.of.base.is_none() && owner(it).is_none() || may_share_comment(it),
    ))
}

/// Whether it is in a block of declarations whose comment is about several.
fn may_share_comment(it: &Declared) -> bool {
    const SEVERAL: [&str; 7] =
        [" and ", " ja ", "&", "etters", "etterit", "tors", "ajat"];
    let above = |node: &Node<'_>| {
        node.previous()
            .is_some_and(|above| above.last_line() + 1 == node.line())
    };
    let mut block = std::iter::successors(Some(it.declaration), |below| {
        below.previous().filter(|_| above(below))
    });
    block.find(|it| it.is("comment")).is_some_and(|comment| {
        SEVERAL.iter().any(|it| comment.text().contains(it))
    })
}

fn has_comment(code: &Code, function: Node) -> bool {
    let is_wrapper = |node: &Node| {
        node.is("template_declaration") || node.is("friend_declaration")
    };
    let whole =
        function.ancestors().take_while(is_wrapper).last().unwrap_or(function);
    let is_above = whole.previous().is_some_and(|comment| {
        let trails = comment.previous().is_some_and(|before| {
            before.last_line() == comment.line()
                && !before.is("access_specifier")
        });
        // A rule of dashes says nothing, but may close a block that does.
        let block = std::iter::successors(Some(comment), |it| it.previous());
        let mut block = block.take_while(|it| it.is("comment"));
        block.any(|it| it.text().contains(char::is_alphabetic))
            && !trails
            && whole.line() <= comment.last_line() + 1 + MOST_BLANK_LINES
    });
    // Beside the signature, or first in the body.
    let body = function.field("body");
    let last = body.map_or(function.last_line(), Node::line);
    let is_beside = |node: Node| {
        std::ptr::eq(node.file, function.file)
            && (whole.line()..=last).contains(&node.line())
    };
    let opens_body = body.is_some_and(|body| {
        body.children().first().is_some_and(|it| it.is("comment"))
    });
    is_above || opens_body || code.of_kind("comment").any(is_beside)
}
