//! What a Java file declares, and which other files it needs.

use std::collections::BTreeSet;

use crate::language::calls::defining;
use crate::language::solution::folder_above;
use crate::language::{Node, Parsed, Task};
use crate::upload::names::without_download_mark;
use crate::upload::{SourceFile, SourceKind};

/// A source file, with all that finding and building need to know of it.
pub struct Unit {
    pub file: SourceFile,
    /// Empty if it has none.
    pub package: String,
    /// Those at its top level, the public one first. Never empty.
    pub classes: Vec<String>,
    pub public_class: Option<String>,
    pub main: Option<Main>,
    pub has_syntax_error: bool,
    /// Its identifiers, less its own classes and those from Java's library.
    names: BTreeSet<String>,
}

pub struct Main {
    /// Without the package, as in `Outer$Inner`.
    pub class: String,
    /// Whether it is `static void main(String[])`, which every Java runs.
    pub is_classic: bool,
}

impl Unit {
    pub fn read(file: &SourceFile) -> Unit {
        let parsed = super::GRAMMAR.parse(file);
        let nodes = parsed.root().descendants();
        let mut types = parsed.root().children();
        types.retain(|&node| is_type(node));
        types.sort_by_key(|&class| !has_modifier(class, "public"));
        let public =
            types.first().filter(|&&class| has_modifier(class, "public"));
        let name_of = |class: &Node| name(*class).to_owned();
        let mut unit = Unit {
            file: file.clone(),
            package: package(&parsed).unwrap_or_default(),
            classes: types.iter().map(name_of).collect(),
            public_class: public.map(name_of),
            main: None,
            has_syntax_error: !parsed.root().is_plain(),
            names: names(&nodes),
        };
        // The parser may have lost it, and javac can say why.
        if unit.classes.is_empty() {
            unit.classes.push(stem(&without_download_mark(file.name())).into());
        }
        unit.main = unit.main_among(&nodes);
        unit
    }

    /// The teacher's files that every submission is built with.
    pub fn provided(task: &Task) -> Vec<Unit> {
        let files = task.provided_files();
        files
            .filter(|file| super::Java.has_file(&file.path))
            .map(|file| Unit::read(&SourceFile::read(file.path, &file.bytes)))
            .collect()
    }

    /// What needs a solution's classes beside its `main`: the files of the unit
    /// tests, and one that stands for the calls.
    pub fn of_tests(task: &Task, own: &[&Unit]) -> Vec<Unit> {
        let mut all = Vec::from_iter(task.unit_tests.iter().map(Unit::read));
        if let (Some(interface), Some(first)) = (task.interface, own.first()) {
            let owners = defining(own.iter().map(|it| &it.file), interface)
                .into_iter()
                .skip(1)
                .flat_map(|it| Unit::read(it).classes);
            let types = interface
                .declarations
                .iter()
                .filter(|it| it.function().is_none())
                .map(|it| it.name().to_owned());
            let empty = Unit::read(&SourceFile::new("-.java", ""));
            all.push(Unit {
                package: first.package.clone(),
                names: owners.chain(types).collect(),
                ..empty
            });
        }
        all
    }

    fn main_among(&self, nodes: &[Node]) -> Option<Main> {
        let mains = nodes.iter().filter_map(|node| self.main_in(*node));
        let best = mains.min_by_key(|main| {
            let is_public = Some(&main.class) == self.public_class.as_ref();
            (!main.is_classic, !is_public, main.class != "Main")
        });
        let may_be_lost = self.has_syntax_error && self.names.contains("main");
        let lost = || Main { class: self.classes[0].clone(), is_classic: true };
        best.or_else(|| may_be_lost.then(lost))
    }

    fn main_in(&self, method: Node) -> Option<Main> {
        let parameters = main_parameters(method)?;
        let around = method.ancestors().filter(|outer| is_type(*outer));
        let mut classes: Vec<_> = around.map(name).collect();
        classes.reverse();
        // From Java 25, a file needs no class around its methods.
        if classes.is_empty() {
            classes.push(stem(self.file.name()));
        }
        Some(Main {
            class: classes.join("$"),
            is_classic: parameters == 1 && has_modifier(method, "static"),
        })
    }

    /// The class by which this file uses the other, if it does.
    pub fn use_of<'a>(&self, other: &'a Unit) -> Option<&'a str> {
        let is_visible = self.package == other.package
            || other.package.split('.').all(|part| self.names.contains(part));
        let mut classes = other.classes.iter().filter(|_| is_visible);
        classes.find(|class| self.names.contains(*class)).map(String::as_str)
    }

    /// Whether the two declare the same class, and so cannot both be built.
    pub fn clashes_with(&self, other: &Unit) -> bool {
        self.package == other.package
            && self.classes.iter().any(|class| other.classes.contains(class))
    }

    pub fn is_test(&self) -> bool {
        ["junit", "testng"].iter().any(|name| self.names.contains(*name))
            || format!("/{}", self.file.path).contains("/src/test/")
    }

    /// Its folder, less the folders of its package.
    pub fn source_root(&self) -> &str {
        let folder = self.file.folder();
        let inner = format!("{}/", self.package.replace('.', "/"));
        folder_above(folder, &inner).unwrap_or(folder)
    }
}

pub fn is_program(file: &SourceFile) -> bool {
    let unit = Unit::read(file);
    unit.main.is_some() && !unit.is_test()
}

/// The provided file that runs the student's classes. A provided library may
/// have a `main` too, but that uses none of them.
pub fn driver<'a>(provided: &'a [Unit], own: &[&Unit]) -> Option<&'a Unit> {
    let uses_own =
        |unit: &Unit| own.iter().any(|own| unit.use_of(own).is_some());
    let drives = |start: &&Unit| {
        let reached = with_needed(vec![start], provided);
        reached.into_iter().any(uses_own)
    };
    let mains =
        provided.iter().filter(|unit| unit.main.is_some() && !unit.is_test());
    mains.filter(drives).min_by_key(|unit| unit.classes[0] != "Main")
}

/// The units, and those of the library that they need.
pub fn with_needed<'a>(
    mut units: Vec<&'a Unit>,
    library: &'a [Unit],
) -> Vec<&'a Unit> {
    while let Some(next) = library.iter().find(|unit| is_needed(unit, &units)) {
        units.push(next);
    }
    units
}

pub fn is_needed(other: &Unit, units: &[&Unit]) -> bool {
    units.iter().any(|unit| unit.use_of(other).is_some())
        && !units.iter().any(|unit| unit.clashes_with(other))
}

/// Whether it declares a class, an interface, an enum or the like.
pub fn is_type(node: Node) -> bool {
    matches!(
        node.kind(),
        "class_declaration"
            | "interface_declaration"
            | "enum_declaration"
            | "record_declaration"
            | "annotation_type_declaration"
    )
}

pub fn has_modifier(declaration: Node, modifier: &str) -> bool {
    let lists = declaration.children().into_iter();
    let mut words =
        lists.filter(|list| list.is("modifiers")).flat_map(Node::all_children);
    words.any(|word| word.is(modifier))
}

pub fn name(declaration: Node<'_>) -> &str {
    declaration.field("name").map_or("", Node::text)
}

/// How many parameters it has, if it is a method that can start a program.
pub fn main_parameters(method: Node) -> Option<usize> {
    if !method.is("method_declaration") || name(method) != "main" {
        return None;
    }
    match method.field("parameters")?.parts()[..] {
        [] => Some(0),
        [only] => only.text().contains("String").then_some(1),
        _ => None,
    }
}

/// A name such as `java.util.List`, without any blank space in it.
pub fn dotted(node: Node) -> String {
    node.text().split_whitespace().collect()
}

/// The name in an `import` or a `package`, less any `.*`.
pub fn named_in(declaration: Node) -> Option<String> {
    let mut parts = declaration.children().into_iter();
    parts.find(|part| part.kind().ends_with("identifier")).map(dotted)
}

fn package(parsed: &Parsed) -> Option<String> {
    let mut top = parsed.root().children().into_iter();
    named_in(top.find(|node| node.is("package_declaration"))?)
}

fn names(nodes: &[Node]) -> BTreeSet<String> {
    let identifiers = nodes
        .iter()
        .filter(|node| node.is("identifier") || node.is("type_identifier"));
    let mut names: BTreeSet<_> =
        identifiers.map(|node| node.text().to_owned()).collect();
    for own in nodes.iter().filter(|node| is_type(**node)) {
        names.remove(name(*own));
    }
    let imports = nodes.iter().filter(|node| node.is("import_declaration"));
    for import in imports.filter_map(|node| named_in(*node)) {
        if let Some((package, class)) = import.rsplit_once('.')
            && package.starts_with("java.")
            && class.starts_with(char::is_uppercase)
        {
            names.remove(class);
        }
    }
    names
}

fn stem(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}
