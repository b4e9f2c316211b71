//! Evidence for the criteria that a person decides: where to look first. Each
//! search leaves out given code before it counts or chooses.

mod length;
mod passages;
mod readability;
mod repetition;
mod todos;

use super::courses::{board_logic, encapsulation};
use super::{Authorship, Code, Evidence, Offence};
use crate::language::Node;
use crate::language::outline::Function;

/// Of one kind of fault in the design. More would say nothing new.
pub const MOST_SHOWN: usize = 3;

pub fn design(code: &Code, authorship: &Authorship) -> Vec<Evidence> {
    [
        length::longest(code, authorship),
        repetition::alike_functions(code, authorship),
        passages::repeated(code, authorship),
        encapsulation::public_board(code, authorship),
        board_logic::outside_class(code, authorship),
        encapsulation::input_in_class(code, authorship),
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

#[cfg(test)]
mod tests;
