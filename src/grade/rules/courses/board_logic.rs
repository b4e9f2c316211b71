//! Work on the board's cells in `main` and other functions outside any class.

use super::{
    Authorship, Code, Declared, Evidence, MOST_SHOWN, Offence, board, c_code,
};
use crate::language::Node;
use crate::language::outline::Function;

/// Once for each function, if the assignment names a class for the board.
pub fn outside_class(code: &Code, authorship: &Authorship) -> Vec<Evidence> {
    let class = &code.rules.class_name[..];
    if class.is_empty() || !c_code::is_c(code.language) {
        return Vec::new();
    }
    let search = Search { code, enum_values: board::enum_values(code) };
    let hint = |function: &Function| {
        let nodes = function.definition.descendants();
        let work = (nodes.into_iter())
            .filter(|node| search.is_work_on_cells(*node))
            .find(|work| {
                authorship.is_own(work.field("right").unwrap_or(*work))
            })
            .filter(|_| !serves_class(code, function.name))?;
        let message = Offence::LogicOutsideClass { name: function.name, class };
        Some(Evidence::about(work, message))
    };
    let free =
        code.functions().iter().filter(|function| function.class.is_none());
    free.filter_map(hint).take(MOST_SHOWN).collect()
}

/// A helper that methods call is a part of the class in all but name.
fn serves_class(code: &Code, helper: &str) -> bool {
    let class = Some(&code.rules.class_name[..]);
    let mut methods =
        code.functions().iter().filter(|function| function.class == class);
    methods
        .any(|method| method.name != helper && code.calls(method.name, helper))
}

struct Search<'c, 'a> {
    code: &'c Code<'a>,
    enum_values: Vec<&'a str>,
}

impl<'a> Search<'_, 'a> {
    fn is_work_on_cells(&self, node: Node) -> bool {
        match node.kind() {
            "for_range_loop" => node.field("right").is_some_and(|range| {
                self.is_inside_object(range) || self.is_grid(range)
            }),
            "subscript_expression" | "call_expression" => match indexed(node) {
                Some(whole) => {
                    self.is_inside_object(whole)
                        || indexed(whole).is_some_and(|rows| self.is_grid(rows))
                }
                None => {
                    self.is_inside_object(node)
                        && (uses_counter(node)
                            || self.is_compared_to_cell(node))
                }
            },
            _ => false,
        }
    }

    /// `board.cells` or `board.get(…)`, for an object of the board's class.
    fn is_inside_object(&self, node: Node) -> bool {
        let member = node.field("function").unwrap_or(node);
        let object =
            member.field("argument").filter(|_| member.is("field_expression"));
        object.and_then(|name| self.variable(name)).is_some_and(|variable| {
            variable
                .of
                .base
                .is_some_and(|base| base.text() == self.code.rules.class_name)
        })
    }

    /// A variable with rows of cells. A constant table is no board.
    fn is_grid(&self, node: Node) -> bool {
        self.variable(node).is_some_and(|variable| {
            let is_copy = variable
                .value
                .is_some_and(|value| self.is_inside_object(value));
            let is_auto = variable
                .of
                .base
                .is_some_and(|base| base.is("placeholder_type_specifier"));
            let is_table =
                variable.is_variable() && variable.is_constant() && !is_copy;
            is_copy && is_auto
                || board::is_grid(self.code, variable) && !is_table
        })
    }

    /// `board.get(x, y) == EMPTY`, as opposed to a test of how a move went.
    fn is_compared_to_cell(&self, call: Node) -> bool {
        let is_cell = |side: Node| {
            side != call
                && (self.enum_values.contains(&side.unqualified())
                    || side.is("char_literal")
                    || side.field("function").map(Node::text)
                        == call.field("function").map(Node::text))
        };
        let has_arguments =
            call.field("arguments").is_some_and(|list| list.inner().is_some());
        has_arguments
            && call.parent().is_some_and(|operation| {
                matches!(operation.operator(), "==" | "!=")
                    && operation.children().into_iter().any(is_cell)
            })
    }

    fn variable(&self, name: Node) -> Option<&Declared<'a>> {
        let name = Some(name.bare()).filter(|bare| bare.is("identifier"))?;
        self.code.lookup(name).or_else(|| {
            self.code.declared().find(|declared| {
                declared.name.text() == name.text()
                    && declared.is_variable()
                    && declared.name.enclosing("function_definition").is_none()
            })
        })
    }
}

/// What `whole[i]` or `whole.at(i)` takes an element of.
fn indexed(node: Node) -> Option<Node> {
    if node.is("subscript_expression") {
        return node.field("argument");
    }
    let method = node.field("function")?;
    let is_at = method.field("field")?.text() == "at"
        && node.field("arguments")?.children().len() == 1;
    method.field("argument").filter(|_| is_at)
}

/// Whether a call is given the counter of a `for` loop around it.
fn uses_counter(call: Node) -> bool {
    let names = |node: Option<Node>| -> Vec<String> {
        let all = node.into_iter().flat_map(Node::descendants);
        all.filter(|part| part.is("identifier"))
            .map(|part| part.text().into())
            .collect()
    };
    let arguments = names(call.field("arguments"));
    let loops = call.ancestors().filter(|outer| outer.is("for_statement"));
    loops
        .flat_map(|repeat| names(repeat.field("update")))
        .any(|name| arguments.contains(&name))
}
