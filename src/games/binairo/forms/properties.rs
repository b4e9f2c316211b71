use proptest::prelude::*;

use super::parse_line;
use crate::support::seeded;

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_line_is_a_puzzle_or_an_error(
        line in "([46]x[46]u?:)?[-01. \"a-zA-Zä:]{0,40}|[-01.]{16}|\\PC{0,20}",
    ) {
        if let Ok(puzzle) = parse_line(&line) {
            prop_assert!(super::check_side(puzzle.board.side()).is_ok());
        }
    }
}
