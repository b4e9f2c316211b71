//! Which things are linked to each other, however indirectly.

/// For each of so many things, the first of all that it is linked with.
pub fn firsts(
    things: usize,
    links: impl Iterator<Item = (usize, usize)>,
) -> Vec<usize> {
    let mut earlier: Vec<usize> = (0..things).collect();
    for (one, other) in links {
        let [one, other] = [one, other].map(|end| first(&mut earlier, end));
        earlier[one.max(other)] = one.min(other);
    }
    (0..things).map(|thing| first(&mut earlier, thing)).collect()
}

fn first(earlier: &mut [usize], mut thing: usize) -> usize {
    while earlier[thing] != thing {
        earlier[thing] = earlier[earlier[thing]];
        thing = earlier[thing];
    }
    thing
}

#[test]
fn a_chain_of_links_leads_to_its_first() {
    let links = [(3, 4), (1, 5), (4, 1)];
    assert_eq!(firsts(6, links.into_iter()), [0, 1, 2, 1, 1, 1]);
}
