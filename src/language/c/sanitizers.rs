//! Builds with the sanitizers, and proves that they work on this machine.

use std::fs;
use std::sync::OnceLock;
use std::time::Duration;

use super::build_folder::{BuildFolder, LEAK_GATE};
use super::prelude::Purpose;
use crate::language::compiler::Compiler;
use crate::language::error::Result;
use crate::language::runtimes;
use crate::language::sanitizers::{Alarm, Kind, Proof, Sanitized};
use crate::language::toolchain::Health;
use crate::process::program::{Program, Trust};
use crate::process::{
    Limits, MachineFault, ProcessError, Screen, Session, sandbox,
};
use crate::support::save::made_executable;
use crate::support::scratch::{self, ScratchError};

/// Without `-no-pie`, ASan fails to start on kernels with wide address
/// randomisation. Warnings come from the plain build alone.
const FLAGS: [&str; 5] = [
    "-g1",
    "-w",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-no-pie",
];

/// Leaks with no argument, and writes out of bounds with one.
const CANARY: &str = "\
#include <stdlib.h>
int* volatile kept;
int main(int count, char**) {
    for (int i = 0; i < 9; ++i) kept = (int*)malloc(2 * sizeof(int));
    kept[count] = 0;
}
";

/// Tries the sanitizers on known faults, with this compiler and in this
/// sandbox: broken ones would pass every program. A run has one compiler,
/// so this is done once.
pub fn proof(compiler: &Compiler, trust: Trust) -> Result<Proof> {
    static PROOF: OnceLock<Proof> = OnceLock::new();
    if let Some(&proof) = PROOF.get() {
        return Ok(proof);
    }
    let folder = scratch::folder()?;
    fs::write(folder.path().join("canary.cpp"), [LEAK_GATE.1, CANARY].concat())
        .map_err(ScratchError)?;
    let arguments = [&FLAGS[..], &["canary.cpp", "-o", "canary.exe"]].concat();
    let mut proof = Proof::default();
    if compiler.run(folder.path(), &arguments)?.is_ok {
        let path = made_executable(&folder.path().join("canary.exe"))?;
        let canary = Program::submitted(&path, trust, runtimes())
            .also_reading(&sandbox::libraries_of(compiler.path(), runtimes()));
        proof.finds_errors =
            alarm_raised_by(&canary, &["x"])? == Some(Kind::Error);
        proof.finds_leaks = proof.finds_errors
            && alarm_raised_by(&canary, &[])? == Some(Kind::Leak);
    }
    Ok(*PROOF.get_or_init(|| proof))
}

fn alarm_raised_by(
    canary: &Program,
    arguments: &[&str],
) -> Result<Option<Kind>> {
    let time = Duration::from_secs(20);
    let proof = Proof { finds_errors: true, finds_leaks: true };
    let program = canary.clone().with_arguments(arguments);
    let run = Sanitized { program, proof }
        .program(false)
        .prepare(Screen::Pipe, time)?;
    let limits = Limits { time, memory: 1 << 30, output: 1 << 20 };
    let heard = match Session::run(&run.launch, limits) {
        Err(ProcessError::Machine(MachineFault::Ulimit(_))) => return Ok(None),
        heard => heard?,
    };
    Ok(Alarm::read(&String::from_utf8_lossy(&heard.output.stderr))
        .map(|alarm| alarm.kind))
}

/// `flags` and `units` are those of the plain build.
pub fn build(
    folder: &BuildFolder,
    flags: &[String],
    units: &[String],
) -> Result<(Option<Sanitized>, Proof)> {
    let flags = [flags, &FLAGS.map(String::from)].concat();
    let units = [units, &[LEAK_GATE.0.into()]].concat();
    let (proof, product) = rayon::join(
        || proof(&folder.compiler, folder.trust),
        || folder.link(&flags, &units, Purpose::Study),
    );
    let proof = proof?;
    let path = if proof.finds_errors { product?.program } else { None };
    let program = path.map(|path| {
        folder.ready(Program::submitted(&path, folder.trust, runtimes()))
    });
    Ok((program.map(|program| Sanitized { program, proof }), proof))
}

pub fn health(proof: Proof) -> Health {
    match proof {
        Proof { finds_leaks: true, .. } => {
            Health::Fine("a known overflow and a known leak were caught".into())
        }
        Proof { finds_errors: true, .. } => Health::Limited(
            "a known leak was missed, so leak checks are skipped. They need \
             ptrace and /proc, and do not work under a debugger"
                .into(),
        ),
        _ => Health::Limited(
            "they do not work, so memory checks are skipped. Install your \
             compiler's libasan and libubsan, and remove any `ulimit -v`"
                .into(),
        ),
    }
}
