//! Finds the lists and records in lines, fields and arguments.

use itertools::Itertools;

use super::learn::{Context, Learner, Sample, Spot, is_number};
use super::pattern::Piece;
use super::table::{Row, Table, cut, is_prose, kinds};
use super::{Form, Role, Scalar};

pub const BETWEEN_LINES: &str = "\n";
/// No argument has this in it.
pub const BETWEEN_ARGUMENTS: &str = "\0";
/// In the order in which they are tried.
const BETWEEN_FIELDS: [&str; 6] = [";", "\t", "|", ", ", ",", " "];
/// More numbers in a row than this are a list, and have no meaning each.
const MOST_FIELDS: usize = 6;
/// More words in a row than this are prose.
const MOST_WORDS: usize = 20;
/// An input that seems to have more values than this is not understood.
const MOST_PLACES: usize = 60;

impl Learner<'_> {
    /// For texts that surely have parts. If those are not understood, the
    /// texts stay as they are.
    pub fn sequence(
        &mut self,
        samples: &[Sample],
        separator: &'static str,
        context: &Context,
    ) -> Form {
        let is_constant =
            samples.len() > 1 && samples.iter().map(|it| it.text).all_equal();
        if is_constant
            && separator == BETWEEN_LINES
            && !samples[0].text.is_empty()
        {
            return Form::Leaf(self.choice(
                samples,
                &context.name,
                Role::Value,
            ));
        }
        let whole = self.cut_at(samples, separator, context);
        whole.unwrap_or_else(|| {
            let place = self.choice(samples, &context.name, Role::Value);
            self.places[place].is_pinned = true;
            Form::Leaf(place)
        })
    }

    /// `None` if they are prose, or have only one field.
    pub(super) fn fields(
        &mut self,
        samples: &[Sample],
        context: &Context,
    ) -> Option<Form> {
        let separates = |separator: &&str| {
            let counts =
                samples.iter().map(|it| it.text.matches(separator).count());
            let has_blank = |it: &Sample| {
                it.text.split(separator).any(|part| part.contains(' '))
            };
            let is_spaced = |it: &Sample| {
                it.text.contains("  ") && it.text.contains(char::is_alphabetic)
            };
            counts.clone().any(|count| count > 0)
                && match *separator {
                    " " => {
                        !samples.iter().any(is_spaced)
                            || self.are_commands(samples)
                    }
                    _ if counts.clone().all_equal() => true,
                    _ => {
                        counts.filter(|&it| it > 0).count() * 2 > samples.len()
                            && !samples.iter().any(has_blank)
                    }
                }
        };
        let separator = BETWEEN_FIELDS.into_iter().find(separates)?;
        self.cut_at(samples, separator, context)
    }

    fn cut_at(
        &mut self,
        samples: &[Sample],
        separator: &'static str,
        context: &Context,
    ) -> Option<Form> {
        let parts = cut(samples, separator);
        let rows = samples
            .iter()
            .zip(&parts)
            .map(|(it, parts)| Row { spot: it.spot, parts });
        let known = self.places.len();
        let form =
            self.table(&Table { rows: rows.collect(), separator }, context);
        if form.is_none() {
            self.places.truncate(known);
            self.values.truncate(known);
        }
        form
    }

    fn table(&mut self, table: &Table, context: &Context) -> Option<Form> {
        let width =
            table.rows.iter().map(|row| row.parts.len()).all_equal_value().ok();
        let is_uniform = kinds(table.parts()).len() == 1;
        if self.places.len() > MOST_PLACES || table.is_board() {
            return None;
        } else if width == Some(0) {
            return Some(Form::Record {
                fields: Vec::new(),
                separator: String::new(),
            });
        } else if !table.has_lines() && self.has_commands(table) {
            return self.commands(table, context);
        }
        let first =
            table.split_first().filter(|(_, rest)| rest.parts().count() > 0);
        if let Some((heads, rest)) = &first
            && (rest.is_counted_by(heads)
                || table.has_lines()
                    && (rest.is_measured_by(heads)
                        || self.is_header(heads, rest)))
        {
            return self.head_and_rest(heads, rest, context);
        }
        let is_list = is_uniform
            && (table.has_lines()
                || self.is_counted(table)
                || width > Some(MOST_FIELDS));
        if let Some(width) = width.filter(|_| !is_list && !table.has_lines()) {
            return (width <= MOST_WORDS)
                .then(|| self.record(table, width, context));
        }
        if let Some((rest, lasts)) =
            table.split_last().filter(|(rest, _)| rest.parts().count() > 0)
            && (rest.lacks_constant(&lasts)
                || !table.has_lines() && rest.lacks_kind_of(&lasts))
        {
            // A long ending that the examples share is not understood.
            let is_deep = rest.parts().count() > 2 * MOST_WORDS
                && rest
                    .split_last()
                    .is_some_and(|(rest, lasts)| rest.lacks_constant(&lasts));
            let others =
                if is_deep { None } else { self.table(&rest, context) };
            let fields = vec![others?, self.form(&lasts, &context.field(1, 2))];
            return Some(Form::Record {
                fields,
                separator: table.separator.into(),
            });
        }
        // An argument or a middle name that may be left out makes no list.
        let widths = table.rows.iter().map(|row| row.parts.len());
        let (fewest, most) = widths.minmax().into_option()?;
        let is_name = fewest == 2 && most == 3 && is_prose(table);
        let is_short = (most < 3 || is_name) && !table.has_lines() && !is_list;
        match &first {
            _ if is_uniform && is_short => Some(self.by_width(table, context)),
            _ if is_uniform => Some(self.list(table, context)),
            _ if table.has_lines()
                && self
                    .are_commands(&Vec::from_iter(table.parts().copied())) =>
            {
                Some(self.list(table, context))
            }
            Some((heads, rest))
                if rest.lacks_kind_of(heads)
                    && (kinds(heads.iter()).len() == 1
                        || !table.has_lines())
                    && (table.rows.len() > 1 || !is_prose(table)) =>
            {
                self.head_and_rest(heads, rest, context)
            }
            _ if width.is_some_and(|it| it <= MOST_FIELDS)
                && table.rows.len() > 1
                && !is_prose(table) =>
            {
                Some(self.record(table, width?, context))
            }
            _ if table.separator == BETWEEN_ARGUMENTS => {
                Some(self.by_width(table, context))
            }
            _ if table.has_lines() && !table.has_sections() => {
                Some(self.list(table, context))
            }
            _ => None,
        }
    }

    /// A first line that every example has, or that names a table's columns.
    fn is_header(&self, heads: &[Sample], rest: &Table) -> bool {
        let is_of_table = heads[0].text.contains([',', ';', '\t', '|']);
        let has_no_number = !kinds(heads.iter())
            .iter()
            .flatten()
            .any(|it| it == &[Piece::Digits]);
        rest.lacks_constant(heads) && !self.are_commands(heads)
            || heads.len() == 1 && is_of_table && has_no_number
    }

    fn head_and_rest(
        &mut self,
        heads: &[Sample],
        rest: &Table,
        context: &Context,
    ) -> Option<Form> {
        let mut context = context.clone();
        let is_header = rest.has_lines()
            && !heads.iter().any(is_number)
            && self.is_header(heads, rest);
        let head = if is_header && !rest.is_counted_by(heads) {
            let names = heads[0].text.split([',', ';', '\t', '|']);
            context.fields = names.map(|name| name.trim().to_owned()).collect();
            let name = format!("header of {}", context.name);
            Form::Leaf(self.choice(heads, &name, Role::Header))
        } else {
            let name = format!("first of {}", context.name);
            self.form(heads, &Context { name, ..context.field(0, 1) })
        };
        let fields = vec![head, self.table(rest, &context)?];
        Some(Form::Record { fields, separator: rest.separator.into() })
    }

    fn record(
        &mut self,
        table: &Table,
        width: usize,
        context: &Context,
    ) -> Form {
        let field =
            |at| self.form(&table.column(at), &context.field(at, width));
        Form::Record {
            fields: (0..width).map(field).collect(),
            separator: table.separator.into(),
        }
    }

    fn list(&mut self, table: &Table, context: &Context) -> Form {
        let lengths = table.rows.iter().map(|row| (row.spot, row.parts.len()));
        let length = self.length(&Vec::from_iter(lengths), &context.name);
        let inner = if table.has_lines() {
            context.clone()
        } else {
            context.field(0, 1)
        };
        let item = self.form(&Vec::from_iter(table.parts().copied()), &inner);
        self.count_by(length, &item);
        Form::List {
            length,
            item: item.into(),
            separator: table.separator.into(),
        }
    }

    /// Whether an earlier number says how long each row is.
    fn is_counted(&self, table: &Table) -> bool {
        let counts = |values: &Vec<(Spot, Scalar)>| {
            table.rows.iter().all(|row| {
                let earlier = &values
                    [..values.partition_point(|(spot, _)| *spot < row.spot)];
                let latest = earlier
                    .last()
                    .filter(|(spot, _)| spot.example == row.spot.example);
                latest.and_then(|(_, value)| value.number())
                    == Some(row.parts.len() as f64)
            })
        };
        let written = self
            .places
            .iter()
            .zip(&self.values)
            .filter(|(it, _)| it.role != Role::Length);
        table.rows[0].parts.len() > 1
            && written.map(|(_, values)| values).any(counts)
    }

    fn are_commands(&self, lines: &[Sample]) -> bool {
        let parts = cut(lines, " ");
        let rows = lines
            .iter()
            .zip(&parts)
            .map(|(it, parts)| Row { spot: it.spot, parts });
        self.has_commands(&Table { rows: rows.collect(), separator: " " })
    }

    /// Whether the first word of a row decides what follows it.
    fn has_commands(&self, table: &Table) -> bool {
        let firsts = table.column(0);
        let by_word = table
            .rows
            .iter()
            .into_group_map_by(|row| row.parts.first().map(|it| it.text));
        let shape = |row: &&Row| {
            Vec::from_iter(row.parts.iter().skip(1).map(is_number))
        };
        let is_decisive =
            by_word.values().all(|rows| rows.iter().map(shape).all_equal())
                && !table.rows.iter().map(|row| shape(&row)).all_equal()
                && by_word.len() * 3 <= table.rows.len() * 2;
        let known = firsts
            .iter()
            .filter(|it| !is_number(it) && self.literals.looks_for(it.text));
        // A line may be a list of commands, with nothing after any.
        let is_list = table.rows.iter().any(|row| row.parts.len() > 2)
            && table
                .parts()
                .all(|it| !is_number(it) && self.literals.looks_for(it.text));
        firsts.len() == table.rows.len()
            && !is_list
            && (is_decisive || known.count() * 2 > firsts.len())
    }

    fn commands(&mut self, table: &Table, context: &Context) -> Option<Form> {
        let (words, rest) = table.split_first()?;
        let label = self.choice(&words, &context.name, Role::Command);
        let mut forms = Vec::new();
        for word in words.iter().map(|word| word.text).unique() {
            let own = words
                .iter()
                .zip(&rest.rows)
                .filter(|(first, _)| first.text == word);
            let own = rest.with(own.map(|(_, row)| *row));
            let context = Context { name: word.into(), ..context.field(0, 1) };
            let known = self.places.len();
            let arguments = self.table(&own, &context).unwrap_or_else(|| {
                self.places.truncate(known);
                self.values.truncate(known);
                self.by_width(&own, &context)
            });
            let fields = vec![Form::Fixed(word.into()), arguments];
            forms.push((
                word.into(),
                Form::Record { fields, separator: table.separator.into() },
            ));
        }
        Some(Form::Either { label, forms })
    }

    /// Rows of different widths, each with fields of its own.
    fn by_width(&mut self, table: &Table, context: &Context) -> Form {
        let widths = Vec::from_iter(
            table.rows.iter().map(|row| row.parts.len().to_string()),
        );
        let labels = table
            .rows
            .iter()
            .zip(&widths)
            .map(|(row, text)| Sample { spot: row.spot, text });
        let name = format!("words in {}", context.name);
        let label = self.choice(&Vec::from_iter(labels), &name, Role::Variant);
        let form = |width: usize| {
            let own = table.with(
                table.rows.iter().copied().filter(|it| it.parts.len() == width),
            );
            (width.to_string(), self.record(&own, width, context))
        };
        let forms = table
            .rows
            .iter()
            .map(|row| row.parts.len())
            .unique()
            .map(form)
            .collect();
        Form::Either { label, forms }
    }
}
