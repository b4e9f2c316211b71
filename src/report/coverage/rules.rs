//! Says what the rules generate, in a handout's words, and why.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::assignment::{Sorted, Ties};
use crate::dialogue::transcript::END_OF_INPUT;
use crate::reference::rules::{
    Case, Domain, Link, Numbers, OTHERWISE, Piece, Place, PlaceId, Relation,
    Role, Rules, Scalar, Shape, Texts,
};
use crate::support::text::{quote, shorten};

const MOST_LISTED: usize = 8;
const LONGEST_VALUE: usize = 24;

/// One value of the input.
pub struct Line {
    pub name: String,
    pub rule: String,
    pub reason: String,
}

pub fn lines(rules: &Rules) -> Vec<Line> {
    let is_shown = |place: &PlaceId| match rules.places[*place].role {
        Role::Value | Role::Count | Role::Command | Role::Variant => true,
        Role::Length
        | Role::Header
        | Role::EndMark
        | Role::TeachersLine
        | Role::Step => false,
    };
    let line = |place: PlaceId| Line {
        name: rules.places[place].name.clone(),
        rule: rule(place, rules),
        reason: reason(&rules.places[place]),
    };
    (0..rules.places.len()).filter(is_shown).map(line).collect()
}

fn rule(place: PlaceId, rules: &Rules) -> String {
    let own = &rules.places[place];
    if own.is_pinned {
        return "only as in the examples, since its form is not understood"
            .into();
    }
    let mut parts = vec![values(own)];
    let is_apart = |it: &&Scalar| {
        own.numbers()
            .is_some_and(|all| !(all.low..=all.high).contains(&it.measure()))
    };
    let beside = own.also.iter().filter(is_apart);
    let beside = listed(beside.map(|it| shown(own, it)), "or");
    parts.extend((!beside.is_empty()).then(|| format!("or else {beside}")));
    parts.extend(own.links.iter().map(|link| related(own, link, rules)));
    parts.extend(order(own).map(String::from));
    parts.extend(match own.ties {
        Some(Ties::Open) => Some("with no ties".into()),
        Some(Ties::AsReference) => {
            Some("with ties as the reference settles them".into())
        }
        None => None,
    });
    let how_often = how_often(place, rules).map(|it| format!("; {it}"));
    parts.join(", ") + &how_often.unwrap_or_default()
}

fn values(place: &Place) -> String {
    match &place.domain {
        Domain::Numbers(numbers) if place.is_fixed() => {
            format!("always {}", numbers.written(numbers.low))
        }
        Domain::Numbers(numbers) => number(numbers),
        Domain::Texts(texts) => text(texts, place.equal_to().is_some()),
        Domain::Choice { words, .. } if words.len() == 1 => {
            format!("always {}", word(&words[0]))
        }
        Domain::Choice { words, .. } => {
            listed(words.iter().map(|it| word(it)), "or")
        }
    }
}

fn number(numbers: &Numbers) -> String {
    let [low, high] = [numbers.low, numbers.high].map(|it| numbers.written(it));
    match numbers.decimals {
        0 if numbers.is_odd => format!("an odd number from {low} to {high}"),
        0 => format!("a whole number from {low} to {high}"),
        _ if numbers.has_quarters => {
            format!("a number from {low} to {high} in steps of 0.25")
        }
        1 => format!("a number from {low} to {high} with up to 1 decimal"),
        places => format!(
            "a number from {low} to {high} with up to {places} decimals"
        ),
    }
}

fn text(
    Texts { shortest, longest, shape, .. }: &Texts,
    has_given_length: bool,
) -> String {
    let length = match has_given_length {
        true => "characters".into(),
        false if *longest == 1 => "a character".into(),
        false => span(*shortest as f64, *longest as f64) + " characters",
    };
    match shape {
        Shape::Form(form) => format!("a text of the form {}", quote(form)),
        Shape::PartsOf(_) => {
            "a part of some example's value, since it seems to be a code".into()
        }
        Shape::Free(all) => {
            format!("{length} out of {}", characters(all.iter().copied()))
        }
        Shape::Words(words) => {
            let pieces = words.pattern.pieces();
            let signs = pieces.iter().filter_map(|piece| match piece {
                Piece::Sign(sign) => Some(*sign),
                Piece::Letters | Piece::Digits => None,
            });
            let letters = words
                .letters
                .iter()
                .filter(|_| pieces.contains(&Piece::Letters));
            let digits =
                words.digits.iter().filter(|_| pieces.contains(&Piece::Digits));
            let all = characters(letters.chain(digits).copied().chain(signs));
            let manner = if words.pattern.is_one_piece() {
                ""
            } else {
                ", put together as in the examples"
            };
            format!("{length} out of {all}{}{manner}", cases(&words.cases))
        }
    }
}

fn cases(all: &BTreeSet<Case>) -> &'static str {
    match Vec::from_iter(all)[..] {
        [] | [Case::Small] => "",
        [Case::Capitalised] => ", with a capital first",
        [Case::Capitals] => ", in capitals",
        _ if all.contains(&Case::Mixed) => ", in any case",
        _ => ", some with capitals",
    }
}

/// `0-9a-z` for a stretch, and the rest one by one.
fn characters(all: impl Iterator<Item = char>) -> String {
    let all = Vec::from_iter(all.sorted().dedup());
    let stretches = all.chunk_by(|&one, &next| {
        one.is_alphanumeric() && next as u32 == one as u32 + 1
    });
    let short = |stretch: &[char]| match stretch {
        [first, _, _, .., last] => format!("{first}-{last}"),
        _ => String::from_iter(stretch),
    };
    quote(&stretches.map(short).join(""))
}

fn related(own: &Place, Link { to, relation }: &Link, rules: &Rules) -> String {
    let other = &rules.places[*to];
    let size = match (other.role, other.numbers()) {
        (Role::Length, _) => format!("the {}", other.name),
        (_, Some(_)) => other.name.clone(),
        (_, None) => format!("the length of {}", other.name),
    };
    match relation {
        Relation::Equal(_) if own.name == other.name => {
            "all equally long".into()
        }
        Relation::Equal(_) if own.numbers().is_none() => {
            format!("as many as {size}")
        }
        Relation::Equal(_) => format!("the same as {size}"),
        Relation::AtMost => format!("at most {size}"),
        Relation::Below => format!("less than {size}"),
        Relation::AtLeast => format!("at least {size}"),
        Relation::Among => format!("found in {}", other.name),
        Relation::Symmetric { .. } => "in a symmetric table".into(),
    }
}

fn order(place: &Place) -> Option<&'static str> {
    match (place.sorted, place.is_distinct) {
        (Sorted::No, false) => None,
        (Sorted::No, true) => Some("all different"),
        (Sorted::Rising, false) => Some("rising"),
        (Sorted::Falling, false) => Some("falling"),
        (Sorted::StrictlyRising | Sorted::Rising, _) => Some("strictly rising"),
        (Sorted::StrictlyFalling | Sorted::Falling, _) => {
            Some("strictly falling")
        }
    }
}

fn how_often(place: PlaceId, rules: &Rules) -> Option<String> {
    let own = &rules.places[place];
    let Some(count) = rules.count_of(place).map(|it| &rules.places[it]) else {
        return own
            .is_repeated
            .then(|| "as often as the reference asks".into());
    };
    let numbers = count.numbers()?;
    if count.role != Role::Length {
        return Some(format!("how many depends on {}", count.name));
    }
    let mut marks = rules
        .places
        .iter()
        .filter(|it| it.role == Role::EndMark && it.counter == own.counter);
    let end = marks
        .next()
        .map(|mark| listed(mark.words().iter().map(|it| word(it)), "or"));
    let end = end.map(|end| format!(", and then {end}")).unwrap_or_default();
    (numbers.high > 1.0)
        .then(|| format!("{} of these{end}", span(numbers.low, numbers.high)))
}

fn reason(place: &Place) -> String {
    let examples = match place.numbers() {
        Some(Numbers { least, most, .. }) if place.seen.len() > 3 => {
            span(*least, *most)
        }
        _ if matches!(place.role, Role::Command | Role::Variant)
            || place.is_pinned =>
        {
            return String::new();
        }
        _ => {
            listed(place.seen.iter().take(3).map(|it| shown(place, it)), "and")
        }
    };
    let further = place.also.iter().map(|it| shown(place, it)).unique();
    match listed(further, "and") {
        _ if place.is_corrected || place.has_given_order => "your rule".into(),
        _ if place.is_fixed() => "the same in every example".into(),
        further if further.is_empty() => {
            format!("the examples have {examples}")
        }
        further => format!(
            "the examples have {examples}, and the reference's code or your \
             `accept` adds {further}"
        ),
    }
}

fn span(low: f64, high: f64) -> String {
    if low == high { low.to_string() } else { format!("{low} to {high}") }
}

fn shown(place: &Place, value: &Scalar) -> String {
    value.text().map_or_else(|| place.written(value), word)
}

fn word(text: &str) -> String {
    match text {
        "" => "an empty line".into(),
        END_OF_INPUT => "the end of input".into(),
        OTHERWISE => text.into(),
        _ => quote(&shorten(text, LONGEST_VALUE)),
    }
}

fn listed(all: impl Iterator<Item = String>, joint: &str) -> String {
    let mut all: Vec<String> = all.unique().collect();
    if all.len() > MOST_LISTED {
        let more = all.split_off(MOST_LISTED - 1).len();
        all.push(format!("{more} more"));
    }
    match all.pop() {
        Some(last) if !all.is_empty() => {
            format!("{} {joint} {last}", all.join(", "))
        }
        last => last.unwrap_or_default(),
    }
}
