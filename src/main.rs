fn main() -> std::process::ExitCode {
    monster_hunt::cli::main()
}
