//! The parts of a language that a criterion can forbid or require.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

/// As it is written in the settings.
impl fmt::Display for Construct {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(out)
    }
}
