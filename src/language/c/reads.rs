//! Where C and C++ take input, and as what type.

use std::sync::LazyLock;

use regex::Regex;

use super::identifiers;
use crate::language::Node;
use crate::language::probes::{Read, ReadAs, Unit, callee};

pub const CONVERSIONS: &[(&str, ReadAs)] = &[
    ("atoi", ReadAs::Whole),
    ("stoi", ReadAs::Whole),
    ("strtol", ReadAs::Whole),
    ("sscanf", ReadAs::Whole),
    ("atol", ReadAs::Long),
    ("atoll", ReadAs::Long),
    ("stoll", ReadAs::Long),
    ("atof", ReadAs::Fraction),
    ("stof", ReadAs::Fraction),
    ("stod", ReadAs::Fraction),
    ("strtod", ReadAs::Fraction),
];

/// What skips a value, its size, and its letter or its set of characters.
static CONVERSION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"%(\*?)\d*([hlLjz]*)(\[[^\]]*\]|.)").expect("it is fixed")
});

pub fn read(node: Node) -> Option<Read> {
    let read = from_call(node).or_else(|| from_stream(node))?;
    Some(Read { label: node.range().start.to_string(), ..read })
}

fn from_call(call: Node) -> Option<Read> {
    let (name, arguments) = (callee(call)?, call.field("arguments")?.parts());
    let line = |target: Option<&Node>| Read {
        targets: target.and_then(|&it| variable(it)).into_iter().collect(),
        ..Read::default()
    };
    let is_of_cin = call.field("function")?.text().contains("cin.");
    match name {
        "scanf" | "scanf_s" => scanned(&arguments),
        "fscanf" => scanned(arguments.get(1..)?),
        "getchar" | "getc" | "fgetc" => {
            Some(Read { types: vec![ReadAs::Characters], ..line(None) })
        }
        "get" | "peek" | "ignore" if is_of_cin => Some(line(None)),
        "getline" if !is_of_cin && arguments.len() == 2 => {
            Some(line(arguments.get(1)))
        }
        "fgets" | "gets" | "getline" | "fread" => Some(line(arguments.first())),
        _ => None,
    }
}

fn scanned(arguments: &[Node]) -> Option<Read> {
    let (format, targets) = arguments.split_first()?;
    let mut read = Read { unit: Unit::Word, ..Read::default() };
    read.targets = targets.iter().filter_map(|&it| variable(it)).collect();
    for found in CONVERSION.captures_iter(format.text()) {
        let (_, [skips, size, letter]) = found.extract();
        let takes_blanks =
            letter.starts_with("[^") || format.text() == "\"%c\"";
        if takes_blanks && skips.is_empty() {
            read.unit = Unit::Line;
        }
        let read_as = match letter {
            _ if !skips.is_empty() => continue,
            "d" | "i" | "u" if size.contains('l') => ReadAs::Long,
            "d" | "i" | "u" => ReadAs::Whole,
            "f" | "g" | "e" => ReadAs::Fraction,
            _ => ReadAs::Text,
        };
        read.types.push(read_as);
    }
    Some(read)
}

/// The whole of `cin >> a >> b`.
fn from_stream(node: Node) -> Option<Read> {
    let is_shift = |node: &Node| node.operator() == ">>";
    if !is_shift(&node) || node.parent().as_ref().is_some_and(is_shift) {
        return None;
    }
    let left = |shift: &Node<'_>| is_shift(shift).then_some(());
    let chain =
        std::iter::successors(Some(node), |it| left(it).and(it.field("left")));
    let mut chain: Vec<Node> = chain.collect();
    if chain.pop()?.unqualified() != "cin" {
        return None;
    }
    let targets = chain.iter().rev().filter_map(|it| it.field("right"));
    let targets: Vec<String> = targets.filter_map(variable).collect();
    let types = targets.iter().map(|name| declared_as(name, node)).collect();
    Some(Read { unit: Unit::Word, types, targets, ..Read::default() })
}

/// `age` in `&people[i].age`.
fn variable(target: Node) -> Option<String> {
    let field = target.text().rsplit(['.', '>']).next()?;
    identifiers(field).find(|name| !name.is_empty()).map(String::from)
}

/// By the last declaration of the name before the node.
fn declared_as(name: &str, node: Node) -> ReadAs {
    let declares = |declaration: &Node| {
        let declared = declaration.fields("declarator").into_iter();
        declaration.field("type").is_some()
            && declaration.range().start < node.range().start
            && declared.filter_map(variable).any(|it| it == name)
    };
    let all = node.ancestors().last().map(Node::descendants);
    let declaration = all.into_iter().flatten().rfind(declares);
    let its_type = declaration.and_then(|it| it.field("type"));
    let has = |word| {
        its_type.is_some_and(|it| identifiers(it.text()).any(|it| it == word))
    };
    match () {
        () if has("double") || has("float") => ReadAs::Fraction,
        () if has("long") => ReadAs::Long,
        () if has("string") || has("char") => ReadAs::Text,
        () => ReadAs::Whole,
    }
}

/// `scanf("%d\n")` waits for the next value, which would then seem to be its
/// own. In the copy it takes the one blank that follows each value there.
pub fn without_looking_ahead(node: Node) -> Option<String> {
    if !node.is("string_literal") {
        return None;
    }
    callee(node.parent()?.parent()?).filter(|&name| name == "scanf")?;
    let format = node.text().strip_suffix('"')?;
    let bare = format.trim_end().trim_end_matches("\\n").trim_end();
    (bare != format && bare.contains('%')).then(|| format!("{bare}%*c\""))
}

#[test]
fn a_read_has_the_types_and_names_of_its_values() {
    use ReadAs::{Fraction, Long, Text, Whole};
    let text = r#"int main() { double mass; long id[9]; char name[9];
        scanf("%d %*s %lf %8s ", &all[i].age, &mass, name);
        std::cin >> id[n] >> mass; fgets(name, 9, stdin); n = n >> 1; }"#;
    let file = crate::upload::SourceFile::new("a.cpp", text);
    let parsed = super::GRAMMAR.parse(&file);
    let nodes = parsed.root().descendants();
    let reads = nodes.iter().filter_map(|&node| read(node));
    assert_eq!(
        Vec::from_iter(reads.map(|it| (
            it.unit,
            it.types,
            it.targets.join(" ")
        ))),
        [
            (Unit::Word, vec![Whole, Fraction, Text], "age mass name".into()),
            (Unit::Word, vec![Long, Fraction], "id mass".into()),
            (Unit::Line, vec![], "name".to_owned()),
        ]
    );
    let formats = nodes.into_iter().filter_map(without_looking_ahead);
    assert_eq!(Vec::from_iter(formats), [r#""%d %*s %lf %8s%*c""#]);
}
