//! What a grading platform needs for a language.

#[derive(Default)]
pub struct Installation {
    /// On Debian and Ubuntu.
    pub packages: Vec<&'static str>,
    /// On Fedora.
    pub fedora_packages: Vec<&'static str>,
    /// Tools that must be of the teacher's own release.
    pub releases: Vec<Release>,
}

#[derive(serde::Serialize)]
pub struct Release {
    /// With its number, as students know it.
    pub name: String,
    /// Of the files that need it.
    pub ending: &'static str,
    /// On Debian and Ubuntu, if they have this release.
    pub package: String,
    /// Lines for the shell that install it on any of those.
    pub script: String,
    /// A step of a job in GitHub Actions that does the same.
    pub github_step: String,
}

impl FromIterator<Installation> for Installation {
    fn from_iter<I: IntoIterator<Item = Installation>>(parts: I) -> Self {
        let mut all = Installation::default();
        for part in parts {
            all.packages.extend(part.packages);
            all.fedora_packages.extend(part.fedora_packages);
            all.releases.extend(part.releases);
        }
        all
    }
}
