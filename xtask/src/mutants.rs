//! Measures the judge on variants of the examples: it must fail every faulty
//! one, and no correct one, with its short cuts and without.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail, ensure};
use serde::Deserialize;

use crate::shell;
use crate::variants::{List, Variant};

const HEADING: &str = "\
variants                 caught by caught by with one           correct
                faulty transcripts     check  finding  correct   failed";

#[derive(Debug, PartialEq, Deserialize)]
struct Report {
    findings: Vec<Finding>,
    failed_cases: Vec<String>,
}

#[derive(Debug, PartialEq, Deserialize)]
struct Finding {
    cause: String,
    summary: String,
    input: Vec<String>,
}

/// One row of the table.
#[derive(Default)]
struct Tally {
    faulty: usize,
    caught_by_transcripts: usize,
    caught: usize,
    with_one_finding: usize,
    correct: usize,
    wrongly_failed: usize,
    wrongly_named: usize,
}

struct Judge<'a> {
    gridjudge: PathBuf,
    example: &'a str,
    /// Given when only some variants are wanted, and in detail.
    filter: Option<&'a str>,
}

pub fn run(
    programs: &Path,
    lists: &Path,
    filter: Option<&str>,
    is_wanted: fn(&List) -> bool,
) -> Result<()> {
    let gridjudge = programs.join("gridjudge");
    let mut rows = Vec::new();
    for path in shell::files(lists)? {
        // `binairo.toml` and `binairo-second.toml` both vary one example.
        let name =
            path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let example = name.split('-').next().unwrap_or_default();
        let list = List::read(&path)?;
        if !is_wanted(&list) {
            continue;
        }
        let tally = Judge { gridjudge: gridjudge.clone(), example, filter }
            .tally(&list)?;
        rows.push((name, tally));
    }
    print_table(&rows);
    let is_perfect = |it: &Tally| {
        it.caught == it.faulty && it.wrongly_failed + it.wrongly_named == 0
    };
    ensure!(
        rows.iter().any(|(_, it)| it.faulty + it.correct > 0),
        "there is no such variant"
    );
    ensure!(
        rows.iter().all(|(_, it)| is_perfect(it)),
        "see the lines marked WRONG"
    );
    Ok(())
}

fn print_table(rows: &[(String, Tally)]) {
    println!("\n{HEADING}");
    for (name, it) in rows {
        println!(
            "{name:15} {:6} {:11} {:9} {:8} {:8} {:8}",
            it.faulty,
            it.caught_by_transcripts,
            it.caught,
            it.with_one_finding,
            it.correct,
            it.wrongly_failed
        );
    }
}

impl Judge<'_> {
    fn tally(&self, list: &List) -> Result<Tally> {
        let is_wanted =
            |it: &&Variant| it.name.contains(self.filter.unwrap_or(""));
        let transcripts = self.transcripts()?;
        let mut tally = Tally::default();
        for variant in list.faulty.iter().filter(is_wanted) {
            let report = self.check(variant)?;
            let mut causes: Vec<&str> =
                report.findings.iter().map(|it| &it.cause[..]).collect();
            causes.sort_unstable();
            let is_misnamed =
                variant.causes.as_ref().is_some_and(|it| *it != causes);
            tally.faulty += 1;
            tally.caught += usize::from(!causes.is_empty());
            tally.with_one_finding += usize::from(causes.len() == 1);
            tally.wrongly_named += usize::from(is_misnamed);
            tally.caught_by_transcripts += usize::from(
                report.failed_cases.iter().any(|it| transcripts.contains(it)),
            );
            self.show(variant, &report, causes.is_empty() || is_misnamed);
        }
        for variant in list.correct.iter().filter(is_wanted) {
            let report = self.check(variant)?;
            tally.correct += 1;
            tally.wrongly_failed += usize::from(!report.findings.is_empty());
            self.show(variant, &report, !report.findings.is_empty());
        }
        Ok(tally)
    }

    /// A built-in one's name, or the folder of an example that has settings.
    fn assignment(&self) -> String {
        let folder = format!("fixtures/examples/{}", self.example);
        let is_own = Path::new(&folder).join("assignment.toml").exists();
        if is_own { folder } else { self.example.into() }
    }

    fn transcripts(&self) -> Result<Vec<String>> {
        let mut command = Command::new(&self.gridjudge);
        let output = command
            .args(["cases", &self.assignment(), "--transcripts-only"])
            .output()?;
        ensure!(
            output.status.success(),
            "{} is not an assignment",
            self.example
        );
        Ok(String::from_utf8(output.stdout)?.lines().map(Into::into).collect())
    }

    /// It is an error if a short cut changes what is found.
    fn check(&self, variant: &Variant) -> Result<Report> {
        let folder = tempfile::tempdir()?;
        variant.write(self.example, folder.path())?;
        let usual = self.check_without("", variant, folder.path())?;
        let plain = self.check_without("short-cuts", variant, folder.path())?;
        ensure!(
            usual == plain,
            "{}: {usual:?} with the short cuts, but {plain:?} without",
            variant.name
        );
        Ok(usual)
    }

    fn check_without(
        &self,
        without: &str,
        variant: &Variant,
        folder: &Path,
    ) -> Result<Report> {
        let output = Command::new(&self.gridjudge)
            .env("GRIDJUDGE_WITHOUT", without)
            .args([
                "check",
                &self.assignment(),
                "--format",
                "json",
                "--all-games",
            ])
            .arg(folder)
            .output()?;
        if !matches!(output.status.code(), Some(0 | 1)) {
            bail!(
                "{}: {}",
                variant.name,
                String::from_utf8_lossy(&output.stderr)
            );
        }
        let report: Report = serde_json::from_slice(&output.stdout)?;
        // A variant that does not build would count as caught for nothing.
        if let Some(it) =
            report.findings.iter().find(|it| it.cause == "does-not-build")
        {
            bail!("{}: {}", variant.name, it.summary);
        }
        Ok(report)
    }

    fn show(&self, variant: &Variant, report: &Report, is_wrong: bool) {
        let findings = report.findings.iter();
        let causes: Vec<_> = findings
            .map(|it| format!("{} ({})", it.cause, it.input.len()))
            .collect();
        let causes =
            if causes.is_empty() { "passes".into() } else { causes.join(", ") };
        let mark = if is_wrong { "WRONG" } else { "ok" };
        println!("{mark:5} {} {}: {causes}", self.example, variant.name);
        if is_wrong || self.filter.is_some() {
            println!("      {}", variant.about.trim());
            for finding in &report.findings {
                println!(
                    "      {}\n      {:?}",
                    finding.summary, finding.input
                );
            }
        }
    }
}
