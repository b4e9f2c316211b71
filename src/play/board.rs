//! Draws a board, and finds the cell under the mouse.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Widget};

use super::game::{Emphasis, Look};
use crate::games::grid::{Cell, Shape};

/// A symbol with a mark on each side.
const CELL_WIDTH: u16 = 3;
/// From the top left corner to the first cell, past the numbers and the frame.
const INSET: Size = Size::new(4, 2);

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub shape: Shape,
    /// The columns and rows between cells.
    pub gap: u16,
    pub corner: Position,
}

impl Plan {
    pub fn size(self) -> Size {
        let span = |cells: usize, each: u16| {
            cells as u16 * (each + self.gap) - self.gap
        };
        Size::new(
            INSET.width + span(self.shape.width, CELL_WIDTH) + 1,
            INSET.height + span(self.shape.height, 1) + 1,
        )
    }

    fn area_of(self, Cell { row, column }: Cell) -> Rect {
        let x = self.corner.x
            + INSET.width
            + column as u16 * (CELL_WIDTH + self.gap);
        let y = self.corner.y + INSET.height + row as u16 * (1 + self.gap);
        Rect::new(x, y, CELL_WIDTH, 1)
    }

    pub fn cell_at(self, position: Position) -> Option<Cell> {
        self.shape.cells().find(|&it| self.area_of(it).contains(position))
    }

    pub fn draw(
        self,
        buffer: &mut Buffer,
        cursor: Option<Cell>,
        look: impl Fn(Cell) -> Look,
    ) {
        let Size { width, height } = self.size();
        let (left, top) = (INSET.width - 1, INSET.height - 1);
        let frame = Rect::new(
            self.corner.x + left,
            self.corner.y + top,
            width - left,
            height - top,
        );
        Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(Style::new().dim())
            .render(frame, buffer);
        for cell in self.shape.cells() {
            picture(look(cell), cursor == Some(cell))
                .render(self.area_of(cell), buffer);
        }
        self.draw_numbers(buffer, cursor);
    }

    fn draw_numbers(self, buffer: &mut Buffer, cursor: Option<Cell>) {
        for row in 0..self.shape.height {
            let area = Rect {
                x: self.corner.x,
                ..self.area_of(Cell { row, column: 0 })
            };
            number(row, cursor.map(|it| it.row)).render(area, buffer);
        }
        for column in 0..self.shape.width {
            let area = Rect {
                y: self.corner.y,
                ..self.area_of(Cell { row: 0, column })
            };
            number(column, cursor.map(|it| it.column)).render(area, buffer);
        }
    }
}

fn number(index: usize, current: Option<usize>) -> Span<'static> {
    let number = Span::from(format!("{:>2}", index + 1));
    if current == Some(index) { number.bold() } else { number.dim() }
}

/// The three characters of a cell.
pub fn picture(
    Look { piece, emphasis }: Look,
    has_cursor: bool,
) -> Line<'static> {
    let ([left, right], around) = match emphasis {
        Emphasis::Plain | Emphasis::Given if has_cursor => {
            (['[', ']'], Style::new())
        }
        _ => brackets(emphasis),
    };
    let colour = |is_first| if is_first { Color::Cyan } else { Color::Magenta };
    let style = match (piece, emphasis) {
        (None, Emphasis::Plain) => Style::new().dim(),
        (Some(_), Emphasis::Given) => Style::new().bold(),
        (Some(piece), Emphasis::Plain | Emphasis::LastMove) => {
            Style::new().fg(colour(piece.is_first)).bold()
        }
        _ => around,
    };
    let symbol = piece.map_or('·', |it| it.symbol);
    let spans = [(left, around), (symbol, style), (right, around)].map(
        |(text, style)| {
            let own = Style::new().bold().reversed();
            Span::styled(text.to_string(), if has_cursor { own } else { style })
        },
    );
    Line::from_iter(spans)
}

fn brackets(emphasis: Emphasis) -> ([char; 2], Style) {
    let style = Style::new();
    match emphasis {
        Emphasis::Plain => ([' ', ' '], style),
        Emphasis::Given => (['(', ')'], style.dim()),
        Emphasis::LastMove => (['(', ')'], style.yellow().bold()),
        Emphasis::Winning => (['*', '*'], style.green().bold()),
        Emphasis::Culprit => (['!', '!'], style.red().bold()),
        Emphasis::Hinted => (['>', '<'], style.green().bold()),
        Emphasis::Evidence => (['*', '*'], style.yellow().bold()),
        Emphasis::Supposed => (['?', '?'], style.yellow()),
    }
}
