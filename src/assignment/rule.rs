//! The criteria that gridjudge can check, or gather evidence for.

use serde::de::value::{Error, StrDeserializer};
use serde::{Deserialize, Deserializer, Serialize};

use crate::support::message::Message;

/// A variant's name in kebab case is the criterion's id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", rename_all = "kebab-case")]
pub enum Rule {
    Builds,
    NoWarnings,
    Transcripts,
    Behaviour,
    UnitTests,
    Functions,
    NoLeaks,
    MemorySafe,
    Commits,
    CommitSteps,
    Late,
    BonusSources,
    BonusReadme,
    BonusSize,
    BonusMedia,
    /// What a teacher forbids or requires, under any id.
    #[serde(skip_deserializing)]
    Demands,
    /// A teacher's own criterion for a person, under any id.
    #[serde(skip_deserializing)]
    Own,
    /// The gate that a sheet puts before each exercise.
    #[serde(skip_deserializing)]
    HandedIn,
    /// Its id is that of the rule inside.
    #[serde(skip)]
    Source(SourceRule),
}

/// The built-in rules that read the source. `grade/rules/registry.rs` says how.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SourceRule {
    UsesEnum,
    UsesClass,
    NoGlobals,
    NoExit,
    NoIncludes,
    NoArrays,
    #[serde(rename = "no-2d-access")]
    No2dAccess,
    LineLength,
    FunctionLength,
    HeaderComment,
    FunctionComments,
    Initialised,
    Design,
    MagicNumbers,
    OneLanguage,
    Readability,
}

/// What a rule is decided from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Basis {
    Running(RunRule),
    Source,
    Commits,
    CommitSteps,
    /// The files, with or without a solution among them.
    Upload,
    Time,
}

/// The rules that are decided by building and running the code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RunRule {
    Builds,
    NoWarnings,
    Transcripts,
    Behaviour,
    UnitTests,
    Functions,
    NoLeaks,
    MemorySafe,
}

impl Rule {
    pub fn basis(self) -> Basis {
        use Rule::*;
        match self {
            Builds => Basis::Running(RunRule::Builds),
            NoWarnings => Basis::Running(RunRule::NoWarnings),
            Transcripts => Basis::Running(RunRule::Transcripts),
            Behaviour => Basis::Running(RunRule::Behaviour),
            UnitTests => Basis::Running(RunRule::UnitTests),
            Functions => Basis::Running(RunRule::Functions),
            NoLeaks => Basis::Running(RunRule::NoLeaks),
            MemorySafe => Basis::Running(RunRule::MemorySafe),
            Source(_) | Demands => Basis::Source,
            Commits => Basis::Commits,
            CommitSteps => Basis::CommitSteps,
            BonusSources | BonusReadme | BonusSize | BonusMedia | Own
            | HandedIn => Basis::Upload,
            Late => Basis::Time,
        }
    }

    /// False for those that an upload can meet with no solution in it.
    pub fn needs_solution(self) -> bool {
        !matches!(self.basis(), Basis::Upload | Basis::Time)
    }

    /// What holds when the criterion is met. The catalogue has it under the
    /// rule's id.
    pub fn title(self) -> Message {
        let id = match self {
            Rule::Source(rule) => serde_json::to_value(rule),
            _ => Rule::serialize(&self, serde_json::value::Serializer),
        };
        let id = id.unwrap_or_default();
        Message::named(format!("title-{}", id.as_str().unwrap_or_default()))
    }
}

/// By hand, so that the error for an unknown id lists the ids of both enums.
impl<'de> Deserialize<'de> for Rule {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Rule, D::Error> {
        let id = String::deserialize(input)?;
        let id = StrDeserializer::<Error>::new(&id);
        let source = SourceRule::deserialize(id).map(Rule::Source);
        source.or_else(|source_error| {
            Rule::deserialize(id).map_err(|error| {
                let listed = source_error.to_string();
                let ids = listed.rsplit("one of ").next().unwrap_or_default();
                serde::de::Error::custom(format!("{error}, {ids}"))
            })
        })
    }
}
