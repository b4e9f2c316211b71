//! The servers that wait for a test. Each keeps the clock and the seed that it
//! was started with, and so suits only some tests.

use std::sync::Mutex;

use crate::support::lock;

/// Beyond one for each job. A JVM holds much memory even while it waits.
const MOST_SPARE: usize = 6;

pub struct Idle<Key, Server>(Mutex<Vec<(Key, Server)>>);

impl<Key, Server> Default for Idle<Key, Server> {
    fn default() -> Self {
        Idle(Mutex::default())
    }
}

impl<Key: PartialEq, Server> Idle<Key, Server> {
    pub fn take(&self, key: &Key) -> Option<Server> {
        let mut all = lock(&self.0);
        let at = all.iter().rposition(|(own, _)| own == key)?;
        Some(all.remove(at).1)
    }

    /// Ends the one that has waited longest, if there are too many.
    pub fn put(&self, key: Key, server: Server) {
        let mut all = lock(&self.0);
        all.push((key, server));
        if all.len() > rayon::current_num_threads() + MOST_SPARE {
            all.remove(0);
        }
    }
}
