//! The machine's tools are proved before a student is blamed.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::Value;

use super::{printing, task};
use crate::support::{Folder, criterion, deductions, stdout};

/// With `kit/bin/g++`, which runs these lines with the real one as `$real`.
fn with_compiler(lines: &str) -> Folder {
    let real = stdout(&mut Folder::new().shell("command -v g++"));
    task(&[("transcripts/four", "4", "8")])
        .with_script("kit/bin/g++", &format!("real={real}{lines}"))
        .with("up/main.cpp", printing("2 * n"))
}

fn with_kit(desk: &Folder, command: &str) -> assert_cmd::Command {
    desk.shell(&format!("PATH=$PWD/kit/bin:$PATH gridjudge {command}"))
}

fn graded(desk: &Folder) -> Value {
    let text = stdout(&mut with_kit(desk, "grade a/ up --format json"));
    serde_json::from_str(&text).unwrap()
}

#[test]
fn a_compiler_s_own_libraries_are_open_to_what_it_builds() {
    let desk = with_compiler(
        "lib=$(dirname \"$0\")/../lib\n\
         case \" $* \" in *' -c '*|*'-header '*|*' --version '*) \
         exec $real \"$@\";; esac\n\
         exec $real \"$@\" -L$lib -Wl,-rpath,$lib -Wl,--no-as-needed -lkit",
    )
    .with("kit/lib/kit.c", "int version = 1;\n");
    desk.run("cd kit/lib; gcc -shared -fPIC kit.c -o libkit.so");
    assert_eq!(graded(&desk)["score"]["points"], 10);
}

#[test]
fn a_broken_compiler_is_an_error_with_its_cause_and_doctor_finds_it() {
    let desk = with_compiler(
        "[ \"$1\" = --version ] && exec $real \"$@\"\n\
         echo 'main.cpp:1:1: error: licence has run out' >&2; exit 1",
    );
    let report = graded(&desk);
    assert_eq!(report["verdict"], "error");
    assert!(report["error"].to_string().contains("licence has run out"));
    with_kit(&desk, "doctor").assert().failure().stdout(contains("licence"));
}

#[test]
fn a_syntax_error_is_the_student_s_with_a_compiler_as_strict_as_clang() {
    let desk = with_compiler(
        "case \" $* \" in *' -std=gnu17 '*'.cpp '*) exit 1;; esac\n\
         exec $real \"$@\"",
    );
    let report = graded(&desk.with("up/main.cpp", "int main() { int n = ; }"));
    assert_eq!(deductions(&report), [("builds", 10.0)]);
}

#[test]
fn an_index_that_the_library_asserts_on_is_a_fault_of_memory() {
    let source = "#include <vector>\n\
        int main() { std::vector<int> all(1); all[1] = 2; }";
    let desk = with_compiler("exec $real -D_GLIBCXX_ASSERTIONS \"$@\"")
        .with("up/main.cpp", source);
    let desk = desk.with_criterion("memory-safe");
    assert_eq!(criterion(&graded(&desk), "memory-safe")["status"], "fail");
}

#[test]
#[ignore = "needs Python; run `cargo xtask extended`"]
fn a_virtual_environment_works_and_python_s_warnings_count() {
    let source = "n = int(input())\nassert (n > 0, 'positive')\nprint(2 * n)\n";
    let desk =
        task(&[("transcripts/four", "4", "8")]).with("up/main.py", source);
    desk.run(
        "set -e; mkdir -p base/bin base/lib\n\
         where() { python3 -c \"import os, sys; print($1)\"; }\n\
         cp -L \"$(where sys.executable)\" base/bin/python3\n\
         copy() { tar -C \"$1/..\" --exclude test --exclude site-packages \
         -c \"${1##*/}\" | tar -xC base/lib; }\n\
         copy \"$(where 'os.path.dirname(os.__file__)')\"\n\
         base/bin/python3 -m venv --without-pip kit",
    );
    let desk = desk.with_criterion("no-warnings");
    assert_eq!(deductions(&graded(&desk)), [("no-warnings", 1.0)]);
}

#[test]
fn exports_install_the_teacher_s_java() {
    let desk = task(&[("transcripts/four", "4", "8")])
        .with_script("kit/bin/javac", "echo javac 21.0.4")
        .with_script("kit/bin/java", "");
    for (platform, file, words) in [
        ("gradescope", "setup.sh", "openjdk-21-jdk-headless"),
        ("aplus", "install.sh", "openjdk-21-jdk-headless"),
        ("gitlab", ".gridjudge/install.sh", "latest/21/ga"),
        ("github", ".github/workflows/gridjudge.yml", "java-version: \"21\""),
    ] {
        let line = format!("export {platform} a/ --out {platform}");
        with_kit(&desk, &line).assert().success().stdout(contains("Java 21"));
        let text = desk.read(&format!("{platform}/{file}"));
        assert!(text.contains(words), "{text}");
        assert!(contains("checkout@v4").not().eval(&text));
    }
    // Java alone needs no package, and `dnf` refuses an empty list.
    let desk = desk.set("submission", "files = ['Main.java']");
    with_kit(&desk, "export gradescope a/ --out java").assert().success();
    assert!(!desk.read("java/setup.sh").contains("dnf"));
}

#[test]
fn tests_that_lie_among_installed_programs_are_refused() {
    let desk = with_compiler("exec $real \"$@\"");
    desk.run("mkdir kit/lib; mv a kit/lib/");
    with_kit(&desk, "grade kit/lib/a up")
        .assert()
        .code(2)
        .stderr(contains("which a submission may read"));
}

#[test]
fn the_browser_is_not_given_the_token() {
    let desk = Folder::new().with_script(
        "kit/bin/xdg-open",
        "{ echo \"$@\"; stat -c %a \"$(dirname \"$1\")/..\"; \
         cat \"$1\"; } > part; mv part opened",
    );
    desk.run(
        "unset BROWSER; PATH=$PWD/kit/bin:$PATH XDG_STATE_HOME=$PWD timeout 60 \
         gridjudge play gomoku --browser > url & server=$!\n\
         for _ in $(seq 300); do [ -s opened ] && break; sleep 0.1; done\n\
         kill $server",
    );
    let (url, opened) = (desk.read("url"), desk.read("opened"));
    let lines: Vec<&str> = opened.splitn(3, '\n').collect();
    let token = url.split('/').nth(3).unwrap();
    assert!(!lines[0].contains(token) && lines[1] == "700", "{opened}");
    assert!(lines[2].contains(url.trim()));
}

#[test]
fn a_linker_of_another_installation_may_be_used() {
    let desk = task(&[("transcripts/four", "4", "8")])
        .with_script("kit/bin/ld", "exec /usr/bin/ld \"$@\"")
        .with("up/main.c", printing("2 * n"));
    let mut check = with_kit(&desk, "check a/ up");
    check.env("GRIDJUDGE_WITHOUT", "short-cuts").assert().success();
}
