//! A mistake that some of a class share, as the teacher's pages show it.

use serde::Serialize;

use super::Words;
use super::html::{ShownTest, shown};
use crate::class::causes::Heading;
use crate::grade::Mistake;

#[derive(Serialize)]
pub struct ShownCause<'a> {
    summary: String,
    test: Option<&'a str>,
    is_hidden: bool,
    /// What the example says of itself, if that is not the summary.
    example_summary: Option<String>,
    failure: Option<ShownTest<'a>>,
    board: &'a [String],
}

pub fn shown_cause<'a>(
    heading: &'a Heading,
    example: Option<Mistake<'a>>,
    words: &Words,
) -> ShownCause<'a> {
    let (said, failure, board) = match example {
        Some(Mistake::Finding(finding)) => {
            (Some(&finding.summary), Some(shown(finding, None, words)), &[][..])
        }
        Some(Mistake::Function(_, evidence)) => {
            (Some(&evidence.message), None, &evidence.board[..])
        }
        None => (None, None, &[][..]),
    };
    let said = said.filter(|&said| *said != heading.summary);
    ShownCause {
        summary: words.of(&heading.summary),
        test: heading.test.as_deref(),
        is_hidden: heading.is_hidden,
        example_summary: said.map(|said| words.of(said)),
        failure,
        board,
    }
}
