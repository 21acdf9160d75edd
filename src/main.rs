//! The `slidesolve` command.

fn main() -> std::process::ExitCode {
    slidesolve::main()
}
