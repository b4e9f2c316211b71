//! Finds the names and ids of a class in a text, however they are written.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::assignment::Locale;
use crate::class::cohort::Student;
use crate::class::spreadsheet::{is_digits, without_zeros};
use crate::report::catalogue;

/// A name or a number is written in at most so many pieces.
const LONGEST_RUN: usize = 6;
/// In bytes. Anything shorter is too often something else.
const SHORTEST_ID: usize = 3;
const SHORTEST_NUMBER: usize = 4;
const SHORTEST_SPACED_NUMBER: usize = 5;
const SHORTEST_GLUED_NAME: usize = 6;
/// Of a name that has an ending on it, as Finnish gives them.
const SHORTEST_STEM: usize = 4;
const LONGEST_WORD: usize = 40;

/// `long` and `mark` are names only with a capital, or beside another.
static EVERYDAY_WORDS: LazyLock<HashSet<String>> = LazyLock::new(|| {
    let text = catalogue::built_in(&Locale::default()).unwrap_or_default();
    pieces(text).into_iter().map(|piece| piece.folded).collect()
});

/// All of it is in lower case, with no accents and no spaces.
#[derive(Default)]
pub struct Roster {
    /// Each word of a name.
    words: HashSet<String>,
    /// Each id, each name, and each two words of one name.
    wholes: HashSet<String>,
    /// The ids that are one word, such as logins.
    logins: HashSet<String>,
}

/// A word or a number, which may be a part of `annaAalto2`.
struct Piece {
    range: Range<usize>,
    folded: String,
    has_capital: bool,
}

impl Roster {
    pub fn of<'a>(students: impl Iterator<Item = &'a Student>) -> Roster {
        let mut roster = Roster::default();
        for Student { id, name, email, number, aliases, .. } in students {
            if let [login] = &pieces(id)[..]
                && login.folded.len() >= SHORTEST_STEM
                && !EVERYDAY_WORDS.contains(&login.folded)
            {
                roster.logins.insert(login.folded.clone());
            }
            let number = number.as_deref().unwrap_or_default();
            let own = [id, without_zeros(id), name, email, number];
            for name in own.into_iter().chain(aliases.iter().map(|it| &it[..]))
            {
                roster.add(name.split('@').next().unwrap_or_default());
            }
        }
        roster
    }

    fn add(&mut self, name: &str) {
        let all = Vec::from_iter(pieces(name).into_iter().map(|it| it.folded));
        self.wholes.insert(all.concat());
        let (numbers, words): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|piece| is_digits(piece));
        for (at, word) in words.iter().enumerate() {
            for other in &words[at + 1..] {
                self.wholes.insert(format!("{word}{other}"));
                self.wholes.insert(format!("{other}{word}"));
            }
        }
        self.wholes.extend(numbers);
        self.words
            .extend(words.into_iter().filter(|it| it.chars().count() > 1));
    }

    /// Ids and full names, which are nothing else even in code.
    pub fn wholes_in(&self, text: &str) -> Vec<Range<usize>> {
        let (all, mut found) = (pieces(text), Vec::new());
        let is_close = |one: &Piece, next: &Piece| {
            let gap = &text[one.range.end..next.range.start];
            gap.len() <= 3 && gap.chars().all(|it| " \u{a0},._-'".contains(it))
        };
        for chain in all.chunk_by(is_close) {
            let runs = (1..=LONGEST_RUN).flat_map(|size| chain.windows(size));
            found.extend(
                runs.filter(|run| self.is_whole(run)).map(|run| {
                    run[0].range.start..run[run.len() - 1].range.end
                }),
            );
        }
        found
    }

    /// Single words of names.
    pub fn words_in(&self, text: &str) -> Vec<Range<usize>> {
        let names = pieces(text).into_iter().filter(|word| self.is_name(word));
        names.map(|word| word.range).collect()
    }

    /// A platform may squeeze `Anna Aalto` into `aaltoanna`.
    fn is_whole(&self, run: &[Piece]) -> bool {
        let joined = |start: usize| -> String {
            let turned = run[start..].iter().chain(&run[..start]);
            turned.map(|piece| &piece.folded[..]).collect()
        };
        let whole = joined(0);
        let (shortest, starts) = match (is_digits(&whole), run.len()) {
            (true, 1) => (SHORTEST_NUMBER, 1),
            (true, _) => (SHORTEST_SPACED_NUMBER, 1),
            (false, 1) if self.logins.contains(&whole) => return true,
            (false, 1) if self.words.contains(&whole) => return false,
            (false, 1) => (SHORTEST_GLUED_NAME, 1),
            (false, pieces) => (SHORTEST_ID, pieces),
        };
        whole.len() >= shortest
            && (0..starts).any(|start| self.wholes.contains(&joined(start)))
    }

    fn is_name(&self, Piece { folded, has_capital, .. }: &Piece) -> bool {
        let is_everyday = folded.len() <= 2 || EVERYDAY_WORDS.contains(folded);
        let ends = folded.char_indices().map(|(end, _)| end);
        let mut stems = ends.skip(SHORTEST_STEM).take(LONGEST_WORD);
        match self.words.contains(folded) {
            true => *has_capital || !is_everyday,
            false if is_everyday => false,
            false => stems.any(|end| {
                *has_capital && self.words.contains(&folded[..end])
                    || end > SHORTEST_GLUED_NAME
                        && self.wholes.contains(&folded[..end])
                        && !is_digits(folded)
            }),
        }
    }
}

fn pieces(text: &str) -> Vec<Piece> {
    let is_in_word =
        |letter: char| letter.is_alphanumeric() || is_combining_mark(letter);
    // Chinese, Japanese and Korean put no space around a name.
    let is_ideograph = |letter: char| letter >= '\u{2e80}';
    let goes_on = |&(_, one): &(usize, char), &(_, next): &(usize, char)| {
        let is_break = one.is_numeric() != next.is_numeric()
            || one.is_lowercase() && next.is_uppercase()
            || is_ideograph(one)
            || is_ideograph(next);
        is_in_word(one) && is_in_word(next) && !is_break
    };
    let letters: Vec<(usize, char)> = text.char_indices().collect();
    let piece = |run: &[(usize, char)]| {
        let (&(start, first), &(at, last)) = (run.first()?, run.last()?);
        let range = start..at + last.len_utf8();
        let bare =
            text[range.clone()].nfd().filter(|&it| !is_combining_mark(it));
        let folded = bare.flat_map(char::to_lowercase).collect();
        let has_capital = !first.is_lowercase();
        is_in_word(first).then_some(Piece { range, folded, has_capital })
    };
    letters.chunk_by(goes_on).filter_map(piece).collect()
}
