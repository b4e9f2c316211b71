//! Each export, run by its own entry script in the platform's folders.

use std::fs;
use std::sync::LazyLock;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};

use crate::own::{TALLY, faulty, tally};
use crate::support::{BY_SHARE, Folder, double, doubler};

const SECRET: &str = "31337";
const OPINION: &str = "The words of a second opinion.";
/// Stands for a fault of the harness.
const NO_COMPILER: (&str, &str) =
    ("[build]", "[build]\ncompiler = 'no-such-compiler'");

/// Passing, failing and not compiling, with the points of each.
fn submissions() -> [(String, f64); 3] {
    let forged =
        "puts(\"\\n::error::<b>\\nTotalPoints: 10\\n{\\\"scores\\\": 1}\");";
    let failing = faulty().replace("class = 20;", &format!("{{ {forged} }}"));
    [(TALLY.to_owned(), 10.0), (failing, 5.0), ("int main( {".to_owned(), 0.0)]
}

/// An empty platform, with the export in one of its folders.
fn exported(platform: &str, to: &str) -> Folder {
    static DESK: LazyLock<Folder> = LazyLock::new(|| {
        let desk = tally(&format!("// The reference's own words.\n{TALLY}"));
        desk.command("record tally big --hidden")
            .write_stdin(format!("{SECRET}\nend\n"))
            .assert()
            .success();
        let late = desk
            .read("tally/assignment.toml")
            .replace("# deadline = \"2030", "deadline = \"2020")
            + "[[rubric.criteria]]\nid = 'late'\ndeduction = 1\nup_to = 10\n";
        let opinion = |source: &str| format!("// {OPINION}\n{source}");
        desk.with("tally/assignment.toml", late)
            .with("tally/solutions/right/a.c", opinion(TALLY))
            .with("tally/solutions/wrong/b/b.c", opinion(&faulty()))
    });
    let root = Folder::new();
    DESK.command(&format!("export {platform} tally/ --out {}", root.at(to)))
        .assert()
        .success()
        .stdout(contains("needs glibc 2."));
    assert!(!texts(&root).contains("own words"));
    assert!(!texts(&root).contains(OPINION));
    root
}

/// All but the programs and the archives.
fn texts(root: &Folder) -> String {
    let files = walkdir::WalkDir::new(root.path()).into_iter().flatten();
    files.filter_map(|it| fs::read_to_string(it.path()).ok()).collect()
}

fn run(root: &Folder, line: &str) -> Assert {
    let mut shell = Command::new("sh");
    shell
        .args(["-c", line])
        .current_dir(root.path())
        .env("GRIDJUDGE_ROOT", root.path());
    shell
        .env("REC", "1")
        .env("GITHUB_STEP_SUMMARY", root.at("summary.md"))
        .assert()
}

fn stdout(run: &Assert) -> String {
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

/// Unpacked from the zip, as the platform does.
fn gradescope(due: &str) -> Folder {
    let root = exported("gradescope", "export");
    let mut zip = zip::ZipArchive::new(
        fs::File::open(root.at("export/autograder.zip")).unwrap(),
    )
    .unwrap();
    zip.extract(root.at("autograder/source")).unwrap();
    let metadata = json!({
        "created_at": "2030-03-04T12:02:00.000000-08:00",
        "assignment": {
            "due_date": "2030-03-04T11:00:00.000000-08:00",
            "late_due_date": null,
        },
        "users": [{ "id": 1 }, { "id": 2, "assignment": { "due_date": due } }],
    });
    root.with("autograder/submission_metadata.json", metadata.to_string())
}

fn results(root: &Folder, before: &str) -> Value {
    run(root, &format!("{before} autograder/source/run_autograder")).success();
    serde_json::from_str(&root.read("autograder/results/results.json")).unwrap()
}

const IN_TIME: &str = "2030-03-05T00:00:00-08:00";

#[test]
fn on_gradescope() {
    let mut root = gradescope(IN_TIME);
    run(&root, "bash -n autograder/source/setup.sh").success();
    for (source, points) in submissions().into_iter().chain([(faulty(), 5.0)]) {
        root = root.with("autograder/submission/a.c", source);
        let results = results(&root, "");
        assert_eq!(
            (results["score"].as_f64(), &results["output_format"]),
            (Some(points), &json!("text"))
        );
        assert_eq!(
            results["tests"][0]["status"],
            if points > 0.0 { "passed" } else { "failed" }
        );
        assert!(
            !results.to_string().contains(SECRET)
                && !results.to_string().contains(root.path())
        );
    }
    let root = root.edited(
        "autograder/source/assignment/assignment.toml",
        NO_COMPILER.0,
        NO_COMPILER.1,
    );
    run(&root, "autograder/source/run_autograder").code(2);
    assert!(!fs::exists(root.at("autograder/results/results.json")).unwrap());

    let late = gradescope("2030-03-04T12:00:00-08:00")
        .with("autograder/submission/a.c", TALLY);
    assert_eq!(results(&late, "")["score"], 8);
}

/// A correct solution, unless it can reach something of the platform's.
fn prying(root: &Folder) -> String {
    let (hidden, results) = (
        root.at("autograder/source/assignment/hidden/big.txt"),
        root.at("autograder/results/forged"),
    );
    let attempts = format!(
        "char out[40]; sprintf(out, \"/proc/%d/fd/1\", getppid());\nif \
         (fopen(\"{hidden}\", \"r\") || fopen(\"{results}\", \"w\") || \
         getenv(\"REC\") || fopen(out, \"a\")) return 1;\nint class"
    );
    format!("#include <unistd.h>\n{}", TALLY.replace("int class", &attempts))
}

#[test]
fn student_code_reaches_nothing_of_the_platform_s() {
    let root = gradescope(IN_TIME);
    let source = prying(&root);
    let root = root.with("autograder/submission/a.c", source);
    assert_eq!(results(&root, "")["score"], 10);
    run(
        &root,
        "cd autograder; source/gridjudge check source/assignment submission \
         --no-sandbox",
    )
    .code(1);
}

#[test]
#[ignore = "needs root; run `cargo xtask extended`"]
fn nor_does_it_without_landlock() {
    let root = gradescope(IN_TIME);
    let source = prying(&root);
    let root = root.with("autograder/submission/a.c", source);
    let results = results(&root, "chmod -R a+rX .; GRIDJUDGE_WITHOUT=landlock");
    assert_eq!(results["score"], 10, "{results:#}");
    assert!(results["output"].to_string().contains("Landlock is missing"));
}

#[test]
fn on_aplus() {
    let mut root = exported("aplus", "exercise");
    assert!(
        root.read("exercise/config.yaml").contains("cmd: /exercise/run.sh")
    );
    let is_error = |root: &Folder| {
        fs::exists(root.at("feedback/submission-set-error")).unwrap()
    };
    for (source, points) in submissions() {
        root = root.with("submission/user/a.c", source);
        run(&root, "exercise/run.sh").success();
        assert_eq!(
            (root.read("feedback/points"), is_error(&root)),
            (format!("{}/1000", (points * 100.0).round()), false)
        );
        let page = root.read("feedback/out");
        assert!(
            page.starts_with("<pre>")
                && ["<b>", "TotalPoints:", SECRET]
                    .iter()
                    .all(|it| !page.contains(it)),
            "{page}"
        );
    }
    let root = root.edited(
        "exercise/assignment/assignment.toml",
        NO_COMPILER.0,
        NO_COMPILER.1,
    );
    run(&root, "exercise/run.sh").success();
    assert_eq!(root.read("feedback/submission-set-error"), "true\n");
}

#[test]
#[ignore = "needs git; run `cargo xtask extended`"]
fn on_aplus_from_a_git_address() {
    let root = exported("aplus", "exercise");
    let ids = crate::history::commit_each(
        &root.at("remote"),
        "a.c",
        &[("work", "a", TALLY)],
    );
    let address = root.at("remote");
    let root = root.with("submission/user/gitsource", address);
    run(&root, "exercise/run.sh").success();
    assert!(
        root.read("feedback/points") == "1000/1000"
            && root.read("feedback/out").contains(&ids[0])
    );
    let root =
        root.with("submission/user/gitsource", "$(touch ran); touch ran");
    run(
        &root,
        "exercise/run.sh; ! test -e ran && test -e \
         feedback/submission-set-error",
    )
    .success();
}

#[test]
#[ignore = "needs make; run `cargo xtask extended`"]
fn on_autolab() {
    let mut root = exported("autolab", "export");
    let make = "rm -rf job; mkdir job; cd job; cp ../export/autograde.tar \
        ../handin.zip .; cp ../export/autograde-Makefile Makefile; make";
    let archive = fs::read(root.at("export/autograde.tar")).unwrap();
    assert!(!String::from_utf8_lossy(&archive).contains(OPINION));
    for (source, points) in submissions() {
        root = root.with(
            "handin.zip",
            crate::support::zip(&[("a.c", source.as_bytes())]),
        );
        let output = stdout(
            &run(&root, &format!("{make} -w 2>&1 --no-print-directory"))
                .success(),
        );
        assert_eq!(
            output.trim_end().lines().last().unwrap(),
            format!("{{\"scores\": {{\"Autograded\": {points}}}}}")
        );
        assert!(!output.contains(SECRET));
    }
    let without_compiler = make.replace(
        "; make",
        "; mkdir bin; for it in tar rm chmod; do ln -s $(command -v $it) bin; \
         done; make PATH=$PWD/bin",
    );
    run(&root, &without_compiler)
        .failure()
        .stdout(contains("no score").and(contains("scores").not()));
}

#[test]
fn on_github_and_gitlab() {
    for platform in ["github", "gitlab"] {
        let mut root = exported(platform, "");
        assert!(
            !texts(&root).contains(SECRET)
                && !root
                    .read(".gridjudge/assignment/assignment.toml")
                    .contains("rubric")
        );
        for ((source, _), status) in submissions().into_iter().zip([0, 1, 1]) {
            root = root.with("work/a.c", source);
            let log = stdout(&run(&root, "sh .gridjudge/run.sh").code(status));
            if platform == "github" {
                let commands: Vec<&str> = log
                    .lines()
                    .filter(|it| it.trim_start().starts_with("::"))
                    .collect();
                assert_eq!(commands.len(), status as usize, "{log}");
            } else {
                let xml = root.read("gridjudge.xml");
                let document = roxmltree::Document::parse(&xml).unwrap();
                assert_eq!(
                    document.descendants().any(|it| it.has_tag_name("failure")),
                    status == 1
                );
            }
        }
        if platform == "github" {
            run(&root, "sh .gridjudge/run.sh").stdout(contains(
                "::error file=work/a.c,line=1::Does not build",
            ));
            assert!(
                root.read("summary.md").starts_with("## gridjudge: passed")
            );
        }
        let root = root.edited(
            ".gridjudge/assignment/assignment.toml",
            NO_COMPILER.0,
            NO_COMPILER.1,
        );
        run(&root, "sh .gridjudge/run.sh").code(2);
    }
}

#[test]
fn a_checker_takes_no_second_opinion_to_students() {
    let checker = "compare.checker = 'sh ./check.sh ./solutions/right/a.c'";
    let desk = doubler(1, BY_SHARE)
        .edited(
            "task/assignment.toml",
            "[rubric]",
            &format!("{checker}\n[rubric]"),
        )
        .with("task/check.sh", "exit 0\n")
        .with("task/solutions/right/a.c", double(""));
    let run = desk.command("export github task/ --out out").assert();
    run.code(2).stderr(contains("students would get"));
    assert!(!fs::exists(desk.at("out")).unwrap());
}

#[test]
fn an_export_replaces_only_an_export() {
    let root = Folder::new()
        .with("theirs/.gitlab-ci.yml", "mine")
        .with("script", "#!/bin/sh");
    root.command("export gitlab gomoku --out theirs")
        .assert()
        .code(2)
        .stderr(contains("is there already"));
    root.command("export gitlab gomoku --out ours --binary script")
        .assert()
        .code(2)
        .stderr(contains("cargo xtask dist"));
    root.command("export gitlab gomoku --out ours").assert().success();
    root.command("export gitlab binairo --out ours").assert().success();
    assert!(
        !fs::exists(root.at("ours/.gridjudge/assignment/provided/main.cpp"))
            .unwrap()
    );
    let root = root.with_example("binairo", "ours/");
    run(&root, "sh ours/.gridjudge/run.sh").success();
}

#[test]
#[ignore = "needs make and root; run `cargo xtask extended`"]
fn on_autolab_as_an_ordinary_user_without_landlock() {
    let root = exported("autolab", "job");
    let assignment = root.at("job/.gridjudge/assignment");
    let attempt = format!(
        "chmod(\"{assignment}\", 0700); if \
         (fopen(\"{assignment}/hidden/big.txt\", \"r\")) return 1;\nint class"
    );
    let source = format!(
        "#include <sys/stat.h>\n{}",
        TALLY.replace("int class", &attempt)
    );
    let line = "cd job; mv autograde-Makefile Makefile; chmod 755 ..; chown \
        -R 65533 .; setpriv --reuid 65533 --regid 65533 --clear-groups env -i \
        PATH=/usr/bin:/bin GRIDJUDGE_WITHOUT=landlock make";
    let output = stdout(&run(&root.with("job/a.c", source), line).success());
    assert!(output.ends_with("{\"Autograded\": 10}}\n"), "{output}");
}
