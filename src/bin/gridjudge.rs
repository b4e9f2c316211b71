//! The harness.

fn main() -> std::process::ExitCode {
    gridjudge::run_gridjudge()
}
