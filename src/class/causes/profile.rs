//! All by which one mistake of one program is matched with those of others.

use std::collections::{BTreeMap, BTreeSet};

use super::witness::{TestId, Witness};
use crate::assignment::{ExerciseName, HIDDEN_PREFIX};
use crate::check::{Finding, JudgedBy, Judgement, TestResult, gist};
use crate::grade::{Assessed, Mistake};
use crate::support::digest::lasting_digest;
use crate::support::message::Message;

pub struct Profile {
    pub(super) exercise: ExerciseName,
    /// The name of the cause, or of the function that fails.
    pub(super) name: String,
    pub(super) example: Example,
    /// Shared by all with this cause.
    pub cause_key: String,
    /// Shared by those of them who get the same sentence, if the cause is only
    /// a symptom. Otherwise it is `cause_key`.
    pub(super) sentence_key: String,
    /// The tests that it fails. There are none for a game, a function, a
    /// failed build, or results that were stored without them.
    pub(super) tests: BTreeMap<TestId, FailedTest>,
    /// The turn of the last fault in each test that the program fails, by this
    /// mistake or another.
    pub(super) last_faults: BTreeMap<TestId, usize>,
    /// Whether it fails so few tests that which they are says what is wrong.
    pub(super) is_narrow: bool,
}

/// What its finding shows.
pub(super) struct Example {
    pub summary: Message,
    pub test: Option<TestId>,
    pub is_hidden: bool,
    pub size: (usize, usize),
}

pub(super) struct FailedTest {
    pub id: TestId,
    pub name: String,
    pub turn: usize,
    /// With no place in the program's source.
    pub summary: Message,
    /// Dropping a test must not part a cause from its mark.
    pub is_dropped: bool,
}

impl Profile {
    pub fn of(
        mistake: Mistake,
        assessed: &Assessed,
        exercise: &ExerciseName,
    ) -> Profile {
        let cause_key = cause_key(mistake, assessed, exercise);
        match mistake {
            Mistake::Finding(finding) => Profile::of_finding(
                finding,
                &assessed.judgement,
                exercise,
                cause_key,
            ),
            Mistake::Function(function, evidence) => Profile {
                exercise: exercise.clone(),
                name: function.name.clone(),
                example: Example {
                    summary: evidence.message.clone(),
                    test: None,
                    is_hidden: false,
                    size: (0, 0),
                },
                sentence_key: cause_key.clone(),
                cause_key,
                tests: BTreeMap::new(),
                last_faults: BTreeMap::new(),
                is_narrow: false,
            },
        }
    }

    fn of_finding(
        finding: &Finding,
        judgement: &Judgement,
        exercise: &ExerciseName,
        cause_key: String,
    ) -> Profile {
        let id = |test: &str| TestId::of(&exercise.qualify(test));
        let cause = exercise.qualify(&finding.cause.to_string());
        let sentence = gist::without_place(&finding.summary);
        let sentence_key = match finding.is_vague() {
            true => lasting_digest((cause, "says", sentence)),
            false => cause_key.clone(),
        };
        let cases = judgement.cases.iter();
        let tests = cases
            .clone()
            .filter_map(|it| FailedTest::of(it, id(&it.name), finding));
        let tests: BTreeMap<_, _> = tests.map(|test| (test.id, test)).collect();
        let last_fault = |case: &TestResult| {
            let turn = case.faults.iter().map(|fault| fault.turn).max()?;
            Some((id(&case.name), turn))
        };
        Profile {
            exercise: exercise.clone(),
            name: finding.cause.to_string(),
            example: Example {
                summary: finding.summary.clone(),
                test: finding.case.as_deref().map(id),
                is_hidden: finding.is_hidden,
                size: finding.size(),
            },
            cause_key,
            sentence_key,
            is_narrow: tests.len() * 2 <= judgement.cases.len(),
            last_faults: cases.filter_map(last_fault).collect(),
            tests,
        }
    }

    /// The keys that name all of it, the narrower first.
    pub(super) fn whole_keys(&self) -> [&str; 2] {
        [&self.sentence_key, &self.cause_key]
    }

    pub fn has(&self, key: &str) -> bool {
        self.whole_keys().contains(&key) || self.tests_under(key).is_some()
    }

    /// If the key is that of a witness which it shows: the names of its tests
    /// that the key is about.
    pub(super) fn tests_under(&self, key: &str) -> Option<BTreeSet<String>> {
        let witness = Witness::read(key).filter(|it| it.is_shown_by(self))?;
        let own = witness.tests_of(self).into_iter();
        Some(own.map(|id| self.tests[&id].name.clone()).collect())
    }

    /// Its tests, less those that the teacher has dropped.
    pub(super) fn counted(
        &self,
    ) -> impl Iterator<Item = (TestId, &FailedTest)> + Clone {
        let tests = self.tests.iter().filter(|(_, test)| !test.is_dropped);
        tests.map(|(id, test)| (*id, test))
    }
}

impl FailedTest {
    fn of(
        case: &TestResult,
        id: TestId,
        finding: &Finding,
    ) -> Option<FailedTest> {
        let mut faults = case.faults.iter();
        let fault = faults.find(|fault| fault.cause == finding.cause)?;
        Some(FailedTest {
            id,
            name: case.name.clone(),
            turn: fault.turn,
            summary: gist::without_place(&fault.summary),
            is_dropped: case.dropped_causes.contains(&finding.cause),
        })
    }

    pub fn is_hidden(&self) -> bool {
        self.name.starts_with(HIDDEN_PREFIX)
    }

    pub fn is_like(&self, other: &FailedTest) -> bool {
        self.turn == other.turn && self.summary == other.summary
    }
}

/// The widest key that a mistake has. Stored marks name these, so they never
/// change. With no rules to name a wrong answer, the tests that it fails do.
pub fn cause_key(
    mistake: Mistake,
    assessed: &Assessed,
    exercise: &ExerciseName,
) -> String {
    let finding = match mistake {
        Mistake::Finding(finding) => finding,
        Mistake::Function(function, _) => {
            return lasting_digest((
                "function",
                exercise.qualify(&function.name),
            ));
        }
    };
    let judgement = &assessed.judgement;
    let is_unnamed =
        judgement.judged_by == JudgedBy::Reference && finding.is_wrong_answer();
    let failed = judgement.cases.iter().filter(|case| {
        let mut causes = case.causes.iter().chain(&case.dropped_causes);
        is_unnamed && causes.any(|cause| *cause == finding.cause)
    });
    let names: Vec<&str> = failed.map(|case| &case.name[..]).collect();
    lasting_digest((exercise.qualify(&finding.cause.to_string()), names))
}
