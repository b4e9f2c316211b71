//! Changes the picks of an input: beyond the rules, or towards simpler ones.

use itertools::Itertools;

use super::{Domain, Pick, PlaceId, Plan, Relation, Role, Rules, Scalar};
use crate::assignment::Sorted;

/// What no reference looks for.
const UNKNOWN_WORD: &str = "xyz";

/// An input with more picks is cut in only a few ways at a time.
const LONG: usize = 100;

impl Plan {
    /// With this value for one pick, whatever its rule says.
    pub fn forcing(&self, at: usize, value: Scalar) -> Plan {
        let mut plan = self.clone();
        plan.script[at] = Pick { value, is_forced: true, ..plan.script[at] };
        plan
    }

    fn with(&self, script: Vec<Pick>) -> Plan {
        Plan { script, seed: None, example: self.example }
    }
}

impl Rules {
    /// Values for one pick that go beyond its rule, in every way that there is.
    pub fn stretches(&self, picks: &[Pick], at: usize) -> Vec<Scalar> {
        let Pick { place, value, .. } = &picks[at];
        let rule = &self.places[*place];
        if rule.is_pinned || rule.equal_to().is_some() {
            return Vec::new();
        }
        let mut all = self.beyond_domain(*place, value);
        all.retain(|it| {
            rule.breach(it).is_some_and(|kind| !rule.forbids(kind))
        });
        let latest = |place| {
            picks[..at].iter().rfind(|it| it.place == place).map(|it| &it.value)
        };
        if rule.is_distinct || rule.sorted != Sorted::No {
            all.extend(latest(*place).cloned());
        }
        // The ends of its range may both be in the list that a function
        // searches.
        if rule.links.iter().any(|it| it.relation == Relation::Among)
            && self.places.iter().any(|it| it.role == Role::Step)
        {
            let range = rule
                .numbers()
                .into_iter()
                .flat_map(|it| it.low as i64..=it.high as i64);
            let mut others = range
                .map(|it| Scalar::Number(it as f64))
                .chain([Scalar::Text(UNKNOWN_WORD.into())]);
            all.extend(
                others.find(|it| picks.iter().all(|pick| pick.value != *it)),
            );
        }
        if !rule.links.is_empty() || rule.sorted != Sorted::No {
            all.extend(match &rule.domain {
                Domain::Numbers(numbers) => vec![
                    Scalar::Number(numbers.low),
                    Scalar::Number(numbers.high),
                ],
                _ => rule
                    .seen
                    .iter()
                    .filter(|it| *it != value)
                    .take(2)
                    .cloned()
                    .collect(),
            });
        }
        all
    }

    fn beyond_domain(&self, place: PlaceId, value: &Scalar) -> Vec<Scalar> {
        let rule = &self.places[place];
        let text = value.text().unwrap_or_default();
        let other_cases = [text.to_uppercase(), text.to_lowercase()];
        let numbers = |all: &[f64]| {
            Vec::from_iter(all.iter().copied().map(Scalar::Number))
        };
        let texts: Vec<String> = match (&rule.domain, rule.role) {
            (
                _,
                Role::TeachersLine | Role::Variant | Role::Header | Role::Step,
            ) => Vec::new(),
            (Domain::Numbers(own), Role::Length) if rule.is_fixed() => {
                return numbers(&[0.0, own.high + 1.0]);
            }
            (_, Role::Length) => return numbers(&[0.0]),
            (_, Role::Count) => {
                return numbers(&[0.0, -1.0, value.measure() + 1.0]);
            }
            (Domain::Numbers(own), _) => {
                let large = own.high.max(1.0);
                let small = [
                    value.measure() + 1.0,
                    own.rounded(own.low / 2.0),
                    1.0,
                    0.0,
                    -1.0,
                    -large,
                ];
                let mut all = numbers(
                    &[&small[..], &[2.0 * large, 10.0 * large]].concat(),
                );
                all.push(Scalar::Text(UNKNOWN_WORD.into()));
                return all;
            }
            (Domain::Choice { others, .. }, role) => {
                let unknown = match text.parse::<i64>() {
                    Ok(_) => "99",
                    Err(_) => UNKNOWN_WORD,
                };
                let unknown = (role != Role::EndMark && !rule.is_fixed())
                    .then(|| unknown.into());
                unknown
                    .into_iter()
                    .chain(other_cases)
                    .chain(others.iter().cloned())
                    .collect()
            }
            (Domain::Texts(own), _) => {
                let middle = text
                    .char_indices()
                    .nth(text.chars().count() / 2)
                    .map_or(0, |it| it.0);
                let with = |&new: &char| {
                    let new = if new == '\\' {
                        escapes(text)
                    } else {
                        new.to_string()
                    };
                    format!("{}{new}{}", &text[..middle], &text[middle..])
                };
                // An `else` for all other characters is no sign that any comes.
                let is_prose = rule.seen.iter().any(|it| {
                    it.text().is_some_and(|it| {
                        it.contains(' ') && it.contains(char::is_alphabetic)
                    })
                });
                let usual =
                    [' ', '7', ','].iter().take(if is_prose { 3 } else { 1 });
                let is_word = middle > 0 && text.contains(char::is_alphabetic);
                let new = usual
                    .chain(own.others.iter().take(6))
                    .unique()
                    .filter(|_| is_word)
                    .map(with);
                new.chain(other_cases).chain([String::new()]).collect()
            }
        };
        texts.into_iter().map(Scalar::Text).collect()
    }

    /// Plans for simpler inputs, the boldest first.
    pub fn simpler(&self, plan: &Plan, most: usize) -> Vec<Plan> {
        let picks = &plan.script;
        let is_free = |at: &usize| {
            !picks[*at].is_forced && !self.places[picks[*at].place].is_pinned
        };
        let mut scripts = self.with_fewer_items(picks);
        for at in (0..picks.len()).filter(is_free) {
            if scripts.len() >= most {
                break;
            }
            let Pick { place, value, .. } = &picks[at];
            let rule = &self.places[*place];
            let is_twin = |pick: &Pick| {
                pick.value == *value
                    && self.places[pick.place].role == rule.role
            };
            for simpler in self.simpler_values(*place, value) {
                let changed = |is_changed: &dyn Fn(usize, &Pick) -> bool| {
                    let new = |(nth, pick): (usize, &Pick)| match is_changed(
                        nth, pick,
                    ) {
                        true => Pick::new(pick.place, simpler.clone()),
                        false => pick.clone(),
                    };
                    picks.iter().enumerate().map(new).collect()
                };
                // A fault may need two values to stay equal.
                if picks[at + 1..].iter().any(is_twin) {
                    scripts.push(changed(&|_, pick| is_twin(pick)));
                }
                scripts.push(changed(&|nth, _| nth == at));
            }
        }
        scripts.into_iter().dedup().map(|script| plan.with(script)).collect()
    }

    /// A fault may need two texts to keep the same letters.
    pub fn without_a_letter(&self, plan: &Plan) -> Vec<Plan> {
        let is_free = |pick: &Pick| {
            matches!(self.places[pick.place].domain, Domain::Texts(_))
                && !pick.is_forced
        };
        let texts = plan
            .script
            .iter()
            .filter(|it| is_free(it))
            .filter_map(|it| it.value.text());
        let without = |letter: char| {
            let shorter =
                |pick: &Pick| match pick.value.text().filter(|_| is_free(pick))
                {
                    Some(text) => Pick::new(
                        pick.place,
                        Scalar::Text(text.replace(letter, "")),
                    ),
                    None => pick.clone(),
                };
            plan.with(plan.script.iter().map(shorter).collect())
        };
        texts.flat_map(str::chars).unique().map(without).collect()
    }

    fn simpler_values(&self, place: PlaceId, value: &Scalar) -> Vec<Scalar> {
        let rule = &self.places[place];
        let mut all: Vec<Scalar> = match (&rule.domain, value) {
            _ if rule.equal_to().is_some() && rule.numbers().is_some() => {
                Vec::new()
            }
            (Domain::Numbers(numbers), &Scalar::Number(number)) => {
                let least = 1_f64.max(numbers.low).min(numbers.high);
                let nearer = [
                    least,
                    least + 1.0,
                    number.abs(),
                    (number + least) / 2.0,
                    number * 0.9,
                    number - number.signum(),
                    number,
                ];
                let nearer = nearer
                    .into_iter()
                    .map(|it| it.trunc() + 0.0)
                    .chain([least]);
                let is_nearer =
                    |it: &f64| it.abs() < number.abs() || *it == -number;
                nearer.filter(is_nearer).map(Scalar::Number).collect()
            }
            (Domain::Texts(_), Scalar::Text(text)) => {
                let all: Vec<char> = text.chars().collect();
                let sizes = [all.len() / 2, 4, 3, 2, 1]
                    .into_iter()
                    .filter(|&it| it > 0 && it < all.len());
                let cuts = sizes.flat_map(|size| {
                    (0..=all.len() - size).take(24).map(move |at| (at, size))
                });
                let without = |(at, size)| {
                    String::from_iter(all[..at].iter().chain(&all[at + size..]))
                };
                cuts.map(without).unique().map(Scalar::Text).collect()
            }
            _ => Vec::new(),
        };
        all.retain(|it| it != value && rule.breach(it).is_none());
        all.dedup();
        all
    }

    /// Each without some items of a list, and with its count lowered to fit.
    fn with_fewer_items(&self, picks: &[Pick]) -> Vec<Vec<Pick>> {
        let mut all: Vec<(usize, Vec<Pick>)> = Vec::new();
        for place in picks.iter().map(|pick| pick.place).unique() {
            let rule = &self.places[place];
            let starts: Vec<usize> =
                picks.iter().positions(|pick| pick.place == place).collect();
            let halves = std::iter::successors(Some(starts.len() / 2), |it| {
                Some(it / 2)
            });
            for items in
                halves.take_while(|&items| items > 0 && !rule.is_pinned)
            {
                for first in (0..starts.len() - items)
                    .step_by(items)
                    .take(if picks.len() > LONG { 2 } else { 32 })
                {
                    let (from, to) = (starts[first], starts[first + items]);
                    let mut script = [&picks[..from], &picks[to..]].concat();
                    for counter in [rule.counter, self.count_of(place)]
                        .into_iter()
                        .flatten()
                        .dedup()
                    {
                        let count = script[..from]
                            .iter_mut()
                            .rfind(|pick| pick.place == counter);
                        count.into_iter().for_each(|it| {
                            it.value = Scalar::Number(
                                it.value.measure() - items as f64,
                            )
                        });
                    }
                    all.push((script.len(), script));
                }
            }
        }
        all.sort_by_key(|(length, _)| *length);
        all.into_iter().map(|(_, script)| script).collect()
    }
}

/// A backslash before another, and before each sign of the text.
fn escapes(text: &str) -> String {
    let signs = text.chars().filter(char::is_ascii_punctuation);
    ['\\']
        .into_iter()
        .chain(signs)
        .unique()
        .map(|it| format!("\\{it}"))
        .collect()
}
