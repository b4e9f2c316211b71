//! Wins by consecutive fours: each stone threatens five, so the other player
//! has only one answer, until there are two threats at once.

use std::collections::HashMap;

use super::pattern::Threat;
use super::position::{Point, Position};
use crate::games::gomoku::rules::Player;

#[derive(Default)]
pub struct Fours {
    /// For a position and its attacker: so many fours are not enough.
    too_few: HashMap<(u64, u8), usize>,
}

impl Fours {
    /// The first stone of a win that needs at most `most` fours. It gives up
    /// when the position has had `until` stones placed.
    pub fn find(
        &mut self,
        position: &mut Position,
        attacker: Player,
        most: usize,
        until: u64,
    ) -> Option<Point> {
        let key = (position.hash(), attacker.number());
        let fours = candidates(position, attacker);
        let is_double = |point: &&Point| {
            position.prospect(**point, attacker).threat >= Threat::Unstoppable
        };
        if let Some(&point) = fours.iter().find(is_double) {
            return Some(point);
        }
        if most <= 1
            || fours.is_empty()
            || self.too_few.get(&key) >= Some(&most)
        {
            return None;
        }
        for point in fours {
            if position.placed >= until {
                return None;
            }
            if self.wins_after(position, attacker, point, most, until) {
                return Some(point);
            }
        }
        if position.placed < until {
            self.too_few.insert(key, most);
        }
        None
    }

    fn wins_after(
        &mut self,
        position: &mut Position,
        attacker: Player,
        four: Point,
        most: usize,
        until: u64,
    ) -> bool {
        position.place(four, attacker);
        let block = position.making(attacker, Threat::Five).next();
        let wins = block.is_some_and(|block| {
            position.place(block, attacker.other());
            let rest = self.find(position, attacker, most - 1, until);
            position.take_back(block, attacker.other());
            rest.is_some()
        });
        position.take_back(four, attacker);
        wins
    }
}

/// The fours that the attacker is free to make, the most promising first. A
/// block can make a four too, and that must then be blocked with a four.
fn candidates(position: &Position, attacker: Player) -> Vec<Point> {
    let mut fours: Vec<Point> =
        match position.count(attacker.other(), Threat::Five) {
            0 => [Threat::Unstoppable, Threat::Four]
                .into_iter()
                .flat_map(|it| position.making(attacker, it))
                .collect(),
            1 => position.making(attacker.other(), Threat::Five).collect(),
            _ => Vec::new(),
        };
    fours.retain(|&it| position.prospect(it, attacker).threat >= Threat::Four);
    fours.sort_by_key(|&it| -position.prospect(it, attacker).worth);
    fours
}
