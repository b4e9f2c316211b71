//! `gridjudge class`.

use std::path::{Path, PathBuf};

use super::Status;
use super::grade_flags::{GradeFlags, Materials};
use super::progress::Bar;
use super::publish_flags::PublishFlags;
use super::run_flags::RunFlags;
use crate::assignment::Assignment;
use crate::check::judge::Unseen;
use crate::class::{
    Cache, Claim, Class, Cohort, Download, Gradebook, Outcome, Results, Roster,
    Run, Setting, Shard, compiler_identity, digest, file_digest,
    refuse_to_overwrite,
};
use crate::cli::error::{Error, Result};
use crate::grade::Times;
use crate::process::{self, Layers};

const EXAMPLES: &str = "\
Examples:
  gridjudge class gomoku submissions.zip --gradebook export.csv --out results
  gridjudge class binairo clones/ --roster roster.csv --out results
  gridjudge class binairo clones/ --roster roster.csv --out results \\
      --marks results/marks.csv

After an interrupt, the same command goes on where it stopped.

Exit status: 0 every submission has a grade, whatever it is; 2 some grade is
blank, or nothing could be graded.";

/// Grade a whole class, and fill in the gradebook
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// `binairo`, `gomoku`, `gomoku-bonus`, or a folder with an assignment.toml
    assignment: PathBuf,

    /// A bulk download from Canvas, Moodle, A+ or Gradescope, zipped or not;
    /// or a folder with a folder, a clone or a zip for each student
    uploads: PathBuf,

    #[command(flatten)]
    publishing: PublishFlags,

    /// A CSV file with `id`, and any of name, path, commit, submitted_at,
    /// deadline and group
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,

    /// Grade only the Kth of N parts; `gridjudge merge` joins them
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,

    #[command(flatten)]
    grading: GradeFlags,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let Arguments { publishing, grading, uploads, .. } = arguments;
    let assignment = grading.running.load(&arguments.assignment)?;
    let materials = grading.materials(&assignment)?;
    let (deadline, zone) =
        (grading.deadline.as_ref(), grading.time_zone.as_ref());
    let times = Times::resolve(&materials.rubric.late, deadline, None, zone)
        .map_err(Error::Time)?;
    let given = publishing.read(&assignment.config, materials.rubric)?;
    let download =
        Download::open(uploads, &assignment.config, &publishing.out)?;
    let cohort =
        arguments.cohort(&assignment, &download, given.gradebook.as_ref())?;
    let shard = arguments.shard.unwrap_or(Shard::WHOLE);
    let _claim = Claim::on(&publishing.out, shard != Shard::WHOLE)?;
    let class = Class {
        assignment: &assignment.config.name,
        students: cohort.students_with_uploads(),
        entries: &download.entries(),
    };
    class.refuse_another_in(&publishing.out)?;

    let (running, warnings) = (&grading.running, assignment.warnings());
    let task = task(&assignment, &materials, running);
    let identity = digest((
        &task,
        &assignment.settings,
        cohort.party_ids(),
        times.deadline.map(|it| it.timestamp()),
    ));
    let setting = arguments.setting(
        &assignment,
        &materials,
        identity,
        &cohort,
        &download,
    );
    let own_file =
        std::env::current_exe().map(|it| file_digest(&it)).unwrap_or_default();
    let cache = Cache::for_run(&publishing.out);
    let run = Run {
        assessor: materials.assessor(&Unseen),
        download: &download,
        cohort: &cohort,
        cache: &cache,
        circumstances: digest((
            task,
            own_file,
            &setting.compiler,
            setting.sandbox,
            process::can_watch(),
            process::can_fix_addresses(),
        )),
        deadline,
        zone,
        may_run: materials.may_run,
    };
    let records = run.records(shard, running.jobs(), &Bar::new())?;
    let results = Results::new(
        setting,
        shard,
        [cohort.notices.clone(), warnings].concat(),
        records,
    );
    results.save(&publishing.out)?;
    drop_unused(&cache, &results);
    publishing.publish(given, &results, &cache, &[])
}

/// A digest of what every submission is asked to do.
fn task(
    assignment: &Assignment,
    materials: &Materials,
    running: &RunFlags,
) -> String {
    // What a reference prints is part of the assignment.
    let cases = materials.cases.iter().filter(|_| assignment.oracle.is_some());
    let games: Vec<_> =
        cases.map(|it| it.transcript(assignment.model())).collect();
    let flags = (
        running.selection.search(),
        running.selection.transcripts_only,
        running.timeout(),
    );
    digest((
        env!("CARGO_PKG_VERSION"),
        assignment,
        &materials.starters,
        games,
        flags,
    ))
}

/// Other shards may share the folder, and a failed run may be put right.
fn drop_unused(cache: &Cache, results: &Results) {
    let is_graded = results
        .records
        .iter()
        .all(|it| !matches!(it.outcome, Outcome::NotGraded(_)));
    if results.shard == Shard::WHOLE && is_graded {
        cache.drop_unused();
    }
}

impl Arguments {
    fn cohort(
        &self,
        assignment: &Assignment,
        download: &Download,
        gradebook: Option<&Gradebook>,
    ) -> Result<Cohort> {
        self.roster
            .iter()
            .try_for_each(|it| refuse_to_overwrite(&self.publishing.out, it))?;
        let roster = self.roster.as_deref().map(Roster::read).transpose()?;
        let is_known = |id: &str| {
            gradebook.is_some_and(|it| it.has(id))
                || roster.as_ref().is_some_and(|it| it.has(id))
        };
        let mut cohort = download.cohort(
            &assignment.config.submission.files,
            &is_known,
            self.publishing.exercise_id,
        )?;
        gradebook.inspect(|it| it.inform(&mut cohort));
        roster.inspect(|it| it.apply(&mut cohort, download, gradebook));
        gradebook.inspect(|it| it.complete(&mut cohort));
        download.check_size(&cohort)?;
        Ok(cohort)
    }

    fn setting(
        &self,
        assignment: &Assignment,
        materials: &Materials,
        identity: String,
        cohort: &Cohort,
        download: &Download,
    ) -> Setting {
        // Marking runs nothing, so it may be done where there is no compiler.
        let as_before = || {
            self.publishing.marks.first()?;
            Results::all_in(&self.publishing.out).ok()?.pop()?.setting.compiler
        };
        // Students do not have the teacher's paths.
        let name = Path::new(&assignment.config.name);
        let mut command =
            self.grading.running.repeatable(name, Some(".".as_ref())).head;
        command[0] = "gridjudge".into();
        Setting {
            identity,
            compiler: compiler_identity(&assignment.config).or_else(as_before),
            settings: assignment.settings.clone(),
            command,
            search: self.grading.running.selection.search(),
            sandbox: Layers::available(),
            platform: cohort.platform,
            entries: download.entries(),
            exercise: self.publishing.exercise_id.or(download.exercise()),
            starter: [materials.starters.concat(), assignment.provided.clone()]
                .concat(),
        }
    }
}
