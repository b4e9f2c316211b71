//! One line of the menu: a choice, or a text.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Span;
use serde::Serialize;

use super::prompt;

pub const LABEL_WIDTH: u16 = 16;

#[derive(Serialize)]
pub struct Field<'a> {
    pub label: &'static str,
    pub value: Value<'a>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Value<'a> {
    /// `turn` goes so many options on, or back.
    Choice {
        options: Vec<String>,
        chosen: usize,
        #[serde(skip)]
        turn: Box<dyn FnOnce(isize) + 'a>,
    },
    Text(&'a mut String),
}

/// Each value is a text, or the number of an option.
pub fn fill_in(fields: Vec<Field>, values: &[String]) {
    for (field, given) in fields.into_iter().zip(values) {
        match field.value {
            Value::Text(text) => {
                *text = given.chars().take(prompt::LONGEST).collect();
            }
            Value::Choice { options, chosen, turn } => {
                let wanted = given.parse::<usize>().ok();
                let wanted =
                    wanted.filter(|&it| it < options.len() && it != chosen);
                if let Some(wanted) = wanted {
                    turn(wanted as isize - chosen as isize);
                }
            }
        }
    }
}

impl<'a> Field<'a> {
    pub fn text(label: &'static str, text: &'a mut String) -> Field<'a> {
        Field { label, value: Value::Text(text) }
    }

    /// Each option comes with its name. A value that is not on offer shows as
    /// the last option, and is kept for when it is on offer again.
    pub fn choice<T: Copy + PartialEq>(
        label: &'static str,
        chosen: &'a mut T,
        options: impl IntoIterator<Item = (T, impl ToString)>,
    ) -> Field<'a> {
        let (options, names): (Vec<T>, Vec<String>) = options
            .into_iter()
            .map(|(option, name)| (option, name.to_string()))
            .unzip();
        let count = options.len();
        let at =
            options.iter().position(|it| it == chosen).unwrap_or(count - 1);
        let turn = Box::new(move |steps: isize| {
            *chosen = options[(at + count).wrapping_add_signed(steps) % count];
        });
        Field {
            label,
            value: Value::Choice { options: names, chosen: at, turn },
        }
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
            Value::Choice { options, chosen, .. } => {
                // ratatui clips a span to the screen, but not a bare string.
                let shown = Span::from(format!("< {} >", options[chosen]));
                let shown = if has_focus { shown.reversed() } else { shown };
                frame.render_widget(shown, rest)
            }
        }
    }
}
