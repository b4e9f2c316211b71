//! The flags of a command that serves pages.

use super::error::Result;
use super::{inform, print};
use crate::support::scratch;
use crate::web::Server;

#[derive(clap::Args)]
pub struct ServeFlags {
    /// The port on this machine [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Only print the URL, and open no browser
    #[arg(long)]
    no_open: bool,
}

impl ServeFlags {
    pub fn are_given(&self) -> bool {
        self.port.is_some() || self.no_open
    }

    /// Prints the URL, and opens it.
    pub fn listen(&self) -> Result<Server> {
        let server = Server::listen(self.port.unwrap_or(0))?;
        print(&(server.url() + "\n"))?;
        if self.no_open || open_in_browser(&server.url()).is_none() {
            inform("Open that in a browser on this machine.");
        } else {
            // A browser that is packaged as a snap has a /tmp of its own.
            inform("If the browser does not show it, open that URL there.");
        }
        Ok(server)
    }
}

/// Every user of the machine can read a command's arguments, and the URL has
/// the token in it. So the browser gets a file that leads there, in a folder
/// that only this user can open.
fn open_in_browser(url: &str) -> Option<()> {
    let page = scratch::folder().ok()?.keep().join("open-gridjudge.html");
    let text = format!(
        "<!doctype html>\n\
         <meta http-equiv=\"refresh\" content=\"0; url={url}\">\n\
         <title>gridjudge</title>\n<a href=\"{url}\">Open gridjudge</a>\n"
    );
    std::fs::write(&page, text).ok()?;
    open::that_detached(page).ok()
}
