//! Rubik's cube and its kin.

mod phases;

use std::path::PathBuf;

use search_app::{AnyPuzzle, CaseError, Puzzle, clap};
use twisty::{Bytes, Definition, Scrambled, Twisty};

use crate::loading::load;
use phases::LazyPhases;

pub const SUMMARY: &str = "\
input: a scramble on each line, such as R U2 F' or [Rw, U]2; a cube's 54 facelets; or Scramble and ScrambleAlg blocks
engines: the built-in ones, and phases, which solves any scramble but not in the fewest moves [default: perimeter]";

const SLOW: &str = "still searching; a position that is too deep, or that cannot be reached, may never end without --max-time; -e phases solves deep ones quickly, though not in the fewest moves";

/// The moves of a generated scramble without `--steps`. An optimal search undoes so many of a cube's at once.
const SCRAMBLE_MOVES: usize = 10;

#[derive(clap::Args)]
pub struct Options {
    /// cube, pocket, or a .tws file
    #[arg(long, value_name = "FILE", default_value = "cube")]
    definition: PathBuf,
}

#[allow(clippy::needless_pass_by_value, reason = "`App::puzzle_within` calls it so")]
pub fn puzzle(Options { definition: path }: Options, memory: usize) -> Result<AnyPuzzle, CaseError> {
    let definition = match path.to_str() {
        Some("cube") => return scrambles(twisty::cube(), memory),
        Some("pocket") => return scrambles(twisty::pocket_cube(), memory),
        _ => load(&path, |file| Definition::read_within(file, memory))?,
    };
    if definition.pieces() <= 64 {
        scrambles(Twisty::new(definition)?, memory)
    } else {
        scrambles(Twisty::large(definition)?, memory)
    }
}

fn scrambles<B: Bytes>(puzzle: Twisty<B>, memory: usize) -> Result<AnyPuzzle, CaseError> {
    if puzzle.bytes() > memory {
        return Err(twisty::Error::TooLarge { allowed: memory }.into());
    }
    // Every case borrows the puzzle until the program ends.
    let puzzle = &*Box::leak(Box::new(puzzle));
    let phases = &*Box::leak(Box::new(LazyPhases::new(puzzle)));
    Ok(Puzzle::new("twisty", twisty::format(puzzle))
        .holding(puzzle.bytes())
        .unit_costs()
        .same_goals()
        .prepared_engine(phases, |case, memory| phases.prepare(case, memory))
        .notation()
        .question(|_| "Undo the scramble".to_owned())
        .default_engine("perimeter")
        .slow_note(SLOW)
        .hint(|case| flaw_hint(case).or_else(|| rotation_hint(case)))
        .generator(move |draw| {
            let (solved, length) = (puzzle.solved(), draw.steps().unwrap_or(SCRAMBLE_MOVES));
            let moves = draw.walk(&solved, solved.position(), length).labels;
            if moves.is_empty() {
                return Err("no move changes the solved position".into());
            }
            Ok(moves.iter().map(|turn| turn.name()).collect::<Vec<_>>().join(" "))
        })
        .into())
}

fn flaw_hint<B: Bytes>(case: &Scrambled<B>) -> Option<String> {
    let flaws: Vec<String> = case.flaws().iter().map(ToString::to_string).collect();
    (!flaws.is_empty()).then(|| format!("{}, which no turning can mend", flaws.join(", and ")))
}

fn rotation_hint<B: Bytes>(case: &Scrambled<B>) -> Option<String> {
    let rotations = case.rotations_to_blame().join(", ");
    (!rotations.is_empty()).then(|| {
        format!("a solution may use no rotation, and by their names these are rotations: {rotations}; rename one to make it a move")
    })
}
