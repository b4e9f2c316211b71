//! One statement of a test, with enough of its spelling to write it again
//! with other values.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Mistake;
use crate::language::Node;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Statement {
    pub target: Option<Target>,
    /// `None` for a variable that gets no value.
    pub value: Option<Expr>,
}

/// A variable that is given a value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Target {
    /// Its type as it is written, which may be nothing.
    pub kind: String,
    pub name: String,
    /// What stands in each pair of brackets after the name.
    pub sizes: Vec<Option<usize>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Expr {
    /// As it is written, with its sign.
    Number(String),
    Text(String),
    Character(char),
    /// A variable, or a constant such as `true` or `Colour.RED`.
    Name(String),
    /// Something that runs, but is not understood.
    Code(String),
    Node(Head, Vec<Expr>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Head {
    Items {
        kind: Collection,
        open: String,
        close: String,
    },
    /// A key and its value, with this between them.
    Entry(String),
    /// Of a function, or of a constructor as in `new Clock`.
    Call(String),
    /// The arguments in `Clock late(23, 59)`.
    Construct,
    /// With the `.` or `->` in front. The first part is the object.
    Method(String),
    Field(String),
    Operator(String),
    Prefix(String),
    Index,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Collection {
    List,
    Tuple,
    Set,
    Map,
    /// Only its type says what it is.
    Braces,
}

impl Head {
    pub fn items(kind: Collection, open: &str, close: &str) -> Head {
        Head::Items { kind, open: open.into(), close: close.into() }
    }
}

impl Statement {
    /// One that is only an expression, and gives no variable a value.
    pub fn bare<'a>(
        statement: Node<'a>,
        read: impl Fn(Node<'a>) -> Result<Expr, Mistake>,
    ) -> Result<Statement, Mistake> {
        let value = statement.inner().ok_or(Mistake::unsupported(statement))?;
        Ok(Statement { target: None, value: Some(read(value)?) })
    }
}

impl Expr {
    /// A node whose parts are each read by `read`.
    pub fn of<'a>(
        head: Head,
        parts: impl IntoIterator<Item = Node<'a>>,
        read: impl Fn(Node<'a>) -> Result<Expr, Mistake>,
    ) -> Result<Expr, Mistake> {
        Ok(Expr::Node(head, parts.into_iter().map(read).try_collect()?))
    }

    /// A literal in quotes, with the escapes that all the languages share.
    pub fn quoted(literal: &str) -> Option<String> {
        let quote = literal.chars().next().filter(|it| "\"'".contains(*it))?;
        let inside = literal[1..].strip_suffix(quote)?;
        let (mut text, mut rest) = (String::new(), inside);
        while let Some((plain, after)) = rest.split_once('\\') {
            let (letter, length) = escape_at(after)?;
            text += plain;
            text.push(letter);
            rest = &after[length..];
        }
        (!inside.starts_with(quote)).then(|| text + rest)
    }

    pub fn parts(&self) -> &[Expr] {
        let Expr::Node(_, parts) = self else { return &[] };
        parts
    }

    /// Itself and all below it, each before its parts.
    pub fn all(&self) -> Vec<&Expr> {
        let below = self.parts().iter().flat_map(Expr::all);
        [self].into_iter().chain(below).collect()
    }

    /// The value of a number, whatever its suffix.
    pub fn number(&self) -> Option<f64> {
        let Expr::Number(text) = self else { return None };
        Expr::digits(text).parse().ok()
    }

    pub fn digits(number: &str) -> String {
        let digits = number.trim_end_matches(|it| "fFlLuUdD".contains(it));
        digits.replace(['_', '\'', ' '], "")
    }
}

/// The character after a backslash, and the length of its escape.
fn escape_at(text: &str) -> Option<(char, usize)> {
    let coded = |from: usize, to: usize, base| {
        let code = u32::from_str_radix(text.get(from..to)?, base).ok()?;
        Some((char::from_u32(code)?, to))
    };
    let octal = text.bytes().take(3).take_while(|it| b"01234567".contains(it));
    match text.chars().next()? {
        'n' => Some(('\n', 1)),
        't' => Some(('\t', 1)),
        'r' => Some(('\r', 1)),
        'u' => coded(1, 5, 16),
        'x' => coded(1, 3, 16),
        own @ ('\\' | '"' | '\'') => Some((own, 1)),
        _ => coded(0, octal.count(), 8),
    }
}

fn in_quotes(text: &str, quote: char) -> String {
    let escaped = |letter: char| match letter {
        '\n' => "\\n".into(),
        '\t' => "\\t".into(),
        '\\' => "\\\\".into(),
        _ if letter == quote => format!("\\{quote}"),
        '\0'..' ' => format!("\\{:03o}", u32::from(letter)),
        _ => letter.to_string(),
    };
    format!("{quote}{}{quote}", text.chars().map(escaped).join(""))
}

/// An operation inside another keeps its meaning in parentheses.
fn operand(part: &Expr) -> String {
    match part {
        Expr::Node(Head::Operator(_) | Head::Prefix(_), _) => {
            format!("({part})")
        }
        _ => part.to_string(),
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (head, parts) = match self {
            Expr::Number(text) | Expr::Name(text) | Expr::Code(text) => {
                return out.write_str(text);
            }
            Expr::Text(text) => return out.write_str(&in_quotes(text, '"')),
            Expr::Character(own) => {
                return out.write_str(&in_quotes(&own.to_string(), '\''));
            }
            Expr::Node(head, parts) => (head, parts),
        };
        let all = parts.iter().join(", ");
        let first = parts.first().map(operand).unwrap_or_default();
        let rest = parts.iter().skip(1).join(", ");
        match head {
            // These two would be read as something else.
            Head::Items { kind: Collection::Set, open, .. }
                if parts.is_empty() && open == "{" =>
            {
                write!(out, "set()")
            }
            Head::Items { kind: Collection::Tuple, open, .. }
                if parts.len() == 1 && open == "(" =>
            {
                write!(out, "({all},)")
            }
            Head::Items { open, close, .. } => {
                write!(out, "{open}{all}{close}")
            }
            Head::Entry(between) => parts.iter().format(between).fmt(out),
            Head::Call(name) => write!(out, "{name}({all})"),
            Head::Construct => write!(out, "({all})"),
            Head::Method(name) => write!(out, "{first}{name}({rest})"),
            Head::Field(name) => write!(out, "{first}{name}"),
            Head::Operator(sign) => {
                parts.iter().map(operand).format(&format!(" {sign} ")).fmt(out)
            }
            Head::Prefix(sign) => write!(out, "{sign}{first}"),
            Head::Index => write!(out, "{first}[{rest}]"),
        }
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Some(Target { kind, name, sizes }) = &self.target else {
            return self.value.iter().format("").fmt(out);
        };
        let gap =
            if kind.is_empty() || kind.ends_with(" *") { "" } else { " " };
        write!(out, "{kind}{gap}{name}")?;
        for size in sizes {
            write!(out, "[{}]", size.iter().format(""))?;
        }
        match &self.value {
            Some(own @ Expr::Node(Head::Construct, _)) => own.fmt(out),
            Some(value) => write!(out, " = {value}"),
            None => Ok(()),
        }
    }
}
