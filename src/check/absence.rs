//! An exercise of a sheet for which there is no program to judge.

use super::{Finding, Judgement};
use crate::dialogue::model::Cause;
use crate::support::message::Message;

const CAUSE: &str = "not-handed-in";

impl Judgement {
    pub fn of_absence(why: Message) -> Judgement {
        let finding = Finding::without_example(Cause::named(CAUSE), why);
        Judgement { findings: vec![finding], ..Judgement::default() }
    }
}
