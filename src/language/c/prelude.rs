//! Which standard headers can be read ahead of a source, from a precompiled
//! file, without changing what the source means.

use crate::upload::SourceFile;

const DEEPEST: usize = 8;
/// Those that take most of the time. With all, few sources would agree.
const COSTLY: [&str; 4] = ["iostream", "random", "string", "vector"];

/// What a program is built for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// To decide whether the solution builds, and with what warnings. Standard
    /// headers may come in any order, so those that come before anything else
    /// may be read ahead.
    Verdict,
    /// To look further into a solution that builds. All headers before the
    /// first macro or condition may be read ahead, although that could supply
    /// one that was forgotten.
    Study,
}

pub fn headers<'a>(
    files: &'a [SourceFile],
    unit: &str,
    purpose: Purpose,
) -> Vec<&'a str> {
    let mut scan =
        Scan { files, purpose, headers: Vec::new(), seen: Vec::new() };
    scan.file(unit, 0);
    let mut headers = Vec::from(COSTLY);
    headers.retain(|header| scan.headers.contains(header));
    // It comes with that one.
    let has_iostream = headers.contains(&"iostream");
    headers.retain(|header| *header != "string" || !has_iostream);
    headers
}

struct Scan<'a> {
    files: &'a [SourceFile],
    purpose: Purpose,
    headers: Vec<&'a str>,
    seen: Vec<&'a str>,
}

impl<'a> Scan<'a> {
    /// `None` once something is met that ends the search.
    fn file(&mut self, path: &str, depth: usize) -> Option<()> {
        // With folders, it takes the compiler to say which file is meant.
        let is_wanted =
            |file: &&SourceFile| file.path == path && file.folder().is_empty();
        let file =
            self.files.iter().find(is_wanted).filter(|_| depth < DEEPEST)?;
        if self.seen.contains(&&file.path[..]) {
            return Some(());
        }
        self.seen.push(&file.path);
        let lines = code_lines(&file.text)?;
        for line in without_guard(&lines) {
            match line.strip_prefix('#').map(str::trim_start) {
                Some("pragma once") => {}
                Some(directive) => self.include(
                    directive.strip_prefix("include")?.trim(),
                    depth,
                )?,
                None if self.purpose == Purpose::Verdict => return None,
                None => {}
            }
        }
        Some(())
    }

    fn include(&mut self, name: &'a str, depth: usize) -> Option<()> {
        let Some(header) = name.strip_prefix('<') else {
            return self
                .file(name.strip_prefix('"')?.strip_suffix('"')?, depth + 1);
        };
        let header = header.strip_suffix('>')?;
        let is_own = self.files.iter().any(|file| file.path.ends_with(header));
        (!is_own).then(|| self.headers.push(header))
    }
}

/// The lines that are not blank or comment. `None` if that is hard to tell.
fn code_lines(text: &str) -> Option<Vec<&str>> {
    if text.contains("R\"")
        || text.lines().any(|line| line.trim_end().ends_with('\\'))
    {
        return None;
    }
    let (mut lines, mut rest) = (Vec::new(), text.trim_start());
    while !rest.is_empty() {
        if let Some(comment) = rest.strip_prefix("/*") {
            rest = comment.split_once("*/")?.1.trim_start();
            continue;
        }
        let line = rest.lines().next()?;
        let code = line.split("//").next()?.split("/*").next()?;
        lines.extend(Some(code.trim_end()).filter(|code| !code.is_empty()));
        let opens_comment = line[code.len()..].starts_with("/*");
        rest = rest[if opens_comment { code.len() } else { line.len() }..]
            .trim_start();
    }
    Some(lines)
}

/// A guard whose name is reserved could be one of the library's own.
fn without_guard<'l, 'a>(lines: &'l [&'a str]) -> &'l [&'a str] {
    let name =
        |line: &'a str, directive| Some(line.strip_prefix(directive)?.trim());
    match lines {
        [first, second, body @ .., "#endif"]
            if name(first, "#ifndef")
                .is_some_and(|guard| !guard.starts_with('_'))
                && name(first, "#ifndef") == name(second, "#define") =>
        {
            body
        }
        _ => lines,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(main: &str, purpose: Purpose) -> String {
        let header =
            "#ifndef A\n#define A\n#include <vector>\nint f();\n#endif // A";
        let files = [("main.cpp", main), ("a.h", header)]
            .map(|(path, text)| SourceFile::new(path, text));
        headers(&files, "main.cpp", purpose).join(" ")
    }

    #[test]
    fn only_what_cannot_change_the_meaning_is_read_ahead() {
        let usual = "/* a\n#include <map> */ #include <string> // b\n#include \
            \"a.h\"\n#include <random>\n";
        assert_eq!(found(usual, Purpose::Verdict), "string vector");
        assert_eq!(found(usual, Purpose::Study), "random string vector");
        for first in
            ["#define _GLIBCXX_DEBUG", "#if 0", "#include \"other.h\"", "// \\"]
        {
            let source = format!("{first}\n#include <vector>\n");
            assert_eq!(found(&source, Purpose::Study), "", "{first}");
        }
    }
}
