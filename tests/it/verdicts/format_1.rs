//! Assignments as earlier releases stored them, with transcripts of format 1.

use predicates::str::contains;

use crate::support::{
    Folder, assert_passes, c_program, causes, check_body, stdout,
};

/// What `record` wrote in 8c358e0. `@` was plain text.
const RECORDED: &str = "# gridjudge transcript, format 1\n@ Sums\n\
    First: <<1>>\nSecond: <<2>>\n3\n";
const SETTINGS: &str = "format = 1\nname = \"a\"\n\n[compare]\n\
    ignore_blank_space = false\nignore_case = false\n\n[reference]\n\
    sources = \"../ref/main.c\"\n";
const SUM: &str = "int a, b; printf(\"@ Sums\\nFirst: \"); scanf(\"%d\", &a); \
    printf(\"Second: \"); scanf(\"%d\", &b); printf(\"%d\\n\", a + b);";
/// Nothing of this is in the transcript.
const UNRECORDED: &str = "fputs(\"done\", fopen(\"log.txt\", \"w\")); \
    fputs(\"Bye\\n\", stderr); return 3;";

fn stored(more_settings: &str) -> Folder {
    Folder::new()
        .with("ref/main.c", c_program(&format!("{SUM} {UNRECORDED}")))
        .with("a/assignment.toml", format!("{SETTINGS}{more_settings}"))
        .with("a/transcripts/small.txt", RECORDED)
}

fn strict(desk: Folder) -> Folder {
    desk.set("compare", "exit_status = 'exact'\nstderr = true")
}

#[test]
fn its_values_are_varied_and_no_ending_is_demanded() {
    let desk = strict(stored(""));
    assert_passes(&check_body(&desk, &format!("{SUM} return 5;"), ""));
    let by_heart = check_body(&desk, &SUM.replace("a + b", "3"), "");
    assert_eq!(causes(&by_heart), ["wrong-answer-at-second"]);
    assert_eq!(desk.read("a/transcripts/small.txt"), RECORDED);
}

#[test]
fn a_file_that_varies_costs_no_test_where_files_are_not_judged() {
    let log = "FILE *from = fopen(\"/dev/urandom\", \"r\"); \
        fprintf(fopen(\"log.txt\", \"w\"), \"%d\", getw(from));";
    let desk =
        stored("").with("ref/main.c", c_program(&format!("{SUM} {log}")));
    let by_heart = check_body(&desk, &SUM.replace("a + b", "3"), "");
    assert_eq!(causes(&by_heart), ["wrong-answer-at-second"]);
}

#[test]
fn a_skipped_test_that_is_no_longer_made_is_named_and_stops_nothing() {
    let desk = stored("skip = [\"input-q-d3bd999f\"]\n");
    assert_passes(&check_body(&desk, SUM, ""));
    desk.command("cases a").assert().success().stderr(contains(
        "`input-q-d3bd999f`, but no generated test has that name",
    ));
}

#[test]
fn written_again_it_is_of_today_s_format_and_demands_no_more() {
    let desk = strict(stored("")).edited("ref/main.c", "First", "One");
    desk.run("gridjudge rerecord a --yes");
    assert_eq!(
        desk.read("a/transcripts/small.txt"),
        "# gridjudge transcript, format 2\n@ending any\n@dialogue\n\\@ Sums\n\
         One: <<1>>\nSecond: <<2>>\n3\n"
    );
    let body = format!("{} return 5;", SUM.replace("First", "One"));
    assert_passes(&check_body(&desk, &body, "--transcripts-only"));

    // Without that line, the teacher asks for the reference's ending.
    desk.edited("a/transcripts/small.txt", "@ending any\n", "")
        .command("rerecord a")
        .assert()
        .stdout(contains("+@status 3"));
}

/// As `freeze` left it in 8d28bcd, which did not save a test that is skipped.
#[test]
fn its_frozen_tests_stay_the_tests() {
    let frozen = RECORDED.replace("<<1>>", "<<2>>").replace("\n3\n", "\n4\n");
    let desk = stored("skip = [\"recombined-2\"]\nfrozen = true\n")
        .with("a/generated/recombined-1.txt", frozen);
    assert_eq!(stdout(&mut desk.command("cases a/")), "small\nrecombined-1\n");
    assert_passes(&check_body(&desk, &format!("{SUM} return 5;"), ""));
    let by_heart = check_body(&desk, &SUM.replace("a + b", "3"), "");
    assert_eq!(causes(&by_heart), ["wrong-answer-at-second"]);
}

#[test]
fn hidden_transcripts_alone_are_the_only_tests() {
    let desk = stored("").with("a/hidden/small.txt", RECORDED);
    std::fs::remove_file(desk.at("a/transcripts/small.txt")).unwrap();
    assert_eq!(stdout(&mut desk.command("cases a/")), "hidden/small\n");
}
