//! Two-phase commit, as Gray and Lamport describe it. The search proves that no run both commits and aborts.

use std::collections::BTreeSet;

use super::{Way, by_steps};
use crate::Optimum;

const MANAGERS: usize = 7;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Stage {
    Working,
    Prepared,
    Committed,
    Aborted,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Message {
    Prepared(usize),
    Decided { commit: bool },
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct System {
    managers: Vec<Stage>,
    coordinator: Stage,
    /// The managers that the coordinator knows to be prepared.
    heard: BTreeSet<usize>,
    sent: BTreeSet<Message>,
}

fn events(system: &System) -> Vec<System> {
    let mut events = Vec::new();
    let mut event = |is_enabled: bool, change: &dyn Fn(&mut System)| {
        if is_enabled {
            change(events.push_mut(system.clone()));
        }
    };
    let is_open = system.coordinator == Stage::Working;
    for (commit, stage) in [(true, Stage::Committed), (false, Stage::Aborted)] {
        event(is_open && (!commit || system.heard.len() == MANAGERS), &|next| {
            next.coordinator = stage;
            next.sent.insert(Message::Decided { commit });
        });
        for manager in 0..MANAGERS {
            event(system.sent.contains(&Message::Decided { commit }), &|next| next.managers[manager] = stage);
        }
    }
    for manager in 0..MANAGERS {
        let is_working = system.managers[manager] == Stage::Working;
        event(is_open && system.sent.contains(&Message::Prepared(manager)), &|next| {
            next.heard.extend([manager]);
        });
        event(is_working, &|next| next.managers[manager] = Stage::Aborted);
        event(is_working, &|next| {
            next.managers[manager] = Stage::Prepared;
            next.sent.insert(Message::Prepared(manager));
        });
    }
    events
}

pub fn run(way: Way) -> Optimum {
    let (heard, sent) = Default::default();
    let start = System { managers: vec![Stage::Working; MANAGERS], coordinator: Stage::Working, heard, sent };
    let is_split = |system: &System| {
        [Stage::Committed, Stage::Aborted].iter().all(|stage| system.managers.contains(stage))
    };
    by_steps(way, start, events, is_split)
}
