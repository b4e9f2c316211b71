//! Faults at the menu, the seed and the `Input:` line.

use super::{Answer, Mistake, Step, wrong_cells, wrong_message};
use crate::dialogue::model::Diagnosis;
use crate::games::binairo::dialogue::{Event, Message, Prompt};
use crate::games::binairo::notation::{BadInput, INPUT_LENGTH};
use crate::games::binairo::rules::{Board, SHAPE};
use crate::support::text::{count, quote};

pub fn diagnose(step: &Step, answer: &Answer) -> Option<Diagnosis> {
    match step.event {
        Event::MenuRepeated | Event::Chose(_) => choice(step, answer),
        Event::BadSeed => {
            let why = "it is on the list of bad seeds";
            rejection(step, answer, Mistake::AcceptsBadSeed, why)
        }
        Event::BadInput(BadInput::Size(length)) => {
            let length = count(length, "character");
            let why = format!("it has {length} and not {INPUT_LENGTH}");
            rejection(step, answer, Mistake::AcceptsWrongSize, &why)
        }
        Event::BadInput(BadInput::Character(stray)) => {
            let stray = quote(&stray.to_string());
            let why = format!("{stray} is not 0, 1 or a space");
            rejection(step, answer, Mistake::AcceptsWrongCharacter, &why)
        }
        _ => good_start(step, answer),
    }
}

fn choice(step: &Step, answer: &Answer) -> Option<Diagnosis> {
    let (due, given) = (step.after.prompt?, answer.prompt?);
    let line = quote(step.line);
    match due {
        _ if given == due => None,
        Prompt::Menu => Some(Diagnosis::new(
            Mistake::AcceptsWrongChoice,
            format!(
                "Took {line} as a choice at the menu. Anything but exactly R, \
                 r, I or i must repeat the question."
            ),
        )),
        _ => Some(Diagnosis::new(
            Mistake::RefusesChoice,
            format!(
                "Did not go on to `{}` after {line} at the menu.",
                due.text().trim_end()
            ),
        )),
    }
}

fn rejection(
    step: &Step,
    answer: &Answer,
    mistake: Mistake,
    why: &str,
) -> Option<Diagnosis> {
    let due = step.event.message()?;
    let line = quote(step.line);
    let goes_on = answer.prompt.is_some_and(|it| it != Prompt::Menu);
    if answer.says(due) && goes_on {
        let summary =
            format!("Did not return to the menu after `{}`.", due.text());
        return Some(Diagnosis::new(Mistake::SkipsMenu, summary));
    }
    if answer.shows_board && !answer.says(due) {
        let summary = format!("Started a game from {line}, although {why}.");
        return Some(Diagnosis::new(mistake, summary));
    }
    let mut fault = wrong_message(step, answer, why)?.unless(mistake);
    fault.in_step = !goes_on;
    Some(fault.unless(Mistake::RefusesGoodInput))
}

fn good_start(step: &Step, answer: &Answer) -> Option<Diagnosis> {
    let is_seed = step.prompt == Some(Prompt::Seed);
    let line = step.line;
    if answer.says(Message::BadSeed) {
        let summary = format!(
            "Refused the seed {line}, which is not on the list of bad seeds."
        );
        return Some(Diagnosis::new(Mistake::RefusesGoodSeed, summary));
    }
    if answer.says(Message::WrongSize) || answer.says(Message::WrongCharacter) {
        let summary = format!(
            "Refused a good input line. It has {INPUT_LENGTH} characters, and \
             the first and last may be anything."
        );
        return Some(Diagnosis::new(Mistake::RefusesGoodInput, summary));
    }
    let (due, shown) = (&step.after.board, answer.board.as_ref()?);
    let (words, cells) = wrong_cells(due, shown)?;
    let (mistake, summary) = if *shown == transposed(due) {
        let summary = "The starting board has its rows and columns swapped. \
            The cells go in, and are printed, row by row.";
        (Mistake::BoardTransposed, summary.to_owned())
    } else if is_seed {
        let summary = format!(
            "Drew the wrong board for seed {line}: {words}. Draw once for \
             each cell, row by row, from `default_random_engine` and \
             `uniform_int_distribution(0, 7)`."
        );
        (Mistake::WrongRandomBoard, summary)
    } else {
        let summary = format!("The board is not the one typed in: {words}.");
        (Mistake::WrongInputBoard, summary)
    };
    Some(Diagnosis::new(mistake, summary).showing(shown, cells))
}

fn transposed(board: &Board) -> Board {
    Board::from_fn(SHAPE, |cell| board[cell.mirrored()])
}
