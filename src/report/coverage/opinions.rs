//! Says what came of the teacher's other solutions.

use anstyle::Style;

use super::{excerpt, heading};
use crate::assignment::Opinion;
use crate::reference::{Dispute, SecondOpinion, Standing};
use crate::report::style::paragraph;
use crate::support::text::{count, escape_line, quote};

pub fn render(opinions: &[SecondOpinion]) -> String {
    if opinions.is_empty() {
        return String::new();
    }
    heading("Second opinions:") + &String::from_iter(opinions.iter().map(one))
}

fn one(own: &SecondOpinion) -> String {
    let verdict = match (own.opinion, &own.standing) {
        (_, Standing::Unusable(why)) => {
            format!("is not used: {}", escape_line(why.trim_end_matches('.')))
        }
        (Opinion::Right, Standing::Passes) if own.disputed == 0 => {
            "agrees with the reference on every test".into()
        }
        (Opinion::Right, Standing::Passes) => format!(
            "disagrees with the reference on {}, and no such test is graded. \
             If the reference is wrong, mend it; if the handout rules the \
             input out, correct the rule",
            count(own.disputed, "input")
        ),
        (Opinion::Right, Standing::Fails(test)) => format!(
            "is not used, since it fails the recorded test {}",
            quote(test)
        ),
        (Opinion::Wrong, Standing::Fails(test)) => {
            format!("is caught by {}", quote(test))
        }
        (Opinion::Wrong, Standing::Passes) => String::from(
            "is NOT caught, although the search went on for it. Record an \
             input that shows its fault, widen a rule, or accept a kind",
        ),
    };
    let text = format!("{} {verdict}.", escape_line(&own.name));
    let disputes = String::from_iter(own.disputes.iter().map(dispute));
    paragraph("  ", Style::new(), &text, Style::new()) + &disputes
}

fn dispute(Dispute { test, other_answer }: &Dispute) -> String {
    let own = excerpt(test.lines().skip(1));
    format!(
        "\n  The reference:\n{own}  That solution prints:\n{}",
        excerpt(other_answer.lines())
    )
}
