//! One finding, laid out like a game at the terminal, on one screen.

use super::difference;
use super::style::{BAD, FAINT, STRONG, TYPED, WIDTH, paint, paragraph};
use crate::check::{Finding, Location};
use crate::dialogue::model::{Diagram, Mark};
use crate::support::text::{count, escape_line, shorten};

/// Earlier lines are listed without their prompts.
const LAST_TYPED: usize = 3;
const MOST_EARLIER_LINES: usize = 2;
const COMPILER_LINES: usize = 14;
const STDERR_LINES: usize = 2;

pub fn render(finding: &Finding, repeat: Option<String>) -> String {
    let mut lines = Vec::new();
    if finding.case.is_none() {
        let log = finding.actual.lines().take(COMPILER_LINES);
        lines.extend(log.map(|line| shorten(line, 2 * WIDTH)));
    } else {
        lines.extend(typed(finding));
        lines.extend(finding.board.iter().flat_map(board));
        lines.extend(difference::render(&finding.expected, &finding.actual));
        lines.extend(stderr(&finding.stderr));
        if let Some(Location { file, line, source }) = &finding.location {
            let place = format!("{file}:{line}: {}", source.trim());
            lines.push(difference::labelled(
                "at",
                &shorten(&place, difference::ROOM),
            ));
        }
    }
    let body: String = lines.iter().map(|line| format!("  {line}\n")).collect();
    format!("{}\n{body}{}", heading(finding), footer(finding, repeat))
}

pub fn render_briefly(finding: &Finding, repeat: Option<String>) -> String {
    heading(finding) + &footer(finding, repeat)
}

fn heading(finding: &Finding) -> String {
    paragraph("✗ ", BAD, &finding.summary.to_string(), STRONG)
}

fn footer(finding: &Finding, repeat: Option<String>) -> String {
    let Some(repeat) = repeat else { return String::new() };
    let games = count(finding.games, "game");
    let about = format!("{}, in {games}. To repeat one:", finding.cause);
    format!("  {}\n  {repeat}\n", paint(FAINT, about))
}

fn typed(finding: &Finding) -> Vec<String> {
    let split = finding.input.len().saturating_sub(LAST_TYPED);
    let mut lines = earlier(&finding.input[..split]);
    for (turn, line) in finding.turns.iter().zip(&finding.input).skip(split) {
        let prompt =
            turn.printed.split_inclusive('\n').next_back().unwrap_or("");
        // A prompt on a line of its own shares one here, to save room.
        let prompt = shorten(&prompt.replace('\n', " "), WIDTH - 20);
        let room = WIDTH - 2 - prompt.chars().count();
        lines.push(match &escape_line(line)[..] {
            "" => prompt + &paint(FAINT, "(just Enter)"),
            line => prompt + &paint(TYPED, shorten(line, room)),
        });
    }
    lines
}

fn earlier(input: &[String]) -> Vec<String> {
    if input.is_empty() {
        return Vec::new();
    }
    let typed: Vec<String> =
        input.iter().map(|it| escape_line(it) + "⏎").collect();
    let text = format!("Typed first: {}", typed.join(" "));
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
            .contains(&Mark { row, column })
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

fn stderr(text: &str) -> Vec<String> {
    let lines: Vec<&str> =
        text.lines().filter(|it| !it.trim().is_empty()).collect();
    let last = &lines[lines.len().saturating_sub(STDERR_LINES)..];
    let line = |line: &&str| {
        difference::labelled("stderr", &shorten(line, difference::ROOM))
    };
    last.iter().map(line).collect()
}
