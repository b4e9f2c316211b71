//! The dates that Moodle and Brightspace spell out in the teacher's language.

use crate::support::moment::Moment;

/// How each month's name starts in English, Finnish, Swedish, German, Dutch,
/// French, Spanish, Portuguese and Italian.
const MONTHS: [&[&str]; 12] = [
    &["jan", "tammi", "jän", "ene", "gen"],
    &["feb", "helmi", "fév", "fev"],
    &["march", "maalis", "mars", "märz", "maart", "marz", "març"],
    &["apr", "huhti", "avr", "abr"],
    &["may", "touko", "maj", "mai", "mei", "mag"],
    &["jun", "kesä", "juin", "giu"],
    &["jul", "heinä", "juil", "lug"],
    &["aug", "elo", "aoû", "ago"],
    &["sep", "syys", "set"],
    &["oct", "loka", "okt", "out", "ott"],
    &["nov", "marras"],
    &["dec", "joulu", "dez", "déc", "dic"],
];
/// Whole words, since Finnish has a month that starts like one of them.
const SHORT_MARCH: [&str; 3] = ["mar", "mär", "mrt"];
const AFTERNOON: [&str; 4] = ["pm", "下午", "午後", "오후"];
const MORNING: [&str; 4] = ["am", "上午", "午前", "오전"];

pub fn numbers(text: &str) -> Vec<&str> {
    text.split(|letter: char| !letter.is_ascii_digit())
        .filter(|digits| !digits.is_empty())
        .collect()
}

/// A day, a year, an hour and a minute at least.
pub fn looks_like_one(text: &str) -> bool {
    let numbers = numbers(text);
    (4..=6).contains(&numbers.len())
        && numbers.iter().any(|digits| digits.len() == 4)
}

/// `None` in a language that is not known; a time is never guessed.
pub fn read(text: &str) -> Option<Moment> {
    text.parse()
        .ok()
        .filter(Moment::has_time)
        .or_else(|| spelt_out(&text.to_lowercase()))
}

fn spelt_out(text: &str) -> Option<Moment> {
    let (date, hour, minute) = match numbers(text)[..] {
        [year, month, day, hour, minute] if year.len() == 4 => {
            (format!("{year}-{month}-{day}"), hour, minute)
        }
        [day, year, hour, minute] => {
            // A weekday, which comes before the day, may start like a month.
            let between = text.split_once(day)?.1.split_once(year)?.0;
            let is_there = |start: &&str| {
                between.split([' ', '.']).any(|word| word.starts_with(start))
            };
            let is_march = between
                .split([' ', '.'])
                .any(|word| SHORT_MARCH.contains(&word));
            let month =
                MONTHS.iter().position(|starts| starts.iter().any(is_there));
            let month = if is_march { 3 } else { 1 + month? };
            (format!("{year}-{month}-{day}"), hour, minute)
        }
        _ => return None,
    };
    let is_gap = |letter: char| letter == '.' || letter.is_whitespace();
    let has = |mark: &&str| match mark.is_ascii() {
        true => text.replace(is_gap, "").ends_with(mark),
        false => text.contains(mark),
    };
    let half =
        [AFTERNOON, MORNING].into_iter().find(|marks| marks.iter().any(has));
    let half = half.map_or("", |[english, ..]| english);
    format!("{date} {hour}:{minute}{half}").parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_language_gives_the_same_time() {
        for text in [
            "Tuesday, 5 November 2030, 10:15 PM",
            "tiistai 5. marraskuuta 2030, 22.15",
            "Dienstag, 5. November 2030, 22:15",
            "mardi 5 novembre 2030, 22:15",
            "martes, 5 de noviembre de 2030, 10:15 p. m.",
            "2030年11月5日 星期二 下午10:15",
        ] {
            assert_eq!(read(text), "2030-11-05 22:15".parse().ok(), "{text}");
        }
        for text in ["segunda, 4 mar 2030, 10:15", "ma 4 mrt. 2030, 10:15"] {
            assert_eq!(read(text), "2030-03-04 10:15".parse().ok(), "{text}");
        }
        assert_eq!(read("wtorek, 5 listopada 2030, 22:15"), None);
    }
}
