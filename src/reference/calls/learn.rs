//! Learns the steps, and the rules for their values, from the examples.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::agenda::MOST_OBJECTS;
use super::blocks::{self, Block, is_frame, number_of, variable_in};
use super::mould::Mould;
use super::values::{About, Seen, ValueLearner, column};
use super::{Calls, Instance, Line, Obstacle, Step, StepRole};
use crate::assignment::Assignment;
use crate::dialogue::calls::callee;
use crate::dialogue::transcript::Transcript;
use crate::language::calls::{
    Declaration, Expr, Head, Interface, Kind, Parameter, Type, simple_name,
    words_in,
};
use crate::reference::layout::Made;
use crate::reference::pinning::Occasions;
use crate::reference::probe::Watcher;
use crate::reference::rules::{
    BETWEEN_LINES, Context, Domain, Form, Learner, Place, PlaceId, Relation,
    Role, Rules, Sample, Spot, round_limit,
};
use crate::reference::run::Trouble;

/// The spots of two statements are so far apart.
const STRIDE: usize = 1 << 20;
/// Any program's buffer holds a text of so many characters.
const USUAL_WIDEST: f64 = 19.0;
const CLOSING: [&str; 5] = ["free", "destroy", "delete", "dispose", "release"];
const LENGTHS: [&str; 7] =
    ["len", "size", "count", "num", "rows", "col", "cnt"];

/// The blocks of one step, each with its number among all.
type Group<'a> = Vec<(usize, &'a Block)>;

struct StepLearner<'a, 'b> {
    values: &'a mut ValueLearner<'b>,
    group: &'a Group<'a>,
    /// Where the lists of this step start among all.
    first_list: usize,
    /// Those whose lengths this statement has been given already.
    measured: Vec<PlaceId>,
}

impl Calls {
    /// Also returns the rules, and the examples, which have no plans yet.
    pub fn learn(
        assignment: &Assignment,
        interface: &Interface,
        watcher: &Watcher,
    ) -> Result<(Calls, Rules, Vec<Made>), Trouble> {
        let syntax =
            interface.language.calls().ok_or(Trouble::Unfit(String::new()))?;
        let examples = assignment.examples().collect_vec();
        let run = |it: &&Transcript| {
            Ok(Made {
                given: it.given(),
                trace: watcher.run(&it.given(), None)?,
                ..Made::default()
            })
        };
        let made: Vec<Made> = examples.iter().map(run).try_collect()?;
        let cut = examples
            .iter()
            .map(|it| blocks::of(it, interface).unwrap_or_default())
            .collect_vec();
        let all = examples
            .iter()
            .zip(&cut)
            .flat_map(|(example, blocks)| {
                blocks.iter().map(move |it| (obstacle(example, it), it))
            })
            .collect_vec();
        let usable = all
            .iter()
            .enumerate()
            .filter(|it| it.1.0.is_none())
            .map(|(nth, it)| (nth, it.1));
        let keys = usable.clone().map(|it| it.1.key(interface)).unique();
        let groups: Vec<Group> = keys
            .map(|key| {
                usable.clone().filter(|it| it.1.key(interface) == key).collect()
            })
            .collect();

        let learner = Learner::new(&watcher.literals, all.len() + 1);
        let mut values = ValueLearner {
            learner,
            interface,
            calls: syntax,
            spare_example: all.len(),
            words: Vec::new(),
            lists: Vec::new(),
        };
        let mut steps: Vec<Step> = Vec::new();
        let mut starts = vec![0];
        for group in &groups {
            let first_list = values.lists.len();
            let step = StepLearner {
                values: &mut values,
                group,
                first_list,
                measured: Vec::new(),
            }
            .step();
            let namesakes = steps
                .iter()
                .filter(|it| it.name.trim_end_matches('\'') == step.name)
                .count();
            steps.push(Step {
                name: step.name.clone() + &"'".repeat(namesakes),
                ..step
            });
            starts.push(values.learner.place_count());
        }
        let ValueLearner { learner, words, .. } = values;
        let mut rules = learner.finish();
        words.into_iter().for_each(|(place, words)| {
            rules.places[place].domain = Domain::choice(words)
        });
        let longest = made
            .iter()
            .flat_map(|it| &it.given.typed)
            .flat_map(|it| it.split('"').skip(1).step_by(2))
            .map(str::len)
            .max();
        let mut calls = Calls {
            only_recorded: all
                .iter()
                .filter_map(|(obstacle, it)| {
                    Some((it.name.clone(), (*obstacle)?))
                })
                .collect(),
            uncalled: uncalled(interface, watcher),
            occasions: Occasions::of(assignment),
            flat_lists: Vec::new(),
            measured_lists: Vec::new(),
            divisors: Vec::new(),
            step: add_choice(
                &mut rules,
                "call",
                steps.iter().map(|it| it.name.clone()),
            ),
            object: add_choice(
                &mut rules,
                "object",
                (0..MOST_OBJECTS).map(|it| it.to_string()),
            ),
            examples: instances(&cut, &groups),
            exceptions: examples.iter().flat_map(|it| exceptions(it)).collect(),
            shown: made
                .iter()
                .flat_map(|it| watcher.statements(&it.trace))
                .collect(),
            terminator: syntax.terminator.into(),
            widest: syntax.passes_lengths.then(|| {
                round_limit(longest.unwrap_or(0) as f64).max(USUAL_WIDEST)
                    as usize
            }),
            steps,
        };
        let mut unusable = Vec::new();
        for (nth, (from, to)) in starts.into_iter().tuple_windows().enumerate()
        {
            calls.settle(nth, groups[nth].len(), from..to, &mut rules);
            unusable.extend(
                rules.places[from..to]
                    .iter()
                    .any(|it| it.is_pinned)
                    .then_some(nth),
            );
        }
        calls.pool_namesakes(&mut rules);
        calls.leave_out(&unusable);
        Ok((calls, rules, made))
    }

    /// A few calls show less of a range than a few whole runs of a program do.
    fn settle(
        &mut self,
        step: usize,
        instances: usize,
        places: std::ops::Range<PlaceId>,
        rules: &mut Rules,
    ) {
        let step = &self.steps[step];
        let values = step.lines.iter().flat_map(|it| &it.value);
        let arguments = values.clone().flat_map(Mould::arguments).collect_vec();
        self.measured_lists.extend(values.flat_map(Mould::measured));
        if step.makes().next().is_some() && arguments.len() == 2 {
            self.divisors.push(arguments[1]);
        }
        for place in places {
            // That a list's items are all in some one text is chance.
            let is_lone = Vec::from_iter(
                rules.places.iter().map(|it| it.counter.is_none()),
            );
            rules.places[place].links.retain(|it| {
                !(it.relation == Relation::Among
                    && is_lone[it.to]
                    && !is_lone[place])
            });
            // So few calls show no order, but a function may need one of its
            // own numbers.
            let is_own = |it: PlaceId| arguments.contains(&it);
            let is_size = Vec::from_iter(
                rules
                    .places
                    .iter()
                    .map(|it| it.counts() || it.numbers().is_none()),
            );
            rules.places[place].links.retain(|it| {
                !it.is_order()
                    || instances >= 3
                    || is_size[it.to]
                    || is_own(place) && is_own(it.to)
            });
            let own = &rules.places[place];
            let is_unshown =
                step.has_objects() || own.is_fixed() && instances < 3;
            if own.role == Role::Value && own.equal_to().is_none() && is_unshown
            {
                rules.start_at_one(place);
            }
        }
        self.flat_lists.extend(
            step.lines.iter().flat_map(|it| &it.value).flat_map(flat_lists),
        );
    }

    /// A parameter of one name mostly has one meaning in all the functions. But
    /// the `n` of one function may not bear what that of another does.
    fn pool_namesakes(&self, rules: &mut Rules) {
        let bare = |name: &str| {
            self.steps.iter().fold(name.to_owned(), |name, it| {
                name.replace(&format!(" of {}", it.name), "")
            })
        };
        let values = rules
            .places
            .iter()
            .positions(|it| it.role == Role::Value)
            .collect_vec();
        for (&one, &other) in values.iter().tuple_combinations() {
            let [own, its] = [one, other].map(|it| &rules.places[it]);
            let signs = [own, its].map(|it| {
                it.numbers().map(|it| {
                    (it.least.signum() as i8, it.least == 0.0, it.decimals == 0)
                })
            });
            match signs {
                _ if bare(&own.name) != bare(&its.name) => {}
                [Some(mine), Some(theirs)]
                    if mine == theirs
                        && (self.has_objects() || own.counter.is_some()) =>
                {
                    rules.pool(one, other)
                }
                [None, None] => rules.pool_texts(one, other),
                _ => {}
            }
        }
    }

    /// Also leaves out the steps that need an object which none can make.
    fn leave_out(&mut self, unusable: &[usize]) {
        let mut kept: BTreeSet<usize> = BTreeSet::new();
        for _ in 0..self.steps.len() {
            let made = kept
                .iter()
                .flat_map(|&it| self.steps[it].makes())
                .collect_vec();
            let steps = self
                .steps
                .iter()
                .positions(|it| it.needs().all(|class| made.contains(&class)));
            kept = steps.filter(|it| !unusable.contains(it)).collect();
        }
        for example in &mut self.examples {
            if example.iter().any(|it| !kept.contains(&it.step)) {
                example.clear();
            }
            example
                .iter_mut()
                .for_each(|it| it.step = kept.range(..it.step).count());
        }
        for (nth, step) in
            std::mem::take(&mut self.steps).into_iter().enumerate()
        {
            match (kept.contains(&nth), unusable.contains(&nth)) {
                (true, _) => self.steps.push(step),
                (_, true) => {
                    self.only_recorded.push((step.name, Obstacle::Value))
                }
                _ => self.only_recorded.push((step.name, Obstacle::Object)),
            }
        }
        let known = std::mem::take(&mut self.only_recorded)
            .into_iter()
            .unique_by(|it| it.0.clone());
        self.only_recorded = known
            .filter(|it| self.steps.iter().all(|step| step.name != it.0))
            .collect();
    }
}

fn obstacle(example: &Transcript, block: &Block) -> Option<Obstacle> {
    let has_files = !example.setup.files.is_empty()
        || example.files_written().next().is_some();
    has_files
        .then_some(Obstacle::File)
        .or(block.has_code().then_some(Obstacle::Value))
}

fn add_choice(
    rules: &mut Rules,
    name: &str,
    words: impl Iterator<Item = String>,
) -> PlaceId {
    rules.places.push(Place::new(
        format!("({name})"),
        Role::Step,
        Domain::choice(words.collect()),
    ));
    rules.places.len() - 1
}

fn instances(cut: &[Vec<Block>], groups: &[Group]) -> Vec<Vec<Instance>> {
    let instance = |block: &Block| {
        let is_it = |own: &&(usize, &Block)| std::ptr::eq(own.1, block);
        groups.iter().enumerate().find_map(|(step, group)| {
            let objects = block.objects.clone();
            Some(Instance {
                step,
                objects,
                values: group.iter().find(is_it)?.0,
            })
        })
    };
    cut.iter()
        .map(|blocks| {
            blocks
                .iter()
                .map(instance)
                .collect::<Option<_>>()
                .unwrap_or_default()
        })
        .collect()
}

fn exceptions(example: &Transcript) -> impl Iterator<Item = (String, String)> {
    example.answers().filter_map(|(statement, answer)| {
        Some((callee(statement).into(), answer.raised()?.kind().into()))
    })
}

fn uncalled(interface: &Interface, watcher: &Watcher) -> Vec<String> {
    let called = BTreeSet::from_iter(
        interface.statements.iter().flat_map(|it| words_in(it)),
    );
    let is_uncalled = |name: &&str| {
        !called.contains(name)
            && !name.starts_with('_')
            && !name.starts_with("operator")
            && *name != "main"
    };
    watcher
        .unused_functions
        .iter()
        .map(String::as_str)
        .filter(is_uncalled)
        .map(String::from)
        .collect()
}

fn flat_lists(mould: &Mould) -> Vec<PlaceId> {
    match mould {
        Mould::List { length, item, .. } => {
            Vec::from_iter((!item.has_list()).then_some(*length))
        }
        Mould::Node(_, parts) => parts.iter().flat_map(flat_lists).collect(),
        Mould::Either { moulds, .. } => {
            moulds.iter().flat_map(|it| flat_lists(&it.1)).collect()
        }
        _ => Vec::new(),
    }
}

impl StepLearner<'_, '_> {
    fn step(mut self) -> Step {
        let first = self.group[0].1;
        let lines =
            (0..first.statements.len()).map(|at| self.line(at)).collect_vec();
        let name = first.name.to_lowercase();
        let is_of_one_object = match &first.variables[..] {
            [only] => only.is_given && only.class.is_some(),
            _ => false,
        };
        let takes_nothing = lines
            .iter()
            .flat_map(|it| &it.value)
            .all(|it| it.forms().is_empty());
        let tells = first
            .answers
            .iter()
            .any(|it| it.has_value() || !it.printed.is_empty());
        let role = match is_of_one_object && takes_nothing {
            true if self.values.calls.passes_lengths
                && CLOSING.iter().any(|it| name.contains(it))
                && !tells =>
            {
                StepRole::Closes
            }
            true if tells => StepRole::Shows,
            _ => StepRole::Acts,
        };
        Step {
            name: first.name.clone(),
            called: first.called.clone(),
            keyboard: self.keyboard(),
            lines,
            variables: first.variables.clone(),
            role,
        }
    }

    fn keyboard(&mut self) -> Option<Form> {
        self.group.iter().find(|it| !it.1.keyboard.is_empty())?;
        let texts = self
            .group
            .iter()
            .map(|it| it.1.keyboard.join(BETWEEN_LINES))
            .collect_vec();
        let spots = self.group.iter().map(|&(example, block)| Spot {
            example,
            read: STRIDE * block.statements.len(),
            offset: 0,
        });
        let samples = spots
            .zip(&texts)
            .map(|(spot, text)| Sample { spot, text })
            .collect_vec();
        let context = Context {
            name: format!("input of {}", self.group[0].1.name),
            ..Context::default()
        };
        Some(self.values.learner.sequence(&samples, BETWEEN_LINES, &context))
    }

    fn line(&mut self, at: usize) -> Line {
        let first = self.group[0].1;
        let target = first.statements[at].target.as_ref();
        let number = target.and_then(|it| number_of(&it.name));
        let about =
            target.zip(number).map_or(About::default(), |(target, number)| {
                About {
                    name: self.unique(&first.variables[number].name),
                    kind: Type::parse(
                        &(target.kind.clone()
                            + &"[]".repeat(target.sizes.len())),
                    ),
                }
            });
        let seen = self.group.iter().filter_map(|&(example, block)| {
            let spot = Spot { example, read: STRIDE * at, offset: 0 };
            Some(Seen { spot, value: block.statements[at].value.as_ref()? })
        });
        let seen = seen.collect_vec();
        self.measured.clear();
        let value = (!seen.is_empty())
            .then(|| self.expression(&seen, &about, number.is_some()));
        let depth = target.map_or(0, |it| it.sizes.len());
        self.measured.clear();
        let sizes = (0..depth).map(|depth| self.size(at, depth)).collect();
        Line {
            target: target.map(|it| it.kind.clone()).zip(number),
            sizes,
            value,
        }
    }

    /// An array has just room for its values, or as much room as in any
    /// example.
    fn size(&mut self, at: usize, depth: usize) -> Option<Mould> {
        let size =
            |block: &Block| block.statements[at].target.as_ref()?.sizes[depth];
        let sizes: Vec<_> = self
            .group
            .iter()
            .map(|&(example, block)| Some((example, size(block)?)))
            .collect::<Option<_>>()?;
        let most = Expr::Number(sizes.iter().map(|it| it.1).max()?.to_string());
        Some(self.length_of(&sizes).unwrap_or(Mould::Fixed(most)))
    }

    /// The list that has these lengths, each in its example.
    fn length_of(&mut self, numbers: &[(usize, usize)]) -> Option<Mould> {
        let fits = |lengths: &[(Spot, usize)]| {
            lengths.iter().all(|(spot, length)| {
                numbers.contains(&(spot.example, *length))
            })
        };
        let mut lists = self.values.lists[self.first_list..].iter();
        let (place, _) = lists.find(|(place, lengths)| {
            !self.measured.contains(place) && fits(lengths)
        })?;
        self.measured.push(*place);
        Some(Mould::LengthOf(*place))
    }

    fn expression(
        &mut self,
        all: &[Seen],
        about: &About,
        may_be_length: bool,
    ) -> Mould {
        let first = all[0].value;
        if let Some(number) = variable_in(first) {
            return Mould::Variable(number);
        }
        if let (Expr::Node(head, parts), true) = (first, is_frame(first)) {
            let parameters = self.parameters(head, parts.len(), about);
            let has_named_length =
                parameters.iter().any(|it| is_length(&it.name));
            let part = |(at, own): (usize, &About)| {
                let about =
                    About { name: self.unique(&own.name), ..own.clone() };
                self.expression(
                    &column(all, at),
                    &about,
                    !has_named_length || is_length(&own.name),
                )
            };
            return Mould::Node(
                head.clone(),
                parameters.iter().enumerate().map(part).collect(),
            );
        }
        let numbers = all.iter().map(|it| {
            Some((it.spot.example, it.value.to_string().parse().ok()?))
        });
        let numbers: Option<Vec<_>> = numbers.collect();
        let is_possible = may_be_length
            && self.values.calls.passes_lengths
            && matches!(about.kind.kind(), Kind::Whole | Kind::Long);
        let length =
            numbers.filter(|_| is_possible).and_then(|it| self.length_of(&it));
        length.unwrap_or_else(|| self.values.mould(all, about))
    }

    fn parameters(
        &self,
        head: &Head,
        parts: usize,
        about: &About,
    ) -> Vec<About> {
        let (name, skipped) = match head {
            Head::Call(name) => (&name[..], 0),
            Head::Method(name) => (&name[..], 1),
            Head::Construct => (about.kind.name(), 0),
            _ => ("", 0),
        };
        let function =
            self.values.interface.functions(name, parts - skipped).next();
        let of = |at: usize| match function
            .and_then(|it| it.parameters.get(at.checked_sub(skipped)?))
        {
            Some(Parameter { name, kind, .. }) if !name.is_empty() => {
                About { name: name.clone(), kind: kind.clone() }
            }
            own => About {
                name: format!("argument {}", at + 1 - skipped),
                kind: own.map(|it| it.kind.clone()).unwrap_or_default(),
            },
        };
        (0..parts).map(of).collect()
    }

    /// With the function's name, if another function has such a parameter.
    fn unique(&self, name: &str) -> String {
        let own = &self.group[0].1.name;
        let mut all = self
            .values
            .interface
            .declarations
            .iter()
            .filter_map(Declaration::function);
        let is_shared = all.any(|it| {
            simple_name(&it.name) != own
                && it.parameters.iter().any(|it| it.name == name)
        });
        if is_shared { format!("{name} of {own}") } else { name.into() }
    }
}

fn is_length(name: &str) -> bool {
    let name = name.to_lowercase();
    ["n", "m"].contains(&&name[..])
        || LENGTHS.iter().any(|it| name.contains(it))
}
