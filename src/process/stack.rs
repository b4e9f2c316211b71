//! What a C or C++ program finds in a variable that it has not initialised.

use std::fmt;

/// The library in `language/c/start.c` writes it just before `main`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StackFill {
    pub byte: u8,
    /// How far down. A new stack has zeros below that.
    pub kilobytes: usize,
}

impl StackFill {
    /// What such a variable most often holds on its author's machine.
    pub const ZEROS: StackFill = StackFill { byte: 0, kilobytes: 64 };

    /// In kilobytes. It reaches past a large array.
    pub const DEEP: usize = 1024;

    /// Large positive numbers, and large negative ones.
    pub fn both_signs(kilobytes: usize) -> [StackFill; 2] {
        [0x5a, 0xda].map(|byte| StackFill { byte, kilobytes })
    }
}

/// As the library reads it.
impl fmt::Display for StackFill {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}", self.byte, self.kilobytes)
    }
}
