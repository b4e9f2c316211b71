//! Writes statements for `Evaluator.java`, so that no test has to be compiled.
//!
//! A statement is a line of fields with tabs between them: a variable's type
//! and name, and an expression. That is a sign, a text, a count, and so many
//! more.

use itertools::Itertools;

use crate::language::Language;
use crate::language::calls::{Collection, Expr, Head};

pub fn write(
    language: &'static dyn Language,
    statements: &[String],
) -> Result<String, String> {
    let line = |text: &String| {
        let statement =
            language.statement(text).map_err(|it| it.shown_in(text))?;
        let target = statement.target.unwrap_or_default();
        Ok(format!(
            "{}\t{}\t{}",
            target.kind,
            target.name,
            statement.value.iter().map(expression).join("")
        ))
    };
    Ok(statements
        .iter()
        .map(line)
        .collect::<Result<Vec<_>, String>>()?
        .join("\n"))
}

fn node<'a>(
    sign: char,
    text: &str,
    parts: impl IntoIterator<Item = &'a Expr>,
) -> String {
    let parts = parts
        .into_iter()
        .map(|it| format!("\t{}", expression(it)))
        .collect_vec();
    let text =
        text.replace('\\', "\\b").replace('\n', "\\n").replace('\t', "\\t");
    format!("{sign}\t{text}\t{}{}", parts.len(), parts.concat())
}

fn expression(value: &Expr) -> String {
    let (head, parts) = match value {
        Expr::Number(text) => return number(text),
        Expr::Text(text) => return node('s', text, []),
        Expr::Character(own) => return node('c', &own.to_string(), []),
        Expr::Name(name) | Expr::Code(name) => return node('v', name, []),
        Expr::Node(head, parts) => (head, parts),
    };
    match head {
        Head::Items { kind, open, .. } => items(*kind, open, parts),
        Head::Call(name) => match name.strip_prefix("new ") {
            Some(class) => {
                node('N', class.split('<').next().unwrap_or(class), parts)
            }
            None => node('C', name, parts),
        },
        Head::Method(name) => node('M', &name[1..], parts),
        Head::Field(name) => node('F', &name[1..], parts),
        _ => index(value),
    }
}

fn number(text: &str) -> String {
    let (text, is_hex) =
        (text.replace('_', "").to_lowercase(), text.contains(['x', 'X']));
    match text.strip_suffix('l') {
        Some(digits) => node('l', digits, []),
        None if !is_hex && text.ends_with('f') => node('f', &text, []),
        None if !is_hex && text.contains(['.', 'e', 'd']) => {
            node('d', &text, [])
        }
        None => node('i', &text, []),
    }
}

/// Each collection can be changed, even one that is written with `of`.
fn items(kind: Collection, open: &str, parts: &[Expr]) -> String {
    let class = open
        .strip_prefix("new ")
        .and_then(|it| it.split(['(', '{']).next())
        .map(str::trim);
    match kind {
        _ if open.ends_with('{') => node('B', class.unwrap_or(""), parts),
        Collection::Map => node(
            'T',
            class.unwrap_or("Map"),
            parts.iter().flat_map(Expr::parts),
        ),
        Collection::Set => node('S', class.unwrap_or("Set"), parts),
        _ => node('L', class.unwrap_or("List"), parts),
    }
}

fn index(value: &Expr) -> String {
    let (mut array, mut sizes) = (value, Vec::new());
    while let Expr::Node(Head::Index, parts) = array {
        sizes.insert(0, &parts[1]);
        array = &parts[0];
    }
    match array {
        Expr::Name(name) if name.starts_with("new ") => {
            node('Z', &name[4..], sizes)
        }
        _ => node('I', "", value.parts()),
    }
}
