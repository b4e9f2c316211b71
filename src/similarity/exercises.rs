//! Compares each exercise by itself, since one copied exercise among ten would
//! not stand out in the whole upload.

use itertools::Itertools;

use super::{Comparison, Group, Pair, Work, by_score};
use crate::upload::SourceFile;

impl Comparison {
    /// What the starter has does not count. Nor does what much of the class
    /// shares with a work whose id is among the `templates`.
    pub fn of(
        mut works: Vec<Work>,
        starter: &[SourceFile],
        templates: &[String],
    ) -> Comparison {
        let exercises = works
            .iter()
            .map(|work| work.exercise.clone())
            .unique()
            .collect_vec();
        let each = exercises.into_iter().map(|exercise| {
            let own = works.extract_if(.., |work| work.exercise == exercise);
            Comparison::of_one_exercise(own.collect(), starter, templates)
        });
        let mut all = Comparison {
            unused_templates: templates.into(),
            ..Comparison::default()
        };
        each.for_each(|own| all.add(own));
        all.put_pairs_in_order();
        all
    }

    fn add(&mut self, other: Comparison) {
        let (works, pairs) = (self.works.len(), self.pairs.len());
        let moved = |work: usize| work + works;
        self.works.extend(other.works);
        self.outlines.extend(other.outlines);
        self.highest.extend(other.highest);
        let pair =
            |Pair { a, b, score }| Pair { a: moved(a), b: moved(b), score };
        self.pairs.extend(other.pairs.into_iter().map(pair));
        self.too_short.extend(other.too_short.into_iter().map(moved));
        self.usual.extend(other.usual.into_iter().map(moved));
        self.unparsed.extend(
            other.unparsed.into_iter().map(|(work, path)| (moved(work), path)),
        );
        self.unused_templates.retain(|id| other.unused_templates.contains(id));
        for mut group in other.groups {
            group.works = group.works.into_iter().map(moved).collect();
            group.pairs.iter_mut().for_each(|pair| *pair += pairs);
            if let Some(copied) = &mut group.widespread {
                copied.typical += works;
                copied.copies.iter_mut().for_each(|work| *work += works);
            }
            self.groups.push(group);
        }
    }

    /// The groups name their pairs by place, and so have to follow.
    fn put_pairs_in_order(&mut self) {
        let before = self.pairs.clone();
        self.pairs.sort_by(by_score);
        for place in self.groups.iter_mut().flat_map(|group| &mut group.pairs) {
            let pair = &before[*place];
            *place = self
                .pairs
                .partition_point(|other| by_score(other, pair).is_lt());
        }
        self.groups.sort_by_key(Group::order);
    }
}
