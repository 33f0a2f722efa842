//! The `tetromax` command.

// With the unwinder linked in, the loader opens one library less: 5% of a 500x500 run.
#[cfg(all(target_os = "linux", target_env = "gnu", not(target_feature = "crt-static")))]
#[link(name = "gcc_eh", kind = "static", modifiers = "-bundle")]
#[expect(unsafe_code, reason = "the block only names a library, and declares nothing")]
unsafe extern "C" {}

fn main() -> std::process::ExitCode {
    tetromax_cli::run(std::env::args_os()).into()
}
