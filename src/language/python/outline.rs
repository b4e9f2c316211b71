//! The functions, calls, imports, constructs and exits of Python.

use super::globals::globals;
use super::imports::{self, Binding, imports};
use super::scopes::{Meaning, Scopes, is_comprehension, is_looked_up};
use crate::language::Construct;
use crate::language::outline::{
    Call, Certainty, Function, Functions, Import, Outline, Role, Scope, Syntax,
    Target, uses,
};
use crate::language::{Node, Parsed};

const SYNTAX: Syntax = Syntax {
    lacks: &[Construct::Goto, Construct::Structs, Construct::DoWhile],
    shown_by,
    role,
    lambda_names: &[("assignment", "left"), ("named_expression", "name")],
    lambda_calls: &[("call", "function")],
};
const EXITS: [&str; 5] = [
    "sys.exit",
    "os._exit",
    "builtins.exit",
    "builtins.quit",
    "builtins.SystemExit",
];

/// Works out what the names of one file mean.
struct Resolver<'a, 'b> {
    functions: &'b Functions<'a>,
    /// The names of the student's own modules, packages and classes.
    modules: &'b [&'a str],
    classes: &'b [&'a str],
    scopes: &'b Scopes<'a>,
    imports: &'b [imports::Import<'a>],
}

/// A function's own name, what it belongs to, and who wrote it.
type Resolved<'a> = (&'a str, Scope, Target);

pub fn outline<'a>(files: &'a [Parsed<'a>]) -> Outline<'a> {
    let paths =
        files.iter().map(|parsed| parsed.file.path.trim_end_matches(".py"));
    let modules: Vec<&str> = paths.flat_map(|path| path.split('/')).collect();
    let files: Vec<_> =
        files.iter().map(|file| file.root().descendants()).collect();
    let nodes = files.concat();
    let classes: Vec<&str> =
        nodes.iter().filter_map(|node| class_name(*node)).collect();
    let all = nodes.iter().copied().filter_map(function).collect();
    let functions = Functions { all };
    let mut outline = Outline {
        syntax: &SYNTAX,
        functions,
        calls: Vec::new(),
        imports: Vec::new(),
        globals: Vec::new(),
        exits: Vec::new(),
    };
    for nodes in &files {
        let imports = imports(nodes);
        let scopes = Scopes::new(nodes, &imports);
        let resolver = Resolver {
            functions: &outline.functions,
            modules: &modules,
            classes: &classes,
            scopes: &scopes,
            imports: &imports,
        };
        let calls: Vec<_> =
            nodes.iter().filter_map(|&node| resolver.call(node)).collect();
        outline.imports.extend(imports.iter().map(|one| resolver.import(one)));
        outline.imports.extend(calls.iter().flat_map(implied_imports));
        outline.calls.extend(calls);
        outline.globals.extend(globals(nodes, &scopes));
    }
    // `sys.exit(main())` is how Python returns from `main`.
    let returns_from_main = |exit: Node| {
        let argument =
            exit.parent().and_then(|call| call.field("arguments")?.inner());
        outline.functions.around(exit).is_none()
            && argument.is_some_and(|argument| argument.is("call"))
    };
    outline.exits = uses::exits(&outline.calls, &EXITS, returns_from_main);
    outline
}

impl<'a> Resolver<'a, '_> {
    fn import(&self, import: &imports::Import<'a>) -> Import<'a> {
        let is_own = self.is_own(&import.path, import.dots > 0);
        Import::dotted(import.at, import.path.join("."), is_own)
    }

    fn is_own(&self, path: &[&str], is_relative: bool) -> bool {
        is_relative
            || path.first().is_some_and(|first| self.modules.contains(first))
    }

    /// If the node names a function: all of `a.b.c`, and none of its parts.
    fn call(&self, at: Node<'a>) -> Option<Call<'a>> {
        let user =
            at.parent().filter(|_| at.is("attribute") || is_looked_up(at))?;
        let is_called = user.field("function") == Some(at);
        if user.is("attribute") || !is_called && at.enclosing("type").is_some()
        {
            return None;
        }
        let (first, rest) = chain(at);
        let (name, scope, target) = match (self.imported(first), rest.last()) {
            (Some((path, is_relative)), _) => {
                self.through_import(&[path, &rest].concat(), is_relative)?
            }
            (None, None) => self.bare(at, is_called)?,
            (None, Some(_)) if is_called => self.method(first, &rest)?,
            (None, Some(_)) => return None,
        };
        Some(Call { at, name, scope, target, is_called })
    }

    /// What a name was imported as, if it has no other meaning.
    fn imported(&self, name: Node<'a>) -> Option<(&[&'a str], bool)> {
        let definitions = self.scopes.look_up(name).into_iter();
        let paths = definitions.map(|definition| match &definition.meaning {
            Meaning::Imported { path, is_relative } => {
                Some((&path[..], *is_relative))
            }
            _ => None,
        });
        paths.collect::<Option<Vec<_>>>()?.pop()
    }

    fn through_import(
        &self,
        path: &[&'a str],
        is_relative: bool,
    ) -> Option<Resolved<'a>> {
        let (name, module) = path.split_last()?;
        let own = self.functions.named(name, |own| {
            own.class.is_none_or(|class| module.last() == Some(&class))
        });
        let target = match self.is_own(path, is_relative) {
            false => Target::Library,
            // The module may only pass on what it has imported itself.
            true if own.is_empty() && !self.classes.contains(name) => {
                Target::Either(own)
            }
            true => Target::Own(own),
        };
        Some((name, Scope::named(module.join(".")), target))
    }

    fn bare(&self, at: Node<'a>, is_called: bool) -> Option<Resolved<'a>> {
        let (name, definitions) = (at.text(), self.scopes.look_up(at));
        if definitions.is_empty() {
            let (scope, target) = self.undefined(name);
            return Some((name, scope, target));
        }
        let own = self.functions.named(name, |function| {
            definitions.iter().any(|definition| definition.at == function.at)
        });
        // `sum = 0` somewhere does not make every `sum(…)` the student's.
        let is_unclear = definitions.iter().any(|definition| {
            matches!(
                definition.meaning,
                Meaning::Variable(_) | Meaning::Imported { .. }
            )
        });
        match (is_called || !own.is_empty(), is_unclear) {
            (false, _) => None,
            (true, true) => {
                Some((name, Scope::Object(None), Target::Either(own)))
            }
            (true, false) => {
                Some((name, Scope::Named(Vec::new()), Target::Own(own)))
            }
        }
    }

    /// It is built in, or came with a `*`.
    fn undefined(&self, name: &str) -> (Scope, Target) {
        let imports = self.imports.iter();
        let stars =
            imports.filter(|import| import.binds == Binding::Everything);
        let (own, foreign): (Vec<_>, Vec<_>) =
            stars.partition(|star| self.is_own(&star.path, star.dots > 0));
        let functions = self.functions.named(name, |own| own.class.is_none());
        if !own.is_empty()
            && (!functions.is_empty() || self.classes.contains(&name))
        {
            return (Scope::Named(Vec::new()), Target::Own(functions));
        }
        let modules = foreign.iter().map(|star| star.path.join("."));
        match foreign.is_empty() {
            true => (Scope::named("builtins"), Target::Library),
            false => (Scope::Named(modules.collect()), Target::Library),
        }
    }

    /// A call of `first.….name`.
    fn method(
        &self,
        first: Node<'a>,
        rest: &[&'a str],
    ) -> Option<Resolved<'a>> {
        let name = *rest.last()?;
        let class = match first.text() {
            _ if rest.len() > 1 => None,
            "self" | "cls" => first.ancestors().find_map(class_name),
            class if self.classes.contains(&class) => Some(class),
            _ => None,
        };
        let is_inherited = first.text().starts_with("super(");
        let any = self.functions.named(name, |own| {
            own.class.is_some()
                && !(is_inherited && own.definition.holds(first))
        });
        let own = self.functions.named(name, |own| own.class == class);
        let target = match class {
            Some(_) if !own.is_empty() => Target::Own(own),
            Some(_) => Target::Either(any),
            None => Target::perhaps(any),
        };
        // As in `str.split(line)`.
        let is_built_in = first.is("identifier")
            && rest.len() == 1
            && self.scopes.look_up(first).is_empty();
        let scope = match is_built_in {
            true => Scope::named(first.text()),
            false => Scope::Object(class.map(String::from)),
        };
        Some((name, scope, target))
    }
}

/// `a` and the other names of `a.b.c`. The first may be any expression.
fn chain(mut node: Node<'_>) -> (Node<'_>, Vec<&str>) {
    let mut names = Vec::new();
    while let Some((object, name)) =
        node.field("object").zip(node.field("attribute"))
    {
        names.push(name.text());
        node = object;
    }
    names.reverse();
    (node, names)
}

/// `os.path.join(…)` uses `os.path`, although only `os` was imported.
fn implied_imports<'a>(call: &Call<'a>) -> Vec<Import<'a>> {
    let (Scope::Named(modules), Target::Library) = (&call.scope, &call.target)
    else {
        return Vec::new();
    };
    let names = modules
        .iter()
        .flat_map(|module| [module.clone(), format!("{module}.{}", call.name)]);
    let inside = names.filter(|name| name.contains('.'));
    inside.map(|name| Import::implied(call.at, name)).collect()
}

fn class_name(node: Node<'_>) -> Option<&str> {
    node.field("name").filter(|_| node.is("class_definition")).map(Node::text)
}

fn function(definition: Node) -> Option<Function> {
    let at = definition
        .field("name")
        .filter(|_| definition.is("function_definition"))?;
    let mut around = definition.ancestors();
    let outer = around.find(|outer| {
        outer.is("function_definition") || outer.is("class_definition")
    });
    Some(Function {
        definition,
        at,
        name: at.text(),
        class: outer.and_then(class_name),
        arguments: 0..=usize::MAX,
    })
}

fn shown_by(node: Node) -> Vec<(Construct, Certainty)> {
    use Certainty::{Perhaps, Surely};
    use Construct::*;
    let guards_main = || {
        node.field("condition")
            .is_some_and(|test| test.text().contains("__name__"))
    };
    match node.kind() {
        "for_statement" => vec![(Loops, Surely), (For, Surely)],
        "while_statement" => vec![(Loops, Surely), (While, Surely)],
        "if_statement" if !guards_main() => vec![(If, Surely)],
        "if_clause" => vec![(If, Perhaps)],
        "conditional_expression" => vec![(Ternary, Surely), (If, Perhaps)],
        "match_statement" => vec![(Switch, Surely)],
        "break_statement" => vec![(Break, Surely)],
        "continue_statement" => vec![(Continue, Surely)],
        "class_definition" => vec![(Classes, Surely)],
        "except_clause" | "raise_statement" => vec![(Exceptions, Surely)],
        "lambda" => vec![(Lambdas, Surely)],
        // Courses differ on whether it is a loop.
        _ if is_comprehension(node) => {
            vec![(Comprehensions, Surely), (Loops, Perhaps), (For, Perhaps)]
        }
        _ => Vec::new(),
    }
}

fn role(node: Node) -> Role {
    let is_string = || node.inner().is_some_and(|inner| inner.is("string"));
    match node.kind() {
        "if_statement" | "for_statement" | "while_statement" => Role::Control,
        "elif_clause" => Role::Branch,
        "block" => Role::Block,
        "parameters" => Role::Heading,
        "expression_statement" if is_string() => Role::Documentation,
        _ => Role::Other,
    }
}
