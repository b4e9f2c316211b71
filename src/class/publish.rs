//! Writes what the teacher and the students get, from stored results alone.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use serde::Serialize;

use super::cache::Cache;
use super::cohort::{Platform, Student};
use super::feedback::{self, Context, Feedback};
use super::gradebook::{Exercise, Filled, Gradebook};
use super::marks::{self, Marks};
use super::results::{Outcome, Record, Results, Shard};
use super::sheet::{Dialect, as_text};
use super::standing::{Overview, Standing, State};
use super::{ClassError, naming};
use crate::assignment::Rubric;
use crate::error::Result;
use crate::similarity::{Comparison, Work};
use crate::text::{count, printable};
use crate::{report, save};

const GRADES: &str = "grades.csv";
const GRADEBOOK: &str = "gradebook.csv";
const BATCH: &str = "aplus-batch.json";
const SIMILARITY: &str = "similarity.csv";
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

/// The teacher's own files must not be among those that are written.
pub fn refuse_to_overwrite(out: &Path, given: &Path) -> Result<()> {
    let is_it = |name: &&str| {
        out.join(name)
            .canonicalize()
            .is_ok_and(|it| given.canonicalize().is_ok_and(|given| it == given))
    };
    match [GRADES, GRADEBOOK, SIMILARITY].iter().any(is_it) {
        true => Err(ClassError::about(
            given,
            "the results would overwrite this file. Rename it, or choose \
             another --out",
        )
        .into()),
        false => Ok(()),
    }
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
        self.save_tables(
            results.setting.platform,
            &mut overview,
            &mut summary,
        )?;
        let shard =
            Some(results.shard).filter(|_| !is_whole).map(|it| it.to_string());
        save::file(
            &self.out.join("index.html"),
            report::class_page(self.name, shard, &overview, &comparison),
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
        let context = Context {
            name: self.name,
            rubric: self.rubric,
            setting: &results.setting,
        };
        let (marks, unknown) = self.marks.assign(records)?;
        let (mut overview, mut works, mut stems) =
            (Overview::default(), Vec::new(), BTreeSet::new());
        let mut stale = Vec::new();
        for (index, record) in records.iter().enumerate() {
            let mut feedback = Feedback::new(&context, index, record);
            if let (Outcome::Examined { key, .. }, Some(first)) =
                (&record.outcome, record.students.first())
            {
                let lost = || {
                    ClassError::about(
                        self.out,
                        format!(
                            "the stored result of {first} is missing or \
                             damaged. Copy the results folder whole, or run \
                             `gridjudge class` again"
                        ),
                    )
                };
                let examined = self.cache.get(key)?.ok_or_else(lost)?;
                feedback.grade(
                    &examined,
                    self.rubric,
                    marks.get(&index).map_or(&[], Vec::as_slice),
                );
                let findings = examined
                    .judgement
                    .findings
                    .iter()
                    .filter(|_| examined.unusable.is_none());
                findings.for_each(|it| overview.add_finding(index, it));
                stale.extend(
                    feedback.has_stale_marks.then(|| first.to_string()),
                );
                works.push(Work {
                    id: first.id.clone(),
                    name: first.name.clone(),
                    party: Some(record.party),
                    files: examined.sources,
                });
            }
            for student in &record.students {
                overview
                    .standings
                    .push(feedback.publish(student, self.out, &mut stems)?);
            }
        }
        overview
            .standings
            .sort_by(|one, other| one.student.id.cmp(&other.student.id));
        overview.notices = results.notices.clone();
        overview.notices.extend(
            results
                .setting
                .sandbox
                .gaps()
                .iter()
                .map(|gap| format!("The sandbox is incomplete: {gap}.")),
        );
        overview
            .notices
            .extend(unknown.filter(|_| results.shard == Shard::WHOLE));
        overview.notices.extend(naming(
            "Provisional again, since the upload has changed after it was \
             marked",
            stale,
        ));
        let named = |is_it: &dyn Fn(&Standing) -> bool| {
            Vec::from_iter(
                overview
                    .standings
                    .iter()
                    .filter(|it| is_it(it))
                    .map(|it| it.student.to_string()),
            )
        };
        let unusable = naming(
            "Given 0, since the upload holds nothing to grade",
            named(&|it| it.state == State::Unusable),
        );
        let unused = naming(
            "Marks were not used, since there is no grade to change; enter \
             these by hand",
            named(&|it| it.points.is_none() && marks.contains_key(&it.record)),
        );
        overview
            .notices
            .extend(blanks(records).into_iter().chain(unusable).chain(unused));
        Ok((overview, works))
    }

    fn save_tables(
        &self,
        platform: Platform,
        overview: &mut Overview,
        summary: &mut Summary,
    ) -> Result<()> {
        let criteria = self.rubric.criteria().map(|it| it.id.clone()).collect();
        save::file(&self.out.join(GRADES), overview.table(criteria))?;
        summary.files.insert(GRADES.into(), "a row for each student".into());
        let standings = &overview.standings;
        overview.notices.extend(self.marks.save(
            self.out,
            standings,
            self.rubric,
        )?);
        let provisional = standings
            .iter()
            .filter(|it| it.state == State::Provisional)
            .count();
        summary.files.insert(
            marks::FILE.into(),
            match provisional {
                0 => "nothing awaits you; add a row to override a criterion"
                    .into(),
                _ => "fill in `deduction`, then run this again with --marks"
                    .into(),
            },
        );
        let gradebook = self.gradebook.map(|it| {
            (
                it.fill(standings, self.with_provisional),
                format!("{}, as `{}`", it.platform(), printable(it.heading())),
            )
        });
        let batch = self.exercise.map(|it| {
            (
                it.batch(standings, self.with_provisional),
                Platform::Aplus.to_string(),
            )
        });
        if platform == Platform::Aplus && batch.is_none() {
            overview.notices.push(
                "For the JSON of A+'s batch assessment, add --exercise-id."
                    .into(),
            );
        }
        for (name, export) in [(GRADEBOOK, gradebook), (BATCH, batch)] {
            let Some((Filled { bytes, grades, notices }, platform)) = export
            else {
                overview
                    .notices
                    .extend(self.out.join(name).exists().then(|| {
                    format!(
                        "{name} is from an earlier run, and may be out of date."
                    )
                }));
                continue;
            };
            save::file(&self.out.join(name), bytes)?;
            summary.files.insert(
                name.into(),
                format!(
                    "{}, to import into {platform}",
                    count(grades, "grade")
                ),
            );
            overview.notices.extend(notices);
            let left_out = (provisional > 0 && !self.with_provisional)
                .then(|| count(provisional, "provisional grade"));
            overview.notices.extend(left_out.map(|it| {
                format!(
                    "{it} left out of {name}. Give --marks, or --provisional."
                )
            }));
        }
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
        save::file(
            &list,
            serde_json::to_vec(&new).expect("it is a list of strings"),
        )
    }
}

/// A notice for each cause of a blank grade.
fn blanks(records: &[Record]) -> Vec<String> {
    let mut by_cause: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for record in records {
        let what = match &record.outcome {
            Outcome::Examined { .. } => continue,
            Outcome::Missing => {
                "Listed, but with nothing in the download".to_owned()
            }
            Outcome::NotGraded(cause) => {
                format!("Not graded: {cause}. It concerns")
            }
        };
        by_cause
            .entry(what)
            .or_default()
            .extend(record.students.iter().map(Student::to_string));
    }
    by_cause
        .into_iter()
        .filter_map(|(what, students)| naming(&what, students))
        .collect()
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
        report::similarity_page(assignment, comparison),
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
