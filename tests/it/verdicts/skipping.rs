//! `reference.skip` names a test by its input.

use predicates::str::contains;

use crate::support::{Folder, recorded, stdout};

fn names(desk: &Folder) -> Vec<String> {
    let all = stdout(&mut desk.command("cases a/"));
    all.lines()
        .filter(|name| name.starts_with("input-"))
        .map(Into::into)
        .collect()
}

#[test]
fn a_name_holds_and_only_one_that_no_test_could_have_is_an_error() {
    let body = "int n; scanf(\"%d\", &n); printf(\"%d\\n\", n > 5);";
    let desk = recorded(body, &["3\n", "9\n"]);
    let name =
        names(&desk).into_iter().find(|it| it.starts_with("input-5-")).unwrap();
    let desk = desk.set("reference", &format!("skip = ['{name}']"));
    desk.run("echo 12 | gridjudge record a more");
    let left = names(&desk);
    assert!(!left.is_empty() && !left.contains(&name));
    desk.command(&format!("cases a/ {name} --typed")).assert().stdout("5\n");

    // Earlier releases made other tests, and the first stored positions.
    for old in ["input-0-00000000", "boundary-1"] {
        let settings = desk.read("a/assignment.toml");
        let with_old =
            settings.replace("skip = [", &format!("skip = ['{old}', "));
        std::fs::write(desk.at("a/assignment.toml"), with_old).unwrap();
        let warning = format!("`{old}`, but no generated test has that name");
        desk.command("cases a/").assert().success().stderr(contains(warning));
    }
    desk.run("gridjudge freeze a");
    assert_eq!(names(&desk).len(), left.len());

    desk.edited("a/assignment.toml", "skip = [", "skip = ['input-5', ")
        .command("cases a/")
        .assert()
        .code(2)
        .stderr(contains("`input-5`"));
}
