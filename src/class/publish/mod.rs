//! Turns stored results and marks into grades, and decides what is published.

mod finished;
mod grading;
pub mod notices;
mod returns;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Serialize;

pub use finished::{Delivery, Files, FinishedClass, Writer, ZipEntry};

use super::error::Result;
use super::marking::Marking;
use super::marks::{Forms, Intake, form};
use super::regrade::{EarlierGrades, Regrade};
use super::results::{Outcome, Record};
use super::{
    Cache, Overview, Publishing, Results, Shard, Standing, State, TeacherFiles,
    causes, outdated,
};
use crate::similarity::Comparison;
use grading::{Graded, Grading};
use returns::Returns;

pub struct Publisher<'a> {
    pub results: &'a Results,
    pub out: &'a Path,
    /// The results that are being merged into `out`.
    pub parts: &'a [PathBuf],
    pub given: TeacherFiles<'a>,
    pub cache: &'a Cache,
    pub with_provisional: bool,
    /// Whether to write `marks.csv`, in which people may be at work.
    pub with_form: bool,
}

/// What a run came to, for the terminal or a script.
#[derive(Serialize)]
pub struct Summary {
    pub students: usize,
    pub statuses: BTreeMap<State, usize>,
    pub mean: Option<f64>,
    pub files: Files,
    pub notices: Vec<String>,
    /// Since the results were last published.
    pub changes: Vec<Regrade>,
}

/// Publishes results that are being marked, with every mark that lies in them.
pub fn marked(
    marking: &Marking,
    mut publishing: Publishing,
    with_provisional: bool,
    writer: impl Writer,
) -> Result<Summary> {
    let Marking { out, sheet, results, cache, .. } = marking;
    let missing = publishing.forget_missing_files();
    let mut given = publishing.read(&[], sheet, out)?;
    given.forms = Forms::in_results();
    let publisher = Publisher {
        results,
        out,
        parts: &[],
        given,
        cache,
        with_provisional,
        with_form: false,
    };
    let mut summary = publisher.publish(writer)?;
    summary.notices.extend(missing);
    Ok(summary)
}

impl Publisher<'_> {
    pub fn publish(self, mut writer: impl Writer) -> Result<Summary> {
        let out = self.out;
        let class = self.grade(&mut writer)?;
        let files = writer.class(&class)?;
        outdated::finish(out);
        Ok(Summary {
            students: class.overview.standings.len(),
            statuses: class.overview.statuses(),
            mean: mean(&class.overview.standings),
            files,
            notices: class.overview.notices,
            changes: class.changes,
        })
    }

    /// Marks may be refused, so nothing is withdrawn until they are recorded.
    fn grade(mut self, writer: &mut dyn Writer) -> Result<FinishedClass> {
        let Publisher { results, out, parts, cache, .. } = self;
        let (shard, setting) = (results.shard, &results.setting);
        self.given.publishing.remember_in(out)?;
        let unread = self.given.recall_earlier(out);
        let outside = std::mem::take(&mut self.given.outside);
        let (given, records) = (&self.given, &self.records()[..]);
        let (assignment, rubric) = (&given.sheet.name[..], given.rubric);
        let earlier = EarlierGrades::in_results(out);
        let intake =
            Intake { out, parts, assignment, rubric, records, shard, cache };
        let marks = &intake.record(&given.forms)?;
        outdated::withdraw(out, shard)?;

        let mut returns = Returns::new(given, setting, self.with_provisional);
        let grading = Grading { cache, given, results, records, marks };
        let Graded { standings, findings, mut notices, works, .. } =
            grading.run(writer, &mut returns)?;
        let stems = standings.iter().map(|row| &row.file_stem[..]);
        outdated::note_pages(out, stems)?;

        let works = works.into_values().flatten().chain(outside).collect();
        let templates = &given.publishing.templates;
        let comparison = Comparison::of(works, &setting.starter, templates);
        notices.extend(notices::of_comparison(&comparison));

        let write_form =
            || marks.write_form(out, (records, &standings), rubric);
        let form = self.with_form.then(write_form).transpose()?;
        let other_form = form.as_ref().filter(|name| *name != form::FILE);
        notices.extend(other_form.map(|name| notices::of_other_form(name)));
        let imports = returns.imports(&standings, &mut notices);
        notices.extend(returns.notices_of_withdrawn(out, unread));
        let (findings, profiles): (_, Vec<_>) = findings.into_iter().unzip();
        Ok(FinishedClass {
            shard,
            mistakes: causes::shared(&profiles, &[]),
            changes: earlier.changes(&standings),
            overview: Overview { standings, findings, notices },
            comparison,
            form,
            imports,
            zip: returns.zip,
        })
    }

    /// A merge may be the first to be given a gradebook, and so to learn of
    /// those who have handed in nothing.
    fn records(&self) -> Vec<Record> {
        let Results { records, shard, .. } = self.results;
        let students = records.iter().flat_map(|record| &record.students);
        let students = Vec::from_iter(students);
        let absent = (self.given.gradebook.iter())
            .filter(|_| *shard == Shard::WHOLE)
            .flat_map(|gradebook| gradebook.absent(&students))
            .map(|student| {
                Record::new(vec![student], usize::MAX, Outcome::Missing)
            });
        records.iter().cloned().chain(absent).collect()
    }
}

/// To one decimal, over those who have a grade.
fn mean(standings: &[Standing]) -> Option<f64> {
    let points = standings.iter().filter_map(|row| Some(row.points?.as_f64()));
    let graded = points.clone().count();
    let mean = (graded > 0).then(|| points.sum::<f64>() / graded as f64)?;
    Some((mean * 10.0).round() / 10.0)
}
