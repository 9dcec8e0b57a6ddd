fn main() -> std::process::ExitCode {
    alienist::cli::main()
}
