//! The reference, its mutants and the checker run as a submission does.

use predicates::str::contains;

use super::task;
use crate::support::{Folder, assert_passes, assert_says, c_program, causes};

fn with_reference(file: &str, source: &str) -> Folder {
    let desk = Folder::new().with(file, source);
    desk.run(&format!("gridjudge new a --reference -- {file}"));
    desk
}

#[test]
fn no_mutant_changes_a_file_that_the_reference_may_read() {
    let desk = Folder::new().with("data/list.txt", "7\n");
    let source = c_program(&format!(
        "int n, kept = 0; scanf(\"%d\", &n); const char* path = \"{}\";\n\
         fscanf(fopen(path, \"r\"), \"%d\", &kept);\n\
         if (kept == 0) remove(path);\nif (kept == 1) fopen(path, \"w\");\n\
         printf(\"%d\\n\", n + kept);",
        desk.at("data/list.txt")
    ));
    let desk = desk.with("ref.c", source);
    desk.run("gridjudge new a --reference -- ref.c");
    desk.shell("echo 3 | gridjudge record a one").assert().code(2);
    let desk = desk.set("reference", "allow_read = ['../data']");
    desk.run("echo 3 | gridjudge record a one");
    desk.command("coverage a").assert().success().stdout(contains("mutant"));
    assert!(desk.read("a/transcripts/one.txt").contains("10"));
    assert_eq!(desk.read("data/list.txt"), "7\n");
}

#[test]
fn a_script_writes_beside_a_copy_of_itself() {
    let script =
        "read n; echo $n > \"$(dirname \"$0\")/notes.txt\"; echo Got $n";
    let desk = Folder::new().with_script("model/run.sh", script);
    let desk = desk.with("model/notes.txt", "mine\n");
    desk.run("gridjudge new a --reference -- model/run.sh");
    desk.run("echo 3 | gridjudge record a one");
    assert!(desk.read("a/transcripts/one.txt").contains("Got 3"));
    assert_eq!(desk.read("model/notes.txt"), "mine\n");
}

#[test]
fn every_program_has_the_name_that_the_tests_print() {
    let usage = c_program("printf(\"Usage: %s name\\n\", argv[0]);");
    let desk = with_reference("greet.c", &usage).with("up/mine.c", &usage);
    desk.run("gridjudge record a none </dev/null");
    assert!(
        desk.read("a/transcripts/none.txt").contains("Usage: ./greet name")
    );
    assert_passes(&desk.checked("up --transcripts-only"));
    desk.run("gridjudge export github a --out up --transcripts-only");
    desk.run("sh up/.gridjudge/run.sh");
}

#[test]
fn the_checker_is_confined_and_decides_on_text_that_varies() {
    let desk = task(&[("transcripts/dice", "1", "\\{4}")]).with("secret", "x");
    let checker = format!(
        "cat {0} 2>/dev/null && exit 3\nrm {0} 2>/dev/null\n\
         grep -qx '[1-6]' \"$3\" && exit\necho no die shows that; exit 1",
        desk.at("secret")
    );
    let desk = desk.with_script("a/check.sh", &checker);
    let desk = desk.set("compare", "checker = './check.sh'");
    assert_passes(&desk.checked("-- echo 2"));
    let report = desk.checked("-- echo banana");
    assert_eq!(causes(&report).len(), 1);
    assert_says(&report["findings"], "no die shows that");
    assert_eq!(desk.read("secret"), "x");
}

#[test]
#[ignore = "needs Python; run `cargo xtask extended`"]
fn a_python_reference_passes_its_own_assignment() {
    let source = "import sys\nfrom pathlib import Path\n\
        words = Path(__file__).parent / 'words.txt'\n\
        print(sys.argv[0], words.read_text())\nwords.write_text('used')\n";
    let desk = with_reference("model/pick.py", source)
        .with("model/words.txt", "beside\n")
        .with("words.txt", "given\n")
        .with("up/main.py", source);
    desk.run("gridjudge record a one --file words.txt </dev/null");
    assert!(desk.read("a/transcripts/one.txt").contains("./pick.py given"));
    assert_eq!(desk.read("model/words.txt"), "beside\n");
    assert_passes(&desk.checked("up --transcripts-only"));
}

#[test]
#[ignore = "needs Python; run `cargo xtask extended`"]
fn a_provided_main_runs_the_student_s_module() {
    let desk = task(&[("transcripts/four", "4", "16")])
        .set("submission", "files = ['main.py', 'shapes.py']")
        .with(
            "a/provided/main.py",
            "import shapes\nprint(shapes.area(int(input())))\n",
        )
        .with("up/shapes.py", "def area(side):\n    return side * side\n");
    assert_passes(&desk.checked("up"));
}

#[test]
fn a_file_left_beside_a_command_changes_no_answer() {
    let script = "read n; echo $n at $(cat rate.txt 2>/dev/null || echo 10)";
    let desk =
        Folder::new().with_script("run.sh", script).with("rate.txt", "9");
    desk.run("gridjudge new a --reference -- ./run.sh");
    desk.run("echo 3 | gridjudge record a one && gridjudge rerecord a");
    assert_passes(&desk.checked("-- sh -c 'read n; echo $n at 10'"));
}

#[test]
fn a_reference_that_is_right_by_luck_judges_nobody() {
    let body = "static int n; int room[9000]; scanf(\"%d\", &n);\n\
        printf(\"%d\\n\", n + room[4000]);";
    let desk = with_reference("ref.c", &c_program(body));
    desk.run("echo 3 | gridjudge record a one");
    let error = &desk.checked("ref.c")["error"];
    assert_says(error, "the reference reads a variable before");
}

#[test]
#[ignore = "needs Python; run `cargo xtask extended`"]
fn a_provided_sample_does_not_replace_a_program_that_runs_by_itself() {
    let desk = task(&[("transcripts/four", "4", "4")])
        .with("a/provided/main.py", "import bank\nprint('A sample')\n")
        .with("up/bank.py", "if __name__ == '__main__':\n    print(input())\n");
    assert_passes(&desk.checked("up"));
}

#[test]
fn a_refusal_that_is_part_of_the_exercise_is_recorded() {
    let body = "fputs(\"cat: /no/such: Permission denied\\n\", stderr); \
        puts(\"Bye\"); return 1;";
    let desk = with_reference("ref.c", &c_program(body));
    desk.run("gridjudge record a one </dev/null");
    assert!(desk.read("a/transcripts/one.txt").contains("Permission denied"));
}
