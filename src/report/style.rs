//! Colours, and the width that text is laid out for.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

pub const WIDTH: usize = 80;

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const TYPED: Style = AnsiColor::Cyan.on_default().bold();
pub const NOTE: Style = AnsiColor::Yellow.on_default();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

pub fn without_colours(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}

/// A paragraph after a label, with its later lines indented to match.
pub fn paragraph(
    label: &str,
    label_style: Style,
    text: &str,
    style: Style,
) -> String {
    let indent = " ".repeat(label.chars().count());
    let options =
        textwrap::Options::new(WIDTH.saturating_sub(indent.len()).max(20))
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
    let lines: Vec<String> = textwrap::wrap(text, options)
        .iter()
        .map(|it| paint(style, it))
        .collect();
    format!(
        "{}{}\n",
        paint(label_style, label),
        lines.join(&format!("\n{indent}"))
    )
}
