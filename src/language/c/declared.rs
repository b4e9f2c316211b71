//! What a declaration declares, with its typedefs seen through.

use std::collections::{HashMap, HashSet};

use crate::language::Node;

/// An alias of an alias of an alias is as far as anyone goes.
const MOST_ALIASES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Pointer { is_const: bool },
    Reference,
    Array,
    Function,
}

#[derive(Clone)]
pub struct Type<'a> {
    /// From the name outwards: `int* a[3]` is an array, of pointers.
    pub layers: Vec<Layer>,
    pub base: Option<Node<'a>>,
    is_base_const: bool,
}

/// One name in a declaration, a definition or a parameter list.
#[derive(Clone)]
pub struct Declared<'a> {
    pub declaration: Node<'a>,
    pub name: Node<'a>,
    pub of: Type<'a>,
    pub has_value: bool,
    pub value: Option<Node<'a>>,
    pub parameters: Option<Node<'a>>,
}

/// The declarations of all of a solution's files.
pub struct Declarations<'a> {
    pub all: Vec<Declared<'a>>,
    aliases: HashMap<&'a str, Type<'a>>,
}

impl<'a> Declarations<'a> {
    pub fn among(nodes: &[Node<'a>]) -> Declarations<'a> {
        let (mut all, mut aliases) = (Vec::new(), HashMap::new());
        for &node in nodes {
            match node.kind() {
                "declaration"
                | "field_declaration"
                | "function_definition"
                | "parameter_declaration" => {
                    all.extend(read(node));
                }
                "type_definition" => {
                    for Declared { name, of, .. } in read(node) {
                        aliases.insert(name.text(), of);
                    }
                }
                "alias_declaration" => {
                    let of = node.field("type").map(|written| {
                        let (of, _) =
                            peel(written, written.field("declarator"));
                        of
                    });
                    aliases.extend(node.field("name").map(Node::text).zip(of));
                }
                _ => {}
            }
        }
        let mut declarations = Declarations { all: Vec::new(), aliases };
        let values = values(nodes, &all);
        for mut declared in all {
            declared.settle_parentheses(&values);
            declared.of = declarations.resolved(declared.of);
            declarations.all.push(declared);
        }
        declarations
    }

    /// The type that a bare type name stands for.
    pub fn type_named(&self, name: Node<'a>) -> Type<'a> {
        self.resolved(Type {
            layers: Vec::new(),
            base: Some(name),
            is_base_const: false,
        })
    }

    /// Whether the name is part of the type, as `Cell` is of `vector<Row>` if
    /// `Row` is a `vector<Cell>`.
    pub fn mentions(&self, of: &Type<'a>, name: &str) -> bool {
        let mut types = Vec::from_iter(of.base);
        for _ in 0..MOST_ALIASES {
            let parts: Vec<Node> =
                types.iter().flat_map(|of| of.descendants()).collect();
            if parts.iter().any(|part| part.text() == name) {
                return true;
            }
            types = parts
                .iter()
                .filter_map(|part| self.aliases.get(part.text())?.base)
                .take(MOST_ALIASES)
                .collect();
        }
        false
    }

    fn resolved(&self, mut of: Type<'a>) -> Type<'a> {
        for _ in 0..MOST_ALIASES {
            let Some(alias) =
                of.base.and_then(|base| self.aliases.get(base.unqualified()))
            else {
                break;
            };
            let mut alias = alias.clone();
            // `const` before an alias applies to all of it.
            match alias.layers.iter_mut().find(|layer| **layer != Layer::Array)
            {
                Some(Layer::Pointer { is_const }) => {
                    *is_const |= of.is_base_const
                }
                _ => alias.is_base_const |= of.is_base_const,
            }
            of = Type { layers: [of.layers, alias.layers].concat(), ..alias };
        }
        of
    }
}

impl Type<'_> {
    pub fn is_array(&self) -> bool {
        self.layers.first() == Some(&Layer::Array)
    }

    pub fn is_pointer(&self) -> bool {
        matches!(self.layers.first(), Some(Layer::Pointer { .. }))
    }
}

impl<'a> Declared<'a> {
    pub fn is_function(&self) -> bool {
        self.of.layers.first() == Some(&Layer::Function)
    }

    pub fn is_variable(&self) -> bool {
        !self.is_function() && self.declaration.is("declaration")
    }

    pub fn is_member(&self) -> bool {
        !self.is_function() && self.declaration.is("field_declaration")
    }

    /// Whether it is a variable or a member.
    pub fn is_data(&self) -> bool {
        self.is_variable() || self.is_member()
    }

    /// Whether it is outside every function and class.
    pub fn is_outermost(&self) -> bool {
        const SCOPES: [&str; 3] = [
            "compound_statement",
            "field_declaration_list",
            "function_definition",
        ];
        !self.declaration.ancestors().any(|node| SCOPES.contains(&node.kind()))
    }

    /// The class or struct whose body holds it.
    pub fn class(&self) -> Option<Node<'a>> {
        self.declaration.enclosing("field_declaration_list")?.parent()
    }

    pub fn class_name(&self) -> Option<&'a str> {
        self.class()?.field("name").map(Node::text)
    }

    pub fn parameters(&self) -> Vec<Node<'a>> {
        let mut all = self.parameters.map(Node::children).unwrap_or_default();
        all.retain(|node| !node.is_comment() && node.text() != "void");
        all
    }

    /// A pointer to const is not a constant; a const pointer is.
    pub fn is_constant(&self) -> bool {
        let holds_value =
            |layer: &&Layer| !matches!(layer, Layer::Array | Layer::Reference);
        let is_const = match self.of.layers.iter().find(holds_value) {
            Some(Layer::Pointer { is_const }) => *is_const,
            _ => self.of.is_base_const,
        };
        is_const || self.has_keyword("constexpr")
    }

    pub fn has_keyword(&self, keyword: &str) -> bool {
        has_keyword(self.declaration, keyword)
    }

    /// `vector<int> cells(SIZE);` parses as a function, unless one knows that
    /// `SIZE` is no type.
    fn settle_parentheses(&mut self, values: &HashSet<&str>) {
        let arguments = self.parameters.map(Node::children).unwrap_or_default();
        let is_value = |node: &Node| values.contains(node.text());
        if self.is_function()
            && !arguments.is_empty()
            && arguments.iter().all(is_value)
        {
            self.of.layers.remove(0);
            self.has_value = true;
        }
    }
}

/// The name of the function whose body holds the node.
pub fn function_around(node: Node<'_>) -> Option<&str> {
    Some(
        read(node.enclosing("function_definition")?)
            .first()?
            .name
            .unqualified(),
    )
}

fn values<'a>(
    nodes: &[Node<'a>],
    declared: &[Declared<'a>],
) -> HashSet<&'a str> {
    let is_constant =
        |node: &&Node| node.is("enumerator") || node.is("preproc_def");
    let constants = nodes.iter().filter(is_constant);
    let variables = declared.iter().filter(|other| !other.is_function());
    let names = constants.filter_map(|constant| constant.field("name"));
    names
        .chain(variables.map(|variable| variable.name))
        .map(Node::text)
        .collect()
}

fn has_keyword(node: Node, keyword: &str) -> bool {
    node.children().iter().any(|child| child.text() == keyword)
}

fn read(declaration: Node) -> Vec<Declared> {
    let mut found = Vec::new();
    for declarator in declaration.fields("declarator") {
        let (of, Some(name)) = peel(declaration, Some(declarator)) else {
            continue;
        };
        let mut around =
            name.ancestors().take_while(|&outer| outer != declaration);
        let parameters = around.find_map(|outer| outer.field("parameters"));
        let default =
            declaration.field("default_value").or(declaration.field("value"));
        let value = declarator.field("value").or(default);
        found.push(Declared {
            declaration,
            name,
            of,
            has_value: value.is_some(),
            value,
            parameters,
        });
    }
    found
}

/// Takes the layers off a declarator, down to its name if it has one.
fn peel<'a>(
    declaration: Node<'a>,
    mut declarator: Option<Node<'a>>,
) -> (Type<'a>, Option<Node<'a>>) {
    let mut layers = Vec::new();
    while let Some(node) = declarator {
        let Some(kind) = node
            .kind()
            .trim_start_matches("abstract_")
            .strip_suffix("_declarator")
        else {
            break;
        };
        layers.extend(match kind {
            "pointer" => {
                Some(Layer::Pointer { is_const: has_keyword(node, "const") })
            }
            "reference" => Some(Layer::Reference),
            "array" => Some(Layer::Array),
            "function" => Some(Layer::Function),
            _ => None,
        });
        declarator = match kind {
            "reference" | "parenthesized" => node.inner(),
            "attributed" | "structured_binding" => {
                node.children().first().copied()
            }
            _ => node.field("declarator"),
        };
    }
    layers.reverse();
    let is_base_const = has_keyword(declaration, "const");
    (
        Type { layers, base: declaration.field("type"), is_base_const },
        declarator,
    )
}
