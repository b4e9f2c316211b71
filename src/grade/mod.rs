//! Grades one submission by its assignment's rubric. What cannot be decided
//! for sure is left to a person, with the evidence; it is never a deduction.

mod assessment;
mod bonus;
mod functions;
mod history;
mod lateness;
mod rules;
mod running;
mod score;

use std::path::Path;

pub use assessment::{Evidence, Status};
pub use lateness::Times;
pub use score::{Mark, Score};

use crate::assignment::{Criterion, Points, Rubric, Rule};
use crate::check::Judgement;
use crate::cpp::{Parsed, Solution};
use crate::error::Result;
use crate::judge::Judge;
use crate::text::escape_line;
use crate::upload::{SourceFile, Unusable, Upload, UploadError};
use assessment::Assessment;
use history::History;
use rules::Code;
use running::Running;

/// For one criterion; the deduction counts them all.
const MOST_EVIDENCE: usize = 40;

pub struct Grade {
    pub score: Score,
    pub marks: Vec<Mark>,
}

pub struct Grader<'a> {
    pub judge: Judge<'a>,
    pub rubric: &'a Rubric,
    /// What students were given. A fault that is there too costs nothing.
    pub starter: &'a [SourceFile],
    pub times: &'a Times,
}

impl Grader<'_> {
    pub fn grade(&self, path: &Path) -> Result<(Grade, Judgement)> {
        let upload = match Upload::read(path) {
            Err(UploadError::Unusable(why)) => return Ok(self.unusable(&why)),
            upload => upload?,
        };
        let is_of_upload =
            |it: &Criterion| self.assess_upload(it.rule, &upload).is_some();
        if self.rubric.criteria().all(is_of_upload) {
            let assess = |rule| {
                self.assess_upload(rule, &upload).unwrap_or_else(unassessed)
            };
            let judgement =
                Judgement { is_complete: true, ..Judgement::default() };
            return Ok((self.marked(assess), judgement));
        }
        match Solution::find(&upload, self.judge.assignment) {
            Err(UploadError::Unusable(why)) => Ok(self.unusable(&why)),
            solution => self.grade_solution(&upload, solution?),
        }
    }

    fn grade_solution(
        &self,
        upload: &Upload,
        mut solution: Solution,
    ) -> Result<(Grade, Judgement)> {
        let (judge, rubric) = (&self.judge, self.rubric);
        let sanitize =
            rubric.has(Rule::MemorySafe) || rubric.has(Rule::NoLeaks);
        let judged = judge.solution(&solution, sanitize)?;
        solution.settle_units(&judged.build.product.units);
        judge.progress.begin("Testing functions and memory", 0);
        let tests_functions = rubric.has(Rule::Functions)
            && judged.build.product.program.is_some();
        let test = || {
            functions::test(
                &judged.build,
                judge.assignment,
                &rubric.functions,
                judge.timeout,
            )
        };
        let inspect =
            |it| judge.inspector(it).inspect(&judged.judgement, judge.cases);
        let (tested, inspection) = rayon::join(
            || tests_functions.then(test).transpose(),
            || judged.sanitized.as_ref().map(inspect).transpose(),
        );
        let own: Vec<_> =
            solution.own_files().into_iter().map(Parsed::new).collect();
        let given: Vec<_> = self.starter.iter().map(Parsed::new).collect();
        let [code, starter] = [&own, &given]
            .map(|it| Code::new(it, judge.assignment, &rubric.rules));
        let running = Running {
            rubric,
            judged: &judged,
            code: &code,
            tested: tested?.flatten(),
            inspection: inspection?,
        };
        let history =
            match rubric.has(Rule::Commits) || rubric.has(Rule::CommitSteps) {
                true => History::of(upload, &solution.folder)?,
                false => History::Missing(String::new()),
            };
        let mut grade = self.marked(|rule| match rule {
            Rule::Commits => history.enough_commits(&rubric.rules),
            Rule::CommitSteps => history.steps(&rubric.rules),
            _ => (self.assess_upload(rule, upload))
                .or_else(|| code.assess(rule, &starter))
                .unwrap_or_else(|| running.assess(rule)),
        });
        for evidence in grade.marks.iter_mut().flat_map(|it| &mut it.evidence) {
            let place = evidence.file.as_ref().zip(evidence.line);
            evidence.source =
                place.and_then(|(file, line)| solution.source_line(file, line));
            evidence.file = evidence.file.as_ref().map(escape_line);
        }
        Ok((grade, judged.judgement))
    }

    /// The criteria that need no solution to be found.
    fn assess_upload(&self, rule: Rule, upload: &Upload) -> Option<Assessment> {
        Some(match rule {
            Rule::Late => self.times.assess(&self.rubric.late),
            Rule::Own => Assessment::new(Status::Review, Vec::new()),
            Rule::BonusSources => bonus::sources(upload),
            Rule::BonusReadme => bonus::readme(upload),
            Rule::BonusMedia => bonus::media(upload),
            Rule::BonusSize => {
                bonus::size(upload, self.starter, self.rubric.rules.statements)
            }
            _ => return None,
        })
    }

    /// An upload that holds nothing to grade scores 0, with its cause.
    fn unusable(&self, why: &Unusable) -> (Grade, Judgement) {
        let summary = escape_line(format!("The upload is unusable: {why}."));
        let mut grade = self.marked(|_| unassessed());
        grade.score =
            Score { points: Points::ZERO, provisional: false, ..grade.score };
        if let Some(first) = grade.marks.first_mut() {
            (first.status, first.deduction) = (Status::Fail, grade.score.max);
            first.evidence = vec![Evidence::says(&summary)];
        }
        (grade, Judgement::of_failed_build(summary, String::new()))
    }

    fn marked(&self, assess: impl Fn(Rule) -> Assessment) -> Grade {
        let mut assessed: Vec<_> = self
            .rubric
            .criteria()
            .map(|it| (it.clone(), assess(it.rule)))
            .collect();
        assessed.extend(self.lateness_without_policy());
        for (_, Assessment { evidence, .. }) in &mut assessed {
            if let more @ 2.. = evidence.len().saturating_sub(MOST_EVIDENCE) {
                evidence.splice(
                    MOST_EVIDENCE..,
                    [Evidence::says(format!("And {more} more."))],
                );
            }
        }
        let (score, marks) = score::score(self.rubric, assessed);
        Grade { score, marks }
    }

    /// A deadline that the rubric has no price for is left to a person.
    fn lateness_without_policy(&self) -> Option<(Criterion, Assessment)> {
        self.times
            .deadline
            .as_ref()
            .filter(|_| !self.rubric.has(Rule::Late))?;
        let Assessment { status, evidence, .. } =
            self.times.assess(&self.rubric.late);
        let status =
            if status == Status::Fail { Status::Review } else { status };
        let criterion = Criterion {
            id: "late".to_owned(),
            rule: Rule::Late,
            title: Rule::Late.title().to_owned(),
            part: None,
            is_gate: false,
            deduction: Points::ZERO,
            up_to: self.rubric.points,
        };
        Some((criterion, Assessment::new(status, evidence)))
    }
}

fn unassessed() -> Assessment {
    Assessment::because(Status::Skipped, "There is nothing to check.")
}
