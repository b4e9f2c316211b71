//! Writes what the teacher and the students get of a class's results.

use std::io::{Cursor, Write};
use std::path::Path;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::class::class_page;
use super::similarity::{found, similarity_page};
use super::student::{Reports, brief, note};
use super::{Format, Report, Words};
use crate::assignment::{Locale, Rubric, Sheet};
use crate::class::feedback::{FOLDER, Feedback};
use crate::class::marking::Marking;
use crate::class::out::{FEEDBACK, GRADES, INDEX, SIMILARITY, SIMILARITY_PAGE};
use crate::class::publish::{
    self, Delivery, Files, FinishedClass, Summary, Writer, ZipEntry,
};
use crate::class::results::Setting;
use crate::class::spreadsheet::{Dialect, as_text};
use crate::class::{ClassError, Publishing, Standing, State};
use crate::similarity::{Comparison, Pair};
use crate::support::save;
use crate::support::text::{count, printable};

type Result<T> = std::result::Result<T, ClassError>;

const IN_MEMORY: &str = "memory can be written to, and the names differ";

pub struct ResultFiles<'a> {
    out: &'a Path,
    sheet: &'a Sheet,
    rubric: &'a Rubric,
    reports: Reports<'a>,
    /// For the teacher.
    words: Words,
    zip: ZipWriter<Cursor<Vec<u8>>>,
    zipped: usize,
}

pub fn publish_marked(
    marking: &Marking,
    publishing: Publishing,
    with_provisional: bool,
) -> Result<Summary> {
    let Marking { out, sheet, results, .. } = marking;
    let files =
        ResultFiles::new(out, sheet, marking.rubric(), &results.setting);
    publish::marked(marking, publishing, with_provisional, files)
}

impl<'a> ResultFiles<'a> {
    pub fn new(
        out: &'a Path,
        sheet: &'a Sheet,
        rubric: &'a Rubric,
        setting: &'a Setting,
    ) -> ResultFiles<'a> {
        ResultFiles {
            out,
            sheet,
            rubric,
            reports: Reports::new(sheet, setting),
            words: Words::new(&Locale::default(), &setting.translations),
            zip: ZipWriter::new(Cursor::new(Vec::new())),
            zipped: 0,
        }
    }

    fn add_to_zip(&mut self, entry: ZipEntry, report: &Report) {
        let (path, text) = match entry {
            ZipEntry::Text(path) => (path, report.letter()),
            ZipEntry::Page(path) => (path, report.render(Format::Html)),
        };
        self.zip
            .start_file(path, SimpleFileOptions::default())
            .expect(IN_MEMORY);
        self.zip.write_all(text.as_bytes()).expect(IN_MEMORY);
        self.zipped += 1;
    }
}

impl Writer for ResultFiles<'_> {
    fn student(
        &mut self,
        standing: &mut Standing,
        feedback: &Feedback,
        delivery: Delivery,
    ) -> Result<()> {
        let mut report = self.reports.report(&standing.student, feedback);
        for (ending, format) in [("html", Format::Html), ("json", Format::Json)]
        {
            let name = format!("{}.{ending}", standing.file_stem);
            save::file(
                &self.out.join(FOLDER).join(name),
                report.render(format),
            )?;
        }
        let criteria = feedback.criteria.iter();
        standing.marks =
            criteria.map(|mark| brief(mark, &self.words)).collect();
        standing.note = note(&standing.student, feedback, &self.words);
        if delivery.needs_letter {
            standing.letter = report.letter_in_html();
        }
        // A platform may show one member's file to the whole group.
        let is_group = feedback.record.students.len() > 1;
        if let Some(member) = report.student.as_mut().filter(|_| is_group) {
            (member.id, member.name) = Default::default();
        }
        if let Some(entry) = delivery.in_zip {
            self.add_to_zip(entry, &report);
        }
        Ok(())
    }

    fn class(self, class: &FinishedClass) -> Result<Files> {
        let mut files =
            save_similarity(self.out, self.sheet, &class.comparison)?;
        if let Some(name) = &class.form {
            let about = match class.overview.statuses().get(&State::Provisional)
            {
                Some(_) => {
                    "what awaits you; fill it in, or use `gridjudge mark`"
                }
                None => "nothing awaits you; add a row to override a criterion",
            };
            files.insert(name.clone(), about.into());
        }
        let mut save = |name: &str, bytes: &[u8], about: &str| {
            files.insert(name.into(), printable(about));
            save::file(&self.out.join(name), bytes)
        };
        let table = class.overview.table(self.rubric);
        save(GRADES, &table, "a row for each student")?;
        for (name, filled) in &class.imports {
            let grades = count(filled.grades, "grade");
            let about =
                format!("{grades}, to import into {}", filled.destination);
            save(name, &filled.bytes, &about)?;
        }
        if let Some((platform, action)) = class.zip {
            let zip = self.zip.finish().expect(IN_MEMORY).into_inner();
            let zipped = count(self.zipped, "file");
            save(
                FEEDBACK,
                &zip,
                &format!("{zipped}, for {platform}'s “{action}”"),
            )?;
        }
        let page = class_page(self.sheet, class);
        let about = "the class at a glance, and each student's page";
        save(INDEX, page.as_bytes(), about)?;
        Ok(files)
    }
}

pub fn save_similarity(
    out: &Path,
    sheet: &Sheet,
    comparison: &Comparison,
) -> Result<Files> {
    let id = |work: usize| as_text(&comparison.works[work].id);
    let header = ["a", "b", "score", "exercise"].map(String::from);
    let row = |&Pair { a, b, score }: &Pair| {
        [
            id(a),
            id(b),
            format!("{score:.3}"),
            as_text(comparison.works[a].exercise.as_str()),
        ]
    };
    let rows = [header].into_iter().chain(comparison.pairs.iter().map(row));
    let columns = if sheet.alone().is_some() { 3 } else { 4 };
    let table = Dialect::PLAIN.write(rows.map(|row| row[..columns].to_vec()));
    save::file(&out.join(SIMILARITY), table)?;
    let page = similarity_page(&sheet.name, comparison);
    save::file(&out.join(SIMILARITY_PAGE), page)?;
    Ok(Files::from([
        (SIMILARITY.into(), "the most alike pairs, highest first".into()),
        (SIMILARITY_PAGE.into(), found(comparison)),
    ]))
}
