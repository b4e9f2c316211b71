//! Gomoku's rules, put to work on judging programs.

mod answer;
mod compose;
mod diagnose;
mod messages;
mod mistake;
mod scenarios;
mod simplify;
mod steps;

use super::dialogue::{Event, Gomoku};
use super::rules::Refusal;
use crate::dialogue::model::{
    Diagnosis, Diagram, Input, Inputs, Model, Scenario, Search, Stage,
};
use crate::dialogue::transcript::{Given, Transcript};
use crate::support::message::Message;
use answer::{Answer, Phrase};
use mistake::Mistake;
use steps::Steps;

pub static MODEL: GomokuModel = GomokuModel;

pub struct GomokuModel;

impl Model for GomokuModel {
    fn transcript(&self, input: &[String]) -> Transcript {
        Transcript::record(&mut Gomoku::new(), input)
    }

    fn finish(&self, input: &[String]) -> Option<Input> {
        Steps::of(input).finish()
    }

    fn scenarios(&self, search: Search) -> Vec<Scenario> {
        Scenario::interleave(scenarios::families(search))
    }

    fn open_scenarios(&self) -> Vec<Scenario> {
        scenarios::open()
    }

    fn diagnose(&self, input: &[String], answer: &str) -> Option<Diagnosis> {
        diagnose::diagnose(&Steps::of(input), &Answer::read(answer))
    }

    fn blame_earlier_line(
        &self,
        input: &[String],
        fault: &Message,
    ) -> Option<Diagnosis> {
        Steps::of(input).blame_earlier_line(fault)
    }

    fn simpler(&self, run: &Given) -> Inputs<'_> {
        let inputs = simplify::simpler(&Steps::of(&run.typed));
        Box::new(inputs.into_iter().map(|input| Given::lines(&input)))
    }

    fn go_around(&self, input: &[String], turn: usize) -> Option<Input> {
        simplify::go_around(&Steps::of(input), turn.checked_sub(1)?)
    }

    fn stage(&self, input: &[String]) -> Option<Stage> {
        let mut hazards =
            vec![Mistake::WrongStartBoard, Mistake::RowAndColumnSwapped];
        let name = match Steps::of(input).events.last() {
            None => "start",
            Some(Event::SideRefused | Event::HeightSet | Event::Started) => {
                "size"
            }
            Some(Event::Refused(Refusal::Outside)) => {
                hazards.push(Mistake::AcceptsOutOfBoard);
                "move"
            }
            Some(_) => "move",
        };
        Some(Stage {
            name,
            hazards: hazards.into_iter().map(Into::into).collect(),
        })
    }

    fn board(&self, input: &[String]) -> Option<Diagram> {
        Some(Diagram::new(&Steps::of(input).after.game()?.board, []))
    }

    fn line_name(&self, line: &str) -> Option<&'static str> {
        Phrase::closest_to(line).map(Phrase::into)
    }
}

#[cfg(test)]
mod tests;
