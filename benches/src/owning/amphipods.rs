//! Amphipods of four kinds leave their rooms for a hall, and go from there to their own rooms. Each kind takes ten times
//! the energy of the last. The rules are those of Advent of Code 2021, day 23.

use super::{Way, by_cost};
use crate::Optimum;

const DEPTH: usize = 4;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Burrow {
    hall: Vec<Option<usize>>,
    rooms: Vec<Vec<usize>>,
}

fn moves(burrow: &Burrow) -> Vec<(Burrow, u32)> {
    let mut moves = Vec::new();
    for (home, room) in burrow.rooms.iter().enumerate() {
        let (door, is_settled) = (2 + 2 * home, room.iter().all(|&kind| kind == home));
        for spot in [0, 1, 3, 5, 7, 9, 10] {
            let is_clear = (spot.min(door) + 1..spot.max(door)).all(|between| burrow.hall[between].is_none());
            let (kind, below) = match (burrow.hall[spot], room.last()) {
                (Some(kind), _) if is_clear && is_settled && kind == home => (kind, room.len()),
                (None, Some(&kind)) if is_clear && !is_settled => (kind, room.len() - 1),
                _ => continue,
            };
            let mut next = burrow.clone();
            match next.hall[spot].take() {
                Some(kind) => next.rooms[home].push(kind),
                None => next.hall[spot] = next.rooms[home].pop(),
            }
            moves.push((next, (spot.abs_diff(door) + DEPTH - below) as u32 * 10_u32.pow(kind as u32)));
        }
    }
    moves
}

pub fn run(way: Way) -> Optimum {
    let rooms = vec![vec![2, 3, 3, 1], vec![3, 1, 2, 0], vec![1, 0, 1, 2], vec![0, 2, 0, 3]];
    let is_home =
        |burrow: &Burrow| burrow.rooms.iter().zip(0..).all(|(room, home)| room[..] == [home; DEPTH]);
    by_cost(way, Burrow { hall: vec![None; 11], rooms }, moves, is_home)
}
