//! The `binairo` and `gomoku` programs.

use std::io::{self, BufRead, ErrorKind, Write};
use std::process::ExitCode;

use crate::dialogue::Dialogue;
use crate::games::binairo::Binairo;
use crate::games::gomoku::Gomoku;
use crate::support::console::{decoded, read_line};

/// The `binairo` program: the course dialogue on standard input and output.
pub fn run_binairo() -> ExitCode {
    let help = "Fill the 6 x 6 board with zeros and ones: three of each in \
        every row and column, and never three alike side by side. A move is a \
        column, a row and a symbol, such as `3 1 1`.\n\n\
        Example:\n  printf 'r\\n1\\n3 1 1\\nq\\n' | binairo";
    run("binairo", help, &mut Binairo::new())
}

/// The `gomoku` program: the course dialogue on standard input and output.
pub fn run_gomoku() -> ExitCode {
    let help = "Two players take turns, and five in a line wins. A move is a \
        row and a column, such as `2 3`.\n\n\
        Example:\n  echo 5 5  1 1  2 1 | gomoku";
    run("gomoku", help, &mut Gomoku::new())
}

fn run(
    name: &'static str,
    help: &'static str,
    game: &mut dyn Dialogue,
) -> ExitCode {
    // The usual run has no arguments, and need not pay for parsing them.
    if std::env::args_os().len() > 1 {
        clap::Command::new(name)
            .version(env!("CARGO_PKG_VERSION"))
            .about("Plays the course's dialogue on standard input and output")
            .after_help(help)
            .max_term_width(80)
            .get_matches();
    }
    match converse(game, io::stdin().lock(), io::stdout().lock()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            let _ = writeln!(io::stderr(), "{name}: cannot go on: {error}");
            ExitCode::from(2)
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Plays the dialogue until it, the input or the reader of the output ends.
fn converse(
    dialogue: &mut dyn Dialogue,
    input: impl BufRead,
    mut output: impl Write,
) -> io::Result<()> {
    let mut print = |text: String| {
        output.write_all(text.as_bytes()).and_then(|()| output.flush())
    };
    print(dialogue.opening().text)?;
    let mut input = decoded(input)?;
    while let Some(line) = read_line(&mut input)? {
        let reply = dialogue.reply(&line);
        print(reply.text)?;
        if reply.ended {
            break;
        }
    }
    Ok(())
}
