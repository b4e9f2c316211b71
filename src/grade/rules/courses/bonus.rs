//! The minimum that a bonus upload must meet before a person gives points.

use std::collections::HashSet;

use super::{c_code, function_around};
use crate::grade::assessment::{Assessment, Evidence, Status};
use crate::grade::messages::Reason;
use crate::language::Node;
use crate::upload::{OtherFile, SourceFile, Upload, extension};

const MEDIA: [&str; 13] = [
    "png", "jpg", "jpeg", "gif", "bmp", "webp", "mp4", "mov", "avi", "mkv",
    "webm", "wmv", "m4v",
];

pub fn sources(upload: &Upload) -> Assessment {
    let mut units = upload.files.iter().filter(|file| file.is_unit());
    match units.find(|file| !file.text.trim().is_empty()) {
        Some(unit) => Assessment::because(
            Status::Pass,
            Reason::HasFile { path: &unit.path },
        ),
        None => Assessment::because(Status::Fail, Reason::NoSourceFile),
    }
}

pub fn readme(upload: &Upload) -> Assessment {
    let is_readme = |file: &&OtherFile| {
        let name = file.path.rsplit('/').next().unwrap_or_default();
        name.to_lowercase().replace(['_', '-', ' '], "").starts_with("readme")
    };
    let assess = |OtherFile { path, size, .. }: &OtherFile| {
        let is_asked_for =
            path.to_lowercase().ends_with(".txt") || extension(path) == "pdf";
        match (size, is_asked_for) {
            (0, _) => {
                Assessment::because(Status::Fail, Reason::EmptyReadme { path })
            }
            (_, true) => {
                Assessment::because(Status::Pass, Reason::HasFile { path })
            }
            _ => {
                Assessment::because(Status::Review, Reason::OddReadme { path })
            }
        }
    };
    let readmes = upload.others.iter().filter(is_readme).map(assess);
    let best = readmes.min_by_key(|readme| {
        (readme.status == Status::Fail, readme.status == Status::Review)
    });
    best.unwrap_or_else(|| Assessment::because(Status::Fail, Reason::NoReadme))
}

/// Never a failure: pictures may be inside the PDF, and a video may be a link.
pub fn media(upload: &Upload) -> Assessment {
    let media = upload
        .others
        .iter()
        .filter(|file| MEDIA.contains(&&*extension(&file.path)));
    let found: Vec<_> = media
        .map(|file| Evidence::says(Reason::HasFile { path: &file.path }))
        .collect();
    if found.is_empty() {
        return Assessment::because(Status::Review, Reason::NoMedia);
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
        .filter(|line| !given.contains(*line))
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
    let parsed = c_code::parse(file);
    let is_statement = |node: &Node| match node.kind() {
        "compound_statement" | "labeled_statement" => false,
        "declaration" | "field_declaration" => {
            !node.parent().is_some_and(|outer| outer.is("for_statement"))
        }
        kind => {
            (kind.ends_with("_statement") || kind == "for_range_loop")
                && node.text() != ";"
        }
    };
    let describe = |node: Node| {
        let function = function_around(node).unwrap_or_default();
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
