//! The flags that `grade` and `class` share.

use std::path::PathBuf;

use super::run_flags::RunFlags;
use crate::assignment::Sheet;
use crate::cli::error::Result;
use crate::grade::SheetMaterials;
use crate::support::moment::{Moment, Zone};

#[derive(clap::Args)]
pub struct GradeFlags {
    /// The deadline, in place of the assignment's
    #[arg(long, value_name = "TIME")]
    pub deadline: Option<Moment>,

    /// The zone of a time that names none [default: the assignment's, or else
    /// this machine's]
    #[arg(long, value_name = "ZONE", allow_hyphen_values = true)]
    pub time_zone: Option<Zone>,

    /// The files that students were given; their lines never cost points
    #[arg(long, value_name = "DIR")]
    starter: Option<PathBuf>,

    /// Grade even if the sandbox cannot confine a submission's file access
    #[arg(long)]
    allow_unconfined: bool,

    #[command(flatten)]
    pub running: RunFlags,
}

impl GradeFlags {
    pub fn materials<'a>(
        &self,
        sheet: &'a Sheet,
    ) -> Result<SheetMaterials<'a>> {
        let (selection, timeout) =
            (self.running.selection.get(), self.running.timeout());
        let starter = self.starter.as_deref();
        Ok(SheetMaterials::new(
            sheet,
            selection,
            timeout,
            starter,
            self.allow_unconfined,
        )?)
    }
}
