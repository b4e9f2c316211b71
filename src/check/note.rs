//! Things worth knowing that never affect the verdict.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Note {
    Dialect(&'static str),
    Crlf,
    WaitsForKey,
    ExitStatus(i32),
    Unsteady,
    StoppedOnTimeOuts,
    StoppedOnSlowness,
    LeftOpen { what: String, difference: String },
}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Note::Dialect(note) => out.write_str(note),
            Note::Crlf => out.write_str(
                "Lines end in CRLF, as on Windows. They were read as if they \
                 ended in LF.",
            ),
            Note::WaitsForKey => out.write_str(
                "The program waits for a key after the game ends. It could \
                 simply end.",
            ),
            Note::ExitStatus(status) => write!(
                out,
                "The program ends with exit status {status} after a normal \
                 game; 0 is usual."
            ),
            Note::Unsteady => out.write_str(
                "A failure did not repeat when its game was played again. \
                 Look for an uninitialised variable, or a use of the clock.",
            ),
            Note::StoppedOnTimeOuts => out.write_str(
                "Stopped early, since game after game ran into a limit. Mend \
                 that and check again to play the rest.",
            ),
            Note::StoppedOnSlowness => out.write_str(
                "Stopped early, since the games are slow to play. `gridjudge \
                 check --all-games` plays them all.",
            ),
            Note::LeftOpen { what, difference } => write!(
                out,
                "Left open by the course, so it costs nothing ({what}): \
                 {difference}"
            ),
        }
    }
}
