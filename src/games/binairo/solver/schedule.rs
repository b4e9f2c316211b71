//! When the search starts afresh, and when it tidies up. Time is counted in
//! clashes, so that a puzzle takes the same path on every machine.

/// The clashes before a restart, times the next number of Luby's series.
const RESTART_UNIT: u64 = 100;
/// The least clashes between surveys. The gap grows as the search goes on.
const SURVEY_GAP: u64 = 500;
const FIRST_MOST_NOGOODS: usize = 1500;
const MORE_NOGOODS: usize = 200;

#[derive(Default)]
pub struct Schedule {
    pub clashes: u64,
    restarts: u64,
    restarted_at: u64,
    survey_at: u64,
    thinnings: usize,
}

/// Each of these answers true once for each time that its thing is due.
impl Schedule {
    pub fn take_restart(&mut self) -> bool {
        let gap = RESTART_UNIT * luby(self.restarts + 1);
        let is_due = self.clashes >= self.restarted_at + gap;
        if is_due {
            self.restarts += 1;
            self.restarted_at = self.clashes;
        }
        is_due
    }

    pub fn take_survey(&mut self) -> bool {
        let is_due = self.clashes >= self.survey_at;
        if is_due {
            self.survey_at = self.clashes + SURVEY_GAP + self.clashes / 4;
        }
        is_due
    }

    pub fn take_thinning(&mut self, nogoods: usize) -> bool {
        let is_due =
            nogoods > FIRST_MOST_NOGOODS + self.thinnings * MORE_NOGOODS;
        self.thinnings += usize::from(is_due);
        is_due
    }
}

/// From 1: 1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8 and so on.
fn luby(index: u64) -> u64 {
    let power = 1 << index.ilog2();
    if index == 2 * power - 1 { power } else { luby(index - power + 1) }
}
