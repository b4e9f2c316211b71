//! Keeps other users of the machine, and other sites in the browser, out.

use axum::extract::{Request, State};
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const HEADERS: [(HeaderName, &str); 4] = [
    (header::CACHE_CONTROL, "no-store"),
    (header::CONTENT_SECURITY_POLICY, "frame-ancestors 'none'"),
    // A link to anywhere else must not give the token away.
    (header::REFERRER_POLICY, "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
];

pub async fn check(
    State(token): State<String>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = match refusal(&request, &token) {
        Some(why) => (StatusCode::FORBIDDEN, why).into_response(),
        None => next.run(request).await,
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn refusal(request: &Request, token: &str) -> Option<&'static str> {
    let text = |name| {
        request.headers().get(name).map(|it| it.to_str().unwrap_or_default())
    };
    // Any site can point a name of its own at this machine. The port is free,
    // since ssh may forward another one here.
    let host = text(header::HOST).unwrap_or_default();
    let name = host.rsplit_once(':').map_or(host, |(name, _)| name);
    let given = request.uri().path().split('/').nth(1).unwrap_or_default();
    if !["127.0.0.1", "localhost"].contains(&name) {
        Some("gridjudge answers only as 127.0.0.1 or localhost.\n")
    } else if text(header::ORIGIN)
        .is_some_and(|it| it != format!("http://{host}"))
    {
        Some("gridjudge answers only its own pages.\n")
    // Hashes are compared in constant time.
    } else if blake3::hash(given.as_bytes()) != blake3::hash(token.as_bytes()) {
        Some("Open the URL that gridjudge printed when it last started.\n")
    } else {
        None
    }
}
