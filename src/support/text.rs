//! Reads text as people save it, and shows untrusted text safely.

use std::fmt::Write;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::message::Message;
use super::messages::Warning;

/// The text of a file in UTF-8, UTF-16 or Latin-1, with LF line ends.
pub fn decode(bytes: &[u8]) -> String {
    let (encoding, mark) = encoding_of(bytes);
    let text = encoding.decode_without_bom_handling(&bytes[mark..]).0;
    // The first pattern is what a CRLF file becomes when converted twice.
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n");
    // A file from DOS may end in Ctrl-Z.
    text.trim_end_matches('\x1a').replace('\r', "\n")
}

/// A file's encoding, and the length of its byte order mark.
pub fn encoding_of(bytes: &[u8]) -> (&'static Encoding, usize) {
    Encoding::for_bom(bytes).unwrap_or_else(|| match bytes {
        [1..=127, 0, 1..=127, 0, ..] => (UTF_16LE, 0),
        [0, 1..=127, 0, 1..=127, ..] => (UTF_16BE, 0),
        _ if str::from_utf8(bytes).is_ok() => (UTF_8, 0),
        _ => (WINDOWS_1252, 0),
    })
}

/// False if [`decode`] has to assume an encoding.
pub fn is_unicode(bytes: &[u8]) -> bool {
    encoding_of(bytes).0 != WINDOWS_1252
}

/// A warning about a file that is not Unicode.
pub fn assumed_encoding(file: impl std::fmt::Display) -> Message {
    Warning::AssumedEncoding {
        file: &file.to_string(),
        encoding: WINDOWS_1252.name(),
    }
    .into()
}

/// The bytes as UTF-8 if they are that, else as Windows' Latin-1.
pub fn utf8_or_latin1(bytes: &[u8]) -> String {
    match str::from_utf8(bytes) {
        Ok(text) => text.to_owned(),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(bytes).0.into(),
    }
}

/// The bytes as text that no terminal, XML parser or log can misread.
/// Line feeds stay; other controls and stray bytes become `\x1b` and the like.
pub fn escape(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            let code = u32::from(character);
            let _ = match character {
                '\n' | ' '..='~' => text.write_char(character),
                '\t' => text.write_str("\\t"),
                '\r' => text.write_str("\\r"),
                _ if character.is_ascii() => write!(text, "\\x{code:02x}"),
                // `escape_debug` knows which of the rest cannot be seen.
                _ => write!(text, "{}", character.escape_debug()),
            };
        }
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02x}");
        }
    }
    text
}

/// Like [`escape`], for a name that must stay on one line.
pub fn escape_line(bytes: impl AsRef<[u8]>) -> String {
    escape(bytes).replace('\n', "\\n")
}

/// A name or a comment, safe to show. Unlike [`escape`], it leaves accents and
/// other marks as they are.
pub fn printable(text: &str) -> String {
    let turns_text_around =
        |it| matches!(it, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter.is_control() || turns_text_around(letter) {
            true => shown += &escape(letter.to_string()),
            false => shown.push(letter),
        }
    }
    shown
}

/// At most `most` characters of the text, the last an ellipsis if it was cut.
pub fn shorten(text: &str, most: usize) -> String {
    if text.chars().nth(most).is_none() {
        return text.to_owned();
    }
    text.chars().take(most.saturating_sub(1)).chain(['…']).collect()
}

/// In characters.
pub const LONGEST_QUOTE: usize = 60;

/// A short piece of text in backticks, for use inside a sentence.
pub fn quote(text: &str) -> String {
    match text {
        "" => "an empty line".to_owned(),
        _ => format!("`{}`", shorten(&escape_line(text), LONGEST_QUOTE)),
    }
}

/// The length in bytes of what both texts start with.
pub fn common_prefix(one: &str, other: &str) -> usize {
    let same = one.chars().zip(other.chars()).take_while(|(a, b)| a == b);
    same.map(|(it, _)| it.len_utf8()).sum()
}

/// The text as the start of a sentence.
pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    let first = characters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(characters).collect()
}

/// Sorts `s2` before `s10`.
pub fn natural_key(text: &str) -> (Vec<(usize, String)>, String) {
    let letters: Vec<char> = text.to_lowercase().chars().collect();
    let runs =
        letters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let key = |run: &[char]| match String::from_iter(run) {
        digits if run[0].is_ascii_digit() => {
            let number = digits.trim_start_matches('0');
            (number.len(), number.to_owned())
        }
        other => (usize::MAX, other),
    };
    (runs.map(key).collect(), text.to_owned())
}

/// "1 test", "2 tests".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The least likeness at which a line still counts as a misspelt other.
pub const RECOGNISABLE: f64 = 0.6;

/// What goes with the text that the line reads most like, if any is close.
pub fn closest<'a, T>(
    line: &str,
    texts: impl Iterator<Item = (T, &'a str)>,
) -> Option<T> {
    let line = letters(line);
    // Most lines are rows of a board, whose length alone rules them out.
    let may_be_close = |text: &String| {
        let [one, other] = [&line, text].map(|it| it.chars().count() as f64);
        one.min(other) >= RECOGNISABLE * one.max(other) - 1.0
    };
    texts
        .map(|(meaning, text)| (meaning, letters(text)))
        .filter(|(_, text)| may_be_close(text))
        .map(|(meaning, text)| {
            (strsim::normalized_levenshtein(&line, &text), meaning)
        })
        .filter(|(score, _)| *score >= RECOGNISABLE)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, meaning)| meaning)
}

/// How alike two lines read, from 0 to 1, by their letters and digits.
pub fn likeness(one: &str, other: &str) -> f64 {
    strsim::normalized_levenshtein(&letters(one), &letters(other))
}

fn letters(text: &str) -> String {
    // No message is longer, and the comparison takes quadratic time.
    const LONGEST: usize = 200;
    let letters = text.chars().filter(|it| it.is_alphanumeric());
    letters.take(LONGEST).flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn saved_forms_read_alike() {
        let text = "// päivää\nint x;\n";
        let utf16 = |bytes: fn(u16) -> [u8; 2], text: &str| -> Vec<u8> {
            text.encode_utf16().flat_map(bytes).collect()
        };
        let marked = format!("\u{feff}{text}");
        for bytes in [
            marked.clone().into_bytes(),
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            WINDOWS_1252.encode(text).0.into_owned(),
            utf16(u16::to_le_bytes, &marked),
            utf16(u16::to_be_bytes, &marked),
            utf16(u16::to_le_bytes, text),
        ] {
            assert_eq!(decode(&bytes), text);
        }
    }

    #[test]
    fn nothing_invisible_survives_escaping() {
        assert_eq!(escape(b"a\0\x1b[1m\xff\t\n"), "a\\x00\\x1b[1m\\xff\\t\n");
        assert_eq!(
            escape("ä漢\u{9b}\u{202e}\u{a0}\u{ffff}"),
            "ä漢\\u{9b}\\u{202e}\\u{a0}\\u{ffff}"
        );
    }
}
