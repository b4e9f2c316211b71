//! A hint is for the marker, until they take points for it.

use super::{desk, with_criterion};
use crate::support::{Folder, stdout};

const UNTIDY: &str = "#include <stdio.h>\n// TODO: greet\n\
    int main() {\n    puts(\"Hello\");\n}\n";
const HINT: &str = "This comment still says TODO";

fn untidy() -> Folder {
    let desk = with_criterion(desk(), "{ id = 'readability', up_to = 2 }");
    ["unmarked", "free", "charged"]
        .iter()
        .fold(desk, |desk, id| desk.with(&format!("up/{id}/hello.cpp"), UNTIDY))
}

#[test]
fn a_hint_reaches_only_the_student_who_loses_points_for_it() {
    let marks = "id,criterion,deduction,comment\nfree,readability,0,Fine\n\
        charged,readability,1,\n";
    let desk = untidy().with("m.csv", marks);
    desk.class("up --marks m.csv").success();
    for id in ["unmarked", "free", "charged"] {
        for form in ["html", "json"] {
            let text = desk.read(&format!("out/students/{id}.{form}"));
            assert_eq!(text.contains(HINT), id == "charged", "{id}.{form}");
        }
    }
    assert!(desk.read("out/marks.csv").contains(HINT));
}

#[test]
fn only_the_formats_for_the_staff_have_hints_before_marking() {
    let desk = untidy();
    let has_hint = |format: &&str| {
        let line = format!("grade hello up/free --format {format}");
        stdout(&mut desk.command(&line)).contains(HINT)
    };
    let all = "text json html gradescope aplus autolab github gitlab";
    let with_hint: Vec<_> = all.split(' ').filter(has_hint).collect();
    assert_eq!(with_hint, ["text", "json"]);
}
