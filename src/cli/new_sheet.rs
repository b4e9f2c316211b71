//! `gridjudge new --exercises`.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use minijinja::{Environment, context};

use super::new::{real, seen_from};
use crate::assignment::{Assignment, CONFIG, Sheet, built_in_names};
use crate::cli::error::Result;
use crate::support::save;
use crate::support::text::escape_line;

/// Returns what the teacher should know. `shown` is the folder, for that.
pub fn write(
    folder: &Path,
    exercises: &[PathBuf],
    shown: &str,
) -> Result<String> {
    let assignments: Vec<Assignment> =
        exercises.iter().map(|it| Assignment::load(it)).try_collect()?;
    let settings = settings(&real(folder), &assignments);
    // A sheet that could not be used is not written.
    let sheet =
        Sheet::of_settings(&real(folder), settings.clone(), assignments)?;
    save::file(&folder.join(CONFIG), settings)?;
    let width = sheet
        .exercises
        .iter()
        .map(|it| it.name.as_str().chars().count())
        .max()
        .unwrap_or(0);
    let lines = sheet.exercises.iter().map(|exercise| {
        let rubric = exercise.assignment.config.rubric.as_ref();
        let points = rubric
            .map_or("no rubric".into(), |it| format!("{} points", it.points));
        format!(
            "  {:width$}  {points:10}  {}\n",
            exercise.name,
            escape_line(exercise.asked_for())
        )
    });
    Ok(format!(
        "Students hand in:\n{}Set the points, the names and the deadline in \
         {shown}{CONFIG}.\nThen: gridjudge class {shown} DOWNLOAD --out \
         results\n",
        String::from_iter(lines)
    ))
}

fn settings(home: &Path, assignments: &[Assignment]) -> String {
    let quoted = |text: &str| toml::Value::from(text).to_string();
    let exercise = |assignment: &Assignment| {
        let folder = &assignment.folder;
        let is_built_in =
            built_in_names().iter().any(|name| folder.as_os_str() == *name);
        let path = match is_built_in {
            true => folder.display().to_string(),
            false => seen_from(home, &real(&folder.join("."))),
        };
        let points =
            assignment.config.rubric.as_ref().map(|it| it.points.to_string());
        context! { path => quoted(&path), points }
    };
    let locales = assignments.iter().map(|it| it.config.locale.code());
    let locale = locales.dedup().exactly_one().ok();
    let values = context! {
        name => quoted(&home.file_name().unwrap_or_default().to_string_lossy()),
        language => locale.filter(|&code| code != "en"),
        exercises => Vec::from_iter(assignments.iter().map(exercise)),
        late => agreed(assignments, |rubric| rubric.get("late")),
        price => agreed(assignments, price_of_lateness),
    };
    let text =
        Environment::new().render_str(include_str!("new_sheet.toml"), values);
    text.expect("the template is fixed, and tested") + "\n"
}

fn price_of_lateness(rubric: &toml::Value) -> Option<&toml::Value> {
    let mut criteria = rubric.get("criteria")?.as_array()?.iter();
    criteria
        .find(|it| it.get("id").and_then(toml::Value::as_str) == Some("late"))
}

/// A table of the rubric, as text, if all the exercises that have it agree. So
/// a course's rule for lateness carries over to its sheets.
fn agreed(
    assignments: &[Assignment],
    table_in: fn(&toml::Value) -> Option<&toml::Value>,
) -> Option<String> {
    let own = |assignment: &Assignment| {
        let settings: toml::Table = assignment.settings.parse().ok()?;
        let mut table = table_in(settings.get("rubric")?)?.as_table()?.clone();
        // A sheet has no parts.
        table.remove("part");
        (!table.is_empty()).then(|| table.to_string().trim_end().to_owned())
    };
    assignments.iter().filter_map(own).dedup().exactly_one().ok()
}
