//! Each hint on what it is for, on lookalikes, and on code that was given.

use crate::assignment::{Assignment, Rule, SourceRule};
use crate::grade::rules::Code;
use crate::language::Language;
use crate::language::named::{CPP, JAVA, PYTHON};
use crate::upload::SourceFile;

/// Each as `line: words`.
fn hints_in(
    language: &'static dyn Language,
    rule: SourceRule,
    source: &str,
    starter: &str,
) -> Vec<String> {
    let assignment = Assignment::load("binairo".as_ref()).unwrap();
    let rules = &assignment.config.rubric.as_ref().unwrap().rules;
    let files = [source, starter].map(|it| SourceFile::new("main", it));
    let parsed = files.each_ref().map(|it| [language.parse(it)]);
    let [code, starter] =
        parsed.each_ref().map(|it| Code::new(it, language, &assignment, rules));
    let evidence =
        code.assess(Rule::Source(rule), &[starter]).unwrap().evidence;
    let line = |it: &super::Evidence| {
        format!("{}: {}", it.line.unwrap_or(0), it.message)
    };
    evidence.iter().map(line).collect()
}

/// The hints that have the words.
fn hints(
    rule: SourceRule,
    words: &str,
    source: &str,
    starter: &str,
) -> Vec<String> {
    let mut all = hints_in(CPP, rule, source, starter);
    all.retain(|it| it.contains(words));
    all
}

#[track_caller]
fn assert_start(hints: &[String], starts: &[&str]) {
    assert_eq!(hints.len(), starts.len(), "{hints:#?}");
    for (hint, start) in hints.iter().zip(starts) {
        assert!(hint.starts_with(start), "{hints:#?}");
    }
}

/// Its body has so many lines, each unlike any other.
fn function(name: &str, lines: usize) -> String {
    let body = (0..lines).map(|it| format!("  use({name}_{it}, {name});\n"));
    format!("void {name}() {{\n{}}}\n", body.collect::<String>())
}

#[test]
fn the_longest_functions_are_chosen_among_the_students() {
    let starter = ["a", "b", "c"].map(|it| function(it, 40)).concat();
    let edited = starter
        .replace("use(a_3, a);", "other();")
        .replace("void b()", "void renamed()")
        .replace("(c_", "(\n      c_");
    let source = function("own", 12) + &edited;
    let found = hints(SourceRule::Design, "", &source, &starter);
    assert_start(
        &found,
        &["1: `own` is among the longest functions: 14 lines"],
    );
}

#[test]
fn a_filled_stub_is_counted_and_shown_without_its_given_lines() {
    let found =
        hints(SourceRule::Design, "", &function("f", 12), &function("f", 1));
    assert_start(&found, &["3: `f` is among the longest functions: 11 lines"]);
}

#[test]
fn numbers_are_counted_in_the_students_lines() {
    let starter = "void f() {\n  cout << string(19, '=') << 7 << endl;\n}\n";
    let source = "void f()\n{\n  std::cout << std::string(19, '=') // Top.\n\
        << 7 << '\\n';\n}\nint g() { return 19 * 19; }";
    let found = hints(SourceRule::MagicNumbers, "", source, starter);
    assert_start(&found, &["6: The bare number 19 is used 2 times"]);
}

#[test]
fn given_comments_and_names_are_in_nobodys_language() {
    let starter =
        "// Tulostaa laudan.\n// Tarkistaa rivin.\nvoid tulosta(int q);\n";
    let own = "// Prints the board.\nvoid tulosta(int q) { int row = 0; }\n";
    let source = format!("{starter}{own}");
    assert_start(&hints(SourceRule::OneLanguage, "", &source, starter), &[]);
    assert_start(&hints(SourceRule::Readability, "", &source, starter), &[]);
    let source = format!("{source}// Returns the size.\n// Palauttaa arvon.");
    let found = hints(SourceRule::OneLanguage, "", &source, starter);
    assert_start(&found, &["7: This comment looks Finnish, like 1 in all; 2"]);
}

#[test]
fn given_nesting_input_and_dead_code_are_not_the_students() {
    let starter = "void GameBoard::f() {\n// old();\ncin >> word;\n\
        if (a) if (b) if (c) if (d) {\n}\n}";
    let source =
        starter.replace("{\n}", "{\nwhile (more()) step(one, two);\n}");
    assert_start(&hints(SourceRule::Readability, "", &source, starter), &[]);
    assert_start(&hints(SourceRule::Design, "", &source, starter), &[]);
    let found = hints(SourceRule::Readability, "", &source, "");
    assert_start(&found, &["5: This is nested 5", "2: This looks like code"]);
}

const ROWS_AND_COLUMNS: &str = "boolean ok() {
    for (int y = 0; y < SIZE; ++y) {
        int zeros = 0;
        for (int x = 0; x < SIZE; ++x) if (b[y][x] == ZERO) ++zeros;
        if (zeros > 3) return false;
    }
    for (int x = 0; x < SIZE; ++x) {
        int zeros = 0;
        for (int y = 0; y < SIZE; ++y) if (b[y][x] == ZERO) ++zeros;
        if (zeros > 3) return false;
    }
    return true;
}";

#[test]
fn a_check_that_is_written_twice_is_shown_in_each_language() {
    let python = "def ok(b):\n\
        \x20for y in range(SIZE):\n  for x in range(SIZE - 2):\n\
        \x20  if b[y][x] == b[y][x + 1] == b[y][x + 2]:\n    return False\n\n\
        \x20for x in range(SIZE):\n  for y in range(SIZE - 2):\n\
        \x20  if b[y][x] == b[y + 1][x] == b[y + 2][x]:\n    return False\n";
    let java = format!("class M {{ {ROWS_AND_COLUMNS} }}");
    for (language, source) in
        [(CPP, ROWS_AND_COLUMNS), (JAVA, &java), (PYTHON, python)]
    {
        let mut found = hints_in(language, SourceRule::Design, source, "");
        found.retain(|it| !it.contains("longest"));
        assert_start(
            &found,
            &["7: This is much like the code that starts at line 2."],
        );
        assert_start(
            &hints_in(language, SourceRule::Design, source, source),
            &[],
        );
    }
}

#[test]
fn four_scans_are_one_hint() {
    let scan = |(r, c)| {
        format!("for (int i = 1; at(r{r}, c{c}) == symbol; ++i) count++;\n")
    };
    let scans = [("+i", "+i"), ("-i", "-i"), ("+i", "-i"), ("-i", "+i")];
    let source = format!("void f() {{\n{}}}", scans.map(scan).concat());
    assert_start(
        &hints(SourceRule::Design, "4 times", &source, ""),
        &["3: This is"],
    );
}

#[test]
fn lines_that_are_alike_in_any_program_are_no_repetition() {
    let menu = "cout << \"Choose: \" << choice << endl;\n".repeat(20);
    let checks = ["a", "b", "c", "d"]
        .map(|it| {
            format!("if ({it} < 0) {{ cout << \"{it}\" << endl; return; }}\n")
        })
        .concat();
    for body in [menu, checks] {
        let source = format!("void f() {{\n{body}}}");
        assert_start(&hints(SourceRule::Design, "much like", &source, ""), &[]);
    }
}

#[test]
fn a_board_that_anybody_can_change_is_shown() {
    let found = |class: &str| {
        let source = format!("using Grid = vector<vector<int>>;\n{class}");
        hints(SourceRule::Design, "any code", &source, "")
    };
    for class in [
        "class GameBoard { public: Grid b; };",
        "struct GameBoard { int b[6][6]; };",
        "class GameBoard { int n; public: std::string cells; };",
    ] {
        assert!(found(class)[0].contains("is public"), "{class}");
    }
    for class in [
        "class GameBoard { Grid b; public: Grid& get() { return b; } };",
        "class GameBoard { Grid b; public: int* get(int y); }; \
         int* GameBoard::get(int y) { return &this->b[y][0]; }",
    ] {
        assert_start(&found(class), &["2: `get` returns a reference"]);
    }
    for class in [
        "class GameBoard { Grid b; };",
        "class GameBoard { public: string name; private: Grid b; };",
        "class GameBoard { Grid b; public: Grid get() { return b; } };",
        "class GameBoard { Grid b; public: const Grid& get() { return b; } };",
        "class GameBoard { Grid b; int& at(int i) { return b[i][i]; } };",
        "class GameBoard { Grid b; public: GameBoard& f() { return *this; } };",
        "struct Move { Grid b; };",
    ] {
        assert_start(&found(class), &[]);
    }
}

#[test]
fn work_on_cells_outside_the_class_is_shown() {
    let found = |body: &str| {
        let source = format!(
            "enum Element_type {{ZERO, EMPTY}};\n\
             int main() {{ GameBoard b;\n{body} }}"
        );
        hints(SourceRule::Design, "cells itself", &source, "")
    };
    for body in [
        "for (int x = 0; x < 6; ++x) n += b.get(x, y);",
        "if (b.get(x, y) != EMPTY) refuse();",
        "b.cells[y][x] = ZERO;",
        "b.cells().at(y).at(x) = ZERO;",
        "for (auto& row : b.cells()) use(row);",
        "auto& all = b.cells(); use(all[y][x]);",
        "int grid[6][6]; use(grid[y][x]);",
    ] {
        assert_start(&found(body), &["3: `main` works"]);
    }
    for body in [
        "while (!b.is_full()) if (b.add(x, y, ZERO) == false) refuse();",
        "for (int turn = 0; ; ++turn) b.add(x, y, ZERO);",
        "vector<string> words; use(words.at(i).at(0));",
        "const int STEPS[2][2] = {}; use(STEPS[i][0]);",
        "} int count(int g[6][6]) { return g[0][0]; } \
         void GameBoard::check() { count(cells_);",
    ] {
        assert_start(&found(body), &[]);
    }
}

#[test]
fn todos_are_found_in_comments_only() {
    for (language, source) in [
        (CPP, "int n;\n// TODO: check the rules"),
        (CPP, "/* Checks.\n * FIXME the last row */"),
        (CPP, "\nint n; //todo"),
        (JAVA, "class M {\n/** @todo sum the rows */ }"),
        (PYTHON, "n = 1\n# TO DO: more"),
    ] {
        let found = hints_in(language, SourceRule::Readability, source, "");
        assert_start(&found, &["2: This comment still says"]);
    }
    let lookalikes = "// Adds a todo.\n// Prints the TODO list.\n\
        // Todo items\n// MAX_TODO\nauto text = \"TODO\";";
    assert_start(&hints(SourceRule::Readability, "", lookalikes, ""), &[]);
}

#[test]
fn a_given_todo_is_stale_once_it_has_been_done() {
    for (language, starter, stub, line) in [
        (
            CPP,
            "int f() {\n// TODO\nstub();\n}\nint g() {\n// TODO\n}",
            "stub();",
            2,
        ),
        (CPP, "// TODO: f\nint f() {\nstub();\n}", "stub();", 1),
        (CPP, "int f() {\n\n// TODO\n}", "\n\n", 3),
        (
            PYTHON,
            "def f():\n  # TODO\n  pass\ndef g():\n  # TODO\n  stay()",
            "pass",
            2,
        ),
    ] {
        let found = |source| {
            hints_in(language, SourceRule::Readability, source, starter)
        };
        assert_start(&found(starter), &[]);
        let work = if stub == "\n\n" { "\nwork(1);\n" } else { "work(1);" };
        let source = starter.replace(stub, work);
        assert_start(
            &found(&source),
            &[&format!("{line}: This TODO came with")],
        );
    }
}

#[test]
fn a_doubt_about_the_board_shows_its_declaration() {
    let starter = "enum Element_type {ZERO};\nint given() { return ZERO; }\n";
    for class in [
        "class GameBoard { string name_; vector<vector<char>> b_; };",
        "class GameBoard { int b_[36]; };",
        "using Row = vector<int>; int main() { string s; vector<Row> b_; }",
    ] {
        let found = hints(
            SourceRule::UsesEnum,
            "",
            &format!("{starter}{class}"),
            starter,
        );
        assert_start(
            &found,
            &["3: `b_` looks like the board", "0: `Element_type` is used only"],
        );
    }
    let source =
        "class GameBoard { int n; };\nint main() { GameBoard b; int c[6][6]; }";
    let found = hints(SourceRule::UsesClass, "outside", source, "");
    assert_start(&found, &["2: `c` looks like the board"]);
}

#[test]
fn the_correct_examples_get_no_hint_but_their_longest_functions() {
    let examples = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/examples");
    for (name, language) in [
        ("binairo", CPP),
        ("gomoku", CPP),
        ("calculator", CPP),
        ("marks", CPP),
        ("statistics", CPP),
        ("stock", JAVA),
        ("words", PYTHON),
    ] {
        let files = std::fs::read_dir(format!("{examples}/{name}/correct"));
        let source: String = (files.unwrap())
            .map(|it| std::fs::read_to_string(it.unwrap().path()).unwrap())
            .collect();
        let mut found = hints_in(language, SourceRule::Design, &source, "");
        found.extend(hints_in(language, SourceRule::Readability, &source, ""));
        found.retain(|it| !it.contains("longest"));
        // Only Binairo has a class for its board.
        found.retain(|it| name == "binairo" || !it.contains("GameBoard"));
        // These two really are one function with its loops swapped.
        found.retain(|it| !it.contains("like `checkHorizontal`"));
        assert_start(&found, &[]);
    }
}
