use std::fs;
use std::path::{Path, PathBuf};

use super::*;
use crate::run::Status;

#[test]
fn lists_what_a_run_reads_and_not_what_it_writes_or_only_sees() {
    let files =
        [("a.c", "#include \"b.h\"\nint main() {}"), ("b.h", ""), ("a.out", "stale"), ("log", "old"), ("c.h", "")];
    let case = case("ls -l >log && cat log >/dev/null && gcc-12 a.c && ./a.out; kill -SEGV $$", &files);
    for pool in pools(View::Machine) {
        let (outcome, opened) = pool.run_traced(0, &case, None, RunOptions::default()).unwrap();
        let (own, others): (Vec<_>, Vec<_>) = opened.unwrap().read.into_iter().partition(|path| path.is_relative());
        assert_eq!((outcome.status, own), (Status::Signalled(libc::SIGSEGV), ["a.c", "b.h"].map(PathBuf::from).into()));
        assert!(others.iter().any(|path| path.ends_with("stdc-predef.h")));
    }
}

#[test]
fn a_mirror_has_the_users_files_and_takes_the_changes() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().join("src");
    fs::create_dir_all(root.join("sub")).unwrap();
    for name in ["up", "src/gone", "src/edited", "src/sub/listed"] {
        fs::write(folder.path().join(name), name).unwrap();
    }
    let case = case("cat ../up; rm gone; echo ! >>edited; cat edited; ls . sub | xargs", &[]);
    for pool in pools(View::Machine) {
        let (outcome, opened) = pool.run_traced(0, &case, Some(&root), RunOptions::default()).unwrap();
        assert_eq!(String::from_utf8(outcome.output).unwrap(), "upsrc/edited!\n.: edited sub sub: listed\n");
        let own: Vec<_> =
            opened.unwrap().read.iter().filter(|it| it.is_relative()).map(|it| Path::new("/").join(it)).collect();
        assert_eq!(own, [root.join("../up"), root.join("edited")]);
    }
    assert_eq!(["gone", "edited"].map(|name| fs::read_to_string(root.join(name)).unwrap()), ["src/gone", "src/edited"]);
}
