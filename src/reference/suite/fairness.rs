//! Decides which answers of the reference a student can be held to.
//!
//! What the reference does with an input that it was not written for is an
//! accident. So an input is graded only if it keeps to the rules, or if it is
//! the mildest one that the reference has code of its own for.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::Generator;
use super::call_trials::is_naturally_empty;
use super::norms::{Norms, Oddity, output};
use crate::assignment::Beyond;
use crate::reference::layout::{Layout, Made};
use crate::reference::probe::{Compared, Trace, Watcher};
use crate::reference::rules::{
    Breach, Domain, Numbers, Pick, Place, PlaceId, Role, Rules, Scalar,
    round_limit,
};

/// A longer list is tried, but does not become usual.
const LONGEST_USUAL_LIST: f64 = 20.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Graded,
    /// Graded, and other inputs may now go as far.
    Admitted,
    /// Graded, and other inputs may now have this very value.
    AdmittedAlone,
    Offered(Beyond),
    Useless,
}

/// Something that the reference does only for some inputs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Event {
    Statement(usize),
    /// Of a comparison with a constant.
    Outcome(usize, bool),
    AtLimit(usize),
}

/// What an input has shown that none before it did.
#[derive(Default)]
struct Novelty {
    has_statement: bool,
    has_outcome: bool,

    /// Whether a counter has passed a limit, as it might from a usual value.
    has_counted_on: bool,
    /// The rest are about comparisons of the stretched value itself.
    crosses_limit: bool,
    is_at_limit: bool,
    is_looked_for: bool,
}

#[derive(Default)]
pub struct Evidence {
    /// Of the inputs that keep to the rules.
    usual: HashSet<Event>,
    stretched: BTreeMap<PlaceId, HashSet<Event>>,
}

fn events<'a>(
    trace: &'a Trace,
    watcher: &'a Watcher,
) -> impl Iterator<Item = (Event, Option<&'a Compared>)> {
    let of_comparison = |compared: &'a Compared| {
        let Compared { site, left, right } = *compared;
        let test = watcher
            .comparison(compared)
            .filter(|it| it.is_left_fixed != it.is_right_fixed)?;
        let at_limit = (test.is_threshold() && left == right)
            .then_some(Event::AtLimit(site));
        let all = [Event::Outcome(site, test.holds(left, right))]
            .into_iter()
            .chain(at_limit);
        Some(all.map(move |event| (event, Some(compared))))
    };
    let statements =
        watcher.statements(trace).map(|site| (Event::Statement(site), None));
    statements.chain(trace.compared.iter().filter_map(of_comparison).flatten())
}

/// The verdict on an input that breaks no rule.
pub fn within_rules(
    made: &Made,
    layout: &Layout,
    norms: &Norms,
    watcher: &Watcher,
) -> Verdict {
    let rules = &layout.rules;
    let is_new = |Pick { place, value, .. }: &Pick| {
        let rule = &rules.places[*place];
        !rule.is_corrected
            && match &rule.domain {
                Domain::Numbers(it) => {
                    !(it.least..=it.most).contains(&value.measure())
                }
                Domain::Texts(it) => {
                    it.has_form() && !rule.seen.contains(value)
                }
                Domain::Choice { .. } => false,
            }
    };
    let is_refused = made.was_refused
        || norms.gives_up(&made.trace, watcher)
        || norms.is_refusal(&made.trace, watcher)
            && made.plan.script.iter().any(is_new);
    match norms.oddity(made) {
        Some(Oddity::Useless) => Verdict::Useless,
        _ if !made.teachers.is_empty() => Verdict::Graded,
        Some(Oddity::Offered(kind)) => Verdict::Offered(kind),
        None if is_refused => Verdict::Offered(Beyond::NewErrors),
        None if layout.calls().is_some_and(|it| {
            it.has_zero_divisor(&made.plan.script, rules)
        }) =>
        {
            Verdict::Offered(Beyond::Zero)
        }
        None if norms.is_unusually_negative(made, watcher) => {
            Verdict::Offered(Beyond::NegativeResults)
        }
        None if needs_two_items(made, rules, norms) => {
            Verdict::Offered(Beyond::SmallerNumbers)
        }
        None => Verdict::Graded,
    }
}

/// With one item there are no neighbours to compare, so the reference skips
/// some of its work, and prints the value that it started from.
fn needs_two_items(made: &Made, rules: &Rules, norms: &Norms) -> bool {
    let is_one = |Pick { place, value, .. }: &Pick| {
        let rule = &rules.places[*place];
        rule.counts()
            && !rule.is_corrected
            && value.measure() == 1.0
            && rule.numbers().is_some_and(|it| it.least > 1.0)
    };
    let is_typed = |number: f64| {
        made.plan.script.iter().any(|it| it.value.number() == Some(number))
    };
    let is_start = |word: &str| {
        word.parse().is_ok_and(|it: f64| it <= 0.0 && !is_typed(it))
    };
    made.plan.script.iter().any(is_one)
        && output(&made.trace.run).split_whitespace().any(is_start)
        && norms.skips_usual_work(&made.trace)
}

impl Evidence {
    pub fn add_usual(&mut self, trace: &Trace, watcher: &Watcher) {
        self.usual.extend(events(trace, watcher).map(|(event, _)| event));
    }

    /// The mildest inputs must come first.
    pub fn weigh(
        &mut self,
        made: &Made,
        breach: &Breach,
        generator: &Generator,
    ) -> Verdict {
        let Generator { watcher, norms, .. } = generator;
        let oddity = norms.oddity(made);
        if oddity == Some(Oddity::Useless) {
            return Verdict::Useless;
        }
        let novelty = self.novelty(made, breach, watcher);
        let is_plain = oddity.is_none()
            || oddity == Some(Oddity::Offered(Beyond::NewErrors))
                && novelty.is_looked_for;
        let verdict = match breach.kind {
            kind if generator.accepts(kind) => Some(Verdict::Admitted),
            _ if !is_plain
                || made.was_refused
                || norms.gives_up(&made.trace, watcher) =>
            {
                None
            }
            _ if is_naturally_empty(made, breach, generator) => {
                Some(match breach.kind {
                    Beyond::NoItems => Verdict::AdmittedAlone,
                    _ => Verdict::Admitted,
                })
            }
            _ if breach.value.number().is_some() && is_of_size(breach.kind) => {
                for_number(made, breach, &novelty, generator)
            }
            _ => for_other(made, breach, &novelty, generator),
        };
        verdict.unwrap_or(Verdict::Offered(breach.kind))
    }

    fn novelty(
        &mut self,
        made: &Made,
        breach: &Breach,
        watcher: &Watcher,
    ) -> Novelty {
        let known = self.stretched.entry(breach.place).or_default();
        let mut novelty = Novelty::default();
        let is_own = |it: &&Compared| {
            let test =
                watcher.comparison(it).is_some_and(|it| it.is_left_fixed);
            breach.value.number().is_some_and(|own| {
                is_about(own, if test { it.right } else { it.left })
            })
        };
        for (event, compared) in events(&made.trace, watcher) {
            if self.usual.contains(&event) || !known.insert(event) {
                continue;
            }
            let test = compared.and_then(|it| watcher.comparison(it));
            novelty.has_counted_on |= test.is_some_and(|it| it.has_counter)
                && matches!(event, Event::Outcome(..));
            let own =
                compared.filter(is_own).and_then(|it| watcher.comparison(it));
            match (event, own) {
                (Event::Statement(_), _) => novelty.has_statement = true,
                (Event::Outcome(..), None) => novelty.has_outcome = true,
                (Event::Outcome(..), Some(test)) if test.is_threshold() => {
                    novelty.crosses_limit = true
                }
                (Event::Outcome(..), Some(_)) => novelty.is_looked_for = true,
                (Event::AtLimit(_), own) => {
                    novelty.is_at_limit |= own.is_some()
                }
            }
        }
        novelty.is_looked_for &= !novelty.crosses_limit;
        novelty
    }
}

/// A `float` holds a value only nearly.
pub fn is_about(one: f64, other: f64) -> bool {
    (one - other).abs() <= 2e-7 * one.abs().min(1e5)
}

fn is_of_size(kind: Beyond) -> bool {
    use Beyond::{
        LargerNumbers, NegativeNumbers, NoItems, SmallerNumbers, Zero,
    };
    matches!(
        kind,
        SmallerNumbers | Zero | NegativeNumbers | LargerNumbers | NoItems
    )
}

fn for_number(
    made: &Made,
    breach: &Breach,
    novelty: &Novelty,
    generator: &Generator,
) -> Option<Verdict> {
    let Generator { watcher, norms, .. } = generator;
    let (place, number) =
        (&generator.layout.rules.places[breach.place], breach.value.measure());
    let is_ordinary = number > 0.0
        && !place.counts()
        && number <= round_limit(place.numbers()?.most);
    let is_quiet = !norms.says_something_new(&made.trace, watcher);
    // `if (b == 0)` is a case of the task, and `if (n <= 0)` may be only care.
    let is_a_case = novelty.is_looked_for
        || place.role == Role::Length && novelty.has_statement;
    if is_a_case && (novelty.has_statement || number > 0.0) {
        return Some(Verdict::AdmittedAlone);
    } else if norms.is_refusal(&made.trace, watcher)
        || novelty.has_counted_on && !place.counts()
    {
        return None;
    } else if novelty.crosses_limit || novelty.is_at_limit {
        let is_meant =
            is_quiet || is_ordinary || is_used(made, breach, place, generator);
        let is_usual = !place.counts() || number <= LONGEST_USUAL_LIST;
        return is_meant.then_some(if is_usual {
            Verdict::Admitted
        } else {
            Verdict::Graded
        });
    }
    let is_new = novelty.has_statement || novelty.has_outcome && is_quiet;
    if is_quiet
        && is_new_multiple(number, place.numbers()?, &watcher.literals.divisors)
    {
        return Some(Verdict::AdmittedAlone);
    }
    // Any other such value may be fair only in this company.
    (number > 0.0 && is_new && (is_quiet || is_ordinary))
        .then_some(Verdict::Graded)
}

/// Whether a large number, just beside the range, is a multiple of other
/// divisors of the reference's than any number that is allowed so far.
fn is_new_multiple(
    number: f64,
    numbers: &Numbers,
    divisors: &BTreeSet<u64>,
) -> bool {
    const SMALLEST: f64 = 1000.0;
    let dividing = |number: f64| {
        divisors.iter().filter(move |&&it| number % it as f64 == 0.0)
    };
    let is_near = (0.9 * numbers.low..=1.1 * numbers.high).contains(&number);
    dividing(number).next_back().is_some_and(|&step| {
        let first = (numbers.low / step as f64).ceil();
        let multiples =
            (0..100).map(|nth| (first + f64::from(nth)) * step as f64);
        let mut allowed = multiples
            .take_while(|&it| it <= numbers.high)
            .chain(numbers.extra.iter().copied());
        number >= SMALLEST
            && is_near
            && !allowed.any(|it| dividing(it).eq(dividing(number)))
    })
}

/// Whether the usual part of the answer depends on the value. If it does not,
/// the new part is a complaint about it.
fn is_used(
    made: &Made,
    breach: &Breach,
    place: &Place,
    generator: &Generator,
) -> bool {
    let number = breach.value.measure();
    let further =
        if number > 0.0 { 2.0 * number + 1.0 } else { 2.0 * number - 7.0 };
    let lines = |made: &Made| {
        generator.norms.usual_lines(&made.trace, generator.watcher)
    };
    !place.counts()
        && generator
            .make(&made.plan.forcing(breach.at, Scalar::Number(further)))
            .is_ok_and(|it| lines(&it) != lines(made))
}

fn for_other(
    made: &Made,
    breach: &Breach,
    novelty: &Novelty,
    generator: &Generator,
) -> Option<Verdict> {
    let Generator { watcher, norms, .. } = generator;
    let place = &generator.layout.rules.places[breach.place];
    let is_quiet = !norms.says_something_new(&made.trace, watcher);
    let is_text = matches!(place.domain, Domain::Texts(_));
    let verdict = match breach.kind {
        Beyond::OtherOrder if is_quiet => Verdict::Admitted,
        Beyond::OtherOrder if !norms.is_refusal(&made.trace, watcher) => {
            Verdict::Graded
        }
        Beyond::Unlisted if leaves_text_alone(made) => {
            return Some(Verdict::Admitted);
        }
        Beyond::Unlisted | Beyond::RepeatedKeys => Verdict::Admitted,
        // Nothing shows what follows a command that no example has.
        Beyond::NewWords if place.role == Role::Value => Verdict::Admitted,
        Beyond::LetterCase | Beyond::NewCharacters if is_text && is_quiet => {
            Verdict::Admitted
        }
        // Only the handout could say how far a program must go with the rest.
        _ => return None,
    };
    novelty.has_statement.then_some(verdict)
}

/// Where what is looked for is not in a text, there is nothing to do to it.
fn leaves_text_alone(made: &Made) -> bool {
    let answer = made.trace.run.last_printed().trim_end();
    let mut texts =
        made.plan.script.iter().filter_map(|pick| pick.value.text());
    texts.next().is_some_and(|text| text.len() > 1 && answer.ends_with(text))
}
