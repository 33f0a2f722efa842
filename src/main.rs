//! The `tetromax` command.

fn main() -> std::process::ExitCode {
    tetromax_cli::run(std::env::args_os()).into()
}
