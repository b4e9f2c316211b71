//! Calls in Python: how they are read, and the driver that makes them.

mod declarations;
mod statement;

use std::path::Path;

use itertools::Itertools;

use crate::language::Solution;
use crate::language::calls::{Calls, Declaration, Interface, defining};
use crate::process::program::Driver;

pub static CALLS: Calls = Calls {
    around: ("", "\n"),
    terminator: "",
    statement: statement::read,
    declarations: declarations::read,
    truths: ["True", "False"],
    null: "None",
    library: &[
        "print",
        "len",
        "list",
        "sorted",
        "set",
        "frozenset",
        "tuple",
        "dict",
        "round",
        "str",
        "repr",
        "int",
        "float",
        "bool",
        "abs",
        "sum",
        "min",
        "max",
        "range",
        "iter",
        "next",
        "hash",
        "isinstance",
        "type",
        "bytes",
        "reversed",
        "format",
        "all",
        "any",
    ],
    passes_lengths: false,
};

/// `scripts` is the folder of the drivers.
pub fn driver(
    python: &Path,
    scripts: &Path,
    solution: &Solution,
    interface: &Interface,
) -> Driver {
    let others = solution.files.iter().filter(|it| it.path.ends_with(".py"));
    let files =
        defining(solution.unit_files().chain(others).unique(), interface);
    let functions =
        interface.declarations.iter().filter_map(Declaration::function);
    let start = [
        "-B".into(),
        scripts.join(super::scripts::OF_CALLS).to_string_lossy().into_owned(),
        interface.names().iter().join(" "),
        functions
            .map(|own| own.name.rsplit('.').next().unwrap_or_default())
            .join(" "),
        interface.data_classes(),
    ];
    let paths = files.iter().map(|file| file.path.clone());
    Driver {
        readable: vec![scripts.into()],
        ..Driver::new(
            python.into(),
            &start.into_iter().chain(paths).collect_vec(),
        )
    }
}
