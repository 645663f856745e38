fn main() -> std::process::ExitCode {
    chalkmesh::cli::main()
}
