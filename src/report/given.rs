//! What a failing test gave the program, beside the lines of a dialogue.

use serde::Serialize;

use super::Words;
use super::messages::Caption;
use crate::check::Finding;
use crate::dialogue::transcript::Feed;
use crate::support::text::escape;

/// Both texts are escaped.
#[derive(Serialize)]
pub struct Section {
    pub label: String,
    pub text: String,
}

pub fn sections(finding: &Finding, words: &Words) -> Vec<Section> {
    let section = |label: Caption, text: &str| Section {
        label: words.say(label),
        text: escape(text.strip_suffix('\n').unwrap_or(text)),
    };
    let setup = &finding.setup;
    let mut all = Vec::new();
    if setup.feed == Feed::UnitTest {
        return all;
    }
    if !setup.arguments.is_empty() {
        all.push(section(Caption::ArgumentsLabel, &setup.command_line()));
    }
    for file in &setup.files {
        all.push(section(Caption::FileLabel { name: &file.name }, &file.text));
    }
    let label = match setup.feed {
        Feed::LineByLine | Feed::UnitTest => return all,
        Feed::Calls => {
            if !setup.keyboard.is_empty() {
                all.push(section(
                    Caption::InputLabel,
                    &setup.keyboard.join("\n"),
                ));
            }
            Caption::CallsLabel
        }
        Feed::AtOnce if finding.input.is_empty() && !all.is_empty() => {
            return all;
        }
        Feed::AtOnce => Caption::InputLabel,
        Feed::AtOnceWithoutLastLineEnd => Caption::UnendedInputLabel,
    };
    all.push(section(label, &finding.given().input()));
    all
}
