//! Tells the teacher what the generated tests cover, and what they leave out.

mod calls;
mod opinions;
mod rules;

use anstyle::Style;
use itertools::Itertools;

use super::style::{FAINT, NOTE, STRONG, WIDTH, paint, paragraph};
use crate::assignment::{Assignment, Beyond};
use crate::check::Case;
use crate::reference::{
    Blindness, Coverage, Offer, Probe, Site, Suite, UnknownRead,
};
use crate::support::text::{count, escape_line, quote, shorten};

/// Fewer generated tests than this need an explanation.
const FEW_TESTS: usize = 15;
const WIDEST_NAME: usize = 18;
const MOST_SITES: usize = 12;
const MOST_LINES: usize = 10;

/// `folder` is the assignment's, as it would be typed in a shell.
pub fn render(
    suite: &Suite,
    assignment: &Assignment,
    cases: &[Case],
    folder: &str,
) -> String {
    let (recorded, made): (Vec<_>, Vec<_>) =
        cases.iter().partition(|case| case.is_recorded());
    let recorded = count(recorded.len(), "recorded test");
    let mut text =
        sentence(&format!("{recorded} and {} generated.", made.len()));
    if suite.cases.len() < FEW_TESTS {
        text += &sentence(&why_so_few(suite, assignment));
    }
    text += &generated(suite);
    text += &calls::render(suite);
    let warnings = assignment.warnings().into_iter().map(|it| it.to_string());
    for note in warnings.chain(suite.unknown_reads.iter().map(unknown_read)) {
        text +=
            &format!("\n{}", paragraph("note: ", NOTE, &note, Style::new()));
    }
    text += &opinions::render(&suite.opinions);
    text += &not_graded(suite, folder);
    text += "\n";
    text + &suite.coverage.as_ref().map_or_else(unknown, reach)
        + &untried(suite)
}

fn sentence(text: &str) -> String {
    paragraph("", Style::new(), text, Style::new())
}

fn heading(text: &str) -> String {
    format!("\n{}\n", paint(STRONG, text))
}

fn why_so_few(suite: &Suite, assignment: &Assignment) -> String {
    let places = &suite.rules().places;
    let disputed = suite.opinions.iter().map(|it| it.disputed).max();
    let cause = match () {
        () if assignment.examples().next().is_none() => {
            "no example is open, and no tests are made from hidden ones"
        }
        () if suite.calls().is_some_and(|it| it.steps.is_empty()) => {
            "no call in the examples can be varied"
        }
        () if places.is_empty() => "the examples have no input to vary",
        () if places.iter().any(|it| it.is_pinned) => {
            "a part of the input is not understood, and so is not varied"
        }
        () if places.iter().all(|it| it.is_fixed()) => {
            "the examples all have the same values. Record one that differs"
        }
        () if disputed > Some(suite.cases.len()) => {
            "a right solution disputes most of them"
        }
        () if suite.fair > 2 * suite.cases.len() => {
            "the examples leave most answers open, or the reference does not \
             give the same ones twice"
        }
        () if suite.unanswered * 2 > suite.tried => {
            "most inputs did not bring the reference to a proper end. Record \
             an example of each way through it, or correct a rule"
        }
        () => "the rules below allow only a few different inputs",
    };
    format!("There are no more because {cause}.")
}

fn generated(suite: &Suite) -> String {
    let lines = rules::lines(suite.rules());
    let Some(first) = lines.first() else { return String::new() };
    let names = lines.iter().map(|line| line.name.chars().count());
    let width = names.filter(|&it| it <= WIDEST_NAME).max().unwrap_or(4);
    let mut text = heading("What is generated:");
    for rules::Line { name, rule, reason } in &lines {
        let (mut name, blank) = (escape_line(name), " ".repeat(width + 4));
        if name.chars().count() > width {
            text += &format!("  {}\n", std::mem::take(&mut name));
        }
        text += &paragraph(
            &format!("  {name:width$}  "),
            Style::new(),
            rule,
            Style::new(),
        );
        if !reason.is_empty() {
            text +=
                &paragraph(&blank, Style::new(), &format!("({reason})"), FAINT);
        }
    }
    let numbers = suite.rules().places.iter().find_map(|it| {
        Some((
            &it.name,
            it.numbers()
                .filter(|_| lines.iter().any(|line| line.name == it.name))?,
        ))
    });
    let (name, rule) = match numbers {
        Some((name, it)) => {
            (name, format!("range = [{}, {}]", it.low, it.high))
        }
        None => (&first.name, "words = […]".into()),
    };
    let key = escape_line(toml_edit::Key::new(name).to_string());
    text + &format!(
        "\nIf your handout says otherwise, correct a rule in \
         assignment.toml:\n  [reference.inputs]\n  {key} = {{ {rule} }}\n"
    )
}

fn unknown_read(UnknownRead { line, prompt }: &UnknownRead) -> String {
    let place = line.map_or_else(
        || format!("after {}", quote(prompt)),
        |it| format!("on line {it}"),
    );
    format!(
        "Some inputs make the reference read {place}, where no example comes. \
         They are not graded; record an example that goes there."
    )
}

fn not_graded(suite: &Suite, folder: &str) -> String {
    let Some(first) = suite.offers.first() else { return String::new() };
    heading("Not graded, since no example shows such input:")
        + &String::from_iter(suite.offers.iter().map(offer))
        + &format!(
            "\nIf your handout settles a kind as the reference does, accept \
             it:\n  gridjudge accept {} {}\n",
            escape_line(folder),
            first.kind.name()
        )
}

/// Full coverage of the reference says nothing of input that is never given.
fn untried(suite: &Suite) -> String {
    let names = |kinds: &mut dyn Iterator<Item = Beyond>| {
        kinds.map(Beyond::name).join(", ")
    };
    let offered = names(&mut suite.offers.iter().map(|offer| offer.kind));
    let fatal = names(&mut suite.fatal.iter().copied());
    let mut text = String::from(
        "A student's program can still be wrong on any \
                     input outside the rules above.",
    );
    if !offered.is_empty() {
        text += &format!(" No test has these kinds: {offered}.");
    }
    if !fatal.is_empty() {
        text += &format!(" The reference itself fails on these: {fatal}.");
    }
    format!("\n{}", sentence(&text))
}

fn unknown(blindness: &Blindness) -> String {
    let cause = match blindness {
        Blindness::NoSource => {
            format!("that needs its source in {}", crate::language::names("or"))
        }
        Blindness::DoesNotBuild(error) => format!(
            "it does not build with probes added ({})",
            quote(&shorten(error, 200))
        ),
        Blindness::AnswersOtherwise => {
            "with probes added it does not answer the examples as it did".into()
        }
    };
    sentence(&format!(
        "gridjudge cannot look inside the reference, since {cause}. So the \
         rules come from the examples and the prompts alone, no limit in its \
         code is tried, and what the tests reach is not known."
    ))
}

fn reach(coverage: &Coverage) -> String {
    let Coverage {
        statements,
        unreached,
        mutants,
        survivors,
        untried,
        is_shallow,
    } = coverage;
    let mut text = sentence(&format!(
        "The tests reach {} of the reference's {}.{}",
        statements - unreached.len(),
        count(*statements, "statement"),
        if unreached.is_empty() {
            ""
        } else {
            " Record an example for any of these that matters:"
        }
    ));
    text += &sites(unreached);
    if *is_shallow {
        return text
            + &sentence(
                "With probes in its comparisons it did not build, or answered \
             otherwise. So no limit in its code is tried, and no mutant.",
            );
    }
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
    let line = |Site { file, line, source, probe, .. }: &Site| {
        let text = match probe {
            Probe::Mutant(other) => {
                format!("{file}:{line}: {source}  →  {other}")
            }
            _ => format!("{file}:{line}: {source}"),
        };
        format!("  {}\n", shorten(&escape_line(text), WIDTH - 2))
    };
    let more = all.len().checked_sub(MOST_SITES).filter(|&it| it > 0);
    let more = more.map(|more| format!("  and {more} more\n"));
    all.iter().take(MOST_SITES).map(line).chain(more).collect()
}

fn offer(Offer { kind, example }: &Offer) -> String {
    let name = paint(NOTE, kind.name());
    format!(
        "\n{name}: {}\n{}",
        meaning(*kind),
        excerpt(example.lines().skip(1))
    )
}

fn excerpt<'a>(mut lines: impl Iterator<Item = &'a str>) -> String {
    let mut text = String::new();
    for line in lines.by_ref().take(MOST_LINES) {
        let style = if line.starts_with('@') { FAINT } else { Style::new() };
        text += &format!(
            "    {}\n",
            paint(style, shorten(&escape_line(line), WIDTH - 4))
        );
    }
    text + if lines.next().is_some() { "    …\n" } else { "" }
}

fn meaning(kind: Beyond) -> &'static str {
    match kind {
        Beyond::SmallerNumbers => "a positive number well below the examples'",
        Beyond::Zero => "0, where the examples have positive numbers",
        Beyond::NegativeNumbers => {
            "a negative number, where the examples have none"
        }
        Beyond::LargerNumbers => "a number well above the examples'",
        Beyond::EvenNumbers => "an even number, where the examples have none",
        Beyond::OtherOrder => "values in an order that no example has",
        Beyond::NoItems => "a list with no items",
        Beyond::NegativeCount => "a negative number of items",
        Beyond::RepeatedKeys => "a name or a number that comes twice",
        Beyond::TextForNumber => "text in place of a number",
        Beyond::LetterCase => "a word in another letter case",
        Beyond::NewCharacters => "a character that no example has",
        Beyond::NewWords => "another word that the reference looks for",
        Beyond::UnknownWord => "a word that the reference does not look for",
        Beyond::Unlisted => "a value that is not among those before it",
        Beyond::OtherLength => "a list or a text of another length",
        Beyond::EmptyText => "an empty text",
        Beyond::NegativeResults => "usual input with a result below 0",
        Beyond::Ties => "equal items, of which the answer names one",
        Beyond::MoreLines => "two lines, where each example has one",
        Beyond::EmptyInput => "no input at all",
        Beyond::MissingArgument => "one argument too few",
        Beyond::MissingFile => "a file that is not there",
        Beyond::NewErrors => "usual input that the reference seems to refuse",
        Beyond::NoOutput => "usual input for which nothing is printed",
        Beyond::LargeResults => "usual input with a far larger result",
    }
}
