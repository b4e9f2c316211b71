//! The whole way from a download to stored results.

use std::collections::BTreeMap;
use std::path::Path;

use super::cache::{Cache, compiler_identity};
use super::cohort::Cohort;
use super::download::Download;
use super::error::Result;
use super::opinions;
use super::out::{Claim, Class, refuse_to_overwrite};
use super::outdated;
use super::results::{Outcome, Results, Setting, Shard};
use super::roster::Roster;
use super::run::Run;
use super::teacher_files::TeacherFiles;
use crate::assignment::Locale;
use crate::check::Case;
use crate::grade::{Materials, Times};
use crate::process::{self, Layers};
use crate::support::digest::{digest, own_digest};
use crate::support::message::Message;
use crate::support::moment::{Moment, Zone};
use crate::support::progress::{Progress, Unseen};

pub struct Request<'a> {
    pub materials: &'a Materials<'a>,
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
        let Materials { assignment, rubric, .. } = self.materials;
        for path in [self.uploads, self.out] {
            self.materials.require_out_of_reach(path)?;
        }
        let times =
            Times::resolve(&rubric.late, self.deadline, None, self.zone)?;
        let download =
            Download::open(self.uploads, &assignment.config, self.out)?;
        let cohort = self.cohort(&download)?;
        let claim = Claim::on(self.out, self.shard != Shard::WHOLE)?;
        let class = Class {
            assignment: &assignment.config.name,
            students: cohort.students_with_uploads(),
            entries: &download.entries(),
        };
        class.refuse_another_in(self.out)?;

        let notices = cohort
            .notices
            .iter()
            .cloned()
            .map(Message::Verbatim)
            .chain(assignment.warnings())
            .collect();
        let task = task(self.materials);
        let deadline = times.deadline.map(|time| time.timestamp());
        let identity =
            digest((&task, &assignment.settings, cohort.party_ids(), deadline));
        let setting = self.setting(identity, &cohort, &download);
        let cache = Cache::for_run(self.out);
        let run = Run {
            assessor: self.materials.assessor(None, &Unseen),
            download: &download,
            cohort: &cohort,
            cache: &cache,
            circumstances: circumstances(&task, &setting),
            deadline: self.deadline,
            zone: self.zone,
            may_run: self.materials.may_run,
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
        let translations = &self.materials.assignment.translations;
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
        let Materials { assignment, starters, selection, .. } = self.materials;
        // Marking runs nothing, so it may be done where there is no compiler.
        let as_before = || {
            let mut earlier = Results::all_in(self.out)
                .ok()
                .filter(|_| self.given.forms.are_wanted)?;
            earlier.pop()?.setting.compiler
        };
        let folder = opinions::folder_of(assignment);
        Setting {
            identity,
            compiler: compiler_identity(&assignment.config).or_else(as_before),
            settings: assignment.settings.clone(),
            command: self.command.clone(),
            search: selection.search,
            sandbox: Layers::available(),
            platform: cohort.platform,
            locale: self.locale.clone(),
            translations: assignment.translations.clone(),
            entries: download.entries(),
            generated: generated_tests(self.materials),
            exercise: self.exercise.or(download.exercise()),
            starter: [starters.concat(), assignment.provided.clone()].concat(),
            opinions: folder
                .iter()
                .flat_map(|it| opinions::all_in(it))
                .collect(),
            folder,
        }
    }
}

/// The teacher must see one to rule on it. A game's follow from its rules.
fn generated_tests(materials: &Materials) -> BTreeMap<String, String> {
    let Materials { assignment, cases, .. } = materials;
    let text = |case: &Case| {
        let test = case.transcript(assignment.model())?;
        // The first line only gives the format.
        let text = test.to_file("").split_once('\n')?.1.trim_end().to_owned();
        Some((case.name().to_owned(), text))
    };
    let is_wanted = |case: &&Case| !case.is_recorded() && !assignment.is_game();
    cases.iter().filter(is_wanted).filter_map(text).collect()
}

/// A digest of what every submission is asked to do.
fn task(materials: &Materials) -> String {
    let Materials { assignment, starters, selection, timeout, .. } = materials;
    // What a reference prints is part of the assignment.
    let cases = materials.cases.iter().filter(|_| assignment.oracle.is_some());
    let tests: Vec<_> =
        cases.map(|case| case.transcript(assignment.model())).collect();
    let flags = (selection.search, selection.transcripts_only, timeout);
    digest((env!("CARGO_PKG_VERSION"), assignment, starters, tests, flags))
}

/// The part of a cache key that all submissions share.
fn circumstances(task: &str, setting: &Setting) -> String {
    digest((
        task,
        own_digest(),
        &setting.compiler,
        setting.sandbox,
        process::can_watch(),
        process::can_fix_addresses(),
    ))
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
