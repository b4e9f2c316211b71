//! Finds the uses of a function, a library or a construct in an outline.

use super::recursion;
use crate::assignment::Construct;
use crate::solution::outline::Certainty::{self, Perhaps, Surely};
use crate::solution::outline::{
    Call, Import, ImportKind, Outline, Scope, Sighting, Target,
};

/// The classes of Python and C++ whose names do not show that they are such.
const LOWER_CASE_CLASSES: [&str; 8] =
    ["list", "str", "dict", "set", "tuple", "string", "vector", "map"];
/// The C headers that C++ also has with a `c` in front.
const C_HEADERS: [&str; 12] = [
    "assert", "ctype", "errno", "float", "limits", "math", "stddef", "stdint",
    "stdio", "stdlib", "string", "time",
];
const EVERY_HEADER: &str = "bits/stdc++.h";

/// Why it is looked for. What is unclear goes the student's way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Demand {
    /// The student's own function or module is not the library's.
    Forbidden,
    /// It may be the student's own.
    Required,
}

pub fn calls<'a>(
    outline: &Outline<'a>,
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
    outline
        .calls
        .iter()
        .filter(|it| it.name == name)
        .filter_map(sighting)
        .collect()
}

fn is_in_scope(call: &Call, wanted: &str, demand: Demand) -> Option<Certainty> {
    let wanted_class = wanted.rsplit('.').next().unwrap_or(wanted);
    let may_be_meant = match &call.scope {
        _ if wanted.is_empty() => return Some(Surely),
        Scope::Named(scopes) if scopes.iter().any(|it| is_same(it, wanted)) => {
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
    name.strip_suffix(end).is_some_and(|it| it.is_empty() || it.ends_with('.'))
}

fn is_class(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
}

pub fn imports<'a>(
    outline: &Outline<'a>,
    wanted: &str,
    demand: Demand,
) -> Vec<Sighting<'a>> {
    let mut found: Vec<Sighting> = Vec::new();
    for import in &outline.imports {
        let Some(certainty) = is_import_of(import, wanted, demand) else {
            continue;
        };
        // One statement is one offence, and so is all use of what it brought.
        let is_counted = found.iter().any(|it| {
            it.at.file.path == import.at.file.path
                && (matches!(
                    import.kind,
                    ImportKind::Implied | ImportKind::FromModule
                ) || it.at.line() == import.at.line())
        });
        if !is_counted {
            found.push(Sighting { at: import.at, certainty });
        }
    }
    found
}

fn is_import_of(
    import: &Import,
    wanted: &str,
    demand: Demand,
) -> Option<Certainty> {
    let name = &import.name[..];
    let is_it =
        name == wanted || is_class(wanted) && ends_with_parts(name, wanted);
    let is_inside =
        name.strip_prefix(wanted).is_some_and(|it| it.starts_with('.'));
    let is_meant = match import.kind {
        ImportKind::Header if name == EVERY_HEADER && !is_it => {
            return Some(Perhaps);
        }
        ImportKind::Header => in_c(name) == in_c(wanted),
        ImportKind::Own if demand == Demand::Forbidden => false,
        ImportKind::Own | ImportKind::Dotted => is_it || is_inside,
        ImportKind::Implied => is_it,
        ImportKind::FromModule => return is_in_module(name, wanted),
    };
    is_meant.then_some(Surely)
}

/// Whether a class that came with `java.base` is what is wanted, or in it.
fn is_in_module(class: &str, wanted: &str) -> Option<Certainty> {
    const PACKAGES: [&str; 8] =
        ["util", "io", "nio", "time", "math", "text", "net", "lang"];
    let mut parts = wanted.split('.');
    let is_in_base = parts.next() == Some("java")
        && parts.next().is_some_and(|part| PACKAGES.contains(&part));
    match wanted.rsplit('.').next()? {
        last if last == class => {
            Some(Certainty::surely_if(is_in_base || last == wanted))
        }
        last if is_in_base && !last.starts_with(char::is_uppercase) => {
            Some(Perhaps)
        }
        _ => None,
    }
}

/// `math.h` for `cmath`.
fn in_c(header: &str) -> String {
    match header.strip_prefix('c').filter(|it| C_HEADERS.contains(it)) {
        Some(name) => format!("{name}.h"),
        None => header.to_owned(),
    }
}

pub fn constructs<'a>(
    outline: &Outline<'a>,
    wanted: Construct,
) -> Vec<Sighting<'a>> {
    match wanted {
        Construct::Recursion => recursion::calls(outline),
        Construct::Functions => (outline.functions.iter())
            .filter(|function| function.name != "main")
            .map(|function| Sighting { at: function.at, certainty: Surely })
            .collect(),
        _ => (outline.constructs.iter())
            .filter(|(construct, _)| *construct == wanted)
            .map(|(_, sighting)| *sighting)
            .collect(),
    }
}
