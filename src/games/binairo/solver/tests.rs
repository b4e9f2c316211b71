use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::known::Known;
use super::*;
use crate::games::binairo::rules::{Line, Rules, SHAPE, Symbol};
use crate::games::binairo::seeds::Library;
use crate::games::binairo::solutions::Solution;
use crate::games::grid::Shape;

const BOTH_RULES: [Rules; 2] = [Rules::Course, Rules::DistinctLines];

fn empty(side: usize, rules: Rules) -> Puzzle {
    Puzzle { board: Board::empty(Shape::square(side)), rules }
}

fn generated(side: usize, rules: Rules, difficulty: Difficulty) -> Generator {
    Generator::new(Recipe { side, rules, difficulty }, 1)
}

/// The full lines that `rules` allows.
fn legal_lines(side: usize) -> Vec<Known> {
    let symbol = |bits: u32, at: usize| Symbol::BOTH[bits as usize >> at & 1];
    let is_legal = |&bits: &u32| {
        let board = Board::from_fn(Shape::square(side), |it| {
            (it.row == 0).then(|| symbol(bits, it.column))
        });
        board.breaches().next().is_none()
    };
    let known = |bits| {
        (0..side).fold(Known::default(), |it, at| it.with(at, symbol(bits, at)))
    };
    (0..1 << side).filter(is_legal).map(known).collect()
}

fn every_line(side: usize) -> Vec<Known> {
    (0..side).fold(vec![Known::default()], |lines, at| {
        let longer = |it: Known| {
            [it, it.with(at, Symbol::Zero), it.with(at, Symbol::One)]
        };
        lines.into_iter().flat_map(longer).collect()
    })
}

/// What the techniques make of a line, or the line at which they gave up.
fn deduced(mut known: Known, side: usize) -> Result<Known, Known> {
    'again: loop {
        for technique in [Known::by_pairs, Known::by_count, Known::by_scarcity]
        {
            let forced = technique(known, side).ok_or(known)?;
            if let Some((at, symbol)) = forced.cells().next() {
                known = known.with(at, symbol);
                continue 'again;
            }
        }
        return Ok(known);
    }
}

#[test]
fn the_techniques_find_all_that_follows_from_a_line_and_no_more() {
    for side in [2, 4, 6, 8, 10] {
        let legal = legal_lines(side);
        let finishes = |known: Known| {
            legal.iter().filter(move |it| it.within(known.filled()) == known)
        };
        for known in every_line(side) {
            let ones = |it: &Known| it.mask(Symbol::One);
            let agreed = finishes(known)
                .copied()
                .reduce(|a, b| a.within(!(ones(&a) ^ ones(&b))));
            let found = deduced(known, side);
            assert_eq!(found.ok(), agreed, "{known:?}");
            if let Err(spoilt) = found {
                let core = spoilt.core(side, !0);
                assert_eq!(spoilt.within(core.filled()), core);
                assert_eq!(finishes(core).count(), 0, "{spoilt:?}");
            }
        }
    }
}

#[test]
fn full_boards_number_as_published() {
    let counts =
        |side| BOTH_RULES.map(|it| empty(side, it).count_solutions(u64::MAX));
    assert_eq!(counts(4), [90, 72]);
    assert_eq!(counts(6), [11_222, 4_140]);
}

/// Swapping the symbols pairs the boards off, so half of them show the count.
fn count_8_by_8(rules: Rules) -> u64 {
    let mut puzzle = empty(8, rules);
    puzzle.board[Line::Row(0).cell(0)] = Some(Symbol::Zero);
    2 * puzzle.count_solutions(u64::MAX)
}

#[test]
fn full_8_by_8_boards_number_as_published() {
    assert_eq!(count_8_by_8(Rules::Course), 12_413_918);
}

#[test]
fn full_8_by_8_boards_with_distinct_lines_number_as_published() {
    assert_eq!(count_8_by_8(Rules::DistinctLines), 4_111_116);
}

#[test]
fn four_seeds_up_to_50_need_repeated_lines() {
    let is_solvable = |seed, rules| {
        let board = Library::Gnu.board(seed);
        Puzzle { board, rules }.count_solutions(1) == 1
    };
    let needy: Vec<u32> = (1..=50)
        .filter(|&it| is_solvable(it, Rules::Course))
        .filter(|&it| !is_solvable(it, Rules::DistinctLines))
        .collect();
    assert_eq!(needy, [5, 6, 33, 35]);
}

#[test]
fn any_6_by_6_start_has_the_solutions_that_a_scan_finds() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for rules in BOTH_RULES.repeat(500) {
        let share = rng.random_range(0.05..0.4);
        let board = Board::from_fn(SHAPE, |_| {
            rng.random_bool(share)
                .then(|| *Symbol::BOTH.choose(&mut rng).unwrap())
        });
        let is_legal = |board: &Board| {
            Puzzle { board: board.clone(), rules }.breaches().count() == 0
        };
        let due: Vec<_> = board
            .solutions()
            .map(Solution::to_board)
            .filter(is_legal)
            .collect();
        let found: Vec<_> = Puzzle { board, rules }.solutions().collect();
        assert_eq!(found.len(), due.len());
        assert!(due.iter().all(|it| found.contains(it)));
    }
}

/// Backtracking with nothing learnt, as a second opinion on the search.
fn count_plainly(sheet: &Sheet) -> u64 {
    let Some(cell) = sheet.empty_cells().next() else { return 1 };
    let count = |symbol| {
        let mut next = sheet.clone();
        next.suppose(fact::Fact::new(cell, symbol));
        next.settle().map_or(0, |()| count_plainly(&next))
    };
    Symbol::BOTH.map(count).iter().sum()
}

#[test]
fn learning_loses_no_solution() {
    let mut most = 0;
    for rules in BOTH_RULES {
        for mut puzzle in generated(14, rules, Difficulty::Expert).take(8) {
            let givens: Vec<_> = puzzle.board.filled_cells().collect();
            puzzle.board[givens[givens.len() / 2]] = None;
            let count = puzzle.count_solutions(20_000);
            if count < 20_000 {
                let mut sheet = Sheet::of(&puzzle);
                sheet.settle().unwrap();
                assert_eq!(count, count_plainly(&sheet));
                most = most.max(count);
            }
        }
    }
    assert!(most > 1000, "no puzzle had solutions enough to restart: {most}");
}

#[test]
fn large_solutions_keep_the_givens_and_the_rules() {
    for rules in BOTH_RULES {
        let minimal = generated(22, rules, Difficulty::Expert).next().unwrap();
        for puzzle in [empty(30, rules), minimal] {
            let board = puzzle.solutions().next().unwrap();
            assert!(board.is_full());
            assert!(
                puzzle
                    .board
                    .filled_cells()
                    .all(|it| board[it] == puzzle.board[it])
            );
            assert_eq!(Puzzle { board, rules }.breaches().next(), None);
        }
    }
}

#[test]
fn each_size_has_puzzles_up_to_its_hardest_with_one_solution() {
    use Difficulty::{Easy, Expert, Hard, Medium};
    for (side, rules) in [2, 4, 6, 8, 12, 16]
        .into_iter()
        .flat_map(|side| BOTH_RULES.map(|it| (side, it)))
    {
        let levels = [Easy, Medium, Hard, Expert].into_iter();
        for difficulty in
            levels.filter(|&it| it <= Recipe::hardest(side, rules))
        {
            let puzzle = generated(side, rules, difficulty).next().unwrap();
            assert_eq!(puzzle.count_solutions(2), 1);
            assert_eq!(hardest_hint(puzzle), difficulty, "{side} {rules:?}");
        }
    }
}

/// Plays a puzzle to its end by hints alone, each of which must be right.
fn hardest_hint(mut puzzle: Puzzle) -> Difficulty {
    let solution = puzzle.solutions().next().unwrap();
    let mut hardest = Difficulty::Easy;
    while let Some(Hint { play, reason, cells }) = puzzle.hint(&solution) {
        let is_shown = !cells.is_empty()
            || matches!(reason, Reason::Trial { .. } | Reason::Search);
        assert!(is_shown, "{reason:?} marks no cell");
        assert_eq!(puzzle.board[play.cell], None);
        assert_eq!(solution[play.cell], Some(play.symbol), "{reason:?}");
        hardest = hardest.max(match reason {
            Reason::Pair(_) | Reason::Count(_) => Difficulty::Easy,
            Reason::Scarce { .. } | Reason::EqualLines(_) => Difficulty::Medium,
            Reason::Trial { .. } => Difficulty::Hard,
            Reason::Search => Difficulty::Expert,
            Reason::Free => panic!("the puzzle has one solution"),
        });
        puzzle.board = puzzle.board.after(play);
    }
    assert_eq!(puzzle.board, solution);
    hardest
}

#[test]
fn an_expert_puzzle_can_spare_no_given() {
    let puzzle =
        generated(14, Rules::Course, Difficulty::Expert).next().unwrap();
    for cell in puzzle.board.filled_cells() {
        let less = Puzzle { board: puzzle.board.with(cell, None), ..puzzle };
        assert_eq!(less.count_solutions(2), 2);
    }
}

#[test]
fn a_hint_claims_no_deduction_where_there_is_a_choice() {
    let puzzle = empty(6, Rules::Course);
    let solution = puzzle.solutions().next().unwrap();
    assert_eq!(puzzle.hint(&solution).unwrap().reason, Reason::Free);
}
