//! The flags that decide which tests there are.

use clap::value_parser;

use crate::check::Selection;
use crate::dialogue::model::Search;

const DEFAULT: Search = Search::DEFAULT;

#[derive(clap::Args)]
#[command(next_help_heading = "Which tests")]
pub struct SelectionFlags {
    /// Only the assignment's transcripts, and no generated tests
    #[arg(long)]
    pub transcripts_only: bool,

    /// The seed of the random tests
    #[arg(long, value_name = "N", default_value_t = DEFAULT.seed)]
    seed: u64,

    /// Look further: N times the random tests, and from 2 on, every Gomoku
    /// line on every board for both players
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u16).range(1..=1000))]
    effort: u16,
}

impl SelectionFlags {
    /// The flags that a generated case needs, to be the same test again.
    pub fn flags(&self) -> Vec<String> {
        let Search { seed, effort } = self.get().search;
        let seed =
            (seed != DEFAULT.seed).then(|| ["--seed".into(), seed.to_string()]);
        let effort = (effort != DEFAULT.effort)
            .then(|| ["--effort".into(), effort.to_string()]);
        seed.into_iter().chain(effort).flatten().collect()
    }

    pub fn get(&self) -> Selection {
        Selection {
            search: Search { seed: self.seed, effort: self.effort.into() },
            transcripts_only: self.transcripts_only,
        }
    }
}
