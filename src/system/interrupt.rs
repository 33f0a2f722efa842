//! Ctrl-C, for the commands that have something to finish first. Until [`catch`] is called it ends
//! the program as usual.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

/// What a shell reports for a program that Ctrl-C ended.
pub const EXIT: u8 = 130;

static HAPPENED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C, or a request to terminate, calls `react`. Only the first call counts.
pub fn catch(react: impl Fn() + Send + 'static) {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        // Without a handler, Ctrl-C still ends the program.
        _ = ctrlc::set_handler(move || {
            HAPPENED.store(true, SeqCst);
            react();
        });
    });
}

pub fn happened() -> bool {
    HAPPENED.load(SeqCst)
}
