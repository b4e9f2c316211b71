//! The JSON for A+'s batch assessment form.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Filled;
use crate::class::cohort::Platform;
use crate::class::naming;
use crate::class::standing::Standing;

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
    students_by_student_id: Vec<&'a str>,
    points: u64,
    submission_time: &'a str,
    feedback: String,
}

impl Exercise {
    /// One invalid object would reject the whole batch, so it is left out.
    pub fn batch(
        self,
        standings: &[Standing],
        with_provisional: bool,
    ) -> Filled {
        let (mut objects, mut left_out) = (BTreeMap::new(), Vec::new());
        for standing in standings {
            let Some(points) = standing.to_export(with_provisional) else {
                continue;
            };
            // A+ has no id for a student whose id here is only a name.
            let has_id = standing.student.id_of == Platform::Aplus
                || !standing.student.id.starts_with("None");
            let Some(time) = standing.submitted.as_deref().filter(|_| has_id)
            else {
                left_out.push(standing.student.to_string());
                continue;
            };
            let max = standing.max.as_f64();
            let most = self.points.map_or(max, f64::from);
            let object =
                objects.entry(standing.record).or_insert_with(|| Object {
                    exercise_id: self.id,
                    students_by_student_id: Vec::new(),
                    points: (points.as_f64() * most / max).round().min(most)
                        as u64,
                    submission_time: time,
                    feedback: feedback(standing),
                });
            object.students_by_student_id.push(&standing.student.id);
        }
        let assumed =
            standings.first().filter(|_| self.points.is_none()).map(|first| {
                format!(
                    "The A+ batch is out of the rubric's {} points. If the \
                 exercise has another maximum, give --exercise-points.",
                    first.max
                )
            });
        let batch = Batch { objects: objects.into_values().collect() };
        Filled {
            destination: Platform::Aplus.to_string(),
            grades: batch
                .objects
                .iter()
                .map(|it| it.students_by_student_id.len())
                .sum(),
            bytes: (serde_json::to_string_pretty(&batch)
                .expect("it has only string keys")
                + "\n")
                .into(),
            notices: naming(
                "Left out of the A+ batch, for lack of a student id or a time",
                left_out,
            )
            .into_iter()
            .chain(assumed)
            .collect(),
        }
    }
}

/// A+ shows it as HTML, so nothing that a student wrote is in it.
fn feedback(standing: &Standing) -> String {
    let lost = standing
        .marks
        .iter()
        .filter(|it| it.deduction > Default::default())
        .map(|it| format!(" {}: -{}.", it.id, it.deduction));
    format!(
        "{} of {} points.{}",
        standing.points.unwrap_or_default(),
        standing.max,
        lost.collect::<String>()
    )
}
