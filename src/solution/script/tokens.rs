//! Tokens of languages that there is no grammar for: words, numbers, strings
//! and signs, less comments and brackets.

use crate::assignment::Language;
use crate::solution::language::{MOST_TOKENS, Token};

/// Of Python, Java and JavaScript. Any other word is a name.
const KEYWORDS: [&str; 27] = [
    "and", "break", "case", "catch", "class", "continue", "elif", "else",
    "except", "False", "false", "for", "if", "in", "is", "new", "None", "not",
    "null", "or", "print", "range", "return", "True", "true", "try", "while",
];
const STARTS_A_FUNCTION: [&str; 4] = ["def", "function", "fn", "func"];

/// Each with its line.
pub fn tokens(text: &str, language: Language) -> Vec<(Token<'_>, usize)> {
    let (mut tokens, mut rest, mut line) = (Vec::new(), text, 1);
    while !rest.is_empty() && tokens.len() < MOST_TOKENS {
        let (length, token) = next(rest, language == Language::Python);
        tokens.extend(token.map(|it| (it, line)));
        line += rest[..length].matches('\n').count();
        rest = &rest[length..];
    }
    tokens
}

/// How long the first piece of the text is, and what it stands for.
fn next(text: &str, is_python: bool) -> (usize, Option<Token<'_>>) {
    let through = |start: &str, end: &str| {
        let rest = text.strip_prefix(start)?;
        Some(
            start.len()
                + rest.find(end).map_or(rest.len(), |it| it + end.len()),
        )
    };
    let comments: &[(&str, &str)] = match is_python {
        true => &[("#", "\n"), ("\"\"\"", "\"\"\""), ("'''", "'''")],
        false => &[("//", "\n"), ("/*", "*/"), ("# ", "\n")],
    };
    if let Some(length) =
        comments.iter().find_map(|(start, end)| through(start, end))
    {
        return (length, None);
    }
    let string = ["\"", "'"]
        .iter()
        .find_map(|it| through(it, it))
        .filter(|&it| !text[..it].contains('\n'));
    let word = text
        .find(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .unwrap_or(text.len());
    let piece = &text[..string
        .unwrap_or(word.max(text.chars().next().map_or(1, char::len_utf8)))];
    let token = match piece {
        _ if string.is_some() => {
            Some(Token::Word(piece.trim_matches(['"', '\''])))
        }
        _ if piece.trim().is_empty() || "(){};,:".contains(piece) => None,
        _ if STARTS_A_FUNCTION.contains(&piece) => Some(Token::Gap),
        _ if piece.starts_with(|letter: char| {
            letter.is_alphabetic() || letter == '_'
        }) && !KEYWORDS.contains(&piece) =>
        {
            Some(Token::Name(piece))
        }
        _ => Some(Token::Word(piece)),
    };
    (piece.len(), token)
}
