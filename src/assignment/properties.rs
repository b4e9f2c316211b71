use proptest::prelude::*;

use super::Config;
use crate::support::seeded;

const BUILT_IN: &str =
    include_str!("../../fixtures/assignments/gomoku/assignment.toml");

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn settings_survive_print_and_parse(
        name in "\\PC{1,12}",
        title in "\\PC{1,12}",
        hundredths in 1..100_000_u32,
        grace in 0..10_000_u32,
    ) {
        let points = f64::from(hundredths) / 100.0;
        let quoted = |text: &str| toml::Value::from(text).to_string();
        let text = format!(
            "format = 1\nname = {}\n[rubric]\npoints = {points}\n\
             late.grace_minutes = {grace}\n[[rubric.criteria]]\nid = 'own'\n\
             by_person = true\ntitle = {}\nup_to = {points}\n",
            quoted(&name),
            quoted(&title),
        );
        let config = Config::parse("a.toml".as_ref(), &text).unwrap();
        let rubric = config.rubric.unwrap();
        let criterion = rubric.criteria().next().unwrap();
        prop_assert_eq!(&config.name, &name);
        prop_assert_eq!(criterion.title.to_string(), title);
        prop_assert_eq!(rubric.points.to_string(), points.to_string());
        prop_assert_eq!(criterion.up_to, rubric.points);
        prop_assert_eq!(rubric.late.grace_minutes, grace);
    }

    #[test]
    fn damaged_settings_are_read_or_refused_with_their_line(
        at in 0..BUILT_IN.len(),
        damage in prop::collection::vec(any::<u8>(), 0..4),
    ) {
        let mut bytes = BUILT_IN.as_bytes().to_vec();
        bytes.splice(at..=at, damage);
        let text = crate::support::text::decode(&bytes);
        if let Err(error) = Config::parse("a.toml".as_ref(), &text) {
            prop_assert!(error.to_string().starts_with("a.toml:"));
        }
    }
}
