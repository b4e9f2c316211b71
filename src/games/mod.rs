//! Binairo and Gomoku: rules, dialogue, generated games, solver and opponent.
//! Nothing here touches a process, a file or a terminal.

pub mod binairo;
mod diagram;
pub mod gomoku;
pub mod grid;

/// A built-in assignment's transcripts, each with its file's name.
#[cfg(test)]
fn handout(
    game: &str,
) -> Vec<(String, crate::dialogue::transcript::Transcript)> {
    let top = env!("CARGO_MANIFEST_DIR");
    let folder = format!("{top}/fixtures/assignments/{game}/transcripts");
    let read = |file: std::fs::DirEntry| {
        let bytes = std::fs::read(file.path()).unwrap();
        (
            file.file_name().into_string().unwrap(),
            crate::dialogue::transcript::Transcript::parse(&bytes).unwrap(),
        )
    };
    std::fs::read_dir(folder).unwrap().flatten().map(read).collect()
}
