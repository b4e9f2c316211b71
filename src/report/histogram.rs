//! The bars of a chart of scores.

use serde::Serialize;

#[derive(Clone, Default, Serialize)]
pub struct Bar {
    pub label: String,
    pub stands_out: bool,
    count: usize,
    /// From 0 to 1.
    height: f64,
}

/// Counts each value in the last bar that it `reaches`.
pub fn histogram<T>(
    values: &[T],
    bars: usize,
    reaches: impl Fn(&T, usize) -> bool,
) -> Vec<Bar> {
    let mut all = vec![Bar::default(); bars];
    for value in values {
        all[(0..bars).rfind(|&bar| reaches(value, bar)).unwrap_or(0)].count +=
            1;
    }
    let tallest = all.iter().map(|bar| bar.count).fold(1, usize::max);
    for bar in &mut all {
        bar.height = bar.count as f64 / tallest as f64;
    }
    all
}
