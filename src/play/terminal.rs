//! Takes the terminal over, and gives it back however the program ends.

use std::io::{self, BufWriter, IsTerminal, Stdout};
use std::sync::Mutex;

use ratatui::Frame;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste,
    EnableMouseCapture,
};
use ratatui::crossterm::terminal::{
    self, EnterAlternateScreen, LeaveAlternateScreen,
};
use ratatui::crossterm::{cursor, execute, queue, style};
use ratatui::style::Color;

use crate::play::error::{PlayError, Result};
use crate::support::lock;

/// Whether the terminal is ours. Held while drawing, since a signal's thread
/// may restore it at any time.
static IS_TAKEN: Mutex<bool> = Mutex::new(false);

pub struct Terminal {
    screen: ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>,
    has_colour: bool,
}

pub fn require(game: &str) -> Result<()> {
    let is_dumb = std::env::var_os("TERM").is_some_and(|it| it == "dumb");
    if io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb {
        return Ok(());
    }
    Err(PlayError::Usage(format!(
        "`play` needs a terminal with a full screen. Run it in one, add \
         --browser, or run `{game}` for the course's dialogue, which also \
         works in a pipe"
    )))
}

/// Does nothing unless a game has the terminal.
pub fn restore() {
    let mut is_taken = lock(&IS_TAKEN);
    if std::mem::take(&mut *is_taken) {
        // The terminal may be gone, and then there is nobody to tell.
        let _ = execute!(
            io::stdout(),
            DisableMouseCapture,
            DisableBracketedPaste,
            LeaveAlternateScreen,
            cursor::Show
        );
        let _ = terminal::disable_raw_mode();
    }
}

impl Terminal {
    pub fn enter() -> io::Result<Terminal> {
        restore_on_panic();
        #[cfg(unix)]
        restore_on_quit_signal()?;
        // `--color` and NO_COLOR have been weighed; crossterm must not again.
        style::force_color_output(true);
        let entered = Terminal {
            screen: ratatui::Terminal::new(CrosstermBackend::new(
                BufWriter::new(io::stdout()),
            ))?,
            has_colour: anstream::AutoStream::choice(&io::stdout())
                != anstream::ColorChoice::Never,
        };
        let mut is_taken = lock(&IS_TAKEN);
        *is_taken = true;
        terminal::enable_raw_mode()?;
        execute!(
            io::stdout(),
            EnterAlternateScreen,
            terminal::Clear(terminal::ClearType::All),
            EnableMouseCapture,
            EnableBracketedPaste
        )?;
        Ok(entered)
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame)) -> io::Result<()> {
        // The terminal then shows the frame whole, without flicker.
        queue!(self.screen.backend_mut(), terminal::BeginSynchronizedUpdate)?;
        let mut showing = None;
        let drawn = self.screen.try_draw(|frame| {
            draw(frame);
            for cell in frame
                .buffer_mut()
                .content
                .iter_mut()
                .filter(|_| !self.has_colour)
            {
                cell.set_fg(Color::Reset).set_bg(Color::Reset);
            }
            // Only now, so that a panic above can still restore the terminal.
            let is_taken = showing.insert(lock(&IS_TAKEN));
            if **is_taken { Ok(()) } else { Err(io::ErrorKind::Interrupted) }
        });
        drawn?;
        execute!(self.screen.backend_mut(), terminal::EndSynchronizedUpdate)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

/// First, so that the message is not lost with the game's screen.
fn restore_on_panic() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        // Locked means that this is the drawing thread; `Drop` restores then.
        if IS_TAKEN.try_lock().is_ok() {
            restore();
        }
        report(panic);
    }));
}

/// The command line's own handler sees to the other signals that end it.
#[cfg(unix)]
fn restore_on_quit_signal() -> io::Result<()> {
    use signal_hook::{consts::SIGQUIT, iterator::Signals, low_level};
    let mut signals = Signals::new([SIGQUIT])?;
    std::thread::spawn(move || {
        for signal in signals.forever() {
            restore();
            let _ = low_level::emulate_default_handler(signal);
        }
    });
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use pty_process::Size;
    use pty_process::blocking::{Command, open};
    use rustix::termios::{LocalModes, tcgetattr};

    use super::Terminal;

    /// No input makes a game panic, so the test starts itself on a terminal.
    #[test]
    fn a_panic_is_reported_on_the_ordinary_screen() {
        const IS_CHILD: &str = "GRIDJUDGE_TEST_PANICS";
        if std::env::var_os(IS_CHILD).is_some() {
            let mut terminal = Terminal::enter().unwrap();
            terminal.draw(|_| panic!("on purpose")).unwrap();
            return;
        }
        let (mut pty, pts) = open().unwrap();
        pty.resize(Size::new(24, 80)).unwrap();
        let mut child = Command::new(std::env::current_exe().unwrap())
            .args(["a_panic_is_reported", "--nocapture"])
            .envs([(IS_CHILD, "1"), ("RUST_BACKTRACE", "0")])
            .spawn(pts)
            .unwrap();
        let mut terminal = vt100::Parser::default();
        let mut bytes = [0; 4096];
        while let Ok(length @ 1..) = pty.read(&mut bytes) {
            terminal.process(&bytes[..length]);
        }
        assert!(!child.wait().unwrap().success());
        let screen = terminal.screen();
        assert!(screen.contents().contains("on purpose"));
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        let modes = tcgetattr(&pty).unwrap().local_modes;
        assert!(modes.contains(LocalModes::ECHO | LocalModes::ICANON));
    }
}
