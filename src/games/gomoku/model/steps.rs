//! What each typed line did to the reference program.

use super::compose;
use super::messages::Summary;
use super::mistake::Mistake;
use crate::dialogue::model::{Diagnosis, Input};
use crate::games::gomoku::dialogue::{Event, Gomoku, SIDES, words};
use crate::games::gomoku::notation::typed;
use crate::games::gomoku::rules::{Ending, FIVE};
use crate::support::message::Message;

pub struct Steps<'a> {
    pub lines: &'a [String],
    /// For each line, what its last word did.
    pub events: Vec<Event>,
    /// The same numbers as people type them: a side or a move to a line.
    pub plain: Input,
    pub after: Gomoku,
    is_settled: bool,
}

impl Steps<'_> {
    pub fn of(lines: &[String]) -> Steps<'_> {
        let mut steps = Steps {
            lines,
            events: Vec::new(),
            plain: Vec::new(),
            after: Gomoku::new(),
            is_settled: true,
        };
        for line in lines {
            steps.is_settled &= !steps.after.is_over();
            let events: Vec<_> = words(line).map(|it| steps.add(it)).collect();
            steps.events.push(*events.last().unwrap_or(&Event::Silence));
        }
        steps.is_settled &= !steps.has_six_in_line();
        steps
    }

    fn add(&mut self, word: &str) -> Event {
        let number = word.parse::<i32>().ok();
        self.is_settled &= number.is_some() && !self.after.is_over();
        let number = number.unwrap_or_default();
        match self.plain.last_mut().filter(|_| self.after.awaits_column()) {
            Some(row) => *row += &format!(" {number}"),
            None => self.plain.push(number.to_string()),
        }
        self.after.step(word)
    }

    fn has_six_in_line(&self) -> bool {
        matches!(
            self.after.game().and_then(|game| game.ending.as_ref()),
            Some(Ending::Win { lines, .. })
                if lines.iter().any(|line| line.cells.len() > FIVE)
        )
    }

    /// The lines played on to a legal end, if all of them are settled.
    pub fn finish(mut self) -> Option<Input> {
        if !self.is_settled {
            return None;
        }
        let mut input = self.lines.to_vec();
        // The smallest side completes the size; as a column it is on any board.
        while self.after.game().is_none() || self.after.awaits_column() {
            let side = SIDES.start().to_string();
            self.after.step(&side);
            input.push(side);
        }
        let rest = compose::play_on(self.after.game()?.clone())?;
        input.extend(rest.into_iter().map(typed));
        (!self.has_six_in_line()).then_some(input)
    }

    /// Blames the fault on something that should have made no difference.
    pub fn blame_earlier_line(&self, fault: &Message) -> Option<Diagnosis> {
        if self.plain != self.lines && !self.after.awaits_column() {
            let summary = Summary::MisreadsNumbers { fault: fault.clone() };
            return Some(Diagnosis::new(Mistake::MisreadsNumbers, summary));
        }
        let (_, earlier) = self.events.split_last()?;
        let line = &self.lines[earlier.iter().rposition(is_refusal)?];
        let summary = Summary::AfterRefusal { fault: fault.clone(), line };
        Some(Diagnosis::new(Mistake::RefusalLeavesTrace, summary))
    }
}

pub fn is_refusal(event: &Event) -> bool {
    matches!(event, Event::Refused(_) | Event::SideRefused)
}
