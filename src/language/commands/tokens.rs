//! Tokens of languages that there is no grammar for: words, numbers, strings
//! and signs, less brackets. Each line is taken for a statement.

use crate::language::tokens::{MOST_TOKENS, Token, Tokens};

/// Those that many languages have. Any other word is a name.
const KEYWORDS: [&str; 22] = [
    "and", "break", "case", "catch", "class", "continue", "else", "false",
    "for", "if", "in", "is", "new", "not", "null", "or", "print", "range",
    "return", "true", "try", "while",
];
const STARTS_A_FUNCTION: [&str; 4] = ["def", "function", "fn", "func"];
const COMMENTS: [(&str, &str); 3] = [("//", "\n"), ("/*", "*/"), ("# ", "\n")];

pub fn tokens(text: &str) -> Tokens<'_> {
    let (mut all, mut rest, mut line) = (Vec::new(), text, 1);
    while !rest.is_empty() && all.len() < MOST_TOKENS {
        let (length, token) = next(rest);
        all.extend(token.map(|token| (token, line)));
        line += rest[..length].matches('\n').count();
        rest = &rest[length..];
    }
    Tokens { all, is_whole: rest.is_empty() }
}

/// How long the first piece of the text is, and what it stands for.
fn next(text: &str) -> (usize, Option<Token<'_>>) {
    let through = |start: &str, end: &str| {
        let rest = text.strip_prefix(start)?;
        let length = rest.find(end).map_or(rest.len(), |at| at + end.len());
        Some(&text[..start.len() + length])
    };
    let comment = COMMENTS.iter().find_map(|(start, end)| through(start, end));
    if let Some(comment) = comment {
        let comment = comment.trim_end();
        return (comment.len(), Some(Token::Comment(comment)));
    }
    let string = ["\"", "'"].iter().find_map(|quote| through(quote, quote));
    if let Some(string) = string.filter(|string| !string.contains('\n')) {
        let inside = string.trim_matches(['"', '\'']);
        return (string.len(), Some(Token::Text(inside)));
    }
    let is_of_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let word = text.find(|letter| !is_of_word(letter)).unwrap_or(text.len());
    let piece =
        &text[..word.max(text.chars().next().map_or(1, char::len_utf8))];
    let is_number = piece.starts_with(|letter: char| letter.is_ascii_digit());
    let token = match piece {
        "\n" | ";" => Some(Token::End),
        _ if piece.trim().is_empty() || "(){},:".contains(piece) => None,
        _ if STARTS_A_FUNCTION.contains(&piece) => Some(Token::Function("")),
        _ if word > 0 && !is_number && !KEYWORDS.contains(&piece) => {
            Some(Token::Name(piece))
        }
        _ => Some(Token::Word(piece)),
    };
    (piece.len(), token)
}
