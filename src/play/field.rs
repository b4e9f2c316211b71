//! One line of the menu: a choice, or a text.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Span;

use super::prompt;

pub const LABEL_WIDTH: u16 = 16;

pub struct Field<'a> {
    label: &'static str,
    pub value: Value<'a>,
}

pub enum Value<'a> {
    /// `turn` goes so many options on, or back.
    Choice {
        shown: String,
        turn: Box<dyn FnOnce(isize) + 'a>,
    },
    Text(&'a mut String),
}

impl<'a> Field<'a> {
    pub fn text(label: &'static str, text: &'a mut String) -> Field<'a> {
        Field { label, value: Value::Text(text) }
    }

    /// A value that is not on offer shows as the last option, and is kept for
    /// when it is on offer again.
    pub fn choice<T: Copy + PartialEq>(
        label: &'static str,
        chosen: &'a mut T,
        options: impl IntoIterator<Item = T>,
        name: impl Fn(T) -> String,
    ) -> Field<'a> {
        let options = Vec::from_iter(options);
        let count = options.len();
        let at =
            options.iter().position(|it| it == chosen).unwrap_or(count - 1);
        let shown = name(options[at]);
        let turn = Box::new(move |steps: isize| {
            *chosen = options[(at + count).wrapping_add_signed(steps) % count];
        });
        Field { label, value: Value::Choice { shown, turn } }
    }

    pub fn draw(self, frame: &mut Frame, area: Rect, has_focus: bool) {
        let label = if has_focus {
            format!("> {}", self.label).bold()
        } else {
            format!("  {}", self.label).into()
        };
        frame.render_widget(label, area);
        let rest = Rect { x: area.x + LABEL_WIDTH, ..area }.intersection(area);
        match self.value {
            Value::Text(text) if text.is_empty() && !has_focus => {
                frame.render_widget("type or paste it here".dim(), rest)
            }
            Value::Text(text) => {
                prompt::draw_text(frame, rest, text, has_focus)
            }
            Value::Choice { shown, .. } if has_focus => {
                frame.render_widget(format!("< {shown} >").reversed(), rest)
            }
            Value::Choice { shown, .. } => {
                // ratatui clips a span to the screen, but not a bare string.
                frame.render_widget(Span::from(format!("< {shown} >")), rest)
            }
        }
    }
}
