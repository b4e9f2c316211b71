//! `header-comment`: each file starts with a comment that names its authors.

use super::c_code::Main;
use super::{Code, Evidence, Offence};
use crate::language::{Node, Parsed};
use crate::support::message::Message;

/// Fewer words than these are a title and no description.
const DESCRIPTION_WORDS: usize = 4;
const LONGEST_LABEL_WORDS: usize = 4;
/// Lines of the handout's frame, which describe nothing.
const FRAME: [&str; 6] =
    ["author", "notes about", "kirjoittaja", "tekij", "huomioita", "fill with"];
/// Labels of lines that are about the program and not its author.
const OF_PROGRAM: [&str; 13] = [
    "brief", "desc", "kuvaus", "file", "tiedosto", "note", "huom", "date",
    "project", "projekti", "course", "kurssi", "http",
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    Number,
    UserId,
    Email,
    Name,
}

/// Parts of labels in lower case without spaces. The order matters, since
/// `username` holds `name`.
const LABELS: [(Field, Offence, &[&str]); 4] = [
    (
        Field::Number,
        Offence::StudentNumber,
        &["number", "numero", "nro", "studentid", "studentno", "opnum"],
    ),
    (
        Field::UserId,
        Offence::UserId,
        &["user", "tunnus", "login", "account", "tuniid"],
    ),
    (Field::Email, Offence::Email, &["mail", "posti"]),
    (
        Field::Name,
        Offence::AuthorName,
        &["name", "nimi", "nimet", "author", "tekij", "kirjoittaj"],
    ),
];

/// Words that may stand in a label beside those above.
const QUALIFIERS: &str = "student students s id ids no e tuni tau full first \
    last given family sur my your own address gitlab git basic and opiskelija \
    opiskelijan op koko osoite ja";

#[derive(Default)]
struct Header {
    values: Vec<(Field, String)>,
    /// Labels, or bare lines, that may hold a field under another name.
    unknown: Vec<String>,
    description_words: usize,
}

pub fn incomplete(code: &Code) -> Vec<Evidence> {
    code.files.iter().filter_map(|file| offence(code, file)).collect()
}

fn offence(code: &Code, parsed: &Parsed) -> Option<Evidence> {
    let at_top =
        |message: Offence| Evidence::at(Some((&parsed.file.path, 1)), message);
    let (text, is_first) = opening_comments(parsed.root());
    if text.is_empty() {
        return Some(at_top(Offence::NoHeader));
    }
    let header = Header::read(&text);
    let is_placeholder = |value: &str| {
        let is_blank = value.starts_with('<') && !value.contains('@')
            || value.eq_ignore_ascii_case("todo");
        let mut examples = code.rules.placeholders.iter();
        is_blank || examples.any(|example| example.eq_ignore_ascii_case(value))
    };
    let placeholders: Vec<_> =
        header.values.iter().filter(|entry| is_placeholder(&entry.1)).collect();
    if let Some((field, value)) = placeholders.first() {
        // Somebody may really have that student number.
        let may_be_real = placeholders.len() == 1 && *field == Field::Number;
        let message = Offence::Placeholder { value };
        return Some(at_top(message).doubted_if(may_be_real));
    }
    let lacks = |(field, ..): &(Field, Offence, &[&str])| {
        header.values.iter().all(|entry| entry.0 != *field)
    };
    let missing: Vec<Message> =
        LABELS.into_iter().filter(lacks).map(|label| label.1.into()).collect();
    let is_main = Main::in_tree(parsed) != Main::No;
    match (&missing[..], header.unknown.first()) {
        ([_, ..], Some(line)) => {
            let message = Offence::HeaderUnlabelled { fields: missing, line };
            Some(at_top(message).doubted())
        }
        ([_, ..], None) => {
            Some(at_top(Offence::HeaderLacks { fields: missing }))
        }
        _ if is_main && header.description_words < DESCRIPTION_WORDS => {
            let message = Offence::NoDescription;
            Some(at_top(message).doubted_if(header.description_words > 2))
        }
        _ => {
            (!is_first).then(|| at_top(Offence::HeaderAfterIncludes).doubted())
        }
    }
}

/// The comments before the first code, and whether one precedes any include.
fn opening_comments(root: Node) -> (String, bool) {
    let nodes = root.children().into_iter().flat_map(|node| {
        if node.is_include_guard() { node.children() } else { vec![node] }
    });
    let opening: Vec<Node> = nodes
        .take_while(|node| {
            matches!(node.kind(), "comment" | "identifier")
                || node.kind().starts_with("preproc")
        })
        .collect();
    let include = opening
        .iter()
        .position(|node| node.is("preproc_include"))
        .unwrap_or(opening.len());
    let text = |nodes: &[Node]| -> String {
        nodes
            .iter()
            .filter(|node| node.is("comment"))
            .map(|comment| comment.text().to_owned() + "\n")
            .collect()
    };
    match (text(&opening[..include]), text(&opening)) {
        (first, all) if !first.contains('@') && all.contains('@') => {
            (all, false)
        }
        (first, _) => (first, true),
    }
}

impl Header {
    fn read(comment: &str) -> Header {
        let mut header = Header::default();
        let mut awaiting = None;
        let bare = |line| {
            str::trim_matches(line, |letter: char| {
                letter.is_whitespace() || "/*#|=".contains(letter)
            })
        };
        for line in comment
            .lines()
            .map(bare)
            .filter(|line| line.contains(char::is_alphanumeric))
        {
            let mut parts: Vec<&str> = line.split([',', ';', '|']).collect();
            if parts.iter().filter(|part| part.contains(':')).count() < 2 {
                parts = vec![line];
            }
            for part in parts {
                awaiting = header.add(part.trim(), awaiting);
            }
        }
        header
    }

    /// Returns the field whose value may be on the next line.
    fn add(&mut self, line: &str, awaiting: Option<Field>) -> Option<Field> {
        let words = |text: &str| {
            text.split_whitespace()
                .filter(|word| word.contains(char::is_alphabetic))
                .count()
        };
        let is_short =
            |(label, _): &(&str, &str)| words(label) <= LONGEST_LABEL_WORDS;
        // Doxygen has `@author Name` for `Author: Name`.
        let tagged =
            line.strip_prefix(['@', '\\']).and_then(|tag| tag.split_once(' '));
        let (label, value) = tagged
            .or(line.split_once(':').filter(is_short))
            .unwrap_or(("", line));
        // The handout has remarks in brackets after its values.
        let value = value.split('(').next().unwrap_or_default().trim();
        let mut key = label.to_lowercase();
        key.retain(char::is_alphabetic);
        let is_of_program = OF_PROGRAM.iter().any(|part| key.contains(part));
        let named = LABELS.iter().find(|label| {
            !is_of_program && label.2.iter().any(|part| key.contains(part))
        });
        let mut labelled = None;
        if let Some(&(field, ..)) = named {
            match (is_only_a_label(label), field.may_hold(value)) {
                (true, true) => labelled = Some(field),
                (false, false) => {}
                _ => self.unknown.push(line.to_owned()),
            }
        }
        let address = line
            .split_whitespace()
            .find(|word| word.contains('@') && word.contains('.'));
        if let Some(address) = address {
            let bare = address.trim_matches(['<', '>', '(', ')', ',']);
            self.values.push((Field::Email, bare.to_owned()));
        }
        match labelled.or(awaiting.filter(|_| label.is_empty())) {
            Some(field) if value.is_empty() => return Some(field),
            Some(field) => {
                self.values.push((field, value.to_owned()));
                // One line may hold it all: a name, a number and an address.
                let has_more = field == Field::Name
                    && value.contains(|letter: char| {
                        letter.is_numeric() || letter == '@'
                    });
                self.unknown.extend(has_more.then(|| line.to_owned()));
            }
            None if FRAME
                .iter()
                .any(|part| line.to_lowercase().contains(part))
                && words(line) < 12 => {}
            None => {
                let digits = line.chars().filter(char::is_ascii_digit).count();
                let is_field = !label.is_empty()
                    && (1..=3).contains(&value.split_whitespace().count());
                if !is_of_program
                    && (is_field || digits >= 5 || address.is_some())
                {
                    self.unknown.push(line.to_owned());
                } else {
                    self.description_words += words(value);
                }
            }
        }
        None
    }
}

/// `User input` and `Number of players` start a description, and not a field.
fn is_only_a_label(label: &str) -> bool {
    let label = label.to_lowercase();
    let is_of_author = FRAME.iter().any(|part| label.contains(part));
    let is_known = |word: &str| {
        QUALIFIERS.split(' ').any(|qualifier| qualifier == word)
            || LABELS
                .iter()
                .flat_map(|known| known.2)
                .any(|part| word.contains(part))
    };
    let mut words = label.split(|letter: char| !letter.is_alphabetic());
    is_of_author || words.all(|word| word.is_empty() || is_known(word))
}

impl Field {
    /// Whether the value is short enough for it, for one author or for two.
    fn may_hold(self, value: &str) -> bool {
        let is_word = |word: &&str| {
            word.contains(char::is_alphanumeric)
                && !["and", "ja"].contains(word)
        };
        let words = value.split_whitespace().filter(is_word).count();
        match self {
            // A placeholder, such as `<your user id>`.
            _ if value.starts_with('<') => true,
            Field::Name => true,
            Field::Number => words <= 2 || value.contains(char::is_numeric),
            Field::UserId => words <= 2,
            Field::Email => words <= 2 || value.contains('@'),
        }
    }
}
