//! What `runtime.c` is asked to do, a step to a line.
//!
//! A line starts with when it is run: `+` always, `-` unless the statement has
//! failed, and `?` if its outermost call has begun. A sign and numbers follow.
//!
//! | Step | Does |
//! | --- | --- |
//! | `>` and `. STOPS` | Starts a statement, and ends it. |
//! | `(` | Notes that the outermost call begins. |
//! | `e TEXT` | Prints the text. |
//! | `t THUNK COUNT SLOT… DATA…` | Runs a thunk. `c` does so for a call. |
//! | `a SLOT OTHER` | Makes a pointer to what the other slot holds. |
//! | `b SLOT SIZE BYTE` | Makes so many bytes. |
//! | `w SLOT OFFSET TEXT` | Writes a text there. |
//! | `x SLOT OFFSET MOST` | Shows the text that is there. |

use std::fmt::Display;

use itertools::Itertools;

use super::thunks::Thunk;
use crate::language::calls::Type;

const MOST_SLOTS: usize = 1 << 16;

/// A value, or an array of them, that the driver keeps.
#[derive(Clone)]
pub struct Held {
    pub slot: usize,
    pub kind: Type,
    /// Empty unless it is an array. The innermost of characters is a text.
    pub sizes: Vec<usize>,
    pub has_texts: bool,
    /// Whether it can still be shown after a call, which may free a result.
    pub is_lasting: bool,
    /// Whether a call has returned a reference to it.
    pub is_reference: bool,
}

#[derive(Clone, Copy)]
pub enum When {
    Always,
    UnlessFailed,
    IfCalled,
}

#[derive(Default)]
pub struct Steps {
    pub text: String,
    pub thunks: Vec<Thunk>,
    slots: usize,
}

pub fn text_data(text: &str) -> String {
    [text.len()].into_iter().chain(text.bytes().map(usize::from)).join(" ")
}

impl Steps {
    pub fn using(thunks: Vec<Thunk>) -> Steps {
        Steps { thunks, ..Steps::default() }
    }

    pub fn add(&mut self, when: When, sign: char, numbers: impl Display) {
        let when = match when {
            When::Always => '+',
            When::UnlessFailed => '-',
            When::IfCalled => '?',
        };
        self.text += &format!("{when}{sign} {numbers}\n");
    }

    pub fn hold(&mut self, kind: &Type) -> Held {
        self.slots += 1;
        Held {
            slot: self.slots % MOST_SLOTS,
            kind: kind.clone(),
            sizes: Vec::new(),
            has_texts: false,
            is_lasting: true,
            is_reference: false,
        }
    }

    pub fn is_too_long(&self) -> bool {
        self.slots >= MOST_SLOTS
    }

    pub fn number_of(&mut self, thunk: Thunk) -> usize {
        self.thunks.iter().position(|it| *it == thunk).unwrap_or_else(|| {
            self.thunks.push(thunk);
            self.thunks.len() - 1
        })
    }

    /// Runs a thunk on one element.
    pub fn on_element(
        &mut self,
        when: When,
        thunk: Thunk,
        (held, nth): (&Held, usize),
        data: &str,
    ) {
        let sign = if matches!(thunk, Thunk::Blank(_)) { 'c' } else { 't' };
        let (thunk, count) =
            (self.number_of(thunk), held.sizes.iter().product::<usize>());
        self.add(
            when,
            sign,
            format!("{thunk} 1 {} {count} {nth} {data}", held.slot),
        );
    }

    pub fn address_of(&mut self, held: &Held) -> Held {
        let pointer = self.hold(&Type::Pointer(held.kind.clone().into()));
        self.add(
            When::UnlessFailed,
            'a',
            format!("{} {}", pointer.slot, held.slot),
        );
        pointer
    }

    pub fn record(&mut self, when: When, start: &str, held: &Held) {
        self.emit(when, &format!("\x1e{start}\t"));
        if !held.has_texts {
            self.number_of(Thunk::Show(held.kind.clone()));
        }
        self.show(when, held, &held.sizes, 0);
        self.emit(when, "\n");
    }

    pub fn emit(&mut self, when: When, text: &str) {
        self.add(when, 'e', text_data(text));
    }

    fn show(&mut self, when: When, held: &Held, sizes: &[usize], first: usize) {
        match sizes {
            [] => self.on_element(
                when,
                Thunk::Show(held.kind.clone()),
                (held, first),
                "",
            ),
            [size] if held.has_texts => {
                self.add(when, 'x', format!("{} {first} {size}", held.slot))
            }
            [size, inner @ ..] => {
                self.emit(when, "[");
                for nth in 0..*size {
                    self.emit(when, if nth == 0 { "" } else { ", " });
                    self.show(
                        when,
                        held,
                        inner,
                        first + nth * inner.iter().product::<usize>(),
                    );
                }
                self.emit(when, "]");
            }
        }
    }
}
