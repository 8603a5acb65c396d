//! The manual's terminal examples and links, and what a package needs beside its code. The crate in `docs` tests the manual's Rust.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn entries(folder: &str) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(root().join(folder)).unwrap().map(|entry| entry.unwrap().path())
}

/// Each Markdown file, with its text.
fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let paths = ["", "crates", "docs"]
        .into_iter()
        .flat_map(entries)
        .filter(|path| path.extension() == Some("md".as_ref()));
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
}

#[test]
fn terminal_examples_print_what_the_manual_shows() {
    let programs = Path::new(env!("CARGO_BIN_EXE_shortest")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), env::var("PATH").unwrap());
    let mut count = 0;
    for (page, text) in pages() {
        let blocks = text.split("```console").skip(1).map(|rest| rest.split_once("\n```").unwrap().0);
        // The table of `compare` has times, so a test of its own checks its counts.
        for block in blocks.filter(|block| !block.contains("shortest compare")) {
            let folder = tempfile::tempdir().unwrap();
            for example in block.split("\n$ ").skip(1) {
                let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
                // An example shows with `cat` what a file must hold.
                if let Some(file) = command.strip_prefix("cat ") {
                    fs::write(folder.path().join(file), shown).unwrap();
                }
                let script = format!("exec 2>&1; {}", command.replace("cargo run -q --release -p ", ""));
                let ran =
                    Command::new("sh").args(["-c", &script]).env("PATH", &path).current_dir(&folder).output();
                let printed = String::from_utf8(ran.unwrap().stdout).unwrap();
                assert_eq!(printed.trim_end(), shown, "{}: {command}", page.display());
                count += 1;
            }
        }
    }
    assert!(count > 10);
}

#[test]
fn every_link_leads_to_a_file_or_a_heading() {
    // The name by which a link reaches a heading, as GitHub makes it.
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
    };
    for (page, text) in pages() {
        let prose: String = text.split("```").step_by(2).collect();
        let links = prose.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading =
                |text: String| text.lines().any(|line| line.starts_with('#') && anchor(line) == heading);
            let is_there = if heading.is_empty() {
                target.exists()
            } else {
                fs::read_to_string(target).is_ok_and(has_heading)
            };
            assert!(is_there, "{}: {link}", page.display());
        }
    }
}

#[test]
fn each_package_has_the_licence_and_a_readme_without_links_to_files_that_it_lacks() {
    let licence = fs::read(root().join("LICENSE")).unwrap();
    for folder in entries("crates").filter(|path| path.is_dir()) {
        assert_eq!(fs::read(folder.join("LICENSE")).ok().as_ref(), Some(&licence), "{}", folder.display());
    }
    assert!(!fs::read_to_string(env!("CARGO_PKG_README")).unwrap().contains("]("));
}
