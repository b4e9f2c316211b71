//! The code that makes a value of some type, and the code that shows one.

use itertools::Itertools;

use crate::language::calls::{Declaration, Kind, Parameter, Type, simple_name};

/// A struct may hold a list of its own kind.
const DEEPEST: usize = 6;

#[derive(Clone, Copy)]
pub struct Types<'a> {
    pub declarations: &'a [Declaration],
    pub is_c: bool,
}

pub fn is_text(kind: &Type) -> bool {
    let (Type::Pointer(item) | Type::Array(item, _)) = kind else {
        return false;
    };
    item.kind() == Kind::Character
}

pub fn is_arithmetic(kind: &Type) -> bool {
    matches!(
        kind.kind(),
        Kind::Whole
            | Kind::Long
            | Kind::Fraction
            | Kind::Truth
            | Kind::Character
    )
}

pub fn is_address(kind: &Type) -> bool {
    matches!(kind, Type::Pointer(_) | Type::Array(..))
}

/// The keys and values of a map come in pairs. `std::array` has a size too.
pub fn item_of(kind: &Type) -> Type {
    match kind.kind() {
        Kind::Map => Type::Named("pair".into(), kind.parts().to_vec()),
        _ => kind.parts().first().cloned().unwrap_or_default(),
    }
}

impl<'a> Types<'a> {
    pub fn own(&self, kind: &Type) -> Option<&'a Declaration> {
        let Type::Named(name, _) = kind else { return None };
        Declaration::of_type(self.declarations, name)
    }

    /// Whether only calls can show what is in it.
    pub fn is_class(&self, kind: &Type) -> bool {
        match self.own(kind) {
            Some(own) => matches!(own, Declaration::Class(..)),
            None => kind.kind() == Kind::Other && !is_address(kind),
        }
    }

    /// As code outside its namespace writes it.
    pub fn spelt(&self, kind: &Type) -> String {
        let (name, parts) = match kind {
            Type::Pointer(item) | Type::Array(item, _) => {
                return format!("{}*", self.spelt(item));
            }
            Type::Named(name, parts) => (name, parts),
        };
        let name = match (self.own(kind), kind.kind()) {
            (Some(own), _) if own.name().contains("::") => own.name().into(),
            (None, Kind::Truth) if self.is_c => "_Bool".into(),
            (
                None,
                Kind::Text
                | Kind::List
                | Kind::Set
                | Kind::Map
                | Kind::Tuple
                | Kind::Optional,
            ) => format!("std::{}", simple_name(name)),
            _ => name.clone(),
        };
        if parts.is_empty() {
            name
        } else {
            format!(
                "{name}<{} >",
                parts.iter().map(|it| self.spelt(it)).join(", ")
            )
        }
    }

    /// An expression that takes what `literals.rs` has written.
    pub fn made(&self, kind: &Type, depth: usize) -> String {
        let (own, item) =
            (self.spelt(kind), || self.made(&item_of(kind), depth + 1));
        let with = |steps: String| {
            let start = if self.is_c { "{0}" } else { "{}" };
            format!(
                "({{ {own} @v{depth} = {start}; long @n = @next(), @i = 0; \
                 {steps} @v{depth}; }})"
            )
        };
        match (self.own(kind), kind.kind()) {
            _ if depth > DEEPEST => format!("*({own}*)@next_slot()"),
            _ if is_text(kind) => "@next_text()".into(),
            (Some(Declaration::Values(_, members)), _) => {
                let members = members
                    .iter()
                    .enumerate()
                    .map(|(nth, it)| format!("@m == {nth} ? {it} : "));
                format!(
                    "({{ long @m = @next(); ({own})({}({own})0); }})",
                    members.format("")
                )
            }
            (
                Some(
                    Declaration::Data(_, fields)
                    | Declaration::Class(_, fields),
                ),
                _,
            ) if self.has_braces(kind) => {
                let own_fields = with(
                    fields
                        .iter()
                        .map(|it| self.field_made(it, depth))
                        .join(" "),
                );
                format!("(@next() ? *({own}*)@next_slot() : {own_fields})")
            }
            _ if is_address(kind) || self.is_class(kind) => {
                format!("*({own}*)@next_slot()")
            }
            (_, Kind::Text) => format!("{own}(@next_text())"),
            (_, Kind::List) if simple_name(kind.name()) == "array" => with(
                format!("for (; @i < @n; ++@i) @v{depth}.at(@i) = {};", item()),
            ),
            (_, Kind::List | Kind::Set | Kind::Map) => with(format!(
                "for (; @i < @n; ++@i) @v{depth}.insert(@v{depth}.end(), {});",
                item()
            )),
            (_, Kind::Optional) => {
                with(format!("if (@n) @v{depth} = {};", item()))
            }
            (_, Kind::Tuple) => format!(
                "{own}{{{}}}",
                kind.parts()
                    .iter()
                    .map(|it| self.made(it, depth + 1))
                    .join(", ")
            ),
            _ => format!("({own})@next()"),
        }
    }

    /// Whether its fields can be given in braces, as it has no constructor.
    pub fn has_braces(&self, kind: &Type) -> bool {
        let is_of_it = |own: &Declaration| {
            own.function().is_some_and(|it| {
                simple_name(&it.name) == simple_name(kind.name())
                    || own.is_method(self.declarations)
                        && simple_name(it.owner()) == simple_name(kind.name())
            })
        };
        match self.own(kind) {
            Some(Declaration::Data(..)) => true,
            Some(Declaration::Class(_, fields)) => {
                !fields.is_empty() && !self.declarations.iter().any(is_of_it)
            }
            _ => false,
        }
    }

    fn field_made(
        &self,
        Parameter { name, kind, .. }: &Parameter,
        depth: usize,
    ) -> String {
        let field = format!("@v{depth}.{name}");
        let step = match kind {
            Type::Array(..) if is_text(kind) => {
                format!("@next_into({field}, sizeof {field});")
            }
            Type::Array(item, _) => format!(
                "{{ long @m = @next(), @j; for (@j = 0; @j < @m; ++@j) \
                 {field}[@j] = {}; }}",
                self.made(item, depth + 1)
            ),
            _ => format!("{field} = {};", self.made(kind, depth + 1)),
        };
        format!("if (@i++ < @n) {step}")
    }

    /// Statements that show what is in the place.
    pub fn shown(&self, kind: &Type, place: &str, depth: usize) -> String {
        let emit = |text: &str| format!("@emit({text:?});");
        let inner =
            |kind: &Type, place: &str| self.shown(kind, place, depth + 1);
        let (each, own) = (&format!("@e{depth}"), self.spelt(kind));
        let listed = |open, item: String, close| {
            format!(
                "{{ {} int @c = 0; for (auto&& {each} : {place}) {{ if (@c++) \
                 {} {item} }} {} }}",
                emit(open),
                emit(", "),
                emit(close)
            )
        };
        let in_parentheses = |name: &str, parts: Vec<String>| {
            format!(
                "{{ {} {} {} }}",
                emit(&format!("{name}(")),
                parts.join(&emit(", ")),
                emit(")")
            )
        };
        match (self.own(kind), kind.kind()) {
            _ if depth > DEEPEST => emit("..."),
            _ if matches!(kind, Type::Array(..)) => {
                format!("@show_text({place}, sizeof {place}, '\"');")
            }
            _ if is_text(kind) => {
                format!("@show_text({place}, (size_t)-1, '\"');")
            }
            _ if is_address(kind) => {
                format!("@emit({place} ? \"<{own}>\" : \"NULL\");")
            }
            (Some(Declaration::Values(_, members)), _) => format!(
                "@emit({}\"?\");",
                members
                    .iter()
                    .map(|it| format!(
                        "{place} == {it} ? {:?} : ",
                        simple_name(it)
                    ))
                    .join("")
            ),
            (Some(Declaration::Data(name, fields)), _) => in_parentheses(
                simple_name(name),
                fields
                    .iter()
                    .map(|it| inner(&it.kind, &format!("{place}.{}", it.name)))
                    .collect(),
            ),
            _ if self.is_class(kind) => {
                emit(&format!("<{}>", own.replace('<', "(").replace('>', ")")))
            }
            (_, Kind::Truth) => {
                format!("@emit({place} ? \"true\" : \"false\");")
            }
            (_, Kind::Character) => format!(
                "{{ char @one = {place}; @show_text(&@one, 1, '\\''); }}"
            ),
            (_, Kind::Fraction) => {
                format!("@show_number({place}, sizeof({own}));")
            }
            (_, Kind::Text) => {
                format!("@show_text({place}.data(), {place}.size(), '\"');")
            }
            (_, Kind::List) => listed("[", inner(&item_of(kind), each), "]"),
            (_, Kind::Set) => listed("{", inner(&item_of(kind), each), "}"),
            (_, Kind::Map) => listed(
                "{",
                kind.parts()
                    .iter()
                    .zip(["first", "second"])
                    .map(|(it, part)| inner(it, &format!("{each}.{part}")))
                    .join(&emit(": ")),
                "}",
            ),
            (_, Kind::Tuple) => in_parentheses(
                "",
                kind.parts()
                    .iter()
                    .enumerate()
                    .map(|(nth, it)| {
                        inner(it, &format!("std::get<{nth}>({place})"))
                    })
                    .collect(),
            ),
            (_, Kind::Optional) => format!(
                "if ({place}) {{ {} }} else {}",
                inner(&item_of(kind), &format!("(*{place})")),
                emit("nullopt")
            ),
            _ => format!("@show_number({place}, 0);"),
        }
    }
}
