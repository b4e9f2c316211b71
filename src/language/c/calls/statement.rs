//! Reads a statement.

use itertools::Itertools;

use crate::language::Node;
use crate::language::calls::{
    Collection, Expr, Head, Mistake, Statement, Target, only_statement,
};

/// Each item of an array is a step of the driver's.
const LONGEST_ARRAY: usize = 10_000;

pub fn read(root: Node) -> Result<Statement, Mistake> {
    let body = root.parts().first().and_then(|it| it.field("body"));
    let statement = only_statement(body.unwrap_or(root))?;
    match (statement.kind(), &statement.fields("declarator")[..]) {
        ("expression_statement", _) => Statement::bare(statement, expression),
        ("declaration", &[declarator]) => declaration(statement, declarator),
        _ => Err(Mistake::unsupported(statement)),
    }
}

fn declaration(
    statement: Node,
    mut declarator: Node,
) -> Result<Statement, Mistake> {
    let (mut sizes, mut value) = (Vec::new(), None);
    while !declarator.is("identifier") {
        match (declarator.kind(), declarator.field("value")) {
            (_, Some(list)) if list.is("argument_list") => {
                value =
                    Some(Expr::of(Head::Construct, list.parts(), expression)?)
            }
            (_, Some(own)) => value = Some(expression(own)?),
            ("array_declarator", _) => {
                sizes.insert(0, declarator.field("size").map(size).transpose()?)
            }
            // `Clock late(early)` looks like a function to the grammar.
            ("function_declarator", _) => {
                let names = declarator
                    .field("parameters")
                    .map_or(Vec::new(), Node::parts)
                    .into_iter();
                value = Some(Expr::Node(
                    Head::Construct,
                    names.map(|it| Expr::Name(it.text().into())).collect(),
                ));
            }
            _ => {}
        }
        declarator = declarator
            .field("declarator")
            .or(declarator.inner())
            .ok_or(Mistake::unsupported(declarator))?;
    }
    let kind =
        &statement.text()[..declarator.range().start - statement.range().start];
    let target = Target {
        kind: kind.split_whitespace().join(" "),
        name: declarator.text().into(),
        sizes,
    };
    Ok(Statement { target: Some(target), value })
}

fn size(node: Node) -> Result<usize, Mistake> {
    let size = node.text().parse().ok().filter(|&it| it <= LONGEST_ARRAY);
    size.ok_or_else(|| {
        Mistake::in_node(
            node,
            format!("write the size as a number up to {LONGEST_ARRAY}"),
        )
    })
}

fn expression(node: Node) -> Result<Expr, Mistake> {
    let (text, parts) = (node.text(), node.parts());
    let quoted = || {
        Expr::quoted(text)
            .ok_or(Mistake::in_node(node, "write this with simpler escapes"))
    };
    Ok(match (node.kind(), &parts[..]) {
        ("number_literal", _) => Expr::Number(text.into()),
        ("unary_expression", [inner])
            if text.starts_with('-') && inner.is("number_literal") =>
        {
            Expr::Number(format!("-{}", inner.text()))
        }
        ("string_literal", _) => Expr::Text(quoted()?),
        ("char_literal", _) => {
            Expr::Character(quoted()?.chars().next().unwrap_or_default())
        }
        (
            "identifier"
            | "qualified_identifier"
            | "true"
            | "false"
            | "null"
            | "nullptr",
            _,
        ) => Expr::Name(text.into()),
        ("parenthesized_expression", &[inner]) => expression(inner)?,
        ("initializer_list", _) => Expr::of(
            Head::items(Collection::Braces, "{", "}"),
            parts,
            expression,
        )?,
        ("compound_literal_expression", &[_, items]) => {
            let open = format!(
                "{}{{",
                text[..items.range().start - node.range().start].trim()
            );
            Expr::of(
                Head::items(Collection::Braces, &open, "}"),
                items.parts(),
                expression,
            )?
        }
        ("pointer_expression", [_]) if node.operator() == "&" => {
            Expr::of(Head::Prefix("&".into()), parts, expression)?
        }
        ("binary_expression", [_, _]) => {
            Expr::of(Head::Operator(node.operator().into()), parts, expression)?
        }
        ("field_expression", &[owner, _]) => {
            Expr::of(Head::Field(member(node)), [owner], expression)?
        }
        ("subscript_expression", &[array, index]) => {
            let index = index
                .inner()
                .filter(|_| index.is("subscript_argument_list"))
                .unwrap_or(index);
            Expr::of(Head::Index, [array, index], expression)?
        }
        ("call_expression", &[function, arguments]) => match function
            .field("argument")
            .filter(|_| function.is("field_expression"))
        {
            Some(owner) => Expr::of(
                Head::Method(member(function)),
                [owner].into_iter().chain(arguments.parts()),
                expression,
            )?,
            None => Expr::of(
                Head::Call(function.text().into()),
                arguments.parts(),
                expression,
            )?,
        },
        ("assignment_expression", _) => {
            return Err(Mistake::in_node(
                node,
                "declare a new variable, with its type",
            ));
        }
        _ => return Err(Mistake::unsupported(node)),
    })
}

fn member(access: Node) -> String {
    format!(
        "{}{}",
        access.operator(),
        access.field("field").map_or("", Node::text)
    )
}
