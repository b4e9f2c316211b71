//! The ways to start a game of Gomoku.

use std::ops::RangeInclusive;

use super::contest::{Computer, Match};
use crate::games::gomoku::opponent::Level;
use crate::games::gomoku::rules::{FIVE, MOST_SIDE, Player};
use crate::games::grid::Shape;
use crate::play::field::Field;
use crate::play::game;

const SIDES: RangeInclusive<usize> = FIVE..=MOST_SIDE;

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
        let order = self.level.map(|_| {
            Field::choice("You are", &mut self.person, Player::BOTH, |player| {
                match player {
                    Player::X => "X, and begin".into(),
                    Player::O => "O, and the computer begins".into(),
                }
            })
        });
        let levels =
            [Some(Level::Easy), Some(Level::Medium), Some(Level::Hard), None];
        let against = |level: Option<Level>| {
            level.map_or("another person".into(), |level| {
                format!("the computer, {level}")
            })
        };
        let mut fields = vec![
            Field::choice("Against", &mut self.level, levels, against),
            Field::choice("Height", &mut self.shape.height, SIDES, |side| {
                side.to_string()
            }),
            Field::choice("Width", &mut self.shape.width, SIDES, |side| {
                side.to_string()
            }),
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
