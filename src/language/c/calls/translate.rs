//! Turns statements into steps. The reference's signatures give each value its
//! type, as a compiler would.

use std::collections::HashMap;

use itertools::Itertools;

use super::steps::{Held, Steps, When};
use super::thunks::{Call, Thunk};
use super::values::{Types, is_address, is_arithmetic, item_of};
use crate::language::calls::{
    Declaration, Expr, Function, Head, Interface, Kind, Statement, Target,
    Type, simple_name,
};

/// The error says what is wrong with the statement.
pub type Outcome<T> = Result<T, String>;

const MOST_OPERANDS: usize = 60;
const COMPARISONS: [&str; 6] = ["==", "!=", "<", ">", "<=", ">="];

pub struct Translator<'a> {
    pub types: Types<'a>,
    pub steps: Steps,
    interface: &'a Interface,
    variables: HashMap<String, Held>,
}

/// The steps have any thunks that they need beside those that are known.
pub fn translate(
    interface: &Interface,
    is_c: bool,
    known: Vec<Thunk>,
    statements: &[String],
) -> Outcome<Steps> {
    let types = Types { declarations: &interface.declarations, is_c };
    let mut own = Translator {
        types,
        steps: Steps::using(known),
        interface,
        variables: HashMap::new(),
    };
    for text in statements {
        let statement = interface
            .language
            .statement(text)
            .map_err(|it| it.shown_in(text))?;
        own.statement(&statement)
            .map_err(|problem| format!("in `{text}`, {problem}"))?;
    }
    Ok(own.steps)
}

fn named(name: &str) -> Type {
    Type::parse(name)
}

impl Translator<'_> {
    fn statement(
        &mut self,
        Statement { target, value }: &Statement,
    ) -> Outcome<()> {
        self.steps.add(When::Always, '>', "");
        let held = match (target, value) {
            (Some(target), _) => self.declare(target, value.as_ref())?,
            (None, Some(value)) => self.value(value, true)?,
            (None, None) => return Ok(()),
        };
        let is_result = value.as_ref().is_some_and(|it| !self.is_literal(it));
        if held.is_reference && target.is_none() {
            self.steps.emit(
                When::UnlessFailed,
                &format!("\x1e=\t<{} itself>\n", self.types.spelt(&held.kind)),
            );
        } else if held.kind.kind() != Kind::Nothing
            && (is_result
                || held.sizes.is_empty() && self.types.is_class(&held.kind))
        {
            self.steps.record(When::UnlessFailed, "=", &held);
        }
        self.steps.add(When::Always, '.', u8::from(target.is_some()));
        self.variables
            .extend(target.iter().map(|it| (it.name.clone(), held.clone())));
        Ok(())
    }

    fn declare(
        &mut self,
        target: &Target,
        value: Option<&Expr>,
    ) -> Outcome<Held> {
        let kind = &named(&target.kind);
        match value {
            _ if !target.sizes.is_empty() => {
                self.array(kind, &target.sizes, value)
            }
            None => {
                let held = self.steps.hold(kind);
                self.fill((&held, 0), None).map(|()| held)
            }
            Some(Expr::Node(Head::Construct, arguments)) => {
                self.construct(kind, arguments, true)
            }
            Some(Expr::Node(Head::Items { .. }, arguments))
                if self.types.is_class(kind)
                    && !self.types.has_braces(kind)
                    && kind.name() != "auto" =>
            {
                self.construct(kind, arguments, true)
            }
            Some(value) if self.is_literal(value) && kind.name() != "auto" => {
                self.literal(value, kind)
            }
            Some(value) => {
                let held = self.value(value, true)?;
                let is_shared = matches!(value, Expr::Name(_))
                    && held.sizes.is_empty()
                    || held.is_reference;
                match kind.name() {
                    _ if target.kind.ends_with('&') => Ok(held),
                    "auto" if is_shared => Ok(self.copy(&held, &held.kind)),
                    "auto" => Ok(held),
                    _ if is_shared => Ok(self.copy(&held, kind)),
                    _ => self.converted(held, kind),
                }
            }
        }
    }

    pub fn is_literal(&self, value: &Expr) -> bool {
        match value {
            Expr::Name(name) => !self.variables.contains_key(name),
            Expr::Node(head, _) => matches!(head, Head::Items { .. }),
            _ => true,
        }
    }

    /// For an expression that shows its own type.
    fn value(&mut self, value: &Expr, is_top: bool) -> Outcome<Held> {
        let (head, parts) = match value {
            Expr::Name(name) if self.variables.contains_key(name) => {
                return Ok(self.variables[name].clone());
            }
            Expr::Node(Head::Items { open, .. }, _) if open != "{" => {
                return self.literal(
                    value,
                    &named(open.trim_matches(['(', ')', '{'])),
                );
            }
            Expr::Number(text) => {
                return self.literal(
                    value,
                    &named(if text.contains('.') { "double" } else { "int" }),
                );
            }
            Expr::Text(_) => return self.literal(value, &named("char*")),
            Expr::Node(head, parts) => (head, &parts[..]),
            _ => return Err(format!("the type of {value} is not known")),
        };
        match (head, parts) {
            (Head::Prefix(_), [only]) => {
                let held = self.value(only, false)?;
                Ok(self.steps.address_of(&held))
            }
            (Head::Call(name), [only])
                if self.interface.functions(name, 1).next().is_none()
                    && cast_to(name).kind() != Kind::Other =>
            {
                let held = self.value(only, false)?;
                Ok(self.copy(&held, &cast_to(name)))
            }
            (Head::Call(name), _) if self.types.own(&named(name)).is_some() => {
                self.construct(&named(name), parts, is_top)
            }
            (Head::Call(name), _) => self.call(name, None, parts, is_top),
            (Head::Method(name), [owner, arguments @ ..]) => {
                let owner = self.value(owner, false)?;
                self.call(name, Some(owner), arguments, is_top)
            }
            (_, [first, rest @ ..]) if !matches!(head, Head::Items { .. }) => {
                let first = self.value(first, false)?;
                self.operation(head, first, rest.first())
            }
            _ => Err(format!("the type of {value} is not known")),
        }
    }

    pub fn construct(
        &mut self,
        kind: &Type,
        arguments: &[Expr],
        is_top: bool,
    ) -> Outcome<Held> {
        match arguments {
            [] => {
                let held = self.steps.hold(kind);
                self.fill((&held, 0), None).map(|()| held)
            }
            [Expr::Name(name)]
                if self.variables.get(name).is_some_and(|it| {
                    self.types.spelt(&it.kind) == self.types.spelt(kind)
                }) =>
            {
                Ok(self.copy(&self.variables[name].clone(), kind))
            }
            _ => self.call(&self.types.spelt(kind), None, arguments, is_top),
        }
    }

    /// Of functions with one name, the first that takes the arguments.
    fn call(
        &mut self,
        name: &str,
        owner: Option<Held>,
        arguments: &[Expr],
        is_top: bool,
    ) -> Outcome<Held> {
        let class = owner.as_ref().map(|it| simple_name(it.kind.name()));
        let all = self
            .interface
            .functions(name, arguments.len())
            .filter(|_| arguments.len() < MOST_OPERANDS);
        let misfits = |own: &Function| {
            own.parameters
                .iter()
                .zip(arguments)
                .filter(|it| !self.is_exactly(it.1, &it.0.kind))
                .count()
        };
        let all = all
            .sorted_by_key(|own| {
                (
                    class.is_some_and(|it| it != simple_name(own.owner())),
                    misfits(own),
                )
            })
            .collect_vec();
        let (mut problem, start) = (None, self.steps.text.len());
        for function in all {
            match self.call_of(function, name, owner.clone(), arguments, is_top)
            {
                Ok(result) => return Ok(result),
                Err(own) => problem = problem.or(Some(own)),
            }
            self.steps.text.truncate(start);
        }
        Err(problem.unwrap_or_else(|| {
            format!(
                "the reference has no `{}` for these arguments",
                simple_name(name)
            )
        }))
    }

    fn is_exactly(&self, value: &Expr, kind: &Type) -> bool {
        match value {
            Expr::Number(text) if text.contains('.') => {
                kind.kind() == Kind::Fraction
            }
            Expr::Number(_) => matches!(kind.kind(), Kind::Whole | Kind::Long),
            Expr::Character(_) => kind.kind() == Kind::Character,
            Expr::Name(name) => self.variables.get(name).is_none_or(|it| {
                simple_name(it.kind.name()) == simple_name(kind.name())
            }),
            _ => true,
        }
    }

    fn call_of(
        &mut self,
        function: &Function,
        name: &str,
        owner: Option<Held>,
        arguments: &[Expr],
        is_top: bool,
    ) -> Outcome<Held> {
        let skipped = usize::from(owner.is_some());
        let (mut operands, mut watched) = (Vec::from_iter(owner), Vec::new());
        for (number, (value, parameter)) in
            (1..).zip(arguments.iter().zip(&function.parameters))
        {
            let (operand, shown) = self.operand(value, &parameter.kind)?;
            operands.push(Held { kind: parameter.kind.clone(), ..operand });
            let label = value.all().into_iter().take(2).find(|it| {
                matches!(it, Expr::Name(_))
                    && !self.is_literal(it)
                    && !self.is_literal(value)
            });
            let label =
                label.map_or(format!("argument {number}"), Expr::to_string);
            watched.extend(shown.filter(|_| is_top).map(|it| (label, it)));
        }
        let is_constructor = function.result.is_empty();
        let listed =
            (skipped..operands.len()).map(|nth| format!("${nth}")).join(", ");
        let code =
            format!("{}{name}({listed})", if skipped == 1 { "$0" } else { "" });
        let result = named(if is_constructor {
            &function.name
        } else {
            &function.result
        });
        watched.iter().for_each(|(label, it)| {
            self.steps.record(When::UnlessFailed, &format!("(\t{label}"), it)
        });
        if is_top {
            self.steps.add(When::UnlessFailed, '(', "");
        }
        let held = self.run(
            simple_name(name),
            code,
            &operands,
            (&result, function.result.ends_with('&')),
        );
        watched.iter().for_each(|(label, it)| {
            self.steps.record(When::IfCalled, &format!(")\t{label}"), it)
        });
        Ok(held)
    }

    /// Also returns what a call could change through it.
    pub fn operand(
        &mut self,
        value: &Expr,
        kind: &Type,
    ) -> Outcome<(Held, Option<Held>)> {
        let given = match value {
            Expr::Node(Head::Items { .. }, _) if is_address(kind) => {
                let inner = std::iter::successors(kind.parts().first(), |it| {
                    it.parts().first().filter(|_| matches!(it, Type::Array(..)))
                });
                let inner = inner.collect_vec();
                self.array(
                    inner[inner.len() - 1],
                    &vec![None; inner.len()],
                    Some(value),
                )?
            }
            Expr::Node(Head::Prefix(_), only) => {
                Held { sizes: Vec::new(), ..self.value(&only[0], false)? }
            }
            _ if self.is_literal(value) && is_address(kind) => {
                self.literal(value, &Type::Pointer(item_of(kind).into()))?
            }
            Expr::Node(Head::Items { .. }, parts)
                if self.types.is_class(kind)
                    && !self.types.has_braces(kind) =>
            {
                self.construct(kind, parts, false)?
            }
            _ if self.is_literal(value) => self.literal(value, kind)?,
            _ => self.value(value, false)?,
        };
        let is_dull = !given.is_lasting
            || self.types.is_class(&given.kind)
            || self.is_literal(value)
                && given.sizes.is_empty()
                && is_arithmetic(&given.kind);
        let shown = (!is_dull).then(|| given.clone());
        if !given.sizes.is_empty()
            || matches!(value, Expr::Node(Head::Prefix(_), _))
        {
            self.require_pointer_to(&given, kind)?;
            return Ok((self.steps.address_of(&given), shown));
        }
        Ok((self.converted(given, kind)?, shown))
    }

    fn require_pointer_to(&self, given: &Held, kind: &Type) -> Outcome<()> {
        let (mut item, mut fits) = (item_of(kind), is_address(kind));
        for size in given.sizes.iter().skip(1) {
            fits &= match &item {
                Type::Array(_, own) => {
                    own.parse().ok().is_none_or(|own: usize| own == *size)
                }
                _ => false,
            };
            item = item_of(&item);
        }
        let fits = fits
            && (self.is_alike(&given.kind, &item)
                || item.kind() == Kind::Nothing);
        fits.then_some(()).ok_or_else(|| format!("an argument is no {kind}"))
    }

    /// One class may be derived from another.
    fn is_alike(&self, one: &Type, other: &Type) -> bool {
        match (one, other) {
            _ if is_address(one) && is_address(other) => {
                self.is_alike(&item_of(one), &item_of(other))
            }
            _ if self.types.is_class(one) && self.types.is_class(other) => true,
            _ => self
                .types
                .spelt(one)
                .replace("std::", "")
                .trim_start_matches("struct ")
                .eq(self
                    .types
                    .spelt(other)
                    .replace("std::", "")
                    .trim_start_matches("struct ")),
        }
    }

    fn converted(&mut self, held: Held, kind: &Type) -> Outcome<Held> {
        match () {
            () if self.is_alike(&held.kind, kind) && held.sizes.is_empty() => {
                Ok(held)
            }
            () if is_arithmetic(&held.kind) && is_arithmetic(kind)
                || kind.kind() == Kind::Text =>
            {
                Ok(self.copy(&held, kind))
            }
            () => Err(format!("{} is no {kind}", held.kind)),
        }
    }

    fn copy(&mut self, held: &Held, kind: &Type) -> Held {
        let code = if is_arithmetic(kind) {
            format!("({})$0", self.types.spelt(kind))
        } else {
            "$0".into()
        };
        self.run(
            simple_name(held.kind.name()),
            code,
            std::slice::from_ref(held),
            (kind, false),
        )
    }

    fn operation(
        &mut self,
        head: &Head,
        first: Held,
        second: Option<&Expr>,
    ) -> Outcome<Held> {
        let first = if first.sizes.len() == 1 {
            self.steps.address_of(&first)
        } else {
            first
        };
        let unknown = || format!("{} has no such member", first.kind);
        let (name, code, wanted, result) = match head {
            Head::Field(name) => {
                let fields = match Declaration::of_type(
                    self.types.declarations,
                    first.kind.name(),
                ) {
                    Some(
                        Declaration::Data(_, fields)
                        | Declaration::Class(_, fields),
                    ) => &fields[..],
                    _ => &[],
                };
                let field = fields
                    .iter()
                    .find(|it| it.name == simple_name(name))
                    .ok_or_else(|| {
                        format!(
                            "{} has no public field `{}`",
                            first.kind,
                            simple_name(name)
                        )
                    })?;
                let kind = if is_address(&field.kind) {
                    Type::Pointer(item_of(&field.kind).into())
                } else {
                    field.kind.clone()
                };
                (field.name.clone(), format!("$0{name}"), Type::default(), kind)
            }
            Head::Index if first.kind.kind() == Kind::Map => (
                "[]".into(),
                "$0.at($1)".into(),
                first.kind.parts()[0].clone(),
                first.kind.parts().last().cloned().unwrap_or_default(),
            ),
            Head::Index
                if !first.kind.parts().is_empty() && first.sizes.is_empty() =>
            {
                (
                    "[]".into(),
                    "$0[$1]".into(),
                    named("long"),
                    item_of(&first.kind),
                )
            }
            _ => {
                let sign =
                    if let Head::Operator(sign) = head { sign } else { "[]" };
                let name = format!("operator{sign}");
                let own = self
                    .types
                    .declarations
                    .iter()
                    .filter_map(Declaration::function)
                    .find(|it| simple_name(&it.name) == name);
                let wanted = own
                    .and_then(|it| it.parameters.last())
                    .map_or(first.kind.clone(), |it| it.kind.clone());
                let result = own
                    .map(|it| named(&it.result))
                    .or(COMPARISONS.contains(&sign).then(|| named("bool")))
                    .ok_or_else(unknown)?;
                (
                    name,
                    if sign == "[]" {
                        "$0[$1]".into()
                    } else {
                        format!("$0 {sign} $1")
                    },
                    wanted,
                    result,
                )
            }
        };
        let second = second
            .map(|it| self.operand(it, &wanted))
            .transpose()?
            .map(|it| it.0);
        Ok(self.run(
            &name,
            code,
            &[first].into_iter().chain(second).collect_vec(),
            (&result, false),
        ))
    }

    fn run(
        &mut self,
        name: &str,
        code: String,
        operands: &[Held],
        (result, returns_reference): (&Type, bool),
    ) -> Held {
        let kinds = operands.iter().map(|it| it.kind.clone()).collect();
        let thunk = self.steps.number_of(Thunk::Call(Call {
            name: name.into(),
            code,
            operands: kinds,
            result: result.clone(),
            returns_reference,
        }));
        let held = Held {
            is_lasting: !is_address(result),
            is_reference: returns_reference && self.types.is_class(result),
            ..self.steps.hold(result)
        };
        let slots =
            [&held].into_iter().chain(operands).map(|it| it.slot).join(" ");
        self.steps.add(
            When::UnlessFailed,
            'c',
            format!("{thunk} {} {slots}", operands.len() + 1),
        );
        held
    }
}

/// The type in `std::string(…)`, or in `static_cast<int>(…)`.
fn cast_to(name: &str) -> Type {
    named(
        name.strip_prefix("static_cast<")
            .and_then(|it| it.strip_suffix('>'))
            .unwrap_or(name),
    )
}
