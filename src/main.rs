//! The `hypercompute` command.

fn main() -> std::process::ExitCode {
    hypercompute_operator::cli::main()
}
