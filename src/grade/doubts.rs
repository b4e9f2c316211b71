//! Reasons why a failure may not be the student's.
//!
//! A program can print any of these signs on purpose, and on a platform nobody
//! looks. So the failure is still charged, but the grade waits for a person.

use super::messages::Doubt;
use crate::check::Finding;
use crate::check::messages::Suspicion;
use crate::language::{Lack, Nearness, Solution};
use crate::support::message::Message;
use crate::upload::{Saved, Upload};

pub struct Doubts<'a> {
    pub upload: &'a Upload,
    pub solution: &'a Solution,
    /// What judging it has turned up.
    pub suspicion: Option<&'a Message>,
}

impl Doubts<'_> {
    pub fn about(&self, finding: &Finding) -> Option<Message> {
        let suspicion = self.suspicion.cloned().map(to_confirm);
        suspicion.or_else(|| self.reason(finding).map(to_confirm))
    }

    /// Another version of a file may well differ only in what no test shows.
    pub fn about_any_loss(&self) -> Option<Message> {
        let rivals = &self.solution.rivals;
        let version =
            rivals.iter().find(|it| it.nearness == Nearness::Version)?;
        Some(to_confirm(Suspicion::of_rival(self.solution, &version.path)))
    }

    fn reason(&self, finding: &Finding) -> Option<Doubt<'_>> {
        let files = self.solution.own_files();
        let assumed =
            files.into_iter().find(|it| it.saved == Saved::InAssumedEncoding);
        let archive = self.upload.unopened_archives().find(|path| {
            let folder = path.rfind('/').map_or("", |at| &path[..=at]);
            self.solution.folder.starts_with(folder)
        });
        if finding.is_unsteady {
            Some(Doubt::PassedAgain)
        } else if finding.was_refused() {
            Some(Doubt::SandboxRefused)
        } else if Lack::Locale.shows_in(&finding.stderr) {
            Some(Doubt::MissingLocale)
        } else if Lack::Module.shows_in(&finding.stderr) {
            Some(Doubt::MissingModule)
        } else if let Some(path) = self.solution.data.left_out.first() {
            Some(Doubt::DataLeftOut { path })
        } else if let Some(path) = self.solution.data.out_of_reach.first() {
            Some(Doubt::DataOutOfReach { path })
        } else if Lack::File.shows_in(&finding.stderr) {
            Some(Doubt::MissingFile)
        } else if let Some(path) = archive {
            Some(Doubt::UnopenedArchive { path })
        } else {
            let file = assumed.filter(|_| !finding.expected.is_ascii())?;
            Some(Doubt::UnknownEncoding { path: &file.path })
        }
    }
}

pub fn to_confirm(doubt: impl Into<Message>) -> Message {
    Doubt::ToConfirm { doubt: doubt.into() }.into()
}
