//! Reads a statement. The driver runs any, so what is not understood is kept
//! as code.

use crate::language::Node;
use crate::language::calls::{
    Collection, Expr, Head, Mistake, Statement, Target, only_statement,
};

pub fn read(root: Node) -> Result<Statement, Mistake> {
    let statement = only_statement(root)?;
    let inner = statement.inner().filter(|_| statement.parts().len() == 1);
    let node = inner.filter(|_| statement.is("expression_statement"));
    let Some(node) = node else {
        let value = Some(Expr::Code(statement.text().into()));
        return Ok(Statement { target: None, value });
    };
    let sides = node.field("left").zip(node.field("right"));
    match sides
        .filter(|(left, _)| node.is("assignment") && left.is("identifier"))
    {
        Some((left, right)) => Ok(Statement {
            target: Some(Target {
                name: left.text().into(),
                ..Target::default()
            }),
            value: Some(expression(right)?),
        }),
        None => Ok(Statement { target: None, value: Some(expression(node)?) }),
    }
}

fn expression(node: Node) -> Result<Expr, Mistake> {
    let (text, parts) = (node.text(), node.parts());
    let of = |head| Expr::of(head, node.parts(), expression);
    let items = |kind, open, close| of(Head::items(kind, open, close));
    let code = || Expr::Code(text.into());
    let sign = node.all_children().into_iter().filter(|it| !parts.contains(it));
    let sign = Vec::from_iter(sign.map(Node::text)).join(" ");
    Ok(match (node.kind(), &parts[..]) {
        ("integer" | "float" | "unary_operator", _)
            if Expr::Number(text.into()).number().is_some() =>
        {
            Expr::Number(text.into())
        }
        ("string", _) => Expr::quoted(text).map_or_else(code, Expr::Text),
        ("identifier" | "true" | "false" | "none", _) => {
            Expr::Name(text.into())
        }
        ("attribute", [owner, _])
            if owner.is("identifier")
                && text.starts_with(char::is_uppercase) =>
        {
            Expr::Name(text.into())
        }
        ("attribute", &[_, name]) if name.text().starts_with('_') => {
            let problem = "this field is private, and students may have \
                others. Call a method";
            return Err(Mistake::in_node(name, problem));
        }
        ("attribute", &[owner, name]) => Expr::of(
            Head::Field(format!(".{}", name.text())),
            [owner],
            expression,
        )?,
        ("parenthesized_expression", &[inner]) => expression(inner)?,
        ("list", _) => items(Collection::List, "[", "]")?,
        ("tuple", _) => items(Collection::Tuple, "(", ")")?,
        ("set", _) => items(Collection::Set, "{", "}")?,
        ("dictionary", _) => items(Collection::Map, "{", "}")?,
        ("pair", _) => of(Head::Entry(": ".into()))?,
        ("subscript", [_, _]) => of(Head::Index)?,
        ("binary_operator" | "comparison_operator", [_, _]) => {
            of(Head::Operator(sign))?
        }
        ("call", _) if text == "set()" => {
            Expr::Node(Head::items(Collection::Set, "{", "}"), Vec::new())
        }
        ("call", &[function, arguments]) if arguments.is("argument_list") => {
            call(function, arguments)?.unwrap_or_else(code)
        }
        ("keyword_argument", _) => {
            let problem = "give the arguments in order and without names, \
                           since students may name their parameters otherwise";
            return Err(Mistake::in_node(node, problem));
        }
        _ => code(),
    })
}

fn call(function: Node, arguments: Node) -> Result<Option<Expr>, Mistake> {
    let (head, owner) = match (function.kind(), &function.parts()[..]) {
        ("identifier", _) => (Head::Call(function.text().into()), None),
        ("attribute", &[owner, name]) => {
            (Head::Method(format!(".{}", name.text())), Some(owner))
        }
        _ => return Ok(None),
    };
    Expr::of(head, owner.into_iter().chain(arguments.parts()), expression)
        .map(Some)
}
