//! The teacher's page, and each student's.

use super::{BROKEN, GOOD, WRONG, desk};
use crate::page::title_after;
use crate::support::{Folder, grade, gridjudge};

const EXAMPLE: &str = "fixtures/examples/class";

#[test]
fn the_example_class_is_graded_as_each_would_be_alone() {
    let desk = Folder::new();
    let (uploads, gradebook) =
        (format!("{EXAMPLE}/submissions"), format!("{EXAMPLE}/gradebook.csv"));
    let mut class = gridjudge(&[
        "class",
        "gomoku",
        &uploads,
        "--gradebook",
        &gradebook,
        "--out",
        &desk.at("out"),
    ]);
    class.env("XDG_CACHE_HOME", desk.at("cache")).assert().success();
    let files = ["grades", "gradebook", "similarity"]
        .map(|it| desk.read(&format!("out/{it}.csv")));
    insta::with_settings!({ snapshot_path => "../snapshots" }, {
        insta::assert_snapshot!(files.join("\n"));
    });

    let page = desk.read("out/index.html");
    let first = page.split("class=\"failure\"").nth(1).unwrap();
    assert!(
        first.contains("2 students")
            && first.contains("misses-horizontal-win")
            && first.contains("class=\"marked\"")
    );
    let own = desk.read("out/students/4106.json");
    let file = "examplesix_4106_90016_gomoku_to_submit.cpp";
    let alone =
        desk.with(file, std::fs::read(format!("{uploads}/{file}")).unwrap());
    let alone = grade(&["gomoku", &alone.at(file)]);
    let own: serde_json::Value = serde_json::from_str(&own).unwrap();
    assert_eq!(
        (&own["score"], &own["failed_cases"]),
        (&alone["score"], &alone["failed_cases"])
    );
}

#[test]
fn a_student_s_files_name_nobody_else() {
    let roster = "id,name,path\n../a,<img src=x> 漢字,team\nb,Partner,team\n\
        c,Stranger,\n";
    let desk = desk()
        .with_all("up/", &[("team/hello.cpp", WRONG), ("c/hello.cpp", WRONG)])
        .with("roster.csv", roster);
    desk.class("up --roster roster.csv").success();
    for file in ["_._a.html", "_._a.json"] {
        let text = desk.read(&format!("out/students/{file}"));
        assert!(
            text.contains("漢字")
                && ["Partner", "Stranger", "team", desk.path()]
                    .iter()
                    .all(|it| !text.contains(it)),
            "{text}"
        );
    }
    assert!(
        ["index.html", "students/_._a.html"]
            .iter()
            .all(|it| !desk.read(&format!("out/{it}")).contains("<img"))
    );
}

const VISIT: &str = r##"<script>
const rows = () => [...document.querySelectorAll("#table tbody tr")]
  .filter(it => it.offsetParent);
const seen = [rows().length];
for (const click of [1, 2]) {
  document.querySelectorAll("#table th button")[2].click();
  seen.push(rows()[0].cells[2].innerText);
}
const filter = document.querySelector("#filter");
for (const text of ["wrong-answer", "STUDENT-29"]) {
  filter.value = text;
  filter.dispatchEvent(new Event("input"));
  seen.push(rows().length);
}
const bars = [...document.querySelectorAll("#chart i")];
seen.push(bars.filter(it => it.offsetHeight > 100).length);
const page = document.documentElement;
seen.push(page.scrollWidth <= page.clientWidth ? "fits" : "overflows");
document.title = seen.join(", ");
</script>"##;

#[test]
#[ignore = "needs Chromium; run `cargo xtask extended`"]
fn three_hundred_rows_sort_and_filter_in_chromium() {
    let add = |desk: Folder, at: usize| {
        desk.with(
            &format!("up/student-{at}/hello.cpp"),
            [GOOD, WRONG, BROKEN][at % 3],
        )
    };
    let desk = (0..300).fold(desk(), add);
    desk.class("up").success();
    assert_eq!(
        title_after(&desk.read("out/index.html"), VISIT),
        "300, 0, 10, 100, 11, 3, fits"
    );
}
