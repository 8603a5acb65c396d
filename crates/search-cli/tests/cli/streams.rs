//! Pipes that stay open, close early, or fail.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

fn spawn(args: &[&str], out: impl Into<Stdio>) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_shortest"));
    command.args(args).stdin(Stdio::piped()).stdout(out).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn a_case_is_answered_before_the_next_is_typed() {
    let mut child = spawn(&["--format", "count", "--threads", "2"], Stdio::piped());
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (case, answer) in [("3 5 4\n", "6"), ("2 2\n1\r", "impossible"), ("\n2 3 1\n", "2")] {
        child.stdin.as_mut().unwrap().write_all(case.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    assert!(child.wait().unwrap().success());
}

fn finish(args: &[&str], out: impl Into<Stdio>) -> (Option<i32>, String) {
    let mut child = spawn(args, out);
    drop(child.stdout.take());
    child.stdin.as_mut().unwrap().write_all(b"3 5 4\n").unwrap();
    let output = child.wait_with_output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

const COMMANDS: [&[&str]; 4] = [&[], &["--format", "json"], &["compare", "--format", "csv"], &["explore"]];

#[test]
fn a_closed_pipe_ends_it_quietly() {
    for args in COMMANDS {
        assert_eq!(finish(args, Stdio::piped()), (Some(0), String::new()));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported() {
    for args in COMMANDS {
        let (status, message) = finish(args, std::fs::File::create("/dev/full").unwrap());
        assert!(status == Some(2) && message.starts_with("shortest: cannot write the output"), "{message}");
    }
}

#[test]
fn a_closed_pipe_does_not_cost_the_plot() {
    let folder = tempfile::tempdir().unwrap();
    for format in ["table", "csv"] {
        let plot = folder.path().join(format!("{format}.svg"));
        let args = ["compare", "--format", format, "--plot", plot.to_str().unwrap()];
        assert_eq!(finish(&args, Stdio::piped()), (Some(0), String::new()));
        assert!(std::fs::read_to_string(plot).unwrap().starts_with("<svg"));
    }
}

#[test]
fn lines_that_wait_for_their_meaning_count_against_the_memory_limit() {
    let endless = format!("9999999\n{}", "1\n".repeat(200_000));
    crate::run("--max-memory 32MiB", &endless)
        .assert_says(2, "the lines that are not yet a case pass the memory limit");
}
