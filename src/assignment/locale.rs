//! The language that feedback is written in, and a teacher's own words for it.

use std::fmt;
use std::str::FromStr;

use fluent_bundle::FluentResource;
use serde::{Deserialize, Serialize};
use unic_langid::LanguageIdentifier;

use super::folder::{Entry, Folder};
use super::{AssignmentError, ExerciseName};
use crate::support::digest::lasting_digest;
use crate::support::text::{decode, quote};

/// In an assignment's folder.
pub const LANGUAGES: &str = "languages";
const TITLE: &str = "criterion-";
const BUILT_IN: [&str; 2] = ["en", "fi"];

/// A language's code, such as `fi`.
#[derive(
    Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize,
)]
#[serde(try_from = "String")]
pub struct Locale(String);

/// The files in `languages`, which correct or add to the built-in words.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Translations(Vec<Translation>);

#[derive(Clone, Serialize, Deserialize)]
pub struct Translation {
    pub locale: Locale,
    /// In the Fluent syntax.
    pub text: String,
}

impl Locale {
    pub fn code(&self) -> &str {
        &self.0
    }
}

impl Default for Locale {
    fn default() -> Locale {
        Locale("en".into())
    }
}

impl FromStr for Locale {
    type Err = String;

    /// A roster may hold what students chose in a form.
    fn from_str(text: &str) -> Result<Locale, String> {
        let lower = text.trim().to_lowercase();
        let code = match &lower[..] {
            "english" | "englanti" | "englanniksi" | "eng" => "en",
            "finnish" | "suomi" | "suomeksi" | "fin" => "fi",
            other => other.split(['-', '_']).next().unwrap_or_default(),
        };
        match code.len() <= 3 && code.parse::<LanguageIdentifier>().is_ok() {
            true => Ok(Locale(code.into())),
            false => Err(format!(
                "{} is not a language's code. Write `en` or `fi`, for example",
                quote(text)
            )),
        }
    }
}

impl TryFrom<String> for Locale {
    type Error = String;

    fn try_from(text: String) -> Result<Locale, String> {
        text.parse()
    }
}

impl fmt::Display for Locale {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl Translations {
    pub(super) fn read(
        folder: &Folder,
    ) -> Result<Translations, AssignmentError> {
        let entries = folder.files_in(LANGUAGES)?;
        let own = entries.iter().filter(|it| it.name().ends_with(".ftl"));
        own.map(Translation::read).collect::<Result<_, _>>().map(Translations)
    }

    /// Two exercises may each have a title for a criterion of one id.
    pub(super) fn of_exercise(&self, name: &ExerciseName) -> Translations {
        let own = format!("\n{}", title_id(&name.qualify("")));
        let renamed = |Translation { locale, text }: &Translation| {
            let text = format!("\n{text}").replace(&format!("\n{TITLE}"), &own);
            Translation { locale: locale.clone(), text: text[1..].to_owned() }
        };
        Translations(self.0.iter().map(renamed).collect())
    }

    pub fn all(&self) -> &[Translation] {
        &self.0
    }

    /// Refuses a language that there are no words for.
    pub fn require(&self, locale: &Locale) -> Result<(), AssignmentError> {
        let is_own = self.0.iter().any(|it| it.locale == *locale);
        match is_own || BUILT_IN.contains(&locale.code()) {
            true => Ok(()),
            false => Err(AssignmentError::NoWords(locale.clone())),
        }
    }
}

impl FromIterator<Translations> for Translations {
    fn from_iter<I: IntoIterator<Item = Translations>>(all: I) -> Self {
        Translations(all.into_iter().flat_map(|own| own.0).collect())
    }
}

/// The entry in which a teacher gives a criterion a title. An exercise's name
/// may have letters that an entry's may not.
pub fn title_id(criterion: &str) -> String {
    match criterion.split_once('/') {
        Some((exercise, id)) => {
            format!("{TITLE}{}-{id}", lasting_digest(exercise))
        }
        None => format!("{TITLE}{criterion}"),
    }
}

impl Translation {
    fn read(entry: &Entry) -> Result<Translation, AssignmentError> {
        let text = decode(&entry.bytes);
        let malformed =
            |at, problem| AssignmentError::at(&entry.path, &text, at, problem);
        let locale =
            (entry.name().trim_end_matches(".ftl").parse()).map_err(|why| {
                malformed(0, format!("{why}, as the file's name"))
            })?;
        if let Err((_, errors)) = FluentResource::try_new(text.clone()) {
            let problem = format!(
                "{}. Write `id = words`, and indent any further lines",
                errors[0].kind
            );
            return Err(malformed(errors[0].pos.start, problem));
        }
        Ok(Translation { locale, text })
    }
}

#[test]
fn a_language_is_known_by_its_code_or_its_name() {
    for text in ["fi", " FI", "fi-FI", "fi_FI.UTF-8", "Suomi", "Finnish"] {
        assert_eq!(text.parse::<Locale>().unwrap().code(), "fi");
    }
    for text in ["", "Swedish", "../fi", "f1"] {
        assert!(text.parse::<Locale>().is_err(), "{text}");
    }
}
