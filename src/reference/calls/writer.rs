//! Writes the statements that a plan stands for.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::mould::Casting;
use super::{Calls, Line, Step, StepRole};
use crate::dialogue::transcript::{Feed, Given, Setup};
use crate::language::calls::{Expr, Statement, Target};
use crate::reference::rules::{Breach, Drawer, Pick, Plan, Rules};

pub struct Written {
    /// Its script has the picks that were made.
    pub plan: Plan,
    pub given: Given,
    pub breaches: Vec<Breach>,
    /// How much of each there is, before each step and after the last.
    pub marks: Vec<Mark>,
}

#[derive(Clone, Copy, Default)]
pub struct Mark {
    pub picks: usize,
    pub statements: usize,
    pub lines: usize,
}

struct Writer<'a> {
    calls: &'a Calls,
    drawer: Drawer<'a>,
    given: Given,
    /// By number, each with its name and its class.
    objects: BTreeMap<String, (String, &'a String)>,
    names: BTreeSet<String>,
}

impl Calls {
    /// `None` if the rules leave no value for some place.
    pub(super) fn write(&self, rules: &Rules, plan: &Plan) -> Option<Written> {
        let mut own =
            Plan { example: rules.examples.len() - 1, ..plan.clone() };
        if own.script.is_empty() {
            own.script = self.agenda(plan.seed?);
        }
        let setup = Setup {
            feed: Feed::Calls,
            pinned: self.occasions.pick(0, plan.seed),
            ..Setup::default()
        };
        let mut writer = Writer {
            calls: self,
            drawer: Drawer::new(rules, &own),
            given: Given { setup, typed: Vec::new() },
            objects: BTreeMap::new(),
            names: BTreeSet::new(),
        };
        let mut marks = vec![Mark::default()];
        for _ in own.script.iter().filter(|pick| pick.place == self.step) {
            let picks = writer.drawer.picks.len();
            match writer.add_step()? {
                true => marks.push(writer.mark()),
                false => {
                    writer.drawer.picks.truncate(picks);
                    writer.drawer.breaches.retain(|it| it.at < picks);
                }
            }
        }
        let Writer { drawer: Drawer { picks, breaches, .. }, given, .. } =
            writer;
        let plan = Plan { script: picks, ..plan.clone() };
        (!given.typed.is_empty()).then_some(Written {
            plan,
            given,
            breaches,
            marks,
        })
    }

    /// The plan as far as the step with the last of so many statements, and the
    /// test that it then stands for.
    pub fn cut(
        &self,
        rules: &Rules,
        plan: &Plan,
        statements: usize,
    ) -> Option<(Plan, Given)> {
        let whole = self.write(rules, plan)?;
        let cut = self.write(
            rules,
            &whole.up_to(whole.step_of(statements.checked_sub(1)?)),
        )?;
        Some((cut.plan, cut.given))
    }

    /// The statements of the step that has this pick. `None` if it has objects.
    pub fn lone_statements(
        &self,
        rules: &Rules,
        plan: &Plan,
        pick: usize,
    ) -> Option<std::ops::Range<usize>> {
        let written = self.write(rules, plan)?;
        let (from, to) = written
            .marks
            .iter()
            .tuple_windows()
            .find(|(_, to)| to.picks > pick)?;
        let has_objects = written.plan.script[from.picks..to.picks]
            .iter()
            .any(|it| it.place == self.object);
        (!has_objects).then_some(from.statements..to.statements)
    }

    /// `None` in a test with objects, whose steps belong together.
    pub fn forced_step<'a>(&self, script: &'a [Pick]) -> Option<&'a [Pick]> {
        let forced = self
            .steps_in(script)
            .filter(|step| step.iter().any(|it| it.is_forced));
        forced
            .exactly_one()
            .ok()
            .filter(|_| script.iter().all(|it| it.place != self.object))
    }

    /// The picks of each step.
    pub fn steps_in<'a>(
        &self,
        script: &'a [Pick],
    ) -> impl Iterator<Item = &'a [Pick]> {
        script.chunk_by(|_, next| next.place != self.step)
    }
}

impl Written {
    pub fn step_of(&self, statement: usize) -> usize {
        self.marks[1..]
            .partition_point(|it| it.statements <= statement)
            .min(self.marks.len() - 2)
    }

    pub fn up_to(&self, step: usize) -> Plan {
        Plan {
            script: self.plan.script[..self.marks[step + 1].picks].to_vec(),
            ..self.plan.clone()
        }
    }

    pub fn without(&self, step: usize) -> Plan {
        let mut plan = self.plan.clone();
        plan.script.drain(self.marks[step].picks..self.marks[step + 1].picks);
        plan
    }
}

impl<'a> Writer<'a> {
    fn mark(&self) -> Mark {
        Mark {
            picks: self.drawer.picks.len(),
            statements: self.given.typed.len(),
            lines: self.given.setup.keyboard.len(),
        }
    }

    /// False if the step that made one of its objects has been taken out.
    fn add_step(&mut self) -> Option<bool> {
        self.drawer.start_afresh();
        let name = self.drawer.pick(self.calls.step)?;
        let step = self
            .calls
            .steps
            .iter()
            .find(|it| Some(&it.name[..]) == name.text())?;
        let (mut objects, mut taken) =
            (self.objects.clone(), self.names.clone());
        let (mut names, mut is_whole) = (Vec::new(), true);
        for variable in &step.variables {
            let number = match variable.class {
                Some(_) => Some(
                    self.drawer.pick(self.calls.object)?.text()?.to_owned(),
                ),
                None => None,
            };
            let known = number
                .as_ref()
                .and_then(|it| self.objects.get(it))
                .filter(|it| Some(it.1) == variable.class.as_ref());
            is_whole &= !variable.is_given
                || known.is_some_and(|it| !names.contains(&it.0));
            let name = match known.filter(|_| variable.is_given) {
                Some((name, _)) => name.clone(),
                None => free_name(&variable.name, &mut taken),
            };
            if let Some((number, class)) = number.zip(variable.class.as_ref()) {
                match variable.is_used_up || step.role == StepRole::Closes {
                    true => objects.remove(&number),
                    false => objects.insert(number, (name.clone(), class)),
                };
            }
            names.push(name);
        }
        let (statements, keyboard) = self.statements(step, &names)?;
        if is_whole {
            (self.objects, self.names) = (objects, taken);
            self.given.typed.extend(statements);
            self.given.setup.keyboard.extend(keyboard);
        }
        Some(is_whole)
    }

    /// Also returns the lines for them to read.
    fn statements(
        &mut self,
        step: &Step,
        names: &[String],
    ) -> Option<(Vec<String>, Vec<String>)> {
        let mut casting = Casting {
            drawer: &mut self.drawer,
            names,
            widest: self.calls.widest,
            lengths: BTreeMap::new(),
        };
        let write = |line| {
            Some(format!(
                "{}{}",
                statement(line, &mut casting)?,
                self.calls.terminator
            ))
        };
        let statements = step.lines.iter().map(write).collect::<Option<_>>()?;
        let Some(form) = &step.keyboard else {
            return Some((statements, Vec::new()));
        };
        let text = form.draw(&mut self.drawer)?;
        let lines = text
            .to_string()
            .split('\n')
            .filter(|_| !text.is_nothing())
            .map(String::from)
            .collect();
        Some((statements, lines))
    }
}

fn statement(
    Line { target, sizes, value }: &Line,
    casting: &mut Casting,
) -> Option<Statement> {
    let value = match value {
        Some(mould) => Some(casting.cast(mould)?),
        None => None,
    };
    let sizes = sizes
        .iter()
        .map(|it| casting.cast(it.as_ref()?)?.to_string().parse().ok())
        .collect_vec();
    let needed = match &value {
        Some(Expr::Text(text)) => text.len() + 1,
        other => other.as_ref().map_or(0, |it| it.parts().len()),
    };
    let target = target.as_ref().map(|(kind, number)| Target {
        kind: kind.clone(),
        name: casting.names[*number].clone(),
        sizes: sizes.clone(),
    });
    let fits = sizes
        .first()
        .copied()
        .flatten()
        .is_none_or(|room: usize| needed <= room);
    fits.then_some(Statement { target, value })
}

/// `c`, and then `c2`.
fn free_name(usual: &str, taken: &mut BTreeSet<String>) -> String {
    let stem = usual.trim_end_matches(|it: char| it.is_ascii_digit());
    let mut names = [usual.to_owned()]
        .into_iter()
        .chain((2..).map(|nth| format!("{stem}{nth}")));
    names.find(|name| taken.insert(name.clone())).unwrap_or_default()
}
