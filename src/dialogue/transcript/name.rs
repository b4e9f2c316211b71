//! Tells runs apart by what they are given, whatever else changes.

use super::Given;
use crate::support::digest::lasting_digest;

const PREFIX: &str = "input-";
const LONGEST_HINT: usize = 20;
const DIGITS: usize = 8;

impl Given {
    /// A generated test's name, such as `input-3-7-7-5e0c19ab`. Teachers store
    /// these, so an input must have the same in every release.
    pub fn name(&self) -> String {
        let digest = self.digest_with(&self.input());
        let texts = self.texts();
        let words = texts.flat_map(|text| {
            text.split(|letter: char| !letter.is_ascii_alphanumeric())
        });
        let mut hint = String::new();
        for word in words.filter(|word| !word.is_empty()) {
            if hint.len() + word.len() > LONGEST_HINT {
                break;
            }
            hint += &(word.to_ascii_lowercase() + "-");
        }
        format!("{PREFIX}{hint}{}", &digest[..DIGITS])
    }

    /// Whether some input may have this name.
    pub fn is_name(name: &str) -> bool {
        let digest = name.rsplit('-').next().unwrap_or_default();
        name.starts_with(PREFIX)
            && digest.len() == DIGITS
            && digest.bytes().all(|digit| digit.is_ascii_hexdigit())
    }

    /// The same for inputs that a reader would take for one another.
    pub fn likeness(&self) -> String {
        let input = self.input();
        let lines: Vec<&str> = input.lines().map(str::trim_end).collect();
        self.digest_with(lines.join("\n").trim_end())
    }

    fn digest_with(&self, input: &str) -> String {
        let files =
            self.setup.files.iter().map(|file| (&file.name, &file.text));
        let lines = self.setup.keyboard.iter().map(|line| format!("\0{line}"));
        let input = input.to_owned() + &String::from_iter(lines);
        lasting_digest((&self.setup.arguments, Vec::from_iter(files), input))
    }
}

#[test]
fn a_name_comes_from_the_input_alone() {
    let given = |input: &str| Given::at_once(super::Setup::default(), input);
    assert_eq!(given("3\n7 7 Two\n").name(), "input-3-7-7-two-d14cc161");
    assert_ne!(given("-3\n").name(), given("3\n").name());
    assert!(Given::is_name(&given("").name()));
    assert!(Given::is_name(&given(&"x".repeat(500)).name()));
    assert!(!Given::is_name("ties-3"));
    assert_eq!(given("3 \n\n").likeness(), given("3").likeness());
}
