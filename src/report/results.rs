//! Writes what the teacher and the students get, from stored results alone.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use serde::Serialize;

use super::feedback_zip::{FeedbackZip, upload_action};
use super::student::{Reports, StudentFiles};
use super::{Words, notices};
use crate::assignment::Locale;
use crate::class::cache::Cache;
use crate::class::disputed::{self, Tally};
use crate::class::feedback::{self, Feedback};
use crate::class::gradebook::Gradebook;
use crate::class::marking::Marking;
use crate::class::marks::{self, Marks};
use crate::class::out::{GRADES, SIMILARITY};
use crate::class::results::{Outcome, Record, Results, Setting, Shard};
use crate::class::sheet::{Dialect, as_text};
use crate::class::standing::{Overview, State};
use crate::class::{ClassError, Publishing, TeacherFiles};
use crate::grade::Rulings;
use crate::similarity::{Comparison, Work};
use crate::support::save;
use crate::support::text::natural_key;

pub(super) type Result<T> = std::result::Result<T, ClassError>;

/// The names in `students` that the last run wrote.
const PAGES: &str = "data/pages.json";

pub struct Publisher<'a> {
    pub out: &'a Path,
    pub given: TeacherFiles<'a>,
    pub cache: &'a Cache,
    pub with_provisional: bool,
    /// Whether to write the feedback as the platform takes it back.
    pub with_feedback: bool,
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
}

/// Publishes results that are being marked, with every mark that lies in them.
pub fn publish_marked(
    marking: &Marking,
    mut publishing: Publishing,
    with_provisional: bool,
    with_feedback: bool,
) -> Result<Summary> {
    let Marking { out, config, results, .. } = marking;
    let missing = publishing.forget_missing_files();
    let mut given = publishing.read(&[], (config, marking.rubric()), out)?;
    given.marks = Marks::in_results(out, marking.rubric())?;
    given.marks.notices.extend(missing);
    let cache = &Cache::for_merge(out, &[]);
    Publisher { out, given, cache, with_provisional, with_feedback }
        .publish(results)
}

impl Publisher<'_> {
    pub fn publish(mut self, results: &Results) -> Result<Summary> {
        let is_whole = results.shard == Shard::WHOLE;
        let publishing = &mut self.given.publishing;
        publishing.remember_in(self.out)?;
        publishing.exercise_id =
            publishing.exercise_id.or(results.setting.exercise);
        let Gathered { mut overview, mut works, zip, .. } =
            self.gather(results, &self.records(results))?;
        works.append(&mut self.given.outside);
        let (name, platform) =
            (&self.given.config.name, results.setting.platform);
        let comparison = Comparison::of(
            works,
            &results.setting.starter,
            &self.given.publishing.templates,
        );
        overview.notices.extend(super::similarity::notices(&comparison));
        let mut summary = Summary::of(&overview);
        summary.files.extend(save_similarity(self.out, name, &comparison)?);
        self.save_tables(&mut overview, &mut summary)?;
        self.save_imports(platform, &mut overview, &mut summary)?;
        overview.notices.extend(self.save_zip(zip, platform, &mut summary)?);
        let shard = (!is_whole).then(|| results.shard.to_string());
        save::file(
            &self.out.join("index.html"),
            super::class_page(name, shard, &overview, &comparison),
        )?;
        summary.files.insert(
            "index.html".into(),
            "the class at a glance, and each student's page".into(),
        );
        if is_whole {
            self.remove_old_pages(&overview)?;
        }
        Ok(Summary { notices: overview.notices, ..summary })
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
    ) -> Result<Gathered> {
        let TeacherFiles { config, rubric, marks, .. } = &self.given;
        let setting = &results.setting;
        let mut reports = Reports::new(&config.name, setting);
        let mut files = StudentFiles {
            out: self.out,
            rubric,
            words: Words::new(&Locale::default(), &setting.translations),
            stems: BTreeSet::new(),
        };
        let assigned = marks.assign(records)?;
        let takes_zip = upload_action(setting.platform).is_some();
        let zip = (self.with_feedback && takes_zip).then(FeedbackZip::new);
        let mut all = Gathered { zip, ..Gathered::default() };
        let tally = self.tally(records, results.shard);
        let disputes = tally.disputes(&marks.journal, setting);
        let rulings = disputed::rulings(&disputes);
        for (index, record) in records.iter().enumerate() {
            let mut feedback =
                Feedback::new(index, record, &assigned, &marks.journal);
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
        if results.shard == Shard::WHOLE {
            notices.extend(notices::lost_causes(&marks.journal, &all.causes));
        }
        let gradebook = self.given.gradebook.as_ref();
        notices.extend(gradebook.and_then(Gradebook::encoding_notice));
        notices.extend([marks.notices.clone(), assigned.notices].concat());
        // Marks for the students of other shards are in order.
        notices
            .extend(assigned.unknown.filter(|_| results.shard == Shard::WHOLE));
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
        let mistakes = assessed.mistakes(self.given.rubric).into_iter();
        all.causes.extend(mistakes.map(|it| marks::cause_key(it, &assessed)));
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

    fn save_tables(
        &self,
        overview: &mut Overview,
        summary: &mut Summary,
    ) -> Result<()> {
        let criteria =
            self.given.rubric.criteria().map(|it| it.id.clone()).collect();
        save::file(&self.out.join(GRADES), overview.table(criteria))?;
        summary.files.insert(GRADES.into(), "a row for each student".into());
        let name = self.given.marks.save(
            self.out,
            &overview.standings,
            self.given.rubric,
        )?;
        if name != marks::FILE {
            overview.notices.push(format!(
                "{} cannot be read, so it was left as it is, and the rows are \
                 in {name}.",
                marks::FILE
            ));
        }
        let about = match summary.statuses.contains_key(&State::Provisional) {
            true => "what awaits you; fill it in, or use `gridjudge mark`",
            false => "nothing awaits you; add a row to override a criterion",
        };
        summary.files.insert(name, about.into());
        Ok(())
    }

    /// Only those that an earlier run wrote, for students who have left.
    fn remove_old_pages(&self, overview: &Overview) -> Result<()> {
        let list = self.out.join(PAGES);
        let old: BTreeSet<String> = fs::read(&list)
            .ok()
            .and_then(|it| serde_json::from_slice(&it).ok())
            .unwrap_or_default();
        let new: BTreeSet<&str> =
            overview.standings.iter().map(|it| &it.file_stem[..]).collect();
        let is_old = |path: &Path| {
            let is_ours =
                path.extension().is_some_and(|it| it == "html" || it == "json");
            is_ours
                && path
                    .file_stem()
                    .and_then(|it| it.to_str())
                    .is_some_and(|it| old.contains(it) && !new.contains(it))
        };
        save::remove_from(&self.out.join(feedback::FOLDER), is_old);
        Ok(save::file(
            &list,
            serde_json::to_vec(&new).expect("it is a list of strings"),
        )?)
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
    fn of(overview: &Overview) -> Summary {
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
            ..Summary::default()
        }
    }
}
