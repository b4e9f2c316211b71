//! Chooses what machine code finds in a variable that it has not initialised.
//!
//! Left to chance, that is often zero, and the mistake passes on one start and
//! fails on the next. So a test must pass with large positive and with large
//! negative numbers there, whether or not a server runs it.

use crate::dialogue::transcript::Transcript;
use crate::process::StackFill;
use crate::process::program::Program;

/// Among so many, a fault shows in several, and one fill for each will do.
const MANY_TESTS: usize = 500;
/// In kilobytes. A deep fill would double the time of each of so many tests.
const SHALLOW: usize = 32;

pub struct Stacks {
    fills: Vec<StackFill>,
    has_many_tests: bool,
}

impl Stacks {
    pub fn of(program: &Program, tests: usize) -> Stacks {
        let has_many_tests = tests >= MANY_TESTS;
        let kilobytes = if has_many_tests { SHALLOW } else { StackFill::DEEP };
        let fills = match program.takes_stack_fill() {
            true => StackFill::both_signs(kilobytes).to_vec(),
            false => vec![StackFill::ZEROS],
        };
        Stacks { fills, has_many_tests }
    }

    pub fn all(&self) -> &[StackFill] {
        &self.fills
    }

    /// Those on which a case has to pass. They are the same each time.
    pub fn for_case(&self, test: &Transcript) -> &[StackFill] {
        if !self.has_many_tests {
            return &self.fills;
        }
        let given = test.given();
        let bytes = given.texts().flat_map(|text| text.bytes());
        let at = bytes.map(usize::from).sum::<usize>() % self.fills.len();
        &self.fills[at..=at]
    }
}
