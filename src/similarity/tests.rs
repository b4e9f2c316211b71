use super::code::Code;
use crate::upload::SourceFile;

fn shapes(path: &str, text: &str) -> Vec<u64> {
    let code = Code::read(&[SourceFile::new(path, text)]);
    assert!(code.unparsed.is_empty(), "{text}");
    let mut shapes =
        Vec::from_iter(code.statements.iter().map(|it| it.shape()));
    shapes.sort_unstable();
    shapes
}

/// The first two must have the same statements, and the third others.
fn assert_only_disguised(path: &str, [plain, disguised, other]: [&str; 3]) {
    assert!(shapes(path, plain).len() >= 5);
    assert_eq!(shapes(path, plain), shapes(path, disguised));
    assert_ne!(shapes(path, plain), shapes(path, other));
}

#[test]
fn c_keeps_its_statements_under_the_usual_disguises() {
    let plain = "int twice(int a) { return 2 * a; }\nint main() { int s = 0; \
        for (int i = 0; i < 9; i++) s += twice(i); printf(\"%d\", s); }";
    let disguised = "#if 0\nint old() { return 1; }\n#endif\nint main() { \
        long k, sum, pad = 7; k = 0; sum = 0; /* go */ while (9 > k) { sum = \
        sum + f(k); pad++; k += 1; } printf(\"%d\", (int) sum); }\n\
        static long f(const long x) { return (x * 2); }";
    let other = plain.replace("printf", "puts");
    assert_only_disguised("a.c", [plain, disguised, &other]);
}

#[test]
fn java_keeps_its_statements_under_the_usual_disguises() {
    let plain = "import java.util.*; class A { static void main() { Scanner \
        in = new Scanner(x); int s = 0; for (int i = 0; i < 9; i++) s += \
        in.nextInt(); System.out.print(s); } }";
    let disguised = "public class B { static int k, pad = 7; public static \
        void main() { int sum = 0; k = 0; final var keys = new \
        java.util.Scanner(y); do { sum = sum + keys.nextInt(); ++k; } while \
        (9 > k); System.out.print(sum); } } // done";
    let other = plain.replace("nextInt", "nextLong");
    assert_only_disguised("A.java", [plain, disguised, &other]);
}

#[test]
fn python_keeps_its_statements_under_the_usual_disguises() {
    let plain = "
s = 0
for i in range(9):
    if i > 2:
        s += i
    elif i:
        print('low')
print(s)";
    let disguised = r#"
import os
def main() -> None:
    """Sums."""
    k = 0
    pad = 7
    total: int = 0
    while k < 9:
        if 2 < k:
            total = total + k
        else:
            if k: print("low")
        k += 1  # on
    print(total)"#;
    let other = plain.replace("s += i", "s += s");
    assert_only_disguised("a.py", [plain, disguised, &other]);
}

#[test]
fn nesting_that_doubles_the_tokens_is_cut_short() {
    let nested = (0..60).fold("a".to_owned(), |it, _| format!("a[{it}++]"));
    let text = format!("int main() {{ {nested}; }}");
    assert_eq!(Code::read(&[SourceFile::new("a.c", text)]).unparsed, ["a.c"]);
}
