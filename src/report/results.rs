//! Writes what the teacher and the students get, from stored results alone.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use serde::Serialize;

use super::notices;
use super::student::StudentFiles;
use crate::assignment::Rubric;
use crate::class::ClassError;
use crate::class::cache::Cache;
use crate::class::cohort::{Platform, Student};
use crate::class::feedback::{self, Feedback};
use crate::class::gradebook::{Exercise, Filled, Gradebook};
use crate::class::marks::{self, Marks};
use crate::class::out::{BATCH, GRADEBOOK, GRADES, SIMILARITY};
use crate::class::results::{Outcome, Record, Results, Shard};
use crate::class::sheet::{Dialect, as_text};
use crate::class::standing::{Overview, State};
use crate::grade::Assessed;
use crate::similarity::{Comparison, Work};
use crate::support::save;
use crate::support::text::{count, printable};

type Result<T> = std::result::Result<T, ClassError>;

/// The names in `students` that the last run wrote.
const PAGES: &str = "data/pages.json";

pub struct Publisher<'a> {
    pub out: &'a Path,
    pub name: &'a str,
    pub rubric: &'a Rubric,
    pub cache: &'a Cache,
    pub gradebook: Option<&'a Gradebook>,
    pub exercise: Option<Exercise>,
    pub marks: &'a Marks,
    pub with_provisional: bool,
    /// Earlier years and public solutions.
    pub outside: Vec<Work>,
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

impl Publisher<'_> {
    pub fn publish(mut self, results: &Results) -> Result<Summary> {
        let is_whole = results.shard == Shard::WHOLE;
        let mut records = results.records.clone();
        // A merge may be the first to be given a gradebook.
        let students: Vec<_> =
            results.records.iter().flat_map(|it| &it.students).collect();
        let absent = self
            .gradebook
            .filter(|_| is_whole)
            .map(|it| it.absent(&students))
            .unwrap_or_default();
        records.extend(
            absent
                .into_iter()
                .map(|it| Record::new(vec![it], usize::MAX, Outcome::Missing)),
        );
        let (mut overview, mut works) = self.grade(results, &records)?;
        works.append(&mut self.outside);
        let comparison = Comparison::of(works, &results.setting.starter);
        let mut summary = Summary::of(&overview);
        summary.files.extend(save_similarity(
            self.out,
            self.name,
            &comparison,
        )?);
        self.save_tables(&mut overview, &mut summary)?;
        self.save_imports(
            results.setting.platform,
            &mut overview,
            &mut summary,
        )?;
        let shard =
            Some(results.shard).filter(|_| !is_whole).map(|it| it.to_string());
        save::file(
            &self.out.join("index.html"),
            super::class_page(self.name, shard, &overview, &comparison),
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

    /// Holds one submission in memory at a time.
    fn grade(
        &self,
        results: &Results,
        records: &[Record],
    ) -> Result<(Overview, Vec<Work>)> {
        let mut files = StudentFiles {
            out: self.out,
            name: self.name,
            rubric: self.rubric,
            setting: &results.setting,
            stems: BTreeSet::new(),
        };
        let marks = self.marks.assign(records)?;
        let (mut overview, mut works) = (Overview::default(), Vec::new());
        for (index, record) in records.iter().enumerate() {
            let mut feedback = Feedback::new(index, record, &marks);
            if let (Outcome::Assessed { key, .. }, Some(first)) =
                (&record.outcome, record.students.first())
            {
                let assessed = self.assessed(key, first)?;
                feedback.grade(&assessed, self.rubric);
                overview.add_findings(index, &assessed);
                let (id, name) = (first.id.clone(), first.name.clone());
                works.push(Work {
                    id,
                    name,
                    party: Some(record.party),
                    files: assessed.sources,
                });
            } else {
                feedback.grade_by_hand(self.rubric);
            }
            for student in &record.students {
                overview
                    .standings
                    .push(files.write(student, index, &feedback)?);
            }
        }
        overview.standings.sort_by_key(|it| it.student.id.clone());
        overview.notices = notices::of(results, records, &overview.standings);
        overview
            .notices
            .extend(self.gradebook.and_then(Gradebook::encoding_notice));
        overview
            .notices
            .extend([self.marks.notices.clone(), marks.notices].concat());
        // Marks for the students of other shards are in order.
        overview
            .notices
            .extend(marks.unknown.filter(|_| results.shard == Shard::WHOLE));
        Ok((overview, works))
    }

    fn assessed(&self, key: &str, student: &Student) -> Result<Assessed> {
        let problem = format!(
            "the stored result of {student} is missing or damaged. Copy the \
             results folder whole, or run `gridjudge class` again"
        );
        self.cache.get(key)?.ok_or(ClassError::about(self.out, problem))
    }

    fn save_tables(
        &self,
        overview: &mut Overview,
        summary: &mut Summary,
    ) -> Result<()> {
        let criteria = self.rubric.criteria().map(|it| it.id.clone()).collect();
        save::file(&self.out.join(GRADES), overview.table(criteria))?;
        summary.files.insert(GRADES.into(), "a row for each student".into());
        let name =
            self.marks.save(self.out, &overview.standings, self.rubric)?;
        if name != marks::FILE {
            overview.notices.push(format!(
                "{} cannot be read, so it was left as it is, and the rows are \
                 in {name}.",
                marks::FILE
            ));
        }
        let about = match summary.statuses.contains_key(&State::Provisional) {
            true => "fill in `deduction`, then run this again with --marks",
            false => "nothing awaits you; add a row to override a criterion",
        };
        summary.files.insert(name, about.into());
        Ok(())
    }

    fn save_imports(
        &self,
        platform: Platform,
        overview: &mut Overview,
        summary: &mut Summary,
    ) -> Result<()> {
        let Overview { standings, notices, .. } = overview;
        let gradebook =
            self.gradebook.map(|it| it.fill(standings, self.with_provisional));
        let batch =
            self.exercise.map(|it| it.batch(standings, self.with_provisional));
        if platform == Platform::Aplus && batch.is_none() {
            notices.push(
                "For the JSON of A+'s batch assessment, add --exercise-id."
                    .into(),
            );
        }
        for (name, filled) in [(GRADEBOOK, gradebook), (BATCH, batch)] {
            if let Some(filled) = filled {
                notices.extend(self.save_import(name, filled, summary)?);
            } else if self.out.join(name).exists() {
                notices.push(format!(
                    "{name} is from an earlier run, and may be out of date."
                ));
            }
        }
        Ok(())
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
        let provisional = summary.statuses.get(&State::Provisional);
        if let Some(&number) = provisional.filter(|_| !self.with_provisional) {
            let left_out = count(number, "provisional grade");
            notices.push(format!(
                "{left_out} left out of {name}. Give --marks, or --provisional."
            ));
        }
        Ok(notices)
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
    let close = count(comparison.close_pairs().len(), "pair");
    Ok([
        (SIMILARITY.into(), "the most alike pairs, highest first".into()),
        (
            "similarity.html".into(),
            format!("{close} worth a look, side by side"),
        ),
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
