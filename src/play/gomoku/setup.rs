//! The ways to start a game of Gomoku.

use std::ops::RangeInclusive;

use super::contest::{Computer, Match};
use crate::games::gomoku::opponent::Level;
use crate::games::gomoku::rules::{FIVE, MOST_SIDE, Player};
use crate::games::grid::Shape;
use crate::play::field::Field;
use crate::play::game;

const SIDES: RangeInclusive<usize> = FIVE..=MOST_SIDE;
const ORDERS: [(Player, &str); 2] =
    [(Player::X, "X, and begin"), (Player::O, "O, and the computer begins")];

#[derive(Clone, Copy)]
pub struct Setup {
    pub shape: Shape,
    /// `None` for two players.
    pub level: Option<Level>,
    pub person: Player,
    pub seed: u32,
}

impl Setup {
    pub fn new(seed: u32) -> Setup {
        Setup {
            shape: Shape::square(MOST_SIDE),
            level: Some(Level::Medium),
            person: Player::X,
            seed,
        }
    }
}

/// Reads `9`, or `6x5`.
pub fn parse_shape(text: &str) -> Result<Shape, String> {
    let (height, width) =
        text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let [height, width] =
        [height, width].map(|it| it.trim().parse().unwrap_or(0));
    check_shape(Shape { height, width }).map_err(|it| it + ", as in 9 or 6x5")
}

pub fn check_shape(shape: Shape) -> Result<Shape, String> {
    let fits = SIDES.contains(&shape.height) && SIDES.contains(&shape.width);
    fits.then_some(shape).ok_or(format!(
        "the height and the width must be from {FIVE} to {MOST_SIDE}"
    ))
}

impl game::Setup<Match> for Setup {
    fn fields(&mut self, _fits: &dyn Fn(Shape) -> bool) -> Vec<Field<'_>> {
        let order = self
            .level
            .map(|_| Field::choice("You are", &mut self.person, ORDERS));
        let opponents = [Level::Easy, Level::Medium, Level::Hard]
            .map(|level| (Some(level), format!("the computer, {level}")))
            .into_iter()
            .chain([(None, "another person".to_owned())]);
        let sides = || SIDES.map(|side| (side, side));
        let mut fields = vec![
            Field::choice("Against", &mut self.level, opponents),
            Field::choice("Height", &mut self.shape.height, sides()),
            Field::choice("Width", &mut self.shape.width, sides()),
        ];
        fields.extend(order);
        fields
    }

    fn start(&mut self) -> Result<Match, String> {
        let computer = self
            .level
            .map(|level| Computer { level, plays: self.person.other() });
        let game = Match::new(self.shape, computer, self.seed);
        self.seed = self.seed.wrapping_add(1);
        Ok(game)
    }
}
