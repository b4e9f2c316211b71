//! A board that knows, after each stone, what every empty cell would make.

use super::pattern::{Around, Pattern, Prospect, REACH, Threat};
use crate::games::gomoku::rules::{Board, Direction, MOST_SIDE, Player};
use crate::games::grid::Cell;

/// The board has a margin, so that no step along a line needs a check.
const STRIDE: usize = MOST_SIDE + 2 * REACH;

/// A cell's index in the board with its margin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point(usize);

impl Point {
    pub fn of(cell: Cell) -> Point {
        Point((cell.row + REACH) * STRIDE + cell.column + REACH)
    }

    pub fn cell(self) -> Cell {
        Cell { row: self.0 / STRIDE - REACH, column: self.0 % STRIDE - REACH }
    }

    /// The points within reach along a line, in the order of `Around`.
    fn neighbours(self, direction: Direction) -> [Point; 2 * REACH] {
        let (down, right) = direction.step();
        let step = (down * STRIDE as i64 + right) as isize;
        [-4, -3, -2, -1, 1, 2, 3, 4]
            .map(|it| Point(self.0.wrapping_add_signed(it * step)))
    }
}

/// Every array in it is by player, and then by direction.
#[derive(Clone, Copy)]
struct Spot {
    is_free: bool,
    /// The margin counts as stones of both.
    around: [[Around; 4]; 2],
    patterns: [[Pattern; 4]; 2],
    prospects: [Prospect; 2],
}

/// Sums over the free cells, for one player.
#[derive(Clone, Copy, Default)]
struct Totals {
    worth: i32,
    threats: [i32; 4],
}

pub struct Position {
    spots: Vec<Spot>,
    points: Vec<Point>,
    totals: [Totals; 2],
    hash: u64,
    /// How many stones have been tried: the measure of a search's effort.
    pub placed: u64,
}

impl Position {
    /// Of cells that are worth the same, the earlier in `order` is preferred.
    /// It lists every cell.
    pub fn new(board: &Board, order: &[Cell]) -> Position {
        let margin = Spot {
            is_free: false,
            around: [[Around::MAX; 4]; 2],
            patterns: [[Pattern::Nothing; 4]; 2],
            prospects: Default::default(),
        };
        let mut position = Position {
            spots: vec![margin; STRIDE * STRIDE],
            points: order.iter().copied().map(Point::of).collect(),
            totals: Default::default(),
            hash: 0,
            placed: 0,
        };
        for &cell in order {
            Player::BOTH
                .into_iter()
                .for_each(|it| position.toggle(Point::of(cell), it));
        }
        board.empty_cells().for_each(|it| position.free(Point::of(it)));
        for cell in order {
            board[*cell]
                .into_iter()
                .for_each(|it| position.toggle(Point::of(*cell), it));
        }
        position
    }

    pub fn hash(&self) -> u64 {
        self.hash
    }

    pub fn free_points(&self) -> impl Iterator<Item = Point> {
        self.points.iter().copied().filter(|it| self.spots[it.0].is_free)
    }

    pub fn prospect(&self, point: Point, player: Player) -> Prospect {
        self.spots[point.0].prospects[player as usize]
    }

    /// What a stone is worth for what it makes, and for what it prevents.
    pub fn appeal(&self, point: Point, player: Player) -> i32 {
        let worth = |player| i32::from(self.prospect(point, player).worth);
        3 * worth(player) + 2 * worth(player.other())
    }

    pub fn worth(&self, player: Player) -> i32 {
        self.totals[player as usize].worth
    }

    pub fn count(&self, player: Player, threat: Threat) -> usize {
        self.totals[player as usize].threats[threat as usize] as usize
    }

    /// The cells on which the player would make just this threat.
    pub fn making(
        &self,
        player: Player,
        threat: Threat,
    ) -> impl Iterator<Item = Point> {
        let makes =
            move |it: &Point| self.prospect(*it, player).threat == threat;
        self.points
            .iter()
            .copied()
            .filter(makes)
            .take(self.count(player, threat))
    }

    pub fn place(&mut self, point: Point, player: Player) {
        self.placed += 1;
        self.spots[point.0].is_free = false;
        self.spots[point.0].patterns = [[Pattern::Nothing; 4]; 2];
        Player::BOTH
            .into_iter()
            .for_each(|it| self.rate(point, it, Prospect::default()));
        self.toggle(point, player);
    }

    pub fn take_back(&mut self, point: Point, player: Player) {
        self.toggle(point, player);
        self.free(point);
    }

    fn free(&mut self, point: Point) {
        self.spots[point.0].is_free = true;
        (0..Direction::ALL.len()).for_each(|line| self.refresh(point, line));
    }

    /// Tells the neighbours that a stone has come or gone.
    fn toggle(&mut self, point: Point, player: Player) {
        self.hash ^= scramble(point.0 * 2 + player as usize);
        for (line, direction) in Direction::ALL.into_iter().enumerate() {
            for (at, other) in
                point.neighbours(direction).into_iter().enumerate()
            {
                let spot = &mut self.spots[other.0];
                spot.around[player as usize][line] ^= 0x80 >> at;
                if spot.is_free {
                    self.refresh(other, line);
                }
            }
        }
    }

    fn refresh(&mut self, point: Point, line: usize) {
        for player in Player::BOTH {
            let Spot { around, patterns, .. } = &mut self.spots[point.0];
            let [own, blocked] =
                [player, player.other()].map(|it| around[it as usize][line]);
            let (patterns, pattern) =
                (&mut patterns[player as usize], Pattern::of(own, blocked));
            if std::mem::replace(&mut patterns[line], pattern) != pattern {
                let prospect = Prospect::of(*patterns);
                self.rate(point, player, prospect);
            }
        }
    }

    fn rate(&mut self, point: Point, player: Player, new: Prospect) {
        let old = std::mem::replace(
            &mut self.spots[point.0].prospects[player as usize],
            new,
        );
        let totals = &mut self.totals[player as usize];
        totals.worth += i32::from(new.worth - old.worth);
        totals.threats[old.threat as usize] -= 1;
        totals.threats[new.threat as usize] += 1;
    }
}

/// Bits that look random, so that sets of stones seldom add up alike.
fn scramble(number: usize) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let once = (number as u64 + 1).wrapping_mul(ODD);
    let twice = (once ^ once >> 32).wrapping_mul(ODD);
    twice ^ twice >> 29
}
