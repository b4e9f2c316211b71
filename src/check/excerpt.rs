//! Cuts long lines for quoting in a sentence, so that what differs stays in.

use crate::support::text::{LONGEST_QUOTE, common_prefix};

/// How much of what agrees is kept before the difference.
const LEAD: usize = LONGEST_QUOTE / 2;

/// Both lines from the same column, a little before their first difference.
/// Quoting cuts off the end, if that is still too long.
pub fn at_difference(given: &str, due: &str) -> (String, String) {
    let same = given[..common_prefix(given, due)].chars().count();
    let longest = given.chars().count().max(due.chars().count());
    if longest <= LONGEST_QUOTE || same <= LEAD {
        return (given.to_owned(), due.to_owned());
    }
    // The end of a number would read as another number.
    let mut lead = given.chars().skip(same - LEAD).take(LEAD);
    let word = lead.position(|letter| letter == ' ').unwrap_or_default();
    let column = same - LEAD + word;
    (from_column(given, column), from_column(due, column))
}

/// The end of a line, for saying that something comes after it.
pub fn end_of(line: &str) -> String {
    match line.chars().count().saturating_sub(LONGEST_QUOTE) {
        0 => line.to_owned(),
        over => from_column(line, over + 1),
    }
}

fn from_column(line: &str, column: usize) -> String {
    ['…'].into_iter().chain(line.chars().skip(column)).collect()
}

#[test]
fn quotes_differ_wherever_the_lines_do() {
    use crate::support::text::quote;
    for length in [1, 59, 60, 61, 100, 1000] {
        let due = "ä".repeat(length);
        for at in 0..=length {
            let wrong = "ä".repeat(at) + "x" + &"ä".repeat(length - at);
            for given in [wrong, "ä".repeat(at.min(length - 1))] {
                let (given, due) = at_difference(&given, &due);
                assert_ne!(quote(&given), quote(&due), "{at} of {length}");
            }
        }
        assert!(quote(&end_of(&format!("{due}x"))).ends_with("x`"));
    }
}

#[test]
fn a_quote_starts_between_two_numbers() {
    let [given, due] = ["1", "2"].map(|last| "12345 ".repeat(20) + last);
    assert!(at_difference(&given, &due).0.starts_with("… 12345 "));
}
