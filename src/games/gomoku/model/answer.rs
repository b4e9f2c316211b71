//! Reads what a program meant to say, however it spelt it.

use crate::games::gomoku::rules::{Player, Way};
use crate::support::text::{RECOGNISABLE, closest, likeness};

/// A variant's name is part of the name of a cause, so it never changes.
#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Phrase {
    Greeting,
    SizePrompt,
    HeightPrompt,
    WidthPrompt,
    InvalidInput,
    TurnPrompt,
    MovePrompt,
    HasWon,
    Draw,
}

const PHRASES: [(Phrase, &str); 8] = [
    (Phrase::Greeting, "Let's play Gomoku! :)"),
    (Phrase::SizePrompt, "Please enter the size of the board."),
    (Phrase::HeightPrompt, "Height? [5-9]"),
    (Phrase::WidthPrompt, "Width? [5-9]"),
    (Phrase::InvalidInput, "Invalid input. Try again."),
    (Phrase::TurnPrompt, "Player X, your turn! What's your move?"),
    (Phrase::MovePrompt, "Enter row and column. [1-5] [1-5]"),
    (Phrase::Draw, "DRAW!! @_@"),
];

impl Phrase {
    pub fn closest_to(line: &str) -> Option<Phrase> {
        let lower = line.to_lowercase();
        if !line.contains(|letter: char| {
            letter.is_alphabetic() && !"XO".contains(letter)
        }) {
            return None;
        }
        // The winning line varies too much in length to be matched whole.
        if lower.contains("player")
            && (lower.contains(" won") || lower.contains(" win"))
        {
            return Some(Phrase::HasWon);
        }
        closest(line, PHRASES.into_iter())
    }
}

#[derive(Default)]
pub struct Answer {
    phrases: Vec<Phrase>,
    /// The board's rows, without labels or spaces. They may be of any length.
    pub rows: Vec<String>,
    /// Who is said to be on the move, or to have won.
    pub player: Option<Player>,
    pub ways: Vec<Way>,
}

impl Answer {
    pub fn read(text: &str) -> Answer {
        let mut answer = Answer::default();
        for line in text.lines() {
            let phrase = Phrase::closest_to(line);
            match phrase {
                None => answer.rows.extend(read_row(line)),
                Some(Phrase::TurnPrompt) => {
                    answer.player = named(line, char::from)
                }
                Some(Phrase::HasWon) => answer.read_win(line),
                Some(_) => {}
            }
            answer.phrases.extend(phrase);
        }
        answer
    }

    pub fn says(&self, phrase: Phrase) -> bool {
        self.phrases.contains(&phrase)
    }

    fn read_win(&mut self, line: &str) {
        self.player = named(line, |it| char::from(b'0' + it.number()));
        let is_named = |way: &Way| {
            let word = format!("{way}ly");
            line.split(' ').any(|it| likeness(it, &word) >= RECOGNISABLE)
        };
        self.ways = Way::ALL.into_iter().filter(is_named).collect();
    }
}

fn named(line: &str, name: impl Fn(Player) -> char) -> Option<Player> {
    let mut words = line.split(|letter: char| !letter.is_alphanumeric());
    words.find_map(|word| {
        Player::BOTH.into_iter().find(|&it| word.parse() == Ok(name(it)))
    })
}

/// A label and cells. The line of column numbers has only digits.
fn read_row(line: &str) -> Option<String> {
    let cells = line.trim_start().strip_prefix(char::is_numeric)?;
    let cells: String =
        cells.chars().filter(|it| !" |".contains(*it)).collect();
    let is_header = !cells.is_empty() && cells.chars().all(char::is_numeric);
    (!is_header).then_some(cells)
}
