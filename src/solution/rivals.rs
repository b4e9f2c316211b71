//! The files that were passed over in choosing a solution. Choosing goes by
//! names, so if the choice fails, the student may have meant one of these.

use crate::assignment::Assignment;
use crate::language::{Language, Nearness, Rival, Solution, top_of};
use crate::upload::names::{fits_name, is_aside, is_test};
use crate::upload::{SourceFile, Upload};

/// The likeliest first.
pub fn of(
    solution: &Solution,
    upload: &Upload,
    assignment: &Assignment,
) -> Vec<Rival> {
    if upload.chosen.is_some() && !upload.is_chosen_by_name {
        return Vec::new();
    }
    let (language, used) = (solution.language, solution.own_files());
    let is_known = |file: &SourceFile| {
        let mut known = used.iter().copied().chain(&assignment.starter);
        let mut provided = assignment.provided.iter();
        known.any(|other| other.text == file.text)
            || provided.any(|given| fits_name(file.name(), given.name()))
    };
    let (chosen, others): (Vec<&SourceFile>, Vec<_>) = (upload.files.iter())
        .filter(|file| file.path.starts_with(&solution.folder))
        .partition(|file| used.iter().any(|own| own.text == file.text));
    let is_version = |file: &SourceFile| {
        let is_of = |own: &&SourceFile| {
            own.folder() == file.folder() && fits_name(file.name(), own.name())
        };
        others.contains(&file) && chosen.iter().any(is_of)
    };
    let has_own_main = assignment.task().needs_main
        && !assignment.provided.iter().any(|file| is_program(file, language));
    let nearness = |file: &SourceFile| {
        let is_beside = top_of(file.folder()) == solution.folder
            || chosen.iter().any(|own| own.folder() == file.folder());
        if is_version(file) {
            Some(Nearness::Version)
        } else if upload.is_chosen_by_name {
            // The other programs are the sheet's other exercises.
            None
        } else if defines_the_same(file, solution, assignment) {
            Some(Nearness::Beside)
        } else if !has_own_main || is_no_solution(file, solution) {
            None
        } else if is_beside {
            is_program(file, language).then_some(Nearness::Beside)
        } else {
            let is_one = !is_surely_its_folder(solution, assignment)
                && is_program(file, language);
            is_one.then_some(Nearness::Elsewhere)
        }
    };
    let rival = |file: &SourceFile| {
        Some(Rival { path: file.path.clone(), nearness: nearness(file)? })
    };
    let unknown = upload.files.iter().filter(|file| !is_known(file));
    let mut rivals: Vec<Rival> = unknown.filter_map(rival).collect();
    rivals.sort_by_key(|rival| rival.nearness);
    rivals
}

/// Whether its path says that it is a test, a template or an old attempt.
fn is_no_solution(file: &SourceFile, solution: &Solution) -> bool {
    let inside = file.path.strip_prefix(&solution.folder).unwrap_or(&file.path);
    is_test(inside) || is_aside(&inside[..inside.len() - file.name().len()])
}

/// In a course's repository, every exercise has a program.
fn is_surely_its_folder(solution: &Solution, assignment: &Assignment) -> bool {
    let config = &assignment.config;
    config.submission.files.len() > 1
        || solution.folder.to_lowercase().contains(&config.name.to_lowercase())
}

/// Whether the file is in the language, and can start a program.
fn is_program(file: &SourceFile, language: &dyn Language) -> bool {
    language.has_file(&file.path) && language.is_program(file)
}

/// Whether it has its own version of a function that the tests call.
fn defines_the_same(
    file: &SourceFile,
    solution: &Solution,
    assignment: &Assignment,
) -> bool {
    let is_candidate = !assignment.task().needs_main
        && file.path.starts_with(&solution.folder)
        && solution.language.has_file(&file.path)
        && !solution.spares.iter().any(|spare| file.path.ends_with(spare))
        && !is_no_solution(file, solution);
    let interface = assignment.interface.as_ref().filter(|_| is_candidate);
    interface.is_some_and(|interface| {
        let names = interface.names_in(file);
        solution
            .own_files()
            .iter()
            .any(|own| !interface.names_in(own).is_disjoint(&names))
    })
}
