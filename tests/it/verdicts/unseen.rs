//! What cannot be seen costs nothing.

use predicates::str::contains;

use super::task;
use crate::support::{
    Folder, assert_passes, assert_says, causes, check_body, recorded,
};

fn printed(desk: &Folder, text: &str) -> serde_json::Value {
    desk.checked(&format!("-- printf '{text}'"))
}

#[test]
fn blank_space_at_an_end_passes_with_a_note_unless_it_is_exact() {
    let desk = || task(&[("transcripts/two", "1", "a b\nc")]);
    let (usual, exact) =
        (desk(), desk().set("compare", "exact_blank_space = true"));
    for text in ["a b\\nc", "a b \\t\\nc\\n", "a b\\nc\\n\\n \\n"] {
        let report = printed(&usual, text);
        assert_passes(&report);
        assert_says(&report["notes"], "cannot be seen");
        assert_eq!(causes(&printed(&exact, text)).len(), 1, "{text}");
    }
    for text in ["a  b\\nc\\n", " a b\\nc\\n", "a b\\n\\nc\\n", "a bc\\n"] {
        assert_eq!(causes(&printed(&usual, text)).len(), 1, "{text}");
    }
}

#[test]
fn another_build_is_matched_exactly() {
    let desk = task(&[("transcripts/one", "1", "a")]);
    let against = "--against 'echo a' --transcripts-only --";
    assert_passes(&desk.checked(&format!("{against} echo a")));
    assert_eq!(causes(&desk.checked(&format!("{against} printf a"))).len(), 1);
}

#[test]
fn an_imported_file_may_lack_its_last_line_end() {
    let desk = task(&[]).with("old/a.in", "1 2\n").with("old/a.out", "3");
    desk.run("gridjudge import a old");
    assert_passes(&desk.checked("-- echo 3"));
    desk.set("compare", "exact_blank_space = true")
        .command("import a old --force")
        .assert()
        .stderr(contains("no line end"));
}

#[test]
fn the_noise_of_floating_point_is_not_demanded() {
    let body = |sum: &str| {
        format!("double c; scanf(\"%lf\", &c); printf(\"%.17g\\n\", {sum});")
    };
    let desk = recorded(&body("c * 1.8 + 32"), &["5\n", "20\n", "100\n"]);
    assert_passes(&check_body(&desk, &body("c * 9 / 5 + 32"), ""));
    let wrong = check_body(&desk, &body("(int) (c * 1.8) + 32.0"), "");
    assert_eq!(causes(&wrong).len(), 1);
}

#[test]
fn a_program_may_also_leave_it_in_a_buffer_and_pause() {
    let test =
        "# gridjudge transcript, format 2\nA: <<1>>\nB: <<2>>\n\nSum 3\n";
    let body = "int a, b; printf(\"A:\"); scanf(\"%d\", &a); printf(\"B:\"); \
        scanf(\"%d\", &b); printf(\"\\nSum %d\", a + b); getchar(); getchar();";
    let desk = task(&[]).with("a/transcripts/a.txt", test);
    assert_passes(&check_body(&desk, body, ""));
    let early = body.replace("&b);", "&b); getchar(); getchar();");
    assert_eq!(causes(&check_body(&desk, &early, "")), ["waits-for-input"]);
}
