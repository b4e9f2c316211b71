//! Looks for inputs that tell the reference from each of its mutants.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::Coverage;
use super::pool::Entry;
use crate::reference::probe::{Probed, Site};
use crate::support::progress::Progress;

/// What has become of the mutants, by their sites.
pub struct Hunt {
    killed: usize,
    survivors: Vec<usize>,
    untried: usize,
}

/// A mutant, and the entries that reach it but have not been tried on it.
struct Quarry {
    site: usize,
    untried: Vec<usize>,
    killer: Option<usize>,
}

/// `entries` are in order, and the first `kept` of them are cases. A later one
/// that alone kills a mutant becomes a case too.
pub fn hunt(
    probed: &Probed,
    examples: &[Entry],
    entries: &mut [Entry],
    kept: &mut usize,
    mut runs: usize,
    progress: &dyn Progress,
) -> Hunt {
    let all: Vec<&Entry> = examples.iter().chain(entries.iter()).collect();
    let cases = examples.len() + *kept;
    let mut quarries = quarries(probed, &all);
    progress.begin("Trying mutants of the reference", runs);
    loop {
        let is_alive =
            |it: &&mut Quarry| it.killer.is_none() && !it.untried.is_empty();
        let alive: Vec<_> =
            quarries.iter_mut().filter(is_alive).take(runs).collect();
        if alive.is_empty() {
            break;
        }
        runs -= alive.len();
        alive.into_par_iter().for_each(|quarry| {
            quarry.killer = quarry
                .untried
                .pop()
                .filter(|&at| kills(probed, all[at], quarry.site));
            progress.step();
        });
    }
    let (killed, alive): (Vec<_>, Vec<_>) =
        quarries.iter().partition(|it| it.killer.is_some());
    let (untried, survivors): (Vec<&Quarry>, Vec<_>) = alive
        .into_iter()
        .partition(|it| it.untried.iter().any(|&at| at < cases));
    let later =
        killed.iter().filter_map(|it| it.killer).filter(|&at| at >= cases);
    for at in BTreeSet::from_iter(later) {
        entries.swap(*kept, at - examples.len());
        *kept += 1;
    }
    let survivors = survivors.into_iter().map(|it| it.site).collect();
    Hunt { killed: killed.len(), survivors, untried: untried.len() }
}

fn quarries(probed: &Probed, all: &[&Entry]) -> Vec<Quarry> {
    let quarry = |site: usize| {
        let reaching = (0..all.len())
            .rev()
            .filter(|&at| all[at].reached.contains_key(&site));
        Quarry { site, untried: reaching.collect(), killer: None }
    };
    let sites =
        (0..probed.sites.len()).filter(|&at| probed.sites[at].mutant.is_some());
    sites.map(quarry).filter(|it| !it.untried.is_empty()).collect()
}

fn kills(probed: &Probed, entry: &Entry, site: usize) -> bool {
    let run = probed.run_mutant(&entry.run.given(), site);
    !run.is_ok_and(|run| entry.run.has_output_of(&run))
}

impl Hunt {
    pub fn coverage(
        self,
        sites: &[Site],
        examples: &[Entry],
        cases: &[Entry],
    ) -> Coverage {
        let is_reached = |at| {
            examples.iter().chain(cases).any(|it| it.reached.contains_key(&at))
        };
        let statements =
            (0..sites.len()).filter(|&at| sites[at].mutant.is_none());
        let unreached = statements.clone().filter(|&at| !is_reached(at));
        Coverage {
            statements: statements.count(),
            unreached: unreached.map(|at| sites[at].clone()).collect(),
            mutants: self.killed + self.survivors.len(),
            survivors: self
                .survivors
                .iter()
                .map(|&at| sites[at].clone())
                .collect(),
            untried: self.untried,
        }
    }
}
