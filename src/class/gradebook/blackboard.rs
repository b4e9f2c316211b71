//! Blackboard's Grade Center download. Only this assignment's column and the
//! graded rows go back, so that no other grade is overwritten.

use super::book::{self, Columns, Export, Graded, Grades};
use super::column::{self, Heading};
use super::line::{NAMES, lines_in};
use crate::class::cohort::{Platform, Student};
use crate::class::error::Result;
use crate::class::spreadsheet::{
    Dialect, Spreadsheet, as_text, is_digits, is_same_heading, number,
    without_zeros,
};

const USERNAME: &str = "Username";
/// These follow a column that was downloaded with its comments.
const COMMENTS: [&str; 4] =
    ["Grading Notes", "Notes Format", "Feedback to Learner", "Feedback Format"];

struct Layout {
    username: usize,
    /// The columns of a student's name.
    names: Vec<usize>,
    /// Where each of `COMMENTS` is for this assignment.
    comments: [Option<usize>; 4],
}

/// `Maze [Total Pts: 10 Score] |88123`.
struct Parts<'a> {
    heading: Heading<'a>,
    /// `10 Score`.
    scale: &'a str,
}

fn parts(heading: &str) -> Option<Parts<'_>> {
    let (rest, id) = heading.trim().rsplit_once('|')?;
    let bracketed = || {
        let (title, inside) =
            rest.trim().strip_suffix(']')?.rsplit_once('[')?;
        Some((title, inside.split_once(':')?.1))
    };
    let (title, scale) = bracketed().unwrap_or((rest, ""));
    let heading = Heading { title: title.trim(), id };
    is_digits(id).then_some(Parts { heading, scale: scale.trim() })
}

/// A total is worked out by Blackboard, and cannot be uploaded.
fn heading(text: &str) -> Option<Heading<'_>> {
    let Parts { heading, scale } = parts(text)?;
    (!scale.to_lowercase().starts_with("up to")).then_some(heading)
}

/// `1,000` is a thousand, and `7,5` has a decimal comma.
fn maximum(scale: &str) -> String {
    let text = scale.split(' ').next().unwrap_or_default();
    match text.rsplit_once(',') {
        Some((_, last)) if last.len() >= 3 => text.replace(',', ""),
        _ => text.to_owned(),
    }
}

pub fn is_its(sheet: &Spreadsheet) -> bool {
    sheet.header.len() > 1 && sheet.header.iter().any(|it| parts(it).is_some())
}

pub fn read(
    sheet: &Spreadsheet,
    assignment: &str,
    columns: &Columns,
) -> Result<Export> {
    let grade = column::find(sheet, heading, assignment, columns.grade)?;
    let layout = Layout::of(sheet, grade)?;
    let scale = parts(&sheet.header[grade]).map_or("", |it| it.scale);
    let (id, most) = ([layout.username], maximum(scale));
    let aliases = [&id[..], &sheet.columns(&["Student ID"])].concat();
    let lines = lines_in(sheet, &id, &layout.names, &aliases, &most)?;
    Ok((Box::new(layout), grade, lines))
}

impl Layout {
    fn of(sheet: &Spreadsheet, grade: usize) -> Result<Layout> {
        let is_other = |at: &usize| parts(&sheet.header[*at]).is_none();
        // In another language, it is still after the two names.
        let is_translated = sheet.column("Last Name").is_none()
            && (0..sheet.header.len()).take_while(is_other).count() > 2;
        let username = match sheet.column(USERNAME) {
            None if is_translated => 2,
            _ => sheet.required(USERNAME)?,
        };
        let names = match sheet.columns(&NAMES) {
            names if names.is_empty() && username == 2 => vec![0, 1],
            names => names,
        };
        // Only their place says which of several assignments they belong to.
        let all = 0..sheet.header.len();
        let own: Vec<usize> =
            match all.clone().filter(|at| !is_other(at)).count() {
                1 => all.collect(),
                _ => (grade + 1..all.end).take_while(is_other).collect(),
            };
        let comments = COMMENTS.map(|heading| {
            let is_it =
                |at: &usize| is_same_heading(&sheet.header[*at], heading);
            own.iter().copied().find(is_it)
        });
        Ok(Layout { username, names, comments })
    }
}

impl book::Layout for Layout {
    fn write(&self, grades: &Grades, notices: &mut Vec<String>) -> Vec<u8> {
        let book = grades.book;
        let Spreadsheet { header, rows, dialect, .. } = &book.sheet;
        let [notes, notes_format, feedback, _] = self.comments;
        let kept = self.names.iter().chain([&self.username, &book.grade]);
        let known = [&NAMES[..], &[USERNAME]].concat();
        let mut headings: Vec<_> =
            kept.map(|&at| book.sheet.spelt(at, &known)).collect();
        if grades.with_feedback {
            headings.extend(COMMENTS.map(String::from));
            notices.extend(grades.replaced_comments(feedback));
            notices.extend(notes.is_none().then(|| {
                "The gradebook was downloaded without comments, so uploading \
                 it may erase your Grading Notes. If you have any, download \
                 this one column with its comments."
                    .to_owned()
            }));
        }
        notices.extend(unusual_scale(&header[book.grade]));
        let students = grades.by_row.iter().map(|(at, graded)| {
            let row = &rows[*at];
            // Rows are matched by username, so a name can be made safe.
            let mut own: Vec<String> =
                self.names.iter().map(|&it| as_text(row.at(it))).collect();
            own.extend([username(graded), graded.grade.clone()]);
            if grades.with_feedback {
                let comment = &graded.comment();
                let last =
                    [row.at(notes), row.at(notes_format), comment, "HTML"];
                own.extend(last.map(String::from));
            }
            own
        });
        // Blackboard goes by the ending `.csv`, and then expects commas.
        let Dialect { has_bom, has_crlf, .. } = *dialect;
        Dialect { has_bom, has_crlf, ..Dialect::PLAIN }.write_with(
            csv::QuoteStyle::Always,
            [headings].into_iter().chain(students),
        )
    }
}

/// The download has any zeros in front of it that a spreadsheet has dropped.
fn username(Graded { line, standing, .. }: &Graded) -> String {
    let Student { id, id_of, .. } = &standing.student;
    let has_lost_zeros =
        *id_of == Platform::Blackboard && without_zeros(id) == line.id;
    if has_lost_zeros { id.clone() } else { line.id.clone() }
}

fn unusual_scale(heading: &str) -> Option<String> {
    let (most, shown) = parts(heading)?.scale.split_once(' ')?;
    (number(most).is_some() && !is_same_heading(shown, "Score")).then(|| {
        format!(
            "Blackboard shows the column as `{shown}`, and the grades are \
             points. Check one after you upload them."
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heading_gives_its_title_and_its_maximum() {
        for (text, title, most) in [
            ("A [b] | c [Total Pts: 10 Score] |88", "A [b] | c", "10"),
            ("A [Total Pts: 1,000 Score] |88", "A", "1000"),
            ("A [Totaal: 7,5 Score] |88", "A", "7,5"),
            ("A |88", "A", ""),
        ] {
            let Parts { heading, scale } = parts(text).unwrap();
            assert_eq!((heading.title, heading.id), (title, "88"));
            assert_eq!(maximum(scale), most);
        }
        assert!(heading("Total [Total Pts: up to 30 Score] |87").is_none());
    }
}
