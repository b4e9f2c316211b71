//! One change to the marks, as `marking.jsonl` stores it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Stamps;
use crate::assignment::Points;
use crate::support::digest::random_id;
use crate::support::text::quote;

#[derive(Clone, Serialize, Deserialize)]
pub struct Entry {
    pub format: u32,
    pub id: String,
    /// The entries that its author had in view. If two entries are for one
    /// thing and neither is replaced, they disagree.
    pub replaces: Vec<String>,
    pub by: String,
    pub time: String,
    /// Empty for what concerns the whole class.
    pub student: String,
    /// The stamp of the sources, or of the test, that it was made for.
    pub upload: String,
    pub item: Item,
    pub value: Value,
    /// The assignment's name. Entries of earlier releases have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub assignment: Option<String>,
    /// Whether it was typed in a marks file, whose name `by` then is.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_from_a_file: bool,
    /// For a comment on lines, the submission's other comments that its author
    /// had in view. Entries of earlier releases do not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub beside: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub made_for: Option<MadeFor>,
    /// What the criterion's exercise was worth. A sheet can change that, and
    /// a deduction then means something else.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub out_of: Option<Points>,
}

/// Who had the student's id at the time.
#[derive(Clone, Serialize, Deserialize)]
pub struct MadeFor {
    pub name: String,
    /// Unlike the entry's own, it is there even if a row did not say.
    pub upload: String,
}

/// A thing that can be given a value.
#[derive(
    Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Item {
    /// Takes a verdict. The empty id is for a comment on the whole.
    Criterion(String),
    /// Takes a place.
    Comment(String),
    /// Is ticked to dismiss it.
    Hint(String),
    /// Takes words. It is the class's, as are those below.
    Words(String),
    /// Takes a verdict.
    Cause(String),
    /// Is ticked once it has been read.
    Pair(String, String),
    /// A generated test, which takes a ruling.
    Test(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Value {
    /// What was there has been taken back.
    Nothing,
    Ticked,
    Verdict(Verdict),
    Place(Place),
    Words(Words),
    Ruling(Ruling),
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
pub enum Ruling {
    /// The test is right, and failing it costs points
    Keep,
    /// Nobody loses points for the test
    Drop,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    pub deduction: Option<Points>,
    pub comment: String,
}

/// Where a comment stands in a student's code.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// The id of what it says, which other places may share.
    pub words: String,
    pub file: String,
    pub line: usize,
    pub last_line: usize,
    /// The first line's text, to find it again in a later upload.
    pub source: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Words {
    pub criterion: String,
    pub text: String,
    pub cost: Points,
    /// Whether it is offered for other students.
    pub is_saved: bool,
}

impl Entry {
    /// For the whole class, by nobody, and replacing nothing.
    pub fn new(item: Item, value: Value, assignment: &str) -> Entry {
        Entry {
            format: item.format(),
            id: random_id(),
            replaces: Vec::new(),
            by: String::new(),
            time: jiff::Timestamp::now().strftime("%FT%TZ").to_string(),
            student: String::new(),
            upload: String::new(),
            item,
            value,
            assignment: Some(assignment.to_owned()),
            is_from_a_file: false,
            beside: None,
            made_for: None,
            out_of: None,
        }
    }

    /// Whether it prices, or points into, other sources than these, or was
    /// made for other points.
    pub fn is_stale(&self, stamps: &Stamps) -> bool {
        let matters = self.value.cost().is_some()
            || matches!(self.value, Value::Place(_));
        let both = self.out_of.zip(stamps.points_around(&self.item));
        let is_rescaled = both.is_some_and(|(then, now)| then != now);
        let is_for_other = !self.upload.is_empty() && !stamps.has(&self.upload);
        matters && (is_rescaled || is_for_other)
    }
}

impl Verdict {
    /// Whether the two can both hold.
    pub fn fits(&self, other: &Verdict) -> bool {
        let both = self.deduction.zip(other.deduction);
        both.is_none_or(|(own, theirs)| own == theirs)
    }

    pub fn join(&mut self, other: &Verdict) {
        self.deduction = self.deduction.or(other.deduction);
        if !self.comment.contains(&other.comment) {
            let both = format!("{}\n{}", self.comment, other.comment);
            self.comment = both.trim().to_owned();
        }
    }
}

impl Item {
    pub fn is_for_the_class(&self) -> bool {
        matches!(
            self,
            Item::Words(_) | Item::Cause(_) | Item::Pair(..) | Item::Test(_)
        )
    }

    /// The first format that has it, so that a colleague with an earlier
    /// gridjudge can read all that is older.
    pub fn format(&self) -> u32 {
        if matches!(self, Item::Test(_)) { 2 } else { 1 }
    }
}

impl Value {
    pub fn cost(&self) -> Option<Points> {
        match self {
            Value::Verdict(verdict) => verdict.deduction,
            Value::Words(words) => Some(words.cost),
            Value::Nothing
            | Value::Ticked
            | Value::Place(_)
            | Value::Ruling(_) => None,
        }
    }

    pub fn with_text(&self, text: String) -> Value {
        match self.clone() {
            Value::Verdict(old) => {
                Value::Verdict(Verdict { comment: text, ..old })
            }
            Value::Words(old) => Value::Words(Words { text, ..old }),
            other => other,
        }
    }

    /// What the student will read.
    pub fn text(&self) -> &str {
        match self {
            Value::Verdict(verdict) => &verdict.comment,
            Value::Words(words) => &words.text,
            Value::Nothing
            | Value::Ticked
            | Value::Place(_)
            | Value::Ruling(_) => "",
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Ruling(Ruling::Keep) => return out.write_str("keep"),
            Value::Ruling(Ruling::Drop) => return out.write_str("drop"),
            _ => {}
        }
        let cost = self.cost().map(|points| format!("−{points}"));
        let text = (!self.text().is_empty()).then(|| quote(self.text()));
        let cost = cost.map(|cost| match self {
            Value::Words(words) if !words.criterion.is_empty() => {
                format!("{cost} from `{}`", words.criterion)
            }
            _ => cost,
        });
        out.write_str(&Vec::from_iter(cost.into_iter().chain(text)).join(", "))
    }
}

impl From<Verdict> for Value {
    fn from(verdict: Verdict) -> Value {
        match verdict == Verdict::default() {
            true => Value::Nothing,
            false => Value::Verdict(verdict),
        }
    }
}
