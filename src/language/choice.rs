//! Chooses one file among several that could be meant.

use crate::upload::{SourceFile, UploadError};

pub type Preference<'a, T> = &'a dyn Fn(&T) -> bool;

/// Applies each preference in turn, unless it would leave nothing.
pub fn narrowed<'a, T>(
    mut candidates: Vec<&'a T>,
    preferences: &[Preference<T>],
) -> Vec<&'a T> {
    for is_preferred in preferences {
        if candidates.iter().any(|candidate| is_preferred(candidate)) {
            candidates.retain(|candidate| is_preferred(candidate));
        }
    }
    candidates
}

/// The one candidate, copies aside. Between several, a person must choose.
pub fn only<T>(
    mut candidates: Vec<&T>,
    file: fn(&T) -> &SourceFile,
) -> Result<Option<&T>, UploadError> {
    candidates.dedup_by(|one, other| file(one).text == file(other).text);
    let path = |candidate: &&T| file(candidate).path.clone();
    match candidates[..] {
        [] | [_] => Ok(candidates.pop()),
        _ => Err(UploadError::Ambiguous(candidates.iter().map(path).collect())),
    }
}
