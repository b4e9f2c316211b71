//! A mistake that some of a class share, as the teacher's pages show it.

use minijinja::{Value, context};

use super::Words;
use super::html::shown;
use super::pages::value;
use crate::class::causes::Heading;
use crate::grade::Mistake;

pub fn shown_cause(
    heading: &Heading,
    example: Option<Mistake>,
    words: &Words,
) -> Value {
    let (said, failure, board) = match example {
        Some(Mistake::Finding(finding)) => {
            (Some(&finding.summary), Some(shown(finding, None, words)), &[][..])
        }
        Some(Mistake::Function(_, evidence)) => {
            (Some(&evidence.message), None, &evidence.board[..])
        }
        None => (None, None, &[][..]),
    };
    // What the example says of itself, if that is not the summary.
    let said = said.filter(|&said| *said != heading.summary);
    context! {
        summary => words.of(&heading.summary),
        exercise => value(&heading.exercise),
        test => heading.test.as_deref(),
        is_hidden => heading.is_hidden,
        example_summary => said.map(|said| words.of(said)),
        failure,
        board => value(board),
    }
}
