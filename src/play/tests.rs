use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{Event, KeyCode};

use super::{App, Game, KeptGames, binairo, gomoku};
use crate::games::grid::Shape;

fn draw<G: Game>(app: &mut App<G>, width: u16, height: u16) -> TestBackend {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    terminal.draw(|frame| app.draw(frame)).unwrap();
    terminal.backend().clone()
}

/// Each step is a key, and words of the screen that it leads to.
fn draw_at_any_size<G: Game>(setup: G::Setup, steps: &[(KeyCode, &str)]) {
    let mut app = App::<G>::new(setup, KeptGames::new(None));
    for &(key, words) in steps {
        draw(&mut app, 80, 24);
        app.handle(Event::Key(key.into()));
        app.work();
        let screen = draw(&mut app, 80, 24).to_string();
        assert!(screen.contains(words), "no {words:?} in\n{screen}");
        for width in (0..=56).chain([80, 200]) {
            for height in (0..=18).chain([24, 60]) {
                draw(&mut app, width, height);
            }
        }
    }
}

#[test]
fn no_size_of_terminal_breaks_a_screen_of_binairo() {
    draw_at_any_size::<binairo::Attempt>(
        binairo::Setup::new(1),
        &[
            (KeyCode::Down, "> From"),
            (KeyCode::Enter, "cells to fill"),
            (KeyCode::Char('h'), "must be"),
            (KeyCode::Char('s'), "Save the game as"),
            (KeyCode::Esc, "must be"),
            (KeyCode::Char('n'), "> From"),
            (KeyCode::Left, "paste it here"),
            (KeyCode::Down, "> Puzzle"),
            (KeyCode::Enter, "no puzzle yet"),
        ],
    );
}

#[test]
fn no_size_of_terminal_breaks_a_screen_of_gomoku() {
    draw_at_any_size::<gomoku::Match>(
        gomoku::Setup { shape: Shape::square(5), ..gomoku::Setup::new(1) },
        &[
            (KeyCode::Down, "[ Start ]"),
            (KeyCode::Enter, "Your turn"),
            (KeyCode::Char('e'), "Export the transcript as"),
        ],
    );
}
