//! Grading a week of short Python exercises, against only starting Python.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::{Bench, Python, expect, measure, output, target};

const FEW_STUDENTS: usize = 30;
const STUDENTS: usize = 300;
const ONE_FAULTY_IN: usize = 10;
const MOST_MEGABYTES: f64 = 200.0;
const STARTS_FOR_A_CORE: usize = 200;

#[derive(Deserialize)]
struct List {
    exercises: Vec<Exercise>,
}

#[derive(Deserialize)]
struct Exercise {
    name: String,
    source: String,
    #[serde(default)]
    examples: Vec<String>,
    #[serde(default)]
    calls: Vec<Vec<String>>,
    fault: [String; 2],
}

struct Week<'a> {
    bench: &'a Bench,
    python: Python,
    folder: PathBuf,
    exercises: Vec<Exercise>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Solutions {
    Right,
    SomeFaulty,
}

/// What one run of `class` took.
struct Cost {
    seconds: f64,
    megabytes: f64,
    /// For each exercise that was handed in.
    bare_starts: f64,
}

pub fn run(bench: &Bench) -> Result<()> {
    let week = Week::set(bench)?;
    println!(
        "\nA sheet of {} Python exercises, whose tests are made already",
        week.exercises.len()
    );
    let few = week.grade(FEW_STUDENTS, Solutions::Right, "all right")?;
    let many = week.grade(STUDENTS, Solutions::Right, "all right")?;
    let again = week.grade(STUDENTS, Solutions::Right, "a second run")?;
    let faulty = format!("one in {ONE_FAULTY_IN} faulty");
    let mixed = week.grade(STUDENTS, Solutions::SomeFaulty, &faulty)?;
    target("an exercise / a bare start, all right", many.bare_starts, 6.0);
    target("the same with faulty ones", mixed.bare_starts, 6.0);
    let megabytes = many.megabytes.max(mixed.megabytes).max(again.megabytes);
    target("the harness's MB", megabytes, MOST_MEGABYTES);
    target("ten times the students", many.seconds / few.seconds, 11.0);
    target("second run / first", again.seconds / many.seconds, 0.02);
    Ok(())
}

impl<'a> Week<'a> {
    fn set(bench: &'a Bench) -> Result<Week<'a>> {
        let List { exercises } = toml::from_str(include_str!("sheet.toml"))?;
        let folder = bench.folder.join("sheet");
        fs::create_dir_all(folder.join("references"))?;
        let week = Week { bench, python: Python::find()?, folder, exercises };
        week.exercises.iter().try_for_each(|it| week.record(it))?;
        let names = week.exercises.iter().map(|it| &it.name);
        output(week.gridjudge(&["new", "week", "--exercises"]).args(names))?;
        output(&mut week.gridjudge(&["coverage", "week"]))?;
        Ok(week)
    }

    fn record(&self, exercise: &Exercise) -> Result<()> {
        let name = &exercise.name;
        let file = &format!("references/{name}.py");
        fs::write(self.folder.join(file), &exercise.source)?;
        output(&mut self.gridjudge(&["new", name, "--reference", "--", file]))?;
        let record = |at| self.gridjudge(&["record", name, &format!("e{at}")]);
        for (at, example) in exercise.examples.iter().enumerate() {
            let typed = self.folder.join("typed");
            fs::write(&typed, example)?;
            output(record(at).stdin(File::open(typed)?))?;
        }
        for (at, calls) in exercise.calls.iter().enumerate() {
            output(
                record(at).args(calls.iter().flat_map(|it| ["--call", it])),
            )?;
        }
        Ok(())
    }

    fn gridjudge(&self, arguments: &[&str]) -> Command {
        let mut command = self.bench.gridjudge();
        command.args(arguments).current_dir(&self.folder);
        command.env("PATH", &self.python.search_path);
        command.env("XDG_CACHE_HOME", self.folder.join("cache"));
        command
    }

    fn grade(
        &self,
        students: usize,
        solutions: Solutions,
        about: &str,
    ) -> Result<Cost> {
        let class = &format!("{solutions:?}-{students}");
        let out = &format!("{class}-results");
        self.write_class(class, students, solutions)?;
        // A virtual machine's speed drifts, so the peer runs on both sides.
        let before = self.bare_start()?;
        let (seconds, megabytes) = measure(
            &mut self.gridjudge(&["class", "week", class, "--out", out]),
        )?;
        let start = (before + self.bare_start()?) / 2.0;
        self.require_grades(out, students, solutions)?;
        let bare_starts =
            seconds / (students * self.exercises.len()) as f64 / start;
        println!(
            "  {students:3} students, {about:17} {seconds:6.1} s \
             {megabytes:4.0} MB {bare_starts:5.2} starts of {:.1} ms",
            start * 1000.0
        );
        Ok(Cost { seconds, megabytes, bare_starts })
    }

    /// No two files are the same, so none is answered from another's result.
    fn write_class(
        &self,
        class: &str,
        students: usize,
        solutions: Solutions,
    ) -> Result<()> {
        for student in 0..students {
            let folder = self.folder.join(format!("{class}/student-{student}"));
            fs::create_dir_all(&folder)?;
            for (at, Exercise { name, source, fault, .. }) in
                self.exercises.iter().enumerate()
            {
                let is_faulty = solutions == Solutions::SomeFaulty
                    && (student + at) % ONE_FAULTY_IN == 0;
                let source = match is_faulty {
                    true => source.replace(&fault[0], &fault[1]),
                    false => source.clone(),
                };
                let own = format!("AUTHOR = '{class}-{student}'\n{source}");
                fs::write(folder.join(format!("{name}.py")), own)?;
            }
        }
        Ok(())
    }

    /// A run with the wrong grades does not count.
    fn require_grades(
        &self,
        out: &str,
        students: usize,
        solutions: Solutions,
    ) -> Result<()> {
        let grades =
            fs::read_to_string(self.folder.join(out).join("grades.csv"))?;
        let is_full = |row: &&str| {
            let cells = Vec::from_iter(row.split(','));
            cells.get(2) == cells.get(3)
        };
        let full = grades.lines().skip(1).filter(is_full).count();
        let due = if solutions == Solutions::Right { students } else { 0 };
        ensure!(full == due, "{full} have all the points in {out}, not {due}");
        Ok(())
    }

    /// The seconds for each, when all cores start one after another, as they
    /// all grade.
    fn bare_start(&self) -> Result<f64> {
        let start = |_| {
            expect(0, Command::new(&self.python.program).args(["-c", "pass"]))
        };
        let work = || (0..STARTS_FOR_A_CORE).try_for_each(start);
        let cores = std::thread::available_parallelism()?.get();
        let began = Instant::now();
        super::on_every_core(work)?;
        Ok(began.elapsed().as_secs_f64() / (cores * STARTS_FOR_A_CORE) as f64)
    }
}
