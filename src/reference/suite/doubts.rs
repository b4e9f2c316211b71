//! Finds the fair inputs whose answers are still open: where the reference
//! names one of two equal items, or where rounding errors decide.
//!
//! Each doubt is a change that makes no difference to any example. If it makes
//! one to another input, the examples do not settle that input's answer.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Generator;
use super::fairness::{Verdict, is_about};
use super::norms::output;
use super::trials::{LONGEST_RETYPED, exactly};
use crate::assignment::{Beyond, Ties};
use crate::reference::layout::{Layout, Made};
use crate::reference::probe::{Compared, Probe};
use crate::reference::rules::{
    Pick, PlaceId, Plan, Role, Rules, Scalar, are_distinct,
};

/// A little more than what a `float` is off by.
const NUDGE: f64 = 1.2e-7;
const TRIES_FOR_A_TIE: usize = 16;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Doubts {
    /// How much of each example's answer stays if its lists are turned round.
    reversal: Option<View>,
    /// Whether the answers stay if the decimals are a little off.
    bears_nudge: bool,
    /// The mutants that take the other of two equal items, and that no example
    /// tells from the reference.
    other_item: BTreeSet<usize>,
    /// The columns in which the examples have no equal values, once some tie is
    /// found open. A handout that names a winner mostly rules out all ties.
    untied: Vec<PlaceId>,
    /// Whether a library picks one of equal extremes, which no example has.
    locates_extreme: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum View {
    Whole,
    LinesInAnyOrder,
    LastLine,
}

impl View {
    fn is_same(self, one: &Made, other: &Made) -> bool {
        let lines = |made: &Made| {
            Vec::from_iter(
                output(&made.trace.run).trim_end().lines().map(String::from),
            )
        };
        match self {
            View::Whole
                if !one.given.setup.kind().is_console()
                    && lines(one) == lines(other) =>
            {
                true
            }
            View::Whole => one.trace.run.has_output_of(&other.trace.run),
            View::LinesInAnyOrder => {
                lines(one).iter().sorted().eq(lines(other).iter().sorted())
            }
            View::LastLine => lines(one).last() == lines(other).last(),
        }
    }
}

impl Doubts {
    pub fn of(examples: &[Made], generator: &Generator) -> Doubts {
        let rules = &generator.layout.rules;
        let short = Vec::from_iter(
            examples
                .iter()
                .filter(|it| it.plan.script.len() <= LONGEST_RETYPED),
        );
        let twins = |change: &dyn Fn(&Made) -> Option<Plan>| {
            let changed = short
                .iter()
                .filter_map(|&example| Some((example, change(example)?)));
            changed
                .map(|(example, plan)| {
                    Some((example, generator.make(&plan).ok()?))
                })
                .collect::<Option<Vec<_>>>()
        };
        let holds = |twins: &Option<Vec<(&Made, Made)>>, view: View| {
            twins.as_ref().is_some_and(|all| {
                all.iter().all(|(one, other)| view.is_same(one, other))
            })
        };
        let mut doubts = Doubts {
            bears_nudge: holds(&twins(&nudged), View::Whole),
            ..Doubts::default()
        };
        if generator.accepts(Beyond::Ties)
            || rules.places.iter().any(|it| it.ties == Some(Ties::AsReference))
        {
            return doubts;
        }
        doubts.locates_extreme =
            !examples.iter().any(|it| has_equal_extremes(it, generator));
        let turned = twins(&|made| reversed(made, &generator.layout));
        // Commands are meant to depend on their order.
        let is_command = |place: PlaceId| {
            let own = &rules.places[place];
            let is_chosen = own.role == Role::Value
                && own.words().len() > 1
                && own.counter.is_some();
            own.role == Role::Command
                || is_chosen && rules.row(place).len() == 1
        };
        let has_commands = (0..rules.places.len()).any(is_command);
        let is_telling = !has_commands
            && turned
                .iter()
                .flatten()
                .any(|(example, _)| names_an_item(example));
        // The lines of calls are the answers to different questions.
        let views = [View::Whole, View::LinesInAnyOrder, View::LastLine];
        let views = views
            .into_iter()
            .take(if generator.layout.calls().is_some() { 1 } else { 3 });
        doubts.reversal =
            views.into_iter().find(|&view| is_telling && holds(&turned, view));
        let sites =
            generator.watcher.sites.iter().filter_map(|site| {
                match site.probe {
                    Probe::Comparison(test) => test.other_item,
                    Probe::Statement | Probe::Mutant(_) => None,
                }
            });
        doubts.other_item = sites
            .filter(|&it| {
                !examples.iter().any(|example| has_tie(example, it, generator))
            })
            .collect();
        doubts
    }

    /// Tries the first inputs that have equal values in some column.
    pub fn look_for_ties(&mut self, fair: &[Made], generator: &Generator) {
        let rules = &generator.layout.rules;
        let is_column = |&place: &PlaceId| {
            let rule = &rules.places[place];
            rule.role == Role::Value
                && rule.numbers().is_some()
                && rules
                    .row(place)
                    .iter()
                    .any(|&it| rules.places[it].numbers().is_none())
                && !rules
                    .examples
                    .iter()
                    .any(|picks| has_equals(picks, place, rules))
        };
        let columns: Vec<PlaceId> =
            (0..rules.places.len()).filter(is_column).collect();
        let tied = fair.iter().filter(|made| {
            columns.iter().any(|&it| has_equals(&made.plan.script, it, rules))
        });
        if tied.take(TRIES_FOR_A_TIE).any(|made| {
            self.weigh(made, generator) == Verdict::Offered(Beyond::Ties)
        }) {
            self.untied = columns;
        }
    }

    pub fn weigh(&self, made: &Made, generator: &Generator) -> Verdict {
        let rules = &generator.layout.rules;
        let changes = |plan: Option<Plan>, view: View| {
            plan.is_some_and(|plan| {
                !generator
                    .make(&plan)
                    .is_ok_and(|twin| view.is_same(made, &twin))
            })
        };
        let is_tied =
            |place: PlaceId| has_equals(&made.plan.script, place, rules);
        let is_open = |place: PlaceId| {
            rules.places[place].ties == Some(Ties::Open) && is_tied(place)
        };
        if !made.teachers.is_empty() {
            Verdict::Graded
        } else if made.trace.compared.iter().any(is_close_call)
            || self.bears_nudge && changes(nudged(made), View::Whole)
            || (0..rules.places.len()).any(is_open)
        {
            Verdict::Useless
        } else if self.locates_extreme && has_equal_extremes(made, generator)
            || self
                .other_item
                .iter()
                .any(|&mutant| has_tie(made, mutant, generator))
            || self.reversal.is_some_and(|view| {
                changes(reversed(made, &generator.layout), view)
            })
        {
            Verdict::Offered(Beyond::Ties)
        } else if self.untied.iter().copied().any(is_tied) {
            Verdict::Useless
        } else {
            Verdict::Graded
        }
    }
}

fn has_equal_extremes(made: &Made, generator: &Generator) -> bool {
    let rules = &generator.layout.rules;
    let columns = (0..rules.places.len()).filter(|&it| {
        rules.places[it].role == Role::Value
            && rules.places[it].numbers().is_some()
    });
    let mut lists = columns.flat_map(|it| {
        Rules::lists(&made.plan.script, it, rules.places[it].counter)
    });
    lists.any(|list| {
        let sorted = list
            .iter()
            .map(|it| it.measure())
            .sorted_by(f64::total_cmp)
            .collect_vec();
        let locates = |extreme| generator.watcher.literals.locates(extreme);
        let is_tie =
            |pair: Option<&[f64]>| pair.is_some_and(|it| it[0] == it[1]);
        locates("min") && is_tie(sorted.windows(2).next())
            || locates("max") && is_tie(sorted.windows(2).next_back())
    })
}

fn has_equals(picks: &[Pick], place: PlaceId, rules: &Rules) -> bool {
    !are_distinct(&Rules::lists(picks, place, rules.places[place].counter))
}

/// Another way to work the operands out might put them the other way round.
fn is_close_call(&Compared { left, right, .. }: &Compared) -> bool {
    left != right && (is_about(left, right) || (left - right).abs() < 1e-9)
}

/// Whether the mutant meets two equal items, and then answers otherwise.
fn has_tie(made: &Made, mutant: usize, generator: &Generator) -> bool {
    let is_tie = |it: &Compared| {
        it.left == it.right
            && generator
                .watcher
                .comparison(it)
                .is_some_and(|test| test.other_item == Some(mutant))
    };
    made.trace.compared.iter().any(is_tie)
        && generator.tells_apart(made, mutant)
}

fn names_an_item(example: &Made) -> bool {
    let answer = output(&example.trace.run);
    let words = |text: &str| {
        BTreeSet::from_iter(
            text.split(|it: char| !it.is_alphanumeric()).map(str::to_lowercase),
        )
    };
    let typed = example.given.texts().join(" ");
    let is_typed = |word: &String| {
        word.len() == 1 && typed.contains(word) || words(&typed).contains(word)
    };
    words(&answer).iter().any(|word| !word.is_empty() && is_typed(word))
}

/// With the items of each list in the opposite order, or else those of a text.
fn reversed(made: &Made, layout: &Layout) -> Option<Plan> {
    let rules = &layout.rules;
    let mut plan = exactly(made);
    let is_item = |pick: &Pick| {
        let rule = &rules.places[pick.place];
        rule.role != Role::EndMark
            && (rule.is_repeated || rule.counter.is_some())
    };
    // Each place has a queue of its own, so this turns every list round.
    let turned = |picks: &[Pick]| {
        let (items, others): (Vec<Pick>, Vec<Pick>) =
            picks.iter().cloned().partition(is_item);
        others.into_iter().chain(items.into_iter().rev())
    };
    plan.script = match layout.calls() {
        Some(calls) => calls.steps_in(&plan.script).flat_map(turned).collect(),
        None => turned(&plan.script).collect(),
    };
    if let [Pick { value: Scalar::Text(text), .. }] = &mut plan.script[..] {
        *text = match text.contains(' ') {
            true => text.rsplit(' ').join(" "),
            false => text.chars().rev().collect(),
        };
    }
    let by_place = |plan: &Plan| {
        plan.script
            .iter()
            .sorted_by_key(|it| it.place)
            .map(|it| it.value.clone())
            .collect_vec()
    };
    (by_place(&plan) != by_place(&made.plan)).then_some(plan)
}

/// With each decimal that no binary number holds a little off, up and down in
/// turn. One that is compared with itself is the same in any program.
fn nudged(made: &Made) -> Option<Plan> {
    let mut plan = exactly(made);
    let is_compared = |number: f64| {
        made.trace
            .compared
            .iter()
            .any(|it| it.left == number && it.right == number)
    };
    let numbers =
        plan.script.iter_mut().filter_map(|pick| match &mut pick.value {
            Scalar::Number(number)
                if (*number * 64.0).fract() != 0.0 && !is_compared(*number) =>
            {
                Some(number)
            }
            _ => None,
        });
    let changed = numbers
        .zip([NUDGE, -NUDGE].iter().cycle())
        .map(|(number, nudge)| *number *= 1.0 + nudge);
    (changed.count() > 0).then_some(plan)
}
