//! Reads a transcript file.

use std::ops::Range;
use std::str::Chars;

use super::{HEADER, Transcript, VERSION, VERSION_WITHOUT_CLOCK, sections};
use crate::support::text;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem}")]
pub struct ParseError {
    pub line: usize,
    pub(super) problem: Problem,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Problem {
    #[error("the first line must be `{HEADER} {VERSION_WITHOUT_CLOCK}`")]
    NoHeader,
    #[error(
        "format {0} needs a newer gridjudge; this one reads up to {VERSION}"
    )]
    Newer(u32),
    #[error("the transcript is empty; add what the program prints")]
    Empty,
    #[error("`<<` has no closing `>>`; write `\\<<` if it is printed text")]
    Unclosed,
    #[error("`>>` has no opening `<<`; write `\\>>` if it is printed text")]
    Unopened,
    #[error("text follows the typed `<<…>>`; move it to the next line")]
    AfterTyped,
    #[error("`\\{0}` is not an escape; write `\\\\` for a backslash")]
    Escape(String),
    #[error("`\\{{` has no closing `}}`; varying text ends in its own line")]
    UnclosedVarying,
    #[error("`@{0}` is not a section; write `\\@` if it is printed text")]
    UnknownSection(String),
    #[error("this section is there twice; remove one")]
    Twice,
    #[error("an exit status is a number from 0 to 255")]
    Status,
    #[error("name a file inside the program's folder, such as marks.csv")]
    FileName,
    #[error("a quote is not closed; write the arguments as in a shell")]
    Arguments,
    #[error("this section takes no lines; put `@dialogue` or `@output` first")]
    StrayText,
    #[error(
        "`<<…>>` belongs only in the dialogue, and `\\{{…}}` only in what the \
         program writes"
    )]
    Markup,
    #[error("give a dialogue, or `@input` and `@output`, but not both")]
    TwoFeeds,
    #[error(
        "write `@ending any` to leave the ending open; `@writes`, `@stderr` \
         and `@status` have no place beside it"
    )]
    OpenEnding,
    #[error(
        "under `@calls`, each `<<statement>>` is followed by lines that start \
         with `prints`, `reads`, `changes`, `returns` or `raises`, and {0} \
         does not"
    )]
    NoAnswer(String),
    #[error(
        "`@calls` needs a `<<statement>>`, and no dialogue, `@output` or \
         `@arguments` beside it"
    )]
    OddCalls,
    #[error("write a time from 1980 to 2199, such as 2026-03-01T09:30:00Z")]
    Clock,
    #[error("a seed is a whole number from 0 to 4294967295")]
    Seed,
    #[error("this section comes after `@clock`; add that above it")]
    NoClock,
    #[error(
        "these lines are not as gridjudge wrote them; remove the section, and \
         run `gridjudge rerecord`"
    )]
    Sketches,
}

/// A line of the file, with its number.
pub(super) type Line<'a> = (usize, &'a str);

/// How a line of the file ends.
enum End {
    Newline,
    /// The printed text has no line end here.
    Joined,
    Typed(String),
}

impl Transcript {
    pub fn parse(bytes: &[u8]) -> Result<Transcript, ParseError> {
        let text = text::decode(bytes);
        let mut lines = (1..).zip(text.trim_end().lines().map(str::trim_end));
        let (line, header) =
            lines.find(|(_, it)| !it.is_empty()).unwrap_or((1, ""));
        let version =
            version(header).map_err(|problem| ParseError { line, problem })?;
        let body: Vec<_> =
            lines.filter(|(_, it)| !it.starts_with('#')).collect();
        if body.iter().all(|(_, it)| it.is_empty()) {
            return Err(ParseError { line, problem: Problem::Empty });
        }
        match version {
            // A dialogue alone, with `@` as plain text and no word of the end.
            1 => read_dialogue(&body),
            _ => sections::read(&body),
        }
    }
}

pub(super) fn read_dialogue(lines: &[Line]) -> Result<Transcript, ParseError> {
    let (mut typed, mut printed) = (Vec::new(), Vec::new());
    let (mut turn, mut varying, mut before) = (String::new(), Vec::new(), 0);
    // Blank lines around the dialogue are layout; `$` is a printed one.
    let end = lines.iter().rposition(|it| !it.1.is_empty());
    let lines = lines[..end.map_or(0, |at| at + 1)].iter();
    for &(line, text) in lines.skip_while(|it| it.1.is_empty()) {
        match read_line(text, &mut turn, before, &mut varying) {
            Ok(End::Newline) => turn.push('\n'),
            Ok(End::Joined) => {}
            Ok(End::Typed(input)) => {
                typed.push(input);
                before += turn.len();
                printed.push(std::mem::take(&mut turn));
            }
            Err(problem) => return Err(ParseError { line, problem }),
        }
    }
    printed.push(turn);
    Ok(Transcript { typed, printed, varying, ..Transcript::default() })
}

fn version(line: &str) -> Result<u32, Problem> {
    match line.strip_prefix(HEADER).map(|rest| rest.trim().parse()) {
        Some(Ok(version @ 1..=VERSION)) => Ok(version),
        Some(Ok(newer)) if newer > VERSION => Err(Problem::Newer(newer)),
        _ => Err(Problem::NoHeader),
    }
}

pub(super) fn unescaped(text: &str) -> Result<String, Problem> {
    let mut rest = text.chars();
    std::iter::from_fn(|| read_character(&mut rest).transpose()).collect()
}

/// Adds the line's printed text to the turn, and notes where it varies in all
/// that is printed. The earlier turns have `before` bytes.
fn read_line(
    line: &str,
    turn: &mut String,
    before: usize,
    varying: &mut Vec<Range<usize>>,
) -> Result<End, Problem> {
    let mut rest = line.chars();
    loop {
        match rest.as_str() {
            "" | "$" => return Ok(End::Newline),
            "\\" => return Ok(End::Joined),
            it if it.starts_with("\\{") => {
                rest = it[2..].chars();
                let start = turn.len();
                while !rest.as_str().starts_with('}') {
                    let character = read_character(&mut rest)?;
                    turn.push(character.ok_or(Problem::UnclosedVarying)?);
                }
                rest.next();
                varying.push(before + start..before + turn.len());
            }
            it if it.starts_with("<<") => return read_typed(&it[2..]),
            it if it.starts_with(">>") => return Err(Problem::Unopened),
            _ => turn.extend(read_character(&mut rest)?),
        }
    }
}

fn read_typed(text: &str) -> Result<End, Problem> {
    let mut typed = String::new();
    let mut rest = text.chars();
    loop {
        match rest.as_str() {
            ">>" => return Ok(End::Typed(typed)),
            "" => return Err(Problem::Unclosed),
            it if it.starts_with(">>") => return Err(Problem::AfterTyped),
            _ => typed.extend(read_character(&mut rest)?),
        }
    }
}

fn read_character(rest: &mut Chars) -> Result<Option<char>, Problem> {
    let character = rest.next();
    if character != Some('\\') {
        return Ok(character);
    }
    let escape = rest.next();
    let meaning = match escape {
        Some('\\' | '<' | '>' | '$' | '#' | '@') => escape,
        Some('t') => Some('\t'),
        Some('r') => Some('\r'),
        Some('u') => read_code(rest),
        _ => None,
    };
    let shown = || text::escape(String::from_iter(escape));
    meaning.map(Some).ok_or_else(|| Problem::Escape(shown()))
}

/// Reads the `{1b}` of `\u{1b}`. A line end is never written that way.
fn read_code(rest: &mut Chars) -> Option<char> {
    let (code, after) = rest.as_str().strip_prefix('{')?.split_once('}')?;
    *rest = after.chars();
    char::from_u32(u32::from_str_radix(code, 16).ok()?).filter(|&it| it != '\n')
}
