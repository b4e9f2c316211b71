//! `gridjudge new`.

use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;
use minijinja::{Environment, context};

use super::{Status, new_sheet, print};
use crate::assignment::{CONFIG, built_in_files, built_in_names};
use crate::cli::error::{Error, Result};
use crate::language::{self, LANGUAGES, known_sources};
use crate::reference::ReferenceError;
use crate::support::save;
use crate::support::text::escape_line;

fn examples() -> String {
    let toolchains = LANGUAGES.iter().flat_map(|any| any.toolchains());
    let mut text =
        "Examples:\n  gridjudge new autumn --from binairo".to_owned();
    for toolchain in toolchains {
        text += "\n  gridjudge new nim --reference -- ";
        text += toolchain.reference;
    }
    text + "\n  gridjudge new week1 --exercises nim/ leap/ clock/"
}

/// Start an assignment of your own, or a sheet of several
#[derive(clap::Args)]
#[command(after_help = examples())]
#[command(group = clap::ArgGroup::new("start").required(true))]
pub struct Arguments {
    /// A folder that is new or empty
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// The built-in assignment to copy
    #[arg(long, value_name = "BUILTIN", group = "start")]
    #[arg(value_parser = PossibleValuesParser::new(built_in_names()))]
    from: Option<String>,

    /// Judge by your own solution, which follows `--`
    #[arg(long, group = "start", requires = "command")]
    reference: bool,

    /// Make a sheet of these assignments, for one upload and one grade
    #[arg(long, value_name = "ASSIGNMENT", group = "start", num_args = 1..)]
    exercises: Vec<PathBuf>,
    /// The command that starts it, or its source
    #[arg(last = true, conflicts_with_all = ["from", "exercises"])]
    command: Vec<String>,
}

pub fn run(
    Arguments { folder, from, command, exercises, .. }: &Arguments,
) -> Result<Status> {
    if folder.join(CONFIG).exists()
        || from.is_some()
            && folder.read_dir().is_ok_and(|mut it| it.next().is_some())
    {
        return Err(Error::NotEmpty(folder.clone()));
    }
    // With the slash, it is never taken for a built-in name.
    let shown = escape_line(folder.join("").to_string_lossy().as_bytes());
    if !exercises.is_empty() {
        print(&new_sheet::write(folder, exercises, &shown)?)?;
        return Ok(Status::Passed);
    }
    let steps = match from {
        Some(name) => copy(name, folder, &shown)?,
        None => {
            save::file(&folder.join(CONFIG), settings(folder, command)?)?;
            format!(
                "Save three examples: gridjudge record {shown} NAME\nSee the \
                 tests made from them: gridjudge coverage {shown}\nThen: \
                 gridjudge check {shown} SUBMISSION\n"
            )
        }
    };
    print(&format!("Edit the rubric in {shown}{CONFIG}.\n{steps}"))?;
    Ok(Status::Passed)
}

/// Returns the next steps.
fn copy(built_in: &str, folder: &Path, shown: &str) -> Result<String> {
    for (name, bytes) in built_in_files(built_in) {
        save::file(&folder.join(name), bytes)?;
        // Students build with the provided files too.
        if let Ok(name) = name.strip_prefix("provided") {
            save::file(&folder.join("starter").join(name), bytes)?;
        }
    }
    let starter = folder
        .join("starter")
        .exists()
        .then(|| format!("Give students the files in {shown}starter.\n"));
    Ok(format!(
        "{}Then: gridjudge grade {shown} SUBMISSION\n",
        starter.unwrap_or_default()
    ))
}

fn settings(folder: &Path, command: &[String]) -> Result<String> {
    let home = real(folder);
    let word = |word: &String| {
        if Path::new(word).exists()
            && (word.contains(['.', '/']) || Path::new(word).is_dir())
        {
            seen_from(&home, &real(word.as_ref()))
        } else {
            word.clone()
        }
    };
    let first =
        command.first().ok_or(crate::check::CheckError::NothingToPlay)?;
    let reference = if let Some(main) = main_source(command)? {
        format!("sources = {}", toml::Value::from(word(main)))
    } else {
        let mut words: Vec<String> = command.iter().map(word).collect();
        let interpreter = language::of_file(first).execution().interpreter();
        if which::which(first).is_err() {
            let interpreter =
                interpreter.filter(|_| Path::new(first).is_file());
            let missing = || ReferenceError::NoSuchCommand(first.clone());
            words.insert(0, interpreter.ok_or_else(missing)?.into());
        } else if Path::new(first).is_absolute() && !words[0].starts_with('.') {
            // As typed, since it may be a link that must not be followed.
            words[0].clone_from(first);
        }
        format!("command = {}", toml::Value::from(words))
    };
    let name = home.file_name().unwrap_or_default().to_string_lossy();
    Ok(settings_with(&name, &reference))
}

/// `reference` is the line that says where that is.
pub fn settings_with(name: &str, reference: &str) -> String {
    let name = toml::Value::from(name).to_string();
    let values = context! { name => name, reference => reference };
    Environment::new()
        .render_str(include_str!("new.toml"), values)
        .expect("the template is fixed, and tested")
        + "\n"
}

/// The file or folder to build, unless the words are a command.
fn main_source(command: &[String]) -> Result<Option<&String>> {
    let execution = |word: &String| language::of_file(word).execution();
    let is_source = |word: &String| execution(word).is_compiled();
    // A virtual machine would compile its sources again for every run.
    let compiles = |machine: &str, word: &String| {
        execution(word).virtual_machine() == Some(machine)
    };
    let words = match command {
        [machine, rest @ ..]
            if !rest.is_empty()
                && rest.iter().all(|word| compiles(machine, word)) =>
        {
            rest
        }
        _ => command,
    };
    let Some(first) =
        words.first().filter(|it| is_source(it) || Path::new(it).is_dir())
    else {
        return Ok(None);
    };
    if let Some(stray) = words[1..].iter().find(|it| !is_source(it)) {
        return Err(Error::Usage(format!(
            "`{stray}` is not a source file. Arguments belong to each example: \
             `gridjudge record DIR NAME -- {stray}`"
        )));
    }
    // The other files beside it are found as they are needed.
    let is_program = |path: &&String| {
        let bytes = std::fs::read(path).unwrap_or_default();
        let language = language::of_file(path);
        language.is_program(&language.read(path.to_string(), &bytes))
    };
    let main = words.iter().find(is_program).unwrap_or(first);
    crate::upload::Upload::read(main.as_ref(), known_sources())?;
    Ok(Some(main))
}

/// With the links in its folders followed, as far as they exist.
pub fn real(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let within = |above: &Path| {
        let folder = above.canonicalize().ok().filter(|real| real.is_dir())?;
        Some(folder.join(path.strip_prefix(above).ok()?).components().collect())
    };
    path.ancestors().find_map(within).unwrap_or_else(|| path.clone())
}

/// Relative if it is near, so that the two can move together.
pub fn seen_from(folder: &Path, path: &Path) -> String {
    let near = ["./", "../", "../../"]
        .iter()
        .zip(folder.ancestors())
        .filter(|it| it.1.parent().is_some());
    let mut relative = near.filter_map(|(up, above)| {
        Some(format!("{up}{}", path.strip_prefix(above).ok()?.display()))
    });
    relative.next().unwrap_or_else(|| path.display().to_string())
}
