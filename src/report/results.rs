//! Writes what the teacher and the students get, from stored results alone.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::Words;
use super::feedback_zip::{FeedbackZip, upload_action};
use super::student::{Reports, StudentFiles};
use crate::assignment::Locale;
use crate::class::cache::Cache;
use crate::class::causes;
use crate::class::disputed::{self, Tally};
use crate::class::feedback::Feedback;
use crate::class::gradebook::Gradebook;
use crate::class::marking::Marking;
use crate::class::marks::{Forms, Intake, Marks, form};
use crate::class::out::{GRADES, INDEX, SIMILARITY};
use crate::class::publish::notices;
use crate::class::regrade::{EarlierGrades, Regrade};
use crate::class::results::{Outcome, Record, Results, Setting, Shard};
use crate::class::sheet::{Dialect, as_text};
use crate::class::standing::{Overview, State};
use crate::class::{ClassError, Publishing, TeacherFiles, naming, outdated};
use crate::grade::Rulings;
use crate::similarity::{Comparison, Work};
use crate::support::save;
use crate::support::text::natural_key;

pub(super) type Result<T> = std::result::Result<T, ClassError>;

pub struct Publisher<'a> {
    pub out: &'a Path,
    /// The results that are being merged into `out`.
    pub parts: &'a [PathBuf],
    pub given: TeacherFiles<'a>,
    pub cache: &'a Cache,
    pub with_provisional: bool,
    /// Whether to write `marks.csv`, in which people may be at work.
    pub with_form: bool,
}

/// What is gathered from the students, one at a time.
#[derive(Default)]
struct Gathered {
    overview: Overview,
    works: Vec<Work>,
    zip: Option<FeedbackZip>,
    /// The keys of the causes that anybody has.
    causes: BTreeSet<String>,
}

/// What a run came to, for the terminal or a script.
#[derive(Default, Serialize)]
pub struct Summary {
    pub students: usize,
    pub statuses: BTreeMap<State, usize>,
    pub mean: Option<f64>,
    /// Each file, and what is in it.
    pub files: BTreeMap<String, String>,
    pub notices: Vec<String>,
    /// Since the results were last published.
    pub changes: Vec<Regrade>,
}

/// Publishes results that are being marked, with every mark that lies in them.
pub fn publish_marked(
    marking: &Marking,
    mut publishing: Publishing,
    with_provisional: bool,
) -> Result<Summary> {
    let Marking { out, config, results, .. } = marking;
    let missing = publishing.forget_missing_files();
    let mut given = publishing.read(&[], (config, marking.rubric()), out)?;
    given.forms = Forms::in_results();
    let publisher = Publisher {
        out,
        parts: &[],
        given,
        cache: &Cache::for_merge(out, &[]),
        with_provisional,
        with_form: false,
    };
    let mut summary = publisher.publish(results)?;
    summary.notices.extend(missing);
    Ok(summary)
}

impl Publisher<'_> {
    pub fn publish(mut self, results: &Results) -> Result<Summary> {
        let out = self.out;
        self.given.publishing.remember_in(out)?;
        let unread = self.given.recall_earlier(out);
        let exercise = &mut self.given.publishing.exercise_id;
        *exercise = exercise.or(results.setting.exercise);
        let (records, earlier) =
            (self.records(results), EarlierGrades::in_results(out));
        let marks = self.record_marks(&records, results.shard)?;
        outdated::withdraw(out, results.shard)?;
        let Gathered { mut overview, works, zip, .. } =
            self.gather(results, &records, &marks)?;
        let stems = overview.standings.iter().map(|row| &row.file_stem[..]);
        outdated::note_pages(out, stems)?;
        let comparison = self.compare(works, &results.setting);
        overview.notices.extend(super::similarity::notices(&comparison));
        let (name, platform) =
            (&self.given.config.name, results.setting.platform);
        let mut summary = Summary::of(&overview, &earlier);
        summary.files.extend(save_similarity(out, name, &comparison)?);
        self.save_grades(&overview, &mut summary)?;
        if self.with_form {
            self.save_form((&records, &marks), &mut overview, &mut summary)?;
        }
        self.save_imports(platform, &mut overview, &mut summary)?;
        overview.notices.extend(self.save_zip(zip, platform, &mut summary)?);
        overview.notices.extend(self.notices_of_withdrawn(unread));
        summary.notices = overview.notices.clone();
        self.save_index(results.shard, overview, &comparison, &mut summary)?;
        outdated::finish(out);
        Ok(summary)
    }

    fn record_marks(&self, records: &[Record], shard: Shard) -> Result<Marks> {
        let Publisher { out, parts, cache, given, .. } = self;
        let (assignment, rubric) = (&given.config.name, given.rubric);
        Intake { out, parts, assignment, rubric, records, shard, cache }
            .record(&given.forms)
    }

    fn compare(
        &mut self,
        mut works: Vec<Work>,
        setting: &Setting,
    ) -> Comparison {
        works.append(&mut self.given.outside);
        let templates = &self.given.publishing.templates;
        Comparison::of(works, &setting.starter, templates)
    }

    /// A merge may be the first to be given a gradebook, and so to learn of
    /// those who have handed in nothing.
    fn records(&self, results: &Results) -> Vec<Record> {
        let students: Vec<_> =
            results.records.iter().flat_map(|it| &it.students).collect();
        let gradebook = self.given.gradebook.iter();
        let absent = (gradebook.filter(|_| results.shard == Shard::WHOLE))
            .flat_map(|gradebook| gradebook.absent(&students))
            .map(|it| Record::new(vec![it], usize::MAX, Outcome::Missing));
        results.records.iter().cloned().chain(absent).collect()
    }

    /// Holds one submission in memory at a time.
    fn gather(
        &self,
        results: &Results,
        records: &[Record],
        marks: &Marks,
    ) -> Result<Gathered> {
        let TeacherFiles { config, rubric, .. } = &self.given;
        let setting = &results.setting;
        let mut reports = Reports::new(&config.name, setting);
        let mut files = StudentFiles {
            out: self.out,
            rubric,
            words: Words::new(&Locale::default(), &setting.translations),
            stems: BTreeSet::new(),
        };
        let takes_zip = upload_action(setting.platform).is_some();
        let zip = (self.given.publishing.with_feedback && takes_zip)
            .then(FeedbackZip::new);
        let mut all = Gathered { zip, ..Gathered::default() };
        let tally = self.tally(records, results.shard);
        let disputes = tally.disputes(&marks.journal, setting);
        let rulings = disputed::rulings(&disputes);
        for (index, record) in records.iter().enumerate() {
            let mut feedback = Feedback::new(record, marks);
            self.grade(index, &mut feedback, (&rulings, setting), &mut all)?;
            for student in &record.students {
                let report = reports.report(student, &feedback);
                let mut standing =
                    files.write(student, (index, &feedback), &report)?;
                self.hand_back(&mut standing, report, record, &mut all.zip);
                all.overview.standings.push(standing);
            }
        }
        let Overview { standings, notices, .. } = &mut all.overview;
        standings.sort_by_cached_key(|it| natural_key(&it.student.id));
        *notices = notices::of(results, records, standings);
        notices.extend(tally.notices(&disputes));
        // Marks for the students of other shards are in order.
        if results.shard == Shard::WHOLE {
            notices.extend(notices::lost_causes(&marks.journal, &all.causes));
            notices.extend(marks.notice_of_strangers(records));
        }
        let gradebook = self.given.gradebook.as_ref();
        notices.extend(gradebook.and_then(Gradebook::encoding_notice));
        notices.extend(marks.notices.iter().cloned());
        notices.extend(marks.notice_of_foreign());
        notices.extend(marks.notice_of_lost_criteria(rubric));
        Ok(all)
    }

    /// Nobody's grade is known before the whole class has been seen.
    fn tally(&self, records: &[Record], shard: Shard) -> Tally {
        let mut tally = Tally::of(shard);
        for record in
            records.iter().filter(|_| self.given.config.model.is_none())
        {
            if let Outcome::Assessed { key, .. } = &record.outcome
                && let Some((assessed, _)) = self.cache.find(key)
            {
                tally.add(&assessed.judgement);
            }
        }
        tally
    }

    fn grade(
        &self,
        index: usize,
        feedback: &mut Feedback,
        (rulings, setting): (&Rulings, &Setting),
        all: &mut Gathered,
    ) -> Result<()> {
        let record = feedback.record;
        let (Outcome::Assessed { key, .. }, Some(first)) =
            (&record.outcome, record.students.first())
        else {
            feedback.grade_by_hand(self.given.rubric);
            return Ok(());
        };
        let lost = || ClassError::lost_result(self.out, first);
        let mut assessed = self.cache.get(key)?.ok_or_else(lost)?;
        let (journal, rubric) = (feedback.marks.journal, self.given.rubric);
        all.causes.extend(causes::found_in(journal, &assessed, rubric));
        assessed.apply(rulings, &setting.generated, self.given.rubric);
        feedback.grade(&assessed, self.given.rubric);
        all.overview.add_findings(index, &assessed);
        all.works.push(Work {
            id: first.id.clone(),
            name: first.name.clone(),
            party: Some(record.party),
            files: assessed.sources,
        });
        Ok(())
    }

    fn save_grades(
        &self,
        overview: &Overview,
        summary: &mut Summary,
    ) -> Result<()> {
        let criteria =
            self.given.rubric.criteria().map(|it| it.id.clone()).collect();
        save::file(&self.out.join(GRADES), overview.table(criteria))?;
        summary.files.insert(GRADES.into(), "a row for each student".into());
        Ok(())
    }

    fn save_form(
        &self,
        (records, marks): (&[Record], &Marks),
        overview: &mut Overview,
        summary: &mut Summary,
    ) -> Result<()> {
        let class = (records, &overview.standings[..]);
        let name = marks.write_form(self.out, class, self.given.rubric)?;
        if name != form::FILE {
            overview.notices.push(format!(
                "{} cannot be read or added to now, so it was left as it is, \
                 and the rows are in {name}.",
                form::FILE
            ));
        }
        let about = match summary.statuses.contains_key(&State::Provisional) {
            true => "what awaits you; fill it in, or use `gridjudge mark`",
            false => "nothing awaits you; add a row to override a criterion",
        };
        summary.files.insert(name, about.into());
        Ok(())
    }

    fn save_index(
        &self,
        shard: Shard,
        mut overview: Overview,
        comparison: &Comparison,
        summary: &mut Summary,
    ) -> Result<()> {
        let changes = summary.changes.iter().map(Regrade::to_string);
        overview.notices.extend(naming("Changed since the last run", changes));
        let name = &self.given.config.name;
        let shard = (shard != Shard::WHOLE).then(|| shard.to_string());
        let page = super::class_page(name, shard, &overview, comparison);
        save::file(&self.out.join(INDEX), page)?;
        let about = "the class at a glance, and each student's page";
        summary.files.insert(INDEX.into(), about.into());
        Ok(())
    }
}

/// Returns each file's name, and what is in it.
pub fn save_similarity(
    out: &Path,
    assignment: &str,
    comparison: &Comparison,
) -> Result<[(String, String); 2]> {
    let id = |work: usize| as_text(&comparison.works[work].id);
    let pairs = comparison
        .pairs
        .iter()
        .map(|it| vec![id(it.a), id(it.b), format!("{:.3}", it.score)]);
    let header = ["a", "b", "score"].map(String::from).to_vec();
    save::file(
        &out.join(SIMILARITY),
        Dialect::PLAIN.write([header].into_iter().chain(pairs)),
    )?;
    save::file(
        &out.join("similarity.html"),
        super::similarity_page(assignment, comparison),
    )?;
    Ok([
        (SIMILARITY.into(), "the most alike pairs, highest first".into()),
        ("similarity.html".into(), super::similarity::found(comparison)),
    ])
}

impl Summary {
    fn of(overview: &Overview, earlier: &EarlierGrades) -> Summary {
        let points: Vec<f64> = overview
            .standings
            .iter()
            .filter_map(|it| Some(it.points?.as_f64()))
            .collect();
        let mean = (!points.is_empty())
            .then(|| points.iter().sum::<f64>() / points.len() as f64);
        Summary {
            students: overview.standings.len(),
            statuses: overview.statuses(),
            mean: mean.map(|it| (it * 10.0).round() / 10.0),
            changes: earlier.changes(&overview.standings),
            ..Summary::default()
        }
    }
}
