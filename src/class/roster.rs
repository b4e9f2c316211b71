//! The teacher's list of students, with what a download lacks.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::cohort::{Attempt, Cohort, Platform, Student};
use super::download::item::Part;
use super::sheet::{Row, Sheet, number, without_decimals, without_zeros};
use super::{ClassError, Download, Gradebook, naming};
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
    commit: String,
    group: String,
    submitted: Option<Moment>,
    deadline: Option<Moment>,
    locale: Option<Locale>,
}

impl Roster {
    pub fn read(path: &Path, translations: &Translations) -> Result<Roster> {
        let sheet = Sheet::read(path)?;
        let id_column = sheet.required("id")?;
        COLUMNS.iter().try_for_each(|name| sheet.refuse_two_columns(name))?;
        sheet.refuse_rows_in_cells(|cells| {
            cells.iter().any(|it| !it.trim().is_empty())
        })?;
        let (mut entries, mut ids) = (Vec::new(), BTreeSet::new());
        for row in &sheet.rows {
            let id = sheet.id_at(row, id_column)?;
            let entry = Entry::read(&sheet, row, id, translations)?;
            if !ids.insert(entry.id.clone()) {
                return Err(sheet.error(
                    row,
                    format!(
                        "`{}` is there twice. Keep one row for each \
                             student",
                        entry.id
                    ),
                ));
            }
            entries.push(entry);
        }
        // A misspelt `deadline` would otherwise lose every extension unseen.
        let known = COLUMNS.map(|it| sheet.column(it));
        let unknown = sheet.header.iter().enumerate().filter(|(at, it)| {
            !it.trim().is_empty() && !known.contains(&Some(*at))
        });
        let notices = naming(
            "These columns of the roster are not used",
            unknown.map(|it| it.1.clone()),
        );
        Ok(Roster {
            folder: path.parent().unwrap_or(path).to_owned(),
            entries,
            notices: notices
                .into_iter()
                .chain(sheet.encoding_notice())
                .collect(),
        })
    }

    pub fn has(&self, id: &str) -> bool {
        self.entries.iter().any(|it| it.id == id)
    }

    pub fn apply(
        &self,
        cohort: &mut Cohort,
        download: &Download,
        gradebook: Option<&Gradebook>,
    ) {
        let from_download: BTreeSet<String> =
            cohort.students.keys().cloned().collect();
        let ids: Vec<String> =
            self.entries.iter().map(|it| it.id_in(cohort, gradebook)).collect();
        let entries = || self.entries.iter().zip(&ids);
        for (entry, id) in entries() {
            let student = cohort.enrol(id, &entry.name);
            student.deadline.clone_from(&entry.deadline);
            student.locale.clone_from(&entry.locale);
            if !from_download.contains(id) {
                // With a download from Canvas, a roster's ids are most likely
                // Canvas's.
                let is_canvas = |book: &Gradebook| {
                    book.platform() == Platform::Canvas && book.has(id)
                };
                if !gradebook.is_some_and(is_canvas)
                    || student.id_of != Platform::Canvas
                {
                    student.id_of = Platform::Plain;
                }
            }
        }
        let stand_ins = self.assign_paths(&ids, cohort, download);
        // A member's time is that of their own upload. Only those who have none
        // can be speaking of the group's.
        let (_, without): (Vec<_>, Vec<_>) =
            entries().partition(|(entry, id)| {
                let own =
                    cohort.attempts.iter_mut().rfind(|it| it.by.contains(id));
                own.map(|attempt| entry.describe(attempt)).is_some()
            });
        share_within_groups(
            entries()
                .filter(|it| !it.0.group.is_empty())
                .map(|(entry, id)| (&entry.group[..], id)),
            cohort,
        );
        for (entry, id) in without {
            let shared =
                cohort.attempts.iter_mut().rfind(|it| it.by.contains(id));
            if let Some(attempt) = shared.filter(|it| !it.has_rivals) {
                let (time, commit) =
                    (attempt.submitted.clone(), attempt.commit.clone());
                entry.describe(attempt);
                attempt.submitted = time.or(attempt.submitted.take());
                attempt.commit = commit.or(attempt.commit.take());
            }
        }
        let listed: BTreeSet<&String> = ids.iter().collect();
        cohort
            .students
            .retain(|id, _| listed.contains(id) || !stand_ins.contains(id));
        let unlisted =
            cohort.students.values().filter(|it| !listed.contains(&it.id));
        let notice = naming(
            "In the download, but not in the roster",
            unlisted.map(Student::to_string),
        );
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
        for (entry, id) in
            self.entries.iter().zip(ids).filter(|it| !it.0.path.is_empty())
        {
            by_path
                .entry(entry.path.trim_end_matches('/'))
                .or_default()
                .push(id.clone());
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
                attempt.parts.iter().any(|it| it.place.holds(&part.place))
            };
            let holder = cohort.attempts.iter().position(holds);
            taken.extend(holder);
            holder.inspect(|&at| pass_on_address(cohort, at, &by));
            stand_ins.extend(
                holder.iter().flat_map(|&at| cohort.attempts[at].by.clone()),
            );
            assigned.push(Attempt {
                within,
                is_chosen: true,
                ..reassigned(cohort, holder, part, by)
            });
        }
        let mut index = 0..;
        cohort
            .attempts
            .retain(|_| index.next().is_some_and(|it| !taken.contains(&it)));
        for attempt in &mut cohort.attempts {
            attempt
                .by
                .retain(|id| !assigned.iter().any(|it| it.by.contains(id)));
        }
        cohort.attempts.extend(assigned);
        stand_ins
            .retain(|id| !cohort.attempts.iter().any(|it| it.by.contains(id)));
        stand_ins
    }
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
        |attempt: &Attempt| attempt.by.iter().any(|it| by.contains(it));
    let original =
        holder.or_else(|| cohort.attempts.iter().rposition(is_theirs));
    let mut attempt =
        original.map(|at| cohort.attempts[at].clone()).unwrap_or_default();
    if !attempt.parts.iter().any(|it| it.place == part.place) {
        (attempt.parts, attempt.obstacle) = (vec![part], None);
    }
    // A platform's own student keeps the upload; a folder's name does not.
    let is_real = |id: &String| {
        cohort.students.get(id).is_some_and(Student::is_from_a_platform)
    };
    attempt.by.retain(|it| by.iter().any(is_real) && is_real(it));
    let by: BTreeSet<String> = by.into_iter().chain(attempt.by).collect();
    Attempt { by: by.into_iter().collect(), ..attempt }
}

fn share_within_groups<'a>(
    members: impl Iterator<Item = (&'a str, &'a String)>,
    cohort: &mut Cohort,
) {
    let mut groups: BTreeMap<&str, BTreeSet<&String>> = BTreeMap::new();
    for (group, id) in members {
        groups.entry(group).or_default().insert(id);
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
            let by: BTreeSet<String> = attempt
                .by
                .iter()
                .chain(members.iter().copied())
                .cloned()
                .collect();
            (attempt.by, attempt.has_rivals) =
                (by.into_iter().collect(), has_rivals);
        }
    }
}

impl Entry {
    fn read(
        sheet: &Sheet,
        row: &Row,
        id: &str,
        translations: &Translations,
    ) -> Result<Entry, ClassError> {
        let cell = |name| {
            Some(row.at(sheet.column(name)))
                .filter(|it| !["-", "n/a"].contains(&&it.to_lowercase()[..]))
                .unwrap_or_default()
                .to_owned()
        };
        let time = |name| {
            let text = Some(cell(name)).filter(|it| !it.is_empty());
            text.map(|it| it.parse::<Moment>())
                .transpose()
                .map_err(|problem| sheet.error(row, problem))
        };
        let locale = |text: String| {
            let locale: Locale = text.parse()?;
            translations.require(&locale).map_err(|it| it.to_string())?;
            Ok::<_, String>(locale)
        };
        let language = Some(cell("language")).filter(|it| !it.is_empty());
        let entry = Entry {
            locale: (language.map(locale).transpose())
                .map_err(|problem| sheet.error(row, problem))?,
            id: id.to_owned(),
            name: cell("name"),
            path: cell("path").replace('\\', "/"),
            commit: cell("commit"),
            group: without_decimals(&cell("group")).to_owned(),
            submitted: time("submitted_at")?,
            deadline: time("deadline")?,
        };
        let format = cell("format");
        if !format.is_empty() && number(&format) != Some(FORMAT) {
            Err(sheet.error(
                row,
                format!(
                    "the `format` is `{format}`, and this gridjudge reads \
                     rosters of format {FORMAT}. Correct it, or use a newer one"
                ),
            ))
        } else if !cell("id").contains(char::is_alphanumeric) {
            Err(sheet
                .error(row, "the `id` is empty. Fill it in, or remove the row"))
        } else if entry.submitted.as_ref().is_some_and(|it| !it.has_time()) {
            Err(sheet.error(
                row,
                "`submitted_at` is only a day. Add the time of day",
            ))
        } else {
            Ok(entry)
        }
    }

    fn describe(&self, attempt: &mut Attempt) {
        attempt.submitted = self.submitted.clone().or(attempt.submitted.take());
        if !self.commit.is_empty() {
            attempt.commit = Some(self.commit.clone());
        }
    }

    /// The id that the download knows this student by, or else the roster's.
    fn id_in(&self, cohort: &Cohort, gradebook: Option<&Gradebook>) -> String {
        if cohort.students.contains_key(&self.id) {
            return self.id.clone();
        }
        let listed = Student { id: self.id.clone(), ..Student::default() };
        let line = gradebook.and_then(|it| Some((it, it.line_of(&listed)?)));
        let is_numbered = |candidate: &Student| {
            let own = candidate.number.as_deref().map(without_zeros);
            own == Some(without_zeros(&self.id))
        };
        let mut same = cohort.students.values().filter(|candidate| {
            without_zeros(&candidate.id) == without_zeros(&self.id)
                || is_numbered(candidate)
                || candidate.email.eq_ignore_ascii_case(&self.id)
                || line.is_some_and(|(book, line)| {
                    book.line_of(candidate) == Some(line)
                })
        });
        match (same.next(), same.next()) {
            (Some(only), None) => only.id.clone(),
            _ => self.id.clone(),
        }
    }
}
