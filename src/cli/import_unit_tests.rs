//! `gridjudge import`, for a file of unit tests.

use std::path::Path;
use std::time::Duration;

use itertools::Itertools;
use toml_edit::{Array, DocumentMut, Item, Table, value};

use super::keyboard::read_text;
use super::progress::Bar;
use super::record::SaveFlags;
use super::run_flags::word;
use super::{Status, inform, warn};
use crate::assignment::{Assignment, CONFIG, Rule, UnitTestFile};
use crate::check::judge::Judge;
use crate::check::{Case, RunBudget};
use crate::cli::error::{Error, Result};
use crate::dialogue::model::Search;
use crate::dialogue::transcript::{TestKind, is_file_name};
use crate::language::unit_tests::Survey;
use crate::language::{self, Language};
use crate::process::program::Trust;
use crate::reference::Source;
use crate::support::save;
use crate::support::text::{count, printable, quote};
use crate::upload::SourceFile;

const MOST_TESTS: usize = 1000;
const MOST_FAILURES_SHOWN: usize = 5;

pub fn run(
    assignment: &Assignment,
    path: &Path,
    saving: &SaveFlags,
    timeout: Duration,
) -> Result<Status> {
    let refused = |why: String| {
        Error::Usage(format!(
            "{}: {why}. Nothing was imported",
            printable(&word(path))
        ))
    };
    let file = SourceFile::new(
        word(path.file_name().unwrap_or_default()),
        read_text(path)?,
    );
    let found = language::of_tests(&file).filter(|_| is_file_name(&file.path));
    let (language, runner) = found.ok_or_else(|| {
        refused(
            "it has no tests for \
        pytest, unittest, doctest or JUnit. For NAME.in files, name their \
        folder"
                .into(),
        )
    })?;
    let mut trial = assignment.of_kind(TestKind::UnitTest);
    let reference = assignment
        .config
        .reference
        .as_ref()
        .map(|_| Source::of(&trial))
        .transpose()?;
    let known = UnitTestFile::all_in(&assignment.folder)?;
    let of_known =
        known.iter().filter_map(|it| Some(language::of_tests(&it.file)?.0));
    let mut others = of_known
        .chain(assignment.config.language())
        .chain(reference.iter().map(Source::language));
    if let Some(other) = others.find(|&it| it != language) {
        return Err(refused(format!(
            "its tests are for {}, and the assignment is in {}",
            language.name(),
            other.name()
        )));
    }
    let survey = survey(language, &file, reference.as_ref(), &trial)?;
    if let Some(why) = objection(&survey, &known, saving) {
        return Err(refused(why));
    }
    let Survey { file, tests, skipped, wanted, .. } = survey;
    let new = UnitTestFile::new(file, saving.hidden, tests);
    let wanted = if trial.config.submission.files.is_empty() {
        wanted
    } else {
        Vec::new()
    };
    if reference.is_some() {
        trial.config.submission.files.extend(wanted.iter().cloned());
        trial.add_unit_tests(new.clone());
        if let Some(why) = failures(&trial, timeout)? {
            return Err(refused(why));
        }
    }
    let said = format!(
        "Saved {} of {}, for {}.",
        count(new.tests.len(), "test"),
        printable(&new.file.path),
        runner.name
    );
    store(assignment, new, &wanted)?;
    if let Some(first) = skipped.first() {
        warn(&format!(
            "the file switches off {}, such as {}, so they are left out",
            count(skipped.len(), "test"),
            quote(first)
        ));
    }
    inform(&said);
    Ok(Status::Passed)
}

fn survey(
    language: &dyn Language,
    file: &SourceFile,
    reference: Option<&Source>,
    assignment: &Assignment,
) -> Result<Survey> {
    let tests = language.unit_tests().expect("it has found a runner");
    Ok((tests.survey)(
        file,
        reference.map(|it| &it.solution),
        &assignment.task(),
    )?)
}

fn objection(
    survey: &Survey,
    known: &[UnitTestFile],
    saving: &SaveFlags,
) -> Option<String> {
    let is_there = known.iter().any(|it| it.file.path == survey.file.path);
    Some(match (&survey.complaint, survey.tests.len()) {
        (Some(complaint), _) => {
            format!("its tests cannot be listed: {}", printable(complaint))
        }
        (_, 0) if survey.skipped.is_empty() => "it has no tests".into(),
        (_, 0) => "it switches off all its tests".into(),
        (_, tests) if tests > MOST_TESTS => {
            format!("it is over the limit of {MOST_TESTS} tests")
        }
        _ if is_there && !saving.force => {
            "the assignment has a file of that name. Add --force to replace it"
                .into()
        }
        _ => return None,
    })
}

/// A test that the reference fails would fail every correct solution.
fn failures(trial: &Assignment, timeout: Duration) -> Result<Option<String>> {
    let cases =
        trial.transcripts.iter().cloned().map(Case::Recorded).collect_vec();
    let judge = Judge {
        assignment: trial,
        cases: &cases,
        trust: Trust::Sandboxed,
        timeout,
        budget: RunBudget::for_check(Search::DEFAULT, true),
        probes_what_is_open: false,
        progress: &Bar::new(),
    };
    let judgement =
        judge.solution(&Source::of(trial)?.solution, false)?.judgement;
    let shown = judgement
        .findings
        .iter()
        .take(MOST_FAILURES_SHOWN)
        .map(|it| it.summary.to_string());
    let failed = count(judgement.findings.len(), "test");
    Ok((!judgement.has_passed()).then(|| {
        format!(
            "the reference fails \
        {failed}:\n  {}\nCorrect the tests or the \
        reference",
            shown.format("\n  ")
        )
    }))
}

fn store(
    assignment: &Assignment,
    new: UnitTestFile,
    wanted: &[String],
) -> Result<()> {
    let settings = settings(assignment, wanted)?;
    let mut all = UnitTestFile::all_in(&assignment.folder)?;
    all.retain(|old| old.file.path != new.file.path);
    all.push(new);
    for file in UnitTestFile::stored(&all) {
        save::file(&assignment.folder.join(file.path), file.bytes)?;
    }
    Ok(save::file(&assignment.folder.join(CONFIG), settings)?)
}

/// With the files that the tests import, and a criterion for the tests.
fn settings(assignment: &Assignment, wanted: &[String]) -> Result<String> {
    let mut settings: DocumentMut =
        assignment.settings.parse().map_err(Error::usage)?;
    if !wanted.is_empty() {
        let table = Item::Table(Table::new());
        settings.entry("submission").or_insert(table)["files"] =
            value(Array::from_iter(wanted));
        inform(&format!(
            "Solutions are now run as {}, which the tests import.",
            wanted.iter().map(|it| quote(it)).join(" and ")
        ));
    }
    let Some(rubric) =
        assignment.config.rubric.as_ref().filter(|it| !it.has(Rule::UnitTests))
    else {
        return Ok(settings.to_string());
    };
    let mut criterion = Table::from_iter([
        ("id", value("unit-tests")),
        ("by_share", value(true)),
    ]);
    criterion["up_to"] = value(
        rubric
            .points
            .to_string()
            .parse::<toml_edit::Value>()
            .map_err(Error::usage)?,
    );
    match &mut settings["rubric"]["criteria"] {
        Item::ArrayOfTables(all) => all.push(criterion),
        other => other
            .as_array_mut()
            .into_iter()
            .for_each(|all| all.push(criterion.clone().into_inline_table())),
    }
    Ok(settings.to_string())
}
