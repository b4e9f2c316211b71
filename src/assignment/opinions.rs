//! Where an assignment keeps second opinions on its generated tests.

use serde::{Deserialize, Serialize};

/// What the teacher says of a solution other than the reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Opinion {
    Right,
    Wrong,
}

impl Opinion {
    /// From the assignment's folder.
    pub fn folder(self) -> &'static str {
        match self {
            Opinion::Right => "solutions/right",
            Opinion::Wrong => "solutions/wrong",
        }
    }
}
