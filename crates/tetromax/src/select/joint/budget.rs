//! How much work a method may do. It is counted, not timed, so that every run gives the same choice.

use crate::engine::Control;

/// Steps between two looks at the clock: about a millisecond.
const STRIDE: usize = 1 << 17;

pub(super) struct Budget<'a> {
    left: usize,
    until_look: usize,
    control: &'a Control,
}

impl<'a> Budget<'a> {
    /// A step takes some nanoseconds.
    pub fn new(steps: usize, control: &'a Control) -> Self {
        Self { left: steps, until_look: 0, control }
    }

    /// Counts some steps, and says whether the work may go on.
    pub fn spend(&mut self, steps: usize) -> bool {
        self.left = self.left.saturating_sub(steps);
        self.until_look = self.until_look.saturating_sub(steps);
        if self.until_look == 0 {
            self.until_look = STRIDE;
            if self.control.should_stop() {
                self.left = 0;
            }
        }
        self.left > 0
    }

    pub fn is_spent(&self) -> bool {
        self.left == 0
    }
}
