//! Commits, read from repositories that are written here object by object,
//! so that the tests need no git.

use std::io::{Cursor, Write};

use gix::ObjectId;
use gix::objs::tree::EntryKind;
use gix::objs::{Commit, Tree, tree};
use serde_json::Value;

use crate::support::{Folder, assert_says, criterion, grade};

/// Each commit changes one file in one folder of the repository.
fn repository(commits: &[(&str, &str)]) -> Folder {
    let folder = Folder::new().with_example("binairo", "binairo/");
    let texts: Vec<String> =
        (0..commits.len()).map(|it| it.to_string()).collect();
    let commits =
        commits.iter().zip(&texts).map(|(it, text)| (it.0, it.1, &text[..]));
    commit_each(folder.path(), "main.cpp", &Vec::from_iter(commits));
    folder
}

/// A commit is a folder, a message, and the text of the file in that folder.
/// Returns their ids.
pub fn commit_each(
    path: &str,
    file: &str,
    commits: &[(&str, &str, &str)],
) -> Vec<String> {
    std::fs::create_dir_all(path).unwrap();
    let repository = gix::init(path).unwrap();
    let mut ids = Vec::new();
    let tree = |entries: Vec<tree::Entry>| {
        repository.write_object(Tree { entries }).unwrap().detach()
    };
    let entry = |kind: EntryKind, name: &str, oid| tree::Entry {
        mode: kind.into(),
        filename: name.into(),
        oid,
    };
    let mut folders = std::collections::BTreeMap::new();
    let mut head: Option<ObjectId> = None;
    for (number, &(name, message, text)) in commits.iter().enumerate() {
        let blob = repository.write_blob(text).unwrap().detach();
        if let Some(old) = message.strip_prefix("Move ") {
            folders.remove(old);
        }
        folders.insert(name, tree(vec![entry(EntryKind::Blob, file, blob)]));
        let top =
            folders.iter().map(|(name, &id)| entry(EntryKind::Tree, name, id));
        let author = gix::actor::Signature {
            name: "Example".into(),
            email: "example@example.org".into(),
            time: gix::date::Time::new(number as i64, 0),
        };
        let commit = Commit {
            tree: tree(top.collect()),
            parents: head.into_iter().collect(),
            committer: author.clone(),
            author,
            encoding: None,
            message: message.into(),
            extra_headers: Vec::new(),
        };
        head = Some(repository.write_object(commit).unwrap().detach());
        ids.extend(head.map(|it| it.to_string()));
    }
    let write = |name, text: String| {
        std::fs::write(format!("{path}/.git/{name}"), text).unwrap()
    };
    write("HEAD", "ref: refs/heads/main\n".into());
    write("refs/heads/main", format!("{}\n", head.unwrap()));
    ids
}

fn graded(path: &str) -> Value {
    grade(&["binairo", path, "--transcripts-only"])
}

const THREE: [(&str, &str); 5] = [
    ("binairo", "Print the board"),
    ("other", "Another exercise"),
    ("binairo", "Tarkista peräkkäiset"),
    ("other", "Count sheep"),
    ("binairo", "stuff"),
];

#[test]
fn only_commits_to_the_solution_count_and_nothing_is_run() {
    let folder = repository(&THREE);
    let touch = format!("touch {}", folder.at("ran"));
    let config = format!("[core]\nfsmonitor = {touch}\npager = {touch}\n");
    let folder = folder.with(".git/config", config);
    for path in [folder.path(), &folder.at("binairo")] {
        let report = graded(path);
        assert_eq!(criterion(&report, "commits")["deduction"], 2);
        let steps = &criterion(&report, "commit-steps")["evidence"];
        assert_says(&steps[0], "`counts`: no commit");
        assert_says(&steps[1], "Print the board");
        assert_says(&steps[2], "peräkkäiset");
    }
    assert!(!std::fs::exists(folder.at("ran")).unwrap());
}

#[test]
fn history_is_read_from_a_zip() {
    let folder = repository(&[("binairo", "Work"); 5]);
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for entry in walkdir::WalkDir::new(folder.path()).into_iter().flatten() {
        if let Ok(bytes) = std::fs::read(entry.path()) {
            let name = entry.path().strip_prefix(folder.path()).unwrap();
            let options = zip::write::SimpleFileOptions::default();
            zip.start_file(format!("repo/{}", name.display()), options)
                .unwrap();
            zip.write_all(&bytes).unwrap();
        }
    }
    let upload =
        Folder::new().with("a.zip", zip.finish().unwrap().into_inner());
    assert_eq!(
        criterion(&graded(&upload.at("a.zip")), "commits")["status"],
        "pass"
    );
}

#[test]
fn history_that_may_be_incomplete_costs_nothing() {
    let moved = repository(&[("draft", "Start"), ("binairo", "Move draft")]);
    let damaged =
        repository(&THREE).with(".git/refs/heads/main", "1".repeat(40));
    let archived = repository(&[("binairo", "Add the uploads")]);
    let untracked = repository(&[("other", "Start")]);
    for (path, status) in [
        (moved.path(), "review"),
        (&archived.at("binairo"), "review"),
        (damaged.path(), "skipped"),
        (&untracked.at("binairo"), "skipped"),
    ] {
        let report = graded(path);
        assert_eq!(criterion(&report, "commits")["status"], status);
        assert_eq!(report["score"]["points"], 50);
    }
}

#[test]
fn a_step_is_found_in_a_long_subject_or_a_body() {
    let long = format!("{}refuse adjacent symbols", "Then ".repeat(30));
    let folder = repository(&[
        ("binairo", &long),
        ("binairo", "More rules\n\nCount each symbol."),
    ]);
    let report = graded(folder.path());
    let steps = &criterion(&report, "commit-steps")["evidence"];
    assert_says(&steps[0], "More rules Count each symbol.");
    assert_says(&steps[2], "Then refuse adjacent symbols");
}
