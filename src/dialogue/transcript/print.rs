//! Writes a transcript file.

use std::ops::Range;

use super::{HEADER, Transcript, VERSION, VERSION_WITHOUT_CLOCK, sections};

impl Transcript {
    /// The file's text, with a comment under its first line.
    pub fn to_file(&self, comment: &str) -> String {
        let version =
            self.setup.pinned.map_or(VERSION_WITHOUT_CLOCK, |_| VERSION);
        let mut file = format!("{HEADER} {version}\n");
        for line in comment.lines() {
            file += format!("# {line}").trim_end();
            file.push('\n');
        }
        file + &sections::write(self)
    }

    /// What is typed and printed, as lines of the file.
    pub(super) fn dialogue(&self) -> String {
        let (mut body, mut at) = (Vec::new(), 0);
        for (turn, text) in self.printed.iter().enumerate() {
            let mut lines: Vec<String> = Vec::new();
            for line in text.split('\n') {
                lines.push(self.written(line, at));
                at += line.len() + 1;
            }
            at -= 1;
            let prompt = lines.pop().unwrap_or_default();
            body.extend(lines.into_iter().map(whole_line));
            match self.typed.get(turn) {
                Some(it) => body.push(format!("{prompt}<<{}>>", escaped(it))),
                None if prompt.is_empty() => {}
                None => body.push(prompt + "\\"),
            }
        }
        // An empty line at either end would be taken for layout.
        for end in [0, body.len().saturating_sub(1)] {
            if let Some(line) = body.get_mut(end).filter(|it| it.is_empty()) {
                line.push('$');
            }
        }
        body.into_iter().map(|line| line + "\n").collect()
    }

    /// A line that starts so far into all that is printed.
    fn written(&self, line: &str, start: usize) -> String {
        let (mut text, mut at) = (String::new(), 0);
        // Where two turns meet, an empty mark is the earlier one's.
        let is_here = |range: &&Range<usize>| {
            start <= range.start
                && range.end <= start + line.len()
                && range.end > start
        };
        for part in self.varying.iter().filter(is_here) {
            let varying = escaped(&line[part.start - start..part.end - start])
                .replace('}', "\\u{7d}");
            text += &format!(
                "{}\\{{{varying}}}",
                escaped(&line[at..part.start - start])
            );
            at = part.end - start;
        }
        text + &escaped(&line[at..])
    }
}

fn whole_line(line: String) -> String {
    if line.ends_with(' ') { line + "$" } else { line }
}

pub(super) fn escaped(text: &str) -> String {
    let mut line = String::new();
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        let next = characters.peek().copied();
        let is_markup = match character {
            '\\' => true,
            '#' => line.is_empty(),
            '$' => next.is_none(),
            '<' | '>' => next.is_none_or(|next| next == character),
            _ => false,
        };
        match character {
            _ if is_markup => line.extend(['\\', character]),
            ' '..='~' => line.push(character),
            '\0' => line += "\\u{0}",
            _ => line.extend(character.escape_debug()),
        }
    }
    line
}
