//! What keys mean during a game.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::file::Purpose;

/// What is asked of the game itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Space, Enter, or a click.
    Press,
    /// A click with the other button.
    OtherPress,
    Type(char),
    Clear,
    Undo,
    Redo,
    Hint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Rows down and columns right, as far as the board goes.
    Step(i64, i64),
    Act(Action),
    Write(Purpose),
    New,
    Quit,
}

/// A line of the list beside the board.
#[derive(Clone, Copy)]
pub struct Key {
    pub name: &'static str,
    pub does: &'static str,
    /// What a click on the line does.
    pub command: Option<Command>,
}

impl Key {
    pub const fn shown(name: &'static str, does: &'static str) -> Key {
        Key { name, does, command: None }
    }

    const fn button(
        name: &'static str,
        does: &'static str,
        command: Command,
    ) -> Key {
        Key { name, does, command: Some(command) }
    }
}

pub const BUTTONS: [Key; 7] = [
    Key::button("h", "hint", Command::Act(Action::Hint)),
    Key::button("u", "undo", Command::Act(Action::Undo)),
    Key::button("r", "redo", Command::Act(Action::Redo)),
    Key::button("s", "save", Command::Write(Purpose::Save)),
    Key::button("e", "export", Command::Write(Purpose::Export)),
    Key::button("n", "new game", Command::New),
    Key::button("q", "quit", Command::Quit),
];

/// Further than any board goes.
const FAR: i64 = 100;

pub fn command(key: KeyEvent) -> Option<Command> {
    let action = match key.code {
        KeyCode::Up => return Some(Command::Step(-1, 0)),
        KeyCode::Down => return Some(Command::Step(1, 0)),
        KeyCode::Left => return Some(Command::Step(0, -1)),
        KeyCode::Right => return Some(Command::Step(0, 1)),
        KeyCode::PageUp => return Some(Command::Step(-FAR, 0)),
        KeyCode::PageDown => return Some(Command::Step(FAR, 0)),
        KeyCode::Home => return Some(Command::Step(0, -FAR)),
        KeyCode::End => return Some(Command::Step(0, FAR)),
        KeyCode::Char(' ') | KeyCode::Enter => Action::Press,
        KeyCode::Char('.') | KeyCode::Backspace | KeyCode::Delete => {
            Action::Clear
        }
        _ if is_control(key, 'h') => Action::Clear,
        _ if is_control(key, 'z') => Action::Undo,
        _ if is_control(key, 'y') => Action::Redo,
        _ => return for_letter(typed(key)?.to_ascii_lowercase()),
    };
    Some(Command::Act(action))
}

/// For a key as a browser names it.
pub fn by_name(name: &str, is_control: bool) -> Option<Command> {
    let code = match name {
        "ArrowUp" => KeyCode::Up,
        "ArrowDown" => KeyCode::Down,
        "ArrowLeft" => KeyCode::Left,
        "ArrowRight" => KeyCode::Right,
        "PageUp" => KeyCode::PageUp,
        "PageDown" => KeyCode::PageDown,
        "Home" => KeyCode::Home,
        "End" => KeyCode::End,
        "Enter" => KeyCode::Enter,
        "Backspace" | "Delete" => KeyCode::Delete,
        letter => KeyCode::Char(letter.parse().ok()?),
    };
    let mut modifiers = KeyModifiers::NONE;
    modifiers.set(KeyModifiers::CONTROL, is_control);
    command(KeyEvent::new(code, modifiers))
}

pub fn by_character(character: char) -> Option<Command> {
    command(KeyCode::Char(character).into())
}

fn for_letter(letter: char) -> Option<Command> {
    match BUTTONS.iter().find(|it| it.name.starts_with(letter)) {
        Some(button) => button.command,
        None if letter == '?' => Some(Command::Act(Action::Hint)),
        None => Some(Command::Act(Action::Type(letter))),
    }
}

pub fn is_control(key: KeyEvent, letter: char) -> bool {
    key.code == KeyCode::Char(letter)
        && key.modifiers.contains(KeyModifiers::CONTROL)
}

pub fn typed(key: KeyEvent) -> Option<char> {
    key.code
        .as_char()
        .filter(|_| !key.modifiers.contains(KeyModifiers::CONTROL))
}
