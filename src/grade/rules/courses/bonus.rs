//! The minimum that a bonus upload must meet before a person gives points.

use std::collections::HashSet;

use crate::grade::assessment::{Assessment, Evidence, Status};
use crate::grade::messages::Reason;
use crate::solution::{Node, cpp};
use crate::support::message::Message;
use crate::upload::{SourceFile, Upload, extension};

const MEDIA: [&str; 13] = [
    "png", "jpg", "jpeg", "gif", "bmp", "webp", "mp4", "mov", "avi", "mkv",
    "webm", "wmv", "m4v",
];

pub fn sources(upload: &Upload) -> Assessment {
    let mut units = upload.files.iter().filter(|it| it.is_unit());
    match units.find(|it| !it.text.trim().is_empty()) {
        Some(unit) => Assessment::because(
            Status::Pass,
            Reason::HasFile { path: &unit.path },
        ),
        None => Assessment::because(Status::Fail, Reason::NoSourceFile),
    }
}

pub fn readme(upload: &Upload) -> Assessment {
    let readmes = upload.others.iter().filter_map(|other| {
        let name = other.path.rsplit('/').next()?.to_lowercase();
        name.replace(['_', '-', ' '], "")
            .starts_with("readme")
            .then_some((other, extension(&name)))
    });
    let assess = |(file, extension): (&crate::upload::OtherFile, String)| {
        let path = &file.path;
        let is_asked_for =
            file.path.to_lowercase().ends_with(".txt") || extension == "pdf";
        match (file.size, is_asked_for) {
            (0, _) => {
                (2, Status::Fail, Message::from(Reason::EmptyReadme { path }))
            }
            (_, true) => (0, Status::Pass, Reason::HasFile { path }.into()),
            _ => (1, Status::Review, Reason::OddReadme { path }.into()),
        }
    };
    match readmes.map(assess).min_by_key(|it| it.0) {
        Some((_, status, reason)) => Assessment::because(status, reason),
        None => Assessment::because(Status::Fail, Reason::NoReadme),
    }
}

/// Never a failure: pictures may be inside the PDF, and a video may be a link.
pub fn media(upload: &Upload) -> Assessment {
    let media = upload
        .others
        .iter()
        .filter(|it| MEDIA.contains(&&*extension(&it.path)));
    let found: Vec<_> = media
        .map(|it| Evidence::says(Reason::HasFile { path: &it.path }))
        .collect();
    if found.is_empty() {
        let reason = Reason::NoMedia;
        return Assessment::because(Status::Review, reason);
    }
    Assessment::new(Status::Pass, found)
}

/// Never a failure: a GUI need not be as long.
pub fn size(
    upload: &Upload,
    given: &[SourceFile],
    needed: usize,
) -> Assessment {
    let given: HashSet<_> = given.iter().flat_map(statements).collect();
    let all: Vec<_> = upload.files.iter().flat_map(statements).collect();
    let own = all
        .iter()
        .filter(|it| !given.contains(*it))
        .collect::<HashSet<_>>()
        .len();
    let reason = Reason::OwnStatements { own, all: all.len(), due: needed };
    Assessment::because(
        if own >= needed { Status::Pass } else { Status::Review },
        reason,
    )
}

/// Each statement's first line without its spaces, and its function's name.
/// The same line twice in one function is padding, and counts once.
fn statements(file: &SourceFile) -> Vec<(String, String)> {
    let parsed = cpp::parse(file);
    let is_statement = |node: &Node| match node.kind() {
        "compound_statement" | "labeled_statement" => false,
        "declaration" | "field_declaration" => {
            !node.parent().is_some_and(|it| it.is("for_statement"))
        }
        kind => {
            (kind.ends_with("_statement") || kind == "for_range_loop")
                && node.text() != ";"
        }
    };
    let describe = |node: Node| {
        let function =
            crate::solution::cpp::function_around(node).unwrap_or_default();
        let head = node.text().split(['\n', '{']).next().unwrap_or_default();
        (function.to_owned(), head.split_whitespace().collect())
    };
    parsed
        .root()
        .descendants()
        .into_iter()
        .filter(is_statement)
        .map(describe)
        .collect()
}
