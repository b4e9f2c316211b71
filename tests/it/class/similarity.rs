//! Copies stand out, and what is nobody's own does not count.

use std::fs;

use predicates::str::contains;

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
    // 15 has had whole functions rewritten.
    let copies = [1, 3, 5, 7, 9, 11, 13, 17, 19, 21, 23]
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
        page.contains("data-blocks=\"[[")
            && page.contains("&lt;img&gt;")
            && !page.contains("<img")
    );
}

/// A class of the independent solutions with these numbers.
fn class_of(numbers: impl IntoIterator<Item = usize>) -> Folder {
    numbers.into_iter().fold(Folder::new(), |desk, at| {
        desk.with(&format!("up/own{at}.cpp"), solution(&format!("own-{at:02}")))
    })
}

#[test]
fn a_solution_that_most_have_is_one_group_unless_it_is_a_template() {
    let desk = (1..=12).fold(class_of(2..=4), |desk, at| {
        let own = format!("int own(int a) {{ return a * {at}0 + {at}; }}\n");
        desk.with(&format!("up/ring{at}.cpp"), solution("own-01") + &own)
    });
    let desk = desk.with("up/disguised.cpp", solution("copy-01"));
    let found = close_pairs(&desk, "up");
    assert_eq!(found.len(), 13 * 12 / 2);
    assert!(found.iter().all(|pair| !pair.contains("own")));
    let page = desk.read("out/similarity.html");
    assert_eq!(page.matches("class=\"pair\"").count(), found.len());
    assert_eq!(page.matches("class=\"group\"").count(), 1);
    desk.command("similarity gomoku up --out out --template nobody")
        .assert()
        .stdout(contains("78 pairs worth a look, in 1 group"))
        .stderr(contains("12 solutions are nearly the same as that of"))
        .stderr(contains("were not used: nobody"));
    assert_eq!(close_pairs(&desk, "up --template ring3"), [""; 0]);
}

#[test]
fn short_programs_are_told_apart_by_their_choices_or_called_too_short() {
    let sum = |names: [&str; 3], comment: &str| {
        let [count, total, number] = names;
        format!(
            "{count} = int(input())  {comment}\n{total} = 0\n\
             while {count} > 0:\n {number} = int(input())\n \
             {total} += {number}\n {count} -= 1\nprint({total})\n"
        )
    };
    let odd = sum(["howmny", "summ", "luku"], "# reed the nubmer of lines");
    let obvious = |desk: Folder, at| {
        let names = ["left", "total", "value"].map(|it| format!("{it}{at}"));
        let text = sum(names.each_ref().map(|it| &it[..]), "");
        desk.with(&format!("up/s{at}/main.py"), text)
    };
    let desk = (1..=9)
        .fold(crate::support::greeter(1), obvious)
        .with("up/a/a.py", &odd)
        .with("up/b/b.py", &odd)
        .with("up/c/c.py", sum(["n", "s", "x"], ""))
        .with("up/d/d.py", sum(["left", "total", "value"], "# How many?"))
        .with(
            "up/e/e.py",
            "print(sum(int(input()) for _ in range(int(input()))))",
        )
        .with("up/f/f.py", "print(0)")
        .with("up/g/g.py", "def broken(:\n  print('never', 1 + 2, 'closed'");
    desk.command("similarity ./ up --out out")
        .assert()
        .stdout(contains("1 pair worth a look"))
        .stderr(contains("stand out: c; f; g."))
        .stderr(contains("could be: g.py of g."));
    let best = &desk.rows("out/similarity.csv")[0];
    assert_eq!((&best["a"][..], &best["b"][..]), ("a", "b"));
}

#[test]
fn only_the_files_that_class_would_grade_are_compared() {
    let main = "void play(); int main() { play(); }\n";
    let used = |it| solution(it) + "void play() {}\n";
    let desk = crate::support::greeter(1)
        .with("up/a/main.cpp", main)
        .with("up/a/needed.cpp", used("own-01"))
        .with("up/a/old.cpp", solution("own-03"))
        .with("up/b/main.cpp", main)
        .with("up/b/needed.cpp", used("copy-01"))
        .with("up/c/main.cpp", solution("own-03") + main)
        .with("up/d/one/main.cpp", solution("own-03") + main)
        .with("up/d/two/main.cpp", solution("own-01") + main);
    desk.command("similarity ./ up --out out")
        .assert()
        .stdout(contains("1 pair worth a look"))
        .stderr(contains("d has more than one solution: ./one/, ./two/"));
    assert!(desk.read("out/similarity.csv").starts_with("a,b,score\na,b,"));
}

#[test]
#[ignore = "needs Chromium; run `cargo xtask extended`"]
fn a_pair_opens_from_a_link_and_a_click_brings_up_a_block_s_twin() {
    let wide = format!("// {}\n", "x".repeat(77));
    let desk = class_of([2, 3, 5])
        .with("up/copy3.cpp", solution("copy-03"))
        .with("up/copy5.cpp", wide + &solution("copy-05") + "// <img>\n");
    assert_eq!(close_pairs(&desk, "up")[1], "copy5 own5");
    let mut browser = crate::browser::Browser::new(1280);
    browser.open(&format!("file://{}#pair-2", desk.at("out/similarity.html")));
    browser.until("$('#pair-2 mark')?.checkVisibility()");
    let checks = "const [own, other] = $('#pair-2').querySelectorAll('pre');
        const last = [...own.querySelectorAll('mark')].at(-1);
        last.scrollIntoView({block: 'center'}); last.click();
        const twin = other.querySelector('.chosen');
        const [box, frame] =
            [twin, other].map(it => it.getBoundingClientRect());
        const line = document.createRange();
        line.selectNode(
            [...own.childNodes].find(it => it.data?.includes('xxx')));
        return twin.className == last.className && box.bottom > frame.top
            && box.top < frame.bottom && own.innerText.includes('// <img>')
            && line.getBoundingClientRect().right
                <= own.getBoundingClientRect().left + own.clientWidth";
    browser.until(&format!("(() => {{ {checks} }})()"));
}

const GRADES: &str = "
def read(count):
    scores = []
    for _ in range(count):
        scores.append(int(input()))
    return scores
def grade(score):
    if score >= 90:
        return 'A'
    elif score >= 75:
        return 'B'
    return 'F'
for score in read(int(input())):
    print(score, grade(score))
";

/// Thirteen programs, each with a name and a limit of its own.
fn near_copies(program: &str) -> Folder {
    (1..=13).fold(crate::support::greeter(1), |desk, at| {
        let own = program.replace("score", &format!("mark{at}"));
        let own = own.replace("90", &format!("9{at}"));
        desk.with(&format!("up/s{at}/main.py"), own)
    })
}

#[test]
fn a_class_of_short_near_copies_is_never_passed_in_silence() {
    let run = |program| {
        near_copies(program).command("similarity ./ up --out out").assert()
    };
    run(GRADES)
        .stdout(contains("but a copy would not stand out in 13 solutions"))
        .stderr(contains("stand out: s1; s10;"));
    let shorter = &GRADES[GRADES.find("def grade").unwrap()..];
    run(shorter).stderr(contains("stand out: s1; s10;"));
}

#[test]
#[ignore = "needs Chromium; run `cargo xtask extended`"]
fn the_pair_that_starts_open_is_laid_out_however_late_the_script_runs() {
    let desk = class_of([2, 3, 5]).with("up/copy3.cpp", solution("copy-03"));
    assert_eq!(close_pairs(&desk, "up"), ["copy3 own3"]);
    let page = desk.read("out/similarity.html");
    let (before, script) = page.split_once("<script>").unwrap();
    let script = script.split("</script>").next().unwrap();
    let desk = desk.with("late.html", before);
    let mut browser = crate::browser::Browser::new(1280);
    browser.open(&format!("file://{}", desk.at("late.html")));
    browser.value("requestAnimationFrame(() => { window.isDrawn = true })");
    browser.until("window.isDrawn");
    browser.value(script);
    assert_eq!(browser.value("$$('.pair[open] pre').length"), 2);
}
