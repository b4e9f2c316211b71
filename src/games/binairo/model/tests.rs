//! The generated games stay within what is settled, and cover what they claim.

use std::collections::HashSet;

use super::*;
use crate::games::binairo::rules::{Board, Refusal};
use crate::games::handout;

fn default_games() -> Vec<Scenario> {
    MODEL.scenarios(Search { seed: 0, effort: 1 })
}

#[test]
fn every_graded_game_is_settled() {
    let random = random::games(Search { seed: 1, effort: 10 });
    for Scenario { name, input } in default_games().iter().chain(&random) {
        let whole = MODEL.finish(input).expect(name);
        if whole.len() > 4 && !whole.contains(&String::new()) {
            assert!(DIALECTS[0].model.finish(&whole).is_some(), "{name}");
        }
    }
    for it in handout("binairo") {
        let typed = it.1.typed();
        assert_eq!(MODEL.finish(typed).as_deref(), Some(typed), "{}", it.0);
    }
}

#[test]
fn each_rule_alone_is_completed_from_each_position() {
    let (mut runs, mut counts, mut filled, mut last) = Default::default();
    let add = |set: &mut HashSet<String>, what: String| set.extend([what]);
    for game in default_games().iter().filter(|it| !it.name.contains("random"))
    {
        for step in MODEL.steps(&game.input) {
            let (Event::Refused(play, _) | Event::Added(play)) = step.event
            else {
                continue;
            };
            match step.before.refusals(play)[..] {
                [Refusal::ThreeAlike { cells, .. }] => {
                    add(&mut runs, format!("{play} {cells:?}"))
                }
                [Refusal::TooMany { line, .. }] => {
                    add(&mut counts, format!("{play} {line}"))
                }
                [Refusal::Occupied(cell)] => {
                    add(&mut filled, format!("{play} {:?}", step.before[cell]))
                }
                _ if step.after.is_won() => add(&mut last, play.to_string()),
                _ => {}
            }
        }
    }
    assert_eq!(runs.len(), 12 * 4 * 3 * 2, "lines, starts, gaps, symbols");
    assert_eq!(counts.len(), 12 * 6 * 2, "lines, positions, symbols");
    assert_eq!(filled.len(), 36 * 2 * 2, "cells, symbols there, symbols tried");
    assert_eq!(last.len(), 36 * 2, "cells, symbols");
}

#[test]
fn each_input_of_the_handout_has_one_solution_and_is_played_to_it() {
    let transcripts = handout("binairo");
    let solvable: Vec<_> =
        transcripts.iter().filter(|it| it.0.starts_with("solvable")).collect();
    assert_eq!(solvable.len(), 10);
    for it in solvable {
        let typed = it.1.typed();
        let start = Board::from_input(&typed[1]).unwrap();
        let solutions: Vec<_> =
            start.solutions().map(|it| it.to_board()).collect();
        assert_eq!(solutions, [MODEL.steps(typed).pop().unwrap().after.board]);
    }
}

#[test]
fn a_right_answer_has_no_diagnosis() {
    for game in default_games().iter().step_by(7) {
        let transcript = MODEL.transcript(&game.input);
        for (turn, answer) in transcript.printed().iter().enumerate() {
            let fault = MODEL.diagnose(&game.input[..turn], answer);
            assert!(fault.is_none(), "{}: {fault:?}", game.name);
        }
    }
}
