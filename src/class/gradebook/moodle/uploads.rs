//! Finds the worksheet's rows for each upload: a participant's own, or those of
//! a group's members.

use std::collections::{BTreeMap, BTreeSet};

use super::Layout;
use crate::class::cohort::{Cohort, Student};
use crate::class::gradebook::{self, Gradebook, key};
use crate::class::naming;
use crate::class::sheet::Row;
use crate::support::text::{RECOGNISABLE, likeness};

/// The groups of one column that have an upload, by the id of that upload.
#[derive(Default)]
struct Groups<'a> {
    column: Option<usize>,
    names: BTreeMap<&'a str, &'a str>,
    /// Uploads that fit several groups, or a group that another upload fits.
    unclear: BTreeSet<&'a str>,
}

impl Layout {
    pub fn inform(&self, book: &Gradebook, cohort: &mut Cohort) {
        let uploaders = std::mem::take(&mut cohort.students);
        let (mut attempts, mut strangers) =
            (std::mem::take(&mut cohort.attempts), Vec::new());
        let groups = Groups::of(book, &self.details, &uploaders);
        for (index, attempt) in attempts.iter_mut().enumerate() {
            let Some(uploader) =
                attempt.by.first().and_then(|it| uploaders.get(it))
            else {
                continue;
            };
            let lines: Vec<_> = groups
                .lines_of(book, uploader)
                .into_iter()
                .map(|at| &book.lines[at])
                .collect();
            if lines.is_empty() {
                strangers.push((index, uploader.clone()));
                continue;
            }
            attempt.by = lines.iter().map(|it| it.id.clone()).collect();
            for line in &lines {
                let member = cohort.enrol(&line.id, &line.name);
                member.is_confirmed = true;
                member.address.clone_from(&uploader.address);
            }
            let rows: Vec<&Row> =
                lines.iter().map(|it| &book.sheet.rows[it.row]).collect();
            self.describe(&rows, groups.column, attempt);
        }
        for (index, mut student) in strangers {
            if book.has(&student.id) {
                student.id =
                    cohort.free_id(&format!("{} {}", student.name, student.id));
            }
            attempts[index].by = vec![student.id.clone()];
            cohort.students.insert(student.id.clone(), student);
        }
        cohort.attempts = attempts;
        cohort.notices.extend(naming(
            "Given to nobody, since the download writes several groups' names \
             alike; give each member the right `path` in a roster",
            groups.unclear.iter().map(|id| uploaders[*id].to_string()),
        ));
    }
}

impl<'a> Groups<'a> {
    /// A member of a group has no upload of their own. That tells the column of
    /// groups from the markers', who may be participants too.
    fn of(
        book: &'a Gradebook,
        columns: &[usize],
        uploaders: &'a BTreeMap<String, Student>,
    ) -> Groups<'a> {
        let own_line = |student: &Student| {
            let line = *book.by_id.get(&student.id)?;
            is_surely_named(book, line, &student.name).then_some(line)
        };
        let own: Vec<usize> = uploaders.values().filter_map(own_line).collect();
        let others: Vec<&Student> =
            uploaders.values().filter(|it| own_line(it).is_none()).collect();
        let may_hold_groups = |column: &usize| {
            book.sheet.column("Marker") != Some(*column)
                && own.iter().all(|&line| cell(book, line, *column).is_empty())
        };
        let columns = columns.iter().copied().rev().filter(may_hold_groups);
        let found =
            columns.map(|column| Groups::in_column(book, column, &others));
        found
            .max_by_key(Groups::size)
            .filter(|it| it.size() > 0)
            .unwrap_or_default()
    }

    fn in_column(
        book: &'a Gradebook,
        column: usize,
        uploaders: &[&'a Student],
    ) -> Groups<'a> {
        let cells = (0..book.lines.len()).map(|line| cell(book, line, column));
        let mut free: BTreeSet<&str> =
            cells.filter(|it| !it.is_empty()).collect();
        let mut groups = Groups { column: Some(column), ..Groups::default() };
        // Older releases, and tools that unzip, may drop more of a name.
        for spellings in [in_download, |name: &str| vec![loosely(name)]] {
            let mut spelt: BTreeMap<String, BTreeSet<&str>> = BTreeMap::new();
            for name in &free {
                for spelling in spellings(name) {
                    spelt.entry(spelling).or_default().insert(name);
                }
            }
            let mut claims: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
            for uploader in uploaders
                .iter()
                .filter(|it| !groups.has(&it.id))
                .collect::<Vec<_>>()
            {
                let names = spelt
                    .get(&spellings(&uploader.name)[0])
                    .into_iter()
                    .flatten();
                groups
                    .unclear
                    .extend(names.clone().nth(1).map(|_| &uploader.id[..]));
                names.for_each(|name| {
                    claims.entry(name).or_default().push(&uploader.id)
                });
            }
            for (name, ids) in claims {
                free.remove(name);
                match ids[..] {
                    [id] if !groups.unclear.contains(id) => {
                        groups.names.extend([(id, name)])
                    }
                    _ => groups.unclear.extend(ids),
                }
            }
        }
        groups
    }

    fn has(&self, id: &str) -> bool {
        self.names.contains_key(id) || self.unclear.contains(id)
    }

    fn size(&self) -> usize {
        self.names.len() + self.unclear.len()
    }

    fn lines_of(&self, book: &Gradebook, uploader: &Student) -> Vec<usize> {
        match self.column.zip(self.names.get(&uploader.id[..])) {
            Some((column, name)) => (0..book.lines.len())
                .filter(|&line| cell(book, line, column) == *name)
                .collect(),
            None if self.has(&uploader.id) => Vec::new(),
            None => book.line_of(uploader).into_iter().collect(),
        }
    }
}

fn cell(book: &Gradebook, line: usize, column: usize) -> &str {
    book.sheet.rows[book.lines[line].row].at(column)
}

/// The ways in which Moodle may write a name in a file's name, the plainest
/// first. A group's name is escaped for HTML before it is cleaned.
fn in_download(name: &str) -> Vec<String> {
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

fn loosely(name: &str) -> String {
    name.to_lowercase()
        .replace(|letter: char| !letter.is_alphanumeric() && letter != ' ', "")
}

/// With anonymous marking, the name is the word before the participant's
/// number.
fn is_surely_named(book: &Gradebook, line: usize, name: &str) -> bool {
    let identifier = match &book.layout {
        gradebook::Layout::Moodle(layout) => {
            cell(book, line, layout.identifier)
        }
        _ => "",
    };
    let word = identifier.replace(|letter: char| letter.is_ascii_digit(), "");
    [&word, &book.lines[line].name]
        .iter()
        .any(|own| !name.is_empty() && key(&in_download(own)[0]) == key(name))
}

/// Whether an upload's name is this participant's. A group's id can be some
/// participant's number too, so the number alone proves nothing.
pub fn is_named(book: &Gradebook, line: usize, name: &str) -> bool {
    if is_surely_named(book, line, name) {
        return true;
    } else if book.named(name).is_some_and(|it| it != line) {
        return false;
    }
    let (line, name) = (&book.lines[line], name.replace('-', " "));
    let (own, given) = (key(&line.name.replace('-', " ")), key(&name));

    // An encoding may have lost the name's letters.
    let is_lost = own.contains("??") || own.contains('\u{fffd}');
    is_lost
        || likeness(&own, &given) >= RECOGNISABLE
        || !own.is_empty() && own.split(' ').all(|it| given.contains(it))
}
