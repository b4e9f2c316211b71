//! The mistakes that a class shares, on its page and under Causes.

use serde_json::json;

use crate::browser::Browser;
use crate::server::Server;
use crate::support::{BY_SHARE, Folder, double, doubler};

const LARGE: &str = "if (n > 8) n = 8;";

/// Of eleven tests worth a point each, `LARGE` fails two. Only `secret` fails
/// the one that is hidden.
fn graded() -> Folder {
    let hidden = "# gridjudge transcript, format 1\nNumber: <<0>>\nTwice 0\n";
    let programs = [
        ("large1", LARGE),
        ("large2", "n = n < 9 ? n : 8;"),
        ("also-one", &format!("{LARGE} if (n == 1) n = 0;")),
        ("also-odd", &format!("{LARGE} if (n == 3 || n == 5) n++;")),
        ("null", "if (n == 4) raise(SIGSEGV);"),
        ("null-too", "if (n == 2) raise(SIGSEGV);"),
        ("aborts", "if (n == 4) abort();"),
        ("semicolon1", "n++ n++;"),
        ("semicolon2", "\n\nn++ n++;"),
        ("undeclared", "m++;"),
    ];
    let desk =
        programs.iter().fold(doubler(10, BY_SHARE), |desk, (id, code)| {
            desk.with(&format!("up/{id}/main.c"), double(code))
        });
    let desk = desk
        .with("task/hidden/zero.txt", hidden)
        .with("up/secret/main.c", double("if (n == 0) n = 1;"))
        .edited("task/assignment.toml", "up_to = 10", "up_to = 11")
        .edited("task/assignment.toml", "points = 10", "points = 11");
    desk.command("class task up --out out").assert().success();
    desk
}

fn plain(html: &str) -> String {
    let texts = html.split('<').map(|part| part.split_once('>'));
    let text: String = texts.flatten().map(|(_, text)| text).collect();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Each heading of the class's page, and the names under it.
fn headings(desk: &Folder) -> Vec<(String, String)> {
    let page = desk.read("out/index.html");
    let heading = |part: &str| {
        let part = part.split("</details>").next().unwrap();
        let summary = part.split("</summary>").next().unwrap();
        (plain(summary), plain(&part[part.rfind("<p>").unwrap()..]))
    };
    page.split("<details class=\"failure\"").skip(1).map(heading).collect()
}

#[test]
fn a_heading_is_true_of_everybody_under_it() {
    let headings = headings(&graded());
    assert_eq!(headings[0].1, "also-odd · also-one · large1 · large2");
    assert!(headings[0].0.contains("Printed Twice 16 after"), "{headings:#?}");
    for (names, words) in [
        ("also-one", "Printed Twice 0 after 1,"),
        ("also-odd", "Printed Twice 8 after 3,"),
        ("null", "after 4 with a segmentation fault"),
        ("null-too", "after 2 with a segmentation fault"),
        ("aborts", "after 4 with an abort"),
        ("semicolon1 · semicolon2", "Does not build: error: expected"),
        ("undeclared", "undeclared"),
        ("secret", "zero hidden test"),
    ] {
        let is_it = |(heading, under): &(String, String)| {
            under == names && heading.contains(words)
        };
        assert!(headings.iter().any(is_it), "{names}: {headings:#?}");
    }
    assert_eq!(headings.len(), 9, "{headings:#?}");
}

fn mark(server: &Server, words: &str, points: &str) {
    let page = server.page("causes");
    let mut causes = page.split("class=\"cause\" id=\"cause-").skip(1);
    let is_it = |part: &&str| {
        plain(part.split("</h2>").next().unwrap()).contains(words)
    };
    let key = causes.find(is_it).expect(words).split('"').next();
    let change = json!({
        "do": "mark-cause", "cause": key, "deduction": points,
        "comment": format!("About {words}"), "seen": "",
    });
    assert_eq!(server.post("change", &change).0, 200);
}

fn points(desk: &Folder, ids: &str) -> String {
    let points = ids.split(' ').map(|id| desk.row(id)["points"].clone());
    points.collect::<Vec<_>>().join(" ")
}

#[test]
fn a_mark_reaches_all_who_have_the_mistake_and_leaves_their_others() {
    let desk = graded();
    let ids = "large1 large2 also-one also-odd null null-too aborts";
    assert_eq!(points(&desk, ids), "9 9 8 7 10 10 10");
    let server = Server::start(&desk, "mark out");
    mark(&server, "4 × Printed Twice 16", "0.5");
    mark(&server, "Printed Twice 0 after 1", "3");
    mark(&server, "after 4 with a segmentation fault", "4");
    drop(server);
    let desk = desk.with("up/late/main.c", double(LARGE));
    let run = desk.command("class task up --out out").assert().success();
    assert!(!format!("{:?}", run.get_output()).contains("nobody has now"));
    assert_eq!(points(&desk, ids), "10.5 10.5 7.5 8.5 7 10 10");
    assert_eq!(points(&desk, "late"), "10.5");
    assert!(desk.read("out/students/also-odd.html").contains("About 4"));
}

#[test]
fn a_stored_mark_for_all_crashes_still_counts_and_can_be_changed() {
    let key = blake3::hash(br#"["crash",[]]"#).to_hex();
    let entry = json!({
        "format": 1, "id": "1", "replaces": [], "by": "Example Marker",
        "time": "2030-01-01T00:00:00Z", "student": "", "upload": "",
        "item": { "cause": key[..16] },
        "value": { "verdict": { "deduction": 2, "comment": "It crashes" } },
    });
    let desk = graded().with("out/marking.jsonl", format!("{entry}\n"));
    desk.command("merge out --out out").assert().success();
    assert_eq!(points(&desk, "null null-too aborts large1"), "9 9 9 9");
    let page = plain(&Server::start(&desk, "mark out").page("causes"));
    assert!(page.contains("3 × Crash.") && page.contains("It crashes"));
}

#[test]
fn forgiving_one_mistake_leaves_what_the_other_costs_alone() {
    let (crash, typo) = ("if (n == 1) abort();", "if (n > 3) n = 0;");
    let desk = doubler(10, &BY_SHARE.replace("up_to", "deduction = 3, up_to"))
        .with("up/crash/main.c", double(crash))
        .with("up/both/main.c", double(&format!("{crash} {typo}")));
    desk.command("class task up --out out").assert().success();
    mark(&Server::start(&desk, "mark out"), "Printed Twice 0", "0");
    desk.merge("").success();
    assert_eq!(points(&desk, "both crash"), "7 7");
    let page = plain(&desk.read("out/students/both.html"));
    assert!(page.contains("that no person has priced cost 3"), "{page}");
    assert!(!page.contains("A person took off"), "{page}");
}

#[test]
fn a_deduction_is_taken_where_its_tests_cost_points() {
    let behaviour = "{ id = 'behaviour', by_share = true, up_to = 10 }";
    let mut desk = doubler(2, &format!("{BY_SHARE}, {behaviour}"));
    for n in 7..=9 {
        let test = format!(
            "# gridjudge transcript, format 2\nNumber: <<{n}>>\nTwice {}\n",
            2 * n
        );
        desk = desk.with(&format!("task/generated/{n}.txt"), test);
    }
    let desk = desk
        .with("up/one/main.c", double(LARGE))
        .with("up/both/main.c", double(&format!("{LARGE} n -= n == 1;")));
    desk.command("class task up --out out").assert().success();
    let before = desk.row("both");
    mark(&Server::start(&desk, "mark out"), "2 × Printed Twice 16", "0.5");
    desk.merge("").success();
    let after = desk.row("both");
    assert_eq!(after["transcripts"], before["transcripts"]);
    assert_eq!(after["behaviour"], "0.5");
}

#[test]
#[ignore = "needs Chromium; run `cargo xtask extended`"]
fn the_shared_mistake_comes_first_on_both_pages() {
    let (desk, mut browser) = (graded(), Browser::new(390));
    browser.open(&format!("file://{}", desk.at("out/index.html")));
    let first = browser.text(".failure summary");
    assert!(first.starts_with("4 students Printed Twice 16"), "{first}");
    assert_eq!(browser.text("summary .hidden-test"), "hidden test");
    assert!(browser.fits());

    let server = Server::start(&desk, "mark out");
    browser.open(&format!("{}causes", server.url));
    assert!(browser.text(".cause h2").starts_with("4 × Printed Twice 16"));
    assert_eq!(browser.text("h2 .hidden-test"), "hidden test");
    assert!(browser.fits());
    browser.open(&format!("{}submission?n=3", server.url));
    browser.leave(|browser| browser.click("a[href^='causes#']"));
    assert!(browser.text(".cause:has(:target) h2").starts_with("4 ×"));
}
