//! What a path really names: a file that may be replaced, or a stream.

use std::path::{Component, Path, PathBuf, absolute};
use std::{fs, io, iter};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// Whether the path is `-`, which stands for standard input or output.
pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The path, and then each that its links lead to.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS)
}

/// The number of the open stream that a path such as `/dev/stdout` or `/dev/fd/3` names.
fn descriptor(path: &Path) -> Option<u32> {
    let descriptors = fs::canonicalize("/dev/fd").ok()?;
    let is_descriptor = |link: &PathBuf| link.parent().is_some_and(|folder| resolved(folder) == descriptors);
    links(path).find(is_descriptor)?.file_name()?.to_str()?.parse().ok()
}

/// Whether writing to the path writes to standard output.
pub fn is_stdout(path: &Path) -> bool {
    is_dash(path) || descriptor(path) == Some(1)
}

/// The one absolute name of a path, with no links and no `..`. It need not exist yet.
fn resolved(path: &Path) -> PathBuf {
    let target = links(path).last().and_then(|target| absolute(target).ok()).unwrap_or_default();
    target.components().fold(PathBuf::new(), |mut so_far, part| {
        if part == Component::ParentDir {
            so_far.pop();
        } else {
            so_far.push(part);
        }
        fs::canonicalize(&so_far).unwrap_or(so_far)
    })
}

/// The file that writing to `path` replaces. None for what is written in place: `-`, an open stream, a device or a pipe.
pub fn replaceable(path: &Path) -> Option<PathBuf> {
    let is_special = fs::metadata(path).is_ok_and(|found| !found.is_file());
    (!is_dash(path) && !is_special && descriptor(path).is_none()).then(|| resolved(path))
}

/// Whether writing to one path would replace the other.
pub fn is_same(one: &Path, other: &Path) -> bool {
    replaceable(one).is_some_and(|file| Some(file) == replaceable(other))
}

/// The folder that holds a file, made if need be.
pub fn make_folder(file: &Path) -> io::Result<&Path> {
    let folder = file.parent().unwrap_or(file);
    fs::create_dir_all(folder).map(|()| folder)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use std::os::unix::fs::symlink;

    #[test]
    fn one_file_is_known_by_all_its_names_before_it_exists() {
        let desk = tempfile::tempdir().unwrap();
        let path = |name: &str| desk.path().join(name);
        fs::create_dir_all(path("out/deep")).unwrap();
        symlink("out/deep", path("shortcut")).unwrap();
        symlink("out/x", path("dangling")).unwrap();
        for name in ["out/x", "out/./x", "out/unmade/../x", "shortcut/../x", "dangling"] {
            assert!(is_same(&path(name), &path("out/x")), "{name}");
        }
        for name in ["x", "out/../x", "outer/x"] {
            assert!(!is_same(&path(name), &path("out/x")), "{name}");
        }
    }

    #[test]
    fn a_stream_is_never_a_file_to_replace() {
        for name in ["-", "/dev/stdout", "/dev/fd/1", "/dev/stderr", "/dev/null"] {
            assert_eq!(replaceable(Path::new(name)), None, "{name}");
            assert_eq!(is_stdout(Path::new(name)), !["/dev/stderr", "/dev/null"].contains(&name), "{name}");
        }
        assert!(replaceable(Path::new("./-")).is_some());
    }
}
