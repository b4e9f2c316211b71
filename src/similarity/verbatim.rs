//! Solutions that differ only in layout and comments. They are a pair however
//! usual their code is, unless anybody might have typed just the same.

use super::code::hash_all;
use super::features::Kind;
use super::index::Index;

const FEWEST_STATEMENTS: usize = 6;
const LEAST_SCORE: f32 = 0.5;

/// For each work, a hash of its statements with their names.
pub struct Verbatim(Vec<Option<u64>>);

/// Many write the same short program alone, but not with the same names, unless
/// those are single letters.
pub fn is_telling(index: &Index, work: usize) -> bool {
    index.features(work, |it| it == Kind::Spelling).count() >= FEWEST_STATEMENTS
        && index.features(work, |it| it == Kind::Name).next().is_some()
}

impl Verbatim {
    pub fn of(index: &Index) -> Verbatim {
        let hash = |work| {
            let statements = index.features(work, |it| it == Kind::Spelling);
            is_telling(index, work)
                .then(|| hash_all(statements.map(|id| id as u64)))
        };
        Verbatim((0..index.works()).map(hash).collect())
    }

    pub fn raise(&self, work: usize, scores: &mut [f32]) {
        for (hash, score) in self.0.iter().zip(scores) {
            if hash.is_some() && *hash == self.0[work] {
                *score = score.max(LEAST_SCORE);
            }
        }
    }
}
