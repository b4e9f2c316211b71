//! Evidence for `one-language`: Finnish beside English, in comments or names.

use super::{Authorship, Code, Evidence, Offence};
use crate::solution::Node;
use crate::support::message::Message;

const ENGLISH: &str = "the and of to is if for with that this are not returns \
    checks prints board row column print check add count fill empty size input \
    value game";
/// Whole words, since some are also the start of an English one.
const FINNISH_WORDS: &str = "ja ei jos tai onko ovat kun niin joka muuten luku";
const FINNISH_STEMS: &str = "lauta laud peli rivi sarak tulost tarkist palaut \
    lisaa ruutu ruudu merkki syote maara tyhj arvo koko siemen alust funktio";
const EXAMPLES: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
enum Language {
    English,
    Finnish,
}

pub fn mixed(code: &Code, authorship: &Authorship) -> Vec<Evidence> {
    // A header's labels and names say nothing about the comments' language.
    let comments = code.comments().filter(|it| {
        !it.text().contains('@') && authorship.is_own_comment(*it)
    });
    let names = code
        .declared()
        .filter(|it| authorship.is_own_name(it))
        .map(|it| it.name);
    [minority(true, comments.collect()), minority(false, names.collect())]
        .concat()
}

/// A few of those that are in the less used language.
fn minority(is_comment: bool, nodes: Vec<Node>) -> Vec<Evidence> {
    let [mut fewer, mut more] =
        [Language::English, Language::Finnish].map(|language| {
            let nodes = nodes
                .iter()
                .filter(|it| language_of(it.text()) == Some(language));
            (language, nodes.collect::<Vec<_>>())
        });
    if fewer.1.len() > more.1.len() {
        std::mem::swap(&mut fewer, &mut more);
    }
    let message = Message::from(Offence::MixedLanguages {
        is_comment,
        rare: name(fewer.0),
        fewer: fewer.1.len(),
        usual: name(more.0),
        more: more.1.len(),
    });
    fewer
        .1
        .iter()
        .take(EXAMPLES)
        .map(|&&it| Evidence::about(it, message.clone()))
        .collect()
}

fn name(language: Language) -> Message {
    match language {
        Language::English => Offence::English.into(),
        Language::Finnish => Offence::Finnish.into(),
    }
}

fn language_of(text: &str) -> Option<Language> {
    let text = text.to_lowercase();
    let (mut english, mut finnish) = (0, 0);
    for word in text.split(|letter: char| !letter.is_alphabetic()) {
        let is_in = |list: &str| list.split(' ').any(|it| it == word);
        let has_stem = FINNISH_STEMS.split(' ').any(|it| word.starts_with(it));
        english += usize::from(is_in(ENGLISH));
        finnish += usize::from(
            is_in(FINNISH_WORDS) || has_stem || word.contains(['ä', 'ö']),
        );
    }
    (english != finnish).then_some(if english > finnish {
        Language::English
    } else {
        Language::Finnish
    })
}
