//! One value of the input, wherever it comes, and the rule for it.

use serde::{Deserialize, Serialize};

use super::links::{Link, Relation};
use super::numbers::Numbers;
use super::texts::Texts;
use crate::assignment::{Beyond, Sorted, Ties};

/// Its position among the places of the rules.
pub type PlaceId = usize;

#[derive(Clone, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
pub enum Scalar {
    Number(f64),
    Text(String),
}

/// One decision in the making of an input.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pick {
    pub place: PlaceId,
    pub value: Scalar,
    /// Whether it is taken even if the rule does not allow it.
    pub is_forced: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Place {
    pub name: String,
    pub role: Role,
    pub domain: Domain,
    /// Some of the examples' values, each once.
    pub seen: Vec<Scalar>,
    /// Values that have been found fair, although the rule did not have them.
    pub also: Vec<Scalar>,
    pub links: Vec<Link>,
    /// The place whose pick starts a new list of this one's values.
    pub counter: Option<PlaceId>,
    /// Whether that pick is the very number of them, and not the side of a
    /// square or the like.
    pub is_counted_exactly: bool,
    /// Whether an example has more than one value here.
    pub is_repeated: bool,
    pub sorted: Sorted,
    pub is_distinct: bool,
    /// `None` leaves it to the examples.
    pub ties: Option<Ties>,
    /// Whether it is not understood, and so is always as in some example.
    pub is_pinned: bool,
    /// Whether the teacher has set its rule.
    pub is_corrected: bool,
    /// The same for how it goes with other values.
    pub has_given_order: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Value,
    /// A number that says how many of something follow.
    Count,
    /// How many items a list has. It is not written.
    Length,
    /// The word that decides what follows it.
    Command,
    /// Which of several forms comes. It is not written.
    Variant,
    /// The first line of a table, which is never changed.
    Header,
    /// What ends a list.
    EndMark,
    /// Whether a line of the teacher's is typed, and which.
    TeachersLine,
    /// Which call comes next, or which object it is given.
    Step,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Domain {
    Numbers(Numbers),
    Texts(Texts),
    Choice {
        words: Vec<String>,
        /// What else the reference looks for here.
        others: Vec<String>,
    },
}

impl Scalar {
    pub fn number(&self) -> Option<f64> {
        let Scalar::Number(number) = self else { return None };
        Some(*number)
    }

    pub fn text(&self) -> Option<&str> {
        let Scalar::Text(text) = self else { return None };
        Some(text)
    }

    /// A number itself, or the length of a text.
    pub fn measure(&self) -> f64 {
        match self {
            Scalar::Number(number) => *number,
            Scalar::Text(text) => text.chars().count() as f64,
        }
    }
}

impl Pick {
    pub fn new(place: PlaceId, value: Scalar) -> Pick {
        Pick { place, value, is_forced: false }
    }
}

impl Place {
    pub fn new(name: String, role: Role, domain: Domain) -> Place {
        Place {
            name,
            role,
            domain,
            seen: Vec::new(),
            also: Vec::new(),
            links: Vec::new(),
            counter: None,
            is_counted_exactly: false,
            is_repeated: false,
            sorted: Sorted::No,
            is_distinct: false,
            ties: None,
            is_pinned: false,
            is_corrected: false,
            has_given_order: false,
        }
    }

    pub fn numbers(&self) -> Option<&Numbers> {
        let Domain::Numbers(numbers) = &self.domain else { return None };
        Some(numbers)
    }

    /// Empty unless it is a choice.
    pub fn words(&self) -> &[String] {
        let Domain::Choice { words, .. } = &self.domain else { return &[] };
        words
    }

    pub fn counts(&self) -> bool {
        matches!(self.role, Role::Count | Role::Length)
    }

    pub fn is_fixed(&self) -> bool {
        match &self.domain {
            Domain::Numbers(numbers) => numbers.low == numbers.high,
            Domain::Texts(_) => false,
            Domain::Choice { words, .. } => words.len() == 1,
        }
    }

    /// The earlier place that fixes its value, or its length if it is a text.
    pub fn equal_to(&self) -> Option<PlaceId> {
        let is_equal =
            |link: &&Link| matches!(link.relation, Relation::Equal(_));
        self.links.iter().find(is_equal).map(|link| link.to)
    }

    /// Whether such a value would go against what the teacher has set.
    pub fn forbids(&self, kind: Beyond) -> bool {
        match kind {
            Beyond::OtherOrder | Beyond::RepeatedKeys => self.has_given_order,
            Beyond::Unlisted => false,
            _ => self.is_corrected,
        }
    }

    /// How the value goes beyond the rule, whatever the other values are.
    pub fn breach(&self, value: &Scalar) -> Option<Beyond> {
        match (&self.domain, value) {
            (Domain::Numbers(numbers), &Scalar::Number(number)) => {
                let kind = numbers.breach(number)?;
                Some(match kind {
                    _ if !self.counts() => kind,
                    _ if number < 0.0 => Beyond::NegativeCount,
                    _ if number == 0.0 => Beyond::NoItems,
                    _ if self.role == Role::Count => kind,
                    _ if numbers.high == 1.0 => Beyond::MoreLines,
                    _ => Beyond::OtherLength,
                })
            }
            (Domain::Texts(texts), Scalar::Text(text)) => texts.breach(text),
            (Domain::Choice { words, others }, Scalar::Text(text)) => {
                match () {
                    () if words.contains(text) => None,
                    () if others.contains(text) => Some(Beyond::NewWords),
                    () if words
                        .iter()
                        .any(|it| it.eq_ignore_ascii_case(text)) =>
                    {
                        Some(Beyond::LetterCase)
                    }
                    () => Some(Beyond::UnknownWord),
                }
            }
            _ => Some(Beyond::TextForNumber),
        }
    }

    pub fn written(&self, value: &Scalar) -> String {
        match (value, self.numbers()) {
            (&Scalar::Number(number), Some(numbers)) => numbers.written(number),
            (Scalar::Number(number), None) => number.to_string(),
            (Scalar::Text(text), _) => text.clone(),
        }
    }
}

impl Domain {
    pub fn choice(words: Vec<String>) -> Domain {
        Domain::Choice { words, others: Vec::new() }
    }

    pub(super) fn admit(&mut self, value: &Scalar) {
        match (self, value) {
            (Domain::Numbers(numbers), &Scalar::Number(number)) => {
                numbers.admit(number);
            }
            (Domain::Texts(texts), Scalar::Text(text)) => texts.admit(text),
            (Domain::Choice { words, others }, Scalar::Text(text))
                if !words.contains(text) =>
            {
                others.retain(|other| other != text);
                words.push(text.clone());
            }
            _ => {}
        }
    }
}
