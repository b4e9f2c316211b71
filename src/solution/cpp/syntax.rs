//! A source file's syntax tree, with the few ways of walking it that the
//! source rules need.

use tree_sitter::{Parser, Tree};

use crate::upload::SourceFile;

/// Deeper than any program that a person wrote. Finding a node's parent takes
/// time in proportion to its depth, so deeper code is not walked.
const DEEPEST: u32 = 400;

pub struct Parsed<'a> {
    pub file: &'a SourceFile,
    tree: Tree,
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    node: tree_sitter::Node<'a>,
    pub file: &'a SourceFile,
}

impl<'a> Parsed<'a> {
    pub fn new(file: &'a SourceFile) -> Parsed<'a> {
        let mut parser = Parser::new();
        let language = tree_sitter_cpp::LANGUAGE.into();
        parser
            .set_language(&language)
            .expect("the grammar fits this tree-sitter");
        let tree = parser.parse(without_stars_in_new(&file.text), None);
        Parsed { file, tree: tree.expect("there is no time limit to run out") }
    }

    pub fn root(&self) -> Node<'_> {
        Node { node: self.tree.root_node(), file: self.file }
    }
}

/// The grammar misreads `new Cell*[height]`, but not with its stars blanked.
fn without_stars_in_new(text: &str) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for (at, _) in text.match_indices("new ") {
        let is_of_type =
            |byte: &&u8| byte.is_ascii_alphanumeric() || b"_: *".contains(byte);
        let end =
            at + bytes[at..].iter().take(100).take_while(is_of_type).count();
        if bytes.get(end) == Some(&b'[') {
            bytes[at..end]
                .iter_mut()
                .filter(|it| **it == b'*')
                .for_each(|it| *it = b' ');
        }
    }
    bytes
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.node == other.node
    }
}

impl<'a> Node<'a> {
    fn wrap(self, node: tree_sitter::Node<'a>) -> Node<'a> {
        Node { node, file: self.file }
    }

    pub fn kind(self) -> &'static str {
        self.node.kind()
    }

    pub fn is(self, kind: &str) -> bool {
        self.kind() == kind
    }

    pub fn text(self) -> &'a str {
        self.file.text.get(self.node.byte_range()).unwrap_or_default()
    }

    /// From 1.
    pub fn line(self) -> usize {
        self.node.start_position().row + 1
    }

    pub fn last_line(self) -> usize {
        self.line() + self.text().trim_end().matches('\n').count()
    }

    pub fn field(self, name: &str) -> Option<Node<'a>> {
        Some(self.wrap(self.node.child_by_field_name(name)?))
    }

    pub fn fields(self, name: &str) -> Vec<Node<'a>> {
        let mut cursor = self.node.walk();
        self.node
            .children_by_field_name(name, &mut cursor)
            .map(|it| self.wrap(it))
            .collect()
    }

    /// Without punctuation and keywords, but with comments.
    pub fn children(self) -> Vec<Node<'a>> {
        let mut cursor = self.node.walk();
        self.node.named_children(&mut cursor).map(|it| self.wrap(it)).collect()
    }

    /// With punctuation and keywords.
    pub fn all_children(self) -> Vec<Node<'a>> {
        let mut cursor = self.node.walk();
        self.node.children(&mut cursor).map(|it| self.wrap(it)).collect()
    }

    /// The last child that is no comment.
    pub fn inner(self) -> Option<Node<'a>> {
        self.children().into_iter().rfind(|it| !it.is("comment"))
    }

    pub fn parent(self) -> Option<Node<'a>> {
        Some(self.wrap(self.node.parent()?))
    }

    pub fn ancestors(self) -> impl Iterator<Item = Node<'a>> {
        std::iter::successors(self.parent(), |it| it.parent())
    }

    pub fn enclosing(self, kind: &str) -> Option<Node<'a>> {
        self.ancestors().find(|it| it.is(kind))
    }

    pub fn previous(self) -> Option<Node<'a>> {
        Some(self.wrap(self.node.prev_named_sibling()?))
    }

    /// Itself and all below it, in order, less what `#if 0` switches off.
    pub fn descendants(self) -> Vec<Node<'a>> {
        let (mut found, mut pending) = (Vec::new(), vec![(self, 0)]);
        while let Some((node, depth)) = pending.pop() {
            found.push(node);
            let is_off = node
                .field("condition")
                .is_some_and(|it| node.is("preproc_if") && it.text() == "0");
            let below = if is_off {
                node.fields("alternative")
            } else {
                node.children()
            };
            pending.extend(
                below
                    .into_iter()
                    .rev()
                    .filter(|_| depth < DEEPEST)
                    .map(|it| (it, depth + 1)),
            );
        }
        found
    }

    /// Whether the compiler surely saw this as the parser did: the parser was
    /// not lost here, and no `#if` decides on it.
    pub fn is_plain(self) -> bool {
        !self.node.has_error()
            && self.enclosing("ERROR").is_none()
            && !self.is_conditional()
    }

    /// Whether an `#if` decides on it.
    pub fn is_conditional(self) -> bool {
        self.ancestors().any(|outer| match outer.kind() {
            "preproc_ifdef" => !outer.is_include_guard(),
            kind => {
                matches!(kind, "preproc_if" | "preproc_elif" | "preproc_else")
            }
        })
    }

    pub fn is_include_guard(self) -> bool {
        let name = |node: Node<'a>| node.field("name").map(Node::text);
        self.is("preproc_ifdef")
            && self
                .children()
                .into_iter()
                .any(|it| it.is("preproc_def") && name(it) == name(self))
    }

    /// What is inside any parentheses and casts.
    pub fn bare(self) -> Node<'a> {
        let unwrap = |node: &Node<'a>| match node.kind() {
            "parenthesized_expression" => node.inner(),
            "cast_expression" => node.field("value"),
            _ => None,
        };
        std::iter::successors(Some(self), unwrap).last().unwrap_or(self)
    }

    pub fn operator(self) -> &'a str {
        self.field("operator").map_or("", Node::text)
    }

    /// The last part of a name such as `GameBoard::print`.
    pub fn unqualified(self) -> &'a str {
        self.text().rsplit("::").next().unwrap_or_default().trim()
    }
}

/// The identifiers in text that the parser leaves whole, such as a macro's.
pub fn identifiers(text: &str) -> impl Iterator<Item = &str> {
    let code = text.split("//").next().unwrap_or_default();
    let outside_strings = code.split('"').step_by(2);
    outside_strings.flat_map(|part| {
        part.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
    })
}
