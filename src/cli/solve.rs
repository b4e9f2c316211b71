//! `gridjudge solve`.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::value_parser;

use super::{Status, Stream, complain, inform, warn};
use crate::cli::error::{Error, Result};
use crate::games::binairo::forms::{Form, Reader};
use crate::games::binairo::rules::{Puzzle, Rules};
use crate::support::console;
use crate::support::text::count;
use crate::upload::unreadable;

/// After so many, the file is hardly a list of puzzles.
const MOST_FAULTS: usize = 20;

const EXAMPLES: &str = "\
Examples:
  gridjudge solve puzzles.txt
  gridjudge solve --input rows --output rows grid.txt
  echo 6x6:CAddDCHAbg | gridjudge solve --count --limit 2
  echo 6x6:CAddDCHAbg | gridjudge solve --convert --output course

Each puzzle gets one answer: `none` if it has no solution, and `invalid` if it
is malformed. Exit status: 0, or 2 if any is malformed.";

/// Solve Binairo puzzles of any even size up to 30
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The puzzles [default: standard input]
    file: Option<PathBuf>,

    /// `rows` reads a row a line. The other forms are told apart by their look
    #[arg(long, value_name = "FORM", default_value = "line")]
    input: Form,

    /// The form of the solutions
    #[arg(long, value_name = "FORM", default_value = "line")]
    #[arg(conflicts_with_all = ["count", "rate"])]
    output: Form,

    /// Print the number of solutions instead
    #[arg(long, group = "task")]
    count: bool,

    /// Stop counting at N, and print `N+`
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    #[arg(value_parser = value_parser!(u64).range(1..))]
    limit: u64,

    /// Print the difficulty instead, or `none` or `several`
    #[arg(long, group = "task")]
    rate: bool,

    /// Print the puzzles unsolved, in the form of --output
    #[arg(long, group = "task")]
    convert: bool,

    /// Add the third rule: no two rows alike, and no two columns
    #[arg(long)]
    distinct_lines: bool,

    /// Print the seconds that each puzzle takes on standard error
    #[arg(long)]
    time: bool,
}

/// The puzzles of one input, and what has come of them so far.
struct Batch<'a> {
    arguments: &'a Arguments,
    name: &'a Path,
    reader: Reader,
    out: Stream,
    lines: usize,
    areas: Vec<usize>,
    faults: usize,
    loss: Option<&'static str>,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let file = arguments.file.as_deref().filter(|it| *it != "-");
    let name = file.unwrap_or("standard input".as_ref());
    let mut input = open(file).map_err(|cause| unreadable(name, cause))?;
    let (reader, out) = (Reader::new(arguments.input), Stream::default());
    let mut batch = Batch {
        arguments,
        name,
        reader,
        out,
        lines: 0,
        areas: Vec::new(),
        faults: 0,
        loss: None,
    };
    while batch.out.is_read()
        && let Some(line) = console::read_whole_line(&mut input)
            .map_err(|cause| unreadable(name, cause))?
    {
        // Old Macs end lines with a carriage return alone.
        for line in line.trim_end_matches('\r').split('\r') {
            batch.lines += 1;
            batch.take(line)?;
        }
    }
    batch.finish()
}

fn open(file: Option<&Path>) -> io::Result<Box<dyn BufRead>> {
    if let Some(path) = file {
        return console::decoded(BufReader::new(File::open(path)?));
    }
    if io::stdin().is_terminal() {
        inform("Type or paste puzzles. Ctrl-D ends.");
    }
    console::decoded(io::stdin().lock())
}

impl Batch<'_> {
    fn take(&mut self, line: &str) -> Result<()> {
        let Some(read) = self.reader.read(line) else { return Ok(()) };
        match read.map_err(|it| it.to_string()).and_then(|it| self.answer(it)) {
            Ok(answer) => self.out.write(&answer),
            Err(cause) => self.refuse(&cause),
        }
    }

    fn answer(&mut self, mut puzzle: Puzzle) -> Result<String, String> {
        let arguments = self.arguments;
        puzzle.rules =
            puzzle.rules.max(Rules::with_third(arguments.distinct_lines));
        arguments.output.check_side(puzzle.board.side())?;
        self.areas.push(puzzle.board.shape().area());
        if arguments.convert {
            self.loss = self.loss.or(arguments.output.loss(puzzle.rules));
        }
        let start = Instant::now();
        let answer = arguments.answer(puzzle);
        if arguments.time {
            inform(&format!("{:.9}", start.elapsed().as_secs_f64()));
        }
        Ok(answer)
    }

    fn refuse(&mut self, cause: &str) -> Result<()> {
        let name = self.name.display();
        let message = format!("{name}, line {}: {cause}", self.lines);
        complain(&crate::support::text::escape(message));
        self.faults += 1;
        self.out.write(&self.arguments.word("invalid"))?;
        if self.faults < MOST_FAULTS {
            return Ok(());
        }
        Err(Error::Usage(format!(
            "stopped after {MOST_FAULTS} malformed puzzles. Check that {name} \
             is the right input"
        )))
    }

    fn finish(mut self) -> Result<Status> {
        if self.out.is_read() {
            self.take("")?;
        }
        self.warn_of_doubts();
        Ok(match self.faults {
            0 => Status::Passed,
            _ => Status::CouldNotJudge,
        })
    }

    fn warn_of_doubts(&self) {
        if let Some(loss) = self.loss {
            warn(loss);
        }
        let puzzles = self.areas.len();
        if puzzles + self.faults == 0 {
            warn("the input has no puzzles");
        } else if self.arguments.input != Form::Rows
            && self.areas.iter().all(|&it| it == puzzles)
            && self.faults == 0
        {
            warn(&format!(
                "read {} of {puzzles} cells each. If they are the rows of one, \
                 add --input rows",
                count(puzzles, "puzzle")
            ));
        }
    }
}

impl Arguments {
    fn answer(&self, puzzle: Puzzle) -> String {
        if self.count {
            let found = puzzle.count_solutions(self.limit);
            return format!(
                "{found}{}\n",
                if found == self.limit { "+" } else { "" }
            );
        }
        if self.rate {
            return match puzzle.count_solutions(2) {
                0 => self.word("none"),
                1 => self.word(&puzzle.difficulty().to_string()),
                _ => self.word("several"),
            };
        }
        let board = if self.convert {
            Some(puzzle.board)
        } else {
            puzzle.solutions().next()
        };
        let written = board.map(|board| {
            self.output.write(&Puzzle { board, rules: puzzle.rules })
        });
        written.unwrap_or_else(|| self.word("none"))
    }

    /// An answer that takes a board's place.
    fn word(&self, word: &str) -> String {
        format!("{word}\n{}", if self.output == Form::Rows { "\n" } else { "" })
    }
}
