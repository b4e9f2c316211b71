//! The text file that Blackboard adds to each attempt.

use crate::support::moment::Moment;

#[derive(Default)]
pub struct Receipt {
    pub name: String,
    /// A group has none.
    pub username: Option<String>,
    pub submitted: Option<Moment>,
    pub files: Vec<Listed>,
}

pub struct Listed {
    /// As the student named it.
    pub original: String,
    pub in_download: String,
}

impl Receipt {
    /// What the student typed is in the middle, and may look like anything.
    pub fn read(text: &str) -> Receipt {
        let lines: Vec<&str> = text.trim().lines().map(str::trim).collect();
        let mut head = lines.iter().take_while(|line| !line.is_empty());
        // In any language, the name comes first.
        let who = head.next().and_then(|line| line.split_once([':', '：']));
        let who = who.map_or("", |(_, who)| who.trim());
        let both = who.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
        let submitted =
            head.find_map(|line| line.strip_prefix("Date Submitted:"));
        let list = lines.iter().rposition(|line| *line == "Files:");
        let pairs = lines[list.unwrap_or(lines.len())..].windows(2);
        Receipt {
            name: both.map_or(who, |(name, _)| name.trim()).to_owned(),
            username: both.map(|(_, username)| username.to_owned()),
            submitted: submitted.and_then(time),
            files: pairs.filter_map(listed).collect(),
        }
    }
}

fn listed(pair: &[&str]) -> Option<Listed> {
    Some(Listed {
        original: pair[0].strip_prefix("Original filename:")?.trim().into(),
        in_download: pair[1].strip_prefix("Filename:")?.trim().into(),
    })
}

/// A zone such as `CST` can mean several, so `--time-zone` stands in for it.
fn time(text: &str) -> Option<Moment> {
    let text = text.trim().replace("o'clock", "");
    let without_zone = || text.rsplit_once(' ')?.0.parse().ok();
    text.parse().ok().or_else(without_zone).filter(Moment::has_time)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_with_or_without_a_known_zone() {
        for (text, same) in [
            ("Monday, March 4, 2030 10:15:00 PM EST", "2030-03-04 22:15"),
            ("Monday, 4 March 2030 22:15:00 o'clock BST", "2030-03-04 22:15"),
            ("Monday, March 4, 2030 10:15:00 PM HKT", "2030-03-04 22:15 HKT"),
        ] {
            assert_eq!(time(text), Some(same.parse().unwrap()), "{text}");
        }
        assert_eq!(time("maandag 4 maart 2030"), None);
    }

    #[test]
    fn a_student_s_comment_changes_nothing() {
        let receipt = Receipt::read(
            "Name: Example (Ex) One (one)\n\nComments:\n\
             Date Submitted: 2030-01-01 10:00\nFiles:\n\
             Original filename: x\nFilename: y\n\n\
             Files:\n\tOriginal filename: a b.c\n\tFilename: T_a20b.c\n",
        );
        assert_eq!(receipt.name, "Example (Ex) One");
        assert_eq!(receipt.username.as_deref(), Some("one"));
        assert_eq!(receipt.submitted, None);
        let names = receipt.files.iter().map(|file| &file.original[..]);
        assert_eq!(Vec::from_iter(names), ["a b.c"]);
    }
}
