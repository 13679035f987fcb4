//! The one door through which a game's files come in.

use std::collections::BTreeMap;
use std::io;

/// Where a game's files are kept: a folder, a zip, memory.
///
/// Paths are relative to the game, are joined by `/`, and hold no `.` or `..` steps. The game's own folder is `""`.
pub trait Files {
    /// The names of the files and folders directly inside `folder`; none if there is no such folder.
    fn list(&self, folder: &str) -> Vec<String>;

    /// The content of a file.
    fn read(&self, path: &str) -> io::Result<Vec<u8>>;

    /// The name of the game's folder, if it has one. It titles a game that gives no title and starts at `main`.
    fn name(&self) -> Option<&str> {
        None
    }
}

/// Files held in memory. Collect one from pairs of path and content.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(BTreeMap<String, Vec<u8>>);

impl<Path: Into<String>, Content: Into<Vec<u8>>> FromIterator<(Path, Content)> for MemoryFiles {
    fn from_iter<I: IntoIterator<Item = (Path, Content)>>(pairs: I) -> Self {
        let mut files = BTreeMap::new();
        for (path, content) in pairs {
            files.insert(path.into(), content.into());
        }
        MemoryFiles(files)
    }
}

impl Files for MemoryFiles {
    fn list(&self, folder: &str) -> Vec<String> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let inside = self.0.range(prefix.clone()..).map_while(|(path, _)| path.strip_prefix(&prefix));
        let mut names: Vec<String> = inside.filter_map(|rest| rest.split('/').next()).map(String::from).collect();
        names.dedup();
        names
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.0.get(path).cloned().ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}
