//! Names a mistake by one test, and by how a program goes wrong in that.

use std::collections::BTreeSet;

use super::profile::{FailedTest, Profile};
use crate::check::gist;
use crate::support::digest::lasting_digest;

/// Stands for a test's name. It is short, since a key lists many.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct TestId(u32);

pub struct Witness {
    pub test: TestId,
    /// A digest of the turn, and of what was due and what came.
    fault: String,
    /// The same, less what came.
    place: String,
    /// All the tests that the mistake fails. A mark for it prices only those.
    pub tests: BTreeSet<TestId>,
}

impl TestId {
    const DIGITS: usize = 8;

    pub fn of(name: &str) -> TestId {
        TestId::read(&lasting_digest(name)[..TestId::DIGITS])
            .expect("a digest is hexadecimal")
    }

    fn read(digits: &str) -> Option<TestId> {
        u32::from_str_radix(digits, 16).ok().map(TestId)
    }
}

impl Witness {
    pub fn new(test: &FailedTest, tests: BTreeSet<TestId>) -> Witness {
        let (fault, place) = (fault_of(test), place_of(test));
        Witness { test: test.id, fault, place, tests }
    }

    /// Names it in the stored marks.
    pub fn key(&self) -> String {
        let ids = [&self.test].into_iter().chain(&self.tests);
        let ids: Vec<_> = ids.map(|TestId(id)| format!("{id:x}")).collect();
        format!("{}-{}-{}", self.fault, self.place, ids.join("-"))
    }

    /// `None` for a key of another kind.
    pub fn read(key: &str) -> Option<Witness> {
        let mut parts = key.split('-');
        Some(Witness {
            fault: parts.next()?.to_owned(),
            place: parts.next()?.to_owned(),
            test: TestId::read(parts.next()?)?,
            tests: parts.map(TestId::read).collect::<Option<_>>()?,
        })
    }

    /// The tests that a program fails by this mistake. In a test of its own, it
    /// may get further than the program that the witness was made from.
    pub fn tests_of(&self, profile: &Profile) -> BTreeSet<TestId> {
        let named = profile.counted().filter(|(id, _)| self.tests.contains(id));
        let said: BTreeSet<_> = named.map(|(_, test)| &test.summary).collect();
        let alike =
            profile.counted().filter(|(_, it)| said.contains(&it.summary));
        alike.map(|(id, _)| id).collect()
    }

    /// One mistake may print other things in another program, such as garbage.
    /// That it fails just the same few tests then gives it away.
    pub fn is_shown_by(&self, profile: &Profile) -> bool {
        let Some(test) = profile.tests.get(&self.test) else { return false };
        let fails_the_same_tests =
            profile.is_narrow && profile.tests.keys().eq(&self.tests);
        profile.counted().any(|(id, _)| self.tests.contains(&id))
            && (fault_of(test) == self.fault
                || fails_the_same_tests && place_of(test) == self.place)
    }
}

fn fault_of(test: &FailedTest) -> String {
    lasting_digest((test.turn, &test.summary))
}

fn place_of(test: &FailedTest) -> String {
    lasting_digest((test.turn, gist::without_answer(&test.summary)))
}
