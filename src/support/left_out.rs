//! Leaves parts of gridjudge out, to test what happens without them.

/// Lists the sandbox's layers to do without, and `short-cuts`.
const WITHOUT: &str = "GRIDJUDGE_WITHOUT";

pub fn is_left_out(name: &str) -> bool {
    std::env::var(WITHOUT).is_ok_and(|without| without.contains(name))
}

/// Whether to save time in the ways that must not change a verdict.
pub fn takes_short_cuts() -> bool {
    !is_left_out("short-cuts")
}
