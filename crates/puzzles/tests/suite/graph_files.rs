//! The three rules of an edge list: a format's own grammar, every column accounted for, and no row dropped as a title.

use puzzles::graph::{AnyGraph, Options};

use crate::graph::{routes, routes_in};

fn routes_by(columns: &str, edges: &str, cases: &str) -> Result<String, String> {
    routes_in(
        AnyGraph::read_columns(edges.as_bytes(), Options::default(), Some(columns.parse().unwrap())),
        cases,
    )
}

#[track_caller]
fn assert_refused(result: Result<String, String>, message: &str) {
    let error = result.unwrap_err();
    assert!(error.contains(message), "{error} lacks {message}");
}

#[test]
fn a_file_that_says_what_it_is_gets_its_own_grammar() {
    for (edges, cases, answers) in [
        ("c-----\ncomment, \"open\nc\np sp 5 2\na 1 2 7\nc-- more\na 2 4 1", "1 4\n5 1", "8>2>4 none"),
        (
            "p sp 4 2\na 1 2 7\na 2 4 1",
            "c-----\nc 1 2\np aux sp p2p 2\nq 1 4\nc between\nq 4 1",
            "8>2>4 none",
        ),
        (
            "%%MatrixMarket matrix coordinate integer general\n%\n5 5 2\n1 2 7\n2 4 0",
            "1 4\n4 1\n5 5",
            "7>2>4 none 0",
        ),
        (
            "%MatrixMarket matrix coordinate real symmetric\n3 3 3\n2 1 1.250\n3 2 2E-1\n3 3 1",
            "1 3",
            "1.45>2>3",
        ),
        ("%%matrixmarket MATRIX coordinate pattern general\n3 3 2\n3 1\n1 2", "3 2\n2 3", "2>1>2 none"),
        ("# made by us\nx y {'weight': 7}\ny z {}", "x z", "8>y>z"),
        (
            "x,y,{'note': \"it's 'weight': 1, # \\\" \", 'at': {'weight': 2}, 'weight': np.float64(0.5)}",
            "x y",
            "0.5>y",
        ),
        ("x y {'colour': 'red'}", "x y", "1>y"),
        ("Source,Target,Type,Id,Weight\na,b,Undirected,0,2\nb,c,Directed,1,3", "b a\nc b", "2>a none"),
    ] {
        assert_eq!(routes(edges, cases).as_deref(), Ok(answers), "{edges}");
    }
}

#[test]
fn what_is_no_graph_is_refused_by_name() {
    let matrix = |banner: &str, rest: &str| format!("%%MatrixMarket matrix {banner}\n{rest}");
    for (edges, message) in [
        (matrix("coordinate real general", "2 3 1\n1 3 5"), "line 2: a rectangular matrix"),
        (matrix("array real general", "1 1\n5"), "line 1: a dense Matrix Market array"),
        (matrix("coordinate complex general", "2 2 1\n1 2 5 1"), "a complex, skew"),
        (matrix("coordinate real skew-symmetric", "2 2 1\n2 1 5"), "skew-symmetric or Hermitian matrix"),
        (matrix("coordinate real general", "2 2 2\n1 2 5\n1 2 1"), "a matrix with a repeated entry"),
        (
            matrix("coordinate real general", "2 2 2\n1 2 5"),
            "line 2: the line announces 2 edges, and the file has 1",
        ),
        (matrix("coordinate pattern general", "2 2 1\n1 2 5"), "line 3: expected the matrix's size"),
        (matrix("coordinate real general", "2 2 1\n0 1 5"), "line 3: the graph has no node '0'"),
        (matrix("coordinate real symmetric", "2 2 2\n2 1 5\n1 2 1"), "a matrix with a repeated entry"),
        ("# Undirected AS graph\n1 2".to_owned(), "line 1: the line says that the graph is undirected"),
        ("%sym unweighted\n1 2".to_owned(), "line 1: the line says that the graph is undirected"),
        ("Undirected road network\n1 2".to_owned(), "line 1: the line says that the graph is undirected"),
        ("1 2 {'length': '8'}".to_owned(), "line 1: expected a 'weight'"),
        ("1 2 {'weight': 8, 'oneway': False}".to_owned(), "no attribute for a direction"),
        ("(0, 0) (0, 1) {}".to_owned(), "line 1: expected two names without spaces"),
        ("% bip posweighted\n1 1 4\n2 1 3".to_owned(), "line 1: a bipartite KONECT file"),
        ("p edge 2 1\ne 1 2".to_owned(), "a DIMACS file of another problem"),
        ("1 2 {'weight': 3}\n2 3 {'length': 8}".to_owned(), "line 2: expected a 'weight'"),
        ("1 2 {}\nOld Mill 3 {}".to_owned(), "line 2: expected two names without spaces"),
    ] {
        assert_refused(routes(&edges, "1 2"), message);
    }
    assert_refused(routes("p sp 2 0", "p aux sp p2p 2\nq 1 2"), "announces 2 cases");
    assert_refused(routes("p sp 2 0", "p aux sp p2p 1\n1 2"), "line 2: expected 'q'");
}

#[test]
fn a_node_that_a_count_declares_exists() {
    assert_eq!(routes("% asym unweighted\n% 2 4 4\n1 2\n2 3", "1 3\n1 4").as_deref(), Ok("2>2>3 none"));
    assert_refused(
        routes("% asym unweighted\n% 3 4 4\n1 2\n2 3", "1 3"),
        "line 2: the line announces 3 edges, and the file has 2",
    );
    assert_eq!(routes("% 2024 1 5\n1 2", "1 2").as_deref(), Ok("1>2"));
    assert_eq!(routes("6 2\n1 2 3\n2 4 3", "1 6\n5 5\n1 4").as_deref(), Ok("none 0 6>2>4"));
    assert_eq!(routes("4\n2\n0 1 0.5\n1 2 0.125", "0 2\n0 3").as_deref(), Ok("0.625>1>2 none"));
    assert_refused(routes("4\n2\n0 1 0.5\n1 2 0.125", "0 4"), "no node '4'");
    assert_refused(routes("6 2\n1 2 3\n2 6 3", "0 1"), "no node '0'");
    let small = Options { memory: 1 << 20, ..Options::default() };
    assert_refused(
        routes_in(AnyGraph::read(&b"9000000000 1\n1 2 3"[..], small), ""),
        "line 1: it needs at least",
    );
}

#[test]
fn every_column_is_accounted_for() {
    for heading in
        ["u,v,w", "town,neighbour,travel_time_s", "From City,To City,Distance (km)", "#from,to,minutes"]
    {
        assert_eq!(routes(&format!("{heading}\n1,2,7"), "1 2").as_deref(), Ok("7>2"), "{heading}");
    }
    for edges in [
        "length,node1,node2\n7,1,2",
        "from\t\tto\t\tkm\n1\t2\t\t\t7",
        "# from to travel time\n1 2 7",
        "1 2 7\n# to from km\n2 3 7",
        "Source,Target,Type,Id,Label,timeset,Weight\n1,2,Directed,0,,,7",
    ] {
        assert_eq!(routes(edges, "1 2").as_deref(), Ok("7>2"), "{edges}");
    }
    for comment in ["# weight u v", "# Columns: km, from, to", "# to from weight (km)"] {
        assert_refused(routes(&format!("{comment}\n7,1,2"), "1 2"), "line 1: the comment could be a heading");
    }
    for column in [
        "bus",
        "one_way",
        "reverse_cost",
        "cost (reverse)",
        "direction_id",
        "km/h",
        "type",
        "departure_time",
        "",
    ] {
        let heading = format!("from,to,{column},name");
        let listed = format!(
            "the column '{column}' among 1 'from', 2 'to', 3 '{column}', 4 'name'; give --columns FROM,TO[,COST]"
        );
        assert_refused(routes(&format!("{heading}\na,b,0,x"), "a b"), &listed);
    }
    for (edges, message) in [
        ("id,source,target,cost,reverse_cost\n1,1,2,3,-1", "the column 'reverse_cost'"),
        ("from,to,length,time\na,b,3,4", "the column 'time'"),
        ("id,user_id,friend_id\n1,2,3", "the column 'id'"),
        ("edge_id,a_id,b_id,km\n1,2,3,4", "the column 'edge_id'"),
        ("id,town,km\n1,2,3", "the column 'id'"),
        ("v u w\n1 2 3", "the column 'v'"),
        (",a,b\n1,2,3", "the column ''"),
        ("from,to,cost_index\n1,2,3", "the column 'cost_index'"),
        ("# from to line number\n1 2 3", "the column 'line number'"),
        ("u v oneway\n1 2 0", "the column 'oneway'"),
        ("target,other,km\n1,2,3", "the column 'target'"),
        ("from,to,cost,comment\na,b,2,750\nb,c,3,", "line 2: the cost '2,750' could be one number"),
        ("from,to,cost,id\na,b,2,750,\nb,c,3,8", "line 2: the row has 5 cells; expected 4"),
        ("1 -> 3\n3 -> 2", "'->' among numbered nodes"),
        ("1 to 3\n3 to 2", "'to' among numbered nodes"),
        ("1: 2 3\n2: 1 3", "'1:' among numbered nodes"),
    ] {
        assert_refused(routes(edges, "1 2"), message);
    }
}

#[test]
fn chosen_columns_settle_it() {
    let buses = "Night buses\nbus,to,from,oneway,minutes\n4,Mill,Port,1,9\n7,Inn,Mill,0,2.5";
    for (columns, answer) in
        [("from,to", "2"), ("FROM, to, bus", "11"), ("3,2,5", "11.5"), ("3,to,minutes", "11.5")]
    {
        assert_eq!(routes_by(columns, buses, "Port Inn"), Ok(format!("{answer}>Mill>Inn")), "{columns}");
    }
    for (columns, edges) in [
        ("2,4,1", "7 1 x 2 1999"),
        ("1,3,4", "1 -> 2 7"),
        ("2,3,4", "\"from\" \"to\" \"km\"\n\"9\" 1 2 7"),
        ("p,q,r", "r,q,p,s\n7,2,1,0"),
        ("3,2,1", "r,q,p,s\n7,2,1,0"),
        ("p,q,r", "# s p q r\n0 1 2 7"),
        ("1,2,length", "1 2 {'weight': 3, 'length': 7}"),
        ("source,target,weight", "source,target,type,lanes,weight\n2,1,Undirected,3,7"),
    ] {
        assert_eq!(routes_by(columns, edges, "1 2").as_deref(), Ok("7>2"), "{columns} in {edges}");
    }
    for (columns, edges, message) in [
        ("from,to,km", buses, "line 2: --columns needs a column 'km' of its own, and there are 1 'bus'"),
        ("1,1", "a b", "a column '1'"),
        ("0,1", "a b", "a column '0'"),
        ("1,2,4", "a b 3", "a column '4'"),
        ("1,2,3", "a,b,n/a\nb,a,4", "line 1: the line could be a title, a heading or a damaged row"),
        ("1,2", "a b 3 4\nb Old Mill 3 4\nb c 1 1", "line 2: the row has 5 cells"),
        ("1,2", "p sp 2 0", "no --columns for DIMACS"),
    ] {
        assert_refused(routes_by(columns, edges, "a b"), message);
    }
    assert!("from".parse::<puzzles::graph::Columns>().is_err());
}

#[test]
fn a_line_that_could_be_damaged_data_is_no_title() {
    for edges in [
        "Port Old Mill 1\nOld Mill Inn 1\nPort Inn 8",
        "Port,Mill,\nMill,Inn,\nPort,Inn,8",
        "Port,Mill,\nPort,Inn,8",
        "Old Mill Far Gate 1\nPort Inn 8",
        "PortMill\nMillInn\nPort,Inn",
        "Port-Mill\nMill-Inn\nPort,Inn,8",
        "from,to\nto,Port\nInn,from",
        "Port,,\nPort,Inn,8",
        "port mill\nPort,Inn,8\nMill,Inn,2",
        "A->B\nB,C,2\nA,C,9",
        "Port,Mill\nfrom,to\nPort,Inn",
        "child parent\n1 5 6\n2 6 7",
    ] {
        assert_refused(
            routes(edges, "Port Inn"),
            "line 1: the line could be a title, a heading or a damaged row",
        );
    }
    for cases in [
        "Far Gate Lock\nPort Inn",
        "Far Gate Lock\n\nPort Inn",
        "Atlantis\nPort Inn",
        "inn trips\nPort Inn",
        "Port,Imn\n1\nPort Inn",
        "Port,Imn\nfrom,to\nPort Inn",
        "Start St,Wst End\nPort Inn",
        "#N/A,Inn\nPort Inn",
    ] {
        assert_refused(routes("Port,Inn,8", cases), "line 1: ");
    }
    assert_refused(
        routes("Port Mill roads\nMill Inn roads\nPort Inn 8", ""),
        "line 2: the line could be a title",
    );
    for heading in ["from,to", "To,From"] {
        assert_refused(
            routes("to,be\nbe,from", &format!("{heading}\nto,be")),
            "line 1: the line could be a title",
        );
    }
}

#[test]
fn real_titles_keep_working() {
    for edges in [
        "Ferry timetable\n\nPort,Inn,8",
        "Roads around Port\nPort Inn 8",
        "The north in early spring\nPort Inn 8",
        "Road network 2024\nSurveyed by the council,,\nPort,Inn,8",
        "Bavaria 2024\nExported,yesterday\nfrom,to,km\nPort,Inn,8",
        "#-----\nfrom to km\nPort Inn 8",
        "# length in km\nPort Inn 8",
    ] {
        assert_eq!(routes(edges, "Port Inn").as_deref(), Ok("8>Inn"), "{edges}");
    }
    assert_eq!(
        routes("Mile End,Origin Farm\na,b", "a b\nMile End,Origin Farm").as_deref(),
        Ok("1>b 1>Origin Farm")
    );
    assert_eq!(routes("# v u\nsource u\nu target", "source target").as_deref(), Ok("2>u>target"));
    assert_eq!(routes("Day 1\nfrom,to,km\n1,2,8", "1 2").as_deref(), Ok("8>2"));
    assert_eq!(routes("A small graph\nA B 8", "A B").as_deref(), Ok("8>B"));
    assert_eq!(routes("Graph 1\n1 2 8", "Where shall we go\n1 2").as_deref(), Ok("8>2"));
    for cases in [
        "Trips for Monday\nPort Inn",
        "Queries:\nPort Inn",
        "Deliveries\n1\nPort Inn",
        "This week\nto,from\nInn,Port",
    ] {
        assert_eq!(routes("Port,Inn,8", cases).as_deref(), Ok("8>Inn"), "{cases}");
    }
}
