//! An assignment: its settings, its transcripts and the files that it
//! provides. A built-in one is an ordinary folder, compiled in.

mod compare;
mod config;
mod demands;
mod folder;
mod input_rule;
mod kinds;
mod locale;
mod messages;
mod opinions;
mod points;
mod program_name;
mod reference;
mod rubric;
mod rule;
mod sheet;
mod skip;
mod unit_tests;
mod withheld;
mod wordings;

use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

pub use compare::{Allowances, Compare};
pub use config::Config;
pub use demands::{Demands, Feature};
pub use folder::{
    LARGEST_FILE, built_in_files, built_in_names, files_without_clutter,
};
pub use input_rule::{InputRule, Sorted, Span, Ties};
pub use locale::{LANGUAGES, Locale, Translations, title_id};
pub use opinions::Opinion;
pub use points::Points;
pub use reference::{Beyond, PromptValues, Reference, is_installed, is_path};
pub use rubric::{
    AttemptPolicy, Criterion, Function, Late, MemoryRole, Rubric, Rules,
};
pub use rule::{Basis, Rule, RunRule, SourceRule};
pub use sheet::{EXERCISES, Exercise, ExerciseName, Sheet, is_anybody_s};
pub use unit_tests::{UNIT_TESTS, UnitTestFile};
pub use withheld::Withheld;
pub use wordings::Wordings;

use crate::dialogue::model::Model;
use crate::dialogue::transcript::{
    ParseError, TestKind, Transcript, is_file_name,
};
use crate::language::calls::Interface;
use crate::language::{FUNCTION_TESTS, Task, known_sources};
use crate::support::files::DataFile;
use crate::support::message::Message;
use crate::support::text::{self, quote};
use crate::upload::{Saved, SourceFile, UploadError};
use folder::{Entry, Folder};

pub const CONFIG: &str = "assignment.toml";
/// Starts the name of a hidden transcript.
pub const HIDDEN_PREFIX: &str = "hidden/";

#[derive(Default)]
pub struct Assignment {
    /// As it was named.
    pub folder: PathBuf,
    /// The teacher's reference, once it has been started.
    pub oracle: Option<Box<dyn Model>>,
    pub config: Config,
    /// The text that `config` was read from.
    pub settings: String,
    pub transcripts: Vec<NamedTranscript>,
    /// Open and frozen tests with a hidden one's input, which are not used.
    pub copies_of_hidden: Vec<NamedTranscript>,
    /// Whether its tests are made from another program than its reference, so
    /// that those in `skip` need not be among them.
    pub may_lack_skipped: bool,
    /// Sources that every submission is built with, and may not change.
    pub provided: Vec<SourceFile>,
    /// The provided files that are not text, or are in folders.
    provided_data: Vec<DataFile>,
    /// Its files that are not Unicode.
    in_assumed_encoding: Vec<PathBuf>,
    /// What students start from.
    pub starter: Vec<SourceFile>,
    /// The source of a program that tests each function alone.
    pub function_tests: Option<String>,
    /// What its calls ask for, if it has any.
    pub interface: Option<Interface>,
    /// The files of the unit tests, which are among the transcripts.
    unit_tests: Vec<SourceFile>,
    /// Whether no test runs a solution as a program.
    is_library: bool,
    /// Whether its reference does nothing by itself.
    is_reference_a_library: bool,
    /// The files that `compare.checker` names.
    pub checker_files: Vec<DataFile>,
    pub allowances: Allowances,
    pub translations: Translations,
}

#[derive(Clone)]
pub struct NamedTranscript {
    pub name: String,
    pub transcript: Transcript,
    pub origin: Origin,
    /// Its file, and the comments in that.
    pub path: PathBuf,
    pub comment: String,
}

impl Hash for NamedTranscript {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.name, &self.transcript, self.origin).hash(state);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    Open,
    /// Students learn only that they fail it.
    Hidden,
    /// Made from the reference: just now, for an export, or to be frozen.
    Generated,
}

impl Origin {
    pub fn folder(self) -> &'static str {
        match self {
            Origin::Open => "transcripts",
            Origin::Hidden => "hidden",
            Origin::Generated => "generated",
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum AssignmentError {
    #[error(
        "`{}` is not an assignment. Name a built-in one ({}), or a folder \
         with an {CONFIG}",
        .0.display(),
        built_in_names().join(", ")
    )]
    Unknown(PathBuf),
    #[error(transparent)]
    Unreadable(#[from] UploadError),
    #[error(
        "{} is over the limit of {megabytes} MB. Make it smaller, or remove it",
        path.display()
    )]
    TooLarge { path: PathBuf, megabytes: u64 },
    #[error("{}:{line}: {problem}", path.display())]
    Malformed { path: PathBuf, line: usize, problem: String },
    #[error(
        "{}: the rules of the game give another answer {place}. Correct the \
         transcript, or remove `model` from {CONFIG} to judge by transcripts \
         alone",
        path.display()
    )]
    AgainstTheRules { path: PathBuf, place: String },
    #[error(
        "{} has nothing to judge by. Save a run with `gridjudge record`, or \
         add a .txt file to its `transcripts` folder",
        .0.display()
    )]
    Empty(PathBuf),
    #[error("{} has changed, or is gone. Import it again with --force, or \
        remove its entry from tests.toml", .0.display())]
    ChangedTests(PathBuf),
    #[error(
        "`compare.checker` needs `{0}`, which is not in the assignment's \
         folder. Put it there, so that an export can take it along"
    )]
    NoChecker(String),
    #[error(
        "there are no words in the language `{0}`. Choose `en` or `fi`, or add \
         {LANGUAGES}/{0}.ftl to the assignment"
    )]
    NoWords(Locale),
    #[error(
        "{} is a sheet of exercises, and this needs a single assignment. Name \
         the folder of one of its exercises",
        .0.display()
    )]
    IsSheet(PathBuf),
    #[error("there is no exercise {name}: {all}")]
    NoSuchExercise { name: String, all: String },
    #[error("{}", .0.join("\n"))]
    InExercises(Vec<String>),
}

impl AssignmentError {
    /// A mistake so many bytes into a file's text.
    fn at(path: &Path, text: &str, at: usize, problem: String) -> Self {
        let before = text.bytes().take(at);
        let line = 1 + before.filter(|&byte| byte == b'\n').count();
        AssignmentError::Malformed { path: path.to_owned(), line, problem }
    }
}

/// Covers all that decides what is found in a submission.
impl Hash for Assignment {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Taken apart, so that a new field cannot be forgotten here.
        let Assignment {
            folder: _,
            oracle: _,
            config: _,
            settings,
            transcripts,
            copies_of_hidden: _,
            may_lack_skipped: _,
            provided,
            provided_data,
            in_assumed_encoding: _,
            starter,
            function_tests,
            interface: _,
            unit_tests,
            is_library: _,
            is_reference_a_library: _,
            checker_files,
            allowances: _,
            translations: _,
        } = self;
        (without_lateness(settings), transcripts, provided, provided_data)
            .hash(state);
        (starter, function_tests, unit_tests, checker_files).hash(state);
    }
}

/// The settings less their comments, and less those that are applied only after
/// a submission has been examined.
fn without_lateness(settings: &str) -> String {
    let mut table: toml::Table = settings.parse().unwrap_or_default();
    table.remove("language");
    if let Some(toml::Value::Table(rubric)) = table.get_mut("rubric") {
        rubric.retain(|key, _| key != "late" && key != "attempt");
    }
    table.to_string()
}

impl Assignment {
    /// Enough to find a solution by, where stored results have no more.
    pub fn with_only(config: Config) -> Assignment {
        Assignment { config, ..Assignment::default() }
    }

    /// The error for what stands so many bytes into its settings.
    pub fn mistake_at(&self, at: usize, problem: String) -> AssignmentError {
        AssignmentError::at(
            &self.folder.join(CONFIG),
            &self.settings,
            at,
            problem,
        )
    }

    /// Loads a built-in assignment by its name, or a folder by its path.
    pub fn load(name: &Path) -> Result<Assignment, AssignmentError> {
        Assignment::load_with(name, true)
    }

    /// `import` does without the unit tests, since it may be mending those.
    pub fn load_with(
        name: &Path,
        has_unit_tests: bool,
    ) -> Result<Assignment, AssignmentError> {
        let folder = Folder::find(name);
        let config = folder
            .file(CONFIG)?
            .ok_or_else(|| AssignmentError::Unknown(name.into()))?;
        let source =
            |entry: &Entry| known_sources().read(entry.name(), &entry.bytes);
        let (binary, provided): (Vec<_>, Vec<_>) =
            (folder.files_in("provided")?.into_iter())
                .partition(|it| text::decode(&it.bytes).contains('\0'));
        let binary = binary
            .into_iter()
            .map(|it| DataFile { path: it.name(), bytes: it.bytes });
        let settings = text::decode(&config.bytes);
        if sheet::lists_exercises(&settings) {
            return Err(AssignmentError::IsSheet(config.path));
        }
        let tests = folder.file(FUNCTION_TESTS)?;
        let parsed = Config::parse(&config.path, &settings)?;
        let above = name.parent().filter(|_| name.ends_with(CONFIG));
        let mut assignment = Assignment {
            settings,
            folder: above.unwrap_or(name).to_owned(),
            provided: provided.iter().map(source).collect(),
            provided_data: binary
                .chain(folder.files_below("provided")?)
                .collect(),
            starter: folder.files_in("starter")?.iter().map(source).collect(),
            function_tests: tests.map(|entry| text::decode(&entry.bytes)),
            translations: Translations::read(&folder)?,
            ..Assignment::with_only(parsed)
        };
        assignment.translations.require(&assignment.config.locale)?;
        assignment.checker_files = assignment.read_checker(&folder)?;
        assignment.note_encoding(&config);
        for origin in [Origin::Open, Origin::Hidden, Origin::Generated] {
            for entry in &folder.files_in(origin.folder())? {
                let ending = entry.path.extension().unwrap_or_default();
                if ending.eq_ignore_ascii_case("txt") {
                    let test = assignment.parse_transcript(entry, origin)?;
                    assignment.transcripts.push(test);
                    assignment.note_encoding(entry);
                }
            }
        }
        if has_unit_tests && matches!(folder, Folder::OnDisk(_)) {
            assignment.load_unit_tests()?;
        }
        assignment.set_aside_copies_of_hidden();
        assignment.settle_kinds()?;
        match assignment.is_game() {
            true => assignment.prefer_exact_blank_space(),
            false => assignment.allow_differences(),
        }
        Ok(assignment)
    }

    /// Unless its settings say otherwise.
    pub fn prefer_exact_blank_space(&mut self) {
        self.config.compare.exact_blank_space.get_or_insert(true);
        self.allow_differences();
    }

    fn allow_differences(&mut self) {
        let transcripts = self.transcripts.iter().map(|it| &it.transcript);
        self.allowances = self.config.compare.allowances(transcripts);
        self.add_tests(Vec::new());
    }

    /// What is asked of each function follows from all the tests together.
    pub fn add_tests(&mut self, more: Vec<NamedTranscript>) {
        self.transcripts.extend(more);
        let tests = self.transcripts.iter().map(|it| &it.transcript);
        self.allowances.settle_contracts(tests, &self.config.compare);
        for NamedTranscript { transcript, .. } in &mut self.transcripts {
            *transcript = self.allowances.on_stored(std::mem::take(transcript));
        }
    }

    /// An export takes the checker along, so its files must be in the folder.
    fn read_checker(
        &self,
        folder: &Folder,
    ) -> Result<Vec<DataFile>, AssignmentError> {
        let mut files = Vec::new();
        for word in self.config.compare.checker.iter().flat_map(|it| &it.0) {
            let path = word.trim_start_matches("./");
            let entry = is_file_name(path).then(|| folder.file(path));
            match entry.transpose()?.flatten() {
                Some(Entry { bytes, .. }) => {
                    files.push(DataFile { path: path.into(), bytes });
                }
                None if word.starts_with('.') => {
                    return Err(AssignmentError::NoChecker(word.clone()));
                }
                None => {}
            }
        }
        Ok(files)
    }

    /// The settings in `[reference]`, or their defaults if there is none.
    pub fn reference(&self) -> &Reference {
        static NONE: LazyLock<Reference> = LazyLock::new(Reference::default);
        self.config.reference.as_ref().unwrap_or(&NONE)
    }

    pub fn is_frozen(&self) -> bool {
        self.reference().frozen
    }

    /// Takes out the frozen tests, so that new ones are made. Returns their
    /// files.
    pub fn thaw(&mut self) -> Vec<PathBuf> {
        if let Some(reference) = &mut self.config.reference {
            reference.frozen = false;
        }
        let is_frozen =
            |test: &mut NamedTranscript| test.origin == Origin::Generated;
        let used = self.transcripts.extract_if(.., is_frozen);
        let unused = self.copies_of_hidden.extract_if(.., is_frozen);
        used.chain(unused).map(|test| test.path).collect()
    }

    /// Whether it is one of the two games, as opposed to a teacher's own.
    pub fn is_game(&self) -> bool {
        self.config.model.is_some()
    }

    /// The transcripts that students may see, and that tests are made from.
    pub fn examples(&self) -> impl Iterator<Item = &Transcript> + Clone {
        let open =
            self.transcripts.iter().filter(|it| it.origin == Origin::Open);
        open.map(|it| &it.transcript)
            .filter(|it| it.kind() != TestKind::UnitTest)
    }

    /// Whether generated tests judge the exit status, files and standard error.
    /// Unless an example shows those, the handout may not ask for any.
    pub fn judges_endings(&self) -> bool {
        !self.is_game() && self.examples().any(|run| run.ending.is_some())
    }

    /// Whether any of its transcripts judges those, even a hidden one.
    pub fn has_recorded_ending(&self) -> bool {
        self.transcripts.iter().any(|test| test.transcript.ending.is_some())
    }

    fn note_encoding(&mut self, entry: &Entry) {
        if !text::is_unicode(&entry.bytes) {
            let inside = entry.path.strip_prefix(&self.folder);
            self.in_assumed_encoding.push(inside.unwrap_or(&entry.path).into());
        }
    }

    /// All that `provided` holds, as a program finds it.
    pub fn provided_files(&self) -> impl Iterator<Item = DataFile> {
        self.task().provided_files()
    }

    /// As much of it as a language needs to find and build a solution.
    pub fn task(&self) -> Task<'_> {
        let Config { name, submission, build, .. } = &self.config;
        Task {
            name,
            wanted: &submission.files,
            settings: build,
            provided: &self.provided,
            provided_data: &self.provided_data,
            function_tests: self.function_tests.as_deref(),
            reference_file: self.reference().file(),
            is_reference_a_library: self.is_reference_a_library,
            needs_main: !self.is_library,
            interface: self.interface.as_ref(),
            unit_tests: &self.unit_tests,
        }
    }

    pub fn is_provided(&self, path: &str) -> bool {
        self.provided.iter().any(|file| file.path == path)
            || self.provided_data.iter().any(|file| file.path == path)
    }

    /// Whether some test gives a file of this name, or expects one.
    pub fn is_file_of_a_test(&self, path: &str) -> bool {
        self.transcripts.iter().any(|NamedTranscript { transcript, .. }| {
            transcript.setup.has_file(path)
                || transcript.files_written().any(|(name, _)| name == path)
        })
    }

    /// With no tests, every program would pass.
    pub fn require_tests(&self) -> Result<(), AssignmentError> {
        let has_tests = !self.transcripts.is_empty() || self.model().is_some();
        let plays = |it: &Rubric| {
            [Rule::Transcripts, Rule::Behaviour, Rule::UnitTests]
                .into_iter()
                .any(|rule| it.has(rule))
        };
        match has_tests || !self.config.rubric.as_ref().is_none_or(plays) {
            true => Ok(()),
            false => Err(AssignmentError::Empty(self.folder.clone())),
        }
    }

    pub fn model(&self) -> Option<&dyn Model> {
        self.oracle.as_deref().or(self.config.model.map(|name| name.model()))
    }

    /// What the teacher should know about its files and its reference.
    pub fn warnings(&self) -> Vec<Message> {
        let own =
            self.in_assumed_encoding.iter().map(|it| it.display().to_string());
        let provided = (self.provided.iter())
            .filter(|file| file.saved == Saved::InAssumedEncoding)
            .map(|file| format!("provided/{}", file.path));
        let files = own
            .chain(provided)
            .map(|it| text::assumed_encoding(text::escape_line(it)));
        let of_tests = self.oracle.iter().flat_map(|it| it.warnings());
        files.chain(of_tests).chain(self.warnings_of_skips()).collect()
    }

    /// Reads a transcript from outside the assignment's folder.
    pub fn read_transcript(
        &self,
        path: &Path,
    ) -> Result<NamedTranscript, AssignmentError> {
        self.read_test(
            &path.display().to_string(),
            Entry::read(path)?.bytes,
            Origin::Open,
        )
    }

    /// A test that is none of its own.
    pub fn read_test(
        &self,
        name: &str,
        bytes: Vec<u8>,
        origin: Origin,
    ) -> Result<NamedTranscript, AssignmentError> {
        let read =
            self.parse_transcript(&Entry { path: name.into(), bytes }, origin)?;
        let transcript = self.allowances.on_stored(read.transcript);
        let name = name.to_owned();
        Ok(NamedTranscript { name, transcript, ..read })
    }

    fn parse_transcript(
        &self,
        entry: &Entry,
        origin: Origin,
    ) -> Result<NamedTranscript, AssignmentError> {
        let path = entry.path.clone();
        let transcript =
            Transcript::parse(&entry.bytes).map_err(|error: ParseError| {
                let (line, problem) = (error.line, error.to_string());
                AssignmentError::Malformed { path: path.clone(), line, problem }
            })?;
        if let Some(game) = self.config.model
            && let Some(place) = disagreement(game.model(), &transcript)
        {
            return Err(AssignmentError::AgainstTheRules { path, place });
        }
        let prefix = if origin == Origin::Hidden { HIDDEN_PREFIX } else { "" };
        let stem = path.file_stem().unwrap_or_default();
        let name = format!("{prefix}{}", stem.display());
        let text = text::decode(&entry.bytes);
        let comments =
            text.lines().filter_map(|it| it.strip_prefix('#')).skip(1);
        let comment = comments.map(str::trim).collect::<Vec<_>>().join("\n");
        Ok(NamedTranscript { name, transcript, origin, path, comment })
    }
}

/// A transcript that the rules contradict, or that stops before the game is
/// over, would fail every correct program.
fn disagreement(model: &dyn Model, transcript: &Transcript) -> Option<String> {
    // One line more shows whether the reference is still reading.
    let typed = [transcript.typed(), &[String::new()]].concat();
    let turn = model.transcript(&typed).first_difference(transcript)?;
    Some(match turn.checked_sub(1).map(|at| transcript.typed().get(at)) {
        None => "before the first typed line".to_owned(),
        Some(Some(line)) => format!("to typed line {turn}, {}", quote(line)),
        Some(None) => "at its end, where the game is not over yet".to_owned(),
    })
}

#[cfg(test)]
mod properties;
