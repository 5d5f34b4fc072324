//! The one way in which users' files are written.

use std::fs;
use std::path::{Path, PathBuf};

use monster_hunt::store::{UserFile, WriteError};
use tempfile::TempDir;

fn holding(text: &str) -> (TempDir, PathBuf, UserFile) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("mine.ron");
    fs::write(&path, text).unwrap();
    let (file, _) = UserFile::read(&path, 100).unwrap();
    (folder, path, file)
}

fn text(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

#[test]
fn a_file_that_someone_else_has_changed_is_neither_replaced_nor_removed() {
    for theirs in ["two", "one more", "on"] {
        let (folder, path, mut file) = holding("one");
        fs::write(&path, theirs).unwrap();
        assert!(matches!(file.write_keeping_copy("ours"), Err(WriteError::Changed(_))));
        assert!(matches!(file.remove(), Err(WriteError::Changed(_))));
        assert!(matches!(UserFile::new(&path).write("ours"), Err(WriteError::Changed(_))));
        assert_eq!((&*text(&path), fs::read_dir(&folder).unwrap().count()), (theirs, 1));
        UserFile::replacing(&path).write("ours").unwrap();
        assert_eq!(text(&path), "ours");
    }
}

#[test]
fn our_own_writes_and_a_deleted_file_are_no_change() {
    let (_folder, path, mut file) = holding("one");
    file.write("two").unwrap();
    file.write_keeping_copy("three").unwrap();
    assert_eq!(text(&path.with_extension("ron.bak")), "two");
    fs::remove_file(&path).unwrap();
    file.write("four").unwrap();
    file.remove().unwrap();
    assert!(!path.exists());
}

#[test]
fn a_file_keeps_its_line_endings_and_its_byte_order_mark() {
    let (_folder, path, mut file) = holding("\u{feff}one\r\ntwo\r\n");
    file.write("one\nthree\n").unwrap();
    file.write("one\nfour\n").unwrap();
    assert_eq!(text(&path), "\u{feff}one\r\nfour\r\n");
}

#[cfg(unix)]
#[test]
fn a_file_and_its_earlier_copy_keep_the_mode() {
    use std::os::unix::fs::PermissionsExt;
    let mode_of = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    for mode in [0o600, 0o666, 0o750] {
        let (_folder, path, mut file) = holding("one");
        fs::set_permissions(&path, fs::Permissions::from_mode(mode)).unwrap();
        file.write_keeping_copy("two").unwrap();
        assert_eq!([mode_of(&path), mode_of(&path.with_extension("ron.bak"))], [mode; 2]);

        let draft = path.with_extension("draft");
        UserFile::new(&draft).private().write("three").unwrap();
        assert_eq!(mode_of(&draft), 0o600);
    }
}

#[cfg(unix)]
#[test]
fn links_are_kept_even_before_their_target_exists() {
    use std::os::unix::fs::symlink;
    let folder = TempDir::new().unwrap();
    let at = |name| folder.path().join(name);
    fs::create_dir(at("far")).unwrap();
    symlink("far/second", at("first")).unwrap();
    symlink("real.ron", at("far/second")).unwrap();
    let mut file = UserFile::new(at("first"));
    for words in ["one", "two"] {
        file.write_keeping_copy(words).unwrap();
        assert!(at("first").is_symlink() && at("far/second").is_symlink());
        assert_eq!(text(&at("far/real.ron")), words);
    }

    symlink("loop", at("loop")).unwrap();
    assert!(matches!(UserFile::replacing(at("loop")).write("x"), Err(WriteError::Failed { .. })));
    assert!(at("loop").is_symlink());
}
