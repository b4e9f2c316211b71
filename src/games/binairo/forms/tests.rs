use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;

#[test]
fn any_puzzle_survives_each_form() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for side in [2, 4, 6, 6, 6, 16, 30].repeat(40) {
        let share = *[0.0, 0.02, 0.3, 1.0].choose(&mut rng).unwrap();
        let board = Board::from_fn(Shape::square(side), |_| {
            rng.random_bool(share)
                .then(|| *Symbol::BOTH.choose(&mut rng).unwrap())
        });
        let puzzle = Puzzle { board, rules: Rules::Course };
        for form in [Form::Line, Form::Rows, Form::Course, Form::Unruly] {
            if form.check_side(side).is_ok() {
                let text = form.write(&puzzle);
                for text in [format!("# A title\n{text}"), text] {
                    assert_eq!(
                        Reader::only(&text).unwrap().1,
                        Ok(puzzle.clone()),
                        "{text}"
                    );
                }
            }
        }
    }
}

#[test]
fn unruly_ids_read_as_unruly_means_them() {
    let puzzle = parse_line("6x6udn:CAddDCHAbg").unwrap();
    assert_eq!(
        puzzle.board.to_line('.'),
        "..11...0...0...1..1.......11.0......"
    );
    assert_eq!(Form::Unruly.write(&puzzle), "6x6u:CAddDCHAbg\n");
    let far = parse_line("6:ZAk").unwrap();
    assert_eq!(
        far.board.filled_cells().collect::<Vec<_>>(),
        [far.board.shape().nth(25)]
    );
}

#[test]
fn the_course_form_reads_however_it_was_copied() {
    let cells = " 1     10 0   0   0   0          10 ";
    let due = parse_line(&cells.replace(' ', "."));
    for line in [
        format!("\"{cells}\""),
        format!("  “{cells}” "),
        format!("x{cells}x"),
        format!("\"{}\"", cells.replace(' ', "\u{a0}")),
        format!("\"{}\"", cells.replace(' ', ".").replace("...", "…")),
        cells.to_owned(),
    ] {
        assert_eq!(parse_line(&line), due, "{line}");
    }
}

#[test]
fn any_text_is_read_or_refused() {
    let pieces = [
        "0",
        "1",
        ".",
        "......",
        "-",
        " ",
        "\"",
        "6x6:",
        "2:",
        "z",
        "A",
        "é",
        "#",
        "\n",
        "\n\n",
        "99999999999x",
    ];
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut read = 0;
    for _ in 0..20_000 {
        let text: String = (0..rng.random_range(0..9))
            .map(|_| *pieces.choose(&mut rng).unwrap())
            .collect();
        match Reader::only(&text).map(|it| it.1) {
            Some(Ok(puzzle)) => {
                read += usize::from(check_side(puzzle.board.side()).is_ok())
            }
            Some(Err(fault)) => {
                assert!(fault.to_string().contains(". "), "{fault}")
            }
            None => {
                assert!(text.lines().all(
                    |it| it.trim().is_empty() || it.trim().starts_with('#')
                ))
            }
        }
    }
    assert!(read > 0);
}
