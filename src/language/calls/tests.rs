use super::*;
use crate::language::named::{CPP, JAVA, PYTHON};

#[test]
fn a_statement_is_written_again_as_it_was_read() {
    for (language, statements) in [
        (
            PYTHON,
            &[
                r#"x = f([1, -2.5], (3,), {"a\n": {None}}, set(), Colour.RED)"#,
                "Clock(1, 2).add(3).hour == (a + b)",
                "apply(lambda x: x, xs[0])",
            ][..],
        ),
        (
            JAVA,
            &[
                "int[][] m = {{1}, {}}",
                "var c = new Clock(23L, 'x', new int[] {1}, null)",
                r#"A.f(new ArrayList<>(List.of(1, 2)), Map.of("a", 1)).size()"#,
            ],
        ),
        (
            CPP,
            &[
                "int m[][2] = {{1, -2}}",
                "Stack *s = make(&n, \"a\", Point{1, 2})",
                "Clock c(1, 2)",
                "std::vector<int> v = shop::f(p->size(), {})",
                "char out[20]",
            ],
        ),
    ] {
        for text in statements {
            assert_eq!(language.statement(text).unwrap().to_string(), *text);
        }
    }
}

#[test]
fn a_mistake_has_its_place() {
    for (language, text, before) in [
        (PYTHON, "f(1, size=2)", "f(1, "),
        (PYTHON, "f(1); g(2)", "f(1); "),
        (JAVA, "f(1, x -> x)", "f(1, "),
        (CPP, "f(1, [](int x) { return x; })", "f(1, "),
    ] {
        assert_eq!(language.statement(text).unwrap_err().at, before.len());
    }
    for language in [PYTHON, JAVA, CPP] {
        for text in ["f(1, 2", "f(\"a)", "", "f(1)\nf(2)", &"(".repeat(9000)] {
            assert!(language.statement(text).is_err(), "{text}");
        }
    }
}

#[test]
fn a_declaration_is_read_back_from_its_line() {
    for line in [
        "total(prices, tax=0)",
        "static Map<String, Integer> Words.count(String[] words)",
        "bool shop::Till::operator==(const shop::Till& other)",
        "shop::Till::operator std::string()",
        "char * join(const char *words[], int m[][3])",
        "data struct Point {int x, int y}",
        "values Colour {Colour.RED, Colour.BLUE}",
    ] {
        assert_eq!(Declaration::parse(line).unwrap().to_string(), line);
    }
}

#[test]
fn a_type_says_what_its_values_are() {
    let kinds = |text: &str| {
        let own = Type::parse(text);
        (own.kind(), Vec::from_iter(own.parts().iter().map(Type::kind)))
    };
    use Kind::*;
    assert_eq!(kinds("dict[str, list[float]]"), (Map, vec![Text, List]));
    assert_eq!(kinds("const std::vector<long long> &"), (List, vec![Long]));
    assert_eq!(kinds("std::string const&"), (Text, vec![]));
    assert_eq!(kinds("char const*const"), (List, vec![Character]));
    assert_eq!(kinds("int | None"), (Optional, vec![Whole]));
    assert_eq!(kinds("List<String>[]"), (List, vec![List]));
    assert_eq!(Type::parse("int[][3]").parts()[0].to_string(), "int[3]");
}
