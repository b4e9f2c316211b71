//! One finding, laid out like a run at the terminal, on one screen.

use super::difference::{self, LABEL, ROOM, labelled, under_label};
use super::given::{self, Section};
use super::messages::Caption;
use super::style::{BAD, FAINT, STRONG, TYPED, WIDTH, paint, paragraph};
use super::{ExerciseReport, Report, Words};
use crate::check::{Finding, Location};
use crate::dialogue::model::{Diagram, MarkedCell};
use crate::dialogue::transcript::Feed;
use crate::support::text::{LONGEST_QUOTE, escape_line, shorten};

/// Earlier lines are listed without their prompts.
const LAST_TYPED: usize = 3;
const MOST_EARLIER_LINES: usize = 2;
const COMPILER_LINES: usize = 14;
const GIVEN_LINES: usize = 6;
const STDERR_LINES: usize = 2;

pub fn render(
    exercise: &ExerciseReport,
    finding: &Finding,
    report: &Report,
) -> String {
    let words = &report.words;
    let mut lines = Vec::new();
    if !finding.has_example() {
        let log = finding.actual.lines().chain(finding.expected.lines());
        let log = log.take(COMPILER_LINES);
        lines.extend(log.map(|line| shorten(line, 2 * WIDTH)));
    } else {
        let sections = given::sections(finding, words);
        let mut sections = sections.iter();
        let calls = (finding.setup.feed == Feed::Calls)
            .then(|| sections.next_back())
            .flatten();
        lines.extend(sections.flat_map(|it| section(it, words)));
        let is_new = |it: &&Section| {
            finding.summary.text_of("call")
                != Some(it.text.trim_end_matches(';'))
        };
        lines.extend(calls.filter(is_new).into_iter().flat_map(code));
        if finding.setup.feed == Feed::LineByLine {
            lines.extend(typed(finding, words));
        }
        lines.extend(finding.board.iter().flat_map(board));
        if !is_said_in_summary(finding) {
            lines.extend(difference::render(
                &finding.expected,
                &finding.actual,
                words,
            ));
        }
        lines.extend(stderr(finding, &words.say(Caption::StderrLabel)));
        if let Some(Location { file, line, source }) = &finding.location {
            let place = format!("{file}:{line}: {}", source.trim());
            lines.push(labelled(
                &words.say(Caption::PlaceLabel),
                &shorten(&place, ROOM),
            ));
        }
    }
    let body: String = lines.iter().map(|line| format!("  {line}\n")).collect();
    let gap = if body.is_empty() { "" } else { "\n" };
    format!(
        "{}{gap}{body}{}",
        heading(finding, words),
        footer(exercise, finding, report)
    )
}

pub fn render_briefly(
    exercise: &ExerciseReport,
    finding: &Finding,
    report: &Report,
) -> String {
    heading(finding, &report.words) + &footer(exercise, finding, report)
}

fn heading(finding: &Finding, words: &Words) -> String {
    paragraph("✗ ", BAD, &words.of(&finding.summary), STRONG)
}

fn footer(
    exercise: &ExerciseReport,
    finding: &Finding,
    report: &Report,
) -> String {
    let Some(repeat) = report.repeat(exercise, finding) else {
        return String::new();
    };
    let about = report.words.say(Caption::ToRepeat {
        cause: &finding.cause.to_string(),
        cases: finding.tests,
    });
    format!("  {}\n  {repeat}\n", paint(FAINT, about))
}

fn section(Section { label, text }: &Section, words: &Words) -> Vec<String> {
    let all: Vec<&str> = text.split('\n').collect();
    let shown = all.iter().take(GIVEN_LINES).map(|line| match *line {
        "" => paint(FAINT, words.say(Caption::EmptyText)),
        line => paint(TYPED, shorten(line, ROOM)),
    });
    let more = all.len().checked_sub(GIVEN_LINES).filter(|&it| it > 0);
    let more =
        more.map(|lines| paint(FAINT, words.say(Caption::MoreLines { lines })));
    if label.chars().count() < LABEL {
        return under_label(label, shown.chain(more));
    }
    // A long label has a line of its own.
    let mut lines = vec![paint(FAINT, shorten(label, WIDTH - 2))];
    lines.extend(under_label("", shown.chain(more)));
    lines
}

/// Whole lines with no label beside them, so that they can be pasted.
fn code(Section { label, text }: &Section) -> Vec<String> {
    let lines = text.lines().map(|line| paint(TYPED, line));
    [paint(FAINT, label)].into_iter().chain(lines).collect()
}

/// The sentence about a call has any value that is short.
fn is_said_in_summary(finding: &Finding) -> bool {
    let is_short =
        |text: &String| text.len() <= LONGEST_QUOTE && !text.contains('\n');
    !finding.setup.kind().is_console()
        && is_short(&finding.expected)
        && is_short(&finding.actual)
}

fn typed(finding: &Finding, words: &Words) -> Vec<String> {
    let split = finding.input.len().saturating_sub(LAST_TYPED);
    let mut lines = earlier(&finding.input[..split], words);
    for (turn, line) in finding.turns.iter().zip(&finding.input).skip(split) {
        let prompt =
            turn.printed.split_inclusive('\n').next_back().unwrap_or("");
        // A prompt on a line of its own shares one here, to save room.
        let prompt = shorten(&prompt.replace('\n', " "), WIDTH - 20);
        let room = WIDTH - 2 - prompt.chars().count();
        lines.push(match &escape_line(line)[..] {
            "" => prompt + &paint(FAINT, words.say(Caption::JustEnter)),
            line => prompt + &paint(TYPED, shorten(line, room)),
        });
    }
    lines
}

fn earlier(input: &[String], words: &Words) -> Vec<String> {
    if input.is_empty() {
        return Vec::new();
    }
    let typed: Vec<String> =
        input.iter().map(|it| escape_line(it) + "⏎").collect();
    let text =
        format!("{} {}", words.say(Caption::TypedFirst), typed.join(" "));
    let text: Vec<char> =
        shorten(&text, MOST_EARLIER_LINES * (WIDTH - 2)).chars().collect();
    text.chunks(WIDTH - 2)
        .map(|it| paint(FAINT, String::from_iter(it)))
        .collect()
}

/// Brackets mark a cell, so that the marks show without colour.
fn board(diagram: &Diagram) -> Vec<String> {
    let width = diagram.rows.first().map_or(0, |row| row.chars().count());
    let labels: String = (1..=width).map(|it| format!("{it:>3}")).collect();
    let mut lines = vec![paint(FAINT, format!("   {labels}"))];
    for (row, cells) in (1..).zip(&diagram.rows) {
        let cell = |(column, content)| match diagram
            .marked
            .contains(&MarkedCell { row, column })
        {
            true => paint(BAD, format!("[{content}]")),
            false => format!(" {content} "),
        };
        let cells: String = (1..).zip(cells.chars()).map(cell).collect();
        lines.push(format!(
            "{} {}",
            paint(FAINT, format!("{row:>3}")),
            cells.trim_end()
        ));
    }
    lines
}

fn stderr(finding: &Finding, label: &str) -> Vec<String> {
    // The end of a stack trace says less than the exception does.
    let text =
        finding.exception.as_ref().map_or(&finding.stderr, |it| &it.text);
    let lines: Vec<&str> =
        text.lines().filter(|it| !it.trim().is_empty()).collect();
    let last = &lines[lines.len().saturating_sub(STDERR_LINES)..];
    let line = |line: &&str| labelled(label, &shorten(line, ROOM));
    last.iter().map(line).collect()
}
