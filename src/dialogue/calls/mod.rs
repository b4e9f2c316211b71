//! Calls of functions and methods, as the turns of a transcript. Each typed
//! line is a statement, and what is printed in its turn is its `Answer`.

mod answer;
mod contracts;
mod reply;
#[cfg(test)]
mod tests;
mod value;

use std::sync::LazyLock;

use regex::Regex;

pub use answer::{Answer, Change, End, Raised};
pub use contracts::{Contracts, Difference};
pub use reply::Reply;
pub use value::Value;

/// These only show what an inner call has returned.
const WRAPPERS: [&str; 9] = [
    "print", "println", "len", "list", "sorted", "set", "tuple", "round",
    "dict",
];

/// What the calls of one transcript ask for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Declared {
    /// The language's name. A generated test goes by that of the examples.
    pub language: String,
    /// The functions and types, each as the reference declares it.
    pub lines: Vec<String>,
}

/// The name by which a statement's failures are known: that of its outermost
/// call, or else the last name in it.
pub fn callee(statement: &str) -> &str {
    let (mut depth, mut quote, mut is_escaped) = (0_usize, None, false);
    let (mut called, mut start) = (None, None);
    let mut last = "";
    for (at, letter) in statement.char_indices().chain([(statement.len(), ' ')])
    {
        let is_of_name = letter.is_alphanumeric() || letter == '_';
        if let Some(from) = start.take_if(|_| !is_of_name) {
            last = &statement[from..at];
        }
        match (quote, letter) {
            (Some(_), _) if is_escaped => is_escaped = false,
            (Some(_), '\\') => is_escaped = true,
            (Some(own), _) => quote = quote.filter(|_| own != letter),
            (None, '"' | '\'') => quote = Some(letter),
            (None, '(' | '[' | '{') => {
                if depth == 0 && letter == '(' && !last.is_empty() {
                    called = Some((last, &statement[at + 1..]));
                }
                depth += 1;
            }
            (None, ')' | ']' | '}') => depth = depth.saturating_sub(1),
            (None, '.') if depth == 0 => called = None,
            _ if depth == 0 && is_of_name => start = start.or(Some(at)),
            _ => {}
        }
    }
    match called {
        Some((name, inside))
            if WRAPPERS.contains(&name) && starts_with_call(inside) =>
        {
            callee(inside)
        }
        Some((name, _)) => constructed(statement, name).unwrap_or(name),
        None => operator(statement).unwrap_or(last),
    }
}

fn starts_with_call(text: &str) -> bool {
    let is_of_path = |it: char| it.is_alphanumeric() || "_.".contains(it);
    let rest = text.trim_start_matches(is_of_path);
    rest.len() < text.len() && rest.starts_with('(')
}

/// The class in `Clock late(23, 59)`, where `name` is the variable.
fn constructed<'a>(statement: &'a str, name: &str) -> Option<&'a str> {
    let (before, _) = statement.split_once(&format!(" {name}("))?;
    let class = before.split('<').next()?.rsplit("::").next()?;
    let is_name = class.chars().all(|it| it.is_alphanumeric() || it == '_');
    (is_name && class != "new" && !before.contains(['=', '('])).then_some(class)
}

/// Its operands are variables, whose names say nothing of what is wrong.
fn operator(statement: &str) -> Option<&'static str> {
    let signs = [" == ", " != ", " < ", " > ", " <= ", " >= ", " + ", " - "];
    let mut signs = signs.into_iter().chain([" * ", " / ", " in ", " += "]);
    signs.any(|sign| statement.contains(sign)).then_some("operator")
}

/// The variable that a statement declares, or gives a value.
pub fn variable(statement: &str) -> Option<&str> {
    static GIVEN: LazyLock<Regex> = LazyLock::new(|| {
        let assigned = r#"^[^="'(]*?(\w+)\s*(?:\[\d*\]\s*)*=[^=]"#;
        let declared = r"^[\w:<>,\s]+[\s*&](\w+)\s*[\[({;]";
        Regex::new(&format!("{assigned}|{declared}")).expect("it is fixed")
    });
    let found = GIVEN.captures(statement)?;
    let name = found.get(1).or(found.get(2))?;
    (!statement.starts_with("new ")).then_some(name.as_str())
}
