//! The command that repeats one failure.

use super::{ExerciseReport, Report};
use crate::assignment::built_in_names;
use crate::check::{Finding, packed};
use crate::support::text::escape_line;

/// The command that was run, in the two parts that `--case` goes between.
#[derive(Clone, Default)]
pub struct Command {
    /// The program, `check`, the assignment, any path, and then flags. With
    /// none, no command is offered.
    pub head: Vec<String>,
    /// What else says which program is judged, and how.
    pub tail: Vec<String>,
    /// Whether it names a student's kit, which may lack the test.
    pub is_for_a_kit: bool,
}

/// What students' pages call the kit of an assignment or a sheet.
pub fn kit_name(assignment: &str) -> String {
    let words = assignment
        .split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    Vec::from_iter(words.filter(|word| !word.is_empty()).chain(["kit"]))
        .join("-")
}

impl Command {
    /// As a student runs it in their own folder. They have none of the
    /// teacher's folders, but may have a kit.
    pub(super) fn for_student(&self, name: &str) -> Command {
        let ([_, _, assignment, _, flags @ ..], []) =
            (&self.head[..], &self.tail[..])
        else {
            return Command::default();
        };
        let is_for_a_kit = !built_in_names().contains(&&assignment[..]);
        let assignment =
            if is_for_a_kit { &kit_name(name) } else { assignment };
        let start = ["gridjudge", "check", assignment, "."];
        let head = [&start.map(String::from), flags].concat();
        Command { head, tail: Vec::new(), is_for_a_kit }
    }
}

impl Report {
    /// A shell command that runs only the case that the finding came from.
    pub(super) fn repeat(
        &self,
        exercise: &ExerciseReport,
        finding: &Finding,
    ) -> Option<String> {
        let Command { head, tail, is_for_a_kit } = &self.command;
        head.first()?;
        let name = finding.case.as_ref()?;
        let text = exercise.generated.get(name).filter(|_| *is_for_a_kit);
        let case = text.map_or(name.clone(), |text| packed::pack(name, text));
        let case = ["--case".to_owned(), exercise.name.qualify(&case)];
        let words = [&head[..], &case, tail].concat();
        let line = shlex::try_join(words.iter().map(String::as_str)).ok()?;
        Some(escape_line(line))
    }
}
