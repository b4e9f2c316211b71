//! Lines that start with `@` divide a file into sections.
//! The lines of each are written as those of a dialogue are.

use super::parse::{Line, ParseError, Problem, read_dialogue, unescaped};
use super::print::escaped;
use super::{
    Destination, Ending, Feed, Given, Pinned, Setup, Sketch, TextFile,
    Transcript, Written, is_file_name,
};

use crate::dialogue::calls::{Answer, Declared};
use crate::support::text::quote;

#[derive(Clone, PartialEq, Eq)]
enum Section {
    Clock,
    Seed,
    Sketches,
    Arguments,
    File(String),
    Dialogue,
    Declares,
    Calls,
    Input,
    Output,
    Written(Destination),
    Status,
    AnyEnding,
}

/// The sections that have been read.
#[derive(Default)]
struct Parts {
    seen: Vec<Section>,
    setup: Setup,
    input: String,
    declared: Declared,
    /// The dialogue, or the output.
    printed: Transcript,
    ending: Ending,
    sketches: Vec<Sketch>,
}

pub fn write(run: &Transcript) -> String {
    let mut file = own_run(run);
    if !run.sketches.is_empty() {
        let sketches = Transcript::opening(Sketch::write_all(&run.sketches));
        file += &format!("@seeds\n{}", lines(&sketches));
    }
    file
}

fn own_run(run: &Transcript) -> String {
    let plain = |text: &str| Transcript::opening(text.into());
    let mut file = String::new();
    if let Some(pinned) = run.setup.pinned {
        file += &heading("clock", &pinned.moment());
        file += &heading("seed", &pinned.seed.to_string());
    }
    if run.ending.is_none() {
        file += "@ending any\n";
    }
    if !run.setup.arguments.is_empty() {
        file += &heading("arguments", &run.setup.command_line());
    }
    for TextFile { name, text } in &run.setup.files {
        file += &(heading("file", name) + &lines(&plain(text)));
    }
    if run.setup.feed == Feed::Calls {
        let Declared { language, lines: declarations } = &run.declared;
        for (name, all) in
            [("declares", declarations), ("input", &run.setup.keyboard)]
        {
            if !all.is_empty() {
                file += &format!(
                    "@{name}\n{}",
                    lines(&plain(&(all.join("\n") + "\n")))
                );
            }
        }
        file += &format!(
            "{}\n{}",
            heading("calls", language).trim_end(),
            lines(run).replace("\\>\n", ">\n")
        );
    } else if run.setup.feed == Feed::LineByLine {
        if !file.is_empty() || run.dialogue().is_empty() {
            file += "@dialogue\n";
        }
        file += &lines(run);
    } else {
        if !run.typed.is_empty() {
            file += &format!("@input\n{}", lines(&plain(&run.given().input())));
        }
        let varying = run.varying.clone();
        let output = Transcript { varying, ..plain(run.last_printed()) };
        file += &format!("@output\n{}", lines(&output));
    }
    let Some(ending) = &run.ending else { return file };
    for Written { to, text } in &ending.written {
        file += &match to {
            Destination::File(name) => heading("writes", name),
            Destination::StandardError => "@stderr\n".to_owned(),
        };
        file += &lines(text);
    }
    if ending.status != 0 {
        file += &heading("status", &ending.status.to_string());
    }
    file
}

fn heading(name: &str, rest: &str) -> String {
    format!("@{name} {}\n", escaped(rest))
}

fn lines(text: &Transcript) -> String {
    let mark = |line: &str| if line.starts_with('@') { "\\" } else { "" };
    let lines = text.dialogue();
    lines.lines().map(|line| format!("{}{line}\n", mark(line))).collect()
}

pub fn read(lines: &[Line]) -> Result<Transcript, ParseError> {
    let mut parts = Parts::default();
    for section in lines.chunk_by(|_, next| !next.1.starts_with('@')) {
        let (line, first) = section[0];
        match first.strip_prefix('@') {
            Some(heading) => parts.add(line, heading, &section[1..])?,
            None if section.iter().all(|it| it.1.is_empty()) => {}
            None => parts.add(line, "dialogue", section)?,
        }
    }
    let Parts { seen, setup, input, declared, printed, ending, sketches } =
        parts;
    let run = match seen.contains(&Section::Dialogue) {
        _ if seen.contains(&Section::Calls) => {
            let keyboard = input.lines().map(String::from).collect();
            let setup = Setup { feed: Feed::Calls, keyboard, ..setup };
            Transcript { setup, declared, ..printed }
        }
        true => Transcript { setup, ..printed },
        false => {
            let given = Given::at_once(setup, &input);
            let output = printed.last_printed().to_owned();
            let varying = printed.varying;
            Transcript { varying, ..Transcript::at_once(given, output) }
        }
    };
    let ending = (!seen.contains(&Section::AnyEnding)).then_some(ending);
    Ok(Transcript { ending, sketches, ..run })
}

impl Section {
    fn named(name: &str, rest: &str) -> Result<Section, Problem> {
        let file =
            || is_file_name(rest).then(|| rest.into()).ok_or(Problem::FileName);
        Ok(match name {
            "clock" => Section::Clock,
            "seed" => Section::Seed,
            "seeds" => Section::Sketches,
            "arguments" => Section::Arguments,
            "file" => Section::File(file()?),
            "dialogue" => Section::Dialogue,
            "declares" => Section::Declares,
            "calls" => Section::Calls,
            "input" => Section::Input,
            "output" => Section::Output,
            "writes" => Section::Written(Destination::File(file()?)),
            "stderr" => Section::Written(Destination::StandardError),
            "status" => Section::Status,
            "ending" if rest == "any" => Section::AnyEnding,
            "ending" => return Err(Problem::OpenEnding),
            _ => return Err(Problem::UnknownSection(escaped(name))),
        })
    }

    fn takes(&self, text: &Transcript) -> bool {
        let is_read = matches!(self, Section::File(_) | Section::Input);
        matches!(self, Section::Dialogue | Section::Calls)
            || text.typed.is_empty() && (!is_read || text.varying.is_empty())
    }
}

impl Parts {
    fn add(
        &mut self,
        line: usize,
        heading: &str,
        body: &[Line],
    ) -> Result<(), ParseError> {
        let here = |problem| ParseError { line, problem };
        let (name, rest) = heading.split_once(' ').unwrap_or((heading, ""));
        let rest = unescaped(rest.trim()).map_err(here)?;
        let section = Section::named(name, &rest).map_err(here)?;
        if let Section::Clock
        | Section::Seed
        | Section::Arguments
        | Section::Status
        | Section::AnyEnding = section
            && let Some(&(line, _)) = body.iter().find(|it| !it.1.is_empty())
        {
            return Err(ParseError { line, problem: Problem::StrayText });
        }
        self.take(section, &rest, read_dialogue(body)?).map_err(here)
    }

    fn take(
        &mut self,
        section: Section,
        rest: &str,
        text: Transcript,
    ) -> Result<(), Problem> {
        if self.seen.contains(&section) {
            return Err(Problem::Twice);
        } else if !section.takes(&text) {
            return Err(Problem::Markup);
        }
        self.seen.push(section.clone());
        let has = |it| self.seen.contains(&it);
        if has(Section::Dialogue)
            && (has(Section::Input) || has(Section::Output))
        {
            return Err(Problem::TwoFeeds);
        }
        let of_console =
            [Section::Dialogue, Section::Output, Section::Arguments];
        if has(Section::Calls) && of_console.into_iter().any(has) {
            return Err(Problem::OddCalls);
        }
        let says_ending = |section: &Section| {
            matches!(section, Section::Written(_) | Section::Status)
        };
        if has(Section::AnyEnding) && self.seen.iter().any(says_ending) {
            return Err(Problem::OpenEnding);
        }
        match section {
            Section::Clock => {
                let clock = Pinned::clock_at(rest).ok_or(Problem::Clock)?;
                self.setup.pinned = Some(Pinned { clock, ..Pinned::default() });
            }
            Section::Seed => {
                let pinned = self.setup.pinned.as_mut();
                pinned.ok_or(Problem::NoClock)?.seed =
                    rest.parse().map_err(|_| Problem::Seed)?;
            }
            Section::Sketches => {
                self.setup.pinned.ok_or(Problem::NoClock)?;
                self.sketches = Sketch::read_all(text.last_printed())
                    .ok_or(Problem::Sketches)?;
            }
            Section::Arguments => {
                self.setup.arguments = shlex::split(rest)
                    .filter(|_| !rest.contains('\0'))
                    .ok_or(Problem::Arguments)?;
            }
            Section::File(name) => {
                let text = text.last_printed().to_owned();
                self.setup.files.push(TextFile { name, text });
            }
            Section::Declares => {
                let lines =
                    text.last_printed().lines().filter(|it| !it.is_empty());
                self.declared.lines = lines.map(String::from).collect();
            }
            Section::Calls => {
                require_answers(&text)?;
                (self.declared.language, self.printed) = (rest.into(), text);
            }
            Section::Input => self.input = text.last_printed().to_owned(),
            Section::Dialogue | Section::Output => self.printed = text,
            Section::Written(to) => {
                self.ending.written.push(Written { to, text });
            }
            Section::Status => {
                let status = rest.parse::<u8>().map_err(|_| Problem::Status)?;
                self.ending.status = status.into();
            }
            Section::AnyEnding => {}
        }
        Ok(())
    }
}

/// A mistyped answer would otherwise ask for nothing.
fn require_answers(calls: &Transcript) -> Result<(), Problem> {
    if calls.typed.is_empty() || !calls.printed[0].is_empty() {
        return Err(Problem::OddCalls);
    }
    let mut wrong =
        calls.printed.iter().filter_map(|it| Answer::parse(it).err());
    wrong.next().map_or(Ok(()), |line| Err(Problem::NoAnswer(quote(line))))
}
