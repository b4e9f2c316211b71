//! The reference engine for Gomoku.

fn main() -> std::process::ExitCode {
    gridjudge::run_gomoku()
}
