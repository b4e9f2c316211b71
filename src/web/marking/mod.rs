//! The marking pages: what is at each path.

mod lists;
mod names;
mod queue;
mod rubric;
mod sources;
mod submission;

use std::sync::{Arc, LazyLock, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use axum::Router;
use axum::extract::{Json, Query, State};
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use minijinja::{Value, context};
use serde::Deserialize;
use serde_json::json;

use super::lock;
use crate::assignment::Locale;
use crate::class::marking::{Change, ChangeError, Marking};
use crate::class::{ClassError, Publishing};
use crate::report::pages::{Templates, value};
use crate::report::student::Reports;
use crate::report::{Format, Summary, Words, publish_marked};

/// `marks.csv` is brought up to date after so long without a request.
const PAUSE: Duration = Duration::from_millis(500);

static TEMPLATES: LazyLock<Templates> = LazyLock::new(|| {
    Templates::with(&[
        ("frame.html", include_str!("pages/frame.html")),
        ("forms.html", include_str!("pages/forms.html")),
        ("queue.html", include_str!("pages/queue.html")),
        ("submission.html", include_str!("pages/submission.html")),
        ("rubric.html", include_str!("pages/rubric.html")),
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
    include_str!("pages/keys.js"),
);

/// All that the pages are made from.
struct Site {
    marking: Marking,
    publishing: Publishing,
    /// English, with the teacher's corrections.
    words: Words,
    hides_names: bool,
    /// What the last press of the button wrote, if nothing has changed since.
    returned: Option<Summary>,
    last_request: Instant,
}

type Shared = Arc<Mutex<Site>>;

/// What a page's URL may say.
#[derive(Deserialize)]
struct Asked {
    /// The number of a submission or a pair, from 1.
    n: Option<usize>,
    /// The criterion whose queue is being worked through.
    criterion: Option<String>,
}

/// `None` if there is nothing of that number.
type Page = Result<Option<String>, ClassError>;

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
enum Action {
    HideNames { is_hidden: bool },
    Return { with_provisional: bool },
}

pub fn pages(
    marking: Marking,
    publishing: Publishing,
    hides_names: bool,
) -> Router {
    let words =
        Words::new(&Locale::default(), &marking.results.setting.translations);
    let site = Arc::new(Mutex::new(Site {
        marking,
        publishing,
        words,
        hides_names,
        returned: None,
        last_request: Instant::now(),
    }));
    keep_sheet_up_to_date(site.clone());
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
        .with_state(site)
}

fn for_request(site: &Shared) -> MutexGuard<'_, Site> {
    let mut site = lock(site);
    site.last_request = Instant::now();
    site
}

fn keep_sheet_up_to_date(site: Shared) {
    std::thread::spawn(move || {
        loop {
            std::thread::sleep(PAUSE / 2);
            let mut site = lock(&site);
            if site.last_request.elapsed() >= PAUSE {
                // A spreadsheet may have the file locked. It is tried again.
                let _ = site.marking.update_sheet();
            }
        }
    });
}

fn page(render: fn(&Site, &Asked) -> Page) -> MethodRouter<Shared> {
    get(async move |State(site): State<Shared>, Query(asked): Query<Asked>| {
        let mut site = for_request(&site);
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
    let mut site = for_request(&site);
    let error = match site.marking.change(change) {
        Ok(token) => {
            site.returned = None;
            return Json(json!({ "seen": token })).into_response();
        }
        Err(error) => error,
    };
    let (status, seen) = match &error {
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
    let mut site = for_request(&site);
    match action {
        Action::HideNames { is_hidden } => site.hides_names = is_hidden,
        Action::Return { with_provisional } => match site
            .publish(with_provisional)
        {
            Ok(summary) => site.returned = Some(summary),
            Err(error) => {
                let problem = Json(json!({ "problem": format!("{error}.") }));
                return (StatusCode::INTERNAL_SERVER_ERROR, problem)
                    .into_response();
            }
        },
    }
    Json(json!({})).into_response()
}

impl Site {
    fn render(&self, template: &str, values: Value) -> String {
        let marking = &self.marking;
        let unread = marking.pairs.iter().filter(|it| !marking.is_read(it));
        let frame = context! {
            page => template,
            assignment => &marking.config.name,
            max => value(marking.rubric().points),
            hides_names => self.hides_names,
            progress => value(self.progress(None)),
            unread => unread.count(),
        };
        TEMPLATES.render(template, context! { frame, ..values }, &self.words)
    }

    /// The page that the student will get.
    fn feedback(&self, asked: &Asked) -> Page {
        let Some(at) = asked.index(self.marking.rows.len()) else {
            return Ok(None);
        };
        let Marking { config, results, .. } = &self.marking;
        let feedback = self.marking.whole_feedback(at)?;
        let Some(student) = feedback.record.students.first() else {
            return Ok(None);
        };
        let mut reports = Reports::new(&config.name, &results.setting);
        let mut report = reports.report(student, &feedback);
        if self.hides_names {
            self.mask(at).cover_report(&mut report);
        }
        let way_back = include_str!("pages/preview.html");
        Ok(Some(report.render(Format::Html) + way_back))
    }

    fn publish(&self, with_provisional: bool) -> Result<Summary, ClassError> {
        publish_marked(
            &self.marking,
            self.publishing.clone(),
            with_provisional,
            true,
        )
    }
}

impl Asked {
    /// In a list of this length.
    fn index(&self, length: usize) -> Option<usize> {
        self.n?.checked_sub(1).filter(|&index| index < length)
    }

    fn criterion(&self) -> Option<&str> {
        self.criterion.as_deref().filter(|id| !id.is_empty())
    }
}
