//! The reference engine for Binairo.

fn main() -> std::process::ExitCode {
    gridjudge::run_binairo()
}
