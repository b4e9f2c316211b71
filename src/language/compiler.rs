//! Runs a compiler within limits.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::language::error::Result;
use crate::language::runtimes;
use crate::process::program::{Environment, Trust};
use crate::process::{
    Confinement, Exit, Launch, Limit, Limits, MachineFault, ProcessError,
    Screen, Session, Stop, sandbox,
};
use crate::support::scratch;
use crate::support::text::{escape, shorten};

const LIMITS: Limits =
    Limits { time: Duration::from_secs(60), memory: 2 << 30, output: 1 << 20 };
const LONGEST_LOG: usize = 20_000;
const STOPPED: &str = "error: the compiler was stopped at the limit of";

#[derive(Clone)]
pub struct Compiler {
    path: PathBuf,
    confinement: Option<Confinement>,
    environment: Environment,
}

/// What one run of the compiler came to.
#[derive(Clone)]
pub struct Step {
    pub is_ok: bool,
    pub status: Option<i32>,
    /// Escaped, and cut short.
    pub log: String,
}

impl Step {
    pub fn is_clean(&self) -> bool {
        self.is_ok && self.log.is_empty()
    }

    pub fn was_stopped(&self) -> bool {
        self.log.starts_with(STOPPED)
    }
}

impl Compiler {
    pub fn find(name: &str, trust: Trust) -> Option<Compiler> {
        let path = std::path::absolute(which::which(name).ok()?).ok()?;
        let confine = || {
            sandbox::build(
                &sandbox::for_compiler(&path, runtimes()),
                LIMITS.time,
            )
        };
        let mut environment = Environment::plain(runtimes());
        // Messages in English and ASCII. It reads its sources as UTF-8 anyway.
        environment.set("LC_ALL", "C");
        Some(Compiler {
            environment,
            confinement: (trust == Trust::Sandboxed).then(confine),
            path,
        })
    }

    /// One that runs on an interpreter or a virtual machine, or an assignment's
    /// own build command. It may start any installed tool.
    pub fn of_own(path: &Path, trust: Trust) -> Compiler {
        let confine = || {
            sandbox::own_build(
                &sandbox::for_interpreter(path, runtimes()),
                LIMITS.time,
            )
        };
        Compiler {
            confinement: (trust == Trust::Sandboxed).then(confine),
            path: path.to_owned(),
            environment: Environment::plain(runtimes()),
        }
    }

    pub fn also_reading(&self, folder: &Path) -> Compiler {
        let mut compiler = self.clone();
        if let Some(confinement) = &mut compiler.confinement {
            confinement.readable.push(folder.to_owned());
        }
        compiler
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn version(&self) -> Result<String> {
        let step = self.run(scratch::folder()?.path(), &["--version"])?;
        Ok(step.log.lines().next().unwrap_or_default().to_owned())
    }

    pub fn run(
        &self,
        folder: &Path,
        arguments: &[impl AsRef<str>],
    ) -> Result<Step> {
        let environment = self.environment.clone().at_home_in(folder);
        let launch = Launch {
            program: self.path.clone(),
            name: None,
            arguments: arguments
                .iter()
                .map(|word| OsString::from(word.as_ref()))
                .collect(),
            folder: folder.to_owned(),
            environment: environment.into_variables(),
            runtimes: runtimes(),
            screen: Screen::Pipe,
            is_users_own: false,
            confinement: self.confinement.clone(),
        };
        let heard = Session::run(&launch, LIMITS)?;
        let said = escape([heard.output.stdout, heard.output.stderr].concat());
        let is_ok = heard.stop == Stop::Ended(Exit::SUCCESS);
        if let Some(fault) =
            said.lines().find_map(machine_fault).filter(|_| !is_ok)
        {
            return Err(ProcessError::from(fault).into());
        }
        let log = stopped(heard.stop).unwrap_or_default() + &said;
        let status = match heard.stop {
            Stop::Ended(Exit::Status(status)) => Some(status),
            _ => None,
        };
        Ok(Step { is_ok, status, log: shorten(&log, LONGEST_LOG) })
    }
}

fn machine_fault(line: &str) -> Option<MachineFault> {
    // Lines that quote the source could say anything.
    if line.starts_with(' ') || line.contains("#error") {
        None
    } else if line.contains("No space left on device")
        || line.contains("quota exceeded")
    {
        Some(MachineFault::DiskFull)
    } else {
        line.contains("Killed signal terminated")
            .then_some(MachineFault::Killed)
    }
}

fn stopped(stop: Stop) -> Option<String> {
    let limit = match stop {
        Stop::Exceeded(Limit::Memory) => {
            format!("{} MB of memory", LIMITS.memory >> 20)
        }
        Stop::Exceeded(Limit::Output) => "its output".to_owned(),
        Stop::Exceeded(Limit::Files) => "its files".to_owned(),
        Stop::Exceeded(_) => format!("{} seconds", LIMITS.time.as_secs()),
        _ => return None,
    };
    Some(format!("{STOPPED} {limit}\n"))
}
