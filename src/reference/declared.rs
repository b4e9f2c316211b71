//! Holds a teacher's calls to what the reference declares.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::error::{ReferenceError, Result};
use super::source::Source;
use crate::assignment::Assignment;
use crate::dialogue::transcript::TestKind;
use crate::language::calls::{
    Declaration, Expr, Head, Interface, Mistake, simple_name,
};
use crate::language::{self, Language};
use crate::support::text::{closest, count, quote};
use crate::upload::SourceFile;

impl Source {
    /// The assignment as if it had only these calls, and what they ask for.
    pub fn with_calls(
        assignment: &Assignment,
        calls: &[String],
    ) -> Result<(Assignment, Interface)> {
        let mut own = assignment.of_kind(TestKind::Calls);
        let upload = Source::upload(&Source::path_in(assignment)?)?;
        let language = language::of_upload(&upload);
        if let Some(other) =
            assignment.config.language().filter(|&it| it != language)
        {
            return Err(ReferenceError::Faulty(format!(
                "is in {}, so it can record no calls for solutions in {}",
                language.name(),
                other.name()
            )));
        }
        let terminator = language.calls().map_or("", |it| it.terminator);
        let statements = calls
            .iter()
            .map(|it| it.trim().trim_end_matches(';').to_owned() + terminator)
            .collect_vec();
        // The calls say which files are the solution, and those what is
        // declared.
        let interface = |files: Vec<&SourceFile>| Interface {
            language,
            declarations: Declaration::used_by(
                &declared_in(files, language, assignment),
                &statements,
            ),
            statements: statements.clone(),
        };
        own.interface = Some(interface(upload.files.iter().collect()));
        let Source { solution } = Source::of(&own)?;
        let files = [
            solution.own_files(),
            solution.spares.iter().filter_map(|it| solution.file(it)).collect(),
            solution.files.iter().collect(),
        ]
        .concat();
        let (all, found) = (
            declared_in(files.clone(), language, assignment),
            interface(files),
        );
        refuse_mistakes(&found, &all)?;
        own.interface = Some(found.clone());
        Ok((own, found))
    }
}

/// Of two files that declare one thing, the earlier counts.
fn declared_in<'a>(
    files: Vec<&'a SourceFile>,
    language: &'static dyn Language,
    assignment: &'a Assignment,
) -> Vec<Declaration> {
    let files =
        files.into_iter().chain(&assignment.provided).unique_by(|it| &it.path);
    let all = language.declarations(
        &files.filter(|it| language.has_file(&it.path)).collect_vec(),
    );
    let key = |own: &Declaration| {
        (
            own.name().to_owned(),
            own.function().map(|it| {
                it.parameters.iter().map(|it| it.kind.to_string()).collect_vec()
            }),
        )
    };
    all.into_iter().unique_by(key).collect()
}

fn refuse_mistakes(interface: &Interface, all: &[Declaration]) -> Result<()> {
    let mut variables = BTreeSet::new();
    for text in &interface.statements {
        let refused =
            |mistake: Mistake| ReferenceError::BadCall(mistake.shown_in(text));
        let statement = interface.language.statement(text).map_err(refused)?;
        for value in statement.value.iter().flat_map(Expr::all) {
            if let Some((name, problem)) =
                mistake_in(value, interface, all, &variables)
            {
                return Err(refused(Mistake {
                    at: place_of(name, text),
                    problem,
                }));
            }
        }

        variables.extend(statement.target.map(|it| it.name));
    }
    interface.declarations.first().map(drop).ok_or_else(|| {
        ReferenceError::BadCall(format!(
            "it names nothing that the reference declares. {}",
            listed(all)
        ))
    })
}

fn place_of(name: &str, text: &str) -> usize {
    let is_of_name = |it: char| it.is_alphanumeric() || it == '_';
    let mut places = text.match_indices(name).map(|it| it.0);
    places
        .find(|&at| {
            !text[..at].ends_with(is_of_name)
                && !text[at + name.len()..].starts_with(is_of_name)
                && text[..at].matches('"').count().is_multiple_of(2)
        })
        .unwrap_or(0)
}

/// The name that is wrong, and what is wrong with it.
fn mistake_in<'a>(
    value: &'a Expr,
    interface: &Interface,
    all: &[Declaration],
    variables: &BTreeSet<String>,
) -> Option<(&'a str, String)> {
    let syntax = interface.language.calls()?;
    let (name, arguments, is_method) = match value {
        Expr::Name(name) => {
            let is_known = variables.contains(name)
                || name.contains(['.', ':', ' '])
                || name.starts_with(char::is_uppercase)
                || syntax.truths.contains(&&name[..])
                || syntax.library.contains(&&name[..])
                || all.iter().any(|it| {
                    it.to_string()
                        .split(|it: char| !it.is_alphanumeric() && it != '_')
                        .any(|it| it == name)
                        && (it.function().is_none() || it.name() == name)
                });
            return (!is_known).then(|| {
                (
                    &name[..],
                    format!(
                        "{} is no earlier variable. A text needs quotes",
                        quote(name)
                    ),
                )
            });
        }
        Expr::Node(Head::Call(name), parts) => {
            (simple_name(name), parts.len(), false)
        }
        Expr::Node(Head::Method(name), parts) => {
            (simple_name(name), parts.len() - 1, true)
        }
        _ => return None,
    };
    let namesakes = all
        .iter()
        .filter_map(Declaration::function)
        .filter(|it| simple_name(&it.name) == name)
        .collect_vec();
    let is_of_library = is_method
        || syntax.library.contains(&name)
        || Declaration::of_type(all, name).is_some()
        || match value {
            Expr::Node(Head::Call(whole), _) => {
                whole.contains(['.', ':']) || whole.starts_with("new ")
            }
            _ => false,
        };
    match namesakes.first() {
        None if is_of_library => None,
        None => {
            let like = closest(
                name,
                all.iter().map(|it| (it.name(), simple_name(it.name()))),
            );
            let advice = like.map_or_else(
                || listed(all),
                |it| format!("Did you mean {}?", quote(it)),
            );
            Some((
                name,
                format!("the reference has no {}. {advice}", quote(name)),
            ))
        }
        Some(_) if namesakes.iter().any(|it| it.takes(arguments)) => None,
        Some(_)
            if is_method
                && arguments > 0
                && namesakes.iter().all(|it| it.owner().is_empty()) =>
        {
            None
        }
        Some(&own) => Some((
            name,
            format!(
                "this gives {} to {}",
                count(arguments, "argument"),
                quote(&Declaration::Function(own.clone()).to_string())
            ),
        )),
    }
}

fn listed(all: &[Declaration]) -> String {
    let names = all
        .iter()
        .filter(|it| !it.is_method(all) && simple_name(it.name()) != "main")
        .map(|it| quote(it.name()));
    match names.unique().take(12).join(", ") {
        names if names.is_empty() => "It has no function or class".into(),
        names => format!("It has {names}"),
    }
}
