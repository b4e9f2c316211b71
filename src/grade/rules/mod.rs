//! The rules on source code. They work on the syntax tree, so a comment or a
//! string never sets one off.

mod authorship;
pub mod courses;
mod demands;
mod features;
mod forbidden;
mod general;
mod hints;
mod lambdas;
mod messages;
mod recursion;

use super::assessment::{Assessment, Evidence, Status};
use crate::assignment::{Assignment, Language, Rule, Rules};
use crate::solution::cpp::{Declarations, Declared, function_around};
use crate::solution::outline::Outline;
use crate::solution::{Node, Parsed, cpp, fits_name};
use crate::upload::SourceFile;
use authorship::Authorship;
use courses::{
    access, arrays, comments, header, initialised, language, numbers, storage,
};
use messages::Offence;

type Search<'a> = &'a dyn Fn(&Code) -> Vec<Evidence>;

/// A solution's own files, parsed.
pub struct Code<'a> {
    pub files: &'a [Parsed<'a>],
    language: Language,
    nodes: Vec<Node<'a>>,
    declarations: Declarations<'a>,
    assignment: &'a Assignment,
    rules: &'a Rules,
}

impl<'a> Code<'a> {
    pub fn new(
        files: &'a [Parsed<'a>],
        language: Language,
        assignment: &'a Assignment,
        rules: &'a Rules,
    ) -> Code<'a> {
        let nodes: Vec<_> =
            files.iter().flat_map(|it| it.root().descendants()).collect();
        Code {
            files,
            language,
            declarations: Declarations::among(&nodes),
            nodes,
            assignment,
            rules,
        }
    }

    /// `None` if the rule is not about source code.
    pub fn assess(&self, rule: Rule, starters: &[Code]) -> Option<Assessment> {
        let authorship = || Authorship::of(self, starters);
        let evidence = match rule {
            Rule::UsesEnum => storage::uses_enum(self, &authorship()),
            Rule::UsesClass => storage::uses_class(self, &authorship()),
            Rule::Design => hints::design(self, &authorship()),
            Rule::MagicNumbers => numbers::bare_numbers(self, &authorship()),
            Rule::Readability => hints::readability(self, &authorship()),
            Rule::OneLanguage => language::mixed(self, &authorship()),
            _ => self.own_offences(rule, starters)?,
        };
        Some(match rule.is_for_a_person() {
            true => Assessment::new(Status::Review, evidence),
            false => Assessment::of_offences(evidence),
        })
    }

    /// The offences that no starter has too.
    fn own_offences(
        &self,
        rule: Rule,
        starters: &[Code],
    ) -> Option<Vec<Evidence>> {
        let mut evidence = self.evidence(rule)?;
        if matches!(rule, Rule::NoExit | Rule::NoArrays | Rule::No2dAccess) {
            let found =
                self.in_macros(&|code| code.evidence(rule).unwrap_or_default());
            // Where it is used decides whether an array is allowed.
            evidence.extend(
                found
                    .into_iter()
                    .map(|it| it.doubted_if(rule == Rule::NoArrays)),
            );
        }
        for starter in starters {
            self.leave_out_given(rule, starter, &mut evidence);
        }
        Some(evidence)
    }

    fn leave_out_given(
        &self,
        rule: Rule,
        starter: &Code,
        evidence: &mut Vec<Evidence>,
    ) {
        match rule {
            Rule::HeaderComment => {
                evidence.retain(|it| !self.is_in_given_helper(it, starter))
            }
            _ => {
                let given = starter.evidence(rule).unwrap_or_default();
                self.leave_out_lines(starter, &given, evidence);
            }
        }
    }

    /// Leaves out what is on a line that the starter has the same fault on.
    fn leave_out_lines(
        &self,
        starter: &Code,
        given: &[Evidence],
        evidence: &mut Vec<Evidence>,
    ) {
        let given: Vec<_> =
            given.iter().filter_map(|it| starter.line_of(it)).collect();
        evidence.retain(|piece| {
            self.line_of(piece).is_none_or(|it| !given.contains(&it))
        });
    }

    /// Whether it is in a file that the student neither had to write nor
    /// changed.
    fn is_in_given_helper(&self, evidence: &Evidence, starter: &Code) -> bool {
        let wanted = &self.assignment.config.submission.files;
        self.file_of(evidence).is_some_and(|file| {
            starter.files.iter().any(|given| given.file.text == file.text)
                && !wanted.iter().any(|name| fits_name(file.name(), name))
        })
    }

    fn evidence(&self, rule: Rule) -> Option<Vec<Evidence>> {
        let is_c = self.language == Language::Cpp;
        Some(match rule {
            Rule::NoGlobals if is_c => initialised::globals(self),
            Rule::NoGlobals => general::globals(self),
            Rule::Initialised => initialised::uninitialised(self),
            Rule::NoExit if is_c => forbidden::exits(self),
            Rule::NoExit => general::exits(self),
            Rule::FunctionLength => general::long_functions(self),
            Rule::NoIncludes => forbidden::includes(self),
            Rule::LineLength => forbidden::long_lines(self),
            Rule::NoArrays => arrays::created(self),
            Rule::No2dAccess => access::two_dimensional(self),
            Rule::HeaderComment => header::incomplete(self),
            Rule::FunctionComments => comments::missing(self),
            _ => return None,
        })
    }

    fn outline(&self) -> Outline<'a> {
        self.language.outline(self.files)
    }

    /// What a search finds in the macros that are used.
    fn in_macros(&self, search: Search) -> Vec<Evidence> {
        let bodies = self.of_kind("preproc_arg");
        bodies.filter_map(|body| self.in_macro(body, search)).collect()
    }

    /// The parser leaves a macro's body whole, so it is parsed on its own.
    fn in_macro(&self, body: Node, search: Search) -> Option<Evidence> {
        let name = body.parent()?.field("name")?;
        let mut uses =
            self.nodes.iter().filter(|it| it.kind().ends_with("identifier"));
        uses.find(|it| it.text() == name.text() && **it != name)?;
        let text =
            format!("void f() {{\n{}\n;}}", body.text().replace("\\\n", "\n"));
        let file = SourceFile::new("", text);
        let files = [cpp::parse(&file)];
        let code =
            Code::new(&files, self.language, self.assignment, self.rules);
        let found = search(&code).pop()?;
        let message =
            Offence::InMacro { name: name.text(), offence: found.message };
        Some(Evidence::about(name, message).doubted_if(!found.is_certain))
    }

    /// Whether one function calls another, by way of any helpers.
    pub fn calls(&self, caller: &str, callee: &str) -> bool {
        let names = self
            .of_kind("call_expression")
            .filter_map(|it| it.field("function"));
        let calls: Vec<_> = names
            .filter_map(|it| Some((function_around(it)?, it.unqualified())))
            .collect();
        let mut reached = vec![caller];
        while let Some(&(_, next)) = calls
            .iter()
            .find(|(from, to)| reached.contains(from) && !reached.contains(to))
        {
            reached.push(next);
        }
        reached[1..].contains(&callee)
    }

    pub fn sanitizer_evasions(&self) -> Vec<Evidence> {
        forbidden::sanitizer_evasions(self)
    }

    /// The name in a function's definition.
    pub fn definition(&self, name: &str) -> Option<Node<'a>> {
        self.definitions().map(|it| it.name).find(|it| it.unqualified() == name)
    }

    fn definitions(&self) -> impl Iterator<Item = &Declared<'a>> {
        self.declared().filter(|it| it.declaration.is("function_definition"))
    }

    fn declared(&self) -> impl Iterator<Item = &Declared<'a>> {
        self.declarations.all.iter()
    }

    fn of_kind(&self, kind: &str) -> impl Iterator<Item = Node<'a>> {
        self.nodes.iter().copied().filter(move |it| it.is(kind))
    }

    fn comments(&self) -> impl Iterator<Item = Node<'a>> {
        self.nodes.iter().copied().filter(|it| it.is_comment())
    }

    /// The variable or parameter that a name in a function stands for.
    fn lookup(&self, name: Node<'a>) -> Option<&Declared<'a>> {
        let function = name.enclosing("function_definition");
        let alike = self.declared().filter(|it| it.name.text() == name.text());
        let mut before = alike
            .filter(|it| it.name.line() <= name.line())
            .collect::<Vec<_>>()
            .into_iter();
        before.rfind(|it| it.name.enclosing("function_definition") == function)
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

#[cfg(test)]
mod outline_tests;
#[cfg(test)]
mod tests;
