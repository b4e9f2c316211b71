//! Reads typed lines, however they were saved.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::support::text;

/// The rest of a longer line is dropped, which keeps memory bounded.
const LONGEST_LINE: u64 = 1 << 20;

/// Lines that were saved with a byte order mark or as UTF-16, by PowerShell for
/// one, read like plain ones.
pub fn decoded<'a>(
    mut input: impl BufRead + 'a,
) -> io::Result<Box<dyn BufRead + 'a>> {
    // The decoder would wait for three bytes, more than a first answer has.
    let (encoding, mark) = text::encoding_of(input.fill_buf()?);
    if mark == 0 && encoding.is_ascii_compatible() {
        return Ok(Box::new(input));
    }
    let mut decoder = DecodeReaderBytesBuilder::new();
    let decoder = decoder.encoding(Some(encoding)).strip_bom(true);
    Ok(Box::new(BufReader::new(decoder.build(input))))
}

pub fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let Some((line, is_cut)) = read_start_of_line(input)? else {
        return Ok(None);
    };
    if is_cut {
        input.skip_until(b'\n')?;
    }
    Ok(Some(line))
}

/// Refuses a line that `read_line` would cut.
pub fn read_whole_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    match read_start_of_line(input)? {
        Some((_, true)) => {
            Err(io::Error::other("a line is over the limit of 1 MB"))
        }
        read => Ok(read.map(|(line, _)| line)),
    }
}

fn read_start_of_line(
    input: &mut impl BufRead,
) -> io::Result<Option<(String, bool)>> {
    let mut bytes = Vec::new();
    if input.take(LONGEST_LINE).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    let is_cut = bytes.len() as u64 == LONGEST_LINE && !bytes.ends_with(b"\n");
    let line = bytes.strip_suffix(b"\n").unwrap_or(&bytes);
    let line = line.strip_suffix(b"\r").unwrap_or(line);
    Ok(Some((text::utf8_or_latin1(line), is_cut)))
}
