//! The rules that hold in every language, on what they forbid or require and
//! on lookalikes.

use super::*;
use crate::assignment::Config;
use crate::language::Language;
use crate::language::named::{CPP, JAVA, PYTHON};
use Status::{Fail, Pass, Review, Skipped};

fn config(criterion: &str) -> Result<Config, String> {
    let text = format!(
        "format = 1\nname = 'a'\n[rubric]\npoints = 1\n\
         rules.function_lines = 3\n[[rubric.criteria]]\nup_to = 1\n{criterion}"
    );
    Config::parse("a".as_ref(), &text).map_err(|it| it.to_string())
}

/// `setting` is a built-in id, or a line of a criterion. A source is one file,
/// or `main` and `helper` with `\n---\n` between them. Java gets a class around
/// it, and a method around that, if it has none.
fn assess(
    language: &'static dyn Language,
    setting: &str,
    source: &str,
) -> Assessment {
    let criterion = match setting.contains('=') {
        true => format!("id = 'own'\n{setting}"),
        false => format!("id = '{setting}'"),
    };
    let rubric = config(&criterion).unwrap().rubric.unwrap();
    let is_bare = !source.contains("class ") && !source.contains("void main");
    let source = match language == JAVA && is_bare {
        true => format!("class M {{ void main() {{\n{source}\n}} }}"),
        false => source.to_owned(),
    };
    let ending = language.endings()[0];
    let files: Vec<_> = (["main", "helper"]
        .iter()
        .zip(source.split("\n---\n")))
    .map(|(name, text)| SourceFile::new(format!("{name}.{ending}"), text))
    .collect();
    let files: Vec<_> = files.iter().map(|it| language.parse(it)).collect();
    let assignment = Assignment::load("gomoku".as_ref()).unwrap();
    let code = Code::new(&files, language, &assignment, &rubric.rules);
    let criterion = rubric.criteria().next().unwrap();
    code.assess(criterion.rule, &[])
        .unwrap_or_else(|| code.assess_demands(&criterion.demands, &[]))
}

#[track_caller]
fn expect(
    language: &'static dyn Language,
    setting: &str,
    cases: &[(Status, &str)],
) {
    let wrong = cases.iter().filter_map(|(status, source)| {
        let found = assess(language, setting, source).status;
        (found != *status).then_some((found, source))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [], "{setting}");
}

#[test]
fn calls_in_python() {
    expect(
        PYTHON,
        "forbidden.calls = ['math.sqrt', 'sorted', 'sort()']",
        &[
            (Fail, "import math\nmath.sqrt(2)"),
            (Fail, "import math as m\nprint(f'{m.sqrt(2)}')"),
            (Fail, "from math import sqrt as s\ns(2)"),
            (Fail, "from math import *\nsqrt(2)"),
            (Fail, "def f(sorted): pass\nsorted([])"),
            (Fail, "def sort(xs): xs.sort()"),
            (Pass, "# sorted(x)\nprint('math.sqrt(2)')"),
            (Pass, "def sorted(x): pass\ndef sqrt(x): pass\nsorted(sqrt(2))"),
            (Pass, "sorted = True\nif sorted: f(sort=sorted)"),
            (Pass, "import cmath\ncmath.sqrt(2)"),
            (Pass, "from helper import sort\nsort([])\n---\ndef sort(x): pass"),
            (Pass, "from helper import *\nsort([])\n---\ndef sort(x): pass"),
            (Pass, "import helper\nhelper.sort([])\n---\ndef sort(x): pass"),
            (
                Pass,
                "class A:\n def sort(self): pass\n def f(self): self.sort()",
            ),
            (Review, "class A:\n def sort(self): pass\na = A()\na.sort()"),
            (Review, "f = sorted"),
        ],
    );
    expect(
        PYTHON,
        "required.calls = ['math.sqrt']",
        &[
            (Pass, "from math import sqrt as s\ns(2)"),
            (Fail, "def sqrt(x): pass\nsqrt(2) # math.sqrt(2)"),
            (Review, "import math\nlist(map(math.sqrt, []))"),
            (Review, "def f(:\n"),
        ],
    );
}

#[test]
fn calls_in_java() {
    let setting = "forbidden.calls = ['java.util.Arrays.sort', \
        'String.split', 'max', 'StringBuilder']";
    expect(
        JAVA,
        setting,
        &[
            (Fail, "Arrays.sort(a);"),
            (Fail, "java.util.Arrays.sort(a);"),
            (Fail, "f(Arrays::sort);"),
            (Fail, "String s = \"\"; s.split(\",\");"),
            (Fail, "Math.max(1, 2);"),
            (Fail, "new StringBuilder();"),
            (
                Fail,
                "import static java.util.Arrays.*; class A { { sort(a); } }",
            ),
            (Pass, "/* Arrays.sort(a); */ f(\"Math.max(1, 2)\");"),
            (Pass, "Collections.sort(a); Pattern p = null; p.split(s);"),
            (Pass, "class A { void max(int a) {} { max(1); A.max(1); } }"),
            (Pass, "class A { B b; { b.max(); } } class B { void max() {} }"),
            (Pass, "class Arrays { static void sort() {} { Arrays.sort(); } }"),
            (Review, "in.nextLine().split(\",\");"),
        ],
    );
}

#[test]
fn calls_in_c() {
    expect(
        CPP,
        "forbidden.calls = ['std::sort', 'strlen', 'max']",
        &[
            (Fail, "void f() { std::sort(a, b); }"),
            (Fail, "void f() { sort(a, b); }"),
            (Fail, "void sort(V& v) { sort(v.begin(), v.end()); }"),
            (Fail, "int f() { return std::max<int>(1, ::strlen(s)); }"),
            (Pass, "// strlen(s)\nconst char* s = \"strlen(s)\";"),
            (
                Pass,
                "void sort(int*, int = 0);\nvoid f() { sort(a); }\n\
                 void sort(int* a, int n) {}",
            ),
            (Pass, "#define max(a, b) a\nint f() { return max(1, 2); }"),
            (Pass, "void f() { int max = 0; g(max); l.sort(); }"),
            (Pass, "struct A { void max() {} }; void f(A a) { a.max(); }"),
            (Pass, "#if 0\nint n = strlen(s);\n#endif"),
            (Review, "#define L(s) strlen(s)\nint n = L(s);"),
            (Review, "void f() { g(strlen); }"),
        ],
    );
}

#[test]
fn imports() {
    expect(
        PYTHON,
        "forbidden.imports = ['os.path', 'random', 'helper']",
        &[
            (Fail, "import sys, random as r"),
            (Fail, "from random import choice"),
            (Fail, "from os import path"),
            (Fail, "import os\nos.path.join('a')"),
            (Pass, "import os, randomness # import random"),
            (Pass, "from numpy import random"),
            (Pass, "import helper\n---\n"),
        ],
    );
    expect(
        JAVA,
        "forbidden.imports = ['java.util.List', 'java.io.*']",
        &[
            (Fail, "import java.io.File; class A {}"),
            (Fail, "import java.util.*; class A { List<A> a; }"),
            (Fail, "java.util.List<A> a;"),
            (Pass, "import java.util.*; class A { Scanner in; }"),
            (Pass, "import java.util.*; class List { List next; }"),
        ],
    );
    expect(
        JAVA,
        "required.imports = ['java.util.Scanner']",
        &[
            (Pass, "import java.util.*; class A { Scanner in; }"),
            (Fail, "import java.util.*; class A {}"),
        ],
    );
    expect(
        CPP,
        "forbidden.includes = ['<math.h>', 'string']",
        &[
            (Fail, "#include <cmath>\n"),
            (Pass, "#include <string.h>\n// #include <math.h>\n"),
            (Review, "#include <bits/stdc++.h>\n"),
        ],
    );
}

#[test]
fn constructs() {
    let setting = "forbidden.constructs = ['loops', 'class', 'goto', 'if']";
    expect(
        PYTHON,
        setting,
        &[
            (Fail, "while a: pass"),
            (Fail, "class A: pass"),
            (Pass, "if __name__ == '__main__': print('for a in b')"),
            (Review, "[a for a in b]"),
        ],
    );
    expect(
        JAVA,
        setting,
        &[(Fail, "for (int a : b) {}"), (Fail, "class A {}"), (Pass, "f();")],
    );
    expect(
        CPP,
        setting,
        &[(Fail, "void f() { a: goto a; }"), (Pass, "struct A { int a; };")],
    );
    expect(
        JAVA,
        "forbidden.constructs = ['break']",
        &[
            (Fail, "switch (a) { case 1: while (b) break; }"),
            (Pass, "while (b) switch (a) { case 1: break; }"),
        ],
    );
    expect(
        CPP,
        "required.constructs = ['for']",
        &[
            (Fail, "void f() { while (a) {} }"),
            (Review, "#define EACH for (;;)\nvoid f() { EACH g(); }"),
        ],
    );
    expect(JAVA, "required.constructs = ['comprehensions']", &[(Skipped, "")]);
}

#[test]
fn recursion() {
    let setting = "forbidden.constructs = ['recursion']";
    expect(
        PYTHON,
        setting,
        &[
            (Fail, "def f(n): return g(n)\ndef g(n): return f(n)"),
            (Fail, "class A:\n def f(self): self.f()"),
            (Pass, "class A:\n def sum(self): return sum(self.a)"),
            (Pass, "class A(B):\n def __init__(self): super().__init__()"),
            (Pass, "def main(): f()\ndef f(): pass\nmain()"),
            (Review, "class A:\n def add(self): self.left.add()"),
        ],
    );
    expect(
        JAVA,
        setting,
        &[
            (Fail, "class A { A next; void f() { next.f(); } }"),
            (Pass, "class A { void f() { f(1); } void f(int n) {} }"),
            (Pass, "class A { List<A> all; void add(A a) { all.add(a); } }"),
            (Pass, "class A extends B { void f() { super.f(); } }"),
            (Review, "enum E {} class A { E e; void name() { e.name(); } }"),
            (Review, "class A { void f(A a) { f(1); } void f(int n) {} }"),
        ],
    );
    expect(
        CPP,
        setting,
        &[
            (Fail, "int f(int n) { return n ? f(n - 1) : 0; }"),
            (Fail, "struct A { void f(); }; void A::f() { f(); }"),
            (
                Pass,
                "int max(int a, int b, int c) { return max(a, max(b, c)); }",
            ),
            (
                Pass,
                "struct A { vector<int> v; int size() { return v.size(); } };",
            ),
            (
                Pass,
                "struct A { int f(int n) { return ::f(n); } }; int f(int) {}",
            ),
            (Review, "void swap(P& a, P& b) { swap(a.x, b.x); }"),
        ],
    );
}

#[test]
fn globals_and_exits() {
    expect(
        PYTHON,
        "no-globals",
        &[
            (Fail, "n = 0\ndef f():\n global n\n n += 1"),
            (Fail, "SEEN = []\ndef f(): SEEN.append(1)"),
            (Fail, "board = [[0]]\ndef f(): board[0][0] = 1"),
            (Fail, "n = int(input())\ndef f(): return n"),
            (Pass, "MAX = int('3')\nrate = 0.2\ndef f(): return MAX * rate"),
            (Pass, "n = int(input())\nfor i in range(n): n += i"),
            (
                Pass,
                "def f(n):\n a = [i for i in n]\n a.pop()\nn = a = i = input()",
            ),
            (Pass, "def f():\n with g() as a: a.add(1)\na = input()"),
            (Review, "names = load()\ndef f(): return names"),
        ],
    );
    expect(
        JAVA,
        "no-globals",
        &[
            (Fail, "class A { static int n; }"),
            (Pass, "class A { int n; static final int[] DAYS = {31}; }"),
            (
                Pass,
                "class A { static final Scanner IN = new Scanner(System.in); }",
            ),
            (Review, "class A { static Scanner in = new Scanner(System.in); }"),
            (
                Review,
                "class A { static final List<A> ALL = new ArrayList<>(); }",
            ),
            (Review, "class A { private static int nextId; }"),
        ],
    );
    expect(
        PYTHON,
        "no-exit",
        &[
            (Fail, "from sys import exit as stop\ndef f(): stop(1)"),
            (Fail, "quit()"),
            (Pass, "import sys\ndef quit(): pass\nquit()\nsys.exit(main())"),
        ],
    );
    expect(JAVA, "no-exit", &[(Fail, "System.exit(0);"), (Pass, "int exit;")]);
}

#[test]
fn only_code_makes_a_function_long() {
    expect(
        PYTHON,
        "function-length",
        &[
            (Pass, "def f():\n '''A\n b'''\n\n # c\n g()\n g()"),
            (Fail, "def f():\n g()\n g()\n g() # c"),
        ],
    );
    expect(
        JAVA,
        "function-length",
        &[(Pass, "/* a\n b */ f();"), (Fail, "f();\nf();")],
    );
    expect(CPP, "function-length", &[(Fail, "void f()\n{\ng();\n}")]);
}

#[test]
fn a_teacher_s_query() {
    let setting = "forbidden.query.python = '(while_statement (true)) @it'\n\
        forbidden.query.c = '((identifier) @it (#eq? @it \"bad\"))'";
    expect(
        PYTHON,
        setting,
        &[(Fail, "while True: pass"), (Pass, "while a: pass")],
    );
    expect(
        CPP,
        setting,
        &[(Fail, "int bad;"), (Pass, "#if 0\nint bad;\n#endif\nint a;")],
    );
    expect(JAVA, setting, &[(Skipped, "")]);
    let setting = "required.query.python = '(with_statement) @it'";
    expect(
        PYTHON,
        setting,
        &[(Pass, "with a: pass"), (Fail, "'with a: pass'")],
    );
}

#[test]
fn a_bad_setting_is_an_error_with_its_line() {
    for (setting, error) in [
        ("forbidden.calls = []", "a:9: the list is empty"),
        ("forbidden.calls = ['a, b']", "a:9: \"a, b\" is not a name"),
        ("forbidden = {}", "a:9: give `calls`"),
        ("forbidden = ['sort']", "a:9: "),
        ("required.constructs = ['lop']", "a:9: unknown variant `lop`"),
        ("required.query = '(a) @it'", "a:9: write a query under its language"),
        ("required.query.rust = '(a) @it'", "are `c`, `cpp`, `java`, `python`"),
        (
            "required.query = { c = '(this) @a', cpp = '(this) @a' }",
            "`c` and `cpp` share a grammar",
        ),
        ("", "unknown variant `own`, expected one of `builds`"),
        ("", "`bonus-media`, `uses-enum`"),
        ("required.query.java = '(lambda) @it'", "no node \"lambda\""),
        ("required.query.java = '(block'", "a:9: the query for java does not"),
        ("required.query.java = '(block)'", "must mark what to report"),
        (
            "required.query.java = '((block) @a (#same? @a))'",
            "unknown predicate",
        ),
        ("required.calls = ['a']\nby_person = true", "remove `by_person`"),
    ] {
        let found = config(&format!("id = 'own'\n{setting}")).unwrap_err();
        assert!(found.contains(error), "{setting}: {found}");
    }
}

#[test]
fn a_named_lambda_can_be_recursive() {
    let setting = "required.constructs = ['recursion']";
    expect(
        PYTHON,
        setting,
        &[
            (Pass, "total = lambda n: n + total(n - 1) if n else 0"),
            (Pass, "odd = lambda n: even(n - 1)\ndef even(n): return odd(n)"),
            (Review, "(lambda f, n: f(f, n - 1))(g, 3)"),
            (Fail, "twice = lambda n: 2 * n\nprint(twice(twice(1)))"),
        ],
    );
    expect(
        CPP,
        setting,
        &[
            (Pass, "int main() { Step f = [&](int n) { return f(n); }; }"),
            (
                Review,
                "auto f = [](auto self, int n) { return self(self, n); };",
            ),
            (Fail, "int main() { auto f = [](int n) { return n; }; f(f(1)); }"),
        ],
    );
    expect(
        JAVA,
        setting,
        &[
            (Pass, "class M { static Step f = n -> M.f.apply(n); }"),
            (Fail, "all = all.stream().filter(n -> all.contains(n)).toList();"),
        ],
    );
}

#[test]
fn a_java_file_with_no_class() {
    expect(
        JAVA,
        "no-globals",
        &[
            (Fail, "static long sum = 0;\nvoid main() { sum++; }"),
            (Review, "long sum = 0;\nvoid main() { sum++; }"),
            (Pass, "static final int MOST = 9;\nvoid main() { int sum = 0; }"),
        ],
    );
    let list = "void main() { var all = new ArrayList<Long>(); }";
    let module = format!("import module java.base;\nclass M {{ {list} }}");
    let none = "void main() { IO.println(String.valueOf(1)); }";
    let class = ".imports = ['java.util.ArrayList']";
    expect(
        JAVA,
        &format!("required{class}"),
        &[(Pass, list), (Pass, &module), (Fail, none)],
    );
    expect(
        JAVA,
        &format!("forbidden{class}"),
        &[(Fail, list), (Fail, &module), (Pass, none)],
    );
    expect(
        JAVA,
        "forbidden.imports = ['java.util']",
        &[(Review, list), (Pass, none)],
    );
}
