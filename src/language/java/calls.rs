//! Works out which method a call in Java means, as far as one file shows.

use std::collections::HashMap;

use super::outline::class_in;
use super::unit::{dotted, is_type, name, named_in};
use crate::language::Node;
use crate::language::outline::{Call, Function, Functions, Scope, Target};

pub struct Resolver<'a, 'b> {
    functions: &'b Functions<'a>,
    /// The student's own.
    classes: &'b [&'a str],
    /// Each with its class, if all variables of that name agree on it.
    variables: HashMap<&'a str, Option<&'a str>>,
    /// Whole names, of classes and of static members.
    imported: Vec<String>,
    /// The classes of which every static member is imported.
    opened: Vec<String>,
}

/// A method, as a call gives it.
#[derive(Clone, Copy)]
struct Wanted<'a> {
    at: Node<'a>,
    name: &'a str,
    /// `None` for a reference such as `Arrays::sort`.
    arguments: Option<usize>,
}

impl<'a, 'b> Resolver<'a, 'b> {
    /// `nodes` is one file's.
    pub fn new(
        nodes: &[Node<'a>],
        classes: &'b [&'a str],
        functions: &'b Functions<'a>,
    ) -> Resolver<'a, 'b> {
        let mut variables = HashMap::new();
        for (name, class) in nodes.iter().flat_map(|node| declared_by(*node)) {
            let known = variables.entry(name).or_insert(class);
            *known = class.filter(|_| *known == class);
        }
        let (mut imported, mut opened) = (Vec::new(), Vec::new());
        let imports = nodes.iter().filter(|node| node.is("import_declaration"));
        for import in imports {
            let has =
                |kind| import.all_children().iter().any(|part| part.is(kind));
            match (has("asterisk"), has("static")) {
                (false, _) => imported.extend(named_in(*import)),
                (true, true) => opened.extend(named_in(*import)),
                (true, false) => {}
            }
        }
        Resolver { functions, classes, variables, imported, opened }
    }

    pub fn call(&self, node: Node<'a>) -> Option<Call<'a>> {
        let (at, object) = match node.kind() {
            "method_invocation" => (node.field("name")?, node.field("object")),
            "method_reference" if node.children().len() > 1 => {
                (node.inner()?, node.children().first().copied())
            }
            "object_creation_expression" => return self.creation(node),
            _ => return None,
        };
        let wanted = Wanted { at, name: at.text(), arguments: arguments(node) };
        let (scope, target) = match object {
            None => self.without_object(wanted),
            Some(this) if this.is("this") => self.without_object(wanted),
            Some(object) => self.with_object(wanted, object),
        };
        Some(Call { at, name: wanted.name, scope, target, is_called: true })
    }

    /// `new Scanner(…)` is a call of `Scanner`.
    fn creation(&self, node: Node<'a>) -> Option<Call<'a>> {
        let at = node.field("type")?;
        let wanted =
            Wanted { at, name: class_in(at), arguments: arguments(node) };
        let written = at.text().split('<').next()?.trim();
        let whole = self.in_full(written);
        let scope = match whole.rsplit_once('.') {
            Some((package, _)) => Scope::named(package),
            None => Scope::Object(None),
        };
        let target = match self.is_own(&whole) {
            true => Target::Own(self.methods(wanted, |_| true)),
            false => Target::Library,
        };
        Some(Call { at, name: wanted.name, scope, target, is_called: true })
    }

    fn without_object(&self, wanted: Wanted<'a>) -> (Scope, Target) {
        for body in wanted.at.ancestors() {
            let own = self.methods(wanted, |method| {
                method.definition.parent() == Some(body)
            });
            if !own.is_empty() {
                let class = wanted.at.ancestors().find(|outer| is_type(*outer));
                return (
                    Scope::named(class.map_or("", name)),
                    Target::Own(own),
                );
            }
        }
        let anywhere = self.methods(wanted, |_| true);
        if let Some((class, _)) = self.in_full(wanted.name).rsplit_once('.') {
            return (Scope::named(class), self.in_class(wanted, class));
        }
        // It is inherited, or comes with a `*`.
        match (self.opened.is_empty(), anywhere.is_empty()) {
            (true, true) => (Scope::Object(None), Target::Library),
            (true, false) => (Scope::Object(None), Target::Own(anywhere)),
            _ => (Scope::Named(self.opened.clone()), Target::perhaps(anywhere)),
        }
    }

    fn with_object(
        &self,
        wanted: Wanted<'a>,
        object: Node<'a>,
    ) -> (Scope, Target) {
        if let Some(class) = self.as_class(object) {
            let target = self.in_class(wanted, &class);
            return (Scope::named(class), target);
        }
        let class = self.class_of(object);
        let target = match class {
            Some(class) => self.in_class(wanted, class),
            None if object.is("super") => {
                let others = self
                    .methods(wanted, |method| !method.definition.holds(object));
                Target::perhaps(others)
            }
            None => Target::perhaps(self.methods(wanted, |_| true)),
        };
        (Scope::Object(class.map(String::from)), target)
    }

    fn in_class(&self, wanted: Wanted<'a>, class: &str) -> Target {
        if !self.is_own(class) {
            return Target::Library;
        }
        let simple = class.rsplit('.').next();
        let own = self.methods(wanted, |method| method.class == simple);
        match own.is_empty() {
            // It is an interface's, or is inherited, perhaps from the library.
            true => Target::Either(self.methods(wanted, |_| true)),
            false => Target::Own(own),
        }
    }

    /// The whole name, if it is a class or a static field of the library.
    fn as_class(&self, object: Node<'a>) -> Option<String> {
        let name = dotted(object);
        let first = name.split('.').next()?;
        let is_plain = name
            .chars()
            .all(|letter| letter.is_alphanumeric() || "._".contains(letter));
        let whole = self.in_full(&name);
        let is_own_field = first != name
            && self.classes.contains(&first)
            && !self.is_own(&name);
        let is_class = is_plain
            && !self.variables.contains_key(first)
            && whole
                .split('.')
                .any(|part| part.starts_with(char::is_uppercase));
        (is_class && !is_own_field && first != "this").then_some(whole)
    }

    fn class_of(&self, object: Node<'a>) -> Option<&'a str> {
        match object.kind() {
            "identifier" => *self.variables.get(object.text())?,
            "field_access" => {
                *self.variables.get(object.field("field")?.text())?
            }
            "object_creation_expression" => object.field("type").map(class_in),
            "string_literal" => Some("String"),
            _ => None,
        }
    }

    /// With its first part as an import spells it out.
    fn in_full(&self, name: &str) -> String {
        let first = name.split('.').next().unwrap_or(name);
        let mut imports = self.imported.iter().map(String::as_str);
        let import =
            imports.find(|whole| whole.rsplit('.').next() == Some(first));
        format!("{}{}", import.unwrap_or(first), &name[first.len()..])
    }

    fn is_own(&self, class: &str) -> bool {
        !class.starts_with("java.")
            && class
                .rsplit('.')
                .next()
                .is_some_and(|simple| self.classes.contains(&simple))
    }

    fn methods(
        &self,
        wanted: Wanted,
        fits: impl Fn(&Function<'a>) -> bool,
    ) -> Vec<usize> {
        self.functions.named(wanted.name, |method| {
            wanted
                .arguments
                .is_none_or(|count| method.arguments.contains(&count))
                && fits(method)
        })
    }
}

fn arguments(call: Node) -> Option<usize> {
    Some(call.field("arguments")?.parts().len())
}

/// The variables that a node declares, each with its class if that is written.
fn declared_by(node: Node<'_>) -> Vec<(&str, Option<&str>)> {
    let names = match node.kind() {
        "local_variable_declaration" | "field_declaration" => {
            let declarators = node.fields("declarator").into_iter();
            declarators.filter_map(|node| node.field("name")).collect()
        }
        "formal_parameter"
        | "enhanced_for_statement"
        | "resource"
        | "catch_formal_parameter"
        | "instanceof_expression" => node.fields("name"),
        "lambda_expression" => node.fields("parameters"),
        "inferred_parameters" => node.children(),
        _ => Vec::new(),
    };
    let class =
        node.field("type").map(class_in).filter(|class| *class != "var");
    names.into_iter().map(|name| (name.text(), class)).collect()
}
