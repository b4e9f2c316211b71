//! A function or a type of the reference, and the line for it in a transcript.

use std::collections::BTreeSet;
use std::fmt;

use itertools::Itertools;

use super::{Type, split_at_commas, words_in};

#[derive(Clone, Debug, PartialEq)]
pub enum Declaration {
    Function(Function),
    /// Its objects are known only by calls, and by these public fields.
    Class(String, Vec<Parameter>),
    /// A struct, a record or a data class, which is the value of its fields.
    Data(String, Vec<Parameter>),
    /// An enum and its members, each as other code writes it.
    Values(String, Vec<String>),
}

/// A constructor has the name of its class, and no result.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Function {
    /// With its class or its namespace in front.
    pub name: String,
    /// All that stands before the name.
    pub result: String,
    pub parameters: Vec<Parameter>,
    /// Whether its body was seen, and not just a promise of one.
    pub is_defined: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    /// As it is shown, with any default value.
    pub text: String,
    pub name: String,
    pub kind: Type,
}

/// The last word of a name such as `shop::Till::total` or `new Clock`.
pub fn simple_name(name: &str) -> &str {
    let is_operator = |at: &usize| {
        !name[at + "operator".len()..]
            .starts_with(|it: char| it.is_alphanumeric() || it == '_')
    };
    match name.find("operator").filter(is_operator) {
        Some(at) => &name[at..],
        None if name.ends_with('>') => simple_name(
            name.split('<').next().unwrap_or_default().trim_end_matches('>'),
        ),
        None => words_in(name).last().unwrap_or(""),
    }
}

impl Parameter {
    /// A type and then a name, as in `const char *words[]`, or only a name.
    pub fn parse(text: &str) -> Parameter {
        let text = text.split_whitespace().join(" ");
        let head = text.split('=').next().unwrap_or_default().trim();
        let mut named = head;
        while let Some((before, _)) =
            named.strip_suffix(']').and_then(|it| it.rsplit_once('['))
        {
            named = before.trim_end();
        }
        let before = named
            .trim_end_matches(|it: char| it.is_alphanumeric() || it == '_');
        let kind = Type::parse(&format!(
            "{}{}",
            before.trim(),
            head[named.len()..].trim()
        ));
        Parameter {
            name: named[before.len()..].into(),
            kind,
            text: text.clone(),
        }
    }

    pub fn is_optional(&self) -> bool {
        self.text.contains('=')
    }
}

impl Function {
    /// Its class or its namespace, or nothing.
    pub fn owner(&self) -> &str {
        let own = simple_name(&self.name);
        self.name
            .strip_suffix(own)
            .unwrap_or_default()
            .trim_end_matches([':', '.'])
    }

    pub fn is_static(&self) -> bool {
        self.result.starts_with("static ")
    }

    pub fn takes(&self, arguments: usize) -> bool {
        let required = self.parameters.iter().filter(|it| !it.is_optional());
        let is_many = |it: &Parameter| {
            it.text.starts_with('*') || it.text.contains("...")
        };
        let most = if self.parameters.iter().any(is_many) {
            usize::MAX
        } else {
            self.parameters.len()
        };
        (required.filter(|it| !is_many(it)).count()..=most).contains(&arguments)
    }
}

impl Declaration {
    /// `None` if the line is not as `Display` writes it.
    pub fn parse(line: &str) -> Option<Declaration> {
        let parameters = |text| {
            split_at_commas(text).into_iter().map(Parameter::parse).collect()
        };
        if let Some(open) = line.strip_suffix('}') {
            let (head, inside) = open.split_once(" {")?;
            let (word, name) = head.split_once(' ')?;
            let members = split_at_commas(inside).into_iter().map(String::from);
            return match word {
                "class" => {
                    Some(Declaration::Class(name.into(), parameters(inside)))
                }
                "data" => {
                    Some(Declaration::Data(name.into(), parameters(inside)))
                }
                "values" => {
                    Some(Declaration::Values(name.into(), members.collect()))
                }
                _ => None,
            };
        }
        let (head, inside) = line.strip_suffix(')')?.split_once('(')?;
        let before = head.strip_suffix(simple_name(head))?;
        let result = before.trim_end_matches(|it: char| {
            it.is_alphanumeric() || "_:.".contains(it)
        });
        Some(Declaration::Function(Function {
            name: head[result.len()..].into(),
            result: result.trim().into(),
            parameters: parameters(inside),
            is_defined: true,
        }))
    }

    pub fn name(&self) -> &str {
        match self {
            Declaration::Function(Function { name, .. })
            | Declaration::Class(name, _)
            | Declaration::Data(name, _)
            | Declaration::Values(name, _) => name,
        }
    }

    pub fn function(&self) -> Option<&Function> {
        let Declaration::Function(function) = self else { return None };
        Some(function)
    }

    /// The type of this name, however much of its namespace is written.
    pub fn of_type<'a>(
        all: &'a [Declaration],
        name: &str,
    ) -> Option<&'a Declaration> {
        let types = || all.iter().filter(|it| it.function().is_none());
        let is_like =
            |it: &&Declaration| simple_name(it.name()) == simple_name(name);
        types().find(|it| it.name() == name).or_else(|| types().find(is_like))
    }

    /// Whether it is called on an object.
    pub fn is_method(&self, all: &[Declaration]) -> bool {
        let is_owner = |own: &Function, other: &Declaration| {
            other.function().is_none() && other.name() == own.owner()
        };
        self.function().is_some_and(|own| {
            !own.is_static() && all.iter().any(|it| is_owner(own, it))
        })
    }

    /// Those that the statements name, and the types that those need.
    pub fn used_by(
        all: &[Declaration],
        statements: &[String],
    ) -> Vec<Declaration> {
        let mut words: BTreeSet<String> = statements
            .iter()
            .flat_map(|it| words_in(it))
            .map(String::from)
            .collect();
        let is_called = |own: &&Function| match simple_name(&own.name)
            .strip_prefix("operator")
        {
            Some(sign) if !sign.contains(|it: char| it.is_alphanumeric()) => {
                statements.iter().any(|it| {
                    it.contains(&sign[..sign.len() - usize::from(sign == "[]")])
                })
            }
            _ => words_in(simple_name(&own.name))
                .last()
                .is_some_and(|it| words.contains(it)),
        };
        let called = all
            .iter()
            .filter_map(Declaration::function)
            .filter(is_called)
            .collect_vec();
        // With no type in its signature, a function may return any.
        let is_open = called.iter().any(|own| {
            own.result.is_empty()
                && Declaration::of_type(all, &own.name).is_none()
        });
        let mut used = Vec::from_iter(
            called.into_iter().cloned().map(Declaration::Function),
        );
        loop {
            let lines = used.iter().map(Declaration::to_string).join(" ");
            words.extend(words_in(&lines).map(String::from));
            let is_needed = |own: &&Declaration| match own {
                _ if used.contains(own) => false,
                Declaration::Function(_) => false,
                Declaration::Data(..) if is_open => true,
                _ => words.contains(simple_name(own.name())),
            };
            let Some(next) = all.iter().find(is_needed) else { return used };
            used.push(next.clone());
        }
    }
}

impl fmt::Display for Declaration {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let listed =
            |all: &[Parameter]| all.iter().map(|it| &it.text).join(", ");
        match self {
            Declaration::Function(Function {
                name,
                result,
                parameters,
                ..
            }) => {
                let gap = if result.is_empty() { "" } else { " " };
                write!(out, "{result}{gap}{name}({})", listed(parameters))
            }
            Declaration::Class(name, all) => {
                write!(out, "class {name} {{{}}}", listed(all))
            }
            Declaration::Data(name, all) => {
                write!(out, "data {name} {{{}}}", listed(all))
            }
            Declaration::Values(name, all) => {
                write!(out, "values {name} {{{}}}", all.join(", "))
            }
        }
    }
}
