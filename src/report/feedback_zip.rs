//! The zip of feedback files that a platform hands out to its students.

use std::collections::BTreeSet;
use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{Format, Report};
use crate::class::address::Address;
use crate::class::cohort::{Platform, Student};
use crate::class::naming;

const IN_MEMORY: &str = "memory can be written to, and the names differ";

pub struct FeedbackZip {
    zip: ZipWriter<Cursor<Vec<u8>>>,
    /// The entries so far, and Canvas's attachments.
    sent: BTreeSet<String>,
    files: usize,
    unreached: Vec<String>,
    misnamed: Vec<String>,
}

/// The file to upload.
pub struct Zipped {
    pub bytes: Vec<u8>,
    pub files: usize,
    pub notices: Vec<String>,
}

/// What a platform calls the upload of such a zip, if it takes one.
pub fn upload_action(platform: Platform) -> Option<&'static str> {
    crate::class::format_of(platform)?.feedback_upload
}

impl FeedbackZip {
    pub fn new() -> FeedbackZip {
        FeedbackZip {
            zip: ZipWriter::new(Cursor::new(Vec::new())),
            sent: BTreeSet::new(),
            files: 0,
            unreached: Vec::new(),
            misnamed: Vec::new(),
        }
    }

    /// A platform gives one file to all members of a group.
    pub fn add(&mut self, student: &Student, report: &Report) {
        let (entry, text) = match &student.address {
            None => return self.unreached.push(student.to_string()),
            Some(address @ Address::Canvas { attachment, is_text, .. }) => {
                if !self.sent.insert(attachment.clone()) {
                    return;
                }
                self.misnamed.extend((!is_text).then(|| student.to_string()));
                (address.entry("feedback.txt"), report.letter())
            }
            Some(address) => {
                (address.entry("feedback.html"), report.render(Format::Html))
            }
        };
        if self.sent.insert(entry.clone()) {
            let options = SimpleFileOptions::default();
            self.zip.start_file(entry, options).expect(IN_MEMORY);
            self.zip.write_all(text.as_bytes()).expect(IN_MEMORY);
            self.files += 1;
        }
    }

    pub fn finish(self) -> Zipped {
        let notices = [
            naming(
                "Not in feedback.zip, since the results know of no upload of \
                 their own to answer. Unless the platform has them in a group \
                 with the uploader, send them their page from `students`",
                self.unreached,
            ),
            naming(
                "Canvas shows feedback under the name of the student's upload, \
                 which for these is no text file. Tell them to open it as text",
                self.misnamed,
            ),
        ];
        Zipped {
            bytes: self.zip.finish().expect(IN_MEMORY).into_inner(),
            files: self.files,
            notices: notices.into_iter().flatten().collect(),
        }
    }
}
