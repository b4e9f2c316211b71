//! Says how the answer to one call is wrong.

use itertools::Itertools;

use super::{shown, uncaught};
use crate::check::compare::Comparison;
use crate::check::messages::{OfCall, Summary};
use crate::check::symptom::{self, Symptom};
use crate::dialogue::calls::{
    Answer, Change, Contracts, Difference, End, Value,
};
use crate::dialogue::model::{Cause, Diagnosis};
use crate::language::calls::simple_name;
use crate::process::Output;
use crate::support::message::Message;
use crate::support::text::closest;

pub struct Call<'a> {
    /// Fit for showing.
    pub text: &'a str,
    pub name: &'a str,
    pub due: &'a Answer,
    pub given: &'a Answer,
    pub contracts: &'a Contracts,
}

/// With the text that is expected, and the text that came.
type Explained = (Diagnosis, [String; 2]);

impl Call<'_> {
    pub fn explain(&self, difference: Difference) -> Explained {
        let (call, due, given) =
            (self.text, self.due.lines_read, self.given.lines_read);
        match difference {
            Difference::End => self.wrong_end(),
            Difference::Printed => self.wrong_output(),
            Difference::LinesRead => (
                self.fault(
                    "wrong-reading",
                    OfCall::WrongReading { call, given, due },
                ),
                Default::default(),
            ),
            Difference::Change { argument, due, given } => {
                self.wrong_change(&argument, &due, given.as_ref())
            }
        }
    }

    fn fault(&self, what: &str, summary: OfCall) -> Diagnosis {
        Diagnosis::new(
            Cause::named(format!("{what}-in-{}", self.name)),
            summary,
        )
    }

    fn wrong_end(&self) -> Explained {
        let texts = [self.due, self.given].map(|answer| match &answer.end {
            End::Returns(value) => value.to_string(),
            End::Raises(raised) => raised.kind().to_owned(),
            _ => String::new(),
        });
        let (call, [due, given]) =
            (self.text, &texts.each_ref().map(|it| shown(it)));
        let diagnosis = match (&self.due.end, &self.given.end) {
            (_, End::Lacks { name, found }) => {
                return (self.missing(name, found), Default::default());
            }
            (End::Raises(_), End::Raises(_)) => self.fault(
                "wrong-exception",
                OfCall::WrongException { call, given, due },
            ),
            (End::Raises(_), _) => self
                .fault("missing-exception", OfCall::NoException { call, due }),
            (_, End::Raises(raised)) => self.fault(
                "crash",
                OfCall::CallCrashed {
                    call,
                    how: symptom::how_raised(&uncaught(raised)),
                },
            ),
            _ if self.prints_in_place_of(&texts[0]) => {
                self.fault("wrong-answer", OfCall::PrintsResult { call, due })
            }
            (_, End::Returns(_)) => self.fault(
                "wrong-answer",
                OfCall::WrongResult { call, given, due },
            ),
            _ => self.fault("wrong-answer", OfCall::NoResult { call, due }),
        };
        (diagnosis, texts)
    }

    fn prints_in_place_of(&self, result: &str) -> bool {
        !self.given.has_value()
            && self.due.printed.is_empty()
            && self.given.printed.trim() == result.trim_matches('"')
            && !self.given.printed.is_empty()
    }

    /// `found` may be all that the solution has, of which one may be misspelt.
    fn missing(&self, name: &str, found: &[String]) -> Diagnosis {
        let name_of = |signature| {
            simple_name(str::split(signature, '(').next().unwrap_or_default())
        };
        let others = found
            .iter()
            .filter(|it| self.contracts.signatures(name_of(it)).is_empty());
        let alike = || closest(name, others.map(|it| (it, name_of(it))));
        let found = found.iter().find(|it| name_of(it) == name).or_else(alike);
        let wanted =
            self.contracts.signatures(name).into_iter().map(shown).join(" / ");
        let wanted = &if wanted.is_empty() { shown(name) } else { wanted };
        let summary = match &found.map(|it| shown(it)) {
            Some(found) => {
                Message::from(OfCall::WrongSignature { found, wanted })
            }
            None => OfCall::MissingFunction { wanted }.into(),
        };
        Diagnosis::new(
            Cause::named(format!(
                "{}-{}",
                Cause::from(Symptom::MissingFunction),
                shown(name)
            )),
            summary,
        )
    }

    fn wrong_output(&self) -> Explained {
        let texts = [self.due, self.given].map(|it| it.printed.clone());
        let output =
            Output { stdout: texts[1].clone().into(), stderr: Vec::new() };
        let fault =
            Comparison::of(texts[0].as_bytes(), &output).fault_of_output();
        let what = fault.map_or(Summary::WrongOrder.into(), |it| it.summary);
        (
            self.fault(
                "wrong-output",
                OfCall::InCall { call: self.text, what },
            ),
            texts,
        )
    }

    fn wrong_change(
        &self,
        change: &Change,
        due: &Value,
        given: Option<&Value>,
    ) -> Explained {
        let texts = [Some(due), given]
            .map(|it| it.map(Value::to_string).unwrap_or_default());
        let argument = match change.literal() {
            Some(number) => OfCall::ArgumentNumber { number }.into(),
            None => Message::Verbatim(shown(&change.of)),
        };
        let (call, [due, given]) =
            (self.text, &texts.each_ref().map(|it| shown(it)));
        let diagnosis =
            match self.due.changes.iter().any(|it| it.of == change.of) {
                true if given.is_empty() => self.fault(
                    "wrong-change",
                    OfCall::NoChange { call, argument, due },
                ),
                true => self.fault(
                    "wrong-change",
                    OfCall::WrongChange { call, argument, given, due },
                ),
                false => self.fault(
                    "changed-argument",
                    OfCall::ChangedArgument { call, argument, given },
                ),
            };
        (diagnosis, texts)
    }
}
