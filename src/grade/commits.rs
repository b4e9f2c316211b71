//! The commits that touch a solution's folder. The repository is only read:
//! none of its hooks, filters or configuration is run or followed.

use std::collections::HashSet;
use std::path::Path;

use gix::{Commit, ObjectId};

use super::assessment::{Assessment, Cost, Evidence, Status};
use super::messages::Reason;
use crate::assignment::Rules;
use crate::support::message::Message;
use crate::support::text::shorten;
use crate::upload::{Checkout, GitResult, Upload, UploadError};

const MOST_COMMITS: usize = 20_000;

#[derive(Hash)]
pub enum Commits {
    /// With the reason.
    Missing(Message),
    Read {
        /// Newest first: the short id and the subject of each.
        commits: Vec<String>,
        doubt: Option<MayBeMore>,
    },
}

/// Why there may have been more commits than were counted.
#[derive(Clone, Copy, Hash)]
pub enum MayBeMore {
    Shallow,
    Renamed,
    NotTheStudents,
}

impl Commits {
    pub fn of(upload: &Upload, folder: &str) -> Result<Commits, UploadError> {
        let Some(checkout) = upload.checkout(folder)? else {
            return Ok(Commits::Missing(Reason::NoHistory.into()));
        };
        Ok(read(&checkout).unwrap_or_else(|error| {
            Commits::Missing(
                Reason::UnreadableHistory { cause: &error.to_string() }.into(),
            )
        }))
    }

    pub fn enough_commits(&self, rules: &Rules) -> Assessment {
        let (commits, doubt) = match self {
            Commits::Missing(reason) => {
                return Assessment::because(Status::Skipped, reason.clone());
            }
            Commits::Read { commits, doubt } => (commits, doubt),
        };
        let missing = rules.commits.saturating_sub(commits.len());
        let found =
            Reason::CommitCount { commits: commits.len(), due: rules.commits };
        match doubt {
            _ if missing == 0 => Assessment::because(Status::Pass, found),
            Some(doubt) => {
                let evidence = found.into();
                Assessment::because(
                    Status::Review,
                    match doubt {
                        MayBeMore::Shallow => Reason::Shallow { evidence },
                        MayBeMore::Renamed => Reason::MayBeRenamed { evidence },
                        MayBeMore::NotTheStudents => {
                            Reason::MayBeTeachers { evidence }
                        }
                    },
                )
            }
            None => Assessment {
                cost: Cost::Offences(missing),
                ..Assessment::because(Status::Fail, found)
            },
        }
    }

    /// For each required step, the commits that look like it; then the rest.
    pub fn steps(&self, rules: &Rules) -> Assessment {
        let commits = match self {
            Commits::Missing(reason) => {
                return Assessment::because(Status::Skipped, reason.clone());
            }
            Commits::Read { commits, .. } => commits,
        };
        let is_about = |commit: &str, words: &[String]| {
            words.iter().any(|word| {
                commit.to_lowercase().contains(&word.to_lowercase())
            })
        };
        let mut evidence = Vec::new();
        for (step, words) in &rules.commit_steps {
            let alike: Vec<&str> = commits
                .iter()
                .rev()
                .map(String::as_str)
                .filter(|it| is_about(it, words))
                .take(3)
                .collect();
            let commits = &alike.join("; ");
            evidence.push(Evidence::says(match alike.is_empty() {
                true => Reason::StepWithoutCommit { step },
                false => Reason::StepCommits { step, commits },
            }));
        }
        let is_other = |commit: &&String| {
            !rules.commit_steps.values().any(|words| is_about(commit, words))
        };
        evidence.extend(
            commits.iter().rev().filter(is_other).map(Evidence::quoting),
        );
        Assessment::new(Status::Review, evidence)
    }
}

fn read(checkout: &Checkout) -> GitResult<Commits> {
    let repository = checkout.open()?;
    let head = || GitResult::Ok(repository.head_id()?.detach());
    let mut pending = vec![checkout.commit.map_or_else(head, Ok)?];
    let mut seen = HashSet::new();
    let (mut commits, mut doubt) = (Vec::new(), None);
    while let Some(id) = pending.pop() {
        if !seen.insert(id) {
            continue;
        }
        let commit = repository.find_commit(id)?;
        let parents: Result<Vec<Commit>, _> =
            commit.parent_ids().map(|it| repository.find_commit(it)).collect();
        let Some(parents) = parents.ok().filter(|_| seen.len() < MOST_COMMITS)
        else {
            doubt = Some(MayBeMore::Shallow);
            commits.extend(
                folder_id(&commit, &checkout.folder)?
                    .map(|_| describe(&commit)),
            );
            continue;
        };
        pending.extend(parents.iter().map(|it| it.id));
        let now = folder_id(&commit, &checkout.folder)?;
        let before = parents
            .first()
            .map_or(Ok(None), |it| folder_id(it, &checkout.folder))?;
        // A merge brings in work that its other commits already stand for.
        if parents.len() < 2 && now != before {
            commits.push(describe(&commit));
            if let (None, [parent]) = (before, &parents[..])
                && removes_files(parent, &commit)?
            {
                doubt = Some(MayBeMore::Renamed);
            }
        }
    }
    if commits.is_empty() && checkout.is_around_upload {
        return Ok(Commits::Missing(Reason::Untracked.into()));
    }
    if commits.len() == 1 && checkout.is_around_upload {
        doubt = Some(MayBeMore::NotTheStudents);
    }
    commits.sort_by_key(|&(time, _)| std::cmp::Reverse(time));
    Ok(Commits::Read {
        commits: commits.into_iter().map(|it| it.1).collect(),
        doubt,
    })
}

fn folder_id(commit: &Commit, folder: &Path) -> GitResult<Option<ObjectId>> {
    let tree = commit.tree()?;
    if folder.as_os_str().is_empty() {
        return Ok(Some(tree.id));
    }
    Ok(tree.lookup_entry_by_path(folder)?.map(|entry| entry.object_id()))
}

/// Follows only the subtrees that differ, and no more than a person makes.
fn removes_files(parent: &Commit, commit: &Commit) -> GitResult<bool> {
    const MOST_TREES: usize = 1000;
    let mut pending = vec![(parent.tree()?, commit.tree()?)];
    for _ in 0..MOST_TREES {
        let Some((before, after)) = pending.pop() else { break };
        for entry in before.iter() {
            let entry = entry?;
            let Some(now) = after.find_entry(entry.filename().to_owned())
            else {
                return Ok(true);
            };
            if entry.mode().is_tree()
                && now.mode().is_tree()
                && now.oid() != entry.oid()
            {
                pending.push((
                    entry.object()?.try_into_tree()?,
                    now.object()?.try_into_tree()?,
                ));
            }
        }
    }
    Ok(false)
}

/// The time is only for order: commit dates prove nothing.
fn describe(commit: &Commit) -> (i64, String) {
    let subject =
        commit.message().map(|it| it.summary().to_string()).unwrap_or_default();
    let time = commit.time().map_or(0, |it| it.seconds);
    (
        time,
        format!("{} {}", commit.id.to_hex_with_len(7), shorten(&subject, 100)),
    )
}
