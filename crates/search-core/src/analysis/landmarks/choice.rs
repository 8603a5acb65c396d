//! Where the next landmark goes: the rule "avoid" of Goldberg and Werneck (2005).
//!
//! In a tree of cheapest paths it looks for the branch that the landmarks so far serve worst, among those that hold none. A landmark at
//! the far end of that branch gives exact bounds all along the way there. On a real road map, searches then expand about a third fewer
//! states than with landmarks that are just far apart.

use super::network::Network;
use super::tree::Tree;
use crate::memory::List;
use crate::problem::Cost;
use crate::run::{Monitor, Reason};

/// A state of a tree of cheapest paths, with all that is below it.
#[derive(Clone, Copy, Default)]
struct Branch {
    /// By how much the bounds between the root and these states fall short of their distances, added up.
    error: f32,
    /// The end of the path that always goes on to the child with the greatest error, and the error of the first such child.
    leaf: u32,
    greatest_child: f32,
}

/// A new landmark for each island. `bound` gives the present lower bound between a root of `tree` and a state, in units.
pub(super) fn choose_landmarks<'a>(
    tree: &Tree,
    network: &Network<impl Cost>,
    bound: impl Fn(usize, usize) -> f32,
    landmarks: impl Iterator<Item = &'a u32>,
    monitor: &mut Monitor,
) -> Result<List<u32>, Reason> {
    let mut branches = monitor.memory.filled(network.len(), Branch::default())?;
    for (id, (node, branch)) in tree.nodes.iter().zip(branches.iter_mut()).enumerate() {
        monitor.tick()?;
        let root = tree.roots[network.island_of(id)] as usize;
        (branch.error, branch.leaf) = (node.distance as f32 - bound(root, id), id as u32);
    }
    // A landmark rules out every branch that holds it, since this value is passed on to the root.
    landmarks.for_each(|&landmark| branches[landmark as usize].error = f32::NEG_INFINITY);

    // An island keeps its root if no branch has any error.
    let mut chosen = monitor.memory.zeroed(network.islands())?;
    chosen.copy_from_slice(&tree.roots);
    let mut greatest = monitor.memory.filled(network.islands(), 0.0)?;
    for id in tree.order.iter().rev().map(|&id| id as usize) {
        monitor.tick()?;
        let (Branch { error, leaf, .. }, island) = (branches[id], network.island_of(id));
        if error > greatest[island] {
            (greatest[island], chosen[island]) = (error, leaf);
        }
        if let Some(parent) = branches.get_mut(tree.nodes[id].parent as usize) {
            parent.error += error;
            if error >= parent.greatest_child {
                (parent.leaf, parent.greatest_child) = (leaf, error);
            }
        }
    }
    monitor.memory.free(&mut branches);
    monitor.memory.free(&mut greatest);
    Ok(chosen)
}
