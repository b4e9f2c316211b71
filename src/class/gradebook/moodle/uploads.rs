//! Finds the worksheet's rows for each upload: a participant's own, or those of
//! a group's members.

use std::collections::{BTreeMap, BTreeSet};

use super::layout::Layout;
use crate::class::cohort::{Cohort, Student};
use crate::class::gradebook::book::Gradebook;
use crate::class::gradebook::line::{Line, in_download, is_surely_named};
use crate::class::naming;
use crate::class::spreadsheet::Row;

/// The groups of one column that have an upload, by the id of that upload.
#[derive(Default)]
struct Groups<'a> {
    column: Option<usize>,
    names: BTreeMap<&'a str, &'a str>,
    /// Uploads that fit several groups, or a group that another upload fits.
    unclear: BTreeSet<&'a str>,
}

impl Layout {
    pub(super) fn give_uploads_their_rows(
        &self,
        book: &Gradebook,
        cohort: &mut Cohort,
    ) {
        let uploaders = std::mem::take(&mut cohort.students);
        let (mut attempts, mut strangers) =
            (std::mem::take(&mut cohort.attempts), Vec::new());
        let groups = Groups::of(book, &self.details, &uploaders);
        for (index, attempt) in attempts.iter_mut().enumerate() {
            let uploader = attempt.by.first().and_then(|id| uploaders.get(id));
            let Some(uploader) = uploader else { continue };
            let lines = groups.lines_of(book, uploader);
            if lines.is_empty() {
                strangers.push((index, uploader.clone()));
                continue;
            }
            attempt.by = lines.iter().map(|line| line.id.clone()).collect();
            for line in &lines {
                let member = cohort.enrol(&line.id, &line.name);
                member.is_confirmed = true;
                member.address.clone_from(&uploader.address);
            }
            let rows: Vec<&Row> =
                lines.iter().map(|line| &book.sheet.rows[line.row]).collect();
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
            groups.unclear.iter().map(|id| &uploaders[*id]),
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
            let line = &book.lines[*book.by_id.get(&student.id)?];
            is_surely_named(line, &student.name).then_some(line)
        };
        let own: Vec<&Line> = uploaders.values().filter_map(own_line).collect();
        let others: Vec<&Student> =
            uploaders.values().filter(|own| own_line(own).is_none()).collect();
        let may_hold_groups = |column: &usize| {
            book.sheet.column("Marker") != Some(*column)
                && own.iter().all(|line| cell(book, line, *column).is_empty())
        };
        let columns = columns.iter().copied().rev().filter(may_hold_groups);
        let found =
            columns.map(|column| Groups::in_column(book, column, &others));
        found
            .max_by_key(Groups::size)
            .filter(|groups| groups.size() > 0)
            .unwrap_or_default()
    }

    fn in_column(
        book: &'a Gradebook,
        column: usize,
        uploaders: &[&'a Student],
    ) -> Groups<'a> {
        let cells = book.lines.iter().map(|line| cell(book, line, column));
        let mut free: BTreeSet<&str> =
            cells.filter(|cell| !cell.is_empty()).collect();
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
            for Student { id, name, .. } in uploaders {
                let names = spelt.get(&spellings(name)[0]);
                let Some(names) = names.filter(|_| !groups.has(id)) else {
                    continue;
                };
                groups.unclear.extend((names.len() > 1).then_some(&id[..]));
                for name in names {
                    claims.entry(name).or_default().push(id);
                }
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

    fn lines_of(
        &self,
        book: &'a Gradebook,
        uploader: &Student,
    ) -> Vec<&'a Line> {
        match self.column.zip(self.names.get(&uploader.id[..])) {
            Some((column, name)) => (book.lines.iter())
                .filter(|line| cell(book, line, column) == *name)
                .collect(),
            None if self.has(&uploader.id) => Vec::new(),
            None => {
                Vec::from_iter(book.line_of(uploader).map(|at| &book.lines[at]))
            }
        }
    }
}

fn cell<'a>(book: &'a Gradebook, line: &Line, column: usize) -> &'a str {
    book.sheet.rows[line.row].at(column)
}

fn loosely(name: &str) -> String {
    name.to_lowercase()
        .replace(|letter: char| !letter.is_alphanumeric() && letter != ' ', "")
}
