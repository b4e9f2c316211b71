//! `function-comments`.

use std::collections::BTreeMap;

use super::{Code, Declared, Evidence, Offence, sort_by_place};
use crate::language::Node;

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
    let mut evidence: Vec<_> = functions
        .values()
        .flat_map(|places| uncommented(code, places))
        .collect();
    sort_by_place(&mut evidence);
    evidence
}

/// The file's header comment describes `main`.
fn needs_comment(declared: &Declared) -> bool {
    let is_generated = declared
        .declaration
        .children()
        .iter()
        .any(|child| child.kind().ends_with("_method_clause"));
    let is_local =
        declared.declaration.enclosing("compound_statement").is_some();
    let is_parameter = declared.declaration.is("parameter_declaration");
    declared.is_function()
        && declared.name.text() != "main"
        && !is_generated
        && !is_local
        && !is_parameter
}

fn owner<'a>(declared: &Declared<'a>) -> Option<&'a str> {
    let is_scope = |node: &Node| {
        matches!(
            node.kind(),
            "class_specifier" | "struct_specifier" | "namespace_definition"
        )
    };
    // A friend belongs to what is around its class.
    let is_friend =
        declared.declaration.enclosing("friend_declaration").is_some();
    let around = declared
        .declaration
        .ancestors()
        .filter(is_scope)
        .nth(is_friend.into())
        .and_then(|scope| scope.field("name"));
    declared
        .name
        .text()
        .rsplit("::")
        .nth(1)
        .map(str::trim)
        .or(around.map(Node::text))
}

fn uncommented(code: &Code, places: &[&Declared]) -> Option<Evidence> {
    let has_comment =
        |declared: &&Declared| has_comment(code, declared.declaration);
    let in_header: Vec<_> = places
        .iter()
        .copied()
        .filter(|place| !place.name.file.is_unit())
        .collect();
    let due = if in_header.is_empty() { places } else { &in_header };
    if due.iter().any(has_comment) {
        return None;
    }
    let first = due.first()?;
    let name = first.name.unqualified();
    let message = match places.iter().any(has_comment) {
        true => Offence::CommentBelongsInHeader { name },
        false => Offence::NoComment { name },
    };
    // A macro call can look like a function without a type.
    Some(Evidence::about(first.name, message).doubted_if(
        first.of.base.is_none() && owner(first).is_none()
            || may_share_comment(first),
    ))
}

/// Whether it is in a block of declarations whose comment is about several.
fn may_share_comment(declared: &Declared) -> bool {
    const SEVERAL: [&str; 7] =
        [" and ", " ja ", "&", "etters", "etterit", "tors", "ajat"];
    let above = |node: &Node<'_>| {
        node.previous()
            .is_some_and(|above| above.last_line() + 1 == node.line())
    };
    let mut block =
        std::iter::successors(Some(declared.declaration), |below| {
            below.previous().filter(|_| above(below))
        });
    block.find(|node| node.is("comment")).is_some_and(|comment| {
        SEVERAL.iter().any(|word| comment.text().contains(word))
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
        let block =
            std::iter::successors(Some(comment), |below| below.previous());
        let mut block = block.take_while(|node| node.is("comment"));
        block.any(|line| line.text().contains(char::is_alphabetic))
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
        body.children().first().is_some_and(|child| child.is("comment"))
    });
    is_above || opens_body || code.of_kind("comment").any(is_beside)
}
