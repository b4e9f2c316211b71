//! Recognises a file under the names that browsers, platforms and students
//! give it.

const UUID_LENGTH: usize = 36;
/// Folders with these in their names hold something other than the solution.
const ASIDE: [&str; 7] =
    ["template", "skeleton", "starter", "example", "backup", "old", "bonus"];

/// How well a name fits the one that was asked for; the least is the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Exact,
    OtherCase,
    Renamed,
}

pub fn fits_name(name: &str, wanted: &str) -> bool {
    fit(name, wanted).is_some()
}

pub fn fit(name: &str, wanted: &str) -> Option<Fit> {
    if name == wanted {
        return Some(Fit::Exact);
    }
    let (name, wanted) = (name.to_lowercase(), wanted.to_lowercase());
    if name == wanted {
        return Some(Fit::OtherCase);
    }
    let (stem, extension) = wanted.rsplit_once('.')?;
    let extension = format!(".{extension}");
    // Notepad adds `.txt` unasked.
    let added =
        name.strip_suffix(".txt").filter(|rest| rest.ends_with(&extension));
    let name = added.unwrap_or(&name);
    let bare = name.strip_suffix(&extension)?.trim_end_matches(&extension);
    let (before, after) = bare.rsplit_once(stem)?;
    (is_prefix(before) && is_suffix(after)).then_some(Fit::Renamed)
}

/// Whether the name has what a download adds to tell it from an earlier one.
/// `calc2.py` is somebody's own name for a file; `calc-2.py` need not be.
pub fn has_download_mark(name: &str) -> bool {
    name.contains(['-', ' ', '('])
}

/// `words.txt` for `words-1.txt` or `words (2).txt`, in the same folder.
pub fn without_download_mark(path: &str) -> String {
    let name_start = path.rfind('/').map_or(0, |at| at + 1);
    let (folder, name) = path.split_at(name_start);
    let (stem, ending) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    let is_mark =
        |mark: &str| mark.contains(char::is_numeric) && is_suffix(mark);
    let marks = stem.match_indices(['-', ' ', '(']).map(|(at, _)| at);
    // A name's own number comes before the download's.
    let last = marks.filter(|&at| {
        at > 0 && is_mark(&stem[at..]) && !stem[..at].ends_with(' ')
    });
    let at = last.max_by_key(|&at| (stem.len() - at > UUID_LENGTH, at));
    format!("{folder}{}{ending}", &stem[..at.unwrap_or(stem.len())])
}

/// Whether the folder's name says that the solution is elsewhere.
pub fn is_aside(folder: &str) -> bool {
    let folder = folder.to_lowercase();
    let mut words = folder.split(|letter: char| !letter.is_alphabetic());
    words.any(|word| ASIDE.contains(&word.trim_end_matches('s')))
}

pub fn is_test(path: &str) -> bool {
    let path = path.to_lowercase();
    path.split(['/', '_', '.']).any(|word| word == "test" || word == "tests")
}

/// The folder and each one around it, up to the top, which is empty.
pub fn upwards(folder: &str) -> impl Iterator<Item = &str> {
    let ends = folder.rmatch_indices('/').map(|(at, _)| &folder[..=at]);
    ends.chain([""])
}

/// Nothing, or a platform's `name_4101_90017_`.
fn is_prefix(text: &str) -> bool {
    text.is_empty()
        || text
            .strip_suffix('_')
            .is_some_and(|before| before.ends_with(char::is_numeric))
}

/// Nothing, `-2`, ` (1)`, ` - Copy`, or Canvas's `-` and a UUID.
fn is_suffix(text: &str) -> bool {
    let is_uuid = text.len() > UUID_LENGTH
        && text.chars().all(|sign| sign == '-' || sign.is_ascii_hexdigit());
    is_uuid
        || text
            .replace("copy", "")
            .chars()
            .all(|sign| sign.is_ascii_digit() || " -_()".contains(sign))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_download_s_mark_is_taken_off() {
        for (name, original) in [
            ("a-1/words-1.txt", "a-1/words.txt"),
            ("my words (2).txt", "my words.txt"),
            ("level-1-2.txt", "level-1.txt"),
            ("words-1", "words"),
            ("w-0c9f3a52-77b1-4c1e-9d2a-5b6f7e8a9b0c.txt", "w.txt"),
            ("level1.txt", "level1.txt"),
            ("-1", "-1"),
        ] {
            assert_eq!(without_download_mark(name), original);
        }
    }

    #[test]
    fn a_renamed_file_is_recognised_and_another_is_not() {
        let fit = |name| fit(name, "gomoku_to_submit.cpp");
        assert_eq!(fit("Gomoku_To_Submit.CPP"), Some(Fit::OtherCase));
        for name in [
            "gomoku_to_submit-2.cpp",
            "gomoku_to_submit (1).cpp",
            "gomoku_to_submit - Copy.cpp",
            "gomoku_to_submit.cpp.txt",
            "gomoku_to_submit.cpp.cpp",
            "example_4101_90017_gomoku_to_submit-1.cpp",
            "gomoku_to_submit-0c9f3a52-77b1-4c1e-9d2a-5b6f7e8a9b0c.cpp",
        ] {
            assert_eq!(fit(name), Some(Fit::Renamed), "{name}");
        }
        for name in ["gomoku_to_submit.h", "test_gomoku_to_submit.cpp"] {
            assert_eq!(fit(name), None, "{name}");
        }
    }
}
