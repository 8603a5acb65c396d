//! An engine that needs no search.

use search_core::{Engine, Monitor, Promise, Reason, Solution, Strategy, Verdict};

use crate::{Jugs, Levels, Step};

/// Solves [`Jugs`] by number theory, and gives the same solution as breadth-first search.
///
/// A target is reachable if it fits in a jug and the capacities' greatest common divisor divides it.
/// A shortest solution then always pours the same way: it fills one jug whenever that is empty, and
/// empties the other whenever that is full. Arithmetic says which of the two ways is shorter, and
/// only that one is walked. Each step counts as one expansion.
#[derive(Clone, Copy, Debug, Default)]
pub struct Euclid;

impl Strategy for Euclid {
    fn name(&self) -> &'static str {
        "euclid"
    }

    fn promise(&self) -> Promise {
        Promise::FewestSteps
    }

    fn uses_estimate(&self) -> bool {
        false
    }
}

impl Engine<Jugs> for Euclid {
    fn search(&self, jugs: &Jugs, monitor: &mut Monitor) -> Verdict<Jugs> {
        let Some((way, length)) = plan(jugs) else { return Ok(None) };
        monitor.proved(length as u64);
        monitor.descend(length)?;
        monitor.reserve((length + 1) * (size_of::<Levels>() + size_of::<Step>()))?;
        match way.fill {
            Step::FillFirst => walk(jugs, FROM_FIRST, length, monitor).map(Some),
            _ => walk(jugs, FROM_SECOND, length, monitor).map(Some),
        }
    }
}

/// The steps of pouring one way.
#[derive(Clone, Copy)]
struct Way {
    fill: Step,
    pour: Step,
    drop: Step,
}

impl Way {
    fn source(self, levels: Levels) -> u32 {
        if self.fill == Step::FillFirst { levels.first } else { levels.second }
    }
}

const FROM_FIRST: Way = Way { fill: Step::FillFirst, pour: Step::PourFirst, drop: Step::DropSecond };
const FROM_SECOND: Way = Way { fill: Step::FillSecond, pour: Step::PourSecond, drop: Step::DropFirst };

/// The shorter way and its length. A tie goes to `FILL(1)`, as in breadth-first search.
fn plan(jugs: &Jugs) -> Option<(Way, usize)> {
    let (Levels { first, second }, target) = (jugs.capacity, jugs.target);
    match target {
        0 => return Some((FROM_FIRST, 0)),
        _ if target == first => return Some((FROM_FIRST, 1)),
        _ if target == second => return Some((FROM_SECOND, 1)),
        _ if target > first.max(second) => return None,
        _ => {}
    }
    let (divisor, coefficient) = bezout(first, second);
    if !target.is_multiple_of(divisor) {
        return None;
    }
    // Filling jug 1 `fills` times and jug 2 `overflows` times leaves `fills·first − overflows·second`.
    // The next solution of that equation, where both are negative, is the other way.
    let (first, second, target) = (first / divisor, second / divisor, target / divisor);
    let fills = (coefficient * i64::from(target) - 1).rem_euclid(second.into()).unsigned_abs() + 1;
    let overflows = (fills * u64::from(first) - u64::from(target)) / u64::from(second);
    // A pour follows each fill and each drop. The last drop is spared if the target stays behind.
    let length = |turns: u64, source: u32| 2 * (turns as usize - usize::from(target < source));
    let from_first = length(fills + overflows, first);
    let from_second = length(u64::from(first + second) - fills - overflows, second);
    Some(if from_first <= from_second { (FROM_FIRST, from_first) } else { (FROM_SECOND, from_second) })
}

/// The greatest common divisor, and an `x` for which `a·x` leaves it modulo `b`.
fn bezout(mut a: u32, mut b: u32) -> (u32, i64) {
    let (mut x, mut next) = (1, 0);
    while b != 0 {
        (x, next) = (next, x - i64::from(a / b) * next);
        (a, b) = (b, a % b);
    }
    (a, x)
}

#[inline(always)]
fn walk(
    jugs: &Jugs,
    way: Way,
    length: usize,
    monitor: &mut Monitor,
) -> Result<Solution<Levels, Step>, Reason> {
    let (mut states, mut labels) = (filled(Levels::default(), length + 1)?, filled(way.pour, length)?);
    let mut levels = Levels::default();
    for (turn, (label, state)) in labels.iter_mut().zip(&mut states[1..]).enumerate() {
        monitor.expand()?;
        // Each arm applies a constant step, which spares a jump on the label.
        (*label, levels) = match turn % 2 {
            1 => (way.pour, jugs.apply(levels, way.pour)),
            _ if way.source(levels) == 0 => (way.fill, jugs.apply(levels, way.fill)),
            _ => (way.drop, jugs.apply(levels, way.drop)),
        };
        *state = levels;
    }
    monitor.generated(length as u64);
    Ok(Solution::new(states, labels, length as u64))
}

/// A solution can take hundreds of megabytes, which the system may refuse.
#[inline]
fn filled<T: Clone>(item: T, len: usize) -> Result<Vec<T>, Reason> {
    let mut items = Vec::new();
    items.try_reserve_exact(len).map_err(|_| Reason::Memory)?;
    items.resize(len, item);
    Ok(items)
}
