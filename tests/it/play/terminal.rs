//! Colour, size, and giving the terminal back.

use rustix::process::{Pid, Signal, kill_process};
use rustix::termios::{LocalModes, tcgetattr};
use vt100::{Color, MouseProtocolMode};

use super::{DOWN, Player, UP};
use crate::support::Folder;

/// Each thing that a game changes: true while it has the terminal.
fn changes(player: &Player) -> [bool; 5] {
    let (screen, modes) =
        (player.terminal.screen(), tcgetattr(&player.pty).unwrap().local_modes);
    [
        screen.alternate_screen(),
        screen.hide_cursor(),
        screen.bracketed_paste(),
        screen.mouse_protocol_mode() != MouseProtocolMode::None,
        !modes.contains(LocalModes::ECHO | LocalModes::ICANON),
    ]
}

#[test]
fn the_terminal_is_restored_after_a_key() {
    for (key, status) in [("q", 0), ("\x03", 130)] {
        let folder = Folder::new();
        let mut player = Player::start(&folder, "gomoku --level easy");
        assert_eq!(changes(player.types(" ").sees("Last move: O")), [true; 5]);
        assert_eq!(player.types(key).waits_for_the_end().code(), Some(status));
        assert_eq!(changes(&player), [false; 5]);
        assert!(player.screen().contains("gridjudge play gomoku --resume"));
    }
}

#[test]
fn the_terminal_is_restored_after_a_signal() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP, Signal::QUIT] {
        let folder = Folder::new();
        let mut player = Player::start(&folder, "binairo --input 1");
        kill_process(Pid::from_child(&player.child), signal).unwrap();
        assert!(!player.waits_for_the_end().success());
        assert_eq!(changes(&player), [false; 5], "{signal:?}");
    }
}

#[test]
fn without_colour_the_screen_says_the_same() {
    let shown = |flags: &str, variables| {
        let folder = Folder::new();
        let mut player = Player::start_with(
            &folder,
            &format!("binairo --input 1 {flags}"),
            variables,
        );
        let screen =
            player.types("0h").sees("must be").terminal.screen().clone();
        let mut cells = (0..24).flat_map(|y| (0..80).map(move |x| (y, x)));
        (
            player.screen(),
            cells.any(|(y, x)| {
                screen.cell(y, x).unwrap().fgcolor() != Color::Default
            }),
        )
    };
    let (text, has_colour) = shown("", &[]);
    assert!(has_colour);
    assert_eq!(shown("--color never", &[]), (text.clone(), false));
    assert_eq!(shown("", &[("NO_COLOR", "1")]), (text, false));
}

#[test]
fn a_board_that_does_not_fit_waits_for_a_larger_terminal() {
    let folder = Folder::new();
    let mut player = Player::start(&folder, "binairo --size 30 --seed 1");
    player.sees("needs 121×38 characters, and the terminal has 80×24");
    player.resizes(121, 38).sees("30 │").sees("cells to fill");
}

#[test]
fn a_burst_of_keys_is_read_to_its_end() {
    let folder = Folder::new();
    let mut player = Player::start(&folder, "binairo --input 1");
    player.types(&([DOWN, UP].concat().repeat(400) + "0")).sees("26 cells");
}
