//! The pages about the whole class: its causes, its saved comments, its similar
//! pairs, and handing the work back.

use itertools::Itertools;
use minijinja::{Value, context};

use super::names::Who;
use super::{Asked, Page, Site};
use crate::assignment::ExerciseName;
use crate::class::State;
use crate::class::causes::Heading;
use crate::class::disputed::Dispute;
use crate::class::marking::{SharedCause, SimilarPair};
use crate::class::marks::Versions;
use crate::class::marks::entry::Item;
use crate::class::publish::Summary;
use crate::class::regrade::Regrade;
use crate::grade::Mistake;
use crate::report::causes::shown_cause;
use crate::report::pages::value;
use crate::report::similarity::{shown_pair, shown_work};
use crate::similarity::{Comparison, Pair, Work};

impl Site {
    pub(super) fn causes(&self, _: &Asked) -> Page {
        let causes = self.marking.causes();
        let views = causes.iter().map(|cause| {
            let versions =
                self.marking.versions(&Item::Cause(cause.key.clone()));
            let students = cause.records.iter().map(|&at| self.who(at));
            let whose = cause.example.map(|(at, _)| self.who(at).name);
            context! {
                key => &cause.key,
                other_keys => &cause.other_keys,
                uncharged => cause.uncharged,
                students => value(Vec::from_iter(students)),
                form => self.verdict_form(&versions),
                shown => self.shown_cause(cause),
                whose,
            }
        });
        let values = context! {
            causes => Vec::from_iter(views),
            disputes => self.disputes(),

        };
        Ok(Some(self.render("causes.html", values)))
    }

    fn shown_cause(&self, cause: &SharedCause) -> Value {
        let summary = self.mask.message(&cause.heading.summary);
        let heading = Heading { summary, ..cause.heading.clone() };
        let shown = |example: Option<Mistake>| {
            shown_cause(&heading, example, &self.words)
        };
        let covered = self.mask.sources(&[]);
        match cause.example.map(|(_, mistake)| mistake) {
            Some(Mistake::Finding(finding)) => {
                shown(Some(Mistake::Finding(&covered.finding(finding))))
            }
            Some(Mistake::Function(function, evidence)) => shown(Some(
                Mistake::Function(function, &covered.evidence(evidence)),
            )),
            None => shown(None),
        }
    }

    fn disputes(&self) -> Vec<Value> {
        let view =
            |Dispute { tests, failing, otherwise_right, ruling }: Dispute| {
                let shown = self.marking.shown_tests(&tests).into_iter();
                let shown = shown.map(|(name, text)| context! { name, text });
                let shown = Vec::from_iter(shown);
                let ruling = value(ruling);
                context! { tests, failing, otherwise_right, shown, ruling }
            };
        self.marking.disputes().into_iter().map(view).collect()
    }

    pub(super) fn comments(&self, _: &Asked) -> Page {
        let values = context! {
            comments => self.saved_words(),
            choices => self.criterion_choices(None),
        };
        Ok(Some(self.render("comments.html", values)))
    }

    pub(super) fn saved_words(&self) -> Vec<Value> {
        let all = self.marking.saved_comments().into_iter();
        all.filter_map(|(id, versions)| self.words_view(id, &versions))
            .collect()
    }

    /// What a comment says, wherever it stands.
    pub(super) fn words_view(
        &self,
        id: &str,
        versions: &Versions,
    ) -> Option<Value> {
        let users =
            self.marking.rows.iter().filter(|it| it.comments.contains(id));
        let words = versions.words()?;
        Some(context! {
            id,
            criterion => &words.criterion,
            text => self.mask.text(&words.text),
            cost => value(words.cost),
            is_saved => words.is_saved,
            users => users.count(),
            seen => versions.token(),
            rivals => self.rivals(versions),
        })
    }

    /// The criteria that a comment's cost can be taken from.
    pub(super) fn criterion_choices(
        &self,
        exercise: Option<&ExerciseName>,
    ) -> Vec<Value> {
        let all = self.marking.rubric().criteria().filter(|own| !own.is_gate);
        // The composer offers the first, unless it knows better.
        let all = all.sorted_by_key(|own| {
            exercise.is_some_and(|name| name.own(&own.id).is_none())
        });
        all.map(|own| context! { id => &own.id, most => value(own.up_to) })
            .collect()
    }

    /// The list, or with a number that pair side by side.
    pub(super) fn pairs(&self, asked: &Asked) -> Page {
        let all = &self.marking.pairs;
        let values = match (asked.n, asked.index(all.len())) {
            (None, _) => context! { pairs => self.pair_views(None, None) },
            (Some(_), None) => return Ok(None),
            (Some(_), Some(at)) => context! {
                shown => self.pair_view(at),
                both => self.side_by_side(&all[at]),
                last => all.len(),
            },
        };
        Ok(Some(self.render("pairs.html", values)))
    }

    /// One submission's, or all.
    pub(super) fn pair_views(
        &self,
        record: Option<usize>,
        exercise: Option<&ExerciseName>,
    ) -> Vec<Value> {
        let pairs = self.marking.pairs.iter().enumerate();
        let own = pairs
            .filter(|it| record.is_none() || it.1.records.contains(&record));
        let own = own.filter(|(_, pair)| {
            exercise.is_none_or(|name| pair.exercise == *name)
        });
        own.map(|(at, _)| self.pair_view(at)).collect()
    }

    /// A side's number is 0 for a solution from outside the class.
    fn pair_view(&self, at: usize) -> Value {
        let pair = &self.marking.pairs[at];
        let side = |side: usize| match pair.records[side] {
            Some(record) => self.who(record),
            None => Who {
                number: 0,
                name: match self.mask.is_on() {
                    true => "A solution from outside the class".into(),
                    false => pair.ids[side].clone(),
                },
                ids: String::new(),
            },
        };
        context! {
            number => at + 1,
            sides => value([0, 1].map(side)),
            exercise => value(&pair.exercise),
            score => format!("{:.2}", pair.score),
            is_read => self.marking.is_read(pair),
        }
    }

    /// `None` if one is from outside the class, and so is not in the results.
    fn side_by_side(&self, pair: &SimilarPair) -> Option<Value> {
        let work = |record: Option<usize>| {
            let at = record?;
            let mut all = self.marking.exercises(at);
            let (own, _) = all.find(|(_, it)| it.exercise == pair.exercise)?;
            let files = own.sources.iter();
            let files = files.map(|file| self.mask.file(file)).collect();
            Some(Work {
                id: self.who(at).name,
                name: String::new(),
                party: record,
                exercise: pair.exercise.clone(),
                files,
            })
        };
        let works =
            pair.records.into_iter().map(work).collect::<Option<_>>()?;
        let starter = &self.marking.results.setting.starter;
        let both = Comparison::of(works, starter, &[]);
        let pair = Pair { a: 0, b: 1, score: pair.score };
        Some(context! {
            pair => shown_pair(1, &pair, &both),
            works => Vec::from([0, 1].map(|work| shown_work(work, &both))),
        })
    }

    pub(super) fn return_page(&self, _: &Asked) -> Page {
        let marking = &self.marking;
        let provisional =
            marking.rows.iter().filter(|it| it.state == State::Provisional);
        let gradebook = self.publishing.gradebook.as_ref();
        let folder =
            std::path::absolute(&marking.out).unwrap_or(marking.out.clone());
        let values = context! {
            platform => marking.results.setting.platform.to_string(),
            gradebook => gradebook.map(|it| it.path.display().to_string()),
            provisional => provisional.count(),
            new_opinions => marking.notice_of_opinions(),
            folder => folder.display().to_string(),
            returned => self.returned.as_ref().map(|it| self.returned_view(it)),
        };
        Ok(Some(self.render("return.html", values)))
    }

    fn returned_view(&self, summary: &Summary) -> Value {
        let change = |change: &Regrade| {
            let mut records = self.marking.results.records.iter();
            let at = records.position(|record| {
                record.students.iter().any(|student| student.id == change.id)
            });
            let who = at.map(|at| self.who(at));
            let [from, to] = [change.from, change.to].map(value);
            context! { who => value(who), from, to }
        };
        context! {
            files => value(&summary.files),
            notices => self.notices(&summary.notices),
            changes => Vec::from_iter(summary.changes.iter().map(change)),
        }
    }
}
