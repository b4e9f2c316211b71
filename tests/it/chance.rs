//! Programs that draw random numbers, or read the clock.

use serde_json::Value;

use crate::support::{
    Folder, assert_passes, assert_says, causes, criterion, report,
};

const MOMENT: &str = "2001-09-09T01:46:47Z";

fn example(name: &str) -> String {
    std::fs::read_to_string(format!("fixtures/chance/{name}")).unwrap()
}

/// The assignment `a`.
struct Exercise {
    desk: Folder,
    file: &'static str,
}

impl Exercise {
    fn new(file: &'static str, source: &str) -> Exercise {
        let desk = Folder::new().with(&format!("ref/{file}"), source);
        let line = format!("new a --reference -- ref/{file}");
        desk.command(&line).assert().success();
        Exercise { desk, file }
    }

    fn pinned(file: &'static str, body: &str) -> Exercise {
        Exercise::of_source(file, &example(file), body)
    }

    /// `record` would choose another seed each time, and today's date.
    fn of_source(file: &'static str, source: &str, body: &str) -> Exercise {
        let text = format!(
            "# gridjudge transcript, format 3\n@clock {MOMENT}\n@seed 5\n{body}"
        );
        let desk =
            Exercise::new(file, source).desk.with("a/transcripts/t.txt", text);
        desk.command("rerecord a --yes").assert().success();
        Exercise { desk, file }
    }

    fn guessing(file: &'static str) -> Exercise {
        let guesses = (0..20).map(|nth| format!("<<{}>>\n", nth * 7 % 20 + 1));
        Exercise::pinned(
            file,
            &format!("@dialogue\n{}", String::from_iter(guesses)),
        )
    }

    fn transcript(&self) -> String {
        self.desk.read("a/transcripts/t.txt")
    }

    /// The reference, with each text replaced by the next.
    fn upload(&self, edits: &[&str]) -> Folder {
        let own = Folder::new().with(self.file, example(self.file));
        edits.chunks(2).fold(own, |own, it| own.edited(self.file, it[0], it[1]))
    }

    fn check_upload(&self, upload: &Folder, flags: &str) -> Value {
        let line = format!("check a/ {} --format json {flags}", upload.path());
        report(self.desk.command(&line).env("TZ", "Pacific/Honolulu"))
    }

    fn check(&self, edits: &[&str]) -> Value {
        self.check_upload(&self.upload(edits), "--transcripts-only")
    }

    fn check_all(&self, edits: &[&str]) -> Value {
        self.check_upload(&self.upload(edits), "")
    }
}

#[track_caller]
fn assert_surely_passes(report: &Value) {
    assert_passes(report);
    assert_eq!(report["notes"], serde_json::json!([]));
}

#[track_caller]
fn assert_awaits_person(report: &Value) {
    assert_passes(report);
    assert_says(&report["notes"], "a person decides");
}

#[track_caller]
fn assert_fails(report: &Value) {
    assert_eq!(report["verdict"], "fail", "{report:#}");
}

const C_DRAW: &str = "rand() % 20 + 1";
const C_OTHER_DRAW: [&str; 2] = [C_DRAW, "rand() / (RAND_MAX / 20 + 1) + 1"];

#[test]
fn a_game_of_chance_is_recorded_with_no_setting() {
    let game = Exercise::new("guess.c", &example("guess.c"));
    let guesses = String::from_iter((1..=20).map(|it| format!("{it}\n")));
    game.desk.command("record a t").write_stdin(guesses).assert().success();
    let saved = game.transcript();
    assert!(saved.starts_with("# gridjudge transcript, format 3\n@clock 2"));
    assert!(!saved.contains("\\{"), "{saved}");
    assert_surely_passes(&game.check(&[]));
    game.desk.command("rerecord a").assert().success();
}

#[test]
fn a_wrong_game_fails_unless_only_its_draws_may_differ() {
    let game = Exercise::guessing("guess.c");
    assert_surely_passes(&game.check_all(&[]));
    assert_fails(&game.check(&["guess < secret", "guess > secret"]));
    assert_fails(&game.check(&["tries = 0", "tries = 1"]));
    assert_fails(&game.check(&[C_DRAW, "13"]));
    let saved = game.transcript();
    let (_, last_guess) = saved.rsplit_once("<<").unwrap();
    let (secret, _) = last_guess.split_once(">>").unwrap();
    assert_says(&game.check(&[C_DRAW, secret])["findings"], "in every run");

    let other = |find, with| game.check(&[C_DRAW, C_OTHER_DRAW[1], find, with]);
    assert_eq!(causes(&other("++tries", "abort()")), ["crash"]);
    assert_fails(&other("Guess my", "Gess my"));
    assert_says(&other("Too low", "Too lwo")["findings"], "Never prints");

    assert_awaits_person(&game.check_all(&C_OTHER_DRAW));
    let upload = game.upload(&C_OTHER_DRAW);
    let grade = game.desk.grade(&format!("a/ {}", upload.path()));
    assert_eq!(criterion(&grade, "transcripts")["status"], "review");
    assert_eq!(criterion(&grade, "behaviour")["status"], "review");
    assert_eq!(grade["score"]["points"], grade["score"]["max"]);
    assert_eq!(grade["score"]["provisional"], true);
}

#[test]
fn frozen_tests_need_no_reference() {
    let game = Exercise::guessing("guess.c");
    game.desk.command("freeze a").assert().success();
    game.desk.command("rerecord a").assert().success();
    std::fs::remove_dir_all(game.desk.at("ref")).unwrap();
    let passed = game.check_all(&[]);
    assert_surely_passes(&passed);
    assert!(passed["cases"]["run"].as_u64().unwrap() > 12);
    assert_awaits_person(&game.check_all(&C_OTHER_DRAW));
    assert_fails(&game.check_all(&["tries = 0", "tries = 1"]));
}

#[test]
fn a_checker_decides_on_other_draws() {
    let Exercise { desk, file } = Exercise::guessing("guess.c");
    let setting = "[compare]\nchecker = 'sh ./check.sh'";
    let desk = desk
        .edited("a/assignment.toml", "[compare]", setting)
        .with("a/check.sh", "! grep -q Nope \"$3\"\n");
    let game = Exercise { desk, file };
    assert_surely_passes(&game.check(&C_OTHER_DRAW));
    assert_fails(&game.check(&[C_DRAW, C_OTHER_DRAW[1], "Too low", "Nope"]));
}

#[test]
fn a_typed_seed_is_judged_as_strictly_as_any_input() {
    let desk = crate::support::recorded(
        "int seed; scanf(\"%d\", &seed); srand(seed); \
         printf(\"%d\\n\", rand() % 100);",
        &["7\n"],
    );
    assert!(desk.read("a/transcripts/t0.txt").contains("format 2\n@input"));
    let unseeded = "srand(getpid()); printf(\"%d\\n\", rand() % 100);";
    assert_fails(&crate::support::check_body(&desk, unseeded, ""));
}

/// Each fixture prints the date, a draw from each source, and its waits.
fn assert_is_pinned(file: &'static str, wrong_date: [&str; 2]) {
    let exercise = Exercise::pinned(file, "@output\n");
    let saved = exercise.transcript();
    assert!(saved.contains("\n2001-09-09 01:46\n"), "{saved}");
    assert!(!saved.contains("too short") && !saved.contains("\\{"), "{saved}");
    assert_surely_passes(&exercise.check(&[]));
    assert_fails(&exercise.check(&wrong_date));
}

#[test]
fn machine_code_gets_the_clock_and_the_seed() {
    assert_is_pinned("sources.cpp", ["%H", "%I%p"]);
}

#[test]
#[ignore = "needs Python; run `cargo xtask extended`"]
fn python_gets_the_clock_and_the_seed() {
    assert_is_pinned("sources.py", ["%H", "%I%p"]);
}

#[test]
#[ignore = "needs Java; run `cargo xtask extended`"]
fn java_gets_the_clock_and_the_seed() {
    assert_is_pinned("Sources.java", ["HH", "hha"]);
}

#[test]
#[ignore = "needs Python; run `cargo xtask extended`"]
fn the_date_is_the_same_in_another_language_and_a_wrong_one_fails() {
    let today = Exercise::pinned("today.c", "@output\n");
    assert!(today.transcript().ends_with("@output\n9.9.2001 01:46:47\n"));
    assert_fails(&today.check(&["tm_mon + 1", "tm_mon"]));
    let source = "import time\nprint(time.strftime('%-d.%-m.%Y %T'))\n";
    let upload = Folder::new().with("main.py", source);
    assert_surely_passes(&today.check_upload(&upload, "--transcripts-only"));
}

#[test]
#[ignore = "needs Python; run `cargo xtask extended`"]
fn each_test_of_calls_starts_from_the_seed() {
    let dice = Exercise::pinned("dice.py", "@calls Python\n<<roll(3)>>\n");
    let passed = dice.check_all(&["randint(1, 6)", "randrange(6) + 1"]);
    assert_surely_passes(&passed);
    assert!(passed["cases"]["run"].as_u64().unwrap() > 3);
    let scaled = ["random.randint(1, 6)", "int(random.random() * 6) + 1"];
    assert_awaits_person(&dice.check_all(&scaled));
    assert_fails(&dice.check_all(&["randint(1, 6)", "randint(0, 5)"]));
}

fn judged(exercise: &Exercise, source: &str, flags: &str) -> Value {
    exercise.check_upload(&Folder::new().with(exercise.file, source), flags)
}

fn seeded(body: &str) -> String {
    let headers = "#include <stdio.h>\n#include <stdlib.h>\n\
        #include <time.h>\n#include <unistd.h>\n";
    format!("{headers}int main(void) {{ srand(time(0)); {body} }}\n")
}

#[test]
fn an_engine_that_near_seeds_do_not_move_is_still_seen_to_draw() {
    let engine = "#include <random>\n".to_owned()
        + &seeded(
            "std::default_random_engine engine(time(0)); \
        printf(\"%d\\n\", std::uniform_int_distribution<>(1, 20)(engine));",
        );
    let plain = seeded("printf(\"%d\\n\", rand() % 20 + 1);");
    for [reference, other] in [[&engine, &plain], [&plain, &engine]] {
        let die = Exercise::of_source("die.cpp", reference, "@output\n");
        assert_awaits_person(&judged(&die, other, ""));
    }
}

#[test]
fn a_mistake_that_only_another_seed_shows_is_no_pass() {
    let rolling = |more| {
        seeded(&format!("int n = rand() % 6; printf(\"%d\\n\", n); {more}"))
    };
    let reference = rolling("if (n == 2) puts(\"Lucky\");");
    let die = Exercise::of_source("die.c", &reference, "@output\n");
    assert!(!die.transcript().contains("\nLucky"));
    assert_surely_passes(&judged(&die, &reference, "--transcripts-only"));
    assert_awaits_person(&judged(&die, &rolling(""), ""));
}

#[test]
fn a_program_that_is_right_only_on_the_day_of_recording_fails() {
    let asking = |year| {
        let now = "time_t now = time(0); int born; scanf(\"%d\", &born);";
        seeded(&format!("{now} printf(\"%d\\n\", {year} - born);"))
            .replace("srand(time(0));", "")
    };
    let reference = asking("gmtime(&now)->tm_year + 1900");
    let age = Exercise::of_source("age.c", &reference, "@dialogue\n<<1980>>\n");
    assert_surely_passes(&judged(&age, &reference, ""));
    assert_fails(&judged(&age, &asking("2001"), ""));
}

#[test]
fn any_way_to_wait_moves_the_clock() {
    let waiting = |wait| {
        let timed = format!(
            "time_t t = time(0); {wait}; \
             puts(time(0) > t ? \"Later\" : \"Now\");"
        );
        seeded(&timed).replace("srand(time(0));", "")
    };
    let timer =
        Exercise::of_source("timer.c", &waiting("sleep(1)"), "@output\n");
    for wait in
        ["system(\"sleep 1\")", "while (clock() < 1.1 * CLOCKS_PER_SEC)"]
    {
        assert_passes(&judged(&timer, &waiting(wait), "--transcripts-only"));
    }
}
