//! The default check of a built program, against one g++ build.

use anyhow::Result;

use super::{Bench, Contender, expect, target};

pub fn run(bench: &Bench) -> Result<()> {
    println!("\nThe default check of a program that is already built");
    let check = |name, game: &'static str, kind| -> Result<Contender> {
        let program = bench.build_example(game, kind)?;
        let status = i32::from(kind == "faulty");
        Ok(Contender::new(name, move || {
            let mut command = bench.gridjudge();
            expect(
                status,
                command.args(["check", game, "--jobs", "2"]).arg(&program),
            )
        }))
    };
    let [build, binairo, gomoku, faulty_binairo, faulty_gomoku] =
        bench.race([
            Contender::new("g++ build of the Binairo example", || {
                bench.build_example("binairo", "correct").map(drop)
            }),
            check("correct Binairo", "binairo", "correct")?,
            check("correct Gomoku", "gomoku", "correct")?,
            check("faulty Binairo", "binairo", "faulty")?,
            check("faulty Gomoku", "gomoku", "faulty")?,
        ])?;
    target("slower correct one / build", binairo.max(gomoku) / build, 0.35);
    target(
        "slower faulty one / build",
        faulty_binairo.max(faulty_gomoku) / build,
        3.0,
    );
    Ok(())
}
