//! A progress bar on standard error, when that is a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const TICK: Duration = Duration::from_millis(120);

/// Shown until it is dropped.
pub fn spinner(doing: &'static str) -> ProgressBar {
    shown(ProgressBar::new_spinner(), "{spinner} {msg}", doing)
}

pub fn bar(doing: &'static str, length: usize) -> ProgressBar {
    let template = "{spinner} {msg} [{bar:30}] {pos}/{len}, {eta} left";
    shown(ProgressBar::new(length as u64), template, doing)
}

fn shown(bar: ProgressBar, template: &str, doing: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template(template)
        .expect("the templates are fixed");
    let bar = bar
        .with_style(style.progress_chars("=> "))
        .with_message(doing)
        .with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(TICK);
    }
    bar
}
