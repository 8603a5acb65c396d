use judge_io::{Cases, InputError, Notation};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use puzzles::graph::{self, AnyGraph, Graph, Options, Spelling, Ways};
use search_core::{BidirectionalAStar, Cost, Dijkstra, Engine, Outcome, Promise};

use crate::{assert_optimum, assert_sound};

fn route<C: Cost>(graph: &Graph<C>, cases: &str) -> Result<String, String> {
    let trips =
        Cases::new(cases.as_bytes(), graph::format(graph)).read_all().map_err(|error| error.to_string())?;
    let answer = |trip: &graph::Trip<C>| match Dijkstra.solve(trip).into_solution() {
        Ok(best) => {
            best.labels().iter().fold(trip.cost_text(best.cost()), |text, hop| format!("{text}>{hop}"))
        }
        Err(_) => "none".to_owned(),
    };
    Ok(trips.iter().map(answer).collect::<Vec<_>>().join(" "))
}

fn routes_with(edges: &[u8], options: Options, cases: &str) -> Result<String, String> {
    routes_in(AnyGraph::read(edges, options), cases)
}

pub fn routes_in(graph: Result<AnyGraph, InputError>, cases: &str) -> Result<String, String> {
    match graph.map_err(|error| error.to_string())? {
        AnyGraph::Whole(graph) => route(&graph, cases),
        AnyGraph::Real(graph) => route(&graph, cases),
    }
}

pub fn routes(edges: &str, cases: &str) -> Result<String, String> {
    routes_with(edges.as_bytes(), Options::default(), cases)
}

const ROADS: &str = "Port,Köln,1.5\nKöln,Old Mill,2.25\nPort,Old Mill,4\n";
const BEST: &str = "3.75>Köln>Old Mill";

#[test]
fn an_edge_list_may_be_saved_in_any_way() {
    for text in [
        ROADS.to_owned(),
        format!("\u{feff}From,To,Distance (km)\n{ROADS},,\n\n").replace('\n', "\r\n"),
        format!("sep=;\nRoads of the north;;\n\nvon;nach;km\n{}", ROADS.replace(',', ";").replace('.', ",")),
        format!("# roads\n% in km\n#draft\n{}", ROADS.replace(',', "\t\t").replace('\n', " # checked\n")),
        format!("3\n{}", ROADS.replace(',', " , ")),
        format!("from,to,km\n{ROADS}from,to,km\nPort,Köln,9\nPort,Port,0"),
        ROADS.replace("Old Mill", "\"Old Mill\"").replace(',', "  "),
        "\"Port\", \"Köln\", \"1,5\"\n\"Köln\",\"Old Mill\",\"2,25\"".to_owned(),
        ",weight,Target,Source,note\n0,1.5,Köln,Port,\n1,2.25,Old Mill,Köln,\"steep, narrow\"".to_owned(),
        "km,to,from\n1.5,Köln,Port\n2.25,Old Mill,Köln".to_owned(),
        "TNODE,FNODE,osmid,LENGTH\nKöln,Port,7,1.5\nOld Mill,Köln,8,2.25".to_owned(),
        "from,to,road name,km\nPort,Köln,A1,1.5\nKöln,Old Mill,B2,2.25".to_owned(),
    ] {
        assert_eq!(routes(&text, "Port,Old Mill").as_deref(), Ok(BEST), "{text}");
    }
    let utf16: Vec<u8> = format!("\u{feff}{ROADS}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(routes_with(&utf16, Options::default(), "Port,Old Mill").as_deref(), Ok(BEST));
}

#[test]
fn a_case_may_be_written_in_any_way() {
    for cases in [
        "Port\tOld Mill",
        "port; OLD MILL;;",
        "Port \"Old Mill\" # why",
        "1\nPort,Old Mill",
        "My trips\nid,to,from\n1,Old Mill,Port",
    ] {
        assert_eq!(routes(ROADS, cases).as_deref(), Ok(BEST), "{cases}");
    }
    for (cases, message) in [
        ("Port,Köln\nPort,Atlantis", "line 2: the graph has no node 'Atlantis'"),
        ("Narnia,Atlantis\nPort,Köln", "line 1: the graph has no node 'Narnia'"),
        ("Old Mill Old Mill\nPort,Köln", "line 1: the row has 4 cells"),
        ("Port,\nPort,Köln", "line 1: the row has 1 cell"),
        ("Port-Köln\nPort,Köln", "line 1: the row has 1 cell"),
        ("# to,from\nKöln,Port", "line 1: the comment could be a heading"),
        ("Port Old Mill", "the row has 3 cells"),
        ("2\nPort,Köln", "announces 2 cases"),
        ("# none", "the input is empty"),
    ] {
        assert!(routes(ROADS, cases).unwrap_err().contains(message), "{cases}");
    }
}

#[test]
fn words_that_could_be_a_heading_or_a_comment_are_nodes_where_the_file_shows_it() {
    for (edges, case, answer) in [
        ("start,end\nend,A", "start,A", "2>end>A"),
        ("c d\np c\nc sp", "p sp", "2>c>sp"),
        ("C#,Gate #3\nGate #3,（東）", "C#,（東）", "2>Gate #3>（東）"),
        ("\"#a\",b\nb,#c", "#a,#c", "2>b>#c"),
        ("a A\nA b", "a b", "2>A>b"),
        ("1,2.0,4\n2,3.0,5", "1 3", "9>2>3"),
        ("1,1e+05,4\n100000,-7.00,5", "1 -7", "9>100000>-7"),
        ("Unnamed: 0,from,to,edge_id\n0,a,b,7\n1,b,c,8", "a c", "2>b>c"),
        ("source,target,source_name,cost\n1,2,Port,4", "1 2", "4>2"),
        ("start,A\nstart,end\nend,b", "start,b", "2>end>b"),
        ("from,to,km\nfrom,here,2\nhere,to,3", "here,to", "3>to"),
        ("node1 node2\nnode1 node3\nnode2 node4", "node1 node4", "2>node2>node4"),
        (&format!("{}p sp 2 1\na 1 2 4", "c a long preamble\n".repeat(9000)), "1 2", "4>2"),
        ("3 2\n1 2 4\n2 3 5", "1 3", "9>2>3"),
        ("c two arcs\np sp 4 2\na 1 2 4\nc more\na 2 3 5", "1 3\n3 1\n4 4", "9>2>3 none 0"),
    ] {
        assert_eq!(routes(edges, case).as_deref(), Ok(answer), "{edges}");
    }
    let exact = Options { spelling: Spelling::Exact, ..Options::default() };
    assert_eq!(routes_with(b"Port,port\n7,07", exact, "Port,port\nport,Port").as_deref(), Ok("1>port none"));
}

#[test]
fn a_bad_file_is_refused_at_its_line() {
    for (edges, message) in [
        (&b"a b 1\nb c -2"[..], "line 2: the cost '-2' is negative"),
        (b"a b -2\nb c 1", "line 1: the cost '-2' is negative"),
        (b"a b 1\nb c NaN", "line 2: the cost 'NaN' is not a plain number"),
        (b"a b 9007199254740993", "is too large"),
        (b"a;b;1,500\nb;c;2", "line 1: the cost '1,500' may have decimals or a thousands separator"),
        (b"a,b,1\nb,c\n", "line 2: the row has 2 cells"),
        (b"a,b,x\nb,a,1\n", "line 1: cannot account for the column 'a' among 1 'a', 2 'b', 3 'x'"),
        (b"from,to,km\na,b,n/a\n", "line 2: the cost 'n/a'"),
        (b"from,to,km,toll\na,b,1,2", "line 1: cannot account for the column 'toll'"),
        (b"weight,x,y\n5,1,2", "line 1: cannot account for the column 'weight'"),
        (b"3 2\n1 2\n2 3", "line 1: the line could be an edge or the numbers of nodes and edges"),
        (b"a b 1\n#b c 1", "line 2: the '#' could begin a comment"),
        (b"Port,Mill\nmill,Inn", "line 2: 'Mill' and 'mill' could be one node or two"),
        (b"a,K\xf6ln", "line 1: this is not readable text"),
        (b"p sp 2 2\na 1 2 1", "line 1: the line announces 2 edges, and the file has 1"),
        (b"p sp 2 1\na 1 3 1", "line 2: the graph has no node '3'"),
        (b"from,to,km,lanes\na,b,#N/A,2\nb,c,7,1", "line 1: cannot account for the column 'lanes'"),
        (b"from,to,max_weight,km\na,b,40,2", "line 1: cannot account for the column 'max_weight'"),
        (b"from,to,year\na,b,2013", "line 1: cannot account for the column 'year'"),
        (b"1,2\n2,NA\nNA,5", "'NA' among numbered nodes looks like a missing value"),
        (b"a,Old Mill\nOld  Mill,b", "could be one node or two"),
        (b"# from to line\n1 2 5", "line 1: cannot account for the column 'line'"),
        (
            b"Port Old Mill 1\nPort,b,2\nb,Old Mill,2",
            "line 1: the line could be a title, a heading or a damaged row",
        ),
        (b"a-c\na,b\nb,c", "line 1: the line could be a title, a heading or a damaged row"),
        (b"X,from,to\n1,a,b", "line 1: cannot account for the column 'X'"),
        (b"from\tto\tkm\tnote\na\tb\t\t3\t4", "line 2: the row has 5 cells; expected 4"),
        (b"a\tb\t1.500\nb\tc\t700", "line 1: the cost '1.500' may have decimals"),
        (b"V1 V2\n1 2 3\n2 3 4\n3 1 2", "line 1: the line could be a title, a heading or a damaged row"),
        (b"edge,u,v\n1,5,6", "line 1: cannot account for the column 'edge'"),
        (b"# weight from to\n5 1 2", "line 1: the comment could be a heading"),
        (b"# Undirected graph: roads\na b", "line 1: the line says that the graph is undirected"),
        (b"a,b,1\n#N/A,b,#N/A", "line 2: expected a node, and not a spreadsheet's error value"),
        (b"Hall,Room # 1\nYard,Room # 2", "line 1: the '#' could begin a comment"),
        ("Caf\u{e9},a\nCafe\u{301},b".as_bytes(), "could be one node or two"),
        (b"from,to\n", "the file has no edge"),
    ] {
        let error = routes_with(edges, Options::default(), "a b").unwrap_err();
        assert!(error.contains(message), "{error}");
    }
    let small = Options { memory: 1 << 20, ..Options::default() };
    assert!(
        routes_with(b"p sp 4000000 1", small, "")
            .unwrap_err()
            .starts_with("line 1: it needs at least 62 MiB")
    );
}

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(3414), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_engine_agrees_with_pathfinding(edges in prop::collection::vec((1..9_u32, 1..9_u32, 0..9_u64), 0..20), is_undirected in any::<bool>()) {
        let arcs: Vec<String> = edges.iter().map(|(from, to, cost)| format!("a {from} {to} {cost}")).collect();
        let text = format!("p sp 8 {}\n{}", edges.len(), arcs.join("\n"));
        let options = Options { ways: if is_undirected { Ways::Both } else { Ways::One }, ..Options::default() };
        let Ok(AnyGraph::Whole(graph)) = AnyGraph::read(text.as_bytes(), options) else { panic!("{text}") };
        let steps = |&node: &u32| {
            let both = edges.iter().flat_map(|&(a, b, cost)| [(a, b, cost), (b, a, cost)].into_iter().take(1 + usize::from(is_undirected)));
            both.filter(|edge| edge.0 == node).map(|(_, to, cost)| (to, cost)).collect::<Vec<_>>()
        };
        let trip = graph.trip("1", "8").unwrap();
        assert_sound(&trip);
        if let Some((_, cost)) = pathfinding::prelude::dijkstra(&1, steps, |&node| node == 8) {
            assert_optimum(trip, Promise::LeastCost, cost);
        } else {
            prop_assert_eq!(BidirectionalAStar.solve(&trip).outcome, Outcome::Unsolvable);
        }
    }
}
