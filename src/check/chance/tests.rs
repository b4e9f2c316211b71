//! Small games, each played with many sets of seeds.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::likeness::Runs;
use crate::dialogue::transcript::{Close, Course, Sketch};
use crate::reference::sketching::OF_RECORDED;

const EXAMPLES: u64 = 200;

/// Is given two numbers from 0 to 99 that are drawn, and those that the
/// reference drew when the example was recorded.
type Game = fn([u32; 2], [u32; 2]) -> Sketch;

/// In how many of the examples that the program fails something is found.
fn found(reference: Game, program: Game, find: fn(&Runs) -> bool) -> f64 {
    let (mut failed, mut hits) = (0, 0);
    for example in 0..EXAMPLES {
        let mut rng = ChaCha8Rng::seed_from_u64(example);
        let draws: Vec<[u32; 2]> = (0..OF_RECORDED)
            .map(|_| [(); 2].map(|()| rng.random_range(0..100)))
            .collect();
        let play = |game: Game| {
            Vec::from_iter(draws.iter().map(|&own| game(own, draws[0])))
        };
        let (reference, program) = (&play(reference), &play(program));
        if reference[0] != program[0] {
            failed += 1;
            hits += u32::from(find(&Runs { reference, program }));
        }
    }
    assert!(failed > 0);
    f64::from(hits) / f64::from(failed)
}

fn is_condemned(runs: &Runs) -> bool {
    runs.draws_alike()
        || runs.shows_no_chance()
        || runs.missing_line().or(runs.extra_line()).is_some()
}

fn ends(text: String) -> Sketch {
    Sketch::new(Course { lines_typed: 0, close: Close::Ends }, &text)
}

/// The guesses are those of a binary search for the recorded secret.
fn guess(secret: u32, recorded: u32, hints: [&str; 2], first: u32) -> Sketch {
    let (mut range, mut text, mut lines_typed) = (0..100, String::new(), 0);
    let close = loop {
        let guess = (range.start + range.end) / 2;
        lines_typed += 1;
        if guess == secret {
            text += &format!("Won in {}", first + lines_typed as u32 - 1);
            break Close::Ends;
        }
        text += &format!("{}\n", hints[usize::from(guess > secret)]);
        match guess.cmp(&recorded) {
            std::cmp::Ordering::Less => range.start = guess + 1,
            std::cmp::Ordering::Greater => range.end = guess,
            std::cmp::Ordering::Equal => break Close::Waits,
        }
    };
    Sketch::new(Course { lines_typed, close }, &text)
}

const HINTS: [&str; 2] = ["Too low", "Too high"];
const HANDS: [&str; 3] = ["rock", "paper", "scissors"];

const GUESSING: Game = |[own, _], [known, _]| guess(own, known, HINTS, 1);
const DICE: Game = |[a, b], _| {
    ends(format!("Rolled {} and {}\nSum {}", a % 6, b % 6, a % 6 + b % 6))
};
const DIE_AND_COIN: Game =
    |[a, b], _| ends(format!("{}\n{}", a % 6, ["H", "T"][b as usize % 2]));
const TICKETS: Game = |[a, b], _| ends(format!("Tickets {a} and {b}"));
const HAND: Game = |[a, _], _| {
    let nth = a as usize % 3;
    ends(format!("{}\n{}", HANDS[nth], ["Draw", "Lost", "Won"][nth]))
};

#[test]
fn a_right_program_that_draws_otherwise_is_not_condemned() {
    let right: [(Game, Game); 8] = [
        (GUESSING, |[_, own], [known, _]| guess(own, known, HINTS, 1)),
        (GUESSING, |[own, _], [known, _]| guess(99 - own, known, HINTS, 1)),
        // Two ways to scale one number often agree.
        (GUESSING, |[own, other], [known, _]| {
            let scaled = own * 128 / 100;
            guess(if scaled < 100 { scaled } else { other }, known, HINTS, 1)
        }),
        (DICE, |[a, b], known| DICE([b, a], known)),
        (DICE, |[a, b], known| DICE([a, b / 17], known)),
        (DIE_AND_COIN, |[a, b], known| DIE_AND_COIN([a, b + 1], known)),
        (HAND, |[a, _], known| HAND([2 * a, 0], known)),
        // The second ticket is drawn from those that are left.
        (TICKETS, |[a, b], known| TICKETS([a, b + u32::from(b >= a)], known)),
    ];
    for (nth, (reference, program)) in right.into_iter().enumerate() {
        assert_eq!(found(reference, program, is_condemned), 0.0, "{nth}");
    }
}

#[test]
fn a_wrong_program_that_draws_alike_is_seen_to() {
    let wrong: [(Game, Game); 6] = [
        (GUESSING, |[own, _], [known, _]| guess(own, known, HINTS, 0)),
        (GUESSING, |[own, _], [known, _]| {
            guess(own, known, [HINTS[1], HINTS[0]], 1)
        }),
        (GUESSING, |[own, _], [known, _]| guess(own, known, ["<", ">"], 1)),
        (DICE, |[a, b], _| {
            let (a, b) = (a % 6, b % 6);
            ends(format!("Rolled {a} and {b}\nSum {}", a * b))
        }),
        (DIE_AND_COIN, |[a, b], _| {
            ends(format!("{}\n{}", a % 6 + 1, ["H", "T"][b as usize % 2]))
        }),
        (HAND, |[a, _], _| {
            let nth = a as usize % 3;
            ends(format!("{}\n{}", HANDS[nth], ["Draw", "Won", "Lost"][nth]))
        }),
    ];
    for (nth, (reference, program)) in wrong.into_iter().enumerate() {
        let share = found(reference, program, |runs| runs.draws_alike());
        assert!(share > 0.9, "{nth}: {share}");
    }
}

#[test]
fn a_wrong_word_and_a_fixed_draw_show_whatever_is_drawn() {
    let misspelt: Game = |[a, b], _| {
        ends(format!("Roled {} and {}\nSum {}", b % 6, a % 6, a % 6 + b % 6))
    };
    let fixed: Game = |_, known| DICE([3, 4], known);
    assert_eq!(found(DICE, misspelt, |it| it.missing_line().is_some()), 1.0);
    assert_eq!(found(DICE, fixed, |it| it.shows_no_chance()), 1.0);
}
