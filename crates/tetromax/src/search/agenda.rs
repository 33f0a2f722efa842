//! The open tasks, and which to do next: always those with the highest bounds. So the best piece
//! turns up early, and the top of the agenda is a true bound whenever the search is stopped.

use std::collections::BTreeMap;

use super::task::Task;
use super::window::Window;
use crate::engine::Weights;

/// Together the entries hold every piece that may still be better.
pub(super) enum Entry {
    /// All pieces within a window, which is read only when its turn comes.
    Tile(Window),
    Task(Task),
}

impl Entry {
    pub fn len(&self) -> usize {
        match self {
            Self::Tile(window) => window.area(),
            Self::Task(task) => task.sites.len(),
        }
    }

    fn stored_sites(&self) -> usize {
        match self {
            Self::Tile(_) => 0,
            Self::Task(task) => task.sites.len(),
        }
    }
}

/// A bound and a serial number. Among equal bounds the newest goes first, which dives to a piece on
/// a board full of ties.
type Key = (i64, usize);

pub(super) struct Agenda {
    entries: BTreeMap<Key, Entry>,
    /// The entries that came while memory was short. They are done last in, first out, which
    /// finishes tasks instead of opening more.
    dive: Vec<Key>,
    serial: usize,
    sites: usize,
    most_sites: usize,
}

impl Agenda {
    /// It dives whenever its tasks hold more than `most_sites`.
    pub fn new(most_sites: usize) -> Self {
        Self { entries: BTreeMap::new(), dive: Vec::new(), serial: 0, sites: 0, most_sites }
    }

    pub fn add(&mut self, bound: i64, entry: Entry) {
        self.serial += 1;
        self.sites += entry.stored_sites();
        if self.sites > self.most_sites {
            self.dive.push((bound, self.serial));
        }
        self.entries.insert((bound, self.serial), entry);
    }

    pub fn drop_below(&mut self, needed: i64) {
        while let Some(lowest) = self.entries.first_entry()
            && lowest.key().0 < needed
        {
            self.sites -= lowest.remove().stored_sites();
        }
    }

    /// The highest bound of any entry.
    pub fn bound(&self) -> Option<i64> {
        self.entries.last_key_value().map(|(key, _)| key.0)
    }

    /// The next entry, after its bound.
    pub fn peek(&mut self) -> Option<(i64, &Entry)> {
        let key = self.next_key()?;
        Some((key.0, &self.entries[&key]))
    }

    pub fn take(&mut self) -> Option<(i64, Entry)> {
        let key = self.next_key()?;
        let entry = self.entries.remove(&key)?;
        self.sites -= entry.stored_sites();
        Some((key.0, entry))
    }

    fn next_key(&mut self) -> Option<Key> {
        while self.dive.last().is_some_and(|key| !self.entries.contains_key(key)) {
            self.dive.pop();
        }
        self.dive.last().or(self.entries.keys().next_back()).copied()
    }

    /// Sets the flag of every cell that is in some entry.
    pub fn mark_cells(&self, grid: &Weights, flags: &mut [bool]) {
        for entry in self.entries.values() {
            match entry {
                Entry::Tile(window) => {
                    for row in window.rows.clone() {
                        flags[row * grid.cols..][window.cols.clone()].fill(true);
                    }
                }
                Entry::Task(task) => {
                    for site in &task.sites {
                        flags[site.cell as usize] = true;
                    }
                }
            }
        }
    }
}
