//! Cases with arguments, files, a status or no dialogue, and what may differ.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::json;

use crate::support::{
    Folder, assert_passes, assert_says, c_program, causes, check_body,
    recorded, report, stdout,
};

const ONLY: &str = "--transcripts-only";
const COPY: &str = "for (int c; (c = getchar()) != EOF;) putchar(c);";
const SUM: &str = r#"int a, b; printf("First: "); scanf("%d", &a);
    printf("Second: "); scanf("%d", &b); printf("%d\n", a + b);"#;

fn comparing(desk: Folder, setting: &str) -> Folder {
    desk.edited(
        "a/assignment.toml",
        "[compare]",
        &format!("[compare]\n{setting}"),
    )
}

#[test]
fn input_with_no_dialogue_is_given_exactly_and_judged_to_the_end() {
    let long = "0123456789\n".repeat(9000);
    let desk =
        recorded(&format!("{COPY} puts(\"!\");"), &["", "no end", &long]);
    assert!(
        desk.read("a/transcripts/t1.txt")
            .ends_with("@input\nno end\\\n@output\nno end!\n")
    );
    let causes_of = |more: &str| {
        causes(&check_body(&desk, &format!("{COPY} puts(\"!\"); {more}"), ONLY))
            .join(" ")
    };
    assert_eq!(causes_of(""), "");
    assert_eq!(causes_of("puts(\"junk\");"), "extra-text");
    assert_eq!(causes_of("fflush(stdout); abort();"), "crash");
    let by_line = "char s[99]; while (gets(s)) puts(s); puts(\"!\");";
    assert_eq!(check_body(&desk, by_line, ONLY)["failed_cases"], json!(["t1"]));
}

#[test]
fn arguments_files_status_and_standard_error_are_recorded_and_judged() {
    let body = r#"FILE* in = fopen(argv[1], "r"); char s[99] = "";
        if (!in) { fputs("No file\n", stderr); return 2; }
        fgets(s, 99, in);
        fprintf(fopen("out.txt", "w"), "%s %s", argv[2], s);"#;
    let desk = recorded(body, &[]).with("data/in.txt", "\u{feff}@one\r\n");
    desk.command("record a good --file data/in.txt -- in.txt 'a b'")
        .assert()
        .success();
    desk.command("record a bad -- none")
        .assert()
        .success()
        .stderr(contains("exit status 2"));
    assert!(desk.read("a/transcripts/good.txt").ends_with(
        "format 2\n@arguments in.txt 'a b'\n@file in.txt\n\\@one\n@output\n\
         @writes out.txt\na b @one\n"
    ));
    let with = |desk: &Folder, find, new| {
        check_body(desk, &body.replace(find, new), ONLY)
    };
    assert_passes(&with(&desk, "return 2", "return 1"));
    assert_passes(&with(&desk, "No file", "None"));
    assert_eq!(
        causes(&with(&desk, "return 2", "return 0")),
        ["wrong-exit-status"]
    );
    let wrong = &with(&desk, "%s %s", "%s-%s")["findings"][0];
    assert_eq!(
        (&wrong["cause"], &wrong["actual"]),
        (&json!("wrong-file"), &json!("a b-@one\n"))
    );
    assert_eq!(wrong["arguments"], json!(["in.txt", "a b"]));
    assert_eq!(wrong["files"], json!([{ "name": "in.txt", "text": "@one\n" }]));
    // A link could show the harness a file that the program may not read.
    let link = with(
        &desk,
        "fprintf(fopen(\"out.txt\", \"w\"),",
        "symlink(\"in.txt\", \"out.txt\"); snprintf(0, 0,",
    );
    assert_eq!(causes(&link), ["missing-file"]);

    let desk = comparing(desk, "exit_status = 'exact'\nstderr = true");
    assert_eq!(
        causes(&with(&desk, "return 2", "return 1")),
        ["wrong-exit-status"]
    );
    assert_eq!(
        causes(&with(&desk, "No file", "None")),
        ["wrong-standard-error"]
    );

    let desk = desk.edited("ref/main.c", "%s %s", "%s: %s");
    desk.command("rerecord a --yes")
        .assert()
        .success()
        .stdout(contains("+a b: @one"));
    let script = "[ -f $1 ] || { echo No file >&2; exit 2; }; \
        echo \"$2: $(cat $1)\" > out.txt";
    let desk = desk.with("own.sh", script).with("out.txt", "mine");
    assert_passes(&report(
        &mut desk
            .command("check a/ --format json --transcripts-only -- sh own.sh"),
    ));
    assert_eq!(desk.read("out.txt"), "mine");
}

#[test]
fn the_report_shows_what_the_test_gave_in_ordinary_words() {
    let source =
        std::fs::read_to_string("fixtures/examples/marks/correct/marks.c")
            .unwrap();
    let upload = Folder::new().with("marks.c", source.replace(">= 90", "> 90"));
    let mut check = crate::support::gridjudge(&[
        "check",
        "fixtures/examples/marks",
        upload.path(),
    ]);
    let text = stdout(check.env("XDG_CACHE_HOME", upload.at(".cache")));
    for part in [
        "Arguments marks.csv",
        "File marks.csv",
        ",90\n  Expected",
        "Got",
        "tests failed",
    ] {
        assert!(text.contains(part), "no {part:?} in {text}");
    }
    assert!(!text.contains("game"), "{text}");
}

#[test]
fn free_prompts_hold_in_generated_tests_too() {
    let desk = comparing(
        recorded(SUM, &["1\n2\n", "30\n14\n"]),
        "free_prompts = true",
    );
    for prompt in ["", "Give one\\n", "Number 1"] {
        let own = SUM.replace("First: ", prompt).replace("Second: ", "And? ");
        let passed = check_body(&desk, &own, "");
        assert_passes(&passed);
        assert!(passed["cases"]["run"].as_u64() > Some(20));
    }
    let own = SUM.replace("First: ", "").replace("a + b", "a == b ? 1 : a + b");
    assert_passes(&check_body(&desk, &own, ONLY));
    assert_eq!(check_body(&desk, &own, "")["verdict"], "fail");
}

#[test]
fn a_tolerance_any_order_and_a_pattern_hold_in_generated_tests_too() {
    let body = r#"int n; scanf("%d", &n); printf("Took %d ms\n", 5);
        for (int i = 1; i <= n; ++i) printf("%d %.6f\n", i, 1.0 / i);"#;
    let other = r#"int n; scanf("%d", &n);
        for (int i = n; i >= 1; --i) printf("%d %.4f\n", i, 1.0 / i);
        printf("Took %d ms\n", n);"#;
    let desk = recorded(body, &["3\n", "5\n"]);
    assert_eq!(check_body(&desk, other, ONLY)["verdict"], "fail");
    let desk = comparing(
        desk,
        "tolerance = 1e-3\nany_order = true\npatterns = ['Took \\d+ ms']",
    );
    assert_passes(&check_body(&desk, other, ""));
    let rough = other.replace("1.0 / i", "i == 7 ? 0.14 : 1.0 / i");
    assert_eq!(
        check_body(&desk, &rough, "")["findings"][0]["input"],
        json!(["7"])
    );
}

#[test]
fn a_checker_decides_where_several_answers_are_right() {
    let body = r#"int n; scanf("%d", &n); printf("%d %d\n", 1, n - 1);"#;
    let checker = "read n < $1; read a b < $3\n\
        [ $((a + b)) = $n ] || { echo the sum is not $n; exit 1; }";
    let desk = recorded(body, &["3\n", "8\n"]).with("a/check.sh", checker);
    let desk = comparing(desk, "checker = 'sh ./check.sh'");
    assert_passes(&check_body(
        &desk,
        &body.replace("1, n - 1", "2, n - 2"),
        "",
    ));
    let wrong = check_body(
        &desk,
        &body.replace("1, n - 1", "2, n == 5 ? 0 : n - 2"),
        "",
    );
    assert_eq!(
        wrong["findings"][0]["summary"],
        "The answer is not right: the sum is not 5"
    );

    desk.command("export gradescope a/ --out out").assert().success();
    let desk =
        desk.with("up/main.c", c_program(&body.replace("1, n - 1", "n, 0")));
    assert_passes(&report(
        &mut desk.command("check out/assignment up --format json"),
    ));
    let desk = desk.with("a/check.sh", "echo Broken >&2; exit 1");
    assert_says(
        &report(&mut desk.command("check a/ up --format json"))["error"],
        "checker has failed: Broken",
    );
}

#[test]
fn a_bad_setting_gets_its_line() {
    for (setting, cause) in [
        ("tolerance = -1", ":4: a tolerance is 0 or more"),
        ("patterns = ['(']", ":4: `(` is not a regular expression"),
        ("exit_status = 'any'", ":4: unknown variant `any`"),
        ("checker = './none.py'", "not in the assignment's folder"),
    ] {
        let settings =
            format!("format = 1\nname = 'a'\n[compare]\n{setting}\n");
        let desk = Folder::new().with("a/assignment.toml", settings);
        desk.command("record a x").assert().code(2).stderr(contains(cause));
    }
}

#[test]
fn import_takes_pairs_of_files_and_refuses_what_the_reference_contradicts() {
    let desk = recorded(SUM, &[])
        .with("tests/1.in", "\u{feff}1\r\n2\r\n")
        .with("tests/1.out", "First: Second: 3")
        .with("tests/secret/1.in", "5 6")
        .with("tests/secret/1.ans", "First: Second: 12\n")
        .with("tests/alone.in", "");
    desk.command("import a tests")
        .assert()
        .code(2)
        .stderr(contains("1.ans: it expects `First: Second: 12`"));
    assert!(!std::fs::exists(desk.at("a/transcripts")).unwrap());
    let desk = desk.edited("tests/secret/1.ans", "12", "11");
    desk.command("import a tests")
        .assert()
        .success()
        .stderr(contains("alone.in has no").and(contains("2 tests")));
    assert!(desk.read("a/transcripts/1.txt").ends_with("Second: <<2>>\n3\n"));
    assert!(
        desk.read("a/transcripts/secret-1.txt").contains("@input\n5 6\\\n")
    );
    desk.command("import a tests").assert().code(2).stderr(contains("--force"));

    let desk = desk
        .with("a/assignment.toml", "format = 1\nname = 'a'\n")
        .with("tests/1.out", "First: Second: 3\n");
    desk.command("import a tests --force").assert().success();
    assert_passes(&check_body(&desk, SUM, ""));
}

#[test]
#[ignore = "needs Java and Python; run `cargo xtask extended`"]
fn an_uncaught_exception_is_a_crash_at_the_student_s_line() {
    let java = "public class Main {\n  \
        public static void main(String[] a) {\n    \
        System.out.println(Integer.parseInt(a[0]));\n  }\n}\n";
    let desk = Folder::new().with("ref/Main.java", java);
    desk.command("new a --reference -- ref/Main.java").assert().success();
    desk.command("record a one -- 12").assert().success();
    let desk = desk
        .with("java/Main.java", java.replace("a[0]", "a[0] + 'x'"))
        .with("python/main.py", "import sys\nprint(int(sys.argv[2]))\n");
    for (upload, words) in [
        ("java", "NumberFormatException at Main.java:3"),
        ("python", "IndexError at main.py:2"),
    ] {
        let found = report(
            &mut desk
                .command(&format!("check a/ {upload} --format json {ONLY}")),
        );
        assert_eq!(causes(&found), ["crash"]);
        assert_says(&found["findings"][0]["summary"], words);
        assert_says(&found["findings"][0]["location"]["source"], "print");
    }
}
