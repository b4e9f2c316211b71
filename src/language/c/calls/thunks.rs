//! The small functions of a driver, and the source that has them all. In their
//! code `@` stands for `gridjudge_`, so that no name hides one of the
//! solution's.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::values::{Types, is_address, is_arithmetic};
use crate::language::calls::{Kind, Type, simple_name, words_in};

/// With a number, this is a thunk's name, and that of the file that it seems to
/// be in. So any error in one names it.
pub const MARK: &str = "gridjudge_thunk_";

const HEADERS: [&str; 12] = [
    "array",
    "deque",
    "list",
    "map",
    "optional",
    "set",
    "string",
    "string_view",
    "tuple",
    "unordered_map",
    "unordered_set",
    "vector",
];

const FOR_C: &str = r#"
void @guard(@thunk @run, void** const* @at) { @run(@at); }
#pragma GCC diagnostic error "-Wimplicit-function-declaration"
#pragma GCC diagnostic error "-Wincompatible-pointer-types"
#pragma GCC diagnostic error "-Wint-conversion"
"#;

/// An array of arrays takes the type that the solution has given it.
const FOR_CPP: &str = "
struct @any {
    void* @p;
    template <class @T> operator @T*() const { return (@T*)@p; }
};
template <class @T> void @hold(void** @at, @T& @r) { *@at = (void*)&@r; }
template <class @T> void @hold(void** @at, @T&& @r) {
    new (@room(@at, sizeof(@T))) @T(static_cast<@T&&>(@r));
}
";

#[derive(Clone, Debug, PartialEq)]
pub enum Thunk {
    /// Gives an element a value. So does `Blank`, as a declaration with none
    /// does.
    Fill(Type),
    Blank(Type),
    Show(Type),
    Call(Call),
}

/// Anything that works on values: a function, a method, a field or an operator.
#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    /// What a solution lacks, if this does not compile.
    pub name: String,
    /// With `$0`, `$1` and so on for the operands.
    pub code: String,
    pub operands: Vec<Type>,
    pub result: Type,
    pub returns_reference: bool,
}

impl Thunk {
    pub fn name(&self) -> &str {
        match self {
            Thunk::Fill(kind) | Thunk::Blank(kind) | Thunk::Show(kind) => {
                simple_name(kind.name())
            }
            Thunk::Call(call) => &call.name,
        }
    }

    fn body(&self, types: Types) -> String {
        let element = |kind, filler| {
            format!(
                "({0}*)@element(@at[0], sizeof({0}), {filler})",
                types.spelt(kind)
            )
        };
        match (self, types.is_c) {
            (Thunk::Fill(kind), true) => format!(
                "{}* @p = {}; *@p = {};",
                types.spelt(kind),
                element(kind, "0"),
                types.made(kind, 0)
            ),
            (Thunk::Fill(kind), false) => format!(
                "typedef {} @T; void* @p = {}; new (@p) @T({});",
                types.spelt(kind),
                element(kind, "0"),
                types.made(kind, 0)
            ),
            (Thunk::Blank(kind), is_c) => {
                let place = element(
                    kind,
                    if types.is_class(kind) { "'#'" } else { "0" },
                );
                if is_c {
                    format!("(void){place};")
                } else {
                    format!(
                        "typedef {} @T; new ({place}) @T;",
                        types.spelt(kind)
                    )
                }
            }
            (Thunk::Show(kind), _) => format!(
                "{}* @p = {}; {}",
                types.spelt(kind),
                element(kind, "0"),
                types.shown(kind, "(*@p)", 0)
            ),
            (Thunk::Call(call), _) => call.body(types),
        }
    }
}

impl Call {
    fn body(&self, types: Types) -> String {
        let mut code = self.code.clone();
        for (nth, kind) in self.operands.iter().enumerate().rev() {
            let slot = format!("*@at[{}]", nth + 1);
            let operand = match kind.parts().first().is_some_and(is_address)
                && is_address(kind)
            {
                true if types.is_c => format!("*(void**){slot}"),
                true => format!("@any{{*(void**){slot}}}"),
                false => format!("(*({}*){slot})", types.spelt(kind)),
            };
            code = code.replace(&format!("${nth}"), &operand);
        }
        let (kind, own) = (&self.result, types.spelt(&self.result));
        let room = "@room(@at[0], sizeof(@T))";
        let body = match kind.kind() {
            Kind::Nothing => return format!("{code};"),
            _ if self.returns_reference && types.is_class(kind) => {
                format!("@hold(@at[0], {code});")
            }
            _ if is_address(kind) => {
                format!("const void* @r = {code}; *(const void**){room} = @r;")
            }
            // A fraction must not pass for a whole number by being cut short.
            Kind::Whole | Kind::Long => format!(
                "@T @r = {code}; (void)sizeof(({code}) % 1); *(@T*){room} = @r;"
            ),
            _ if types.is_c || is_arithmetic(kind) => {
                format!("@T @r = {code}; *(@T*){room} = @r;")
            }
            _ => format!("new ({room}) @T({code});"),
        };
        format!("typedef {own} @T; {body}")
    }
}

/// `lacking` gives the record for a thunk that the solution cannot serve.
pub fn source(
    thunks: &[Thunk],
    types: Types,
    included: &[String],
    lacking: &dyn Fn(usize) -> Option<String>,
) -> String {
    let thunk = |(nth, thunk): (usize, &Thunk)| {
        let body = match (lacking(nth), thunk) {
            (Some(_), Thunk::Show(_)) => "@emit(\"?\");".into(),
            (Some(record), _) => format!(
                "@fail(\"{}\");",
                record.bytes().map(|it| format!("\\{it:03o}")).join("")
            ),
            (None, _) => thunk.body(types),
        };
        format!(
            "#line 1 \"{MARK}{nth}\"\nvoid {MARK}{nth}(void** const* @at) {{ \
             {body} }}\n"
        )
    };
    let code = thunks.iter().enumerate().map(thunk).join("");
    let start = if types.is_c { FOR_C } else { FOR_CPP };
    let code = format!("{start}{code}").replace('@', "gridjudge_");
    let words = BTreeSet::from_iter(words_in(&code));
    let headers = HEADERS
        .iter()
        .filter(|it| words.contains(*it))
        .chain(&["new", "utility"]);
    let headers = headers
        .filter(|_| !types.is_c)
        .chain(&["stdint.h"])
        .map(|it| format!("#include <{it}>\n"));
    let included = included.iter().map(|path| format!("#include \"{path}\"\n"));
    let table = (0..thunks.len()).map(|nth| format!("{MARK}{nth}, ")).join("");
    format!(
        "{}{}#undef main\n#define main gridjudge_own_main\n{}\n{code}#line \
         1 \"driver\"\nconst gridjudge_thunk gridjudge_thunks[] = \
         {{{table}0}};\n",
        include_str!("runtime.h"),
        headers.format(""),
        included.format("")
    )
}
