//! The files in `data`, field by field. A field with a default is one that
//! earlier releases did not write. Any other change needs a new format number.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Not;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::convert::{Convert, stored, stored_as_they_are};
use super::numbered::{self, Unreadable};
use crate::assignment::{Locale, Points, Translations};
use crate::check::{self, JudgedBy};
use crate::class::address::Address;
use crate::class::cohort::{self, Platform};
use crate::class::{self, results};
use crate::dialogue::model::{self, Cause, Diagram};
use crate::dialogue::transcript::{Setup, TestKind};
use crate::grade::{self, Cost, Status};
use crate::language::sanitizers;
use crate::process::Layers;
use crate::solution::shares::Presence;
use crate::support::message::{Field, Message};
use crate::upload;

/// Format 2 has room for only one exercise.
const FORMAT: u32 = 3;
/// Format 1 has sentences where this has messages.
const RUN_FORMAT: u32 = 2;
const PUBLISHING_FORMAT: u32 = 1;

// Single values, and what the JSON report promises never to change. A test
// holds each field and variant of these to its stored name.
stored_as_they_are! {
    bool, u32, u64, i64, usize, String, BTreeSet<String>, PathBuf, Points,
    Message, Cause, Locale, Translations, Status, Cost, JudgedBy, Platform,
    Address, Setup, TestKind, Diagram, Layers, Presence,
}

// `shard-1-of-1.json`, and the like.
stored! {
    struct Results for results::Results {
        setting: Setting,
        shard: Shard,
        notices: Vec<Message>,
        records: Vec<Record>,
    } with { format: u32 = FORMAT }

    struct Setting for results::Setting {
        identity: String,
        settings: String,
        command: Vec<String>,
        search: Search,
        sandbox: Layers,
        platform: Platform,
        exercise: Option<u64>,
        starter: Vec<SourceFile>,
        #[serde(default)] entries: BTreeSet<String>,
        #[serde(default)] locale: Locale,
        #[serde(default)] translations: Translations,
        exercises: Vec<Exercise>,
    }
    struct Exercise for results::ExerciseSetting {
        settings: String,
        compiler: Option<String>,
        #[serde(default)]
        generated: BTreeMap<String, String>,
        #[serde(default)] folder: Option<PathBuf>,
        #[serde(default)] opinions: BTreeSet<String>,
    }

    struct Record for results::Record {
        students: Vec<Student>,
        party: usize,
        outcome: Outcome,
        commit: Option<String>,
        submitted: Option<String>,
        remarks: Vec<Message>,
        #[serde(default)] doubts: Vec<Message>,
    }

    struct Student for cohort::Student {
        id: String,
        id_of: Platform,
        name: String,
        email: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        number: Option<String>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        aliases: Vec<String>,
        #[serde(default)] is_confirmed: bool,
        #[serde(default)] address: Option<Address>,
        #[serde(default)] locale: Option<Locale>,
    } without { deadline }

    struct Shard for results::Shard { number: usize, of: usize }
    struct Search for model::Search { seed: u64, effort: usize }
    struct SourceFile for upload::SourceFile { path: String, text: String }
        without { saved, bytes }
}

// Each file in `runs`.
stored! {
    struct Assessed for grade::Assessed {
        assessments: BTreeMap<String, Assessment>,
        judgement: Judgement,
        unusable: Option<Message>,
        #[serde(default, skip_serializing_if = "Presence::is_handed_in")]
        presence: Presence,
        sources: Vec<SourceFile>,
        #[serde(default)] weak_sanitizers: Option<Proof>,
        #[serde(default)] history: Vec<Commit>,
    } with { #[serde(default)] format: u32 = RUN_FORMAT }

    struct Assessment for grade::Assessment {
        status: Status,
        cost: Cost,
        evidence: Vec<Evidence>,
        is_open: bool,
        #[serde(default)] may_only_cost_more: bool,
        is_explained: bool,
    } without { decision }

    struct Evidence for grade::Evidence {
        file: Option<String>,
        line: Option<usize>,
        message: Message,
        source: Option<String>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        board: Vec<String>,
        #[serde(default, skip_serializing_if = "Not::not")] is_hidden: bool,
    } without { is_certain, is_only_for_marker }

    struct Judgement for check::Judgement {
        cases: Vec<TestResult>,
        is_complete: bool,
        findings: Vec<Finding>,
        notes: Vec<Message>,
        #[serde(default)] folder: String,
        #[serde(default, rename = "wording")] judged_by: JudgedBy,
    }

    struct TestResult for check::TestResult {
        name: String,
        is_recorded: bool,
        #[serde(default, skip_serializing_if = "TestKind::is_console")]
        kind: TestKind,
        causes: Vec<Cause>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        faults: Vec<FirstFault>,
        #[serde(default, skip_serializing_if = "Not::not")]
        awaits_person: bool,
    } without { dropped_causes }

    struct Finding for check::Finding {
        cause: Cause,
        summary: Message,
        input: Vec<String>,
        #[serde(default)] setup: Setup,
        turns: Vec<Turn>,
        expected: String,
        actual: String,
        stderr: String,
        board: Option<Diagram>,
        case: Option<String>,
        #[serde(rename = "games")] tests: usize,
        #[serde(default)] is_hidden: bool,
        #[serde(default)] is_unsteady: bool,
        location: Option<Location>,
    } without { stop, exception, has_lost_example, stack }

    struct FirstFault for check::FirstFault {
        cause: Cause, turn: usize, summary: Message,
    }
    struct Location for check::Location {
        file: String, line: usize, source: String,
    }
    struct Commit for grade::LoggedCommit {
        id: String, seconds: i64, message: String,
    }
    struct Turn for check::Turn { printed: String, board: Option<Diagram> }
    struct Proof for sanitizers::Proof { finds_errors: bool, finds_leaks: bool }
}

// `publishing.json`.
stored! {
    struct Publishing for class::Publishing {
        gradebook: Option<GradebookFile>,
        exercise_id: Option<u64>,
        exercise_points: Option<u32>,
        compare_with: Vec<PathBuf>,
        #[serde(default)] templates: Vec<String>,
        #[serde(default)] with_feedback: bool,
    } with { format: u32 = PUBLISHING_FORMAT }

    struct GradebookFile for class::GradebookFile {
        path: PathBuf,
        grade_column: Option<String>,
        time_column: Option<String>,
        points: Option<Points>,
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Outcome {
    Examined { keys: Vec<String>, lateness: Option<Assessment> },
    Missing,
    NotGraded(String),
}

impl Convert<Outcome> for results::Outcome {
    fn convert(self) -> Outcome {
        match self {
            Self::Assessed { keys, lateness } => {
                Outcome::Examined { keys, lateness: lateness.convert() }
            }
            Self::Missing => Outcome::Missing,
            Self::NotGraded(cause) => Outcome::NotGraded(cause),
        }
    }
}

impl Convert<results::Outcome> for Outcome {
    fn convert(self) -> results::Outcome {
        match self {
            Self::Examined { keys, lateness } => results::Outcome::Assessed {
                keys,
                lateness: lateness.convert(),
            },
            Self::Missing => results::Outcome::Missing,
            Self::NotGraded(cause) => results::Outcome::NotGraded(cause),
        }
    }
}

/// A sentence of format 1 is read as a message that is shown as it is.
pub fn read_shard(bytes: &[u8]) -> Result<results::Results, Unreadable> {
    let read = |bytes: &[u8]| {
        numbered::read(bytes, FORMAT, |shard: &Results| shard.format)
    };
    let shard = match numbered::format_of(bytes) {
        Some(1 | 2) => {
            read(&from_one_exercise(bytes).map_err(Unreadable::Damaged)?)
        }
        _ => read(bytes),
    };
    shard.map(Convert::convert)
}

/// Up to format 2, the one exercise's fields were the whole run's.
fn from_one_exercise(bytes: &[u8]) -> serde_json::Result<Vec<u8>> {
    let mut shard: Value = serde_json::from_slice(bytes)?;
    if let Some(Value::Object(setting)) = shard.get_mut("setting") {
        setting.insert("exercises".into(), json!([setting]));
    }
    let records = shard.get_mut("records").and_then(Value::as_array_mut);
    for record in records.into_iter().flatten() {
        if let Some(Value::Object(found)) =
            record.pointer_mut("/outcome/examined")
        {
            found.insert("keys".into(), json!([found.get("key")]));
        }
    }
    serde_json::to_vec(&shard)
}

pub fn write_shard(results: &results::Results) -> Vec<u8> {
    let shard: Results = results.clone().convert();
    serde_json::to_vec(&shard).expect("it has only string keys")
}

pub fn read_run(bytes: &[u8]) -> Option<grade::Assessed> {
    let run =
        numbered::read(bytes, RUN_FORMAT, |run: &Assessed| run.format).ok()?;
    Some(match run.format {
        // One with no number may be of either format, whatever its shard says:
        // `merge` writes the shard anew, and copies the runs as they are.
        0 | 1 => from_format_1(run).convert(),
        _ => run.convert(),
    })
}

pub fn write_run(assessed: &grade::Assessed) -> Vec<u8> {
    let run: Assessed = assessed.clone().convert();
    serde_json::to_vec(&run).expect("it has only string keys")
}

pub fn read_publishing(bytes: &[u8]) -> Option<class::Publishing> {
    let format_of = |publishing: &Publishing| publishing.format;
    numbered::read(bytes, PUBLISHING_FORMAT, format_of).ok().convert()
}

/// `None` if a path is not Unicode.
pub fn write_publishing(publishing: class::Publishing) -> Option<Vec<u8>> {
    serde_json::to_vec::<Publishing>(&publishing.convert()).ok()
}

/// A mark for a cause finds its criterion by the finding's summary, which
/// format 1 joined with the name of a failed test into one sentence.
fn from_format_1(mut run: Assessed) -> Assessed {
    let transcripts = run.assessments.get_mut("transcripts").into_iter();
    for evidence in transcripts.flat_map(|found| &mut found.evidence) {
        if let Message::Verbatim(sentence) = &evidence.message
            && let Some(sentence) = sentence.strip_suffix('.')
            && let Some((summary, test)) = sentence.rsplit_once(" It fails ")
        {
            let part = |text: &str| Field::Part(Message::Verbatim(text.into()));
            let fields = [
                ("finding".into(), part(summary)),
                ("name".into(), part(test)),
            ];
            let id = "fails-transcript".into();
            evidence.message = Message::Named { id, fields: fields.into() };
        }
    }
    run
}
