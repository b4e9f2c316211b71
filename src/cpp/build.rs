//! The plain build of a solution, and what its messages mean.

use super::solution::Solution;
use super::workshop::{Product, Purpose, Workshop};
use crate::assignment::Assignment;
use crate::error::Result;
use crate::program::{Program, Trust};
use crate::text::{count, escape_line, shorten};

const LONGEST_MESSAGE: usize = 200;

pub struct Build {
    pub workshop: Workshop,
    /// Those that worked, if any did.
    pub flags: Vec<String>,
    pub product: Product,
    pub notes: Vec<String>,
}

/// One line of the compiler's, taken apart.
#[derive(Clone, PartialEq, Eq)]
pub struct Diagnostic {
    pub place: Option<(String, usize)>,
    pub message: String,
}

impl Build {
    pub fn run(
        solution: &Solution,
        assignment: &Assignment,
        trust: Trust,
    ) -> Result<Build> {
        let settings = &assignment.config.build;
        let workshop = Workshop::new(solution, assignment, trust)?;
        let provided = assignment
            .provided
            .iter()
            .filter(|it| it.is_unit())
            .map(|it| &it.path);
        let units: Vec<String> =
            solution.units.iter().chain(provided).cloned().collect();
        let attempt = |flags| workshop.build(flags, &units, &solution.spares);
        let (mut flags, mut product) =
            (&settings.flags, attempt(&settings.flags)?);
        let mut notes = Vec::new();
        if product.program.is_none() {
            workshop.compiler.prove(flags)?;
            if let Some(fallback) = &settings.fallback_flags
                && let second @ Product { program: Some(_), .. } =
                    attempt(fallback)?
            {
                let (first, then) = (flags.join(" "), fallback.join(" "));
                notes.push(format!(
                    "Built with `{then}`, since it does not build with \
                     `{first}`."
                ));
                (flags, product) = (fallback, second);
            }
        }
        let mut build =
            Build { workshop, flags: flags.clone(), product, notes };
        if let warnings @ [first, ..] = &build.warnings()[..] {
            let number = count(warnings.len(), "warning");
            build.notes.push(format!(
                "The compiler gave {number}. The first: {first}"
            ));
        }
        Ok(build)
    }

    pub fn program(&self) -> Option<Program> {
        Some(Program::built(
            self.product.program.as_ref()?,
            self.workshop.trust,
        ))
    }

    /// The same objects, linked to start faster. `None` if the libraries for
    /// that are missing, or the linker has a doubt.
    pub fn quick_twin(&self) -> Result<Option<Program>> {
        let twin = self.workshop.link(
            &self.flags,
            &self.product.units,
            Purpose::QuickStart,
        )?;
        let path = twin.program.filter(|_| twin.log == self.product.log);
        Ok(path.map(|it| Program::built(&it, self.workshop.trust)))
    }

    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.diagnostics(&["warning: "])
    }

    pub fn errors(&self) -> Vec<Diagnostic> {
        self.diagnostics(&[
            "fatal error: ",
            "error: ",
            "undefined reference",
            "multiple definition",
        ])
    }

    /// Why there is no program, in a sentence.
    pub fn refusal(&self, solution: &Solution) -> String {
        let mut units = solution
            .files
            .iter()
            .filter(|it| solution.units.contains(&it.path));
        match (
            units.find(|it| it.text.trim().is_empty()),
            self.errors().first(),
        ) {
            (Some(file), _) => {
                format!("Does not build: {} is empty.", escape_line(&file.path))
            }
            (None, Some(error)) => format!("Does not build: {error}"),
            (None, None) => {
                "Does not build; see the compiler's output.".to_owned()
            }
        }
    }

    fn diagnostics(&self, marks: &[&str]) -> Vec<Diagnostic> {
        let mut found = Vec::new();
        // The lines that quote the source are indented.
        for line in self.product.log.lines().filter(|it| !it.starts_with(' ')) {
            let Some(at) =
                marks.iter().filter_map(|mark| line.find(mark)).min()
            else {
                continue;
            };
            let mut parts = line[..at].trim_start_matches("./").split(':');
            let (file, number) =
                (parts.next(), parts.next().and_then(|it| it.parse().ok()));
            let place = file.map(String::from).zip(number);
            let diagnostic = Diagnostic {
                place,
                message: shorten(&line[at..], LONGEST_MESSAGE),
            };
            // A header's warning comes once for each file that includes it.
            if !found.contains(&diagnostic) {
                found.push(diagnostic);
            }
        }
        found
    }
}

impl std::fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        if let Some((file, line)) = &self.place {
            write!(out, "{file}:{line}: ")?;
        }
        out.write_str(&self.message)
    }
}
