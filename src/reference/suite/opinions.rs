//! The teacher's other solutions, in `solutions/right` and `solutions/wrong`.

use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::norms::output;
use crate::assignment::{Assignment, Opinion};
use crate::dialogue::transcript::Transcript;
use crate::language::Solution;
use crate::language::build::Build;
use crate::process::program::{Program, Trust};
use crate::reference::Request;
use crate::reference::error::{ReferenceError, Result};
use crate::reference::runner::ReferenceProgram;
use crate::upload::{Upload, is_clutter};

/// So many tests are kept to show, of those that a solution disputes.
const MOST_SHOWN: usize = 3;

/// A solution as it lies in the folder. The error says why it is of no use.
pub struct Found {
    name: String,
    opinion: Opinion,
    solution: Result<Solution, String>,
}

/// What came of one solution.
#[derive(Clone, Serialize, Deserialize)]
pub struct SecondOpinion {
    /// Its path in the assignment's folder.
    pub name: String,
    pub opinion: Opinion,
    pub standing: Standing,
    /// How many tests a right one has taken out.
    pub disputed: usize,
    pub disputes: Vec<Dispute>,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Standing {
    /// It has passed every test that is graded.
    Passes,
    /// With the name of the test.
    Fails(String),
    Unusable(String),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Dispute {
    /// As the text of its file.
    pub test: String,
    pub other_answer: String,
}

pub struct Panel<'a> {
    pub opinions: Vec<SecondOpinion>,
    /// For each of those. A build holds its program's files.
    builds: Vec<Option<Build>>,
    assignment: &'a Assignment,
    request: Request<'a>,
}

impl SecondOpinion {
    /// Whether it and the tests are at odds.
    pub fn needs_attention(&self) -> bool {
        match (self.opinion, &self.standing) {
            (Opinion::Right, Standing::Passes) => self.disputed > 0,
            (Opinion::Wrong, Standing::Fails(_)) => false,
            _ => true,
        }
    }
}

impl Found {
    pub fn all_in(assignment: &Assignment) -> Vec<Found> {
        let of = |opinion: Opinion| {
            let entries = assignment.folder.join(opinion.folder()).read_dir();
            let paths =
                entries.into_iter().flatten().flatten().map(|it| it.path());
            paths.sorted().filter_map(move |path: PathBuf| {
                let name = path.file_name()?.to_string_lossy();
                let is_wanted =
                    !name.starts_with('.') && !is_clutter(&name, path.is_dir());
                let name = format!("{}/{name}", opinion.folder());
                is_wanted.then(|| Found {
                    name,
                    opinion,
                    solution: read(&path, assignment),
                })
            })
        };
        [Opinion::Right, Opinion::Wrong].into_iter().flat_map(of).collect()
    }
}

fn read(path: &Path, assignment: &Assignment) -> Result<Solution, String> {
    let upload = Upload::read(path, assignment.config.sources());
    let solution =
        upload.and_then(|upload| Solution::find(&upload, assignment));
    solution.map_err(|cause| cause.to_string())
}

impl Hash for Found {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let files =
            self.solution.as_ref().ok().map(|it| (&it.files, &it.data.files));
        (&self.name, files).hash(state);
    }
}

impl<'a> Panel<'a> {
    /// Builds them, and tries them on the recorded tests.
    pub fn of(
        found: &[Found],
        assignment: &'a Assignment,
        request: Request<'a>,
    ) -> Result<Panel<'a>> {
        let mut panel = Panel {
            opinions: Vec::new(),
            builds: Vec::new(),
            assignment,
            request,
        };
        let build = |found: &Found| {
            found
                .solution
                .as_ref()
                .ok()
                .map(|it| it.build(assignment, Trust::Sandboxed))
                .transpose()
        };
        let builds: Vec<Option<Build>> =
            found.par_iter().map(build).collect::<Result<_, _>>()?;
        let recorded = Vec::from_iter(
            assignment.transcripts.iter().map(|it| &it.transcript),
        );
        for (Found { name, opinion, solution }, build) in
            found.iter().zip(builds)
        {
            let standing = match (
                solution,
                build.as_ref().and_then(|it| it.program.as_ref()),
            ) {
                (Err(why), _) => Standing::Unusable(why.clone()),
                (_, None) => Standing::Unusable("it does not build".into()),
                (_, Some(program)) => {
                    match panel.first_failed(program, *opinion, &recorded)? {
                        Some(at) => Standing::Fails(
                            assignment.transcripts[at].name.clone(),
                        ),
                        None => Standing::Passes,
                    }
                }
            };
            let (name, opinion) = (name.clone(), *opinion);
            panel.opinions.push(SecondOpinion {
                name,
                opinion,
                standing,
                disputed: 0,
                disputes: Vec::new(),
            });
            panel.builds.push(build);
        }
        Ok(panel)
    }

    /// A right solution may draw its numbers in another way than the reference,
    /// and then has nothing to say of a test that chance decides.
    fn passes(
        &self,
        program: &Program,
        opinion: Opinion,
        test: &Transcript,
    ) -> Result<bool> {
        if opinion == Opinion::Right && test.depends_on_chance() {
            return Ok(true);
        }
        let Request { passes, timeout, .. } = self.request;
        passes(self.assignment, program, test, timeout)
            .map_err(ReferenceError::Judging)
    }

    fn first_failed(
        &self,
        program: &Program,
        opinion: Opinion,
        tests: &[&Transcript],
    ) -> Result<Option<usize>> {
        let failure = |(at, test): (usize, &&Transcript)| {
            self.passes(program, opinion, test)
                .map(|passes| (!passes).then_some(at))
                .transpose()
        };
        tests.par_iter().enumerate().find_map_first(failure).transpose()
    }

    /// Those of one kind that have passed every test so far.
    fn passing(&self, opinion: Opinion) -> Vec<(usize, Program)> {
        let all = self.opinions.iter().zip(&self.builds).enumerate();
        let own = all.filter(|(_, (it, _))| {
            it.opinion == opinion && it.standing == Standing::Passes
        });
        own.filter_map(|(nth, (_, build))| {
            Some((nth, build.as_ref()?.program.clone()?))
        })
        .collect()
    }

    pub fn has_uncaught(&self) -> bool {
        !self.passing(Opinion::Wrong).is_empty()
    }

    /// Says of each test whether every right solution passes it.
    pub fn agrees(&mut self, tests: &[&Transcript]) -> Result<Vec<bool>> {
        let mut agreed = vec![true; tests.len()];
        for (nth, program) in self.passing(Opinion::Right) {
            let passed: Vec<bool> = tests
                .par_iter()
                .map(|test| self.passes(&program, Opinion::Right, test))
                .collect::<Result<_>>()?;
            let failed = (0..tests.len()).filter(|&at| !passed[at]);
            let other = ReferenceProgram::new(program, self.request.timeout);
            let opinion = &mut self.opinions[nth];
            for at in failed.sorted_by_key(|&at| tests[at].given().size()) {
                agreed[at] = false;
                opinion.disputed += 1;
                if opinion.disputes.len() < MOST_SHOWN {
                    let answer = other.run(&tests[at].given());
                    let other_answer = answer.map_or_else(
                        |it| format!("(It {it}.)"),
                        |run| output(&run).trim_matches('\n').into(),
                    );
                    opinion.disputes.push(Dispute {
                        test: tests[at].to_file(""),
                        other_answer,
                    });
                }
            }
        }
        Ok(agreed)
    }

    /// The tests that wrong solutions fail, of those that nothing caught
    /// before.
    pub fn catch(&mut self, tests: &[&Transcript]) -> Result<Vec<usize>> {
        let mut catching = Vec::new();
        for (nth, program) in self.passing(Opinion::Wrong) {
            if let Some(at) =
                self.first_failed(&program, Opinion::Wrong, tests)?
            {
                self.opinions[nth].standing =
                    Standing::Fails(tests[at].given().name());
                catching.push(at);
            }
        }
        Ok(catching)
    }
}
