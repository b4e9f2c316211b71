//! A source file's syntax tree, with the few ways of walking it that the
//! source rules need.

use std::ops::Range;

use tree_sitter::{Parser, Query, QueryCursor, StreamingIterator, Tree};

use super::highlight::Highlight;
use super::outline::Outline;
use super::tokens::Piece;
use crate::upload::SourceFile;

/// Deeper than any program that a person wrote. Finding a node's parent takes
/// time in proportion to its depth, so deeper code is not walked.
const DEEPEST: u32 = 400;
/// A bound on the work of a query, which can grow as fast as it likes.
const MOST_OPEN_MATCHES: u32 = 1000;

/// How a language's source is read.
pub struct Grammar {
    /// What the settings call it, as in `query.KEY`.
    pub keys: &'static [&'static str],
    pub language: fn() -> tree_sitter::Language,
    /// A stand-in for text that the grammar would misread, with everything in
    /// the same place.
    pub stand_in: Option<fn(&str) -> Vec<u8>>,
    pub outline: for<'a> fn(&'a [Parsed<'a>]) -> Outline<'a>,
    /// What a node stands for in a search for copies, where the language has
    /// its own way.
    pub(super) pieces: for<'a> fn(Node<'a>) -> Option<Vec<Piece<'a>>>,
    /// Tells its literals and types by their kinds of node.
    pub highlight: fn(&str) -> Option<Highlight>,
}

pub struct Parsed<'a> {
    pub file: &'a SourceFile,
    tree: Tree,
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    node: tree_sitter::Node<'a>,
    pub file: &'a SourceFile,
}

impl Grammar {
    pub fn parse<'a>(&self, file: &'a SourceFile) -> Parsed<'a> {
        let mut parser = Parser::new();
        parser
            .set_language(&(self.language)())
            .expect("the grammar fits this tree-sitter");
        let stand_in = self.stand_in.map(|make| make(&file.text));
        let text = stand_in.as_deref().unwrap_or(file.text.as_bytes());
        let tree = parser.parse(text, None);
        Parsed { file, tree: tree.expect("there is no time limit to run out") }
    }
}

impl<'a> Parsed<'a> {
    pub fn root(&self) -> Node<'_> {
        Node { node: self.tree.root_node(), file: self.file }
    }

    /// For each match, the first node that the query captures.
    pub fn matches(&self, query: &Query) -> Vec<Node<'_>> {
        let (root, text) = (self.root(), self.file.text.as_bytes());
        let mut cursor = QueryCursor::new();
        cursor.set_max_start_depth(Some(DEEPEST));
        cursor.set_match_limit(MOST_OPEN_MATCHES);
        let mut found = Vec::new();
        cursor.matches(query, root.node, text).for_each(|matched| {
            let first = matched.captures.first();
            found.extend(first.map(|capture| root.wrap(capture.node)));
        });
        found.sort_by_key(|node| (node.range().start, node.range().end));
        found.dedup();
        found.retain(|node| !node.is_switched_off());
        found
    }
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
        self.file.text.get(self.range()).unwrap_or_default()
    }

    /// In bytes of the file's text.
    pub fn range(self) -> Range<usize> {
        self.node.byte_range()
    }

    /// Whether the other is this node, or is inside it.
    pub fn holds(self, other: Node) -> bool {
        std::ptr::eq(self.file, other.file)
            && self.range().contains(&other.range().start)
    }

    pub fn is_comment(self) -> bool {
        matches!(self.kind(), "comment" | "line_comment" | "block_comment")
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
        let children = self.node.children_by_field_name(name, &mut cursor);
        children.map(|child| self.wrap(child)).collect()
    }

    /// Without punctuation and keywords, but with comments.
    pub fn children(self) -> Vec<Node<'a>> {
        let mut cursor = self.node.walk();
        let children = self.node.named_children(&mut cursor);
        children.map(|child| self.wrap(child)).collect()
    }

    /// With punctuation and keywords.
    pub fn all_children(self) -> Vec<Node<'a>> {
        let mut cursor = self.node.walk();
        self.node.children(&mut cursor).map(|child| self.wrap(child)).collect()
    }

    /// The children that are no comments.
    pub fn parts(self) -> Vec<Node<'a>> {
        let mut parts = self.children();
        parts.retain(|child| !child.is_comment());
        parts
    }

    /// The last child that is no comment.
    pub fn inner(self) -> Option<Node<'a>> {
        self.children().into_iter().rfind(|child| !child.is_comment())
    }

    pub fn parent(self) -> Option<Node<'a>> {
        Some(self.wrap(self.node.parent()?))
    }

    pub fn ancestors(self) -> impl Iterator<Item = Node<'a>> {
        std::iter::successors(self.parent(), |node| node.parent())
    }

    pub fn enclosing(self, kind: &str) -> Option<Node<'a>> {
        self.ancestors().find(|outer| outer.is(kind))
    }

    pub fn previous(self) -> Option<Node<'a>> {
        Some(self.wrap(self.node.prev_named_sibling()?))
    }

    /// Itself and all below it, in order, less what `#if 0` switches off.
    pub fn descendants(self) -> Vec<Node<'a>> {
        let (mut found, mut pending) = (Vec::new(), vec![(self, 0)]);
        while let Some((node, depth)) = pending.pop() {
            found.push(node);
            let below = if node.is_if_0() {
                node.fields("alternative")
            } else {
                node.children()
            };
            if depth < DEEPEST {
                let last_first = below.into_iter().rev();
                pending.extend(last_first.map(|child| (child, depth + 1)));
            }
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

    /// Where the parser first met something wrong, or found something missing.
    pub fn first_error(self) -> Option<usize> {
        let mut node = Some(self).filter(|node| node.has_error())?;
        while let Some(inner) =
            node.all_children().into_iter().find(|it| it.has_error())
        {
            node = inner;
        }
        // It takes in all that it has read since the last whole statement.
        let is_lost = node.is("ERROR") && node.all_children().len() > 1;
        Some(if is_lost { node.range().end } else { node.range().start })
    }

    pub fn is_deeper_than(self, depth: usize) -> bool {
        let mut below = self.children().into_iter();
        depth == 0 || below.any(|child| child.is_deeper_than(depth - 1))
    }

    pub fn has_error(self) -> bool {
        self.node.has_error()
    }

    pub fn operator(self) -> &'a str {
        self.field("operator").map_or("", Node::text)
    }
}
