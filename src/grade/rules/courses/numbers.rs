//! Hints for `magic-numbers`.

use std::collections::BTreeMap;

use super::{Authorship, Code, Evidence, Offence};
use crate::language::Node;

/// Each number once, at its first use, the most used first.
pub fn bare_numbers(code: &Code, authorship: &Authorship) -> Vec<Evidence> {
    let constants: Vec<Node> = code
        .declared()
        .filter(|declared| declared.is_data() && declared.is_constant())
        .map(|constant| constant.declaration)
        .collect();
    let is_named = |number: &Node| {
        number
            .ancestors()
            .any(|outer| outer.is("enumerator") || constants.contains(&outer))
    };
    let mut uses = BTreeMap::<&str, Vec<Node>>::new();
    for number in code
        .of_kind("number_literal")
        .filter(|number| {
            !matches!(number.text(), "0" | "1" | "-1") && !is_named(number)
        })
        .filter(|number| authorship.is_own(*number))
    {
        uses.entry(number.text()).or_default().push(number);
    }
    let mut uses: Vec<_> = uses.into_iter().collect();
    uses.sort_by_key(|(_, all)| std::cmp::Reverse(all.len()));
    let evidence = |(number, all): (&str, Vec<Node>)| {
        let times = all.len();
        Evidence::about(all[0], Offence::BareNumber { number, times })
    };
    uses.into_iter().map(evidence).collect()
}
