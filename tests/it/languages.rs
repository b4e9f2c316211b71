//! Submissions in Java and Python.

use serde_json::Value;

use crate::support::{
    BY_SHARE, Folder, assert_passes, assert_says, doubler, report,
};

type Files<'a> = &'a [(&'a str, &'a str)];

const CALC: &str =
    "public class Calc { public static int twice(int n) { return 2 * n; } }";
const PYTHON: &str = "print('Twice', twice(int(input('Number: '))))\n";
const TWICE: &str = "def twice(n):\n    return 2 * n\n";

/// A class that solves `doubler` with the help of `Calc`.
fn java(class: &str) -> String {
    format!(
        "public class {class} {{ public static void main(String[] a) {{\n\
         System.out.print(\"Number: \");\n\
         int n = new java.util.Scanner(System.in).nextInt();\n\
         System.out.println(\"Twice \" + Calc.twice(n)); }} }}\n"
    )
}

fn with_upload(files: Files) -> Folder {
    files.iter().fold(doubler(1, BY_SHARE), |desk, (path, text)| {
        desk.with(&format!("up/{path}"), text)
    })
}

fn check(desk: &Folder, path: &str) -> Value {
    report(&mut desk.command(&format!("check ./task {path} --format json")))
}

#[test]
#[ignore = "needs Java; run `cargo xtask extended`"]
fn a_java_project_is_built_without_its_tests_and_old_attempts() {
    let main = format!("package my.app; import my.sums.*; {}", java("App"));
    let calc = format!("package my.sums; {CALC}");
    let desk = with_upload(&[
        ("p/src/main/java/my/app/App.java", &main),
        ("p/src/main/java/my/sums/Calc.java", &calc),
        ("p/src/test/java/my/app/AppTest.java", "import org.junit.*; class"),
        ("p/old/Main.java", "class Main { static void main(String[] a) { x }"),
    ]);
    assert_passes(&check(&desk, "up"));
    assert_passes(&check(&desk, "up/p/src/main/java/my/app/App.java"));
}

#[test]
#[ignore = "needs Java; run `cargo xtask extended`"]
fn renamed_java_has_utf_8_its_data_and_no_other_file() {
    let calc = r#"public class Calc { static int twice(int n) {
        boolean isRight = String.format("%.1f", 0.5).equals("0.5")
            && "ä".length() == 1 && "ä".getBytes().length == 2
            && String.join(" ", new java.io.File(".").list()).equals("a.txt");
        return isRight ? 2 * n : 0; } }"#;
    let desk = with_upload(&[
        ("one_123_Main-1.java", &java("Main")),
        ("Calc (2).java.txt", calc),
        ("Scratch.java", &java("Scratch").replace("Twice", "Thrice")),
        ("a.txt", "data"),
        ("old/String.java", "class String {}"),
    ]);
    assert_passes(&check(&desk, "up"));
}

#[test]
#[ignore = "needs Java; run `cargo xtask extended`"]
fn a_provided_main_runs_the_class_and_an_error_has_its_line() {
    let desk = with_upload(&[("Calc.java", CALC)])
        .with("task/provided/Driver.java", java("Driver"));
    assert_passes(&check(&desk, "up"));
    let desk = desk.edited("up/Calc.java", "2 * n", "\n2 * m");
    assert_says(&check(&desk, "up"), "Calc.java:2: error: cannot find symbol");
}

#[test]
fn two_main_classes_or_a_missing_jdk_give_no_grade() {
    let desk = with_upload(&[("A.java", &java("A")), ("B.java", &java("B"))]);
    assert_says(&check(&desk, "up")["error"], "solution: A.java, B.java");
    let mut without_jdk = desk.command("check ./task up/A.java --format json");
    let error = &report(without_jdk.env("PATH", ""))["error"];
    assert_says(error, "apt install default-jdk-headless");
}

#[test]
#[ignore = "needs Python; run `cargo xtask extended`"]
fn python_packages_need_no_settings() {
    for (main, import, module) in [
        ("run.py", "from app import (\n    twice,\n)", "app/__init__.py"),
        ("run.py", "from app.sums import twice", "app/sums.py"),
        ("app/cli.py", "from app.sums import twice", "app/sums.py"),
        ("app/__main__.py", "from .sums import twice", "app/sums.py"),
    ] {
        let desk = with_upload(&[
            ("app/__init__.py", "VERSION = 1\n"),
            (main, &format!("{import}\n{PYTHON}")),
            (module, TWICE),
            ("unused.py", "def broken(:\n"),
        ]);
        assert_passes(&check(&desk, "up"));
        assert_passes(&check(&desk, &format!("up/{main}")));
    }
}
