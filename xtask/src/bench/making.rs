//! Making the tests from a reference, and how that grows with an example.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

use super::{Bench, expect, measure, median, output};

const LENGTHS: [usize; 3] = [100, 1_000, 10_000];
const PARCELS: &str = r#"def price_of(weight):
    if weight <= 2:
        return 5
    if weight <= 10:
        return 9
    if weight <= 25:
        return 16
    return 16 + 2 * (weight - 25)


count = int(input("How many parcels? "))
total = 0
heaviest = 0
for number in range(1, count + 1):
    weight = int(input(f"Weight of parcel {number}: "))
    if weight > 40:
        print("Too heavy.")
        continue
    price = price_of(weight)
    print(f"That costs {price}.")
    total += price
    heaviest = max(heaviest, weight)
if total >= 50:
    print("You get 10 off.")
    total -= 10
print(f"Total {total}, heaviest {heaviest}.")
"#;
const SUM_IN_PYTHON: &str = "\
total = 0
for _ in range(int(input())):
    total += int(input())
print('Sum', total)
";
const SUM_IN_C: &str = r#"#include <stdio.h>
int main(void) {
    int count = 0, number = 0;
    long total = 0;
    scanf("%d", &count);
    for (int at = 0; at < count && scanf("%d", &number) == 1; at++)
        total += number;
    printf("Sum %ld\n", total);
    return 0;
}
"#;

/// An assignment to make tests for.
struct Subject {
    name: String,
    folder: PathBuf,
    /// Earlier builds take time that is quadratic in an example's length.
    is_for_other_build: bool,
}

#[derive(Clone, Copy)]
struct Cost {
    /// Of processor time, with that of every program that it starts.
    seconds: f64,
    /// The most of gridjudge's own process.
    megabytes: f64,
}

/// The medians for one subject.
struct Costs {
    own: Cost,
    other: Option<Cost>,
}

pub fn run(bench: &Bench) -> Result<()> {
    println!("\nMaking tests on a cold cache: processor time, and own memory");
    let examples =
        [vec![1, 7], vec![12, 45, 3], vec![30, 20, 26, 2]].map(counted);
    let parcels = Subject {
        name: "an ordinary reference".into(),
        folder: assignment(bench, ("parcels.py", PARCELS), &examples)?,
        is_for_other_build: true,
    };
    compare(bench, &[parcels])?;
    for reference in [("sum.py", SUM_IN_PYTHON), ("sum.c", SUM_IN_C)] {
        let subjects = LENGTHS.map(|length| sum(bench, reference, length));
        compare(bench, &subjects.into_iter().collect::<Result<Vec<_>>>()?)?;
    }
    Ok(())
}

fn sum(
    bench: &Bench,
    reference: (&str, &str),
    length: usize,
) -> Result<Subject> {
    let long = (0..length).map(|at| 1 + at * 37 % 97).collect();
    let examples = [vec![4, 9, 2], long].map(counted);
    Ok(Subject {
        name: format!("{}, {length} numbers", reference.0),
        folder: assignment(bench, reference, &examples)?,
        is_for_other_build: length == LENGTHS[0],
    })
}

/// The lines to type: how many numbers there are, and then each.
fn counted(numbers: Vec<usize>) -> String {
    let all = [numbers.len()].into_iter().chain(numbers);
    all.map(|number| format!("{number}\n")).collect()
}

/// Records the examples with a reference, which is a file's name and text.
fn assignment(
    bench: &Bench,
    (name, source): (&str, &str),
    examples: &[String],
) -> Result<PathBuf> {
    let desk = tempfile::tempdir_in(&bench.folder)?.keep();
    let gridjudge = || {
        let mut command = bench.gridjudge();
        command.current_dir(&desk).env("XDG_CACHE_HOME", desk.join("cache"));
        command.stderr(Stdio::null());
        command
    };
    fs::write(desk.join(name), source)?;
    expect(0, gridjudge().args(["new", "task", "--reference", "--", name]))?;
    for (number, typed) in examples.iter().enumerate() {
        let input = desk.join("typed");
        fs::write(&input, typed)?;
        let mut record = gridjudge();
        record.args(["record", "task", &format!("example-{number}")]);
        expect(0, record.stdin(fs::File::open(input)?))?;
    }
    Ok(desk.join("task"))
}

/// Prints each subject's costs, with their ratios to those of the first.
fn compare(bench: &Bench, subjects: &[Subject]) -> Result<()> {
    let all = race(bench, subjects)?;
    for (at, Costs { own, other }) in all.iter().enumerate() {
        print!("  {:24} {own}", subjects[at].name);
        if at > 0 {
            print!("  {} of the shortest's", own.ratios_to(all[0].own));
        }
        if let Some(other) = other {
            print!("  {} of the other's {other}", own.ratios_to(*other));
        }
        println!();
    }
    Ok(())
}

fn race(bench: &Bench, subjects: &[Subject]) -> Result<Vec<Costs>> {
    let mut runs = vec![(Vec::new(), Vec::new()); subjects.len()];
    for _ in 0..bench.rounds {
        for (subject, (own, other)) in subjects.iter().zip(&mut runs) {
            own.push(make_tests(bench, &subject.folder)?);
            if subject.is_for_other_build {
                other.extend(
                    bench.beside(|| make_tests(bench, &subject.folder))?,
                );
            }
        }
    }
    let medians = |(own, other): (Vec<Cost>, Vec<Cost>)| Costs {
        own: Cost::median(&own),
        other: (!other.is_empty()).then(|| Cost::median(&other)),
    };
    Ok(runs.into_iter().map(medians).collect())
}

fn make_tests(bench: &Bench, assignment: &Path) -> Result<Cost> {
    let cache = tempfile::tempdir_in(&bench.folder)?;
    let mut command = bench.gridjudge();
    command.arg("coverage").arg(assignment).env("XDG_CACHE_HOME", cache.path());
    let before = seconds_of_children()?;
    let (_, megabytes) = measure(&mut command)?;
    Ok(Cost { seconds: seconds_of_children()? - before, megabytes })
}

/// The user and system time of all the processes that this one has waited for,
/// and that they have.
fn seconds_of_children() -> Result<f64> {
    /// `cutime` and `cstime`, among the fields after the program's name.
    const FIELDS: std::ops::Range<usize> = 13..15;
    let (rate, _) = output(Command::new("getconf").arg("CLK_TCK"))?;
    let stat = fs::read_to_string("/proc/self/stat")?;
    let (_, rest) = stat.rsplit_once(')').context("an odd /proc/self/stat")?;
    let fields = Vec::from_iter(rest.split_whitespace());
    let ticks = fields[FIELDS].iter().map(|field| field.parse::<f64>());
    Ok(ticks.sum::<Result<f64, _>>()? / rate.trim().parse::<f64>()?)
}

impl Cost {
    fn median(all: &[Cost]) -> Cost {
        let of = |part: fn(&Cost) -> f64| {
            median(&Vec::from_iter(all.iter().map(part)))
        };
        Cost { seconds: of(|it| it.seconds), megabytes: of(|it| it.megabytes) }
    }

    fn ratios_to(self, other: Cost) -> String {
        let time = self.seconds / other.seconds;
        format!("{time:.2} and {:.2}", self.megabytes / other.megabytes)
    }
}

impl std::fmt::Display for Cost {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{:7.2} s {:5.0} MB", self.seconds, self.megabytes)
    }
}
