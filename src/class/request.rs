//! The whole way from a download to stored results.

use std::path::Path;

use itertools::Itertools;

use super::cache::{Cache, compiler_identity};
use super::cohort::Cohort;
use super::download::Download;
use super::error::Result;
use super::opinions;
use super::out::{Claim, Class, refuse_to_overwrite};
use super::outdated;
use super::results::{ExerciseSetting, Outcome, Results, Setting, Shard};
use super::roster::Roster;
use super::run::Run;
use super::teacher_files::TeacherFiles;
use crate::assignment::Locale;
use crate::check::Case;
use crate::grade::{Materials, SheetMaterials, Times};
use crate::process::{self, Layers};
use crate::support::digest::{digest, own_digest};
use crate::support::message::Message;
use crate::support::moment::{Moment, Zone};
use crate::support::progress::Progress;

pub struct Request<'a> {
    pub materials: &'a SheetMaterials<'a>,
    pub given: &'a TeacherFiles<'a>,
    pub uploads: &'a Path,
    pub roster: Option<&'a Path>,
    pub out: &'a Path,
    pub shard: Shard,
    /// Its id in A+.
    pub exercise: Option<u64>,
    pub deadline: Option<&'a Moment>,
    pub zone: Option<&'a Zone>,
    /// For those who have not chosen a language.
    pub locale: Locale,
    pub jobs: usize,
    /// How a student checks their work.
    pub command: Vec<String>,
}

/// Other runs are kept out of the results for as long as this lives.
pub struct GradedClass {
    pub results: Results,
    pub cache: Cache,
    _claim: Claim,
}

impl Request<'_> {
    pub fn grade(&self, progress: &dyn Progress) -> Result<GradedClass> {
        let SheetMaterials { sheet, rubric, exercises } = self.materials;
        for path in [self.uploads, self.out] {
            self.materials.require_out_of_reach(path)?;
        }
        let times =
            Times::resolve(&rubric.late, self.deadline, None, self.zone)?;
        let download = Download::open(self.uploads, sheet, self.out)?;
        let cohort = self.cohort(&download)?;
        let claim = Claim::on(self.out, self.shard != Shard::WHOLE)?;
        let class = Class {
            assignment: &sheet.name,
            students: cohort.students_with_uploads(),
            entries: &download.entries(),
        };
        class.refuse_another_in(self.out)?;

        let notices = cohort
            .notices
            .iter()
            .cloned()
            .map(Message::Verbatim)
            .chain(sheet.warnings())
            .collect();
        let tasks = Vec::from_iter(exercises.iter().map(task));
        let deadline = times.deadline.map(|time| time.timestamp());
        let identity =
            digest((&tasks, &sheet.settings, cohort.party_ids(), deadline));
        let setting = self.setting(identity, &cohort, &download);
        let cache = Cache::for_run(self.out);
        let run = Run {
            materials: self.materials,
            download: &download,
            cohort: &cohort,
            cache: &cache,
            circumstances: circumstances(&tasks, &setting),
            deadline: self.deadline,
            zone: self.zone,
        };
        let records = run.records(self.shard, self.jobs, progress)?;
        let results = Results { setting, shard: self.shard, notices, records };
        // The marks may yet be refused, before anything is published.
        if !results.is_saved_in(self.out) {
            outdated::withdraw(self.out, self.shard)?;
        }
        results.save(self.out)?;
        drop_unused(&cache, &results);
        Ok(GradedClass { results, cache, _claim: claim })
    }

    fn cohort(&self, download: &Download) -> Result<Cohort> {
        self.roster
            .iter()
            .try_for_each(|path| refuse_to_overwrite(self.out, path))?;
        let translations = &self.materials.sheet.translations();
        let roster = self.roster.map(|path| Roster::read(path, translations));
        let roster = roster.transpose()?;
        let gradebook = self.given.gradebook.as_ref();
        let is_known = |id: &str| {
            gradebook.is_some_and(|book| book.has(id))
                || roster.as_ref().is_some_and(|roster| roster.has(id))
        };
        let mut cohort = download.cohort(&is_known, self.exercise)?;
        gradebook.inspect(|book| book.inform(&mut cohort));
        roster.inspect(|roster| roster.apply(&mut cohort, download, gradebook));
        gradebook.inspect(|book| book.complete(&mut cohort));
        download.check_size(&cohort)?;
        Ok(cohort)
    }

    fn setting(
        &self,
        identity: String,
        cohort: &Cohort,
        download: &Download,
    ) -> Setting {
        let SheetMaterials { sheet, exercises, .. } = self.materials;
        let starter = exercises.iter().flat_map(|it| {
            it.starters.iter().flatten().chain(&it.assignment.provided)
        });
        let settings = exercises.iter().enumerate();
        Setting {
            identity,
            settings: sheet.settings.clone(),
            command: self.command.clone(),
            search: exercises[0].selection.search,
            sandbox: Layers::available(),
            platform: cohort.platform,
            locale: self.locale.clone(),
            translations: sheet.translations(),
            entries: download.entries(),
            exercise: self.exercise.or(download.exercise()),
            starter: starter.unique().cloned().collect(),
            exercises: settings
                .map(|(at, it)| self.setting_of_exercise(at, it))
                .collect(),
        }
    }

    fn setting_of_exercise(
        &self,
        at: usize,
        materials: &Materials,
    ) -> ExerciseSetting {
        let Materials { assignment, cases, .. } = materials;
        // Marking runs nothing, so it may be done where there is no compiler.
        let as_before = || {
            self.given.forms.are_wanted.then_some(())?;
            let earlier = Results::all_in(self.out).ok()?.pop()?;
            earlier.setting.exercises.into_iter().nth(at)?.compiler
        };
        // The teacher must see one to rule on it.
        let generated = |case: &Case| {
            Some((case.name().to_owned(), case.generated_text(assignment)?))
        };
        let folder = opinions::folder_of(assignment);
        ExerciseSetting {
            settings: assignment.settings.clone(),
            compiler: compiler_identity(&assignment.config).or_else(as_before),
            generated: cases.iter().filter_map(generated).collect(),
            opinions: folder
                .iter()
                .flat_map(|it| opinions::all_in(it))
                .collect(),
            folder,
        }
    }
}

/// A digest of what every submission is asked to do.
fn task(materials: &Materials) -> String {
    let Materials { assignment, starters, selection, timeout, .. } = materials;
    // What a reference prints is part of the assignment.
    let cases = materials.cases.iter().filter(|_| assignment.oracle.is_some());
    let tests: Vec<_> =
        cases.map(|case| case.transcript(assignment.model())).collect();
    let flags = (selection.search, selection.transcripts_only, timeout);
    // A sheet gives the criteria other ids and points.
    let rubric = assignment.config.rubric.as_ref();
    let in_sheet = rubric.map(|it| (&it.exercise, it.points));
    let version = env!("CARGO_PKG_VERSION");
    digest((version, assignment, in_sheet, starters, tests, flags))
}

/// For each exercise, the part of a cache key that all submissions share.
fn circumstances(tasks: &[String], setting: &Setting) -> Vec<String> {
    let machine = (
        own_digest(),
        setting.sandbox,
        process::can_watch(),
        process::can_fix_addresses(),
    );
    let all = tasks.iter().zip(&setting.exercises);
    all.map(|(task, own)| digest((task, &own.compiler, &machine))).collect()
}

/// Other shards may share the folder, and a failed run may be put right.
fn drop_unused(cache: &Cache, results: &Results) {
    let mut outcomes = results.records.iter().map(|record| &record.outcome);
    let has_errors =
        outcomes.any(|outcome| matches!(outcome, Outcome::NotGraded(_)));
    if results.shard == Shard::WHOLE && !has_errors {
        cache.drop_unused();
    }
}
