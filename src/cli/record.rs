//! `gridjudge record`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::keyboard::{Keyboard, read_text};
use super::run_flags::{TimeoutFlag, word};
use super::{Status, inform, warn, write_to};
use crate::assignment::{Assignment, CONFIG, Origin};
use crate::cli::error::{Error, Result};
use crate::dialogue::transcript::{
    Given, Setup, TestKind, TextFile, Transcript, is_file_name,
};
use crate::reference::{Opening, Recorder, ReferenceError, place};
use crate::support::save;
use crate::support::text::{count, printable};

const EXAMPLES: &str = "\
Examples:
  gridjudge record nim quick-win
  printf '5\\nquit\\n' | gridjudge record nim tricky --hidden
  gridjudge record words two --call 'anagrams(\"tame\", \"meta\")'
  gridjudge record report sorted --file marks.csv -- marks.csv --sort

Go on until the program ends. Ctrl-D ends its input.";

/// Run the reference, and save that run as an example
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A folder with an assignment.toml
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// The name of the example
    #[arg(value_parser = name)]
    name: String,

    /// A text file to copy into the program's folder; may be repeated
    #[arg(long = "file", value_name = "PATH")]
    files: Vec<PathBuf>,

    /// A statement that calls the reference's functions; may be repeated
    #[arg(
        long = "call",
        value_name = "CODE",
        conflicts_with = "words",
        allow_hyphen_values = true
    )]
    calls: Vec<String>,
    /// The program's arguments
    #[arg(last = true, value_name = "ARG")]
    words: Vec<String>,

    #[command(flatten)]
    saving: SaveFlags,

    #[command(flatten)]
    timeout: TimeoutFlag,
}

#[derive(clap::Args)]
pub struct SaveFlags {
    /// Tell students only whether they pass it
    #[arg(long)]
    pub hidden: bool,

    /// Replace a test of that name
    #[arg(long)]
    pub force: bool,
}

impl SaveFlags {
    pub fn folder(&self, assignment: &Assignment) -> PathBuf {
        let origin = if self.hidden { Origin::Hidden } else { Origin::Open };
        assignment.folder.join(origin.folder())
    }

    pub fn path(&self, assignment: &Assignment, name: &str) -> Result<PathBuf> {
        let path = self.folder(assignment).join(format!("{name}.txt"));
        if path.exists() && !self.force {
            return Err(Error::Usage(format!(
                "{} is there already. Add --force to replace it",
                path.display()
            )));
        }
        Ok(path)
    }
}

fn name(text: &str) -> Result<String, &'static str> {
    let name = text.strip_suffix(".txt").unwrap_or(text);
    let is_plain = name.starts_with(char::is_alphanumeric)
        && name.len() <= 100
        && name.chars().all(|it| it.is_alphanumeric() || "-_. ".contains(it));
    is_plain
        .then(|| name.to_owned())
        .ok_or("use up to 100 letters, digits, `-` and `_`, as in quick-win")
}

/// The folder itself, even if a built-in assignment has its name.
pub fn load(folder: &Path) -> Result<Assignment> {
    Ok(Assignment::load(&settings_in(folder))?)
}

pub fn settings_in(folder: &Path) -> PathBuf {
    if folder.ends_with(CONFIG) {
        folder.to_owned()
    } else {
        folder.join(CONFIG)
    }
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let assignment = load(&arguments.folder)?;
    let path = arguments.saving.path(&assignment, &arguments.name)?;
    let setup = arguments.setup()?;
    let timeout = arguments.timeout.get();
    let (test, warnings) = match &arguments.calls[..] {
        [] => {
            let recorder =
                Recorder::of(&assignment.of_kind(TestKind::Console), timeout)?;
            let test = run_test(&recorder, recorder.pinned(setup.clone()))
                .inspect_err(|_| warn_of_missing_file(&assignment, &setup))?;
            recorder.settle(test)?
        }
        calls => super::calls::record(&assignment, setup, calls, timeout)?,
    };
    warnings.iter().for_each(|it| warn(it));
    save_transcript(&path, &test)?;
    inform(&format!(
        "Saved {}, with {}.",
        printable(&path.to_string_lossy()),
        contents(&test)
    ));
    tell_of_copies(&load(&arguments.folder)?);
    Ok(Status::Passed)
}

fn run_test(recorder: &Recorder, setup: Setup) -> Result<Transcript> {
    let input = match recorder.opening(&setup)? {
        Opening::Prompts => return dialogue(recorder, setup),
        Opening::ReadsInSilence if io::stdin().is_terminal() => {
            // Its answers have been shown while the teacher typed.
            let input = dialogue(recorder, setup.clone())?.given().input();
            return Ok(recorder.run(&Given::at_once(setup, &input))?);
        }
        Opening::ReadsInSilence => Keyboard::default().all()?,
        Opening::Ends => String::new(),
    };
    shown(recorder.run(&Given::at_once(setup, &input))?)
}

/// A test that does not name such a file starts without it, even if one lies
/// beside the reference.
fn warn_of_missing_file(assignment: &Assignment, setup: &Setup) {
    let mut files = assignment.examples().flat_map(|it| &it.setup.files);
    if let Some(file) = files.find(|file| !setup.has_file(&file.name)) {
        warn(&format!(
            "other tests start with {}, and this one without. If it needs \
             that, give it with --file",
            printable(&file.name)
        ));
    }
}

pub fn tell_of_copies(assignment: &Assignment) {
    let copies = &assignment.copies_of_hidden;
    if let Some(first) = copies.first() {
        warn(&format!(
            "a test that is hidden is hidden everywhere, so gridjudge leaves \
             out {} with the same input, such as {}",
            count(copies.len(), "other test"),
            printable(&first.path.to_string_lossy())
        ));
    }
}

/// Refuses one that could not be read back.
pub fn save_transcript(path: &Path, test: &Transcript) -> Result<()> {
    let text = test.to_file("");
    if text.len() as u64 > crate::assignment::LARGEST_FILE {
        return Err(Error::Usage(format!(
            "{} would be over the limit of {} MB. Use less input",
            path.display(),
            crate::assignment::LARGEST_FILE >> 20
        )));
    }
    Ok(save::file(path, text)?)
}

impl Arguments {
    fn setup(&self) -> Result<Setup> {
        if self.words.iter().any(|it| it.contains('\n')) {
            return Err(Error::usage(
                "an argument is one line. Remove its line break",
            ));
        }
        let mut setup =
            Setup { arguments: self.words.clone(), ..Setup::default() };
        for path in &self.files {
            let name = word(path.file_name().unwrap_or_default());
            let text = read_text(path)?;
            if !is_file_name(&name) || setup.has_file(&name) {
                return Err(Error::Usage(format!(
                    "{} needs a plain name that no other --file has. Rename it",
                    path.display()
                )));
            }
            setup.files.push(TextFile { name, text });
        }
        let is_elsewhere = |word: &&String| {
            Path::new(word).is_file()
                && !setup.has_file(word.trim_start_matches("./"))
                && self.files.iter().any(|file| file == Path::new(word))
        };
        if let Some(word) = self.words.iter().find(is_elsewhere) {
            return Err(Error::Usage(format!(
                "the program finds {word} in its own folder. Give only the \
                 last part of that path as its argument"
            )));
        }
        let is_outside = |word: &&String| {
            Path::new(word).is_file()
                && !is_file_name(word.trim_start_matches("./"))
        };
        if let Some(word) = self.words.iter().find(is_outside) {
            warn(&format!(
                "programs run in a sandbox, and cannot open {}. To let them \
                 read it, give it with --file, and its name as the argument",
                printable(word)
            ));
        }
        Ok(setup)
    }
}

fn dialogue(recorder: &Recorder, setup: Setup) -> Result<Transcript> {
    let mut keyboard = Keyboard::default();
    let test = recorder.run_test(&setup, &mut |printed, has_ended| {
        let shown = write_to(io::stdout(), &on_screen(printed));
        let line = shown
            .and_then(|()| (!has_ended).then(|| keyboard.line()).transpose());
        line.map_err(|error| ReferenceError::Keyboard(error.into()))
    })?;
    if keyboard.has_more() {
        warn(&format!(
            "the program ended {}, so the lines after those were not used",
            place(&test.given())
        ));
    } else if keyboard.lacks_last_line_end() {
        warn("the last line had no line end, and got one, as typed lines do");
    }
    Ok(test)
}

pub fn on_screen(text: &str) -> String {
    text.split('\n').map(printable).collect::<Vec<_>>().join("\n")
}

fn shown(run: Transcript) -> Result<Transcript> {
    let stderr = run.ending.as_ref().and_then(|it| it.stderr());
    let mut text = run.last_printed().to_owned()
        + stderr.map_or("", Transcript::last_printed);
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    write_to(io::stdout(), &on_screen(&text))?;
    Ok(run)
}

/// "2 arguments, 1 typed line, exit status 1".
fn contents(test: &Transcript) -> String {
    let written = test.files_written().count();
    let counts = [
        (test.setup.arguments.len(), "argument"),
        (test.setup.files.len(), "given file"),
        (
            test.last_turn(),
            if test.kind().is_console() { "typed line" } else { "call" },
        ),
        (written, "written file"),
    ];
    let mut parts: Vec<String> = counts
        .into_iter()
        .filter(|it| it.0 > 0)
        .map(|(number, noun)| count(number, noun))
        .collect();
    parts.extend(
        (test.status() != 0).then(|| format!("exit status {}", test.status())),
    );
    parts.extend(test.setup.pinned.map(|_| "a clock and a seed".into()));
    if parts.is_empty() { "no input".into() } else { parts.join(", ") }
}
