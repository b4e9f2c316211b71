//! A failure here means that the stored format has changed.

use serde_json::{Value, json};

use super::numbered::Unreadable;
use super::stored::*;

fn every_field(name: &str) -> Value {
    let folder = env!("CARGO_MANIFEST_DIR");
    let path = format!("{folder}/fixtures/stored/every-field/{name}.json");
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

fn assert_kept(stored: &Value, read_and_write: fn(&[u8]) -> Option<Vec<u8>>) {
    let written = read_and_write(stored.to_string().as_bytes()).unwrap();
    assert_eq!(&serde_json::from_slice::<Value>(&written).unwrap(), stored);
}

#[test]
fn every_field_and_variant_is_written_as_it_was_read() {
    assert_kept(&every_field("shard"), |bytes| {
        Some(write_shard(&read_shard(bytes).ok()?))
    });
    assert_kept(&every_field("publishing"), |bytes| {
        write_publishing(read_publishing(bytes)?)
    });
    let mut run = every_field("run");
    for wording in ["tests", "games"] {
        run["judgement"]["wording"] = wording.into();
        assert_kept(&run, |bytes| Some(write_run(&read_run(bytes)?)));
    }
}

#[test]
fn a_shard_of_format_2_becomes_one_of_one_exercise() {
    let old = read_shard(every_field("shard-2").to_string().as_bytes());
    let written = write_shard(&old.ok().unwrap());
    assert_eq!(
        serde_json::from_slice::<Value>(&written).unwrap(),
        every_field("shard")
    );
}

#[test]
fn a_later_format_is_told_from_damage_and_never_read() {
    let later = |name| {
        let mut stored = every_field(name);
        stored["format"] = 99.into();
        stored.to_string().into_bytes()
    };
    for bytes in [later("shard"), br#"{"other":1,"format":99}"#.into()] {
        assert!(matches!(read_shard(&bytes), Err(Unreadable::LaterFormat)));
    }
    let damaged = read_shard(br#"{"format":2}"#);
    assert!(matches!(damaged, Err(Unreadable::Damaged(_))));
    assert!(read_run(&later("run")).is_none());
    assert!(read_publishing(&later("publishing")).is_none());
}

#[test]
fn only_a_run_that_may_be_of_format_1_has_its_sentences_parted() {
    let mut run = every_field("run");
    let mut failed = run["assessments"]["b"].clone();
    failed["evidence"][0]["message"] = "It is wrong. It fails one.".into();
    run["assessments"]["transcripts"] = failed;
    let message = |run: &Value| {
        let read = read_run(run.to_string().as_bytes()).unwrap();
        json!(read.assessments["transcripts"].evidence[0].message)
    };
    assert_eq!(message(&run), "It is wrong. It fails one.");
    run.as_object_mut().unwrap().remove("format");
    assert_eq!(
        message(&run),
        json!({
            "id": "fails-transcript", "finding": "It is wrong.", "name": "one",
        })
    );
}
