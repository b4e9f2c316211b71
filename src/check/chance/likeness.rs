//! Compares a program with the reference over many seeds, by their sketches.
//!
//! A right program may draw other numbers, or give the same ones another
//! meaning, as when 0 is heads in one and tails in the other. So each rule here
//! looks for what neither that nor luck would give.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use crate::dialogue::transcript::{Close, Course, Sketch};

/// Agreement that is less likely than this is no luck.
const LUCK: f64 = 1e-4;
/// Of 17 runs. A line that two right programs print equally often is in so many
/// of one's, and in none of the other's, about once in 100,000 tries.
const USUAL: usize = 12;
/// So many runs of the reference that are unlike a program's only one.
const UNLIKE_ONLY_RUN: usize = 7;
/// So many runs that repeat another show that nothing more is drawn.
const REPEATS: usize = 6;
/// A program whose secret is only near the reference's wins one of so many.
const MISSED_ENDINGS: usize = 5;

/// The nth run of each has had the same seed.
pub struct Runs<'a> {
    pub reference: &'a [Sketch],
    pub program: &'a [Sketch],
}

/// A sketch, less the lines that only one of the two ever prints.
#[derive(PartialEq, Eq, Hash)]
struct Run<'a> {
    course: Course,
    lines: Vec<&'a str>,
    words: Vec<&'a str>,
}

/// The runs with one seed.
struct Pair<'a> {
    due: &'a Run<'a>,
    given: &'a Run<'a>,
    /// How many words they start with alike.
    agreed: usize,
}

/// With one sign for any number.
pub fn shape(line: &str) -> String {
    let is_number = |word: &str| word.starts_with(|it: char| it.is_numeric());
    let words = Sketch::words_of(line);
    words.map(|word| if is_number(word) { "#" } else { word }).join(" ")
}

/// The shapes of the lines at which two runs part, which is where a draw shows.
pub fn drawn_lines(runs: &[Sketch]) -> HashSet<String> {
    let partings =
        runs.iter().tuple_combinations().filter_map(|(one, other)| {
            one.lines().zip(other.lines()).find(|(one, other)| one != other)
        });
    partings.flat_map(<[&str; 2]>::from).map(shape).collect()
}

/// The lines that are usual in some runs and never come in the others: as they
/// are, or with any numbers.
fn only_in<'a>(runs: &'a [Sketch], others: &[Sketch]) -> Vec<&'a str> {
    let forms: [fn(&str) -> String; 2] = [str::to_owned, shape];
    let mut found = Vec::new();
    for form in forms {
        let forms_in = |run: &Sketch| -> HashSet<String> {
            run.lines().map(form).collect()
        };
        let counts = runs.iter().flat_map(forms_in).counts();
        let theirs: HashSet<_> = others.iter().flat_map(forms_in).collect();
        found.extend(runs.iter().flat_map(Sketch::lines).filter(|line| {
            !Sketch::is_count(line)
                && counts[&form(line)] >= USUAL
                && !theirs.contains(&form(line))
        }));
    }
    found
}

impl<'a> Runs<'a> {
    pub fn missing_line(&self) -> Option<&'a str> {
        only_in(self.reference, self.program).first().copied()
    }

    pub fn extra_line(&self) -> Option<&'a str> {
        only_in(self.program, self.reference).first().copied()
    }

    pub fn always_crashes(&self) -> bool {
        let crashes = |run: &Sketch| run.course.close == Close::Crashes;
        self.program.iter().all(crashes) && !self.reference.iter().any(crashes)
    }

    /// A right program too may do the same each time, if all else is rare.
    pub fn shows_no_chance(&self) -> bool {
        let Ok(only) = self.program.iter().all_equal_value() else {
            return false;
        };
        let usual = self.reference.iter().counts().into_values().max();
        let unlike = self.reference.iter().filter(|run| *run != only).count();
        // Where the reference hardly varies, only the wording may differ.
        unlike >= UNLIKE_ONLY_RUN && usual.is_some_and(|usual| usual <= USUAL)
    }

    /// Whether it draws the reference's numbers, and means the same by them.
    pub fn draws_alike(&self) -> bool {
        let reference = Run::all(self.reference, self.program);
        let program = Run::all(self.program, self.reference);
        let pairs = reference.iter().zip(&program).map(Pair::of).collect_vec();
        let luck: f64 =
            pairs.iter().map(|it| it.share_of(&reference)).product();
        let slips = pairs.iter().filter(|it| it.due != it.given).collect_vec();
        let is_no_draw = slips.is_empty()
            || are_off_by_as_much(&slips)
                && !is_right_elsewhere(&slips, &pairs)
            || follow_from_the_rest(&slips, &reference)
            || slips.iter().all(|slip| slip.sums_up(&reference))
            || are_few_and_new(&slips, &reference)
            || miss_an_ending(&slips, &program);
        luck < LUCK && is_no_draw
            || slips.len() == pairs.len() && are_off_by_as_much(&slips)
            || swaps_hints(&pairs)
    }
}

impl<'a> Run<'a> {
    fn all(sketches: &'a [Sketch], others: &[Sketch]) -> Vec<Run<'a>> {
        let left_out = only_in(sketches, others);
        let run = |sketch: &'a Sketch| {
            let lines = sketch.lines().filter(|it| !left_out.contains(it));
            let lines = lines.collect_vec();
            let words = lines.iter().flat_map(|it| Sketch::words_of(it));
            Run { course: sketch.course, words: words.collect(), lines }
        };
        sketches.iter().map(run).collect()
    }

    fn number_at(&self, place: usize) -> Option<i128> {
        self.words.get(place)?.parse::<i64>().ok().map(i128::from)
    }
}

impl<'a> Pair<'a> {
    fn of((due, given): (&'a Run<'a>, &'a Run<'a>)) -> Pair<'a> {
        let words = due.words.iter().zip(&given.words);
        let agreed = words.take_while(|(due, given)| due == given).count();
        Pair { due, given, agreed }
    }

    fn start(&self) -> &[&str] {
        &self.due.words[..self.agreed]
    }

    /// How likely any run is to start as these two do.
    fn share_of(&self, runs: &[Run]) -> f64 {
        let alike = runs.iter().filter(|it| it.words.starts_with(self.start()));
        alike.count() as f64 / runs.len() as f64
    }

    /// Whether the number that is due is the sum, the least or the greatest of
    /// those that have been drawn before it.
    fn sums_up(&self, reference: &[Run]) -> bool {
        let is_drawn = |&place: &usize| {
            !reference.iter().map(|run| run.words.get(place)).all_equal()
        };
        let places = (0..self.agreed).filter(is_drawn);
        let drawn =
            places.filter_map(|it| self.due.number_at(it)).collect_vec();
        let all = || drawn.iter().copied();
        let results = [Some(all().sum()), all().min(), all().max()];
        drawn.len() > 1 && results.contains(&self.due.number_at(self.agreed))
    }
}

/// As a count that starts from the wrong number is.
fn are_off_by_as_much(slips: &[&Pair]) -> bool {
    let offset = |Pair { due, given, agreed }: &&Pair| {
        let offset = given.number_at(*agreed)? - due.number_at(*agreed)?;
        (due.course == given.course).then_some(offset)
    };
    matches!(slips.iter().map(offset).all_equal_value(), Ok(Some(_)))
}

/// Whether a line that is off is as it should be in another run. So it is when
/// a number is drawn from those that are left.
fn is_right_elsewhere(slips: &[&Pair], pairs: &[Pair]) -> bool {
    let agreeing = pairs.iter().filter(|pair| pair.due == pair.given);
    let right: HashSet<String> =
        agreeing.flat_map(|it| &it.due.lines).map(|it| shape(it)).collect();
    slips.iter().any(|Pair { due, given, .. }| {
        let mut lines = due.lines.iter().zip(&given.lines);
        lines
            .find(|(due, given)| due != given)
            .is_some_and(|(due, _)| right.contains(&shape(due)))
    })
}

/// As the winner does from the hands: the reference goes on in one way only.
fn follow_from_the_rest(slips: &[&Pair], reference: &[Run]) -> bool {
    let mut repeats = 0;
    for slip in slips.iter().unique_by(|slip| slip.start()) {
        let alike =
            reference.iter().filter(|run| run.words.starts_with(slip.start()));
        let next = alike.map(|run| run.words.get(slip.agreed)).collect_vec();
        if !next.iter().all_equal() {
            return false;
        }
        repeats += next.len() - 1;
    }
    // One or two may come from a rare draw that the reference has not made.
    slips.len() > 2 && repeats >= REPEATS
}

/// As a wrong word for winning is: all other runs agree to their end.
fn are_few_and_new(slips: &[&Pair], reference: &[Run]) -> bool {
    let known = shapes_in(reference);
    let is_new = |slip: &&Pair| {
        slip.due.course == slip.given.course
            && slip.share_of(reference) < 0.25
            && slip.given.lines.iter().any(|it| !known.contains(&shape(it)))
    };
    4 * slips.len() < reference.len() && slips.iter().all(is_new)
}

/// As in a game that cannot be won: it goes on wherever the reference ends.
fn miss_an_ending(slips: &[&Pair], program: &[Run]) -> bool {
    let known = shapes_in(program);
    let goes_on = |Pair { due, given, .. }: &&Pair| {
        due.course != given.course
            && due.lines.last().is_some_and(|it| !known.contains(&shape(it)))
    };
    slips.len() >= MISSED_ENDINGS && slips.iter().all(goes_on)
}

fn shapes_in(runs: &[Run]) -> HashSet<String> {
    runs.iter().flat_map(|run| &run.lines).map(|line| shape(line)).collect()
}

/// Each game is won at the same guess as the reference's, so the secret is the
/// same. Yet one line always stands for another.
fn swaps_hints(pairs: &[Pair]) -> bool {
    let mut stand_ins = HashMap::new();
    let is_consistent = pairs.iter().all(|Pair { due, given, .. }| {
        let mut lines = due.lines.iter().zip(&given.lines);
        due.course == given.course
            && due.lines.len() == given.lines.len()
            && lines.all(|(due, it)| *stand_ins.entry(due).or_insert(it) == it)
    });
    // If the secret is all that is drawn, games that end alike are alike.
    let kinds = pairs.iter().map(|pair| pair.due).unique().collect_vec();
    let ended = kinds.iter().filter(|run| run.course.close == Close::Ends);
    is_consistent
        && !pairs.iter().map(|pair| pair.due.course).all_equal()
        && ended.map(|run| run.course).all_unique()
        && 5 * kinds.len() <= 4 * pairs.len()
}
