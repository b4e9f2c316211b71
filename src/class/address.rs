//! Where a platform takes back the feedback on an upload.

use serde::{Deserialize, Serialize};

/// Read from the download's names. The members of a group may share one.
#[derive(
    Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize,
)]
#[serde(tag = "platform", rename_all = "lowercase")]
pub enum Address {
    Canvas {
        name: String,
        /// An id, or `anon_` and an anonymous one.
        user: String,
        attachment: String,
        /// Whether the attachment has a text file's name. The feedback is
        /// shown under that name.
        is_text: bool,
    },
    /// A participant's name and number, or a group's.
    Moodle { name: String, id: String },
    /// `ids` are the user's and the assignment's.
    Brightspace { name: String, ids: String },
}

impl Address {
    /// The path in a zip by which the platform delivers a file here.
    pub fn entry(&self, file: &str) -> String {
        match self {
            Address::Canvas { user, attachment, .. }
                if user.starts_with("anon_") =>
            {
                format!("{user}_{attachment}_{file}")
            }
            // Canvas would take a number in the name for an id.
            Address::Canvas { name, user, attachment, .. } => {
                let name = name.replace(|it: char| !it.is_alphabetic(), "");
                let is_fit = !["", "anon"].contains(&&name[..]);
                let name = if is_fit { &name } else { "student" };
                format!("{name}_{user}_{attachment}_{file}")
            }
            // Moodle splits at `_`, and skips what looks like a hidden file.
            Address::Moodle { name, id } => {
                let name = name.replace('_', " ");
                let name = name.trim_start_matches(['.', '~']);
                format!("{name}_{id}_assignsubmission_file_{file}")
            }
            Address::Brightspace { name, ids } => {
                format!("{ids} - {name}/{file}")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_be_taken_for_anything_else() {
        let canvas = |name: &str, user: &str| Address::Canvas {
            name: name.into(),
            user: user.into(),
            attachment: "90".into(),
            is_text: true,
        };
        let moodle = Address::Moodle { name: "~A_b".into(), id: "7".into() };
        for (address, entry) in [
            (canvas("group_12_b", "41"), "groupb_41_90_f"),
            (canvas("007", "41"), "student_41_90_f"),
            (canvas("anon7", "41"), "student_41_90_f"),
            (canvas("", "anon_k3Xq9"), "anon_k3Xq9_90_f"),
            (moodle, "A b_7_assignsubmission_file_f"),
        ] {
            assert_eq!(address.entry("f"), entry);
        }
    }
}
