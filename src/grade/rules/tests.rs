//! Each rule on the ordinary spellings of what it forbids, and on lookalikes.

use super::*;
use crate::assignment::{Rule, SourceRule};
use crate::upload::SourceFile;
use Status::{Fail, Pass, Review};

fn assess(
    rule: SourceRule,
    files: &[(&str, &str)],
    starter: &str,
) -> Assessment {
    let is_gomoku =
        matches!(rule, SourceRule::NoIncludes | SourceRule::NoArrays);
    let name = if is_gomoku { "gomoku" } else { "binairo" };
    let assignment = Assignment::load(name.as_ref()).unwrap();
    let rules = &assignment.config.rubric.as_ref().unwrap().rules;
    let file = |&(path, text): &(&str, &str)| SourceFile::new(path, text);
    let (files, starter): (Vec<_>, _) =
        (files.iter().map(file).collect(), file(&("main.cpp", starter)));
    let (files, starter): (Vec<_>, _) =
        (files.iter().map(c_code::parse).collect(), [c_code::parse(&starter)]);
    let [code, starter] = [&files[..], &starter].map(|it| {
        Code::new(it, crate::language::named::CPP, &assignment, rules)
    });
    code.assess(Rule::Source(rule), &[starter]).unwrap()
}

#[track_caller]
fn expect(rule: SourceRule, status: Status, sources: &[&str]) {
    for source in sources {
        let found = assess(rule, &[("main.cpp", source)], "");
        assert_eq!(found.status, status, "{source}\n{:#?}", found.evidence);
        assert!(found.evidence.iter().all(|it| it.line.is_some()));
    }
}

#[track_caller]
fn expect_in_body(rule: SourceRule, status: Status, bodies: &[&str]) {
    for body in bodies {
        let source =
            format!("void f(Cell** p, int i, int j, int width) {{\n{body}\n}}");
        expect(rule, status, &[&source]);
    }
}

#[test]
fn globals() {
    expect(
        SourceRule::NoGlobals,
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
        SourceRule::NoGlobals,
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
        SourceRule::NoGlobals,
        Review,
        &[
            "#ifdef DEBUG\nint n;\n#endif",
            "struct S { static int n; }; int S::n;",
        ],
    );
}

#[test]
fn a_given_macro_is_charged_if_only_the_student_uses_it() {
    for (rule, body, charged) in [
        (SourceRule::NoExit, "exit(0)", Fail),
        (SourceRule::NoArrays, "int cells[9]", Review),
        (SourceRule::No2dAccess, "use(p[i][j])", Fail),
    ] {
        let unused = format!("#define GIVEN {body}\n");
        let used = format!("{unused}void f() {{\nGIVEN;\n}}\n");
        let status = |starter: &str| {
            assess(rule, &[("main.cpp", &used)], starter).status
        };
        assert_eq!(status(&used), Pass, "{body}");
        assert_eq!(status(&unused), charged, "{body}");
        assert_eq!(status(""), charged, "{body}");
    }
}

#[test]
fn exits() {
    expect_in_body(
        SourceRule::NoExit,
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
        SourceRule::NoExit,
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
    expect_in_body(SourceRule::NoExit, Review, &["auto stop = &std::exit;"]);
}

#[test]
fn values() {
    expect_in_body(
        SourceRule::Initialised,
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
        SourceRule::Initialised,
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
        SourceRule::Initialised,
        Pass,
        &[
            "class B { int n_ = 0; int m_{}; };",
            "class B { B(); int n_; }; B::B() : n_(0) {}",
            "class B { B() { this->n_ = 0; } int n_; };",
        ],
    );
    expect(SourceRule::Initialised, Fail, &["class B { B() {} int n_; };"]);
    expect(
        SourceRule::Initialised,
        Review,
        &["struct P { int x; };", "class B { B() { reset(); } int n_; };"],
    );
}

#[test]
fn includes() {
    expect(
        SourceRule::NoIncludes,
        Pass,
        &["#include \"gomoku.h\"\n// #include <map>\n"],
    );
    expect(
        SourceRule::NoIncludes,
        Fail,
        &["#include <iostream>\n", " #  include \"x.h\"\n"],
    );
}

#[test]
fn arrays() {
    expect_in_body(
        SourceRule::NoArrays,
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
        SourceRule::NoArrays,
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
        SourceRule::NoArrays,
        Pass,
        &[
            "void f(Cell* heads[]);",
            "Cell** createBoard(int h) { int a[2]; return new Cell*[h]; }",
        ],
    );
    expect(
        SourceRule::NoArrays,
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
        SourceRule::No2dAccess,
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
        SourceRule::No2dAccess,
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
        SourceRule::No2dAccess,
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
        expect(SourceRule::UsesEnum, Pass, &[&with(members, used)]);
        expect(SourceRule::UsesClass, Pass, &[&with(members, used)]);
    }
    expect(
        SourceRule::UsesEnum,
        Fail,
        &[&with("std::string b_; // Element_type", used)],
    );
    expect(
        SourceRule::UsesEnum,
        Review,
        &[&with("vector<int> b_{EMPTY};", used)],
    );
    expect(
        SourceRule::UsesClass,
        Fail,
        &[
            &with("void print();", used),
            &with("int b_[36];", "GameBoard::GameBoard() {}"),
            used,
        ],
    );
    expect(
        SourceRule::UsesEnum,
        Review,
        &["enum Kind {ZERO}; vector<Kind> b;"],
    );
    expect(SourceRule::UsesClass, Review, &[&with("Cells b_;", used)]);
}

#[test]
fn function_comments() {
    expect(
        SourceRule::FunctionComments,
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
        SourceRule::FunctionComments,
        Fail,
        &[
            "void f() {}",
            "void f(); // Does.\nvoid g();",
            "struct S { S(); };",
            "// -----\nvoid f();",
        ],
    );
    expect(
        SourceRule::FunctionComments,
        Review,
        &["struct S {\n// Makes and ends it.\nS();\n~S();\n};"],
    );
    let files = [
        ("a.hh", "struct S {\n  void f();\n};"),
        ("a.cpp", "// Does.\nvoid S::f() {}"),
    ];
    let found = assess(SourceRule::FunctionComments, &files, "").evidence;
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
        SourceRule::HeaderComment,
        Pass,
        &[english, finnish, &edited("UserID", "Username")],
    );
    expect(
        SourceRule::HeaderComment,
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
        SourceRule::HeaderComment,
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
    expect(SourceRule::LineLength, Pass, &[&format!("//{}", "ä".repeat(78))]);
    expect(SourceRule::LineLength, Fail, &[&format!("//{}", "a".repeat(79))]);
}

#[test]
fn a_fault_of_the_starter_costs_nothing() {
    let status = |source| {
        assess(SourceRule::NoGlobals, &[("main.cpp", source)], "int given;")
            .status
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
        (SourceRule::Design, "100% like `rows`"),
        (SourceRule::Design, "`ask` reads input"),
        (SourceRule::MagicNumbers, "6 is used 4 times"),
        (SourceRule::OneLanguage, "comment looks Finnish"),
        (SourceRule::Readability, "commented out"),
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
fn a_call_is_followed_through_helpers() {
    let assignment = Assignment::load("gomoku".as_ref()).unwrap();
    let text = "void c() {} void b() { ::c(); b(); } void a() { b(); x.d(); }";
    let (file, rules) = (SourceFile::new("a.cpp", text), Rules::default());
    let files = [c_code::parse(&file)];
    let code =
        Code::new(&files, crate::language::named::CPP, &assignment, &rules);
    assert!(code.calls("a", "c"));
    for (caller, callee) in [("c", "a"), ("b", "b"), ("a", "d")] {
        assert!(!code.calls(caller, callee), "{caller} {callee}");
    }
}

#[test]
fn endless_nesting_is_survived() {
    let source =
        format!("int x = {}1{};", "(".repeat(50_000), ")".repeat(50_000));
    expect(SourceRule::No2dAccess, Pass, &[&source]);
    expect(SourceRule::NoGlobals, Fail, &[&source]);
}
