//! Generated inputs are fair, and the teacher can see and correct their rules.

use predicates::prelude::*;
use predicates::str::contains;

use crate::support::{
    Folder, assert_passes, assert_says, c_program, causes, check_body,
    recorded, stdout,
};

const LAYERS: &str = r#"int n; printf("Layers: "); scanf("%d", &n);
    printf("%d bricks\n", n * n);"#;

const CHEAPEST: &str = r#"char shop[40], best[40] = "";
    int n, price, lowest = 1000000; scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%39s %d", shop, &price);
        if (price < lowest) { lowest = price; strcpy(best, shop); }
    }
    printf("%s %d\n", best, lowest);"#;

/// With each run of blanks and line ends as one blank.
fn coverage(desk: &Folder) -> String {
    let shown = stdout(&mut desk.command("coverage a"));
    Vec::from_iter(shown.split_whitespace()).join(" ")
}

fn fails(desk: &Folder, body: &str) -> bool {
    !causes(&check_body(desk, body, "")).is_empty()
}

fn with_rule(desk: Folder, rule: &str) -> Folder {
    desk.set("reference", &format!("inputs.{rule}"))
}

#[test]
fn a_rule_is_shown_and_one_line_corrects_it() {
    let desk = recorded(LAYERS, &["3\n", "4\n"]);
    let shown = coverage(&desk);
    let rule = "Layers a whole number from 1 to 9 (the examples have 3 and 4)";
    assert!(shown.contains(rule), "{shown}");
    assert!(shown.contains("No test has these kinds: zero"), "{shown}");
    let wrong_above = LAYERS.replace("n * n", "n > 14 ? 0 : n * n");
    let wrong_below = LAYERS.replace("n * n", "n < 2 ? 0 : n * n");
    assert!(!fails(&desk, &wrong_above) && fails(&desk, &wrong_below));

    let desk = with_rule(desk, "Layers = { range = [2, 15] }");
    assert!(fails(&desk, &wrong_above) && !fails(&desk, &wrong_below));

    let desk = desk.edited("a/assignment.toml", "[2, 15]", "[4, 15]");
    let settings = desk.read("a/assignment.toml");
    let line =
        1 + settings.lines().position(|it| it.contains("[4, 15]")).unwrap();
    desk.command("coverage a").assert().code(2).stderr(
        contains(format!("assignment.toml:{line}:")).and(contains("has `3`")),
    );
}

#[test]
fn a_line_grows_past_the_examples_only_by_the_teacher_s_rule() {
    let body = r#"char text[500]; fgets(text, 500, stdin);
        printf("%zu\n", strlen(text));"#;
    let desk = recorded(body, &["one\n", "seven\n"]);
    let short_buffer = body.replace("text, 500", "text, 30");
    assert!(!fails(&desk, &short_buffer));
    let desk = with_rule(desk, "text = { length = [1, 80] }");
    assert!(fails(&desk, &short_buffer));
}

#[test]
fn a_teacher_s_order_holds_although_the_reference_does_without() {
    let body = r#"int a, b; scanf("%d %d", &a, &b);
        printf("%d\n", a > b ? a - b : b - a);"#;
    let desk = recorded(body, &["3 9\n", "10 40\n"]);
    let in_order = body.replace("a > b", "0");
    assert!(fails(&desk, &in_order));
    assert!(!fails(&with_rule(desk, "b = { at_least = 'a' }"), &in_order));
}

#[test]
fn a_tie_is_graded_only_once_the_teacher_settles_it() {
    let desk = recorded(
        CHEAPEST,
        &["2\nnorth 12\nmall 9\n", "3\nquay 21\ninn 44\nhall 27\n"],
    );
    let takes_last = CHEAPEST.replace("price < lowest", "price <= lowest");
    assert!(!fails(&desk, &takes_last));
    assert!(coverage(&desk).contains("ties: equal items"));
    let desk = with_rule(desk, "price = { ties = 'as-reference' }");
    assert!(fails(&desk, &takes_last));
}

#[test]
fn a_loop_runs_for_any_length_and_nothing_follows_its_end_mark() {
    let body = r#"int x, n = 0, sum = 0;
        while (scanf("%d", &x) == 1 && x != 0) { sum += x; ++n; }
        printf("%d\n", n > 0 ? sum / n : 0);"#;
    let desk = recorded(body, &["12\n7\n30\n0\n", "5\n41\n8\n0\n"]);
    assert!(!fails(
        &desk,
        &body.replace(" && x != 0", "").replace("++n", "n += x > 0")
    ));
    let found = check_body(&desk, &body.replace("sum / n", "sum / 3"), "");
    assert_eq!(found["findings"][0]["input"], serde_json::json!(["1", "0"]));
}

#[test]
fn a_value_that_happens_to_end_every_list_is_no_end_mark() {
    let body = r#"int n, x, sum = 0; scanf("%d", &n);
        while (n--) { scanf("%d", &x); sum += x; }
        printf("%d\n", sum);"#;
    let shown = coverage(&recorded(body, &["3\n0 4 0\n", "2\n7 0\n"]));
    assert!(shown.contains("from 0 to 7; how many depends on n"), "{shown}");
}

#[test]
fn a_list_is_whole_although_the_reference_stops_reading_it() {
    let body = r#"int n, x; scanf("%d", &n);
        while (n--) {
            scanf("%d", &x);
            if (x % 7 == 0) { puts("Yes"); return 0; }
        }
        puts("No");"#;
    let reads_all = r#"int n, x, found = 0; scanf("%d", &n);
        while (n--) { if (scanf("%d", &x) != 1) abort(); found |= x % 7 == 0; }
        puts(found ? "Yes" : "No");"#;
    let desk = recorded(body, &["3\n5 14 2\n", "2\n9 30\n", "4\n8 3 1 21\n"]);
    assert!(!fails(&desk, reads_all));
    assert!(fails(
        &desk,
        &reads_all.replace("|=", "+=").replace("found ?", "found == 1 ?")
    ));
}

#[test]
fn a_limit_is_tried_from_both_sides_but_a_refusal_only_if_it_is_shown() {
    let body = r#"int n; printf("Points: "); scanf("%d", &n);
        if (n < 0 || n > 100) { puts("Nope"); return 0; }
        printf("Grade %d\n", n >= 90 ? 2 : n >= 30 ? 1 : 0);"#;
    let careless = body.replace("n > 100", "n > 101");
    let desk = recorded(body, &["95\n", "72\n", "88\n"]);
    assert!(fails(&desk, &body.replace("n >= 30", "n > 30")));
    assert!(fails(&desk, &body.replace("n > 100", "n > 99")));
    assert!(!fails(&desk, &careless));
    desk.run("echo -5 | gridjudge record a refused");
    assert!(fails(&desk, &careless));
}

#[test]
fn a_reference_with_no_source_is_known_by_its_prompts() {
    let script = "t=0\nwhile printf 'Add: '; read x; [ $x != end ]\n\
        do t=$((t + x)); done\necho $t\n";
    let desk = Folder::new()
        .with("sum.sh", script)
        .with("capped.sh", script.replace("t + x", "t > 60 ? t : t + x"));
    desk.run(
        "gridjudge new a --reference -- sh sum.sh && \
        printf '30\\n9\\n4\\nend\\n' | gridjudge record a one",
    );
    let shown = coverage(&desk);
    assert!(shown.contains("1 to 10 of these, and then `end`"), "{shown}");
    assert!(shown.contains("that needs its source"), "{shown}");
    assert_passes(&desk.checked("-- sh sum.sh"));
    assert_eq!(causes(&desk.checked("-- sh capped.sh")).len(), 1);
}

#[test]
fn a_probe_that_does_not_build_is_named_as_the_cause() {
    let desk = recorded(
        &format!("int gridjudge_probe = 0; {LAYERS}"),
        &["3\n", "4\n"],
    );
    let shown = coverage(&desk);
    assert!(shown.contains("does not build with probes added"), "{shown}");
    assert!(fails(&desk, &LAYERS.replace("n * n", "n == 7 ? 0 : n * n")));
}

#[test]
fn a_right_solution_takes_out_what_it_disputes() {
    let right = LAYERS.replace("n * n", "n == 7 ? 50 : n * n");
    let desk = recorded(LAYERS, &["3\n", "4\n"]);
    assert!(fails(&desk, &right));
    let desk = desk
        .with("a/solutions/right/other.c", c_program(&right))
        .with("a/solutions/right/unlike/main.c", c_program("puts(\"?\");"))
        .with("a/solutions/right/broken.c", "int main( {");
    let passed = check_body(&desk, &right, "");
    assert_passes(&passed);
    assert_says(&passed["notes"], "3 solutions");
    let shown = coverage(&desk);
    for part in [
        "other.c disagrees with the reference on 1 input",
        "<<7>> 49 bricks That solution prints: Layers: 50 bricks",
        "unlike is not used, since it fails the recorded test",
        "broken.c is not used: it does not build",
    ] {
        assert!(shown.contains(part), "{shown}");
    }
    assert!(fails(&desk, &LAYERS.replace("n * n", "n == 8 ? 0 : n * n")));
}

#[test]
fn the_search_goes_on_until_a_wrong_solution_is_caught_or_it_says_so() {
    let body = r#"int n; scanf("%d", &n); printf("%d\n", n + 1);"#;
    let desk = recorded(body, &["3\n", "190\n"]);
    let tests = stdout(&mut desk.command("cases a/"));
    let mut untried = (1..200).filter(|n| {
        !tests.contains(&format!("input-{n}-")) && ![3, 190].contains(n)
    });
    let rare = body
        .replace("n + 1", &format!("n + (n != {})", untried.next().unwrap()));
    assert!(!fails(&desk, &rare));
    let desk = desk.with("a/solutions/wrong/rare.c", c_program(&rare)).with(
        "a/solutions/wrong/beyond.c",
        c_program(&body.replace("n + 1", "abs(n) + 1")),
    );
    let shown = coverage(&desk);
    assert!(shown.contains("rare.c is caught by `input-"), "{shown}");
    assert!(shown.contains("beyond.c is NOT caught"), "{shown}");
    assert!(fails(&desk, &rare));
}
