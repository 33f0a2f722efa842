//! The `tetromax` command.

#![cfg_attr(all(target_os = "linux", target_env = "gnu"), no_main)]

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn main() -> std::process::ExitCode {
    tetromax_cli::run(std::env::args_os()).into()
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
