//! Reads what a person has decided, and finds whose it is.

mod file;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use file::FILE;

use super::cohort::Student;
use super::results::Record;
use super::sheet::{Row, Sheet, as_text, number, without_zeros};
use super::{ClassError, naming};
use crate::assignment::{Criterion, Points, Rubric};
use crate::error::Result;
use crate::grade::Decision;
use crate::text::quote;
use crate::upload::SourceFile;

const FORMAT: &str = "1";
const COLUMNS: [&str; 9] = [
    "id",
    "name",
    "criterion",
    "up_to",
    "deduction",
    "comment",
    "evidence",
    "upload",
    "format",
];

/// The rows that have something typed in them.
#[derive(Default)]
pub struct Marks {
    pub path: PathBuf,
    rows: Vec<Typed>,
}

pub struct Typed {
    line: u64,
    id: String,
    name: String,
    /// Empty for a comment on the whole.
    pub criterion: String,
    pub decision: Decision,
    /// The [`stamp`] of the sources that it was typed for, if it says.
    pub upload: String,
    cells: Cells,
}

type ByRecord<'a> = BTreeMap<usize, Vec<&'a Typed>>;

/// In the order of `COLUMNS`.
type Cells = [String; COLUMNS.len()];

/// Names a version of a solution, in a way that no spreadsheet alters.
pub fn stamp(sources: &[SourceFile]) -> String {
    let mut texts: Vec<&str> = sources.iter().map(|it| &it.text[..]).collect();
    texts.sort_unstable();
    format!("u{}", &blake3::hash(texts.join("\0").as_bytes()).to_hex()[..8])
}

impl Marks {
    pub fn read(path: &Path, rubric: &Rubric) -> Result<Marks> {
        let sheet = read_sheet(path)?;
        let is_typed = |row: &&Row| {
            ["deduction", "comment"]
                .iter()
                .any(|it| !row.at(sheet.column(it)).is_empty())
        };
        let rows = sheet.rows.iter().filter(is_typed).map(|row| {
            Typed::read(&sheet, row, rubric).map_err(|it| sheet.error(row, it))
        });
        Ok(Marks {
            path: path.to_owned(),
            rows: rows.collect::<Result<_, _>>()?,
        })
    }

    /// A mark for any member of a group is the group's. Also returns
    /// a notice of the marks that are nobody's.
    pub(super) fn assign(
        &self,
        records: &[Record],
    ) -> Result<(ByRecord<'_>, Option<String>)> {
        let students: Vec<_> = records
            .iter()
            .enumerate()
            .flat_map(|(at, it)| it.students.iter().map(move |it| (at, it)))
            .collect();
        let (mut assigned, mut unknown) = (ByRecord::new(), Vec::new());
        for typed in &self.rows {
            let Some(record) = owner(&typed.id, &typed.name, &students) else {
                unknown.push(format!("{} on line {}", typed.id, typed.line));
                continue;
            };
            let others = assigned.entry(record).or_default();
            let differs = |it: &&&Typed| {
                it.criterion == typed.criterion
                    && it
                        .decision
                        .deduction
                        .zip(typed.decision.deduction)
                        .is_some_and(|(one, other)| one != other)
            };
            if let Some(other) = others.iter().find(differs) {
                let problem = format!(
                    "line {} gives this submission another deduction for `{}`. \
                     Keep one of them",
                    other.line, typed.criterion
                );
                return Err(ClassError::Line {
                    path: self.path.clone(),
                    line: typed.line,
                    problem,
                }
                .into());
            }
            others.push(typed);
        }
        Ok((
            assigned,
            naming(
                "These marks are for nobody in the class, and were not used",
                unknown,
            ),
        ))
    }
}

fn read_sheet(path: &Path) -> Result<Sheet> {
    let sheet = Sheet::read(path)?;
    ["id", "criterion", "deduction"]
        .iter()
        .try_for_each(|it| sheet.required(it).map(drop))?;
    Ok(sheet)
}

fn cells_of(sheet: &Sheet, row: &Row) -> Cells {
    COLUMNS.map(|it| as_text(row.at(sheet.column(it))))
}

/// A spreadsheet drops an id's leading zeros, or rounds a long one to
/// `1.2E+17`.
fn owner(
    id: &str,
    name: &str,
    students: &[(usize, &Student)],
) -> Option<usize> {
    let is_same = |it: &Student| without_zeros(&it.id) == without_zeros(id);
    let is_rounded = id.contains("E+");
    let tests: [&dyn Fn(&Student) -> bool; 4] = [
        &|it| (is_same(it) || is_rounded) && it.name == name,
        &|it| it.id == id,
        &is_same,
        // An encoding may have lost the letters, but not their number.
        &|it| {
            id.contains('?')
                && it.id.replace(|it: char| !it.is_ascii(), "?") == id
        },
    ];
    tests.iter().find_map(|fits| {
        match students.iter().filter(|it| fits(it.1)).collect::<Vec<_>>()[..] {
            [(record, _)] => Some(*record),
            _ => None,
        }
    })
}

impl Typed {
    fn read(
        sheet: &Sheet,
        row: &Row,
        rubric: &Rubric,
    ) -> Result<Typed, String> {
        let cell = |name| row.at(sheet.column(name));
        if number(cell("format")).is_some_and(|it| Some(it) > number(FORMAT)) {
            return Err(
                "these marks are of a later format. Use a newer gridjudge"
                    .into(),
            );
        }
        let unpriced = Criterion::unpriced_lateness(rubric);
        let all: Vec<&Criterion> = rubric.criteria().chain(&unpriced).collect();
        let criterion =
            all.iter().find(|it| it.id.eq_ignore_ascii_case(cell("criterion")));
        let deduction = match (criterion, cell("deduction")) {
            (Some(_), "") => None,
            (None, "") if cell("criterion").is_empty() => None,
            (Some(criterion), typed) => Some(deduction(
                typed,
                if criterion.is_gate { rubric.points } else { criterion.up_to },
            )?),
            (None, _) => {
                let ids: Vec<&str> = all.iter().map(|it| &it.id[..]).collect();
                return Err(format!(
                    "`{}` is not a criterion. Write one of {}",
                    cell("criterion"),
                    ids.join(", ")
                ));
            }
        };
        Ok(Typed {
            line: row.line,
            id: cell("id").into(),
            name: cell("name").into(),
            criterion: criterion.map_or(String::new(), |it| it.id.clone()),
            decision: Decision {
                deduction,
                comment: crate::text::printable(
                    &cell("comment").replace("\r\n", "\n"),
                ),
            },
            upload: cell("upload").into(),
            cells: cells_of(sheet, row),
        })
    }
}

fn deduction(typed: &str, most: Points) -> Result<Points, String> {
    let points = number(typed)
        .and_then(|it| Points::try_from(it).ok())
        .filter(|it| *it <= most);
    points.ok_or_else(|| {
        format!(
            "{} is not a deduction from 0 to {most}. Write the points to take \
             off, with no sign; 0 takes none",
            quote(typed)
        )
    })
}
