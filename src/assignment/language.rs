//! The languages that a submission may be in.

use crate::upload::{Sources, extension};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Language {
    /// Or C.
    Cpp,
    Java,
    Python,
    /// Whatever the assignment's own commands build and run.
    Other,
}

impl Language {
    /// Those that need no settings.
    pub const KNOWN: [Language; 3] =
        [Language::Cpp, Language::Java, Language::Python];

    /// By a file's ending.
    pub fn of_name(name: &str) -> Language {
        match &extension(name)[..] {
            "java" => Language::Java,
            "py" => Language::Python,
            _ if Sources::C.has(name) => Language::Cpp,
            _ => Language::Other,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Language::Cpp => "C or C++",
            Language::Java => "Java",
            Language::Python => "Python",
            Language::Other => "another language",
        }
    }

    pub fn grammar(self) -> Option<tree_sitter::Language> {
        match self {
            Language::Cpp => Some(tree_sitter_cpp::LANGUAGE.into()),
            Language::Java => Some(tree_sitter_java::LANGUAGE.into()),
            Language::Python => Some(tree_sitter_python::LANGUAGE.into()),
            Language::Other => None,
        }
    }
}
