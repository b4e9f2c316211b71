use super::*;
use crate::dialogue::transcript::{Leniency, Numbers, Transcript};

#[test]
fn a_statement_is_known_by_its_outermost_call() {
    for (statement, name) in [
        ("total([f(1), 2])", "total"),
        ("say(\"a.b(\\\"\")", "say"),
        ("var c = new Clock(23, 59);", "Clock"),
        ("Clock late(23, 59);", "Clock"),
        ("x = Clock(1, 2).add(3)", "add"),
        ("Clock(1, 2).hour", "hour"),
        ("print(area(2.5))", "area"),
        ("len(stack)", "len"),
        ("early == late", "operator"),
    ] {
        assert_eq!(callee(statement), name, "{statement}");
    }
}

#[test]
fn values_are_compared_by_value() {
    let leniency =
        Leniency { numbers: Numbers::AsFloats, ..Leniency::default() };
    let allows =
        |due, given| Value::parse(due).allows(&Value::parse(given), &leniency);
    for (due, given) in [
        ("{1, 2, 10}", "{10, 1.0, 2}"),
        (
            "{\"a\": [0.3], \"b\": 1}",
            "{\"b\": 1, \"a\": [0.30000000000000004]}",
        ),
        ("3", "3.0"),
        ("iterator[1]", "[1]"),
        ("<Circle>", "<Round>"),
    ] {
        assert!(allows(due, given), "{due} {given}");
    }
    for (due, given) in [
        ("[1, 2]", "[2, 1]"),
        ("[1]", "(1,)"),
        ("\"1\"", "1"),
        ("1000000", "1000000.5"),
        ("100000000000000000001", "100000000000000000000"),
        ("0.5", "0.51"),
        ("inf", "0.0"),
        ("Infinity", "-Infinity"),
        ("False", "None"),
        ("[1]", "iterator[1]"),
        ("\"1.0000001\"", "\"1.0000002\""),
    ] {
        assert!(!allows(due, given), "{due} {given}");
    }
}

#[test]
fn any_text_is_some_value() {
    let deep = "[".repeat(100_000);
    for text in ["", "\"", "'a\\'", "<", "[1,", "{:}", "]", "[,]", &deep] {
        assert_eq!(Value::parse(text).to_string(), text);
    }
}

#[test]
fn a_transcript_of_calls_is_read_back_as_it_was_written() {
    let text = "# gridjudge transcript, format 2\n@declares\nask(items)\n\
                @input\n5\n@calls Python\n<<ask([2, 1])>>\nprints Hello\n\
                starts a line with Name? $\nreads 1 line\n\
                changes argument 1 to [1, 2]\nraises ValueError\n";
    let test = Transcript::parse(text.as_bytes()).unwrap();
    assert_eq!(test.to_file(""), text);
    let (_, answer) = test.answers().next().unwrap();
    assert_eq!(answer.to_string(), test.last_printed());
    let mistyped = text.replace("raises", "throws");
    assert!(Transcript::parse(mistyped.as_bytes()).is_err());
}

#[test]
fn a_change_is_asked_for_unless_the_reference_may_only_be_careless() {
    let judges = |call: &str, answer: &str| {
        let text = format!(
            "# gridjudge transcript, format 2\n@calls\n<<{call}>>\n{answer}"
        );
        let test = Transcript::parse(text.as_bytes()).unwrap();
        Contracts::of([&test].into_iter(), &[]).judges_arguments("f")
    };
    assert!(judges("f([2, 1])", "returns 2"));
    assert!(judges("f([2, 1])", "changes argument 1 to [1]\nreturns None"));
    assert!(judges("f(a)", "changes a to [1]\nreturns 2"));
    assert!(!judges("f([2, 1])", "changes argument 1 to [1]\nreturns 2"));
}

/// Whether the answer passes the first of these calls, with `[4, 5, 6]`.
fn passes(recorded: &[&str], given: &str) -> bool {
    let calls = recorded.iter().map(|it| format!("<<f(a)>>\n{it}\n"));
    let text = "# gridjudge transcript, format 2\n@calls\n".to_owned()
        + &String::from_iter(calls);
    let test = Transcript::parse(text.as_bytes()).unwrap();
    let [due, mut given] =
        [recorded[0], given].map(|it| Answer::parse(it).unwrap());
    for change in &mut given.changes {
        change.before = Some(Value::parse("[4, 5, 6]"));
    }
    let leniency =
        Leniency { numbers: Numbers::AsFloats, ..Leniency::default() };
    Contracts::of([&test].into_iter(), &[])
        .difference("f(a)", (&due, &given), &leniency)
        .is_none()
}

#[test]
fn a_tiny_result_is_noise_only_beside_ordinary_ones() {
    assert!(passes(&["returns 6.1e-17", "returns 0.5"], "returns 0.0"));
    let energies = ["returns 6.6e-20", "returns 2.1e-19"];
    assert!(!passes(&energies, "returns 0"));
    assert!(passes(&energies, "returns 6.60000001e-20"));
}

#[test]
fn only_a_function_that_packs_an_array_may_leave_anything_behind_it() {
    let leaves =
        |items, result| format!("changes a to {items}\nreturns {result}");
    let shifted = leaves("[6, 6, 6]", 1);
    assert!(passes(&[&shifted, "returns 3"], &leaves("[6, 5, 6]", 1)));
    let sorted = leaves("[6, 5, 4]", 1);
    assert!(!passes(&[&sorted, "returns 1"], &leaves("[6, 4, 5]", 1)));
    for nothing in [0, -1] {
        let recorded =
            [&format!("returns {nothing}")[..], &leaves("[0, 5, 6]", 1)];
        assert!(!passes(&recorded, &leaves("[4, 5, 0]", nothing)));
    }
}
