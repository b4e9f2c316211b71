//! Tells the teacher what the generated tests cover, and what they leave out.

use std::collections::BTreeMap;

use anstyle::Style;

use super::style::{FAINT, NOTE, STRONG, WIDTH, paint, paragraph};
use crate::assignment::{Assignment, Beyond};
use crate::check::Case;
use crate::reference::{Coverage, Offer, Site, Suite};
use crate::support::text::{count, escape_line, shorten};

const MOST_SITES: usize = 12;
const MOST_LINES: usize = 10;

/// `folder` is the assignment's, as it would be typed in a shell.
pub fn render(
    suite: &Suite,
    assignment: &Assignment,
    cases: &[Case],
    folder: &str,
) -> String {
    let mut text = tests(suite, cases);
    for warning in assignment.warnings() {
        text += &paragraph("note: ", NOTE, &warning.to_string(), Style::new());
    }
    text += "\n";
    text += &suite.coverage.as_ref().map_or_else(unknown, reach);
    if let Some(first) = suite.offers.first() {
        text += &format!(
            "\n{}\n",
            paint(STRONG, "Not graded, since no example shows such input:")
        );
        text.extend(suite.offers.iter().map(offer));
        text += &format!(
            "\nIf your handout settles a kind as the reference does, \
             accept it:\n  \
             gridjudge accept {} {}\n",
            escape_line(folder),
            first.kind.name()
        );
    }
    text
}

fn sentence(text: &str) -> String {
    paragraph("", Style::new(), text, Style::new())
}

fn tests(suite: &Suite, cases: &[Case]) -> String {
    let (recorded, made): (Vec<_>, Vec<_>) =
        cases.iter().partition(|case| case.is_recorded());
    let mut kinds: BTreeMap<&str, usize> = BTreeMap::new();
    for generated in &suite.cases {
        if made.iter().any(|case| case.name() == generated.name) {
            *kinds.entry(&generated.kind).or_default() += 1;
        }
    }
    let kinds: Vec<_> =
        kinds.iter().map(|(kind, tests)| format!("{tests} {kind}")).collect();
    sentence(&format!(
        "{} and {} generated{}{}.",
        count(recorded.len(), "recorded test"),
        made.len(),
        if kinds.is_empty() { "" } else { ": " },
        kinds.join(", ")
    ))
}

fn unknown() -> String {
    sentence(&format!(
        "What they reach in the reference is not known. That needs its source \
         in {}, which must still build with probes added.",
        crate::language::names("or")
    ))
}

fn reach(coverage: &Coverage) -> String {
    let Coverage { statements, unreached, mutants, survivors, untried } =
        coverage;
    let mut text = sentence(&format!(
        "They reach {} of the reference's {}.{}",
        statements - unreached.len(),
        count(*statements, "statement"),
        if unreached.is_empty() {
            ""
        } else {
            " Record an example for any of these that matters:"
        }
    ));
    text += &sites(unreached);
    text += &sentence(&format!(
        "They tell it from {} of {}, each with one small change.{}",
        mutants - survivors.len(),
        count(*mutants, "mutant"),
        if survivors.is_empty() {
            ""
        } else {
            " These survive, perhaps because they are right too:"
        }
    ));
    text += &sites(survivors);
    if *untried > 0 {
        text += &sentence(&format!(
            "There was no time to try every test on {untried} more; \
             --effort 3 tries harder."
        ));
    }
    text
}

fn sites(all: &[Site]) -> String {
    let line = |Site { file, line, source, mutant }: &Site| {
        let mutant = mutant.as_ref().map(|it| format!("  →  {it}"));
        let text =
            format!("{file}:{line}: {source}{}", mutant.unwrap_or_default());
        format!("  {}\n", shorten(&escape_line(text), WIDTH - 2))
    };
    let more = all.len().checked_sub(MOST_SITES).filter(|&it| it > 0);
    let more = more.map(|more| format!("  and {more} more\n"));
    all.iter().take(MOST_SITES).map(line).chain(more).collect()
}

fn offer(Offer { kind, example }: &Offer) -> String {
    let lines: Vec<&str> = example.lines().skip(1).collect();
    let mut text =
        format!("\n{}: {}\n", paint(NOTE, kind.name()), meaning(*kind));
    for line in lines.iter().take(MOST_LINES) {
        let style = if line.starts_with('@') { FAINT } else { Style::new() };
        text += &format!("    {}\n", paint(style, shorten(line, WIDTH - 4)));
    }
    text + if lines.len() > MOST_LINES { "    …\n" } else { "" }
}

fn meaning(kind: Beyond) -> &'static str {
    match kind {
        Beyond::SmallerNumbers => "a positive number well below the examples'",
        Beyond::Zero => "0, where the examples have positive numbers",
        Beyond::NegativeNumbers => {
            "a negative number, where the examples have none"
        }
        Beyond::LargerNumbers => "a number well above the examples'",
        Beyond::OtherOrder => "numbers in an order that no example has",
        Beyond::NoItems => "a list with no items",
        Beyond::NegativeCount => "a negative number of items",
        Beyond::RepeatedKeys => "two rows that start with the same name",
        Beyond::TextForNumber => "text in place of a number",
        Beyond::LetterCase => "a word in another letter case",
        Beyond::NewCharacters => "a character that no example has",
        Beyond::NewWords => "another word that the reference looks for",
        Beyond::MoreLines => "two lines, where each example has one",
        Beyond::EmptyInput => "no input at all",
        Beyond::MissingArgument => "one argument too few",
        Beyond::MissingFile => "a file that is not there",
        Beyond::NewErrors => "usual input that ends with a new exit status",
        Beyond::NoOutput => "usual input for which nothing is printed",
        Beyond::LargeResults => "usual input whose answer does not fit an int",
    }
}
