//! A criterion's `forbidden` and `required`.

use super::{Assessment, Code, Evidence, Offence, Status, sort_by_place};
use crate::assignment::{Demands, Feature};
use crate::language::Construct;
use crate::language::outline::Certainty::{Perhaps, Surely};
use crate::language::outline::Sighting;
use crate::language::outline::uses::{self, Demand};
use crate::support::message::Message;
use crate::support::text::{escape_line, shorten};

const LONGEST_QUOTE: usize = 40;

impl<'a> Code<'a> {
    pub fn assess_demands(
        &self,
        demands: &Demands,
        starters: &[Code],
    ) -> Assessment {
        let forbidden = |code: &Code| code.forbidden(&demands.forbidden);
        let mut evidence = self.own_offences(starters, &forbidden);
        let required = demands.required.iter();
        let checked = required
            .clone()
            .filter(|feature| self.why_unchecked(feature).is_none());
        evidence.extend(checked.filter_map(|feature| self.missing(feature)));
        // Nobody can use a construct that the language lacks.
        let queries = (demands.forbidden.iter())
            .filter(|feature| matches!(feature, Feature::Query(_)));
        let assessment = Assessment::of_offences(evidence);
        match required.chain(queries).find_map(|one| self.why_unchecked(one)) {
            Some(reason) if assessment.status == Status::Pass => {
                Assessment::because(Status::Skipped, reason)
            }
            Some(reason) => assessment.unfinished(reason),
            None => assessment,
        }
    }

    fn why_unchecked(&self, feature: &Feature) -> Option<Message> {
        let language = self.language.name();
        let lacks = self.outline().syntax.lacks;
        match feature {
            Feature::Construct(construct) if lacks.contains(construct) => {
                let name = &construct.to_string();
                Some(Offence::NoSuchConstruct { language, name }.into())
            }
            Feature::Query(queries) if queries.get(self.language).is_none() => {
                Some(Offence::NoQuery { language }.into())
            }
            _ => None,
        }
    }

    fn forbidden(&self, features: &[Feature]) -> Vec<Evidence> {
        let (mut evidence, mut seen) = (Vec::new(), Vec::new());
        for feature in features {
            let mut uses = self.uses(feature, Demand::Forbidden);
            // `sort` and `Arrays.sort` may both be listed.
            uses.retain(|used| !seen.contains(&used.at));
            let sure = uses.iter().filter(|used| used.certainty == Surely);
            seen.extend(sure.map(|used| used.at));
            evidence.extend(uses.iter().map(|used| offence(feature, used)));
            evidence.extend(self.uses_in_macros(feature, Demand::Forbidden));
        }
        sort_by_place(&mut evidence);
        evidence
    }

    fn missing(&self, feature: &Feature) -> Option<Evidence> {
        let uses = self.uses(feature, Demand::Required);
        let is_sure = |used: &Sighting| {
            used.certainty == Surely && !used.at.is_conditional()
        };
        if uses.iter().any(is_sure) {
            return None;
        }
        let name = &feature.name().unwrap_or_default();
        let lack = Message::from(match feature {
            Feature::Call(_) => Offence::MissingCall { name },
            Feature::Import(_) => Offence::MissingImport { name },
            Feature::Construct(_) => Offence::MissingConstruct { name },
            Feature::Query(_) => Offence::MissingMatch,
        });
        let near = uses
            .first()
            .map(|used| (used.at.file.path.clone(), used.at.line()));
        let near = near.or_else(|| {
            let found = self.uses_in_macros(feature, Demand::Required).pop()?;
            found.file.zip(found.line)
        });
        let unread = self.files.iter().find(|file| !file.root().is_plain());
        Some(match (near, unread) {
            (near @ Some(_), _) => {
                Evidence::at(near, Offence::UnlessThis { lack }).doubted()
            }
            (None, Some(file)) => Evidence::about(file.root(), lack),
            (None, None) => Evidence::says(lack),
        })
    }

    /// Parsed on its own, a macro does not show whose functions it calls.
    fn uses_in_macros(
        &self,
        feature: &Feature,
        demand: Demand,
    ) -> Vec<Evidence> {
        let find = |code: &Code| {
            let mut uses = code.uses(feature, demand);
            // The first line is of the function that its body is parsed in.
            uses.retain(|used| used.at.line() > 1);
            uses.iter().map(|used| offence(feature, used)).collect()
        };
        self.in_macros(&find).map(Evidence::doubted).collect()
    }

    fn uses(&self, feature: &Feature, demand: Demand) -> Vec<Sighting<'a>> {
        let outline = self.outline();
        let surely = |at| Sighting { at, certainty: Surely };
        match feature {
            Feature::Call(name) => uses::calls(&outline.calls, name, demand),
            Feature::Import(name) => {
                uses::imports(&outline.imports, name, demand)
            }
            Feature::Construct(Construct::Recursion) => self.recursive_calls(),
            Feature::Construct(Construct::Functions) => {
                (self.functions().iter())
                    .filter(|function| function.name != "main")
                    .map(|function| surely(function.at))
                    .collect()
            }
            Feature::Construct(construct) => self.shown(*construct),
            Feature::Query(queries) => {
                let Some(query) = queries.get(self.language) else {
                    return Vec::new();
                };
                let found =
                    self.files.iter().flat_map(|file| file.matches(query));
                found.map(surely).collect()
            }
        }
    }

    /// The nodes that are the construct, or may count as it.
    pub(super) fn shown(&self, wanted: Construct) -> Vec<Sighting<'a>> {
        let sighting = |&at| {
            let mut shown = (self.outline().syntax.shown_by)(at).into_iter();
            let (_, certainty) = shown.find(|&(shown, _)| shown == wanted)?;
            Some(Sighting { at, certainty })
        };
        self.nodes.iter().filter_map(sighting).collect()
    }
}

fn offence(feature: &Feature, sighting: &Sighting) -> Evidence {
    let first_line = sighting.at.text().lines().next().unwrap_or_default();
    let code = &shorten(&escape_line(first_line), LONGEST_QUOTE);
    let name = &feature.name().unwrap_or_default();
    let offence = Message::from(match feature {
        Feature::Call(_) => Offence::ForbiddenCall { name },
        Feature::Import(_) => Offence::ForbiddenImport { name },
        Feature::Construct(_) => Offence::ForbiddenConstruct { name },
        Feature::Query(_) => Offence::ForbiddenMatch { code },
    });
    match sighting.certainty {
        Surely => Evidence::about(sighting.at, offence),
        Perhaps => Evidence::about(sighting.at, Offence::MayBeThis { offence })
            .doubted(),
    }
}
