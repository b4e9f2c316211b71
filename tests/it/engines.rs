//! The engines on input that no transcript holds.

use std::io::Write;
use std::process::Stdio;

use assert_cmd::Command;
use gridjudge::Dialogue;
use gridjudge::binairo::Binairo;
use gridjudge::gomoku::Gomoku;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::support::{BINAIRO, GOMOKU};

fn play(engine: &str, input: impl Into<Vec<u8>>) -> String {
    let run = Command::new(engine).write_stdin(input).assert();
    String::from_utf8(run.success().stderr("").get_output().stdout.clone())
        .unwrap()
}

#[test]
fn the_end_of_input_ends_a_game_quietly_at_any_prompt() {
    for input in ["", "r\n", "i\n", "r\n1\n", "r\n1\n3"] {
        assert!(play(BINAIRO, input).ends_with(": "), "{input:?}");
    }
    for input in ["", "5", "5 5", "5 5 1"] {
        assert!(play(GOMOKU, input).ends_with("]\n"), "{input:?}");
    }
}

#[test]
fn binairo_settles_what_the_course_leaves_open() {
    let seeded = |seed: &str| play(BINAIRO, format!("r\n{seed}\nq\n"));
    for seed in ["", "-5", "abc", "0"] {
        assert_eq!(seeded(seed), seeded("1"));
    }
    assert!(seeded("2147483648").contains("Bad seed"));
    assert!(play(BINAIRO, "r\n1\n4294967297 1 1\n").contains("Out of board"));
    let broken_start = play(BINAIRO, "r\n40\n1 6 0\n1 6 1\n6 1 0\n6 1 1\n");
    assert_eq!(broken_start.matches("Can't add").count(), 4);
    let full_and_broken = format!("i\n\"{}\"\n", "0".repeat(36));
    assert!(play(BINAIRO, full_and_broken).ends_with("quit: "));
}

#[test]
fn gomoku_settles_what_the_course_leaves_open() {
    let six = "5 6  1 6 5 5  1 1 2 1  1 2 2 2  1 3 2 3  1 4 2 4  1 5  3 3";
    assert!(play(GOMOKU, six).ends_with("1 has won horizontally !!!\n"));
    let words = play(GOMOKU, "five 99999999999 +6 05 a b");
    assert_eq!(words, play(GOMOKU, "0 0 6 5 0 0"));
}

#[test]
fn input_reads_alike_however_it_was_saved() {
    let plain = format!("i\n\"{:36}\"\n3 1 1\nq\n", " 1");
    let marked = format!("\u{feff}{plain}");
    let curly = plain.replacen('"', "“", 1).replacen('"', "”", 1);
    for saved in [
        plain.replace('\n', "\r\n").into_bytes(),
        plain.trim_end().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.into_bytes(),
        plain.bytes().map(|it| if it == b'"' { 0x93 } else { it }).collect(),
        curly.into_bytes(),
    ] {
        assert_eq!(play(BINAIRO, saved), play(BINAIRO, plain.clone()));
    }
}

#[test]
fn a_line_past_the_limit_is_one_wrong_answer() {
    let input = format!("i\n{}\nr\n1\nq\n", "0".repeat(3 << 20));
    assert_eq!(play(BINAIRO, input), play(BINAIRO, "i\n0\nr\n1\nq\n"));
}

#[test]
fn a_closed_pipe_ends_a_game_quietly() {
    for engine in [BINAIRO, GOMOKU] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut child = std::process::Command::new(engine)
            .stdin(Stdio::piped())
            .stdout(writer)
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let _ = child.stdin.take().unwrap().write_all(b"x\nx\n");
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
    }
}

#[test]
fn any_input_gets_a_short_answer_and_an_end_is_final() {
    let pieces = [
        "r",
        "i",
        "q",
        "0",
        "1",
        "2",
        "3",
        "4",
        "5",
        "5",
        "6",
        "9",
        "-1",
        "+",
        " ",
        " ",
        " ",
        "\t",
        "\r",
        "\0",
        "ä",
        "\u{1f600}",
        "99999999999999999999",
    ];
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let mut ended_games = 0;
    for round in 0..400 {
        let mut game: Box<dyn Dialogue> = match round % 2 {
            0 => Box::new(Binairo::new()),
            _ => Box::new(Gomoku::new()),
        };
        let mut has_ended = false;
        for _ in 0..500 {
            let length = rng.random_range(0..7);
            let line: String = (0..length)
                .map(|_| *pieces.choose(&mut rng).unwrap())
                .collect();
            let reply = game.reply(&line);
            assert!(reply.text.len() < 1000);
            assert!(!has_ended || reply.ended && reply.text.is_empty());
            has_ended = reply.ended;
        }
        ended_games += usize::from(has_ended);
    }
    assert!(ended_games > 50, "the games never got far");
}
