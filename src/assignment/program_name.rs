//! What a program is told that it is called. A usage line may print that, so
//! the reference and every submission must be told the same.

use super::Assignment;
use crate::dialogue::transcript::is_file_name;
use crate::language::name_for;
use crate::upload::extension;

impl Assignment {
    /// The name that the tests print, if they print one. `own` is the file
    /// that the program is made from.
    pub fn printed_name(&self, own: Option<&str>) -> Option<String> {
        let mut names = self.program_names();
        names.extend(own.map(name_for));
        let is_printed = |name: &str| {
            let runs = self.transcripts.iter().map(|it| &it.transcript);
            runs.flat_map(|run| run.texts_written())
                .any(|text| has_word(text, name))
        };
        // Some programs leave out the folder, but a bare `main` may be a word.
        let whole = names.iter().find(|name| is_printed(name));
        let bare = || {
            names.iter().find(|name| is_printed(name.trim_start_matches("./")))
        };
        whole.or_else(bare).cloned()
    }

    /// The reference has one before there are tests to print it.
    pub fn name_of_reference(&self) -> Option<String> {
        self.printed_name(None)
            .or_else(|| self.program_names().into_iter().next())
    }

    /// Those that the settings suggest, the likeliest first.
    fn program_names(&self) -> Vec<String> {
        let (submission, build) = (&self.config.submission, &self.config.build);
        let run = build.run.iter().flat_map(|command| &command.0);
        let is_file =
            |word: &&String| !extension(word).is_empty() && !word.contains(' ');
        [
            submission.program_name.clone(),
            run.rev().find(is_file).cloned(),
            submission.files.first().map(|file| name_for(file)),
            self.reference().file().map(name_for),
        ]
        .into_iter()
        .flatten()
        .filter(|name| is_file_name(name.trim_start_matches("./")))
        .collect()
    }
}

fn has_word(text: &str, word: &str) -> bool {
    let is_of_name =
        |letter: char| letter.is_alphanumeric() || "_-".contains(letter);
    // The plain search is far quicker to start, and nearly always fails.
    text.contains(word)
        && text.match_indices(word).any(|(at, _)| {
            let after = &text[at + word.len()..];
            !text[..at].ends_with(is_of_name)
                && !after
                    .strip_prefix('.')
                    .unwrap_or(after)
                    .starts_with(is_of_name)
        })
}

#[test]
fn a_name_is_not_found_inside_a_longer_one() {
    assert!(has_word("Usage: ./greet NAME", "./greet"));
    assert!(has_word("Try greet.\n", "greet"));
    assert!(!has_word("Usage: ./greet.py NAME", "./greet"));
    assert!(!has_word("greetings", "greet"));
}
