//! The kinds of value that each language's driver takes and shows.

use super::*;

/// Each call is recorded with this answer, and the reference passes its tests.
fn assert_answers(file: &str, source: &str, calls: &[(&str, &str)]) -> Folder {
    let desk = assignment(
        file,
        source,
        &[&Vec::from_iter(calls.iter().map(|it| it.0))],
    );
    let saved = desk.read("a/transcripts/t0.txt");
    let answers = saved
        .split("<<")
        .skip(1)
        .map(|it| it.split_once(">>\n").unwrap().1.trim());
    assert_eq!(
        Vec::from_iter(answers),
        Vec::from_iter(calls.iter().map(|it| it.1))
    );
    assert_passes(&judged(&desk, file, source, ""));
    desk
}

#[test]
fn c_has_structs_enums_pointers_buffers_and_tables() {
    let source = include_str!("../../programs/kinds.c");
    let desk = assert_answers(
        "k.c",
        source,
        &[
            ("middle((Point){1, 2}, (Point){5, 8})", "returns Point(3, 5)"),
            ("next(GREEN)", "returns BLUE"),
            ("int a = 3", ""),
            ("halve(&a)", "changes a to 1"),
            ("char out[30]", ""),
            ("join(out, \"ab\", 'c')", "changes out to \"ab-c\""),
            ("int m[][3] = {{1, 2, 3}, {6, 5, 4}}", ""),
            ("mean(m, 2)", "returns 3.5"),
            ("Stack s", "returns <Stack>"),
            ("start(&s)", ""),
            ("push(&s, 4)", "returns true"),
            ("pop(&s)", "returns 4"),
        ],
    );
    let found = judged(
        &desk,
        "k.c",
        &source.replace(
            "return stack->items[--stack->top];",
            "return *(volatile int*)0 + stack->top;",
        ),
        "",
    );
    assert_eq!(causes(&found), ["crash-in-pop"]);
    assert_says(&found["findings"][0]["location"], "volatile int");
}

#[test]
fn cpp_has_containers_references_and_exceptions() {
    assert_answers(
        "k.cpp",
        include_str!("../../programs/kinds.cpp"),
        &[
            ("count({\"a\", \"bb\", \"a\"})", "returns {\"a\": 2, \"bb\": 1}"),
            ("find({1, 5, 3}, 4)", "returns nullopt"),
            ("divide(17, 0)", "raises domain_error"),
            ("std::vector<std::vector<int>> rows = {{1, 2}, {3}}", ""),
            ("mirror(rows)", "changes rows to [[3], [1, 2]]"),
            ("timing::Clock one(3)", "returns <timing::Clock>"),
            ("auto other = one.plus(2)", "returns <timing::Clock>"),
            ("one.plus(1)", "returns <timing::Clock itself>"),
            ("one == other", "returns false"),
        ],
    );
}

#[test]
#[ignore = "needs Java; run `cargo xtask extended`"]
fn java_has_collections_arrays_records_and_enums() {
    let source = "import java.util.*;
public class K {
    enum Side { LEFT, RIGHT }
    record Point(int x, int y) {}
    static Set<String> keys(Map<String, Integer> all) { return all.keySet(); }
    static void sort(double[] all) { Arrays.sort(all); }
    static Point move(Point p, Side s) {
        return new Point(p.x + s.ordinal(), p.y);
    }
    static long sum(long first, int... more) { return first + more.length; }
    static void add(List<Character> all) {
        all.add('!');
        System.out.println(all.size());
    }
}";
    assert_answers(
        "K.java",
        source,
        &[
            ("keys(Map.of(\"b\", 1, \"a\", 2))", "returns {\"a\", \"b\"}"),
            ("double[] all = {2.5, 1}", ""),
            ("K.sort(all)", "changes all to [1.0, 2.5]"),
            ("move(new Point(1, 2), Side.RIGHT)", "returns Point(2, 2)"),
            ("sum(5L, 1, 2)", "returns 7"),
            ("add(List.of('a'))", "prints 2\nchanges argument 1 to ['a', '!']"),
        ],
    );
}

#[test]
#[ignore = "needs Python; run `cargo xtask extended`"]
fn python_s_values_are_compared_by_value() {
    let source = "from dataclasses import dataclass
@dataclass
class Card:
    suit: str
    rank: int
def best(cards): return max(cards, key=lambda it: it.rank).rank
def shares(items): return {it: 1 / len(items) for it in items}
def squares(n): return (it * it for it in range(n))
def adults(people): return [it['name'] for it in people if it['age'] > 17]
";
    let desk = assert_answers(
        "k.py",
        source,
        &[
            ("best([Card('hearts', 3), Card('clubs', 9)])", "returns 9"),
            ("shares({7, 2})", "returns {2: 0.5, 7: 0.5}"),
            ("squares(3)", "returns iterator[0, 1, 4]"),
            (
                "adults([{'name': 'Ada', 'age': 36}, {'name': 'Bo', 'age': \
                 7}])",
                "returns [\"Ada\"]",
            ),
        ],
    );
    let other = source
        .replace(
            "{it: 1 / len(items) for it in items}",
            "{it: 0.1 * 10 / len(items) + 1e-13 for it in sorted(items)[::-1]}",
        )
        .replace(
            "(it * it for it in range(n))",
            "[it ** 2 for it in range(n)]",
        );
    assert_passes(&judged(&desk, "other.py", &other, ""));
}
