//! What the teacher gives the reference to read: typed, piped or in a file.

use std::io::{self, BufRead, IsTerminal, Read};
use std::path::Path;

use super::{warn, write_to};
use crate::cli::error::{Error, Result};
use crate::dialogue::transcript::END_OF_INPUT;
use crate::support::console;
use crate::support::text::{self, printable};
use crate::upload::read_at_most;

const MOST_LINES: usize = 10_000;
/// Of all that is piped in at once, and of each file.
const MOST_BYTES: u64 = 1 << 20;

/// Standard input, typed or piped.
#[derive(Default)]
pub struct Keyboard {
    /// Opened after the first prompt is shown, since that waits for a line.
    input: Option<Box<dyn BufRead>>,
    lines: usize,
    lacks_last_line_end: bool,
}

impl Keyboard {
    pub fn line(&mut self) -> Result<String> {
        self.lines += 1;
        if self.lines > MOST_LINES {
            return Err(Error::Usage(format!(
                "the test is over the limit of {MOST_LINES} lines. Record a \
                 shorter one"
            )));
        }
        let line = self.read().map_err(unreadable)?;
        if !io::stdin().is_terminal() {
            let echo = printable(line.as_deref().unwrap_or_default());
            write_to(io::stdout(), &(echo + "\n"))?;
        }
        Ok(line.unwrap_or(END_OF_INPUT.into()))
    }

    /// All that is piped in.
    pub fn all(self) -> Result<String> {
        let mut bytes = Vec::new();
        io::stdin()
            .take(MOST_BYTES + 1)
            .read_to_end(&mut bytes)
            .map_err(unreadable)?;
        let bytes = Some(bytes).filter(|it| it.len() as u64 <= MOST_BYTES);
        decoded("the input", bytes)
    }

    fn read(&mut self) -> io::Result<Option<String>> {
        let input = match &mut self.input {
            Some(input) => input,
            none => none.insert(console::decoded(io::stdin().lock())?),
        };
        let rest = input.fill_buf()?;
        if !rest.is_empty() {
            self.lacks_last_line_end = !rest.contains(&b'\n');
        }
        console::read_line(input)
    }

    pub fn has_more(&mut self) -> bool {
        let is_piped = self.lines > 0 && !io::stdin().is_terminal();
        is_piped
            && self
                .read()
                .is_ok_and(|it| it.is_some_and(|typed| !typed.is_empty()))
    }

    pub fn lacks_last_line_end(&self) -> bool {
        self.lacks_last_line_end
    }
}

fn unreadable(cause: io::Error) -> Error {
    Error::Usage(format!("cannot read what is typed: {cause}. Try again"))
}

pub fn read_text(path: &Path) -> Result<String> {
    decoded(&path.to_string_lossy(), read_at_most(path, MOST_BYTES)?)
}

/// `bytes` is `None` if there were too many.
fn decoded(name: &str, bytes: Option<Vec<u8>>) -> Result<String> {
    let bytes = bytes.ok_or_else(|| {
        let megabytes = MOST_BYTES >> 20;
        Error::Usage(format!(
            "{name} is over the limit of {megabytes} MB. Make it smaller"
        ))
    })?;
    let text = text::decode(&bytes);
    if text.contains('\0') {
        return Err(Error::Usage(format!(
            "{name} is not text. A file that is the same in every test can \
             go in the assignment's `provided` folder"
        )));
    } else if !text::is_unicode(&bytes) {
        warn(&text::assumed_encoding(text::escape_line(name)).to_string());
    }
    Ok(text)
}
