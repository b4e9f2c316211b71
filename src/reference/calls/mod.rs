//! Joins the rules to calls.
//!
//! The examples are cut into blocks of statements (`blocks`). Blocks that
//! differ only in their literals are one step, whose literals get rules
//! (`learn`, `mould`). A test is some steps in a row (`agenda`), written with
//! new values (`writer`), less those that the reference cannot answer (`make`).

mod agenda;
mod blocks;
mod learn;
mod make;
mod mould;
mod values;
mod writer;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::rules::{Form, Pick, PlaceId, Rules, Scalar};
use crate::reference::pinning::Occasions;
use blocks::Variable;
use mould::Mould;

#[derive(Clone, Serialize, Deserialize)]
pub struct Calls {
    pub steps: Vec<Step>,
    /// The functions that only their recorded calls test, each with the reason.
    pub only_recorded: Vec<(String, Obstacle)>,
    /// The reference's functions that no example calls, and that it does not
    /// use.
    pub uncalled: Vec<String>,
    /// The lengths of the lists that neither hold lists nor are in one.
    pub flat_lists: Vec<PlaceId>,
    /// Those that a function is told.
    pub measured_lists: Vec<PlaceId>,
    /// The numbers that may be kept to divide by later, as a denominator is.
    divisors: Vec<PlaceId>,
    /// The place that picks a step, by its name.
    step: PlaceId,
    /// The place that picks an object, by the number that it was made under.
    object: PlaceId,
    /// By example. Empty if some part of it cannot be generated.
    examples: Vec<Vec<Instance>>,
    /// Each function, with an exception that an example has it raise.
    exceptions: BTreeSet<(String, String)>,
    /// The sites that the examples reach.
    shown: BTreeSet<usize>,
    terminator: String,
    /// In characters, where students keep texts in buffers.
    widest: Option<usize>,
    occasions: Occasions,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Step {
    pub name: String,
    /// The functions that it calls.
    pub called: Vec<String>,
    lines: Vec<Line>,
    variables: Vec<Variable>,
    /// What its calls read.
    keyboard: Option<Form>,
    role: StepRole,
}

/// A statement with holes in it.
#[derive(Clone, Serialize, Deserialize)]
struct Line {
    /// The type as it is written, and the number of the variable.
    target: Option<(String, usize)>,
    sizes: Vec<Option<Mould>>,
    value: Option<Mould>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum StepRole {
    Acts,
    /// It takes one object and nothing else, and tells something of that.
    Shows,
    /// Its object must not be used again.
    Closes,
}

/// One block of an example.
#[derive(Clone, Serialize, Deserialize)]
struct Instance {
    step: usize,
    objects: Vec<usize>,
    /// Among the examples of the rules.
    values: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Obstacle {
    Value,
    File,
    Object,
}

impl Calls {
    pub fn has_objects(&self) -> bool {
        self.steps.iter().any(Step::has_objects)
    }

    /// A negative example puts 0 within the range, and a constructor may take
    /// it without complaint.
    pub fn has_zero_divisor(&self, script: &[Pick], rules: &Rules) -> bool {
        script.iter().any(|Pick { place, value, .. }| {
            let rule = &rules.places[*place];
            self.divisors.contains(place)
                && value.number() == Some(0.0)
                && !rule.is_corrected
                && !rule.seen.contains(value)
        })
    }

    pub fn script_of_example(
        &self,
        example: usize,
        rules: &Rules,
    ) -> Vec<Pick> {
        let picks = |Instance { step, objects, values }: &Instance| {
            [
                self.picks_of(&self.steps[*step], objects),
                rules.examples[*values].clone(),
            ]
            .concat()
        };
        self.examples[example].iter().flat_map(picks).collect()
    }

    fn picks_of(&self, step: &Step, objects: &[usize]) -> Vec<Pick> {
        let objects =
            objects.iter().map(|number| (self.object, number.to_string()));
        let all = [(self.step, step.name.clone())].into_iter().chain(objects);
        all.map(|(place, text)| Pick::new(place, Scalar::Text(text))).collect()
    }
}

impl Step {
    fn has_objects(&self) -> bool {
        self.variables.iter().any(|it| it.class.is_some())
    }

    /// The classes of the objects that it must be given.
    fn needs(&self) -> impl Iterator<Item = &String> {
        self.variables.iter().filter(|it| it.is_given).flat_map(|it| &it.class)
    }

    fn makes(&self) -> impl Iterator<Item = &String> {
        self.variables.iter().filter(|it| !it.is_given).flat_map(|it| &it.class)
    }
}
