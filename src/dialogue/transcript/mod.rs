//! One whole run of a console program, and the file format that stores it.
//! `docs/transcripts.md` describes the format.

mod leniency;
mod matcher;
mod name;
mod parse;
mod pinned;
mod print;
mod sections;
mod setup;
mod sketch;
mod unseen;
mod varying;
mod whole;

use std::ops::Range;

use super::calls::{Answer, Declared};

pub use leniency::{Leniency, Numbers, Pattern, StatusRule, Tolerance};
pub use matcher::Matcher;
pub use parse::ParseError;
pub use pinned::{Pace, Pinned};
pub use setup::{
    Destination, Ending, Feed, Given, Setup, TestKind, TextFile, Written,
    is_file_name,
};
pub use sketch::{Close, Course, Sketch};
pub use unseen::{Forgiven, UnseenBlanks};
pub use varying::VaryingLine;
pub use whole::{Mismatch, Printout};

use crate::dialogue::Dialogue;

/// Typed as a line, Ctrl-D closes the input, as at a terminal.
pub const END_OF_INPUT: &str = "\u{4}";

/// A file's first line, less the format's version.
const HEADER: &str = "# gridjudge transcript, format";
const VERSION: u32 = 3;
/// A test with no clock is written in this, which earlier releases can read.
const VERSION_WITHOUT_CLOCK: u32 = 2;

/// What is typed and what is printed, from the program's start to its end.
///
/// Turn 0 is what the program prints before it reads. Turn `n` is its answer
/// to the `n`th typed line. If all lines are given at once, all that it prints
/// is in the last turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transcript {
    pub setup: Setup,
    /// `None` if it was not recorded, and then any ending passes.
    pub ending: Option<Ending>,
    /// Empty unless it is made of calls.
    pub declared: Declared,
    /// The reference's runs with its seed, and then with others. Empty if it
    /// has no seed, or if nothing is known of them.
    pub sketches: Vec<Sketch>,
    typed: Vec<String>,
    printed: Vec<String>,
    /// In order: the parts of all that is printed that may be any text.
    varying: Vec<Range<usize>>,
    leniency: Leniency,
}

impl Default for Transcript {
    fn default() -> Transcript {
        Transcript::opening(String::new())
    }
}

/// The line that a text ends with, which asks for the next input.
pub fn prompt_of(printed: &str) -> &str {
    printed.lines().rfind(|it| !it.trim().is_empty()).unwrap_or_default().trim()
}

impl Transcript {
    pub fn opening(text: String) -> Transcript {
        Transcript {
            setup: Setup::default(),
            ending: None,
            declared: Declared::default(),
            sketches: Vec::new(),
            typed: Vec::new(),
            printed: vec![text],
            varying: Vec::new(),
            leniency: Leniency::default(),
        }
    }

    /// A run that is no dialogue.
    pub fn at_once(given: Given, output: String) -> Transcript {
        let mut printed = vec![String::new(); given.typed.len()];
        printed.push(output);
        let Given { setup, typed } = given;
        Transcript { setup, typed, printed, ..Transcript::default() }
    }

    /// The same run, in which any ending passes unless `is_judged`.
    pub fn with_ending_if(self, is_judged: bool) -> Transcript {
        let is_judged = is_judged || self.kind() == TestKind::Calls;
        Transcript { ending: self.ending.filter(|_| is_judged), ..self }
    }

    pub fn kind(&self) -> TestKind {
        self.setup.kind()
    }

    /// Each statement and its answer, if it is made of calls. Text that may
    /// vary has a stand-in there.
    pub fn answers(&self) -> impl Iterator<Item = (&str, Answer)> {
        let matcher =
            (self.kind() == TestKind::Calls).then(|| Matcher::of(self));
        let mut at = self.printed[0].len();
        let turns = self.typed.iter().zip(&self.printed[1..]);
        turns.map_while(move |(statement, text)| {
            at += text.len();
            let pattern = matcher.as_ref()?.pattern(at - text.len()..at);
            Some((&statement[..], Answer::parse(&pattern).unwrap_or_default()))
        })
    }

    pub fn given(&self) -> Given {
        Given { setup: self.setup.clone(), typed: self.typed.clone() }
    }

    pub fn status(&self) -> i32 {
        self.ending.as_ref().map_or(0, |ending| ending.status)
    }

    /// Whether the last thing typed is the end of input.
    pub fn closes_input(&self) -> bool {
        self.typed.last().is_some_and(|line| line == END_OF_INPUT)
    }

    /// Whether the test stops at the end of input, with nothing more to print.
    /// The teacher's input ran out, so what a program does then is not judged.
    pub fn ends_unseen(&self) -> bool {
        self.setup.feed == Feed::LineByLine
            && self.closes_input()
            && self.last_printed().trim().is_empty()
    }

    /// By name, each with its text.
    pub fn files_written(&self) -> impl Iterator<Item = (&str, &Transcript)> {
        self.ending.iter().flat_map(Ending::files)
    }

    /// Each answer, each file that is written, and standard error.
    pub fn texts_written(&self) -> impl Iterator<Item = &str> {
        let written = self.ending.iter().flat_map(|ending| &ending.written);
        let written = written.map(|it| it.text.last_printed());
        self.printed.iter().map(String::as_str).chain(written)
    }

    pub fn push(&mut self, line: &str, answer: String) {
        self.typed.push(line.to_owned());
        self.printed.push(answer);
    }

    /// Adds to the last turn.
    pub fn print(&mut self, text: &str) {
        self.printed[self.typed.len()] += text;
    }

    /// Types the lines into a dialogue, for as long as it goes on.
    pub fn record(dialogue: &mut dyn Dialogue, input: &[String]) -> Transcript {
        let mut test = Transcript::opening(dialogue.opening().text);
        for line in input {
            let reply = dialogue.reply(line);
            test.push(line, reply.text);
            if reply.ended {
                break;
            }
        }
        test
    }

    pub fn last_printed(&self) -> &str {
        &self.printed[self.last_turn()]
    }

    /// The typed lines, without line ends.
    pub fn typed(&self) -> &[String] {
        &self.typed
    }

    /// The printed text of each turn; there is one more than typed lines.
    pub fn printed(&self) -> &[String] {
        &self.printed
    }

    pub fn last_turn(&self) -> usize {
        self.typed.len()
    }

    /// The run as far as the end of this turn.
    pub fn up_to(&self, turn: usize) -> Transcript {
        let typed = self.typed[..turn].to_vec();
        Transcript {
            setup: self.setup.clone(),
            typed,
            printed: self.printed[..=turn].to_vec(),
            ..Transcript::default()
        }
    }

    /// The first turn in which the other prints something else.
    pub fn first_difference(&self, other: &Transcript) -> Option<usize> {
        let turns = self.printed.len().max(other.printed.len());
        (0..turns).find(|&at| self.printed.get(at) != other.printed.get(at))
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn noise(rng: &mut ChaCha8Rng, pieces: &[&str]) -> String {
        let length = rng.random_range(0..6);
        (0..length).map(|_| *pieces.choose(rng).unwrap()).collect()
    }

    #[test]
    fn any_transcript_survives_printing_and_careless_editors() {
        let pieces = [
            "a", " ", "<", ">", "<<", ">>", "$", "#", "\\", "\t", "\r", "\x1b",
            "ä", "\u{a0}", "\u{feff}", "{", "\n",
        ];
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..3000 {
            let turns = rng.random_range(0..4);
            let one_line = &pieces[..pieces.len() - 1];
            let transcript = Transcript {
                typed: (0..turns).map(|_| noise(&mut rng, one_line)).collect(),
                printed: (0..=turns)
                    .map(|turn| match noise(&mut rng, &pieces) {
                        text if turn == 0 => format!("a{text}"),
                        text => text,
                    })
                    .collect(),
                ..Transcript::default()
            };
            let file = transcript.to_file("a comment\nof two lines");
            let lines = || file.lines();
            for saved in [
                file.clone(),
                file.trim_end().to_owned(),
                format!("\u{feff}{file}\n\n"),
                lines().map(|it| format!("{}\r\n", it.trim_end())).collect(),
                lines().map(|it| format!("{it}  \n")).collect::<String>(),
            ] {
                let read = Transcript::parse(saved.as_bytes());
                assert_eq!(read.as_ref(), Ok(&transcript), "{saved}");
            }
        }
    }

    #[test]
    fn a_malformed_file_gets_its_line() {
        for (body, line, cause) in [
            ("Name: <<Ada\n", 2, "has no closing"),
            ("ok\nName: <<Ada>> more\n", 3, "follows the typed"),
            ("ok\n\nName: Ada>>\n", 4, "has no opening"),
            ("C:\\dir\n", 2, "is not an escape"),
            ("# only a comment\n", 1, "is empty"),
        ] {
            let file = format!("{HEADER} 1\n{body}");
            let error = Transcript::parse(file.as_bytes()).unwrap_err();
            assert_eq!(error.line, line, "{body}");
            assert!(error.to_string().contains(cause), "{error}");
        }
        for (body, line, cause) in [
            ("@input\n1\n@outputs\n", 4, "is not a section"),
            ("@status 0\n@status 1\n", 3, "twice"),
            ("@status 1\n@ending any\n", 3, "no place beside"),
            ("@ending any\n@stderr\n", 3, "no place beside"),
            ("@ending well\n", 2, "`@ending any`"),
            ("@clock today\n", 2, "2026-03-01T09:30:00Z"),
            ("@clock 2026-03-01T09:30:00Z\n@seed -1\n", 3, "whole number"),
            ("@seed 1\n", 2, "after `@clock`"),
            ("@clock 2026-03-01T09:30:00Z\n@seeds\n1 ends\n", 3, "rerecord"),
            ("@status one\n", 2, "from 0 to 255"),
            ("@file ../a\n", 2, "inside"),
            ("@arguments 'a\n", 2, "quote"),
            ("@arguments a\nb\n", 3, "`@dialogue`"),
            ("@input\n<<1>>\n", 2, "only in the dialogue"),
            ("Name: <<a>>\n@output\nb\n", 3, "not both"),
        ] {
            let file = format!("{HEADER} 2\n{body}");
            let error = Transcript::parse(file.as_bytes()).unwrap_err();
            assert_eq!(error.line, line, "{body}");
            assert!(error.to_string().contains(cause), "{error}");
        }
        let error = |file: &str| {
            Transcript::parse(file.as_bytes()).unwrap_err().to_string()
        };
        assert!(error("Hello\n").contains("must be"));
        assert!(error(&format!("{HEADER} 4\nHello\n")).contains("newer"));
    }
}

#[cfg(test)]
mod properties;
