//! The criteria that gridjudge can check, or gather evidence for.

use serde::Deserialize;

/// A variant's name in kebab case is the criterion's id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    Builds,
    NoWarnings,
    Transcripts,
    Behaviour,
    Functions,
    NoLeaks,
    MemorySafe,
    UsesEnum,
    UsesClass,
    NoGlobals,
    NoExit,
    NoIncludes,
    NoArrays,
    #[serde(rename = "no-2d-access")]
    No2dAccess,
    LineLength,
    HeaderComment,
    FunctionComments,
    Initialised,
    Design,
    MagicNumbers,
    OneLanguage,
    Readability,
    Commits,
    CommitSteps,
    Late,
    BonusSources,
    BonusReadme,
    BonusSize,
    BonusMedia,
    /// A teacher's own criterion, under any id.
    #[serde(skip)]
    Own,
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
            Functions => Basis::Running(RunRule::Functions),
            NoLeaks => Basis::Running(RunRule::NoLeaks),
            MemorySafe => Basis::Running(RunRule::MemorySafe),
            UsesEnum | UsesClass | NoGlobals | NoExit | NoIncludes
            | NoArrays | No2dAccess | LineLength | HeaderComment
            | FunctionComments | Initialised | Design | MagicNumbers
            | OneLanguage | Readability => Basis::Source,
            Commits => Basis::Commits,
            CommitSteps => Basis::CommitSteps,
            BonusSources | BonusReadme | BonusSize | BonusMedia | Own => {
                Basis::Upload
            }
            Late => Basis::Time,
        }
    }

    pub fn is_for_a_person(self) -> bool {
        use Rule::*;
        matches!(
            self,
            Design
                | MagicNumbers
                | OneLanguage
                | Readability
                | CommitSteps
                | Own
        )
    }

    pub fn is_only_for_c(self) -> bool {
        use Rule::*;
        matches!(self, Functions | NoLeaks | MemorySafe)
            || self.basis() == Basis::Source && self != LineLength
    }

    /// False for those that an upload can meet with no solution in it.
    pub fn needs_solution(self) -> bool {
        !matches!(self.basis(), Basis::Upload | Basis::Time)
    }

    /// What holds when the criterion is met.
    pub fn title(self) -> &'static str {
        match self {
            Rule::Builds => "It compiles and links",
            Rule::NoWarnings => "It compiles without warnings",
            Rule::Transcripts => "It passes the handout's games",
            Rule::Behaviour => "It plays every game correctly",
            Rule::Functions => "Each function keeps its contract",
            Rule::NoLeaks => "Nothing is left allocated",
            Rule::MemorySafe => "The sanitizers stay quiet",
            Rule::UsesEnum => "The board is stored as the given enum",
            Rule::UsesClass => "The given class holds the board",
            Rule::NoGlobals => "No global variables",
            Rule::NoExit => "No call of exit",
            Rule::NoIncludes => "Only the given header is included",
            Rule::NoArrays => "No arrays but the board's",
            Rule::No2dAccess => "No access as a 2D array",
            Rule::LineLength => "No line is too long",
            Rule::HeaderComment => "Each file names its author",
            Rule::FunctionComments => "Each function has a comment",
            Rule::Initialised => "Every variable gets a value",
            Rule::Design => "Sensible structure, no repetition",
            Rule::MagicNumbers => "Named constants, not bare numbers",
            Rule::OneLanguage => "One language in comments, one in names",
            Rule::Readability => "Naming, layout and current comments",
            Rule::Commits => "Enough commits",
            Rule::CommitSteps => "Clear commits for the required steps",
            Rule::Late => "It came by the deadline",
            Rule::BonusSources => "The sources are included",
            Rule::BonusReadme => "A README is included",
            Rule::BonusSize => "Enough statements of one's own",
            Rule::BonusMedia => "Screenshots or a video, for a GUI",
            Rule::Own => "A person decides",
        }
    }
}
