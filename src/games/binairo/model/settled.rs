//! Tells what the course settles from what it leaves open. When in doubt, a
//! line is open: correct programs must agree on every graded game.

use super::steps::Step;
use crate::dialogue::model::Input;
use crate::games::binairo::dialogue::{Event, Prompt, number};
use crate::games::binairo::notation::{BadInput, stray_character};
use crate::games::binairo::rules::{Board, Move, SHAPE, Symbol};

/// The lines played on to a legal end, if all of them are settled.
pub fn finish(steps: &[Step]) -> Option<Input> {
    if !steps.iter().all(is_settled) {
        return None;
    }
    let empty = Board::empty(SHAPE).to_input();
    let rest: &[&str] = match steps.last().map(|step| step.after.prompt) {
        None | Some(Some(Prompt::Menu)) => &["i", &empty, "q"],
        Some(Some(Prompt::Seed)) => &["1", "q"],
        Some(Some(Prompt::Input)) => &[&empty, "q"],
        Some(Some(Prompt::Move)) => &["q"],
        Some(None) => &[],
    };
    let lines = steps.iter().map(|step| step.line).chain(rest.iter().copied());
    Some(lines.map(str::to_owned).collect())
}

fn is_settled(step: &Step) -> bool {
    let line = step.line;
    let board = &step.after.board;
    // A tab is blank space everywhere but among the cells.
    let allows_tab = step.event == Event::BadInput(BadInput::Character('\t'));
    if !line.chars().all(|it| matches!(it, ' '..='~') || allows_tab) {
        return false;
    }
    match step.event {
        Event::Silence => false,
        Event::Chose(_) => true,
        Event::MenuRepeated => line == line.trim(),
        Event::BadSeed => is_plain_seed(line),
        Event::Seeded => is_plain_seed(line) && board.breaches().count() == 0,
        // A line that is wrong in two ways may get either message.
        Event::BadInput(BadInput::Size(_)) => stray_character(line).is_none(),
        Event::BadInput(BadInput::Character(_)) => true,
        Event::Prepared => !board.is_full() && board.is_solvable(),
        Event::Quit => line == "q",
        Event::Added(play) | Event::Refused(play, _) => {
            line == play.to_string()
        }
        Event::OutOfBoard | Event::InvalidSymbol => is_wrong_in_one_way(step),
    }
}

/// Seed 0 is left out: the template cannot tell it from a non-numeric one.
fn is_plain_seed(line: &str) -> bool {
    line.parse::<i32>().is_ok_and(|it| it > 0 && it.to_string() == line)
}

/// Either a number as anyone writes it, or nothing that reads as a number.
fn is_plain_coordinate(word: &str) -> bool {
    match word.parse::<i32>() {
        Ok(number) => number.to_string() == word,
        Err(_) => word.parse::<f64>().is_err(),
    }
}

fn is_wrong_in_one_way(step: &Step) -> bool {
    let words: Vec<&str> = step.line.split(' ').collect();
    let [column, row, rest @ ..] = &words[..] else { return false };
    let is_plain = !words.contains(&"")
        && is_plain_coordinate(column)
        && is_plain_coordinate(row);
    let index = |word: &str| i64::from(number(word)) - 1;
    let Some(cell) = SHAPE.cell(index(row), index(column)) else {
        return is_plain && matches!(rest, ["0"] | ["1"]);
    };
    // A symbol such as `01` must not also be a move that is refused.
    let digits = rest.concat();
    let mut symbols = digits.chars().filter_map(Symbol::from_digit);
    is_plain
        && step.before[cell].is_none()
        && symbols.all(|symbol| step.before.allows(Move { cell, symbol }))
}

#[cfg(test)]
mod tests {
    use super::super::{MODEL, scenarios};
    use crate::dialogue::model::Model;

    #[test]
    fn what_is_left_open_is_never_graded() {
        for scenario in scenarios::open() {
            assert_eq!(
                MODEL.finish(&scenario.input),
                None,
                "{}",
                scenario.name
            );
        }
    }
}
