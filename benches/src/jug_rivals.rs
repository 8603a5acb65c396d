//! The rivals on two jugs. All of them move water with [`Jugs::apply`], as our engines do.

use std::hint::black_box;

use arrayvec::ArrayVec;
use jugs::{Jugs, Levels, Step};
use petgraph::graph::{DiGraph, NodeIndex};
use search_core::{Problem, Ranking};

use crate::Optimum;
use crate::rivals::steps;

const STEPS: [Step; 6] =
    [Step::FillFirst, Step::FillSecond, Step::PourFirst, Step::PourSecond, Step::DropFirst, Step::DropSecond];

#[inline(always)]
fn successors(jugs: &Jugs, levels: Levels) -> [Levels; 6] {
    let apply = |index: usize| jugs.apply(levels, STEPS[index]);
    [apply(0), apply(1), apply(2), apply(3), apply(4), apply(5)]
}

/// `pathfinding::bfs`
pub fn bfs(jugs: &Jugs) -> Optimum {
    steps(pathfinding::prelude::bfs(&Levels::default(), |&s| successors(jugs, s), |s| jugs.is_goal(s)))
}

/// `pathfinding::iddfs`
pub fn iddfs(jugs: &Jugs) -> Optimum {
    steps(pathfinding::prelude::iddfs(Levels::default(), |&s| successors(jugs, s), |s| jugs.is_goal(s)))
}

/// Builds the reachable graph, finding nodes by rank, and searches it with `petgraph::algo::astar`,
/// which is petgraph's way to get a path.
pub fn petgraph(jugs: &Jugs) -> Optimum {
    let ranking = jugs.ranking().expect("jugs are ranked");
    let mut graph = DiGraph::<Levels, Step>::with_capacity(ranking.count(), 6 * ranking.count());
    let mut nodes = vec![None; ranking.count()];
    let start = graph.add_node(Levels::default());
    nodes[ranking.rank(&graph[start])] = Some(start);
    let mut done = 0;
    while let Some(&levels) = graph.node_weight(NodeIndex::new(done)) {
        for (step, next) in
            STEPS.into_iter().zip(successors(jugs, levels)).filter(|&(_, next)| next != levels)
        {
            let target = *nodes[ranking.rank(&next)].get_or_insert_with(|| graph.add_node(next));
            graph.add_edge(NodeIndex::new(done), target, step);
        }
        done += 1;
    }
    let found = petgraph::algo::astar(&graph, start, |node| jugs.is_goal(&graph[node]), |_| 1_u32, |_| 0);
    steps(found.map(|(_, path)| path))
}

/// A specialist's solver for jugs of up to 100 litres: fixed arrays on the stack, no limits and no
/// statistics.
pub fn array_bfs(jugs: &Jugs) -> Optimum {
    struct Node {
        levels: Levels,
        parent: u16,
        step: Step,
    }
    let mut seen = [[false; 101]; 101];
    let mut queue = ArrayVec::<Node, 400>::new();
    seen[0][0] = true;
    queue.push(Node { levels: Levels::default(), parent: 0, step: Step::FillFirst });
    let mut head = 0;
    while !jugs.is_goal(&queue.get(head)?.levels) {
        for (step, levels) in STEPS.into_iter().zip(successors(jugs, queue[head].levels)) {
            let seen = &mut seen[levels.first as usize][levels.second as usize];
            if !*seen {
                *seen = true;
                queue.push(Node { levels, parent: head as u16, step });
            }
        }
        head += 1;
    }
    let mut labels = Vec::with_capacity(head);
    while head != 0 {
        labels.push(queue[head].step);
        head = queue[head].parent.into();
    }
    labels.reverse();
    Some(black_box(labels).len() as u64)
}
