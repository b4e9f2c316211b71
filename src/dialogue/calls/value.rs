//! A value as the drivers of all languages show it, such as `{"a": [1, 2]}`.

use std::fmt;

use itertools::Itertools;

use crate::dialogue::transcript::Leniency;
use crate::support::text::natural_key;

/// The drivers stop well above this.
const DEEPEST: usize = 100;
/// Pairing items that are not in the same order takes quadratic time.
const MOST_UNPAIRED: usize = 2000;
/// A list is as good as one of these, but not the other way round.
const ITERATOR: &str = "iterator";

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A number, a truth value, a null or a member of an enum.
    Word(String),
    /// With its quotes and escapes.
    Text(String),
    /// What stands in `<Clock>`. Only calls can show what is in an object.
    Object(String),
    /// A struct has a name before its brackets.
    Group { name: String, brackets: Brackets, items: Vec<Value> },
    /// A key and its value.
    Entry(Box<[Value; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Brackets {
    Square,
    Round,
    /// Those of a set or a map, whose items have no order.
    Curly,
}

impl Brackets {
    const ALL: [Brackets; 3] =
        [Brackets::Square, Brackets::Round, Brackets::Curly];

    fn signs(self) -> (char, char) {
        match self {
            Brackets::Square => ('[', ']'),
            Brackets::Round => ('(', ')'),
            Brackets::Curly => ('{', '}'),
        }
    }
}

impl Value {
    /// Text that is not understood is one word, and equals only itself.
    pub fn parse(text: &str) -> Value {
        let mut rest = text;
        let value = read(&mut rest, 0).filter(|_| rest.trim().is_empty());
        value.unwrap_or_else(|| Value::Word(text.trim().into()))
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Value::Word(word)
            if ["None", "null", "NULL", "nullopt"].contains(&&word[..]))
    }

    pub fn truth(&self) -> Option<bool> {
        let Value::Word(word) = self else { return None };
        word.to_lowercase().parse().ok()
    }

    pub fn number(&self) -> Option<f64> {
        let Value::Word(word) = self else { return None };
        word.parse().ok()
    }

    pub fn is_empty(&self) -> bool {
        match self {
            Value::Text(text) => text.len() == 2,
            Value::Group { items, .. } => items.is_empty(),
            _ => false,
        }
    }

    pub fn items(&self) -> &[Value] {
        let Value::Group { items, .. } = self else { return &[] };
        items
    }

    /// The class of an object, and whether that is the very object on which
    /// the method was called.
    pub fn object(&self) -> Option<(&str, bool)> {
        let Value::Object(text) = self else { return None };
        let class = text.strip_suffix(" itself");
        Some((class.unwrap_or(text), class.is_some()))
    }

    pub fn has_new_object(&self) -> bool {
        self.object().is_some_and(|(_, is_itself)| !is_itself)
            || self.items().iter().any(Value::has_new_object)
    }

    /// Whether the other may stand where this one is expected.
    pub fn allows(&self, given: &Value, leniency: &Leniency) -> bool {
        self.allows_in(given, leniency, leniency.any_order)
    }

    fn allows_in(
        &self,
        given: &Value,
        leniency: &Leniency,
        any_order: bool,
    ) -> bool {
        let fits =
            |own: &Value, other: &Value| own.allows_in(other, leniency, false);
        match (self, given) {
            (Value::Word(own), Value::Word(other)) => {
                own == other
                    || leniency
                        .numbers
                        .allows_value(self.digits(own), given.digits(other))
            }
            (Value::Text(own), Value::Text(other)) => {
                leniency.is_same_text(unquoted(own), unquoted(other))
            }
            (Value::Object(_), Value::Object(_)) => true,
            (Value::Entry(own), Value::Entry(other)) => {
                fits(&own[0], &other[0]) && fits(&own[1], &other[1])
            }
            (
                Value::Group { name, brackets, items },
                Value::Group { name: its_name, brackets: its_brackets, .. },
            ) => {
                let is_free = *brackets == Brackets::Curly
                    || any_order && *brackets == Brackets::Square;
                let others = given.items();
                (name == its_name || name == ITERATOR && its_name.is_empty())
                    && brackets == its_brackets
                    && items.len() == others.len()
                    && (items.iter().zip(others).all(|it| fits(it.0, it.1))
                        || is_free && pair_up(items, others, fits))
            }
            _ => false,
        }
    }

    /// True is 1 in Python and in C.
    fn digits<'a>(&self, word: &'a str) -> &'a str {
        self.truth().map_or(word, |is_true| if is_true { "1" } else { "0" })
    }
}

fn unquoted(text: &str) -> &str {
    &text[1..text.len() - 1]
}

fn pair_up(
    due: &[Value],
    given: &[Value],
    fits: impl Fn(&Value, &Value) -> bool,
) -> bool {
    let mut left = given.iter().into_group_map_by(|item| item.to_string());
    let mut unpaired = Vec::from_iter(due);
    unpaired.retain(|own| {
        left.get_mut(&own.to_string()).and_then(Vec::pop).is_none()
    });
    let left = left.into_iter().sorted_by(|one, other| one.0.cmp(&other.0));
    let mut left = left.flat_map(|(_, items)| items).collect_vec();
    unpaired.len() <= MOST_UNPAIRED
        && unpaired.into_iter().all(|own| {
            let at = left.iter().position(|other| fits(own, other));
            at.map(|at| left.remove(at)).is_some()
        })
}

fn take(rest: &mut &str, sign: char) -> bool {
    let after = rest.trim_start().strip_prefix(sign);
    after.inspect(|after| *rest = after).is_some()
}

fn read(rest: &mut &str, depth: usize) -> Option<Value> {
    let text = rest.trim_start();
    let first = text.chars().next().filter(|_| depth < DEEPEST)?;
    if first == '"' || first == '\'' {
        let mut is_escaped = false;
        let end = text[1..].find(|letter| {
            let is_end = letter == first && !is_escaped;
            is_escaped = letter == '\\' && !is_escaped;
            is_end
        })?;
        let own;
        (own, *rest) = text.split_at(end + 2);
        return Some(Value::Text(own.into()));
    } else if let Some(inside) = text.strip_prefix('<') {
        let class;
        (class, *rest) = inside.split_once('>')?;
        return Some(Value::Object(class.into()));
    }
    let end = text.find(|it| "[](){},: ".contains(it)).unwrap_or(text.len());
    let name;
    (name, *rest) = text.split_at(end);
    let mut all = Brackets::ALL.into_iter();
    match all.find(|brackets| take(rest, brackets.signs().0)) {
        Some(brackets) => {
            let items = read_items(rest, brackets, depth)?;
            Some(Value::Group { name: name.into(), brackets, items })
        }
        None => (!name.is_empty()).then(|| Value::Word(name.into())),
    }
}

fn read_items(
    rest: &mut &str,
    brackets: Brackets,
    depth: usize,
) -> Option<Vec<Value>> {
    let mut items = Vec::new();
    while !take(rest, brackets.signs().1) {
        let item = read(rest, depth + 1)?;
        items.push(match take(rest, ':') {
            true => Value::Entry([item, read(rest, depth + 1)?].into()),
            false => item,
        });
        take(rest, ',');
    }
    if brackets == Brackets::Curly {
        items.sort_by_cached_key(|item| natural_key(&item.to_string()));
    }
    Some(items)
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Word(text) | Value::Text(text) => out.write_str(text),
            Value::Object(class) => write!(out, "<{class}>"),
            Value::Entry(entry) => write!(out, "{}: {}", entry[0], entry[1]),
            Value::Group { name, brackets, items } => {
                let (open, close) = brackets.signs();
                let is_lone_in_tuple = *brackets == Brackets::Round
                    && name.is_empty()
                    && items.len() == 1;
                let comma = if is_lone_in_tuple { "," } else { "" };
                let items = items.iter().format(", ");
                write!(out, "{name}{open}{items}{comma}{close}")
            }
        }
    }
}
