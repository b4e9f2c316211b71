//! Decides whether an answer is right, by what all the tests show of its
//! function.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::{Answer, Change, End, Value, callee};
use crate::dialogue::transcript::{Leniency, Numbers, Transcript};

/// A function whose results all stay below this power of ten has small units.
const TINY: i32 = -3;

/// Each set has the names of functions.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Contracts {
    /// What any other returns is of no interest.
    with_results: BTreeSet<String>,
    changing: BTreeSet<String>,
    /// These may do as they like with their arguments.
    free: BTreeSet<String>,
    /// These may return a positive number and change nothing, as one that packs
    /// an array does, and one that counts its changes does not.
    packing: BTreeSet<String>,
    /// By function, the power of ten of its largest result.
    magnitudes: BTreeMap<String, i32>,
    signatures: Vec<String>,
}

/// The first way in which an answer is wrong.
pub enum Difference {
    /// In what is returned or raised.
    End,
    Printed,
    LinesRead,
    /// With the argument as it should be, and as it is if that has changed.
    Change {
        argument: Box<Change>,
        due: Value,
        given: Option<Value>,
    },
}

impl Contracts {
    /// A reference that returns a value, and on the way uses up a literal, may
    /// only be careless. A test that passes it a variable asks for the change.
    pub fn of<'a>(
        tests: impl Iterator<Item = &'a Transcript>,
        free_arguments: &[String],
    ) -> Contracts {
        let mut contracts = Contracts::default();
        let mut meant = BTreeSet::new();
        for test in tests {
            contracts.signatures.extend(test.declared.lines.iter().cloned());
            for (statement, answer) in test.answers() {
                let name = callee(statement);
                if answer.has_value() {
                    contracts.with_results.insert(name.into());
                }
                contracts.add_number(name, &answer);
                for change in &answer.changes {
                    contracts.changing.insert(name.into());
                    if change.literal().is_none() {
                        meant.insert(name.to_owned());
                    }
                }
            }
        }
        let careless =
            &(&contracts.changing & &contracts.with_results) - &meant;
        contracts.free = careless;
        contracts.free.extend(free_arguments.iter().cloned());
        contracts
    }

    fn add_number(&mut self, name: &str, answer: &Answer) {
        let number = answer.result().and_then(Value::number);
        let Some(number) = number.filter(|it| it.is_normal()) else { return };
        if number > 0.0 && answer.changes.is_empty() {
            self.packing.insert(name.into());
        }
        let power = number.abs().log10().floor() as i32;
        let known = self.magnitudes.entry(name.into()).or_insert(power);
        *known = power.max(*known);
    }

    /// The usual tolerance takes any tiny number for 0, as noise. But where all
    /// results are tiny, as a photon's energy is, they are meant.
    fn in_own_units(
        &self,
        name: &str,
        value: &Value,
        leniency: &Leniency,
    ) -> Value {
        let power = self.magnitudes.get(name).filter(|it| **it < TINY);
        match (power.zip(value.number()), leniency.numbers) {
            (None, _) | (_, Numbers::Within(_)) => value.clone(),
            (Some((power, number)), _) => {
                Value::Word(format!("{:.17}", number / 10_f64.powi(*power)))
            }
        }
    }

    /// Whether the function must return something.
    fn has_result(&self, name: &str) -> bool {
        self.with_results.contains(name)
    }

    pub fn judges_arguments(&self, name: &str) -> bool {
        !self.free.contains(name)
    }

    /// How the reference declares this function or class.
    pub fn signatures(&self, name: &str) -> Vec<&str> {
        let all = self.signatures.iter().map(String::as_str);
        let is_its = |line: &&str| {
            line.split_once('(').is_some_and(|(head, _)| {
                let is_of_name = |it: char| it.is_alphanumeric() || it == '_';
                head.rsplit(|it| !is_of_name(it)).next() == Some(name)
            })
        };
        all.filter(is_its).unique().collect()
    }

    pub fn difference(
        &self,
        statement: &str,
        (due, given): (&Answer, &Answer),
        leniency: &Leniency,
    ) -> Option<Difference> {
        let name = callee(statement);
        if !self.ends_alike(name, (due, given), leniency) {
            Some(Difference::End)
        } else if !leniency.fits_as_seen(&due.printed, &given.printed) {
            Some(Difference::Printed)
        } else if due.lines_read != given.lines_read {
            Some(Difference::LinesRead)
        } else if self.judges_arguments(name) {
            self.wrong_change(name, (due, given), leniency)
        } else {
            None
        }
    }

    fn ends_alike(
        &self,
        name: &str,
        (due, given): (&Answer, &Answer),
        leniency: &Leniency,
    ) -> bool {
        match (&due.end, &given.end) {
            (End::Raises(own), End::Raises(other)) => {
                other.kinds.iter().any(|kind| kind == own.kind())
            }
            (End::Raises(_), _) => false,
            (End::Nothing, End::Nothing | End::Returns(_)) => true,
            (End::Returns(_), End::Nothing | End::Returns(_))
                if !due.has_value() && !self.has_result(name) =>
            {
                true
            }
            (End::Returns(own), End::Returns(other)) => {
                let scaled = |it| self.in_own_units(name, it, leniency);
                scaled(own).allows(&scaled(other), leniency)
                    || leniency.fits_if_varying(&own.to_string(), other)
            }
            _ => false,
        }
    }

    fn wrong_change(
        &self,
        name: &str,
        (due, given): (&Answer, &Answer),
        leniency: &Leniency,
    ) -> Option<Difference> {
        let all = given.changes.iter().chain(&due.changes);
        all.unique_by(|change| &change.of).find_map(|argument| {
            let after = |answer: &Answer| {
                let mut own = answer.changes.iter();
                let own = own.find(|change| change.of == argument.of);
                own.map(|it| it.after.clone()).or(argument.before.clone())
            };
            let (own, other) = (after(due)?, after(given));

            let is_right = other.as_ref().is_some_and(|other| {
                own.allows(other, leniency)
                    || self.changing.contains(name)
                        && differs_only_past_length(
                            due,
                            argument,
                            [&own, other],
                            self.packing.contains(name),
                        )
            });
            (!is_right).then(|| Difference::Change {
                argument: argument.clone().into(),
                due: own,
                given: other,
            })
        })
    }
}

/// A function that packs an array and returns its new length may leave
/// anything behind that.
fn differs_only_past_length(
    due: &Answer,
    argument: &Change,
    values: [&Value; 2],
    packs: bool,
) -> bool {
    let [own, other] = values.map(Value::items);
    let before = argument.before.as_ref().map_or(&[][..], Value::items);
    let sorted = |items: &[Value]| {
        items.iter().map(Value::to_string).sorted().collect_vec()
    };
    let is_rest_unused = |length: usize| {
        if own[length..] == before[length..] {
            packs || length > 0
        } else {
            packs && sorted(own) != sorted(before)
        }
    };
    let length = due.result().and_then(|it| it.to_string().parse().ok());
    length.is_some_and(|length: usize| {
        [own, other].iter().all(|items| items.len() == before.len())
            && length < before.len()
            && is_rest_unused(length)
            && own[..length] == other[..length]
    })
}
