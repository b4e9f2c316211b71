//! The feedback page.

use assert_cmd::Command;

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

/// Clicks through the page, and leaves what it saw in the page's title.
const VISIT: &str = r#"<script>
const games = [...document.querySelectorAll(".game")];
const game = games.find(it => it.innerText.includes("makes three"));
const visible = () => [...game.querySelectorAll(".step")]
  .filter(it => it.offsetParent);
const seen = [document.title, document.images.length];
const look = () => seen.push([
  game.querySelector(".count").innerText,
  visible().length,
  visible()[0].querySelectorAll("td").length,
  visible()[0].querySelectorAll(".marked").length,
].join("/"));
look();
for (const button of ["back", "first", "next"]) {
  game.querySelector("." + button).click();
  look();
}
const page = document.documentElement;
seen.push(page.scrollWidth <= page.clientWidth ? "fits" : "overflows");
document.title = seen.join(", ");
</script>"#;

/// The page's title, once Chromium has run it and the script.
pub fn title_after(page: &str, script: &str) -> String {
    let folder = Folder::new().with("page.html", [page, script].concat());
    let mut chromium = Command::new("chromium");
    chromium.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-sync",
        "--disable-background-networking",
        "--disable-component-update",
        "--window-size=500,900",
        "--dump-dom",
    ]);
    // Chromium refuses to start its own sandbox as root.
    if stdout(Command::new("id").arg("-u")).trim() == "0" {
        chromium.arg("--no-sandbox");
    }
    chromium.arg(format!("--user-data-dir={}", folder.at("profile")));
    let dom =
        stdout(chromium.arg(format!("file://{}", folder.at("page.html"))));
    let title = dom.split("<title>").nth(1).and_then(|it| it.split('<').next());
    title.unwrap().to_owned()
}

#[test]
#[ignore = "needs Chromium; run `cargo xtask extended`"]
fn a_game_can_be_stepped_through_in_chromium() {
    let expected = "Feedback: binairo, 0, Step 4 of 4/1/36/3, \
        Step 3 of 4/1/36/0, Step 1 of 4/1/0/0, Step 2 of 4/1/0/0, fits";
    assert_eq!(title_after(&page(), VISIT), expected);
}
