//! Finds what the examples have in common, by reading all of them in step.
//!
//! Lines, the fields of a line and the words of a field are read by the same
//! rules. At each point, what comes next is a list that an earlier number
//! counts, or a list of any length, or a single unit. A reading stands only if
//! it brings every example to its end.

use std::cell::Cell;
use std::collections::BTreeMap;

use super::token::{self, Class};
use super::tree::{List, Part, Slot};
use super::unit::{Level, Unit, Vocabulary};

/// Bounds the search in an input that fits no rule.
const MOST_STEPS: usize = 3000;
const LONGEST_ITEM: usize = 4;
/// Lines before a list, and in a text that has none.
const MOST_SINGLES: usize = 60;
const MOST_COUNTS: usize = 6;
/// Where nothing is understood, such a number may be a count or a choice.
const SMALL: usize = 20;

/// What is left to read of one example.
#[derive(Clone)]
pub struct Rest<'a> {
    units: Vec<Unit<'a>>,
    /// The whole numbers so far, any of which may be a count.
    numbers: Vec<(Slot, usize)>,
}

/// The parts of each example.
type Reading = Vec<Vec<Part>>;

#[derive(Clone, Copy)]
struct Place<'a> {
    slot: &'a str,
    level: Level,
    /// How many units and lists come before.
    index: usize,
    may_be_free: bool,
}

pub struct Reader<'a> {
    words: &'a Vocabulary<'a>,
    steps: Cell<usize>,
}

impl<'a> Rest<'a> {
    pub fn new(units: Vec<Unit<'a>>) -> Rest<'a> {
        Rest { units, numbers: Vec::new() }
    }

    fn with(&self, units: &[Unit<'a>]) -> Rest<'a> {
        Rest { units: units.to_vec(), numbers: self.numbers.clone() }
    }

    fn number(&self, slot: &str) -> Option<usize> {
        self.numbers.iter().rfind(|it| it.0 == slot).map(|it| it.1)
    }

    fn note_numbers(&mut self, part: &Part) {
        match part {
            Part::Value(slot, text) => {
                self.numbers.extend(text.parse().map(|it| (slot.clone(), it)));
            }
            Part::List(_) => {}
            _ => part.children().for_each(|it| self.note_numbers(it)),
        }
    }
}

impl Place<'_> {
    fn own_slot(&self) -> Slot {
        format!("{}/{}", self.slot, self.index)
    }

    fn next(self) -> Self {
        Place { index: self.index + 1, ..self }
    }
}

impl<'a> Reader<'a> {
    pub fn new(words: &'a Vocabulary<'a>) -> Reader<'a> {
        Reader { words, steps: Cell::new(0) }
    }

    /// Never fails: what is not understood keeps its form.
    pub fn read(&self, all: &[Rest], slot: &str, level: Level) -> Reading {
        if let Some(reading) = self.by_command(all, slot, level) {
            return reading;
        }
        let place = Place { slot, level, index: 0, may_be_free: true };
        let attempt = |all: &[Rest]| {
            let outer = self.steps.replace(0);
            let reading = self.sequence(all, place);
            self.steps.set(outer);
            reading
        };
        let without_one = |odd: usize| {
            let mut reading =
                attempt(&[&all[..odd], &all[odd + 1..]].concat())?;
            reading.insert(odd, self.by_form(&all[odd], slot, level));
            Some(reading)
        };
        let odd_ones = if (3..=8).contains(&all.len()) { all.len() } else { 0 };
        (attempt(all).or_else(|| (0..odd_ones).find_map(without_one)))
            .unwrap_or_else(|| {
                all.iter().map(|it| self.by_form(it, slot, level)).collect()
            })
    }

    /// `add 3` and `list` are each read with their like.
    fn by_command(
        &self,
        all: &[Rest],
        slot: &str,
        level: Level,
    ) -> Option<Reading> {
        let firsts: Vec<_> = all.iter().map(|it| it.units.first()).collect();
        let is_choice = |it: &Option<&Unit>| {
            it.is_some_and(|it| self.words.is_choice(it.text))
        };
        let is_menu = firsts.iter().all(is_choice) && lengths_differ(all);
        let commands =
            firsts.iter().flatten().filter(|it| self.words.is_command(it.text));
        let are_most = commands.count() * 2 >= all.len();
        let command = |rest: &Rest| {
            let first = rest.units.first()?.text;
            let is_like_the_rest =
                are_most && Class::of(first) == Class::Letters;
            (is_menu || is_like_the_rest || self.words.is_command(first))
                .then(|| first.to_owned())
        };
        let has_operands = all.iter().any(|it| it.units.len() > 1);
        if level.is_lines() || !has_operands {
            return None;
        }
        all.iter().find_map(command)?;
        Some(in_groups(all, command, |command, group| {
            let Some(command) = command else {
                return self.read(group, slot, level);
            };
            let after: Vec<_> =
                group.iter().map(|it| it.with(&it.units[1..])).collect();
            let reading =
                self.read(&after, &format!("{slot}:{command}"), level);
            joined(
                vec![vec![Part::Text(command.clone())]; group.len()],
                reading,
            )
        }))
    }

    fn by_form(&self, rest: &Rest, slot: &str, level: Level) -> Vec<Part> {
        let is_small = |it: &str| it.parse().is_ok_and(|it: usize| it <= SMALL);
        let form: Vec<_> =
            rest.units.iter().map(|it| Class::of(it.text)).collect();
        let part = |(at, unit): (usize, &Unit)| {
            let (slot, is_kept) = match level.is_lines() {
                true => (
                    format!("{slot}?{:?}", self.words.form(unit, level)),
                    unit.text.split(' ').all(is_small),
                ),
                false => (
                    format!("{slot}?{form:?}{at}"),
                    at == 0 && is_small(unit.text),
                ),
            };
            match is_kept {
                true => unit.as_text(),
                false => {
                    self.alike(&[rest.with(&[*unit])], &slot, level).remove(0)
                }
            }
        };
        rest.units.iter().enumerate().map(part).collect()
    }

    fn sequence(&self, all: &[Rest], place: Place) -> Option<Reading> {
        self.steps.set(self.steps.get() + 1);
        if all.iter().all(|it| it.units.is_empty()) {
            return Some(vec![Vec::new(); all.len()]);
        } else if self.steps.get() > MOST_STEPS || place.index > MOST_SINGLES {
            return None;
        }
        if let Some(reading) = self.counted_list(all, place) {
            return Some(reading);
        }
        let fixed = self.single(all, Place { may_be_free: false, ..place });
        let has_list = |reading: &Reading| {
            reading[0].iter().any(|it| matches!(it, Part::List(_)))
        };
        let is_open_ended =
            place.level.is_open_ended(self.words, &all[0].units);
        if !place.may_be_free
            || fixed.as_ref().is_some_and(|it| has_list(it) || !is_open_ended)
        {
            return fixed;
        }
        self.free_list(all, place).or_else(|| self.single(all, place)).or(fixed)
    }

    fn single<'u>(&self, all: &[Rest<'u>], place: Place) -> Option<Reading> {
        let heads: Option<Vec<Rest>> =
            all.iter().map(|it| Some(it.with(it.units.get(..1)?))).collect();
        let parts = self.alike(&heads?, &place.own_slot(), place.level);
        let after = |(rest, part): (&Rest<'u>, &Part)| {
            let mut rest = rest.with(&rest.units[1..]);
            rest.note_numbers(part);
            rest
        };
        let rests: Vec<_> = all.iter().zip(&parts).map(after).collect();
        let reading = self.sequence(&rests, place.next())?;
        Some(joined(parts.into_iter().map(|it| vec![it]).collect(), reading))
    }

    /// Of the ways to read one, that which leaves the fewest lengths to chance.
    fn counted_list(&self, all: &[Rest], place: Place) -> Option<Reading> {
        let counts = all[0].numbers.iter().rev().take(MOST_COUNTS);
        let ways = counts.flat_map(|(count, _)| {
            (1..=LONGEST_ITEM)
                .filter_map(|it| self.counted_by(all, count, it, place))
        });
        ways.min_by_key(|reading| {
            reading.iter().flatten().map(Part::free_lists).sum::<usize>()
        })
    }

    /// `length` is the number of units in an item.
    fn counted_by(
        &self,
        all: &[Rest],
        count: &Slot,
        length: usize,
        place: Place,
    ) -> Option<Reading> {
        let (mut items, mut rests) = (Vec::new(), Vec::new());
        for rest in all {
            let end = rest.number(count)?.checked_mul(length)?;
            let (own, after) = rest.units.split_at_checked(end)?;
            items.push(Vec::from_iter(
                own.chunks(length).map(|it| rest.with(it)),
            ));
            rests.push(rest.with(after));
        }
        // A count that never changes may match by chance.
        let is_sure = items.iter().any(|it| it.len() != items[0].len())
            || items[0].len() > 1 && rests.iter().all(|it| it.units.is_empty());
        if !is_sure || !self.are_items(&items, place.level) {
            return None;
        }
        let form = |rest: &Rest| {
            Some(self.words.form(rest.units.first()?, place.level))
        };
        let is_other = rests.iter().find_map(form)
            != items.iter().flatten().find_map(form);
        let may_be_free = place.may_be_free && is_other;
        let after =
            self.sequence(&rests, Place { may_be_free, ..place.next() })?;
        Some(joined(self.lists(&items, Some(count), place), after))
    }

    fn free_list(&self, all: &[Rest], place: Place) -> Option<Reading> {
        let units: Vec<&[Unit]> = all.iter().map(|it| &it.units[..]).collect();
        if self.words.starts_with_heading(&units, place.level) {
            return None;
        }
        let tail = self.words.tail(&units, place.level)?;
        let bodies: Vec<_> =
            units.iter().map(|it| &it[..it.len() - tail]).collect();
        let items = self.items_of(all, &bodies, place.level)?;
        let lists = self.lists(&items, None, place);
        if tail == 0 {
            return Some(lists);
        }
        let tails = units.iter().map(|it| &it[it.len() - tail..]);
        let marks = tails.clone().map(|it| vec![it[0].as_text()]).collect();
        let rests: Vec<_> = all
            .iter()
            .zip(tails)
            .map(|(rest, it)| rest.with(&it[1..]))
            .collect();
        let after = self.sequence(&rests, place.next())?;
        Some(joined(joined(lists, marks), after))
    }

    /// Items of equal length, or else one for each command with its lines.
    fn items_of<'u>(
        &self,
        all: &[Rest<'u>],
        bodies: &[&[Unit<'u>]],
        level: Level,
    ) -> Option<Vec<Vec<Rest<'u>>>> {
        let first = bodies.iter().find_map(|it| it.first())?;
        let cut = |chunks: &dyn Fn(&[Unit<'u>]) -> Vec<Vec<Unit<'u>>>| {
            let items = |(rest, body): (&Rest<'u>, &&[Unit<'u>])| {
                chunks(body).iter().map(|it| rest.with(it)).collect::<Vec<_>>()
            };
            all.iter().zip(bodies).map(items).collect::<Vec<_>>()
        };
        let even = (1..=LONGEST_ITEM)
            .filter(|length| bodies.iter().all(|it| it.len() % length == 0))
            .map(|length| {
                cut(&|it| it.chunks(length).map(Vec::from).collect())
            });
        let starts = |unit: &Unit| self.words.starts_command(unit, first);
        let commands = || {
            let items = cut(&|it| {
                it.chunk_by(|_, it| !starts(it)).map(Vec::from).collect()
            });
            let heads = || items.iter().flatten().map(|it| &it.units[0]);
            let has_operands =
                items.iter().flatten().any(|it| it.units.len() > 1);
            (level.is_lines() && has_operands && heads().all(starts))
                .then_some(items)
        };
        let mut even = even.filter(|items| self.are_items(items, level));
        even.next().or_else(commands)
    }

    fn are_items(&self, items: &[Vec<Rest>], level: Level) -> bool {
        let all = || items.iter().flatten();
        let length = all().next().map_or(0, |it| it.units.len());
        length > 0
            && (0..length).all(|at| {
                let units: Vec<_> = all().map(|it| it.units[at]).collect();
                self.words.are_alike(&units, level)
            })
    }

    fn lists(
        &self,
        items: &[Vec<Rest>],
        count: Option<&Slot>,
        place: Place,
    ) -> Reading {
        let (slot, all) = (place.own_slot(), items.concat());
        let prompts = |it: &Rest| -> Vec<String> {
            it.units.iter().map(|unit| unit.prompt.into()).collect()
        };
        let are_commands = all.iter().any(|it| prompts(it) != prompts(&all[0]))
            || place.level.is_lines()
                && all.iter().all(|it| self.words.is_command(it.units[0].text));
        // What follows a choice from a menu depends on that choice.
        let kind = |it: &Rest| {
            let first = it.units[0].text;
            let choice = are_commands && !first.contains(' ');
            (choice.then(|| first.to_owned()), prompts(it))
        };
        let mut read = in_groups(&all, kind, |(choice, prompts), group| {
            let slot = format!("{slot}*{choice:?}{}", prompts.len());
            let inner =
                Place { slot: &slot, index: 0, may_be_free: false, ..place };
            let mut reading = self.item(group, inner);
            for (parts, rest) in
                reading.iter_mut().zip(group).filter(|_| choice.is_some())
            {
                parts[0] = rest.units[0].as_text();
            }
            reading
        })
        .into_iter();
        let list = |own: &Vec<Rest>| {
            let items = read.by_ref().take(own.len()).collect();
            vec![Part::List(List {
                slot: slot.clone(),
                count: count.cloned(),
                items,
            })]
        };
        items.iter().map(list).collect()
    }

    /// Items that have the same number of units.
    fn item(&self, group: &[Rest], place: Place) -> Reading {
        let (mut rests, mut reading) =
            (group.to_vec(), vec![Vec::new(); group.len()]);
        for index in 0..group[0].units.len() {
            let units: Vec<_> = rests
                .iter()
                .map(|it| it.with(&it.units[index..=index]))
                .collect();
            let parts = self.alike(
                &units,
                &Place { index, ..place }.own_slot(),
                place.level,
            );
            for ((rest, own), part) in
                rests.iter_mut().zip(&mut reading).zip(parts)
            {
                rest.note_numbers(&part);
                own.push(part);
            }
        }
        reading
    }

    /// Units that stand in one place, one from each example or item.
    fn alike(&self, all: &[Rest], slot: &str, level: Level) -> Vec<Part> {
        let texts: Vec<&str> = all.iter().map(|it| it.units[0].text).collect();
        let quoted: Option<Vec<&str>> =
            texts.iter().map(|it| token::unquoted(it)).collect();
        if all.iter().all(|it| self.words.is_fixed(&it.units[0])) {
            return all.iter().map(|it| it.units[0].as_text()).collect();
        } else if let Some(inner) = level.inside(&texts) {
            return self.rows(all, &texts, slot, inner);
        }
        let Some(quoted) = quoted else { return token::parse(&texts, slot) };
        let quote = || Part::Text("\"".into());
        let rows = self.rows(all, &quoted, slot, Level::Words).into_iter();
        rows.map(|row| Part::row("", vec![quote(), row, quote()])).collect()
    }

    fn rows<'u>(
        &self,
        all: &[Rest],
        texts: &[&'u str],
        slot: &str,
        level: Level,
    ) -> Vec<Part> {
        let separator = level.separator();
        let words = texts.iter().map(|it| it.trim_end_matches(' '));
        let split = |(rest, text): (&Rest, &'u str)| {
            let units =
                token::split(text, separator).into_iter().map(Unit::bare);
            Rest { units: units.collect(), numbers: rest.numbers.clone() }
        };
        let rests: Vec<_> = all.iter().zip(words.clone()).map(split).collect();
        let row = |(at, (cells, words)): (usize, (Vec<Part>, &str))| {
            let end = Part::Text(texts[at][words.len()..].into());
            Part::Row {
                separator: "",
                cells: vec![Part::row(separator, cells), end],
                prompt: all[at].units[0].prompt.into(),
            }
        };
        let reading = self.read(&rests, slot, level).into_iter();
        reading.zip(words).enumerate().map(row).collect()
    }
}

fn lengths_differ(all: &[Rest]) -> bool {
    all.iter().any(|it| it.units.len() != all[0].units.len())
}

fn joined(starts: Reading, ends: Reading) -> Reading {
    starts
        .into_iter()
        .zip(ends)
        .map(|(start, end)| [start, end].concat())
        .collect()
}

/// Reads each group of examples apart, and keeps their order.
fn in_groups<'u, Key: Ord>(
    all: &[Rest<'u>],
    key: impl Fn(&Rest<'u>) -> Key,
    read: impl Fn(&Key, &[Rest<'u>]) -> Reading,
) -> Reading {
    let mut groups: BTreeMap<Key, Vec<usize>> = BTreeMap::new();
    for (at, rest) in all.iter().enumerate() {
        groups.entry(key(rest)).or_default().push(at);
    }
    let mut reading = vec![Vec::new(); all.len()];
    for (key, members) in groups {
        let group: Vec<_> = members.iter().map(|&at| all[at].clone()).collect();
        for (at, parts) in members.into_iter().zip(read(&key, &group)) {
            reading[at] = parts;
        }
    }
    reading
}
