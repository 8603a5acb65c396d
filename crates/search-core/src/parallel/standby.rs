//! Threads of the `rayon` pool that stay at hand between short jobs.
//!
//! A `rayon::scope` for each job would let them fall asleep in between, and a thread that is woken often waits on the
//! core of its waker for a millisecond. A scope also waits for threads that are busy elsewhere, whatever the time limit.
//!
//! The pool is the host's, and the job may use it too. So a thread on standby runs other work while it waits, and one
//! that is in the middle of a search never goes on standby for another.
#![allow(unsafe_code)]

use std::any::Any;
use std::cell::Cell;
use std::iter::repeat_with;
use std::marker::PhantomData;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, RwLock};
use std::time::Duration;
use std::{mem, thread};

use web_time::Instant;

use crate::problem::source::lock;

/// A thread waits this long without sleeping, for a job or for the end of one. It also goes back to the pool this often,
/// since it may have come while it waited there for something else.
const PATIENCE: Duration = Duration::from_millis(30);
/// The number of the job that ends the standby.
const DISMISSED: u64 = u64::MAX;

/// How many threads of the global pool serve callers outside it. One thread is always left free, or there could be a
/// deadlock: such a caller may hold its problem's lock while it waits for a job that it has given the pool, and its helpers
/// may all be waiting for that lock.
static SERVING_OUTSIDERS: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    /// How many [`Engaged`] this thread has.
    static ENGAGEMENTS: Cell<usize> = const { Cell::new(0) };
}

/// Marks this thread as one that has called for a standby or serves one.
struct Engaged(PhantomData<*const ()>);

impl Engaged {
    fn new() -> Self {
        ENGAGEMENTS.set(ENGAGEMENTS.get() + 1);
        Self(PhantomData)
    }
}

impl Drop for Engaged {
    fn drop(&mut self) {
        ENGAGEMENTS.set(ENGAGEMENTS.get() - 1);
    }
}

type Job<'a> = &'a (dyn Fn() + Sync);

/// Threads that wait between the jobs of one search.
pub(crate) struct Standby {
    /// Each thread that has been called for holds a copy.
    board: Arc<Board>,
    _engaged: Engaged,
}

/// Where a caller posts its job, for the threads that it has called for.
#[derive(Default)]
struct Board {
    /// A thread holds the lock for as long as it works on the job.
    job: RwLock<Option<Job<'static>>>,
    /// It counts the jobs, so that a waiting thread can tell when there is a new one.
    number: AtomicU64,
    panic: Mutex<Option<Box<dyn Any + Send>>>,
    /// Whether the caller is no thread of the pool, and its helpers are [rationed](SERVING_OUTSIDERS).
    is_for_outsider: bool,
}

/// A request to the pool for one thread.
struct Call {
    board: Arc<Board>,
    /// The number of the last job that it did.
    done: u64,
}

impl Standby {
    pub(crate) fn new() -> Self {
        let board = Board { is_for_outsider: rayon::current_thread_index().is_none(), ..Board::default() };
        Self { board: Arc::new(board), _engaged: Engaged::new() }
    }

    /// Runs `job` on this thread, and on as many others of the pool as come before that is done.
    pub(crate) fn run(&mut self, job: Job) {
        let board = &self.board;
        board.run(job, &|| {
            let calls =
                (Arc::strong_count(board)..rayon::current_num_threads()).map_while(|_| Call::new(board));
            calls.for_each(Call::spawn);
        });
    }
}

/// The results of `job` for the numbers below `count`, in order. This thread works on them, and so does each thread of
/// the current pool that comes before they are all taken.
///
/// Unlike a parallel iterator or a scope, it never waits for a thread that is busy elsewhere.
pub fn share_out<T: Send>(count: usize, job: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let results = Results::new(count);
    each_number(Rationing::Rationed, count, &|number| results.put(number, job(number)));
    results.in_order()
}

/// A place for the result of each of some numbered jobs, which any thread may fill.
pub(super) struct Results<T>(Mutex<Vec<Option<T>>>);

impl<T> Results<T> {
    pub(super) fn new(count: usize) -> Self {
        Self(Mutex::new(repeat_with(|| None).take(count).collect()))
    }

    pub(super) fn put(&self, number: usize, result: T) {
        lock(&self.0)[number] = Some(result);
    }

    pub(super) fn in_order(self) -> Vec<T> {
        lock(&self.0).iter_mut().filter_map(Option::take).collect()
    }
}

/// How many threads of the global pool a caller outside it may ask for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rationing {
    /// All such callers together [leave one free](SERVING_OUTSIDERS). This is for threads that work on one problem.
    Rationed,
    /// All that it can use. This is for a long job, which could otherwise be left alone to its end.
    Unrationed,
}

/// Runs `job` for each number below `count`. It is not generic, so that it is compiled once for all jobs.
pub(super) fn each_number(rationing: Rationing, count: usize, job: &(dyn Fn(usize) + Sync)) {
    let unclaimed = AtomicUsize::new(0);
    let work =
        || repeat_with(|| unclaimed.fetch_add(1, Relaxed)).take_while(|&number| number < count).for_each(job);
    let is_for_outsider = rationing == Rationing::Rationed && rayon::current_thread_index().is_none();
    let board = Arc::new(Board { is_for_outsider, ..Board::default() });
    board.run(&work, &|| {
        for _ in 1..rayon::current_num_threads().min(count) {
            // The thread counts as serving only once it has come. A call that still waited in the pool's queue when its
            // job ended would otherwise leave the next job without a helper.
            let board = Arc::clone(&board);
            rayon::spawn(move || Call::new(&board).map_or((), |call| call.board.join()));
        }
    });
}

impl Drop for Standby {
    fn drop(&mut self) {
        self.board.number.store(DISMISSED, Relaxed);
    }
}

impl Board {
    /// Posts `job`, has `call` ask for other threads, and runs the job. It ends once those that joined in have ended too.
    fn run(&self, job: Job, call: Job) {
        // SAFETY: the reference is used only under the lock. Nothing unwinds before `post` has taken it away again.
        self.post(Some(unsafe { mem::transmute::<Job, Job<'static>>(job) }));
        self.number.fetch_add(1, Relaxed);
        self.catch(&|| {
            call();
            job();
        });
        self.post(None);
        let panic = lock(&self.panic).take();
        if let Some(payload) = panic {
            panic::resume_unwind(payload);
        }
    }

    /// Runs the posted job on this thread too. If the lock is not to be had, the job is over.
    fn join(&self) {
        if let Ok(posted) = self.job.try_read()
            && let Some(job) = *posted
        {
            self.catch(job);
        }
    }

    /// Replaces the job, once no thread works on the last one.
    fn post(&self, job: Option<Job<'static>>) {
        let locked = wait_for(|| self.job.try_write().ok());
        *locked.unwrap_or_else(|| self.job.write().unwrap_or_else(PoisonError::into_inner)) = job;
    }

    fn catch(&self, job: Job) {
        if let Err(payload) = panic::catch_unwind(AssertUnwindSafe(job)) {
            // Dropping a payload could panic too.
            mem::forget(lock(&self.panic).replace(payload));
        }
    }
}

impl Call {
    fn new(board: &Arc<Board>) -> Option<Self> {
        if board.is_for_outsider {
            let one_more =
                |serving| Some(serving + 1).filter(|&serving| serving < rayon::current_num_threads());
            SERVING_OUTSIDERS.fetch_update(Relaxed, Relaxed, one_more).ok()?;
        }
        Some(Self { board: Arc::clone(board), done: 0 })
    }

    fn spawn(self) {
        rayon::spawn(|| self.serve());
    }

    fn serve(mut self) {
        if ENGAGEMENTS.get() > 0 {
            return;
        }
        let (_engaged, began) = (Engaged::new(), Instant::now());
        while began.elapsed() < PATIENCE {
            let next = || {
                let number = Some(self.board.number.load(Relaxed)).filter(|&number| number != self.done);
                if number.is_none() {
                    rayon::yield_now();
                }
                number
            };
            let Some(number) = wait_for(next).filter(|&number| number != DISMISSED) else { return };
            self.done = number;
            self.board.join();
        }
        self.spawn();
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        SERVING_OUTSIDERS.fetch_sub(self.board.is_for_outsider.into(), Relaxed);
    }
}

/// Repeats `attempt` without sleeping until it succeeds, for at most `PATIENCE`.
fn wait_for<T>(attempt: impl Fn() -> Option<T>) -> Option<T> {
    let began = Instant::now();
    loop {
        match attempt() {
            None if began.elapsed() < PATIENCE => thread::yield_now(),
            result => return result,
        }
    }
}
