//! How often a run is repeated, and what its times come to.

use std::time::Duration;

/// A run that takes this long is not repeated. Being pre-empted once hardly changes its time.
const LONG: Duration = Duration::from_secs(1);
/// A run that takes this long is made three times, which is the fewest whose median ignores an outlier.
const MIDDLING: Duration = Duration::from_millis(100);
/// A shorter one is made at least this often, and then until the repeats have taken `ENOUGH_TIME` or are `MOST_REPEATS`.
const LEAST_REPEATS: usize = 5;
const MOST_REPEATS: usize = 200;
const ENOUGH_TIME: Duration = Duration::from_millis(5);

/// The times of one run, or the medians of several.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Times {
    pub(super) elapsed: Duration,
    /// The CPU time of all the process's threads, where the system tells it.
    pub(super) cpu: Option<Duration>,
    /// The interquartile range of the elapsed times, if there were several.
    pub(super) spread: Option<Duration>,
}

/// The CPU clock's reading when a run began.
pub(super) struct Stopwatch(Option<Duration>);

impl Stopwatch {
    pub(super) fn start() -> Self {
        Self(cpu_clock())
    }

    /// The times of the run, which has measured its own `elapsed` time.
    pub(super) fn stop(self, elapsed: Duration) -> Times {
        let cpu = cpu_clock().zip(self.0).map(|(after, before)| after.saturating_sub(before));
        Times { elapsed, cpu, spread: None }
    }
}

impl Times {
    /// The medians of this run and its repeats, which `again` makes.
    pub(super) fn repeated(self, runs: Runs, again: &mut dyn FnMut() -> Self) -> Self {
        let (mut elapsed, mut cpu) = (vec![self.elapsed], Vec::from_iter(self.cpu));
        // A first run that was pre-empted looks slower than the next will be, but its CPU time does not. After that the fastest run tells.
        let (mut expected, mut spent) = (self.cpu.unwrap_or(LONG).min(self.elapsed), self.elapsed);
        while elapsed.len() < runs.count(expected, spent) {
            let next = again();
            expected = next.elapsed.min(if elapsed.len() == 1 { self.elapsed } else { expected });
            spent += next.elapsed;
            elapsed.push(next.elapsed);
            cpu.extend(next.cpu);
        }
        elapsed.sort_unstable();
        cpu.sort_unstable();
        let median = |times: &[Duration]| (times[(times.len() - 1) / 2] + times[times.len() / 2]) / 2;
        let last = elapsed.len() - 1;
        Self {
            elapsed: median(&elapsed),
            cpu: (!cpu.is_empty()).then(|| median(&cpu)),
            spread: (last > 0).then(|| elapsed[last - last / 4].saturating_sub(elapsed[last / 4])),
        }
    }
}

/// How many runs to make in all.
#[derive(Clone, Copy)]
pub(super) enum Runs {
    Exactly(usize),
    /// As many as are affordable.
    Many,
    /// No more than it takes to ignore outliers. The time of a search that has stopped enters no ratio, so that is enough.
    Few,
}

impl Runs {
    /// Their number, if the next is `expected` to take this long, and those so far have taken `spent`.
    fn count(self, expected: Duration, spent: Duration) -> usize {
        match self {
            Self::Exactly(count) => count,
            _ if expected >= LONG => 1,
            _ if expected >= MIDDLING => 3,
            Self::Many if spent < ENOUGH_TIME => MOST_REPEATS,
            Self::Many | Self::Few => LEAST_REPEATS,
        }
    }
}

#[cfg(any(unix, windows))]
fn cpu_clock() -> Option<Duration> {
    cpu_time::ProcessTime::try_now().ok().map(|time| time.as_duration())
}

#[cfg(not(any(unix, windows)))]
fn cpu_clock() -> Option<Duration> {
    None
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::Runs::{self, Exactly, Few, Many};
    use super::Times;

    /// The median, the spread and the number of runs, for runs that take these microseconds and then the last again and again.
    fn timed(micros: &[u64], cpu: u64, count: Runs) -> (u128, Option<u128>, usize) {
        let mut runs = 0;
        let mut run = || {
            runs += 1;
            let elapsed = Duration::from_micros(micros[runs.min(micros.len()) - 1]);
            Times { elapsed, cpu: Some(Duration::from_micros(cpu)), spread: None }
        };
        let times = run().repeated(count, &mut run);
        (times.elapsed.as_micros(), times.spread.map(|spread| spread.as_micros()), runs)
    }

    #[test]
    fn a_pre_empted_run_does_not_decide_the_time() {
        assert_eq!(timed(&[14_000, 500, 520, 490, 510], 500, Many), (510, Some(20), 5));
        assert_eq!(timed(&[2_000_000, 500], 500, Many), (500, Some(0), 5));
    }

    #[test]
    fn long_runs_are_repeated_less_often() {
        let runs = |micros| timed(&[micros], micros, Many).2;
        assert_eq!([1, 500, 50_000, 500_000, 1_000_000].map(runs), [200, 10, 5, 3, 1]);
        // This search mostly waits, as for a disk.
        assert_eq!(timed(&[2_000_000], 10, Many).2, 2);
        assert_eq!(timed(&[1], 1, Few).2, 5);
    }

    #[test]
    fn a_given_count_is_obeyed() {
        assert_eq!(timed(&[10, 20], 7, Exactly(2)), (15, Some(10), 2));
        assert_eq!(timed(&[7], 7, Exactly(1)), (7, None, 1));
        assert_eq!(
            timed(&[3_000_000, 1_000_000, 2_000_000], 1_000_000, Exactly(3)),
            (2_000_000, Some(2_000_000), 3)
        );
    }
}
