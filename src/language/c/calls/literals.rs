//! Makes the values that a statement writes out.

use itertools::Itertools;

use super::steps::{Held, When, text_data};
use super::thunks::Thunk;
use super::translate::{Outcome, Translator};
use super::values::{is_address, is_arithmetic, is_text, item_of};
use crate::language::calls::{
    Declaration, Expr, Head, Kind, Type, simple_name,
};

const MOST_ELEMENTS: usize = 20_000;
/// What a buffer with no value holds, so that a missing terminator shows.
const JUNK: u8 = b'#';

pub fn is_null(value: &Expr) -> bool {
    let Expr::Name(name) = value else { return false };
    ["NULL", "nullptr", "nullopt"].contains(&simple_name(name))
}

fn items(value: &Expr) -> Option<&[Expr]> {
    let Expr::Node(Head::Items { .. }, items) = value else { return None };
    Some(items)
}

fn number(value: &Expr, kind: &Type) -> Option<String> {
    let text = match value {
        Expr::Number(text) if text.contains(['x', 'X']) => {
            text.trim_end_matches(['u', 'U', 'l', 'L']).into()
        }
        Expr::Number(text) => Expr::digits(text),
        Expr::Character(own) if own.is_ascii() => u32::from(*own).to_string(),
        Expr::Name(name) => u8::from(name.parse::<bool>().ok()?).to_string(),
        _ => return None,
    };
    (kind.kind() == Kind::Fraction || !text.contains('.')).then_some(text)
}

impl Translator<'_> {
    pub fn literal(&mut self, value: &Expr, kind: &Type) -> Outcome<Held> {
        let held = self.steps.hold(kind);
        self.fill((&held, 0), Some(value))?;
        Ok(held)
    }

    pub fn fill(
        &mut self,
        (held, nth): (&Held, usize),
        value: Option<&Expr>,
    ) -> Outcome<()> {
        let (kind, value) = (
            held.kind.clone(),
            value.filter(|it| {
                !(is_null(it) && is_address(&held.kind)) || is_text(&held.kind)
            }),
        );
        let (thunk, data) = match value {
            Some(value) => (Thunk::Fill(kind), self.data(value, &held.kind)?),
            None => (Thunk::Blank(kind), String::new()),
        };
        self.steps.on_element(When::UnlessFailed, thunk, (held, nth), &data);
        Ok(())
    }

    /// A size that is left out is that of the values.
    pub fn array(
        &mut self,
        item: &Type,
        sizes: &[Option<usize>],
        value: Option<&Expr>,
    ) -> Outcome<Held> {
        let has_texts = item.kind() == Kind::Character
            && value.is_none_or(|it| {
                it.all().iter().all(|it| {
                    !matches!(it, Expr::Character(_) | Expr::Number(_))
                })
            });
        let (mut rows, mut known) = (Vec::from_iter(value), Vec::new());
        for size in sizes {
            let length = |row: &&Expr| match row {
                Expr::Text(text) => text.len() + 1,
                row => row.parts().len(),
            };
            let needed = rows.iter().map(length).max().unwrap_or(0);
            if size.is_some_and(|size| size < needed) {
                return Err(
                    "there are more values than there is room for".into()
                );
            }
            known.push(size.unwrap_or(needed));
            rows = rows.iter().flat_map(|it| it.parts()).collect();
        }
        let count = known
            .iter()
            .try_fold(1_usize, |all, it| all.checked_mul(*it))
            .filter(|&it| it <= MOST_ELEMENTS);
        let count = count
            .ok_or(format!("an array may have up to {MOST_ELEMENTS} items"))?;
        let held = Held { sizes: known, has_texts, ..self.steps.hold(item) };
        if has_texts || count == 0 {
            self.steps.add(
                When::UnlessFailed,
                'b',
                format!(
                    "{} {count} {}",
                    held.slot,
                    if value.is_some() { 0 } else { JUNK }
                ),
            );
        }
        // Another test may have more items than this, or fewer.
        if !has_texts {
            [Thunk::Fill(item.clone()), Thunk::Blank(item.clone())]
                .into_iter()
                .for_each(|it| _ = self.steps.number_of(it));
        }
        self.fill_rows(&held, &held.sizes, 0, value)?;
        Ok(held)
    }

    fn fill_rows(
        &mut self,
        held: &Held,
        sizes: &[usize],
        first: usize,
        value: Option<&Expr>,
    ) -> Outcome<()> {
        match (sizes, value) {
            ([], _) => return self.fill((held, first), value),
            ([_], Some(Expr::Text(text))) if held.has_texts => self.steps.add(
                When::UnlessFailed,
                'w',
                format!("{} {first} {}", held.slot, text_data(text)),
            ),
            ([_], _) if held.has_texts => {}
            ([size, inner @ ..], _) => {
                let given = value
                    .map_or(Some(&[][..]), items)
                    .ok_or("write the items of an array in braces")?;
                for nth in 0..*size {
                    self.fill_rows(
                        held,
                        inner,
                        first + nth * inner.iter().product::<usize>(),
                        given.get(nth),
                    )?;
                }
            }
        }
        Ok(())
    }

    /// What the code of `Types::made` takes.
    fn data(&mut self, value: &Expr, kind: &Type) -> Outcome<String> {
        let data = match (self.types.own(kind), value, items(value)) {
            (_, Expr::Text(text), _)
                if is_text(kind) || kind.kind() == Kind::Text =>
            {
                Some(text_data(text))
            }
            _ if is_text(kind) => is_null(value).then(|| "-1".into()),
            (Some(Declaration::Values(_, members)), Expr::Name(name), _) => {
                members
                    .iter()
                    .position(|it| simple_name(it) == simple_name(name))
                    .map(|it| it.to_string())
            }
            (
                Some(
                    Declaration::Data(_, fields)
                    | Declaration::Class(_, fields),
                ),
                _,
                given,
            ) if self.types.has_braces(kind) => {
                Some(match given.filter(|it| it.len() <= fields.len()) {
                    Some(given) => format!(
                        "0 {} {}",
                        given.len(),
                        self.all(
                            given
                                .iter()
                                .zip(fields.iter().map(|it| it.kind.clone()))
                        )?
                    ),
                    None => format!("1 {}", self.object(value, kind)?),
                })
            }
            (_, _, Some(given)) if matches!(kind, Type::Array(..)) => {
                Some(self.list(given, kind)?)
            }
            _ if is_address(kind) || self.types.is_class(kind) => {
                Some(self.object(value, kind)?)
            }
            _ if is_arithmetic(kind) => number(value, kind),
            _ if kind.kind() == Kind::Optional
                && (is_null(value)
                    || items(value).is_some_and(<[Expr]>::is_empty)) =>
            {
                Some("0".into())
            }
            _ if kind.kind() == Kind::Optional => {
                Some(format!("1 {}", self.data(value, &item_of(kind))?))
            }
            (_, _, Some(given))
                if kind.kind() == Kind::Tuple
                    && given.len() == kind.parts().len() =>
            {
                Some(self.all(given.iter().zip(kind.parts().iter().cloned()))?)
            }
            (_, _, Some(given))
                if matches!(
                    kind.kind(),
                    Kind::List | Kind::Set | Kind::Map
                ) =>
            {
                Some(self.list(given, kind)?)
            }
            _ => None,
        };
        data.ok_or_else(|| format!("{value} is no {}", self.types.spelt(kind)))
    }

    fn list(&mut self, given: &[Expr], kind: &Type) -> Outcome<String> {
        Ok(format!(
            "{} {}",
            given.len(),
            self.all(given.iter().map(|it| (it, item_of(kind))))?
        ))
    }

    fn all<'v>(
        &mut self,
        parts: impl Iterator<Item = (&'v Expr, Type)>,
    ) -> Outcome<String> {
        let all: Vec<String> =
            parts.map(|(value, kind)| self.data(value, &kind)).try_collect()?;
        Ok(all.join(" "))
    }

    /// The slot of something that is made first, and then copied.
    fn object(&mut self, value: &Expr, kind: &Type) -> Outcome<String> {
        let held = match items(value) {
            Some(arguments)
                if !self.types.has_braces(kind) && !is_address(kind) =>
            {
                self.construct(kind, arguments, false)?
            }
            None if is_null(value) => {
                let held = self.steps.hold(kind);
                self.fill((&held, 0), None)?;
                held
            }
            None if !self.is_literal(value) => self.operand(value, kind)?.0,
            _ => {
                return Err(format!(
                    "{value} is no {}",
                    self.types.spelt(kind)
                ));
            }
        };
        Ok(held.slot.to_string())
    }
}
