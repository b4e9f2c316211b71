//! The teacher's page, and each student's.

use super::{BROKEN, GOOD, WRONG, desk, with_criterion};
use crate::browser::Browser;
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

/// Each row of the table of points: what it says, and its number.
fn sums(page: &str) -> Vec<(String, String)> {
    let table = page.split("id=\"to-mend\"").nth(1).unwrap();
    let rows = table.split("</table>").next().unwrap().split("<tr>").skip(1);
    let plain = |html: &str| {
        let texts = html.split('<').filter_map(|it| it.split_once('>'));
        let text: String = texts.map(|it| it.1).collect();
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    let cells = rows.map(|row| row.split_at(row.rfind("<td").unwrap()));
    cells.map(|(what, points)| (plain(what), plain(points))).collect()
}

#[test]
fn a_student_can_add_the_page_up_to_the_score() {
    let criteria = "{ id = 'no-globals', deduction = 1, up_to = 2, part = 'p' \
        }, { id = 'design', up_to = 5, part = 'p' }, { id = 'commits', \
        deduction = 1, up_to = 5 }";
    let globals = format!("int a, b, c;\n{WRONG}");
    let desk = with_criterion(desk(), criteria)
        .edited(
            "hello/assignment.toml",
            "points = 10",
            "points = 10\nparts.p = 5",
        )
        .with("up/a/hello.cpp", &globals)
        .with("up/b/hello.cpp", format!("int a;\n{BROKEN}"))
        .with("m.csv", "id,criterion,deduction,comment\na,design,5,Use `f`\n");
    desk.class("up --marks m.csv --deadline 2030-01-01").success();
    let page = desk.read("out/students/a.html");
    let rows = sums(&page);
    assert_eq!(
        Vec::from_iter(rows.iter().map(|it| &it.1)),
        ["10", "−4", "−3", "−2", "1"]
    );
    for (row, words) in [
        (1, "It fails some of the recorded tests"),
        (2, "Use f A person took off 5. The part p can cost at most 5"),
        (3, "It has global variables"),
        (3, "That is 3 × 1 = 3. This criterion can cost at most 2."),
    ] {
        assert!(rows[row].0.contains(words), "{rows:#?}");
    }
    let body = page.split("<script>").next().unwrap();
    assert!(body.contains("up to −5") && body.contains("is not known."));
    assert!(!body.contains('`') && !body.contains("roster"), "{body}");
    assert!(desk.read("out/marks.csv").contains("in a roster"));

    let rows = sums(&desk.read("out/students/b.html"));
    assert_eq!(
        Vec::from_iter(rows.iter().map(|it| &it.1)),
        ["10", "−10", "no cost", "0"]
    );
    assert!(rows[1].0.ends_with("it costs every point."), "{rows:#?}");
}

#[test]
#[ignore = "needs Chromium; run `cargo xtask extended`"]
fn the_table_sorts_and_filters_and_is_as_it_was_left() {
    let add = |desk: Folder, at: usize| {
        desk.with(&format!("up/s{at}/hello.cpp"), [GOOD, WRONG, BROKEN][at % 3])
    };
    let desk = with_criterion(desk(), "{ id = 'design', up_to = 2 }");
    let desk = (0..300).fold(desk, add).with("r.csv", "id,name\ns7,Väinö\n");
    desk.class("up --roster r.csv").success();
    let mut browser = Browser::new(390);
    browser.open(&format!("file://{}", desk.at("out/index.html")));
    let first = |browser: &mut Browser| {
        let rows = "$$('#table tbody tr').filter(it => it.offsetParent)";
        let ids =
            format!("{rows}.slice(0, 3).map(it => it.cells[0].innerText)");
        format!("{} {}", browser.value(&ids), browser.text("#shown"))
    };
    assert_eq!(first(&mut browser), r#"["s0","s1","s2"] 300 of 300"#);
    assert!(browser.fits());
    assert!(
        browser
            .text(".failure:not([data-cause=does-not-build])")
            .contains("Väinö")
    );
    browser.click("#filter");
    browser.press("vaino");
    assert_eq!(first(&mut browser), r#"["s7"] 1 of 300"#);
    assert!(browser.text("tr:not([hidden]) .detail").contains("Awaits design"));

    browser.value("$('#filter').select()");
    browser.press("s1");
    browser
        .value("$('#criterion').value = 'design'; $('#criterion').oninput()");
    browser.click("#table th.number button");
    let left = first(&mut browser);
    assert_eq!(left, r#"["s1","s10","s13"] 75 of 300"#);
    browser.leave(|it| it.click("#table tr:not([hidden]) a"));
    assert_eq!(browser.text("h1"), "6 of 10 points");
    browser.leave(|it| drop(it.value("history.back()")));
    assert_eq!(first(&mut browser), left);
    browser.leave(|it| drop(it.value("location.reload()")));
    assert_eq!(first(&mut browser), left);
}
