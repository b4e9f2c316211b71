//! What a solution defines, calls and imports, in terms that hold for every
//! language. Each language's folder reads it from the syntax tree.

use std::ops::RangeInclusive;

use super::Node;
use crate::assignment::Construct;

#[derive(Default)]
pub struct Outline<'a> {
    pub functions: Vec<Function<'a>>,
    pub calls: Vec<Call<'a>>,
    pub imports: Vec<Import<'a>>,
    /// Those that one node shows: all but recursion and functions.
    pub constructs: Vec<(Construct, Sighting<'a>)>,
    /// Their names. C and C++ have a rule of their own for these.
    pub globals: Vec<Sighting<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    Perhaps,
    Surely,
}

/// A place where something is, or may be.
#[derive(Clone, Copy)]
pub struct Sighting<'a> {
    pub at: Node<'a>,
    pub certainty: Certainty,
}

/// One with a body.
pub struct Function<'a> {
    pub definition: Node<'a>,
    pub at: Node<'a>,
    pub name: &'a str,
    pub class: Option<&'a str>,
    /// How many it can be called with.
    pub arguments: RangeInclusive<usize>,
}

pub struct Call<'a> {
    pub at: Node<'a>,
    /// The function's own name, whatever it was imported as.
    pub name: &'a str,
    pub scope: Scope,
    pub target: Target,
    /// False if the function is only named, as in `key=sorted`.
    pub is_called: bool,
}

/// What a function belongs to.
pub enum Scope {
    /// One of these modules, classes or namespaces, with `.` between parts.
    Named(Vec<String>),
    /// An object, with its class if that is known.
    Object(Option<String>),
}

/// Who wrote a function. The numbers are those of the outline's functions
/// that it may be.
pub enum Target {
    Library,
    Own(Vec<usize>),
    Either(Vec<usize>),
}

pub struct Import<'a> {
    pub at: Node<'a>,
    pub name: String,
    pub kind: ImportKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ImportKind {
    /// A package, a module or a class, and so each package that it is in.
    Dotted,
    /// A name in use that a wider import may have brought in, as `List` with
    /// `java.util.*`.
    Implied,
    /// A class in use, of unknown package, where a whole module is imported.
    FromModule,
    /// One of the student's own modules.
    Own,
    Header,
}

impl Certainty {
    pub fn surely_if(is_sure: bool) -> Certainty {
        if is_sure { Certainty::Surely } else { Certainty::Perhaps }
    }
}

impl Scope {
    pub fn named(name: impl Into<String>) -> Scope {
        Scope::Named(vec![name.into()])
    }
}

impl Target {
    /// For a call on an object of unknown class.
    pub fn perhaps(own: Vec<usize>) -> Target {
        if own.is_empty() { Target::Library } else { Target::Either(own) }
    }
}

impl<'a> Outline<'a> {
    /// The numbers of the functions of that name that pass the test.
    pub(super) fn functions_named(
        &self,
        name: &str,
        fits: impl Fn(&Function<'a>) -> bool,
    ) -> Vec<usize> {
        let all = self.functions.iter().enumerate();
        all.filter(|(_, it)| it.name == name && fits(it))
            .map(|it| it.0)
            .collect()
    }

    /// The number of the innermost function that holds the node.
    pub fn function_around(&self, node: Node) -> Option<usize> {
        self.functions.iter().rposition(|it| it.definition.holds(node))
    }

    /// `shown_by` gives the constructs that a node is, or may count as.
    pub(super) fn note_constructs(
        &mut self,
        nodes: &[Node<'a>],
        shown_by: fn(Node) -> Vec<(Construct, Certainty)>,
    ) {
        for &at in nodes {
            for (construct, certainty) in shown_by(at) {
                self.constructs.push((construct, Sighting { at, certainty }));
            }
        }
    }
}

/// The constructs of a statement or an expression that C, C++ and Java share.
pub(super) fn shown_in_c_family(node: Node) -> Vec<(Construct, Certainty)> {
    use Certainty::{Perhaps, Surely};
    use Construct::*;
    let is_loop =
        |node: Node| shown_in_c_family(node).contains(&(Loops, Surely));
    let is_switch = |node: Node| {
        node.is("switch_statement") || node.is("switch_expression")
    };
    match node.kind() {
        "for_statement" | "for_range_loop" | "enhanced_for_statement" => {
            vec![(Loops, Surely), (For, Surely)]
        }
        "while_statement" => vec![(Loops, Surely), (While, Surely)],
        "do_statement" => {
            vec![(Loops, Surely), (DoWhile, Surely), (While, Perhaps)]
        }
        "if_statement" => vec![(If, Surely)],
        "conditional_expression" | "ternary_expression" => {
            vec![(Ternary, Surely)]
        }
        "goto_statement" => vec![(Goto, Surely)],
        "continue_statement" => vec![(Continue, Surely)],
        // A `switch` cannot do without it.
        "break_statement" => {
            let left =
                node.ancestors().find(|&it| is_loop(it) || is_switch(it));
            let has_label = node.inner().is_some();
            match left.is_some_and(is_switch) && !has_label {
                true => Vec::new(),
                false => vec![(Break, Surely)],
            }
        }
        "catch_clause" | "throw_statement" => vec![(Exceptions, Surely)],
        "lambda_expression" => vec![(Lambdas, Surely)],
        _ if is_switch(node) => vec![(Switch, Surely)],
        _ => Vec::new(),
    }
}
