//! The rules on source code. They work on the syntax tree, so a comment or a
//! string never sets one off. `registry` lists them.

mod authorship;
mod c_code;
mod call_graph;
pub mod courses;
mod demands;
mod general;
mod hints;
mod messages;
mod registry;

use std::cell::OnceCell;

use super::assessment::{Assessment, Evidence, Status};
use crate::assignment::{Assignment, Rules};
use crate::language::Language;
use crate::language::outline::{Function, Outline, Role};
use crate::language::{Node, Parsed};
use crate::upload::SourceFile;
use crate::upload::fits_name;
use authorship::Authorship;
use c_code::Declarations;
use messages::Offence;

type Find<'a> = &'a dyn Fn(&Code) -> Vec<Evidence>;

/// A solution's own files, parsed.
pub struct Code<'a> {
    pub files: &'a [Parsed<'a>],
    language: &'static dyn Language,
    nodes: Vec<Node<'a>>,
    /// Empty except in C and C++.
    declarations: Declarations<'a>,
    /// Read at its first use, since many rubrics have no rule that needs it.
    outline: OnceCell<Outline<'a>>,
    assignment: &'a Assignment,
    rules: &'a Rules,
}

impl<'a> Code<'a> {
    pub fn new(
        files: &'a [Parsed<'a>],
        language: &'static dyn Language,
        assignment: &'a Assignment,
        rules: &'a Rules,
    ) -> Code<'a> {
        let nodes: Vec<_> =
            files.iter().flat_map(|file| file.root().descendants()).collect();
        Code {
            files,
            language,
            declarations: Declarations::among(&nodes),
            nodes,
            outline: OnceCell::new(),
            assignment,
            rules,
        }
    }

    /// The name in a function's definition.
    pub fn definition(&self, name: &str) -> Option<Node<'a>> {
        Some(self.functions().iter().find(|function| function.name == name)?.at)
    }

    fn outline(&self) -> &Outline<'a> {
        self.outline.get_or_init(|| self.language.outline(self.files))
    }

    fn functions(&self) -> &[Function<'a>] {
        &self.outline().functions.all
    }

    fn role(&self, node: Node) -> Role {
        (self.outline().syntax.role)(node)
    }

    fn of_kind(&self, kind: &str) -> impl Iterator<Item = Node<'a>> {
        self.nodes.iter().copied().filter(move |node| node.is(kind))
    }

    fn comments(&self) -> impl Iterator<Item = Node<'a>> {
        self.nodes.iter().copied().filter(|node| node.is_comment())
    }

    /// What a search finds, less what it finds on the same line of a starter.
    fn own_offences(&self, starters: &[Code], find: Find) -> Vec<Evidence> {
        let mut evidence = find(self);
        for starter in starters {
            let given: Vec<_> = find(starter)
                .iter()
                .filter_map(|fault| starter.line_of(fault))
                .collect();
            evidence.retain(|fault| {
                self.line_of(fault).is_none_or(|line| !given.contains(&line))
            });
        }
        evidence
    }

    /// Whether it is in a file that the student neither had to write nor
    /// changed.
    fn is_in_given_helper(
        &self,
        evidence: &Evidence,
        starters: &[Code],
    ) -> bool {
        let wanted = &self.assignment.config.submission.files;
        let mut given = starters.iter().flat_map(|starter| starter.files);
        self.file_of(evidence).is_some_and(|file| {
            given.any(|given| given.file.text == file.text)
                && !wanted.iter().any(|name| fits_name(file.name(), name))
        })
    }

    /// The line that evidence points at, without its indentation.
    fn line_of(&self, evidence: &Evidence) -> Option<&'a str> {
        let mut lines = self.file_of(evidence)?.text.lines();
        Some(lines.nth(evidence.line? - 1)?.trim())
    }

    fn file_of(&self, evidence: &Evidence) -> Option<&'a SourceFile> {
        let mut files = self.files.iter().map(|parsed| parsed.file);
        files.find(|file| Some(&file.path) == evidence.file.as_ref())
    }
}

fn sort_by_place(evidence: &mut [Evidence]) {
    evidence.sort_by(|one, other| {
        (&one.file, one.line).cmp(&(&other.file, other.line))
    });
}

#[cfg(test)]
mod outline_tests;
#[cfg(test)]
mod tests;
