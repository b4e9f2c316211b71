//! Runs tests on a program that is started once. `language/c/start.c` and
//! `gridjudge_server.py` are the other end.
//!
//! A request, on standard input, is its length in eight digits, and then
//! fields that each end in NUL: the number of arguments, the fill of the stack,
//! the arguments, and the pieces of input.
//! An empty piece is the end of input.
//!
//! Whenever the test reads with nothing left of its piece, the server writes
//! [`TURN`] to standard output, and so shows what was printed before the read.
//! It stops a test that reads past the last piece. After each test, and once at
//! the start, it writes [`END`], the status and NUL to standard error. The
//! status of a signal is minus its number.

mod drivers;
mod idle;
mod playback;

pub use drivers::{Drivers, Said};
pub use idle::Idle;

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::program::{Program, Run};
use super::{Exit, Limits, Output, Screen, Session, StackFill};
use crate::dialogue::transcript::{Pinned, Setup};
use playback::Playback;

const TURN: &[u8] = b"\0turn\0";
const END: &[u8] = b"\0end ";
/// A server has no room for more.
const LONGEST_REQUEST: usize = 1_000_000;
const MOST_ARGUMENTS: usize = 200;
const LONGEST_ARGUMENTS: usize = 16 << 10;
/// A slower test gains nothing, and a hang should not be waited for twice.
const LONGEST_TEST: Duration = Duration::from_secs(1);
/// A lost server costs a start, so servers are given up once more are lost
/// than these, and one for every so many answers.
const FIRST_LOSSES: usize = 2;
const ANSWERS_FOR_A_LOSS: usize = 10;

/// The servers of one program: one for each test that is run at a time.
pub struct Servers {
    program: Program,
    idle: Idle<Option<Pinned>, Server>,
    answers: AtomicUsize,
    losses: AtomicUsize,
}

struct Server {
    session: Session,
    run: Run,
}

pub struct Request<'a> {
    pub setup: &'a Setup,
    pub pieces: Vec<String>,
    pub stack: StackFill,
    pub limits: Limits,
    /// The files that it should write, and how much to read of each.
    pub files: &'a [(&'a str, usize)],
}

pub struct Answer {
    /// Replays the test, to whoever types the pieces of the request. Anything
    /// else that it is asked is an error.
    pub session: Session,
    pub files: Vec<Option<Vec<u8>>>,
    pub spent: Duration,
}

impl Servers {
    pub fn of(program: &Program) -> Servers {
        Servers {
            program: program.as_server(),
            idle: Idle::default(),
            answers: AtomicUsize::new(0),
            losses: AtomicUsize::new(0),
        }
    }

    /// `None` if the test takes an ordinary start.
    pub fn run_test(&self, request: Request) -> Option<Answer> {
        let allowed =
            FIRST_LOSSES + self.answers.load(Relaxed) / ANSWERS_FOR_A_LOSS;
        if self.losses.load(Relaxed) > allowed {
            return None;
        }
        let text = request.text()?;
        let pinned = request.setup.pinned;
        let idle = self.idle.take(&pinned);
        let answered = idle
            .or_else(|| Server::start(&self.program, pinned, request.limits))
            .and_then(|mut server| {
                Some((server.answer(&text, request)?, server))
            });
        let Some((answer, server)) = answered else {
            self.losses.fetch_add(1, Relaxed);
            return None;
        };
        self.answers.fetch_add(1, Relaxed);
        self.idle.put(pinned, server);
        Some(answer)
    }
}

impl Server {
    fn start(
        program: &Program,
        pinned: Option<Pinned>,
        limits: Limits,
    ) -> Option<Server> {
        let setup = Setup { pinned, ..Setup::default() };
        let run =
            program.prepare_for(&setup, Screen::Pipe, limits.time).ok()?;
        let session = Session::start(&run.launch, limits).ok()?;
        let mut server = Server { session, run };
        let (greeting, ..) = server.ask("", limits)?;
        greeting.stdout.is_empty().then_some(server)
    }

    fn answer(&mut self, text: &str, request: Request) -> Option<Answer> {
        let Request { setup, pieces, limits, files, .. } = request;
        let folder = self.run.folder()?;
        setup.files.iter().try_for_each(|it| folder.add_new(it)).ok()?;
        let time = LONGEST_TEST.min(limits.time / 2);
        let (output, exit, spent) =
            self.ask(text, Limits { time, ..limits })?;
        let folder = self.run.folder()?;
        let read = |&(name, most): &(&str, usize)| folder.read(name, most);
        let files = files.iter().map(read).collect();
        folder.remove_new_files().then_some(())?;
        let playback = Playback::new(pieces, output, exit);
        Some(Answer {
            session: Session::replaying(Box::new(playback), limits),
            files,
            spent,
        })
    }

    fn ask(
        &mut self,
        text: &str,
        limits: Limits,
    ) -> Option<(Output, Exit, Duration)> {
        let before = self.session.spent();
        let is_whole = |stderr: &[u8]| ending(stderr).is_some();
        let mut output = self.session.ask(text, limits, &is_whole)?;
        let (at, exit) = ending(&output.stderr)?;
        output.stderr.truncate(at);
        Some((output, exit, self.session.spent() - before))
    }
}

impl Request<'_> {
    fn text(&self) -> Option<String> {
        let arguments = &self.setup.arguments;
        let mut text = format!("{}\0{}\0", arguments.len(), self.stack);
        for field in arguments.iter().chain(&self.pieces) {
            (!field.contains('\0')).then_some(())?;
            text.extend([field, "\0"]);
        }
        // A server could swap a folder for a link while the harness is in it.
        let given = self.setup.files.iter().map(|file| &file.name[..]);
        let mut names = given.chain(self.files.iter().map(|it| it.0));
        let fits = text.len() <= LONGEST_REQUEST
            && arguments.len() <= MOST_ARGUMENTS
            && arguments.concat().len() <= LONGEST_ARGUMENTS
            && names.all(|name| !name.contains('/'));
        fits.then(|| format!("{:08}{text}", text.len()))
    }
}

/// Where the server's report starts, if it is whole, and what it says.
fn ending(stderr: &[u8]) -> Option<(usize, Exit)> {
    let stderr = stderr.strip_suffix(b"\0")?;
    let at = stderr.iter().rposition(|&byte| byte == 0)?;
    let status = str::from_utf8(stderr[at..].strip_prefix(END)?).ok()?;
    Some(match status.parse::<i32>().ok()? {
        status @ 0.. => (at, Exit::Status(status)),
        signal => (at, Exit::Signal(signal.checked_neg()?)),
    })
}
