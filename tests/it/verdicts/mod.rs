//! With default settings, no verdict is wrong, no file is damaged and no hidden
//! test is shown.

mod doubts;
mod format_1;
mod hidden;
mod inputs;
mod skipping;
mod teachers_files;
mod tools;
mod truth;
mod unseen;

use std::os::unix::fs::PermissionsExt;

use serde_json::Value;

use crate::support::{Folder, c_program, report};

/// The assignment `a` as `gridjudge new` writes it, with no reference. Each
/// test is a folder and a name, an input and an output.
fn task(tests: &[(&str, &str, &str)]) -> Folder {
    let desk = Folder::new();
    desk.run("gridjudge new a --reference -- true");
    desk.run(r"sed -i '/^\[reference]/d; /^command/d' a/assignment.toml");
    tests.iter().fold(desk, |desk, (name, input, output)| {
        let text = format!(
            "# gridjudge transcript, format 2\n\
             @input\n{input}\n@output\n{output}\n"
        );
        desk.with(&format!("a/{name}.txt"), text)
    })
}

/// A C program that reads `n`, and prints this.
fn printing(value: &str) -> String {
    c_program(&format!("int n; scanf(\"%d\", &n); printf(\"%d\\n\", {value});"))
}

impl Folder {
    fn with_script(self, name: &str, text: &str) -> Folder {
        let desk = self.with(name, format!("#!/bin/sh\n{text}\n"));
        let mode = std::fs::Permissions::from_mode(0o755);
        std::fs::set_permissions(desk.at(name), mode).unwrap();
        desk
    }

    /// Adds a line to a table of the assignment `a`.
    fn set(self, table: &str, line: &str) -> Folder {
        let heading = format!("\n[{table}]\n");
        self.edited(
            "a/assignment.toml",
            &heading,
            &format!("{heading}{line}\n"),
        )
    }

    /// Adds one that costs a point to the assignment `a`.
    fn with_criterion(self, id: &str) -> Folder {
        let more = format!("[[rubric.criteria]]\nid = '{id}'\ndeduction = 1\n");
        let settings = self.read("a/assignment.toml") + &more;
        self.with("a/assignment.toml", settings)
    }

    #[track_caller]
    fn run(&self, line: &str) {
        self.shell(line).assert().success();
    }

    fn checked(&self, rest: &str) -> Value {
        report(&mut self.command(&format!("check a/ --format json {rest}")))
    }
}
