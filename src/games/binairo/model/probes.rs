//! Each rule from each position, packed many to a game.
//!
//! A probe is a move and the few cells that decide it. Probes share a board
//! as long as it stays solvable and none changes another's verdict.

use crate::dialogue::model::{Input, Scenario};
use crate::games::binairo::playthrough::played;
use crate::games::binairo::rules::{
    Board, Line, Move, Refusal, SHAPE, SIDE, Symbol,
};
use crate::games::grid::Cell;

/// Fuller boards save few processes, and let one fault mask another.
const MOST_PER_GAME: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Legal,
    Occupied,
    ThreeAlike,
    TooMany,
}

struct Probe {
    givens: Vec<Move>,
    play: Move,
    verdict: Verdict,
}

pub fn families() -> Vec<Vec<Scenario>> {
    let mut legal = in_lines(3, Verdict::Legal);
    legal.extend(lookalikes());
    vec![
        Scenario::family("three-alike", pack(in_lines(3, Verdict::ThreeAlike))),
        Scenario::family("too-many", pack(in_lines(4, Verdict::TooMany))),
        Scenario::family("legal", pack(legal)),
        Scenario::family("occupied", pack(occupied())),
    ]
}

/// Every way to complete `number` of one symbol in a line with this verdict.
fn in_lines(number: u32, verdict: Verdict) -> Vec<Probe> {
    let mut probes = Vec::new();
    for pattern in (0_u32..1 << SIDE).filter(|it| it.count_ones() == number) {
        for line in Line::all(SIDE) {
            let positions = (0..SIDE).filter(|at| pattern >> at & 1 == 1);
            let cells: Vec<Cell> = positions.map(|at| line.cell(at)).collect();
            probes.extend(completing(&cells, verdict));
        }
    }
    probes
}

/// Three alike that are no run: on a diagonal, round a corner, or round the
/// edge of a board that is stored as one long row.
fn lookalikes() -> Vec<Probe> {
    let mut triples: Vec<[Cell; 3]> = Vec::new();
    for cell in SHAPE.cells() {
        for [near, far] in
            [[(1, 1), (2, 2)], [(1, -1), (2, -2)], [(0, 1), (1, 0)]]
        {
            let offset = |(down, right)| SHAPE.offset(cell, down, right);
            triples.extend(
                offset(near).zip(offset(far)).map(|(a, b)| [cell, a, b]),
            );
        }
    }
    for first in 0..SHAPE.area() - 2 {
        let triple = [0, 1, 2].map(|step| SHAPE.nth(first + step));
        if triple[0].row != triple[2].row {
            triples.extend([triple, triple.map(Cell::mirrored)]);
        }
    }
    triples.iter().flat_map(|it| completing(it, Verdict::Legal)).collect()
}

/// Each cell as the last of these, with each symbol.
fn completing(cells: &[Cell], verdict: Verdict) -> Vec<Probe> {
    let mut probes = Vec::new();
    for symbol in Symbol::BOTH {
        for last in 0..cells.len() {
            let mut givens: Vec<Move> =
                cells.iter().map(|&cell| Move { cell, symbol }).collect();
            let play = givens.remove(last);
            probes.push(Probe { givens, play, verdict });
        }
    }
    probes
}

/// Each symbol onto each symbol, in each cell.
fn occupied() -> Vec<Probe> {
    let mut probes = Vec::new();
    for cell in SHAPE.cells() {
        for there in Symbol::BOTH {
            probes.extend(Symbol::BOTH.map(|symbol| Probe {
                givens: vec![Move { cell, symbol: there }],
                play: Move { cell, symbol },
                verdict: Verdict::Occupied,
            }));
        }
    }
    probes
}

/// First fit. A probe that fails even alone has another verdict than it asks
/// for, and is dropped.
fn pack(probes: Vec<Probe>) -> Vec<Input> {
    let mut games: Vec<Packed> = Vec::new();
    for probe in probes {
        let mut alone = Packed::default();
        if !alone.try_add(&probe) {
            games.extend(by_moves(&probe));
        } else if !games.iter_mut().rev().any(|game| game.try_add(&probe)) {
            games.push(alone);
        }
    }
    games.iter().map(Packed::input).collect()
}

/// Givens that no solvable board holds can still be played as moves.
fn by_moves(probe: &Probe) -> Option<Packed> {
    let mut moves: Vec<_> =
        probe.givens.iter().map(|&it| (it, Verdict::Legal)).collect();
    moves.push((probe.play, probe.verdict));
    let game = Packed { moves, ..Packed::default() };
    game.outcome().map(|_| game)
}

#[derive(Clone)]
struct Packed {
    start: Board,
    moves: Vec<(Move, Verdict)>,
}

impl Default for Packed {
    fn default() -> Packed {
        Packed { start: Board::empty(SHAPE), moves: Vec::new() }
    }
}

impl Packed {
    fn try_add(&mut self, probe: &Probe) -> bool {
        let is_played = |cell| self.moves.iter().any(|it| it.0.cell == cell);
        let clashes = |given: &Move| match self.start[given.cell] {
            Some(there) => there != given.symbol,
            None => is_played(given.cell),
        };
        let needs_room = probe.verdict != Verdict::Occupied;
        if self.moves.len() >= MOST_PER_GAME
            || (needs_room && self.start[probe.play.cell].is_some())
            || probe.givens.iter().any(clashes)
        {
            return false;
        }
        let mut grown = self.clone();
        for given in &probe.givens {
            grown.start[given.cell] = Some(given.symbol);
        }
        grown.moves.push((probe.play, probe.verdict));
        let fits = grown.outcome().is_some() && grown.start.is_solvable();
        if fits {
            *self = grown;
        }
        fits
    }

    /// The last board, if every move gets its verdict for one reason alone.
    fn outcome(&self) -> Option<Board> {
        let mut board = self.start.clone();
        for &(play, verdict) in &self.moves {
            match (verdict, &board.refusals(play)[..]) {
                (Verdict::Legal, []) => board[play.cell] = Some(play.symbol),
                (Verdict::Occupied, [Refusal::Occupied(_)])
                | (Verdict::ThreeAlike, [Refusal::ThreeAlike { .. }])
                | (Verdict::TooMany, [Refusal::TooMany { .. }]) => {}
                _ => return None,
            }
        }
        Some(board)
    }

    /// Ends with a legal move, whose board shows what refusals left behind.
    fn input(&self) -> Input {
        let board = self.outcome().unwrap_or_else(|| self.start.clone());
        let legal = board
            .empty_cells()
            .flat_map(|cell| Symbol::BOTH.map(|symbol| Move { cell, symbol }))
            .find(|&play| board.allows(play));
        let moves = self.moves.iter().map(|&(play, _)| play).chain(legal);
        played(&self.start, moves)
    }
}
