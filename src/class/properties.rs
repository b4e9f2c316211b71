use proptest::prelude::*;

use super::cohort::Student;
use super::gradebook::{Columns, Gradebook};
use super::marks::entry::Item;
use super::marks::{Forms, Intake};
use super::results::{Outcome, Record};
use super::roster::Roster;
use super::spreadsheet::{Dialect, as_text};
use crate::assignment::Assignment;
use crate::support::moment::{Moment, Zone};
use crate::support::seeded;

const HEADINGS: [&str; 7] = [
    "",
    "Title\r\nUsername,gomoku [Total Pts: 9 Score] |1\n",
    "A (B),A (C),B,Tila,Koko nimi,Max B,D\n-,-,,a,a,9,P 1\n",
    "id,criterion,deduction,comment\n",
    "id,name,path,commit,submitted_at,deadline,group\n",
    "Student,ID,SIS User ID,Section,gomoku (1)\nPoints Possible,,,,9\n",
    "Identifier,Full name,Status,Due date,Grade,Maximum grade,T,U\nP 1,",
];

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_mark_survives_print_and_parse(
        comment in "[a-z=+][a-z ,;\"ä\n]{0,20}[a-z]",
        tenths in 0..=1000_u32,
        separator in prop::sample::select(&b",;\t"[..]),
        has_bom: bool,
        has_crlf: bool,
    ) {
        let deduction = (f64::from(tenths) / 10.0).to_string();
        let rows = [
            ["id", "name", "criterion", "up_to", "deduction", "comment"],
            ["ada", "", "builds", "", &deduction, &comment],
        ];
        let dialect =
            Dialect { separator, has_bom, has_crlf, ..Dialect::PLAIN };
        let file = tempfile::NamedTempFile::new().unwrap();
        let bytes = dialect.write(rows.map(|row| row.map(as_text).to_vec()));
        std::fs::write(&file, bytes).unwrap();

        let config = Assignment::load("gomoku".as_ref()).unwrap().config;
        let rubric = config.rubric.unwrap();
        let out = tempfile::tempdir().unwrap();
        let forms = Forms::named(&[file.path().to_owned()], &rubric).unwrap();
        let ada = Student { id: "ada".into(), ..Student::default() };
        let records = [Record::new(vec![ada], 0, Outcome::Missing)];
        let intake = Intake {
            out: out.path(),
            parts: &[],
            assignment: "gomoku",
            rubric: &rubric,
            records: &records,
            shard: super::Shard::WHOLE,
            cache: &super::Cache::for_merge(out.path(), &[]),
        };
        let marks = intake.record(&forms).unwrap();
        let builds = Item::Criterion("builds".into());
        let versions = marks.of(&records[0]).versions(&builds);
        let read = versions.verdict().unwrap();
        prop_assert_eq!(read.deduction.unwrap().to_string(), deduction);
        prop_assert_eq!(&read.comment, &comment);
    }

    #[test]
    fn any_bytes_are_read_or_refused_with_the_file_s_name(
        headings in prop::sample::select(&HEADINGS[..]),
        text in "([a1 ,;\"\r\n:.ä-]|2030-03-04|late|12:00|March){0,24}",
        bytes in prop::collection::vec(any::<u8>(), 0..6),
    ) {
        let file = tempfile::NamedTempFile::new().unwrap();
        let path = file.path().to_owned();
        let bytes = [headings.as_bytes(), text.as_bytes(), &bytes].concat();
        std::fs::write(&path, bytes).unwrap();
        let config = Assignment::load("gomoku".as_ref()).unwrap().config;
        let columns = Columns::default();
        let errors = [
            Roster::read(&path, &Default::default()).err(),
            Gradebook::read(&path, "gomoku", &columns).err(),
            Forms::named(&[file.path().into()], &config.rubric.unwrap()).err(),
        ];
        for error in errors.iter().flatten() {
            prop_assert!(error.to_string().contains(path.to_str().unwrap()));
        }
        let _ = (text.parse::<Moment>(), text.parse::<Zone>());
    }
}
