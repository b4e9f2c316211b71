use proptest::prelude::*;

use super::*;
use crate::support::seeded;

/// Rich in the characters that the format gives a meaning to.
const LINE: &str = "[a-c <>$#@'\\\\{}\tä]{0,8}";

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_transcript_survives_print_and_parse(
        opening in prop::collection::vec(LINE, 1..4),
        turns in prop::collection::vec(
            (LINE, prop::collection::vec(LINE, 1..4)),
            1..5,
        ),
    ) {
        let mut test = Transcript::opening(opening.join("\n"));
        for (typed, answer) in turns {
            test.push(&typed, answer.join("\n"));
        }
        let file = test.to_file("A comment.");
        prop_assert_eq!(Transcript::parse(file.as_bytes()).unwrap(), test);
    }

    #[test]
    fn a_whole_run_survives_print_and_parse(
        arguments in prop::collection::vec(LINE, 0..3),
        texts in prop::array::uniform5(prop::collection::vec(LINE, 0..4)),
        is_typed: bool,
        status in 0..3,
    ) {
        let [read, input, output, written, stderr] =
            texts.map(|lines| lines.join("\n"));
        let files = vec![TextFile { name: "a b.csv".into(), text: read }];
        let (feed, keyboard) = (Feed::LineByLine, Vec::new());
        let setup = Setup { arguments, files, feed, keyboard, pinned: None };
        let mut run =
            Transcript::at_once(Given::at_once(setup, &input), output);
        if is_typed {
            run.setup.feed = Feed::LineByLine;
        }
        let written = [
            (Destination::File("out/$.txt".into()), written),
            (Destination::StandardError, stderr),
        ];
        let written = written
            .map(|(to, text)| Written { to, text: Transcript::opening(text) });
        run.ending = Some(Ending { status, written: written.into() });
        let file = run.to_file("");
        prop_assert_eq!(Transcript::parse(file.as_bytes()).unwrap(), run);
    }

    #[test]
    fn any_bytes_are_a_transcript_or_an_error(
        text in "[a<>$#@\\\\{}x1…\r\n]{0,30}",
        bytes in prop::collection::vec(any::<u8>(), 0..20),
    ) {
        let header = b"# gridjudge transcript, format 1\n";
        let second = b"# gridjudge transcript, format 2\n@input\n";
        for start in [&header[..], second, b""] {
            let file = [start, text.as_bytes(), &bytes].concat();
            if let Ok(test) = Transcript::parse(&file) {
                prop_assert_eq!(test.printed().len(), test.typed().len() + 1);
            }
        }
    }
}
