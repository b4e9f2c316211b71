//! Reads the functions and types of some files. A solution need not have the
//! reference's constants and aliases, so those are written out.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::{Captures, Regex};

use crate::language::calls::{
    Declaration, Function, Kind, Parameter, Type, simple_name,
};
use crate::language::{Node, Parsed};

const SPECIFIERS: [&str; 8] = [
    "static",
    "inline",
    "virtual",
    "explicit",
    "friend",
    "extern",
    "constexpr",
    "[[nodiscard]]",
];

const UNNAMED: &str = "value";

#[derive(Default)]
struct Reader {
    all: Vec<Declaration>,
    aliases: BTreeMap<String, String>,
}

/// Where a declaration stands.
#[derive(Clone, Copy)]
struct Scope<'a> {
    /// Empty, or with `::` at its end.
    prefix: &'a str,
    is_class: bool,
}

/// Headers come first, since they have what is static and the default values.
pub fn read(files: &[Parsed]) -> Vec<Declaration> {
    let mut reader = Reader::default();
    for file in files.iter().sorted_by_key(|it| it.file.is_unit()) {
        reader.add_all(file.root(), Scope { prefix: "", is_class: false });
    }
    reader.all
}

fn text<'a>(node: Node<'a>, field: &str) -> &'a str {
    node.field(field).map_or("", Node::text)
}

fn inner(declarator: Node<'_>) -> Option<Node<'_>> {
    declarator.field("declarator").or(declarator
        .inner()
        .filter(|_| declarator.is("reference_declarator")))
}

fn function_in(node: Node<'_>) -> Option<Node<'_>> {
    let mut chain =
        std::iter::successors(node.field("declarator"), |&it| inner(it));
    chain.find(|it| it.is("function_declarator") || it.is("operator_cast"))
}

impl Reader {
    fn add_all(&mut self, block: Node, scope: Scope) {
        block.parts().into_iter().for_each(|node| self.add(node, scope));
    }

    fn add(&mut self, node: Node, scope: Scope) {
        match node.kind() {
            "namespace_definition" => {
                let prefix =
                    &format!("{}{}::", scope.prefix, text(node, "name"));
                let prefix = if node.field("name").is_some() {
                    prefix
                } else {
                    scope.prefix
                };
                node.field("body")
                    .into_iter()
                    .for_each(|it| self.add_all(it, Scope { prefix, ..scope }));
            }
            _ if node.is_if_0() => {}
            "preproc_ifdef"
            | "preproc_if"
            | "linkage_specification"
            | "declaration_list" => self.add_all(node, scope),
            "preproc_def" => {
                self.add_constant(text(node, "name"), text(node, "value"))
            }
            "alias_declaration" => {
                self.add_alias(text(node, "name"), text(node, "type"), scope)
            }
            "struct_specifier" | "class_specifier" | "enum_specifier" => {
                self.add_type(node, text(node, "name"), scope)
            }
            "type_definition" => self.add_definition(node, scope),
            _ => {
                node.field("type")
                    .into_iter()
                    .for_each(|it| self.add(it, scope));
                if let Some(declarator) = function_in(node) {
                    return self.add_function(node, declarator, scope);
                }
                node.fields("declarator").into_iter().for_each(|it| {
                    self.add_constant(text(it, "declarator"), text(it, "value"))
                });
            }
        }
    }

    fn add_constant(&mut self, name: &str, value: &str) {
        let is_constant = !name.contains(char::is_lowercase)
            && value.trim().parse::<usize>().is_ok();
        self.aliases
            .extend(is_constant.then(|| (name.into(), value.trim().into())));
    }

    /// An alias of the assignment's own type is the name that students know.
    fn add_alias(&mut self, name: &str, kind: &str, scope: Scope) {
        let kind = self.spelt_out(kind);
        match Type::parse(&kind).kind() {
            Kind::Other => self.put(Declaration::Class(
                format!("{}{name}", scope.prefix),
                Vec::new(),
            )),
            _ => _ = self.aliases.insert(name.into(), kind),
        }
    }

    fn add_definition(&mut self, node: Node, scope: Scope) {
        let (Some(kind), Some(declarator)) =
            (node.field("type"), node.field("declarator"))
        else {
            return;
        };
        let (name, is_plain) =
            (simple_name(declarator.text()), declarator.is("type_identifier"));
        self.add(kind, scope);
        let tagged =
            Declaration::of_type(&self.all, text(kind, "name")).cloned();
        match (kind.field("body"), tagged) {
            (Some(_), _) if is_plain => self.add_type(kind, name, scope),
            (_, Some(Declaration::Data(_, fields))) if is_plain => {
                self.put(Declaration::Data(name.into(), fields))
            }
            _ if is_plain => self.add_alias(
                name,
                &node.text()["typedef".len()
                    ..declarator.range().start - node.range().start],
                scope,
            ),
            _ => self.put(Declaration::Class(name.into(), Vec::new())),
        }
    }

    fn add_type(&mut self, node: Node, name: &str, scope: Scope) {
        let Some(body) = node.field("body").filter(|_| !name.is_empty()) else {
            return;
        };
        let name = format!("{}{name}", scope.prefix);
        let prefix = &format!("{name}::");
        if node.is("enum_specifier") {
            let is_scoped = node
                .all_children()
                .iter()
                .any(|it| it.is("class") || it.is("struct"));
            let members = body.parts().into_iter().map(|it| {
                format!(
                    "{}{}",
                    if is_scoped { prefix } else { scope.prefix },
                    text(it, "name")
                )
            });
            return self.put(Declaration::Values(name, members.collect()));
        }
        let (mut is_public, mut is_data, mut fields) =
            (node.is("struct_specifier"), true, Vec::new());
        for member in body.parts() {
            is_public = if member.is("access_specifier") {
                member.text() == "public"
            } else {
                is_public
            };
            let member = member
                .inner()
                .filter(|_| member.is("friend_declaration"))
                .unwrap_or(member);
            let is_field =
                member.is("field_declaration") && function_in(member).is_none();
            is_data &= member.is("access_specifier")
                || is_public
                    && (is_field || member.text().contains("operator"));
            if is_public {
                self.add(member, Scope { prefix, is_class: true });
                fields.extend(
                    self.fields(member).into_iter().filter(|_| is_field),
                );
            }
        }
        // Such a field may have room that is not in use, or be how it keeps its
        // state.
        let has_storage = fields.iter().any(|it| match &it.kind {
            Type::Array(item, _) | Type::Pointer(item) => {
                item.kind() != Kind::Character
            }
            _ => false,
        });
        self.put(if is_data && !has_storage {
            Declaration::Data(name, fields)
        } else {
            Declaration::Class(name, fields)
        });
    }

    fn fields(&self, member: Node) -> Vec<Parameter> {
        let own = member
            .fields("declarator")
            .into_iter()
            .filter(|_| !member.text().starts_with("static"));
        own.map(|it| {
            Parameter::parse(&self.spelt_out(&format!(
                "{} {}",
                text(member, "type"),
                it.text()
            )))
        })
        .collect()
    }

    /// A type that was only promised gives way to its definition.
    fn put(&mut self, new: Declaration) {
        let known = self
            .all
            .iter()
            .position(|it| it.function().is_none() && it.name() == new.name());
        let is_only_named =
            matches!(&new, Declaration::Class(_, it) if it.is_empty());
        match known {
            Some(_) if is_only_named => {}
            Some(at) => self.all[at] = new,
            None => self.all.push(new),
        }
    }

    fn add_function(&mut self, node: Node, declarator: Node, scope: Scope) {
        let (start, list) = (
            declarator.range().start,
            declarator
                .descendants()
                .into_iter()
                .find(|it| it.is("parameter_list")),
        );
        let Some(list) = list else { return };
        let mut name = format!(
            "{}{}",
            scope.prefix,
            node.file.text[start..list.range().start].trim()
        );
        if let Some((class, own)) = name.rsplit_once("::")
            && simple_name(class) == own
        {
            name = class.into();
        }
        let before =
            node.file.text[node.range().start..start].split_whitespace();
        let is_static =
            scope.is_class && before.clone().any(|it| it == "static");
        let result = is_static
            .then_some("static")
            .into_iter()
            .chain(before.filter(|it| !SPECIFIERS.contains(it)))
            .join(" ");
        let parameters = list
            .parts()
            .into_iter()
            .filter(|it| it.text() != "void")
            .map(|it| self.parameter(it))
            .collect();
        let new = Function {
            name,
            result: self.spelt_out(&result),
            parameters,
            is_defined: node.is("function_definition"),
        };
        let kinds = |own: &Function| {
            own.parameters.iter().map(|it| it.kind.clone()).collect_vec()
        };
        let is_it = |old: &Function| {
            format!("::{}", old.name).ends_with(&format!("::{}", new.name))
                && kinds(old) == kinds(&new)
        };
        match self.all.iter_mut().find_map(|it| match it {
            Declaration::Function(old) if is_it(old) => Some(old),
            _ => None,
        }) {
            Some(old) => {
                old.is_defined |= new.is_defined;
                if old.parameters.iter().any(|it| it.name == UNNAMED) {
                    old.parameters = new.parameters;
                }
            }
            None if new.name.contains('~') => {}
            None => self.all.push(Declaration::Function(new)),
        }
    }

    fn parameter(&self, node: Node) -> Parameter {
        let head = self.spelt_out(
            node.text().split('=').next().unwrap_or_default().trim(),
        );
        let is_named = node
            .field("declarator")
            .is_some_and(|it| !it.kind().starts_with("abstract"));
        let default =
            if node.field("default_value").is_some() { "=…" } else { "" };
        Parameter::parse(&format!(
            "{head} {}{default}",
            if is_named { "" } else { UNNAMED }
        ))
    }

    fn spelt_out(&self, code: &str) -> String {
        static WORD: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\w+").expect("it is fixed"));
        let meaning = |found: &Captures| {
            self.aliases.get(&found[0]).map_or(&found[0], |it| it).to_owned()
        };
        WORD.replace_all(code.trim(), meaning).split_whitespace().join(" ")
    }
}
