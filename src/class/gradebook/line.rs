//! A student's row of a gradebook.

use unicode_normalization::UnicodeNormalization;

use crate::assignment::Points;
use crate::class::error::{ClassError, Result};
use crate::class::spreadsheet::{
    Spreadsheet, ambiguity, number, without_decimals, without_zeros,
};

/// Where Blackboard and Brightspace have a student's name.
pub const NAMES: [&str; 2] = ["Last Name", "First Name"];

/// One student.
pub struct Line {
    pub row: usize,
    pub id: String,
    pub name: String,
    /// What Moodle calls them when marking is anonymous, less their number.
    pub stand_in: String,
    /// Student numbers, logins and e-mail addresses.
    pub aliases: Vec<String>,
    /// The cell that gives the most points.
    pub most: String,
}

impl Line {
    pub fn most(&self) -> Option<f64> {
        number(&self.most).filter(|most| *most > 0.0)
    }

    /// Whether it has a student number of this form, and so is a namesake's.
    pub fn has_another(&self, number: &str) -> bool {
        let form = |id: &str| {
            id.to_lowercase()
                .replace(|letter: char| letter.is_ascii_digit(), "0")
        };
        self.aliases.iter().any(|alias| form(alias) == form(number))
    }

    pub fn check_maximum(
        &self,
        sheet: &Spreadsheet,
        grade: usize,
    ) -> Result<()> {
        let (heading, most) = (&sheet.header[grade], &self.most);
        let problem = match ambiguity(most) {
            Some(doubt) => format!(
                "the maximum for `{heading}` is unclear: {doubt}. Write it as \
                 one of those"
            ),
            None if self.most().is_some() => return Ok(()),
            None if most.is_empty() => format!(
                "it gives no maximum for `{heading}`, so the grades cannot be \
                 scaled to it. Export it again, with its Points Possible or \
                 Maximum grade"
            ),
            None => format!(
                "the maximum for `{heading}` is `{most}`, which is not a \
                 number above 0. Correct it"
            ),
        };
        let problem = format!("{problem}, or give --gradebook-points");
        Err(ClassError::about(&sheet.path, problem))
    }

    /// Scaled to its maximum.
    pub fn cell(&self, points: Points, max: Points) -> String {
        let most = self.most().filter(|_| max > Points::ZERO);
        let grade = most.map_or(points.as_f64(), |most| {
            points.as_f64() * most / max.as_f64()
        });
        self.spelt(grade)
    }

    /// With two decimals, and the decimal mark that the export uses.
    pub fn spelt(&self, grade: f64) -> String {
        let has_comma = self.most.rfind(',') > self.most.rfind('.');
        format!("{grade:.2}").replace('.', if has_comma { "," } else { "." })
    }

    pub fn scaling(&self, max: Points) -> Option<String> {
        let most = self.most().filter(|most| *most != max.as_f64())?;
        Some(format!(
            "The gradebook's maximum is {most}, so the grades were scaled from \
             {max}."
        ))
    }
}

/// A line for each row that has an id in one of the columns `ids`.
pub fn lines_in(
    sheet: &Spreadsheet,
    ids: &[usize],
    names: &[usize],
    aliases: &[usize],
    most: &str,
) -> Result<Vec<Line>> {
    // Brightspace's `#` keeps a spreadsheet from dropping zeros.
    let plain =
        |cell| without_decimals(cell).trim_start_matches('#').to_owned();
    let mut lines = Vec::new();
    for (index, row) in sheet.rows.iter().enumerate() {
        let ids = ids.iter().map(|&at| sheet.id_at(row, at));
        let mut ids = ids.collect::<Result<Vec<_>>>()?.into_iter();
        let id = ids.find(|id| id.contains(char::is_alphanumeric));
        let names = names.iter().map(|&at| row.at(at));
        let names = Vec::from_iter(names.filter(|name| !name.is_empty()));
        lines.extend(id.map(|id| Line {
            row: index,
            id: plain(id),
            name: names.join(", "),
            stand_in: String::new(),
            aliases: aliases.iter().map(|&at| plain(row.at(at))).collect(),
            most: most.to_owned(),
        }));
    }
    Ok(lines)
}

/// `One, Student` is `student one`, and `007` is `7`. macOS writes the
/// accents in a file's name as characters of their own.
pub fn key(alias: &str) -> String {
    let lower = String::from_iter(without_zeros(alias).nfkc()).to_lowercase();
    let is_gap = |letter: char| letter.is_whitespace() || ",_".contains(letter);
    let mut words: Vec<&str> =
        lower.split(is_gap).filter(|word| !word.is_empty()).collect();
    words.sort_unstable();
    words.join(" ")
}

/// The ways in which Moodle may write a name in a file's name, the plainest
/// first. A group's name is escaped for HTML before it is cleaned.
pub fn in_download(name: &str) -> Vec<String> {
    let escaped =
        name.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let clean = |name: &str| {
        let is_dropped = |letter: char| {
            letter.is_control() || "&<>\"`|':\\/".contains(letter)
        };
        name.replace('_', " ").replace(is_dropped, "").trim().to_owned()
    };
    vec![clean(name), clean(&escaped), clean(&escaped.replace('"', "&quot;"))]
}

/// With anonymous marking, the name is the word before the participant's
/// number.
pub fn is_surely_named(line: &Line, name: &str) -> bool {
    let is_it = |own: &&String| key(&in_download(own)[0]) == key(name);
    !name.is_empty() && [&line.stand_in, &line.name].iter().any(is_it)
}

pub fn is_test_student(line: &Line) -> bool {
    key(&line.name) == "student test"
}
