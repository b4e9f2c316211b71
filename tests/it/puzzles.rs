//! `solve` and `generate`.

use std::fs;

use predicates::prelude::*;
use predicates::str::contains;

use crate::support::{
    BINAIRO, Folder, assert_passes, check, gridjudge, stdout,
};

const SEED_1: &str = "01...10......00..0.0......0......0..";

/// The solutions of the handout's ten inputs, as the course gives them.
const SOLUTIONS: [&str; 10] = [
    "011010010101100110011001101010100101",
    "010011110100001101110010001011101100",
    "010101101010010110001101110010101001",
    "010101101010110100011001001011100110",
    "010110100101001011110100101010011001",
    "110100001101101010010101001011110010",
    "010011100110011001110010001101101100",
    "101010100101010101011010100110011001",
    "110100001011001101110010011010100101",
    "010110101001011001100110010011101100",
];

fn run(line: &str) -> String {
    let arguments: Vec<&str> = line.split_whitespace().collect();
    String::from_utf8(
        gridjudge(&arguments).assert().success().get_output().stdout.clone(),
    )
    .unwrap()
}

fn solve(flags: &str, input: impl Into<Vec<u8>>) -> assert_cmd::assert::Assert {
    gridjudge(&["solve"])
        .args(flags.split_whitespace())
        .write_stdin(input)
        .assert()
}

fn answers(flags: &str, input: &str) -> String {
    String::from_utf8(solve(flags, input).success().get_output().stdout.clone())
        .unwrap()
}

#[test]
fn the_ten_inputs_have_their_one_solution_under_either_rules() {
    let input = |number| {
        run(&format!("cases binairo solvable-{number:02} --typed"))
            .lines()
            .nth(1)
            .unwrap()
            .to_owned()
            + "\n"
    };
    let inputs: String = (1..=10).map(input).collect();
    for rules in ["", "--distinct-lines"] {
        assert_eq!(answers(rules, &inputs), SOLUTIONS.join("\n") + "\n");
        assert_eq!(
            answers(&format!("{rules} --count"), &inputs),
            "1\n".repeat(10)
        );
    }
}

#[test]
fn counting_stops_at_the_limit() {
    for (flags, count) in [
        ("", "13"),
        ("--distinct-lines", "6"),
        ("--limit 13", "13+"),
        ("--limit 14", "13"),
    ] {
        assert_eq!(answers(&format!("--count {flags}"), SEED_1).trim(), count);
    }
    assert_eq!(answers("--count", &".".repeat(100)), "1000000+\n");
}

#[test]
fn each_puzzle_gets_one_answer_in_its_place() {
    let input =
        format!("# mine\n{SEED_1}\n\n000.............\n0x\n6x6u:AFhEDdBg\n");
    solve("--rate", input)
        .code(2)
        .stdout(
            predicate::str::is_match(
                "^several\nnone\ninvalid\n(easy|medium)\n$",
            )
            .unwrap(),
        )
        .stderr(contains("line 5: character 2 is `x`"));
    solve("", "000.............").success().stdout("none\n");
}

#[test]
fn a_malformed_puzzle_gets_its_line_and_the_cause() {
    for (flags, input, words) in [
        (
            "",
            "01.01.",
            "line 1: 6 cells are too few for a puzzle. If they are one row of \
             it, add --input rows",
        ),
        ("", &SEED_1[1..], "35 cells cannot make a square"),
        ("", &"0".repeat(38), "38 cells cannot make a square"),
        ("--input rows", "0 -1 1 -1", "`-1` is no cell"),
        ("--input rows", "-1,-1,0,1", "`-1` is no cell"),
        ("", "\"0- 1\"", "character 4 is ` `"),
        ("", "01--:a", "character 5 is `:`"),
        ("", "0 1 . .", "character 2 is ` `"),
        (
            "",
            "\n\"0 1  1\"",
            "line 2: the course's form has 36 cells between its quotes, and \
             this has 6",
        ),
        ("", &".".repeat(32 * 32), "a side of 32"),
        ("", "6x8:a", "only square ones"),
        ("", "6x6#123", "random seed"),
        ("", "6x6:CAdd", "the letters describe 11 cells"),
        ("", "01\x1b.", "`\\x1b`"),
        ("--output course", "....", "the course's game is 6×6"),
        (
            "--input rows",
            "0...\n...\n....\n....",
            "line 2: this row has 3 cells",
        ),
        (
            "--input rows",
            "0...\n....\n",
            "line 2: the puzzle ends after 2 rows of its 4",
        ),
        ("--input rows", SEED_1, "leave out --input rows"),
        ("", &"x\n".repeat(1000), "stopped after 20"),
        ("", &"0".repeat(2 << 20), "over the limit of 1 MB"),
    ] {
        solve(flags, input).code(2).stderr(contains(words));
    }
    gridjudge(&["solve", "no-such-file"])
        .assert()
        .code(2)
        .stderr(contains("Check the path"));
}

#[test]
fn a_bad_row_spoils_only_its_own_puzzle() {
    let rows = ["0101", "1010", "0110", "100."];
    for bad in 0..rows.len() {
        let mut spoilt = rows;
        spoilt[bad] = "010";
        solve("--input rows", [spoilt, rows].concat().join("\n"))
            .code(2)
            .stdout("invalid\n0101101001101001\n");
    }
}

#[test]
fn rows_that_look_like_puzzles_get_a_warning() {
    solve("", "0...\n....\n..1.\n....\n")
        .success()
        .stderr(contains("--input rows"));
}

#[test]
fn files_read_alike_however_they_were_saved() {
    let rows = run("generate --number 2 --seed 1 --output rows");
    let due = answers("--input rows", &rows);
    let utf16 =
        |text: String| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        format!("\u{feff}{}", rows.replace('\n', "\r\n")).into_bytes(),
        rows.replace('\n', "\r").into_bytes(),
        rows.replace("\n\n", "\n").trim_end().into(),
        rows.replace('.', ".;").replace('0', "0 ").into_bytes(),
        utf16(format!("\u{feff}{rows}")),
        utf16(rows.clone()),
    ] {
        let folder = Folder::new().with("puzzles", bytes);
        assert_eq!(
            stdout(&mut folder.command("solve puzzles --input rows")),
            due
        );
    }
}

#[test]
fn a_hyphen_is_an_empty_cell() {
    let lines = run("generate --number 3 --seed 5");
    let rows = run("generate --number 3 --seed 5 --output rows");
    let spaced = rows.replace('.', "- ").replace('0', "0 ").replace('1', "1 ");
    let course = run("generate --number 3 --seed 5 --output course");
    for (flags, input) in [
        ("-", lines.replace('.', "-")),
        ("", lines.replace("..", "-.")),
        ("--input rows", rows.replace('.', "-")),
        ("--input rows", spaced.replace(' ', ",")),
        ("--input rows", spaced),
        ("", course.replace(' ', "-")),
        // The course takes any character for a quote.
        ("", course.replace('"', "-")),
    ] {
        assert_eq!(answers(&format!("--convert {flags}"), &input), lines);
    }
    assert_eq!(answers("--convert --input rows", "-1\n--\n"), ".1..\n");
}

#[test]
fn each_form_that_is_written_is_read() {
    let lines = run("generate --number 3 --seed 5");
    for form in ["line", "rows", "course", "unruly"] {
        let written =
            run(&format!("generate --number 3 --seed 5 --output {form}"));
        assert_eq!(
            answers(&format!("--convert --input {form}"), &written),
            lines
        );
    }
}

/// A teacher's seed must give these in every release: never accept a change.
#[test]
fn a_seed_always_gives_the_same_puzzles() {
    let mut all = String::new();
    for flags in [
        "--size 4",
        "--size 6 --difficulty easy",
        "--size 6",
        "--size 8 --difficulty hard",
        "--size 8 --distinct-lines",
        "--size 14 --difficulty expert",
        "--size 30",
    ] {
        all += &format!(
            "{flags}\n{}",
            run(&format!(
                "generate --seed 1 --number 2 --output unruly {flags}"
            ))
        );
    }
    insta::assert_snapshot!(all);
    assert_ne!(run("generate --seed 1"), run("generate --seed 2"));
    assert!(
        run("generate --seed 1 --number 3")
            .starts_with(&run("generate --seed 1"))
    );
}

#[test]
fn generated_puzzles_are_as_hard_as_asked() {
    for level in ["easy", "medium", "hard", "expert"] {
        let puzzles = run(&format!(
            "generate --size 16 --number 3 --seed 9 --difficulty {level}"
        ));
        assert_eq!(answers("--rate", &puzzles), format!("{level}\n").repeat(3));
    }
}

#[test]
fn generate_refuses_what_cannot_be_had() {
    for (flags, words) in [
        ("--size 7", "not even"),
        ("--size 32", "from 2 to 30"),
        ("--size 4 --difficulty hard", "at most easy"),
        ("--size 8 --output course", "is 6×6"),
        ("--size 2 --number 9", "found only 8 different"),
    ] {
        gridjudge(&["generate"])
            .args(flags.split(' '))
            .assert()
            .code(2)
            .stderr(contains(words));
    }
}

#[test]
fn a_form_that_loses_the_third_rule_gets_a_warning() {
    for form in ["line", "rows", "course", "unruly"] {
        let flags = format!("--distinct-lines --output {form}");
        let generated = gridjudge(&["generate", "--seed", "1"])
            .args(flags.split(' '))
            .assert();
        for ended in [generated, solve(&format!("--convert {flags}"), SEED_1)] {
            let said = ended.success().get_output().stderr.clone();
            let warns = String::from_utf8(said).unwrap().contains("third rule");
            assert_eq!(warns, form != "unruly", "{form}");
        }
    }
}

#[test]
fn new_inputs_join_an_assignment_as_transcripts() {
    let folder = Folder::new();
    folder.command("new autumn --from binairo").assert().success();
    let count =
        || fs::read_dir(folder.at("autumn/transcripts")).unwrap().count();
    let before = count();
    folder
        .command(
            "generate --number 3 --seed 2027 --transcripts autumn/transcripts",
        )
        .assert()
        .success();
    assert_eq!(count(), before + 3);
    assert!(
        folder
            .read("autumn/transcripts/solvable-medium-2027-03.txt")
            .ends_with("You won!\n")
    );
    assert_passes(&check(&[
        &folder.at("autumn"),
        BINAIRO,
        "--transcripts-only",
    ]));
}
