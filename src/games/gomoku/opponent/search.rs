//! The top level's look ahead: alpha-beta over the likeliest moves, a move
//! deeper each round. Forced answers are free, and each line ends with a search
//! for fours.

use std::collections::HashMap;

use super::fours::Fours;
use super::pattern::Threat;
use super::position::{Point, Position};
use crate::games::gomoku::rules::Player;

/// The stones that one move may try. Counted, not timed, so that a seed gives
/// the same game on any machine that is fast enough.
const EFFORT: u64 = 100_000;
/// The part of that for a win by fours from the position itself.
const EFFORT_ON_FOURS: u64 = 70_000;
const MOST_FOURS: usize = 40;
const FOURS_AT_THE_END: usize = 5;
const WIDTH: usize = 9;
/// The first rounds try every move, and the later ones this many.
const WIDTH_AT_THE_ROOT: usize = 14;
const DEEPEST: usize = 16;

/// Less one for each move that it takes.
const WIN: i32 = 1_000_000;
const DECIDED: i32 = WIN - 1000;

/// The scores between which the exact one matters.
#[derive(Clone, Copy)]
struct Window {
    low: i32,
    high: i32,
}

#[derive(Clone, Copy)]
struct Turn {
    player: Player,
    /// The free moves that are still to be looked at.
    depth: usize,
    /// The moves since the root.
    ply: i32,
}

pub struct Search<'a> {
    position: Position,
    fours: Fours,
    /// The best move of each position in the round before, to try first.
    best: HashMap<u64, Point>,
    is_late: &'a dyn Fn() -> bool,
}

impl<'a> Search<'a> {
    pub fn new(
        position: Position,
        is_late: &'a dyn Fn() -> bool,
    ) -> Search<'a> {
        Search {
            position,
            fours: Fours::default(),
            best: HashMap::new(),
            is_late,
        }
    }

    /// The first stone of the shortest win by fours, and how many it takes.
    pub fn win_by_fours(&mut self, player: Player) -> Option<(Point, usize)> {
        let mut lengths = (1..=MOST_FOURS).take_while(|_| !(self.is_late)());
        lengths.find_map(|most| {
            let first = self.fours.find(
                &mut self.position,
                player,
                most,
                EFFORT_ON_FOURS,
            )?;
            Some((first, most))
        })
    }

    /// Neither player may have a five to make.
    pub fn best_move(&mut self, player: Player) -> Option<Point> {
        let mut moves = self.moves(player, usize::MAX);
        for depth in 1..=DEEPEST {
            let mut scored = self.round(&moves, Turn { player, depth, ply: 0 });
            let is_whole = scored.len() == moves.len();
            scored.sort_by_key(|&(_, score)| -score);
            let Some(&(_, best)) = scored.first() else { break };
            // Lost against the best play; the last round's choice holds out.
            if best < -DECIDED && depth > 1 {
                let untried = moves.get(scored.len());
                return untried.or(moves.first()).copied();
            }
            let kept = if depth > 1 { WIDTH_AT_THE_ROOT } else { usize::MAX };
            let hopeful = scored.iter().filter(|it| it.1 >= best.min(-DECIDED));
            moves = hopeful.take(kept).map(|it| it.0).collect();
            if !is_whole || best > DECIDED || moves.len() == 1 {
                break;
            }
        }
        moves.first().copied()
    }

    /// The scores of as many of the moves as there is effort left for.
    fn round(&mut self, moves: &[Point], turn: Turn) -> Vec<(Point, i32)> {
        let mut window = Window { low: -WIN, high: WIN };
        let score = |&point: &Point| {
            let score = self.after(point, turn, window)?;
            // The early rounds rank the moves, so they need exact scores.
            if turn.depth > 2 {
                window.low = window.low.max(score);
            }
            Some((point, score))
        };
        moves.iter().map_while(score).collect()
    }

    /// The score of a move for its player, or `None` if the effort is spent.
    fn after(
        &mut self,
        point: Point,
        turn: Turn,
        window: Window,
    ) -> Option<i32> {
        let next = Turn {
            player: turn.player.other(),
            depth: turn.depth - 1,
            ply: turn.ply + 1,
        };
        self.position.place(point, turn.player);
        let score =
            self.score(next, Window { low: -window.high, high: -window.low });
        self.position.take_back(point, turn.player);
        score.map(|it| -it)
    }

    fn score(&mut self, turn: Turn, window: Window) -> Option<i32> {
        let Turn { player, depth, ply } = turn;
        if self.position.placed >= EFFORT || (self.is_late)() {
            return None;
        }
        let count = |player, threat| self.position.count(player, threat);
        match count(player.other(), Threat::Five) {
            _ if count(player, Threat::Five) > 0 => Some(WIN - ply),
            0 if count(player, Threat::Unstoppable) > 0 => Some(WIN - ply - 2),
            0 if depth == 0 => Some(self.estimate(turn, window)),
            0 => self.best_score(turn, window),
            1 => {
                let block = self
                    .position
                    .making(player.other(), Threat::Five)
                    .next()?;
                self.after(block, Turn { depth: depth + 1, ..turn }, window)
            }
            _ => Some(-WIN + ply + 1),
        }
    }

    fn best_score(&mut self, turn: Turn, mut window: Window) -> Option<i32> {
        let (hash, mut best) = (self.position.hash(), None);
        let mut moves = self.moves(turn.player, WIDTH);
        if let Some(first) = self.best.get(&hash) {
            moves.sort_by_key(|it| it != first);
        }
        for point in moves {
            let score = self.after(point, turn, window)?;
            if Some(score) > best {
                best = Some(score);
                self.best.insert(hash, point);
            }
            window.low = window.low.max(score);
            if window.low >= window.high {
                break;
            }
        }
        // With no move worth making, it is a draw.
        Some(best.unwrap_or(0))
    }

    fn estimate(
        &mut self,
        Turn { player, ply, .. }: Turn,
        window: Window,
    ) -> i32 {
        // Having the move is worth something.
        let estimate = self.position.worth(player) * 5 / 4
            - self.position.worth(player.other());
        let wins = estimate < window.high
            && self
                .fours
                .find(&mut self.position, player, FOURS_AT_THE_END, EFFORT)
                .is_some();
        if wins { WIN - ply - 2 * FOURS_AT_THE_END as i32 } else { estimate }
    }

    /// The most appealing moves first. Against an open three there is only a
    /// four, or a stone on a cell where the three could become one.
    fn moves(&self, player: Player, width: usize) -> Vec<Point> {
        let position = &self.position;
        let is_pressed =
            position.count(player.other(), Threat::Unstoppable) > 0;
        let is_forcing = |point| {
            Player::BOTH
                .iter()
                .any(|&it| position.prospect(point, it).threat >= Threat::Four)
        };
        let mut moves: Vec<(i32, Point)> = position
            .free_points()
            .map(|it| (position.appeal(it, player), it))
            .filter(|&(appeal, it)| {
                appeal > 0 && (!is_pressed || is_forcing(it))
            })
            .collect();
        moves.sort_by_key(|&(appeal, _)| -appeal);
        let width = if is_pressed { usize::MAX } else { width };
        moves.into_iter().take(width).map(|it| it.1).collect()
    }
}
