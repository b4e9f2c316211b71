//! `gridjudge mark` on a large class, against the least that a server must do.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::{Bench, Contender, expect, median, target};
use crate::shell;

const STUDENTS: usize = 1000;
const CRITERIA: [&str; 4] =
    ["design", "magic-numbers", "one-language", "readability"];
const TIMED_REQUESTS: usize = 50;

struct Server {
    process: Child,
    host: String,
    top: String,
}

pub fn run(bench: &Bench) -> Result<()> {
    println!("\nMarking {STUDENTS} Binairo submissions that all have marks");
    let out = bench.folder.join("marked");
    grade(bench, &out)?;
    let server = Server::start(bench, &out)?;
    let words = server.mark_everybody()?;
    drop(server);
    let [_, start] = bench.race([
        Contender::new("parsing the results, on one core", || parse_all(&out)),
        Contender::new("start, and the first page", || {
            Server::start(bench, &out)?.get("").map(drop)
        }),
    ])?;
    target("seconds to start", start, 2.0);
    bench.beside(|| {
        println!("  The other build's pages, and then this one's:");
        Server::start(bench, &out)?.time_pages()
    })?;
    let server = Server::start(bench, &out)?;
    server.time_pages()?;
    server.time_saves(&words, &bench.folder)
}

/// Half of the class is faulty. Alike uploads are graded once, but `mark` reads
/// the result anew for each student.
fn grade(bench: &Bench, out: &Path) -> Result<()> {
    let class = bench.folder.join("to-mark");
    for number in 0..STUDENTS {
        let folder = class.join(format!("student-{number}"));
        fs::create_dir_all(&folder)?;
        let kind = ["correct", "faulty"][number % 2];
        for file in shell::files(format!("fixtures/examples/binairo/{kind}"))? {
            fs::copy(&file, folder.join(file.file_name().unwrap_or_default()))?;
        }
    }
    let mut command = bench.gridjudge();
    command.args(["class", "binairo"]).arg(class).arg("--out").arg(out);
    expect(0, command.env("XDG_CACHE_HOME", bench.folder.join("cache")))
}

fn parse_all(out: &Path) -> Result<()> {
    for path in
        shell::files(out.join("data/runs"))?.iter().cycle().take(STUDENTS)
    {
        serde_json::from_slice::<Value>(&fs::read(path)?)?;
    }
    Ok(())
}

impl Server {
    fn start(bench: &Bench, out: &Path) -> Result<Server> {
        let mut command = bench.gridjudge();
        command.args(["mark", "--no-open"]).arg(out);
        let mut process =
            command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let mut url = String::new();
        BufReader::new(process.stdout.take().context("no output")?)
            .read_line(&mut url)?;
        let rest = url.trim().trim_start_matches("http://");
        let (host, top) = rest.split_at(rest.find('/').context("no URL")?);
        Ok(Server { host: host.into(), top: top.into(), process })
    }

    fn get(&self, path: &str) -> Result<String> {
        request(&self.host, &format!("GET {}{path}", self.top), "")
    }

    /// Returns the token for the next change.
    fn change(&self, change: Value) -> Result<Value> {
        let line = format!("POST {}change", self.top);
        let answer = request(&self.host, &line, &change.to_string())?;
        Ok(serde_json::from_str::<Value>(&answer)?["seen"].take())
    }

    /// Gives each four marks and one shared comment, whose id it returns.
    fn mark_everybody(&self) -> Result<String> {
        self.change(json!({
            "do": "add-comment", "record": 0, "file": 0, "line": 1,
            "last_line": 1, "criterion": "design", "text": "Shared",
            "cost": "1", "is_saved": true,
        }))?;
        let page = self.get("comments")?;
        let words = page.split("id=\"words-").nth(1).context("no comment")?;
        let words = words.split('"').next().unwrap_or_default();
        for record in 0..STUDENTS {
            for criterion in CRITERIA {
                self.change(mark(record, criterion))?;
            }
            self.change(json!({
                "do": "reuse-comment", "record": record, "file": 0, "line": 2,
                "last_line": 4, "words": words,
            }))?;
        }
        Ok(words.to_owned())
    }

    fn time_pages(&self) -> Result<()> {
        for (name, path) in [
            ("queue", ""),
            ("submission", "submission?n=500"),
            ("causes", "causes"),
        ] {
            let page = self.get(path)?;
            let listener = TcpListener::bind("127.0.0.1:0")?;
            let host = listener.local_addr()?.to_string();
            let bare =
                std::thread::spawn(move || send_each_time(&listener, &page));
            let least =
                milliseconds(|_| request(&host, "GET /", "").map(drop))?;
            bare.join().ok().context("the bare server failed")??;
            compare(name, &milliseconds(|_| self.get(path).map(drop))?, &least);
        }
        Ok(())
    }

    fn time_saves(&self, words: &str, folder: &Path) -> Result<()> {
        let mut file = File::create(folder.join("bare.jsonl"))?;
        let least = milliseconds(|at| {
            writeln!(file, "{}", mark(at, "design"))?;
            Ok(file.sync_data()?)
        })?;
        let save = |record| self.change(mark(record, "commit-steps")).map(drop);
        compare("saving a mark", &milliseconds(save)?, &least);
        let page = self.get("comments")?;
        let seen = page.split("data-seen=\"").nth(1).context("no form")?;
        let mut seen = Value::from(seen.split('"').next());
        let edit = |at: usize| {
            seen = self.change(json!({
                "do": "edit-comment", "words": words, "seen": seen,
                "criterion": "design", "text": "Shared",
                "cost": (at % 2).to_string(), "is_saved": true,
            }))?;
            Ok(())
        };
        compare("a comment that all have", &milliseconds(edit)?, &least);
        Ok(())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

fn mark(record: usize, criterion: &str) -> Value {
    json!({
        "do": "mark", "record": record, "criterion": criterion,
        "deduction": "1", "comment": "Could be clearer", "seen": "",
    })
}

fn request(host: &str, line: &str, body: &str) -> Result<String> {
    let (mut stream, length) = (TcpStream::connect(host)?, body.len());
    let whole = format!(
        "{line} HTTP/1.0\r\nHost: {host}\r\nContent-Length: {length}\r\n\
         Content-Type: application/json\r\n\r\n{body}"
    );
    stream.write_all(whole.as_bytes())?;
    let answer = std::io::read_to_string(stream)?;
    let (head, body) = answer.split_once("\r\n\r\n").context("no answer")?;
    ensure!(head.contains(" 200 "), "{line}: {head}\n{body}");
    Ok(body.to_owned())
}

/// A server that has its page ready.
fn send_each_time(listener: &TcpListener, page: &str) -> Result<()> {
    let answer = format!("HTTP/1.0 200 OK\r\n\r\n{page}");
    for stream in listener.incoming().take(TIMED_REQUESTS) {
        let mut stream = stream?;
        ensure!(stream.read(&mut [0; 1000])? > 0, "no request");
        stream.write_all(answer.as_bytes())?;
    }
    Ok(())
}

fn milliseconds(mut run: impl FnMut(usize) -> Result<()>) -> Result<Vec<f64>> {
    let time = |at| {
        let start = Instant::now();
        run(at).map(|()| start.elapsed().as_secs_f64() * 1000.0)
    };
    (0..TIMED_REQUESTS).map(time).collect()
}

fn compare(name: &str, times: &[f64], least: &[f64]) {
    let (usual, least) = (median(times), median(least));
    let ratio = usual / least;
    println!("  {name:24} {usual:6.2} ms, {ratio:5.1}x the bare {least:.2} ms");
    target(
        "the slowest, in ms",
        times.iter().copied().fold(0.0, f64::max),
        100.0,
    );
}
