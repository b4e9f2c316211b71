//! `no-2d-access`: `a[i][j]` in any spelling, and flat index arithmetic.

use super::{Code, Evidence};
use crate::cpp::Node;

/// `heads[row + step * down]` is one row's head. Only a product with a side
/// of the board makes an index flat.
const SIDES: [&str; 9] = [
    "width", "height", "w", "h", "cols", "columns", "rows", "numcols", "ncols",
];

/// A step of `index` elements from `base`: `base[index]` or `base + index`.
struct Offset<'a> {
    base: Node<'a>,
    index: Node<'a>,
}

pub fn two_dimensional(code: &Code) -> Vec<Evidence> {
    let mut evidence: Vec<Evidence> =
        code.nodes.iter().filter_map(|&it| offence(code, it)).collect();
    evidence.dedup_by(|later, earlier| {
        later.line == earlier.line && earlier.is_certain
    });
    evidence
}

fn offence<'a>(code: &Code<'a>, node: Node<'a>) -> Option<Evidence> {
    let Offset { base, index } = offset(node)?;
    let say = |what: &str| {
        Evidence::about(
            node,
            format!("`{}` {what}.", crate::text::shorten(node.text(), 60)),
        )
    };
    let is_address = node.is("binary_expression");
    // A sum is an address only if it is of a pointer, or is followed.
    let is_pointer = |it| {
        variable(code, it)
            .is_some_and(|it| it.of.is_pointer() || it.of.is_array())
    };
    if is_address && !is_followed(node) && !is_pointer(base) {
        return None;
    }
    if let Some(is_surely_indexed) = element(base) {
        return Some(
            say("uses a row as an array; follow `next` instead")
                .doubted_if(!is_surely_indexed),
        );
    }
    if is_flat(code, node, 1) && (is_address || is_flat(code, index, 1)) {
        return Some(say("uses the heads as a flat 2D array"));
    }
    // `Cell* row = heads[i]; row[j]`
    let source = variable(code, base).filter(|it| it.of.is_pointer())?.value?;
    element(source.bare())?.then(|| say("may use a row as an array").doubted())
}

fn offset(node: Node) -> Option<Offset> {
    if node.is("subscript_expression") {
        let index = node.field("indices").and_then(Node::inner)?;
        return Some(Offset { base: node.field("argument")?.bare(), index });
    }
    if !node.is("binary_expression") || !matches!(node.operator(), "+" | "-") {
        return None;
    }
    let (left, right) =
        (node.field("left")?.bare(), node.field("right")?.bare());
    // In `a + i + j` the base is `a`; in `j + a[i]` it comes second.
    match offset(left).filter(|_| left.is("binary_expression")) {
        Some(inner) => Some(Offset { base: inner.base, index: right }),
        None if right.is("subscript_expression") || is_dereference(right) => {
            Some(Offset { base: right, index: left })
        }
        None => Some(Offset { base: left, index: right }),
    }
}

/// If it is an element of an array: whether it surely has an index, as
/// `a[i]` and `*(a + i)` do and `*a` need not.
fn element(node: Node) -> Option<bool> {
    if is_dereference(node) {
        return Some(offset(node.field("argument")?.bare()).is_some());
    }
    node.is("subscript_expression").then_some(true)
}

fn is_dereference(node: Node) -> bool {
    node.is("pointer_expression") && node.operator() == "*"
}

/// Whether `*` or `->` is applied to it.
fn is_followed(node: Node) -> bool {
    let user = node.ancestors().find(|it| !it.is("parenthesized_expression"));
    user.is_some_and(|it| {
        is_dereference(it) || it.is("field_expression") && it.operator() == "->"
    })
}

/// Looks into the values of variables, `depth` of them deep.
fn is_flat<'a>(code: &Code<'a>, node: Node<'a>, depth: usize) -> bool {
    let is_side = |it: Option<Node>| {
        it.is_some_and(|it| SIDES.contains(&&*it.bare().text().to_lowercase()))
    };
    node.descendants().into_iter().any(|part| {
        let is_product = part.is("binary_expression") && part.operator() == "*";
        let value = (depth > 0).then(|| variable(code, part)?.value).flatten();
        is_product
            && (is_side(part.field("left")) || is_side(part.field("right")))
            || value.is_some_and(|it| {
                !it.is("new_expression") && is_flat(code, it, depth - 1)
            })
    })
}

fn variable<'a, 'b>(
    code: &'b Code<'a>,
    node: Node<'a>,
) -> Option<&'b crate::cpp::Declared<'a>> {
    node.is("identifier").then(|| code.lookup(node))?
}
