//! Times as teachers type them, and as platforms export them.

use std::str::FromStr;

use jiff::civil::{Date, DateTime, Time};
use jiff::tz::{Offset, TimeZone};
use jiff::{Timestamp, ZonedDateTime};
use serde::Deserialize;

const DATES: [&str; 7] = [
    "%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%B %d %Y", "%b %d %Y", "%d %B %Y",
    "%d %b %Y",
];
const TIMES: [&str; 5] =
    ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S%p", "%I:%M%p", "%I%p"];
const FILLERS: [&str; 10] =
    ["on", "at", "klo", "mon", "tue", "wed", "thu", "fri", "sat", "sun"];
/// The abbreviations of these two courses that mean only one thing.
const ABBREVIATIONS: [(&str, i8); 6] =
    [("Z", 0), ("UTC", 0), ("GMT", 0), ("HKT", 8), ("EET", 2), ("EEST", 3)];

/// A day, perhaps with a time of day, perhaps with a zone.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct Moment {
    date: Date,
    time: Option<Time>,
    zone: Option<TimeZone>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Zone(pub TimeZone);

impl Moment {
    pub fn has_zone(&self) -> bool {
        self.zone.is_some()
    }

    pub fn has_time(&self) -> bool {
        self.time.is_some()
    }

    /// As on a clock in its own zone.
    pub fn local(&self) -> Option<DateTime> {
        Some(DateTime::from_parts(self.date, self.time?))
    }

    /// A day alone means its last second.
    pub fn resolve(&self, default: &TimeZone) -> Result<ZonedDateTime, String> {
        let time = self.time.unwrap_or(Time::constant(23, 59, 59, 0));
        let local = DateTime::from_parts(self.date, time);
        let zone = self.zone.as_ref().unwrap_or(default);
        zone.to_ambiguous_zoned_datetime(local).unambiguous().map_err(|_| {
            format!(
                "{local} comes twice, or never, when the clocks change. Add \
                 its offset, such as +03:00"
            )
        })
    }
}

impl FromStr for Moment {
    type Err = String;

    fn from_str(text: &str) -> Result<Moment, String> {
        from_standard(text.trim()).or_else(|| from_words(text)).ok_or_else(|| {
            format!(
                "`{text}` is not a time that reads only one way. Write it like \
                 `2019-05-11 23:59`, with a zone such as `+08:00` or \
                 `Asia/Hong_Kong` if you like"
            )
        })
    }
}

/// TOML has times of its own, which need no quotes.
impl TryFrom<toml::Value> for Moment {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Moment, String> {
        value.as_str().map_or_else(|| value.to_string().parse(), str::parse)
    }
}

impl FromStr for Zone {
    type Err = String;

    fn from_str(text: &str) -> Result<Zone, String> {
        zone(text).map(Zone).ok_or_else(|| {
            format!(
                "`{text}` is not a time zone. Write it like \
                 `Europe/Helsinki` or `+02:00`"
            )
        })
    }
}

impl TryFrom<String> for Zone {
    type Error = String;

    fn try_from(text: String) -> Result<Zone, String> {
        text.parse()
    }
}

/// RFC 3339, RFC 9557 and RFC 2822.
fn from_standard(text: &str) -> Option<Moment> {
    let with_offset = || {
        let offset = text.rfind(['+', '-']).and_then(|at| zone(&text[at..]));
        let is_utc = text.ends_with(['Z', 'z']);
        let zone = offset.filter(|_| !is_utc).unwrap_or(TimeZone::UTC);
        Some(text.parse::<Timestamp>().ok()?.to_zoned_datetime(zone))
    };
    let zoned = text
        .parse()
        .ok()
        .or_else(with_offset)
        .or_else(|| jiff::fmt::rfc2822::parse(text).ok())?;
    Some(Moment {
        date: zoned.date(),
        time: Some(zoned.time()),
        zone: Some(zoned.time_zone().clone()),
    })
}

fn from_words(text: &str) -> Option<Moment> {
    let mut words = words(text);
    let zone = words.last().and_then(|word| zone(word));
    words.truncate(words.len() - usize::from(zone.is_some()));
    let ends_day =
        words.iter().position(|it| it == "24:00" || it == "24:00:00");
    let at =
        ends_day.or_else(|| words.iter().position(|it| time(it).is_some()));
    let time = at.map(|at| time(&words.remove(at)).unwrap_or(Time::midnight()));
    let date = date(&words.join(" "))?;
    let date = if ends_day.is_some() { date.tomorrow().ok()? } else { date };
    Some(Moment { date, time, zone })
}

/// The words that matter, with `PM` joined to its time.
fn words(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for word in text.split(|letter: char| {
        letter.is_whitespace() || ",[]()".contains(letter)
    }) {
        let lower = word.to_lowercase().replace(".m.", "m");
        let is_weekday = lower.ends_with("day");
        let ordinal = ["st", "nd", "rd", "th"]
            .iter()
            .find_map(|it| lower.strip_suffix(it)?.parse::<u8>().ok());
        match (words.last_mut(), word.split_once('T')) {
            _ if word.is_empty()
                || is_weekday
                || FILLERS.contains(&&*lower) => {}
            (Some(last), _) if lower == "am" || lower == "pm" => {
                *last += &lower
            }
            (_, Some((day, time))) if date(day).is_some() => {
                words.extend([day.into(), time.into()])
            }
            _ => words
                .push(ordinal.map_or(word.to_owned(), |day| day.to_string())),
        }
    }
    words
}

fn date(text: &str) -> Option<Date> {
    let read = |format: &&str| {
        Date::strptime(format, text).ok().filter(|it| it.year() >= 1970)
    };
    // With slashes, either the day or the month may come first.
    match ["%d/%m/%Y", "%m/%d/%Y"].each_ref().map(read) {
        [Some(one), Some(other)] if one != other => None,
        [one, other] => one.or(other).or_else(|| DATES.iter().find_map(read)),
    }
}

fn time(text: &str) -> Option<Time> {
    let read = |text: &str| {
        TIMES.iter().find_map(|format| Time::strptime(format, text).ok())
    };
    // In Finnish, `23.59`.
    read(text).or_else(|| read(&text.replace('.', ":")))
}

fn zone(text: &str) -> Option<TimeZone> {
    if let Some(&(_, hours)) =
        ABBREVIATIONS.iter().find(|it| it.0.eq_ignore_ascii_case(text))
    {
        return Some(TimeZone::fixed(Offset::constant(hours)));
    }
    let signed = text.trim_start_matches("UTC").trim_start_matches("GMT");
    let Some(digits) = signed.strip_prefix(['+', '-']) else {
        return TimeZone::get(text).ok().filter(|_| text.contains('/'));
    };
    let (hours, minutes) = match digits.split_once(':') {
        None if digits.len() == 4 => digits.split_at_checked(2)?,
        parts => parts.unwrap_or((digits, "0")),
    };
    let seconds = 60
        * (60 * i32::from(hours.parse::<u8>().ok()?)
            + i32::from(minutes.parse::<u8>().ok()?));
    let seconds = if signed.starts_with('-') { -seconds } else { seconds };
    Some(TimeZone::fixed(Offset::from_seconds(seconds).ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn instant(text: &str) -> Result<String, String> {
        let hong_kong = TimeZone::fixed(Offset::constant(8));
        Ok(text.parse::<Moment>()?.resolve(&hong_kong)?.timestamp().to_string())
    }

    #[test]
    fn the_usual_forms_are_one_instant() {
        for text in [
            "2019-05-11T23:59:00+08:00",
            "2019-05-11T15:59:00Z",
            "2019-05-11T23:59",
            "2019-05-11 15:59:00 +0000",
            "2019-05-11 15:59:00.000000000 Z",
            " 2019/05/11 23:59 ",
            "2019-05-11 18:59 Europe/Helsinki",
            "2019-05-11T23:59[Asia/Hong_Kong]",
            "2019-05-11 23:59 HKT",
            "2019-05-11 10:59 UTC-5",
            "11.5.2019 klo 23.59",
            "23:59:00 on May 11, 2019",
            "May 11th, 2019 at 11:59pm",
            "Saturday, 11 May 2019, 11:59\u{202f}PM",
            "Sat, 11 May 2019 23:59:00 +0800",
        ] {
            assert_eq!(
                instant(text).as_deref(),
                Ok("2019-05-11T15:59:00Z"),
                "{text}"
            );
        }
        assert_eq!(instant("2019-05-11"), instant("2019-05-11 23:59:59"));
        assert_eq!(instant("2019-05-11 24:00"), instant("2019-05-12 0:00"));
        assert_eq!(instant("5/31/2019 1 pm"), instant("31/5/2019 13:00"));
    }

    #[test]
    fn nothing_is_guessed() {
        for text in [
            "",
            "soon",
            "05/11/2019 23:59",
            "11.5.19 23:59",
            "2019-02-30 12:00",
            "2019-05-11 25:00",
            "2019-05-11 23:59 CST",
            "2019-10-27 03:30 Europe/Helsinki",
        ] {
            assert!(instant(text).is_err(), "{text}");
        }
    }
}
