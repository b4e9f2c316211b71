//! A teacher's own assignment, with their program as the oracle.

use std::fs;

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::Value;

use crate::support::{
    Folder, GRIDJUDGE, assert_passes, assert_says, causes, deductions, report,
};

/// In C, which does not flush its prompts, and would not build as C++.
pub const TALLY: &str = r#"#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
int main(void)
{
    char* line = malloc(99);
    int class = 0;
    while (printf("Add or end: "), fgets(line, 99, stdin)) {
        if (!strcmp(line, "end\n")) break;
        class += atoi(line);
        printf("Total %d\n", class);
    }
    free(line);
    return 0;
}
"#;

/// With a fault that the transcripts miss.
pub fn faulty() -> String {
    TALLY.replace("atoi(line);", "atoi(line); if (class > 20) class = 20;")
}

pub fn tally(reference: &str) -> Folder {
    let desk = Folder::new().with("ref.c", reference);
    desk.command("new tally --reference -- ref.c").assert().success();
    desk.command("record tally small")
        .write_stdin("\u{feff}3\r\n9\r\nend\r\n")
        .assert()
        .success();
    desk
}

fn check(desk: &Folder, file: &str, source: &str, flags: &str) -> Value {
    let upload = Folder::new().with(file, source);
    report(&mut desk.command(&format!(
        "check tally/ {} --format json {flags}",
        upload.path()
    )))
}

fn with_settings(desk: Folder, more: &str) -> Folder {
    let settings = desk.read("tally/assignment.toml") + more;
    desk.with("tally/assignment.toml", settings)
}

#[test]
fn the_tutorial_s_commands_do_what_it_says() {
    let page = fs::read_to_string("docs/tutorial.md").unwrap();
    let blocks =
        page.split("```sh\n").skip(1).map(|it| it.split("```").next().unwrap());
    // `set -e` does not look at a command with `!`.
    let strictly = |line: &str| match line.strip_prefix("! ") {
        Some(command) => format!("{command} && exit 9; test $? = 1\n"),
        None => format!("{line}\n"),
    };
    let script: String = blocks.flat_map(str::lines).map(strictly).collect();
    let desk = Folder::new();
    let programs = std::path::Path::new(GRIDJUDGE).parent().unwrap().display();
    let mut shell = assert_cmd::Command::new("sh");
    shell
        .args(["-ec", &script])
        .current_dir(desk.path())
        .env("XDG_CACHE_HOME", desk.at("cache"));
    let run = shell
        .env("PATH", format!("{programs}:{}", std::env::var("PATH").unwrap()))
        .assert()
        .success();
    run.stdout(
        contains("example-1,10,10")
            .and(contains("example-2,8,10"))
            .and(contains("example-3,0,10"))
            .and(contains("+Take 1 to 3."))
            .and(contains(
                page.rsplit("```text\n")
                    .next()
                    .unwrap()
                    .split("```")
                    .next()
                    .unwrap(),
            )),
    );
    assert!(fs::exists(desk.at("autograder/autograder.zip")).unwrap());
    let worksheet = desk.read("week-results/gradebook.csv");
    assert!(
        worksheet.contains("Example One,Submitted for grading,30.00,30.00")
    );
    assert!(worksheet.contains("counter: 0 of 10 points, not handed in"));
    let feedback = fs::File::open(desk.at("week-results/feedback.zip"));
    assert_eq!(zip::ZipArchive::new(feedback.unwrap()).unwrap().len(), 2);
}

#[test]
fn recombined_games_find_what_the_transcripts_miss_and_are_shrunk() {
    let desk = tally(TALLY);
    assert!(desk.read("tally/transcripts/small.txt").ends_with(
        "Add or end: <<3>>\nTotal 3\nAdd or end: <<9>>\nTotal 12\nAdd or end: \
         <<end>>\n"
    ));
    assert_passes(&check(&desk, "a.c", TALLY, ""));
    assert_passes(&check(&desk, "a.c", &faulty(), "--transcripts-only"));
    let found = check(&desk, "a.c", &faulty(), "");
    assert_eq!(causes(&found), ["wrong-answer-at-add-or-end"]);
    assert_eq!(found["findings"][0]["input"].as_array().unwrap().len(), 3);
    assert_says(&found["findings"][0]["summary"], "Printed `Total 20` after");
    assert_eq!(
        check(&desk, "a.c", &faulty(), "--jobs 1")["failed_cases"],
        found["failed_cases"]
    );
}

#[test]
fn what_the_reference_cannot_do_is_dropped_and_told() {
    let flaws = "if (atoi(line) == 71) abort(); for (time_t end = time(0) + \
        20; atoi(line) == 72 && time(0) < end;); if (atoi(line) == 73) \
        printf(\"%d\", getw(fopen(\"/dev/urandom\", \"r\"))); class +=";
    let values = "[[reference.prompts]]\nprompt = 'Add'\nvalues = [71, 72, 73, \
        '{-9..-5}']\n[[reference.prompts]]\nprompt = 'Nowhere'\nrange = [1, \
        2]\n";
    let desk = with_settings(tally(&TALLY.replace("class +=", flaws)), values);
    let sound = check(&desk, "a.c", TALLY, "--timeout 0.3");
    assert_passes(&sound);
    for note in [
        "reference crashes",
        "`71`",
        "reference hangs",
        "the same twice",
        "`Nowhere`",
    ] {
        assert_says(&sound["notes"], note);
    }
    let found = check(
        &desk,
        "a.c",
        &TALLY.replace("atoi(line)", "abs(atoi(line))"),
        "--timeout 0.3",
    );
    assert_eq!(found["findings"][0]["input"].as_array().unwrap().len(), 1);
}

#[test]
fn text_may_vary_and_blank_space_and_case_may_be_relaxed() {
    let stamped = |stamp: &str| {
        TALLY.replace(
            "%d\\n\", class",
            &format!("%d at %ld\\n\", class, {stamp}"),
        )
    };
    let desk = tally(&stamped("1000L + getw(fopen(\"/dev/urandom\", \"r\"))"));
    assert!(
        desk.read("tally/transcripts/small.txt").contains("Total 3 at \\{")
    );
    let passed = check(&desk, "a.c", &stamped("7L"), "");
    assert_passes(&passed);
    assert!(
        passed["cases"]["run"].as_u64().unwrap() > 20
            && passed["notes"] == serde_json::json!([])
    );
    assert_eq!(
        causes(&check(&desk, "a.c", &stamped("7L").replace("+=", "="), "")),
        ["wrong-answer-at-add-or-end"]
    );

    let sloppy =
        stamped("7L").replace("Total ", "TOTAL   ").replace("end: ", "end:\\n");
    assert_eq!(check(&desk, "a.c", &sloppy, "")["verdict"], "fail");
    let desk = desk.edited(
        "tally/assignment.toml",
        "= false\nignore_case = false",
        "= true\nignore_case = true",
    );
    assert_passes(&check(&desk, "a.c", &sloppy, ""));
    assert_passes(&check(
        &desk,
        "a.c",
        &sloppy.replace("int class", "setbuf(stdout, 0); int class"),
        "",
    ));
}

#[test]
fn a_changed_reference_judges_nobody_until_its_changes_are_kept() {
    let desk = tally(TALLY).edited("ref.c", "Total", "Sum").edited(
        "tally/transcripts/small.txt",
        "2\n",
        "2\n# Mine.\n",
    );
    let before = desk.read("tally/transcripts/small.txt");
    assert_says(&check(&desk, "a.c", TALLY, "")["error"], "gridjudge rerecord");
    desk.command("rerecord tally")
        .assert()
        .code(1)
        .stdout(contains("-Total 3\n+Sum 3\n"));
    assert_eq!(desk.read("tally/transcripts/small.txt"), before);
    desk.command("rerecord tally --yes").assert().success();
    assert_eq!(
        desk.read("tally/transcripts/small.txt"),
        before.replace("Total", "Sum")
    );
    desk.command("rerecord tally").assert().success().stdout("");
}

#[test]
fn a_game_that_the_input_cuts_short_is_judged_only_so_far() {
    let desk = tally(TALLY);
    desk.command("record tally small")
        .write_stdin("end\n")
        .assert()
        .code(2)
        .stderr(contains("--force"));
    desk.command("record tally cut")
        .write_stdin("3\n")
        .assert()
        .success()
        .stderr(contains("only that far"));
    let rude = TALLY.replace(
        "    free",
        "    if (feof(stdin)) { puts(\"Hey\"); fflush(stdout); abort(); }\n    \
         free",
    );
    assert_passes(&check(&desk, "a.c", &rude, "--case cut"));
    assert_eq!(
        check(&desk, "a.c", &rude.replace("+=", "-="), "--case cut")["verdict"],
        "fail"
    );

    let desk = desk.with(
        "ref.c",
        TALLY.replace(
            "    free",
            "    if (feof(stdin)) puts(\"Done\");\n    free",
        ),
    );
    desk.command("rerecord tally --yes")
        .assert()
        .success()
        .stderr(contains("programs must too"));
    assert_eq!(check(&desk, "a.c", TALLY, "--case cut")["verdict"], "fail");
}

#[test]
fn a_built_in_game_is_recorded_from_its_rules() {
    let desk = Folder::new();
    desk.command("new binairo --from binairo").assert().success();
    desk.command("record binairo mine")
        .write_stdin("r\n2\n")
        .assert()
        .code(2)
        .stderr(contains("to its end"));
    desk.command("record binairo mine")
        .write_stdin("r\n1\nq\n")
        .assert()
        .success();
    desk.command(&format!(
        "check ./binairo --case mine {}",
        crate::support::BINAIRO
    ))
    .assert()
    .success();
}

#[test]
fn source_rules_and_sanitizers_can_be_switched_on_for_c() {
    let criteria = "[[rubric.criteria]]\nid = 'no-globals'\ndeduction = 1\n\
        [[rubric.criteria]]\nid = 'no-leaks'\ndeduction = 2\n";
    let sloppy = TALLY
        .replace("int main", "int count;\nint main")
        .replace("free(line);", "line = 0;")
        .replace("class +=", "malloc(8); class +=");
    let desk = with_settings(tally(TALLY), criteria).with("up/a.c", sloppy);
    let grade: Value = serde_json::from_slice(
        &desk.command("grade tally/ up --format json").output().unwrap().stdout,
    )
    .unwrap();
    assert_eq!(deductions(&grade), [("no-globals", 1.0), ("no-leaks", 2.0)]);
}

#[test]
fn any_language_goes_by_the_assignment_s_own_commands() {
    let commands = "command = 'mkdir out && cat head.txt main.txt > out/game \
        && sh -n out/game'\nrun = 'sh out/game'";
    let desk = tally(TALLY)
        .edited("tally/assignment.toml", "# run = \"java Main\"", commands)
        .edited(
            "tally/assignment.toml",
            "# files = [\"main.cpp\"]",
            "files = ['main.txt']",
        )
        .with("tally/provided/head.txt", "total=0\n");
    let script = "while printf 'Add or end: '; read line; [ $line != end ]; do \
        total=$((total + line)); echo Total $total; done\n";
    assert_passes(&check(&desk, "work/main.txt", script, ""));
    assert_eq!(
        causes(&check(&desk, "main.txt", &script.replace('+', "-"), "")),
        ["wrong-answer-at-add-or-end"]
    );
    assert_eq!(
        causes(&check(&desk, "main.txt", "while", "")),
        ["does-not-build"]
    );
    let desk = desk.edited("tally/assignment.toml", "sh -n", "no-such-tool");
    assert_says(&check(&desk, "main.txt", script, "")["error"], "no-such-tool");
}

#[test]
#[ignore = "needs Python; run `cargo xtask extended`"]
fn python_is_a_reference_and_a_submission() {
    let main = "# coding: latin-1\nimport sums\ntotal = 0\nwhile (line := \
        input('Lisää: ')) != 'end':\n    total = sums.add(total, \
        int(line))\n    print('Total', total)\n";
    let sums = "def add(a, b):\n    return a + b\n";
    let desk = Folder::new()
        .with("ref.py", main.replace("latin-1", "utf-8"))
        .with("sums.py", sums);
    desk.command("new tally --reference -- python3 ref.py").assert().success();
    desk.command("record tally small")
        .write_stdin("3\n9\nend\n")
        .assert()
        .success();
    let mut desk = with_settings(
        desk,
        "[[reference.prompts]]\nprompt = 'Lis'\nvalues = ['x']\n",
    );
    for (student, sums) in [
        ("a", sums),
        ("b", &sums.replace("a + b", "min(a + b, 20)")),
        ("c", "def"),
    ] {
        let saved = encoding_rs::WINDOWS_1252.encode(main).0;
        desk = desk
            .with(&format!("up/{student}/game.py"), saved)
            .with(&format!("up/{student}/sums.py"), sums)
            .with(&format!("up/{student}/test_game.py"), "import game\n");
    }
    desk.command("class tally/ up --out out")
        .assert()
        .success()
        .stderr(contains("ValueError"));
    let grades = desk.read("out/grades.csv");
    assert!(
        ["a,a,10,", "b,b,6.75,", "c,c,0,", "sums.py:1: error"]
            .iter()
            .all(|it| grades.contains(it)),
        "{grades}"
    );
}

#[test]
fn two_builds_are_compared_with_each_other_and_not_with_the_transcripts() {
    let desk = tally(TALLY)
        .with("old.c", TALLY.replace("Total", "Sum"))
        .with("new.c", faulty().replace("Total", "Sum"));
    fs::remove_file(desk.at("ref.c")).unwrap();
    for name in ["old", "new"] {
        assert_cmd::Command::new("g++")
            .args(["-x", "c", &format!("{name}.c"), "-o", name])
            .current_dir(desk.path())
            .assert()
            .success();
    }
    let against =
        |rest: &str| {
            report(&mut desk.command(&format!(
                "check tally/ --format json --against {rest}"
            )))
        };
    assert_passes(&against("./old -- ./old"));
    let changed = against("./old ./new");
    assert_eq!(causes(&changed), ["wrong-answer-at-add-or-end"]);
    assert_says(&changed["findings"][0]["repeat"], "--against ./old");
    assert_says(&against("./nothing ./new")["error"], "cannot find");
}

#[test]
fn a_mistake_in_the_settings_gets_its_line() {
    for (more, cause) in [
        ("[reference]\n", ":3: give the reference's `command`"),
        ("[build]\ncommand = 'make'\n", ":3: `command` needs `run`"),
        ("[submission]\nfiles = ['Main.kt']\n", ":4: a language other than"),
        (
            "[reference]\ncommand = 'cat'\nprompts = [{ prompt = 'a', range = \
             [2, 1] }]\n",
            ":5: a range goes from low",
        ),
    ] {
        let desk = Folder::new().with(
            "a/assignment.toml",
            format!("format = 1\nname = 'a'\n{more}"),
        );
        desk.command("record a x").assert().code(2).stderr(contains(cause));
    }
}

#[test]
fn a_program_that_does_nothing_earns_nothing() {
    let desk = tally(TALLY).with("up/a.c", "int main(void) {}");
    desk.command("grade tally/ up")
        .assert()
        .success()
        .stdout(contains(": 0 of 10 points"));
}

#[test]
fn a_list_stays_with_its_count_and_a_range_reaches_every_read() {
    let sum = "#include <stdio.h>\nint main(void) { int n, x, sum = 0; \
        printf(\"Count? \"); scanf(\"%d\", &n); puts(\"Numbers:\"); for (int i \
        = 0; i < n; ++i) { scanf(\"%d\", &x); sum += x; } printf(\"%d\\n\", \
        sum); }";
    let recorded = |games: [&str; 2]| {
        let desk = Folder::new().with("ref.c", sum);
        desk.command("new tally --reference -- ref.c").assert().success();
        for (name, typed) in ["a", "b"].into_iter().zip(games) {
            desk.command(&format!("record tally {name}"))
                .write_stdin(typed)
                .assert()
                .success();
        }
        desk
    };
    let by_line = sum.replace(
        "for (int i = 0; i < n; ++i)",
        "for (int end = 0; end != 10; end = getchar())",
    );
    assert_passes(&check(
        &recorded(["3\n4 5 6\n", "2\n7 8\n"]),
        "a.c",
        &by_line,
        "",
    ));

    let range =
        "[[reference.prompts]]\nprompt = 'Numbers'\nrange = [100, 200]\n";
    let desk = with_settings(recorded(["3\n4\n5\n6\n", "2\n7\n8\n"]), range);
    let capped = sum.replace("+= x", "+= i && x > 99 ? 99 : x");
    assert_eq!(causes(&check(&desk, "a.c", &capped, "")).len(), 1);
}

#[test]
fn a_typo_in_a_program_that_never_flushes_is_one_finding() {
    let typo = TALLY.replace("Add or end", "Add or ned");
    assert_eq!(causes(&check(&tally(TALLY), "a.c", &typo, "")).len(), 1);
}
