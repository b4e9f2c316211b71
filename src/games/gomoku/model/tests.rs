//! The generated games stay within what is settled, and cover what they claim.

use std::collections::HashSet;

use super::*;
use crate::games::gomoku::rules::{Ending, Game};
use crate::games::grid::Shape;
use crate::games::handout;

/// The last position of each game of a family, before it is played on.
fn positions(family: &str, effort: usize) -> Vec<Game> {
    let games = MODEL.scenarios(Search { seed: 0, effort });
    let games = games.iter().filter(|it| it.name.starts_with(family));
    games.map(|it| Steps::of(&it.input).after.game().unwrap().clone()).collect()
}

fn distinct_wins(games: &[Game], on: impl Fn(Shape) -> bool) -> usize {
    let win = |game: &Game| match &game.ending {
        Some(win @ Ending::Win { .. }) => {
            format!("{:?} {win:?}", game.board.shape())
        }
        other => panic!("{other:?}"),
    };
    let games = games.iter().filter(|game| on(game.board.shape()));
    games.map(win).collect::<HashSet<_>>().len()
}

#[test]
fn every_graded_game_is_settled() {
    for Scenario { name, input } in
        MODEL.scenarios(Search { seed: 1, effort: 5 })
    {
        assert!(MODEL.finish(&input).is_some(), "{name}: {input:?}");
    }
    for it in handout("gomoku") {
        let typed = it.1.typed();
        assert_eq!(MODEL.finish(typed).as_deref(), Some(typed), "{}", it.0);
    }
}

#[test]
fn what_is_left_open_is_never_graded() {
    for scenario in MODEL.open_scenarios() {
        assert_eq!(MODEL.finish(&scenario.input), None, "{}", scenario.name);
    }
}

#[test]
fn every_line_is_won() {
    let games = positions("five", 1);
    for (height, width, lines) in [(9, 9, 140), (5, 9, 44), (9, 5, 44)] {
        assert_eq!(
            distinct_wins(&games, |it| it == Shape { height, width }),
            lines
        );
    }
    assert_eq!(distinct_wins(&positions("five", 2), |_| true), 3000);
}

#[test]
fn near_misses_are_no_wins_and_each_cell_ends_a_draw() {
    assert!(positions("near-miss", 1).iter().all(|it| it.ending.is_none()));
    let draws = positions("last-cell-draw", 1);
    assert!(draws.iter().all(|it| it.ending == Some(Ending::Draw)));
    let last: HashSet<_> = draws.iter().map(|it| it.moves.last()).collect();
    assert_eq!(last.len(), 81);
    for game in positions("last-cell-win", 1) {
        assert!(game.board.is_full() && game.ending != Some(Ending::Draw));
    }
}

#[test]
fn a_right_answer_has_no_diagnosis() {
    for game in MODEL.scenarios(Search { seed: 0, effort: 1 }).iter().step_by(7)
    {
        let transcript = MODEL.transcript(&game.input);
        for (turn, answer) in transcript.printed().iter().enumerate() {
            let fault = MODEL.diagnose(&game.input[..turn], answer);
            assert!(fault.is_none(), "{}: {fault:?}", game.name);
        }
    }
}
