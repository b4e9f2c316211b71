//! `gridjudge play`, on a pseudo-terminal whose screen is emulated.

mod binairo;
mod files;
mod gomoku;
mod in_browser;
mod in_chromium;
mod kept;
mod terminal;

use std::io::{Read, Write};
use std::process::{Child, ExitStatus};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use pty_process::Size;
use pty_process::blocking::{Command, Pty, open};

use crate::support::{Folder, GRIDJUDGE};

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";
const END_OF_FRAME: &[u8] = b"\x1b[?2026l";

/// Only a test that is failing waits so long.
const PATIENCE: Duration = Duration::from_secs(60);

struct Player {
    pty: Pty,
    child: Child,
    output: Receiver<Vec<u8>>,
    terminal: vt100::Parser,
    printed: Vec<u8>,
}

impl Player {
    /// In 80×24, with the folder as the current one and for the last game.
    fn start(folder: &Folder, line: &str) -> Player {
        Player::start_with(folder, line, &[])
    }

    fn start_with(
        folder: &Folder,
        line: &str,
        variables: &[(&str, &str)],
    ) -> Player {
        let (pty, pts) = open().unwrap();
        pty.resize(Size::new(24, 80)).unwrap();
        let child = Command::new(GRIDJUDGE)
            .arg("play")
            .args(shlex::split(line).unwrap())
            .current_dir(folder.path())
            .env_clear()
            .envs([("TERM", "xterm"), ("XDG_STATE_HOME", folder.path())])
            .envs(variables.iter().copied())
            .spawn(pts)
            .unwrap();
        let (sender, output) = channel();
        let mut reader = std::fs::File::from(
            rustix::io::fcntl_dupfd_cloexec(&pty, 0).unwrap(),
        );
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send(bytes[..length].to_vec());
            }
        });
        let mut player = Player {
            pty,
            child,
            output,
            terminal: vt100::Parser::default(),
            printed: Vec::new(),
        };
        player.sees("");
        player
    }

    fn types(&mut self, keys: &str) -> &mut Player {
        self.pty.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// At a column and row of the screen, from 0. Button 2 is the right one.
    fn clicks(&mut self, button: u8, (x, y): (usize, usize)) -> &mut Player {
        let at = format!("\x1b[<{button};{};{}", x + 1, y + 1);
        self.types(&format!("{at}M{at}m"))
    }

    /// Where a text first stands on the screen.
    fn finds(&self, text: &str) -> (usize, usize) {
        let screen = self.screen();
        let mut lines = screen.lines().enumerate();
        let found = lines.find_map(|(y, line)| {
            Some((line[..line.find(text)?].chars().count(), y))
        });
        found.unwrap_or_else(|| panic!("no {text:?} in\n{screen}"))
    }

    /// Where a cell of the board is, by its row and column from 1.
    fn cell(&self, row: usize, column: usize) -> (usize, usize) {
        let screen = self.screen();
        let numbers = screen
            .lines()
            .find(|it| it.trim_start().starts_with("1  "))
            .unwrap();
        (
            numbers.find(&format!("{column:>2}")).unwrap() + 1,
            self.finds(&format!("{row:>2} │")).1,
        )
    }

    fn clicks_cells(&mut self, cells: &[(usize, usize)]) -> &mut Player {
        for &(row, column) in cells {
            self.clicks(0, self.cell(row, column));
        }
        self
    }

    fn screen(&self) -> String {
        let rows = self.terminal.screen().rows(0, u16::MAX);
        rows.map(|it| it.trim_end().to_owned() + "\n").collect()
    }

    /// Waits for a whole frame that has these words, however they are wrapped.
    #[track_caller]
    fn sees(&mut self, words: &str) -> &mut Player {
        let flat =
            |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        while !self.printed.ends_with(END_OF_FRAME)
            || !flat(&self.screen()).contains(&flat(words))
        {
            assert!(self.receives(), "no {words:?} in\n{}", self.screen());
        }
        self
    }

    fn receives(&mut self) -> bool {
        let Ok(bytes) = self.output.recv_timeout(PATIENCE) else {
            return false;
        };
        self.terminal.process(&bytes);
        self.printed.extend(bytes);
        true
    }

    fn resizes(&mut self, columns: u16, rows: u16) -> &mut Player {
        let [height, width] = [rows, columns].map(|it| it.try_into().unwrap());
        self.terminal.screen_mut().set_size(height, width);
        self.pty.resize(Size::new(rows, columns)).unwrap();
        self
    }

    fn waits_for_the_end(&mut self) -> ExitStatus {
        while self.receives() {}
        let _ = self.child.kill();
        self.child.wait().unwrap()
    }

    #[track_caller]
    fn snapshot(&mut self, name: &str) -> &mut Player {
        let mut settings = insta::Settings::clone_current();
        settings.set_snapshot_path("../snapshots");
        settings.set_omit_expression(true);
        settings.bind(|| insta::assert_snapshot!(name, self.screen()));
        self
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
