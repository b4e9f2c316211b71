//! Runs the reference, and lets its caller answer each read as it comes.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::hints::Hint;
use super::report::{Position, Trace};
use super::{SETTINGS, Watcher};
use crate::dialogue::calls::Answer;
use crate::dialogue::transcript::{Feed, Given, Setup, prompt_of};
use crate::language::probes::Unit;
use crate::process::program::WAITING;
use crate::process::{Exit, Until};
use crate::reference::run::{ReferenceRun, Trouble, until_reading};

/// A read that waits for input.
pub struct Question<'a> {
    /// The same whenever this read comes, in any run.
    pub key: String,
    /// In the source. `None` if the read is known only by its prompt.
    pub line: Option<usize>,
    pub hint: Option<&'a Hint>,
    /// How many words this call has taken already.
    pub nth: usize,
    /// The last line that has been printed.
    pub prompt: &'a str,
}

pub enum Reply {
    Text(String),
    EndOfInput,
    GiveUp,
}

pub type Keyboard<'a> = &'a mut dyn FnMut(&Question) -> Reply;

/// How far a run has got.
#[derive(Default)]
struct Conversation {
    position: Option<Position>,
    /// The replies since it came there, or since its last prompt.
    replies: usize,
    prompt: String,
    typed_words: BTreeSet<String>,
}

impl Watcher {
    /// Gives it all the input at once.
    pub fn run(
        &self,
        given: &Given,
        mutant: Option<usize>,
    ) -> Result<Trace, Trouble> {
        if given.setup.feed == Feed::Calls {
            return self.call(given, mutant).1;
        }
        let mut input = Some(given.input()).filter(|text| !text.is_empty());
        let keyboard: Keyboard =
            &mut |_| input.take().map_or(Reply::EndOfInput, Reply::Text);
        Ok(self.talk(&given.setup, mutant, keyboard)?.unwrap_or_default())
    }

    /// `None` if the keyboard gives up.
    pub fn talk(
        &self,
        setup: &Setup,
        mutant: Option<usize>,
        keyboard: Keyboard,
    ) -> Result<Option<Trace>, Trouble> {
        let settings = self.settings(mutant);
        if !self.is_server {
            let mut run =
                self.program.launch_with(setup, (SETTINGS, &settings))?;
            return self.converse(&mut run, keyboard);
        }
        let mut run = self.server_for(setup)?;
        let request =
            [&settings].into_iter().chain(&setup.arguments).join("\0");
        run.send(&sized(&request))?;
        let trace = self.converse(&mut run, keyboard);
        self.keep(setup, run);
        trace
    }

    /// The answers go as far as it got, whatever went wrong.
    pub fn call(
        &self,
        given: &Given,
        mutant: Option<usize>,
    ) -> (Vec<Answer>, Result<Trace, Trouble>) {
        let settings = self.settings(mutant);
        let probes = if self.sites.is_empty() { "" } else { &settings };
        let (run, until) = match self.is_server {
            true => (self.server_for(&given.setup), Until::Signal(WAITING)),
            false => (
                self.program.launch_with(&given.setup, (SETTINGS, probes)),
                Until::End,
            ),
        };
        let (mut run, request) = match run
            .and_then(|run| Ok((run, self.program.request(given, probes)?)))
        {
            Ok(both) => both,
            Err(trouble) => return (Vec::new(), Err(trouble)),
        };
        let (answers, heard) = run.call(given, &request, until);
        let mut trace = Trace {
            run: self.allowances.on_new(std::mem::take(&mut run.test)),
            ..Trace::default()
        };
        let news = trace.add(&std::mem::take(&mut run.reports));
        self.keep(&given.setup, run);
        (
            answers,
            if news.is_stopped {
                Err(Trouble::TooManySteps)
            } else {
                heard.map(|()| trace)
            },
        )
    }

    fn settings(&self, mutant: Option<usize>) -> String {
        let mutant = mutant.map_or(-1, |site| site as i64);
        format!("{} {mutant} {}", self.sites.len(), self.most_steps)
    }

    /// A server's time is limited as that of one run is.
    fn keep(&self, setup: &Setup, run: ReferenceRun) {
        if run.is_waiting() && run.spent() < self.program.timeout {
            self.servers.put(setup.pinned, run);
        }
    }

    fn server_for(&self, setup: &Setup) -> Result<ReferenceRun, Trouble> {
        if let Some(mut run) = self.servers.take(&setup.pinned)
            && run.start_again(setup)
        {
            return Ok(run);
        }
        let mut run = self.program.launch_with(setup, (SETTINGS, ""))?;
        run.listen(Until::Signal(WAITING))?;
        Ok(run)
    }

    fn converse(
        &self,
        run: &mut ReferenceRun,
        keyboard: Keyboard,
    ) -> Result<Option<Trace>, Trouble> {
        let (mut trace, mut so_far) =
            (Trace::default(), Conversation::default());
        let mut until = match self.is_server {
            true => Until::Signal(WAITING),
            false => until_reading(),
        };
        loop {
            let printed = run.listen(until)?;
            let news = trace.add(&std::mem::take(&mut run.reports));
            so_far.hear(&printed, news.position);
            if !printed.is_empty() {
                run.test.push("", printed);
            }
            if news.is_stopped {
                return Err(Trouble::TooManySteps);
            } else if let Some(status) = news.status {
                run.end(Exit::Status(status))?;
                break;
            } else if run.has_ended() {
                break;
            }
            match (keyboard(&self.question(&so_far)), self.is_server) {
                (Reply::Text(text), is_server) => {
                    run.send(&if is_server {
                        sized(&text)
                    } else {
                        text.clone()
                    })?;
                    so_far.note(&text);
                }
                (Reply::EndOfInput, true) => run.send(&sized(""))?,
                (Reply::EndOfInput, false) => {
                    run.close_input();
                    until = Until::End;
                }
                (Reply::GiveUp, true) => {
                    run.send(&format!("{:10}", -1))?;
                    run.listen(until)?;
                    run.reports.clear();
                    return Ok(None);
                }
                (Reply::GiveUp, false) => return Ok(None),
            }
        }
        let run = self.allowances.on_new(std::mem::take(&mut run.test));
        Ok(Some(Trace { run, ..trace }))
    }

    fn question<'a>(&'a self, so_far: &'a Conversation) -> Question<'a> {
        let Conversation { position, replies, prompt, .. } = so_far;
        let Some(Position { line, label, column, callers }) = position else {
            let key = format!("{} {}", so_far.bare_prompt(), replies.min(&1));
            return Question { key, line: None, hint: None, nth: 0, prompt };
        };
        let hint = self
            .hints
            .iter()
            .find(|it| it.line == *line && it.read.label == *label);
        let is_word = hint.is_some_and(|hint| hint.read.unit == Unit::Word);
        let nth = if is_word { *replies } else { 0 };
        let key = match hint.and_then(|it| Some((it.shared_loop?, &it.read))) {
            Some((at, read)) => {
                format!("{at} {:?} {callers} {nth}", read.targets)
            }
            None => format!("{line} {label} {column} {callers} {nth}"),
        };
        Question { key, line: Some(*line), hint, nth, prompt }
    }
}

impl Conversation {
    fn hear(&mut self, printed: &str, position: Option<Position>) {
        let has_prompt = !printed.trim().is_empty();
        if has_prompt {
            self.prompt = prompt_of(printed).into();
        }
        if position.is_some() || has_prompt && self.position.is_none() {
            (self.position, self.replies) = (position, 0);
        }
    }

    fn note(&mut self, reply: &str) {
        self.replies += 1;
        if self.position.is_none() {
            self.typed_words.extend(reply.split_whitespace().map(String::from));
        }
    }

    /// `Round 3, Ada:` is the same prompt as `Round 12, Bo:`.
    fn bare_prompt(&self) -> String {
        let words = self.prompt.split(|letter: char| !letter.is_alphabetic());
        let is_name = |word: &str| {
            word.starts_with(char::is_uppercase)
                && self.typed_words.contains(word)
        };
        let is_own = |word: &&str| !word.is_empty() && !is_name(word);
        words.filter(is_own).join(" ")
    }
}

fn sized(text: &str) -> String {
    format!("{:10}{text}", text.len())
}
