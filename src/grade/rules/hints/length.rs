//! The longest functions, by the lines that the student wrote in them.

use std::cmp::Reverse;

use super::{Authorship, Code, Evidence, MOST_SHOWN, Offence, place_in};
use crate::grade::rules::authorship::own_lines;
use crate::language::outline::Function;

/// Nobody would call a shorter function long.
const LEAST_LINES: usize = 10;
/// So many new lines are no light change, however much else was given.
const MANY_LINES: usize = 25;

pub fn longest(code: &Code, authorship: &Authorship) -> Vec<Evidence> {
    let hint = |function: &Function| {
        let (name, whole) = (function.name, function.definition);
        let all = whole.last_line() - whole.line() + 1;
        let (lines, message) = match authorship.given_lines(whole) {
            0 => (all, Offence::LongFunction { name, lines: all }),
            // Blank lines and braces are nobody's, so only code counts here.
            _ => {
                let lines = own_lines(authorship.tokens_in(whole)).count();
                (lines, Offence::LongOwnPart { name, lines })
            }
        };
        let least =
            if authorship.is_own(whole) { LEAST_LINES } else { MANY_LINES };
        let place =
            place_in(function, authorship).filter(|_| lines >= least)?;
        Some((lines, Evidence::about(place, message)))
    };
    let mut hints: Vec<_> = code.functions().iter().filter_map(hint).collect();
    hints.sort_by_key(|&(lines, _)| Reverse(lines));
    hints.into_iter().take(MOST_SHOWN).map(|(_, hint)| hint).collect()
}
