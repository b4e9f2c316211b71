//! An input, taken apart into values and lists.

use crate::dialogue::transcript::{Feed, Given, Setup, TextFile};

/// Names a place in the input, such as the second word of any row. The values
/// that stand in one slot are of one kind.
pub type Slot = String;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    /// Stays as it is.
    Text(String),
    Value(Slot, String),
    /// Cells with a separator between them. A typed line has its prompt.
    Row {
        separator: &'static str,
        cells: Vec<Part>,
        prompt: String,
    },
    /// The cells of all its items belong to the row around it.
    List(List),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct List {
    pub slot: Slot,
    /// The earlier value that says how many items there are.
    pub count: Option<Slot>,
    pub items: Vec<Vec<Part>>,
}

/// All that one run is given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree {
    /// For its feed, and the names and last line ends of its files.
    pub setup: Setup,
    /// The lines of each file, then the arguments, then the typed lines.
    pub texts: Vec<Vec<Part>>,
}

/// One value, and the list items that it lies in.
pub struct Found<'a> {
    pub slot: &'a Slot,
    pub text: &'a str,
    pub path: Vec<(&'a Slot, usize)>,
}

impl Part {
    pub fn row(separator: &'static str, cells: Vec<Part>) -> Part {
        Part::Row { separator, cells, prompt: String::new() }
    }

    pub fn children(&self) -> impl Iterator<Item = &Part> {
        let (cells, items): (&[_], &[_]) = match self {
            Part::Row { cells, .. } => (cells, &[]),
            Part::List(list) => (&[], &list.items),
            Part::Text(_) | Part::Value(..) => (&[], &[]),
        };
        cells.iter().chain(items.iter().flatten())
    }

    /// How many lists in it have no count.
    pub fn free_lists(&self) -> usize {
        let is_free = matches!(self, Part::List(List { count: None, .. }));
        usize::from(is_free)
            + self.children().map(Part::free_lists).sum::<usize>()
    }

    fn visit<'a>(&'a self, visitor: &mut impl FnMut(&'a Part)) {
        visitor(self);
        self.children().for_each(|child| child.visit(visitor));
    }

    fn edit(&mut self, editor: &mut impl FnMut(&mut Part)) {
        editor(self);
        let (cells, items): (&mut [_], &mut [Vec<_>]) = match self {
            Part::Row { cells, .. } => (cells, &mut []),
            Part::List(list) => (&mut [], &mut list.items),
            Part::Text(_) | Part::Value(..) => (&mut [], &mut []),
        };
        let children = cells.iter_mut().chain(items.iter_mut().flatten());
        children.for_each(|child| child.edit(editor));
    }
}

/// The cells that these parts stand for, with each list spread out.
fn cells(parts: &[Part]) -> Vec<&Part> {
    fn spread(part: &Part) -> Vec<&Part> {
        match part {
            Part::List(_) => part.children().flat_map(spread).collect(),
            _ => vec![part],
        }
    }
    parts.iter().flat_map(spread).collect()
}

pub fn printed(parts: &[Part]) -> Vec<String> {
    let print = |part: &Part| match part {
        Part::Text(text) | Part::Value(_, text) => text.clone(),
        Part::Row { separator, cells, .. } => printed(cells).join(separator),
        Part::List(_) => String::new(),
    };
    cells(parts).into_iter().map(print).collect()
}

impl Tree {
    pub fn given(&self) -> Given {
        let mut texts = self.texts.iter().map(|parts| printed(parts));
        let file = |(file, lines): (&TextFile, Vec<String>)| {
            let mut text = lines.join("\n");
            if file.text.ends_with('\n') && !lines.is_empty() {
                text.push('\n');
            }
            TextFile { name: file.name.clone(), text }
        };
        let files = self.setup.files.iter().zip(&mut texts).map(file).collect();
        let arguments = texts.next().unwrap_or_default();
        let typed = texts.next().unwrap_or_default();
        let given =
            Given { setup: Setup { arguments, files, ..self.setup }, typed };
        match given.setup.feed {
            Feed::LineByLine => given,
            _ => Given::at_once(given.setup.clone(), &given.input()),
        }
    }

    /// The prompt at which each line is meant to be typed.
    pub fn prompts(&self) -> Vec<String> {
        let lines = self.texts.last().map(|it| cells(it)).unwrap_or_default();
        let prompt = |line: &Part| match line {
            Part::Row { prompt, .. } => prompt.clone(),
            _ => String::new(),
        };
        lines.into_iter().map(prompt).collect()
    }

    pub fn lists(&self) -> Vec<&List> {
        let mut lists = Vec::new();
        for part in self.texts.iter().flatten() {
            part.visit(&mut |part| {
                if let Part::List(list) = part {
                    lists.push(list);
                }
            });
        }
        lists
    }

    pub fn values(&self) -> Vec<Found<'_>> {
        let mut found = Vec::new();
        self.texts.iter().for_each(|it| find_values(it, &[], &mut found));
        found
    }

    /// Calls `editor` on every part, each before those inside it.
    pub fn edited(&self, mut editor: impl FnMut(&mut Part)) -> Tree {
        let mut tree = self.clone();
        tree.texts.iter_mut().flatten().for_each(|it| it.edit(&mut editor));
        tree
    }

    /// With another text for the value that is so many into `values`.
    pub fn with_value(&self, index: usize, new: &str) -> Tree {
        let mut seen = 0;
        self.edited(|part| {
            if let Part::Value(_, text) = part {
                if seen == index {
                    *text = new.to_owned();
                }
                seen += 1;
            }
        })
    }

    /// Without these items of a list, and of all that share its count.
    pub fn without(&self, of: &List, items: std::ops::Range<usize>) -> Tree {
        let length = of.items.len();
        self.edited(|part| match part {
            Part::Value(slot, text)
                if Some(&*slot) == of.count.as_ref()
                    && text.parse() == Ok(length) =>
            {
                *text = (length - items.len()).to_string();
            }
            Part::List(list)
                if *list == *of
                    || of.count.is_some()
                        && (&list.count, list.items.len())
                            == (&of.count, length) =>
            {
                list.items.drain(items.clone());
            }
            _ => {}
        })
    }
}

fn find_values<'a>(
    parts: &'a [Part],
    path: &[(&'a Slot, usize)],
    found: &mut Vec<Found<'a>>,
) {
    for part in parts {
        match part {
            Part::Text(_) => {}
            Part::Value(slot, text) => {
                found.push(Found { slot, text, path: path.to_vec() });
            }
            Part::Row { cells, .. } => find_values(cells, path, found),
            Part::List(List { slot, items, .. }) => {
                for (at, item) in items.iter().enumerate() {
                    find_values(item, &[path, &[(slot, at)]].concat(), found);
                }
            }
        }
    }
}
