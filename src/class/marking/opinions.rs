//! Makes the solution that is being marked a second opinion.

use std::fs;
use std::path::{Path, PathBuf};

use super::Marking;
use super::change::{Result, refuse};
use crate::assignment::{CONFIG, Config, Exercise, Opinion, Rubric};
use crate::check::Finding;
use crate::class::opinions::{self, SolutionCopy};
use crate::grade::Assessed;
use crate::support::text;

/// A solution that can be a second opinion.
pub struct Offer {
    pub copy: SolutionCopy,
    /// What must be run before the tests change, if they are frozen.
    pub freeze_command: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum NoOffer {
    #[error("The tests of this assignment are not made from a reference")]
    NoReference,
    #[error("Nothing was built, so this cannot be a second opinion")]
    NotBuilt,
    #[error(
        "These results do not say where the assignment is. Run `gridjudge \
         class` again, to add second opinions here"
    )]
    UnknownFolder,
    #[error(
        "The assignment is no longer in `{}`, or its settings cannot be read. \
         Run `gridjudge class` again, to add second opinions here",
        .0.display()
    )]
    Gone(PathBuf),
    #[error(
        "A file of this solution has a name that is not safe to write, so it \
         cannot be a second opinion"
    )]
    UnsafeName,
}

impl Marking {
    pub fn offer(
        &self,
        record: usize,
        exercise: usize,
    ) -> Result<Offer, NoOffer> {
        let listed =
            self.sheet.exercises.get(exercise).ok_or(NoOffer::NoReference)?;
        require_reference(&listed.assignment.config)?;
        let mut all = self.exercises(record).skip(exercise);
        let (assessed, _) =
            all.next().filter(was_built).ok_or(NoOffer::NotBuilt)?;
        let folder = self.results.setting.exercises[exercise].folder.as_ref();
        let folder = folder.ok_or(NoOffer::UnknownFolder)?;
        let now = settings_in(folder, listed);
        let now = now.ok_or_else(|| NoOffer::Gone(folder.clone()))?;
        require_reference(&now)?;
        let copy = SolutionCopy::of(&assessed.sources, folder);
        Ok(Offer {
            copy: copy.ok_or(NoOffer::UnsafeName)?,
            freeze_command: freeze_command(&now, folder),
        })
    }

    /// With no opinion, takes the solution out again.
    pub fn give_opinion(
        &mut self,
        record: usize,
        exercise: usize,
        opinion: Option<Opinion>,
    ) -> Result<()> {
        let offer = self.offer(self.known(record)?, exercise);
        let Offer { copy, .. } = offer.or_else(|no| refuse(no.to_string()))?;
        let sides = copy.sides();
        if sides == opinion.as_slice() {
            return Ok(());
        }
        let mut to_leave = sides.into_iter().filter(|&it| Some(it) != opinion);
        if let Some(side) = to_leave.find(|&side| copy.is_changed(side)) {
            return refuse(format!(
                "Somebody has changed `{}`, so it stays. Move it or remove it \
                 yourself",
                copy.place(side)
            ));
        }
        self.withdraw_grades();
        Ok(copy.keep_only(opinion)?)
    }

    /// Marking runs nothing, so the grades stay those of the earlier tests.
    pub fn notice_of_opinions(&self) -> Option<String> {
        let mut all =
            self.sheet.exercises.iter().zip(&self.results.setting.exercises);
        let first = all.find_map(|(exercise, stored)| {
            let folder = stored.folder.as_ref()?;
            let now = settings_in(folder, exercise)?;
            (opinions::all_in(folder) != stored.opinions)
                .then(|| freeze_command(&now, folder))
        })?;
        let first =
            first.map_or(String::new(), |it| format!("`{it}`, and then "));
        Some(format!(
            "Second opinions have been added or removed since the class was \
             graded, and these grades are from the earlier tests. For the new \
             tests, stop `gridjudge mark` and run {first}`gridjudge class` \
             again. The marks stay."
        ))
    }
}

fn was_built((assessed, rubric): &(&Assessed, &Rubric)) -> bool {
    let mut findings = assessed.judgement.findings.iter();
    rubric.criteria().any(|it| it.rule.needs_solution())
        && assessed.presence.is_handed_in()
        && !assessed.sources.is_empty()
        && !findings.any(Finding::is_failed_build)
}

/// As they are now. On another machine the path may lead anywhere, so the name
/// must be this assignment's.
fn settings_in(folder: &Path, exercise: &Exercise) -> Option<Config> {
    let path = Some(folder.join(CONFIG)).filter(|path| path.is_file())?;
    let settings = text::decode(&fs::read(&path).ok()?);
    let config = Config::parse(&path, &settings).ok()?;
    (config.name == exercise.assignment.config.name).then_some(config)
}

fn freeze_command(config: &Config, folder: &Path) -> Option<String> {
    config.reference.as_ref().filter(|reference| reference.frozen)?;
    let folder = folder.to_string_lossy();
    let word = shlex::try_quote(&folder).ok()?;
    Some(format!("gridjudge freeze {word} --force"))
}

fn require_reference(config: &Config) -> Result<(), NoOffer> {
    match config.reference.is_some() && config.model.is_none() {
        true => Ok(()),
        false => Err(NoOffer::NoReference),
    }
}
