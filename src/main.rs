// A release for Windows has the program twice: `chalkmesh.exe` is built with `--cfg windowed` and
// opens no console, and `chalkmesh.com` is built without, so that a shell waits for it.
#![cfg_attr(windowed, windows_subsystem = "windows")]

/// It keeps freed memory for the next mesh and asks for large pages, where the system's allocator
/// spends up to half of an operation on page faults.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    chalkmesh::cli::main()
}
