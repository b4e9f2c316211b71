//! Programs so plain that nothing outside their own files decides what they do.

use super::GRAMMAR;
use super::imports::imports;
use crate::language::Node;
use crate::upload::SourceFile;

/// These leave nothing to be done once the program ends, as a thread or
/// `atexit` would, and hardly a setting that one test could leave for the next.
const PLAIN_MODULES: &[&str] = &[
    "__future__",
    "abc",
    "argparse",
    "bisect",
    "cmath",
    "collections",
    "copy",
    "csv",
    "dataclasses",
    "datetime",
    "enum",
    "fractions",
    "functools",
    "heapq",
    "itertools",
    "json",
    "math",
    "operator",
    "os",
    "pathlib",
    "random",
    "re",
    "statistics",
    "string",
    "sys",
    "textwrap",
    "time",
    "typing",
];

/// Through these a program reaches other modules or programs, or its own end.
const BACK_DOORS: &[&str] = &[
    "__del__",
    "__import__",
    "__builtins__",
    "modules",
    "environ",
    "fork",
    "system",
    "popen",
    "exec",
];

/// The files are all that the program can import of its own.
pub fn is_self_contained(files: &[&SourceFile]) -> bool {
    holds_for(files, |nodes| keeps_to_itself(files, nodes))
}

/// Whether `gridjudge_server.py` can run it again and again in one process, and
/// still see it do what it does on a start of its own.
pub fn suits_a_server(files: &[&SourceFile]) -> bool {
    holds_for(files, |nodes| {
        keeps_to_itself(files, nodes) && !may_have_set_of_objects(nodes)
    })
}

fn holds_for(files: &[&SourceFile], test: impl Fn(&[Node]) -> bool) -> bool {
    let parsed = Vec::from_iter(files.iter().map(|file| GRAMMAR.parse(file)));
    test(&Vec::from_iter(parsed.iter().flat_map(|it| it.root().descendants())))
}

fn keeps_to_itself(files: &[&SourceFile], nodes: &[Node]) -> bool {
    let is_own = |name: &str| {
        let mut parts = files.iter().flat_map(|file| file.path.split('/'));
        parts.any(|part| part.trim_end_matches(".py") == name)
    };
    let is_plain = |name: &&str| PLAIN_MODULES.contains(name) || is_own(name);
    let found = imports(nodes);
    let mut absolute = found.iter().filter(|import| import.dots == 0);
    absolute.all(|import| import.path.first().is_some_and(is_plain))
        && !has_name(nodes, BACK_DOORS)
}

/// The order of such a set follows their addresses, which differ on a server.
fn may_have_set_of_objects(nodes: &[Node]) -> bool {
    let has = |kind| nodes.iter().any(|node| node.is(kind));
    has("class_definition")
        && (has("set")
            || has("set_comprehension")
            || has_name(nodes, &["set", "frozenset"]))
}

fn has_name(nodes: &[Node], names: &[&str]) -> bool {
    nodes.iter().any(|it| it.is("identifier") && names.contains(&it.text()))
}
