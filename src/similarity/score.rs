//! A pair's score: how much of their structure they share, where a feature
//! counts for more the fewer in the class have it.

use super::features::Kind;
use super::index::{Index, Weighed};

/// Added to the size of the shortest pairs, and less and less up to `AMPLE`.
/// Short programs agree by chance, so they need rare names, comments or layout
/// in common as well.
const DOUBT: f32 = 20.0;
const AMPLE: f32 = 150.0;
/// The rest goes by the smaller solution, so that padding hides little.
const SHARE_OF_LARGER: f32 = 0.3;
/// Puts the copies in `docs/measurements.md` above [`super::CLOSE`], and the
/// independent solutions below it.
const CURVE: f32 = 0.8;
/// What nearly all have is the slowest to count, and changes no score.
const NEGLIGIBLE: f32 = 0.001;
/// Choices count for at most so many times the structure that is shared. An
/// editor's stock comments alone must not make a pair.
const MOST_FOR_CHOICES: f32 = 3.0;

/// How much each feature counts.
pub struct Scale<'a> {
    weighed: Weighed<'a>,
    doubt: f32,
}

impl<'a> Scale<'a> {
    pub fn by_rarity(index: &'a Index) -> Scale<'a> {
        Scale::counting(index, &vec![1.0; index.works()], DOUBT)
    }

    /// With these works counted as one, since they are copies of one solution.
    /// That so many are alike is proof enough that it is no chance.
    pub fn merging(index: &'a Index, copies: &[usize]) -> Scale<'a> {
        let mut votes = vec![1.0; index.works()];
        copies.iter().for_each(|&it| votes[it] = 1.0 / copies.len() as f32);
        Scale::counting(index, &votes, 0.0)
    }

    fn counting(index: &'a Index, votes: &[f32], doubt: f32) -> Scale<'a> {
        let present = (0..index.works()).filter(|&it| !index.is_empty(it));
        let class: f32 = present.map(|it| votes[it]).sum();
        let surprise = |owners: f32| ((class + 2.0) / owners.max(2.0)).ln();
        let weighed = index.weighed(Kind::is_structure, |kind, owners| {
            let owners = owners.iter().map(|&it| votes[it as usize]).sum();
            let rarity = (surprise(owners) / surprise(2.0)).powi(2);
            if rarity > NEGLIGIBLE { kind.weight() * rarity } else { 0.0 }
        });
        Scale { weighed, doubt }
    }

    /// A work's score with each one, itself included.
    pub fn scores(&self, work: usize) -> Vec<f32> {
        let weighed = &self.weighed;
        let structure = weighed.shared(work, Kind::is_structure);
        let choices = weighed.shared(work, |kind| !kind.is_structure());
        let score = |other: usize| {
            let [one, two] = [work, other].map(|it| weighed.sizes[it]);
            let size = one.min(two) + SHARE_OF_LARGER * (one - two).abs();
            let structure = structure[other];
            let choices = choices[other].min(MOST_FOR_CHOICES * structure);
            let doubt = self.doubt * (1.0 - size / AMPLE).max(0.0);
            let share = (structure + choices) / (size + choices + doubt);
            if share > 0.0 { share.powf(CURVE).min(1.0) } else { 0.0 }
        };
        (0..weighed.sizes.len()).map(score).collect()
    }
}
