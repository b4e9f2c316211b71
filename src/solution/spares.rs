//! Decides which of the files beside a solution are a part of it.

use std::collections::HashSet;

use crate::language::{Language, Solution, Token};
use crate::upload::SourceFile;

impl Solution {
    /// Takes note of the spares that the build turned out to need.
    pub fn settle_units(&mut self, built: &[String]) {
        self.units.extend(
            self.spares.drain(..).filter(|spare| built.contains(spare)),
        );
    }

    /// Does that without a build: a spare is needed if it has no `main`, and
    /// defines a function that is called and not yet defined.
    pub fn settle_units_by_calls(&mut self) {
        while let Some(at) = self.needed_spare() {
            self.units.push(self.spares.remove(at));
        }
    }

    fn needed_spare(&self) -> Option<usize> {
        self.spares.first()?;
        let own = Functions::in_files(self.language, self.own_files());
        self.spares.iter().position(|path| {
            let defined =
                Functions::in_files(self.language, self.file(path)).defined;
            let mut missing = own.called.difference(&own.defined);
            !defined.contains("main")
                && missing.any(|name| defined.contains(name))
        })
    }
}

/// By name.
#[derive(Default)]
struct Functions {
    defined: HashSet<String>,
    called: HashSet<String>,
}

impl Functions {
    fn in_files<'a>(
        language: &'static dyn Language,
        files: impl IntoIterator<Item = &'a SourceFile>,
    ) -> Functions {
        let mut all = Functions::default();
        let mut add = |token: Token| match token {
            Token::Function(name) => all.defined.insert(name.into()),
            Token::Call(name) => all.called.insert(name.into()),
            _ => false,
        };
        for file in files {
            language.with_tokens(file, |tokens| {
                tokens.all.iter().for_each(|&(token, _)| _ = add(token));
            });
        }
        all
    }
}
