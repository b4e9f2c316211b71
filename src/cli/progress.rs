//! A progress bar on standard error, when that is a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::support::progress::Progress;

const TICK: Duration = Duration::from_millis(120);

/// Shown until it is dropped.
pub struct Bar(ProgressBar);

impl Bar {
    pub fn new() -> Bar {
        Bar(ProgressBar::no_length().with_finish(ProgressFinish::AndClear))
    }
}

impl Progress for Bar {
    fn begin(&self, doing: &'static str, steps: usize) {
        let template = match steps {
            0 => "{spinner} {msg}",
            _ => "{spinner} {msg} [{bar:30}] {pos}/{len}, {eta} left",
        };
        let style =
            ProgressStyle::with_template(template).expect("it is fixed");
        self.0.set_style(style.progress_chars("=> "));
        self.0.set_message(doing);
        self.0.set_length(steps as u64);
        self.0.reset();
        if !self.0.is_hidden() {
            self.0.enable_steady_tick(TICK);
        }
    }

    fn step(&self) {
        self.0.inc(1);
    }
}
