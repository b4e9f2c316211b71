//! The feedback page.

use crate::browser::Browser;
use crate::support::{Folder, gridjudge, stdout};

const MARKUP: &str = "</pre><img src=x onerror=document.title='run'>";

fn page() -> String {
    let folder = Folder::new()
        .with_example("binairo", "")
        .edited(
            "gameboard.cpp",
            " || has_long_run(down)",
            " || (i < 5 && has_long_run(down))",
        )
        .edited(
            "main.cpp",
            "std::cout << \"Bad seed\"",
            &format!("std::cout << (seed == 46 ? \"{MARKUP}\" : \"Bad seed\")"),
        );
    stdout(&mut gridjudge(&[
        "grade",
        "binairo",
        folder.path(),
        "--format=html",
    ]))
}

#[test]
fn it_needs_nothing_else_and_student_text_stays_text() {
    let page = page();
    assert!(page.contains("45 of 50 points") && page.contains("&lt;img src=x"));
    assert!(
        !page.contains("<img")
            && !page.contains("http://")
            && !page.contains("https://")
    );
}

#[test]
#[ignore = "needs Chromium; run `cargo xtask extended`"]
fn a_test_can_be_stepped_through_on_a_phone() {
    let (desk, mut browser) =
        (Folder::new().with("a.html", page()), Browser::new(390));
    browser.open(&format!("file://{}", desk.at("a.html")));
    assert_eq!(browser.value("document.title"), "Feedback: binairo");
    assert_eq!(browser.value("document.images.length"), 0);
    browser.value(
        "$$('.failed-test')\
         .find(it => /makes three/.test(it.innerText)).id = 'it'",
    );
    let look = |browser: &mut Browser| {
        let count =
            |what| format!("$$('#it .step:not([hidden]) {what}').length");
        let (cells, marked) = (count("td"), count(".marked"));
        let board = browser.value(&format!("[{cells}, {marked}].join('/')"));
        // The typed line is at the end of a long prompt.
        let is_inside =
            "$$('.typing').every(it => it.scrollWidth <= it.clientWidth)";
        assert!(browser.fits() && browser.value(is_inside) == true);
        format!("{} {}", browser.text("#it .count"), board.as_str().unwrap())
    };
    assert_eq!(look(&mut browser), "Step 4 of 4 36/3");
    browser.click("#it .back");
    assert_eq!(look(&mut browser), "Step 3 of 4 36/0");
    browser.press("{Enter}{Enter}{Enter}");
    assert_eq!(look(&mut browser), "Step 1 of 4 0/0");
    browser.press("{Tab}{Enter}");
    assert_eq!(look(&mut browser), "Step 2 of 4 0/0");
    assert_eq!(
        browser.value("$$('#it button').every(it => it.offsetHeight >= 44)"),
        true
    );
}
