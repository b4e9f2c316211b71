//! The form of an expression whose literals are drawn by the rules.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::language::calls::{Collection, Expr, Head};
use crate::reference::rules::{Drawer, Form, PlaceId};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Mould {
    Fixed(Expr),
    /// By its number in the step.
    Variable(usize),
    Number {
        form: Form,
        has_point: bool,
        suffix: String,
    },
    Text(Form),
    Character(Form),
    /// One of some words, such as the members of an enum.
    Name(PlaceId),
    /// Of the latest list with that place for its length.
    LengthOf(PlaceId),
    List {
        heads: Heads,
        length: PlaceId,
        item: Box<Mould>,
    },
    Node(Head, Vec<Mould>),
    Either {
        label: PlaceId,
        moulds: Vec<(String, Mould)>,
    },
}

/// A function may take a list and a tuple alike.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Heads {
    /// `None` if there is only one.
    pub label: Option<PlaceId>,
    pub all: Vec<(String, Head)>,
    /// Whether its items are records, of which no example has one twice.
    pub has_distinct_records: bool,
}

/// All that the expressions of one step are made from.
pub struct Casting<'a, 'b> {
    pub drawer: &'a mut Drawer<'b>,
    pub names: &'a [String],
    pub widest: Option<usize>,
    pub lengths: BTreeMap<PlaceId, usize>,
}

impl Mould {
    /// The forms that a list of these repeats.
    pub fn forms(&self) -> Vec<Form> {
        match self {
            Mould::Number { form, .. }
            | Mould::Text(form)
            | Mould::Character(form) => vec![form.clone()],
            Mould::Name(place)
            | Mould::List { length: place, .. }
            | Mould::Either { label: place, .. } => vec![Form::Leaf(*place)],
            Mould::Node(_, parts) => {
                parts.iter().flat_map(Mould::forms).collect()
            }
            Mould::Fixed(_) | Mould::Variable(_) | Mould::LengthOf(..) => {
                Vec::new()
            }
        }
    }

    /// The places of the numbers that it is, or that it is a call with.
    pub fn arguments(&self) -> Vec<PlaceId> {
        let own = |mould: &Mould| match mould {
            Mould::Number { form, .. } => form.places(),
            _ => Vec::new(),
        };
        match self {
            Mould::Node(Head::Items { .. }, _) => Vec::new(),
            Mould::Node(_, parts) => parts.iter().flat_map(own).collect(),
            other => own(other),
        }
    }

    pub fn measured(&self) -> Vec<PlaceId> {
        match self {
            Mould::LengthOf(place) => vec![*place],
            Mould::Node(_, parts) => {
                parts.iter().flat_map(Mould::measured).collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn has_list(&self) -> bool {
        match self {
            Mould::List { .. } => true,
            Mould::Node(_, parts) => parts.iter().any(Mould::has_list),
            Mould::Either { moulds, .. } => {
                moulds.iter().any(|it| it.1.has_list())
            }
            _ => false,
        }
    }
}

impl Casting<'_, '_> {
    /// `None` if the rules leave no value for some place.
    pub fn cast(&mut self, mould: &Mould) -> Option<Expr> {
        Some(match mould {
            Mould::Fixed(value) => value.clone(),
            Mould::Variable(number) => Expr::Name(self.names[*number].clone()),
            Mould::Number { form, has_point, suffix } => {
                // A stretch may have put a word in its place.
                let digits =
                    self.text(form).filter(|it| it.parse::<f64>().is_ok())?;
                let point =
                    if *has_point && !digits.contains('.') { ".0" } else { "" };
                Expr::Number(format!("{digits}{point}{suffix}"))
            }
            Mould::Text(form) => {
                let widest = self.widest.unwrap_or(usize::MAX);
                Expr::Text(self.text(form).filter(|it| it.len() <= widest)?)
            }
            Mould::Character(form) => {
                Expr::Character(self.text(form)?.chars().exactly_one().ok()?)
            }
            Mould::Name(place) => Expr::Name(self.word(*place)?),
            Mould::LengthOf(place) => {
                Expr::Number(self.lengths.get(place).unwrap_or(&0).to_string())
            }
            Mould::List { heads, length, item } => {
                self.list(heads, *length, item)?
            }
            Mould::Node(head, parts) => Expr::Node(
                head.clone(),
                parts.iter().map(|it| self.cast(it)).collect::<Option<_>>()?,
            ),
            Mould::Either { label, moulds } => {
                let label = self.word(*label)?;
                self.cast(&moulds.iter().find(|it| it.0 == label)?.1)?
            }
        })
    }

    fn text(&mut self, form: &Form) -> Option<String> {
        Some(form.draw(self.drawer)?.to_string())
    }

    /// No other word than the rule's own would be code.
    fn word(&mut self, place: PlaceId) -> Option<String> {
        let word = self.drawer.pick(place)?.text()?.to_owned();
        Some(word)
            .filter(|it| self.drawer.rules.places[place].words().contains(it))
    }

    fn list(
        &mut self,
        heads: &Heads,
        length: PlaceId,
        item: &Mould,
    ) -> Option<Expr> {
        let head = match heads.label {
            Some(place) => {
                let label = self.word(place)?;
                heads.all.iter().find(|it| it.0 == label)?
            }
            None => heads.all.first()?,
        };
        let count =
            self.drawer.pick(length)?.number().filter(|it| *it >= 0.0)?;
        let mut items: Vec<Expr> = (0..count as usize)
            .map(|_| self.cast(item))
            .collect::<Option<_>>()?;
        if let Head::Items {
            kind: kind @ (Collection::Set | Collection::Map),
            ..
        } = &head.1
        {
            let key = |item: &Expr| {
                item.parts()
                    .first()
                    .filter(|_| *kind == Collection::Map)
                    .unwrap_or(item)
                    .to_string()
            };
            items = items.into_iter().unique_by(key).collect();
        }
        if heads.has_distinct_records {
            items = items.into_iter().unique_by(Expr::to_string).collect();
        }
        self.lengths.insert(length, items.len());
        Some(Expr::Node(head.1.clone(), items))
    }
}
