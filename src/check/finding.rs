//! What a check comes to. Every report format renders these types.

use serde::{Deserialize, Serialize};

use super::Case;
use super::group::Group;
use super::messages::Summary;
use super::symptom::Symptom;
use crate::assignment::HIDDEN_PREFIX;
use crate::dialogue::model::{Cause, Diagram, Input, Model};
use crate::dialogue::transcript::{Given, Setup, TestKind, Transcript};
use crate::language::Uncaught;
use crate::process::{Exit, StackFill, Stop};
use crate::support::message::Message;
use crate::support::text::escape;

/// Stands for any cause, since one may be named after a prompt.
const HIDDEN_CAUSE: &str = "hidden";

#[derive(Clone, Debug, Default)]
pub struct Judgement {
    /// The cases that were run, in order.
    pub cases: Vec<TestResult>,
    /// Whether that was all of them.
    pub is_complete: bool,
    pub findings: Vec<Finding>,
    pub notes: Vec<Message>,
    /// Where in the upload the solution is; empty, or with a `/` at its end.
    pub folder: String,
    pub judged_by: JudgedBy,
}

/// Where the right answers come from.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize,
)]
pub enum JudgedBy {
    /// Those of a built-in game, which name each mistake.
    #[default]
    #[serde(rename = "games")]
    Rules,
    /// A teacher's transcripts or program.
    #[serde(rename = "tests")]
    Reference,
}

#[derive(Clone, Debug)]
pub struct TestResult {
    pub name: String,
    pub is_recorded: bool,
    pub kind: TestKind,
    /// The findings that fail it; none if it passed.
    pub causes: Vec<Cause>,
    /// Those that failed it before the teacher dropped it.
    pub dropped_causes: Vec<Cause>,
    /// Whether it has neither passed nor failed, as chance may be all that
    /// differs.
    pub awaits_person: bool,
    /// One for each of those causes. A game's rules name each mistake, so it
    /// needs none.
    pub faults: Vec<FirstFault>,
}

/// How a test first goes wrong by one cause. Two mistakes may have that cause,
/// and a finding's example shows only one of them.
#[derive(Clone, Debug)]
pub struct FirstFault {
    pub cause: Cause,
    /// How many lines had been typed.
    pub turn: usize,
    pub summary: Message,
}

/// One mistake, shown by the shortest test that was found for it.
#[derive(Clone, Debug)]
pub struct Finding {
    pub cause: Cause,
    pub summary: Message,
    pub input: Input,
    pub setup: Setup,
    /// What the player saw before typing each line of `input`.
    pub turns: Vec<Turn>,
    pub expected: String,
    pub actual: String,
    pub stderr: String,
    pub board: Option<Diagram>,
    /// The case that it was found in; none if the program did not build.
    pub case: Option<String>,
    /// How many cases it fails.
    pub tests: usize,
    /// Whether its test is one that students must not see.
    pub is_hidden: bool,
    /// Whether its test passed when it was run again.
    pub is_unsteady: bool,
    /// Where in the source it crashes, if sanitizers can tell.
    pub location: Option<Location>,
    /// How the run stopped at this answer, if it did.
    pub stop: Option<Stop>,
    pub exception: Option<Uncaught>,
    /// Whether its example was from a test that has been dropped.
    pub has_lost_example: bool,
    /// The fill that it was seen with.
    pub stack: Option<StackFill>,
}

#[derive(Clone, Debug)]
pub struct Turn {
    pub printed: String,
    pub board: Option<Diagram>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Location {
    pub file: String,
    pub line: usize,
    pub source: String,
}

impl Judgement {
    pub fn has_passed(&self) -> bool {
        self.findings.is_empty()
    }

    pub fn failed_cases(&self) -> impl Iterator<Item = &TestResult> {
        self.cases.iter().filter(|case| !case.causes.is_empty())
    }

    /// So too if it does not build.
    pub fn passes_no_test(&self) -> bool {
        !self.has_passed() && self.failed_cases().count() == self.cases.len()
    }

    /// Takes out all that would tell a student about a hidden test.
    pub fn conceal(&mut self) {
        let (hidden, shown): (Vec<_>, Vec<_>) =
            self.findings.drain(..).partition(|finding| finding.is_hidden);
        let tests = self.cases.iter_mut();
        let tests = tests.filter(|case| case.name.starts_with(HIDDEN_PREFIX));
        // They stay, so that no count says that every test has passed.
        for (number, case) in (1..).zip(tests) {
            case.name = format!("{HIDDEN_PREFIX}{number}");
            for cause in &mut case.causes {
                if hidden.iter().any(|finding| finding.cause == *cause) {
                    *cause = Cause::named(HIDDEN_CAUSE);
                }
            }
            case.causes.dedup();
            case.faults.clear();
        }
        self.findings = shown;
        self.findings.extend(hidden.first().map(Finding::concealed));
    }

    /// The judgement on sources that the compiler refused.
    pub fn of_failed_build(summary: Message, log: String) -> Judgement {
        let finding = Finding {
            actual: log,
            ..Finding::without_example(Symptom::DoesNotBuild.into(), summary)
        };
        Judgement { findings: vec![finding], ..Judgement::default() }
    }
}

impl Finding {
    pub(super) fn without_example(cause: Cause, summary: Message) -> Finding {
        Finding {
            cause,
            summary,
            input: Vec::new(),
            setup: Setup::default(),
            exception: None,
            stack: None,
            has_lost_example: false,
            turns: Vec::new(),
            location: None,
            stop: None,
            expected: String::new(),
            actual: String::new(),
            stderr: String::new(),
            board: None,
            case: None,
            tests: 0,
            is_hidden: false,
            is_unsteady: false,
        }
    }

    /// All that a student may know of one in a hidden test.
    fn concealed(&self) -> Finding {
        let (cause, summary) =
            (Cause::named(HIDDEN_CAUSE), Summary::FailsHiddenGame.into());
        Finding {
            tests: self.tests,
            is_hidden: true,
            ..Finding::without_example(cause, summary)
        }
    }

    /// False where only the name of a failed test is known.
    pub fn has_example(&self) -> bool {
        self.case.is_some() && !self.has_lost_example
    }

    pub fn given(&self) -> Given {
        Given { setup: self.setup.clone(), typed: self.input.clone() }
    }

    /// For choosing the shortest of several.
    pub fn size(&self) -> (usize, usize) {
        let given = self.given();
        let lengths = given.texts().map(|text| text.replace(' ', "").len());
        match self.has_example() {
            true => (self.input.len(), lengths.sum()),
            false => (usize::MAX, 0),
        }
    }

    pub fn is_failed_build(&self) -> bool {
        self.shows(Symptom::DoesNotBuild)
    }

    pub fn is_missing_function(&self) -> bool {
        self.shows(Symptom::MissingFunction)
    }

    /// Whether its cause says only that some text is not what is expected.
    pub fn is_wrong_answer(&self) -> bool {
        self.shows(Symptom::WrongAnswer)
            || self.cause == Symptom::WrongFile.into()
    }

    /// Whether its cause is only a symptom, which many mistakes have.
    pub fn is_vague(&self) -> bool {
        let symptoms = [
            Symptom::DoesNotBuild,
            Symptom::Crash(None),
            Symptom::EndsEarly(None),
            Symptom::BlankSpace,
            Symptom::BoardLayout,
            Symptom::ExtraText,
            Symptom::Misspelt(None),
            Symptom::Missing(None),
            Symptom::MissingFile,
            Symptom::WrongStatus,
        ];
        self.is_wrong_answer()
            || symptoms.into_iter().any(|symptom| self.shows(symptom))
    }

    /// A cause's name may go on to say at what stage.
    fn shows(&self, symptom: Symptom) -> bool {
        self.cause.to_string().starts_with(&Cause::from(symptom).to_string())
    }

    /// Whether a signal ended the program.
    pub fn is_crash(&self) -> bool {
        matches!(self.stop, Some(Stop::Ended(Exit::Signal(_))))
    }

    /// Whether it complains of something that a sandbox may have refused.
    pub fn was_refused(&self) -> bool {
        const SIGNS: [&str; 3] =
            ["Permission denied", "Operation not permitted", "AccessDenied"];
        let says = |sign: &&str| {
            self.stderr.contains(sign)
                || self.actual.contains(sign) && !self.expected.contains(sign)
        };
        self.case.is_some() && SIGNS.iter().any(says)
    }

    /// Whether the program ran into a limit.
    pub fn is_stuck(&self) -> bool {
        matches!(self.stop, Some(Stop::Exceeded(_)))
    }

    /// Its test, carried on to the end: the shrunk one if there is a model.
    pub fn test(
        &self,
        model: Option<&dyn Model>,
        cases: &[Case],
    ) -> Option<Transcript> {
        let case =
            cases.iter().find(|it| Some(it.name()) == self.case.as_deref())?;
        let shrunk = model.and_then(|model| model.whole_test(&self.given()));
        shrunk.or_else(|| case.transcript(model).cloned())
    }

    pub(super) fn of(
        group: Group,
        case: &str,
        model: Option<&dyn Model>,
    ) -> Finding {
        let fault = group.example.fault;
        let asked = &fault.test.printed()[..fault.turn()];
        let turn = |(at, text): (usize, &String)| Turn {
            printed: escape(text),
            board: model.and_then(|it| it.board(&fault.input()[..at])),
        };
        Finding {
            input: fault.input().to_vec(),
            turns: asked.iter().enumerate().map(turn).collect(),
            location: None,
            stop: fault.stop,
            setup: fault.test.setup.clone(),
            exception: fault.exception.filter(|_| fault.stop.is_some()),
            stack: Some(fault.stack),
            has_lost_example: false,
            expected: fault.expected,
            cause: fault.diagnosis.cause,
            summary: fault.diagnosis.summary,
            actual: fault.actual,
            stderr: fault.stderr,
            board: fault.diagnosis.diagram,
            case: Some(case.to_owned()),
            tests: group.cases.len(),
            is_hidden: group.example.is_hidden,
            is_unsteady: !group.is_steady,
        }
    }
}
