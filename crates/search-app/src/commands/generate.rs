//! `generate`

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, BufWriter, Read, Write};
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use judge_io::plumbing::LONGEST_LINE;

use super::job::Job;
use crate::args::Generate;
use crate::console::WRITING;
use crate::draw::{Draw, Generator};

/// `--exact` gives up after so many walks in a row that have a shorter solution.
const MOST_MISSES: usize = 10_000;

/// Reads the next case of a [`Draft`], and says whether its best solution has the given number of steps.
pub type Solver<'a> = &'a mut dyn FnMut(Option<usize>, &mut Job) -> Result<bool>;

/// The text of the cases that have been drawn and not yet read. It lets `--exact` read them as any other input is read.
#[derive(Clone, Default)]
pub struct Draft(Rc<RefCell<VecDeque<u8>>>);

impl Read for Draft {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.borrow_mut().read(buffer)
    }
}

/// Writes the cases. For `--exact`, each goes into `draft` first, from which `solve` reads it.
pub fn cases(
    args: &Generate,
    mut generator: Generator,
    draft: &Draft,
    solve: Solver,
    job: &mut Job,
) -> Result<()> {
    let (mut draw, mut out) = (Draw::new(args.seed), BufWriter::new(io::stdout()));
    let lengths =
        args.steps.iter().map(|&steps| Some(steps as usize)).chain(args.steps.is_empty().then_some(None));
    let total = args.count.get().saturating_mul(args.steps.len().max(1));
    for (done, steps) in lengths.flat_map(|steps| std::iter::repeat_n(steps, args.count.get())).enumerate() {
        draw.steps = steps;
        let mut next = || match done {
            0 => first_case(&mut generator, &mut draw, total - 1),
            _ => case(&mut generator, &mut draw),
        };
        let mut text = next()?;
        if args.exact {
            out.flush().context(WRITING)?;
            job.console.count_cases(done, total);
            for misses in 1.. {
                // The empty line ends a case whose format would wait for more.
                draft.0.borrow_mut().extend(text.bytes().chain(*b"\n"));
                if solve(steps, job)? {
                    break;
                } else if misses == MOST_MISSES {
                    bail!(
                        "{misses} walks of {} steps in a row had a short cut; ask for fewer steps, or leave --exact out",
                        steps.unwrap_or(0)
                    );
                }
                text = next()?;
            }
            job.console.clear();
        }
        out.write_all(text.as_bytes()).context(WRITING)?;
    }
    out.flush().context(WRITING)
}

/// A case that can stand above so many `others`. One that is just their number would be refused as a possible count, so it is drawn again.
fn first_case(generator: &mut Generator, draw: &mut Draw, others: usize) -> Result<String> {
    let mut text = case(generator, draw)?;
    for _ in 0..MOST_MISSES {
        if others == 0 || text.trim().parse() != Ok(others) {
            break;
        }
        text = case(generator, draw)?;
    }
    Ok(text)
}

/// The text of one case, with its line end. A case of several lines has an empty one after it.
fn case(generator: &mut Generator, draw: &mut Draw) -> Result<String> {
    let text = generator(draw).map_err(|error| anyhow!(error))?;
    ensure!(
        draw.steps.is_none() || draw.has_read_steps.get(),
        "this puzzle has no random walks; leave --steps out"
    );
    ensure!(
        text.lines().all(|line| line.len() <= LONGEST_LINE),
        "a case has a line of over 64 KiB, which could not be read back"
    );
    Ok(format!("{}\n{}", text.trim_end_matches('\n'), if text.contains('\n') { "\n" } else { "" }))
}

#[cfg(test)]
mod tests {
    use super::{Draw, Generator, case, first_case};

    #[test]
    fn the_first_case_never_looks_like_a_count() {
        let mut coin: Generator = Box::new(|draw| Ok(draw.number(2..=3).to_string()));
        assert!((0..20).all(|seed| first_case(&mut coin, &mut Draw::new(seed), 2).unwrap() == "3\n"));
    }

    #[test]
    fn a_case_with_a_line_end_gets_one_empty_line() {
        for (text, written) in [("a", "a\n"), ("a\n", "a\n\n"), ("a\nb", "a\nb\n\n")] {
            let mut fixed: Generator = Box::new(move |_| Ok(text.to_owned()));
            assert_eq!(case(&mut fixed, &mut Draw::new(0)).unwrap(), written);
        }
    }
}
