//! A server plays most games, and no report may show it.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::{
    Folder, assert_passes, c_program, causes, double, doubler, report,
};

const GAMES: usize = 24;

fn checked(desk: &Folder, flags: &str, without: &str) -> Value {
    let line = format!("check task/ up --format json --jobs 1 {flags}");
    report(desk.command(&line).env("GRIDJUDGE_WITHOUT", without))
}

/// The report, which must be the same without short cuts.
fn both_ways(desk: &Folder) -> Value {
    let quick = checked(desk, "--timeout 1", "");
    assert_eq!(quick, checked(desk, "--timeout 1", "short-cuts"));
    quick
}

fn assert_causes(
    file: &str,
    whole: impl Fn(&str) -> String,
    all: &[[&str; 2]],
) {
    for [code, cause] in all {
        let desk = doubler(GAMES, "").with(&format!("up/{file}"), whole(code));
        assert_eq!(causes(&both_ways(&desk)).join(" "), *cause, "{code}");
    }
}

/// For a program that adds a line to `LOG` which differs for each start.
fn assert_starts_seldom(desk: Folder, file: &str, source: &str) {
    let source = source.replace("LOG", &desk.at("log"));
    let desk = desk.with(&format!("up/{file}"), source);
    let starts = |without| {
        std::fs::write(desk.at("log"), "").unwrap();
        assert_passes(&checked(&desk, "--no-sandbox", without));
        let log = desk.read("log");
        assert!(log.lines().count() >= GAMES);
        BTreeSet::from_iter(log.lines()).len()
    };
    // Two for the sample, and the server. Each game is played on two stacks.
    assert_eq!(starts(""), 2 * 2 + 1);
    assert_eq!(starts("short-cuts"), 2 * GAMES);
}

const LOG_START: &str = "FILE* log = fopen(\"LOG\", \"a\"); \
    fprintf(log, \"%d\\n\", getsid(0)); fclose(log);";

#[test]
fn a_correct_program_is_started_for_few_of_its_games() {
    assert_starts_seldom(doubler(GAMES, ""), "main.c", &double(LOG_START));
}

#[test]
fn a_fault_in_one_game_outside_the_sample_is_found_alike() {
    let all = [
        ["if (n == 17) n++;", "wrong-answer-at-number"],
        ["if (n == 17) raise(SIGSEGV);", "crash"],
        ["if (n == 17) getchar(), getchar();", "waits-for-input"],
        ["if (n == 17) while (getpid()) {}", "spins"],
        ["if (n == 17) while (puts(\"more\")) {}", "endless-output"],
        ["if (n == 17) system(\"read key\");", "waits-for-input"],
        ["if (n == 17) freopen(\"/dev/null\", \"r\", stdin), getchar();", ""],
        // The sandbox holds, and no game sees what an earlier one left.
        ["if (n == 17 && fopen(\"/etc/passwd\", \"r\")) n++;", ""],
        ["static int games; if (games++) n++;", ""],
        ["if (fopen(\"left\", \"r\")) n++; fopen(\"left\", \"w\");", ""],
        ["if (getenv(\"LD_PRELOAD\") || dup(0) != 3) n++;", ""],
        ["if (n == 17 && !fork()) sleep(2), _exit(0);", ""],
    ];
    assert_causes("main.c", double, &all);
}

#[test]
fn free_prompts_are_judged_alike() {
    let free = || {
        let setting = "compare.free_prompts = true\nbuild.flags";
        doubler(GAMES, "").edited(
            "task/assignment.toml",
            "build.flags",
            setting,
        )
    };
    let with = |code| double(code).replace("Number: ", "Give me one:\\n");
    assert_passes(&both_ways(&free().with("up/main.c", with(""))));
    let late = with("if (n == 17) puts(\"Give me one:\");");
    assert_eq!(causes(&both_ways(&free().with("up/main.c", late))).len(), 1);
}

#[test]
fn each_game_runs_the_static_constructors() {
    let source = "#include <iostream>\nstruct Asker { int n; Asker() { \
        std::cout << \"Number: \"; std::cin >> n; } ~Asker() { std::cout << \
        \"Twice \" << 2 * n << '\\n'; } } asker;\n#include <stdio.h>\n#include \
        <unistd.h>\nint main() { {} }\n";
    let source = source.replace("{}", LOG_START);
    assert_starts_seldom(doubler(GAMES, ""), "main.cpp", &source);
}

#[test]
fn a_program_that_a_server_makes_behave_otherwise_is_judged_without_one() {
    // Only an ordinary start leads its own session.
    let all = [
        ["if (getsid(0) != getpid() && n > 9) n++;", ""],
        ["if (getsid(0) == getpid() && n % 2) n++;", "wrong-answer-at-number"],
    ];
    assert_causes("main.c", double, &all);
}

#[test]
fn an_uninitialised_variable_is_found_in_a_single_game() {
    for game in [16, 17] {
        let unset = format!(
            "volatile char unset[9000]; int all = 0; for (int at = 0; at < \
             9000; ++at) all |= unset[at]; if (n == {game} && all) n++;"
        );
        assert_causes("main.c", double, &[[&unset, "wrong-answer-at-number"]]);
    }
}

#[test]
fn a_largest_or_smallest_value_that_is_never_set_fails_every_game() {
    for sign in [">", "<"] {
        let unset = format!(
            "volatile int room[200], best; room[0] = n; \
             if (room[0] {sign} best) best = n; n = best;"
        );
        let report =
            both_ways(&doubler(GAMES, "").with("up/main.c", double(&unset)));
        assert_eq!(report["cases"]["failed"], GAMES, "{sign}");
        // With 0 in it, only the largest would come out right.
        let notes = report["notes"].to_string();
        assert_eq!(notes.contains("before it is given a value"), sign == ">");
    }
}

#[test]
fn the_first_variables_of_main_are_filled_too() {
    for names in ["sum, n", "n, sum", "n, other, sum"] {
        let source = format!(
            "#include <stdio.h>\nint main(void) {{ int {names}; \
             printf(\"Number: \"); scanf(\"%d\", &n); sum += 2 * n; \
             printf(\"Twice %d\\n\", sum); }}"
        );
        let desk = doubler(2, "").with("up/main.c", source);
        let notes = checked(&desk, "", "")["notes"].to_string();
        assert!(notes.contains("before it is given a value"), "{names}");
    }
}

fn with_runs(run: impl Fn(usize) -> String) -> Folder {
    (1..=GAMES).fold(doubler(0, ""), |desk, n| {
        let text = format!("# gridjudge transcript, format 2\n{}", run(n));
        desk.with(&format!("task/transcripts/{n:02}.txt"), text)
    })
}

#[test]
fn arguments_files_and_statuses_pass_through_a_server() {
    let runs = || {
        with_runs(|n| {
            format!(
                "@arguments in{n}.txt\n@file in{n}.txt\n{n}\n@input\n1\n\
                 @output\nDone\n@writes out.txt\n{}\n@status {n}\n",
                n + 1
            )
        })
    };
    let body = "int n, more; fscanf(fopen(argv[1], \"r\"), \"%d\", &n); \
        scanf(\"%d\", &more); puts(\"Done\"); {} \
        fprintf(fopen(\"out.txt\", \"w\"), \"%d\\n\", n + more); return n;";
    let with = |code| c_program(&body.replace("{}", code));
    assert_starts_seldom(runs(), "main.c", &with(LOG_START));
    for (code, cause) in [
        ("if (n == 17) return n;", "missing-file"),
        ("if (n == 17) more += n, n = 0;", "wrong-exit-status"),
    ] {
        let report = both_ways(&runs().with("up/main.c", with(code)));
        assert_eq!(causes(&report), [cause]);
    }
}

#[test]
#[ignore = "needs Python; run `cargo xtask extended`"]
fn python_is_started_anew_for_each_game() {
    let whole = |code: &str| {
        format!(
            "import os, random, sys\nif __name__ == '__main__':\n n = \
             int(input('Number: '))\n {code}\n print('Twice', 2 * n)\n"
        )
    };
    let all = [
        ["n += hasattr(random, 'seen'); random.seen = 1", ""],
        ["n += n == 17", "wrong-answer-at-number"],
        ["n == 17 and input()", "waits-for-input"],
        ["n == 17 and gc", "crash"],
        ["n == 17 and __import__('atexit').register(print, 1)", "extra-text"],
    ];
    assert_causes("main.py", whole, &all);
}

#[test]
#[ignore = "needs Java; run `cargo xtask extended`"]
fn a_java_set_of_objects_has_one_order_however_it_is_run() {
    let source = "import java.util.*;\npublic class Main { static class Box { \
        int n; } public static void main(String[] a) {\n\
        System.out.print(\"Number: \"); int n = new \
        Scanner(System.in).nextInt(); Set<Box> all = new HashSet<>();\n\
        for (int at = 1; at <= n; at++) { Box box = new Box(); box.n = at; \
        all.add(box); }\nint last = 0; for (Box box : all) last = box.n;\n\
        System.out.println(\"Twice \" + 2 * last); } }\n";
    let desk = doubler(GAMES, "").with("up/Main.java", source);
    let usual = checked(&desk, "", "");
    assert_eq!(causes(&usual), ["wrong-answer-at-number"]);
    assert_eq!(usual, checked(&desk, "", "short-cuts"));
    let parallel = "check task/ up --format json --jobs 3";
    assert_eq!(usual, report(&mut desk.command(parallel)));
}
