//! Binairo's rules, put to work on judging programs.

mod answer;
mod diagnose;
mod messages;
mod mistake;
mod probes;
mod random;
mod scenarios;
mod settled;
mod simplify;
mod steps;

use super::dialogue::{Binairo, Event, Prompt};
use super::seeds::Library;
use crate::dialogue::model::{
    Diagnosis, Diagram, Dialect, Input, Inputs, Model, Scenario, Search, Stage,
};
use crate::dialogue::transcript::{Given, Transcript};
use crate::support::message::Message;
use answer::{Answer, Phrase};
use messages::Summary;
use mistake::Mistake;
use steps::Step;

pub static MODEL: BinairoModel =
    BinairoModel { library: Library::Gnu, skips_empty_choice: false };

static DIALECTS: [Dialect; 2] = [
    Dialect {
        model: &BinairoModel { library: Library::Llvm, ..MODEL },
        note: || Summary::LlvmBoards.into(),
    },
    Dialect {
        model: &BinairoModel { skips_empty_choice: true, ..MODEL },
        note: || Summary::EmptyChoiceSkipped.into(),
    },
];

#[derive(Clone, Copy)]
pub struct BinairoModel {
    library: Library,
    /// Allowing space around a menu answer, which is left open, usually
    /// brings this with it.
    skips_empty_choice: bool,
}

impl BinairoModel {
    fn steps<'a>(&self, input: &'a [String]) -> Vec<Step<'a>> {
        steps::steps(self.library, input)
    }
}

impl Model for BinairoModel {
    fn transcript(&self, input: &[String]) -> Transcript {
        let mut game = Binairo::built_with(self.library);
        game.skips_empty_choice = self.skips_empty_choice;
        Transcript::record(&mut game, input)
    }

    fn finish(&self, input: &[String]) -> Option<Input> {
        settled::finish(&self.steps(input))
    }

    fn scenarios(&self, search: Search) -> Vec<Scenario> {
        let mut families = scenarios::families();
        families.extend(probes::families());
        families.push(random::games(search));
        Scenario::interleave(families)
    }

    fn open_scenarios(&self) -> Vec<Scenario> {
        scenarios::open()
    }

    fn dialects(&self) -> &'static [Dialect] {
        &DIALECTS
    }

    fn diagnose(&self, input: &[String], answer: &str) -> Option<Diagnosis> {
        diagnose::diagnose(self.steps(input).last()?, &Answer::read(answer))
    }

    fn blame_earlier_line(
        &self,
        input: &[String],
        fault: &Message,
    ) -> Option<Diagnosis> {
        steps::blame_earlier_line(&self.steps(input), fault)
    }

    fn simpler(&self, run: &Given) -> Inputs<'_> {
        let inputs = simplify::simpler(&self.steps(&run.typed));
        Box::new(inputs.into_iter().map(|input| Given::lines(&input)))
    }

    fn go_around(&self, input: &[String], turn: usize) -> Option<Input> {
        simplify::go_around(&self.steps(input), turn.checked_sub(1)?)
    }

    fn stage(&self, input: &[String]) -> Option<Stage> {
        let step = self.steps(input).pop();
        let name = match step.as_ref().and_then(|step| step.prompt) {
            None => "start",
            Some(Prompt::Menu) => "menu",
            Some(Prompt::Seed) => "seed",
            Some(Prompt::Input) => "input",
            Some(Prompt::Move) => "move",
        };
        let hazard = match step.map(|step| step.event) {
            Some(Event::OutOfBoard) => Some(Mistake::AcceptsOutOfBoard),
            Some(Event::InvalidSymbol) => Some(Mistake::AcceptsInvalidSymbol),
            Some(Event::BadInput(_)) => Some(Mistake::AcceptsWrongSize),
            _ => None,
        };
        let hazards = hazard.into_iter().chain([Mistake::WrongBoardSize]);
        Some(Stage { name, hazards: hazards.map(Into::into).collect() })
    }

    fn board(&self, input: &[String]) -> Option<Diagram> {
        let game = self.steps(input).pop()?.after;
        matches!(game.prompt, None | Some(Prompt::Move))
            .then(|| Diagram::new(&game.board, []))
    }

    fn line_name(&self, line: &str) -> Option<&'static str> {
        Phrase::closest_to(line).map(Phrase::name)
    }
}

#[cfg(test)]
mod tests;
