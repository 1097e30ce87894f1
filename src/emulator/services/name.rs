//! The parts of a resource's full name, and what follows from them.

use crate::emulator::json::last;

/// Every project has this number.
pub const PROJECT_NUMBER: &str = "123456789012";

#[derive(Clone, Copy)]
pub struct Name<'a> {
    pub full: &'a str,
    pub project: &'a str,
    pub location: &'a str,
    pub id: &'a str,
}

impl<'a> Name<'a> {
    pub fn of(full: &'a str) -> Self {
        let segment = |index| full.split('/').nth(index).unwrap_or_default();
        Self { full, project: segment(1), location: segment(3), id: last(full) }
    }

    pub fn parent(self) -> String {
        format!("projects/{}/locations/{}", self.project, self.location)
    }

    pub fn is_zonal(self) -> bool {
        self.location.matches('-').count() > 1
    }

    pub fn region(self) -> &'a str {
        self.location.rsplit_once('-').filter(|_| self.is_zonal()).map_or(self.location, |(region, _)| region)
    }

    pub fn zones_of_region(self) -> impl Iterator<Item = String> {
        let letters = if self.region() == "us-central1" { "abcf" } else { "abc" };
        letters.chars().map(move |letter| format!("{}-{letter}", self.region()))
    }

    pub fn is_zone_of_region(self, zone: &str) -> bool {
        zone.rsplit_once('-').is_some_and(|(region, _)| region == self.region())
    }

    /// A path, with this project's number in place of its ID.
    pub fn numbered(self, path: &str) -> String {
        path.replacen(&format!("projects/{}/", self.project), &format!("projects/{PROJECT_NUMBER}/"), 1)
    }

    pub fn network(self, id: &str) -> String {
        format!("projects/{}/global/networks/{id}", self.project)
    }

    pub fn subnetwork(self, id: &str) -> String {
        format!("projects/{}/regions/{}/subnetworks/{id}", self.project, self.region())
    }
}

pub fn default_account() -> String {
    format!("{PROJECT_NUMBER}-compute@developer.gserviceaccount.com")
}

/// OAuth scopes, from their short names with spaces between.
pub fn scopes(names: &str) -> Vec<String> {
    names.split(' ').map(|name| format!("https://www.googleapis.com/auth/{name}")).collect()
}

/// The numbers of a version such as `1.33.0-gke.799`, which compare as versions do.
pub fn version_order(version: &str) -> Vec<u64> {
    version.split(['.', '-']).filter_map(|part| part.parse().ok()).collect()
}
