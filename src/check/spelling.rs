//! Tells a line that is spelt wrong from one that says something else. Where
//! that is in doubt it says something else, which is true either way.

/// One letter in a shorter word makes another word.
const SHORTEST_WORD: usize = 4;
const PUNCTUATION: &str = ".,:;!?'\"’";

/// Whether the line is the right one, misspelt or with other text around it.
pub fn says_the_same(due: &str, given: &str) -> bool {
    numbers(due) == numbers(given)
        && due.contains(char::is_alphabetic)
        && (is_misspelt(due, given) || is_inside_other_text(due, given))
}

fn numbers(line: &str) -> Vec<&str> {
    let parts = line.split(|it: char| !it.is_ascii_digit() && it != '-');
    parts.filter(|part| !part.is_empty()).collect()
}

fn is_misspelt(due: &str, given: &str) -> bool {
    let (due, given) = (words(due), words(given));
    due.concat() == given.concat()
        || due.len() == given.len()
            && due.iter().zip(&given).all(|(one, other)| is_slip(one, other))
}

/// A letter in front, as in `acyclic`, turns a word around.
fn is_slip(due: &str, given: &str) -> bool {
    due == given
        || due.chars().count().max(given.chars().count()) >= SHORTEST_WORD
            && due.chars().next() == given.chars().next()
            && strsim::damerau_levenshtein(due, given) == 1
}

/// A single word more may be `not`.
fn is_inside_other_text(due: &str, given: &str) -> bool {
    const LONGEST_WORD: usize = 30;
    let more = words(&given.replacen(due.trim(), " ", 1));
    given.contains(due.trim())
        && !matches!(&more[..], [word] if word.len() <= LONGEST_WORD)
}

fn words(line: &str) -> Vec<String> {
    let line =
        line.replace("\\t", " ").replace(|it| PUNCTUATION.contains(it), "");
    line.split_whitespace().map(str::to_lowercase).collect()
}

#[test]
fn another_message_is_no_misspelling() {
    for (due, given, is_same) in [
        ("Enter a number: ", "enter a nubmer", true),
        ("It is a leap year.", "It is a leapyear!", true),
        ("Sum: 3", "Sum:3", true),
        ("Total: 3", "debug here Total: 3", true),
        (
            "It is not a multiple of fifteen.",
            "It is a multiple of fifteen.",
            false,
        ),
        ("That triangle is possible", "That triangle is impossible", false),
        ("The graph is cyclic", "The graph is acyclic", false),
        ("Your final grade is A", "Your final grade is B", false),
        ("The result is that a < b", "The result is that a > b", false),
        ("The mean of them is 1.25", "The mean of them is 12.5", false),
        ("prime", "not prime", false),
    ] {
        assert_eq!(says_the_same(due, given), is_same, "{given}");
    }
}
