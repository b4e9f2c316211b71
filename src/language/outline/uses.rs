//! Finds the uses of a function or a library, by the name that a teacher gives.

use super::Certainty::{self, Perhaps, Surely};
use super::{Call, Import, ImportKind, Node, Scope, Sighting, Target};

/// The classes of Python and C++ whose names do not show that they are such.
const LOWER_CASE_CLASSES: [&str; 8] =
    ["list", "str", "dict", "set", "tuple", "string", "vector", "map"];

/// Why it is looked for. What is unclear goes the student's way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Demand {
    /// The student's own function or module is not the library's.
    Forbidden,
    /// It may be the student's own.
    Required,
}

pub fn calls<'a>(
    calls: &[Call<'a>],
    wanted: &str,
    demand: Demand,
) -> Vec<Sighting<'a>> {
    let wanted = wanted.replace("::", ".");
    let (scope, name) = wanted.rsplit_once('.').unwrap_or(("", &wanted));
    let sighting = |call: &Call<'a>| {
        let by_author = match (&call.target, demand) {
            (Target::Library, _) | (_, Demand::Required) => Surely,
            (Target::Either(_), _) => Perhaps,
            (Target::Own(_), _) => return None,
        };
        let certainty = is_in_scope(call, scope, demand)?
            .min(by_author)
            .min(Certainty::surely_if(call.is_called));
        Some(Sighting { at: call.at, certainty })
    };
    calls.iter().filter(|call| call.name == name).filter_map(sighting).collect()
}

/// The calls of the library's functions of those names, as ways to exit. The
/// same one twice on a line counts once.
pub fn exits<'a>(
    all: &[Call<'a>],
    names: &[&str],
    is_excused: impl Fn(Node) -> bool,
) -> Vec<Sighting<'a>> {
    let mut exits: Vec<_> = (names.iter())
        .flat_map(|name| calls(all, name, Demand::Forbidden))
        .filter(|call| !is_excused(call.at))
        .collect();
    exits.dedup_by_key(|Sighting { at, certainty }| {
        (&at.file.path, at.line(), at.text(), *certainty)
    });
    exits
}

fn is_in_scope(call: &Call, wanted: &str, demand: Demand) -> Option<Certainty> {
    let wanted_class = wanted.rsplit('.').next().unwrap_or(wanted);
    let may_be_meant = match &call.scope {
        _ if wanted.is_empty() => return Some(Surely),
        Scope::Named(scopes)
            if scopes.iter().any(|scope| is_same(scope, wanted)) =>
        {
            return Some(Certainty::surely_if(scopes.len() == 1));
        }
        Scope::Object(Some(class)) if class == wanted_class => {
            return Some(Surely);
        }
        Scope::Named(_) => {
            demand == Demand::Required
                && matches!(call.target, Target::Either(_))
        }
        Scope::Object(_) if demand == Demand::Required => true,
        // An `ArrayList` is a `List`, and a `List` may be an `ArrayList`.
        Scope::Object(Some(class)) => {
            class.ends_with(wanted_class) || wanted_class.ends_with(class)
        }
        Scope::Object(None) => {
            is_class(wanted_class)
                || is_class(call.name)
                || LOWER_CASE_CLASSES.contains(&wanted_class)
        }
    };
    may_be_meant.then_some(Perhaps)
}

/// Either may leave out the package of a class.
fn is_same(found: &str, wanted: &str) -> bool {
    ends_with_parts(found, wanted)
        || is_class(found) && ends_with_parts(wanted, found)
}

fn ends_with_parts(name: &str, end: &str) -> bool {
    name.strip_suffix(end)
        .is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
}

fn is_class(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
}

pub fn imports<'a>(
    imports: &[Import<'a>],
    wanted: &str,
    demand: Demand,
) -> Vec<Sighting<'a>> {
    let mut found: Vec<Sighting> = Vec::new();
    for &Import { at, ref name, kind, gives } in imports {
        let is_excused = kind == ImportKind::Own && demand == Demand::Forbidden;
        // One statement is one offence, and so is all use of what it brought.
        let is_counted = found.iter().any(|earlier| {
            earlier.at.file.path == at.file.path
                && (kind == ImportKind::Implied
                    || earlier.at.line() == at.line())
        });
        if !is_excused && !is_counted {
            found.extend(
                gives(name, wanted).map(|certainty| Sighting { at, certainty }),
            );
        }
    }
    found
}

impl<'a> Import<'a> {
    /// Of a package, a module or a class, and so of each package that it is in.
    pub fn dotted(at: Node<'a>, name: String, is_own: bool) -> Import<'a> {
        let kind = if is_own { ImportKind::Own } else { ImportKind::Library };
        let gives = |name: &str, wanted: &str| {
            let rest = name.strip_prefix(wanted).unwrap_or_default();
            (rest.starts_with('.') || is_named(name, wanted)).then_some(Surely)
        };
        Import { at, name, kind, gives }
    }

    pub fn implied(at: Node<'a>, name: String) -> Import<'a> {
        let gives =
            |name: &str, wanted: &str| is_named(name, wanted).then_some(Surely);
        Import { at, name, kind: ImportKind::Implied, gives }
    }
}

/// A teacher may leave out the package of a class.
fn is_named(name: &str, wanted: &str) -> bool {
    name == wanted || is_class(wanted) && ends_with_parts(name, wanted)
}
