//! All that one statement does, and the lines in which a transcript says so.

use std::fmt;

use super::Value;
use crate::support::text::count;

const PRINTS: &str = "prints";
const PRINTS_PART: &str = "starts a line with";
const READS: &str = "reads";
const RUNS_OUT: &str = "meets the end of input";
const CHANGES: &str = "changes";
const RETURNS: &str = "returns";
const RAISES: &str = "raises";

#[derive(Clone, Debug, Default)]
pub struct Answer {
    pub printed: String,
    pub lines_read: usize,
    /// Whether it has tried to read more than there was.
    pub runs_out: bool,
    pub changes: Vec<Change>,
    pub end: End,
}

/// An argument that holds something else after the call.
#[derive(Clone, Debug)]
pub struct Change {
    /// A variable, or `argument 2` for a literal.
    pub of: String,
    /// A transcript does not keep this.
    pub before: Option<Value>,
    pub after: Value,
}

#[derive(Clone, Debug, Default)]
pub enum End {
    #[default]
    Nothing,
    Returns(Value),
    Raises(Raised),
    /// No function takes these arguments. `found` has the signatures of those
    /// that there are.
    Lacks {
        name: String,
        found: Vec<String>,
    },
    /// The program has ended, or was stopped, in the middle of the statement.
    Unfinished,
}

#[derive(Clone, Debug, Default)]
pub struct Raised {
    /// Its class, and then those that this is derived from.
    pub kinds: Vec<String>,
    pub text: String,
    pub place: Option<(String, usize)>,
}

impl Raised {
    pub fn kind(&self) -> &str {
        self.kinds.first().map_or("", String::as_str)
    }
}

impl Change {
    /// Its position, if it is a literal that nothing else can look at.
    pub fn literal(&self) -> Option<usize> {
        self.of.strip_prefix("argument ")?.parse().ok()
    }
}

impl Answer {
    /// Reads one turn of a transcript. The error is a line that is no answer.
    pub fn parse(text: &str) -> Result<Answer, &str> {
        let mut answer = Answer::default();
        for line in text.lines().filter(|line| !line.trim().is_empty()) {
            answer.add(line).ok_or(line)?;
        }
        Ok(answer)
    }

    fn add(&mut self, line: &str) -> Option<()> {
        let after = |word: &str| {
            let rest = line.strip_prefix(word)?;
            rest.strip_prefix(' ').or(rest.is_empty().then_some(""))
        };
        if let Some(text) = after(PRINTS) {
            self.printed += &format!("{text}\n");
        } else if let Some(text) = after(PRINTS_PART) {
            self.printed += text;
        } else if let Some(lines) = after(READS) {
            self.lines_read = lines.split(' ').next()?.parse().ok()?;
        } else if after(RUNS_OUT).is_some() {
            self.runs_out = true;
        } else if let Some(change) = after(CHANGES) {
            let (of, value) = change.split_once(" to ")?;
            let (of, after) = (of.into(), Value::parse(value));
            self.changes.push(Change { of, before: None, after });
        } else if let Some(value) = after(RETURNS) {
            self.end = End::Returns(Value::parse(value));
        } else {
            let kinds = vec![after(RAISES)?.trim().into()];
            self.end = End::Raises(Raised { kinds, ..Raised::default() });
        }
        Some(())
    }

    /// Whether the line of a transcript tells of printed text.
    pub fn is_print(line: &str) -> bool {
        line.starts_with(PRINTS) || line.starts_with(PRINTS_PART)
    }

    pub fn result(&self) -> Option<&Value> {
        let End::Returns(value) = &self.end else { return None };
        Some(value)
    }

    pub fn raised(&self) -> Option<&Raised> {
        let End::Raises(raised) = &self.end else { return None };
        Some(raised)
    }

    pub fn has_value(&self) -> bool {
        self.result().is_some_and(|value| !value.is_null())
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for line in self.printed.split_inclusive('\n') {
            match line {
                "\n" => writeln!(out, "{PRINTS}")?,
                _ if line.ends_with('\n') => write!(out, "{PRINTS} {line}")?,
                _ => writeln!(out, "{PRINTS_PART} {line}")?,
            }
        }
        if self.lines_read > 0 {
            writeln!(out, "{READS} {}", count(self.lines_read, "line"))?;
        }
        if self.runs_out {
            writeln!(out, "{RUNS_OUT}")?;
        }
        for Change { of, after, .. } in &self.changes {
            writeln!(out, "{CHANGES} {of} to {after}")?;
        }
        match &self.end {
            End::Returns(value) => writeln!(out, "{RETURNS} {value}"),
            End::Raises(raised) => writeln!(out, "{RAISES} {}", raised.kind()),
            End::Nothing | End::Lacks { .. } | End::Unfinished => Ok(()),
        }
    }
}
