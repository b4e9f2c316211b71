//! `no-2d-access`: `a[i][j]` in any spelling, and flat index arithmetic.

use super::{Code, Evidence, Offence};
use crate::language::Node;
use crate::support::text::shorten;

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
        code.nodes.iter().filter_map(|&node| offence(code, node)).collect();
    evidence.dedup_by(|later, earlier| {
        later.line == earlier.line && earlier.is_certain
    });
    evidence
}

fn offence<'a>(code: &Code<'a>, node: Node<'a>) -> Option<Evidence> {
    let Offset { base, index } = offset(node)?;
    let text = &shorten(node.text(), 60);
    let say = |offence: Offence| Evidence::about(node, offence);
    let is_address = node.is("binary_expression");
    // A sum is an address only if it is of a pointer, or is followed.
    let is_pointer = |value| {
        code.lookup(value).is_some_and(|variable| {
            variable.of.is_pointer() || variable.of.is_array()
        })
    };
    if is_address && !is_followed(node) && !is_pointer(base) {
        return None;
    }
    if let Some(is_surely_indexed) = element(base) {
        return Some(
            say(Offence::RowAsArray { code: text })
                .doubted_if(!is_surely_indexed),
        );
    }
    let terms = if is_address { node } else { index };
    if let Some(is_certain) = flatness(code, terms, true) {
        return Some(
            say(Offence::FlatArray { code: text }).doubted_if(!is_certain),
        );
    }
    // `Cell* row = heads[i]; row[j]`
    let source =
        code.lookup(base).filter(|variable| variable.of.is_pointer())?.value?;
    element(source.bare())?
        .then(|| say(Offence::MaybeRowAsArray { code: text }).doubted())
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
    let user =
        node.ancestors().find(|outer| !outer.is("parenthesized_expression"));
    user.is_some_and(|user| {
        is_dereference(user)
            || user.is("field_expression") && user.operator() == "->"
    })
}

/// If a term of the sum is a whole row's worth of cells: whether it surely
/// is. A variable stands for its value, as far as that never changes.
fn flatness<'a>(
    code: &Code<'a>,
    sum: Node<'a>,
    may_look_up: bool,
) -> Option<bool> {
    let sum = sum.bare();
    let sides = [sum.field("left"), sum.field("right")]
        .into_iter()
        .flatten()
        .map(Node::bare);
    match (sum.kind(), sum.operator()) {
        ("binary_expression", "+" | "-") => {
            sides.filter_map(|side| flatness(code, side, may_look_up)).max()
        }
        ("binary_expression", "*") => sides.filter_map(is_side).max(),
        ("identifier", _) if may_look_up => {
            let is_certain = flatness(code, code.lookup(sum)?.value?, false)?;
            let mut assigned = code
                .of_kind("assignment_expression")
                .filter_map(|assignment| assignment.field("left"));
            Some(
                is_certain
                    && !assigned.any(|target| target.text() == sum.text()),
            )
        }
        _ => None,
    }
}

/// By its name, surely; by being as large as a side, perhaps.
fn is_side(factor: Node) -> Option<bool> {
    const SHORTEST: u8 = 5;
    let text = factor.text().to_lowercase();
    let is_large = text.parse::<u8>().is_ok_and(|number| number >= SHORTEST);
    SIDES.contains(&&*text).then_some(true).or(is_large.then_some(false))
}
