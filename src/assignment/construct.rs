//! The parts of a language that a criterion can forbid or require.

use serde::Deserialize;

use super::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Construct {
    #[serde(alias = "loop")]
    Loops,
    For,
    While,
    DoWhile,
    Recursion,
    If,
    #[serde(alias = "match")]
    Switch,
    Ternary,
    Goto,
    Break,
    Continue,
    /// Other than `main`.
    #[serde(alias = "function")]
    Functions,
    #[serde(alias = "class")]
    Classes,
    #[serde(alias = "struct")]
    Structs,
    #[serde(alias = "exception")]
    Exceptions,
    #[serde(alias = "lambda")]
    Lambdas,
    #[serde(alias = "comprehension")]
    Comprehensions,
}

impl Construct {
    /// As it is written in the settings.
    pub fn name(self) -> &'static str {
        match self {
            Construct::Loops => "loops",
            Construct::For => "for",
            Construct::While => "while",
            Construct::DoWhile => "do-while",
            Construct::Recursion => "recursion",
            Construct::If => "if",
            Construct::Switch => "switch",
            Construct::Ternary => "ternary",
            Construct::Goto => "goto",
            Construct::Break => "break",
            Construct::Continue => "continue",
            Construct::Functions => "functions",
            Construct::Classes => "classes",
            Construct::Structs => "structs",
            Construct::Exceptions => "exceptions",
            Construct::Lambdas => "lambdas",
            Construct::Comprehensions => "comprehensions",
        }
    }

    pub fn exists_in(self, language: Language) -> bool {
        match self {
            Construct::Goto | Construct::Structs => language == Language::Cpp,
            Construct::DoWhile => language != Language::Python,
            Construct::Comprehensions => language == Language::Python,
            _ => true,
        }
    }
}
