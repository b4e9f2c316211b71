//! Whether a submission came in time.

use jiff::ZonedDateTime;
use jiff::tz::TimeZone;

use super::assessment::{Assessment, Cost, Status};
use super::error::{GradeError, Result};
use super::messages::Timing;
use crate::assignment::{Late, Rubric, Rule};
use crate::support::moment::{Moment, Zone};

/// What a platform says of an upload, where it gives no time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Punctuality {
    #[default]
    Unknown,
    InTime,
    Late,
    /// In time or extended, by a deadline that is not known.
    Extended,
    /// Its own due date is before the course's deadline, which may or may not
    /// replace it.
    DueDateUnclear,
}

pub struct Times {
    pub deadline: Option<ZonedDateTime>,
    pub submitted: Option<ZonedDateTime>,
    /// Whether this machine's zone had to stand in for one that was not given.
    is_zone_assumed: bool,
}

impl Times {
    /// What is given here wins over the rubric.
    pub fn resolve(
        policy: &Late,
        deadline: Option<&Moment>,
        submitted: Option<&Moment>,
        zone: Option<&Zone>,
    ) -> Result<Times> {
        if submitted.is_some_and(|it| !it.has_time()) {
            return Err(GradeError::Time(
                "the time of submission is only a day. Add the time of day"
                    .into(),
            ));
        }
        let deadline = deadline.or(policy.deadline.as_ref());
        let zone = zone.or(policy.time_zone.as_ref());
        let default = zone.map_or_else(TimeZone::system, |it| it.0.clone());
        let resolve = |moment: Option<&Moment>| {
            moment
                .map(|it| it.resolve(&default))
                .transpose()
                .map_err(GradeError::Time)
        };
        Ok(Times {
            deadline: resolve(deadline)?,
            submitted: resolve(submitted)?,
            is_zone_assumed: zone.is_none()
                && deadline.map(Moment::has_zone)
                    != submitted.map(Moment::has_zone),
        })
    }

    /// `None` if there is no deadline, and nothing is said against it.
    pub fn assess(
        &self,
        policy: &Late,
        said: Punctuality,
    ) -> Option<Assessment> {
        let (status, reason) = match (&self.deadline, &self.submitted, said) {
            (Some(deadline), Some(submitted), _) => {
                let found = self.compare(deadline, submitted, policy);
                let doubt = match said {
                    _ if found.status == Status::Pass => return Some(found),
                    Punctuality::Extended => Timing::MayBeExtended,
                    Punctuality::DueDateUnclear => Timing::DueDateUnclear,
                    _ => return Some(found),
                };
                (Status::Review, doubt)
            }
            (_, None, Punctuality::Late) => {
                (Status::Review, Timing::LateByUnknownTime)
            }
            (None, _, Punctuality::Late) => {
                (Status::Review, Timing::LateWithoutDeadline)
            }
            (None, _, _) => return None,
            (_, None, Punctuality::InTime) => {
                (Status::Pass, Timing::NotMarkedLate)
            }
            (_, None, _) => (Status::Skipped, Timing::TimeUnknown),
        };
        Some(Assessment::because(status, reason))
    }

    fn compare(
        &self,
        deadline: &ZonedDateTime,
        submitted: &ZonedDateTime,
        policy: &Late,
    ) -> Assessment {
        let minutes =
            usize::try_from(submitted.duration_since(deadline).as_mins())
                .unwrap_or(0);
        let units = match minutes > policy.grace_minutes as usize {
            true => minutes / policy.unit_minutes.get() as usize,
            false => 0,
        };
        let show = |time: &ZonedDateTime| {
            time.with_time_zone(deadline.time_zone().clone())
                .strftime("%F %T %:z")
                .to_string()
        };
        let (submitted, due) = (&show(submitted), &show(deadline));
        let mut reason = Timing::Submitted { minutes, submitted, due };
        if self.is_zone_assumed {
            reason = Timing::ZoneAssumed { evidence: reason.into() };
        }
        let status = if units > 0 { Status::Fail } else { Status::Pass };
        Assessment {
            cost: Cost::Offences(units),
            ..Assessment::because(status, reason)
        }
    }
}

/// For a platform that takes points off for lateness itself.
pub fn left_to_platform(rubric: &Rubric) -> Option<Assessment> {
    rubric
        .has(Rule::Late)
        .then(|| Assessment::because(Status::Pass, Timing::LeftToPlatform))
}
