//! The statements and expressions that C, C++ and Java share.

use super::{Certainty, Construct, Node, Role};

pub fn shown_by(node: Node) -> Vec<(Construct, Certainty)> {
    use Certainty::{Perhaps, Surely};
    use Construct::*;
    let is_loop = |node: Node| shown_by(node).contains(&(Loops, Surely));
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
            let left = node
                .ancestors()
                .find(|&outer| is_loop(outer) || is_switch(outer));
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

pub fn role(node: Node) -> Role {
    match shown_by(node).first() {
        Some((Construct::Loops | Construct::If, _)) => Role::Control,
        _ if node.is("compound_statement") || node.is("block") => Role::Block,
        _ => Role::Other,
    }
}
