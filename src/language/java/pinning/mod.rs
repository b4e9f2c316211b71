//! Gives a JVM the clock and the seed of a test, through an agent.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::jdk::{CLASSES, JAVA, Jdk};
use super::runtime::OPTIONS;
use crate::language::driver_files;
use crate::language::error::{Result, SolutionError};
use crate::process::program::{Environment, Trust};
use crate::support::scratch::ScratchError;

pub const SIGNS: &[&str] = &[
    "Random",
    "random",
    "shuffle",
    "currentTimeMillis",
    "nanoTime",
    "now(",
    "Date(",
    "Calendar",
    "Clock.system",
];

const SOURCES: [(&str, &str); 3] = [
    ("Agent.java", include_str!("Agent.java")),
    ("ConstantPool.java", include_str!("ConstantPool.java")),
    ("Pinned.java", include_str!("Pinned.java")),
];
const PACKAGE: &str = "gridjudge";
const JAR: &str = "pinning.jar";

pub fn pin(environment: &mut Environment, program: &Path) -> Option<PathBuf> {
    static BUILT: OnceLock<Option<(Jdk, PathBuf)>> = OnceLock::new();
    let build = || {
        let jdk = Jdk::find(Trust::Unconfined).ok()?;
        compiled(&jdk).ok().map(|jar| (jdk, jar))
    };
    let (jdk, jar) = BUILT.get_or_init(build).as_ref()?;
    // An older one would refuse to start with these classes.
    let is_another = program.ends_with(JAVA)
        && program.canonicalize().ok() != jdk.java().canonicalize().ok();
    if is_another {
        return None;
    }
    // The library's own classes see only what is on the boot class path.
    let path = jar.display();
    environment.add_option(
        OPTIONS,
        &format!("-javaagent:\"{path}\" -Xbootclasspath/a:\"{path}\""),
    );
    Some(jar.clone())
}

fn compiled(jdk: &Jdk) -> Result<PathBuf> {
    let folder = driver_files::compiled(&SOURCES, jdk.java(), |folder| {
        let step = jdk.compile(folder, &SOURCES.map(|it| it.0), &[])?;
        if !step.is_ok {
            let said = step.log;
            return Err(SolutionError::BrokenTools { language: "Java", said });
        }
        Ok(pack(&folder.join(CLASSES)).map_err(ScratchError)?)
    })?;
    Ok(folder.join(JAR))
}

fn pack(classes: &Path) -> io::Result<()> {
    let mut jar = ZipWriter::new(File::create(classes.join(JAR))?);
    jar.start_file("META-INF/MANIFEST.MF", SimpleFileOptions::default())?;
    writeln!(jar, "Premain-Class: {PACKAGE}.Agent")?;
    for class in classes.join(PACKAGE).read_dir()? {
        let class = class?;
        let name = format!("{PACKAGE}/{}", class.file_name().display());
        jar.start_file(name, SimpleFileOptions::default())?;
        jar.write_all(&fs::read(class.path())?)?;
    }
    jar.finish()?;
    Ok(())
}
