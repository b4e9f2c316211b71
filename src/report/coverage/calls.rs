//! Says which functions get generated calls, and why the others do not.

use itertools::Itertools;

use super::sentence;
use crate::reference::{Obstacle, Suite};
use crate::support::text::quote;

pub fn render(suite: &Suite) -> String {
    let Some(calls) = suite.calls() else { return String::new() };
    let mut said = Vec::new();
    if !calls.steps.is_empty() {
        let names = calls
            .steps
            .iter()
            .flat_map(|it| &it.called)
            .map(|it| quote(it))
            .unique()
            .join(", ");
        let how = if calls.has_objects() {
            ", in sequences on one object and on several"
        } else {
            ""
        };
        said.push(format!("The generated tests call {names}{how}."));
    }
    for (name, obstacle) in &calls.only_recorded {
        let why = match obstacle {
            Obstacle::Value => "it takes a value that cannot be generated",
            Obstacle::File => "it is recorded with a file",
            Obstacle::Object => "it needs an object that cannot be generated",
        };
        said.push(format!(
            "{} has only its recorded calls, since {why}.",
            quote(name)
        ));
    }
    if !calls.uncalled.is_empty() {
        let names = calls.uncalled.iter().map(|it| quote(it)).join(", ");
        said.push(format!(
            "No example calls {names}, so no test does. Record \
            a call of each that students must write."
        ));
    }
    said.iter().map(|text| format!("\n{}", sentence(text))).collect()
}
