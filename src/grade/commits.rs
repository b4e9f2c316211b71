//! The commits that touch a solution's folder. The repository is only read:
//! none of its hooks, filters or configuration is run or followed.

use std::collections::HashSet;
use std::path::Path;

use gix::{Commit, ObjectId};

use super::assessment::{Assessment, Cost, Evidence, Status};
use super::messages::Reason;
use crate::assignment::Rules;
use crate::support::message::Message;
use crate::support::text::{printable, shorten, utf8_or_latin1};
use crate::upload::{Checkout, GitResult, Upload, UploadError};

const MOST_COMMITS: usize = 20_000;
/// Of those, how many are kept with the results.
const MOST_LOGGED: usize = 200;
/// In characters.
const LONGEST_MESSAGE: usize = 10_000;
const LONGEST_SUBJECT: usize = 250;
const MOST_FOR_A_STEP: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LoggedCommit {
    /// The first seven digits.
    pub id: String,
    /// Since 1970. It is only for order and show: commit dates prove nothing.
    pub seconds: i64,
    /// The subject and the body, with no control character but line feeds.
    pub message: String,
}

#[derive(Hash)]
pub enum Commits {
    /// With the reason.
    Missing(Message),
    Read {
        /// Newest first.
        commits: Vec<LoggedCommit>,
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

    /// The newest ones, for a person to read.
    pub fn log(&self) -> Vec<LoggedCommit> {
        match self {
            Commits::Missing(_) => Vec::new(),
            Commits::Read { commits, .. } => {
                commits.iter().take(MOST_LOGGED).cloned().collect()
            }
        }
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
        let mut evidence = Vec::new();
        for (step, words) in &rules.commit_steps {
            let alike: Vec<String> = (commits.iter().rev())
                .filter_map(|it| it.line_about(words))
                .take(MOST_FOR_A_STEP)
                .collect();
            if alike.is_empty() {
                evidence
                    .push(Evidence::says(Reason::StepWithoutCommit { step }));
            }
            evidence.extend(alike.iter().map(|commits| {
                Evidence::says(Reason::StepCommits { step, commits })
            }));
        }
        let is_other = |commit: &&LoggedCommit| {
            let mut steps = rules.commit_steps.values();
            steps.all(|words| commit.line_about(words).is_none())
        };
        let others = commits.iter().rev().filter(is_other);
        evidence.extend(others.map(|it| Evidence::quoting(it.line())));
        Assessment::new(Status::Review, evidence)
    }
}

impl LoggedCommit {
    fn subject(&self) -> String {
        let paragraph = self.message.split("\n\n").next().unwrap_or_default();
        shorten(&on_one_line(paragraph), LONGEST_SUBJECT)
    }

    fn line(&self) -> String {
        format!("{} {}", self.id, self.subject())
    }

    /// If the message has one of the words: a line that shows it.
    fn line_about(&self, words: &[String]) -> Option<String> {
        const BEFORE: usize = 50;
        const EXCERPT: usize = 120;
        if position(words, &self.subject()).is_some() {
            return Some(self.line());
        }
        let message = on_one_line(&self.message);
        let start = position(words, &message)?.saturating_sub(BEFORE);
        let from = |start| message.chars().skip(start).collect::<String>();
        Some(match start <= self.subject().chars().count() {
            true => {
                format!("{} {}", self.id, shorten(&message, start + EXCERPT))
            }
            false => {
                format!("{} … {}", self.line(), shorten(&from(start), EXCERPT))
            }
        })
    }
}

/// How many characters come before the first of the words, in any case.
fn position(words: &[String], text: &str) -> Option<usize> {
    let text = text.to_lowercase();
    let found = words.iter().filter_map(|it| text.find(&it.to_lowercase()));
    Some(text[..found.min()?].chars().count())
}

/// A phrase may be wrapped over two lines.
fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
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
    commits.sort_by_key(|it| std::cmp::Reverse(it.seconds));
    Ok(Commits::Read { commits, doubt })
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

fn describe(commit: &Commit) -> LoggedCommit {
    let message = utf8_or_latin1(commit.message_raw_sloppy());
    let message = shorten(message.trim(), LONGEST_MESSAGE).replace('\t', " ");
    let lines = message.lines().map(|it| printable(it.trim_end()));
    LoggedCommit {
        id: commit.id.to_hex_with_len(7).to_string(),
        seconds: commit.time().map_or(0, |it| it.seconds),
        message: shorten(
            &lines.collect::<Vec<_>>().join("\n"),
            LONGEST_MESSAGE,
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn commit(message: &str) -> LoggedCommit {
        LoggedCommit {
            id: "abc1234".into(),
            seconds: 0,
            message: message.into(),
        }
    }

    #[test]
    fn a_step_is_found_and_shown_anywhere_in_the_message() {
        let words = ["side by side".to_owned(), "abc".to_owned()];
        let filler = "and so on ".repeat(50);
        for message in [
            "Refuse three Side By Side".to_owned(),
            format!("Refuse {} three side by side", &filler[..120]),
            format!("Refuse {filler} three side by side"),
            "Refuse more\n\nNot three side\nby side.".to_owned(),
            format!("Refuse more\n\n{filler} side by side {filler}"),
        ] {
            let line = commit(&message).line_about(&words).unwrap();
            assert!(line.starts_with("abc1234 Refuse"), "{line}");
            assert!(line.to_lowercase().contains("side by side"), "{line}");
            // A message's field holds no more.
            assert!(line.chars().count() <= 400, "{line}");
        }
        assert_eq!(commit("The id is no word").line_about(&words), None);
    }

    #[test]
    fn the_log_keeps_the_newest() {
        let commits = (0..300).map(|it| commit(&it.to_string())).collect();
        let log = Commits::Read { commits, doubt: None }.log();
        assert_eq!((log.len(), &log[0].message[..]), (MOST_LOGGED, "0"));
    }
}
