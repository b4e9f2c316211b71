//! Keys, clicks and pastes from the terminal.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use ratatui::crossterm::event::{
    self, Event, KeyCode, KeyEventKind, MouseEventKind,
};

use super::controls::typed;
use super::prompt::LONGEST;

/// Nobody types two keys within this.
const AT_ONCE: Duration = Duration::from_millis(5);

pub struct Input {
    waiting: VecDeque<Event>,
    looks_pasted: fn(&str) -> bool,
}

impl Input {
    pub fn new(looks_pasted: fn(&str) -> bool) -> io::Result<Input> {
        // crossterm hears of resizes only from its first poll on, and one just
        // after the first frame would be lost.
        event::poll(Duration::ZERO)?;
        Ok(Input { waiting: VecDeque::new(), looks_pasted })
    }

    pub fn next(&mut self) -> io::Result<Event> {
        loop {
            match self.waiting.pop_front() {
                Some(event) if matters(&event) => return Ok(event),
                Some(_) => {}
                None => self.read_burst()?,
            }
        }
    }

    /// Reads one event, or all the characters that came at once. Some terminals
    /// send a paste as mere keys, which would be taken for moves.
    fn read_burst(&mut self) -> io::Result<()> {
        let mut text = String::new();
        loop {
            let event = event::read()?;
            let character = character(&event);
            self.waiting.push_back(event);
            text.extend(character);
            if character.is_none()
                || text.len() > LONGEST
                || !event::poll(AT_ONCE)?
            {
                break;
            }
        }
        // An Enter at the end stays one.
        let text = text.trim_end_matches('\n');
        if (self.looks_pasted)(text) {
            self.waiting.drain(..text.chars().count());
            self.waiting.push_front(Event::Paste(text.to_owned()));
        }
        Ok(())
    }
}

fn character(event: &Event) -> Option<char> {
    let key = event.as_key_press_event()?;
    if key.code == KeyCode::Enter { Some('\n') } else { typed(key) }
}

/// A key that is let go does not, nor a mouse that only moves.
fn matters(event: &Event) -> bool {
    match event {
        Event::Key(key) => key.kind != KeyEventKind::Release,
        Event::Mouse(mouse) => matches!(mouse.kind, MouseEventKind::Down(_)),
        _ => true,
    }
}
