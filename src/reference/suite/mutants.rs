//! Looks for inputs that tell the reference from each of its mutants.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::{Coverage, Generator};
use crate::reference::layout::Made;
use crate::reference::probe::{Probe, Trace, Watcher};
use crate::support::progress::Progress;

/// A mutant, and the inputs that reach it but have not been tried on it.
struct Mutant {
    site: usize,
    untried: Vec<usize>,
    killer: Option<usize>,
}

/// The first `tests` of the inputs are tests. Also returns the later ones that
/// alone tell some mutant apart.
pub fn try_all(
    generator: &Generator,
    inputs: &[&Made],
    tests: usize,
    mut runs: usize,
    progress: &dyn Progress,
) -> (Coverage, BTreeSet<usize>) {
    let mut mutants = reached_mutants(generator.watcher, inputs);
    progress.begin("Trying mutants of the reference", runs);
    loop {
        let is_alive = |mutant: &&mut Mutant| {
            mutant.killer.is_none() && !mutant.untried.is_empty()
        };
        let alive: Vec<_> =
            mutants.iter_mut().filter(is_alive).take(runs).collect();
        if alive.is_empty() {
            break;
        }
        runs -= alive.len();
        alive.into_par_iter().for_each(|Mutant { site, untried, killer }| {
            *killer = untried
                .pop()
                .filter(|&at| generator.tells_apart(inputs[at], *site));
            progress.step();
        });
    }
    let mut coverage = Coverage::default();
    for mutant in mutants.iter().filter(|mutant| mutant.killer.is_none()) {
        match mutant.untried.iter().any(|&at| at < tests) {
            true => coverage.untried += 1,
            false => coverage
                .survivors
                .push(generator.watcher.sites[mutant.site].clone()),
        }
    }
    let killers = mutants.iter().filter_map(|mutant| mutant.killer);
    let coverage =
        Coverage { mutants: mutants.len() - coverage.untried, ..coverage };
    (coverage, killers.filter(|&at| at >= tests).collect())
}

fn reached_mutants(watcher: &Watcher, inputs: &[&Made]) -> Vec<Mutant> {
    let mutant = |site: usize| {
        let reaches =
            |&at: &usize| inputs[at].trace.reached.contains_key(&site);
        let mut untried: Vec<usize> =
            (0..inputs.len()).rev().filter(reaches).collect();
        // A moved limit shows only where the operands are close.
        untried
            .sort_by_key(|&at| is_close_at(site, &inputs[at].trace, watcher));
        Mutant { site, untried, killer: None }
    };
    let is_mutant =
        |&at: &usize| matches!(watcher.sites[at].probe, Probe::Mutant(_));
    let sites = (0..watcher.sites.len()).filter(is_mutant);
    sites.map(mutant).filter(|mutant| !mutant.untried.is_empty()).collect()
}

fn is_close_at(mutant: usize, trace: &Trace, watcher: &Watcher) -> bool {
    let own = &watcher.sites[mutant];
    trace.compared.iter().any(|compared| {
        let site = watcher.sites.get(compared.site);
        (compared.left - compared.right).abs() <= 1.0
            && site.is_some_and(|it| {
                it.line == own.line && it.source == own.source
            })
    })
}

impl Coverage {
    /// Counts the statements, and lists those that none of the tests reaches.
    pub(super) fn add_statements(
        &mut self,
        watcher: &Watcher,
        tests: &[&Trace],
    ) {
        for (at, site) in watcher.sites.iter().enumerate() {
            if site.probe == Probe::Statement {
                self.statements += 1;
                if !tests.iter().any(|test| test.reached.contains_key(&at)) {
                    self.unreached.push(site.clone());
                }
            }
        }
    }
}
