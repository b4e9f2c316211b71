//! Cuts an example into blocks: runs of statements that share a variable which
//! is no object, as `int a[] = {3, 1}` and `sort(a, 2)` do.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::dialogue::calls::{Answer, Value, callee};
use crate::dialogue::transcript::Transcript;
use crate::language::calls::{
    Expr, Head, Interface, Statement, Target, simple_name,
};

pub struct Block {
    pub name: String,
    pub called: Vec<String>,
    /// Each variable is written as `$` and its number among `variables`.
    pub statements: Vec<Statement>,
    pub answers: Vec<Answer>,
    pub variables: Vec<Variable>,
    /// For each that is an object, a number that is its own in the example.
    pub objects: Vec<usize>,
    pub keyboard: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Variable {
    pub name: String,
    /// `None` unless it is an object.
    pub class: Option<String>,
    /// Whether it is from before the block.
    pub is_given: bool,
    /// Whether it is given, and a call has handed it on to another variable.
    pub is_used_up: bool,
}

/// A variable from one assignment to the next.
struct Binding {
    name: String,
    class: Option<String>,
    first: usize,
    /// The last statement that must be in one block with the first.
    last: usize,
    /// Whether it has got no value, so that its first call may have to give
    /// one.
    is_blank: bool,
}

/// A statement in which each variable is written as the number of its binding.
struct Numbered {
    name: String,
    statement: Statement,
    answer: Answer,
}

pub fn number_of(name: &str) -> Option<usize> {
    name.strip_prefix('$')?.parse().ok()
}

/// `None` if one of its statements is not understood.
pub fn of(example: &Transcript, interface: &Interface) -> Option<Vec<Block>> {
    let (mut bindings, mut lines) = (Vec::new(), Vec::new());
    for (at, (text, answer)) in example.answers().enumerate() {
        let mut statement = interface.language.statement(text).ok()?;
        keep_object(&mut statement, &answer, interface);
        let is_blank =
            statement.value.is_none() && !interface.constructs(&statement);
        bind(&mut statement, (at, is_blank), &answer, &mut bindings);
        lines.push(Numbered { name: callee(text).into(), statement, answer });
    }
    let mut keyboard = example.setup.keyboard.iter().cloned();
    let (mut blocks, mut start) = (Vec::new(), 0);
    for end in 0..lines.len() {
        if !bindings.iter().any(|it| it.first <= end && end < it.last) {
            blocks.push(block(
                &lines[start..=end],
                start,
                &bindings,
                &mut keyboard,
            ));
            start = end + 1;
        }
    }
    Some(blocks)
}

/// Only later calls can show whether an object that is returned is right.
fn keep_object(
    statement: &mut Statement,
    answer: &Answer,
    interface: &Interface,
) {
    let Some((class, false)) = answer.result().and_then(Value::object) else {
        return;
    };
    let is_typed =
        interface.language.calls().is_some_and(|it| !it.terminator.is_empty());
    let name = simple_name(class).to_lowercase();
    let kind = if is_typed { class.replace('*', " *") } else { String::new() };
    statement.target.get_or_insert(Target {
        kind,
        name: format!("{name}1"),
        sizes: Vec::new(),
    });
}

fn bind(
    statement: &mut Statement,
    (at, is_blank): (usize, bool),
    answer: &Answer,
    bindings: &mut Vec<Binding>,
) {
    let mut copied = None;
    rename(statement.value.as_mut(), &mut |name| {
        let (number, own) =
            bindings.iter_mut().enumerate().rfind(|it| it.1.name == *name)?;
        if own.class.is_none() || std::mem::take(&mut own.is_blank) {
            own.last = at;
        }
        copied = own.class.clone();
        Some(number)
    });
    let Some(target) = &mut statement.target else { return };
    let class = match &statement.value {
        Some(Expr::Name(_)) => copied,
        _ => answer.result().and_then(Value::object).map(|it| it.0.to_owned()),
    };
    let name =
        std::mem::replace(&mut target.name, format!("${}", bindings.len()));
    bindings.push(Binding { name, class, first: at, last: at, is_blank });
}

fn rename(
    value: Option<&mut Expr>,
    number: &mut dyn FnMut(&String) -> Option<usize>,
) {
    match value {
        Some(Expr::Name(name)) => {
            if let Some(number) = number(name) {
                *name = format!("${number}");
            }
        }
        Some(Expr::Node(_, parts)) => {
            parts.iter_mut().for_each(|it| rename(Some(it), number))
        }
        _ => {}
    }
}

fn block(
    lines: &[Numbered],
    start: usize,
    bindings: &[Binding],
    keyboard: &mut impl Iterator<Item = String>,
) -> Block {
    let mut used: Vec<usize> = Vec::new();
    let mut local = |name: &String| {
        let binding = number_of(name)?;
        if !used.contains(&binding) {
            used.push(binding);
        }
        used.iter().position(|it| *it == binding)
    };
    let mut statements =
        lines.iter().map(|it| it.statement.clone()).collect_vec();
    for Statement { target, value } in &mut statements {
        rename(value.as_mut(), &mut local);
        if let Some(target) = target {
            target.name = format!("${}", local(&target.name).unwrap_or(0));
        }
    }
    let variable = |&binding: &usize| {
        let Binding { name, class, first, .. } = &bindings[binding];
        let is_used_up =
            lines.iter().any(|line| line.hands_on() == Some(binding));
        Variable {
            name: name.clone(),
            class: class.clone(),
            is_given: *first < start,
            is_used_up,
        }
    };
    let read = lines.iter().map(|it| it.answer.lines_read).sum();
    let is_call =
        |line: &&Numbered| line.statement.value.as_ref().is_some_and(is_call);
    Block {
        name: lines.iter().find(is_call).unwrap_or(&lines[0]).name.clone(),
        called: lines
            .iter()
            .filter(is_call)
            .map(|it| it.name.clone())
            .collect(),
        statements,
        answers: lines.iter().map(|it| it.answer.clone()).collect(),
        variables: used.iter().map(variable).collect(),
        objects: used
            .iter()
            .copied()
            .filter(|&it| bindings[it].class.is_some())
            .collect(),
        keyboard: keyboard.take(read).collect(),
    }
}

impl Numbered {
    /// In `b = a.add(1)`, a solution may change `a` or leave it alone.
    fn hands_on(&self) -> Option<usize> {
        let is_itself =
            self.answer.result().and_then(Value::object).is_some_and(|it| it.1);
        let value = self
            .statement
            .target
            .as_ref()
            .and(self.statement.value.as_ref())
            .filter(|_| is_itself)?;
        value.all().into_iter().find_map(variable_in)
    }
}

pub fn variable_in(value: &Expr) -> Option<usize> {
    let Expr::Name(name) = value else { return None };
    number_of(name)
}

fn is_call(value: &Expr) -> bool {
    let Expr::Node(head, _) = value else { return false };
    !matches!(head, Head::Items { .. } | Head::Entry(_))
}

/// Whether it must be the same in two blocks of one step.
pub fn is_frame(value: &Expr) -> bool {
    is_call(value)
        || value.all().into_iter().any(|it| variable_in(it).is_some())
}

fn frame(value: &Expr, interface: &Interface) -> String {
    match value {
        _ if !is_frame(value) => "_".into(),
        Expr::Node(head, parts) => {
            let inside = parts.iter().map(|it| frame(it, interface)).join(",");
            match head {
                // `Util.dot(…)` and `dot(…)` are one call.
                Head::Call(name)
                    if interface.functions(name, parts.len()).count() == 1 =>
                {
                    format!("{}({inside})", simple_name(name))
                }
                _ => format!("{head:?}({inside})"),
            }
        }
        variable => variable.to_string(),
    }
}

impl Block {
    /// The same for blocks that differ only in their literals.
    pub fn key(&self, interface: &Interface) -> String {
        let line = |Statement { target, value }: &Statement| {
            let target = target.as_ref().map(|it| {
                (&it.name, it.sizes.iter().map(Option::is_some).collect_vec())
            });
            format!(
                "{target:?}{:?}",
                value.as_ref().map(|it| frame(it, interface))
            )
        };
        let classes = self.variables.iter().map(|it| &it.class).collect_vec();
        format!("{classes:?}{}", self.statements.iter().map(line).join(";"))
    }

    pub fn has_code(&self) -> bool {
        let mut all =
            self.statements.iter().flat_map(|it| &it.value).flat_map(Expr::all);
        all.any(|it| matches!(it, Expr::Code(_)))
    }
}
