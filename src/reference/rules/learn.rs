//! Finds the form of what the examples have at one read, and makes a place for
//! each value in it.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::numbers::{self, Numbers};
use super::pattern::{Piece, pieces, skeleton};
use super::texts::Texts;
use super::{Domain, Form, Pick, Place, PlaceId, Role, Rules, Scalar};
use crate::language::probes::{ReadAs, Unit};
use crate::reference::probe::Literals;

/// So many of a place's values are kept to draw from.
const MOST_SEEN: usize = 40;
/// A double holds any number of so many digits.
const MOST_DIGITS: usize = 15;
const LONGEST_WITH_PARTS: usize = 60;
pub const OTHERWISE: &str = "a value as below";

/// Where something stands in the examples.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    pub example: usize,
    pub read: usize,
    pub offset: usize,
}

#[derive(Clone, Copy)]
pub struct Sample<'a> {
    pub spot: Spot,
    pub text: &'a str,
}

/// What is known of some samples, beside their text.
#[derive(Clone, Default)]
pub struct Context {
    pub name: String,
    /// The names of the fields, if it should have as many.
    pub fields: Vec<String>,
    pub read_as: Option<ReadAs>,
    pub unit: Unit,
    /// Whether it is all that one read takes.
    pub is_whole_read: bool,
    /// Whether it is a part of a word, as the minutes of a time are.
    pub is_part: bool,
}

pub struct Learner<'a> {
    pub(super) literals: &'a Literals,
    /// Words that name something, such as a file, and so cannot be made up.
    pub names: BTreeSet<String>,
    pub(super) places: Vec<Place>,
    /// By place, in the order of the examples.
    pub(super) values: Vec<Vec<(Spot, Scalar)>>,
    examples: usize,
}

impl<'a> Sample<'a> {
    /// `text` must be a slice of its own.
    pub(super) fn part(self, text: &'a str) -> Sample<'a> {
        let offset = self.spot.offset
            + (text.as_ptr().addr() - self.text.as_ptr().addr());
        Sample { spot: Spot { offset, ..self.spot }, text }
    }
}

impl Context {
    /// That of one of so many fields.
    pub(super) fn field(&self, nth: usize, of: usize) -> Context {
        let name = match self.fields.get(nth) {
            Some(name) if self.fields.len() == of => name.clone(),
            _ if of == 1 => self.name.clone(),
            _ => format!("{} {}", self.name, nth + 1),
        };
        Context {
            name,
            fields: Vec::new(),
            is_whole_read: false,
            ..self.clone()
        }
    }
}

impl<'a> Learner<'a> {
    pub fn new(literals: &'a Literals, examples: usize) -> Learner<'a> {
        let (places, values) = (Vec::new(), Vec::new());
        Learner { literals, names: BTreeSet::new(), places, values, examples }
    }

    pub fn form(&mut self, samples: &[Sample], context: &Context) -> Form {
        let is_empty = |sample: &Sample| sample.text.is_empty();
        if samples.iter().any(is_empty) && !samples.iter().all(is_empty) {
            return self.either(samples, context, is_empty);
        } else if samples.iter().all(is_number) {
            return self.number(samples, context);
        } else if let Some(form) = self.fields(samples, context) {
            return form;
        }
        let numbers = samples.iter().filter(|it| is_number(it)).count();
        let is_converted =
            matches!(context.read_as, Some(ReadAs::Whole | ReadAs::Fraction));
        if numbers * 2 > samples.len() || numbers > 0 && is_converted {
            self.either(samples, context, |sample| !is_number(sample))
        } else if self.is_choice(samples) {
            Form::Leaf(self.choice(samples, &context.name, Role::Value))
        } else if let Some(form) = self.parts(samples, context) {
            form
        } else {
            self.text(samples, context)
        }
    }

    /// The unusual ones stay as they are, and the rest have one form.
    fn either(
        &mut self,
        samples: &[Sample],
        context: &Context,
        is_unusual: impl Fn(&Sample) -> bool,
    ) -> Form {
        let label = |&sample: &Sample<'_>| match is_unusual(&sample) {
            true => (sample.spot, sample.text.to_owned()),
            false => (sample.spot, OTHERWISE.to_owned()),
        };
        let name = format!("kind of {}", context.name);
        let label = self.words(
            samples.iter().map(label).collect(),
            &name,
            Role::Variant,
        );
        let usual = Vec::from_iter(
            samples.iter().copied().filter(|it| !is_unusual(it)),
        );
        Form::Either {
            label,
            forms: vec![(OTHERWISE.into(), self.form(&usual, context))],
        }
    }

    fn number(&mut self, samples: &[Sample], context: &Context) -> Form {
        let texts = texts_of(samples);
        match are_only_digits(&texts, context) {
            true => self.text(samples, context),
            false => self.amount(samples, context),
        }
    }

    /// For samples that are surely numbers.
    pub fn amount(&mut self, samples: &[Sample], context: &Context) -> Form {
        let texts = texts_of(samples);
        let groups =
            texts.iter().unique().flat_map(|it| self.literals.groups_with(it));
        let cases = groups
            .filter(|group| group.members.len() > 2)
            .flat_map(|it| &it.members);
        let cases: Vec<f64> =
            cases.filter_map(|case| numbers::parse(case)).collect();
        let value = |it: &Sample| {
            Some((it.spot, Scalar::Number(numbers::parse(it.text)?)))
        };
        let values: Vec<_> = samples.iter().filter_map(value).collect();
        let known =
            values.iter().filter(|(_, it)| cases.contains(&it.measure()));
        let mut numbers = Numbers::of(&texts, context.read_as, context.is_part);
        if known.count() * 2 > values.len() {
            return Form::Leaf(self.menu(samples, &cases, context));
        }
        numbers.settle(numbers::Freedom::WithinExamples);
        Form::Leaf(self.add(
            &context.name,
            Role::Value,
            Domain::Numbers(numbers),
            values,
        ))
    }

    /// Numbers that the reference has a case for each of.
    fn menu(
        &mut self,
        samples: &[Sample],
        cases: &[f64],
        context: &Context,
    ) -> PlaceId {
        let place = self.choice(samples, &context.name, Role::Value);
        if let Domain::Choice { words, others } = &mut self.places[place].domain
        {
            words.extend(cases.iter().map(f64::to_string));
            *words = words
                .drain(..)
                .sorted_by_key(|it| (it.len(), it.clone()))
                .dedup()
                .collect();
            others.clear();
        }
        place
    }

    fn text(&mut self, samples: &[Sample], context: &Context) -> Form {
        let texts = Texts::of(&texts_of(samples), context, self.literals);
        let value = |it: &Sample| (it.spot, Scalar::Text(it.text.into()));
        let values = samples.iter().map(value).collect();
        Form::Leaf(self.add(
            &context.name,
            Role::Value,
            Domain::Texts(texts),
            values,
        ))
    }

    fn is_choice(&self, samples: &[Sample]) -> bool {
        let by_text = samples.iter().into_group_map_by(|sample| sample.text);
        let is_known = |text: &str| {
            self.literals.looks_for(text) || self.names.contains(text)
        };
        let known = by_text.keys().filter(|text| is_known(text));
        // A last `else` may stand for the words that are not looked for.
        let is_looked_for = known.clone().count() * 2 >= by_text.len()
            || by_text.len() <= 4
                && known.into_iter().any(|text| text.len() > 2);
        let recurs = |all: &&Vec<&Sample>| {
            !all.iter().map(|it| it.spot.example).all_equal()
        };
        let recurring: usize =
            by_text.values().filter(recurs).map(Vec::len).sum();
        let is_sign =
            |text: &&str| matches!(skeleton(text)[..], [] | [Piece::Sign(_)]);
        is_looked_for
            || recurring * 4 >= samples.len() * 3
            || by_text.keys().all(is_sign)
    }

    /// Texts that all have the same signs in the same order, as dates do.
    fn parts(&mut self, samples: &[Sample], context: &Context) -> Option<Form> {
        if samples.iter().any(|it| it.text.len() > LONGEST_WITH_PARTS) {
            return None;
        }
        let rows: Vec<_> = samples.iter().map(|it| parts_of(it.text)).collect();
        let kinds = |row: &Vec<(Piece, &str)>| {
            Vec::from_iter(row.iter().map(|it| it.0))
        };
        let kinds = rows.iter().map(kinds).all_equal_value().ok()?;
        let values =
            kinds.iter().filter(|it| !matches!(it, Piece::Sign(_))).count();
        if kinds.len() < 2
            || values == 0
            || kinds.contains(&Piece::Sign(' ')) && values > 3
        {
            return None;
        }
        let mut contexts = (0..values)
            .map(|nth| Context { is_part: true, ..context.field(nth, values) });
        let field = |(at, kind): (usize, &Piece)| {
            if let Piece::Sign(sign) = kind {
                return Some(Form::Fixed(sign.to_string()));
            }
            let column =
                samples.iter().zip(&rows).map(|(it, row)| it.part(row[at].1));
            Some(self.form(&Vec::from_iter(column), &contexts.next()?))
        };
        let fields =
            kinds.iter().enumerate().map(field).collect::<Option<_>>()?;
        Some(Form::Record { fields, separator: String::new() })
    }

    pub fn choice(
        &mut self,
        samples: &[Sample],
        name: &str,
        role: Role,
    ) -> PlaceId {
        let values = samples.iter().map(|it| (it.spot, it.text.to_owned()));
        self.words(values.collect(), name, role)
    }

    fn words(
        &mut self,
        values: Vec<(Spot, String)>,
        name: &str,
        role: Role,
    ) -> PlaceId {
        let mut words =
            Vec::from_iter(values.iter().map(|it| it.1.clone()).unique());
        let groups: Vec<_> =
            words.iter().flat_map(|it| self.literals.groups_with(it)).collect();
        let mut others: Vec<String> = Vec::new();
        for group in groups {
            // A table's keys are as good as one another, but a second word in
            // a test may only be a kindness, as `q` for `quit` is.
            let is_key = group.is_table && role == Role::Value;
            for member in &group.members {
                if !words
                    .iter()
                    .chain(&others)
                    .any(|it| it.eq_ignore_ascii_case(member))
                {
                    if is_key { &mut words } else { &mut others }
                        .push(member.clone());
                }
            }
        }
        let values =
            values.into_iter().map(|(spot, it)| (spot, Scalar::Text(it)));
        self.add(name, role, Domain::Choice { words, others }, values.collect())
    }

    /// The place for the lengths of some lists.
    pub fn length(&mut self, lengths: &[(Spot, usize)], name: &str) -> PlaceId {
        let texts = Vec::from_iter(lengths.iter().map(|it| it.1.to_string()));
        let numbers = Numbers::of(
            &Vec::from_iter(texts.iter().map(|it| &it[..])),
            None,
            false,
        );
        let values =
            lengths.iter().map(|&(spot, it)| (spot, Scalar::Number(it as f64)));
        let name = format!("number of {name}");
        self.add(
            &name,
            Role::Length,
            Domain::Numbers(numbers),
            values.collect(),
        )
    }

    /// Makes the form's values the items of lists of that length.
    pub fn count_by(&mut self, length: PlaceId, item: &Form) {
        match item {
            Form::Record { fields, .. } => {
                fields.iter().for_each(|it| self.count_by(length, it))
            }
            Form::Fixed(_) => {}
            Form::Leaf(place)
            | Form::List { length: place, .. }
            | Form::Either { label: place, .. } => {
                self.places[*place].counter = Some(length);
            }
        }
    }

    pub fn add(
        &mut self,
        name: &str,
        role: Role,
        domain: Domain,
        mut values: Vec<(Spot, Scalar)>,
    ) -> PlaceId {
        let is_free = |name: &String| {
            !self.places.iter().any(|it| it.name.eq_ignore_ascii_case(name))
        };
        let numbered = (2..).map(|nth| format!("{name} ({nth})"));
        let name = [name.to_owned()].into_iter().chain(numbered).find(is_free);
        let mut place = Place::new(name.unwrap_or_default(), role, domain);
        values.sort_by_key(|(spot, _)| *spot);
        for (_, value) in &values {
            if place.seen.len() < MOST_SEEN && !place.seen.contains(value) {
                place.seen.push(value.clone());
            }
        }
        place.is_repeated =
            !values.iter().map(|(spot, _)| spot.example).all_unique();
        self.places.push(place);
        self.values.push(values);
        self.places.len() - 1
    }

    pub fn place_count(&self) -> usize {
        self.places.len()
    }

    pub fn finish(self) -> Rules {
        let all =
            self.values.into_iter().enumerate().flat_map(|(place, values)| {
                values
                    .into_iter()
                    .map(move |(spot, value)| (spot, Pick::new(place, value)))
            });
        let mut examples = vec![Vec::new(); self.examples];
        for (spot, pick) in
            all.sorted_by_key(|(spot, pick)| (*spot, pick.place))
        {
            examples[spot.example].push(pick);
        }
        let mut rules = Rules { places: self.places, examples };
        rules.find_links();
        rules
    }
}

pub(super) fn is_number(sample: &Sample) -> bool {
    numbers::parse(sample.text).is_some()
}

fn texts_of<'a>(samples: &[Sample<'a>]) -> Vec<&'a str> {
    samples.iter().map(|sample| sample.text).collect()
}

/// Whether they are rows of digits, and not amounts of anything.
fn are_only_digits(texts: &[&str], context: &Context) -> bool {
    let has_zero = texts.iter().any(|it| it.len() > 1 && it.starts_with('0'));
    let is_padded =
        texts.iter().map(|it| it.len()).all_equal() || context.is_part;
    let is_binary =
        texts.iter().all(|it| it.bytes().all(|digit| digit <= b'1'))
            && texts
                .iter()
                .filter(|it| it.len() > 2 && it[1..].contains('1'))
                .count()
                > 1;
    let is_stream = context.read_as == Some(ReadAs::Characters)
        && texts.iter().any(|it| it.len() > 1);
    texts.iter().all(|text| text.bytes().all(|byte| byte.is_ascii_digit()))
        && (texts.iter().any(|text| text.len() > MOST_DIGITS)
            || is_stream
            || is_binary
            || has_zero && !is_padded)
}

/// Its pieces, with each decimal such as `2.5` as one.
fn parts_of(text: &str) -> Vec<(Piece, &str)> {
    let (mut parts, mut at) = (Vec::new(), 0);
    while let Some(&(piece, run)) = pieces(&text[at..]).first() {
        let rest = &text[at..];
        let end = rest.find(|it: char| !it.is_ascii_digit() && it != '.');
        let dotted = &rest[..end.unwrap_or(rest.len())];
        let is_decimal =
            numbers::parse(dotted).is_some() && !text[..at].ends_with('.');
        let run = if is_decimal { dotted } else { run };
        parts.push((piece, run));
        at += run.len();
    }
    parts
}
