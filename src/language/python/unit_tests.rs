//! Files for pytest, unittest and doctest: which is which, and their driver.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use super::scripts::{self, OF_UNIT_TESTS};
use super::{GRAMMAR, Python, interpreter};
use crate::dialogue::transcript::TextFile;
use crate::language::compiler::Compiler;
use crate::language::error::Result;
use crate::language::toolchain::Health;
use crate::language::unit_tests::{Runner, Survey, UnitTests, naming};
use crate::language::{Node, Solution, Task, script};
use crate::process::program::{Driver, Trust};
use crate::support::files::write_file;
use crate::support::scratch::{self, ScratchError};
use crate::upload::{SourceFile, SourceKind};

pub static UNIT_TESTS: UnitTests = UnitTests { runner_of, survey };

static PYTEST: Runner = Runner {
    name: "pytest",
    packages: &["python3-pytest"],
    fedora_packages: &["python3-pytest"],
};
static UNITTEST: Runner =
    Runner { name: "unittest", packages: &[], fedora_packages: &[] };
static DOCTEST: Runner =
    Runner { name: "doctest", packages: &[], fedora_packages: &[] };

const TESTS_ITSELF: &str = "they import no solution, so anybody would pass. \
    Move the solution to a file of its own, and import it";

fn runner_of(file: &SourceFile) -> Option<&'static Runner> {
    let starts = |words: &[&str]| {
        file.text
            .lines()
            .any(|line| words.iter().any(|it| line.starts_with(it)))
    };
    let has_examples = file.text.lines().any(|it| {
        it.trim_start().trim_start_matches(['"', '\'']).starts_with(">>> ")
    });
    if !Python.has_file(&file.path) {
        (has_examples && !crate::language::is_code(&file.path))
            .then_some(&DOCTEST)
    } else if starts(&["import pytest", "from pytest", "def test"])
        && file.text.contains("assert")
        || starts(&["import pytest", "from pytest"])
    {
        Some(&PYTEST)
    } else if file.text.contains("TestCase") {
        Some(&UNITTEST)
    } else if starts(&["class Test"]) {
        Some(&PYTEST)
    } else {
        has_examples.then_some(&DOCTEST)
    }
}

/// It is looked for as a test will look, so not in the user's home.
fn pytest_version() -> Result<String> {
    static FOUND: OnceLock<Option<String>> = OnceLock::new();
    let python = Compiler::of_own(&interpreter::find()?, Trust::Sandboxed);
    let ask = || {
        let code = "import pytest; print('pytest', pytest.__version__)";
        let step =
            python.run(scratch::folder().ok()?.path(), &["-c", code]).ok()?;
        step.is_ok.then(|| step.log.lines().next().unwrap_or_default().into())
    };
    let other_way = "run `python3 -m pip install pytest`, in a virtual \
                     environment and not with --user";
    FOUND.get_or_init(ask).clone().ok_or_else(|| PYTEST.missing(other_way))
}

pub fn health() -> (&'static str, Health) {
    (PYTEST.name, Health::of_optional(pytest_version()))
}

fn arguments(
    file: &SourceFile,
    scripts: &Path,
    main: &str,
    task: &Task,
) -> Result<Vec<String>> {
    let runner = runner_of(file).unwrap_or(&DOCTEST);
    if runner.name == PYTEST.name {
        pytest_version()?;
    }
    let has_conftest = task.provided.iter().any(|it| it.path == "conftest.py");
    let conftest = if has_conftest { "conftest" } else { "" };
    let script = scripts.join(OF_UNIT_TESTS).to_string_lossy().into_owned();
    Ok(["-B", &script, runner.name, conftest, main, &file.path]
        .map(String::from)
        .into())
}

pub fn driver(
    python: &Path,
    scripts: &Path,
    file: &SourceFile,
    solution: &Solution,
    task: &Task,
) -> Result<Driver> {
    let mut arguments =
        arguments(file, scripts, &solution.files[0].path, task)?;
    // Each test has the file as its own argument.
    arguments.pop();
    Ok(Driver {
        test_file: Some(file.path.clone()),
        readable: vec![scripts.into()],
        files: vec![TextFile {
            name: file.path.clone(),
            text: file.text.clone(),
        }],
        translation: Arc::new(naming),
        ..Driver::new(python.into(), &arguments)
    })
}

fn survey(
    file: &SourceFile,
    reference: Option<&Solution>,
    task: &Task,
) -> Result<Survey> {
    let alone = listing(file, None, task)?;
    let own_name = reference.map(|it| it.files[0].path.clone());
    let paths = |label| alone.all(label).map(|it| it.replace('.', "/") + ".py");
    let of_reference =
        paths("imports").filter(|it| Some(it) == own_name.as_ref());
    let mut wanted = paths("lacks").chain(of_reference).collect_vec();
    let mut file = file.clone();
    let is_doctest = runner_of(&file).is_some_and(|it| it.name == DOCTEST.name);
    let is_of_reference = reference
        .is_some_and(|own| own.files.iter().any(|it| it.text == file.text));
    let reaches_no_solution =
        wanted.is_empty() && !may_load_solution(&file, task);
    let has_solution =
        wanted.is_empty() || is_of_reference || has_documented_code(&file);
    if is_doctest && has_solution && Python.has_file(&file.path) {
        let lacking = alone.all("lacks").collect_vec();
        wanted = Vec::from_iter(own_name.is_none().then(|| file.path.clone()));
        file = only_docstrings(&file, &lacking);
    }
    let tests_itself = !is_doctest && (is_of_reference || reaches_no_solution);
    // The tests may be made from what the solution defines.
    let reference = reference.map(|own| renamed(own, &wanted));
    let listing = listing(&file, reference.as_ref(), task)?;
    Ok(Survey {
        tests: listing.all("test").map(String::from).collect(),
        skipped: listing.all("skips").map(String::from).collect(),
        complaint: listing
            .complaint()
            .or(tests_itself.then(|| TESTS_ITSELF.into())),
        file,
        wanted,
    })
}

/// In some other way than by importing it.
fn may_load_solution(file: &SourceFile, task: &Task) -> bool {
    const WAYS: [&str; 6] =
        ["importlib", "__import__", "subprocess", "runpy", "open(", ".py"];
    WAYS.iter().any(|it| file.text.contains(it))
        || task.provided.iter().any(|it| Python.has_file(&it.path))
}

/// Whether some function has both examples and code.
fn has_documented_code(file: &SourceFile) -> bool {
    let parsed = GRAMMAR.parse(file);
    let functions = parsed
        .root()
        .descendants()
        .into_iter()
        .filter(|it| it.is("function_definition"));
    functions.filter_map(|it| it.field("body")).any(|body| {
        body.text().contains(">>>")
            && body.parts().iter().skip(1).any(|it| !it.is("pass_statement"))
    })
}

fn renamed(solution: &Solution, wanted: &[String]) -> Solution {
    let mut solution = solution.clone();
    if let Some(name) = wanted.first().filter(|it| solution.file(it).is_none())
    {
        solution.files[0] = solution.files[0].moved_to(name);
    }
    solution
}

struct Listing {
    text: String,
    is_ok: bool,
}

impl Listing {
    fn all<'a>(&'a self, label: &'a str) -> impl Iterator<Item = &'a str> {
        self.text
            .lines()
            .filter_map(move |it| it.strip_prefix(label)?.strip_prefix(": "))
    }

    fn complaint(&self) -> Option<String> {
        let last = self.text.lines().last().filter(|_| !self.is_ok);
        self.all("error").next().or(last).map(String::from)
    }
}

fn listing(
    file: &SourceFile,
    solution: Option<&Solution>,
    task: &Task,
) -> Result<Listing> {
    let nothing = Solution::of(&Python, "", Vec::new());
    let folder = script::folder_with(solution.unwrap_or(&nothing), task)?;
    let scripts = scripts::folder()?;
    write_file(folder.path(), &file.path, file.text.as_bytes())
        .map_err(ScratchError)?;
    let main = solution.map_or("", |it| &it.files[0].path);
    let mut arguments = arguments(file, &scripts, main, task)?;
    arguments.push(".listing".into());
    let step = Compiler::of_own(&interpreter::find()?, Trust::Sandboxed)
        .also_reading(&scripts)
        .run(folder.path(), &arguments)?;
    let listed = std::fs::read_to_string(folder.path().join(".listing"))
        .unwrap_or_default();
    Ok(Listing {
        text: if step.is_ok { listed } else { step.log },
        is_ok: step.is_ok,
    })
}

/// The examples may stand in a solution, whose code students must not get.
/// They may need what it imports from the library.
fn only_docstrings(file: &SourceFile, lacking: &[&str]) -> SourceFile {
    let parsed = GRAMMAR.parse(file);
    let is_of_library = |node: &Node| {
        (node.is("import_statement") || node.is("import_from_statement"))
            && !node.text().split([' ', ',']).any(|it| lacking.contains(&it))
    };
    let imports = parsed.root().parts().into_iter().filter(is_of_library);
    let text = hollow(parsed.root(), "")
        + &imports.map(|it| format!("{}\n", it.text())).join("");
    SourceFile::new(file.path.replace(".py", "_doctests.py"), text)
}

fn hollow(block: Node, indent: &str) -> String {
    let parts = block.parts();
    let first =
        parts.first().and_then(|it| it.inner()).filter(|it| it.is("string"));
    let mut text = format!("{indent}{}\n", first.map_or("pass", Node::text));
    for node in parts.iter().map(|it| it.field("definition").unwrap_or(*it)) {
        let name = node.field("name").map_or("", Node::text);
        let head = match node.kind() {
            "function_definition" => format!("def {name}()"),
            "class_definition" => format!("class {name}"),
            _ => continue,
        };
        if let Some(body) =
            node.field("body").filter(|it| it.text().contains(">>>"))
        {
            text += &format!(
                "{indent}{head}:\n{}",
                hollow(body, &format!("{indent}    "))
            );
        }
    }
    text
}
