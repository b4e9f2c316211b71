//! Lays out a game: the title, the board with the keys beside it, and words
//! below.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::board::{self, Plan};
use super::controls::{BUTTONS, Command, Key};
use super::game::{Game, Remark, Tone};
use super::playing::Playing;
use crate::games::grid::Shape;
use crate::support::text::printable;

const PANEL: Size = Size::new(24, 17);
/// A line for how the game stands, and three for a remark.
const WORDS_HEIGHT: u16 = 4;
const USUAL_WIDTH: u16 = 78;

pub struct Layout {
    title: Rect,
    pub board: Plan,
    panel: Rect,
    status: Rect,
    pub remark: Rect,
}

/// The least terminal that holds a board.
pub fn needed(shape: Shape) -> Size {
    around(Plan { shape, gap: 0, corner: Position::ORIGIN }.size())
}

fn around(board: Size) -> Size {
    Size::new(board.width + 2 + PANEL.width, 1 + board.height + WORDS_HEIGHT)
}

pub fn holds(area: Rect, size: Size) -> bool {
    size.width <= area.width && size.height <= area.height
}

/// The middle of a wide terminal, where text is easier to read.
pub fn column(area: Rect, least_width: u16) -> Rect {
    let width = least_width.max(USUAL_WIDTH).min(area.width);
    Rect { x: (area.width - width) / 2, width, ..area }
}

impl Layout {
    /// `None` if the terminal is too small.
    pub fn new(area: Rect, shape: Shape) -> Option<Layout> {
        let plans =
            [1, 0].map(|gap| Plan { shape, gap, corner: Position::ORIGIN });
        let plan =
            plans.into_iter().find(|it| holds(area, around(it.size())))?;
        let size = plan.size();
        let all = column(area, around(size).width);
        let middle =
            size.height.max(PANEL.height).min(area.height - 1 - WORDS_HEIGHT);
        let spare = area.height - 1 - middle - WORDS_HEIGHT;
        let top = 1 + spare.min(1);
        let below = top + middle + spare.saturating_sub(1).min(1);
        let margin = (all.width - around(size).width).min(4);
        Some(Layout {
            title: Rect { height: 1, ..all },
            board: Plan { corner: Position::new(all.x, top), ..plan },
            panel: Rect::new(
                all.x + size.width + 2 + margin,
                top,
                PANEL.width,
                middle,
            ),
            status: Rect { y: below, height: 1, ..all },
            remark: Rect {
                y: below + 1,
                height: area.height - below - 1,
                ..all
            },
        })
    }

    pub fn draw<G: Game>(&self, buffer: &mut Buffer, playing: &Playing<G>) {
        let Playing { game, cursor, remark, .. } = playing;
        game.title().bold().render(self.title, buffer);
        let shown_cursor = (!game.is_over()).then_some(*cursor);
        self.board.draw(buffer, shown_cursor, |cell| playing.look(cell));
        Paragraph::new(panel::<G>()).render(self.panel, buffer);
        words(&game.status(*cursor)).render(self.status, buffer);
        // There is room for one, so a warning gives way to other words.
        let warning = playing.warning().filter(|_| remark.text.is_empty());
        let warning = warning.map(|text| Remark::new(Tone::Bad, text));
        words(warning.as_ref().unwrap_or(remark)).render(self.remark, buffer);
    }

    /// What a click on the list of keys does.
    pub fn button_at<G: Game>(&self, position: Position) -> Option<Command> {
        let line =
            self.panel.contains(position).then(|| position.y - self.panel.y)?;
        keys::<G>().nth(line.into())?.command
    }
}

fn keys<G: Game>() -> impl Iterator<Item = Key> {
    let first = [Key::shown("", ""), Key::shown("arrows", "move")];
    first.into_iter().chain(G::KEYS.iter().copied()).chain(BUTTONS)
}

fn panel<G: Game>() -> Vec<Line<'static>> {
    let key = |key: Key| {
        Line::from_iter([format!("{:>6}  ", key.name).bold(), key.does.into()])
    };
    let legend = G::LEGEND.iter().map(|&(look, meaning)| {
        let picture = board::picture(look, false).spans;
        Line::from_iter(
            ["   ".into()]
                .into_iter()
                .chain(picture)
                .chain(["  ".into(), meaning.into()]),
        )
    });
    keys::<G>().map(key).chain([Line::default()]).chain(legend).collect()
}

/// The words may quote a file's name, or pasted text.
pub fn words(remark: &Remark) -> Paragraph<'static> {
    let style = match remark.tone {
        Tone::Plain => Style::new(),
        Tone::Good => Style::new().green().bold(),
        Tone::Advice => Style::new().yellow(),
        Tone::Bad => Style::new().red().bold(),
    };
    Paragraph::new(Line::styled(printable(&remark.text), style))
        .wrap(Wrap { trim: true })
}

pub fn too_small(area: Rect, shape: Shape) -> Paragraph<'static> {
    let Size { width, height } = needed(shape);
    let text = format!(
        "This board needs {width}×{height} characters, and the terminal has \
         {}×{}. Enlarge it, or press n for a new game or q to quit.",
        area.width, area.height
    );
    words(&Remark::new(Tone::Advice, text))
}
