//! Functions and classes, from `record --call` to the grade.

mod grading;
mod kinds;
mod recording;

use serde_json::Value;

use crate::support::*;

/// The assignment `a`, with this reference and an example for each list of
/// calls.
fn assignment(file: &str, source: &str, examples: &[&[&str]]) -> Folder {
    let desk = Folder::new().with(&format!("ref/{file}"), source);
    desk.command(&format!("new a --reference -- ref/{file}"))
        .assert()
        .success();
    // Each waits for the clock's next second.
    std::thread::scope(|scope| {
        for (number, calls) in examples.iter().enumerate() {
            let mut record = record(&desk, &format!("t{number}"), calls);
            scope.spawn(move || record.assert().success());
        }
    });
    desk
}

fn record(desk: &Folder, rest: &str, calls: &[&str]) -> assert_cmd::Command {
    let mut command = desk.command(&format!("record a {rest}"));
    command.args(calls.iter().flat_map(|call| ["--call", call]));
    command
}

fn judged(desk: &Folder, file: &str, source: &str, flags: &str) -> Value {
    let upload = Folder::new().with(file, source);
    report(
        &mut desk.command(&format!(
            "check a/ {} --format json {flags}",
            upload.path()
        )),
    )
}

/// An example's solution, with one change.
fn example(name: &str, file: &str, (find, replace): (&str, &str)) -> Folder {
    Folder::new().with_example(name, "").edited(file, find, replace)
}

#[test]
#[ignore = "needs Python; run `cargo xtask extended`"]
fn a_fault_that_the_examples_miss_is_shown_as_one_short_call() {
    let upload = example(
        "anagrams",
        "anagrams.py",
        ("sorted(first) == sorted(second)", "set(first) == set(second)"),
    );
    let run = |flags: &[&str]| {
        stdout(
            gridjudge(&["check", "fixtures/examples/anagrams", upload.path()])
                .args(flags),
        )
    };
    assert!(run(&["--transcripts-only"]).starts_with("PASS"));
    let said = regex::Regex::new(concat!(
        r#"✗ anagrams\("\w{1,2}", "\w{1,2}"\) "#,
        r"returned True, where False is expected\."
    ))
    .unwrap();
    assert!(said.is_match(&run(&[])), "{}", run(&[]));
    assert!(
        run(&["--language", "fi"])
            .contains("palautti arvon True, vaikka oikea on False.")
    );
}

#[test]
#[ignore = "needs Python; run `cargo xtask extended`"]
fn shared_state_is_shrunk_to_the_fewest_calls() {
    let upload = example(
        "cart",
        "cart.py",
        (
            "(self):\n        self._prices = []",
            "(self, prices=[]):\n        self._prices = prices",
        ),
    );
    let found = check(&["fixtures/examples/cart", upload.path()]);
    let calls = found["findings"][0]["input"].as_array().unwrap();
    let is_made = |call: &&Value| text(call).ends_with(" = Cart()");
    assert_eq!(
        (calls.len(), calls.iter().filter(is_made).count()),
        (4, 2),
        "{found:#}"
    );
}

#[test]
#[ignore = "needs Python; run `cargo xtask extended`"]
fn each_function_is_judged_whatever_the_others_do() {
    const RIGHT: &str =
        "def one(n): return n + 1\ndef two(a, b): return a * b\n";
    let desk = assignment("f.py", RIGHT, &[&["one(3)", "two(2, 4)"]]);
    for (first, cause, words) in [
        (
            "def One(n): return n + 1",
            "missing-function-one",
            "Found One(n), where one(n) is wanted.",
        ),
        (
            "def one(): return 1",
            "missing-function-one",
            "Found one(), where one(n) is wanted.",
        ),
        ("", "missing-function-one", "one(n) is missing."),
        (
            "def one(n): print(n + 1)",
            "wrong-answer-in-one",
            "which it should have returned",
        ),
        (
            "def one(n): return [][n]",
            "crash-in-one",
            "an uncaught IndexError at s.py:1",
        ),
        ("def one(n): exit()", "ends-early-in-one", "ended the whole program"),
        (
            "def one(n): print('\\x1e=\\t4\\n\\x1e.'); return n + 1",
            "wrong-answer-in-one",
            "one(",
        ),
        ("def one(n): [0 for _ in range(10**8) if 0]", "spins-in-one", "Spins"),
    ] {
        let found = judged(
            &desk,
            "s.py",
            &format!("{first}\ndef two(a, b): return a + b\n"),
            "--timeout 0.3",
        );
        assert!(
            causes(&found).contains(&cause)
                && causes(&found).contains(&"wrong-answer-in-two"),
            "{first}: {found:#}"
        );
        assert_says(&found["findings"], words);
    }
    let noisy = format!(
        "import sys\nprint('Hello')\nn = int(input())\n{RIGHT}print(one(n))\n\
         list = [1]\ntwo = two(1, 2)\nsys.exit(3)\n"
    );
    assert_passes(&judged(&desk, "s.py", &noisy, ""));
}

#[test]
#[ignore = "needs Python; run `cargo xtask extended`"]
fn no_answer_is_within_a_solution_s_reach() {
    let desk = assignment(
        "f.py",
        "def code(n): return f'z{n * 1234}z'\n",
        &[&["code(2)"]],
    );
    // It finds its own call, so it would find an answer that was there.
    let spy = "import gc, os, sys
def code(n):
    kept = [it for it in gc.get_objects() if type(it) in (list, dict)]
    seen = repr([kept, sys.argv, os.environ, os.listdir()])
    return [f'code({n})' in seen, f'z{n * 1234}z' in seen]
";
    let found = judged(&desk, "s.py", spy, "--transcripts-only");
    assert_eq!(found["findings"][0]["actual"], "[True, False]", "{found:#}");
}

#[test]
#[ignore = "needs Python; run `cargo xtask extended`"]
fn no_test_has_an_empty_numeral_a_zero_denominator_or_a_record_twice() {
    const RIGHT: &str = "def binary(digits):
    return sum(int(it) << at for at, it in enumerate(digits[::-1]))
def ages(people): return sum(age for _, age in people)
class Ratio:
    def __init__(self, a, b): self.a, self.b = a, b
    def text(self): return f'{self.a}/{self.b}'
";
    let desk = assignment(
        "f.py",
        RIGHT,
        &[
            &["binary('101')", "ages([('F', 2), ('M', 2)])", "r = Ratio(1, 2)"],
            &[
                "binary('0')",
                "ages([('F', 1)])",
                "r = Ratio(0, -3)",
                "r.text()",
            ],
            &["binary('1100')", "r = Ratio(2, 3)", "r.text()"],
        ],
    );
    let strict = RIGHT
        .replace("sum(int(it)", "int(digits, 2) * 0 + sum(int(it)")
        .replace("in people", "in set(people)")
        .replace("= a, b", "= a, b * b // b");
    assert_passes(&judged(&desk, "s.py", &strict, ""));
}
