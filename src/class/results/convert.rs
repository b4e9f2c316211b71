//! Copies between a stored type and the program's type that it stands for.

use std::collections::BTreeMap;

pub trait Convert<To> {
    fn convert(self) -> To;
}

impl<A: Convert<B>, B> Convert<Option<B>> for Option<A> {
    fn convert(self) -> Option<B> {
        self.map(A::convert)
    }
}

impl<A: Convert<B>, B> Convert<Vec<B>> for Vec<A> {
    fn convert(self) -> Vec<B> {
        self.into_iter().map(A::convert).collect()
    }
}

impl<A: Convert<B>, B> Convert<BTreeMap<String, B>> for BTreeMap<String, A> {
    fn convert(self) -> BTreeMap<String, B> {
        self.into_iter().map(|(key, value)| (key, value.convert())).collect()
    }
}

/// Lists the types that stand for themselves.
macro_rules! stored_as_they_are {
    ($($type:ty),* $(,)?) => {$(
        impl Convert<$type> for $type {
            fn convert(self) -> $type {
                self
            }
        }
    )*};
}

/// Declares structs, each `for` one of the program's, and copies them field by
/// field. `with` adds a field that only the file has. `without` names those
/// that only the program has, which are read as their defaults. A field that is
/// named nowhere does not compile.
macro_rules! stored {
    ($(
        struct $name:ident for $own:path {
            $($(#[$serde:meta])* $field:ident: $type:ty),* $(,)?
        }
        $(with { $(#[$how:meta])* $added:ident: $kind:ty = $value:expr })?
        $(without { $($unstored:ident),* })?
    )*) => {$(
        #[derive(serde::Serialize, serde::Deserialize)]
        struct $name {
            $($(#[$how])* $added: $kind,)?
            $($(#[$serde])* $field: $type,)*
        }

        impl Convert<$name> for $own {
            fn convert(self) -> $name {
                $name { $($added: $value,)? $($field: self.$field.convert(),)* }
            }
        }

        impl Convert<$own> for $name {
            fn convert(self) -> $own {
                $own {
                    $($field: self.$field.convert(),)*
                    $($($unstored: Default::default(),)*)?
                }
            }
        }
    )*};
}

pub(super) use {stored, stored_as_they_are};
