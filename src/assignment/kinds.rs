//! An assignment may run a solution as a program, call its functions, and run
//! unit tests on it. This finds what each kind of test asks for.

use itertools::Itertools;

use super::{Assignment, AssignmentError, NamedTranscript, Origin, Rule};
use crate::dialogue::calls::callee;
use crate::dialogue::transcript::TestKind;
use crate::language::calls::{Declaration, Interface};
use crate::language::{self, FUNCTION_TESTS, Language};
use crate::support::text::quote;

impl Assignment {
    /// Those that a reference has answered, and from which more are made.
    pub fn recorded_kinds(&self) -> Vec<TestKind> {
        let all = [TestKind::Console, TestKind::Calls].into_iter();
        all.filter(|&kind| self.tests_of(kind).next().is_some()).collect()
    }

    pub fn tests_of(
        &self,
        kind: TestKind,
    ) -> impl Iterator<Item = &NamedTranscript> {
        self.transcripts.iter().filter(move |it| it.transcript.kind() == kind)
    }

    /// The same assignment, as if it had only this kind of test.
    pub fn of_kind(&self, kind: TestKind) -> Assignment {
        Assignment {
            folder: self.folder.clone(),
            settings: self.settings.clone(),
            transcripts: self.tests_of(kind).cloned().collect(),
            provided: self.provided.clone(),
            provided_data: self.provided_data.clone(),
            starter: self.starter.clone(),
            interface: self
                .interface
                .clone()
                .filter(|_| kind == TestKind::Calls),
            is_library: kind != TestKind::Console,
            is_reference_a_library: self.is_reference_a_library,
            checker_files: self.checker_files.clone(),
            allowances: self.allowances.clone(),
            ..Assignment::with_only(self.config.clone())
        }
    }

    /// Enough to build its reference again, and to make inputs for that.
    pub fn with_only_examples(&self, kind: TestKind) -> Assignment {
        let mut own = self.of_kind(kind);
        own.transcripts.retain(|test| test.origin == Origin::Open);
        own
    }

    pub(super) fn settle_kinds(&mut self) -> Result<(), AssignmentError> {
        self.is_library = !self.transcripts.is_empty()
            && self.tests_of(TestKind::Console).next().is_none();
        self.is_reference_a_library = !self.provided.is_empty()
            && self.reads_as_library().unwrap_or(false);
        self.interface = self.read_interface()?;
        let of_tests =
            self.unit_tests.first().and_then(language::of_tests).map(|it| it.0);
        self.config.language_of_tests =
            self.interface.as_ref().map(|it| it.language).or(of_tests);
        self.require_tested_functions()
    }

    fn reads_as_library(&self) -> Option<bool> {
        let path = self.reference().file()?;
        let (language, bytes) = (
            language::of_file(path),
            std::fs::read(self.folder.join(path)).ok()?,
        );
        Some(
            language.calls().is_some()
                && !language.is_program(&language.read(path.into(), &bytes)),
        )
    }

    fn read_interface(&self) -> Result<Option<Interface>, AssignmentError> {
        let mut interface: Option<Interface> = None;
        for test in self.tests_of(TestKind::Calls) {
            let known = interface.as_ref().map(|it| it.language);
            let language = language_of(test, known)?;
            let all = interface.get_or_insert(Interface {
                language,
                declarations: Vec::new(),
                statements: Vec::new(),
            });
            for line in &test.transcript.declared.lines {
                let problem =
                    || format!("{} declares no function or type", quote(line));
                let own = Declaration::parse(line)
                    .ok_or_else(|| mistake(test, line, problem()))?;
                if !all.declarations.contains(&own) {
                    all.declarations.push(own);
                }
            }
            all.statements.extend_from_slice(test.transcript.typed());
        }
        Ok(interface)
    }

    /// A function that nothing tests would give its points to everybody.
    fn require_tested_functions(&self) -> Result<(), AssignmentError> {
        let Some(rubric) =
            self.config.rubric.as_ref().filter(|it| it.has(Rule::Functions))
        else {
            return Ok(());
        };
        let statements = self.interface.iter().flat_map(|it| &it.statements);
        let called = statements.map(|it| callee(it)).unique().collect_vec();
        let untested =
            rubric.functions.iter().find(|it| !called.contains(&&it.name[..]));
        let (place, problem) = match (&self.function_tests, untested) {
            (Some(_), _) if called.is_empty() => return Ok(()),
            (None, None) => return Ok(()),
            (Some(_), _) => (
                "\"functions\"".into(),
                format!(
                    "`functions` goes by calls or by {FUNCTION_TESTS}. Remove \
                     one"
                ),
            ),
            (None, Some(_)) if called.is_empty() => (
                "\"functions\"".into(),
                format!(
                    "`functions` needs recorded calls, or {FUNCTION_TESTS}"
                ),
            ),
            (None, Some(own)) => (
                format!("\"{}\"", own.name),
                format!(
                    "no test calls {}. The tests call {}",
                    quote(&own.name),
                    called.iter().map(|it| quote(it)).join(", ")
                ),
            ),
        };
        Err(self.mistake_at(self.settings.find(&place).unwrap_or(0), problem))
    }
}

/// A generated test names no language, and goes by the examples'.
fn language_of(
    test: &NamedTranscript,
    known: Option<&'static dyn Language>,
) -> Result<&'static dyn Language, AssignmentError> {
    let name = &test.transcript.declared.language;
    let own = if name.is_empty() { known } else { language::called(name) };
    let problem = match known {
        Some(known) => format!(
            "the other calls are in {}, and these must be too",
            known.name()
        ),
        None => format!(
            "write the language after `@calls`: {}",
            language::names("or")
        ),
    };
    own.filter(|&own| known.is_none_or(|known| known == own))
        .ok_or_else(|| mistake(test, "@calls", problem))
}

fn mistake(
    test: &NamedTranscript,
    near: &str,
    problem: String,
) -> AssignmentError {
    let text = test.transcript.to_file(&test.comment);
    AssignmentError::at(
        &test.path,
        &text,
        text.find(near).unwrap_or(0),
        problem,
    )
}
