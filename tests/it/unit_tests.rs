//! A teacher's own unit tests, from `import` to the grade.

use predicates::str::contains;
use serde_json::Value;

use crate::support::*;

const SHAPES: &str =
    "def area(w, h): return w * h\ndef edge(w, h): return 2 * (w + h)\n";
const FAULTY: &str =
    "def area(w, h): return w * h\ndef edge(w, h): return w + h\n";
const UNITTEST: &str = "import unittest
from shapes import area, edge
class Shapes(unittest.TestCase):
    def test_square(self): self.assertEqual(area(2, 2), 4)
    def test_line(self): self.assertEqual(area(2, 0), 0)
    def test_point(self): self.assertEqual(edge(0, 0), 0)
    def test_edge(self): self.assertEqual(edge(2, 3), 10, 'all four sides')
if __name__ == '__main__': unittest.main()
";
const PYTEST: &str = "import pytest
import shapes
@pytest.mark.parametrize('w, h, due', [(2, 2, 4), (2, 0, 0)])
def test_area(w, h, due): assert shapes.area(w, h) == due
def test_point(): assert shapes.edge(0, 0) == 0
def test_edge(): assert shapes.edge(2, 3) == 10, 'all four sides'
@pytest.mark.skip
def test_later(): assert False
";
const DOCTEST: &str = ">>> from shapes import *\n>>> area(2, 2)\n4\n>>> \
    area(2, 0)\n0\n>>> edge(0, 0)\n0\n>>> edge(2, 3)\n10\n";

fn desk_with(reference: &str, source: &str) -> Folder {
    let desk = Folder::new().with(&format!("ref/{reference}"), source);
    desk.command(&format!("new a --reference -- ref/{reference}"))
        .assert()
        .success();
    desk
}

/// A version manager's Python may lack the pytest that the system's has.
fn run(desk: &Folder, line: &str) -> assert_cmd::Command {
    desk.shell(&format!(
        "python3 -c 'import pytest' 2>/dev/null || \
        PATH=${{PATH%%:*}}:/usr/bin:$PATH; gridjudge {line}"
    ))
}

fn grade(desk: &Folder, rest: &str) -> Value {
    let done =
        run(desk, &format!("grade a --format json {rest}")).assert().success();
    serde_json::from_slice(&done.get_output().stdout).unwrap()
}

#[test]
#[ignore = "needs Python and pytest; run `cargo xtask extended`"]
fn three_of_four_tests_give_three_quarters_with_each_runner() {
    for (file, tests, words) in [
        ("test_a.py", UNITTEST, "all four sides"),
        ("test_a.py", PYTEST, "all four sides"),
        ("a.txt", DOCTEST, "edge(2, 3) gave 5, where 10 is expected"),
    ] {
        let desk = desk_with("solution.py", SHAPES)
            .with(file, tests)
            .with("faulty/Shapes (1).py", FAULTY);
        let desk = desk.with(
            "exits/shapes.py",
            format!("{SHAPES}import os\nos._exit(0)\n"),
        );
        run(&desk, &format!("import a {file}"))
            .assert()
            .success()
            .stderr(contains("Saved 4 tests"));
        let faulty = grade(&desk, "faulty");
        assert_eq!(deductions(&faulty), [("unit-tests", 2.5)], "{faulty:#}");
        assert_says(criterion(&faulty, "unit-tests"), words);
        assert_eq!(grade(&desk, "ref")["score"]["points"], 10.0);
        assert_eq!(grade(&desk, "exits")["score"]["points"], 0.0);
    }
}

#[test]
#[ignore = "needs Python; run `cargo xtask extended`"]
fn each_test_has_its_own_time_and_a_hidden_one_tells_nothing() {
    let slow = FAULTY
        .replace("return w * h", "return w * h or __import__('time').sleep(5)");
    let desk = desk_with("shapes.py", SHAPES)
        .with("test_a.py", UNITTEST)
        .with("slow/shapes.py", slow);
    desk.command("import a test_a.py --hidden").assert().success();
    assert_eq!(grade(&desk, "slow --timeout 0.5")["score"]["points"], 5.0);
    let said =
        stdout(&mut desk.command("grade a slow --timeout 0.5 --format aplus"));
    assert!(
        said.contains("hidden test")
            && !said.contains("four sides")
            && !said.contains("test_edge"),
        "{said}"
    );
}

#[test]
#[ignore = "needs Python; run `cargo xtask extended`"]
fn tests_that_cannot_be_trusted_are_refused() {
    let desk = desk_with("shapes.py", FAULTY)
        .with("test_a.py", UNITTEST)
        .with("notes.txt", "Hello\n");
    let refused = |desk: &Folder, line: &str, words: &str| {
        drop(desk.command(line).assert().code(2).stderr(contains(words)))
    };
    refused(
        &desk,
        "import a test_a.py",
        "the reference fails 1 test:\n  Shapes::test_edge fails",
    );
    refused(&desk, "import a notes.txt", "it has no tests");
    assert!(!std::fs::exists(desk.at("a/unit-tests")).unwrap());
    let desk = desk.with("ref/shapes.py", SHAPES);
    desk.command("import a test_a.py").assert().success();
    refused(&desk, "import a test_a.py", "--force");
    let desk = desk.edited("a/unit-tests/test_a.py", "test_line", "test_flat");
    refused(&desk, "check a ref", "Import it again");
    desk.command("import a test_a.py --force").assert().success();
}

#[test]
#[ignore = "needs Python; run `cargo xtask extended`"]
fn a_missing_runner_is_an_error_that_says_how_to_install_it() {
    let desk = desk_with("shapes.py", SHAPES).with("test_a.py", PYTEST);
    let bare = "python3 -m venv --without-pip bare && PATH=$PWD/bare/bin:$PATH";
    desk.shell(&format!("{bare} gridjudge import a test_a.py"))
        .assert()
        .code(2)
        .stderr(contains("sudo apt install python3-pytest"));
}

#[test]
#[ignore = "needs Java and JUnit; run `cargo xtask extended`"]
fn a_junit_test_that_does_not_compile_fails_alone() {
    const RIGHT: &str = "class Shapes { static int area(int w) { return w * \
        w; } static int edge(int w) { return 4 * w; } }";
    const TESTS: &str = "public class ShapesTest {
    @Test public void square() { assertEquals(4, Shapes.area(2)); }
    @Test public void point() { assertEquals(0, Shapes.area(0)); }
    @Test public void large() { assertEquals(9, Shapes.area(3)); }
    @Test public void edge() { assertEquals(8, Shapes.edge(2)); }
}";
    for imports in [
        "import org.junit.Test; import static org.junit.Assert.*;",
        "import org.junit.jupiter.api.*; import static \
         org.junit.jupiter.api.Assertions.*;",
    ] {
        let desk = desk_with("Shapes.java", RIGHT)
            .with("ShapesTest.java", format!("{imports}\n{TESTS}"));
        let desk = desk.with(
            "s/Shapes.java",
            format!("package week3; {RIGHT}")
                .replace("edge", "rim")
                .replace("w * w", "2 * w"),
        );
        desk.command("import a ShapesTest.java").assert().success();
        let grade = desk.grade("a s");
        assert_eq!(deductions(&grade), [("unit-tests", 5.0)], "{grade:#}");
        assert_says(criterion(&grade, "unit-tests"), "but was");
        assert_says(criterion(&grade, "unit-tests"), "method edge(int)");
    }
}

#[test]
#[ignore = "needs Python; run `cargo xtask extended`"]
fn a_provided_program_drives_a_module_as_in_java() {
    let driver = "import shapes\ndef main(): \
        print(shapes.edge(int(input('Side? ')), 2))\nif __name__ == \
        '__main__': main()\n";
    let desk = desk_with("shapes.py", SHAPES)
        .with("a/provided/driver.py", driver)
        .with("s/shapes.py", FAULTY);
    desk.command("record a one").write_stdin("3\n").assert().success();
    assert_passes(&report(&mut desk.command("check a ref --format json")));
    assert_says(
        &report(&mut desk.command("check a s --format json"))["findings"],
        "Printed `",
    );
}

#[test]
#[ignore = "needs Python and pytest; run `cargo xtask extended`"]
fn a_student_s_own_program_does_not_get_in_the_way() {
    let bare = UNITTEST.replace("if __name__ == '__main__': ", "");
    for tests in [&bare[..], PYTEST] {
        let desk =
            desk_with("shapes.py", SHAPES).with("test_a.py", tests).with(
                "s/shapes.py",
                format!("w = int(input())\n{SHAPES}print(area(w, w))\n"),
            );
        run(&desk, "import a test_a.py").assert().success();
        assert_eq!(grade(&desk, "s")["score"]["points"], 10.0);
    }
}

#[test]
#[ignore = "needs Python and pytest; run `cargo xtask extended`"]
fn a_solution_in_the_file_of_tests_is_neither_tested_nor_stored() {
    const ROOT: &str = "import math
def root(n):
    '''>>> root(4) == math.sqrt(4)
    True'''
    return math.sqrt(n)
";
    let desk = desk_with("root.py", ROOT)
        .with(
            "both.py",
            format!("{SHAPES}def test_it(): assert area(1, 1) == 1\n"),
        )
        .with("right/root.py", "def root(n): return n ** 0.5\n")
        .with("wrong/root.py", "def root(n): return n\n");
    run(&desk, "import a both.py")
        .assert()
        .code(2)
        .stderr(contains("import no solution"));
    run(&desk, "import a ref/root.py").assert().success();
    assert!(!desk.read("a/unit-tests/root_doctests.py").contains("return"));
    assert_eq!(grade(&desk, "right")["score"]["points"], 10.0);
    assert_eq!(grade(&desk, "wrong")["score"]["points"], 0.0);
}
