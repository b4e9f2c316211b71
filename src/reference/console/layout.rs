//! Learns the layout of the input from the examples.

use std::collections::BTreeMap;

use itertools::Itertools;
use rayon::prelude::*;

use super::endings::marks_at;
use super::spacing::Spacing;
use super::watched::{Asked, ONLY_READ, Watched};
use super::{Console, Ending, GivenFile, Reading};
use crate::assignment::Assignment;
use crate::dialogue::transcript::{END_OF_INPUT, Feed, Given, Transcript};
use crate::language::probes::Unit;
use crate::reference::layout::Made;
use crate::reference::pinning::Occasions;
use crate::reference::probe::Watcher;
use crate::reference::rules::{
    BETWEEN_ARGUMENTS, BETWEEN_LINES, Context, Domain, Form, Learner, Place,
    Role, Rules, Sample, Spot, round_limit,
};
use crate::reference::run::Trouble;

/// A prompt that is longer names its value only if no variable does.
const LONGEST_NAME: usize = 32;
/// Any program's buffer holds a line of so many characters.
const USUAL_WIDEST: usize = 19;
const WIDEST_OF_NUMBERS: usize = 78;

/// What is learnt from.
struct LayoutLearner<'a> {
    examples: &'a [Watched],
    watcher: &'a Watcher,
    learner: Learner<'a>,
    /// The arguments and each file count as reads before those of the input.
    first_read: usize,
}

impl Console {
    /// Also returns the rules, and the examples, which have no plans yet.
    pub fn learn(
        assignment: &Assignment,
        watcher: &Watcher,
    ) -> Result<(Console, Rules, Vec<Made>), Trouble> {
        let mut givens: Vec<Given> =
            assignment.examples().map(Transcript::given).collect();
        name_files_alike(&mut givens);
        let feeds: Vec<Feed> =
            givens.iter().map(|given| given.setup.feed).collect();
        let is_one_read =
            watcher.blindness.is_some() && !feeds.contains(&Feed::LineByLine);
        let minds_last_line_end =
            givens.par_iter().any(|given| minds_last_line_end(given, watcher));
        let watch = |given: &Given| {
            let given = if minds_last_line_end {
                given.clone()
            } else {
                with_last_line_end(given)
            };
            Watched::of(&given, watcher, is_one_read)
        };
        let examples: Vec<Watched> =
            givens.par_iter().map(watch).collect::<Result<_, _>>()?;
        let names = Vec::from_iter(
            givens
                .iter()
                .flat_map(|it| &it.setup.files)
                .map(|it| it.name.clone())
                .unique(),
        );
        let mut learner = Learner::new(&watcher.literals, examples.len());
        learner
            .names
            .extend(names.iter().cloned().chain(provided_words(assignment)));
        let mut learning = LayoutLearner {
            examples: &examples,
            watcher,
            learner,
            first_read: 1 + names.len(),
        };
        let arguments = learning.arguments();
        let files = names
            .iter()
            .enumerate()
            .map(|(nth, name)| learning.file(nth, name))
            .collect();
        let keys =
            examples.iter().flat_map(|it| &it.asked).map(|it| &it.key).unique();
        let readings =
            keys.map(|key| (key.clone(), learning.reading(key))).collect();
        let mut rules = learning.learner.finish();
        let mut layout = Console {
            arguments,
            files,
            readings,
            feeds,
            occasions: Occasions::of(assignment),
            minds_last_line_end,
            is_one_read,
            teachers_lines: Vec::new(),
        };
        layout.settle_loops(&mut rules);
        layout.add_teachers_lines(&mut rules, assignment, &examples);
        let made = givens.into_iter().zip(examples).map(|(given, watched)| {
            Made { given, trace: watched.trace, ..Made::default() }
        });
        let made = made.collect();
        Ok((layout, rules, made))
    }

    fn settle_loops(&self, rules: &mut Rules) {
        for Reading { ending, form, .. } in self.readings.values() {
            if let (Some(ending), Some(form)) = (ending, form) {
                rules.free_length(ending.length);
                let marks = rules.places[ending.mark].words().to_vec();
                if let Some(&first) = form.places().first()
                    && let Domain::Choice { words, others } =
                        &mut rules.places[first].domain
                {
                    [words, others]
                        .into_iter()
                        .for_each(|it| it.retain(|word| !marks.contains(word)));
                }
            }
        }
    }

    fn add_teachers_lines(
        &mut self,
        rules: &mut Rules,
        assignment: &Assignment,
        examples: &[Watched],
    ) {
        for added in &assignment.reference().prompts {
            let mut place = Place::new(
                added.prompt.clone(),
                Role::TeachersLine,
                Domain::choice(Vec::new()),
            );
            let first = examples
                .iter()
                .flat_map(|it| &it.asked)
                .find(|it| added.is_at(&it.prompt));
            let form =
                first.and_then(|asked| self.readings[&asked.key].form.as_ref());
            let replaced = form.and_then(|form| form.places().first().copied());
            place.counter = replaced.and_then(|it| rules.places[it].counter);
            self.teachers_lines.push(rules.places.len());
            rules.places.push(place);
        }
    }

    /// The lengths of the files, and of any text that is read to its end.
    pub fn numbers_of_lines(&self) -> Vec<usize> {
        let rests = self
            .readings
            .values()
            .filter(|it| it.takes_rest)
            .flat_map(|it| &it.form);
        let forms = self.files.iter().map(|file| &file.form).chain(rests);
        forms.flat_map(|form| form.lengths_of(BETWEEN_LINES)).collect()
    }
}

impl LayoutLearner<'_> {
    fn arguments(&mut self) -> Form {
        let lines = Vec::from_iter(
            self.examples
                .iter()
                .map(|it| it.setup.arguments.join(BETWEEN_ARGUMENTS)),
        );
        let samples = lines
            .iter()
            .enumerate()
            .map(|(example, text)| sample(example, 0, text));
        self.learner.sequence(
            &Vec::from_iter(samples),
            BETWEEN_ARGUMENTS,
            &named("argument"),
        )
    }

    fn file(&mut self, nth: usize, name: &str) -> GivenFile {
        let texts = self.examples.iter().map(|example| {
            example
                .setup
                .files
                .iter()
                .find(|file| file.name == name)
                .map(|file| &file.text[..])
        });
        let samples =
            texts.clone().enumerate().filter_map(|(example, text)| {
                Some(sample(
                    example,
                    1 + nth,
                    text?.strip_suffix('\n').unwrap_or(text?),
                ))
            });
        let samples: Vec<Sample> = samples.collect();
        GivenFile {
            name: name.into(),
            form: self.learner.sequence(&samples, BETWEEN_LINES, &named(name)),
            has_last_line_end: texts
                .clone()
                .flatten()
                .any(|text| text.ends_with('\n')),
            is_given: texts.map(|text| text.is_some()).collect(),
            widest: self.widest(&samples),
        }
    }

    fn reading(&mut self, key: &str) -> Reading {
        let (examples, first_read) = (self.examples, self.first_read);
        let all = examples.iter().enumerate().flat_map(|(example, watched)| {
            let own = watched
                .asked
                .iter()
                .enumerate()
                .filter(|(_, it)| it.key == key);
            own.map(move |(nth, asked)| {
                (asked, sample(example, first_read + nth, &asked.text))
            })
        });
        let (asked, samples): (Vec<&Asked>, Vec<Sample>) = all.unzip();
        let context = self.context(&asked);
        let mut reading = Reading {
            form: None,
            unit: asked[0].unit,
            takes_rest: self.takes_rest(key),
            ending: None,
            visits: samples
                .iter()
                .counts_by(|it| it.spot.example)
                .into_values()
                .max()
                .unwrap_or(0),
            widest: self.widest(&samples),
            spacing: Spacing::of(
                key,
                &Vec::from_iter(examples.iter().map(|it| &it.asked[..])),
            ),
        };
        if reading.takes_rest {
            reading.form = Some(self.rest_of_input(&samples, &context));
        } else {
            (reading.form, reading.ending) =
                self.items(key, &samples, &context);
        }
        reading
    }

    /// Whether it reads line after line to the end, whenever it comes.
    fn takes_rest(&self, key: &str) -> bool {
        let takes = |Watched { setup, asked, .. }: &Watched| {
            let mut rest =
                asked.iter().skip_while(|it| it.key != key).peekable();
            rest.peek().is_none()
                || setup.feed != Feed::LineByLine
                    && asked.last().is_some_and(Asked::is_end_of_input)
                    && rest.all(|it| it.key == key && it.unit == Unit::Line)
        };
        let has_text = self
            .examples
            .iter()
            .flat_map(|it| &it.asked)
            .any(|it| it.key == key && !it.is_end_of_input());
        key == ONLY_READ || has_text && self.examples.iter().all(takes)
    }

    fn rest_of_input(&mut self, lines: &[Sample], context: &Context) -> Form {
        let whole = |lines: &[Sample]| {
            let texts =
                lines.iter().map(|it| it.text).filter(|&it| it != END_OF_INPUT);
            (lines[0].spot, Vec::from_iter(texts).join(BETWEEN_LINES))
        };
        let texts = Vec::from_iter(
            lines
                .chunk_by(|one, next| one.spot.example == next.spot.example)
                .map(whole),
        );
        let samples =
            texts.iter().map(|(spot, text)| Sample { spot: *spot, text });
        self.learner.sequence(&Vec::from_iter(samples), BETWEEN_LINES, context)
    }

    /// The form of what the read gets, and how a loop of those ends.
    fn items(
        &mut self,
        key: &str,
        samples: &[Sample],
        context: &Context,
    ) -> (Option<Form>, Option<Ending>) {
        let marks = marks_at(key, self.examples, self.watcher);
        let is_mark = |sample: &Sample| marks.contains(sample.text);
        let (ends, items): (Vec<Sample>, Vec<Sample>) =
            samples.iter().partition(|it| is_mark(it));
        let loops = Vec::from_iter(samples.chunk_by(|one, next| {
            one.spot.example == next.spot.example && !is_mark(one)
        }));
        let ending = (!ends.is_empty()).then(|| {
            let lengths = loops.iter().map(|it| {
                (it[0].spot, it.iter().filter(|it| !is_mark(it)).count())
            });
            Ending {
                length: self
                    .learner
                    .length(&Vec::from_iter(lengths), &context.name),
                mark: self.learner.choice(
                    &ends,
                    &format!("end of {}", context.name),
                    Role::EndMark,
                ),
                is_always_given: ends.len() == loops.len(),
            }
        });
        let form =
            (!items.is_empty()).then(|| self.learner.form(&items, context));
        if let Some(Ending { length, mark, .. }) = ending {
            form.iter()
                .chain([&Form::Leaf(mark)])
                .for_each(|it| self.learner.count_by(length, it));
        }
        (form, ending)
    }

    fn context(&self, asked: &[&Asked]) -> Context {
        let Asked { key, names, read_as, unit, .. } = asked[0];
        let prompt = bare(&asked[0].prompt);
        // A prompt for several values names none of them.
        let mut all = self.examples.iter().flat_map(|it| &it.asked);
        let is_shared =
            all.any(|it| it.key != *key && it.prompt == asked[0].prompt);
        let is_steady =
            asked.iter().filter(|it| bare(&it.prompt) == prompt).count() * 2
                > asked.len();
        let is_own = !prompt.is_empty() && is_steady;
        let name = match &names[..] {
            [name] if !is_own || is_shared || prompt.len() > LONGEST_NAME => {
                name.clone()
            }
            _ if is_own => prompt,
            _ if *unit == Unit::Word => "value".into(),
            _ => "line".into(),
        };
        Context {
            name,
            fields: names.clone(),
            read_as: *read_as,
            unit: *unit,
            is_whole_read: true,
            is_part: false,
        }
    }

    fn widest(&self, samples: &[Sample]) -> usize {
        let lines = samples.iter().flat_map(|sample| sample.text.lines());
        let longest = lines.clone().map(|line| line.len()).max().unwrap_or(0);
        let has_words =
            lines.into_iter().any(|line| line.contains(char::is_alphabetic));
        let usual = (round_limit(longest as f64) as usize).max(USUAL_WIDEST);
        // The line end and the terminator need room too.
        let buffer = self.watcher.literals.buffers.range(longest + 1..).next();
        let room = buffer
            .map_or(usize::MAX, |size| size.saturating_sub(2).max(longest));
        room.min(if has_words {
            usual
        } else {
            WIDEST_OF_NUMBERS.max(3 * longest)
        })
    }
}

fn sample(example: usize, read: usize, text: &str) -> Sample<'_> {
    Sample { spot: Spot { example, read, offset: 0 }, text }
}

fn named(name: &str) -> Context {
    Context { name: name.into(), ..Context::default() }
}

/// `Temperature 2:` asks for a `Temperature`.
fn bare(prompt: &str) -> String {
    let asked = prompt.split(['(', '[']).next().unwrap_or_default();
    let words = asked.split(|it: char| !it.is_alphabetic() && it != '\'');
    words.filter(|word| !word.is_empty()).join(" ")
}

fn provided_words(assignment: &Assignment) -> impl Iterator<Item = String> {
    let data = assignment.provided.iter().filter(|file| !file.is_unit());
    let words = data
        .clone()
        .flat_map(|file| file.text.split(|it: char| !it.is_alphabetic()));
    words
        .filter(|word| word.len() > 1)
        .chain(data.map(|file| &file.path[..]))
        .map(String::from)
}

fn with_last_line_end(given: &Given) -> Given {
    let mut given = given.clone();
    if given.setup.feed == Feed::AtOnceWithoutLastLineEnd {
        given.setup.feed = Feed::AtOnce;
    }
    given
}

fn minds_last_line_end(given: &Given, watcher: &Watcher) -> bool {
    let ended = with_last_line_end(given);
    let answer = |given| {
        watcher.run(given, None).ok().map(|it| it.run.printed().concat())
    };
    ended != *given && answer(given) != answer(&ended)
}

/// A file that the input names could be called anything. So the first such of
/// each example gets one name, and so does the second.
fn name_files_alike(givens: &mut [Given]) {
    let mut names: BTreeMap<usize, String> = BTreeMap::new();
    for Given { setup, typed } in givens {
        let mut words: Vec<&mut String> =
            setup.arguments.iter_mut().chain(typed).collect();
        let named = words.iter().filter_map(|word| {
            setup.files.iter().position(|it| it.name == **word)
        });
        for (nth, file) in named.unique().collect_vec().into_iter().enumerate()
        {
            let old = setup.files[file].name.clone();
            let new = names.entry(nth).or_insert(old.clone());
            if setup.files.iter().all(|file| file.name != *new) {
                words
                    .iter_mut()
                    .filter(|word| ***word == old)
                    .for_each(|word| word.clone_from(new));
                setup.files[file].name.clone_from(new);
            }
        }
    }
}
