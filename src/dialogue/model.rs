//! What the judge asks of a game's rules, or of a teacher's program. This is
//! the only link: `check` knows no game, and a game knows no process.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::dialogue::transcript::{Given, Transcript};
use crate::support::message::Message;

/// The lines typed into a program, from its start.
pub type Input = Vec<String>;

/// Some of which may be costly to work out.
pub type Inputs<'a> = Box<dyn Iterator<Item = Given> + 'a>;

/// A game's rules or a teacher's program, put to work on judging programs.
///
/// Where a method takes `input` and speaks of an answer, that is the answer
/// to the last line of `input`.
pub trait Model: Send + Sync {
    /// What the reference prints for input that `finish` has given.
    fn transcript(&self, input: &[String]) -> Transcript;

    /// The input carried on to a legal end, or `None` if any of it is left
    /// open by the course. Every graded test passes through here.
    fn finish(&self, input: &[String]) -> Option<Input>;

    /// Tests that look for faults, the most telling first.
    fn scenarios(&self, search: Search) -> Vec<Scenario>;

    /// Simpler inputs that may show the same fault, the boldest first. Each
    /// must be a step towards an end, so that shrinking stops.
    fn simpler(&self, run: &Given) -> Inputs<'_>;

    /// The whole test that starts so, or `None` as for `finish`.
    fn whole_test(&self, start: &Given) -> Option<Transcript> {
        let input =
            self.finish(&start.typed).filter(|_| start.setup.is_plain());
        Some(self.transcript(&input?))
    }

    /// What the teacher should know about the tests so far.
    fn warnings(&self) -> Vec<Message> {
        Vec::new()
    }

    /// Why the tests so far are not those that a sound machine would have made.
    fn breakdown(&self) -> Option<String> {
        None
    }

    /// False for a model that only knows what is printed. It has nothing to
    /// add to the methods below.
    fn knows_meaning(&self) -> bool {
        true
    }

    /// Whole tests on what the course leaves open. They only ever give notes.
    fn open_scenarios(&self) -> Vec<Scenario> {
        Vec::new()
    }

    /// Other ways to behave that pass, each with its note.
    fn dialects(&self) -> &'static [Dialect] {
        &[]
    }

    /// What is wrong with the *meaning* of an answer, read with tolerance for
    /// spelling and layout. `None` leaves the difference to the text alone.
    fn diagnose(&self, _input: &[String], _answer: &str) -> Option<Diagnosis> {
        None
    }

    /// The input may hold a line that should make no difference, such as a
    /// refused move. If shrinking cannot remove that line, it is the cause, and
    /// this diagnosis replaces the fault's own.
    fn blame_earlier_line(
        &self,
        _input: &[String],
        _fault: &Message,
    ) -> Option<Diagnosis> {
        None
    }

    /// The test without the line that failed at `turn` and those like it, so
    /// that the lines behind it still get run.
    fn go_around(&self, _input: &[String], _turn: usize) -> Option<Input> {
        None
    }

    /// What the last line answers, to tell one crash from another.
    fn stage(&self, _input: &[String]) -> Option<Stage> {
        None
    }

    /// The board after the input, once there is one.
    fn board(&self, _input: &[String]) -> Option<Diagram> {
        None
    }

    /// A name for a line that the reference prints, for use in a cause.
    /// `None` for a line of the board.
    fn line_name(&self, _line: &str) -> Option<&'static str> {
        None
    }
}

/// Where, and how hard, to look for faults.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Search {
    pub seed: u64,
    /// From 1; the random tests grow in proportion.
    pub effort: usize,
}

impl Search {
    pub const DEFAULT: Search = Search { seed: 0, effort: 1 };
}

/// A made-up test. It may stop short of its end.
pub struct Scenario {
    pub name: String,
    pub input: Input,
}

impl Scenario {
    pub fn new(name: impl ToString, lines: &[impl ToString]) -> Scenario {
        let input = lines.iter().map(ToString::to_string).collect();
        Scenario { name: name.to_string(), input }
    }

    /// Names the tests `family-1`, `family-2` and so on.
    pub fn family(
        family: &str,
        tests: impl IntoIterator<Item = Input>,
    ) -> Vec<Scenario> {
        let named = |(number, input)| Scenario {
            name: format!("{family}-{number}"),
            input,
        };
        (1..).zip(tests).map(named).collect()
    }

    /// Takes from each family in turn, so that a run that is cut short has
    /// seen some of all.
    pub fn interleave(families: Vec<Vec<Scenario>>) -> Vec<Scenario> {
        let mut all: Vec<_> =
            families.into_iter().flat_map(|it| (0..).zip(it)).collect();
        all.sort_by_key(|&(rank, _)| rank);
        all.into_iter().map(|(_, scenario)| scenario).collect()
    }
}

/// A point in the dialogue.
pub struct Stage {
    /// For use in a cause.
    pub name: &'static str,
    /// Mistakes that make a crash here no surprise.
    pub hazards: Vec<Cause>,
}

/// A way to differ from the reference that is no fault.
pub struct Dialect {
    pub model: &'static dyn Model,
    pub note: fn() -> Message,
}

/// The stable name of a kind of mistake, the same in any program.
#[derive(
    Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Cause(String);

impl Cause {
    pub fn named(name: impl Into<String>) -> Cause {
        Cause(name.into())
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

/// What is wrong with one answer.
#[derive(Clone, Debug)]
pub struct Diagnosis {
    pub cause: Cause,
    /// A sentence or two that a first-year student can act on.
    pub summary: Message,
    pub diagram: Option<Diagram>,
    /// Mistakes that would give this symptom too. If the program is known to
    /// make one of them, this is no finding of its own.
    pub explained_by: Vec<Cause>,
    /// Whether the program still agrees with the model's state, so that its
    /// later answers can be judged.
    pub in_step: bool,
}

impl Diagnosis {
    pub fn new(
        cause: impl Into<Cause>,
        summary: impl Into<Message>,
    ) -> Diagnosis {
        Diagnosis {
            cause: cause.into(),
            summary: summary.into(),
            diagram: None,
            explained_by: Vec::new(),
            in_step: false,
        }
    }

    pub fn unless(mut self, cause: impl Into<Cause>) -> Diagnosis {
        self.explained_by.push(cause.into());
        self
    }

    pub fn in_step(mut self) -> Diagnosis {
        self.in_step = true;
        self
    }
}

/// A board with some cells marked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagram {
    /// A character for each cell; `.` is empty.
    pub rows: Vec<String>,
    pub marked: Vec<MarkedCell>,
}

/// A cell as players count it, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MarkedCell {
    pub row: usize,
    pub column: usize,
}
