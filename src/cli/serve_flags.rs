//! The flags of a command that serves pages.

use super::error::Result;
use super::{inform, print};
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
        if self.no_open || open::that_detached(server.url()).is_err() {
            inform("Open that in a browser on this machine.");
        }
        Ok(server)
    }
}
