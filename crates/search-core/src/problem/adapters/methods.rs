//! The adapter methods of [`Problem`](crate::Problem), such as `with_estimate`.
//!
//! They must be part of that trait, so that importing it is enough to call them. They are written in a macro only so
//! that the file of the trait can stay short.

macro_rules! adapter_methods {
    () => {
        /// This problem with other costs, in whole numbers. It drops the estimate and the dominance. Set a ceiling
        /// afterwards: with one from before, every search stops with [`Failure::CeilingBeforeCosts`].
        ///
        /// ```
        /// use search_core::*;
        ///
        /// let reach = from_fn(1_u8, |&n| [(1_u8, n + 1), (9, n * 2)], |&n| n == 8);
        /// let cheapest = Dijkstra.solve(&reach.with_cost(|_from, &price| price.into())).into_solution().unwrap();
        /// assert_eq!(cheapest.labels(), [1; 7]);
        /// ```
        fn with_cost<F>(self, cost: F) -> Repriced<Self, F, C>
        where
            F: Fn(&Self::State, &Self::Label) -> u64,
        {
            Repriced::new(self, cost)
        }

        /// This problem with other costs, in real numbers. It also drops `reverse`, since a step of infinite cost is not taken.
        fn with_real_cost<F>(self, cost: F) -> Repriced<Self, F, C>
        where
            F: Fn(&Self::State, &Self::Label) -> f64,
        {
            Repriced::new(self, cost)
        }

        /// This problem with costs of whatever [`Cost`] the closure gives, such as a `Duration` or a tuple.
        fn with_any_cost<K: Cost<D>, D: Cost, F>(self, cost: F) -> Repriced<Self, F, C>
        where
            F: Fn(&Self::State, &Self::Label) -> K,
        {
            Repriced::new(self, cost)
        }

        /// This problem without the paths that cost more than `ceiling`, so that `Unsolvable` means that no
        /// solution is within it. Nothing dearer is expanded, so a search ends even on an endless space.
        ///
        /// ```
        /// use search_core::*;
        ///
        /// let line = weighted(0, |&n| [(n + 1, 1.5), (n - 1, 1.5)], |&n| n == 9);
        /// assert_eq!(Dijkstra.solve(&(&line).with_max_cost(12.0)).outcome, Outcome::Unsolvable);
        /// assert_eq!(Dijkstra.solve(&line.with_max_cost(13.5)).solution().unwrap().length(), 9);
        /// ```
        fn with_max_cost<K: CostBound<C>>(self, ceiling: K) -> Adapted<Self, WithMaxCost<C>> {
            let change = WithMaxCost::new(ceiling, self.rounding());
            Adapted { inner: self, change }
        }

        /// This problem with an [`estimate`](Self::estimate), in the unit of its costs.
        ///
        /// Where costs are whole numbers a real estimate is rounded down, so it stays a lower bound. Infinity marks
        /// a dead end, and a NaN stops the search.
        fn with_estimate<E: CostBound<C>, F>(self, estimate: F) -> Adapted<Self, WithEstimate<F>>
        where
            F: Fn(&Self::State) -> E,
        {
            Adapted { inner: self, change: WithEstimate::new(estimate) }
        }

        /// [`with_estimate`](Self::with_estimate) for a closure that changes what it captures, such as a memo. It is
        /// called behind a lock.
        ///
        /// ```
        /// use search_core::*;
        ///
        /// let mut memo = std::collections::HashMap::new();
        /// let line = unweighted(0_u32, |&n| [n + 1, n * 2], |&n| n == 10)
        ///     .with_estimate_mut(|&n| *memo.entry(n).or_insert_with(|| u32::from(n != 10)));
        /// assert_eq!(AStar.solve(&line).solution().unwrap().length(), 5);
        /// ```
        #[allow(clippy::type_complexity, reason = "an alias cannot name the closure's type")]
        fn with_estimate_mut<E: CostBound<C>>(
            self,
            estimate: impl FnMut(&Self::State) -> E,
        ) -> Adapted<Self, WithEstimate<impl Fn(&Self::State) -> E>> {
            let estimate = std::sync::Mutex::new(estimate);
            self.with_estimate(move |state| source::lock(&estimate)(state))
        }

        /// This problem with an estimate of the cost to the goals and one from the starts, which must both be
        /// [consistent](Reverse::has_consistent_estimates). They guide bidirectional A*, so add them after
        /// [`undoable`](Self::undoable).
        fn with_consistent_estimates<E: CostBound<C>, F, G>(
            self,
            to_goal: F,
            from_start: G,
        ) -> Adapted<Self, WithEstimates<F, G>>
        where
            F: Fn(&Self::State) -> E,
            G: Fn(&Self::State) -> E,
        {
            Adapted {
                inner: self,
                change: WithEstimates(WithEstimate::new(to_goal), WithEstimate::new(from_start)),
            }
        }

        /// This problem with these starts in place of its own. It drops the ranking, the dominance, `reverse` and
        /// `known_unsolvable`, which need cover only what the old starts reach.
        fn with_starts(
            self,
            starts: impl IntoIterator<Item = Self::State>,
        ) -> Adapted<Self, WithStarts<Self::State>> {
            Adapted { inner: self, change: WithStarts(starts.into_iter().collect()) }
        }

        /// This problem's steps, with `from` as the only start and `to` as the only goal.
        ///
        /// It keeps the ranking, so you promise that this also numbers `to`, and all that `from` reaches. It keeps `reverse` if that
        /// [is complete](Reverse::is_complete). It drops the estimates, the symmetry, the dominance and `known_unsolvable`.
        ///
        /// ```
        /// use search_core::*;
        ///
        /// let clock = unweighted(0, |&hour| [(hour + 1) % 12], |_| false).with_ranking(12, |&hour| hour);
        /// let night = clock.with_ends(10, 2);
        /// assert!(night.ranking().is_some());
        /// assert_eq!(Bfs.solve(&night).solution().unwrap().states(), [10, 11, 0, 1, 2]);
        /// ```
        fn with_ends(self, from: Self::State, to: Self::State) -> WithEnds<Self, Self::State> {
            WithEnds { is_start_unknown: self.is_unknown_state(&from), inner: self, from, to }
        }

        /// This problem seen from its goals, or `None` if it has no [`reverse`](Self::reverse). The goals are the starts, and the
        /// starts the goals. A step leads to a predecessor, and its label is its cost.
        ///
        /// Its estimate is [`Reverse::estimate_from_start`]. It drops the ranking, the move rule, the symmetry, the dominance and `reverse`.
        ///
        /// ```
        /// use search_core::*;
        ///
        /// // A step up costs 5, and one down 1. How far is each floor from the second?
        /// let stairs = |&floor: &u8| [(floor + 1, 5), (floor.wrapping_sub(1), 1)].into_iter().filter(|step| step.0 < 4);
        /// let back = weighted(0, stairs, |&floor| floor == 2).undoable([2]).with_reversed_steps().unwrap();
        /// let to_goal = Dijkstra.reach(&back, &Limits::default()).complete()?;
        /// assert_eq!([0, 3].map(|floor| to_goal.distance(&floor)), [Some(10), Some(1)]);
        /// # Ok::<(), Reason>(())
        /// ```
        fn with_reversed_steps(self) -> Option<Reversed<Self>> {
            let has_reverse = self.reverse().is_some();
            has_reverse.then(|| Reversed::new(self))
        }

        /// This problem with a [`Dominance`], which has the promise in full. States of equal `key` compete, and a search drops `b`
        /// if it has reached an `a` for no more cost of which `is_as_good(a, b)` holds.
        ///
        /// The key cannot borrow from the state, so copy or clone its parts.
        ///
        /// [`Dijkstra`](crate::Dijkstra), [`AStar`](crate::AStar), [`WeightedAStar`](crate::WeightedAStar), [`Greedy`](crate::Greedy),
        /// [`Beam`](crate::Beam), [`Bfs`](crate::Bfs) and their twins for several threads use it, and so does whatever falls back on `Bfs`.
        /// All else ignores it.
        ///
        /// ```
        /// use search_core::*;
        ///
        /// // A state is a stop and a time. A bus leaves each stop every 10 minutes and takes 3, and walking takes 8.
        /// let steps = |&(stop, time): &(u32, u32)| {
        ///     [time.next_multiple_of(10) + 3, time + 8].map(|arrival| ((stop + 1, arrival), arrival - time))
        /// };
        /// let trip = weighted((0, 0), steps, |&(stop, _)| stop == 20).with_dominance(|state| state.0, |a, b| a.1 <= b.1);
        /// let report = Dijkstra.solve(&trip);
        /// assert_eq!((report.stats.bound, report.stats.expanded), (131, 20));
        /// ```
        fn with_dominance<K: Eq + Hash, F, G>(
            self,
            key: F,
            is_as_good: G,
        ) -> Adapted<Self, WithDominance<F, G>>
        where
            F: Fn(&Self::State) -> K,
            G: Fn(&Self::State, &Self::State) -> bool,
        {
            Adapted { inner: self, change: WithDominance { key, is_as_good } }
        }

        /// This problem with a [`move_rule`](Self::move_rule).
        ///
        /// ```
        /// use search_core::*;
        ///
        /// // The order of presses does not matter, and a second press undoes the first. So press from left to right.
        /// let press = |&lights: &u32| (1..=20).map(move |button| (button, lights ^ (0b11 << (button - 1))));
        /// let row = from_fn(0b1001_0110, press, |&lights| lights == 0)
        ///     .undoable([0])
        ///     .with_move_rule(|last, &button| (button > last).then_some(button));
        /// assert_eq!(Perimeter.solve(&row).solution().unwrap().labels(), [2, 5, 6, 7]);
        /// ```
        fn with_move_rule<F>(self, rule: F) -> Adapted<Self, WithMoveRule<F>>
        where
            F: Fn(u32, &Self::Label) -> Option<u32>,
        {
            Adapted { inner: self, change: WithMoveRule(rule) }
        }

        /// This problem with a [`representative`](Self::representative) of each state, and without any hash for another symmetry.
        fn with_symmetry<F>(self, representative: F) -> Adapted<Self, WithSymmetry<F>>
        where
            F: Fn(&Self::State) -> Self::State,
        {
            Adapted { inner: self, change: WithSymmetry(representative) }
        }

        /// This problem with a [`symmetric_hash`](Self::symmetric_hash). It goes after [`with_symmetry`](Self::with_symmetry).
        ///
        /// ```
        /// use search_core::*;
        ///
        /// // Two heaps, whose order does not matter.
        /// let take = |&(a, b): &(u64, u64)| [("left", (a / 2, b)), ("right", (a, b / 2))];
        /// let heaps = from_fn((9, 20), take, |&heaps| heaps == (0, 0))
        ///     .with_symmetry(|&(a, b)| (a.min(b), a.max(b)))
        ///     .with_symmetric_hash(|&(a, b)| a.pow(3) + b.pow(3));
        /// assert!(check(&heaps).is_ok());
        /// ```
        fn with_symmetric_hash<F>(self, hash: F) -> Adapted<Self, WithSymmetricHash<F>>
        where
            F: Fn(&Self::State) -> u64,
        {
            Adapted { inner: self, change: WithSymmetricHash(hash) }
        }

        /// This problem with another goal test. It drops the estimate, the symmetry, the dominance, `reverse` and `known_unsolvable`.
        fn with_goal<F>(self, is_goal: F) -> Adapted<Self, WithGoal<F>>
        where
            F: Fn(&Self::State) -> bool,
        {
            Adapted { inner: self, change: WithGoal(is_goal) }
        }

        /// This problem with a [`Ranking`]: `rank` gives each reachable state its own number below `count`.
        fn with_ranking<F>(self, count: usize, rank: F) -> Adapted<Self, WithRanking<F>>
        where
            F: Fn(&Self::State) -> usize,
        {
            Adapted { inner: self, change: WithRanking { count, rank } }
        }

        /// This problem with the promise that every step can be undone by a step, and that these are all its
        /// goals. That gives it a [`reverse`](Self::reverse), for bidirectional search.
        ///
        /// What relies on the promise tests it on the first steps from the starts, and stops if it is broken
        /// there. [`check`](crate::check()) tests it on the whole space.
        fn undoable(
            self,
            goals: impl IntoIterator<Item = Self::State>,
        ) -> Adapted<Self, Undoable<Self::State>> {
            Adapted { inner: self, change: Undoable(goals.into_iter().collect()) }
        }

        /// This problem with symmetric states, those of equal `key`, searched only once. It drops the ranking, the move rule and the
        /// representatives.
        ///
        /// States of one key must be alike as goals, and have steps of the same costs to the same keys. A solution
        /// still has the real states, and labels that can be played from the real start. A search tests the key on the first
        /// states that it merges, and [`check`](crate::check()) on all. If one state is just better than another, as an earlier
        /// arrival is, use [`with_dominance`](Self::with_dominance).
        ///
        /// A search for one solution keeps only the key of a state that it has expanded, unless the state is plain and
        /// little larger than that. So a small key saves memory, even if it merges nothing. Adapters keep that and the test
        /// of the key, but a wrapper of your own hides both, so call this on the wrapper.
        ///
        /// ```
        /// use search_core::*;
        ///
        /// let raise = |&heights: &[u8; 2]| [(0, [heights[0] + 1, heights[1]]), (1, [heights[0], heights[1] + 1])];
        /// let towers = from_fn([0, 1], raise, |heights| *heights == [2, 2]).merged_by(|&[a, b]| [a.min(b), a.max(b)]);
        /// assert_eq!(Bfs.solve(&towers).solution().unwrap().labels(), [0, 0, 1]);
        /// ```
        fn merged_by<K: Clone + Eq + Hash, F>(self, key: F) -> Merged<Self, F>
        where
            F: Fn(&Self::State) -> K,
        {
            Merged { inner: self, key, sharing: Sharing::Symmetric }
        }

        /// This problem [`merged_by`](Self::merged_by) a 128-bit hash, so that 16 bytes stand for an expanded state, whatever
        /// it owned. Plain states of up to that size only grow. Model checkers call that hash compaction. It drops the ranking.
        ///
        /// Two states with one fingerprint count as one, so the search could miss the best solution, or all. Among `n`
        /// states that were not made to collide, the odds of that are about `n² / 2¹²⁹`: 1 in 10²⁰ for two billion.
        ///
        /// `Hash` must read the whole state, as a derived one does. [`check`](crate::check()) on the
        /// fingerprinted problem finds one that does not, among the states that it visits.
        ///
        /// ```
        /// use search_core::*;
        ///
        /// let grow = |word: &String| ['a', 'b'].map(|letter| (letter, format!("{word}{letter}")));
        /// let words = from_fn(String::new(), grow, |word| word == "abba").fingerprinted();
        /// let best = Bfs.solve(&words).into_solution().unwrap();
        /// assert_eq!(*best.states()[3], "abb");
        /// ```
        #[allow(clippy::type_complexity, reason = "users can name it without an alias")]
        fn fingerprinted(self) -> Merged<Self, fn(&Self::State) -> Fingerprint> {
            Merged { inner: self, key: Fingerprint::of, sharing: Sharing::Equal }
        }
    };
}

pub(crate) use adapter_methods;
