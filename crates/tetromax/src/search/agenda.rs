//! The open tasks, and which to do next: always those with the highest bounds. So the best piece
//! turns up early, and the top of the agenda is a true bound whenever the search is stopped.

use std::collections::BTreeMap;

use super::task::Task;

/// A bound and a serial number. Among equal bounds the newest goes first, which dives to a piece on
/// a board full of ties.
type Key = (i64, usize);

/// Together its tasks hold every piece that may still be better.
pub(super) struct Agenda {
    tasks: BTreeMap<Key, Task>,
    /// The tasks that came while memory was short. They are done last in, first out, which finishes
    /// tasks instead of opening more.
    dive: Vec<Key>,
    serial: usize,
    sites: usize,
    most_sites: usize,
}

impl Agenda {
    /// It dives whenever its tasks hold more than `most_sites`.
    pub fn new(most_sites: usize) -> Self {
        Self { tasks: BTreeMap::new(), dive: Vec::new(), serial: 0, sites: 0, most_sites }
    }

    pub fn add(&mut self, task: Task) {
        self.serial += 1;
        self.sites += task.sites.len();
        let key = (task.bound, self.serial);
        if self.sites > self.most_sites {
            self.dive.push(key);
        }
        self.tasks.insert(key, task);
    }

    pub fn drop_below(&mut self, needed: i64) {
        while let Some(lowest) = self.tasks.first_entry()
            && lowest.get().bound < needed
        {
            self.sites -= lowest.remove().sites.len();
        }
    }

    /// The highest bound of any task.
    pub fn bound(&self) -> Option<i64> {
        self.tasks.last_key_value().map(|(_, task)| task.bound)
    }

    pub fn tasks(&self) -> impl Iterator<Item = &Task> {
        self.tasks.values()
    }

    /// The task that is next.
    pub fn peek(&mut self) -> Option<&Task> {
        let key = self.next_key()?;
        self.tasks.get(&key)
    }

    pub fn take(&mut self) -> Option<Task> {
        let key = self.next_key()?;
        let task = self.tasks.remove(&key)?;
        self.sites -= task.sites.len();
        Some(task)
    }

    fn next_key(&mut self) -> Option<Key> {
        while self.dive.last().is_some_and(|key| !self.tasks.contains_key(key)) {
            self.dive.pop();
        }
        self.dive.last().or(self.tasks.keys().next_back()).copied()
    }
}
