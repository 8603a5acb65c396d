//! Threads of the `rayon` pool that stay at hand between short jobs.
//!
//! A `rayon::scope` for each job would let them fall asleep in between, and a thread that is woken often waits on the
//! core of its waker for a millisecond. A scope also waits for threads that are busy elsewhere, whatever the time limit.
#![allow(unsafe_code)]

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, RwLock, TryLockError};
use std::time::Duration;
use std::{mem, thread};

use web_time::Instant;

/// A thread waits this long without sleeping, for a job or for the end of one.
const PATIENCE: Duration = Duration::from_millis(50);
/// The number of the job that sends the threads back to their pool.
const DISMISSED: u64 = u64::MAX;

type Job<'a> = &'a (dyn Fn() + Sync);

/// Each thread that has been called for holds a copy of the `Arc`.
#[derive(Default)]
pub(crate) struct Crew(Arc<Board>);

#[derive(Default)]
struct Board {
    /// A thread holds the lock for as long as it works on the job.
    job: RwLock<Option<Job<'static>>>,
    number: AtomicU64,
    panic: Mutex<Option<Box<dyn Any + Send>>>,
}

impl Crew {
    /// Runs `job` on this thread, and on as many others of the pool as come before that is done.
    pub(crate) fn run(&mut self, job: Job) {
        // SAFETY: the reference is used only under the lock. Nothing unwinds before `post` has taken it away again.
        self.0.post(Some(unsafe { mem::transmute::<Job, Job<'static>>(job) }));
        self.0.number.fetch_add(1, Relaxed);
        self.0.catch(&|| {
            for _ in Arc::strong_count(&self.0)..rayon::current_num_threads() {
                let (board, caller) = (Arc::clone(&self.0), thread::current().id());
                // The caller may be a thread of the pool, and must not wait for itself.
                rayon::spawn(move || {
                    if thread::current().id() != caller {
                        board.serve();
                    }
                });
            }
            job();
        });
        self.0.post(None);
        let panic = self.0.panic.lock().unwrap_or_else(PoisonError::into_inner).take();
        if let Some(payload) = panic {
            panic::resume_unwind(payload);
        }
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        self.0.number.store(DISMISSED, Relaxed);
    }
}

impl Board {
    /// Replaces the job, once no thread works on the last one.
    fn post(&self, job: Option<Job<'static>>) {
        let attempt = || match self.job.try_write() {
            Err(TryLockError::WouldBlock) => None,
            locked => locked.ok(),
        };
        *wait_for(attempt).unwrap_or_else(|| self.job.write().unwrap_or_else(PoisonError::into_inner)) = job;
    }

    fn serve(&self) {
        let mut done = 0;
        while let Some(number) = wait_for(|| Some(self.number.load(Relaxed)).filter(|&number| number != done))
            && number != DISMISSED
        {
            done = number;
            // If the lock is not to be had, the job is over.
            if let Ok(posted) = self.job.try_read()
                && let Some(job) = *posted
            {
                self.catch(job);
            }
        }
    }

    fn catch(&self, job: &dyn Fn()) {
        if let Err(payload) = panic::catch_unwind(AssertUnwindSafe(job)) {
            // Dropping a payload could panic too.
            mem::forget(self.panic.lock().unwrap_or_else(PoisonError::into_inner).replace(payload));
        }
    }
}

fn wait_for<T>(attempt: impl Fn() -> Option<T>) -> Option<T> {
    let began = Instant::now();
    loop {
        match attempt() {
            None if began.elapsed() < PATIENCE => thread::yield_now(),
            result => return result,
        }
    }
}
