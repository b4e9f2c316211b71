//! Tells code that was pasted into a platform's text box from a remark there.

use std::sync::LazyLock;

use regex::Regex;
use walkdir::WalkDir;

use super::Download;
use crate::class::cohort::Attempt;
use crate::class::error::Result;
use crate::support::{scratch, text};
use crate::upload::{extension, read_at_most, reads_like_code};

const LARGEST: u64 = 8 << 20;

static TAG: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new("</?[a-zA-Z!][^<>]*>").expect("the pattern is fixed")
});

impl Download {
    pub fn has_pasted_code(&self, attempt: &Attempt) -> Result<bool> {
        if attempt.text_boxes.is_empty() || attempt.is_chosen {
            return Ok(false);
        }
        let folder = scratch::folder()?;
        let top = self.lay_out(&attempt.text_boxes, folder.path())?;
        for entry in WalkDir::new(top).into_iter().flatten() {
            let ending = extension(&entry.file_name().to_string_lossy());
            if entry.file_type().is_file() && ending.starts_with("htm") {
                let page = read_at_most(entry.path(), LARGEST)?;
                // One that is too large to read may hold anything.
                if page.is_none_or(|bytes| may_be_code(&text::decode(&bytes))) {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

fn may_be_code(page: &str) -> bool {
    reads_like_code(&TAG.replace_all(page, "").replace("&nbsp;", " "))
}

#[test]
fn a_remark_is_no_code() {
    for (page, is_code) in [
        ("<p>print(&quot;Hi&quot;)</p>", true),
        ("<pre>n&nbsp;=&nbsp;gets.to_i</pre>", true),
        ("<p>int main() <br>{</p>", true),
        ("<p style=\"color: rgb(0, 0, 0);\">Sorry (I was ill).</p>", false),
        ("Name: Ada (ada)\nOriginal filename: main(1).c", false),
    ] {
        assert_eq!(may_be_code(page), is_code, "{page}");
    }
}
