//! Writes the files that take grades and feedback back to a platform.

use super::feedback_zip::{FeedbackZip, upload_action};
use super::results::Result;
use super::{Publisher, Report, Summary};
use crate::class::cohort::Platform;
use crate::class::gradebook::{Exercise, Filled, Gradebook};
use crate::class::out::{BATCH, FEEDBACK, GRADEBOOK};
use crate::class::results::Record;
use crate::class::standing::{Overview, Standing, State};
use crate::class::{ClassError, TeacherFiles, outdated};
use crate::support::save;
use crate::support::text::{count, printable};

impl Publisher<'_> {
    /// Feedback goes back only with a grade.
    pub(super) fn hand_back(
        &self,
        standing: &mut Standing,
        mut report: Report,
        record: &Record,
        zip: &mut Option<FeedbackZip>,
    ) {
        if standing.to_export(self.with_provisional).is_none() {
            return;
        }
        if self.given.publishing.with_feedback
            || self.given.publishing.exercise_id.is_some()
        {
            standing.letter = report.letter_in_html();
        }
        // A platform may show one member's file to the whole group.
        let member =
            report.student.as_mut().filter(|_| record.students.len() > 1);
        if let Some(member) = member {
            (member.id, member.name) = Default::default();
        }
        zip.iter_mut().for_each(|zip| zip.add(&standing.student, &report));
    }

    pub(super) fn save_imports(
        &self,
        platform: Platform,
        overview: &mut Overview,
        summary: &mut Summary,
    ) -> Result<()> {
        let Overview { standings, notices, .. } = overview;
        let TeacherFiles { gradebook, publishing, .. } = &self.given;
        let gradebook = gradebook.as_ref().map(|gradebook| {
            gradebook.fill(
                standings,
                self.with_provisional,
                self.given.publishing.with_feedback,
            )
        });
        let batch = publishing.exercise_id.map(|id| {
            let exercise = Exercise { id, points: publishing.exercise_points };
            exercise.batch(standings, self.with_provisional)
        });
        if platform == Platform::Aplus && batch.is_none() {
            notices.push(
                "For the JSON of A+'s batch assessment, add --exercise-id."
                    .into(),
            );
        }
        for (name, filled) in [(GRADEBOOK, gradebook), (BATCH, batch)] {
            if let Some(filled) = filled {
                notices.extend(self.save_import(name, filled, summary)?);
            }
        }
        Ok(())
    }

    /// Of the files that an earlier run wrote, and that this one could not.
    /// `unread` is why the gradebook of that run cannot be used.
    pub(super) fn notices_of_withdrawn(
        &self,
        unread: Option<ClassError>,
    ) -> Vec<String> {
        let files = [
            (GRADEBOOK, "--gradebook", unread),
            (BATCH, "--exercise-id", None),
            (FEEDBACK, "--feedback", None),
        ];
        let notice = |(name, flag, why): (&str, &str, Option<ClassError>)| {
            let path = outdated::last_published(self.out, name)?;
            let why = why.map(|error| format!(" ({error})"));
            (path != self.out.join(name)).then(|| {
                format!(
                    "{name} could not be brought up to date{}, so the old one \
                     has been moved to {}. Give {flag} for a new one, or \
                     remove that.",
                    why.unwrap_or_default(),
                    path.display()
                )
            })
        };
        files.into_iter().filter_map(notice).collect()
    }

    /// Returns notices.
    pub(super) fn save_zip(
        &self,
        zip: Option<FeedbackZip>,
        platform: Platform,
        summary: &mut Summary,
    ) -> Result<Vec<String>> {
        let Some((zip, action)) = zip.zip(upload_action(platform)) else {
            let gradebook =
                self.given.gradebook.as_ref().map(Gradebook::platform);
            let is_sent = summary.files.contains_key(BATCH)
                || matches!(
                    gradebook,
                    Some(Platform::Moodle | Platform::Blackboard)
                );
            let unsent = (self.given.publishing.with_feedback && !is_sent)
                .then(|| {
                    format!(
                        "No file takes the feedback back to {platform}. Each \
                     student's own page is in `students`."
                    )
                });
            return Ok(Vec::from_iter(unsent));
        };
        let zipped = zip.finish();
        save::file(&self.out.join(FEEDBACK), zipped.bytes)?;
        let files = count(zipped.files, "file");
        let about = format!("{files}, for {platform}'s “{action}”");
        summary.files.insert(FEEDBACK.into(), about);
        let left_out = self.notice_of_provisional(FEEDBACK, summary);
        Ok(zipped.notices.into_iter().chain(left_out).collect())
    }

    fn notice_of_provisional(
        &self,
        name: &str,
        summary: &Summary,
    ) -> Option<String> {
        let provisional = summary.statuses.get(&State::Provisional);
        let number = *provisional.filter(|_| !self.with_provisional)?;
        let left_out = count(number, "provisional grade");
        Some(format!(
            "{left_out} left out of {name}. Finish marking, or give \
             --provisional."
        ))
    }

    /// Returns notices.
    fn save_import(
        &self,
        name: &str,
        filled: Filled,
        summary: &mut Summary,
    ) -> Result<Vec<String>> {
        let Filled { bytes, grades, destination, mut notices } = filled;
        save::file(&self.out.join(name), bytes)?;
        let about =
            format!("{}, to import into {destination}", count(grades, "grade"));
        summary.files.insert(name.into(), printable(&about));
        notices.extend(self.notice_of_provisional(name, summary));
        Ok(notices)
    }
}
