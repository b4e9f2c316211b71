//! What a stone on a cell would make, judged from the cells around it.

use std::sync::LazyLock;

use crate::games::gomoku::rules::FIVE;

/// How far along a line a stone can matter.
pub const REACH: usize = FIVE - 1;

/// The cells within reach along one line: a bit for each, the lower half for
/// those before and the upper for those after.
pub type Around = u8;

/// What a stone makes along one line. Each is named for what one more stone can
/// make of it: an open four has two ways to five, and a four one; an open three
/// can become an open four, and a three only a four; and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pattern {
    Nothing,
    Two,
    OpenTwo,
    Three,
    OpenThree,
    Four,
    OpenFour,
    Five,
}

/// How urgent a stone is, by all four of its lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    #[default]
    Quiet,
    /// It leaves one cell on which to make five.
    Four,
    /// It leaves two, and only one can be blocked.
    Unstoppable,
    Five,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Prospect {
    pub threat: Threat,
    pub worth: i16,
}

/// By the player's own stones, then by what blocks them.
static PATTERNS: LazyLock<Vec<[Pattern; 256]>> = LazyLock::new(|| {
    let mut table = vec![[Pattern::Nothing; 256]; 256];
    // More stones make a larger number, so those entries are ready first.
    for own in (0..=Around::MAX).rev() {
        for blocked in (0..=Around::MAX).filter(|it| it & own == 0) {
            table[usize::from(own)][usize::from(blocked)] =
                derive(own, blocked, &table);
        }
    }
    table
});

impl Pattern {
    /// A cell in both sets, as the edge is, blocks.
    pub fn of(own: Around, blocked: Around) -> Pattern {
        PATTERNS[usize::from(own & !blocked)][usize::from(blocked)]
    }

    fn worth(self) -> i16 {
        [0, 1, 6, 8, 40, 50, 300, 1000][self as usize]
    }
}

fn derive(own: Around, blocked: Around, table: &[[Pattern; 256]]) -> Pattern {
    let run =
        (own << REACH).leading_ones() + 1 + (own >> REACH).trailing_ones();
    if run as usize >= FIVE {
        return Pattern::Five;
    }
    let free = (0..Around::BITS)
        .map(|at| 1 << at)
        .filter(|it| it & (own | blocked) == 0);
    let next =
        free.map(|it| table[usize::from(own | it)][usize::from(blocked)]);
    match next.clone().max().unwrap_or(Pattern::Nothing) {
        Pattern::Five if next.filter(|&it| it == Pattern::Five).count() > 1 => {
            Pattern::OpenFour
        }
        Pattern::Five => Pattern::Four,
        Pattern::OpenFour => Pattern::OpenThree,
        Pattern::Four => Pattern::Three,
        Pattern::OpenThree => Pattern::OpenTwo,
        Pattern::Three => Pattern::Two,
        _ => Pattern::Nothing,
    }
}

impl Prospect {
    pub fn of(patterns: [Pattern; 4]) -> Prospect {
        let worth = patterns.iter().map(|it| it.worth()).sum();
        if worth < Pattern::Four.worth() {
            return Prospect { threat: Threat::Quiet, worth };
        }
        let count =
            |pattern| patterns.iter().filter(|&&it| it == pattern).count();
        let (fours, threes) = (count(Pattern::Four), count(Pattern::OpenThree));
        // Two threats at once are worth more than their sum.
        let (threat, bonus) = match (fours, threes) {
            _ if count(Pattern::Five) > 0 => (Threat::Five, 0),
            _ if count(Pattern::OpenFour) > 0 => (Threat::Unstoppable, 0),
            (2.., _) => (Threat::Unstoppable, 200),
            (1, 1..) => (Threat::Four, 150),
            (1, 0) => (Threat::Four, 0),
            (0, 2..) => (Threat::Quiet, 80),
            (0, _) => (Threat::Quiet, 0),
        };
        Prospect { threat, worth: worth + bonus }
    }
}
