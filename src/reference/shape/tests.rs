use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use super::*;
use crate::assignment::Beyond;
use crate::dialogue::transcript::Setup;

fn example(input: &str) -> Example {
    let given = Given::at_once(Setup::default(), input);
    let prompts = vec![String::new(); given.typed.len()];
    Example { given, prompts, is_refused: false }
}

fn shape(inputs: &[&str], words: &[&str], reads_to_the_end: bool) -> Shape {
    let constants = Constants {
        are_known: true,
        words: words.iter().map(|&it| it.into()).collect(),
        ..Constants::default()
    };
    let examples = inputs.iter().map(|it| example(it)).collect();
    Shape::of(Sample::new(examples, constants, reads_to_the_end))
}

fn proposed(shape: &Shape) -> Vec<String> {
    let all = shape.propose(120, &mut ChaCha8Rng::seed_from_u64(1));
    assert!(all.len() > 30, "only {} inputs", all.len());
    all.iter().map(|it| it.given.input()).collect()
}

fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace().map(|it| it.parse().unwrap()).collect()
}

#[test]
fn a_count_stays_true_however_its_items_are_laid_out() {
    for inputs in [
        ["3 1 2 8\n", "2 7 4\n", "4 5 1 9 9\n"],
        ["3\n1 2 8\n", "2\n7 4\n", "4\n5 1 9 9\n"],
        ["3\n1\n2\n8\n", "2\n7\n4\n", "4\n5\n1\n9\n9\n"],
    ] {
        let all = proposed(&shape(&inputs, &[], false));
        let mut counts = BTreeSet::new();
        for input in all {
            let numbers = numbers(&input);
            assert_eq!(numbers[0] as usize, numbers.len() - 1, "{input}");
            assert!(numbers.iter().all(|&it| it > 0), "{input}");
            counts.insert(numbers[0]);
        }
        assert_eq!((counts.first(), counts.last()), (Some(&1), Some(&9)));
    }
}

#[test]
fn a_matrix_and_nested_lists_keep_their_counts() {
    let matrices = ["2 3\n1 2 3\n4 5 16\n", "1 2\n7 8\n", "3 1\n1\n5\n2\n"];
    for input in proposed(&shape(&matrices, &[], false)) {
        let rows: Vec<_> = input.lines().map(numbers).collect();
        assert_eq!(rows[0][0] as usize, rows.len() - 1, "{input}");
        assert!(rows[1..].iter().all(|it| it.len() == rows[0][1] as usize));
    }
    let nested = ["2\n3\n1 2 13\n1\n5\n", "1\n2\n7 8\n"];
    for input in proposed(&shape(&nested, &[], false)) {
        let rows: Vec<_> = input.lines().map(numbers).collect();
        assert_eq!(2 * rows[0][0] as usize, rows.len() - 1, "{input}");
        assert!(
            rows[1..].chunks(2).all(|it| it[0] == [it[1].len() as i64]),
            "{input}"
        );
    }
}

#[test]
fn an_end_mark_comes_once_and_last() {
    let lists = ["4\n7\n0\n", "12\n0\n", "3\n3\n1\n0\n"];
    for input in proposed(&shape(&lists, &[], false)) {
        let numbers = numbers(&input);
        assert_eq!(
            numbers.iter().position(|&it| it == 0),
            Some(numbers.len() - 1)
        );
    }
}

#[test]
fn commands_keep_their_operands_and_change_places() {
    let words = ["push", "pop", "quit"];
    for (inputs, between) in [
        (["push 5\npop\nquit\n", "push 1\npush 22\nquit\n"], " "),
        (["push\n5\npop\nquit\n", "push\n1\npush\n22\nquit\n"], "\n"),
    ] {
        let all = proposed(&shape(&inputs, &words, false));
        let form = format!(r"^(pop\n|push{between}\d+\n)+quit\n$");
        let form = regex::Regex::new(&form).unwrap();
        assert!(all.iter().all(|it| form.is_match(it)), "{all:?}");
        assert!(all.iter().any(|it| it.contains("pop\npop\n")));
    }
}

#[test]
fn what_holds_in_every_example_holds_in_every_input() {
    let ranges = shape(&["1 15\n", "3 4\n", "10 20\n"], &[], false);
    assert!(
        proposed(&ranges).iter().map(|it| numbers(it)).all(|it| it[0] <= it[1])
    );
    let beyond = ranges.propose_beyond(2, &mut ChaCha8Rng::seed_from_u64(1));
    let kinds: BTreeSet<_> = beyond.iter().filter_map(|it| it.beyond).collect();
    assert!(
        kinds.contains(&Beyond::OtherOrder) && kinds.contains(&Beyond::Zero)
    );

    let sorted = ["3\n1 4 19\n", "4\n2 3 5 8\n", "2\n6 7\n"];
    for input in proposed(&shape(&sorted, &[], false)) {
        assert!(numbers(&input)[1..].is_sorted(), "{input}");
    }
    let indices = ["3\n15 4 19\n2\n", "4\n2 13 5 8\n0\n", "2\n16 7\n1\n"];
    for input in proposed(&shape(&indices, &[], false)) {
        let numbers = numbers(&input);
        assert!(numbers[numbers.len() - 1] < numbers[0], "{input}");
    }
}

#[test]
fn a_date_stays_a_date_and_a_header_stays_first() {
    let dates = ["2020-01-31\n", "1999-11-05\n", "2024-06-17\n"];
    for input in proposed(&shape(&dates, &[], false)) {
        assert!(input.trim().parse::<jiff::civil::Date>().is_ok(), "{input}");
    }
    let tables = ["city;size\nOulu;20\nTurku;19\n", "city;size\nPori;8\n"];
    for input in proposed(&shape(&tables, &[], true)) {
        let rows: Vec<_> =
            input.lines().map(|it| it.split_once(';').unwrap()).collect();
        assert_eq!(rows[0], ("city", "size"));
        assert!(rows[1..].iter().all(|it| it.1.parse::<u8>().is_ok()));
        assert_eq!(
            BTreeSet::from_iter(rows.iter().map(|it| it.0)).len(),
            rows.len()
        );
    }
}

#[test]
fn what_has_rules_of_its_own_keeps_to_them() {
    for (inputs, form) in [
        (
            ["09:30\n45\n", "23:50\n80\n", "14:05\n120\n"],
            r"^([01]\d|2[0-3]):[0-5]\d\n\d{2,3}\n$",
        ),
        (
            ["push 3\npush 5\npop\nquit\n", "pop\nquit\n", "top\npop\nquit\n"],
            r"^(push \d\n|pop\n|top\n)+quit\n$",
        ),
        (["70\n1.75\n", "50\n1.80\n", "95\n1.68\n"], r"^\d{2,3}\n[12].\d\d\n$"),
        (["3 1 6 2\n", "2 4 4\n", "1 5\n"], r"^\d( [1-6])+\n$"),
    ] {
        let all = proposed(&shape(&inputs, &["push", "pop", "quit"], false));
        let form = regex::Regex::new(form).unwrap();
        assert!(all.iter().all(|it| form.is_match(it)), "{all:?}");
    }
    let search = ["cat\nthe cat sat\nno dog\n", "sun\nrain or sun\n"];
    for input in proposed(&shape(&search, &[], true)) {
        assert!(!input.lines().next().unwrap().contains(' '), "{input}");
    }
    let boards = shape(&["XXX\nOO.\n...\n", "OXX\nXO.\n..O\n"], &[], false);
    assert!(boards.propose(9, &mut ChaCha8Rng::seed_from_u64(1)).is_empty());
}

#[test]
fn shrinking_takes_items_out_and_mends_the_count() {
    let lists = shape(&["3 1 2 8\n", "2 7 4\n"], &[], false);
    let smaller = lists.smaller(example("4 5 1 9 7\n"));
    let inputs: Vec<String> = smaller.iter().map(Given::input).collect();
    assert_eq!(inputs[..3], ["2 9 7\n", "2 5 1\n", "3 1 9 7\n"]);
}

const ANY_INPUT: &str = r#"([0-3]|ab|é|[ ,\n"\\.(-]){0,14}"#;

proptest::proptest! {
    #![proptest_config(crate::support::seeded(150))]

    #[test]
    fn any_examples_are_read_back_as_they_were(
        inputs in proptest::collection::vec(ANY_INPUT, 1..4),
        reads_to_the_end: bool,
    ) {
        let inputs: Vec<&str> = inputs.iter().map(String::as_str).collect();
        let shape = shape(&inputs, &["ab"], reads_to_the_end);
        let read: Vec<_> =
            shape.trees.iter().map(|it| it.given().input()).collect();
        assert_eq!(read, inputs);
        let rng = &mut ChaCha8Rng::seed_from_u64(1);
        assert!(shape.propose(3, rng).len() <= 3);
        assert!(shape.propose_beyond(1, rng).len() < 40);
    }
}
