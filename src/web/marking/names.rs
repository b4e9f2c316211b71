//! Says whose a submission is, or hides that.

use serde::Serialize;

use super::Site;

#[derive(Serialize)]
pub struct Who {
    /// From 1.
    pub number: usize,
    pub name: String,
    pub ids: String,
}

impl Site {
    pub(super) fn who(&self, at: usize) -> Who {
        let number = at + 1;
        if self.mask.is_on() {
            let name = format!("Submission {number}");
            return Who { number, name, ids: String::new() };
        }
        let students = &self.marking.results.records[at].students;
        let ids: Vec<&str> = students.iter().map(|it| &it.id[..]).collect();
        let names: Vec<&str> = (students.iter())
            .map(|it| if it.name.is_empty() { &it.id } else { &it.name[..] })
            .collect();
        let ids = if ids == names { String::new() } else { ids.join(", ") };
        Who { number, name: names.join(" & "), ids }
    }

    /// Notices are gridjudge's sentences with names in them, so while names are
    /// hidden a page only counts them.
    pub(super) fn notices(&self, all: &[String]) -> minijinja::Value {
        let shown = if self.mask.is_on() { &[] } else { all };
        minijinja::context! { shown => shown.to_vec(), number => all.len() }
    }
}
