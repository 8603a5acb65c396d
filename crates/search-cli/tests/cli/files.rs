//! No command destroys a file.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use crate::run;

/// Runs a shell script in `folder`, with the program as `$0`.
fn shell(folder: &Path, script: &str) -> Output {
    Command::new("sh")
        .args(["-c", script, env!("CARGO_BIN_EXE_shortest")])
        .current_dir(folder)
        .output()
        .unwrap()
}

#[test]
fn an_input_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let (cases, map) = (folder.path().join("a.txt"), folder.path().join("a.map"));
    let map_text = "type octile\nheight 1\nwidth 2\nmap\n..";
    fs::write(&cases, "3 5 4").unwrap();
    fs::write(&map, map_text).unwrap();
    for script in [
        r#""$0" explore --dot a.txt < a.txt"#,
        r#"ln a.txt hard.svg; "$0" compare --plot hard.svg a.txt"#,
        r#"ln -s a.txt soft; "$0" explore --dot soft a.txt"#,
        r#"echo 0 a 2 1 0 0 1 0 1 | "$0" explore -p grid --map a.map --dot a.map"#,
    ] {
        let output = shell(folder.path(), script);
        assert!(
            output.status.code() == Some(2)
                && String::from_utf8_lossy(&output.stderr).contains("would overwrite"),
            "{script}"
        );
        assert_eq!([&cases, &map].map(|path| fs::read_to_string(path).unwrap()), ["3 5 4", map_text]);
    }
}

#[test]
fn a_write_that_fails_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.dot"), "old").unwrap();
    let output =
        shell(folder.path(), r#"trap "" XFSZ; ulimit -f 1; echo 3 5 4 | "$0" explore --dot old.dot"#);
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("cannot write") && output.status.code() == Some(2)
    );
    assert_eq!(fs::read_to_string(folder.path().join("old.dot")).unwrap(), "old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_dash_is_standard_output() {
    let dot = run("explore --dot -", "3 5 4").clean();
    assert!(dot.starts_with("digraph") && dot.ends_with("}\n"));
    let plot = run("compare -e bfs --plot -", "3 5 4");
    assert!(plot.out.starts_with("<svg") && plot.err.starts_with("engine"));
}

/// A small address space is enough only if the cases are not all kept.
#[test]
#[cfg(target_os = "linux")]
fn compare_keeps_no_more_for_many_cases_than_for_few() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#"ulimit -d 16000; yes 3 5 4 | head -n 100000 | "$0" compare --threads 1 --max-nodes 0 --plot a.svg 2>&-"#;
    let output = shell(folder.path(), script);
    assert!(
        output.status.code() == Some(3) && String::from_utf8_lossy(&output.stdout).contains("0 of 100000"),
        "{output:?}"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn rows_are_written_and_read_back_in_constant_memory() {
    let script = r#"ulimit -d 16000; yes a 3 5 4 | head -n 50000 |
        "$0" compare --threads 1 -e bfs,euclid --repeat 1 --format csv | "$0" compare --threads 1 --from -"#;
    let output = shell(tempfile::tempdir().unwrap().path(), script);
    assert!(String::from_utf8_lossy(&output.stdout).contains("50000 of 50000"), "{output:?}");
}

#[test]
fn a_log_is_added_to_and_a_link_stays() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    for redirection in ["/dev/stderr 2>>log", "log 2>>log", "/dev/fd/3 3>>log"] {
        shell(folder.path(), &format!(r#"echo kept > log; echo 3 5 4 | "$0" explore --dot {redirection}"#));
        assert!(read("log").starts_with("kept\ndigraph"), "{redirection}");
    }
    shell(folder.path(), r#"mkdir in; ln -s new in/link; echo 3 5 4 | "$0" explore --dot in/link"#);
    assert!(folder.path().join("in/link").is_symlink() && read("in/new").starts_with("digraph"));
}

#[test]
#[cfg(target_os = "linux")]
fn memory_that_the_system_refuses_for_a_file_gives_a_message() {
    let folder = tempfile::tempdir().unwrap();
    for (file, option) in [
        ("yes 1 2 3", "graph --edges"),
        ("(yes c1,c2,3 | head -n 9000000)", "graph --edges"),
        ("seq -f 'a %0999.0f' 1000000", "graph --edges"),
        ("echo p sp 100000000 0", "graph --edges"),
        ("printf 'type octile\\nheight 30000\\nwidth 30000\\n'", "grid --map"),
    ] {
        let script =
            format!(r#"{file} | (ulimit -v 150000; "$0" --threads 1 -p {option} /dev/stdin /dev/null)"#);
        let output = shell(folder.path(), &script);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(2) && message.contains("the system refuses the memory"),
            "{output:?}"
        );
    }
}
