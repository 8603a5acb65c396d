//! `compare --from`

use std::path::{Path, PathBuf};

use crate::{Ran, run, run_on, run_with};

/// Rows in the first stored format, as the program wrote them. They must open in every later version.
const OLD_JUGS: &str = include_str!("../rows/format-1-jugs.csv");
const OLD_TILES: &str = include_str!("../rows/format-1-tiles.csv");

fn rows(args: &str, cases: &str) -> String {
    run(&format!("compare --format csv {args}"), cases).out
}

fn merge(args: &str, files: &[&str]) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    let paths: Vec<PathBuf> =
        (1..=files.len()).map(|number| folder.path().join(format!("{number}.csv"))).collect();
    paths.iter().zip(files).for_each(|(path, text)| std::fs::write(path, text).unwrap());
    run_with(
        &format!("compare {args} --from"),
        &paths.iter().map(PathBuf::as_path).collect::<Vec<&Path>>(),
        "",
    )
}

/// The words of each row of a table, up to its column of generated states.
fn counts(table: &str) -> Vec<String> {
    let lines = table.lines().skip(1).take_while(|line| !line.is_empty());
    let words = |line: &str| line.split_whitespace().map(str::to_owned).collect::<Vec<_>>();
    let counts = |words: Vec<String>| {
        words[..words.iter().position(|word| word.ends_with('B')).unwrap() - 1].join(" ")
    };
    lines.map(words).map(counts).collect()
}

#[test]
fn saved_rows_give_the_table_of_the_run_and_are_written_back_unchanged() {
    let args =
        "-p tiles -e bfs,astar,weighted-astar,greedy --heuristic manhattan,pdb --max-nodes 50000 --repeat 2";
    let boards = "deep 867254301\nnear 123405786\nodd 213456780";
    let saved = rows(args, boards);
    let table = merge("", &[&saved]).clean();
    assert_eq!(counts(&table), counts(&run(&format!("compare {args}"), boards).out));
    assert!(
        table.contains("bfs stopped, first on case 1 (deep, ")
            && table.contains("1.csv, line 2): the node limit")
    );
    assert!(
        ["tables", "spread", "quality", "finished: 2 of 3"].iter().all(|part| table.contains(part)),
        "{table}"
    );
    assert_eq!(merge("--format csv", &[&saved]).clean(), saved);
    assert_eq!(merge("--format json", &[&saved]).json()[7]["name"], "near");
}

#[test]
fn rows_of_the_first_format_open_whole() {
    let table = merge("", &[OLD_JUGS]).clean();
    let rows = counts(&table);
    assert_eq!(rows.len(), 12);
    assert_eq!(rows[0], "bfs length 2 1 0 - 407 2442");
    assert!(
        rows[8].starts_with("euclid length 2 1 0")
            && rows[9].starts_with("weighted-astar ×1.5 cost 2 1 0 1.000")
    );
    for old in [OLD_JUGS, OLD_TILES] {
        let again = merge("--format csv", &[old]).clean();
        assert_eq!(again.lines().count(), old.lines().count());
        assert!(
            again.lines().zip(old.lines()).all(|(again, old)| again.starts_with(&format!("{old},"))),
            "{again}"
        );
    }
    let new = self::rows("-p tiles -e astar,bfs --heuristic pdb,manhattan", "123456708");
    assert!(merge("", &[OLD_TILES, &new]).clean().contains("finished: 3 of 3"));
    merge("", &[&OLD_TILES.replace("bfs", "mine")]).assert_says(2, "line 2: the column 'engine' has 'mine'");
}

#[test]
fn shards_that_each_count_from_1_are_different_cases() {
    let shards = ["3 5 4", "2 2 1", "3 5 3\n7 11 6"].map(|cases| rows("-e bfs,iddfs", cases));
    let [first, second, third] = shards.each_ref().map(String::as_str);
    let headless = |shard: &str| shard.split_once('\n').unwrap().1.to_owned();
    let (joined, one_heading) = (shards.concat(), [first, &headless(second), &headless(third)].concat());
    let whole = counts(&run("compare -e bfs,iddfs", "3 5 4\n2 2 1\n3 5 3\n7 11 6").clean());
    for files in [&[first, second, third][..], &[&joined], &[&one_heading]] {
        assert_eq!(counts(&merge("", files).clean()), whole);
        let numbers: String = merge("--format csv", files).clean().lines().map(|row| &row[..1]).collect();
        assert_eq!(numbers, "c11223344");
    }
    let others = rows("-e bfs", "x 3 5 4") + &headless(&rows("-e iddfs", "y 7 11 6"));
    merge("", &[&others]).assert_says(2, "line 3: the case has no row for bfs");
    assert_eq!(counts(&run("compare --from -", &joined).clean()), whole);
    merge("", &[&rows("-e bfs", "3 5 4"), &rows("-e iddfs", "3 5 4")])
        .assert_says(2, "2.csv, line 2: the case has no row for bfs");
}

#[test]
fn a_wrong_saved_answer_is_a_disagreement() {
    let saved = rows("-e bfs,iddfs", "3 5 3\n3 5 4");
    let wrong = saved.replace("2,iddfs,solved,6,6,", "2,iddfs,solved,5,5,");
    merge("", &[&wrong])
        .assert_says(1, "1.csv, line 4): bfs found length 6 at cost 6.0, but iddfs found length 5");
    let overproved = rows("-e bfs", "3 5 4").replace(",6,,,0.0,", ",7,,,0.0,");
    merge("", &[&overproved]).assert_says(1, "with a bound of 7");
    let invalid =
        saved.replace("2,iddfs,solved,6,6,", "2,iddfs,solved,6,6,step 3 is not a step of the problem");
    merge("", &[&invalid]).assert_says(1, "iddfs gave an invalid solution: step 3");
    merge("", &[&rows("-e bfs --max-nodes 1", "3 5 4")]).assert_says(3, "every engine stopped");
}

#[test]
fn costs_of_any_type_are_checked_as_far_as_a_file_allows() {
    let heading = OLD_JUGS.lines().next().unwrap();
    let pair = |a: &str, b: &str| {
        let row = |engine, cost| format!("1,{engine},solved,2,\"{cost}\",,1,1,1,0.1,\"{cost}\",,,0.0,");
        merge("", &[&format!("{heading}\n{}\n{}", row("dijkstra", a), row("astar", b))])
    };
    pair("0.30000000000000004", "0.3").clean();
    assert!(pair("(1.5, 2)", "(1.5, 2)").clean().contains("Only the first part"));
    assert!(pair("Cents(5)", "Cents(5)").clean().contains("not cross-checked"));
    for (a, b) in [("0.301", "0.3"), ("100000001", "100000000"), ("(2, 1)", "(1, 9)")] {
        pair(a, b).assert_says(1, "dijkstra found length 2");
    }
    pair("6", "6x").assert_says(2, "line 3: the cost or bound '6x'");
}

#[test]
fn a_damaged_file_is_refused_with_its_line() {
    let saved = rows("-e bfs,iddfs", "3 5 4\n2 2 1");
    let without = |line: usize| {
        saved
            .lines()
            .enumerate()
            .filter(|&(place, _)| place + 1 != line)
            .flat_map(|(_, row)| [row, "\n"])
            .collect()
    };
    for (damaged, message) in [
        (saved[..saved.len() - 20].to_owned(), "line 5: the row has"),
        (saved[..saved.len() - 3].to_owned(), "line 5: the column 'guarantee' has 'optim'"),
        (without(1), "line 1: expected the heading"),
        (without(3), "line 4: the first case has no row for iddfs"),
        (without(5), "line 4: the case has no row for iddfs"),
        (saved.replace(",12,72,", ",1x,72,"), "line 2: the column 'expanded' has '1x'"),
        (saved.replace("1,bfs,solved,6,", "1,bfs,solved,,"), "line 2: the column 'length' is empty"),
        (saved.replace("2,bfs,unsolvable", "2,bfs,unsure"), "line 4: the column 'outcome' has 'unsure'"),
        (saved.replace(",seconds,", ",time,"), "line 1: the heading has no column 'seconds'"),
        (saved.replace("\n2,", "\n3,"), "line 4: case 3 is out of turn"),
        (saved.clone() + &saved[saved.find("2,bfs").unwrap()..], "line 6: case 2 is out of turn"),
        (saved.clone() + "Killed\n", "line 6: the row has 1 cells"),
        (String::new(), "line 1: the file ends"),
        ("3 5 4\n".to_owned(), "line 1: the file ends"),
    ] {
        merge("", &[&saved, &damaged]).assert_says(2, "2.csv, line ");
        merge("", &[&damaged]).assert_says(2, message);
    }
}

#[test]
fn a_file_that_a_spreadsheet_saved_again_gives_the_same_table() {
    let saved = rows("-e bfs,weighted-astar --weight 1.5", "3 5 4\n2 2 1");
    let table = merge("", &[&saved]).clean();
    let german = saved.replace(',', ";").replace('.', ",").replace('\n', "\r\n");
    let indexed: String = saved.lines().flat_map(|row| ["x,", row, "\n"]).collect();
    for file in
        [format!("\u{feff}My results\n;;;\n{german};;\n"), indexed, saved.replace(",6,6,", ",6.0,6.0,")]
    {
        assert_eq!(merge("", &[&file]).clean(), table);
    }
}

#[test]
fn options_choose_among_the_saved_rows() {
    let plot = merge("-e astar,bfs --heuristic pdb --plot - --plot-kind scatter", &[OLD_TILES]);
    assert!(plot.out.contains("time of astar (pdb)") && !plot.err.contains("manhattan"), "{plot:?}");
    let shared = rows("-p tiles -e astar,idastar --heuristic pdb", "867254301");
    assert!(merge("-e idastar", &[&shared]).clean().contains("tables"));
    let beaten = rows("-p tiles -e astar,greedy", "867254301");
    let quality =
        |engines| merge(&format!("-e {engines} --format json"), &[&beaten]).json()[0]["quality"].as_f64();
    assert!(quality("greedy,astar") > Some(1.0) && quality("greedy") == Some(1.0));
    merge("-e dfs", &[OLD_TILES]).assert_says(2, "no chosen row has the engine 'dfs'");
    merge("--max-time 1s", &[OLD_TILES]).assert_says(2, "takes no limit");
    run_on("compare --repeat 2 --from", "rows.csv", OLD_TILES, "").assert_says(2, "cannot be used with");
}
