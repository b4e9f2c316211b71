//! One whole run of a console program, and the file format that stores it.
//! `docs/transcripts.md` describes the format.

mod lenient;
mod parse;
mod print;

use std::ops::Range;

pub use lenient::Leniency;
pub use parse::ParseError;

use crate::dialogue::Dialogue;

/// Typed as a line, Ctrl-D closes the input, as at a terminal.
pub const END_OF_INPUT: &str = "\u{4}";

/// A file's first line, less the format's version.
const HEADER: &str = "# gridjudge transcript, format";
const VERSION: u32 = 1;

/// What is typed and what is printed, from the program's start to its end.
///
/// Turn 0 is what the program prints before it reads. Turn `n` is its answer
/// to the `n`th typed line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transcript {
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
            typed: Vec::new(),
            printed: vec![text],
            varying: Vec::new(),
            leniency: Leniency::default(),
        }
    }

    pub fn push(&mut self, line: &str, answer: String) {
        self.typed.push(line.to_owned());
        self.printed.push(answer);
    }

    /// Types the lines into a dialogue, for as long as it goes on.
    pub fn record(dialogue: &mut dyn Dialogue, input: &[String]) -> Transcript {
        let mut game = Transcript::opening(dialogue.opening().text);
        for line in input {
            let reply = dialogue.reply(line);
            game.push(line, reply.text);
            if reply.ended {
                break;
            }
        }
        game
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
        let error = |file: &str| {
            Transcript::parse(file.as_bytes()).unwrap_err().to_string()
        };
        assert!(error("Hello\n").contains("must be"));
        assert!(error(&format!("{HEADER} 2\nHello\n")).contains("newer"));
    }
}

#[cfg(test)]
mod properties;
