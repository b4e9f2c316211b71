//! What the teacher does: `record`, `coverage`, `rerecord`, `freeze`,
//! `--against`.

use predicates::str::contains;

use super::*;

const SUM: &str = "int sum(const int* items, int n) { int all = 0; while \
    (n--) all += items[n]; return all; }\n";

#[test]
fn a_bad_call_is_pointed_at_and_nothing_is_saved() {
    let desk = assignment("f.c", SUM, &[]);
    for (call, words) in [
        (
            "sum(a, 2)",
            "`a` is no earlier variable. A text needs quotes\n  sum(a, \
             2);\n      ^",
        ),
        ("summ(NULL, 0)", "Did you mean `sum`?\n  summ(NULL, 0);\n  ^"),
        (
            "sum(NULL)",
            "this gives 1 argument to `int sum(const int* items, int n)`",
        ),
        ("sum(NULL, 0", "not a whole statement"),
        ("sum(NULL, \"two\")", "\"two\" is no int"),
        ("sum(NULL, 2)", "the reference crashes"),
    ] {
        record(&desk, "bad", &[call]).assert().code(2).stderr(contains(words));
    }
    assert!(!std::fs::exists(desk.at("a/transcripts")).unwrap());
}

#[test]
fn calls_are_recorded_again_frozen_and_held_against_another_build() {
    let desk = assignment("f.c", SUM, &[&["int a[] = {3, 1}", "sum(a, 2)"]]);
    assert!(
        desk.read("a/transcripts/t0.txt")
            .ends_with("<<int a[] = {3, 1};>>\n<<sum(a, 2);>>\nreturns 4\n")
    );
    let changed =
        SUM.replace("all = 0", "all = n > 3").replace("int sum", "long sum");
    let desk = desk.with("other.c", &changed);
    assert_passes(&judged(&desk, "s.c", &changed, "--against other.c"));
    desk.command("freeze a").assert().success();
    let desk = desk.with("ref/f.c", &changed);
    assert_eq!(
        causes(&judged(&desk, "s.c", &changed, "")),
        ["wrong-answer-in-sum"]
    );
    desk.command("rerecord a --yes")
        .assert()
        .success()
        .stdout(contains("+long sum("));
    assert_passes(&judged(&desk, "s.c", &changed, ""));
}

#[test]
#[ignore = "needs Python; run `cargo xtask extended`"]
fn the_rules_are_shown_and_corrected_as_for_a_program() {
    let source = "def double(size): return 2 * size\ndef apply(f, x): return \
        f(x)\ndef spare(): pass\n";
    let desk = assignment(
        "f.py",
        source,
        &[&["double(3)", "double(8)", "apply(lambda x: x, 1)"]],
    );
    let said = stdout(&mut desk.command("coverage a")).replace('\n', " ");
    for words in [
        "size  a whole number from 1 to",
        "`apply` has only its recorded calls",
        "No example calls `spare`",
    ] {
        assert!(said.contains(words), "no {words} in {said}");
    }
    let narrow = source.replace("2 * size", "2 * min(size, 40)");
    assert_passes(&judged(&desk, "s.py", &narrow, ""));
    let desk = desk.edited(
        "a/assignment.toml",
        "[compare]",
        "[reference.inputs]\nsize = { range = [1, 90] }\n[compare]",
    );
    assert_says(
        &judged(&desk, "s.py", &narrow, "")["findings"],
        "double(41) returned 80",
    );
    record(&desk, "bad", &["double(None)"])
        .assert()
        .code(2)
        .stderr(contains("fails on these arguments, with TypeError"));
}

#[test]
#[ignore = "needs Python; run `cargo xtask extended`"]
fn no_test_has_what_the_examples_leave_open() {
    let source =
        "def oldest(people): return max(people, key=lambda it: it[1])[0]
def largest(items):
    best = 0
    for item in items:
        if item > best: best = item
    return best
def total(items): return sum(items)
";
    let calls: [&[&str]; 3] = [
        &[
            "oldest([('Ada', 36), ('Bo', 7)])",
            "largest([4, 9, 2])",
            "total([4, 9, 2])",
        ],
        &[
            "oldest([('Cy', 12), ('Ida', 50), ('Jo', 31)])",
            "largest([5, 1])",
            "total([5, 1])",
        ],
        &["oldest([('Al', 3)])", "largest([3])", "total([3])"],
    ];
    let desk = assignment("f.py", source, &calls);
    let other =
        "def oldest(people): return sorted(people, key=lambda it: it[1])[-1][0]
def largest(items): return max(items)
def total(items): return sum(items)
";
    assert_passes(&judged(&desk, "s.py", other, ""));
    let lacks_empty = other.replace("sum(items)", "sum(items[1:], items[0])");
    assert_says(
        &judged(&desk, "s.py", &lacks_empty, "")["findings"],
        "total([]) crashed",
    );
}

#[test]
#[ignore = "needs Python; run `cargo xtask extended`"]
fn one_assignment_may_have_a_program_and_calls_that_read() {
    let source = "def ask(mark):\n    return input('Name? ') + mark\nif \
        __name__ == '__main__':\n    print(ask('!'))\n";
    let desk = assignment("f.py", source, &[]);
    record(&desk, "called", &["ask('?')"])
        .write_stdin("Ada\nunread\n")
        .assert()
        .success();
    desk.command("record a run").write_stdin("Linus\n").assert().success();
    assert!(
        desk.read("a/transcripts/called.txt").contains("@input\nAda\n@calls")
    );
    assert_passes(&judged(&desk, "s.py", source, ""));
    assert_eq!(
        causes(&judged(&desk, "s.py", &source.replace("+ mark", "+ '!'"), "")),
        ["wrong-answer-in-ask"]
    );
    assert_eq!(
        causes(&judged(&desk, "s.py", &source.replace("'!'", "'.'"), "")).len(),
        1
    );
}
