//! The drivers' scripts, as byte code.

use std::path::PathBuf;

use super::interpreter;
use crate::language::Compiler;
use crate::language::driver_files::{self, COMPILED};
use crate::language::error::{Result, SolutionError};
use crate::process::program::Trust;

pub const OF_CALLS: &str = "gridjudge_calls.pyc";
pub const SERVER: &str = "gridjudge_server.pyc";
pub const OF_UNIT_TESTS: &str = "gridjudge_unit_tests.pyc";

const SOURCES: [(&str, &str); 6] = [
    ("gridjudge_calls.py", include_str!("drivers/gridjudge_calls.py")),
    ("gridjudge_loading.py", include_str!("drivers/gridjudge_loading.py")),
    ("gridjudge_requests.py", include_str!("drivers/gridjudge_requests.py")),
    ("gridjudge_server.py", include_str!("drivers/gridjudge_server.py")),
    (
        "gridjudge_unit_tests.py",
        include_str!("drivers/gridjudge_unit_tests.py"),
    ),
    ("gridjudge_values.py", include_str!("drivers/gridjudge_values.py")),
];

const COMPILE: &str = "import py_compile, sys
for name in sys.argv[2:]:
    py_compile.compile(name, f'{sys.argv[1]}/{name}c', doraise=True)";

pub fn folder() -> Result<PathBuf> {
    let python = interpreter::find()?;
    driver_files::compiled(&SOURCES, &python, |folder| {
        let arguments =
            [&["-I", "-c", COMPILE, COMPILED][..], &SOURCES.map(|it| it.0)]
                .concat();
        let step = Compiler::of_own(&python, Trust::Unconfined)
            .run(folder, &arguments)?;
        step.is_ok.then_some(()).ok_or(SolutionError::BrokenTools {
            language: "Python",
            said: step.log,
        })
    })
}
