//! Points for each function, and what a platform is given.

use predicates::str::contains;

use super::*;

const RIGHT: &str =
    "int twice(int n) { return 2 * n; }\nint less(int n) { return n - 1; }\n";

fn with_points_for(second: &str) -> Folder {
    let desk = assignment("f.c", RIGHT, &[&["twice(3)", "less(8)"]]);
    let functions = format!(
        "points = 10\nfunctions = [{{ name = 'twice', points = 3 }}, {{ name \
         = \"{second}\", points = 7 }}]"
    );
    let settings =
        desk.read("a/assignment.toml").replace("points = 10", &functions);
    desk.with(
        "a/assignment.toml",
        settings + "[[rubric.criteria]]\nid = 'functions'\nup_to = 10\n",
    )
}

#[test]
fn a_function_that_is_wrong_or_missing_costs_its_own_points_once() {
    let desk = with_points_for("less")
        .with("wrong/s.c", RIGHT.replace("2 * n", "n + 3"))
        .with("missing/s.c", RIGHT.replace("less", "fewer"));
    let desk = desk.with(
        "caller/s.c",
        "int less(int n) { return n; }\nint \
        twice(int n) { return less(2 * n + 1); }\n",
    );
    for (upload, points) in
        [("wrong", 7.0), ("missing", 3.0), ("caller", 3.0), ("ref", 10.0)]
    {
        let grade = desk.grade(&format!("a {upload}"));
        assert_eq!(grade["score"]["points"], points, "{upload}: {grade:#}");
    }
}

#[test]
fn a_function_that_nothing_calls_cannot_have_points() {
    with_points_for("more")
        .command("grade a ref")
        .assert()
        .code(2)
        .stderr(contains("no test calls `more`"));
}

#[test]
fn an_export_judges_calls_without_the_reference_and_keeps_hidden_ones_back() {
    let desk = assignment("f.c", RIGHT, &[&["twice(3)", "twice(8)"]]).with(
        "s.c",
        RIGHT.replace("2 * n", "n == 5 ? 0 : 2 * n").replace("n - 1", "n"),
    );
    record(&desk, "secret --hidden", &["less(4711)"]).assert().success();
    desk.command("export github a --out public").assert().success();
    desk.shell("grep -r -e 4711 -e less public/.gridjudge/assignment")
        .assert()
        .code(1);
    desk.command("export aplus a --out private").assert().success();
    std::fs::remove_dir_all(desk.at("ref")).unwrap();
    let found =
        report(&mut desk.command("check private/assignment s.c --format json"));
    assert_says(&found["findings"], "twice(5) returned 0");
    let said = stdout(
        &mut desk.command("grade private/assignment s.c --format aplus"),
    );
    assert!(said.contains("hidden test") && !said.contains("4711"), "{said}");
}

#[test]
fn a_function_that_no_test_has_reached_waits_for_a_person() {
    let exits = RIGHT.replace("return 2 * n", "exit(n)");
    let desk = with_points_for("less")
        .with("s/s.c", format!("#include <stdlib.h>\n{exits}"));
    let grade = desk.grade("a s --transcripts-only");
    assert_says(criterion(&grade, "functions"), "stopped before less");
}
