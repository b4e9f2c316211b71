//! What a check comes to. Every report format renders these types.

use serde::{Deserialize, Serialize};

use super::group::Group;
use super::symptom::Symptom;
use crate::model::{Cause, Diagram, Input};
use crate::text::escape;

#[derive(Clone, Debug, Default)]
pub struct Judgement {
    /// The cases that were played, in order.
    pub cases: Vec<Played>,
    /// Whether that was all of them.
    pub is_complete: bool,
    pub findings: Vec<Finding>,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Played {
    pub name: String,
    /// The findings that fail it; none if it passed.
    pub causes: Vec<Cause>,
}

/// One mistake, shown by the shortest game that was found for it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    pub cause: Cause,
    pub summary: String,
    pub input: Input,
    /// The last line printed before each line of `input` was typed.
    pub prompts: Vec<String>,
    pub expected: String,
    pub actual: String,
    pub stderr: String,
    pub board: Option<Diagram>,
    /// The case that it was found in; none if the program did not build.
    pub case: Option<String>,
    /// How many cases it fails.
    pub games: usize,
}

impl Judgement {
    pub fn has_passed(&self) -> bool {
        self.findings.is_empty()
    }

    pub fn failed_cases(&self) -> impl Iterator<Item = &Played> {
        self.cases.iter().filter(|case| !case.causes.is_empty())
    }

    /// The judgement on sources that the compiler refused.
    pub fn of_failed_build(summary: String, log: String) -> Judgement {
        let finding = Finding {
            cause: Symptom::DoesNotBuild.into(),
            summary,
            input: Vec::new(),
            prompts: Vec::new(),
            expected: String::new(),
            actual: log,
            stderr: String::new(),
            board: None,
            case: None,
            games: 0,
        };
        Judgement { findings: vec![finding], ..Judgement::default() }
    }
}

impl Finding {
    pub(super) fn of(group: Group, case: &str) -> Finding {
        let fault = group.example.fault;
        let (asked, due) = fault.game.printed().split_at(fault.turn());
        let prompt = |text: &String| {
            escape(text.split_inclusive('\n').next_back().unwrap_or(""))
        };
        Finding {
            input: fault.input().to_vec(),
            prompts: asked.iter().map(prompt).collect(),
            expected: escape(due.concat()),
            cause: fault.diagnosis.cause,
            summary: fault.diagnosis.summary,
            actual: fault.actual,
            stderr: fault.stderr,
            board: fault.diagnosis.diagram,
            case: Some(case.to_owned()),
            games: group.cases.len(),
        }
    }
}
