//! The `[rubric]` of `assignment.toml`.

mod sheet;

use std::collections::BTreeMap;
use std::num::{NonZeroU32, NonZeroUsize};

use serde::Deserialize;
use serde::de::IntoDeserializer;
use toml::Spanned;

pub use sheet::OwnRubric;

use super::SourceRule::{FunctionLength, UsesClass, UsesEnum};
use super::demands::Features;
use super::messages::Title;
use super::{Demands, ExerciseName, Points, Rule};

use crate::support::message::Message;
use crate::support::moment::{Moment, Zone};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rubric {
    pub points: Points,
    #[serde(default)]
    pub attempt: AttemptPolicy,
    /// The most that the criteria of each part can take off.
    #[serde(default)]
    pub parts: BTreeMap<String, Spanned<Points>>,
    criteria: Vec<Spanned<Checked>>,
    #[serde(default)]
    pub functions: Vec<Function>,
    #[serde(default)]
    pub rules: Rules,
    #[serde(default)]
    pub late: Late,
    /// Its exercise, if it is a part of a sheet.
    #[serde(skip)]
    pub exercise: ExerciseName,
    /// What it is made of, if it is a sheet's.
    #[serde(skip)]
    joined: Option<Box<sheet::Joined>>,
}

/// Which of a student's attempts is graded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AttemptPolicy {
    #[default]
    Latest,
    /// The latest that came by the deadline and passes every gate.
    LatestPassing,
}

/// A mistake is kept, not raised at once, so that it gets its own line.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "WrittenCriterion")]
struct Checked(Result<Criterion, String>);

impl From<WrittenCriterion> for Checked {
    fn from(written: WrittenCriterion) -> Checked {
        Checked(written.try_into())
    }
}

#[derive(Clone, Debug)]
pub struct Criterion {
    pub id: String,
    pub rule: Rule,
    pub title: Message,
    pub part: Option<String>,
    /// Failing a gate costs every point.
    pub is_gate: bool,
    /// For each offence.
    pub deduction: Points,
    pub up_to: Points,
    /// Whether it costs the share of `up_to` that its failed tests are of all,
    /// if that is more than one `deduction`.
    pub by_share: bool,
    /// Empty unless its rule is `Demands`.
    pub demands: Demands,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenCriterion {
    id: String,
    title: Option<String>,
    part: Option<String>,
    #[serde(default)]
    gate: bool,
    #[serde(default)]
    by_person: bool,
    #[serde(default)]
    by_share: bool,
    deduction: Option<Points>,
    up_to: Option<Points>,
    #[serde(default)]
    forbidden: Features,
    #[serde(default)]
    required: Features,
}

/// A function with points of its own.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Function {
    pub name: String,
    pub points: Points,
    pub memory: Option<MemoryRole>,
}

/// What a function does for the memory that the rest of the program uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MemoryRole {
    Makes,
    Frees,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Rules {
    pub columns: usize,
    pub function_lines: Option<NonZeroUsize>,
    pub commits: usize,
    pub statements: usize,
    #[serde(rename = "enum")]
    pub enum_name: String,
    #[serde(rename = "class")]
    pub class_name: String,
    pub arrays_allowed_in: Vec<String>,
    /// Values of the handout's example header, which are nobody's.
    pub placeholders: Vec<String>,
    /// For each required step, words that its commit message may have.
    pub commit_steps: BTreeMap<String, Vec<String>>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Late {
    pub deadline: Option<Moment>,
    pub time_zone: Option<Zone>,
    pub grace_minutes: u32,
    /// Each whole one of these is one offence.
    pub unit_minutes: NonZeroU32,
}

impl Default for Rules {
    fn default() -> Rules {
        Rules {
            columns: 80,
            function_lines: None,
            commits: 5,
            statements: 200,
            enum_name: String::new(),
            class_name: String::new(),
            arrays_allowed_in: Vec::new(),
            placeholders: Vec::new(),
            commit_steps: BTreeMap::new(),
        }
    }
}

impl Default for Late {
    fn default() -> Late {
        Late {
            deadline: None,
            time_zone: None,
            grace_minutes: 0,
            unit_minutes: NonZeroU32::MIN,
        }
    }
}

impl TryFrom<WrittenCriterion> for Criterion {
    type Error = String;

    fn try_from(written: WrittenCriterion) -> Result<Criterion, String> {
        let WrittenCriterion { id, gate, by_share, deduction, up_to, .. } =
            written;
        let (forbidden, required) = (written.forbidden.0, written.required.0);
        let demands = Demands { forbidden, required };
        let rule = rule_of(&id, written.by_person, &demands)?;
        let most = up_to.or(deduction);
        if gate && most.is_some() {
            let why = "a gate costs every point; remove `gate`, or the numbers";
            return Err(why.into());
        } else if !gate && most.is_none() {
            let why =
                "say what it costs: `deduction`, `up_to` or `gate = true`";
            return Err(why.into());
        }
        let up_to = most.unwrap_or_default();
        let usual = if by_share { Points::ZERO } else { up_to };
        let deduction = deduction.unwrap_or(usual);
        if deduction > up_to {
            return Err(format!("`deduction` is more than `up_to`, {up_to}"));
        }
        let title = (written.title.map(Message::Verbatim))
            .or_else(|| demands.title())
            .unwrap_or_else(|| rule.title());
        Ok(Criterion {
            id,
            rule,
            title,
            part: written.part,
            is_gate: gate,
            deduction,
            up_to,
            by_share,
            demands,
        })
    }
}

fn rule_of(
    id: &str,
    by_person: bool,
    demands: &Demands,
) -> Result<Rule, String> {
    let known: Result<Rule, serde::de::value::Error> =
        Deserialize::deserialize(id.into_deserializer());
    match (known, by_person, demands.is_empty()) {
        (_, true, true) => Ok(Rule::Own),
        (_, true, false) => Err("`forbidden` and `required` are checked \
             without a person; remove `by_person`"
            .into()),
        (Ok(rule), false, true) => Ok(rule),
        (Ok(_), false, false) => Err(format!(
            "`{id}` is built in; a criterion with `forbidden` or `required` \
             needs an id of your own"
        )),
        (Err(_), false, false) => Ok(Rule::Demands),
        (Err(error), false, true) => Err(format!(
            "{error}; a criterion of your own needs `by_person = true`, \
             `forbidden` or `required`"
        )),
    }
}

const LATE: &str = "late";

impl Criterion {
    /// A rubric may leave it to a person, so its rule does not tell.
    pub fn is_lateness(&self) -> bool {
        self.id == LATE
    }

    /// Stands in for `late` in a rubric that has none. An exercise of a sheet
    /// is never late by itself.
    pub fn unpriced_lateness(rubric: &Rubric) -> Option<Criterion> {
        let is_priced = rubric.criteria().any(Criterion::is_lateness);
        (!is_priced && rubric.exercise.is_alone()).then(|| Criterion {
            id: LATE.to_owned(),
            rule: Rule::Late,
            title: Rule::Late.title(),
            part: None,
            is_gate: false,
            deduction: Points::ZERO,
            up_to: rubric.points,
            by_share: false,
            demands: Demands::default(),
        })
    }
}

impl Rubric {
    pub fn criteria(&self) -> impl Iterator<Item = &Criterion> {
        self.criteria.iter().flat_map(|it| &it.get_ref().0)
    }

    /// What a person can mark. Lateness is always among them.
    pub fn markable(&self) -> Vec<Criterion> {
        let unpriced = Criterion::unpriced_lateness(self);
        self.criteria().cloned().chain(unpriced).collect()
    }

    /// The most that a criterion can take off.
    pub fn most_for(&self, criterion: &Criterion) -> Points {
        if !criterion.is_gate {
            return criterion.up_to;
        }
        self.of_criterion(&criterion.id).points
    }

    /// The usual titles speak of games, which only Binairo and Gomoku are.
    pub(super) fn speak_of_tests(&mut self) {
        let has_recorded_apart = self.charges_for(Rule::Transcripts);
        for it in self.criteria_mut() {
            let title = match it.rule {
                _ if it.title != it.rule.title() => continue,
                Rule::Builds => Title::ItBuilds,
                Rule::Transcripts => Title::PassesRecordedTests,
                Rule::Behaviour if has_recorded_apart => {
                    Title::PassesGeneratedTests
                }
                Rule::Behaviour => Title::PassesTests,
                _ => continue,
            };
            it.title = title.into();
        }
    }

    pub fn criterion_for(&self, rule: Rule) -> Option<&Criterion> {
        self.criteria().find(|criterion| criterion.rule == rule)
    }

    pub fn charges_for(&self, rule: Rule) -> bool {
        self.criterion_for(rule)
            .is_some_and(|it| it.is_gate || it.up_to > Points::ZERO)
    }

    pub fn has(&self, rule: Rule) -> bool {
        self.criterion_for(rule).is_some()
    }

    /// The first value that cannot be, and the byte at which it starts.
    pub(super) fn contradiction(&self) -> Option<(usize, String)> {
        let mut parts = self.parts.values();
        if let Some(part) = parts.find(|part| *part.get_ref() > self.points) {
            return Some((part.span().start, self.over_the_total()));
        }
        self.criteria.iter().enumerate().find_map(|(index, spanned)| {
            let problem = match &spanned.get_ref().0 {
                Ok(own) => self.problem(index, own)?,
                Err(problem) => problem.clone(),
            };
            Some((spanned.span().start, problem))
        })
    }

    fn problem(
        &self,
        index: usize,
        Criterion { id, rule, part, up_to, by_share, .. }: &Criterion,
    ) -> Option<String> {
        let needs = |what: &str| Some(format!("`{id}` needs {what}"));
        if self.criteria().take(index).any(|other| other.id == *id) {
            return Some(format!("`{id}` is there twice; remove one"));
        } else if *up_to > self.points {
            return Some(self.over_the_total());
        } else if let Some(part) = part
            && !self.parts.contains_key(part)
        {
            return needs(&format!("`{part}` in [rubric.parts]"));
        }
        let rules = &self.rules;
        match rule {
            Rule::Transcripts | Rule::Behaviour | Rule::UnitTests => None,
            _ if *by_share => Some(
                "`by_share` is only for `transcripts`, `behaviour` and \
                 `unit-tests`"
                    .into(),
            ),
            Rule::Source(UsesEnum) if rules.enum_name.is_empty() => {
                needs("`enum` in [rubric.rules]")
            }
            Rule::Source(FunctionLength) if rules.function_lines.is_none() => {
                needs("`function_lines` in [rubric.rules]")
            }
            Rule::Source(UsesClass) if rules.class_name.is_empty() => {
                needs("`class` in [rubric.rules]")
            }
            Rule::Functions if self.functions.is_empty() => {
                needs("`functions` in [rubric]")
            }
            _ => None,
        }
    }

    fn over_the_total(&self) -> String {
        format!("this is more than the rubric's {} points", self.points)
    }
}
