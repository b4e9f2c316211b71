//! Every transcript, typed into the real engine and kept as a snapshot.

use std::fs;

use assert_cmd::Command;
use predicates::prelude::*;

use crate::support::{BINAIRO, GOMOKU, gridjudge, stdout};

/// One test for each transcript, and one that none is left out.
macro_rules! fixtures {
    ($module:ident: $engine:ident, $game:literal, $folder:literal, [
        $($name:ident,)*
    ]) => {
        mod $module {
            use super::*;

            $(#[test]
            fn $name() {
                let name = stringify!($name).replace('_', "-");
                let file = format!("fixtures/{}/{name}.txt", $folder);
                insta::assert_snapshot!(replay($engine, $game, &file));
            })*

            #[test]
            fn every_transcript_has_a_test() {
                assert_eq!(names_in($folder), [$(stringify!($name)),*]);
            }
        }
    };
}

fixtures!(binairo: BINAIRO, "binairo", "assignments/binairo/transcripts", [
    handout_input_start,
    handout_menu,
    handout_moves,
    handout_quit,
    handout_random_start,
    handout_win,
    handout_wrong_input,
    solvable_01,
    solvable_02,
    solvable_03,
    solvable_04,
    solvable_05,
    solvable_06,
    solvable_07,
    solvable_08,
    solvable_09,
    solvable_10,
]);

fixtures!(binairo_open: BINAIRO, "binairo", "engine/binairo", [
    recorded_full_start,
    recorded_large_seed,
    recorded_menu_is_exact,
    recorded_move_tokens,
    recorded_size_before_character,
]);

fixtures!(gomoku: GOMOKU, "gomoku", "assignments/gomoku/transcripts", [
    handout_diagonal_down_left,
    handout_diagonal_down_right,
    handout_draw,
    handout_sample_run,
    handout_two_ways,
    handout_vertical,
    recorded_antidiagonal_by_o,
    recorded_draw,
    recorded_horizontal,
    recorded_retries,
    recorded_two_ways,
    recorded_vertical,
    recorded_win_on_last_cell,
]);

/// The engine must print the transcript's text, so a regenerated snapshot can
/// never drift from the handout.
fn replay(engine: &str, game: &str, file: &str) -> String {
    let side = |flag| stdout(&mut gridjudge(&["cases", game, file, flag]));
    let run = Command::new(engine).write_stdin(side("--typed")).assert();
    let run = run
        .success()
        .stdout(predicate::str::diff(side("--printed")))
        .stdout(predicate::str::is_empty().not())
        .stderr(predicate::str::is_empty());
    // insta trims the ends of lines, and those of a board matter.
    String::from_utf8_lossy(&run.get_output().stdout).replace(" \n", "·\n")
}

fn names_in(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(format!("fixtures/{folder}"))
        .unwrap()
        .map(|it| it.unwrap().path());
    let mut names: Vec<_> = entries
        .map(|it| it.file_stem().unwrap().to_string_lossy().replace('-', "_"))
        .collect();
    names.sort();
    names
}
