fn main() -> std::process::ExitCode {
    haversack::cli::main()
}
