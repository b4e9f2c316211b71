//! Evidence for the criteria that a person decides: where to look first. Each
//! search leaves out given code before it counts or chooses.

mod length;
mod passages;
mod readability;
mod repetition;
mod todos;

use super::authorship::Authorship;
use super::courses::{board_logic, encapsulation};
use super::{Code, Evidence, Offence};
use crate::solution::Node;
use crate::solution::outline::Function;

/// Of one kind of fault in the design. More would say nothing new.
pub const MOST_SHOWN: usize = 3;

pub fn design(code: &Code, authorship: &Authorship) -> Vec<Evidence> {
    let functions = &code.outline().functions;
    [
        length::longest(functions, authorship),
        repetition::alike_functions(functions, authorship),
        passages::repeated(functions, authorship),
        encapsulation::public_board(code, functions, authorship),
        board_logic::outside_class(code, functions, authorship),
        encapsulation::input_in_class(code, functions, authorship),
    ]
    .concat()
}

pub fn readability(code: &Code, authorship: &Authorship) -> Vec<Evidence> {
    [
        todos::stale(code, authorship),
        readability::deep_nesting(code, authorship),
        readability::dead_code(code, authorship),
        readability::short_names(code, authorship),
    ]
    .concat()
}

/// Where a hint about a whole function goes: at its name, unless that line was
/// given.
pub fn place_in<'a>(
    function: &Function<'a>,
    authorship: &Authorship<'a>,
) -> Option<Node<'a>> {
    match authorship.is_own(function.at) {
        true => Some(function.at),
        false => authorship.first_own_line(function.definition.field("body")?),
    }
}

/// A loop or an `if`, in any of the languages.
fn is_control(node: Node) -> bool {
    matches!(
        node.kind(),
        "if_statement"
            | "for_statement"
            | "for_range_loop"
            | "enhanced_for_statement"
            | "while_statement"
            | "do_statement"
    )
}

#[cfg(test)]
mod tests;
