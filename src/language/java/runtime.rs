//! What a JVM needs of its surroundings, and what it says when it fails.

use std::path::{Path, PathBuf};

use super::jdk::JAVA;
use super::{Java, pinning};
use crate::language::Uncaught;
use crate::process::Runtime;
use crate::process::program::Environment;

pub const OPTIONS: &str = "JAVA_TOOL_OPTIONS";
const SEARCH_PATH: &str = "CLASSPATH";

impl Runtime for Java {
    /// It reads neither `HOME` nor `TMPDIR`.
    fn make_at_home(&self, environment: &mut Environment, folder: &Path) {
        let folder = folder.display();
        environment.set(
            OPTIONS,
            format!("-Duser.home=\"{folder}\" -Djava.io.tmpdir=\"{folder}\""),
        );
    }

    fn command(&self) -> Option<&'static str> {
        Some(JAVA)
    }

    fn pin(
        &self,
        environment: &mut Environment,
        program: &Path,
    ) -> Option<PathBuf> {
        pinning::pin(environment, program)
    }

    fn search_path(&self) -> Option<&'static str> {
        Some(SEARCH_PATH)
    }

    fn add_teachers_libraries(
        &self,
        environment: &mut Environment,
    ) -> Vec<PathBuf> {
        let variables = [SEARCH_PATH, "JAVA_HOME"];
        variables.map(|name| environment.pass_on_paths(name)).concat()
    }

    fn system_settings(&self) -> Option<&'static str> {
        Some("java")
    }

    /// Parts of its library do not start without their settings.
    fn installed_parts(&self, programs: &Path) -> Vec<PathBuf> {
        let settings = programs.with_file_name("conf");
        let is_of_java = settings.join("security/java.security").exists();
        Vec::from_iter(is_of_java.then_some(settings))
    }

    fn leaves_behind(&self, name: &str) -> bool {
        name.starts_with("hsperfdata")
    }

    fn greeting(&self) -> Option<&'static str> {
        Some("Picked up JAVA_TOOL_OPTIONS:")
    }

    fn out_of_threads(&self) -> Option<&'static str> {
        Some("unable to create native thread")
    }
}

pub fn uncaught_error(stderr: &str) -> Option<Uncaught> {
    let (_, rest) = stderr.split_once("Exception in thread \"")?;
    let (_, trace) = rest.split_once("\" ")?;
    let place = trace.lines().find_map(|line| {
        let frame = line.trim_start().strip_prefix("at ")?;
        let (method, place) = frame.strip_suffix(')')?.split_once('(')?;
        let (file, number) = place.split_once(':')?;
        // The JDK's own classes are in named modules.
        (!method.contains('/')).then_some((file, number.parse().ok()?))
    });
    Uncaught::new(trace.lines().next()?, place)
}
