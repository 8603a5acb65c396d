//! A graph from a file, through every command.

use serde_json::json;

use crate::{Ran, run, run_on, run_with};

const ROADS: &str = "from,to,km\nA,B,1\nB,C,1.5\nA,C,4\nA,D,0.5\nD,E,1\nE,C,1\n";

fn on_roads(args: &str, cases: &str) -> Ran {
    run_on(&format!("{args} -p graph --edges"), "roads.csv", ROADS, cases)
}

fn verify(args: &str, edges: &str, cases: &str, answers: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    let [graph, answer] = ["edges", "answers"].map(|name| folder.path().join(name));
    std::fs::write(&graph, edges).and_then(|()| std::fs::write(&answer, answers)).unwrap();
    run_with(&format!("verify {args} -p graph --edges"), &[&graph, "-".as_ref(), &answer], cases)
}

#[test]
fn ends_that_are_named_in_the_other_order_are_read_so() {
    for heading in ["arr,dep", "receiver,sender"] {
        let edges = format!("{heading},price\nARR,LHR,300\nLHR,ARR,500");
        assert_eq!(run_on("--format cost -p graph --edges", "e.csv", &edges, "LHR,ARR").clean(), "300\n");
    }
    assert_eq!(
        run_on("--format cost -p graph --edges", "e.csv", "ARR,LHR,3\nLHR,DEP,5", "ARR,DEP").clean(),
        "8\n"
    );
}

#[test]
fn a_table_that_has_lost_the_column_of_an_end_is_refused() {
    run_on("-p graph --edges", "e.csv", "to,price\nJFK,300\nLHR,500", "JFK,LHR")
        .assert_says(2, "a column for each end");
    assert_eq!(
        run_on("-p graph --edges", "e.csv", "Provo,Price\nPrice,Moab", "Provo,Moab").clean(),
        "2\nPrice\nMoab\n"
    );
}

#[test]
fn the_default_is_the_least_cost() {
    assert_eq!(on_roads("--format cost", "A C\nC A\nB B").clean(), "2.5\nimpossible\n0\n");
    assert_eq!(on_roads("--undirected", "B D").clean(), "2\nA\nD\n");
    assert!(on_roads("compare", "A C\nC A").clean().contains("every engine finished: 2 of 2"));
    assert!(on_roads("explore", "A C").clean().contains("least cost: 2.5\nshortest solutions: 2"));
    on_roads("", "A C\nA Z").assert_says(2, "standard input, line 2: the graph has no node 'Z'");
    run_on("-p graph --edges", "bad.txt", "a b 1\nb c -1", "a c")
        .assert_says(2, "bad.txt, line 2: the cost '-1' is negative");
    run("-p graph", "A C").assert_says(2, "--puzzle graph needs --edges FILE");
}

#[test]
fn a_fewest_steps_engine_never_judges_or_vouches_for_a_cost() {
    let record = &on_roads("-e bfs --format json", "A C").json()[0];
    assert_eq!(json!([record["cost"], record["optimal"], record["measure"]]), json!([4.0, false, "steps"]));
    on_roads("-e bidirectional --format cost", "A C").assert_says(0, "may not be the least");
    assert_eq!(verify("-e bfs --format cost", ROADS, "A C", "2.5").clean(), "1 of 1 right\n");
    assert_eq!(verify("-e bfs --format cost", ROADS, "A C", "4").status, 1);
}

#[test]
fn the_count_of_any_cheapest_route_is_right() {
    let ran = verify("--format count", ROADS, &"A C\n".repeat(3), "2\n3\n1");
    assert!(ran.out.starts_with("case 3: it says 1 steps") && ran.out.ends_with("2 of 3 right\n"), "{ran:?}");
}

#[test]
fn several_solutions_come_cheapest_first_in_every_format() {
    let costs = on_roads("--solutions 9 --format cost", "A C\nC A\nA B").clean();
    assert_eq!(costs, "2.5\n2.5\n4\n\nimpossible\n\n1\n");
    assert!(on_roads("--solutions 3", "A C").clean().ends_with("C\n1\nC\n"));
    assert_eq!(on_roads("--solutions 2 --format steps", "A C").clean().matches("start").count(), 2);
    let records = on_roads("--solutions 3 --format json", "A B\nA C").json();
    let places: Vec<_> =
        records.iter().map(|record| json!([record["case"], record["rank"], record["optimal"]])).collect();
    assert_eq!(json!(places), json!([[1, 1, true], [2, 1, true], [2, 2, true], [2, 3, false]]));
    assert_eq!(run("--solutions 2 --format count", "3 5 4").clean(), "6\n8\n");
    let ran = run("-p hanoi --solutions 999999 --max-memory 1MiB --format count", "3 4");
    ran.assert_says(3, "case 1: the memory limit was reached; there may be more solutions");
    assert!(ran.out.starts_with("15\n16\n") && ran.out.ends_with("stopped\n"));
    on_roads("--solutions 2 -e bfs", "A C").assert_says(2, "leave --engine out");
    run("--solutions 2 explore", "3 5 4").assert_says(2, "only for solving");
}

#[test]
fn names_stay_text_in_every_output() {
    let names = ["東京（西）", "</script>&\"\\", "#1", "impossible", "7", "مرفأ"];
    let quoted = |name: &str| format!("\"{}\"", name.replace('"', "\"\""));
    let edges = names
        .array_windows()
        .map(|[from, to]| [quoted(from), quoted(to)].join(","))
        .collect::<Vec<_>>()
        .join("\n");
    let case = "東京（西）,مرفأ";
    let on = |args: &str| run_on(&format!("{args} -p graph --edges"), "names.csv", &edges, case).clean();
    assert_eq!(on(""), format!("5\n{}\n", names[1..].join("\n")));
    assert_eq!(verify("", &edges, &[case; 2].join("\n"), &on("").repeat(2)).clean(), "2 of 2 right\n");
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&on("--format json")).unwrap()["labels"],
        json!(names[1..])
    );
    assert!(on("explore --dot -").contains(r#"[label="</script>&amp;\"\\"]"#));
    assert_eq!(on("watch --html -").matches("</script>").count(), 2);
    assert!(verify("", "s a 5\ns A 1\na t 1\nA t 1", "s t", "2\na\nt").out.contains("dearer than needed"));
}

#[test]
fn the_puzzle_decides_whether_the_fewest_steps_are_the_least_cost() {
    let by_bfs = |format: &str, edges| {
        run_on(&format!("-e bfs --format {format} -p graph --edges"), "edges", edges, "s t")
    };
    let (free_detour, unweighted) = ("s t 1\ns a 0\na t 0", "s t\ns a\na t");
    by_bfs("cost", free_detour).assert_says(0, "may not be the least");
    assert_eq!(by_bfs("cost", unweighted).clean(), "1\n");
    assert_eq!(
        [free_detour, unweighted].map(|edges| by_bfs("json", edges).json()[0]["optimal"].clone()),
        [false, true]
    );
}

#[test]
fn the_node_limit_ends_a_long_list_of_solutions() {
    let cells = (0..64).flat_map(|cell| [(cell, cell + 1), (cell, cell + 8)]);
    let streets = cells.filter(|&(from, to)| to < 64 && (to % 8 > 0 || to == from + 8));
    let grid = streets.map(|(from, to)| format!("{from} {to}")).collect::<Vec<_>>().join("\n");
    let ran = run_on(
        "--max-nodes 1000 --solutions 1000000000 --format count --undirected -p graph --edges",
        "grid",
        &grid,
        "0 63",
    );
    ran.assert_says(3, "the node limit was reached; there may be more solutions");
    assert!(ran.out.starts_with("14\n14\n") && ran.out.lines().count() < 1000, "{ran:?}");
}

#[test]
fn a_column_that_is_not_accounted_for_needs_the_option() {
    let on_buses = |args: &str| {
        run_on(&format!("{args} --format cost -p graph --edges"), "buses", "from,to,bus\na,b,12", "a b")
    };
    on_buses("")
        .assert_says(2, "the column 'bus' among 1 'from', 2 'to', 3 'bus'; give --columns FROM,TO[,COST]");
    assert_eq!([on_buses("--columns from,to").clean(), on_buses("--columns 1,2,3").clean()], ["1\n", "12\n"]);
    on_buses("--columns from").assert_says(2, "expected FROM,TO or FROM,TO,COST");
}

/// A lattice on which most trips have many cheapest routes, with a last row that no street leads into.
fn lattice() -> String {
    let ways = (0..400).flat_map(|from| [(from % 20 < 19, from, from + 1), (from < 380, from, from + 20)]);
    let streets = ways.filter(|way| way.0).flat_map(|(_, from, to)| [(from, to), (to, from)]);
    streets
        .filter(|&(_, to)| to < 380)
        .map(|(from, to)| format!("{from} {to} 2\n"))
        .collect::<Vec<_>>()
        .concat()
}

#[test]
fn landmarks_give_the_same_bytes_on_any_threads_and_however_the_cases_arrive() {
    let on_lattice =
        |args: &str, cases: &str| run_on(&format!("{args} -p graph --edges"), "lattice", &lattice(), cases);
    let cases = on_lattice("generate --count 400 --seed 1", "").clean();
    let routes = on_lattice("--threads 1", &cases).clean();
    // Long comments spread the cases over many reads.
    let spread = cases.replace('\n', &format!("\n# {}\n", "-".repeat(9000)));
    for (args, cases) in
        [("--threads 2", &cases), ("--threads 7 --max-time 1h", &cases), ("--threads 2", &spread)]
    {
        assert_eq!(on_lattice(args, cases).clean(), routes);
    }
    assert_eq!(verify("-e dijkstra", &lattice(), &cases, &routes).clean(), "400 of 400 right\n");
    assert_eq!(verify("", &lattice(), &cases, &routes).clean(), "400 of 400 right\n");

    let work = |args: &str, pointer: &str| -> Vec<u64> {
        on_lattice(&format!("{args} --format json"), &cases)
            .json()
            .iter()
            .map(|row| row.pointer(pointer).unwrap().as_u64().unwrap())
            .collect()
    };
    let [guided, plain] = ["", "-e bidirectional-astar"].map(|engine| work(engine, "/stats/expanded"));
    assert_eq!(guided[..16], plain[..16]);
    assert!(4 * guided[300..].iter().sum::<u64>() < plain[300..].iter().sum());
    // Repeating a run teaches it nothing.
    assert_eq!(work("compare -e landmarks --repeat 2", "/stats/expanded"), guided);
}

#[test]
fn exact_cases_read_back_with_their_length_though_routes_of_other_lengths_tie() {
    // A step of two places round the ring costs as much as two steps of one.
    let edges =
        (0..60).flat_map(|from| [1, 2].map(|places| format!("{from} {} {places}\n", (from + places) % 60)));
    let edges = edges.collect::<Vec<_>>().concat();
    let on_ring = |args: &str, cases: &str| {
        run_on(&format!("{args} -p graph --undirected --edges"), "ring", &edges, cases).clean()
    };
    let cases = on_ring("generate --steps 6 --exact --count 300 --seed 1", "");
    assert_eq!(on_ring("--format count", &cases), "6\n".repeat(300));
}
