//! Tells the lines that a student was given from those that they wrote.

use crate::language::Solution;
use crate::upload::SourceFile;

pub struct Given<'a> {
    pub solution: &'a Solution,
    pub provided: &'a [SourceFile],
    pub starters: &'a [Vec<SourceFile>],
}

impl Given<'_> {
    /// The paths of the student's files, and of the provided ones.
    pub fn paths(&self) -> Vec<&str> {
        let files = self.solution.own_files().into_iter().chain(self.provided);
        files.map(|file| &file.path[..]).collect()
    }

    /// Whether a line, counted from 1, is provided or is still as in a starter.
    pub fn has_line(&self, path: &str, line: usize) -> bool {
        let Some(file) = self.solution.files.iter().find(|it| it.path == path)
        else {
            return self.provided.iter().any(|file| file.path == path);
        };
        let own = filled_lines(file.text.lines().take(line));
        // Every file has closing braces, so one counts as given only together
        // with the line before it.
        let is_telling =
            own.last().is_some_and(|it| it.contains(char::is_alphanumeric));
        let own =
            &own[own.len().saturating_sub(if is_telling { 1 } else { 2 })..];
        let has_it = |starter: &SourceFile| {
            !own.is_empty()
                && filled_lines(starter.text.lines())
                    .windows(own.len())
                    .any(|it| it == own)
        };
        self.starters.iter().any(|starter| {
            let namesake = starter.iter().find(|it| it.name() == file.name());
            namesake.map_or_else(|| starter.iter().any(has_it), has_it)
        })
    }
}

fn filled_lines<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    lines.map(str::trim).filter(|line| !line.is_empty()).collect()
}
