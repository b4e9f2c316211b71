//! How the values of some places are put together.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::draw::Drawer;
use super::place::PlaceId;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Form {
    /// A number, a text or a choice, as the place's rule says.
    Leaf(PlaceId),
    Fixed(String),
    List {
        length: PlaceId,
        item: Box<Form>,
        separator: String,
    },
    Record {
        fields: Vec<Form>,
        separator: String,
    },
    /// The place picks a label. One that has no form stands for itself.
    Either {
        label: PlaceId,
        forms: Vec<(String, Form)>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// As it is written.
    Number(String),
    Text(String),
    List {
        items: Vec<Value>,
        separator: String,
    },
    Record {
        fields: Vec<Value>,
        separator: String,
    },
}

impl Form {
    /// `None` if the rules leave no value for some place.
    pub fn draw(&self, drawer: &mut Drawer) -> Option<Value> {
        Some(match self {
            Form::Leaf(place) => {
                let value = drawer.pick(*place)?;
                let written = drawer.rules.places[*place].written(&value);
                match value.number() {
                    Some(_) => Value::Number(written),
                    None => Value::Text(written),
                }
            }
            Form::Fixed(text) => Value::Text(text.clone()),
            Form::List { length, item, separator } => {
                let length = drawer.pick(*length)?.number()? as usize;
                let items = (0..length).map(|_| item.draw(drawer));
                let items = items.collect::<Option<_>>()?;
                Value::List { items, separator: separator.clone() }
            }
            Form::Record { fields, separator } => {
                let fields = fields.iter().map(|field| field.draw(drawer));
                let fields = fields.collect::<Option<_>>()?;
                Value::Record { fields, separator: separator.clone() }
            }
            Form::Either { label, forms } => {
                let label = drawer.pick(*label)?;
                let label = label.text()?;
                match forms.iter().find(|(known, _)| known == label) {
                    Some((_, form)) => form.draw(drawer)?,
                    None => Value::Text(label.into()),
                }
            }
        })
    }

    /// The places for the lengths of its lists that have this separator.
    pub fn lengths_of(&self, wanted: &str) -> Vec<PlaceId> {
        match self {
            Form::List { length, separator, .. } if separator == wanted => {
                vec![*length]
            }
            Form::Record { fields, .. } => {
                fields.iter().flat_map(|it| it.lengths_of(wanted)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// In the order in which they are picked.
    pub fn places(&self) -> Vec<PlaceId> {
        match self {
            Form::Leaf(place) => vec![*place],
            Form::Fixed(_) => Vec::new(),
            Form::List { length, item, .. } => {
                [vec![*length], item.places()].concat()
            }
            Form::Record { fields, .. } => {
                fields.iter().flat_map(Form::places).collect()
            }
            Form::Either { label, forms } => {
                let inner = forms.iter().flat_map(|(_, form)| form.places());
                [*label].into_iter().chain(inner).collect()
            }
        }
    }
}

impl Value {
    /// An empty list needs no separator beside it either.
    pub fn is_nothing(&self) -> bool {
        match self {
            Value::Number(_) | Value::Text(_) => false,
            Value::List { items: parts, .. }
            | Value::Record { fields: parts, .. } => {
                parts.iter().all(Value::is_nothing)
            }
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Number(text) | Value::Text(text) => out.write_str(text),
            Value::List { items: parts, separator }
            | Value::Record { fields: parts, separator } => {
                let parts = parts.iter().filter(|part| !part.is_nothing());
                parts.format(separator).fmt(out)
            }
        }
    }
}
