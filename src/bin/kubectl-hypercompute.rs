//! Lets kubectl find `hypercompute` as a plugin, by running the one that is installed beside this.

use std::{env, os::unix::process::CommandExt, process};

fn main() -> process::ExitCode {
    let program = env::current_exe().unwrap_or_default().with_file_name("hypercompute");
    let error = process::Command::new(&program).arg0("kubectl hypercompute").args(env::args_os().skip(1)).exec();
    eprintln!("error: starting {}: {error}", program.display());
    process::ExitCode::FAILURE
}
