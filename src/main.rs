// A release for Windows has the program twice: `chalkmesh.exe` is built with `--cfg windowed` and
// opens no console, and `chalkmesh.com` is built without, so that a shell waits for it.
#![cfg_attr(windowed, windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    chalkmesh::cli::main()
}
