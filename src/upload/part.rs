//! As much of an upload as belongs to one exercise.

use super::{Content, OtherFile, SourceFile, Sources, Upload};

impl Upload {
    /// Whether the file may be a program or a part of one, and is no note.
    pub fn is_code(&self, file: &SourceFile) -> bool {
        self.sources.looks_like_code(&file.path)
            || !self.sources.may_start(&file.path)
    }

    /// As if only these files had been handed in, and read for these `sources`.
    pub fn part(
        &self,
        sources: Sources,
        has_file: impl Fn(&SourceFile) -> bool,
        has_other: impl Fn(&OtherFile) -> bool,
    ) -> Upload {
        let kept = self.files.iter().filter(|file| has_file(file)).cloned();
        let (files, data): (Vec<_>, Vec<_>) =
            kept.partition(|file| sources.has(&file.path));
        let as_other = |file: SourceFile| {
            let bytes = file.as_data().bytes;
            OtherFile {
                path: file.path,
                size: bytes.len() as u64,
                content: Content::Data(bytes),
            }
        };
        let others =
            self.others.iter().filter(|other| has_other(other)).cloned();
        let mut part = Upload {
            sources,
            origin: self.origin.clone(),
            others: others.chain(data.into_iter().map(as_other)).collect(),
            files,
            left_out: self.left_out.clone(),
            stands_alone: self.stands_alone,
            ..Upload::default()
        };
        part.sort();
        part
    }

    /// The paths of the sources that are too large, or could not be read.
    pub fn unread_sources(&self) -> impl Iterator<Item = &str> {
        self.left_out.iter().filter_map(|reason| reason.text_of("path"))
    }
}
