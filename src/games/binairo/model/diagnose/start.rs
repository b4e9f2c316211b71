//! Faults at the menu, the seed and the `Input:` line.

use super::{Answer, Mistake, Step, Summary, wrong_cells, wrong_message};
use crate::dialogue::model::Diagnosis;
use crate::games::binairo::dialogue::{Event, Notice, Prompt};
use crate::games::binairo::notation::{BadInput, INPUT_LENGTH};
use crate::games::binairo::rules::{Board, SHAPE};

pub fn diagnose(step: &Step, answer: &Answer) -> Option<Diagnosis> {
    match step.event {
        Event::MenuRepeated | Event::Chose(_) => choice(step, answer),
        Event::BadSeed => {
            let why = Summary::SeedIsBad;
            rejection(step, answer, Mistake::AcceptsBadSeed, why)
        }
        Event::BadInput(BadInput::Size(length)) => {
            let why =
                Summary::WrongLength { characters: length, due: INPUT_LENGTH };
            rejection(step, answer, Mistake::AcceptsWrongSize, why)
        }
        Event::BadInput(BadInput::Character(stray)) => {
            let why = Summary::StrayCharacter { stray };
            rejection(step, answer, Mistake::AcceptsWrongCharacter, why)
        }
        _ => good_start(step, answer),
    }
}

fn choice(step: &Step, answer: &Answer) -> Option<Diagnosis> {
    let (due, given) = (step.after.prompt?, answer.prompt?);
    let line = step.line;
    match due {
        _ if given == due => None,
        Prompt::Menu => Some(Diagnosis::new(
            Mistake::AcceptsWrongMenuAnswer,
            Summary::AcceptsWrongChoice { line },
        )),
        _ => Some(Diagnosis::new(
            Mistake::RefusesMenuAnswer,
            Summary::RefusesChoice { prompt: due.text().trim_end(), line },
        )),
    }
}

fn rejection(
    step: &Step,
    answer: &Answer,
    mistake: Mistake,
    why: Summary,
) -> Option<Diagnosis> {
    let due = step.event.message()?;
    let line = step.line;
    let goes_on = answer.prompt.is_some_and(|it| it != Prompt::Menu);
    if answer.says(due) && goes_on {
        let summary = Summary::SkipsMenu { said: due.text() };
        return Some(Diagnosis::new(Mistake::DoesNotReturnToMenu, summary));
    }
    if answer.shows_board && !answer.says(due) {
        let summary = Summary::AcceptsBadStart { line, why: why.into() };
        return Some(Diagnosis::new(mistake, summary));
    }
    let mut fault = wrong_message(step, answer, why)?.unless(mistake);
    fault.in_step = !goes_on;
    Some(fault.unless(Mistake::RefusesGoodInput))
}

fn good_start(step: &Step, answer: &Answer) -> Option<Diagnosis> {
    let is_seed = step.prompt == Some(Prompt::Seed);
    let line = step.line;
    if answer.says(Notice::BadSeed) {
        let summary = Summary::RefusesGoodSeed { seed: line };
        return Some(Diagnosis::new(Mistake::RefusesGoodSeed, summary));
    }
    if answer.says(Notice::WrongSize) || answer.says(Notice::WrongCharacter) {
        let summary = Summary::RefusesGoodInput { length: INPUT_LENGTH };
        return Some(Diagnosis::new(Mistake::RefusesGoodInput, summary));
    }
    let (due, shown) = (&step.after.board, answer.board.as_ref()?);
    let (difference, cells) = wrong_cells(due, shown)?;
    let (mistake, summary) = if *shown == transposed(due) {
        let summary = Summary::BoardTransposed;
        (Mistake::BoardTransposed, summary)
    } else if is_seed {
        let summary = Summary::WrongRandomBoard { seed: line, difference };
        (Mistake::WrongRandomBoard, summary)
    } else {
        let summary = Summary::WrongInputBoard { difference };
        (Mistake::WrongInputBoard, summary)
    };
    Some(Diagnosis::new(mistake, summary).showing(shown, cells))
}

fn transposed(board: &Board) -> Board {
    Board::from_fn(SHAPE, |cell| board[cell.mirrored()])
}
