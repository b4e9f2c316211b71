//! Hidden names.

use serde_json::json;

use super::{comment, mark, with};
use crate::browser::Browser;
use crate::class::{GOOD, desk, with_criterion};
use crate::server::Server;
use crate::support::Folder;

const SIGNED: &str = "// Username: qzx7 \n// Ex Am, 900 001\n\
    // TODO: I copied this from Väinö Esimerkki\n\
    int main() { __builtin_puts(\"Hi from Väinö\"); }\n";
const SECRETS: [&str; 6] =
    ["qzx7", "Ex Am", "900 001", "900001", "Väinö", "Esimerkki"];
const PAGES: [&str; 6] =
    ["", "causes", "comments", "return", "submission?n=1", "feedback?n=1"];

/// The third student's name is two of gridjudge's own words.
fn served() -> (Folder, Server) {
    let criteria =
        "{ id = 'design', up_to = 3 }, { id = 'readability', up_to = 2 }";
    let roster = "id,name\n900001,Ex Am\n900002,Väinö Esimerkki\n\
        900003,Comment Printed\n";
    let desk = with_criterion(desk(), criteria)
        .with("up/900001/hello.cpp", SIGNED)
        .with("up/900003/hello.cpp", GOOD)
        .with("roster.csv", roster);
    desk.class("up --roster roster.csv").success();
    let server = desk.serve("out --hide-names");
    server.change(with(comment("As Väinö did"), "line", 1));
    server.change(mark(0, "", "", "Well done, Ex Am"));
    server.change(mark(0, "readability", "1", "Ask Esimerkki"));
    server.publish();
    (desk, server)
}

#[test]
fn hidden_names_are_in_no_page_and_an_edit_keeps_them() {
    let (desk, server) = served();
    let all = || PAGES.map(|path| server.page(path)).concat();
    let hidden = all();
    assert_eq!(SECRETS.iter().find(|&it| hidden.contains(it)), None);

    let (_, conflict) = server.post("change", &mark(0, "", "", "Other"));
    assert!(!conflict.to_string().contains("Ex Am"));
    let edit = mark(0, "", "", "Very well done, ▒▒▒!");
    server.change(with(edit, "seen", conflict["seen"].clone()));
    server.publish();
    let page = desk.read("out/students/900001.html");
    assert!(page.contains("Very well done, Ex Am!") && !page.contains('▒'));

    server.post("action", &json!({ "do": "hide-names", "is_hidden": false }));
    let shown = all();
    assert!(SECRETS.iter().all(|secret| shown.contains(secret)));
}

#[test]
fn the_logins_of_a_gradebook_are_hidden_too() {
    let book = "Student,ID,SIS Login ID,Section,hello (7)\n\
        Points Possible,,,,10\nExample Ada,41,qzx7@example.org,A,\n";
    let desk = desk()
        .with("up/ada_41_91_hello.cpp", format!("// see qzx7/hello\n{GOOD}"))
        .with("book.csv", book);
    desk.class("up --gradebook book.csv").success();
    let page = desk.serve("out --hide-names").page("submission?n=1");
    assert!(page.contains("see ▒▒▒") && !page.contains("qzx7"));
}

#[test]
#[ignore = "needs Chromium; run `cargo xtask extended`"]
fn nobody_s_name_can_be_read_and_gridjudge_s_own_words_can() {
    let ((_desk, server), mut browser) = (served(), Browser::new(1280));
    browser.open(&format!("{}submission?n=1", server.url));
    for _ in ["the submission", "the preview"] {
        let text = browser.text("body");
        assert_eq!(SECRETS.iter().find(|&it| text.contains(it)), None);
        for words in ["Printed Hi from ▒▒▒", "This comment still", "As ▒▒▒ did"]
        {
            assert!(text.contains(words), "{words} in {text}");
        }
        browser.leave(|it| it.press("v"));
    }
}
