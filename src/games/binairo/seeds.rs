//! The course's random boards. They come from the C++ standard library, whose
//! numbers `rand` does not reproduce.

use super::rules::{Board, SHAPE, Symbol};

/// A list in the course's template, not a rule: 32 and 44 give legal boards,
/// and 40 gives an illegal one.
pub const BAD_SEEDS: [u32; 18] =
    [2, 8, 12, 13, 16, 20, 21, 23, 26, 29, 31, 32, 34, 41, 42, 43, 44, 46];

/// Whether the course's program answers `Bad seed`.
pub fn is_bad(seed: u32) -> bool {
    seed > i32::MAX as u32 || BAD_SEEDS.contains(&seed)
}

const MODULUS: u64 = 2_147_483_647;
/// A draw is one of eight values: a zero, a one, or six kinds of empty.
const VALUES: u64 = 8;
const DRAWS_PER_VALUE: u64 = (MODULUS - 2) / VALUES;

/// Whose `default_random_engine` and `uniform_int_distribution` draw a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Library {
    /// libstdc++, which the course uses.
    #[default]
    Gnu,
    /// libc++, the default on macOS.
    Llvm,
}

impl Library {
    pub fn board(self, seed: u32) -> Board {
        let mut state = (u64::from(seed) % MODULUS).max(1);
        Board::from_fn(SHAPE, |_| match self.draw(&mut state) {
            0 => Some(Symbol::Zero),
            1 => Some(Symbol::One),
            _ => None,
        })
    }

    fn draw(self, state: &mut u64) -> u64 {
        let multiplier = match self {
            Library::Gnu => 16_807,
            Library::Llvm => 48_271,
        };
        loop {
            *state = *state * multiplier % MODULUS;
            let drawn = *state - 1;
            // The last few would make some values likelier than others.
            if drawn < DRAWS_PER_VALUE * VALUES {
                return match self {
                    Library::Gnu => drawn / DRAWS_PER_VALUE,
                    Library::Llvm => drawn % VALUES,
                };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Library::{Gnu, Llvm};

    #[test]
    fn boards_match_the_cpp_libraries() {
        for (library, seed, board) in [
            (Gnu, 1, "01...10......00..0.0......0......0.."),
            (Gnu, 3, "0.....100.1..01.0011.0......10...11."),
            (Gnu, 100_000, "...0......1..110...1.........00...1."),
            (Gnu, 28_651_355, "1........1.0.......................1"),
            (Llvm, 1, ".1..0.00......0.01...0..0.1........."),
        ] {
            assert_eq!(library.board(seed).to_line('.'), board);
        }
        assert_eq!(Gnu.board(0), Gnu.board(1));
        assert_eq!(Gnu.board(2_147_483_647), Gnu.board(1));
    }
}
