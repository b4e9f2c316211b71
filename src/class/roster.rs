//! The teacher's list of students, with what a download lacks.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::cohort::{Attempt, Cohort, Platform, Student};
use super::download::item::Part;
use super::spreadsheet::{
    Row, Spreadsheet, number, without_decimals, without_zeros,
};
use super::{Download, Gradebook, naming, only};
use crate::assignment::{Locale, Translations};
use crate::class::error::Result;
use crate::support::moment::Moment;

const COLUMNS: [&str; 9] = [
    "id",
    "name",
    "path",
    "commit",
    "submitted_at",
    "deadline",
    "group",
    "language",
    "format",
];
const FORMAT: f64 = 1.0;

pub struct Roster {
    /// Paths may start from here.
    folder: PathBuf,
    entries: Vec<Entry>,
    notices: Vec<String>,
}

struct Entry {
    id: String,
    name: String,
    path: String,
    commit: Option<String>,
    group: String,
    submitted: Option<Moment>,
    deadline: Option<Moment>,
    locale: Option<Locale>,
}

impl Roster {
    pub fn read(path: &Path, translations: &Translations) -> Result<Roster> {
        let sheet = Spreadsheet::read(path)?;
        let id_column = sheet.required("id")?;
        COLUMNS.iter().try_for_each(|name| sheet.refuse_two_columns(name))?;
        sheet.refuse_rows_in_cells(|cells| {
            cells.iter().any(|cell| !cell.trim().is_empty())
        })?;
        let (mut entries, mut ids) = (Vec::new(), BTreeSet::new());
        for row in &sheet.rows {
            let id = sheet.id_at(row, id_column)?;
            let refuse = |problem| sheet.error(row, problem);
            let entry =
                Entry::read(&sheet, row, id, translations).map_err(refuse)?;
            if !ids.insert(id) {
                return Err(refuse(format!(
                    "`{id}` is there twice. Keep one row for each student"
                )));
            }
            entries.push(entry);
        }
        // A misspelt `deadline` would otherwise lose every extension unseen.
        let known = sheet.columns(&COLUMNS);
        let unknown = (0..sheet.header.len()).filter(|at| !known.contains(at));
        let unknown = unknown.map(|at| &sheet.header[at]);
        let unused = naming(
            "These columns of the roster are not used",
            unknown.filter(|heading| !heading.is_empty()),
        );
        Ok(Roster {
            folder: path.parent().unwrap_or(path).to_owned(),
            entries,
            notices: unused
                .into_iter()
                .chain(sheet.encoding_notice())
                .collect(),
        })
    }

    pub fn has(&self, id: &str) -> bool {
        self.entries.iter().any(|entry| entry.id == id)
    }

    pub fn apply(
        &self,
        cohort: &mut Cohort,
        download: &Download,
        gradebook: Option<&Gradebook>,
    ) {
        let from_download: BTreeSet<String> =
            cohort.students.keys().cloned().collect();
        let ids: Vec<String> = self
            .entries
            .iter()
            .map(|entry| entry.id_in(cohort, gradebook))
            .collect();
        let entries = || self.entries.iter().zip(&ids);
        for (entry, id) in entries() {
            let student = cohort.enrol(id, &entry.name);
            student.deadline.clone_from(&entry.deadline);
            student.locale.clone_from(&entry.locale);
            // With a download from Canvas, a roster's ids are most likely
            // Canvas's.
            let is_canvas = student.id_of == Platform::Canvas
                && gradebook.is_some_and(|book| {
                    book.platform == Platform::Canvas && book.has(id)
                });
            if !from_download.contains(id) && !is_canvas {
                student.id_of = Platform::Plain;
            }
        }
        let stand_ins = self.assign_paths(&ids, cohort, download);
        // A member's time is that of their own upload. Only those who have none
        // can be speaking of the group's.
        let mut without = Vec::new();
        for (entry, id) in entries() {
            match latest_of(id, cohort) {
                Some(own) => {
                    own.submitted =
                        entry.submitted.clone().or(own.submitted.take());
                    own.commit = entry.commit.clone().or(own.commit.take());
                }
                None => without.push((entry, id)),
            }
        }
        share_within_groups(entries(), cohort);
        for (entry, id) in without {
            if let Some(shared) =
                latest_of(id, cohort).filter(|shared| !shared.has_rivals)
            {
                shared.submitted =
                    shared.submitted.take().or(entry.submitted.clone());
                shared.commit = shared.commit.take().or(entry.commit.clone());
            }
        }
        let listed: BTreeSet<&String> = ids.iter().collect();
        cohort
            .students
            .retain(|id, _| listed.contains(id) || !stand_ins.contains(id));
        let unlisted = cohort
            .students
            .values()
            .filter(|student| !listed.contains(&student.id));
        let notice = naming("In the download, but not in the roster", unlisted);
        cohort.notices.extend(self.notices.iter().cloned().chain(notice));
    }

    /// Gives each path's upload to those who name it. Returns the ids that were
    /// only the names of those uploads.
    fn assign_paths(
        &self,
        ids: &[String],
        cohort: &mut Cohort,
        download: &Download,
    ) -> BTreeSet<String> {
        let mut by_path: BTreeMap<&str, Vec<String>> = BTreeMap::new();
        for (Entry { path, .. }, id) in self.entries.iter().zip(ids) {
            if !path.is_empty() {
                by_path
                    .entry(path.trim_end_matches('/'))
                    .or_default()
                    .push(id.clone());
            }
        }
        let (mut assigned, mut stand_ins) = (Vec::new(), BTreeSet::new());
        let mut taken = BTreeSet::new();
        for (path, by) in by_path {
            let Some((part, within)) = download.locate(path, &self.folder)
            else {
                let obstacle = Some(format!(
                    "the roster's path `{path}` is not in the download, nor \
                     beside the roster. Correct it"
                ));
                assigned.push(Attempt {
                    by,
                    obstacle,
                    is_chosen: true,
                    ..Attempt::default()
                });
                continue;
            };
            let holds = |attempt: &Attempt| {
                attempt.parts.iter().any(|own| own.place.holds(&part.place))
            };
            let holder = cohort.attempts.iter().position(holds);
            if let Some(at) = holder {
                taken.insert(at);
                pass_on_address(cohort, at, &by);
                stand_ins.extend(cohort.attempts[at].by.clone());
            }
            assigned.push(Attempt {
                within,
                is_chosen: true,
                ..reassigned(cohort, holder, part, by)
            });
        }
        for &at in taken.iter().rev() {
            cohort.attempts.remove(at);
        }
        for attempt in &mut cohort.attempts {
            attempt.by.retain(|id| !has_any(&assigned, id));
        }
        cohort.attempts.extend(assigned);
        stand_ins.retain(|id| !has_any(&cohort.attempts, id));
        stand_ins
    }
}

fn has_any(attempts: &[Attempt], id: &String) -> bool {
    attempts.iter().any(|attempt| attempt.by.contains(id))
}

fn latest_of<'a>(
    id: &String,
    cohort: &'a mut Cohort,
) -> Option<&'a mut Attempt> {
    cohort.attempts.iter_mut().rfind(|attempt| attempt.by.contains(id))
}

/// Feedback on an upload goes back to where that came from, whatever id the
/// roster has for its author.
fn pass_on_address(cohort: &mut Cohort, attempt: usize, to: &[String]) {
    let mut uploaders = cohort.attempts[attempt].by.iter();
    let address =
        uploaders.find_map(|id| cohort.students.get(id)?.address.clone());
    for id in to {
        let student = cohort.enrol(id, "");
        student.address = student.address.take().or(address.clone());
    }
}

/// The attempt at a path, for those who name it. `holder` is the download's
/// attempt that the path is in.
fn reassigned(
    cohort: &Cohort,
    holder: Option<usize>,
    part: Part,
    by: Vec<String>,
) -> Attempt {
    // A mended copy from elsewhere keeps the time of the original.
    let is_theirs =
        |attempt: &Attempt| attempt.by.iter().any(|id| by.contains(id));
    let original =
        holder.or_else(|| cohort.attempts.iter().rposition(is_theirs));
    let mut attempt =
        original.map(|at| cohort.attempts[at].clone()).unwrap_or_default();
    if !attempt.parts.iter().any(|own| own.place == part.place) {
        (attempt.parts, attempt.obstacle) = (vec![part], None);
    }
    // A platform's own student keeps the upload; a folder's name does not.
    let is_real = |id: &String| {
        cohort.students.get(id).is_some_and(Student::is_from_a_platform)
    };
    attempt.by.retain(|id| by.iter().any(is_real) && is_real(id));
    share(&mut attempt, &by);
    attempt
}

fn share(attempt: &mut Attempt, with: &[String]) {
    attempt.by.extend_from_slice(with);
    attempt.by.sort();
    attempt.by.dedup();
}

fn share_within_groups<'a>(
    entries: impl Iterator<Item = (&'a Entry, &'a String)>,
    cohort: &mut Cohort,
) {
    let mut groups: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for (entry, id) in entries.filter(|(entry, _)| !entry.group.is_empty()) {
        groups.entry(&entry.group).or_default().push(id.clone());
    }
    for members in groups.into_values() {
        let is_theirs = |attempt: &&mut Attempt| {
            attempt.by.iter().any(|id| members.contains(id))
        };
        let shared: Vec<_> =
            cohort.attempts.iter_mut().filter(is_theirs).collect();
        let has_rivals =
            shared.iter().any(|attempt| attempt.by != shared[0].by);
        for attempt in shared {
            share(attempt, &members);
            attempt.has_rivals = has_rivals;
        }
    }
}

impl Entry {
    fn read(
        sheet: &Spreadsheet,
        row: &Row,
        id: &str,
        translations: &Translations,
    ) -> Result<Entry, String> {
        let cell = |name| {
            let text = row.at(sheet.column(name));
            let is_blank = matches!(&text.to_lowercase()[..], "" | "-" | "n/a");
            (!is_blank).then(|| text.to_owned())
        };
        let text = |name| cell(name).unwrap_or_default();
        let time = |name| cell(name).map(|time| time.parse()).transpose();
        let locale = cell("language").map(|code| code.parse()).transpose()?;
        if let Some(locale) = &locale {
            translations.require(locale).map_err(|cause| cause.to_string())?;
        }
        let entry = Entry {
            locale,
            id: id.to_owned(),
            name: text("name"),
            path: text("path").replace('\\', "/"),
            commit: cell("commit"),
            group: without_decimals(&text("group")).to_owned(),
            submitted: time("submitted_at")?,
            deadline: time("deadline")?,
        };
        if let Some(format) = cell("format")
            && number(&format) != Some(FORMAT)
        {
            Err(format!(
                "the `format` is `{format}`, and this gridjudge reads rosters \
                 of format {FORMAT}. Correct it, or use a newer one"
            ))
        } else if !text("id").contains(char::is_alphanumeric) {
            Err("the `id` is empty. Fill it in, or remove the row".into())
        } else if entry.submitted.as_ref().is_some_and(|time| !time.has_time())
        {
            Err("`submitted_at` is only a day. Add the time of day".into())
        } else {
            Ok(entry)
        }
    }

    /// The id that the download knows this student by, or else the roster's.
    fn id_in(&self, cohort: &Cohort, gradebook: Option<&Gradebook>) -> String {
        if cohort.students.contains_key(&self.id) {
            return self.id.clone();
        }
        let listed = Student { id: self.id.clone(), ..Student::default() };
        let line =
            gradebook.and_then(|book| Some((book, book.line_of(&listed)?)));
        let is_numbered = |candidate: &Student| {
            let own = candidate.number.as_deref().map(without_zeros);
            own == Some(without_zeros(&self.id))
        };
        let same = cohort.students.values().filter(|candidate| {
            without_zeros(&candidate.id) == without_zeros(&self.id)
                || is_numbered(candidate)
                || candidate.email.eq_ignore_ascii_case(&self.id)
                || line.is_some_and(|(book, line)| {
                    book.line_of(candidate) == Some(line)
                })
        });
        only(same).map_or(&self.id, |student| &student.id).clone()
    }
}
