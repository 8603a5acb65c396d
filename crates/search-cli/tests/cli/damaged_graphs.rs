//! Random graphs in every form of file. A sound file gives the answers of `pathfinding`. One whose first rows are
//! damaged, or that has further columns of numbers and flags, gives those answers or is refused.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::run_on;

const NAMES: [[&str; 6]; 3] = [
    ["1", "2", "3", "4", "5", "6"],
    ["A", "B", "C", "D", "E", "F"],
    ["Port", "Mill", "Inn", "Lock", "Gate", "Weir"],
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Bare,
    Titled,
    Counted,
    Headed(&'static str),
    Reordered,
    Dimacs,
    Matrix,
    Symmetric,
    Networkx,
}

const FORMS: [Form; 11] = [
    Form::Bare,
    Form::Titled,
    Form::Counted,
    Form::Headed("from to km"),
    Form::Headed("u v weight"),
    Form::Headed("#source target length"),
    Form::Reordered,
    Form::Dimacs,
    Form::Matrix,
    Form::Symmetric,
    Form::Networkx,
];

#[derive(Clone, Copy, Debug)]
enum Harm {
    None,
    /// These five strike each of the first few rows.
    LostCell,
    EmptyCell,
    LostSeparator,
    OtherSeparator,
    WordForCost,
    /// The first few rows form a detour through a place whose name has a space.
    SpaceInName,
    Column(&'static str),
}

const HARMS: [Harm; 13] = [
    Harm::None,
    Harm::None,
    Harm::LostCell,
    Harm::EmptyCell,
    Harm::LostSeparator,
    Harm::OtherSeparator,
    Harm::WordForCost,
    Harm::SpaceInName,
    Harm::Column("line"),
    Harm::Column("oneway"),
    Harm::Column("reverse_cost"),
    Harm::Column("year"),
    Harm::Column("edge_id"),
];

#[derive(Debug)]
struct File {
    form: Form,
    names: [&'static str; 6],
    separator: &'static str,
    has_costs: bool,
    /// From, to and cost, with no two between the same nodes.
    edges: Vec<(usize, usize, u64)>,
    harm: Harm,
    /// How many of the first rows are harmed, and in which cell.
    rows: usize,
    cell: usize,
}

fn files() -> impl Strategy<Value = File> {
    let edges = prop::collection::btree_map((0..6_usize, 0..6_usize), 0..30_u64, 5..14)
        .prop_map(|edges| edges.into_iter().map(|((from, to), cost)| (from, to, cost)).collect::<Vec<_>>())
        .prop_shuffle();
    let looks = (select(&FORMS[..]), select(&NAMES[..]), select(&[" ", ",", ";", "\t"][..]), any::<bool>());
    (looks, edges, select(&HARMS[..]), 1..4_usize, 0..3_usize).prop_map(
        |((form, names, separator, has_costs), mut edges, harm, rows, cell)| {
            let is_numbered = matches!(form, Form::Dimacs | Form::Matrix | Form::Symmetric);
            let has_costs = has_costs || matches!(form, Form::Dimacs | Form::Counted);
            edges.iter_mut().filter(|_| !has_costs).for_each(|edge| edge.2 = 1);
            // A symmetric matrix has only one of each pair of entries.
            let all = edges.clone();
            let is_mirrored = |&(from, to, _): &(usize, usize, u64)| {
                from < to && all.iter().any(|other| (other.0, other.1) == (to, from))
            };
            edges.retain(|edge| form != Form::Symmetric || !is_mirrored(edge));
            let rows = rows.min(edges.len() - 1);
            File {
                form,
                names: if is_numbered || form == Form::Counted { NAMES[0] } else { names },
                separator: if is_numbered || form == Form::Networkx { " " } else { separator },
                has_costs,
                edges,
                harm,
                rows,
                cell,
            }
        },
    )
}

impl File {
    fn heading(&self) -> Vec<String> {
        let (count, field) = (self.edges.len(), if self.has_costs { "integer" } else { "pattern" });
        let columns = |names: &str| {
            let names = names.split(' ').take(2 + usize::from(self.has_costs));
            names.chain(self.extra_column()).collect::<Vec<_>>().join(self.separator)
        };
        let matrix = |symmetry| {
            vec![format!("%%MatrixMarket matrix coordinate {field} {symmetry}"), format!("6 6 {count}")]
        };
        match self.form {
            Form::Bare | Form::Networkx => Vec::new(),
            Form::Titled => vec!["Roads of the north".to_owned(), String::new()],
            Form::Counted => vec![format!("6{}{count}", self.separator)],
            Form::Headed(names) => vec![columns(names)],
            Form::Reordered => vec![columns("target source cost")],
            Form::Dimacs => vec!["c-----".to_owned(), format!("p sp 6 {count}")],
            Form::Matrix => matrix("general"),
            Form::Symmetric => matrix("symmetric"),
        }
    }

    /// Without a heading a third column is the cost, so only a fourth is a further one.
    fn extra_column(&self) -> Option<&'static str> {
        let Harm::Column(name) = self.harm else { return None };
        (self.has_costs || matches!(self.form, Form::Headed(_) | Form::Reordered)).then_some(name)
    }

    fn row(&self, index: usize) -> String {
        let (from, to, cost) = self.edges[index];
        let mut cells = vec![self.names[from].to_owned(), self.names[to].to_owned()];
        match self.form {
            Form::Networkx => {
                cells.push(if self.has_costs { format!("{{'weight': {cost}}}") } else { "{}".to_owned() });
            }
            _ => cells.extend(self.has_costs.then(|| cost.to_string())),
        }
        cells.swap(0, usize::from(self.form == Form::Reordered));
        cells.extend(self.extra_column().map(|_| (index % 2).to_string()));
        let (at, gap, mut separator) =
            (self.cell % cells.len(), self.cell % (cells.len() - 1), self.separator);
        match self.harm {
            _ if index >= self.rows => {}
            Harm::LostCell => drop(cells.remove(at)),
            Harm::EmptyCell => cells[at].clear(),
            Harm::LostSeparator => cells[gap] = cells[gap].clone() + &cells.remove(gap + 1),
            Harm::OtherSeparator => separator = ["-", "|", " to "][self.cell],
            Harm::WordForCost if self.has_costs => "unknown".clone_into(&mut cells[2]),
            Harm::SpaceInName if separator == " " => cells[gap % 2].insert_str(0, "Old "),
            _ => {}
        }
        format!("{}{}", if self.form == Form::Dimacs { "a " } else { "" }, cells.join(separator))
    }

    fn least_cost(&self, from: usize, to: usize) -> String {
        let ways = 1 + usize::from(self.form == Form::Symmetric);
        let steps = |&node: &usize| {
            let edges = self
                .edges
                .iter()
                .flat_map(|&(a, b, cost)| [(a, b, cost), (b, a, cost)].into_iter().take(ways));
            edges.filter(|edge| edge.0 == node).map(|(_, to, cost)| (to, cost)).collect::<Vec<_>>()
        };
        let best = pathfinding::prelude::dijkstra(&from, steps, |&node| node == to);
        best.map_or("impossible\n".to_owned(), |(_, cost)| format!("{cost}\n"))
    }
}

proptest! {
    #![proptest_config(Config { cases: 600, rng_seed: RngSeed::Fixed(3414), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_command_gives_the_oracle_s_answers_or_refuses(file in files()) {
        let text = [file.heading(), (0..file.edges.len()).map(|index| file.row(index)).collect()].concat().join("\n");
        // The nodes of the sound rows would be known even if the others had been dropped.
        let mut nodes: Vec<_> = file.edges[file.rows..].iter().flat_map(|&(from, to, _)| [from, to]).collect();
        nodes.sort_unstable();
        nodes.dedup();
        let pairs = nodes.iter().flat_map(|&from| nodes.iter().map(move |&to| (from, to)));
        let (cases, answers): (String, String) =
            pairs.map(|(from, to)| (format!("{} {}\n", file.names[from], file.names[to]), file.least_cost(from, to))).unzip();

        let ran = run_on("--threads 1 --format cost -p graph --edges", "edges", &text, &cases);
        let is_refused = ran.status == 2 && ran.out.is_empty() && ran.err.contains("edges, line ");
        match file.harm {
            Harm::Column("oneway" | "reverse_cost") if file.extra_column().is_some() => prop_assert!(is_refused, "{text}\n{ran:?}"),
            Harm::Column("edge_id") if file.form == Form::Reordered => prop_assert_eq!(ran.clean(), answers, "{}", text),
            Harm::None => prop_assert_eq!(ran.clean(), answers, "{}", text),
            _ => prop_assert!(is_refused || (ran.status, &ran.out) == (0, &answers), "{text}\n{ran:?}"),
        }
    }
}
