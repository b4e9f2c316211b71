//! A type as it is written, such as `list[int]` or `const std::string &`.

use std::fmt;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::{simple_name, split_at_commas};

const DEEPEST: usize = 20;

static QUALIFIER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)\b(const|static|final|constexpr)\b").expect("it is fixed")
});

/// Whether it is constant, or a reference, makes no difference to a value.
#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Named(String, Vec<Type>),
    /// With what stands between its brackets.
    Array(Box<Type>, String),
    Pointer(Box<Type>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Nothing,
    Whole,
    Long,
    Fraction,
    Truth,
    Character,
    Text,
    List,
    Set,
    Map,
    Tuple,
    Optional,
    /// One of the assignment's own, or one that is not known.
    Other,
}

impl Type {
    pub fn parse(text: &str) -> Type {
        Type::read(text, 0)
    }

    fn read(text: &str, depth: usize) -> Type {
        let text = QUALIFIER.replace_all(text, " ");
        let text = text.split_whitespace().join(" ");
        let text = text.trim_end_matches(['&', ' ']).trim_matches(['"', '\'']);
        let inner = |text: &str| Type::read(text, depth + 1);
        let open = text.find(['<', '[']).filter(|_| depth < DEEPEST);
        if let Some(base) = text.strip_suffix('*').filter(|_| depth < DEEPEST) {
            Type::Pointer(inner(base).into())
        } else if let Some(base) =
            text.strip_suffix("...").filter(|it| !it.is_empty())
        {
            Type::Array(inner(base).into(), String::new())
        } else if let Some(base) = text.strip_suffix(" | None") {
            Type::Named("Optional".into(), vec![inner(base)])
        } else if let Some((item, size)) = open.and_then(|_| outer_size(text)) {
            Type::Array(inner(&item).into(), size.into())
        } else if let Some(at) = open.filter(|_| text.ends_with(['>', ']'])) {
            let parts = split_at_commas(&text[at + 1..text.len() - 1]);
            Type::Named(
                text[..at].trim().into(),
                parts.into_iter().map(inner).collect(),
            )
        } else {
            Type::Named(text.into(), Vec::new())
        }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Type::Named(name, _) => kind_of(name),
            Type::Array(item, _) | Type::Pointer(item) => match item.kind() {
                Kind::Other if matches!(self, Type::Pointer(_)) => Kind::Other,
                _ => Kind::List,
            },
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Type::Named(name, _) => name,
            Type::Array(item, _) | Type::Pointer(item) => item.name(),
        }
    }

    /// The types of its items, its fields, or its keys and values.
    pub fn parts(&self) -> &[Type] {
        match self {
            Type::Named(_, parts) => parts,
            Type::Array(item, _) | Type::Pointer(item) => {
                std::slice::from_ref(item)
            }
        }
    }
}

impl Default for Type {
    fn default() -> Type {
        Type::Named(String::new(), Vec::new())
    }
}

/// `int[3]` and `2` for `int[2][3]`. Only Python has types in such brackets,
/// and it has them only after the name of a collection.
fn outer_size(text: &str) -> Option<(String, &str)> {
    let from = text.rfind('>').unwrap_or(0);
    let at = from + text[from..].find('[').filter(|_| text.ends_with(']'))?;
    let (size, rest) = text[at + 1..].split_once(']')?;
    let kind = kind_of(&text[..at]);
    let is_generic = !size.is_empty()
        && matches!(
            kind,
            Kind::List | Kind::Set | Kind::Map | Kind::Tuple | Kind::Optional
        );
    (!is_generic && !size.contains(['[', ',']))
        .then(|| (format!("{}{rest}", &text[..at]), size))
}

fn kind_of(name: &str) -> Kind {
    let name = match name.starts_with("struct ") || name.starts_with("enum ") {
        true => return Kind::Other,
        false => simple_name(name),
    };
    match name {
        "void" | "None" => Kind::Nothing,
        "float" | "double" | "Float" | "Double" => Kind::Fraction,
        "long" | "Long" | "int64_t" | "uint64_t" => Kind::Long,
        "int" | "Integer" | "short" | "Short" | "byte" | "unsigned"
        | "signed" | "size_t" | "ssize_t" | "ptrdiff_t" => Kind::Whole,
        _ if name.ends_with("_t") && name.contains("int") => Kind::Whole,
        "bool" | "_Bool" | "boolean" | "Boolean" => Kind::Truth,
        "char" | "Character" => Kind::Character,
        "str" | "String" | "string" | "string_view" => Kind::Text,
        "list" | "List" | "ArrayList" | "LinkedList" | "Sequence"
        | "Iterable" | "Collection" | "vector" | "deque" | "array" => {
            Kind::List
        }
        "set" | "Set" | "HashSet" | "TreeSet" | "frozenset"
        | "unordered_set" | "multiset" => Kind::Set,
        "dict" | "Dict" | "Map" | "HashMap" | "TreeMap" | "Mapping" | "map"
        | "unordered_map" => Kind::Map,
        "tuple" | "Tuple" | "pair" => Kind::Tuple,
        "optional" | "Optional" => Kind::Optional,
        _ => Kind::Other,
    }
}

/// As C++ and Java write it.
impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Type::Named(name, parts) if parts.is_empty() => out.write_str(name),
            Type::Named(name, parts) => {
                write!(out, "{name}<{}>", parts.iter().format(", "))
            }
            Type::Pointer(item) => write!(out, "{item}*"),
            Type::Array(item, size) => {
                let item = item.to_string();
                let from = item.rfind('>').unwrap_or(0);
                let at =
                    item[from..].find('[').map_or(item.len(), |at| from + at);
                write!(out, "{}[{size}]{}", &item[..at], &item[at..])
            }
        }
    }
}
