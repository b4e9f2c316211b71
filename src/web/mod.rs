//! The local server, and the pages that it serves.

mod guard;
pub mod marking;
pub mod play;

use std::io;
use std::net::{Ipv4Addr, TcpListener};

use axum::body::Bytes;
use axum::http::header::CONTENT_TYPE;
use axum::response::Redirect;
use axum::routing::{MethodRouter, get};
use axum::{Router, middleware};

use crate::support::digest::random_id;
// One person is served, so each request locks the whole site.
use crate::support::lock;

#[derive(Debug, thiserror::Error)]
pub enum WebError {
    #[error(
        "cannot listen on port {port}: {cause}. Choose another with --port, or \
         leave that out"
    )]
    Listen { port: u16, cause: io::Error },
    #[error(
        "the server stopped: {0}. Start it again; all that was saved is kept"
    )]
    Stopped(#[from] io::Error),
}

/// Listens on this machine alone, and answers only those who have its URL.
pub struct Server {
    listener: TcpListener,
    port: u16,
    token: String,
}

impl Server {
    /// Port 0 is any that is free.
    pub fn listen(port: u16) -> Result<Server, WebError> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .map_err(|cause| WebError::Listen { port, cause })?;
        let port = listener.local_addr()?.port();
        Ok(Server { listener, port, token: random_id() })
    }

    /// The token is a folder in the path, so every relative link carries it.
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.token)
    }

    /// Returns only if it fails.
    pub fn serve(self, pages: Router) -> Result<(), WebError> {
        let top = format!("/{}/", self.token);
        let redirect = Redirect::temporary(&top);
        let guard = middleware::from_fn_with_state(self.token, guard::check);
        let all = Router::new()
            .route(top.trim_end_matches('/'), get(async || redirect))
            .nest(&top, pages)
            .layer(guard);
        self.listener.set_nonblocking(true)?;
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        Ok(runtime.enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            axum::serve(listener, all).await
        })?)
    }
}

fn style<S: Clone + Send + Sync + 'static>(
    text: &'static str,
) -> MethodRouter<S> {
    get(async move || ([(CONTENT_TYPE, "text/css; charset=utf-8")], text))
}

/// `live.js` comes first.
fn script<S: Clone + Send + Sync + 'static>(
    text: &'static str,
) -> MethodRouter<S> {
    let text = Bytes::from([include_str!("live.js"), text].concat());
    get(async || ([(CONTENT_TYPE, "text/javascript; charset=utf-8")], text))
}
