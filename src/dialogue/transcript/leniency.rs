//! The differences from the expected text that an assignment allows.

use std::borrow::Cow;
use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use regex::{Captures, Regex, RegexBuilder};
use serde::Deserialize;

use crate::dialogue::calls::{Contracts, Value};

/// Stands for varying text in a pattern. It is of Unicode's private use area.
pub(super) const ANY: char = '\u{e000}';
/// Stands on both sides of what one of the teacher's patterns has matched.
const MATCHED: char = '\u{e002}';
/// What a few steps of arithmetic lose in a `float`, which has seven digits.
const FLOAT_ERROR: f64 = 4e-6;
/// Pairing lines that are not the same takes quadratic time.
const MOST_UNPAIRED_LINES: usize = 2000;

/// A date or a version, with its several points, is taken whole.
static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"-?[0-9]+(\.[0-9]+)*([eE][-+]?[0-9]+)?").expect("it is fixed")
});

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Leniency {
    /// Blank space then only keeps words and numbers apart.
    pub ignore_blank_space: bool,
    /// Blank space at the end of a line, a prompt or the output.
    pub ignore_unseen_blanks: bool,
    pub ignore_case: bool,
    pub any_order: bool,
    pub free_prompts: bool,
    pub numbers: Numbers,
    pub patterns: Arc<[Pattern]>,
    pub status: StatusRule,
    pub compares_stderr: bool,
    pub contracts: Arc<Contracts>,
}

/// Which numbers are as good as the expected one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Numbers {
    #[default]
    Exact,
    /// A decimal that a `float` in place of a `double` would give.
    AsFloats,
    /// Or one that is one off in its last place.
    OneOff,
    /// The same, but only towards zero.
    OneLess,
    Within(Tolerance),
}

/// The bits of a number that is neither negative nor infinite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "f64")]
pub struct Tolerance(u64);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StatusRule {
    Exact,
    SuccessOrFailure,
    #[default]
    Ignore,
}

/// Any two matches are alike, if what its groups capture is.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Pattern {
    regex: Regex,
    /// For a pattern of `of_sets`, the set of each of its groups.
    sets: Vec<usize>,
}

impl TryFrom<f64> for Tolerance {
    type Error = &'static str;

    fn try_from(number: f64) -> Result<Tolerance, &'static str> {
        (number.is_finite() && number >= 0.0)
            .then(|| Tolerance(number.to_bits()))
            .ok_or("a tolerance is 0 or more, such as 1e-6")
    }
}

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(text: String) -> Result<Pattern, String> {
        let regex = Regex::new(&text).map_err(|error| {
            let error = error.to_string();
            let cause = error.lines().last().unwrap_or_default();
            let cause = cause.trim_start_matches("error: ");
            format!("`{text}` is not a regular expression: {cause}")
        })?;
        Ok(Pattern { regex, sets: Vec::new() })
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Pattern) -> bool {
        (self.regex.as_str(), &self.sets) == (other.regex.as_str(), &other.sets)
    }
}

impl Eq for Pattern {}

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.regex.as_str(), &self.sets).hash(state);
    }
}

impl Pattern {
    /// Expressions without groups, each with the number of its set. Matches of
    /// one set are alike. Where several match, the first is taken.
    pub fn of_sets(expressions: Vec<(String, usize)>) -> Pattern {
        let (texts, sets): (Vec<_>, _) = expressions.into_iter().unzip();
        let mut regex = RegexBuilder::new(&format!("({})", texts.join(")|(")));
        let regex = regex.size_limit(usize::MAX).build();
        Pattern { regex: regex.expect("the expressions are made to fit"), sets }
    }

    /// The line with only the groups left of each match.
    fn reduced(&self, number: usize, line: &str) -> String {
        let groups = |found: &Captures| {
            if found[0].is_empty() {
                return String::new();
            }
            let mut all = found.iter().skip(1).zip(&self.sets);
            let groups = match all.find(|(group, _)| group.is_some()) {
                // In digits, two sets could be within the tolerance.
                Some((_, &set)) => "s".repeat(set),
                None => {
                    let groups = found.iter().skip(1).flatten();
                    Vec::from_iter(groups.map(|it| it.as_str())).join(" ")
                }
            };
            format!("{}{groups}{MATCHED}", String::from(MATCHED).repeat(number))
        };
        self.regex.replace_all(line, groups).into_owned()
    }
}

impl StatusRule {
    pub fn allows(self, due: i32, given: i32) -> bool {
        match self {
            StatusRule::Exact => due == given,
            StatusRule::SuccessOrFailure => (due == 0) == (given == 0),
            StatusRule::Ignore => true,
        }
    }
}

/// How many digits follow the point, if the number has one.
fn places(number: &str) -> Option<usize> {
    let (_, after) = number.split_once('.')?;
    Some(after.bytes().take_while(u8::is_ascii_digit).count())
}

/// How far apart the two may be, if the longer may be the shorter with the
/// noise of binary arithmetic, as `210.20000000000002` is `210.2`. A zero at
/// the end shows that a format asks for so many places.
fn noise_in(long: &str, short: &str) -> Option<f64> {
    let is_unformatted =
        |number: &str| !number.ends_with('0') || number.ends_with(".0");
    let mantissa = long.split(['e', 'E']).next()?.replace(['-', '.'], "");
    let more_places = places(long)? - places(short)?;
    match mantissa.trim_start_matches('0').len() {
        _ if !is_unformatted(short) || !is_unformatted(long) => None,
        14.. if more_places >= 6 => Some(1e-12),
        7..=9 if more_places >= 3 => Some(5e-7),
        _ => None,
    }
}

pub fn has_decimals(text: &str) -> bool {
    NUMBER.find_iter(text).any(|it| places(it.as_str()).is_some())
}

impl Numbers {
    /// For a number that is returned, whose digits no format has chosen.
    pub fn allows_value(self, due: &str, given: &str) -> bool {
        /// What is lost on the way to a whole number through a `double`.
        const NOISE: f64 = 1e-12;
        let (Ok(one), Ok(other)) = (due.parse::<f64>(), given.parse::<f64>())
        else {
            return false;
        };
        let is_whole = |it: &str| !it.contains(['.', 'e', 'E']);
        let (off, size) = ((one - other).abs(), one.abs().max(1.0));
        let places = places(due).max(places(given)).unwrap_or(0) as i32;
        let is_one_off = places > 0 && off <= 0.1_f64.powi(places) * 1.001;
        match self {
            _ if !off.is_finite() => {
                one == other && !due.contains(char::is_numeric)
            }
            Numbers::Within(Tolerance(bits)) if bits != 0 => {
                off <= f64::from_bits(bits) * size
            }
            // A `double` cannot tell long ones apart.
            _ if is_whole(due) && is_whole(given) => {
                due == given || one == 0.0 && other == 0.0
            }
            Numbers::Within(_) => off == 0.0,
            _ if is_whole(due) => off <= NOISE * size,
            _ if off <= FLOAT_ERROR * size => true,
            Numbers::OneOff => is_one_off,
            Numbers::OneLess => is_one_off && other.abs() < one.abs(),
            Numbers::Exact | Numbers::AsFloats => false,
        }
    }

    fn allows(self, due: &str, given: &str) -> bool {
        /// From here on, digits are printed because there are some, not
        /// because a format asks for them.
        const MANY_PLACES: usize = 6;
        /// Makes up for the error in a difference of two decimals.
        const SLACK: f64 = 1.0 + 1e-6;
        let (Ok(one), Ok(other)) = (due.parse::<f64>(), given.parse::<f64>())
        else {
            return false;
        };
        let off = (one - other).abs();
        let is_within = |it: f64| off <= it * one.abs().max(1.0) * SLACK;
        let (own, theirs) = match (self, places(due).zip(places(given))) {
            (Numbers::Within(Tolerance(bits)), _) => {
                return bits != 0 && is_within(f64::from_bits(bits));
            }
            (Numbers::Exact, _) | (_, None) => return false,
            (_, Some(both)) => both,
        };
        if own != theirs {
            let (short, long) =
                if own < theirs { (due, given) } else { (given, due) };
            return own.min(theirs) >= MANY_PLACES && is_within(FLOAT_ERROR)
                || noise_in(long, short).is_some_and(is_within);
        }
        let is_one_off = off <= 0.1_f64.powi(own as i32) * SLACK;
        is_within(FLOAT_ERROR)
            || self == Numbers::OneOff && is_one_off
            || self == Numbers::OneLess && is_one_off && other.abs() < one.abs()
    }

    /// The text, with each number that is good enough written as expected.
    fn conform<'a>(self, pattern: &str, text: &'a str) -> Cow<'a, str> {
        if self == Numbers::Exact {
            return text.into();
        }
        let due: Vec<&str> =
            NUMBER.find_iter(pattern).map(|it| it.as_str()).collect();
        // Varying text may hold numbers of its own, which shift the others.
        let (is_shifted, mut at) = (pattern.contains(ANY), 0_usize);
        NUMBER.replace_all(text, |found: &Captures| {
            let reach = if is_shifted { 8 } else { 1 };
            let near = (0..reach).filter_map(|by| due.get(at.checked_sub(by)?));
            let close = near.copied().find(|it| self.allows(it, &found[0]));
            at += 1;
            close.unwrap_or(&found[0]).to_owned()
        })
    }
}

impl Leniency {
    /// Whether the text fits, with or without the blank space that is unseen.
    pub fn fits_as_seen(&self, pattern: &str, text: &str) -> bool {
        self.fits(pattern, text)
            || super::unseen::fits_as_seen(self, pattern, text)
    }

    /// For a returned value of which some part is marked as varying.
    pub fn fits_if_varying(&self, pattern: &str, value: &Value) -> bool {
        pattern.contains(ANY) && self.fits(pattern, &value.to_string())
    }

    /// For a returned text, in which a number is only text.
    pub fn is_same_text(&self, due: &str, given: &str) -> bool {
        due == given || self.plain(due) == self.plain(given)
    }

    /// Whether all that can be seen must match letter for letter.
    pub(super) fn is_exact(&self) -> bool {
        !(self.ignore_blank_space || self.ignore_case || self.any_order)
            && self.numbers == Numbers::Exact
            && self.patterns.is_empty()
    }

    /// `pattern` is the expected text, with `ANY` for what varies.
    pub(super) fn fits(&self, pattern: &str, text: &str) -> bool {
        pattern == text
            || self.fits_in_order(pattern, text)
            || self.any_order && self.fits_in_any_order(pattern, text)
    }

    fn fits_in_order(&self, pattern: &str, text: &str) -> bool {
        let (pattern, text) = (self.plain(pattern), self.plain(text));
        let text = self.numbers.conform(&pattern, &text);
        let (patterns, lines) = (pattern.split('\n'), text.split('\n'));
        patterns.clone().count() == lines.clone().count()
            && patterns
                .zip(lines)
                .all(|(pattern, line)| varying_in(pattern, line).is_some())
    }

    fn fits_in_any_order(&self, pattern: &str, text: &str) -> bool {
        let counts =
            |line: &&str| !self.ignore_blank_space || !line.trim().is_empty();
        let mut given: HashMap<String, Vec<&str>> = HashMap::new();
        for line in text.split('\n').filter(counts) {
            given.entry(self.plain(line)).or_default().push(line);
        }
        let mut unpaired: Vec<&str> =
            pattern.split('\n').filter(counts).collect();
        unpaired.retain(|due| {
            given.get_mut(&self.plain(due)).and_then(Vec::pop).is_none()
        });
        let mut rest: Vec<&str> = given.into_values().flatten().collect();
        rest.sort_unstable();
        // A line that may be anything must not take another's partner.
        unpaired.sort_by_key(|due| due.contains(ANY));
        rest.len() == unpaired.len()
            && rest.len() <= MOST_UNPAIRED_LINES
            && unpaired.into_iter().all(|due| {
                let at = rest.iter().position(|it| self.fits_in_order(due, it));
                at.map(|at| rest.remove(at)).is_some()
            })
    }

    fn plain(&self, text: &str) -> String {
        let mut text = text.to_owned();
        for (number, pattern) in (1..).zip(self.patterns.iter()) {
            let lines = text.split('\n').map(|it| pattern.reduced(number, it));
            text = lines.collect::<Vec<_>>().join("\n");
        }
        if self.ignore_case {
            text = text.to_lowercase();
        }
        if !self.ignore_blank_space {
            return text;
        }
        text.split_whitespace().fold(String::new(), |joined, word| {
            let is_between_words = joined.ends_with(char::is_alphanumeric)
                && word.starts_with(char::is_alphanumeric);
            joined + if is_between_words { " " } else { "" } + word
        })
    }
}

/// If the line fits the pattern, the parts of it that vary.
pub(super) fn varying_in(
    pattern: &str,
    line: &str,
) -> Option<Vec<Range<usize>>> {
    let Some((rest, last)) = pattern.rsplit_once(ANY) else {
        return (pattern == line).then(Vec::new);
    };
    let mut fixed = rest.split(ANY);
    let first = fixed.next()?;
    let line = line.strip_suffix(last).filter(|it| it.starts_with(first))?;
    let (mut at, mut parts) = (first.len(), Vec::new());
    for piece in fixed {
        let start = at + line[at..].find(piece)?;
        parts.push(at..start);
        at = start + piece.len();
    }
    parts.push(at..line.len());
    Some(parts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_as_close_as_each_rule_says() {
        let within = Numbers::Within(Tolerance::try_from(1e-3).unwrap());
        let none = Numbers::Within(Tolerance::try_from(0.0).unwrap());
        for (numbers, due, given, fits) in [
            (Numbers::AsFloats, "123.400000", "123.400002", true),
            (Numbers::AsFloats, "-0.00", "0.00", true),
            (Numbers::AsFloats, "2.50", "2.5", false),
            (Numbers::AsFloats, "2.50", "2.500000", false),
            (Numbers::AsFloats, "210.20000000000002", "210.2", true),
            (Numbers::AsFloats, "-40.0", "-39.99999999999999", true),
            (Numbers::AsFloats, "0.0", "3.552713678800501e-15", true),
            (Numbers::AsFloats, "210.2", "210.20001", true),
            (Numbers::AsFloats, "2.50", "2.5000000000000004", false),
            (Numbers::AsFloats, "0.33", "0.3333333333333333", false),
            (Numbers::AsFloats, "2.67", "2.68", false),
            (Numbers::AsFloats, "1000000", "1000001", false),
            (Numbers::OneOff, "2.67", "2.68", true),
            (Numbers::OneOff, "2.67", "2.69", false),
            (Numbers::OneOff, "27.11.2030", "27.12.2030", false),
            (Numbers::OneLess, "2.67", "2.68", false),
            (Numbers::OneLess, "-2.67", "-2.66", true),
            (within, "x=0.5 y=2000", "x=0.501 y=2.001e3", true),
            (within, "x=0.5 y=2000", "x=0.5011 y=2000", false),
            (within, "x=0.5", "y=0.5", false),
            (within, "1", "nan", false),
            (none, "123.400000", "123.400002", false),
        ] {
            let leniency = Leniency { numbers, ..Leniency::default() };
            assert_eq!(leniency.fits(due, given), fits, "{due} {given}");
        }
    }

    #[test]
    fn lines_in_any_order_are_still_counted() {
        let leniency = Leniency { any_order: true, ..Leniency::default() };
        assert!(leniency.fits("a\nb\nb\n", "b\na\nb\n"));
        assert!(!leniency.fits("a\nb\nb\n", "b\na\na\n"));
        assert!(!leniency.fits("a\nb\n", "b\na\nb\n"));
    }

    #[test]
    fn a_pattern_frees_all_but_its_groups() {
        let pattern = String::from(r"(?i)(?:sum|total)\D*(\d+)");
        let patterns = [pattern.try_into().unwrap()].into();
        let leniency = Leniency { patterns, ..Leniency::default() };
        assert!(leniency.fits("Sum: 12\n", "TOTAL is 12\n"));
        assert!(!leniency.fits("Sum: 12\n", "TOTAL is 13\n"));
        assert!(!leniency.fits("Sum: 12\n", "12\n"));
    }
}
