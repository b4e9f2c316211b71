//! A copy of a sheet that needs no reference, and has no more than its readers
//! may see.

use std::path::Path;

use super::error::{ExportError, Result};
use super::file;
use crate::assignment::{
    Assignment, CONFIG, EXERCISES, Exercise, LANGUAGES, Opinion, Origin, Sheet,
    Translations, UnitTestFile,
};
use crate::check::Case;
use crate::dialogue::transcript::TestKind;
use crate::grade::GradeError;
use crate::language::{self, FUNCTION_TESTS};
use crate::support::files::DataFile;
use crate::upload::KIT_EXERCISES;

pub struct SheetCopy<'a> {
    pub sheet: &'a Sheet,
    /// Each exercise's. Those that a reference made are stored, so that it can
    /// stay behind.
    pub cases: Vec<Vec<Case>>,
    /// Whether students can read it.
    pub is_public: bool,
}

impl SheetCopy<'_> {
    /// Refuses one that would have nothing to do, or would give a solution
    /// away.
    pub fn check(&self) -> Result<()> {
        let mut cases = self.cases.iter();
        self.sheet.for_each(|Exercise { assignment, .. }| {
            let cases = cases.next().map_or(&[][..], Vec::as_slice);
            match self.is_public {
                true => check_for_students(assignment, cases),
                false if assignment.config.rubric.is_none() => {
                    Err(GradeError::NoRubric.into())
                }
                false => Ok(()),
            }
        })?;
        Ok(())
    }

    pub fn files(&self) -> Vec<DataFile> {
        let mut files = Vec::new();
        for (exercise, cases) in self.sheet.exercises.iter().zip(&self.cases) {
            let own = self.files_of(&exercise.assignment, cases).into_iter();
            files.extend(own.map(|it| match exercise.name.is_alone() {
                true => it,
                false => file(
                    &format!("{}/{}", folder_of(exercise), it.path),
                    it.bytes,
                ),
            }));
        }
        if self.sheet.alone().is_none() {
            files.push(file(CONFIG, self.settings_of_sheet()));
            files.extend(catalogues(&self.sheet.own_translations));
        }
        files
    }

    fn files_of(
        &self,
        assignment: &Assignment,
        cases: &[Case],
    ) -> Vec<DataFile> {
        let mut files = vec![file(CONFIG, self.settings_of(assignment))];
        let provided = assignment.provided_files();
        files.extend(
            provided.map(|it| file(&format!("provided/{}", it.path), it.bytes)),
        );
        files.extend(assignment.checker_files.iter().cloned());
        files.extend(catalogues(&assignment.translations));
        if !self.is_public {
            let starter =
                assignment.starter.iter().map(|source| source.as_data());
            files.extend(
                starter
                    .map(|it| file(&format!("starter/{}", it.path), it.bytes)),
            );
            files.extend(
                assignment
                    .function_tests
                    .iter()
                    .map(|it| file(FUNCTION_TESTS, &it[..])),
            );
        }
        let mut unit_tests = assignment.unit_test_files();
        unit_tests.retain(|file| !(self.is_public && file.is_hidden));
        files.extend(UnitTestFile::stored(&unit_tests));
        let shown =
            cases.iter().filter(|it| !(self.is_public && it.is_hidden()));
        files.extend(shown.filter_map(|case| transcript(case, assignment)));
        files
    }

    /// Comments go too, since they may say anything.
    fn table(&self, settings: &str) -> toml::Table {
        let mut table: toml::Table =
            settings.parse().expect("it has been read before");
        table.retain(|key, _| {
            key != "reference" && (key != "rubric" || !self.is_public)
        });
        table
    }

    fn settings_of(&self, assignment: &Assignment) -> String {
        let mut table = self.table(&assignment.settings);
        if let toml::Value::Table(submission) =
            table.entry("submission").or_insert(toml::Table::new().into())
        {
            submission.extend(settled_by_the_reference(assignment));
        }
        table.to_string()
    }

    fn settings_of_sheet(&self) -> String {
        let mut table = self.table(&self.sheet.settings);
        let listed = self.sheet.exercises.iter().map(|it| self.listed(it));
        table.insert(EXERCISES.into(), Vec::from_iter(listed).into());
        table.to_string()
    }

    /// What it is looked for by may follow from its reference, so all of that
    /// is written out.
    fn listed(&self, exercise: &Exercise) -> toml::Table {
        let Exercise { name, sought, assignment } = exercise;
        let rubric =
            assignment.config.rubric.as_ref().filter(|_| !self.is_public);
        let values: [(&str, Option<toml::Value>); 6] = [
            ("assignment", Some(folder_of(exercise).into())),
            ("name", Some(name.as_str().into())),
            ("points", rubric.map(|it| it.points.as_f64().into())),
            ("file", sought.file.clone().map(Into::into)),
            ("folder", sought.folder.clone().map(Into::into)),
            ("other_names", Some(sought.other_names.clone().into())),
        ];
        values
            .into_iter()
            .filter_map(|(key, value)| Some((key.into(), value?)))
            .collect()
    }
}

fn folder_of(exercise: &Exercise) -> String {
    format!("{KIT_EXERCISES}/{}", exercise.name)
}

fn check_for_students(assignment: &Assignment, cases: &[Case]) -> Result<()> {
    // The checker's files are the only ones that a setting can take from
    // anywhere in the assignment's folder.
    let reference =
        assignment.reference().file().map(|it| it.trim_start_matches("./"));
    let is_solution = |file: &&DataFile| {
        let folders =
            [Opinion::Right, Opinion::Wrong].map(|side| side.folder());
        folders
            .into_iter()
            .chain(reference)
            .any(|it| Path::new(&file.path).starts_with(it))
    };
    let problem = match assignment.checker_files.iter().find(is_solution) {
        Some(file) => format!(
            "`compare.checker` needs `{}`, which students would get. Write \
             the checker so that it needs no solution",
            file.path
        ),
        None if cases.iter().all(Case::is_hidden) => {
            "students may see none of the tests. Record one that is not hidden"
                .into()
        }
        None => return Ok(()),
    };
    Err(ExportError::Usage(problem))
}

fn catalogues(translations: &Translations) -> impl Iterator<Item = DataFile> {
    translations
        .all()
        .iter()
        .map(|it| file(&format!("{LANGUAGES}/{}.ftl", it.locale), &it.text[..]))
}

/// `None` for a test that has no file of its own.
fn transcript(case: &Case, assignment: &Assignment) -> Option<DataFile> {
    let origin = match case {
        _ if case.kind() == TestKind::UnitTest => return None,
        Case::Recorded(recorded) => recorded.origin,
        Case::Generated(..) if assignment.oracle.is_none() => return None,
        Case::Generated(..) => Origin::Generated,
    };
    let name = case.name().rsplit('/').next()?;
    let text = case.transcript(assignment.model())?.to_file("");
    Some(file(&format!("{}/{name}.txt", origin.folder()), text))
}

/// The reference stays behind, so what follows from it is written out.
fn settled_by_the_reference(assignment: &Assignment) -> toml::Table {
    let mut settled = toml::Table::new();
    if let Some(name) = assignment.printed_name(None) {
        settled.insert("program_name".into(), name.into());
    }
    let mut all = language::LANGUAGES.iter();
    if let Some(main) =
        all.find_map(|any| any.provided_main(&assignment.task()))
    {
        let mut files = assignment.config.submission.files.clone();
        files.retain(|file| file != main);
        files.insert(0, main.into());
        settled.insert("files".into(), files.into());
    }
    settled
}
