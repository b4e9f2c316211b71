//! Finds this assignment's column in a gradebook of the whole course.

use crate::class::ClassError;
use crate::class::spreadsheet::Spreadsheet;

/// What the heading of an assignment's column says.
pub struct Heading<'a> {
    pub title: &'a str,
    /// Empty if the platform gives none.
    pub id: &'a str,
}

/// The one that is asked for, else the only one, else the only one whose title
/// names the assignment. `read` gives `None` for any other kind of column.
pub fn find(
    sheet: &Spreadsheet,
    read: fn(&str) -> Option<Heading>,
    assignment: &str,
    asked: Option<&str>,
) -> Result<usize, ClassError> {
    let headings = sheet.header.iter().map(|text| read(text));
    let all: Vec<(usize, Heading)> =
        (0..).zip(headings).filter_map(|(at, own)| Some((at, own?))).collect();
    let wanted = asked.unwrap_or(assignment).to_lowercase();
    let only = |fits: &dyn Fn(usize, &Heading) -> bool| {
        Some(
            crate::class::only(all.iter().filter(|(at, own)| fits(*at, own)))?
                .0,
        )
    };
    let found =
        only(&|at, own| sheet.column(&wanted) == Some(at) || own.id == wanted)
            .or_else(|| only(&|_, own| own.title.to_lowercase() == wanted))
            .or_else(|| {
                only(&|_, own| names(&own.title.to_lowercase(), &wanted))
            })
            .or_else(|| only(&|_, _| asked.is_none()));
    found.ok_or_else(|| {
        let headings = all.iter().map(|(at, _)| &sheet.header[*at][..]);
        let problem = match &Vec::from_iter(headings).join("; ")[..] {
            "" => {
                "it has no assignment's column. Publish the assignment, and \
                export the gradebook again"
            }
            headings => &format!(
                "cannot tell which column is `{wanted}`. Name one of these \
                 with --grade-column: {headings}"
            ),
        };
        ClassError::about(&sheet.path, problem)
    })
}

fn names(title: &str, wanted: &str) -> bool {
    let is_gap = |letter: char| !letter.is_alphanumeric();
    wanted.split(is_gap).all(|word| title.split(is_gap).any(|own| own == word))
        && title.contains("bonus") == wanted.contains("bonus")
}
