//! The marking pages: what is at each path.

mod disagreements;
mod lists;
mod mask;
mod names;
mod opinions;
mod queue;
mod rubric;
mod sources;
mod submission;

use std::sync::{Arc, LazyLock, Mutex};

use axum::Router;
use axum::extract::{Json, Query, State};
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use minijinja::{Value, context};
use serde::Deserialize;
use serde_json::json;

use super::lock;
use crate::assignment::{Locale, Opinion, Sheet};
use crate::class::marking::{Change, ChangeError, Focus, Marking};
use crate::class::publish::Summary;
use crate::class::{ClassError, Publishing, outdated};
use crate::report::pages::{Templates, value};
use crate::report::student::Reports;
use crate::report::{Format, Words, publish_marked};
use mask::Mask;

static TEMPLATES: LazyLock<Templates> = LazyLock::new(|| {
    Templates::with(&[
        ("frame.html", include_str!("pages/frame.html")),
        ("forms.html", include_str!("pages/forms.html")),
        ("queue.html", include_str!("pages/queue.html")),
        ("submission.html", include_str!("pages/submission.html")),
        ("rubric.html", include_str!("pages/rubric.html")),
        ("opinion.html", include_str!("pages/opinion.html")),
        ("sources.html", include_str!("pages/sources.html")),
        ("causes.html", include_str!("pages/causes.html")),
        ("disputes.html", include_str!("pages/disputes.html")),
        ("comments.html", include_str!("pages/comments.html")),
        ("pairs.html", include_str!("pages/pairs.html")),
        ("return.html", include_str!("pages/return.html")),
        ("problem.html", include_str!("pages/problem.html")),
    ])
});

const STYLE: &str = concat!(
    include_str!("../../report/pages/base.css"),
    include_str!("pages/marking.css"),
);
const SCRIPT: &str = concat!(
    include_str!("../../report/pages/stepper.js"),
    include_str!("../../report/pages/sides.js"),
    include_str!("pages/saving.js"),
    include_str!("pages/lines.js"),
    include_str!("pages/composer.js"),
    include_str!("pages/disputes.js"),
    include_str!("pages/keys.js"),
);

/// All that the pages are made from.
pub struct Site {
    marking: Marking,
    publishing: Publishing,
    /// English, with the teacher's corrections.
    words: Words,
    mask: Mask,
    /// What the last press of the button wrote, if nothing has changed since.
    returned: Option<Summary>,
}

type Shared = Arc<Mutex<Site>>;

/// What a page's URL may say.
#[derive(Deserialize)]
struct Asked {
    /// The number of a submission or a pair, from 1.
    n: Option<usize>,
    /// The criterion or the exercise whose queue is being worked through.
    criterion: Option<String>,
    exercise: Option<String>,
}

/// `None` if there is nothing of that number.
type Page = Result<Option<String>, ClassError>;

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
enum Action {
    HideNames {
        is_hidden: bool,
    },
    GiveOpinion {
        record: usize,
        #[serde(default)]
        exercise: usize,
        opinion: Option<Opinion>,
    },
    ReadForms,
    Return {
        with_provisional: bool,
    },
}

pub fn pages(site: Site) -> Router {
    Router::new()
        .route("/", page(Site::queue))
        .route("/submission", page(Site::submission))
        .route("/feedback", page(Site::feedback))
        .route("/causes", page(Site::causes))
        .route("/comments", page(Site::comments))
        .route("/pairs", page(Site::pairs))
        .route("/return", page(Site::return_page))
        .route("/change", post(change))
        .route("/action", post(act))
        .route("/style.css", super::style(STYLE))
        .route("/script.js", super::script(SCRIPT))
        .with_state(Arc::new(Mutex::new(site)))
}

fn page(render: fn(&Site, &Asked) -> Page) -> MethodRouter<Shared> {
    get(async move |State(site): State<Shared>, Query(asked): Query<Asked>| {
        let mut site = lock(&site);
        let page = site.marking.refresh().and_then(|()| render(&site, &asked));
        let (status, problem) = match page {
            Ok(Some(page)) => return (StatusCode::OK, Html(page)),
            Ok(None) => (StatusCode::NOT_FOUND, "There is no such page".into()),
            Err(error) => {
                (StatusCode::INTERNAL_SERVER_ERROR, error.to_string())
            }
        };
        (status, Html(site.render("problem.html", context! { problem })))
    })
}

async fn change(
    State(site): State<Shared>,
    Json(change): Json<Change>,
) -> Response {
    let mut site = lock(&site);
    match site.change(change) {
        Ok(token) => Json(json!({ "seen": token })).into_response(),
        Err(error) => refusal(&error),
    }
}

fn refusal(error: &ChangeError) -> Response {
    let (status, seen) = match error {
        ChangeError::Refused(_) => (StatusCode::UNPROCESSABLE_ENTITY, None),
        ChangeError::Conflict { token, .. } => {
            (StatusCode::CONFLICT, Some(token))
        }
        ChangeError::Failed(_) => (StatusCode::INTERNAL_SERVER_ERROR, None),
    };
    (status, Json(json!({ "problem": error.to_string(), "seen": seen })))
        .into_response()
}

async fn act(
    State(site): State<Shared>,
    Json(action): Json<Action>,
) -> Response {
    match lock(&site).act(action) {
        Ok(()) => Json(json!({})).into_response(),
        Err(error) => refusal(&error),
    }
}

impl Site {
    pub fn new(
        marking: Marking,
        publishing: Publishing,
        hides_names: bool,
    ) -> Site {
        let results = &marking.results;
        Site {
            words: Words::new(
                &Locale::default(),
                &results.setting.translations,
            ),
            mask: Mask::new(&results.records, hides_names),
            marking,
            publishing,
            returned: None,
        }
    }

    fn change(&mut self, mut change: Change) -> Result<String, ChangeError> {
        let before = self.marking.texts_before(&change);
        if let Some(typed) = change.text_mut() {
            let why = "It cannot be told which hidden name is which in this \
                comment. Remove them all, or show the names first";
            let text = self.mask.uncover(typed, &before);
            *typed = text.ok_or(ChangeError::Refused(why.into()))?;
        }
        match self.marking.change(change) {
            Err(ChangeError::Conflict { now, token }) => {
                let now = now.with_text(self.mask.text(now.text()));
                Err(ChangeError::Conflict { now: now.into(), token })
            }
            saved => saved.inspect(|_| self.returned = None),
        }
    }

    fn act(&mut self, action: Action) -> Result<(), ChangeError> {
        match action {
            Action::HideNames { is_hidden } => {
                self.mask = Mask::new(&self.marking.results.records, is_hidden);
            }
            Action::GiveOpinion { record, exercise, opinion } => {
                self.returned = None;
                self.marking.give_opinion(record, exercise, opinion)?;
            }
            Action::ReadForms => {
                self.returned = None;
                self.marking.read_forms()?;
            }
            Action::Return { with_provisional } => {
                self.returned = None;
                let publishing = Publishing {
                    with_feedback: true,
                    ..self.publishing.clone()
                };
                let summary = publish_marked(
                    &self.marking,
                    publishing,
                    with_provisional,
                )?;
                // Publishing has read the forms, and the pages must follow.
                self.marking.read_forms()?;
                self.returned = Some(summary);
            }
        }
        Ok(())
    }

    fn render(&self, template: &str, values: Value) -> String {
        let marking = &self.marking;
        let unread = marking.pairs.iter().filter(|it| !marking.is_read(it));
        let frame = context! {
            page => template,
            assignment => &marking.sheet.name,
            max => value(marking.rubric().points),
            hides_names => self.mask.is_on(),
            is_withdrawn => outdated::is_withdrawn(&marking.out),
            progress => self.progress(Focus::All),
            unread => unread.count(),
        };
        TEMPLATES.render(template, context! { frame, ..values }, &self.words)
    }

    /// The page that the student will get.
    fn feedback(&self, asked: &Asked) -> Page {
        let Some(at) = asked.index(self.marking.rows.len()) else {
            return Ok(None);
        };
        let Marking { sheet, results, .. } = &self.marking;
        let mut feedback = self.marking.whole_feedback(at)?;
        self.mask
            .sources(self.marking.sources(at))
            .cover_feedback(&mut feedback);
        let Some(student) = feedback.record.students.first() else {
            return Ok(None);
        };
        let mut reports = Reports::new(sheet, &results.setting);
        let mut report = reports.report(student, &feedback);
        if let Some(student) =
            report.student.as_mut().filter(|_| self.mask.is_on())
        {
            (student.id, student.name) = Default::default();
        }
        let way_back = include_str!("pages/preview.html");
        Ok(Some(report.render(Format::Html) + way_back))
    }
}

impl Asked {
    /// In a list of this length.
    fn index(&self, length: usize) -> Option<usize> {
        self.n?.checked_sub(1).filter(|&index| index < length)
    }

    fn focus<'a>(&'a self, sheet: &'a Sheet) -> Focus<'a> {
        let exercise = self.exercise.as_ref().filter(|name| !name.is_empty());
        let at = exercise.and_then(|name| sheet.position(name).ok());
        match (self.criterion(), at) {
            (Some(id), _) => Focus::Criterion(id),
            (None, Some(at)) => Focus::Exercise(&sheet.exercises[at].name),
            (None, None) => Focus::All,
        }
    }

    fn criterion(&self) -> Option<&str> {
        self.criterion.as_deref().filter(|id| !id.is_empty())
    }
}

/// What a link must say to stay in a queue.
fn shown_focus(focus: Focus) -> Value {
    match focus {
        Focus::All => context! {},
        Focus::Criterion(criterion) => context! { criterion },
        Focus::Exercise(name) => context! { exercise => value(name) },
    }
}
