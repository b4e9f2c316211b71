//! What only C and C++ have: declarations, macros and sanitizers. The rules
//! get all that they know of those two languages through this file.

pub use crate::language::c::{
    Declarations, Declared, Layer, Main, Type, function_around,
};

use super::{Code, Evidence, Find, Offence};
use crate::language::Language;
use crate::language::c::{GRAMMAR, identifiers};
use crate::language::{Node, Parsed};
use crate::upload::SourceFile;

const EVASIONS: [&str; 8] = [
    "no_sanitize",
    "no_address_safety_analysis",
    "disable_sanitizer",
    "__asan_",
    "__lsan_",
    "__ubsan_",
    "__sanitizer_",
    "__SANITIZE_",
];

pub fn parse(file: &SourceFile) -> Parsed<'_> {
    GRAMMAR.parse(file)
}

pub fn is_c(language: &'static dyn Language) -> bool {
    language.has_file("main.cpp")
}

impl<'a> Code<'a> {
    pub(super) fn declared(&self) -> impl Iterator<Item = &Declared<'a>> {
        self.declarations.all.iter()
    }

    /// The variable or parameter that a name in a function stands for.
    pub(super) fn lookup(&self, name: Node) -> Option<&Declared<'a>> {
        if !name.is("identifier") {
            return None;
        }
        let function = name.enclosing("function_definition");
        self.declarations.all.iter().rfind(|declared| {
            declared.name.text() == name.text()
                && declared.name.line() <= name.line()
                && declared.name.enclosing("function_definition") == function
        })
    }

    /// What a search finds in the macros that are used.
    pub(super) fn in_macros(
        &self,
        find: Find,
    ) -> impl Iterator<Item = Evidence> {
        let bodies = self.of_kind("preproc_arg");
        bodies.filter_map(move |body| self.in_macro(body, find))
    }

    /// The parser leaves a macro's body whole, so it is parsed on its own.
    fn in_macro(&self, body: Node, find: Find) -> Option<Evidence> {
        let name = body.parent()?.field("name")?;
        let mut uses = self.nodes.iter().filter(|node| is_name(node));
        uses.find(|node| node.text() == name.text() && **node != name)?;
        let text =
            format!("void f() {{\n{}\n;}}", body.text().replace("\\\n", "\n"));
        let file = SourceFile::new("", text);
        let files = [parse(&file)];
        let code =
            Code::new(&files, self.language, self.assignment, self.rules);
        let found = find(&code).pop()?;
        let message =
            Offence::InMacro { name: name.text(), offence: found.message };
        Some(Evidence::about(name, message).doubted_if(!found.is_certain))
    }

    /// Attributes and hooks that switch the sanitizers off. They are for a
    /// person to judge.
    pub fn sanitizer_evasions(&self) -> Vec<Evidence> {
        let evasion = |&node: &Node| {
            let word = identifiers(node.text())
                .find(|word| EVASIONS.iter().any(|part| word.contains(part)))?;
            let offence = Offence::SanitizerEvasion { word };
            Some(Evidence::about(node, offence).doubted())
        };
        let is_code = |node: &&Node| is_name(node) || node.is("preproc_arg");
        let mut evidence: Vec<_> =
            self.nodes.iter().filter(is_code).filter_map(evasion).collect();
        evidence.dedup();
        evidence
    }
}

/// Of a variable, a function, a member or a type.
pub fn is_name(node: &Node) -> bool {
    node.kind().ends_with("identifier")
}
