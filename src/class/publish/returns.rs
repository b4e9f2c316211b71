//! Which grades and feedback go back to the platform, and in which files.

use std::collections::BTreeSet;
use std::path::Path;

use super::finished::{Delivery, ZipEntry};
use crate::class::address::Address;
use crate::class::cohort::{Platform, Student};
use crate::class::download::format_of;
use crate::class::gradebook::{Exercise, Filled, Gradebook};
use crate::class::out::{BATCH, FEEDBACK, GRADEBOOK};
use crate::class::results::Setting;
use crate::class::{
    ClassError, Standing, State, TeacherFiles, naming, outdated,
};
use crate::support::text::count;

pub struct Returns<'a> {
    platform: Platform,
    gradebook: Option<&'a Gradebook>,
    exercise: Option<Exercise>,
    /// The platform and its action, if the feedback goes back in a zip.
    pub zip: Option<(Platform, &'static str)>,
    with_provisional: bool,
    with_feedback: bool,
    /// The zip's entries so far, and Canvas's attachments.
    sent: BTreeSet<String>,
    unreached: BTreeSet<String>,
    misnamed: BTreeSet<String>,
}

impl<'a> Returns<'a> {
    pub fn new(
        TeacherFiles { gradebook, publishing, .. }: &'a TeacherFiles,
        setting: &Setting,
        with_provisional: bool,
    ) -> Returns<'a> {
        let (platform, with_feedback) =
            (setting.platform, publishing.with_feedback);
        let action =
            format_of(platform).and_then(|format| format.feedback_upload);
        let exercise = publishing.exercise_id.or(setting.exercise);
        let points = publishing.exercise_points;
        Returns {
            platform,
            gradebook: gradebook.as_ref(),
            exercise: exercise.map(|id| Exercise { id, points }),
            zip: with_feedback.then_some(platform).zip(action),
            with_provisional,
            with_feedback,
            sent: BTreeSet::new(),
            unreached: BTreeSet::new(),
            misnamed: BTreeSet::new(),
        }
    }

    /// Feedback goes back only with a grade.
    pub fn delivery_to(&mut self, standing: &Standing) -> Delivery {
        if standing.to_export(self.with_provisional).is_none() {
            return Delivery::default();
        }
        Delivery {
            needs_letter: self.with_feedback || self.exercise.is_some(),
            in_zip: self.zip.and_then(|_| self.zip_entry(&standing.student)),
        }
    }

    /// A platform gives one file to all members of a group.
    fn zip_entry(&mut self, student: &Student) -> Option<ZipEntry> {
        let Some(address) = &student.address else {
            self.unreached.insert(student.to_string());
            return None;
        };
        let Address::Canvas { attachment, is_text, .. } = address else {
            let path = address.entry("feedback.html");
            return self
                .sent
                .insert(path.clone())
                .then_some(ZipEntry::Page(path));
        };
        self.sent.insert(attachment.clone()).then(|| {
            self.misnamed.extend((!is_text).then(|| student.to_string()));
            ZipEntry::Text(address.entry("feedback.txt"))
        })
    }

    /// Also adds the notices of those files, and of the zip.
    pub fn imports(
        &self,
        standings: &[Standing],
        notices: &mut Vec<String>,
    ) -> Vec<(&'static str, Filled)> {
        let Returns { with_provisional, with_feedback, .. } = *self;
        let gradebook = self.gradebook.map(|gradebook| {
            (
                GRADEBOOK,
                gradebook.fill(standings, with_provisional, with_feedback),
            )
        });
        let batch = self.exercise.map(|exercise| {
            (BATCH, exercise.batch(standings, with_provisional))
        });
        if self.platform == Platform::Aplus && batch.is_none() {
            let advice =
                "For the JSON of A+'s batch assessment, add --exercise-id.";
            notices.push(advice.into());
        }
        let imports = Vec::from_iter(gradebook.into_iter().chain(batch));
        for (name, filled) in &imports {
            notices.extend_from_slice(&filled.notices);
            notices.extend(self.notice_of_provisional(name, standings));
        }
        notices
            .extend(self.notices_of_feedback(standings).into_iter().flatten());
        imports
    }

    fn notices_of_feedback(
        &self,
        standings: &[Standing],
    ) -> Vec<Option<String>> {
        if self.zip.is_none() {
            let is_sent = self.exercise.is_some()
                || self.gradebook.is_some_and(Gradebook::takes_comments);
            return vec![(self.with_feedback && !is_sent).then(|| {
                format!(
                    "No file takes the feedback back to {}. Each student's own \
                     page is in `students`.",
                    self.platform
                )
            })];
        }
        vec![
            naming(
                "Not in feedback.zip, since the results know of no upload of \
                 their own to answer. Unless the platform has them in a group \
                 with the uploader, send them their page from `students`",
                &self.unreached,
            ),
            naming(
                "Canvas shows feedback under the name of the student's upload, \
                 which for these is no text file. Tell them to open it as text",
                &self.misnamed,
            ),
            self.notice_of_provisional(FEEDBACK, standings),
        ]
    }

    fn notice_of_provisional(
        &self,
        name: &str,
        standings: &[Standing],
    ) -> Option<String> {
        let is_provisional = |row: &&Standing| row.state == State::Provisional;
        let number = standings.iter().filter(is_provisional).count();
        (number > 0 && !self.with_provisional).then(|| {
            format!(
                "{} left out of {name}. Finish marking, or give --provisional.",
                count(number, "provisional grade")
            )
        })
    }

    /// Of the files that an earlier run wrote, and that this one cannot.
    /// `unread` is why the gradebook of that run cannot be used.
    pub fn notices_of_withdrawn(
        &self,
        out: &Path,
        unread: Option<ClassError>,
    ) -> Vec<String> {
        let unwritten = [
            self.gradebook.is_none().then_some((
                GRADEBOOK,
                "--gradebook",
                unread,
            )),
            self.exercise.is_none().then_some((BATCH, "--exercise-id", None)),
            self.zip.is_none().then_some((FEEDBACK, "--feedback", None)),
        ];
        let notice = |(name, flag, why): (&str, &str, Option<ClassError>)| {
            let path = outdated::last_published(out, name)?;
            let why = why.map(|error| format!(" ({error})"));
            (path != out.join(name)).then(|| {
                format!(
                    "{name} could not be brought up to date{}, so the old one \
                     has been moved to {}. Give {flag} for a new one, or \
                     remove that.",
                    why.unwrap_or_default(),
                    path.display()
                )
            })
        };
        unwritten.into_iter().flatten().filter_map(notice).collect()
    }
}
