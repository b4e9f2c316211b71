//! The methods, imports, constructs, global variables and exits of Java.

use std::collections::BTreeSet;

use super::calls::Resolver;
use super::unit::{
    dotted, has_modifier, is_type, main_parameters, name, named_in,
};
use crate::language::Construct;
use crate::language::outline::{
    Certainty, Function, Functions, Global, Import, ImportKind, Outline,
    Syntax, c_family, uses,
};
use crate::language::{Node, Parsed};

const SYNTAX: Syntax = Syntax {
    lacks: &[Construct::Goto, Construct::Structs, Construct::Comprehensions],
    shown_by,
    role: c_family::role,
    lambda_names: &[
        ("assignment_expression", "left"),
        ("variable_declarator", "name"),
    ],
    // A lambda is called through a method of it, such as `apply`.
    lambda_calls: &[("method_invocation", "object")],
};
const EXITS: [&str; 3] = ["System.exit", "Runtime.exit", "Runtime.halt"];
/// Many courses teach that a program shares one of these.
const SHARED_TOOLS: [&str; 5] =
    ["Scanner", "BufferedReader", "PrintWriter", "Random", "Console"];
/// The usual classes of `java.lang`, which need no import.
const ALWAYS_THERE: [&str; 18] = [
    "String",
    "System",
    "IO",
    "Math",
    "Object",
    "Integer",
    "Long",
    "Double",
    "Float",
    "Boolean",
    "Character",
    "StringBuilder",
    "Comparable",
    "Override",
    "Exception",
    "RuntimeException",
    "NumberFormatException",
    "IllegalArgumentException",
];
/// The ends of the names of classes that are made to be filled.
const COLLECTIONS: [&str; 4] = ["List", "Map", "Set", "Builder"];

pub fn outline<'a>(files: &'a [Parsed<'a>]) -> Outline<'a> {
    let files: Vec<_> =
        files.iter().map(|file| file.root().descendants()).collect();
    let nodes = files.concat();
    let types = nodes.iter().filter(|node| is_type(**node));
    let classes: Vec<&str> = types.map(|node| name(*node)).collect();
    let all = nodes.iter().copied().filter_map(function).collect();
    let functions = Functions { all };
    let mut calls = Vec::new();
    for nodes in &files {
        let resolver = Resolver::new(nodes, &classes, &functions);
        calls.extend(nodes.iter().filter_map(|&node| resolver.call(node)));
    }
    Outline {
        syntax: &SYNTAX,
        imports: files
            .iter()
            .flat_map(|file| imports(file, &classes))
            .collect(),
        globals: nodes.iter().copied().flat_map(globals).collect(),
        exits: uses::exits(&calls, &EXITS, |_| false),
        functions,
        calls,
    }
}

fn function(definition: Node) -> Option<Function> {
    if !matches!(
        definition.kind(),
        "method_declaration" | "constructor_declaration"
    ) {
        return None;
    }
    definition.field("body")?;
    let parameters = definition.field("parameters")?.parts();
    let count = parameters.len();
    let is_open =
        parameters.iter().any(|parameter| parameter.is("spread_parameter"));
    // An anonymous class has no name.
    let body =
        definition.ancestors().find(|outer| outer.kind().ends_with("_body"));
    Some(Function {
        definition,
        at: definition.field("name")?,
        name: name(definition),
        class: body.and_then(Node::parent).map(name),
        arguments: if is_open { count - 1..=usize::MAX } else { count..=count },
    })
}

fn imports<'a>(nodes: &[Node<'a>], classes: &[&str]) -> Vec<Import<'a>> {
    let (mut found, mut open) = (Vec::new(), Vec::new());
    for &at in nodes {
        let name = match at.kind() {
            "import_declaration" if !imports_a_module(at) => named_in(at),
            "scoped_type_identifier" | "field_access" => written_in_full(at),
            _ => None,
        };
        let Some(name) = name else { continue };
        if at.children().iter().any(|part| part.is("asterisk")) {
            open.push(name.clone());
        }
        let is_own = !name.starts_with("java")
            && name.split('.').any(|part| classes.contains(&part));
        found.push(Import::dotted(at, name, is_own));
    }
    let has_whole_module =
        nodes.iter().any(|node| imports_a_module(*node) || is_classless(*node));
    // A class that is named outright is not the one that a `*` would give.
    let named =
        found.iter().filter_map(|import| import.name.rsplit('.').next());
    let mut seen: BTreeSet<String> =
        named.chain(classes.iter().copied()).map(String::from).collect();
    for &at in nodes.iter().filter(|node| is_class_name(**node)) {
        if seen.insert(at.text().to_owned()) {
            let names =
                open.iter().map(|package| format!("{package}.{}", at.text()));
            found.extend(names.map(|name| Import::implied(at, name)));
            if has_whole_module && !ALWAYS_THERE.contains(&at.text()) {
                let (name, kind) = (at.text().into(), ImportKind::Implied);
                found.push(Import { at, name, kind, gives: is_in_module });
            }
        }
    }
    found
}

/// Whether a class that came with `java.base` is what is wanted, or in it.
fn is_in_module(class: &str, wanted: &str) -> Option<Certainty> {
    const PACKAGES: [&str; 8] =
        ["util", "io", "nio", "time", "math", "text", "net", "lang"];
    let mut parts = wanted.split('.');
    let is_in_base = parts.next() == Some("java")
        && parts.next().is_some_and(|part| PACKAGES.contains(&part));
    let last = wanted.rsplit('.').next()?;
    if last == class {
        return Some(Certainty::surely_if(is_in_base || last == wanted));
    }
    let is_package = is_in_base && !last.starts_with(char::is_uppercase);
    is_package.then_some(Certainty::Perhaps)
}

/// The grammar does not know these yet.
fn imports_a_module(node: Node) -> bool {
    node.is("import_declaration")
        && node.text().split_whitespace().nth(1) == Some("module")
}

/// Whether it is a member with no class around it, as Java 25 allows. Such a
/// file imports all of `java.base`. The grammar calls its fields local.
fn is_classless(node: Node) -> bool {
    (node.is("method_declaration") || node.is("local_variable_declaration"))
        && node.parent().is_some_and(|parent| parent.is("program"))
}

/// A class of the library that is named with its package, and so needs no
/// import.
fn written_in_full(node: Node) -> Option<String> {
    let name = node.text().starts_with("java").then(|| dotted(node))?;
    let (package, class) = name.rsplit_once('.')?;
    let is_class = (name.starts_with("java.") || name.starts_with("javax."))
        && class.starts_with(char::is_uppercase)
        && !package.contains(char::is_uppercase);
    is_class.then_some(name)
}

fn is_class_name(node: Node) -> bool {
    let is_object =
        || node.parent().and_then(|outer| outer.field("object")) == Some(node);
    node.is("type_identifier")
        || node.is("identifier")
            && node.text().starts_with(char::is_uppercase)
            && is_object()
}

fn shown_by(node: Node) -> Vec<(Construct, Certainty)> {
    if !node.is("class_declaration") && !node.is("record_declaration") {
        return c_family::shown_by(node);
    }
    // Every program has a class for `main`, which may be a real one too.
    let is_for_objects = |member: &Node| {
        member.is("constructor_declaration")
            || member.is("field_declaration")
                && !has_modifier(*member, "static")
    };
    let members = node.field("body").map(Node::children).unwrap_or_default();
    match (has_main(node), members.iter().any(is_for_objects)) {
        (false, _) => vec![(Construct::Classes, Certainty::Surely)],
        (true, true) => vec![(Construct::Classes, Certainty::Perhaps)],
        (true, false) => Vec::new(),
    }
}

fn has_main(class: Node) -> bool {
    let members = class.field("body").map(Node::children).unwrap_or_default();
    members.into_iter().any(|member| main_parameters(member).is_some())
}

fn globals(field: Node) -> Vec<Global> {
    let is_static = || has_modifier(field, "static");
    let is_shared = match field.kind() {
        "field_declaration" => is_static(),
        "local_variable_declaration" => is_classless(field),
        _ => false,
    };
    if !is_shared {
        return Vec::new();
    }
    let class = field.ancestors().find(|outer| is_type(*outer));
    // Such as a counter of a class's objects.
    let is_hidden =
        has_modifier(field, "private") && !class.is_none_or(has_main);
    let is_tool =
        SHARED_TOOLS.contains(&field.field("type").map_or("", class_in));
    let certainty = |declarator: Node<'_>| match has_modifier(field, "final") {
        true => declarator
            .field("value")
            .is_some_and(is_made_to_be_filled)
            .then_some(Certainty::Perhaps),
        false => {
            Some(Certainty::surely_if(is_static() && !is_hidden && !is_tool))
        }
    };
    let declarators = field.fields("declarator").into_iter();
    let found = declarators.filter_map(|declarator| {
        Some(Global::new(declarator.field("name")?, certainty(declarator)?))
    });
    found.collect()
}

/// `new int[9]` or `new ArrayList<>()`, which `final` does not keep constant.
fn is_made_to_be_filled(value: Node) -> bool {
    let class = value.field("type").map_or("", class_in);
    match value.kind() {
        "array_creation_expression" => value.field("value").is_none(),
        "object_creation_expression" => {
            COLLECTIONS.iter().any(|ending| class.ends_with(ending))
                && value
                    .field("arguments")
                    .is_some_and(|list| list.inner().is_none())
        }
        _ => false,
    }
}

/// `List` for `java.util.List<String>`.
pub fn class_in(written: Node<'_>) -> &str {
    let plain = written.text().split('<').next().unwrap_or_default();
    plain.rsplit('.').next().unwrap_or_default().trim()
}
