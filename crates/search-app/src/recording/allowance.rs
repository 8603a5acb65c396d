//! How much may still be recorded.

use std::cell::{Cell, RefCell};

use search_core::Cancel;

/// A byte of the page takes about this many in the recording and the page's text together.
pub const BYTES_IN_MEMORY: usize = 8;

/// A number of the page's bytes.
#[derive(Default)]
pub struct Allowance {
    left: Cell<usize>,
    spent: RefCell<Cancel>,
}

impl Allowance {
    /// Starts anew with so many `bytes`, and gives the switch that is thrown when they do not suffice.
    pub fn allow(&self, bytes: usize) -> Cancel {
        self.left.set(bytes);
        self.spent.replace(Cancel::default());
        self.spent.borrow().clone()
    }

    pub fn spend(&self, bytes: usize) -> Option<()> {
        let left = self.left.get().checked_sub(bytes);
        self.left.set(left.unwrap_or(0));
        if left.is_none() {
            self.spent.borrow().cancel();
        }
        left.map(drop)
    }

    pub fn left(&self) -> usize {
        self.left.get()
    }

    pub fn is_spent(&self) -> bool {
        self.left() == 0
    }
}
