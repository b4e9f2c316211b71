//! A command that serves pages, and requests to it.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

use crate::support::{Folder, GRIDJUDGE};

/// It is killed with SIGKILL when it is dropped.
pub struct Server {
    process: Child,
    pub url: String,
}

impl Server {
    /// Runs a command in the folder, which also holds the last game. Standard
    /// error goes to `server.log` there.
    pub fn start(folder: &Folder, line: &str) -> Server {
        let mut command = Command::new(GRIDJUDGE);
        command.args(line.split(' ')).arg("--no-open");
        command.env("XDG_STATE_HOME", folder.path());
        command
            .current_dir(folder.path())
            .stderr(File::create(folder.at("server.log")).unwrap());
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines();
        Server { url: lines.next().expect("a URL").unwrap(), process }
    }

    /// The host with its port, and the path of the first page.
    pub fn parts(&self) -> (&str, &str) {
        let rest = self.url.strip_prefix("http://").unwrap();
        rest.split_at(rest.find('/').unwrap())
    }

    pub fn send(
        &self,
        request: &str,
        headers: &str,
        body: &str,
    ) -> (u16, String) {
        let mut stream = TcpStream::connect(self.parts().0).unwrap();
        let length = body.len();
        let whole = format!(
            "{request} HTTP/1.0\r\n{headers}\r\nContent-Length: {length}\r\n\
             Content-Type: application/json\r\n\r\n{body}"
        );
        stream.write_all(whole.as_bytes()).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        let body = answer.split_once("\r\n\r\n").unwrap().1;
        (answer[9..12].parse().unwrap(), body.to_owned())
    }

    #[track_caller]
    pub fn page(&self, path: &str) -> String {
        let (host, top) = self.parts();
        let (status, page) = self.send(
            &format!("GET {top}{path}"),
            &format!("Host: {host}"),
            "",
        );
        assert_eq!(status, 200, "{page}");
        page
    }

    pub fn post(&self, path: &str, body: &Value) -> (u16, Value) {
        let (host, top) = self.parts();
        let (request, host) =
            (format!("POST {top}{path}"), format!("Host: {host}"));
        let (status, answer) = self.send(&request, &host, &body.to_string());
        (status, serde_json::from_str(&answer).unwrap_or(answer.into()))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}
