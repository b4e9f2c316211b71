//! The JSON for A+'s batch assessment form.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Filled;
use crate::class::cohort::Platform;
use crate::class::standing::Standing;
use crate::class::{naming, pretty_json};

#[derive(Clone, Copy)]
pub struct Exercise {
    pub id: u64,
    /// Its maximum, where that is not the rubric's.
    pub points: Option<u32>,
}

#[derive(Serialize)]
struct Batch<'a> {
    objects: Vec<Object<'a>>,
}

#[derive(Serialize)]
struct Object<'a> {
    exercise_id: u64,
    #[serde(flatten)]
    students: Students<'a>,
    points: u64,
    submission_time: &'a str,
    feedback: &'a str,
}

/// An object may have only one kind of list.
#[derive(Serialize)]
enum Students<'a> {
    #[serde(rename = "students_by_student_id")]
    ById(Vec<&'a str>),
    #[serde(rename = "students_by_email")]
    ByEmail(Vec<&'a str>),
}

/// A+ puts the batch in one form field, and Django refuses a request of over
/// 2.5 MiB. This leaves room for the form's other fields.
const LARGEST: usize = (5 << 19) - 1024;

impl Exercise {
    /// One invalid object would reject the whole batch, so it is left out.
    pub fn batch(
        self,
        standings: &[Standing],
        with_provisional: bool,
    ) -> Filled {
        let exported = standings
            .iter()
            .filter(|row| row.to_export(with_provisional).is_some());
        // A+ has no id for a student whose id here is only a name.
        let (known, unknown): (Vec<&Standing>, Vec<_>) =
            exported.partition(|row| {
                row.student.id_of == Platform::Aplus
                    || !row.student.id.starts_with("None")
            });
        let mut groups: BTreeMap<_, Vec<&Standing>> = BTreeMap::new();
        for standing in &known {
            let key = (standing.record, has_email_for_id(standing));
            groups.entry(key).or_default().push(standing);
        }
        let now = jiff::Timestamp::now().strftime("%F %T+00:00").to_string();
        let objects = groups.values().map(|group| self.object(group, &now));
        let bytes = pretty_json(Batch { objects: objects.collect() });
        let left_out = naming(
            "Left out of the A+ batch, for lack of a student id",
            unknown.iter().map(|standing| &standing.student),
        );
        let notices = self.notices(&known, size_in_a_form(&bytes));
        Filled {
            destination: Platform::Aplus.to_string(),
            grades: known.len(),
            bytes: bytes.into(),
            notices: left_out.into_iter().chain(notices).collect(),
        }
    }

    /// A+ requires a time, but takes nothing off for lateness in a batch.
    fn object<'a>(self, group: &[&'a Standing], now: &'a str) -> Object<'a> {
        let (first, ids) =
            (group[0], group.iter().map(|row| &row.student.id[..]));
        let (points, max) =
            (first.points.unwrap_or_default(), first.max.as_f64());
        let most = self.points.map_or(max, f64::from);
        Object {
            exercise_id: self.id,
            students: match has_email_for_id(first) {
                true => Students::ByEmail(ids.collect()),
                false => Students::ById(ids.collect()),
            },
            points: (points.as_f64() * most / max).round().min(most) as u64,
            submission_time: first.submitted.as_deref().unwrap_or(now),
            feedback: &first.letter,
        }
    }

    fn notices(self, sent: &[&Standing], size: usize) -> Vec<String> {
        let mut all = Vec::new();
        if let (Some(Standing { max, .. }), None) = (sent.first(), self.points)
        {
            all.push(format!(
                "The A+ batch is out of the rubric's {max} points. If the \
                 exercise has another maximum, give --exercise-points."
            ));
        }
        let mut add = |notice: &str| all.push(notice.to_owned());
        if sent.iter().any(|row| row.submitted.is_none()) {
            add("Where the time of submission is not known, the A+ batch has \
                 the time of this run.");
        }
        if sent.iter().any(|row| row.student.id_of != Platform::Aplus) {
            add(
                "A+ refuses the whole batch unless each id is a student id or \
                 an e-mail address that it knows. A roster can give those.",
            );
        }
        if size > LARGEST {
            add("The A+ batch is over 2.5 MB as a browser sends it, which A+ \
                 may refuse. If it does, paste its objects in parts.");
        }
        all
    }
}

fn has_email_for_id(standing: &Standing) -> bool {
    standing.student.id.contains('@')
}

/// A browser sends most bytes as `%22` and the like, and a line end as two.
fn size_in_a_form(text: &str) -> usize {
    let size = |byte: u8| match byte {
        b'\n' => 6,
        _ if byte.is_ascii_alphanumeric() || b" *-._".contains(&byte) => 1,
        _ => 3,
    };
    text.bytes().map(size).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_batch_is_measured_as_a_browser_sends_it() {
        let sent = "%7B%22a_1%22%3A+%22%C3%A4.%22%7D%0D%0A";
        assert_eq!(size_in_a_form("{\"a_1\": \"ä.\"}\n"), sent.len());
    }
}
