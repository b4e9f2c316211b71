//! Checks small shell programs against a dialogue that repeats each line.

use proptest::prelude::*;

use super::*;
use crate::assignment::Withheld;
use crate::dialogue::model::{Input, Inputs, Search};
use crate::language::runtimes;
use crate::process::program::{Program, Trust};
use crate::support::seeded;

struct Echo;

impl Model for Echo {
    fn transcript(&self, input: &[String]) -> Transcript {
        let mut test = Transcript::opening("Say: ".into());
        for line in input {
            let answer = if line == "q" {
                "Bye\n".into()
            } else {
                format!("Heard {line}\nSay: ")
            };
            test.push(line, answer);
        }
        test
    }

    fn finish(&self, input: &[String]) -> Option<Input> {
        let said = input.iter().take_while(|line| *line != "q").cloned();
        Some(said.chain(["q".into()]).collect())
    }

    fn scenarios(&self, _: Search) -> Vec<Scenario> {
        Vec::new()
    }

    fn simpler(&self, _: &Given) -> Inputs<'_> {
        Box::new(std::iter::empty())
    }

    fn knows_meaning(&self) -> bool {
        false
    }
}

/// `fault` is run after each line has been read into `$line`.
fn check(fault: &str, tests: &[Vec<u8>]) -> Judgement {
    let script = format!(
        "while printf 'Say: '; read line; do {fault}; [ $line = q ] && break; \
         echo Heard $line; done; echo Bye"
    );
    let program =
        Program::submitted("/bin/sh".as_ref(), Trust::Unconfined, runtimes())
            .with_arguments(&["-c", &script]);
    let search = Search { seed: 0, effort: 1 };
    let runner =
        TestRunner::new(&program, Some(&Echo), DEFAULT_TIMEOUT, tests.len());
    let budget = RunBudget::for_check(search, true);
    let bounds = Bounds {
        draws: super::chance::Draws::Alike,
        budget,
        withheld: &Withheld::default(),
    };
    let case = |(at, test): (usize, &Vec<u8>)| {
        Case::generated(Scenario::new(at, test))
    };
    let cases: Vec<Case> = tests.iter().enumerate().map(case).collect();
    judge_cases(&runner, &cases, bounds, &|| ()).unwrap()
}

#[test]
fn each_kind_of_fault_has_its_cause_and_fails_only_its_tests() {
    let tests = [vec![1, 2], vec![1, 7, 2], vec![7]];
    assert!(check(":", &tests).has_passed());
    for (fault, cause) in [
        ("line=8", "wrong-answer-at-say"),
        ("printf ' '", "blank-space"),
        ("echo Debugging", "extra-text"),
        ("exit 0", "ends-early"),
        ("kill -SEGV $$", "crash"),
    ] {
        let judgement =
            check(&format!("if [ $line = 7 ]; then {fault}; fi"), &tests);
        let [finding] = &judgement.findings[..] else {
            panic!("{judgement:#?}")
        };
        assert_eq!((&finding.cause.to_string()[..], finding.tests), (cause, 2));
        assert_eq!(finding.input, ["7"]);
        assert_eq!(judgement.failed_cases().count(), 2);
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    /// Without the 3, the 7 shows another fault, which is shorter.
    #[test]
    fn shrinking_keeps_the_cause(
        [before, between, after] in
            prop::array::uniform3(prop::collection::vec(0..3_u8, 0..5)),
    ) {
        let fault = "case $line$seen in 3*) seen=y;; 7y) exit;; 7) line=8;; \
            esac";
        let test = [before, vec![3], between, vec![7], after].concat();
        let findings = check(fault, &[test]).findings;
        prop_assert_eq!(findings.len(), 1);
        prop_assert_eq!(findings[0].cause.to_string(), "ends-early");
        prop_assert_eq!(&findings[0].input, &["3", "7"]);
    }
}
