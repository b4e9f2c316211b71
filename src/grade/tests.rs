//! Where the points are decided.

use proptest::prelude::*;

use super::assessment::Cost;
use super::*;
use crate::assignment::{Config, Points};
use crate::support::moment::Moment;
use crate::support::seeded;

const IDS: [&str; 4] = ["builds", "no-exit", "no-globals", "line-length"];

fn rubric() -> Rubric {
    let text = "format = 1\nname = 'a'\n[rubric]\npoints = 10\nparts.style = \
        5\nlate = { deadline = '2030-03-04 12:00', time_zone = 'UTC', \
        grace_minutes = 5, unit_minutes = 2 }\ncriteria = [{ id = 'builds', \
        gate = true }, { id = 'no-exit', deduction = 1.5, up_to = 4, part = \
        'style' }, { id = 'no-globals', deduction = 2, up_to = 4, part = \
        'style' }, { id = 'line-length', deduction = 3, up_to = 9 }, { id = \
        'late', deduction = 1, up_to = 10 }]";
    Config::parse("a".as_ref(), text).unwrap().rubric.unwrap()
}

/// With so many offences against each of `IDS`.
fn assessed(offences: [usize; 4]) -> Assessed {
    let found =
        |number| Assessment::of_offences(vec![Evidence::quoting("x"); number]);
    let assessments =
        IDS.map(String::from).into_iter().zip(offences.map(found));
    Assessed { assessments: assessments.collect(), ..Assessed::default() }
}

fn grade(offences: [usize; 4]) -> Grade {
    assessed(offences).grade(&rubric(), None, &Decisions::new())
}

#[test]
fn criteria_parts_and_the_whole_each_cap_what_is_lost() {
    for (offences, points) in [
        ([0, 0, 0, 0], 10.0),
        ([0, 1, 0, 0], 8.5),
        ([0, 9, 0, 0], 6.0),
        ([0, 9, 9, 0], 5.0),
        ([0, 9, 9, 9], 0.0),
        ([1, 0, 0, 0], 0.0),
    ] {
        let score = grade(offences).score;
        assert_eq!(
            (score.points.as_f64(), score.provisional),
            (points, false),
            "{offences:?}"
        );
    }
}

#[test]
fn a_doubt_costs_nothing_until_a_person_decides() {
    let mut found = assessed([0; 4]);
    let doubt = Assessment::of_offences(vec![Evidence::quoting("x").doubted()]);
    found.assessments.insert("no-exit".into(), doubt);
    let score = |decisions| {
        let score = found.grade(&rubric(), None, &decisions).score;
        (score.points.as_f64(), score.provisional)
    };
    assert_eq!(score(Decisions::new()), (10.0, true));
    let decision = Decision {
        deduction: Points::try_from(3.0).ok(),
        ..Decision::default()
    };
    assert_eq!(score([("no-exit".into(), decision)].into()), (7.0, false));
}

#[test]
fn lateness_counts_whole_units_once_the_grace_is_over() {
    use Punctuality::*;
    let policy = rubric().late;
    for (time, said, status, units) in [
        (Some("12:05:59"), Unknown, Status::Pass, 0),
        (Some("12:06"), Unknown, Status::Fail, 3),
        (Some("12:07:59"), Late, Status::Fail, 3),
        (Some("14:06 +02:00"), Unknown, Status::Fail, 3),
        (Some("11:00"), Extended, Status::Pass, 0),
        (Some("13:00"), Extended, Status::Review, 0),
        (Some("13:00"), DueDateUnclear, Status::Review, 0),
        (None, Late, Status::Review, 0),
        (None, InTime, Status::Pass, 0),
        (None, Unknown, Status::Skipped, 0),
    ] {
        let submitted: Option<Moment> =
            time.map(|time| format!("2030-03-04 {time}").parse().unwrap());
        let times =
            Times::resolve(&policy, None, submitted.as_ref(), None).unwrap();
        let found = times.assess(&policy, said).unwrap();
        assert_eq!(found.status, status, "{time:?} {said:?}");
        assert!(
            matches!(found.cost, Cost::Offences(it) if it == units),
            "{time:?}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_score_is_in_range_and_no_failure_raises_it(
        gate in prop::bool::weighted(0.1),
        [exits, globals, lines] in [0..5_usize, 0..5, 0..5],
        added in 0..4_usize,
    ) {
        let mut offences = [gate.into(), exits, globals, lines];
        let Grade { score, marks, .. } = grade(offences);
        let lost: Points = marks.iter().map(|it| it.deduction).sum();
        prop_assert!(score.points <= score.max);
        prop_assert_eq!(score.points + lost, score.max);
        offences[added] += 1;
        prop_assert!(grade(offences).score.points <= score.points);
    }
}
