//! `uses-enum` and `uses-class`. Each fails only when the given type is
//! plainly unused; between that and plain use, a person decides.

use super::board::{self, holds_many};
use super::{Authorship, Code, Declared, Evidence, Offence, c_code};
use crate::language::Node;

pub fn uses_enum(code: &Code, authorship: &Authorship) -> Vec<Evidence> {
    let name = &code.rules.enum_name[..];
    let stored = code.declared().filter(|declared| declared.is_data());
    let holders: Vec<_> =
        stored.filter(|data| holds_many(code, data)).collect();
    // A local list of symbols is not the board, if a class holds another.
    let has_members = holders.iter().any(|holder| holder.is_member());
    let is_board = |holder: &&Declared| {
        code.declarations.mentions(&holder.of, name)
            && (holder.is_member() || !has_members)
    };
    if holders.iter().any(is_board) {
        return Vec::new();
    }
    let definition = definition(code, "enum_specifier", name);
    let values = board::enum_values(code);
    let is_use = |node: &&Node| {
        c_code::is_name(node)
            && (node.text() == name || values.contains(&node.text()))
            && node
                .enclosing("enum_specifier")
                .is_none_or(|specifier| specifier.field("body").is_none())
    };
    let boards = own_boards(code, authorship);
    let uses: Vec<_> = code.nodes.iter().filter(is_use).copied().collect();
    let last = if uses.is_empty() {
        // It may only have been renamed.
        let mut others = code.of_kind("enum_specifier");
        let Some(other) = others.next().filter(|_| definition.is_none()) else {
            let place = boards.first().copied().or(definition);
            return vec![somewhere(code, place, Offence::EnumUnused { name })];
        };
        Evidence::about(other, Offence::EnumRenamed { name })
    } else if let Some(&own) =
        uses.iter().find(|used| authorship.is_own(**used))
    {
        Evidence::about(own, Offence::EnumUsedElsewhere { name })
    } else {
        Evidence::says(Offence::EnumOnlyInGiven { name })
    };
    let of_other_type = boards.iter().map(|&board| {
        let message = Offence::BoardOfOtherType { board: board.text(), name };
        Evidence::about(board, message)
    });
    of_other_type.chain([last]).map(Evidence::doubted).collect()
}

pub fn uses_class(code: &Code, authorship: &Authorship) -> Vec<Evidence> {
    let name = &code.rules.class_name[..];
    let kinds = ["class_specifier", "struct_specifier"];
    let class = kinds.iter().find_map(|kind| definition(code, kind, name));
    let Some(class) = class else {
        // Another spelling, or another class, may be doing its job.
        let other = code.of_kind("class_specifier").any(|specifier| {
            specifier
                .field("name")
                .is_some_and(|own| own.text().eq_ignore_ascii_case(name))
        });
        return vec![
            somewhere(code, None, Offence::NoClass { name }).doubted_if(other),
        ];
    };
    let is_inside = |node: Node| node.ancestors().any(|outer| outer == class);
    let members: Vec<_> = code
        .declared()
        .filter(|declared| declared.is_member() && is_inside(declared.name))
        .collect();
    let is_outside_use = |node: &&Node| {
        matches!(node.kind(), "type_identifier" | "identifier")
            && node.text() == name
            && !is_inside(**node)
            && !node.parent().is_some_and(|parent| {
                parent.is("qualified_identifier")
                    || parent.is("destructor_name")
            })
    };
    let about = |offence: Offence| {
        Evidence::about(class.field("name").unwrap_or(class), offence)
    };
    let has_base =
        class.children().iter().any(|child| child.is("base_class_clause"));
    if members.is_empty() {
        vec![about(Offence::ClassWithoutData { name }).doubted_if(has_base)]
    } else if !code.nodes.iter().any(|node| is_outside_use(&node)) {
        vec![about(Offence::ClassUnused { name }).doubted_if(
            members.iter().any(|member| member.has_keyword("static")),
        )]
    } else if !members.iter().any(|member| holds_many(code, member)) {
        let elsewhere = own_boards(code, authorship).into_iter().map(|board| {
            let message =
                Offence::BoardOutsideClass { board: board.text(), class: name };
            Evidence::about(board, message)
        });
        let lack = about(Offence::ClassWithoutBoard { name });
        [lack].into_iter().chain(elsewhere).map(Evidence::doubted).collect()
    } else {
        Vec::new()
    }
}

/// The names of what may be the board, for a person to look at.
fn own_boards<'a>(code: &Code<'a>, authorship: &Authorship) -> Vec<Node<'a>> {
    let mut boards = board::likeliest(code);
    boards
        .retain(|board| authorship.first_own_line(board.declaration).is_some());
    boards.iter().map(|board| board.name).collect()
}

fn definition<'a>(code: &Code<'a>, kind: &str, name: &str) -> Option<Node<'a>> {
    let is_named =
        |node: &Node| node.field("name").is_some_and(|own| own.text() == name);
    code.of_kind(kind)
        .find(|node| is_named(node) && node.field("body").is_some())
}

/// At the node, or else at the top of the first file.
fn somewhere(code: &Code, node: Option<Node>, message: Offence) -> Evidence {
    let top = code.files.first().map(|file| (&file.file.path, 1));
    Evidence::at(
        node.map(|node| (&node.file.path, node.line())).or(top),
        message,
    )
}
