//! Finds `main`, on the syntax tree.

use super::syntax::{Node, Parsed};
use crate::upload::SourceFile;

/// Whether a file defines `main`; the greatest is the surest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Main {
    No,
    /// An `#if` decides, as around a helper's own tests.
    Perhaps,
    Yes,
}

impl Main {
    pub fn in_file(file: &SourceFile) -> Main {
        // Most files of a whole course's repository need not be parsed.
        match file.text.contains("main") {
            true => Main::in_tree(&Parsed::new(file)),
            false => Main::No,
        }
    }

    pub fn in_tree(parsed: &Parsed) -> Main {
        let nodes = parsed.root().descendants().into_iter();
        let defined = nodes.filter(|node| is_definition_of_main(*node));
        let sureness = |node: Node| match node.is_conditional() {
            true => Main::Perhaps,
            false => Main::Yes,
        };
        defined.map(sureness).max().unwrap_or(Main::No)
    }
}

fn is_definition_of_main(node: Node) -> bool {
    let is_scope = |it: Node| {
        matches!(it.kind(), "field_declaration_list" | "namespace_definition")
    };
    // With a syntax error in its body, it is still the file to build.
    node.is("function_declarator")
        && node.field("declarator").is_some_and(|name| name.text() == "main")
        && node
            .parent()
            .is_some_and(|it| it.is("function_definition") || it.is("ERROR"))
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
