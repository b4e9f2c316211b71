//! The files that run an assignment on a grading platform.

mod binary;
mod error;
mod folder;
mod gradescope;

use std::io::{Cursor, Write};

use minijinja::{Environment, context};

pub use binary::Binary;
pub use error::ExportError;
pub use folder::replace;
pub use gradescope::Metadata;

use crate::assignment::{Assignment, CONFIG, LANGUAGES, Origin};
use crate::check::Case;
use crate::grade::GradeError;
use crate::language::installation::Installation;
use crate::language::{self, FUNCTION_TESTS};
use crate::report::AUTOLAB_PROBLEM;
use crate::support::files::DataFile;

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

pub struct File {
    pub path: String,
    pub bytes: Vec<u8>,
    pub is_executable: bool,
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
    match assignment.config.language() {
        Some(language) => language.installation(),
        None => {
            language::LANGUAGES.iter().map(|any| any.installation()).collect()
        }
    }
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
    pub fn is_read_by_students(self) -> bool {
        matches!(self, Target::Github | Target::Gitlab)
    }
}

impl File {
    fn new(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> File {
        let bytes = bytes.into();
        File {
            path: path.into(),
            is_executable: bytes.starts_with(b"#!")
                || bytes.starts_with(b"\x7fELF"),
            bytes,
        }
    }
}

macro_rules! template {
    ($name:literal) => {
        include_str!(concat!("files/", $name))
    };
}

impl Export<'_> {
    /// Also returns what the teacher does with them.
    pub fn files(&self) -> (Vec<File>, String) {
        let tools = installation_for(self.assignment);
        let file = |path: &str, template: &str| {
            File::new(path, self.render(template, &tools))
        };
        let (own, steps) = match self.target {
            Target::Gradescope => (
                vec![
                    file("setup.sh", template!("gradescope-setup.sh")),
                    file("run_autograder", template!("gradescope.sh")),
                ],
                template!("gradescope.txt"),
            ),
            Target::Aplus => (
                vec![
                    file("run.sh", template!("aplus.sh")),
                    file("config.yaml", template!("aplus.yaml")),
                    file("Dockerfile", template!("aplus.Dockerfile")),
                ],
                template!("aplus.txt"),
            ),
            Target::Autolab => (
                vec![file("autograde-Makefile", template!("autolab.mk"))],
                template!("autolab.txt"),
            ),
            Target::Github => (
                vec![
                    file(
                        ".github/workflows/gridjudge.yml",
                        template!("github.yml"),
                    ),
                    file(".gridjudge/run.sh", template!("ci.sh")),
                ],
                template!("ci.txt"),
            ),
            Target::Gitlab => (
                vec![
                    file(".gitlab-ci.yml", template!("gitlab.yml")),
                    file(".gridjudge/run.sh", template!("ci.sh")),
                ],
                template!("ci.txt"),
            ),
        };
        // An upload's hidden folders are never taken for a solution.
        let is_beside_upload =
            !matches!(self.target, Target::Gradescope | Target::Aplus);
        let mut files =
            self.judge(if is_beside_upload { ".gridjudge/" } else { "" });
        if self.target == Target::Autolab {
            files = vec![File::new("autograde.tar", tar(&files))];
        }
        files.extend(own);
        let installer = match self.target {
            Target::Aplus => Some("install.sh"),
            Target::Gitlab => Some(".gridjudge/install.sh"),
            _ => None,
        };
        let installer = installer.filter(|_| !tools.releases.is_empty());
        files.extend(installer.map(|it| file(it, template!("install.sh"))));
        if self.target == Target::Gradescope {
            files.push(File::new("autograder.zip", zip(&files)));
        }
        let mut steps = self.render(steps, &tools);
        if self.target != Target::Autolab {
            for release in &tools.releases {
                steps += &format!("Students get {}.\n", release.name);
            }
        }
        (files, steps)
    }

    /// gridjudge and the assignment, less what the platform must not have.
    fn judge(&self, prefix: &str) -> Vec<File> {
        let (assignment, is_public) =
            (self.assignment, self.target.is_read_by_students());
        let mut files = vec![File::new(CONFIG, self.settings())];
        let under = |folder: &str, file: DataFile| {
            File::new(format!("{folder}/{}", file.path), file.bytes)
        };
        files.extend(
            assignment.provided_files().map(|it| under("provided", it)),
        );
        files.extend(
            (assignment.checker_files.iter().cloned())
                .map(|it| File::new(it.path, it.bytes)),
        );
        files.extend(assignment.translations.all().iter().map(|it| {
            File::new(format!("{LANGUAGES}/{}.ftl", it.locale), &it.text[..])
        }));
        if !is_public {
            files.extend(
                assignment
                    .starter
                    .iter()
                    .map(|it| under("starter", it.as_data())),
            );
            files.extend(
                assignment
                    .function_tests
                    .iter()
                    .map(|it| File::new(FUNCTION_TESTS, &it[..])),
            );
        }
        for case in
            self.cases.iter().filter(|it| !(is_public && it.is_hidden()))
        {
            let origin = match case {
                Case::Recorded(it) => it.origin,
                Case::Generated(..) if assignment.oracle.is_some() => {
                    Origin::Generated
                }
                Case::Generated(..) => continue,
            };
            let path = format!(
                "{}/{}.txt",
                origin.folder(),
                case.name().rsplit('/').next().unwrap_or_default()
            );
            files.extend(
                case.transcript(assignment.model())
                    .map(|it| File::new(path, it.to_file(""))),
            );
        }
        files.iter_mut().for_each(|file| {
            file.path.insert_str(0, &format!("{prefix}assignment/"))
        });
        files.push(File::new(
            format!("{prefix}gridjudge"),
            self.binary.bytes.clone(),
        ));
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
        let plain = |name: &str| {
            name.replace(
                |letter: char| {
                    !letter.is_ascii_alphanumeric() && !"._-".contains(letter)
                },
                "-",
            )
        };
        let quoted = |it: &String| serde_json::Value::from(&it[..]).to_string();
        let handin = if let [only] = &files[..] { only } else { "handin.zip" };
        let flags: String =
            self.flags.iter().map(|it| format!(" {it}")).collect();
        let values = context! {
            name => plain(&config.name).to_lowercase(),
            folder => plain(&self.folder),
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

fn mode(file: &File) -> u32 {
    if file.is_executable { 0o755 } else { 0o644 }
}

fn tar(files: &[File]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    let add = |file: &File| {
        let mut header = tar::Header::new_gnu();
        header.set_size(file.bytes.len() as u64);
        header.set_mode(mode(file));
        // `tar` warns of a time of 0.
        header.set_mtime(1 << 30);
        header.set_uid(0);
        header.set_gid(0);
        archive.append_data(&mut header, &file.path, &file.bytes[..])
    };
    files
        .iter()
        .try_for_each(add)
        .and_then(|()| archive.into_inner())
        .expect("memory can be written to")
}

fn zip(files: &[File]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for file in files {
        let options = zip::write::SimpleFileOptions::default()
            .unix_permissions(mode(file));
        archive.start_file(&file.path, options).expect("the names differ");
        archive.write_all(&file.bytes).expect("memory can be written to");
    }
    archive.finish().expect("memory can be written to").into_inner()
}
