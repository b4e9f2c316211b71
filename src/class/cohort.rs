//! Who is in a class, and what each has handed in.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use itertools::Itertools;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::address::Address;
use super::download::item::Part;
use crate::assignment::Locale;
use crate::grade::Punctuality;
use crate::support::linked;
use crate::support::message::Message;
use crate::support::moment::Moment;

/// A download is tried against them in this order.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Display,
    VariantArray,
    Serialize,
    Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Platform {
    Gradescope,
    Moodle,
    Blackboard,
    Brightspace,
    #[strum(to_string = "A+")]
    Aplus,
    /// Late in the list, since many names fit its pattern.
    Canvas,
    /// A folder of folders, zips or clones; or a roster.
    #[default]
    #[strum(to_string = "a folder of uploads")]
    Plain,
}

#[derive(Clone, Debug, Default)]
pub struct Student {
    pub id: String,
    /// Whose id it is. One platform's ids mean nothing to another.
    pub id_of: Platform,
    pub name: String,
    pub email: String,
    /// A student number or a login that the download gives beside its own id.
    pub number: Option<String>,
    /// Their numbers, logins and addresses in the gradebook.
    pub aliases: Vec<String>,
    /// Whether the gradebook has been seen to have this id and this name.
    pub is_confirmed: bool,
    pub address: Option<Address>,
    /// The language that they chose for their feedback.
    pub locale: Option<Locale>,
    /// An extension.
    pub deadline: Option<Moment>,
}

#[derive(Clone, Default)]
pub struct Attempt {
    /// The ids of those who share it.
    pub by: Vec<String>,
    pub parts: Vec<Part>,
    /// The folder in it that a roster points at, with a `/` at its end.
    pub within: String,
    pub commit: Option<String>,
    pub submitted: Option<Moment>,
    pub said: Punctuality,
    /// The deadlines that its platform gives, of which the latest counts.
    /// `None` stands for the course's.
    pub deadlines: Vec<Option<Moment>>,
    /// Where its due date may be either its own or the course's: the dates that
    /// at least as many students have.
    pub likely_course_dates: Option<Vec<Moment>>,
    /// Whether a roster's `path` names it.
    pub is_chosen: bool,
    /// Whether it is one of several that a roster's group has handed in.
    pub has_rivals: bool,
    /// Why it cannot be graded, through no fault of the students.
    pub obstacle: Option<String>,
    /// Where the platform has saved what was typed into its own text box. Only
    /// the web pages in them are read.
    pub text_boxes: Vec<Part>,
    pub remarks: Vec<Message>,
    /// Why a person must confirm that this is the one to grade.
    pub doubts: Vec<Message>,
}

#[derive(Default)]
pub struct Cohort {
    pub platform: Platform,
    /// By id.
    pub students: BTreeMap<String, Student>,
    /// Each student's come oldest first.
    pub attempts: Vec<Attempt>,
    /// For the teacher.
    pub notices: Vec<String>,
}

/// Students who have an attempt in common, however indirectly. They are graded
/// together, and never compared with each other.
#[derive(Default)]
pub struct Party<'a> {
    pub students: Vec<&'a Student>,
    pub attempts: Vec<&'a Attempt>,
}

impl Cohort {
    pub fn new(platform: Platform) -> Cohort {
        Cohort { platform, ..Cohort::default() }
    }

    /// The student with this id, who is added if new.
    pub fn enrol(&mut self, id: &str, name: &str) -> &mut Student {
        let new = || Student {
            id: id.to_owned(),
            id_of: self.platform,
            ..Student::default()
        };
        let student = self.students.entry(id.to_owned()).or_insert_with(new);
        if !name.is_empty() {
            student.name = name.to_owned();
        }
        student
    }

    /// `wanted`, or that with a number after it if somebody has it.
    pub fn free_id(&self, wanted: &str) -> String {
        let numbered = (2..).map(|number| format!("{wanted}-{number}"));
        let mut ids = [wanted.to_owned()].into_iter().chain(numbered);
        ids.find(|it| !self.students.contains_key(it)).unwrap_or_default()
    }

    /// By the times that the platform gives, which all have a zone.
    pub fn put_attempts_in_order(&mut self) {
        self.attempts.sort_by_key(|attempt| {
            attempt.submitted.as_ref()?.resolve(&TimeZone::UTC).ok()
        });
    }

    pub fn students_with_uploads(&self) -> Vec<&Student> {
        let ids: BTreeSet<&String> =
            self.attempts.iter().flat_map(|it| &it.by).collect();
        ids.into_iter().filter_map(|id| self.students.get(id)).collect()
    }

    pub fn party_ids(&self) -> Vec<Vec<&String>> {
        self.parties()
            .iter()
            .map(|it| it.students.iter().map(|party| &party.id).collect())
            .collect()
    }

    /// In order of their first ids, so that every machine numbers them alike.
    pub fn parties(&self) -> Vec<Party<'_>> {
        let places: BTreeMap<_, usize> =
            self.students.keys().zip(0..).collect();
        let place = |id: &String| places.get(id).copied();
        let links = self.attempts.iter().flat_map(|attempt| {
            attempt.by.iter().filter_map(place).tuple_windows()
        });
        let firsts = linked::firsts(places.len(), links);
        let mut parties: BTreeMap<usize, Party> = BTreeMap::new();
        for (student, &first) in self.students.values().zip(&firsts) {
            parties.entry(first).or_default().students.push(student);
        }
        for attempt in &self.attempts {
            if let Some(at) = attempt.by.iter().find_map(place) {
                parties.entry(firsts[at]).or_default().attempts.push(attempt);
            }
        }
        parties.into_values().collect()
    }
}

impl Student {
    /// Downloads, rosters and gradebooks each write a name in their own way:
    /// `One, Student` is `onestudent`. With only an id, any name may be right.
    pub fn may_be_called(&self, name: &str) -> bool {
        let letters = |name: &str| {
            let mut letters: Vec<u8> =
                name.bytes().filter(u8::is_ascii_alphanumeric).collect();
            letters.make_ascii_lowercase();
            letters.sort_unstable();
            letters
        };
        self.name.is_empty()
            || self.name == self.id
            || name == self.id
            || letters(name) == letters(&self.name)
    }

    /// False for a folder's name, and for what may be a Moodle group's.
    pub fn is_from_a_platform(&self) -> bool {
        self.is_confirmed
            || !matches!(self.id_of, Platform::Plain | Platform::Moodle)
    }
}

impl fmt::Display for Student {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.name.is_empty() || self.name == self.id {
            true => out.write_str(&self.id),
            false => write!(out, "{} ({})", self.id, self.name),
        }
    }
}
