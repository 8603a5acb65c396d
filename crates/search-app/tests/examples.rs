//! A stranger's program has every command. `cargo test` builds the examples before this runs.

use std::io::Write;
use std::process::{Command, Stdio};
use std::{env, fs};

fn decant(args: &[&str], input: &str) -> String {
    example("decant", args, input)
}

/// Standard output and standard error together.
fn example(name: &str, args: &[&str], input: &str) -> String {
    let program = env::current_exe().unwrap().with_file_name(format!("../examples/{name}"));
    let mut command = Command::new(program);
    let mut child = command
        .args(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // The help reads no input, and may have ended already.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn it_solves_verifies_compares_and_explores() {
    let answer = decant(&[], "8 5 3 4");
    assert!(answer.starts_with("6\npour 1 into 2\n"), "{answer}");
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, answer).unwrap();
    assert_eq!(decant(&["verify", "-", file.path().to_str().unwrap()], "8 5 3 4"), "1 of 1 right\n");
    assert!(decant(&["--format", "steps"], "target,A,B,C\n4,8,5,3").contains("start          [8, 0, 0]"));
    assert!(decant(&["compare"], "8 5 3 4").contains("every engine finished: 1 of 1"));
    assert!(decant(&["explore"], "8 5 3 4").contains("states: 16"));
}

#[test]
fn it_speaks_under_its_own_name() {
    let help = decant(&["--help"], "");
    assert!(
        help.starts_with("Measures out water")
            && help.contains("Usage: decant")
            && help.contains("A B C target")
    );
    assert!(!help.contains("--puzzle") && !help.contains("tiles"), "{help}");
    assert!(decant(&[], "8 5 x 4").starts_with("decant: standard input, line 1"));
}

#[test]
fn a_drawn_puzzle_gets_its_lines_as_written_and_its_least_cost() {
    let keys = |args: &[&str], input| example("keys", args, input);
    let mazes = "# ### #\n  S#G  \n       \n \n#a S A G#\r\n\r\n\r\nS~~G\n....";
    assert_eq!(keys(&["--format", "cost"], mazes), "4\n8\n5\n");
    assert!(keys(&["--format", "json"], "S~~G\n....").contains(r#""cost":5,"reason":null,"optimal":true"#));
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "4\n8\n5").unwrap();
    assert_eq!(
        keys(&["verify", "--format", "cost", "-", file.path().to_str().unwrap()], mazes),
        "3 of 3 right\n"
    );
    assert!(keys(&[], "SG\n\n..\nG.").contains("line 3: the maze needs exactly one S"));
    assert!(keys(&[], "\n \n").contains("the input is empty"));
}

#[test]
fn one_closure_gives_it_cases_that_it_reads_back() {
    let cases = decant(&["generate", "--count", "7"], "");
    assert!(decant(&["compare", "--repeat", "1"], &cases).contains("every engine finished: 7 of 7"));
}
