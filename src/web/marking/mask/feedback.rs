//! Covers the parts of a result that are a student's or a marker's words,
//! before they are put into gridjudge's sentences.

use super::Mask;
use crate::check::Finding;
use crate::class::feedback::Feedback;
use crate::class::marks::LONGEST_QUOTED;
use crate::grade::{Evidence, LineComment, Mark};
use crate::support::message::{Field, Message};
use crate::support::text::shorten;
use crate::upload::SourceFile;

/// A submission's files, as they are and as they are shown. One line alone does
/// not tell whether it is in a comment.
pub struct Sources<'a> {
    mask: &'a Mask,
    files: Vec<(&'a SourceFile, SourceFile)>,
}

impl Mask {
    pub fn message(&self, message: &Message) -> Message {
        let field = |(name, field): (&String, &Field)| {
            let covered = match field {
                Field::Part(part) => Field::Part(self.message(part)),
                Field::List(parts) => Field::List(self.messages(parts)),
                Field::Number(_) | Field::Flag(_) => field.clone(),
            };
            (name.clone(), covered)
        };
        match message {
            Message::Verbatim(text) => Message::Verbatim(self.text(text)),
            Message::Named { id, fields } => Message::Named {
                id: id.clone(),
                fields: fields.iter().map(field).collect(),
            },
        }
    }

    pub fn messages(&self, all: &[Message]) -> Vec<Message> {
        all.iter().map(|message| self.message(message)).collect()
    }

    pub fn sources<'a>(&'a self, files: &'a [SourceFile]) -> Sources<'a> {
        let files = files.iter().map(|file| (file, self.file(file)));
        Sources { mask: self, files: files.collect() }
    }

    fn in_place<'a>(&self, texts: impl IntoIterator<Item = &'a mut String>) {
        texts.into_iter().for_each(|text| *text = self.text(text));
    }
}

impl Sources<'_> {
    pub fn shown(&self) -> impl Iterator<Item = &SourceFile> {
        self.files.iter().map(|(_, shown)| shown)
    }

    pub fn finding(&self, finding: &Finding) -> Finding {
        let (mask, mut finding) = (self.mask, finding.clone());
        let Finding { input, setup, turns, expected, actual, stderr, .. } =
            &mut finding;
        mask.in_place([expected, actual, stderr]);
        mask.in_place(input.iter_mut().chain(&mut setup.arguments));
        mask.in_place(setup.files.iter_mut().map(|file| &mut file.text));
        mask.in_place(turns.iter_mut().map(|turn| &mut turn.printed));
        if let Some(at) = &mut finding.location {
            self.quotes(&mut at.file, at.line, [&mut at.source]);
        }
        finding.summary = mask.message(&finding.summary);
        finding
    }

    pub fn cover_feedback(&self, feedback: &mut Feedback) {
        let Feedback { grade, judgements, remarks, commented, .. } = feedback;
        *remarks = self.mask.messages(remarks);
        for judgement in judgements {
            judgement.notes = self.mask.messages(&judgement.notes);
            for finding in &mut judgement.findings {
                *finding = self.finding(finding);
            }
        }
        commented.iter_mut().for_each(|mark| *mark = self.mark(mark));
        if let Some(grade) = grade {
            grade.marks.iter_mut().for_each(|mark| *mark = self.mark(mark));
            self.cover_comments(&mut grade.line_comments);
        }
    }

    pub fn mark(&self, mark: &Mark) -> Mark {
        let mut mark = mark.clone();
        self.mask.in_place(&mut mark.comment);
        self.cover_comments(&mut mark.line_comments);
        for evidence in &mut mark.evidence {
            *evidence = self.evidence(evidence);
        }
        mark
    }

    pub fn evidence(&self, evidence: &Evidence) -> Evidence {
        let message = self.mask.message(&evidence.message);
        let mut evidence = Evidence { message, ..evidence.clone() };
        if let Some(file) = &mut evidence.file {
            let line = evidence.line.unwrap_or_default();
            self.quotes(file, line, &mut evidence.source);
        }
        evidence
    }

    fn cover_comments(&self, comments: &mut [LineComment]) {
        for LineComment { file, line, text, source, .. } in comments {
            self.mask.in_place([text]);
            self.quotes(file, *line, source);
        }
    }

    /// Covers a file's name, and some of its lines from the `first` on.
    fn quotes<'a>(
        &self,
        path: &mut String,
        first: usize,
        quotes: impl IntoIterator<Item = &'a mut String>,
    ) {
        let found = self.files.iter().filter(|(file, _)| file.path == *path);
        let both = found.flat_map(|(file, shown)| {
            file.text.lines().zip(shown.text.lines())
        });
        let mut lines = both.skip(first.saturating_sub(1));
        for quote in quotes {
            match lines.next() {
                Some((line, shown)) if line == shown => {}
                Some((_, shown)) => *quote = shorten(shown, LONGEST_QUOTED),
                None => *quote = self.mask.remark(quote),
            }
        }
        self.mask.in_place([path]);
    }
}
