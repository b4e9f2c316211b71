//! What a solution defines, calls and imports, in terms that hold for every
//! language. Each language's folder reads it from the syntax tree.

pub(super) mod c_family;
pub mod uses;

use std::ops::RangeInclusive;

use super::{Construct, Node};

pub struct Outline<'a> {
    pub syntax: &'static Syntax,
    pub functions: Functions<'a>,
    pub calls: Vec<Call<'a>>,
    pub imports: Vec<Import<'a>>,
    pub globals: Vec<Global<'a>>,
    /// The names of the functions by which it ends other than by returning.
    pub exits: Vec<Sighting<'a>>,
}

/// What the nodes of one language's grammar mean.
pub struct Syntax {
    pub lacks: &'static [Construct],
    /// The constructs that a node is, or may count as. No one node shows
    /// recursion or functions.
    pub shown_by: fn(Node) -> Vec<(Construct, Certainty)>,
    pub role: fn(Node) -> Role,
    /// The kinds of node that name a lambda, each with the field of the name.
    pub lambda_names: &'static [(&'static str, &'static str)],
    /// The kinds of node that call a lambda, each with the field of the lambda.
    pub lambda_calls: &'static [(&'static str, &'static str)],
}

/// The part that a node plays in the layout of a function.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A loop or an `if`.
    Control,
    /// An `else if` that is no `if` of its own.
    Branch,
    Block,
    /// It stands beside the comments that open a function's body.
    Heading,
    /// Code that only serves as a comment.
    Documentation,
    Other,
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

/// A function's place in the list is its number.
pub struct Functions<'a> {
    pub all: Vec<Function<'a>>,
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
    /// Whether an import of the first name gives what a teacher calls by the
    /// second.
    pub gives: fn(&str, &str) -> Option<Certainty>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ImportKind {
    Library,
    /// One of the student's own modules.
    Own,
    /// A name in use that a wider import may have brought in, as `List` with
    /// `java.util.*`.
    Implied,
}

pub struct Global<'a> {
    /// Its name.
    pub at: Node<'a>,
    pub kind: GlobalKind,
    pub certainty: Certainty,
}

pub enum GlobalKind {
    Variable,
    /// It may be meant as a constant, or be harmless.
    Borderline,
    /// It looks like a constant, but only what it points to is one.
    PointerToConstant,
    StaticMember,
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

impl<'a> Global<'a> {
    /// Unless it is surely a global, it is borderline.
    pub fn new(at: Node<'a>, certainty: Certainty) -> Global<'a> {
        let kind = match certainty {
            Certainty::Surely => GlobalKind::Variable,
            Certainty::Perhaps => GlobalKind::Borderline,
        };
        Global { at, kind, certainty }
    }
}

impl<'a> Functions<'a> {
    /// The numbers of those of that name that pass the test.
    pub(super) fn named(
        &self,
        name: &str,
        fits: impl Fn(&Function<'a>) -> bool,
    ) -> Vec<usize> {
        let is_meant = |&number: &usize| {
            self.all[number].name == name && fits(&self.all[number])
        };
        (0..self.all.len()).filter(is_meant).collect()
    }

    /// The number of the innermost one that holds the node.
    pub fn around(&self, node: Node) -> Option<usize> {
        self.all.iter().rposition(|function| function.definition.holds(node))
    }
}

impl<'a> Outline<'a> {
    /// The calls that name a function, and no object to call it on.
    pub fn direct_calls(&self) -> impl Iterator<Item = &Call<'a>> {
        let calls = self.calls.iter().filter(|call| call.is_called);
        calls.filter(|call| matches!(call.scope, Scope::Named(_)))
    }
}
