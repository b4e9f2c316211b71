//! The uses of `exit` and its kin.

use super::Reader;
use crate::language::Node;
use crate::language::outline::{Certainty, Sighting};

const EXITS: [&str; 4] = ["exit", "_exit", "_Exit", "quick_exit"];

impl<'a> Reader<'a> {
    pub(super) fn exit(&self, at: Node<'a>) -> Option<Sighting<'a>> {
        if !at.is("identifier") || !EXITS.contains(&at.text()) {
            return None;
        }
        let is_wrapper = |node: &Node| {
            node.is("qualified_identifier")
                || node.is("parenthesized_expression")
        };
        let whole = at.ancestors().take_while(is_wrapper).last().unwrap_or(at);
        let name: String = whole.bare().text().split_whitespace().collect();
        let is_standard = match name.strip_suffix(at.text())? {
            "" | "::" => !self.declared.contains_key(at.text()),
            scope => matches!(scope, "std::" | "::std::"),
        };
        let user = whole.parent()?;
        let is_use = !user.is("using_declaration") && !user.is("enumerator");
        let certainty =
            Certainty::surely_if(user.field("function") == Some(whole));
        (is_standard && is_use)
            .then_some(Sighting { at: whole.bare(), certainty })
    }
}
