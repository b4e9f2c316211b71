//! Copies stand out, and what is nobody's own does not count.

use std::fs;

use crate::support::Folder;

const SOLUTIONS: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/similarity/gomoku");

fn solution(name: &str) -> String {
    fs::read_to_string(format!("{SOLUTIONS}/{name}.cpp")).unwrap()
}

/// The pairs that are worth a look.
fn close_pairs(desk: &Folder, rest: &str) -> Vec<String> {
    desk.command(&format!("similarity gomoku --out out {rest}"))
        .assert()
        .success();
    let rows = desk.rows("out/similarity.csv");
    let score = |it: &super::Row| it["score"].parse::<f64>().unwrap();
    assert!(rows.is_sorted_by(|one, other| score(one) >= score(other)));
    let mut pairs: Vec<_> = rows
        .iter()
        .filter(|it| score(it) >= 0.45)
        .map(|it| format!("{} {}", it["a"], it["b"]))
        .collect();
    pairs.sort();
    pairs
}

#[test]
fn disguised_copies_are_found_and_no_other_pair() {
    let found = close_pairs(&Folder::new(), &format!("'{SOLUTIONS}'"));
    // 07 and 15 have had whole functions rewritten.
    let copies = [1, 3, 5, 9, 11, 13, 17, 19, 21, 23]
        .map(|it| format!("copy-{it:02} own-{it:02}"));
    assert_eq!(found, copies);
}

#[test]
fn starter_code_and_what_everyone_has_do_not_count() {
    let shared = solution("own-20") + &solution("own-22");
    let add = |desk: Folder, at: usize| {
        desk.with(
            &format!("up/{at}.cpp"),
            solution(&format!("own-0{at}")) + &shared,
        )
    };
    let desk = (1..=3).fold(Folder::new().with("given/a.cpp", &shared), add);
    assert_eq!(close_pairs(&desk, "up").len(), 3);
    assert_eq!(close_pairs(&desk, "up --starter given"), [""; 0]);
    assert_eq!(close_pairs(&(4..=6).fold(desk, add), "up"), [""; 0]);
}

#[test]
fn earlier_years_and_public_solutions_are_compared_with_the_class_only() {
    let files = [
        ("up/a.cpp", "copy-03"),
        ("up/b+c.cpp", "copy-11"),
        ("up/d.cpp", "own-04"),
        ("2029/x.cpp", "own-03"),
        ("2029/y.cpp", "own-01"),
        ("2029/z.cpp", "copy-01"),
        ("public/gomoku_to_submit.cpp", "own-11"),
    ];
    let desk = files.iter().fold(Folder::new(), |desk, (path, name)| {
        desk.with(path, solution(name) + "// </pre><img>\n")
    });
    assert_eq!(
        close_pairs(&desk, "up --compare-with 2029 --compare-with public"),
        ["a 2029/x", "b public/"]
    );
    let page = desk.read("out/similarity.html");
    assert!(
        page.contains("<mark>")
            && page.contains("&lt;img&gt;")
            && !page.contains("<img")
    );
}
