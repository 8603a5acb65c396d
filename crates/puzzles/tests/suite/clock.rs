//! `std::time::Instant` panics in a browser, so the libraries that can run there must take theirs from `web-time`.

use std::fs;
use std::path::Path;

/// The files under `path` that name the clock of `std`, and how many files there are.
fn users_of_the_clock(path: &Path) -> (Vec<String>, usize) {
    if path.is_file() {
        let text = fs::read_to_string(path).unwrap();
        let names_clock = |rest: &str| rest.split([';', '(']).next().unwrap().contains("Instant");
        let is_user =
            text.split("std::").skip(1).any(|rest| rest.starts_with(['t', '{']) && names_clock(rest));
        return (is_user.then(|| path.display().to_string()).into_iter().collect(), 1);
    }
    let (users, files): (Vec<_>, Vec<_>) =
        fs::read_dir(path).unwrap().map(|entry| users_of_the_clock(&entry.unwrap().path())).unzip();
    (users.concat(), files.iter().sum())
}

#[test]
fn no_library_reads_the_clock_of_std() {
    for library in ["search-core", "judge-io", "jugs", "puzzles", "twisty"] {
        let (users, files) = users_of_the_clock(&Path::new("..").join(library).join("src"));
        assert!(users.is_empty() && files > 0, "{library}: {users:?}");
    }
}
