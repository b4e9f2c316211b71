//! Recognises code that a later Java than this machine's may take.

use super::jdk::Jdk;
use super::unit::Unit;
use crate::language::compiler::Step;
use crate::language::messages::ToolDoubt;
use crate::support::message::Message;

/// The latest whose additions are known here.
const NEWEST: u32 = 25;
/// What an older javac says of them.
const COMPLAINTS: [&str; 9] = [
    "preview feature",
    "not supported in -source",
    "variable IO\n",
    "method getFirst()",
    "method getLast()",
    "method removeFirst()",
    "method removeLast()",
    "method reversed()",
    "method toList()",
];
const SYNTAX_ERRORS: [&str; 2] = [" expected\n", "illegal start of"];

pub fn doubt(jdk: &Jdk, own: &[Unit], compiled: &Step) -> Option<Message> {
    let says =
        |signs: &[&str]| signs.iter().any(|sign| compiled.log.contains(sign));
    let main = own.first().and_then(|unit| unit.main.as_ref());
    let looks_newer = match compiled.is_ok {
        true => main.is_some_and(|main| !main.is_classic),
        false => {
            // The parser here knows most of the newer syntax.
            let is_well_formed = own.iter().all(|unit| !unit.has_syntax_error);
            says(&COMPLAINTS)
                || says(&SYNTAX_ERRORS) && is_well_formed
                || own
                    .iter()
                    .any(|unit| unit.file.text.contains("import module "))
        }
    };
    let release = looks_newer.then(|| jdk.release())?;
    let version = &release.filter(|number| *number < NEWEST)?.to_string();
    Some(ToolDoubt::MayNeedNewer { language: "Java", version }.into())
}
