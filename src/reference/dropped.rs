//! The inputs that the reference could not answer, to tell the teacher of.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

use super::messages::Warning;
use super::run::{Failure, Trouble};
use crate::dialogue::transcript::Given;
use crate::support::lock;
use crate::support::message::Message;
use crate::support::text::{quote, shorten};

const MOST_WARNINGS: usize = 5;

#[derive(Default)]
pub struct DroppedInputs(Mutex<BTreeMap<Trouble, BTreeSet<Given>>>);

impl DroppedInputs {
    pub fn add(&self, Failure { given, trouble }: Failure) {
        lock(&self.0).entry(trouble).or_default().insert(*given);
    }

    /// Why the machine, and not an input, is to blame.
    pub fn breakdown(&self) -> Option<String> {
        let all = lock(&self.0);
        let is_machine =
            |trouble: &&_| matches!(trouble, Trouble::CannotRun(_));
        all.keys().find(is_machine).map(Trouble::to_string)
    }

    pub fn warnings(&self) -> Vec<Message> {
        let warning = |(trouble, inputs): (&Trouble, &BTreeSet<Given>)| {
            let length = |given: &&Given| (given.typed.len(), given.size());
            let shortest = inputs.iter().min_by_key(length);
            Message::from(Warning::DroppedInputs {
                inputs: inputs.len(),
                trouble: &trouble.to_string(),
                place: &shortest.map(place).unwrap_or_default(),
            })
        };
        lock(&self.0).iter().take(MOST_WARNINGS).map(warning).collect()
    }
}

/// "after `5`, `add`", or "with the arguments `-r 3`".
pub fn place(Given { setup, typed }: &Given) -> String {
    const LONGEST: usize = 200;
    let mut parts = Vec::new();
    if !setup.arguments.is_empty() {
        let arguments = quote(&setup.command_line());
        parts.push(format!("with the arguments {arguments}"));
    }
    for file in &setup.files {
        let lines = Vec::from_iter(file.text.lines().map(quote)).join(", ");
        parts.push(format!("with {lines} in {}", quote(&file.name)));
    }
    if !typed.is_empty() {
        let lines = Vec::from_iter(typed.iter().map(|line| quote(line)));
        let when = if setup.kind().is_console() { "after" } else { "in" };
        parts.push(format!("{when} {}", lines.join(", ")));
    }
    match parts.is_empty() {
        true => "before anything is typed".to_owned(),
        false => shorten(&parts.join(", "), LONGEST),
    }
}
