//! A report's files, in memory.

/// Each file's path under the folder, and its text.
#[derive(Default)]
pub struct Folder(pub Vec<(String, String)>);

impl Folder {
    pub fn add(&mut self, file: &str, text: String) {
        self.0.push((file.to_owned(), text));
    }

    /// Adds the files of another folder, with `prefix` before each path.
    pub fn include(&mut self, prefix: &str, other: &Self) {
        self.0.extend(other.0.iter().map(|(file, text)| (format!("{prefix}{file}"), text.clone())));
    }
}
