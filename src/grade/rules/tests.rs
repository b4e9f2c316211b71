//! Each rule on the ordinary spellings of what it forbids, and on lookalikes.

use super::*;
use crate::upload::SourceFile;
use Status::{Fail, Pass, Review};

fn assess(rule: Rule, files: &[(&str, &str)], starter: &str) -> Assessment {
    let is_gomoku = matches!(rule, Rule::NoIncludes | Rule::NoArrays);
    let name = if is_gomoku { "gomoku" } else { "binairo" };
    let assignment = Assignment::load(name.as_ref()).unwrap();
    let rules = &assignment.config.rubric.as_ref().unwrap().rules;
    let file = |&(path, text): &(&str, &str)| SourceFile::new(path, text);
    let (files, starter): (Vec<_>, _) =
        (files.iter().map(file).collect(), file(&("main.cpp", starter)));
    let (files, starter): (Vec<_>, _) =
        (files.iter().map(cpp::parse).collect(), [cpp::parse(&starter)]);
    let [code, starter] = [&files[..], &starter]
        .map(|it| Code::new(it, Language::Cpp, &assignment, rules));
    code.assess(rule, &[starter]).unwrap()
}

#[track_caller]
fn expect(rule: Rule, status: Status, sources: &[&str]) {
    for source in sources {
        let found = assess(rule, &[("main.cpp", source)], "");
        assert_eq!(found.status, status, "{source}\n{:#?}", found.evidence);
        assert!(found.evidence.iter().all(|it| it.line.is_some()));
    }
}

#[track_caller]
fn expect_in_body(rule: Rule, status: Status, bodies: &[&str]) {
    for body in bodies {
        let source =
            format!("void f(Cell** p, int i, int j, int width) {{\n{body}\n}}");
        expect(rule, status, &[&source]);
    }
}

#[test]
fn globals() {
    expect(
        Rule::NoGlobals,
        Fail,
        &[
            "int count;",
            "static bool done = false;",
            "namespace { int n{}; }",
            "namespace a::b { std::string s; }",
            "const char* name = \"x\";",
            "int (*hook)(int);",
            "const int N = 6; std::vector<int> v(N);",
            "std::string s(\"x\");",
            "struct { int a; } all;",
            "typedef const char* Text; Text t;",
            "int f(), n;",
            "const char* names[] = {\"a\"};",
            "#ifndef H\n#define H\nint n;\n#endif",
            "Cell** board = nullptr;",
        ],
    );
    expect(
        Rule::NoGlobals,
        Pass,
        &[
            "const int N = 6;",
            "constexpr auto N = 6;",
            "const char* const NAME = \"x\";",
            "char const NAME[] = \"x\";",
            "static const std::vector<int> BAD = {2, 8};",
            "int f(int), g();",
            "Cell* find(Cell**, Row);",
            "using Text = char*; const Text T = 0;",
            "typedef const int Fixed; Fixed N = 1;",
            "enum E {A}; struct S { int a; }; class C;",
            "// int count;\nvoid f() { static int calls = 0; }",
            "#if 0\nint n;\n#endif",
            "extern int errno;",
            "const std::string A(\"x\"), B = A;",
            "constexpr const char* A = \"\";",
            "Board::Board() : n_(0) {}",
            "template <class T> T twice(T);",
            "using namespace std;",
            "struct S { static const int N = 1; S(); ~S(); };",
        ],
    );
    expect(
        Rule::NoGlobals,
        Review,
        &[
            "#ifdef DEBUG\nint n;\n#endif",
            "struct S { static int n; }; int S::n;",
        ],
    );
}

#[test]
fn exits() {
    expect_in_body(
        Rule::NoExit,
        Fail,
        &[
            "exit(0);",
            "std::exit(1);",
            "::exit (1);",
            "(exit)(1);",
            "std::quick_exit(0);",
            "#define QUIT exit(0)\nQUIT;",
        ],
    );
    expect_in_body(
        Rule::NoExit,
        Pass,
        &[
            "// exit(0);",
            "puts(\"exit(0)\");",
            "game.exit();",
            "Game::exit();",
            "on_exit_game();",
            "bool exit = false; if (exit) return;",
            "return EXIT_FAILURE;",
        ],
    );
    expect_in_body(Rule::NoExit, Review, &["auto stop = &std::exit;"]);
}

#[test]
fn values() {
    expect_in_body(
        Rule::Initialised,
        Fail,
        &[
            "int x;",
            "int a = 0, b;",
            "unsigned long n;",
            "char* s;",
            "bool seen[6];",
            "std::size_t n;",
            "for (int k; ;) {}",
            "using Count = int; Count n;",
            "std::string::size_type at;",
        ],
    );
    expect_in_body(
        Rule::Initialised,
        Pass,
        &[
            "int x = 0, y{}, z(1);",
            "int x(i);",
            "std::string s;",
            "Board board;",
            "for (int k : all) {}",
            "int g(int);",
            "try {} catch (int e) {}",
            "int a[3] = {};",
            "if (int k = g()) {}",
            "auto [a, b] = g();",
            "Cell** q = new Cell*[i];",
        ],
    );
    expect(
        Rule::Initialised,
        Pass,
        &[
            "class B { int n_ = 0; int m_{}; };",
            "class B { B(); int n_; }; B::B() : n_(0) {}",
            "class B { B() { this->n_ = 0; } int n_; };",
        ],
    );
    expect(Rule::Initialised, Fail, &["class B { B() {} int n_; };"]);
    expect(
        Rule::Initialised,
        Review,
        &["struct P { int x; };", "class B { B() { reset(); } int n_; };"],
    );
}

#[test]
fn includes() {
    expect(
        Rule::NoIncludes,
        Pass,
        &["#include \"gomoku.h\"\n// #include <map>\n"],
    );
    expect(
        Rule::NoIncludes,
        Fail,
        &["#include <iostream>\n", " #  include \"x.h\"\n"],
    );
}

#[test]
fn arrays() {
    expect_in_body(
        Rule::NoArrays,
        Fail,
        &[
            "int a[4];",
            "const int d[] = {0, 1};",
            "static Cell* r[9];",
            "auto a = new char[i];",
            "Cell** a = new Cell*[i];",
            "typedef int Row[9]; Row r;",
            "using Row = int[9]; auto r = new Row;",
            "struct S { int a[2]; };",
            "char s[] = \"XO\";",
            "malloc(i * sizeof(int));",
        ],
    );
    expect_in_body(
        Rule::NoArrays,
        Pass,
        &[
            "Cell* c = p[i];",
            "Cell* c = new Cell;",
            "delete[] p;",
            "int (*a)[3] = 0;",
            "typedef int Row[9];",
        ],
    );
    expect(
        Rule::NoArrays,
        Pass,
        &[
            "void f(Cell* heads[]);",
            "Cell** createBoard(int h) { int a[2]; return new Cell*[h]; }",
        ],
    );
    expect(
        Rule::NoArrays,
        Review,
        &[
            "void f() { malloc(9); }",
            "Cell** heads(int h) { return new Cell*[h]; } \
             void createBoard() { heads(5); }",
        ],
    );
}

#[test]
fn two_dimensions() {
    expect_in_body(
        Rule::No2dAccess,
        Fail,
        &[
            "p[i][j].content = 0;",
            "(p[i])[j];",
            "use(*(*(p + i) + j));",
            "use(*(p[i] + j));",
            "use((*(p + i))[j]);",
            "use((p[i] + j)->content);",
            "use(*(p + (i*width + j)));",
            "use(p[i * width + j]);",
            "int at = j + width * i; use(p[at]);",
            "use(*(j + p[i]));",
            "#define AT(r, c) p[r][c]\nuse(AT(i, j));",
            "Cell** q = p + i * width + j;",
            "use(*(*(p + i - 1) + j - 1));",
        ],
    );
    expect_in_body(
        Rule::No2dAccess,
        Pass,
        &[
            "use(p[i]->next);",
            "use(*(p + i));",
            "use((*p[i]).content);",
            "use((**p).next);",
            "use(p[i + j * 2]);",
            "use(p[i + j * down]);",
            "// p[i][j]",
            "int cells = i * width + j;",
            "use(p[rows[i]]);",
            "use(p[(i * width + j) / width]);",
            "#define AT(r, c) p[r][c]\n",
            "use(p[i]->content + 1);",
            "int n = *count + 1;",
            "int n = a[i] + b[j];",
            "Cell* c = p[i]; c = c->next;",
        ],
    );
    expect_in_body(
        Rule::No2dAccess,
        Review,
        &[
            "Cell* row = p[i]; use(row[j]);",
            "use(p[i * 9 + j]);",
            "int n = i * width + j; n = i; use(p[n]);",
        ],
    );
}

#[test]
fn storage() {
    let with = |members: &str, rest: &str| {
        format!(
            "enum Element_type {{ZERO, ONE, EMPTY}};\n\
             class GameBoard {{ {members} }};\n{rest}"
        )
    };
    let used = "int main() { GameBoard board; }";
    for members in [
        "std::vector<std::vector<Element_type>> b_;",
        "Element_type b_[6][6];",
        "using Row = vector<Element_type>; typedef vector<Row> Rows; Rows b_;",
    ] {
        expect(Rule::UsesEnum, Pass, &[&with(members, used)]);
        expect(Rule::UsesClass, Pass, &[&with(members, used)]);
    }
    expect(
        Rule::UsesEnum,
        Fail,
        &[&with("std::string b_; // Element_type", used)],
    );
    expect(Rule::UsesEnum, Review, &[&with("vector<int> b_{EMPTY};", used)]);
    expect(
        Rule::UsesClass,
        Fail,
        &[
            &with("void print();", used),
            &with("int b_[36];", "GameBoard::GameBoard() {}"),
            used,
        ],
    );
    expect(Rule::UsesEnum, Review, &["enum Kind {ZERO}; vector<Kind> b;"]);
    expect(Rule::UsesClass, Review, &[&with("Cells b_;", used)]);
}

#[test]
fn function_comments() {
    expect(
        Rule::FunctionComments,
        Pass,
        &[
            "// Does.\nvoid f() {}",
            "/** Does. */\n\ntemplate <class T>\nvoid f(T) {}",
            "void f(); // Does.",
            "// Does.\nvoid f(int);\nint main() {}\nvoid f(int n) {}",
            "struct S { S() = default; };",
            "struct S {\n// Does.\nfriend int operator +(S, S);\n};\n\
             int operator+(S, S) {}",
            "struct S {\npublic:\n  // Does.\n  void f();\n};\nvoid S::f() {}",
        ],
    );
    expect(
        Rule::FunctionComments,
        Fail,
        &[
            "void f() {}",
            "void f(); // Does.\nvoid g();",
            "struct S { S(); };",
            "// -----\nvoid f();",
        ],
    );
    expect(
        Rule::FunctionComments,
        Review,
        &["struct S {\n// Makes and ends it.\nS();\n~S();\n};"],
    );
    let files = [
        ("a.hh", "struct S {\n  void f();\n};"),
        ("a.cpp", "// Does.\nvoid S::f() {}"),
    ];
    let found = assess(Rule::FunctionComments, &files, "").evidence;
    assert_eq!(
        (found.len(), found[0].file.as_deref(), found[0].line),
        (1, Some("a.hh"), Some(2))
    );
}

#[test]
fn headers() {
    let english = "/* Binairo\n * Desc:\n *   A game of zeros and ones.\n \
        * Name: Example One\n * Student number: 000001\n \
        * UserID: example ( a remark )\n * E-Mail: one@example.org\n \
        */\nint main() {}";
    let finnish = "// Nimet: Esimerkki Yksi ja Kaksi\n\
        // Opiskelijanumerot: 000001, 000002\n// Käyttäjätunnus: esim\n\
        // Sähköposti:\n//   yksi@example.org\nint f();";
    let edited = |find, replace| english.replace(find, replace);
    expect(
        Rule::HeaderComment,
        Pass,
        &[english, finnish, &edited("UserID", "Username")],
    );
    expect(
        Rule::HeaderComment,
        Fail,
        &[
            "int main() {}",
            &edited("Example One", "Teemu Teekkari"),
            &edited("Example One", ""),
            &edited(" * Student number: 000001\n", ""),
            &edited("A game of zeros and ones.", ""),
            &edited("UserID: example", "User input: all cells on one line"),
            &edited(
                "Student number: 000001",
                "Number of players: one at a time, alone",
            ),
        ],
    );
    expect(
        Rule::HeaderComment,
        Review,
        &[
            &edited("Student number", "Matrikel"),
            &edited("UserID: example", "User input: keyboard"),
            &edited(
                "Name: Example One",
                "Group names: A Example and B Example",
            ),
            "/** @file a.cpp\n * @author Example, 000001, ex, a@example.org */",
            &format!("#include <map>\n{english}"),
        ],
    );
}

#[test]
fn line_length_is_in_characters() {
    expect(Rule::LineLength, Pass, &[&format!("//{}", "ä".repeat(78))]);
    expect(Rule::LineLength, Fail, &[&format!("//{}", "a".repeat(79))]);
}

#[test]
fn a_fault_of_the_starter_costs_nothing() {
    let status = |source| {
        assess(Rule::NoGlobals, &[("main.cpp", source)], "int given;").status
    };
    assert_eq!(
        (status("\n  int given;"), status("int given;\nint own;")),
        (Pass, Fail)
    );
}

#[test]
fn a_person_is_shown_where_to_look() {
    let body = "{ int n = 0; for (int i = 0; i < 6; ++i) { \
        if (b[i] == 3 && b[i + 1] == 6) { n += f(i, b); } \
        else { n -= g(b[i]); } } return n; }";
    let source = format!(
        "// Counts the rows.\nint rows() {body}\n\
         // Tarkistaa sarakkeet ja palauttaa määrän.\nint columns() {body}\n\
         // Prints the board.\nvoid GameBoard::ask() {{ std::cin >> q; }}\n\
         // old();"
    );
    for (rule, words) in [
        (Rule::Design, "100% like `rows`"),
        (Rule::Design, "`ask` reads input"),
        (Rule::MagicNumbers, "6 is used 4 times"),
        (Rule::OneLanguage, "comment looks Finnish"),
        (Rule::Readability, "commented out"),
    ] {
        let found = assess(rule, &[("main.cpp", &source)], "");
        assert_eq!(found.status, Review);
        assert!(
            found
                .evidence
                .iter()
                .any(|it| it.message.to_string().contains(words)),
            "{found:#?}"
        );
    }
}

#[test]
fn endless_nesting_is_survived() {
    let source =
        format!("int x = {}1{};", "(".repeat(50_000), ")".repeat(50_000));
    expect(Rule::No2dAccess, Pass, &[&source]);
    expect(Rule::NoGlobals, Fail, &[&source]);
}
