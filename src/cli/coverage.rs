//! `gridjudge coverage`.

use std::path::{Path, PathBuf};

use super::progress::Bar;
use super::run_flags::{TimeoutFlag, word};
use super::selection_flags::SelectionFlags;
use super::{Status, each, print, warn};
use crate::assignment::Assignment;

use crate::check::Selection;
use crate::cli::error::{Error, Result};
use crate::dialogue::transcript::TestKind;
use crate::reference;
use crate::report::coverage;

const EXAMPLES: &str = "\
Example:
  gridjudge coverage my-assignment";

/// Show the rules of the generated tests, and what more could be graded
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A folder with an assignment.toml
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    #[command(flatten)]
    timeout: TimeoutFlag,

    #[command(flatten)]
    selection: SelectionFlags,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    each::with_a_reference(&arguments.folder, |assignment, folder| {
        show(assignment, folder, arguments)
    })
}

fn show(
    mut assignment: Assignment,
    folder: &Path,
    Arguments { timeout, selection, .. }: &Arguments,
) -> Result<Status> {
    assignment.require_tests()?;
    if assignment.config.reference.is_none() {
        return Err(Error::usage(
            "the assignment has no [reference] to make tests from. Name your \
             solution there",
        ));
    } else if assignment.is_frozen() {
        warn("the tests are frozen; these are those that would be made now");
        assignment.thaw();
        assignment.may_lack_skipped = true;
    }
    let (selection, progress) = (selection.get(), &Bar::new());
    let generating = Selection { transcripts_only: false, ..selection };
    let request = generating.request(timeout.get(), progress);
    let attached = request.map(|it| reference::attach(&mut assignment, it));
    let suites = attached.transpose()?.unwrap_or_default();
    if suites.is_empty() {
        return Err(Error::usage(match assignment.is_game() {
            true => {
                "a built-in game's rules make its tests, and no [reference] \
                 does. \
`gridjudge cases` lists them"
            }
            false => {
                "no tests are made from unit tests. Record an example, or \
                 some calls"
            }
        }));
    }
    let mut cases = selection.all(&assignment)?;
    let folder = for_shell(folder);
    let reports = suites.iter().map(|suite| {
        let kind = if suite.calls().is_some() {
            TestKind::Calls
        } else {
            TestKind::Console
        };
        let own =
            Vec::from_iter(cases.extract_if(.., |case| case.kind() == kind));
        coverage::render(suite, &assignment, &own, &folder)
    });
    print(&Vec::from_iter(reports).join("\n"))?;
    Ok(Status::Passed)
}

pub fn for_shell(folder: &Path) -> String {
    let folder = word(folder);
    shlex::try_quote(&folder).map_or(folder.clone(), Into::into)
}
