//! What each typed line did to the reference program.

use super::mistake::Mistake;
use crate::dialogue::model::Diagnosis;
use crate::games::binairo::dialogue::{Binairo, Event, Prompt};
use crate::games::binairo::rules::Board;
use crate::games::binairo::seeds::Library;
use crate::support::text::quote;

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
pub fn aftermath(steps: &[Step], fault: &str) -> Option<Diagnosis> {
    let (_, earlier) = steps.split_last()?;
    let (mistake, what, step) =
        match earlier.iter().rfind(|it| it.is_refused_move()) {
            Some(step) => (Mistake::RefusalLeavesTrace, "refused move", step),
            None => {
                let step = earlier.iter().rfind(|it| it.is_rejected_start())?;
                (Mistake::RejectedStartLeavesTrace, "rejected start", step)
            }
        };
    let line = quote(step.line);
    let summary = format!(
        "{fault} This happens only after the {what} {line}, which should \
         leave nothing behind."
    );
    Some(Diagnosis::new(mistake, summary))
}
