//! `gridjudge record`.

use std::io::{self, BufRead, IsTerminal};
use std::path::PathBuf;

use super::run_flags::TimeoutFlag;
use super::{Status, inform, warn, write_to};
use crate::assignment::{Assignment, CONFIG, Origin};
use crate::cli::error::{Error, Result};
use crate::dialogue::transcript::END_OF_INPUT;
use crate::reference::{Recorder, ReferenceError, place};
use crate::support::text::{count, printable};
use crate::support::{console, save};

const MOST_LINES: usize = 10_000;

const EXAMPLES: &str = "\
Examples:
  gridjudge record my-game quick-win
  printf '5\\nquit\\n' | gridjudge record my-game tricky --hidden

Play the game to its end.";

/// Play a game against the reference, and save it as a transcript
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A folder with an assignment.toml
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// The name of the game
    #[arg(value_parser = name)]
    name: String,

    /// Tell students only whether they pass it
    #[arg(long)]
    hidden: bool,

    /// Replace a transcript of that name
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    timeout: TimeoutFlag,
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
pub fn load(folder: &std::path::Path) -> Result<Assignment> {
    let path = if folder.ends_with(CONFIG) {
        folder.to_owned()
    } else {
        folder.join(CONFIG)
    };
    Ok(Assignment::load(&path)?)
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let assignment = load(&arguments.folder)?;
    let origin = if arguments.hidden { Origin::Hidden } else { Origin::Open };
    let path = assignment
        .folder
        .join(origin.folder())
        .join(format!("{}.txt", arguments.name));
    if path.exists() && !arguments.force {
        return Err(Error::Usage(format!(
            "{} is there already. Choose another name, or add --force",
            path.display()
        )));
    }
    let recorder = Recorder::of(&assignment, arguments.timeout.get())?;
    let mut keyboard = Keyboard::default();
    let game = recorder.play(&mut |printed, has_ended| {
        let shown = write_to(io::stdout(), &printable(printed));
        let line = shown
            .and_then(|()| (!has_ended).then(|| keyboard.line()).transpose());
        line.map_err(|error| ReferenceError::Player(error.into()))
    })?;
    if keyboard.has_more() {
        warn(&format!(
            "the game ended {}, so the lines after those were not used",
            place(game.typed())
        ));
    }
    let (game, warnings) = recorder.settle(game)?;
    warnings.iter().for_each(|it| warn(it));
    save::file(&path, game.to_file(""))?;
    inform(&format!(
        "Saved {}, with {}.",
        printable(&path.to_string_lossy()),
        count(game.last_turn(), "typed line")
    ));
    Ok(Status::Passed)
}

/// Standard input, typed or piped.
#[derive(Default)]
struct Keyboard {
    /// Opened after the first prompt is shown, since that waits for a line.
    input: Option<Box<dyn BufRead>>,
    lines: usize,
}

impl Keyboard {
    fn line(&mut self) -> Result<String> {
        self.lines += 1;
        if self.lines > MOST_LINES {
            return Err(Error::Usage(format!(
                "the game is over the limit of {MOST_LINES} lines. Record a \
                 shorter one"
            )));
        }
        let line = self.read().map_err(|cause| {
            Error::Usage(format!(
                "cannot read what is typed: {cause}. Try again"
            ))
        })?;
        if !io::stdin().is_terminal() {
            let echo = printable(line.as_deref().unwrap_or_default());
            write_to(io::stdout(), &(echo + "\n"))?;
        }
        Ok(line.unwrap_or(END_OF_INPUT.into()))
    }

    fn read(&mut self) -> io::Result<Option<String>> {
        let input = match &mut self.input {
            Some(input) => input,
            none => none.insert(console::decoded(io::stdin().lock())?),
        };
        console::read_line(input)
    }

    fn has_more(&mut self) -> bool {
        let is_piped = self.lines > 0 && !io::stdin().is_terminal();
        is_piped
            && self
                .read()
                .is_ok_and(|it| it.is_some_and(|typed| !typed.is_empty()))
    }
}
