//! The functions, calls, includes and constructs of C and C++.

mod exits;
mod globals;

use std::collections::HashMap;

use itertools::Itertools;

use super::{Declarations, Declared};
use crate::language::outline::{
    Call, Certainty, Function, Functions, Import, ImportKind, Outline, Scope,
    Syntax, Target, c_family,
};
use crate::language::{Construct, Node, Parsed};
use crate::upload::extension;

const SYNTAX: Syntax = Syntax {
    lacks: &[Construct::Comprehensions],
    shown_by,
    role: c_family::role,
    lambda_names: &[
        ("assignment_expression", "left"),
        ("init_declarator", "declarator"),
    ],
    lambda_calls: &[("call_expression", "function")],
};
/// The C headers that C++ also has with a `c` in front.
const C_HEADERS: [&str; 12] = [
    "assert", "ctype", "errno", "float", "limits", "math", "stddef", "stdint",
    "stdio", "stdlib", "string", "time",
];
const EVERY_HEADER: &str = "bits/stdc++.h";
/// An overload of one of these often calls the library's for its parts.
const OFTEN_OVERLOADED: [&str; 6] =
    ["swap", "abs", "min", "max", "to_string", "getline"];
/// The library's classes whose methods share names with students' own.
const CONTAINERS: [&str; 11] = [
    "vector",
    "string",
    "array",
    "list",
    "deque",
    "map",
    "set",
    "stack",
    "queue",
    "unordered_map",
    "unordered_set",
];

struct Reader<'a> {
    /// By name.
    declared: HashMap<&'a str, Vec<Declared<'a>>>,
    macros: Vec<&'a str>,
    functions: Functions<'a>,
}

pub fn outline<'a>(files: &'a [Parsed<'a>]) -> Outline<'a> {
    let nodes: Vec<_> =
        files.iter().flat_map(|file| file.root().descendants()).collect();
    let all = Declarations::among(&nodes).all;
    let macros = (nodes.iter())
        .filter(|node| {
            node.is("preproc_def") || node.is("preproc_function_def")
        })
        .filter_map(|definition| definition.field("name"));
    let by_name = all
        .iter()
        .cloned()
        .into_group_map_by(|declared| declared.name.unqualified());
    let mut reader = Reader {
        declared: by_name,
        macros: macros.map(Node::text).collect(),
        functions: Functions { all: Vec::new() },
    };
    reader.functions.all =
        all.iter().filter_map(|declared| reader.function(declared)).collect();
    Outline {
        syntax: &SYNTAX,
        calls: nodes.iter().flat_map(|&node| reader.calls(node)).collect(),
        imports: nodes.iter().copied().filter_map(include).collect(),
        globals: globals::among(&all, &nodes),
        exits: nodes.iter().filter_map(|&node| reader.exit(node)).collect(),
        functions: reader.functions,
    }
}

impl<'a> Reader<'a> {
    fn function(&self, declared: &Declared<'a>) -> Option<Function<'a>> {
        let definition = declared.declaration;
        definition
            .field("body")
            .filter(|_| definition.is("function_definition"))?;
        let name = declared.name.unqualified();
        let most = declared.parameters().len();
        // Default values are given in the declaration.
        let alike =
            self.named(name).filter(|other| other.parameters().len() == most);
        let least = alike.map(required_parameters).min().unwrap_or(most);
        let written = declared.parameters.map_or("", Node::text);
        let is_open = written.contains("...")
            || written == "()" && extension(&definition.file.path) == "c";
        Some(Function {
            definition,
            at: declared.name,
            name,
            class: qualifier(declared.name).or(declared.class_name()),
            arguments: if is_open { 0..=usize::MAX } else { least..=most },
        })
    }

    /// The call that the node is, or the function that it hands on.
    fn calls(&self, node: Node<'a>) -> Vec<Call<'a>> {
        let handed_on = match node.kind() {
            "call_expression" => return Vec::from_iter(self.call(node)),
            "argument_list" | "initializer_list" => node.children(),
            "pointer_expression" => node.fields("argument"),
            "init_declarator" => node.fields("value"),
            "assignment_expression" => node.fields("right"),
            _ => Vec::new(),
        };
        let is_function = |name: &Node| {
            (name.is("identifier") || name.is("qualified_identifier"))
                && self.named(name.unqualified()).all(Declared::is_function)
        };
        let names = handed_on.into_iter().filter(is_function);
        names.map(|name| self.by_name(name, None)).collect()
    }

    fn call(&self, call: Node<'a>) -> Option<Call<'a>> {
        let function = call.field("function")?.bare();
        let count = call.field("arguments")?.parts().len();
        match function.kind() {
            "identifier" | "qualified_identifier" | "template_function" => {
                Some(self.by_name(function, Some(count)))
            }
            "field_expression" => self.on_object(function, count),
            _ => None,
        }
    }

    /// With no count of arguments, it is only named.
    fn by_name(&self, at: Node<'a>, count: Option<usize>) -> Call<'a> {
        let name =
            without_template(at).rsplit("::").next().unwrap_or("").trim();
        let own = |fits: &dyn Fn(&Function) -> bool| {
            self.functions.named(name, |function| {
                count.is_none_or(|count| function.arguments.contains(&count))
                    && fits(function)
            })
        };
        let written = without_template(at).trim_start_matches("::");
        let (scope, target) = match written.rsplit_once("::") {
            Some((scope, _)) if scope.split("::").next() == Some("std") => {
                (scope.replace("::", "."), Target::Library)
            }
            Some((scope, _)) => {
                let mut found =
                    own(&|function| function.class == qualifier(at));
                if found.is_empty() {
                    found = own(&|function| function.class.is_none());
                }
                let target = match found.is_empty() {
                    true => Target::perhaps(own(&|_| true)),
                    false => Target::Own(found),
                };
                (scope.replace("::", "."), target)
            }
            None => {
                ("std".to_owned(), self.unqualified(at, name, own(&|_| true)))
            }
        };
        let scope = match target {
            Target::Own(_) if scope == "std" => Scope::Named(Vec::new()),
            _ => Scope::named(scope),
        };
        Call { at, name, scope, target, is_called: count.is_some() }
    }

    /// `own` is the student's functions that it could be.
    fn unqualified(&self, at: Node<'a>, name: &str, own: Vec<usize>) -> Target {
        let functions = &self.functions.all;
        let caller = self.functions.around(at);
        let in_class = |class: Option<&str>| -> Vec<usize> {
            own.iter()
                .copied()
                .filter(|&number| functions[number].class == class)
                .collect()
        };
        let method = caller.filter(|_| !at.text().starts_with("::"));
        let mut found =
            in_class(method.and_then(|number| functions[number].class));
        if found.is_empty() {
            found = in_class(None);
        }
        let is_variable = self.named(name).any(|other| {
            let holder = self.functions.around(other.name);
            !other.is_function()
                && !other.is_member()
                && (holder.is_none() || holder == caller)
        });
        let may_be_from_library = OFTEN_OVERLOADED.contains(&name)
            && extension(&at.file.path) != "c"
            && caller.is_some_and(|number| found.contains(&number));
        if self.macros.contains(&name) || is_variable {
            Target::Own(Vec::new())
        } else if found.is_empty() || may_be_from_library {
            Target::perhaps(own)
        } else {
            Target::Own(found)
        }
    }

    fn on_object(&self, access: Node<'a>, count: usize) -> Option<Call<'a>> {
        let (object, at) = (access.field("argument")?, access.field("field")?);
        let name = without_template(at);
        let methods = |class: Option<&str>| {
            self.functions.named(name, |method| {
                method.arguments.contains(&count)
                    && method.class.is_some_and(|own| {
                        class.is_none_or(|known| known == own)
                    })
            })
        };
        let class = self.class_of(object);
        let own = class.map(|class| methods(Some(class))).unwrap_or_default();
        // `->` may lead through a smart pointer or an iterator to anything.
        let is_from_library = access.operator() == "."
            && class.is_some_and(|class| CONTAINERS.contains(&class));
        let target = if !own.is_empty() {
            Target::Own(own)
        } else if is_from_library {
            Target::Library
        } else if self.named(name).any(Declared::is_member) {
            Target::Either(methods(None))
        } else {
            Target::perhaps(methods(None))
        };
        let is_known = is_from_library || matches!(target, Target::Own(_));
        let scope = Scope::Object(class.filter(|_| is_known).map(String::from));
        Some(Call { at, name, scope, target, is_called: true })
    }

    /// If all variables of that name agree on it.
    fn class_of(&self, object: Node<'a>) -> Option<&'a str> {
        if object.is("this") {
            let caller = self.functions.around(object)?;
            return self.functions.all[caller].class;
        }
        let name = object.field("field").unwrap_or(object).text();
        let mut classes = self.named(name).map(|declared| {
            without_template(declared.of.base?).rsplit("::").next()
        });
        classes.all_equal_value().ok()?
    }

    fn named(&self, name: &str) -> impl Iterator<Item = &Declared<'a>> {
        self.declared.get(name).into_iter().flatten()
    }
}

fn required_parameters(function: &Declared) -> usize {
    let all = function.parameters().into_iter();
    all.filter(|parameter| !parameter.is("optional_parameter_declaration"))
        .count()
}

/// `std::max` for `std::max<int>`.
fn without_template(name: Node<'_>) -> &str {
    let text = name.text();
    text.split('<')
        .next()
        .filter(|_| text.ends_with('>'))
        .unwrap_or(text)
        .trim()
}

/// `Stack` for `Stack<T>::push`.
fn qualifier(name: Node<'_>) -> Option<&str> {
    let (scope, _) = without_template(name).rsplit_once("::")?;
    let class = scope.split('<').next()?.rsplit("::").next()?.trim();
    (!class.is_empty()).then_some(class)
}

fn include(node: Node) -> Option<Import> {
    let path = node.field("path").filter(|_| node.is("preproc_include"))?;
    let name = path.text().trim_matches(['"', '<', '>']).to_owned();
    Some(Import { at: node, name, kind: ImportKind::Library, gives })
}

fn gives(header: &str, wanted: &str) -> Option<Certainty> {
    let is_same = in_c(header) == in_c(wanted);
    (is_same || header == EVERY_HEADER).then(|| Certainty::surely_if(is_same))
}

/// `math.h` for `cmath`.
fn in_c(header: &str) -> String {
    match header.strip_prefix('c').filter(|name| C_HEADERS.contains(name)) {
        Some(name) => format!("{name}.h"),
        None => header.to_owned(),
    }
}

fn shown_by(node: Node) -> Vec<(Construct, Certainty)> {
    let Some(body) = node.field("body") else {
        return c_family::shown_by(node);
    };
    let has_method = || {
        body.descendants().iter().any(|node| node.is("function_declarator"))
            && extension(&node.file.path) != "c"
    };
    match node.kind() {
        "class_specifier" => vec![(Construct::Classes, Certainty::Surely)],
        "struct_specifier" if has_method() => vec![
            (Construct::Structs, Certainty::Surely),
            (Construct::Classes, Certainty::Perhaps),
        ],
        "struct_specifier" => vec![(Construct::Structs, Certainty::Surely)],
        _ => c_family::shown_by(node),
    }
}
