//! `gridjudge merge`.

use std::path::PathBuf;

use super::Status;
use super::publish_flags::{PublishFlags, warn_of};
use crate::assignment::Locale;
use crate::class::{Cache, Claim, Class, Results};
use crate::cli::error::Result;

const EXAMPLES: &str = "\
Examples:
  gridjudge merge shard-1 shard-2 shard-3 --gradebook export.csv --out results
  gridjudge merge results --marks results/marks.csv --out results

It needs no uploads, compiler or sandbox. The exit status is as for `class`.";

/// Join the shards of a class, or publish stored results again
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The --out folders of `gridjudge class`
    #[arg(required = true, value_name = "RESULTS")]
    folders: Vec<PathBuf>,

    #[command(flatten)]
    publishing: PublishFlags,

    /// The language of the feedback, for those who have not chosen one
    /// [default: as before]
    #[arg(long, value_name = "CODE")]
    language: Option<Locale>,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let Arguments { folders, publishing, language } = arguments;
    let mut results = Results::merge(folders)?;
    if let Some(locale) = language {
        results.setting.translations.require(locale)?;
        results.setting.locale = locale.clone();
    }
    let sheet = results.setting.sheet(&folders[0])?;
    let (wanted, missing) =
        publishing.get().or_compared_as_before(&publishing.out);
    warn_of(&missing);

    let given = wanted.read(&publishing.marks, &sheet, &publishing.out)?;
    let _claim = Claim::on(&publishing.out, false)?;
    Class::of(&sheet.name, &results).refuse_another_in(&publishing.out)?;
    let status = publishing.publish(
        given,
        &results,
        &Cache::for_merge(&publishing.out, folders),
        folders,
    )?;
    results.save(&publishing.out)?;
    Ok(status)
}
