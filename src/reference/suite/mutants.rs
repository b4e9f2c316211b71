//! Looks for inputs that tell the reference from each of its mutants.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::Coverage;
use super::pool::Entry;
use crate::reference::probe::{Probed, Site};
use crate::support::progress::Progress;

/// A mutant, and the entries that reach it but have not been tried on it.
struct Mutant {
    site: usize,
    untried: Vec<usize>,
    killer: Option<usize>,
}

/// `entries` are in order, and the first `kept` of them are cases. A later one
/// that alone kills a mutant becomes a case too. Statements are counted
/// later, since a case may yet be dropped.
pub fn try_all(
    probed: &Probed,
    examples: &[Entry],
    entries: &mut [Entry],
    kept: &mut usize,
    mut runs: usize,
    progress: &dyn Progress,
) -> Coverage {
    let all: Vec<&Entry> = examples.iter().chain(entries.iter()).collect();
    let cases = examples.len() + *kept;
    let mut mutants = reached_mutants(probed, &all);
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
            *killer = untried.pop().filter(|&at| kills(probed, all[at], *site));
            progress.step();
        });
    }
    let killers = mutants.iter().filter_map(|mutant| mutant.killer);
    for at in BTreeSet::from_iter(killers.filter(|&at| at >= cases)) {
        entries.swap(*kept, at - examples.len());
        *kept += 1;
    }
    let mut coverage = Coverage::default();
    for mutant in mutants.iter().filter(|mutant| mutant.killer.is_none()) {
        match mutant.untried.iter().any(|&at| at < cases) {
            true => coverage.untried += 1,
            false => coverage.survivors.push(probed.sites[mutant.site].clone()),
        }
    }
    Coverage { mutants: mutants.len() - coverage.untried, ..coverage }
}

fn reached_mutants(probed: &Probed, all: &[&Entry]) -> Vec<Mutant> {
    let mutant = |site: usize| {
        let reaches = |&at: &usize| all[at].reached.contains_key(&site);
        let untried = (0..all.len()).rev().filter(reaches).collect();
        Mutant { site, untried, killer: None }
    };
    let sites =
        (0..probed.sites.len()).filter(|&at| probed.sites[at].mutant.is_some());
    sites.map(mutant).filter(|mutant| !mutant.untried.is_empty()).collect()
}

fn kills(probed: &Probed, entry: &Entry, site: usize) -> bool {
    let run = probed.run(&entry.run.given(), Some(site));
    !run.is_ok_and(|(run, _)| entry.run.has_output_of(&run))
}

impl Coverage {
    /// Counts the statements, and lists those that none of the tests reaches.
    pub(super) fn add_statements(&mut self, sites: &[Site], tests: &[&Entry]) {
        for (at, site) in sites.iter().enumerate() {
            if site.mutant.is_none() {
                self.statements += 1;
                if !tests.iter().any(|test| test.reached.contains_key(&at)) {
                    self.unreached.push(site.clone());
                }
            }
        }
    }
}
