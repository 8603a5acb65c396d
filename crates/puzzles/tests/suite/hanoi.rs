use puzzles::hanoi::{Guided, Hanoi, HanoiError, Tables};
use search_core::{AStar, Engine, Limits, Promise, check_within, layers};

use crate::{assert_optimum, assert_sound};

/// The Frame–Stewart recurrence, which is optimal for three and four pegs.
fn fewest_moves(pegs: u64, discs: u64) -> u64 {
    let split = |below| 2 * fewest_moves(4, discs - below) + fewest_moves(3, below);
    if pegs == 3 { (1 << discs) - 1 } else { (1..=discs).map(split).min().unwrap_or(0) }
}

#[test]
fn every_engine_gives_the_known_lengths() {
    for pegs in [3, 4] {
        for discs in 0..=6 {
            let hanoi = Hanoi::new(pegs, discs).unwrap();
            assert_sound(&hanoi);
            assert_eq!(layers(&hanoi, &Limits::default()).unwrap().states(), pegs.pow(discs as u32));
            assert_optimum(hanoi, Promise::FewestSteps, fewest_moves(pegs, discs));
        }
    }
}

#[test]
fn a_ranking_of_many_discs_has_no_gaps_or_clashes() {
    assert_eq!(layers(&Hanoi::new(3, 12).unwrap(), &Limits::default()).unwrap().states(), 3_u64.pow(12));
    check_within(&Hanoi::new(4, 16).unwrap(), &Limits::default().nodes(5000)).unwrap();
}

#[test]
fn other_towers_are_refused() {
    assert_eq!(Hanoi::new(5, 3), Err(HanoiError::Pegs(5)));
    assert_eq!(Hanoi::new(3, 17), Err(HanoiError::Discs(17)));
}

#[test]
fn tables_keep_the_estimate_sound_under_any_limit() {
    let (tower, mut expanded) = (Hanoi::new(4, 8).unwrap(), Vec::new());
    for nodes in [u64::MAX, 1000, 0] {
        let mut guided = Guided::from(tower);
        Tables::default().equip(&mut guided, &Limits::default().nodes(nodes));
        assert_sound(&guided);
        let report = AStar.solve(&guided);
        assert_eq!(report.stats.bound, fewest_moves(4, 8));
        expanded.push(report.stats.expanded);
    }
    assert!(expanded[0] < expanded[1] && expanded[1] < expanded[2], "{expanded:?}");
}
