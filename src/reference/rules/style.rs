//! The leanings of one input. Faults hide behind inputs that lean one way
//! throughout, such as a list of equal or of negative numbers, and values that
//! are drawn one by one seldom do.

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

#[derive(Clone, Copy)]
pub struct Style {
    /// About how many items a list has.
    pub size: usize,
    /// How often a value is made from an earlier one.
    pub reuse: f64,
    pub mood: Mood,
    pub is_negative: bool,
    pub arrangement: Arrangement,
    /// How many different letters its texts have, at most.
    pub letters: usize,
    /// How often a line is the teacher's, where the teacher has any.
    pub teachers_lines: f64,
    /// Decides which words and letters it favours.
    pub salt: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mood {
    Mixed,
    Small,
    Edges,
    Spread,
    LikeExamples,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arrangement {
    Any,
    Rising,
    Falling,
    Mirrored,
}

impl Style {
    pub const SIMPLEST: Style = Style {
        size: 1,
        reuse: 0.0,
        mood: Mood::Small,
        is_negative: false,
        arrangement: Arrangement::Any,
        letters: 1,
        teachers_lines: 0.0,
        salt: 0,
    };

    pub fn draw(rng: &mut ChaCha8Rng) -> Style {
        use Arrangement::{Any, Falling, Mirrored, Rising};
        use Mood::{Edges, LikeExamples, Mixed, Small, Spread};
        let arrangements = [Any, Any, Any, Any, Any, Rising, Falling, Mirrored];
        Style {
            size: one_of(
                &[1, 2, 3, 3, 4, 4, 5, 6, 7, 7, 8, 9, 12, 30, 1000],
                rng,
            ),
            reuse: one_of(&[0.0, 0.0, 0.15, 0.3, 0.6], rng),
            mood: one_of(
                &[Mixed, Mixed, Small, Edges, Spread, LikeExamples],
                rng,
            ),
            is_negative: rng.random_bool(0.15),
            arrangement: one_of(&arrangements, rng),
            letters: one_of(&[2, 2, 3, 4, usize::MAX, usize::MAX], rng),
            teachers_lines: one_of(&[0.0, 0.3, 0.6, 1.0], rng),
            salt: rng.next_u64(),
        }
    }

    /// One of so many of the items, which are the same throughout the input.
    pub fn favourite<'a, T>(
        &self,
        items: &'a [T],
        most: usize,
        rng: &mut ChaCha8Rng,
    ) -> Option<&'a T> {
        if most >= items.len() {
            return items.choose(rng);
        }
        let nth = rng.random_range(0..most as u32);
        items.get(
            (self.salt.rotate_left(nth * 13) % items.len() as u64) as usize,
        )
    }
}

pub fn one_of<T: Copy>(all: &[T], rng: &mut ChaCha8Rng) -> T {
    *all.choose(rng).expect("there is something to choose from")
}

/// Both ends count. The result is the same on any machine.
pub fn between(low: usize, high: usize, rng: &mut ChaCha8Rng) -> usize {
    rng.random_range(low as u64..=high.max(low) as u64) as usize
}
