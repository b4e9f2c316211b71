//! The pages of results say nothing that misleads.

use super::{BROKEN, GOOD, WRONG, desk, with_criterion};
use crate::browser::Browser;
use crate::support::{BY_SHARE, Folder, c_program, double, doubler, stdout};

/// Prints 60 rows of 40 numbers, with the last of row 37 so much too high.
fn table(error: usize) -> String {
    c_program(&format!(
        "for (int row = 1; row <= 60; row++) for (int at = 1; at <= 40; at++) \
         printf(\"%d%c\", row * at + {error} * (row == 37 && at == 40), \
         at < 40 ? ' ' : '\\n');"
    ))
}

fn wrong_table() -> Folder {
    let row = |row: usize| {
        Vec::from_iter((1..=40).map(|at| (row * at).to_string())).join(" ")
    };
    let rows = Vec::from_iter((1..=60).map(row)).join("\n");
    let test = format!("# gridjudge transcript, format 1\n{rows}\n");
    let desk = doubler(0, BY_SHARE)
        .with("task/transcripts/table.txt", test)
        .with("up/a/main.c", table(1));
    desk.command("class task up --out out").assert().success();
    desk
}

#[test]
fn a_long_line_is_quoted_at_its_difference() {
    let report = wrong_table().read("out/students/a.json");
    assert!(report.contains("1443 1481`, where `…"), "{report}");
    assert!(report.contains("1443 1480` is expected"), "{report}");
}

#[test]
#[ignore = "needs Chromium; run `cargo xtask extended`"]
fn boxes_of_output_open_at_the_difference() {
    let desk = wrong_table();
    let in_view = "$$('pre.compared').map(box => {
        const [spot] = box.querySelector('mark').getClientRects();
        const frame = box.getBoundingClientRect();
        return spot.top > frame.top && spot.bottom < frame.bottom
            && spot.left > frame.left && spot.right < frame.right
            && box.querySelector('mark').textContent.trim();
    }).join() == '0⏎,1⏎'";
    for width in [390, 1280] {
        let mut browser = Browser::new(width);
        for page in ["out/index.html", "out/students/a.html"] {
            browser.open(&format!("file://{}", desk.at(page)));
            browser.until(in_view);
            assert!(browser.fits());
        }
    }
}

#[test]
fn a_final_zero_awaits_nobody_and_the_counts_agree() {
    let behaviour = "{ id = 'behaviour', by_share = true, up_to = 4 }";
    let test = "# gridjudge transcript, format 2\nNumber: <<7>>\nTwice 14\n";
    let desk = doubler(2, &format!("{BY_SHARE}, {behaviour}"))
        .with("task/generated/seven.txt", test)
        .with(
            "task/hidden/eight.txt",
            test.replace('7', "8").replace("14", "16"),
        )
        .with("up/zero/main.c", double("n = 0;"))
        .with("up/some/main.c", double("if (n == 7) n = 0;"));
    desk.command("class task up --out out").assert().success();
    assert_eq!(desk.row("zero")["status"], "final");
    let zero = desk.read("out/students/zero.html");
    assert!(zero.contains("0 of 10 points") && !zero.contains("person"));
    let some = desk.read("out/students/some.html");
    assert!(some.contains("Run: 4 tests") && some.contains("1 of 4 tests"));
}

#[test]
fn a_student_is_offered_only_a_command_that_they_can_run() {
    let desk = desk().with("up/a/hello.cpp", WRONG);
    desk.class("up").success();
    let page = |line: &str| stdout(&mut desk.command(line));
    for text in [
        desk.read("out/students/a.html"),
        desk.read("out/students/a.json"),
        page("grade hello up/a --format html"),
    ] {
        assert!(text.contains("Helo") && !text.contains("up/a"));
        assert!(text.contains("gridjudge check hello-kit . --case a"));
    }
    assert!(page("grade hello up/a").contains("check hello up/a --case a"));
    let built_in = page("check binairo up/a --format html --transcripts-only");
    assert!(built_in.contains("<code>gridjudge check binairo . --case "));
}

/// Both have a line that is too long. It costs `broken` nothing more.
fn long_lines() -> Folder {
    let criteria = "{ id = 'line-length', deduction = 1, up_to = 3 }, \
        { id = 'design', up_to = 2 }";
    let long = format!("// {}\n", "x".repeat(90));
    let desk = with_criterion(desk(), criteria)
        .with("up/broken/hello.cpp", format!("{long}{BROKEN}"))
        .with("up/long/hello.cpp", format!("{long}{GOOD}"));
    desk.class("up").success();
    desk
}

#[test]
fn a_line_that_is_too_long_is_told_with_the_limit() {
    let page = long_lines().read("out/students/long.html");
    assert!(page.contains("93 characters, and the limit is 80."), "{page}");
}

#[test]
#[ignore = "needs Chromium; run `cargo xtask extended`"]
fn only_losses_are_counted_and_back_keeps_the_keyboard_s_place() {
    let (desk, mut browser) = (long_lines(), Browser::new(390));
    browser.open(&format!("file://{}", desk.at("out/index.html")));
    assert_eq!(
        browser.text("#lost"),
        "Criterion Students Points It does not build builds 1 −10 \
         Some lines are too long line-length 1 −1"
    );
    assert!(browser.text("#awaited").ends_with("design 1") && browser.fits());

    browser.click("#table th button");
    browser.leave(|browser| browser.click("#table a[href*=long]"));
    browser.click("#to-mend a");
    browser.until("location.hash == '#criterion-line-length'");
    browser.value("history.back()");
    browser.until("document.activeElement == $('#to-mend a')");
    browser.leave(|browser| drop(browser.value("history.back()")));
    browser.until("document.activeElement.innerText == 'long'");
    browser.leave(|browser| drop(browser.value("location.reload()")));
    browser.until("document.activeElement.innerText == 'long'");
}
