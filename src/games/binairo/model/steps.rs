//! What each typed line did to the reference program.

use super::messages::Summary;
use super::mistake::Mistake;
use crate::dialogue::model::Diagnosis;
use crate::games::binairo::dialogue::{Binairo, Event, Prompt};
use crate::games::binairo::rules::Board;
use crate::games::binairo::seeds::Library;
use crate::support::message::Message;

pub struct Step<'a> {
    pub line: &'a str,
    /// What the line answers; `None` if the game was over.
    pub prompt: Option<Prompt>,
    pub before: Board,
    pub event: Event,
    pub after: Binairo,
}

pub fn steps(library: Library, input: &[String]) -> Vec<Step<'_>> {
    let mut game = Binairo::built_with(library);
    let mut steps = Vec::new();
    for line in input {
        let (prompt, before) = (game.prompt, game.board.clone());
        let event = game.step(line);
        steps.push(Step { line, prompt, before, event, after: game.clone() });
    }
    steps
}

impl Step<'_> {
    pub fn is_refused_move(&self) -> bool {
        use Event::{InvalidSymbol, OutOfBoard, Refused};
        matches!(self.event, OutOfBoard | InvalidSymbol | Refused(..))
    }

    pub fn is_rejected_start(&self) -> bool {
        use Event::{BadInput, BadSeed, MenuRepeated};
        matches!(self.event, BadSeed | BadInput(_) | MenuRepeated)
    }
}

/// Blames the fault on an earlier line that should have changed nothing.
pub fn blame_earlier_line(
    steps: &[Step],
    fault: &Message,
) -> Option<Diagnosis> {
    let (_, earlier) = steps.split_last()?;
    let fault = fault.clone();
    if let Some(Step { line, .. }) =
        earlier.iter().rfind(|step| step.is_refused_move())
    {
        return Some(Diagnosis::new(
            Mistake::RefusalLeavesTrace,
            Summary::AfterRefusedMove { fault, line },
        ));
    }
    let line = earlier.iter().rfind(|step| step.is_rejected_start())?.line;
    Some(Diagnosis::new(
        Mistake::RejectedStartLeavesTrace,
        Summary::AfterRejectedStart { fault, line },
    ))
}
