//! Finds `main`, on the syntax tree.

use super::syntax::{GRAMMAR, identifiers};
use crate::language::{Node, Parsed};
use crate::upload::SourceFile;

/// Whether a file defines `main`; the greatest is the surest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Main {
    No,
    /// Only if a macro is given, as around a helper's own tests.
    Perhaps,
    Yes,
}

impl Main {
    pub fn in_file(file: &SourceFile) -> Main {
        // Most files of a whole course's repository need not be parsed.
        match file.text.contains("main") {
            true => Main::in_tree(&GRAMMAR.parse(file)),
            false => Main::No,
        }
    }

    pub fn in_tree(parsed: &Parsed) -> Main {
        let nodes = parsed.root().descendants();
        let defined = nodes.iter().filter(|node| is_definition_of_main(**node));
        let sureness = |node: &Node| match needs_a_macro(*node, &nodes) {
            true => Main::Perhaps,
            false => Main::Yes,
        };
        // The parser cannot follow an old-style definition, or one that macros
        // take apart.
        let is_misread = !parsed.root().is_plain()
            && nodes
                .iter()
                .any(|node| node.is("identifier") && node.text() == "main");
        defined.map(sureness).max().unwrap_or(if is_misread {
            Main::Yes
        } else {
            Main::No
        })
    }
}

/// Whether it is under `#ifdef NAME` or the like, with a name that neither the
/// file nor the compiler defines.
fn needs_a_macro(node: Node, all: &[Node]) -> bool {
    let is_defined = |name: &str| {
        let mut definitions = all.iter().filter(|node| node.is("preproc_def"));
        name.starts_with('_')
            || definitions.any(|node| {
                node.field("name").is_some_and(|own| own.text() == name)
            })
    };
    let branch =
        node.ancestors().find(|node| node.kind().starts_with("preproc_"));
    let first_line =
        branch.and_then(|branch| branch.text().lines().next()).unwrap_or("!");
    let words = identifiers(first_line).filter(|word| !word.is_empty());
    match words.collect::<Vec<_>>()[..] {
        ["ifdef", name, ..] | ["if", "defined", name] | ["if", name] => {
            !first_line.contains('!') && !is_defined(name)
        }
        _ => false,
    }
}

fn is_definition_of_main(node: Node) -> bool {
    let is_scope = |node: Node| {
        matches!(node.kind(), "field_declaration_list" | "namespace_definition")
    };
    // With a syntax error in its body, it is still the file to build.
    node.is("function_declarator")
        && node.field("declarator").is_some_and(|name| name.text() == "main")
        && node.parent().is_some_and(|outer| {
            outer.is("function_definition") || outer.is("ERROR")
        })
        && !node.ancestors().any(is_scope)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_definition_outside_any_class_is_main() {
        for (text, expected) in [
            ("int main() {}", Main::Yes),
            ("int\nmain (void)\n{}", Main::Yes),
            ("main() { return 0; }", Main::Yes),
            (
                "/* a */ signed main(int, char**) try {} catch (...) {}",
                Main::Yes,
            ),
            ("auto main() -> int {}", Main::Yes),
            ("int f() { return 1; } int main() { f(); }", Main::Yes),
            ("int main() {\n if (x {\n", Main::Yes),
            ("#ifdef TEST\nint main() {}\n#endif\n", Main::Perhaps),
            ("#if defined(TEST)\nint main() {}\n#endif\n", Main::Perhaps),
            ("#ifndef TEST\nint main() {}\n#endif\n", Main::Yes),
            ("#if !defined(TEST)\nint main() {}\n#endif\n", Main::Yes),
            ("#if defined(__linux__)\nint main() {}\n#endif\n", Main::Yes),
            ("#define A\n#ifdef A\nint main() {}\n#endif\n", Main::Yes),
            ("#ifdef A\n#else\nint main() {}\n#endif\n", Main::Yes),
            ("int main(n, a) int n; char** a; { return 0; }", Main::Yes),
            ("#if A\nint wmain()\n#else\nint main()\n#endif\n{}", Main::Yes),
            ("int main() BEGIN return 0; END", Main::Yes),
            ("#if 0\nint main() {}\n#endif\n", Main::No),
            ("int remain(int n) { return n; } void main_menu() {}", Main::No),
            ("/*\nint main() {}\n*/ const char* s = \"int main(\";", Main::No),
            ("int main();", Main::No),
            ("struct A {\nint main() { return 0; }\n};", Main::No),
            ("namespace a {\nint main() { return 0; }\n}", Main::No),
        ] {
            assert_eq!(
                Main::in_file(&SourceFile::new("a.cpp", text)),
                expected,
                "{text}"
            );
        }
    }
}
