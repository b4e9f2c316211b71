use super::*;
use crate::language::Language;
use crate::language::named::{CPP, JAVA, PYTHON};
use crate::language::probes::ReadAs;

fn study(
    language: &'static dyn Language,
    text: &str,
) -> (Literals, Vec<Hint>, Vec<Site>) {
    let file = SourceFile::new("main", text);
    let (parsed, probes) = (language.parse(&file), language.probes().unwrap());
    let nodes = parsed.root().descendants();
    let constants = Constants::among(&nodes);
    let mut prober = Prober::new(probes, Depth::Mutants, &constants);
    prober.probed(&parsed);
    (
        Literals::among(&nodes, &constants),
        Hint::all_in(&nodes, probes),
        prober.sites,
    )
}

#[test]
fn a_line_has_the_type_that_it_is_converted_to() {
    let text = "mass = float(input())\nline = input()\n\
        name, age = line.split()\n\
        print(int(age), int(mass))\nwhile name != 'x':\n    name = input()\n";
    let (_, hints, _) = study(PYTHON, text);
    assert_eq!(
        hints[0].of_word(0),
        (Some(ReadAs::Fraction), &["mass".to_owned()][..])
    );
    assert_eq!(
        hints[1].of_word(0),
        (Some(ReadAs::Whole), &["name", "age"].map(String::from)[..])
    );
    assert!(hints[1].shared_loop.is_none() && hints[2].shared_loop.is_some());
}

#[test]
fn the_words_that_one_variable_is_tested_for_are_a_group() {
    let text = r#"class A { static final int MOST = 12; void f() {
        if (cmd.equals("add") || cmd.equals("list") || other.equals("y"))
            n %= MOST;
        switch (n) { case 1: case 2: System.out.println("Try again"); } } }"#;
    let (literals, ..) = study(JAVA, text);
    let group = |word| {
        Vec::from_iter(&literals.groups_with(word).next().unwrap().members)
    };
    assert_eq!(group("ADD"), ["add", "list"]);
    assert_eq!(group("2"), ["1", "2"]);
    assert_eq!(literals.divisors, [12].into());
    assert!(literals.words.contains("again") && !literals.wraps_round);
}

#[test]
fn a_comparison_knows_its_constants_and_whether_it_chooses_an_item() {
    let text = "#define TOP 9\nint main() { for (i = 0; i < n; ++i) {\n\
        if (a[i] < low) low = a[i];\n if (cost <= left) left = left - cost;\n\
        month++; if (month > TOP) f(); if (next() > 1) f(); } }";
    let (_, _, sites) = study(CPP, text);
    let tests = sites.iter().filter_map(|site| match site.probe {
        Probe::Comparison(it) => Some((
            &site.source[..],
            it.other_item.is_some(),
            it.is_right_fixed,
            it.has_counter,
        )),
        _ => None,
    });
    assert_eq!(
        Vec::from_iter(tests),
        [
            ("a[i] < low", true, false, false),
            ("cost <= left", false, false, false),
            ("month > TOP", false, true, true)
        ]
    );
}
