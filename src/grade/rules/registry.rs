//! Every built-in rule on the source: what it needs of a language, what it
//! searches for, and how it treats starters and macros.

use super::courses::{
    access, arrays, comments, header, includes, initialised, language, numbers,
    storage,
};
use super::{
    Assessment, Authorship, Code, Evidence, Status, c_code, general, hints,
};
use crate::assignment::{Rule, SourceRule};
use crate::language::Language;

/// What a solution's language must have for a rule to work.
#[derive(PartialEq, Eq)]
enum Needs {
    Nothing,
    Outline,
    /// Or C++.
    C,
}

enum Search {
    /// An offence is free if a starter has it on the same line.
    Lines(fn(&Code) -> Vec<Evidence>, Macros),
    /// An offence is free in a helper file that is still as it was given.
    Files(fn(&Code) -> Vec<Evidence>),
    /// It is told what the student wrote, and finds offences.
    Whole(SearchOfOwnCode),
    /// It is told what the student wrote, and finds where a person should look.
    Hints(SearchOfOwnCode),
}

type SearchOfOwnCode = for<'a> fn(&Code<'a>, &Authorship<'a>) -> Vec<Evidence>;

/// What becomes of an offence in the body of a macro that is used.
#[derive(PartialEq, Eq)]
enum Macros {
    Ignored,
    Charged,
    Doubted,
}

fn entry(rule: SourceRule) -> (Needs, Search) {
    use Macros::{Charged, Doubted, Ignored};
    use Needs::{C, Nothing, Outline};
    use Search::{Files, Hints, Lines, Whole};
    match rule {
        SourceRule::LineLength => {
            (Nothing, Lines(general::long_lines, Ignored))
        }
        SourceRule::FunctionLength => {
            (Outline, Lines(general::long_functions, Ignored))
        }
        SourceRule::NoGlobals => (Outline, Lines(general::globals, Ignored)),
        SourceRule::NoExit => (Outline, Lines(general::exits, Charged)),
        SourceRule::Design => (Outline, Hints(hints::design)),
        SourceRule::Readability => (Outline, Hints(hints::readability)),
        SourceRule::UsesEnum => (C, Whole(storage::uses_enum)),
        SourceRule::UsesClass => (C, Whole(storage::uses_class)),
        SourceRule::NoIncludes => (C, Lines(includes::not_provided, Ignored)),
        // Where a macro is used decides whether its array is allowed.
        SourceRule::NoArrays => (C, Lines(arrays::created, Doubted)),
        SourceRule::No2dAccess => (C, Lines(access::two_dimensional, Charged)),
        SourceRule::HeaderComment => (C, Files(header::incomplete)),
        SourceRule::FunctionComments => (C, Lines(comments::missing, Ignored)),
        SourceRule::Initialised => (C, Lines(initialised::missing, Ignored)),
        SourceRule::MagicNumbers => (C, Hints(numbers::bare_numbers)),
        SourceRule::OneLanguage => (C, Hints(language::mixed)),
    }
}

impl Code<'_> {
    /// `None` unless it is a built-in rule on the source.
    pub fn assess(&self, rule: Rule, starters: &[Code]) -> Option<Assessment> {
        let Rule::Source(rule) = rule else { return None };
        let offences = match entry(rule).1 {
            Search::Lines(find, macros) => {
                // A starter's macro is searched only if the starter uses it.
                let with_macros = |code: &Code| {
                    let mut offences = find(code);
                    if macros != Macros::Ignored {
                        let is_doubted = macros == Macros::Doubted;
                        let found = code.in_macros(&find);
                        offences.extend(
                            found.map(|one| one.doubted_if(is_doubted)),
                        );
                    }
                    offences
                };
                self.own_offences(starters, &with_macros)
            }
            Search::Files(find) => {
                let mut offences = find(self);
                offences.retain(|one| !self.is_in_given_helper(one, starters));
                offences
            }
            Search::Whole(find) => find(self, &Authorship::of(self, starters)),
            Search::Hints(find) => {
                let hints = find(self, &Authorship::of(self, starters));
                return Some(Assessment::new(Status::Review, hints));
            }
        };
        Some(Assessment::of_offences(offences))
    }
}

impl Rule {
    pub fn is_for_a_person(self) -> bool {
        match self {
            Rule::Source(rule) => matches!(entry(rule).1, Search::Hints(_)),
            _ => matches!(self, Rule::CommitSteps | Rule::Own),
        }
    }

    pub fn is_only_for_c(self) -> bool {
        self.needs() == Needs::C
    }

    pub fn works_in(self, language: &'static dyn Language) -> bool {
        match self.needs() {
            Needs::Nothing => true,
            Needs::Outline => language.grammar().is_some(),
            Needs::C => c_code::is_c(language),
        }
    }

    fn needs(self) -> Needs {
        match self {
            Rule::Source(rule) => entry(rule).0,
            Rule::Demands => Needs::Outline,
            Rule::Functions | Rule::NoLeaks | Rule::MemorySafe => Needs::C,
            _ => Needs::Nothing,
        }
    }
}
