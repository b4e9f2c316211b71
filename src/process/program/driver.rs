//! Another way to start a program: inside one that calls its functions, or
//! that runs unit tests on it.
//!
//! A driver reads a request, which has its size in ten characters in front.
//! Its lines are the settings of the probes, the number of lines that the calls
//! may read, those lines, and the statements. It never holds an answer.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use super::Program;
use crate::dialogue::transcript::{Feed, Given, Setup, TextFile};
use crate::process::ProcessError;

/// A driver that serves ends its standard error with this, whenever it is ready
/// for a request.
pub const WAITING: &[u8] = b"\x1e?\n";

/// Puts statements in a driver's own terms. The error says what is wrong with
/// them.
pub type Translation =
    Arc<dyn Fn(&[String]) -> Result<String, String> + Send + Sync>;

#[derive(Clone)]
pub struct Driver {
    /// The file of unit tests that it runs. `None` if it makes calls.
    pub test_file: Option<String>,
    pub path: PathBuf,
    pub arguments: Vec<OsString>,
    /// What it alone may read, and what it alone finds in its folder.
    pub readable: Vec<PathBuf>,
    pub files: Vec<TextFile>,
    /// Whether it takes one request after another, and starts afresh for each.
    pub serves: bool,
    pub translation: Translation,
}

impl Driver {
    /// One that serves, and takes the statements as they are.
    pub fn new(path: PathBuf, arguments: &[String]) -> Driver {
        Driver {
            test_file: None,
            path,
            arguments: arguments.iter().map(Into::into).collect(),
            readable: Vec::new(),
            files: Vec::new(),
            serves: true,
            translation: Arc::new(|statements| Ok(statements.join("\n"))),
        }
    }
}

impl Program {
    pub fn with_drivers(mut self, more: Vec<Driver>) -> Program {
        self.drivers.extend(more.into_iter().map(Arc::new));
        self
    }

    pub fn has_serving_driver(&self) -> bool {
        self.drivers.iter().any(|driver| driver.serves)
    }

    pub fn driver_for(&self, setup: &Setup) -> Option<&Driver> {
        let test_file = match setup.feed {
            Feed::Calls => None,
            Feed::UnitTest => setup.arguments.first(),
            _ => return None,
        };
        let mut all = self.drivers.iter().map(Arc::as_ref);
        all.find(|driver| driver.test_file.as_ref() == test_file)
    }

    pub fn request(
        &self,
        Given { setup, typed }: &Given,
        probes: &str,
    ) -> Result<String, ProcessError> {
        let driver = self.driver_for(setup).ok_or(ProcessError::NoDriver)?;
        let statements =
            (driver.translation)(typed).map_err(ProcessError::BadTest)?;
        let lines = &setup.keyboard;
        let keyboard =
            String::from_iter(lines.iter().map(|it| format!("{it}\n")));
        let text = format!("{probes}\n{}\n{keyboard}{statements}", lines.len());
        Ok(format!("{:10}{text}", text.len()))
    }
}
