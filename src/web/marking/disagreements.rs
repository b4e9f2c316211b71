//! Lists the marks that disagree, each with the way to where it is settled.

use serde::Serialize;

use super::Site;
use crate::class::marking::Disagreement;
use crate::class::marks::entry::{Item, Value};
use crate::report::pages::in_url;

#[derive(Serialize)]
pub struct Listed {
    /// Whose mark it is, and on what.
    subject: String,
    sides: Vec<String>,
    /// From the first page.
    link: String,
}

impl Site {
    /// For the terminal. `url` is the first page's.
    pub fn disagreements_as_text(&self, url: &str) -> Vec<String> {
        let line = |Listed { subject, sides, link }| {
            let sides = sides.join("; ");
            format!("{subject} is disputed ({sides}): {url}{link}")
        };
        self.disagreements().into_iter().map(line).collect()
    }

    pub(super) fn disagreements(&self) -> Vec<Listed> {
        let side = |(by, value): &(String, Value)| {
            let by = if by.is_empty() { "Somebody" } else { by };
            format!("{by}: {}", value.with_text(self.mask.text(value.text())))
        };
        let listed = |disagreement: Disagreement| {
            let (subject, link) = match disagreement.record {
                Some(at) => self.of_submission(&disagreement, at),
                None => self.of_class(&disagreement.item),
            };
            let sides = disagreement.sides.iter().map(side).collect();
            Listed { subject, sides, link }
        };
        self.marking.disagreements().into_iter().map(listed).collect()
    }

    /// The subject and the link, as is `of_class`.
    fn of_submission(
        &self,
        Disagreement { item, place, .. }: &Disagreement,
        at: usize,
    ) -> (String, String) {
        let (what, anchor) = match (item, place) {
            (_, Some(place)) => {
                let mut files = self.marking.sources(at).iter();
                let file = files.position(|file| file.path == place.file);
                let (path, line) = (self.mask.text(&place.file), place.line);
                let anchor = file.map(|file| format!("L{file}-{line}"));
                (format!("{path}:{line}"), anchor.unwrap_or("strays".into()))
            }
            (Item::Criterion(id), _) if !id.is_empty() => {
                (format!("`{id}`"), format!("criterion-{}", in_url(id)))
            }
            _ => ("the comment on the whole".into(), "criterion-".into()),
        };
        let who = self.who(at);
        let link = format!("submission?n={}#{anchor}", who.number);
        (format!("{}, {what}", who.name), link)
    }

    fn of_class(&self, item: &Item) -> (String, String) {
        let (subject, link) = match item {
            Item::Words(id) => {
                let mut rows = self.marking.rows.iter();
                let user = rows.position(|row| row.comments.contains(id));
                let link = user.map(|at| format!("submission?n={}", at + 1));
                let page = link.unwrap_or("comments".into());
                ("A comment's wording", format!("{page}#words-{id}"))
            }
            Item::Cause(key) => ("A cause", format!("causes#cause-{key}")),
            _ => ("A test", "causes#disputes".into()),
        };
        (subject.into(), link)
    }
}
