//! Runs a program with the standard library alone. It cannot tell waiting
//! from working, so it reports a silent program as perhaps reading.

use std::io::{self, Read, Write};
use std::process::{self, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::Duration;

use super::{Certainty, Child, Exit, Launch, Output, Usage};

/// How long the last output may take to arrive after the exit. The wait is
/// only this long if a child that was left behind holds the pipes open.
const LAST_WORDS: Duration = Duration::from_millis(500);
const QUEUED_CHUNKS: usize = 64;

enum Chunk {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

pub struct PortableChild {
    child: process::Child,
    input: Option<Sender<Vec<u8>>>,
    chunks: Receiver<Chunk>,
}

impl PortableChild {
    pub fn spawn(launch: &Launch) -> io::Result<PortableChild> {
        let mut command = Command::new(&launch.program);
        #[cfg(unix)]
        if let Some(name) = &launch.name {
            std::os::unix::process::CommandExt::arg0(&mut command, name);
        }
        let mut child = command
            .args(&launch.arguments)
            .current_dir(&launch.folder)
            .env_clear()
            .envs(launch.environment.iter().cloned())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        let (sender, chunks) = mpsc::sync_channel(QUEUED_CHUNKS);
        forward(child.stdout.take(), Chunk::Stdout, sender.clone());
        forward(child.stderr.take(), Chunk::Stderr, sender);
        let (input, lines) = mpsc::channel::<Vec<u8>>();
        if let Some(mut stdin) = child.stdin.take() {
            thread::spawn(move || {
                lines.iter().try_for_each(|it| stdin.write_all(&it))
            });
        }
        Ok(PortableChild { child, input: Some(input), chunks })
    }

    fn receive(
        &self,
        longest_wait: Duration,
        output: &mut Output,
    ) -> Result<(), RecvTimeoutError> {
        match self.chunks.recv_timeout(longest_wait)? {
            Chunk::Stdout(bytes) => output.stdout.extend(bytes),
            Chunk::Stderr(bytes) => output.stderr.extend(bytes),
        }
        Ok(())
    }
}

fn forward(
    stream: Option<impl Read + Send + 'static>,
    wrap: fn(Vec<u8>) -> Chunk,
    sender: SyncSender<Chunk>,
) {
    let Some(mut stream) = stream else { return };
    thread::spawn(move || {
        let mut buffer = [0; 8192];
        while let Ok(length @ 1..) = stream.read(&mut buffer) {
            if sender.send(wrap(buffer[..length].to_vec())).is_err() {
                break;
            }
        }
    });
}

impl Child for PortableChild {
    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        if let Some(input) = &self.input {
            let _ = input.send(bytes.to_vec());
        }
        Ok(())
    }

    fn close_input(&mut self) {
        self.input = None;
    }

    fn listen(
        &mut self,
        longest_wait: Duration,
        output: &mut Output,
    ) -> io::Result<Option<Exit>> {
        match self.receive(longest_wait, output) {
            Ok(()) => return Ok(None),
            // With its pipes closed, nothing signals the program's end.
            Err(RecvTimeoutError::Disconnected) => {
                thread::park_timeout(longest_wait)
            }
            Err(RecvTimeoutError::Timeout) => {}
        }
        let Some(status) = self.child.try_wait()? else { return Ok(None) };
        for _ in 0..2 * QUEUED_CHUNKS {
            if self.receive(LAST_WORDS, output).is_err() {
                break;
            }
        }
        Ok(Some(status.into()))
    }

    fn is_plainly_reading(&mut self) -> bool {
        false
    }

    fn holds(&self, _: &[u8]) -> bool {
        false
    }

    fn usage(&mut self) -> Usage {
        Usage::of_reader(Certainty::Unknown)
    }
}

impl Drop for PortableChild {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
