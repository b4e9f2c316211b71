//! A criterion's `forbidden` and `required`.

use super::features::{self, Demand};
use super::{Assessment, Code, Evidence, Offence, Status};
use crate::assignment::{Demands, Feature};
use crate::solution::outline::{Certainty, Outline, Sighting};
use crate::support::message::Message;
use crate::support::text::{escape_line, shorten};

const LONGEST_QUOTE: usize = 40;

impl<'a> Code<'a> {
    pub fn assess_demands(
        &self,
        demands: &Demands,
        starters: &[Code],
    ) -> Assessment {
        let outline = self.outline();
        let mut evidence = self.forbidden(&outline, &demands.forbidden);
        for starter in starters {
            let given =
                starter.forbidden(&starter.outline(), &demands.forbidden);
            self.leave_out_lines(starter, &given, &mut evidence);
        }
        let mut unchecked = Vec::new();
        for feature in &demands.required {
            match self.why_unchecked(feature) {
                Some(reason) => unchecked.push(reason),
                None => evidence.extend(self.missing(&outline, feature)),
            }
        }
        // Nobody can use a construct that the language lacks.
        let queries = demands
            .forbidden
            .iter()
            .filter(|it| matches!(it, Feature::Query(_)));
        unchecked.extend(queries.filter_map(|it| self.why_unchecked(it)));
        let assessment = Assessment::of_offences(evidence);
        match unchecked.into_iter().next() {
            Some(reason) if assessment.status == Status::Pass => {
                Assessment::because(Status::Skipped, reason)
            }
            Some(reason) => assessment.unfinished(reason),
            None => assessment,
        }
    }

    fn why_unchecked(&self, feature: &Feature) -> Option<Message> {
        let language = self.language.name();
        match feature {
            Feature::Construct(it) if !it.exists_in(self.language) => Some(
                Offence::NoSuchConstruct { language, name: it.name() }.into(),
            ),
            Feature::Query(it) if it.get(self.language).is_none() => {
                Some(Offence::NoQuery { language }.into())
            }
            _ => None,
        }
    }

    fn forbidden(
        &self,
        outline: &Outline<'a>,
        features: &[Feature],
    ) -> Vec<Evidence> {
        let mut evidence: Vec<Evidence> = Vec::new();
        let mut seen = Vec::new();
        for feature in features {
            let mut sightings =
                self.sightings(outline, feature, Demand::Forbidden);
            // `sort` and `Arrays.sort` may both be listed.
            sightings.retain(|it| !seen.contains(&it.at));
            let sure =
                sightings.iter().filter(|it| it.certainty == Certainty::Surely);
            seen.extend(sure.map(|it| it.at));
            evidence.extend(sightings.iter().map(|it| offence(feature, it)));
            evidence.extend(self.in_macros_too(feature, Demand::Forbidden));
        }
        evidence.sort_by(|one, other| {
            (&one.file, one.line).cmp(&(&other.file, other.line))
        });
        evidence
    }

    fn missing(
        &self,
        outline: &Outline<'a>,
        feature: &Feature,
    ) -> Option<Evidence> {
        let sightings = self.sightings(outline, feature, Demand::Required);
        if sightings.iter().any(|it| {
            it.certainty == Certainty::Surely && !it.at.is_conditional()
        }) {
            return None;
        }
        let lack = Message::from(match feature {
            Feature::Call(name) => Offence::MissingCall { name },
            Feature::Import(name) => Offence::MissingImport { name },
            Feature::Construct(it) => {
                Offence::MissingConstruct { name: it.name() }
            }
            Feature::Query(_) => Offence::MissingMatch,
        });
        let near =
            sightings.first().map(|it| (it.at.file.path.clone(), it.at.line()));
        let near = near.or_else(|| {
            let found = self.in_macros_too(feature, Demand::Required).pop()?;
            found.file.zip(found.line)
        });
        let unread = self.files.iter().find(|it| !it.root().is_plain());
        Some(match (near, unread) {
            (Some(place), _) => {
                Evidence::at(Some(place), Offence::UnlessThis { lack })
                    .doubted()
            }
            (None, Some(file)) => Evidence::about(file.root(), lack),
            (None, None) => Evidence::says(lack),
        })
    }

    /// Parsed on its own, a macro does not show whose functions it calls.
    fn in_macros_too(
        &self,
        feature: &Feature,
        demand: Demand,
    ) -> Vec<Evidence> {
        // Its body is put in a function of ours to be parsed.
        let is_ours = |it: &Sighting| it.at.line() == 1;
        let found = self.in_macros(&|code| {
            let sightings = code.sightings(&code.outline(), feature, demand);
            sightings
                .iter()
                .filter(|it| !is_ours(it))
                .map(|it| offence(feature, it))
                .collect()
        });
        found.into_iter().map(Evidence::doubted).collect()
    }

    fn sightings(
        &self,
        outline: &Outline<'a>,
        feature: &Feature,
        demand: Demand,
    ) -> Vec<Sighting<'a>> {
        match feature {
            Feature::Call(name) => features::calls(outline, name, demand),
            Feature::Import(name) => features::imports(outline, name, demand),
            Feature::Construct(it) => features::constructs(outline, *it),
            Feature::Query(queries) => {
                let query = queries.get(self.language).into_iter();
                query
                    .flat_map(|query| {
                        self.files.iter().flat_map(|it| it.matches(query))
                    })
                    .map(|at| Sighting { at, certainty: Certainty::Surely })
                    .collect()
            }
        }
    }
}

fn offence(feature: &Feature, sighting: &Sighting) -> Evidence {
    let first_line = sighting.at.text().lines().next().unwrap_or_default();
    let code = &shorten(&escape_line(first_line), LONGEST_QUOTE);
    let offence = Message::from(match feature {
        Feature::Call(name) => Offence::ForbiddenCall { name },
        Feature::Import(name) => Offence::ForbiddenImport { name },
        Feature::Construct(it) => {
            Offence::ForbiddenConstruct { name: it.name() }
        }
        Feature::Query(_) => Offence::ForbiddenMatch { code },
    });
    match sighting.certainty {
        Certainty::Surely => Evidence::about(sighting.at, offence),
        Certainty::Perhaps => {
            Evidence::about(sighting.at, Offence::MayBeThis { offence })
                .doubted()
        }
    }
}
