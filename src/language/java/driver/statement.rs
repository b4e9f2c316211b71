//! Reads a statement.

use crate::language::Node;
use crate::language::calls::{
    Collection, Expr, Head, Mistake, Statement, Target, only_statement,
};

pub fn read(root: Node) -> Result<Statement, Mistake> {
    let block = root.descendants().into_iter().find(|it| it.is("block"));
    let statement = only_statement(block.unwrap_or(root))?;
    match (statement.kind(), &statement.fields("declarator")[..]) {
        ("expression_statement", _) => Statement::bare(statement, expression),
        ("local_variable_declaration", &[declarator]) => {
            let text = |node: Node<'_>, field| {
                node.field(field)
                    .map_or(String::new(), |it| it.text().to_owned())
            };
            let kind =
                text(statement, "type") + &text(declarator, "dimensions");
            let target = Target {
                kind,
                name: text(declarator, "name"),
                sizes: Vec::new(),
            };
            let value = declarator.field("value").ok_or(Mistake::in_node(
                declarator,
                "give this variable a value",
            ))?;
            Ok(Statement {
                target: Some(target),
                value: Some(expression(value)?),
            })
        }
        _ => Err(Mistake::unsupported(statement)),
    }
}

fn is_class(node: Node) -> bool {
    let last = node.text().rsplit('.').next().unwrap_or_default();
    // In `Colour.RED.next()`, the last is a constant.
    let is_constant =
        node.is("field_access") && !last.contains(char::is_lowercase);
    !node.text().contains('(')
        && last.starts_with(char::is_uppercase)
        && !is_constant
}

fn expression(node: Node) -> Result<Expr, Mistake> {
    let (text, parts) = (node.text(), node.parts());
    let quoted = || {
        Expr::quoted(text)
            .ok_or(Mistake::in_node(node, "write this with simpler escapes"))
    };
    Ok(match (node.kind(), &parts[..]) {
        (kind, _)
            if kind.ends_with("integer_literal")
                || kind.ends_with("point_literal") =>
        {
            Expr::Number(text.into())
        }
        ("unary_expression", &[inner])
            if text.starts_with('-')
                && matches!(expression(inner)?, Expr::Number(_)) =>
        {
            Expr::Number(format!("-{}", inner.text()))
        }
        ("string_literal", _) => Expr::Text(quoted()?),
        ("character_literal", _) => {
            Expr::Character(quoted()?.chars().next().unwrap_or_default())
        }
        ("identifier" | "true" | "false" | "null_literal", _) => {
            Expr::Name(text.into())
        }
        ("parenthesized_expression", &[inner]) => expression(inner)?,
        ("field_access", &[owner, _]) if is_class(owner) => {
            Expr::Name(text.into())
        }
        ("field_access", &[owner, name]) => Expr::of(
            Head::Field(format!(".{}", name.text())),
            [owner],
            expression,
        )?,
        ("array_access", _) => Expr::of(Head::Index, parts, expression)?,
        ("array_initializer", _) => Expr::of(
            Head::items(Collection::List, "{", "}"),
            parts,
            expression,
        )?,
        ("array_creation_expression", _) => array(node)?,
        ("object_creation_expression", [kind, arguments]) => {
            object(*kind, *arguments)?
        }
        ("method_invocation", _) => call(node)?,
        ("assignment_expression", _) => {
            return Err(Mistake::in_node(
                node,
                "declare a new variable, as in `var next = …`",
            ));
        }
        _ => return Err(Mistake::unsupported(node)),
    })
}

/// `new int[3]` is kept as the item 3 of `new int`.
fn array(node: Node) -> Result<Expr, Mistake> {
    let kind = node.field("type").map_or("", Node::text);
    let sizes = node.fields("dimensions");
    if let Some(items) = node.field("value") {
        let open = format!(
            "new {kind}{} {{",
            "[]".repeat(
                sizes.iter().map(|it| it.text().matches('[').count()).sum()
            )
        );
        return Expr::of(
            Head::items(Collection::List, &open, "}"),
            items.parts(),
            expression,
        );
    }
    sizes.into_iter().try_fold(
        Expr::Name(format!("new {kind}")),
        |array, size| {
            let size =
                expression(size.inner().ok_or(Mistake::unsupported(size))?)?;
            Ok(Expr::Node(Head::Index, vec![array, size]))
        },
    )
}

fn collection_of(class: &str) -> Option<(Collection, &'static str)> {
    Some(match class.split('<').next()?.trim_start_matches("java.util.") {
        "List" | "Arrays" | "ArrayList" | "LinkedList" => {
            (Collection::List, "List")
        }
        "Set" | "HashSet" | "TreeSet" | "LinkedHashSet" => {
            (Collection::Set, "Set")
        }
        "Map" | "HashMap" | "TreeMap" | "LinkedHashMap" => {
            (Collection::Map, "Map")
        }
        _ => return None,
    })
}

/// A new collection with the items of another is one literal.
fn object(kind: Node, arguments: Node) -> Result<Expr, Mistake> {
    let name = format!("new {}", kind.text());
    let made =
        Expr::of(Head::Call(name.clone()), arguments.parts(), expression)?;
    let Some((kind, family)) = collection_of(kind.text()) else {
        return Ok(made);
    };
    let (open, items) = match made.parts() {
        [] => (format!("{family}.of("), Vec::new()),
        [Expr::Node(Head::Items { open, .. }, items)]
            if !open.starts_with("new ") =>
        {
            (open.clone(), items.clone())
        }
        _ => return Ok(made),
    };
    Ok(Expr::Node(Head::items(kind, &format!("{name}({open}"), "))"), items))
}

fn call(node: Node) -> Result<Expr, Mistake> {
    let name = node.field("name").map_or("", Node::text);
    let arguments = node.field("arguments").map_or(Vec::new(), Node::parts);
    let class = match node.field("object") {
        None => {
            return Expr::of(Head::Call(name.into()), arguments, expression);
        }
        Some(owner) if is_class(owner) => owner.text(),
        Some(owner) => {
            return Expr::of(
                Head::Method(format!(".{name}")),
                [owner].into_iter().chain(arguments),
                expression,
            );
        }
    };
    let whole = format!("{class}.{name}");
    let head = |kind| Head::items(kind, &format!("{whole}("), ")");
    match collection_of(class).filter(|_| ["of", "asList"].contains(&name)) {
        Some((Collection::Map, _)) => {
            let entry = |pair: &[Node]| {
                Expr::of(
                    Head::Entry(", ".into()),
                    pair.iter().copied(),
                    expression,
                )
            };
            if arguments.len() % 2 == 1 {
                return Err(Mistake::in_node(node, "each key needs a value"));
            }
            Ok(Expr::Node(
                head(Collection::Map),
                arguments.chunks(2).map(entry).collect::<Result<_, _>>()?,
            ))
        }
        Some((kind, _)) => Expr::of(head(kind), arguments, expression),
        None => Expr::of(Head::Call(whole), arguments, expression),
    }
}
