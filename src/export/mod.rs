//! The files that run an assignment on a grading platform.

mod binary;
mod copy;
mod error;
mod folder;
mod gradescope;
pub mod kit;

use std::io::{Cursor, Write};

use itertools::Itertools;
use minijinja::{Environment, context};

pub use binary::Binary;
pub use copy::SheetCopy;
pub use error::ExportError;
pub use folder::replace;
pub use gradescope::Metadata;

use crate::assignment::Sheet;
use crate::language;
use crate::language::installation::Installation;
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
    pub copy: SheetCopy<'a>,
    pub binary: Binary,
    /// For gridjudge on the platform.
    pub flags: Vec<String>,
    /// The export's own folder.
    pub folder: String,
}

/// What the languages that a submission may be in need.
fn installation_for(sheet: &Sheet) -> Installation {
    let assignments = sheet.exercises.iter().map(|it| &it.assignment);
    let languages = assignments.clone().flat_map(|it| {
        it.config
            .language()
            .map_or(language::LANGUAGES.into(), |only| vec![only])
    });
    let languages = languages.unique_by(|language| language.name());
    let mut tools: Installation =
        languages.map(|any| any.installation()).collect();
    let tests = assignments.flat_map(|it| it.task().unit_tests);
    for (_, runner) in tests
        .filter_map(language::of_tests)
        .unique_by(|(_, runner)| runner.name)
    {
        tools.packages.extend(runner.packages);
        tools.fedora_packages.extend(runner.fedora_packages);
    }
    tools
}

impl Target {
    pub fn is_read_by_students(self) -> bool {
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
        let tools = installation_for(self.copy.sheet);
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

    /// gridjudge and the sheet, less what the platform must not have.
    fn judge(&self, prefix: &str) -> Vec<DataFile> {
        let mut files = self.copy.files();
        for file in &mut files {
            file.path = format!("{prefix}assignment/{}", file.path);
        }
        files.push(file(&format!("{prefix}gridjudge"), &self.binary.bytes[..]));
        files
    }

    fn render(&self, template: &str, tools: &Installation) -> String {
        let sheet = self.copy.sheet;
        // A student may leave out any exercise of a sheet, so it comes as a
        // zip.
        let files =
            sheet.alone().map_or(&[][..], |it| &it.config.submission.files);
        let mut configs =
            sheet.exercises.iter().map(|it| &it.assignment.config);
        let is_odd = |letter: char| {
            !letter.is_ascii_alphanumeric() && !"._-".contains(letter)
        };
        let quoted = |it: &String| serde_json::Value::from(&it[..]).to_string();
        let handin = if let [only] = files { only } else { "handin.zip" };
        let flags: String =
            self.flags.iter().map(|it| format!(" {it}")).collect();
        let has_own_tools =
            configs.any(|it| it.language() == Some(language::OTHER));
        let mut cases = self.copy.cases.iter().flatten();
        let values = context! {
            name => sheet.name.replace(is_odd, "-").to_lowercase(),
            folder => self.folder.replace(is_odd, "-"),
            points => sheet.rubric.as_ref().map(|it| it.points.to_string()),
            files => Vec::from_iter(files.iter().map(quoted)),
            handin => handin,
            packages => tools.packages.join(" "),
            fedora_packages => tools.fedora_packages.join(" "),
            has_own_tools,
            releases => minijinja::value::Serde(&tools.releases),
            has_hidden => cases.any(|case| case.is_hidden()),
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
