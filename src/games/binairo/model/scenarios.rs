//! Every class of input at every prompt, and every way to end.

use crate::dialogue::model::{Input, Scenario};
use crate::games::binairo::playthrough::{from_seed, played, prepared};
use crate::games::binairo::rules::{Board, Move, SHAPE, SIDE, Symbol};
use crate::games::binairo::seeds::{BAD_SEEDS, Library, is_bad};
use crate::games::binairo::solutions::Solution;

const WRONG_CHOICES: [&str; 14] = [
    "x", "q", "rr", "ii", "RI", "random", "Input", "r i", "i 1", "xr", "xi",
    "1", "0", "?",
];
/// 257 and 65537 are 1 to a program that keeps too few bits.
pub const WRONG_COORDINATES: [&str; 18] = [
    "0",
    "7",
    "8",
    "9",
    "10",
    "11",
    "16",
    "36",
    "61",
    "257",
    "65537",
    "2147483647",
    "-1",
    "-6",
    "x",
    "2x",
    "x2",
    "1,",
];
/// 48 is the code of `0`.
pub const WRONG_SYMBOLS: [&str; 21] = [
    "", "2", "3", "9", "x", "q", "o", "O", "l", "/", ".", "-1", "00", "01",
    "10", "11", "48", "0x", "x1", "0 1", "1 x",
];
pub const WRONG_CHARACTERS: &str = "2x./O_\"-9!lq";

pub fn families() -> Vec<Vec<Scenario>> {
    vec![
        Scenario::family("menu", menus()),
        Scenario::family("seed", seeds()),
        Scenario::family("rejected-start", rejected_starts()),
        Scenario::family("input", outer_characters()),
        Scenario::family("coordinates", wrong_coordinates()),
        Scenario::family("symbol", wrong_symbols()),
        Scenario::family("last-cell", last_cells()),
        Scenario::family("whole-game", whole_tests()),
    ]
}

fn lines(lines: &[&str]) -> Input {
    lines.iter().map(|&line| line.to_owned()).collect()
}

/// Every visible ASCII character but these.
fn characters_but(these: &str) -> impl Iterator<Item = String> {
    ('!'..='~').filter(|&it| !these.contains(it)).map(String::from)
}

/// One of the winning boards; the numbers spread over all of them.
fn solution(number: usize) -> Board {
    const STRIDE: usize = 1237;
    let all = Solution::all();
    all[number * STRIDE % all.len()].to_board()
}

/// A solvable board with every `step`th cell filled.
fn sparse(number: usize, step: usize) -> Board {
    let full = solution(number);
    let is_kept = |index: usize| (index + number).is_multiple_of(step);
    Board::from_fn(SHAPE, |at| {
        full[at].filter(|_| is_kept(at.row * SIDE + at.column))
    })
}

fn menus() -> Vec<Input> {
    let board = sparse(0, 5).to_input();
    let pairs = "RrIi"
        .chars()
        .flat_map(|a| "RrIi".chars().map(move |b| format!("{a}{b}")));
    let others: Input = characters_but("RrIi").chain(pairs).collect();
    vec![
        [others, lines(&["i", &board])].concat(),
        lines(&["R", "1"]),
        lines(&["I", &board]),
        [lines(&WRONG_CHOICES), lines(&["r", "1"])].concat(),
        lines(&["", "", "i", &board]),
    ]
}

/// Whether the seed may be graded: good, and its board keeps the rules.
pub fn is_good_seed(library: Library, seed: u32) -> bool {
    !is_bad(seed) && library.board(seed).breaches().count() == 0
}

fn seeds() -> Vec<Input> {
    // Among these: the first to redraw, and bad seeds plus 50, 100 and 2^n.
    let large = [
        51,
        52,
        58,
        62,
        99,
        100,
        102,
        108,
        120,
        121,
        255,
        256,
        258,
        264,
        1000,
        32_768,
        65_538,
        65_544,
        100_000,
        16_777_217,
        28_651_355,
        999_999_999,
        1_000_000_001,
        2_147_483_645,
        2_147_483_646,
        2_147_483_647,
    ];
    let good = (1..=50).chain(large).filter(|&seed| {
        is_good_seed(Library::Gnu, seed)
            && (seed <= 50 || is_good_seed(Library::Llvm, seed))
    });
    let bad = BAD_SEEDS.into_iter().chain([2, 3]).flat_map(from_seed).collect();
    [bad].into_iter().chain(good.map(from_seed)).collect()
}

/// Each way to be rejected, then each way to start, then a move or two.
fn rejected_starts() -> Vec<Input> {
    let cells = solution(1).to_line(' ');
    let sized = |length: usize| -> String {
        let mut line: String = cells.chars().cycle().take(length).collect();
        if length >= 2 {
            line = format!("\"{}\"", &line[2..]);
        }
        line
    };
    let stray = |at: usize| {
        let stray = WRONG_CHARACTERS.chars().cycle().nth(at).unwrap_or('x');
        format!("\"{}{stray}{}\"", &cells[..at], &cells[at + 1..])
    };
    let typed = |line: String| vec!["i".to_owned(), line];
    let mut rejections: Vec<Input> =
        [0, 1, 2, 8, 36, 37, 39, 40, 44, 74, 294].map(sized).map(typed).into();
    rejections.extend([0, 7, 20, 35].map(stray).map(typed));
    rejections.extend([
        (0..SHAPE.area()).map(stray).flat_map(typed).collect(),
        (characters_but("01").chain(["\t".to_owned()]))
            .flat_map(|it| typed(format!("\"0{it:35}\"")))
            .collect(),
        typed(cells.clone()),
        typed(" ".repeat(SHAPE.area() + 1)),
        lines(&["r", "2"]),
        lines(&["r", "46", "x", "I", &stray(9), "i", &sized(9)]),
    ]);
    let starts = [
        [prepared(&Board::empty(SHAPE)), lines(&["1 1 1", "6 6 0"])].concat(),
        lines(&["r", "1"]),
    ];
    let then_start = |rejection: &Input| {
        starts.clone().map(|start| [rejection.clone(), start].concat())
    };
    rejections.iter().flat_map(then_start).collect()
}

fn outer_characters() -> Vec<Input> {
    let ends = ["''", "xy", "01", "10", "  ", "\" ", " \"", "2#", "q\\", "[]"];
    let game = |(number, ends): (usize, &str)| {
        let cells = sparse(number, 1 + number % 2 * 2);
        let cells = cells.with(SHAPE.nth(SIDE + number), None).to_line(' ');
        lines(&["i", &format!("{}{cells}{}", &ends[..1], &ends[1..])])
    };
    ends.into_iter().enumerate().map(game).collect()
}

fn wrong_coordinates() -> Vec<Input> {
    let game = |moves: Vec<String>| {
        [prepared(&Board::empty(SHAPE)), moves, lines(&["3 4 1"])].concat()
    };
    let with = |form: fn(&str) -> String| WRONG_COORDINATES.map(form).into();
    let non_digits = || characters_but("0123456789qQ");
    let around_the_edge = (1..=SIDE).flat_map(|at| {
        let edge = [(0, at), (7, at), (at, 0), (at, 7)];
        edge.map(|(column, row)| format!("{column} {row} {}", at % 2))
    });
    vec![
        game(with(|wrong| format!("{wrong} 3 0"))),
        game(with(|wrong| format!("4 {wrong} 1"))),
        game(with(|wrong| format!("{wrong} {wrong} 1"))),
        game(around_the_edge.collect()),
        game(non_digits().map(|it| format!("{it} 2 0")).collect()),
        game(non_digits().map(|it| format!("5 {it} 1")).collect()),
        game(lines(&["1 q 0", "xq 1 0", "1 1 0", "0 7 0", "7 0 1"])),
    ]
}

/// At first, and after each symbol, in case the last one is used again.
fn wrong_symbols() -> Vec<Input> {
    let symbols = lines(&WRONG_SYMBOLS).into_iter().chain(characters_but("01"));
    let moves: Input =
        symbols.map(|it| format!("2 5 {it}").trim().into()).collect();
    let game = |first: &[&str]| {
        let start = prepared(&Board::empty(SHAPE));
        [start, lines(first), moves.clone(), lines(&["2 5 1"])].concat()
    };
    vec![game(&[]), game(&["6 1 0"]), game(&["6 1 1"])]
}

/// Each cell as the last, with each symbol: the wrong one first.
fn last_cells() -> Vec<Input> {
    let mut games = Vec::new();
    let mut boards = (0..).map(solution);
    for (index, cell) in SHAPE.cells().enumerate() {
        for symbol in Symbol::BOTH {
            let Some(full) = boards.find(|it| it[cell] == Some(symbol)) else {
                continue;
            };
            let mut board = full.with(cell, None);
            let mut moves = Vec::new();
            // Half of the games get there by a move, half by the input line.
            if symbol == Symbol::BOTH[index % 2] {
                let cell = SHAPE.nth((index + 13) % SHAPE.area());
                moves.extend(
                    board[cell].take().map(|symbol| Move { cell, symbol }),
                );
            }
            moves.extend(
                [symbol.other(), symbol].map(|symbol| Move { cell, symbol }),
            );
            games.push(played(&board, moves));
        }
    }
    games
}

/// From nothing to a win, with and without repeated lines, and with a try
/// at each cell that the player has just filled.
fn whole_tests() -> Vec<Input> {
    let boards = || (0..).map(solution);
    let repeats = |board: &Board| board.repeated_lines().is_some();
    let boards = boards().filter(repeats).take(6).chain(boards().take(4));
    let game = |(number, full): (usize, Board)| {
        // These strides share no factor with 36, so each visits every cell.
        let stride = [1, 35, 5, 7, 11][number % 5];
        let mut moves = Vec::new();
        for index in 0..SHAPE.area() {
            let cell = SHAPE.nth(index * stride % SHAPE.area());
            let Some(symbol) = full[cell] else { continue };
            moves.push(Move { cell, symbol });
            if number % 2 == 1 && index + 1 < SHAPE.area() {
                moves.extend(Symbol::BOTH.map(|symbol| Move { cell, symbol }));
            }
        }
        played(&Board::empty(SHAPE), moves)
    };
    boards.enumerate().map(game).collect()
}

/// One game for each thing that the course leaves open.
pub fn open() -> Vec<Scenario> {
    let game = |name: &str, lines: &[&str]| Scenario::new(name, lines);
    let in_play = |name, moves: &[&str]| {
        game(name, &[&["r", "1"], moves, &["q"]].concat())
    };
    let full = solution(0).to_input();
    let unsolvable = format!("\"{:36}\"", "00   0");
    let curly = format!("“{:36}”", "");
    vec![
        in_play("blank-line-in-a-move", &["", "3 1 1"]),
        in_play("extra-space-in-a-move", &["  3  1  1 "]),
        in_play("line-break-in-a-move", &["3", "1 1"]),
        in_play("coordinate-03", &["03 1 1"]),
        in_play("coordinate-plus-3", &["+3 1 1"]),
        in_play("coordinate-above-2147483647", &["99999999999 1 1"]),
        in_play("wrong-coordinate-and-symbol", &["9 9 9"]),
        in_play("wrong-symbol-on-a-filled-cell", &["1 1 x"]),
        in_play("crlf-line-end", &["3 1 1\r"]),
        game("quit-with-q", &["r", "1", "Q"]),
        game("quit-with-a-word", &["r", "1", "quit"]),
        game("space-around-a-menu-answer", &[" r ", "r", "1", "q"]),
        game("space-around-a-seed", &["r", " 5 ", "q"]),
        game("empty-seed", &["r", "", "q"]),
        game("negative-seed", &["r", "-5", "q"]),
        game("non-numeric-seed", &["r", "abc", "q"]),
        game("seed-above-2147483647", &["r", "2147483648", "r", "1", "q"]),
        game("start-that-breaks-a-rule", &["r", "40", "1 6 1", "q"]),
        game("input-wrong-in-two-ways", &["i", "\"x\"", "r", "1", "q"]),
        game("full-input-board", &["i", &full]),
        game("unsolvable-input-board", &["i", &unsolvable, "q"]),
        game("curly-quotes", &["i", &curly, "q"]),
    ]
}
