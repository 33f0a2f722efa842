//! The `tetromax` command.

#![cfg_attr(all(target_os = "linux", target_env = "gnu"), no_main)]

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn main() -> std::process::ExitCode {
    tetromax_cli::run(std::env::args_os()).into()
}

/// Rust aborts where an allocation fails. The command refuses the job instead, as it does any other
/// that is beyond a limit.
#[expect(unsafe_code, reason = "stable Rust has no other hook for a failed allocation")]
mod out_of_memory {
    use std::alloc::{GlobalAlloc, Layout, System};
    use std::io::{self, Write};
    use std::sync::Once;

    const EXIT_REFUSED: i32 = 2;

    struct Refusing;

    #[global_allocator]
    static ALLOCATOR: Refusing = Refusing;

    // SAFETY: each call goes to the system's allocator unchanged, and none unwinds.
    unsafe impl GlobalAlloc for Refusing {
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            // SAFETY: the caller's promises are those that `System` needs.
            or_exit(unsafe { System.alloc(layout) })
        }

        unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
            // SAFETY: as for `alloc`.
            or_exit(unsafe { System.alloc_zeroed(layout) })
        }

        unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
            // SAFETY: as for `alloc`, and the block came from `System`.
            or_exit(unsafe { System.realloc(block, layout, new_size) })
        }

        unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
            // SAFETY: as for `realloc`.
            unsafe { System.dealloc(block, layout) }
        }
    }

    fn or_exit(block: *mut u8) -> *mut u8 {
        if block.is_null() {
            exit();
        }
        block
    }

    /// It allocates nothing. Other threads that fail meanwhile wait here for the end.
    #[cold]
    fn exit() {
        static EXITING: Once = Once::new();
        EXITING.call_once(|| {
            _ = io::stderr().write_all(b"error: there is not enough memory for this job\n");
            std::process::exit(EXIT_REFUSED);
        });
    }
}

/// Starting the process is half of a 500x500 run, and glibc allows two short cuts.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "each short cut saves a twentieth of such a run")]
mod quick_start {
    // With the unwinder linked in, the loader opens one library less. The block declares nothing.
    #[cfg(not(target_feature = "crt-static"))]
    #[link(name = "gcc_eh", kind = "static", modifiers = "-bundle")]
    unsafe extern "C" {}

    /// Rust's own start-up reads the memory map, only to word a stack overflow.
    // SAFETY: `no_main` leaves this name free.
    #[unsafe(no_mangle)]
    extern "C" fn main() -> libc::c_int {
        // SAFETY: this installs no handler. As in any Rust program, a closed pipe is then an error.
        unsafe { libc::signal(libc::SIGPIPE, libc::SIG_IGN) };
        tetromax_cli::run(std::env::args_os()).into()
    }
}
