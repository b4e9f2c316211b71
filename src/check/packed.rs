//! A generated test as one word of a command. A student's kit may lack the
//! test that they failed, so the command that repeats it carries it along.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

use super::Case;
use crate::assignment::{Assignment, LARGEST_FILE};
use crate::dialogue::transcript::Transcript;

/// Stands between a test's name and its text.
pub const MARK: char = '@';

/// A Windows command line has room for about twice as many characters.
const LONGEST: usize = 4000;

impl Case {
    /// Its file, less the first line, which only gives the format. `None`
    /// unless it was made from a reference: a game's tests follow from its
    /// rules.
    pub fn generated_text(&self, assignment: &Assignment) -> Option<String> {
        (!self.is_recorded() && !assignment.is_game()).then_some(())?;
        let file = self.transcript(assignment.model())?.to_file("");
        let (_, text) = file.split_once('\n')?;
        Some(text.strip_suffix('\n').unwrap_or(text).to_owned())
    }
}

/// Only the name, if the test is too long for a command.
pub fn pack(name: &str, generated_text: &str) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::best());
    let bytes = encoder
        .write_all(generated_text.as_bytes())
        .and_then(|()| encoder.finish());
    let word = URL_SAFE_NO_PAD.encode(bytes.expect("memory can be written to"));
    match word.len() <= LONGEST {
        true => format!("{name}{MARK}{word}"),
        false => name.to_owned(),
    }
}

/// The test's name and its file. `None` for any other word.
pub fn unpack(word: &str) -> Option<(&str, Vec<u8>)> {
    let (name, text) = word.rsplit_once(MARK)?;
    let bytes = URL_SAFE_NO_PAD.decode(text).ok()?;
    let empty = Transcript::default().to_file("");
    let mut file = Vec::from(empty.split_inclusive('\n').next()?);
    let mut decoder = ZlibDecoder::new(&bytes[..]).take(LARGEST_FILE);
    decoder.read_to_end(&mut file).ok()?;
    file.push(b'\n');
    Some((name, file))
}

#[test]
fn a_word_that_was_copied_in_part_is_no_test() {
    let word = pack("input-4", "Year: <<4>>\nLeap");
    let (name, file) = unpack(&word).unwrap();
    assert_eq!(name, "input-4");
    assert_eq!(Transcript::parse(&file).unwrap().typed(), ["4"]);
    for length in 0..word.len() {
        assert_eq!(unpack(&word[..length]), None, "{}", &word[..length]);
    }
}
