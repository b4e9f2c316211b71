//! The comment in which a Python file names its encoding.

use encoding_rs::{Encoding, UTF_8};

use crate::support::text;
use crate::upload::{Saved, SourceFile};

pub fn read(path: String, bytes: &[u8]) -> SourceFile {
    let mut file = SourceFile::read(path, bytes);
    let Some((line, label)) = coding_line(&file.text) else { return file };
    let declared = Encoding::for_label(label.as_bytes());
    // A file that calls itself UTF-8 or ASCII, and is not, has been saved again
    // by some other editor.
    let is_as_declared = file.saved == Saved::InAssumedEncoding
        && declared != Some(UTF_8)
        && !label.contains("ascii")
        && !label.starts_with("utf");
    if !is_as_declared {
        file.bytes = Some(file.text.replacen(line, "#", 1).into());
        return file;
    }
    if let Some(encoding) = declared {
        file.text = text::decode(encoding.decode(bytes).0.as_bytes());
    }
    SourceFile {
        saved: Saved::InKnownEncoding,
        bytes: Some(bytes.into()),
        ..file
    }
}

/// With the name of the encoding.
fn coding_line(text: &str) -> Option<(&str, String)> {
    let lines = text.lines().take(2);
    let mut comments = lines.filter(|line| line.trim_start().starts_with('#'));
    comments.find_map(|line| {
        let (_, rest) =
            line.split_once("coding:").or(line.split_once("coding="))?;
        let is_past_name = |letter: char| {
            !letter.is_ascii_alphanumeric() && !"-_.".contains(letter)
        };
        let name = rest.trim_start().split(is_past_name).next()?;
        Some((line, name.to_lowercase().replace('_', "-")))
    })
}
