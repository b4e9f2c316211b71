//! The files that run an assignment on a grading platform.

mod binary;
mod error;
mod folder;
mod gradescope;

use std::io::{Cursor, Write};
use std::path::Path;

use itertools::Itertools;
use minijinja::{Environment, context};

pub use binary::Binary;
pub use error::ExportError;
pub use folder::replace;
pub use gradescope::Metadata;

use crate::assignment::{
    Assignment, CONFIG, LANGUAGES, Opinion, Origin, UnitTestFile,
};
use crate::check::Case;
use crate::dialogue::transcript::TestKind;
use crate::grade::GradeError;
use crate::language::installation::Installation;
use crate::language::{self, FUNCTION_TESTS};
use crate::report::AUTOLAB_PROBLEM;
use crate::support::files::DataFile;
use folder::is_executable;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Target {
    Gradescope,
    /// A+, also called Plussa
    Aplus,
    Autolab,
    /// GitHub Actions, in the student's repository
    Github,
    /// GitLab CI, in the student's repository
    Gitlab,
}

pub struct Export<'a> {
    pub target: Target,
    pub assignment: &'a Assignment,
    /// Those that a reference made are stored, so that it can stay behind.
    pub cases: &'a [Case],
    pub binary: Binary,
    /// For gridjudge on the platform.
    pub flags: Vec<String>,
    /// The export's own folder.
    pub folder: String,
}

/// What the languages that a submission may be in need.
fn installation_for(assignment: &Assignment) -> Installation {
    let mut tools = match assignment.config.language() {
        Some(language) => language.installation(),
        None => {
            language::LANGUAGES.iter().map(|any| any.installation()).collect()
        }
    };
    let runners =
        assignment.task().unit_tests.iter().filter_map(language::of_tests);
    for (_, runner) in runners.unique_by(|(_, runner)| runner.name) {
        tools.packages.extend(runner.packages);
        tools.fedora_packages.extend(runner.fedora_packages);
    }
    tools
}

impl Target {
    /// Refuses an assignment that would give the platform nothing to do.
    pub fn require_enough(
        self,
        assignment: &Assignment,
        cases: &[Case],
    ) -> Result<(), ExportError> {
        if !self.is_read_by_students() {
            assignment.config.rubric.as_ref().ok_or(GradeError::NoRubric)?;
        } else if cases.iter().all(Case::is_hidden) {
            return Err(ExportError::Usage(
                "students may see none of the tests. Record one that is not \
                 hidden"
                    .into(),
            ));
        }
        Ok(())
    }

    /// The checker's files are the only ones that a setting can take from
    /// anywhere in the assignment's folder.
    pub fn refuse_to_show_solutions(
        self,
        assignment: &Assignment,
    ) -> Result<(), ExportError> {
        let is_solution = |file: &&DataFile| {
            [Opinion::Right, Opinion::Wrong]
                .iter()
                .any(|side| Path::new(&file.path).starts_with(side.folder()))
        };
        match assignment.checker_files.iter().find(is_solution) {
            Some(file) if self.is_read_by_students() => {
                Err(ExportError::Usage(format!(
                    "`compare.checker` needs `{}`, which students would get. \
                     Write the checker so that it needs no solution",
                    file.path
                )))
            }
            _ => Ok(()),
        }
    }

    fn is_read_by_students(self) -> bool {
        matches!(self, Target::Github | Target::Gitlab)
    }
}

macro_rules! template {
    ($name:literal) => {
        include_str!(concat!("files/", $name))
    };
}

impl Export<'_> {
    /// Also returns what the teacher does with them.
    pub fn files(&self) -> (Vec<DataFile>, String) {
        // An upload's hidden folders are never taken for a solution.
        const BESIDE_UPLOAD: &str = ".gridjudge/";
        let tools = installation_for(self.assignment);
        let own =
            |path: &str, template| file(path, self.render(template, &tools));
        let installer = |path| {
            let is_needed = !tools.releases.is_empty();
            is_needed.then(|| own(path, template!("install.sh")))
        };
        let mut files = self.judge(match self.target {
            Target::Gradescope | Target::Aplus => "",
            Target::Autolab | Target::Github | Target::Gitlab => BESIDE_UPLOAD,
        });
        let steps = match self.target {
            Target::Gradescope => {
                files.push(own("setup.sh", template!("gradescope-setup.sh")));
                files.push(own("run_autograder", template!("gradescope.sh")));
                files.push(file("autograder.zip", zip(&files)));
                template!("gradescope.txt")
            }
            Target::Aplus => {
                files.push(own("run.sh", template!("aplus.sh")));
                files.push(own("config.yaml", template!("aplus.yaml")));
                files.push(own("Dockerfile", template!("aplus.Dockerfile")));
                files.extend(installer("install.sh"));
                template!("aplus.txt")
            }
            Target::Autolab => {
                files = vec![file("autograde.tar", tar(&files))];
                files.push(own("autograde-Makefile", template!("autolab.mk")));
                template!("autolab.txt")
            }
            Target::Github => {
                let workflow = ".github/workflows/gridjudge.yml";
                files.push(own(workflow, template!("github.yml")));
                files.push(own(".gridjudge/run.sh", template!("ci.sh")));
                template!("ci.txt")
            }
            Target::Gitlab => {
                files.push(own(".gitlab-ci.yml", template!("gitlab.yml")));
                files.push(own(".gridjudge/run.sh", template!("ci.sh")));
                files.extend(installer(".gridjudge/install.sh"));
                template!("ci.txt")
            }
        };
        let mut steps = self.render(steps, &tools);
        if self.target != Target::Autolab {
            for release in &tools.releases {
                steps += &format!("Students get {}.\n", release.name);
            }
        }
        (files, steps)
    }

    /// gridjudge and the assignment, less what the platform must not have.
    fn judge(&self, prefix: &str) -> Vec<DataFile> {
        let (assignment, mut files) = (self.assignment, Vec::new());
        let mut add = |path: &str, bytes: &[u8]| {
            files.push(file(&format!("{prefix}assignment/{path}"), bytes));
        };
        add(CONFIG, self.settings().as_bytes());
        for provided in assignment.provided_files() {
            add(&format!("provided/{}", provided.path), &provided.bytes);
        }
        for checker in &assignment.checker_files {
            add(&checker.path, &checker.bytes);
        }
        for translation in assignment.translations.all() {
            let path = format!("{LANGUAGES}/{}.ftl", translation.locale);
            add(&path, translation.text.as_bytes());
        }
        let is_public = self.target.is_read_by_students();
        if !is_public {
            for source in &assignment.starter {
                add(
                    &format!("starter/{}", source.path),
                    &source.as_data().bytes,
                );
            }
            if let Some(tests) = &assignment.function_tests {
                add(FUNCTION_TESTS, tests.as_ref());
            }
        }
        let mut unit_tests = assignment.unit_test_files();
        unit_tests.retain(|file| !(is_public && file.is_hidden));
        for stored in UnitTestFile::stored(&unit_tests) {
            add(&stored.path, &stored.bytes);
        }
        for case in self.cases {
            let origin = match case {
                _ if case.kind() == TestKind::UnitTest => continue,
                _ if is_public && case.is_hidden() => continue,
                Case::Recorded(recorded) => recorded.origin,
                Case::Generated(..) if assignment.oracle.is_none() => continue,
                Case::Generated(..) => Origin::Generated,
            };
            let name = case.name().rsplit('/').next().unwrap_or_default();
            if let Some(test) = case.transcript(assignment.model()) {
                let path = format!("{}/{name}.txt", origin.folder());
                add(&path, test.to_file("").as_ref());
            }
        }
        files.push(file(&format!("{prefix}gridjudge"), &self.binary.bytes[..]));
        files
    }

    /// Comments go too, since they may say anything.
    fn settings(&self) -> String {
        let mut table: toml::Table =
            self.assignment.settings.parse().expect("it has been read before");
        table.retain(|key, _| {
            key != "reference"
                && (key != "rubric" || !self.target.is_read_by_students())
        });
        if let toml::Value::Table(submission) =
            table.entry("submission").or_insert(toml::Table::new().into())
        {
            submission.extend(self.settled_by_the_reference());
        }
        table.to_string()
    }

    /// The reference stays behind, so what follows from it is written out.
    fn settled_by_the_reference(&self) -> toml::Table {
        let (assignment, mut settled) = (self.assignment, toml::Table::new());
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

    fn render(&self, template: &str, tools: &Installation) -> String {
        let config = &self.assignment.config;
        let files = &config.submission.files;
        let is_odd = |letter: char| {
            !letter.is_ascii_alphanumeric() && !"._-".contains(letter)
        };
        let quoted = |it: &String| serde_json::Value::from(&it[..]).to_string();
        let handin = if let [only] = &files[..] { only } else { "handin.zip" };
        let flags: String =
            self.flags.iter().map(|it| format!(" {it}")).collect();
        let values = context! {
            name => config.name.replace(is_odd, "-").to_lowercase(),
            folder => self.folder.replace(is_odd, "-"),
            points => config.rubric.as_ref().map(|it| it.points.to_string()),
            files => Vec::from_iter(files.iter().map(quoted)),
            handin => handin,
            packages => tools.packages.join(" "),
            fedora_packages => tools.fedora_packages.join(" "),
            has_own_tools => config.language() == Some(language::OTHER),
            releases => minijinja::value::Serde(&tools.releases),
            has_hidden => self.cases.iter().any(Case::is_hidden),
            flags => flags,
            problem => AUTOLAB_PROBLEM,
            is_gitlab => self.target == Target::Gitlab,
        };
        Environment::new()
            .render_str(template, values)
            .expect("the templates are fixed, and tested")
            + "\n"
    }
}

fn file(path: &str, bytes: impl Into<Vec<u8>>) -> DataFile {
    DataFile { path: path.into(), bytes: bytes.into() }
}

fn mode(file: &DataFile) -> u32 {
    if is_executable(file) { 0o755 } else { 0o644 }
}

fn tar(files: &[DataFile]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for file in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(file.bytes.len() as u64);
        header.set_mode(mode(file));
        // `tar` warns of a time of 0.
        header.set_mtime(1 << 30);
        header.set_uid(0);
        header.set_gid(0);
        let added = archive.append_data(&mut header, &file.path, &*file.bytes);
        added.expect("memory can be written to");
    }
    archive.into_inner().expect("memory can be written to")
}

fn zip(files: &[DataFile]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for file in files {
        let options = zip::write::SimpleFileOptions::default()
            .unix_permissions(mode(file));
        archive.start_file(&file.path, options).expect("the names differ");
        archive.write_all(&file.bytes).expect("memory can be written to");
    }
    archive.finish().expect("memory can be written to").into_inner()
}
