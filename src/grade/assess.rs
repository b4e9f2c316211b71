//! The costly half of grading: builds, runs and reads one submission, and
//! assesses every criterion that depends on nothing else.

use std::collections::BTreeMap;

use super::assessment::{Assessment, Evidence, Status};
use super::commits::Commits;
use super::doubts::{Doubts, to_confirm};
use super::given::Given;
use super::messages::Reason;
use super::rules::Code;
use super::rules::courses::bonus;
use super::runs::RunEvidence;
use super::{LoggedCommit, functions};
use crate::assignment::{Basis, Criterion, Exercise, Rubric, Rule, RunRule};
use crate::check::Judgement;
use crate::check::judge::Judge;
use crate::grade::error::Result;
use crate::language::sanitizers::Proof;
use crate::language::{LANGUAGES, Solution};
use crate::solution::shares::{self, Absence, Found, Presence, Share};
use crate::support::message::Message;
use crate::support::text::{common_prefix, escape_line};
use crate::upload::{SourceFile, Unusable, Upload, UploadError};

/// For one criterion; the deduction counts them all.
const MOST_EVIDENCE: usize = 40;

/// All that grading takes from an upload. Equal ones are assessed alike.
#[derive(Hash)]
pub struct Submission {
    content: Content,
    history: Commits,
    /// What a sheet has to say of the file that it took.
    note: Option<Message>,
    doubt: Option<shares::Doubt>,
}

#[derive(Hash)]
enum Content {
    Unusable(Message),
    Absent(Absence),
    /// For a rubric that only asks what the upload holds.
    Files(Upload),
    Solved(Upload, Box<Solution>),
}

/// What was found, before lateness and a person's marks make a grade of it.
#[derive(Clone, Default)]
pub struct Assessed {
    /// By criterion.
    pub assessments: BTreeMap<String, Assessment>,
    pub judgement: Judgement,
    /// Why there was nothing to grade.
    pub unusable: Option<Message>,
    pub presence: Presence,
    /// The files that were graded.
    pub sources: Vec<SourceFile>,
    /// What the sanitizers could find, if they were needed and that was not
    /// everything.
    pub weak_sanitizers: Option<Proof>,
    /// The commits to the solution's folder, newest first.
    pub history: Vec<LoggedCommit>,
}

pub struct Assessor<'a> {
    pub judge: Judge<'a>,
    pub rubric: &'a Rubric,
    /// What students were given. A fault that is there too costs nothing.
    pub starters: &'a [Vec<SourceFile>],
}

impl Submission {
    pub fn of(
        share: Share,
        exercise: &Exercise,
        rubric: &Rubric,
    ) -> Result<Submission, UploadError> {
        let Found { upload, note, doubt } = match share {
            Share::Found(found) => *found,
            Share::Absent(absence) => {
                return Ok(Content::Absent(absence).into());
            }
        };
        let solution = (rubric.criteria().any(|it| it.rule.needs_solution()))
            .then(|| Solution::find(&upload, &exercise.assignment));
        let is_counted =
            rubric.has(Rule::Commits) || rubric.has(Rule::CommitSteps);
        // A history that is only shown must not keep anybody from a grade.
        let only_shown = |folder| {
            Commits::of(&upload, folder).unwrap_or_else(|_| no_history())
        };
        let history = match &solution {
            Some(Ok(it)) if is_counted => Commits::of(&upload, &it.folder)?,
            Some(Ok(it)) => only_shown(&it.folder),
            _ => only_shown(common_folder(&upload)),
        };
        let content = match solution {
            None => Content::Files(upload),
            Some(Err(UploadError::Unusable(why))) => why.into(),
            // The other exercises can still be graded.
            Some(Err(UploadError::Ambiguous(paths)))
                if !exercise.name.is_alone() =>
            {
                Content::Absent(Absence::among(&upload, &paths, exercise))
            }
            Some(solution) => Content::Solved(upload, Box::new(solution?)),
        };
        Ok(Submission { content, history, note, doubt })
    }

    pub fn unusable(why: Unusable) -> Submission {
        Content::from(why).into()
    }
}

impl From<Unusable> for Content {
    fn from(why: Unusable) -> Content {
        Content::Unusable(Reason::UnusableUpload { why: why.into() }.into())
    }
}

impl From<Content> for Submission {
    fn from(content: Content) -> Submission {
        Submission { content, history: no_history(), note: None, doubt: None }
    }
}

fn no_history() -> Commits {
    Commits::Missing(Reason::NotChecked.into())
}

/// The innermost folder that holds all of an upload's files.
fn common_folder(upload: &Upload) -> &str {
    let sources = upload.files.iter().map(|it| &it.path[..]);
    let paths = sources.chain(upload.others.iter().map(|it| &it.path[..]));
    let common = paths.reduce(|one, other| &one[..common_prefix(one, other)]);
    let common = common.unwrap_or_default();
    &common[..common.rfind('/').map_or(0, |at| at + 1)]
}

impl Assessor<'_> {
    pub fn assess(&self, submission: Submission) -> Result<Assessed> {
        let Submission { content, history, note, doubt } = submission;
        let mut assessed = self.assess_content(content, &history)?;
        assessed.judgement.notes.splice(..0, note);
        let passes_no_test = assessed.judgement.passes_no_test();
        let doubt = doubt.and_then(|it| it.if_it_holds(passes_no_test));
        for found in assessed.assessments.values_mut().filter(|it| !it.is_open)
        {
            *found = found.clone().questioned(doubt.clone().map(to_confirm));
        }
        if !self.rubric.exercise.is_alone() {
            assessed.name_files_from_the_top();
        }
        Ok(assessed)
    }

    fn assess_content(
        &self,
        content: Content,
        history: &Commits,
    ) -> Result<Assessed> {
        let mut assessed = Assessed::default();
        match content {
            Content::Absent(Absence { presence, why, candidates }) => {
                assessed.unusable = Some(why.clone());
                assessed.judgement = Judgement::of_absence(why);
                (assessed.presence, assessed.sources) = (presence, candidates);
            }
            Content::Unusable(why) => {
                assessed.unusable = Some(why.clone());
                assessed.judgement =
                    Judgement::of_failed_build(why, String::new());
            }
            Content::Files(upload) => {
                assessed.assessments = self.assess_each(|criterion| {
                    self.assess_upload(criterion.rule, &upload)
                });
                assessed.judgement.is_complete = true;
                assessed.sources = upload.files;
            }
            Content::Solved(upload, solution) => {
                return self.assess_solution(&upload, *solution, history);
            }
        }
        Ok(Assessed { history: history.log(), ..assessed })
    }

    /// Whether an earlier result is as good as this machine would give now.
    pub fn is_still_good(&self, assessed: &Assessed) -> bool {
        let Judge { assignment, trust, .. } = self.judge;
        let proof = || {
            let settings = &assignment.config.build;
            LANGUAGES
                .iter()
                .find_map(|any| any.sanitizer_proof(settings, trust))
        };
        assessed
            .weak_sanitizers
            .is_none_or(|then| proof().is_none_or(|now| now == then))
    }

    fn assess_solution(
        &self,
        upload: &Upload,
        mut solution: Solution,
        history: &Commits,
    ) -> Result<Assessed> {
        let (judge, rubric) = (&self.judge, self.rubric);
        let sanitize =
            rubric.has(Rule::MemorySafe) || rubric.has(Rule::NoLeaks);
        let judged = judge.solution(&solution, sanitize)?;
        solution.settle_units(&judged.build.units);
        judge.progress.begin("Testing functions and memory", 0);
        let tests_functions = rubric.has(Rule::Functions)
            && judge.assignment.function_tests.is_some()
            && judged.build.program.is_some();
        let test =
            || functions::test(&judged.build, &rubric.functions, judge.timeout);
        let find_alarms = |sanitized| {
            judge
                .sanitizer_runner(sanitized)
                .find_alarms(&judged.judgement, judge.cases)
        };
        let (tested, sanitizer_result) = rayon::join(
            || tests_functions.then(test).transpose(),
            || judged.sanitized.as_ref().map(find_alarms).transpose(),
        );
        let language = solution.language;
        let parse = |file| language.parse(file);
        let own = Vec::from_iter(solution.own_files().into_iter().map(parse));
        let starters = self.starters.iter();
        let starters: Vec<Vec<_>> =
            starters.map(|files| files.iter().map(parse).collect()).collect();
        let code_of =
            |files| Code::new(files, language, judge.assignment, &rubric.rules);
        let code = code_of(&own);
        let starters =
            Vec::from_iter(starters.iter().map(|files| code_of(files)));
        let runs = RunEvidence {
            rubric,
            cases: judge.cases,
            judged: &judged,
            code: &code,
            given: Given {
                solution: &solution,
                provided: &judge.assignment.provided,
                starters: self.starters,
            },
            doubts: Doubts {
                upload,
                solution: &solution,
                suspicion: judged.suspicion.as_ref(),
            },
            breaches: tested?.flatten(),
            sanitizer_result: sanitizer_result?,
        };
        let weak_sanitizers = runs.weak_sanitizers();
        let mut assessments = self.assess_each(|it| match it.rule.basis() {
            Basis::Running(RunRule::Functions)
                if judge.assignment.interface.is_some() =>
            {
                Some(runs.assess(RunRule::Functions))
            }
            _ if !it.rule.works_in(language) => Some(unchecked(it.rule)),
            Basis::Running(rule) => Some(runs.assess(rule)),
            Basis::Source if it.rule == Rule::Demands => {
                Some(code.assess_demands(&it.demands, &starters))
            }
            Basis::Source => code.assess(it.rule, &starters),
            Basis::Commits => Some(history.enough_commits(&rubric.rules)),
            Basis::CommitSteps => Some(history.steps(&rubric.rules)),
            Basis::Upload => self.assess_upload(it.rule, upload),
            Basis::Time => None,
        });
        for found in assessments.values_mut().filter(|it| !it.is_open) {
            *found = found.clone().questioned(runs.doubts.about_any_loss());
        }
        for evidence in assessments.values_mut().flat_map(|it| &mut it.evidence)
        {
            let place = evidence.file.as_ref().zip(evidence.line);
            evidence.source =
                place.and_then(|(file, line)| solution.source_line(file, line));
            evidence.file = evidence.file.as_ref().map(escape_line);
        }
        let sources = solution.own_files().into_iter().cloned().collect();
        Ok(Assessed {
            assessments,
            judgement: judged.judgement,
            unusable: None,
            presence: Presence::HandedIn,
            sources,
            weak_sanitizers,
            history: history.log(),
        })
    }

    fn assess_upload(&self, rule: Rule, upload: &Upload) -> Option<Assessment> {
        Some(match rule {
            Rule::Own => Assessment::new(Status::Review, Vec::new()),
            Rule::HandedIn => Assessment::new(Status::Pass, Vec::new()),
            Rule::BonusSources => bonus::sources(upload),
            Rule::BonusReadme => bonus::readme(upload),
            Rule::BonusMedia => bonus::media(upload),
            Rule::BonusSize => bonus::size(
                upload,
                &self.starters.concat(),
                self.rubric.rules.statements,
            ),
            _ => return None,
        })
    }

    fn assess_each(
        &self,
        assess: impl Fn(&Criterion) -> Option<Assessment>,
    ) -> BTreeMap<String, Assessment> {
        let mut all: BTreeMap<_, _> = self
            .rubric
            .criteria()
            .filter_map(|it| Some((it.id.clone(), assess(it)?)))
            .collect();
        for Assessment { evidence, .. } in all.values_mut() {
            if let more @ 2.. = evidence.len().saturating_sub(MOST_EVIDENCE) {
                evidence.splice(
                    MOST_EVIDENCE..,
                    [Evidence::says(Reason::AndMore { more })],
                );
            }
        }
        all
    }
}

/// For a rule that does not work in the solution's language.
fn unchecked(rule: Rule) -> Assessment {
    let status =
        if rule.is_for_a_person() { Status::Review } else { Status::Skipped };
    match rule.is_only_for_c() {
        true => Assessment::because(status, Reason::OnlyForC),
        false => Assessment::because(status, Reason::NoGrammar),
    }
}
