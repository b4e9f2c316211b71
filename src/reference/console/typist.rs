//! Makes one input, by answering the reference's reads as they come.

use std::collections::{BTreeMap, VecDeque};

use super::spacing::joined;
use super::watched::{Asked, ONLY_READ};
use super::{Console, GivenFile, Reading};
use crate::assignment::PromptValues;
use crate::dialogue::transcript::{END_OF_INPUT, Feed, Given, Setup, TextFile};
use crate::language::probes::Unit;
use crate::reference::layout::{Made, Unmade};
use crate::reference::probe::{Question, Reply, Watcher};
use crate::reference::rules::{
    BETWEEN_ARGUMENTS, Drawer, Form, PlaceId, Plan, Rules, Scalar,
};
use crate::reference::run::Failure;

/// A prompt with another name in it is still the same prompt.
const ALIKE: f64 = 0.7;
/// How often a read may come that nothing counts, beyond twice the examples'.
const MOST_UNCOUNTED: usize = 20;

struct Typist<'a> {
    layout: &'a Console,
    added: &'a [PromptValues],
    drawer: Drawer<'a>,
    feed: Feed,
    typed: Vec<Asked>,
    /// The lines of a text that has been drawn as a whole, once it has.
    rest: Option<VecDeque<String>>,
    /// By key, how often each read has come, and how many items its loop lacks.
    visits: BTreeMap<&'a str, (usize, Option<usize>)>,
    /// The reads that come once in an example, since the last that does not.
    once: Vec<&'a str>,
    made: Made,
    unmade: Option<Unmade>,
}

impl Console {
    pub fn make(
        &self,
        rules: &Rules,
        plan: &Plan,
        watcher: &Watcher,
        added: &[PromptValues],
    ) -> Result<Made, Unmade> {
        let mut drawer = Drawer::new(rules, plan);
        let setup = self.setup(plan, &mut drawer).ok_or(Unmade::Stuck)?;
        let mut typist = Typist {
            layout: self,
            added,
            drawer,
            feed: setup.feed,
            typed: Vec::new(),
            rest: None,
            visits: BTreeMap::new(),
            once: Vec::new(),
            made: Made::default(),
            unmade: None,
        };
        let trace = watcher.talk(&setup, None, &mut |question| {
            typist.answer(question).unwrap_or(Reply::GiveUp)
        });
        let trace = match trace {
            Ok(Some(trace)) if typist.complete().is_some() => trace,
            Ok(_) => return Err(typist.unmade.unwrap_or(Unmade::Stuck)),
            Err(trouble) => {
                let failure =
                    Failure { given: typist.given(setup).into(), trouble };
                return Err(Unmade::Failed(
                    failure.into(),
                    typist.drawer.breaches,
                ));
            }
        };
        let given = typist.given(setup);
        let Drawer { picks, breaches, .. } = typist.drawer;
        let plan = Plan { script: picks, ..plan.clone() };
        Ok(Made { plan, given, trace, breaches, ..typist.made })
    }

    fn setup(&self, plan: &Plan, drawer: &mut Drawer) -> Option<Setup> {
        let example = plan.example;
        let line = self.arguments.draw(drawer)?;
        let words = line.to_string();
        let words =
            words.split(BETWEEN_ARGUMENTS).filter(|_| !line.is_nothing());
        let arguments: Vec<String> = words.map(String::from).collect();
        let is_given = |file: &&GivenFile| {
            file.is_given[example] || arguments.contains(&file.name)
        };
        let file = |file: &GivenFile| {
            let value = file.form.draw(drawer)?;
            let end = if file.has_last_line_end && !value.is_nothing() {
                "\n"
            } else {
                ""
            };
            let text = fitting(
                format!("{value}{end}"),
                &file.form,
                file.widest,
                drawer.rules,
            )?;
            Some(TextFile { name: file.name.clone(), text })
        };
        let files = self
            .files
            .iter()
            .filter(is_given)
            .map(file)
            .collect::<Option<_>>()?;
        // An example that ends before it reads says nothing of how to type.
        let dialogue =
            self.feeds.iter().find(|&&feed| feed == Feed::LineByLine);
        let feed = *dialogue.unwrap_or(&self.feeds[example]);
        let pinned = self.occasions.pick(example, plan.seed);
        Some(Setup { arguments, files, feed, keyboard: Vec::new(), pinned })
    }

    fn reading(&self, question: &Question) -> Option<(&str, &Reading)> {
        let key = if self.is_one_read { ONLY_READ } else { &question.key };
        let likeness =
            |known: &String| strsim::normalized_levenshtein(known, key);
        let most_alike = || {
            let all = self.readings.iter().filter(|(known, _)| {
                question.line.is_none() && likeness(known) >= ALIKE
            });
            all.max_by(|one, other| {
                likeness(one.0).total_cmp(&likeness(other.0))
            })
        };
        let (key, reading) =
            self.readings.get_key_value(key).or_else(most_alike)?;
        Some((key, reading))
    }
}

/// `None` if a line is too wide. The teacher's own rule may make it any width.
fn fitting(
    text: String,
    form: &Form,
    widest: usize,
    rules: &Rules,
) -> Option<String> {
    let is_teachers = |place: PlaceId| {
        let mut own = [place].into_iter().chain(rules.places[place].equal_to());
        own.any(|it| rules.places[it].is_corrected)
    };
    let fits = text.lines().all(|line| line.len() <= widest)
        || form.places().into_iter().any(is_teachers);
    fits.then_some(text)
}

impl<'a> Typist<'a> {
    fn answer(&mut self, question: &Question) -> Option<Reply> {
        let reading = self.layout.reading(question);
        let (key, unit) =
            reading.map_or((ONLY_READ, Unit::Line), |(key, it)| (key, it.unit));
        let mut asked = Asked {
            key: key.into(),
            unit,
            gap: "\n".into(),
            ..Asked::default()
        };
        if let Some((
            _,
            Reading { takes_rest: true, form: Some(form), widest, .. },
        )) = reading
            && self.rest.is_none()
        {
            let value = form.draw(&mut self.drawer)?;
            let text =
                fitting(value.to_string(), form, *widest, self.drawer.rules)?;
            let lines = text.split('\n').filter(|_| !value.is_nothing());
            self.rest = Some(lines.map(String::from).collect());
        }
        if let Some(rest) = &mut self.rest {
            let line = rest.pop_front();
            if rest.is_empty()
                && self.layout.minds_last_line_end
                && self.feed == Feed::AtOnceWithoutLastLineEnd
            {
                asked.gap.clear();
            }
            let line = line.map(|line| {
                self.teachers_line(question, false).unwrap_or(line)
            });
            asked.text = line.unwrap_or(END_OF_INPUT.into());
        } else if let Some((key, reading)) = reading {
            self.fill(&mut asked, question, key, reading)?;
        } else if let Some(line) = self.teachers_line(question, true) {
            asked.text = line;
        } else {
            let (line, prompt) = (question.line, question.prompt.into());
            self.unmade = Some(Unmade::UnknownRead { line, prompt });
            return None;
        }
        let reply = asked.reply();
        self.typed.push(asked);
        Some(reply)
    }

    fn fill(
        &mut self,
        asked: &mut Asked,
        question: &Question,
        key: &'a str,
        reading: &'a Reading,
    ) -> Option<()> {
        self.count_visit(key, reading)?;
        if let Some(mark) = self.end_mark(key, reading)? {
            asked.text = mark;
        } else if let Some(line) = self.teachers_line(question, false) {
            // A count that is the teacher's still counts.
            if let (Some(Form::Leaf(place)), Ok(number)) =
                (&reading.form, line.parse())
            {
                self.drawer.note(*place, Scalar::Number(number));
            }
            (asked.text, asked.unit) = (line, Unit::Line);
        } else {
            let form = reading.form.as_ref()?;
            let value = form.draw(&mut self.drawer)?;
            asked.text = fitting(
                value.to_string(),
                form,
                reading.widest,
                self.drawer.rules,
            )?;
            if reading.unit == Unit::Word {
                // The reference would take that for no word, or for two.
                (!asked.text.is_empty() && !asked.text.contains(' '))
                    .then_some(())?;
                asked.gap = reading.spacing.gap_after(&asked.text).into();
            }
        }
        Some(())
    }

    fn count_visit(&mut self, key: &'a str, reading: &Reading) -> Option<()> {
        let (visits, _) = self.visits.entry(key).or_default();
        *visits += 1;
        let first = reading
            .form
            .as_ref()
            .and_then(|form| form.places().first().copied());
        let is_counted = first
            .is_some_and(|it| self.drawer.rules.places[it].counter.is_some());
        if reading.visits > 1 || is_counted {
            self.once.clear();
        } else {
            self.made.was_refused |= self.once.contains(&key);
            self.once.push(key);
        }
        (is_counted || *visits <= 2 * reading.visits + MOST_UNCOUNTED)
            .then_some(())
    }

    /// The inner option has the mark, if it is time for that.
    fn end_mark(
        &mut self,
        key: &'a str,
        reading: &Reading,
    ) -> Option<Option<String>> {
        let Some(ending) = reading.ending else { return Some(None) };
        let (_, lacking) = self.visits.entry(key).or_default();
        let items = match *lacking {
            Some(items) => items,
            None => self.drawer.pick(ending.length)?.measure() as usize,
        };
        *lacking = items.checked_sub(1);
        match items {
            0 => Some(self.drawer.pick(ending.mark)?.text().map(String::from)),
            _ => Some(None),
        }
    }

    fn teachers_line(
        &mut self,
        question: &Question,
        is_needed: bool,
    ) -> Option<String> {
        let is_inside_line =
            self.typed.last().is_some_and(|last| last.gap == " ");
        let mut fitting = self
            .added
            .iter()
            .enumerate()
            .filter(|(_, it)| !is_inside_line && it.is_at(question.prompt));
        fitting.find_map(|(nth, added)| {
            let place = self.layout.teachers_lines[nth];
            let line = self
                .drawer
                .pick_line(place, is_needed, |rng| added.draw(rng))?;
            self.made.teachers.push(nth);
            Some(line)
        })
    }

    /// The reference may stop as soon as it knows the answer, but a program
    /// that reads all first must find all that a count has promised. `None` if
    /// the input cannot be made whole, or has lines that were never read.
    fn complete(&mut self) -> Option<()> {
        if self.rest.as_ref().is_some_and(|rest| !rest.is_empty()) {
            return None;
        } else if self.feed == Feed::LineByLine
            || !self.made.teachers.is_empty()
        {
            return Some(());
        }
        while let Some(last) = self.typed.last()
            && let Some(Reading {
                form: Some(form),
                ending: None,
                takes_rest: false,
                ..
            }) = self.layout.readings.get(&last.key)
            && form
                .places()
                .first()
                .is_some_and(|&it| self.drawer.lacks_items(it))
        {
            let text = form.draw(&mut self.drawer)?.to_string();
            self.typed.push(Asked { text, ..last.clone() });
        }
        let is_cut_off =
            |(key, (_, lacking)): (&&str, &(usize, Option<usize>))| {
                lacking.is_some()
                    && self.layout.readings[*key]
                        .ending
                        .is_some_and(|it| it.is_always_given)
            };
        let mut places = 0..self.drawer.rules.places.len();
        (!self.visits.iter().any(is_cut_off)
            && !places.any(|it| self.drawer.lacks_items(it)))
        .then_some(())
    }

    fn given(&self, setup: Setup) -> Given {
        let mut input = joined(&self.typed, |one, next| {
            let reading = self.layout.readings.get(&one.key)?;
            (one.unit == Unit::Word && next.unit == Unit::Word)
                .then_some(&reading.spacing)
        });
        if setup.feed == Feed::LineByLine {
            let ending =
                self.typed.last().filter(|last| last.is_end_of_input());
            let lines = input.lines().chain(ending.map(|_| END_OF_INPUT));
            return Given { setup, typed: lines.map(String::from).collect() };
        }
        // Without its end, an empty line would be no line.
        if setup.feed == Feed::AtOnceWithoutLastLineEnd
            && !input.ends_with("\n\n")
            && input.len() > 1
        {
            input.pop();
        }
        Given::at_once(setup, &input)
    }
}
