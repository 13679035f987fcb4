//! A game in a zip. Entries are read in place, never unpacked to disk, and the zip is read again when it changes.
//!
//! Grow wants an adventure's name in four places: the zip's name, its folder, its story file and that file's first line.
//! The zip's name wins: the story file is shown to the game under it, and the others follow at the next write.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use talefold_adventure::{names, normal_story};
use talefold_core::media::{Medium, has_ending};
use talefold_core::{decode, is_inside, names_within};
use talefold_engine::Files;
use talefold_engine::disk::{LARGEST_FILE, revision};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::disk::{Expected, replace_if};
use super::zip_file::{Zip, open_zip};

/// The engine takes no longer text, so there is no use in unpacking it.
const LARGEST_TEXT: u64 = 64 << 20;
/// How many folders may be wrapped round the game.
const DEEPEST_ROOT: usize = 20;

/// A path from the game's folder, and its new content or `None` to delete it.
pub(crate) type Change = (String, Option<Vec<u8>>);

pub(crate) struct Archive {
    pub(crate) path: PathBuf,
    index: Mutex<Arc<Index>>,
}

struct Index {
    revision: u64,
    zip: Zip,
    /// The name of each entry, in the zip's order, or `None` if it would lead outside the zip.
    names: Vec<Option<String>>,
    /// The game's folder inside the zip, with its `/`.
    root: String,
    /// By their paths from that folder.
    files: BTreeMap<String, Entry>,
    /// The story file, if the zip holds one adventure, and whether `talefold.toml` goes by its name.
    story: Option<(String, bool)>,
}

#[derive(Clone, Copy)]
struct Entry {
    number: usize,
    size: u64,
    checksum: u32,
}

fn unpack(zip: &mut Zip, entry: Entry, limit: u64) -> io::Result<Vec<u8>> {
    if entry.size > limit {
        return Err(io::Error::other(format!("it is over {} MB", limit >> 20)));
    }
    let mut content = Vec::new();
    zip.by_index(entry.number)?.take(entry.size + 1).read_to_end(&mut content)?;
    if content.len() as u64 == entry.size {
        Ok(content)
    } else {
        Err(io::Error::other("its size is not what the zip says"))
    }
}

impl Index {
    fn read(path: &Path) -> io::Result<Index> {
        let (revision, mut zip) = (revision(path), open_zip(path)?);
        let (mut names, mut files, mut room) = (Vec::new(), BTreeMap::new(), LARGEST_FILE);
        for number in 0..zip.len() {
            let entry = zip.by_index_raw(number)?;
            let too_large = || io::Error::other(format!("it unpacks to over {} MB", LARGEST_FILE >> 20));
            room = room.checked_sub(entry.size()).ok_or_else(too_large)?;
            // macOS writes names in UTF-8 without saying so.
            let name =
                str::from_utf8(entry.name_raw()).map(String::from).or_else(|_| entry.name().map(String::from))?;
            // Some Windows programs write `\` for `/`. Beside a `/` it is part of a scene's name.
            let name =
                if name.contains('/') { name.trim_start_matches("./").to_owned() } else { name.replace('\\', "/") };
            let is_macos_extra = name.starts_with("__MACOSX/") || name.ends_with(".DS_Store");
            if is_inside(&name) && !is_macos_extra {
                files.insert(name.clone(), Entry { number, size: entry.size(), checksum: entry.crc32() });
            }
            names.push(Some(name).filter(|name| is_inside(name.trim_end_matches('/'))));
        }
        let mut index = Index { revision, zip: zip.clone(), names, root: String::new(), files, story: None };
        // Zipping a folder puts everything inside it.
        while let Some(top) = index.files.keys().next().and_then(|name| Some(name[..=name.find('/')?].to_owned()))
            && index.root.matches('/').count() < DEEPEST_ROOT
            && index.files.keys().all(|name| name.starts_with(&top))
        {
            index.descend(&top);
        }
        index.find_story(path, &mut zip);
        Ok(index)
    }

    fn descend(&mut self, folder: &str) {
        self.root += folder;
        let inside = |(name, entry): (String, Entry)| Some((name.strip_prefix(folder)?.to_owned(), entry));
        self.files = std::mem::take(&mut self.files).into_iter().filter_map(inside).collect();
    }

    fn find_story(&mut self, path: &Path, zip: &mut Zip) {
        let name = name_of(path);
        let stories: Vec<&String> = self.files.keys().filter(|file| names::adventure_of(file).is_some()).collect();
        let namesake = stories.iter().find(|file| name.is_some() && names::adventure_of(file) == name);
        let Some(story) = namesake.or(stories.first().filter(|_| stories.len() == 1)).map(|story| (*story).clone())
        else {
            return;
        };
        let is_namesake = namesake.is_some();
        let (folder, file) = story.split_at(story.rfind('/').map_or(0, |at| at + 1));
        let settings = self.files.iter().find(|(own, _)| own.eq_ignore_ascii_case("talefold.toml"));
        let settings = settings.and_then(|(_, entry)| decode(unpack(zip, *entry, LARGEST_TEXT).ok()?).ok());
        let has_other_start = match &settings {
            Some(settings) if settings.lines().any(|line| line.trim_start().starts_with("start")) => {
                !settings.contains(file)
            }
            _ if is_namesake => self.files.keys().any(|own| own.eq_ignore_ascii_case("main.story")),
            _ => self.files.keys().any(|own| !own.contains('/') && has_ending(own, "story")),
        };
        if has_other_start || (settings.is_some() && !folder.is_empty()) {
            return;
        }
        self.descend(folder);
        let is_pinned = settings.is_some_and(|settings| settings.contains(file));
        let shown = name.filter(|_| !is_pinned).map_or_else(|| file.to_owned(), names::story_file);
        let entry = self.files.remove(file);
        self.files.extend(entry.map(|entry| (shown.clone(), entry)));
        self.story = Some((shown, is_pinned));
    }
}

/// The adventure's name that a zip's own gives.
pub(crate) fn name_of(zip: &Path) -> Option<&str> {
    zip.file_stem()?
        .to_str()
        .filter(|name| !name.starts_with('.') && !name.contains(|mark: char| mark.is_control() || mark == '\\'))
}

impl Archive {
    /// Says whether it was made. Packing takes a while, in which another program may write the zip.
    pub(super) fn change(&self, changes: &[Change], is_expected: Expected) -> io::Result<bool> {
        let seen = revision(&self.path);
        let is_untouched = || revision(&self.path) == seen;
        if !is_expected() || !replace_if(&self.path, &self.repacked(name_of(&self.path), changes)?, &is_untouched)? {
            return Ok(false);
        }
        // Two writes within one tick of the disk's clock can leave the same size and time, and so the same revision.
        let index = Index::read(&self.path)?;
        *self.index.lock().unwrap_or_else(PoisonError::into_inner) = Arc::new(index);
        Ok(true)
    }

    pub(crate) fn open(path: &Path) -> io::Result<Archive> {
        Ok(Archive { path: path.to_owned(), index: Mutex::new(Index::read(path)?.into()) })
    }

    fn index(&self) -> io::Result<Arc<Index>> {
        let mut index = self.index.lock().unwrap_or_else(PoisonError::into_inner);
        if index.revision != revision(&self.path) {
            *index = Index::read(&self.path)?.into();
        }
        Ok(index.clone())
    }

    fn entry(&self, path: &str) -> io::Result<Entry> {
        self.index()?.files.get(path).copied().ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    pub(crate) fn can_be_read(&self) -> bool {
        self.index().is_ok()
    }

    pub(crate) fn is_adventure(&self) -> bool {
        self.index().is_ok_and(|index| index.story.is_some())
    }

    pub(super) fn is_export(&self) -> bool {
        let is_source = |name: &String| has_ending(name, "story") || name.ends_with("talefold.toml");
        self.index().is_ok_and(|index| {
            index.story.is_none() && index.files.contains_key("index.html") && !index.files.keys().any(is_source)
        })
    }

    /// The zip with these changes, as the adventure called `name` if it is one. All that it held besides is kept.
    pub(crate) fn repacked(&self, name: Option<&str>, changes: &[Change]) -> io::Result<Vec<u8>> {
        let index = self.index()?;
        let mut old = index.zip.clone();
        let mut changes: BTreeMap<String, Option<Vec<u8>>> = changes.iter().cloned().collect();
        let mut root = index.root.clone();
        if let Some(((story, is_pinned), name)) = index.story.as_ref().zip(name) {
            let content = changes.insert(story.clone(), None).flatten().map_or_else(|| self.read(story), Ok)?;
            let content = normal_story(content.clone(), name).map_or(content, String::into_bytes);
            changes.insert(if *is_pinned { story.clone() } else { names::story_file(name) }, Some(content));
            root = format!("{name}/");
        }
        let replaced: Vec<usize> = changes.keys().filter_map(|path| Some(index.files.get(path)?.number)).collect();
        let mut new = start_zip(&root)?;
        for (number, name) in index.names.iter().enumerate().filter(|(number, _)| !replaced.contains(number)) {
            let Some(name) = name.as_deref().filter(|name| *name != index.root && *name != root) else { continue };
            let name = name.strip_prefix(&index.root).map_or_else(|| name.to_owned(), |path| format!("{root}{path}"));
            new.raw_copy_file_rename(old.by_index_raw(number)?, name)?;
        }
        new.set_raw_comment(old.comment().into())?;
        finish_zip(new, &root, changes)
    }
}

/// A new zip, with everything in a folder called `name`.
pub(crate) fn packed(name: &str, files: Vec<Change>) -> io::Result<Vec<u8>> {
    let root = format!("{name}/");
    finish_zip(start_zip(&root)?, &root, files)
}

fn start_zip(root: &str) -> io::Result<ZipWriter<Cursor<Vec<u8>>>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    if !root.is_empty() {
        zip.add_directory(root, SimpleFileOptions::default())?;
    }
    Ok(zip)
}

fn finish_zip(
    mut zip: ZipWriter<Cursor<Vec<u8>>>,
    root: &str,
    files: impl IntoIterator<Item = Change>,
) -> io::Result<Vec<u8>> {
    for (path, content) in files.into_iter().filter_map(|(path, content)| Some((path, content?))) {
        zip.start_file(format!("{root}{path}"), SimpleFileOptions::default())?;
        zip.write_all(&content)?;
    }
    let mut packed = zip.finish()?;
    // A zip that is too large to open again must not take the place of one that opens.
    packed.rewind()?;
    let unpacked = ZipArchive::new(&mut packed)?.decompressed_size().unwrap_or(0);
    if unpacked.max(packed.get_ref().len() as u128) > u128::from(LARGEST_FILE) {
        return Err(io::Error::other(format!("it would hold over {} MB", LARGEST_FILE >> 20)));
    }
    Ok(packed.into_inner())
}

impl Files for Archive {
    fn list(&self, folder: &str) -> Vec<String> {
        self.index().map(|index| names_within(&index.files, folder)).unwrap_or_default()
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let limit = if Medium::of(path).is_some() { LARGEST_FILE } else { LARGEST_TEXT };
        unpack(&mut self.index()?.zip.clone(), self.entry(path)?, limit)
    }

    fn name(&self) -> Option<&str> {
        name_of(&self.path)
    }

    fn is_hollow(&self, path: &str) -> bool {
        self.entry(path).is_ok_and(|entry| entry.size == 0)
    }

    fn revision(&self, path: &str) -> u64 {
        self.entry(path).map_or(0, |entry| entry.size << 32 | u64::from(entry.checksum))
    }
}
