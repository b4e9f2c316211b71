//! `gridjudge decide`.

use std::path::PathBuf;

use super::error::{Error, Result};
use super::mark::login;
use super::publish_flags::{list_changes, list_files, warn_of};
use super::{Status, print};
use crate::class::Publishing;
use crate::class::disputed::{self, Dispute};
use crate::class::marking::{Change, Marking};
use crate::class::marks::entry::Ruling;
use crate::report::publish_marked;
use crate::report::style::{STRONG, paint};
use crate::support::text::{count, escape_line, printable};

const EXAMPLES: &str = "\
Examples:
  gridjudge decide results         show the disputed tests
  gridjudge decide results drop    nobody loses points for those that wait
  gridjudge decide results keep input-2-7-7-5e0c19ab

A ruling is saved with the marks, and the results are written again.";

/// Keep or drop the generated tests that most otherwise right programs fail
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The --out folder of `gridjudge class`
    results: PathBuf,

    /// What becomes of the tests, for everybody
    ruling: Option<Ruling>,

    /// The names of generated tests [default: all that wait]
    tests: Vec<String>,
}

pub fn run(Arguments { results, ruling, tests }: Arguments) -> Result<Status> {
    let mut marking = Marking::open(&results, login())?;
    let Some(ruling) = ruling else {
        print(&listed(&marking))?;
        return Ok(Status::Passed);
    };
    let waiting = disputed::rulings(&marking.disputes()).undecided;
    let tests = if tests.is_empty() { Vec::from_iter(waiting) } else { tests };
    if tests.is_empty() {
        return Err(Error::usage(
            "no test waits for a ruling. To change one, name the tests",
        ));
    }
    let number = count(tests.len(), "test");
    marking.change(Change::Rule { tests, ruling }).map_err(Error::usage)?;
    let summary = publish_marked(
        &marking,
        Publishing::default().or_as_before(&results),
        false,
    )?;
    warn_of(&summary.notices);
    let done = if ruling == Ruling::Keep { "Kept" } else { "Dropped" };
    let files = list_files(&results, &summary.files);
    let changes = list_changes(&summary.changes);
    print(&format!("{done} {number}.\n\n{changes}{files}"))?;
    Ok(Status::Passed)
}

fn listed(marking: &Marking) -> String {
    let disputes = marking.disputes();
    let shown = disputes.iter().map(|dispute| shown(dispute, marking) + "\n");
    let advice = match disputes.first() {
        None => "No test is disputed.",
        Some(Dispute { ruling: Some(_), .. }) => "No test waits for a ruling.",
        Some(_) => {
            "Your reference may be the one that is wrong, or the handout may \
             leave the\nanswer open. Add `keep` or `drop` to this command."
        }
    };
    format!("{}{advice}\n", String::from_iter(shown))
}

/// With the shortest of its tests in full.
fn shown(dispute: &Dispute, marking: &Marking) -> String {
    let state = match dispute.ruling {
        None => "Waiting",
        Some(Ruling::Keep) => "Kept",
        Some(Ruling::Drop) => "Dropped",
    };
    let head = format!(
        "{state}: {} of {} otherwise right programs fail {}",
        dispute.failing,
        dispute.otherwise_right,
        count(dispute.tests.len(), "test")
    );
    let mut text = paint(STRONG, head) + "\n";
    for (at, (name, test)) in
        marking.shown_tests(&dispute.tests).iter().enumerate()
    {
        text += &format!("  {}\n", escape_line(name));
        let lines = test.lines().filter(|_| at == 0);
        text.extend(lines.map(|line| format!("      {}\n", printable(line))));
    }
    text
}
