use std::collections::BTreeSet;

use itertools::Itertools;

use super::*;
use crate::assignment::InputRule;
use crate::reference::probe::Literals;

/// The rules of a text that is read as a whole.
struct Learnt {
    rules: Rules,
    form: Form,
}

impl Learnt {
    fn from(examples: &[&str]) -> Learnt {
        let literals = Literals::default();
        let mut learner = Learner::new(&literals, examples.len());
        let samples = examples.iter().enumerate().map(|(example, &text)| {
            Sample { spot: Spot { example, read: 0, offset: 0 }, text }
        });
        let context = Context { name: "x".into(), ..Context::default() };
        let form =
            learner.sequence(&Vec::from_iter(samples), BETWEEN_LINES, &context);
        Learnt { rules: learner.finish(), form }
    }

    fn play(&self, plan: &Plan) -> Option<(String, Plan, Vec<Breach>)> {
        let mut drawer = Drawer::new(&self.rules, plan);
        let text = self.form.draw(&mut drawer)?.to_string();
        Some((
            text,
            Plan { script: drawer.picks, ..plan.clone() },
            drawer.breaches,
        ))
    }

    fn example(&self, example: usize) -> Plan {
        Plan {
            script: self.rules.examples[example].clone(),
            seed: None,
            example,
        }
    }

    /// At least so many different ones.
    fn draws(&self, fewest: usize) -> BTreeSet<String> {
        let plan = |seed| Plan { seed: Some(seed), ..Plan::default() };
        let all = (0..300).filter_map(|seed| self.play(&plan(seed)));
        let all: BTreeSet<String> = all.map(|(text, ..)| text).collect();
        assert!(all.len() >= fewest, "{all:?}");
        all
    }

    fn corrected(mut self, name: &str, rule: &str) -> Result<Learnt, String> {
        let rule: InputRule = toml::from_str(rule).unwrap();
        self.rules.correct(name, &rule).map(|()| self)
    }
}

fn numbers(text: &str) -> Vec<f64> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn assert_all_match(examples: &[&str], pattern: &str) {
    let pattern = regex::Regex::new(&format!("^(?:{pattern})$")).unwrap();
    for text in Learnt::from(examples).draws(20) {
        assert!(pattern.is_match(&text), "{text:?} from {examples:?}");
    }
}

#[test]
fn an_example_s_picks_make_that_example() {
    for examples in [
        &["3\n1 5 2", "2\n7 4"][..],
        &["name;mark\nfox;4\nowl;3.5", "name;mark\nelk;10"],
        &["set 10 20\ntick\ntick", "set 5 7\ntick"],
        &["09:05 Hello, you!", "12:45 Go"],
    ] {
        let learnt = Learnt::from(examples);
        for (nth, example) in examples.iter().enumerate() {
            let mut plan = learnt.example(nth);
            plan.script.iter_mut().for_each(|pick| pick.is_forced = true);
            assert_eq!(learnt.play(&plan).unwrap().0, *example);
        }
    }
}

#[test]
fn a_value_keeps_its_form() {
    assert_all_match(&["12:45", "27:30", "41:18"], r"\d\d:\d\d");
    assert_all_match(
        &["2023-01-31", "2021-11-05"],
        r"202\d-(0\d|1[01])-([01]\d|2[0-8])",
    );
    assert_all_match(&["1234", "9012"], r"[1-9]\d{3}");
    assert_all_match(
        &["Ada;2.50", "Bo;11.25", "Cyril;0.99"],
        r"[A-Z][a-z]*;\d+\.\d\d",
    );
    assert_all_match(&["8 + 1", "9 - 3 + 20"], r"\d+( [-+] \d+)+");
    assert_all_match(
        &["\"a b\"", "\"cd\" \"e\" \"fg hi\""],
        r#""[a-z ]+"( "[a-z ]+")*"#,
    );
    assert_all_match(&["GATTACAGATTACA", "CCGTA"], "[ACGT]+");
    assert_all_match(&["id,n\nab,1\ncd,7"], r"id,n\n[a-z]+,\d\n[a-z]+,\d");
}

#[test]
fn a_count_fits_its_items_and_a_rising_list_rises() {
    let learnt = Learnt::from(&["3\n2 3 9", "4\n1 4 5 30"]);
    let lists = Vec::from_iter(learnt.draws(100).iter().map(|it| numbers(it)));
    for list in &lists {
        assert_eq!(list[0], (list.len() - 1) as f64);
        assert!(list[1..].is_sorted_by(|one, next| one < next), "{list:?}");
    }
    assert!([1.0, 10.0].iter().all(|&n| lists.iter().any(|it| it[0] == n)));
}

#[test]
fn items_that_differ_by_chance_may_be_equal() {
    let draws = Learnt::from(&["12 7 30", "5 41 8 16"]).draws(100);
    assert!(
        draws.iter().any(|it| numbers(it).windows(2).any(|it| it[0] == it[1]))
    );
}

#[test]
fn a_symmetric_table_stays_so_and_a_maze_stays_as_it_is() {
    let tables = ["3\n0 1 0\n1 0 1\n0 1 0", "2\n0 1\n1 0"];
    for text in Learnt::from(&tables).draws(10) {
        let rows = Vec::from_iter(text.lines().skip(1).map(numbers));
        for (row, column) in itertools::iproduct!(0..rows.len(), 0..rows.len())
        {
            assert_eq!(rows[row][column], rows[column][row], "{text}");
            assert_eq!(rows[row][row], 0.0);
        }
    }
    let maze = "#S.#\n#..#\n##E#";
    assert_eq!(
        Learnt::from(&[maze, "S.#\n#.E"]).draws(1),
        [maze.to_owned()].into()
    );
}

#[test]
fn a_stretched_value_is_named_for_how_it_breaks_the_rule() {
    let learnt = Learnt::from(&["4 20", "2 9", "7 8"]);
    let plan = learnt.example(0);
    let at = plan.script.len() - 1;
    let stretches = learnt.rules.stretches(&plan.script, at).into_iter();
    let made = stretches.filter_map(|it| learnt.play(&plan.forcing(at, it)));
    let kinds =
        made.flat_map(|(_, _, breaches)| breaches).map(|it| it.kind.name());
    assert_eq!(
        Vec::from_iter(BTreeSet::from_iter(kinds)),
        [
            "larger-numbers",
            "negative-numbers",
            "other-order",
            "text-for-number",
            "zero"
        ]
    );
}

#[test]
fn shrinking_keeps_to_the_rules_and_to_equal_values() {
    let learnt = Learnt::from(&["5\n9 31 4 31 7", "2\n8 3"]);
    let has_tie = |text: &str| !text.split_whitespace().skip(1).all_unique();
    let (mut text, mut plan, _) = learnt.play(&learnt.example(0)).unwrap();
    while let Some((shorter, next, _)) = (learnt
        .rules
        .simpler(&plan, 150)
        .iter())
    .filter_map(|plan| learnt.play(plan))
    .find(|(new, ..)| has_tie(new) && (new.len(), new) < (text.len(), &text))
    {
        (text, plan) = (shorter, next);
    }
    assert_eq!(text, "2\n1 1");
}

#[test]
fn a_correction_takes_the_place_of_what_was_learnt() {
    let list = || Learnt::from(&["12 7 30", "5 41 8 16"]);
    let rule = "range = [-50, 50]\nitems = [2, 4]\ndistinct = true";
    let lists = Vec::from_iter(
        list()
            .corrected("X", rule)
            .unwrap()
            .draws(100)
            .iter()
            .map(|it| numbers(it)),
    );
    assert!(lists.iter().any(|list| list.contains(&-50.0)));
    for list in lists {
        assert!((2..=4).contains(&list.len()));
        assert!(list.iter().all(|it| it.abs() <= 50.0));
        assert!(list.windows(2).all(|pair| pair[0] != pair[1]));
    }
    let colours = Learnt::from(&["red", "blue"])
        .corrected("x", "words = ['red', 'blue', 'tan']");
    assert_eq!(
        Vec::from_iter(colours.unwrap().draws(3)),
        ["blue", "red", "tan"]
    );
    let codes = Learnt::from(&["12", "47"])
        .corrected("x", "form = '99'")
        .unwrap()
        .draws(30);
    assert!(codes.iter().all(|it| it.len() == 2) && codes.contains("00"));
}

#[test]
fn a_correction_that_cannot_be_says_why() {
    for (name, rule, cause) in [
        ("x", "range = [6, 50]", "an example has `5`"),
        ("x", "items = [1, 3]", "an example has `4`"),
        ("x", "sorted = 'rising'", "`12` and then `7`"),
        ("x", "words = [5, 7]", "an example has `12`"),
        ("x", "length = [1, 2]", "is a number"),
        ("x", "at_most = 'x'", "comes after"),
        ("y", "distinct = true", "Its values are `x`"),
    ] {
        let error = Learnt::from(&["12 7 30", "5 41 8 16"])
            .corrected(name, rule)
            .err()
            .unwrap();
        assert!(error.contains(cause), "{error}");
    }
}
