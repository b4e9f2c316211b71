//! How a file of CSV is written: its encoding, separator and line ends.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

#[derive(Clone, Copy)]
pub struct Dialect {
    pub encoding: &'static Encoding,
    pub has_bom: bool,
    pub separator: u8,
    pub has_crlf: bool,
}

impl Dialect {
    pub const PLAIN: Dialect = Dialect {
        encoding: UTF_8,
        has_bom: false,
        separator: b',',
        has_crlf: false,
    };

    pub fn write(self, rows: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
        self.write_with(csv::QuoteStyle::Necessary, rows)
    }

    pub fn write_with(
        self,
        quotes: csv::QuoteStyle,
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> Vec<u8> {
        let end = if self.has_crlf {
            csv::Terminator::CRLF
        } else {
            csv::Terminator::Any(b'\n')
        };
        let mut writer = csv::WriterBuilder::new()
            .delimiter(self.separator)
            .terminator(end)
            .quote_style(quotes)
            .flexible(true)
            .from_writer(Vec::new());
        for row in rows {
            writer.write_record(row).expect("memory can be written to");
        }
        let bytes = writer.into_inner().expect("memory can be written to");
        let mark = if self.has_bom { "\u{feff}" } else { "" };
        self.encode(&(mark.to_owned() + &String::from_utf8_lossy(&bytes)))
    }

    fn encode(self, text: &str) -> Vec<u8> {
        // The library only decodes UTF-16.
        match self.encoding {
            it if it == UTF_16LE => {
                text.encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            it if it == UTF_16BE => {
                text.encode_utf16().flat_map(u16::to_be_bytes).collect()
            }
            it => it.encode(text).0.into_owned(),
        }
    }
}
