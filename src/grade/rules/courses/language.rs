//! Evidence for `one-language`: Finnish beside English, in comments or names.

use super::{Authorship, Code, Evidence, Offence};
use crate::language::Node;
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
    let comments = code.comments().filter(|comment| {
        !comment.text().contains('@') && authorship.is_own_comment(*comment)
    });
    let names = code
        .declared()
        .filter(|declared| authorship.is_own_name(declared))
        .map(|declared| declared.name);
    [minority(true, comments.collect()), minority(false, names.collect())]
        .concat()
}

/// A few of those that are in the less used language.
fn minority(is_comment: bool, nodes: Vec<Node>) -> Vec<Evidence> {
    let written_in = |language| -> Vec<&Node> {
        let is_in = |node: &&Node| language_of(node.text()) == Some(language);
        nodes.iter().filter(is_in).collect()
    };
    let mut languages = [
        (Offence::English, written_in(Language::English)),
        (Offence::Finnish, written_in(Language::Finnish)),
    ];
    languages.sort_by_key(|(_, nodes)| nodes.len());
    let [(rare, fewer), (usual, more)] = languages;
    let message = Message::from(Offence::MixedLanguages {
        is_comment,
        rare: rare.into(),
        fewer: fewer.len(),
        usual: usual.into(),
        more: more.len(),
    });
    let examples = fewer.into_iter().take(EXAMPLES);
    examples.map(|&node| Evidence::about(node, message.clone())).collect()
}

fn language_of(text: &str) -> Option<Language> {
    let text = text.to_lowercase();
    let (mut english, mut finnish) = (0, 0);
    for word in text.split(|letter: char| !letter.is_alphabetic()) {
        let is_in = |list: &str| list.split(' ').any(|known| known == word);
        let has_stem =
            FINNISH_STEMS.split(' ').any(|stem| word.starts_with(stem));
        english += usize::from(is_in(ENGLISH));
        finnish += usize::from(
            is_in(FINNISH_WORDS) || has_stem || word.contains(['ä', 'ö']),
        );
    }
    let language =
        if english > finnish { Language::English } else { Language::Finnish };
    (english != finnish).then_some(language)
}
