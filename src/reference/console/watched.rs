//! Plays an example to the reference piece by piece, to see which read takes
//! which piece.

use crate::dialogue::transcript::{END_OF_INPUT, Given, Setup};
use crate::language::probes::{ReadAs, Unit};
use crate::reference::probe::{Question, Reply, Trace, Watcher};
use crate::reference::run::Trouble;

/// The key of every read, where they cannot be told apart.
pub const ONLY_READ: &str = "";

/// One read, and what it got.
#[derive(Clone, Default)]
pub struct Asked {
    pub key: String,
    pub prompt: String,
    pub unit: Unit,
    pub read_as: Option<ReadAs>,
    pub names: Vec<String>,
    /// `END_OF_INPUT` if nothing was left.
    pub text: String,
    /// The blank or the line ends after it.
    pub gap: String,
}

pub struct Watched {
    pub setup: Setup,
    pub asked: Vec<Asked>,
    pub trace: Trace,
}

impl Asked {
    fn at(question: &Question) -> Asked {
        let (read_as, names) = question
            .hint
            .map_or((None, &[][..]), |it| it.of_word(question.nth));
        Asked {
            key: question.key.clone(),
            prompt: question.prompt.into(),
            unit: question.hint.map(|hint| hint.read.unit).unwrap_or_default(),
            read_as,
            names: names.to_vec(),
            ..Asked::default()
        }
    }

    pub fn is_end_of_input(&self) -> bool {
        self.text == END_OF_INPUT
    }

    /// A word comes with one blank, so that the next read has to ask for more.
    pub fn reply(&self) -> Reply {
        match self.is_end_of_input() {
            true => Reply::EndOfInput,
            false => Reply::Text(format!(
                "{}{}",
                self.text,
                self.gap.get(..1).unwrap_or("")
            )),
        }
    }

    /// Takes its piece from the front of the input. Empty lines that it skips
    /// belong to the read before it.
    fn take(mut self, input: &mut &str, before: Option<&mut Asked>) -> Asked {
        if self.unit == Unit::Word {
            let blanks = &input[..input.len() - input.trim_start().len()];
            before
                .into_iter()
                .for_each(|it| it.gap.extend(blanks.matches('\n')));
            *input = input.trim_start();
        }
        let is_end = |it: char| {
            it == '\n' || self.unit == Unit::Word && it.is_whitespace()
        };
        let (text, rest) =
            input.split_at(input.find(is_end).unwrap_or(input.len()));
        self.text = if input.is_empty() { END_OF_INPUT } else { text }.into();
        let next = rest.trim_start_matches([' ', '\t', '\r']);
        (self.gap, *input) = match next.strip_prefix('\n') {
            Some(after) => ("\n".into(), after),
            None => (if next.is_empty() { "" } else { " " }.into(), next),
        };
        self
    }
}

impl Watched {
    pub fn of(
        given: &Given,
        watcher: &Watcher,
        is_one_read: bool,
    ) -> Result<Watched, Trouble> {
        let input = given.input();
        let (mut rest, mut asked) = (&input[..], Vec::<Asked>::new());
        let mut keyboard = |question: &Question| {
            let mut new = Asked::at(question).take(&mut rest, asked.last_mut());
            if is_one_read {
                new.key = ONLY_READ.into();
            }
            let reply = new.reply();
            asked.push(new);
            reply
        };
        let trace = watcher
            .talk(&given.setup, None, &mut keyboard)?
            .unwrap_or_default();
        // It may stop reading a list as soon as it knows the answer.
        while let Some(last) = asked.last().filter(|_| !rest.trim().is_empty())
        {
            let unread = last.clone().take(&mut rest, asked.last_mut());
            asked.push(unread);
        }
        Ok(Watched { setup: given.setup.clone(), asked, trace })
    }

    /// The read that the reference comes to after these. `None` if it ends.
    pub fn next_after(
        &self,
        asked: &[Asked],
        watcher: &Watcher,
    ) -> Option<String> {
        let (mut replies, mut next) = (asked.iter(), None);
        let mut keyboard = |question: &Question| {
            replies.next().map(|it| it.reply()).unwrap_or_else(|| {
                next = Some(question.key.clone());
                Reply::GiveUp
            })
        };
        // A crash ends it too.
        let _ = watcher.talk(&self.setup, None, &mut keyboard);
        next
    }
}

#[test]
fn a_word_takes_one_blank_and_a_line_takes_its_end() {
    let mut input = "3  10 \n\nsay  this\n7";
    let mut asked: Vec<Asked> = Vec::new();
    for unit in
        [Unit::Word, Unit::Word, Unit::Word, Unit::Line, Unit::Word, Unit::Line]
    {
        let new = Asked { unit, ..Asked::default() }
            .take(&mut input, asked.last_mut());
        asked.push(new);
    }
    let pieces =
        Vec::from_iter(asked.iter().map(|it| format!("{}{}", it.text, it.gap)));
    assert_eq!(pieces, ["3 ", "10\n\n", "say ", "this\n", "7", END_OF_INPUT]);
}
