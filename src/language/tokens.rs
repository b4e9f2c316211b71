//! Turns a syntax tree into tokens that the usual disguises leave alone.
//! Brackets, types and declarations are gone, and each loop, comparison and
//! assignment has one form. Each language adds what is peculiar to it.

use super::{Node, Parsed};

/// Of one file. The rest of a longer one is not compared.
pub(super) const MOST_TOKENS: usize = 20_000;

/// A piece of source, as far as it matters to whether two solutions are alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Token<'a> {
    /// Chosen by the author, and so easily changed.
    Name(&'a str),
    /// The name of a function that is called: the author's, or a library's.
    Call(&'a str),
    Word(&'a str),
    /// What is between a string's quotes.
    Text(&'a str),
    Comment(&'a str),
    /// Of a statement, or of the head of a loop or a branch.
    End,
    /// Starts the function with this name.
    Function(&'a str),
}

pub struct Tokens<'a> {
    /// Each with its line.
    pub all: Vec<(Token<'a>, usize)>,
    /// False if the file has a syntax error, or is too long.
    pub is_whole: bool,
}

/// What a node stands for is a list of these.
#[derive(Clone, Copy)]
pub(super) enum Piece<'a> {
    Node(Node<'a>),
    Token(Token<'a>),
    Nothing,
}

pub(super) const END: Piece = Piece::Token(Token::End);

/// `own` says what a node stands for, where the language has its own way.
pub(super) fn of<'a>(
    parsed: &'a Parsed,
    own: fn(Node<'a>) -> Option<Vec<Piece<'a>>>,
) -> Tokens<'a> {
    let (mut all, mut line) = (Vec::new(), 1);
    let mut pending = vec![Piece::Node(parsed.root())];
    // A nested `a[b += 1] += 1` doubles the work at each level.
    let mut steps = 0..10 * MOST_TOKENS;
    while all.len() < MOST_TOKENS
        && steps.next().is_some()
        && let Some(piece) = pending.pop()
    {
        match piece {
            Piece::Nothing => {}
            Piece::Token(token) => all.push((token, line)),
            Piece::Node(node) => {
                line = node.line();
                let pieces = own(node).unwrap_or_else(|| usual(node));
                pending.extend(pieces.into_iter().rev());
            }
        }
    }
    Tokens { all, is_whole: pending.is_empty() && !parsed.root().has_error() }
}

/// The three grammars name most things alike.
fn usual(node: Node) -> Vec<Piece> {
    let field = |name| field(node, name);
    match node.kind() {
        _ if node.is_comment() => {
            vec![Piece::Token(Token::Comment(node.text()))]
        }
        "(" | ")" | "[" | "]" | "," | "." | "->" | "else" | "this" => vec![],
        "{" | "}" | ";" | ":" => vec![END],
        "identifier" | "field_identifier" | "type_identifier" => {
            vec![Piece::Token(Token::Name(node.text()))]
        }
        "string_literal" | "char_literal" | "character_literal" => {
            vec![Piece::Token(Token::Text(
                node.text().trim_matches(['"', '\'']),
            ))]
        }
        "cast_expression" => vec![field("value")],
        "if_statement" | "elif_clause" => {
            let head = [word("if"), field("condition"), END];
            let rest =
                ["consequence", "alternative"].map(|name| fields(node, name));
            [&head[..], &rest.concat()].concat()
        }
        "while_statement" | "do_statement" | "for_statement" => {
            let start = ["init", "initializer"].map(|name| fields(node, name));
            let test = [END, word("while"), field("condition"), END];
            let rest = ["body", "update"].map(|name| fields(node, name));
            [&start.concat(), &test[..], &rest.concat(), &[END]].concat()
        }
        "update_expression" => {
            let is_up = node.text().contains("++");
            let sign = word(if is_up { "+" } else { "-" });
            let target = node.inner().map_or(Piece::Nothing, Piece::Node);
            vec![target, word("="), target, sign, word("1")]
        }
        "assignment_expression" | "augmented_assignment" => {
            let (target, value) = (field("left"), field("right"));
            match node.operator().strip_suffix('=') {
                None | Some("") => vec![target, word("="), value],
                Some(sign) => {
                    vec![target, word("="), target, word(sign), value]
                }
            }
        }
        "binary_expression" | "binary_operator" => {
            match (node.field("left"), node.field("right")) {
                (Some(left), Some(right)) => {
                    binary(left, node.operator(), right)
                }
                _ => inside(node),
            }
        }
        _ => inside(node),
    }
}

/// `a > b` reads as `b < a`, and `2 * a` as `a * 2`.
pub(super) fn binary<'a>(
    left: Node<'a>,
    sign: &'a str,
    right: Node<'a>,
) -> Vec<Piece<'a>> {
    let is_number =
        left.text().starts_with(|letter: char| letter.is_ascii_digit())
            && left.children().is_empty();
    let (left, right) = (Piece::Node(left), Piece::Node(right));
    match sign {
        ">" => vec![right, word("<"), left],
        ">=" => vec![right, word("<="), left],
        "==" | "!=" | "*" | "+" if is_number => vec![right, word(sign), left],
        _ => vec![left, word(sign), right],
    }
}

/// The name and the parameters are left out, since a disguise changes both.
pub(super) fn function<'a>(name: &'a str, node: Node<'a>) -> Vec<Piece<'a>> {
    vec![Piece::Token(Token::Function(name)), field(node, "body"), END]
}

/// `int a = 0;` reads as `a = 0;`, and `int a;` as nothing.
pub(super) fn declaration(node: Node) -> Vec<Piece> {
    let declarators = node.fields("declarator").into_iter();
    let with_values =
        declarators.filter(|declarator| declarator.field("value").is_some());
    with_values.flat_map(|declarator| [Piece::Node(declarator), END]).collect()
}

pub(super) fn call<'a>(
    object: Piece<'a>,
    name: &'a str,
    node: Node<'a>,
) -> Vec<Piece<'a>> {
    vec![object, Piece::Token(Token::Call(name)), field(node, "arguments")]
}

pub(super) fn inside(node: Node) -> Vec<Piece> {
    match node.all_children() {
        children if children.is_empty() => vec![word(node.text())],
        children => children.into_iter().map(Piece::Node).collect(),
    }
}

pub(super) fn word(text: &str) -> Piece<'_> {
    if text.is_empty() {
        Piece::Nothing
    } else {
        Piece::Token(Token::Word(text))
    }
}

pub(super) fn field<'a>(node: Node<'a>, name: &str) -> Piece<'a> {
    node.field(name).map_or(Piece::Nothing, Piece::Node)
}

fn fields<'a>(node: Node<'a>, name: &str) -> Vec<Piece<'a>> {
    node.fields(name).into_iter().map(Piece::Node).collect()
}
