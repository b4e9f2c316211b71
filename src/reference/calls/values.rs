//! Finds the mould of the literals that the examples have at one place.

use itertools::Itertools;

use super::mould::{Heads, Mould};
use crate::language::calls::{
    Calls, Collection, Declaration, Expr, Head, Interface, Kind, Type,
};
use crate::language::probes::ReadAs;
use crate::reference::rules::{
    BETWEEN_LINES, Context, Form, Learner, PlaceId, Role, Sample, Spot,
    parse_number,
};

/// A double holds any number of so many digits.
const MOST_DIGITS: usize = 15;
/// A longer tuple of one kind of thing is a list.
const MOST_FIELDS: usize = 3;

/// An expression in an example.
#[derive(Clone, Copy)]
pub struct Seen<'a> {
    pub spot: Spot,
    pub value: &'a Expr,
}

/// What a value is called, and what its signature says of it.
#[derive(Clone, Default)]
pub struct About {
    pub name: String,
    pub kind: Type,
}

pub struct ValueLearner<'a> {
    pub learner: Learner<'a>,
    pub interface: &'a Interface,
    pub calls: &'a Calls,
    /// The example that has the values which only a type has suggested.
    pub spare_example: usize,
    /// The places whose words are more than the examples'.
    pub words: Vec<(PlaceId, Vec<String>)>,
    /// Each place for a length, with the lengths of its lists.
    pub lists: Vec<(PlaceId, Vec<(Spot, usize)>)>,
}

impl<'a> Seen<'a> {
    /// The spots follow the order in which the values are drawn.
    pub fn parts(self) -> Vec<Seen<'a>> {
        let mut read = self.spot.read + 1;
        let seen = |value: &'a Expr| {
            let spot = Spot { read, ..self.spot };
            read += value.all().len();
            Seen { spot, value }
        };
        self.value.parts().iter().map(seen).collect()
    }
}

pub fn column<'a>(rows: &[Seen<'a>], at: usize) -> Vec<Seen<'a>> {
    rows.iter().map(|row| row.parts()[at]).collect()
}

fn samples<'a>(all: &[Seen], texts: &'a [String]) -> Vec<Sample<'a>> {
    all.iter()
        .zip(texts)
        .map(|(it, text)| Sample { spot: it.spot, text })
        .collect()
}

/// No made-up word would be a month, or a day of the week.
fn calendar(texts: &[String]) -> Option<Vec<String>> {
    const MONTHS: &str = "January February March April May June July August \
        September October November December";
    const DAYS: &str =
        "Monday Tuesday Wednesday Thursday Friday Saturday Sunday";
    let forms: [fn(&str) -> String; 3] =
        [str::to_owned, str::to_lowercase, |it| it[..3].into()];
    let all = forms.into_iter().cartesian_product([MONTHS, DAYS]);
    let mut all =
        all.map(|(form, names)| names.split(' ').map(form).collect_vec());
    all.find(|names| texts.iter().all(|it| names.contains(it)))
}

fn noun(kind: Collection) -> &'static str {
    match kind {
        Collection::Tuple => "a tuple",
        Collection::Set => "a set",
        Collection::Map => "a map",
        Collection::List | Collection::Braces => "a list",
    }
}

impl ValueLearner<'_> {
    /// `all` is not empty.
    pub fn mould(&mut self, all: &[Seen], about: &About) -> Mould {
        let labels = all.iter().map(|it| self.label(it.value)).collect_vec();
        let is_optional = about.kind.kind() == Kind::Optional;
        if labels.iter().all_equal() && !is_optional {
            return self.of_one_kind(all, about);
        }
        let inner = about
            .kind
            .parts()
            .first()
            .filter(|_| is_optional)
            .unwrap_or(&about.kind);
        let about = About { kind: inner.clone(), ..about.clone() };
        let label = self.learner.choice(
            &samples(all, &labels),
            &format!("kind of {}", about.name),
            Role::Variant,
        );
        let mut moulds = Vec::new();
        for kind in labels.iter().unique() {
            let own = all
                .iter()
                .zip(&labels)
                .filter(|it| it.1 == kind)
                .map(|it| *it.0)
                .collect_vec();
            moulds.push((kind.clone(), self.of_one_kind(&own, &about)));
        }
        if is_optional && !labels.iter().any(|it| it == self.calls.null) {
            let null = self.calls.null.to_owned();
            moulds.push((null.clone(), Mould::Fixed(Expr::Name(null))));
        }
        self.words
            .push((label, moulds.iter().map(|it| it.0.clone()).collect()));
        Mould::Either { label, moulds }
    }

    fn label(&self, value: &Expr) -> String {
        match value {
            Expr::Number(_) => "a number".into(),
            Expr::Text(_) => "a text".into(),
            Expr::Character(_) => "a character".into(),
            Expr::Name(name) if name == self.calls.null => name.clone(),
            Expr::Name(_) | Expr::Code(_) => "a constant".into(),
            Expr::Node(Head::Items { kind: Collection::Tuple, .. }, _) => {
                noun(Collection::List).into()
            }
            Expr::Node(Head::Items { kind, .. }, _) => noun(*kind).into(),
            Expr::Node(head, parts) => Expr::Node(
                head.clone(),
                vec![Expr::Name("…".into()); parts.len()],
            )
            .to_string(),
        }
    }

    fn of_one_kind(&mut self, all: &[Seen], about: &About) -> Mould {
        let context =
            Context { name: about.name.clone(), ..Context::default() };
        let texts = all.iter().map(|it| match it.value {
            Expr::Text(text) => text.clone(),
            Expr::Character(own) => own.to_string(),
            other => other.to_string(),
        });
        let texts = texts.collect_vec();
        match all[0].value {
            Expr::Number(_) => self.number(all, about),
            Expr::Text(_) if texts.iter().any(|it| it.contains('\n')) => {
                Mould::Text(self.learner.sequence(
                    &samples(all, &texts),
                    BETWEEN_LINES,
                    &context,
                ))
            }
            Expr::Text(_) if texts.iter().all(String::is_empty) => {
                Mould::Fixed(all[0].value.clone())
            }
            Expr::Text(_) if let Some(words) = calendar(&texts) => {
                let place = self.learner.choice(
                    &samples(all, &texts),
                    &about.name,
                    Role::Value,
                );
                self.words.push((place, words));
                Mould::Text(Form::Leaf(place))
            }
            Expr::Text(_) => {
                Mould::Text(self.learner.form(&samples(all, &texts), &context))
            }
            Expr::Character(_) => Mould::Character(
                self.learner.form(&samples(all, &texts), &context),
            ),
            Expr::Name(name) if name == self.calls.null => {
                Mould::Fixed(all[0].value.clone())
            }
            Expr::Name(_) | Expr::Code(_) => {
                self.name(&samples(all, &texts), about)
            }
            Expr::Node(Head::Items { .. }, _)
                if !self.is_record(all, &about.kind) =>
            {
                self.list(all, about)
            }
            Expr::Node(
                head @ Head::Items { kind: Collection::Map, .. },
                entries,
            ) => Mould::Node(
                head.clone(),
                (0..entries.len())
                    .map(|at| self.field_by_key(&column(all, at), about))
                    .collect(),
            ),
            Expr::Node(head, parts) => {
                let fields = self.fields(head, parts.len(), about);
                let parts = fields
                    .iter()
                    .enumerate()
                    .map(|(at, about)| self.mould(&column(all, at), about));
                Mould::Node(head.clone(), parts.collect())
            }
        }
    }

    fn field_by_key(&mut self, entries: &[Seen], about: &About) -> Mould {
        let (Expr::Node(head, _), [key, _]) =
            (entries[0].value, entries[0].value.parts())
        else {
            return Mould::Fixed(entries[0].value.clone());
        };
        let name =
            format!("{} of {}", key.to_string().trim_matches('"'), about.name);
        let value = self
            .mould(&column(entries, 1), &About { name, ..About::default() });
        Mould::Node(head.clone(), vec![Mould::Fixed(key.clone()), value])
    }

    fn number(&mut self, all: &[Seen], about: &About) -> Mould {
        let written = all.iter().map(|it| it.value.to_string()).collect_vec();
        let digits = written.iter().map(|it| Expr::digits(it)).collect_vec();
        if digits
            .iter()
            .any(|it| parse_number(it).is_none() || it.len() > MOST_DIGITS)
        {
            return self.name(&samples(all, &written), about);
        }
        let has_point = about.kind.kind() == Kind::Fraction
            || digits.iter().any(|it| it.contains('.'));
        let read_as = has_point.then_some(ReadAs::Fraction);
        let context =
            Context { name: about.name.clone(), read_as, ..Context::default() };
        let suffixes = written
            .iter()
            .map(|it| it.trim_start_matches(|it: char| !it.is_alphabetic()));
        let suffix = suffixes.max().unwrap_or_default().into();
        // Zeros at the end say nothing of a format here.
        let digits = digits
            .iter()
            .map(|it| it.strip_suffix(".0").unwrap_or(it).to_owned())
            .collect_vec();
        Mould::Number {
            form: self.learner.amount(&samples(all, &digits), &context),
            has_point,
            suffix,
        }
    }

    /// One truth value stands for both, and one member of an enum for all.
    fn name(&mut self, all: &[Sample], about: &About) -> Mould {
        let mut words = all.iter().map(|it| it.text.to_owned()).collect_vec();
        let truths = self.calls.truths.map(String::from).to_vec();
        let enums =
            self.interface.declarations.iter().filter_map(|own| match own {
                Declaration::Values(_, members) => Some(members),
                _ => None,
            });
        let mut groups = enums.chain([&truths]);
        words.extend(
            groups
                .find(|it| it.contains(&words[0]))
                .into_iter()
                .flatten()
                .cloned(),
        );
        if words.iter().all_equal() {
            return Mould::Fixed(Expr::Name(words.remove(0)));
        }
        let place = self.learner.choice(all, &about.name, Role::Value);
        self.words.push((place, words.into_iter().unique().collect()));
        Mould::Name(place)
    }

    /// Whether each of its parts has a meaning of its own.
    fn is_record(&self, all: &[Seen], kind: &Type) -> bool {
        let Ok(width) =
            all.iter().map(|it| it.value.parts().len()).all_equal_value()
        else {
            return false;
        };
        let is = |wanted| {
            all.iter().all(|it| match it.value {
                Expr::Node(Head::Items { kind, .. }, _) => *kind == wanted,
                _ => false,
            })
        };
        let is_mixed = |row: &Seen| {
            let labels = row.value.parts().iter().map(|it| self.label(it));
            !labels.filter(|it| it != self.calls.null).all_equal()
        };
        let columns = || {
            all.iter().map(|row| {
                row.value.parts().iter().map(|it| self.label(it)).collect_vec()
            })
        };
        // The keys of such a map are the names of its fields.
        let keys = all.iter().map(|row| {
            row.value
                .parts()
                .iter()
                .filter_map(|it| it.parts().first())
                .collect_vec()
        });
        match kind.kind() {
            Kind::Tuple => {
                kind.parts().last().is_none_or(|it| it.name() != "...")
            }
            Kind::List => kind.name().ends_with("array"),
            _ if is(Collection::Map) => {
                let entries = all[0]
                    .value
                    .parts()
                    .iter()
                    .filter_map(|it| it.parts().last());
                (all.len() > 1 || !entries.map(|it| self.label(it)).all_equal())
                    && width > 1
                    && keys.into_iter().all_equal()
            }
            Kind::Set | Kind::Map => false,
            _ if is(Collection::Braces) => {
                Declaration::of_type(&self.interface.declarations, kind.name())
                    .is_some()
            }
            _ => {
                width > 1
                    && (all.iter().all(is_mixed) && columns().all_equal()
                        || is(Collection::Tuple)
                            && all.len() > 1
                            && width <= MOST_FIELDS)
            }
        }
    }

    fn fields(&self, head: &Head, width: usize, about: &About) -> Vec<About> {
        let declared = match (
            head,
            Declaration::of_type(
                &self.interface.declarations,
                about.kind.name(),
            ),
        ) {
            (Head::Call(name), _) => self
                .interface
                .functions(name, width)
                .next()
                .map(|it| &it.parameters),
            (_, Some(Declaration::Data(_, fields))) => Some(fields),
            _ => None,
        };
        let parts = about.kind.parts();
        let field = |at: usize| {
            let kind = parts
                .get(at)
                .filter(|_| about.kind.kind() != Kind::List)
                .or(parts.first())
                .cloned()
                .unwrap_or_default();
            match (declared.and_then(|it| it.get(at)), head) {
                (Some(own), _) => About {
                    name: format!("{} of {}", own.name, about.name),
                    kind: own.kind.clone(),
                },
                (_, Head::Entry(_)) => About {
                    name: format!(
                        "{} in {}",
                        ["key", "value"][at % 2],
                        about.name
                    ),
                    kind,
                },
                _ => About { name: format!("{} {}", about.name, at + 1), kind },
            }
        };
        (0..width).map(field).collect()
    }

    fn list(&mut self, all: &[Seen], about: &About) -> Mould {
        let mut items = all.iter().flat_map(|it| it.parts()).collect_vec();
        let kind = match about.kind.kind() {
            Kind::Map => {
                Type::Named("pair".into(), about.kind.parts().to_vec())
            }
            _ => about.kind.parts().first().cloned().unwrap_or_default(),
        };
        let invented = self.usual_values(&kind);
        if items.is_empty() {
            let spot =
                |read| Spot { example: self.spare_example, read, offset: 0 };
            items.extend(
                invented
                    .iter()
                    .enumerate()
                    .map(|(read, value)| Seen { spot: spot(read), value }),
            );
        }
        if items.is_empty() {
            return Mould::Fixed(all[0].value.clone());
        }
        let mut heads = self.heads(all, about);
        let lengths = all
            .iter()
            .map(|it| (it.spot, it.value.parts().len()))
            .collect_vec();
        let length = self.learner.length(&lengths, &about.name);
        self.lists.push((length, lengths));
        let item = self.mould(&items, &About { kind, ..about.clone() });
        item.forms()
            .iter()
            .for_each(|form| self.learner.count_by(length, form));
        heads.has_distinct_records = matches!(item, Mould::Node(..))
            && all.iter().all(|it| {
                it.value.parts().iter().map(Expr::to_string).all_unique()
            });
        Mould::List { heads, length, item: item.into() }
    }

    fn heads(&mut self, all: &[Seen], about: &About) -> Heads {
        let named = all.iter().filter_map(|it| match it.value {
            Expr::Node(head @ Head::Items { kind, .. }, _) => {
                Some((noun(*kind).to_owned(), head.clone()))
            }
            _ => None,
        });
        let named = named.collect_vec();
        let nouns = named.iter().map(|it| it.0.clone()).collect_vec();
        let label = (!nouns.iter().all_equal()).then(|| {
            self.learner.choice(
                &samples(all, &nouns),
                &format!("form of {}", about.name),
                Role::Variant,
            )
        });
        let mut all =
            named.into_iter().unique_by(|it| it.0.clone()).collect_vec();
        // Braces leave it to the type whether an item may come twice.
        if let (Kind::Set | Kind::Map, Head::Items { kind, .. }) =
            (about.kind.kind(), &mut all[0].1)
        {
            *kind = if about.kind.kind() == Kind::Set {
                Collection::Set
            } else {
                Collection::Map
            };
        }
        Heads { label, all, has_distinct_records: false }
    }

    /// For the items of a list that is empty in every example.
    fn usual_values(&self, kind: &Type) -> Vec<Expr> {
        match kind.kind() {
            Kind::Whole | Kind::Fraction => {
                ["7", "1", "4"].map(|it| Expr::Number(it.into())).into()
            }
            Kind::Text => {
                ["pear", "fig", "melon"].map(|it| Expr::Text(it.into())).into()
            }
            Kind::Truth => {
                self.calls.truths.map(|it| Expr::Name(it.into())).into()
            }
            _ => Vec::new(),
        }
    }
}
