//! Rebuilds when a file is added to the assignments that are compiled in.

fn main() {
    println!("cargo::rerun-if-changed=fixtures/assignments");
}
