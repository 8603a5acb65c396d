//! A cube by the colours of its 54 facelets, in the order of Herbert Kociemba's solver.
//!
//! The faces come in the order U R F D L B. Each is read row by row, as it lies in the [`net`].

use super::Size;
use super::error::CubeError;
use crate::definition::Piece;

const FACES: [char; 6] = ['U', 'R', 'F', 'D', 'L', 'B'];
/// The letters of the faces, and those of the usual colours.
const LETTERS: &str = "URFDLBWYOG";
/// A line with one of these is a scramble.
const ONLY_IN_MOVES: &str = "'2()[]";
/// The facelets of a face, and of the cube.
pub(crate) const ON_FACE: usize = 9;
pub(crate) const FACELETS: usize = 6 * ON_FACE;

/// The facelets of each slot, first of the edges and then of the corners. Those of a corner go clockwise. A piece in orientation 0
/// has its own first colour on the first of them.
#[rustfmt::skip]
const SLOTS: [&[usize]; 20] = [
    &[5, 10], &[7, 19], &[3, 37], &[1, 46], &[32, 16], &[28, 25], &[30, 43], &[34, 52], &[23, 12], &[21, 41], &[50, 39], &[48, 14],
    &[8, 9, 20], &[6, 18, 38], &[0, 36, 47], &[2, 45, 11], &[29, 26, 15], &[27, 44, 24], &[33, 53, 42], &[35, 17, 51],
];
const EDGES: usize = 12;

/// The slots of the set to which `slot` belongs.
fn set_of(slot: usize) -> &'static [&'static [usize]] {
    if slot < EDGES { &SLOTS[..EDGES] } else { &SLOTS[EDGES..] }
}

/// The faces that `piece` shows on the facelets of `slot`, in their order.
fn faces(piece: Piece, slot: usize) -> impl Iterator<Item = usize> {
    let (home, twist) = (set_of(slot)[piece.number - 1], usize::from(piece.orientation.unwrap_or(0)));
    (0..home.len()).map(move |place| home[(place + home.len() - twist) % home.len()] / ON_FACE)
}

/// Whether the `words` of a line are to be read as facelets, or as some faces of them, if they are not all moves.
///
/// A long line may have a few other letters, so that a slip in it is reported and it does not pass for a title.
pub(crate) fn look_like_facelets(words: &[&str]) -> bool {
    let letters = || words.iter().flat_map(|word| word.chars());
    let (all, usual) =
        (letters().count(), letters().filter(|c| LETTERS.contains(c.to_ascii_uppercase())).count());
    let is_long = all >= 2 * ON_FACE && 5 * usual >= 4 * all && !letters().any(|c| ONLY_IN_MOVES.contains(c));
    let is_even = words.iter().all(|word| word.len() == words[0].len());
    is_long || (usual == all && all == ON_FACE && is_even)
}

/// How often each face letter has stood alone in the last lines, if those had nothing else.
///
/// Facelets with spaces between their letters are also valid scrambles. This notices them, so that they are not solved as those.
#[derive(Default)]
pub(crate) struct LoneLetters([usize; 6]);

impl LoneLetters {
    /// Counts the `words` of one more line. It is an error if the letters so far are those of a cube, but for at most a slip.
    pub(crate) fn count(&mut self, words: &[&str]) -> Result<(), CubeError> {
        let face = |word: &&str| {
            // A program may print a face as a list.
            let letter: char = word.trim_matches(['[', ']']).parse().ok()?;
            FACES.iter().position(|face| face.eq_ignore_ascii_case(&letter))
        };
        // The shortest line of facelets is one row of a face.
        match words.iter().map(face).collect::<Option<Vec<_>>>().filter(|faces| faces.len() >= 3) {
            Some(faces) => faces.into_iter().for_each(|face| self.0[face] += 1),
            None => *self = Self::default(),
        }
        let misses: usize = self.0.iter().map(|count| count.abs_diff(ON_FACE)).sum();
        // A letter that is typed for another makes two counts wrong.
        let is_cube = misses <= 2 && self.0.iter().sum::<usize>().abs_diff(FACELETS) <= 1;
        if is_cube { Err(CubeError::MovesOrFacelets) } else { Ok(()) }
    }
}

/// The pieces of the cube whose facelets are the characters of `text`, apart from spaces. The letter of a centre stands for its face.
pub(crate) fn pieces(text: &str) -> Result<Vec<Piece>, CubeError> {
    let letters = || text.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_ascii_uppercase());
    let found = letters().count();
    if found != FACELETS {
        return Err(CubeError::FaceletCount { found });
    }
    let letters: Vec<char> = letters().collect();
    let centres: Vec<char> = letters.chunks(ON_FACE).map(|face| face[ON_FACE / 2]).collect();
    if let Some(face) = (0..centres.len()).find(|&face| centres[..face].contains(&centres[face])) {
        return Err(CubeError::SameCentres { letter: centres[face] });
    }
    for &letter in letters.iter().filter(|letter| !centres.contains(letter)).chain(&centres) {
        let found = letters.iter().filter(|&&other| other == letter).count();
        if found != ON_FACE || !centres.contains(&letter) {
            return Err(CubeError::LetterCount { letter, found });
        }
    }
    let mut pieces: Vec<Piece> = Vec::new();
    for (slot, facelets) in SLOTS.into_iter().enumerate() {
        let place = facelets.iter().map(|facelet| FACES[facelet / ON_FACE]).collect();
        let shown: String = facelets.iter().map(|&facelet| letters[facelet]).collect();
        let twisted =
            |number| (0..facelets.len() as u8).map(move |twist| Piece { number, orientation: Some(twist) });
        let fits = |&piece: &Piece| faces(piece, slot).map(|face| centres[face]).eq(shown.chars());
        let Some(piece) = (1..=set_of(slot).len()).flat_map(twisted).find(fits) else {
            return Err(CubeError::NoSuchPiece { place, letters: shown });
        };
        let earlier = if slot < EDGES { &pieces[..] } else { &pieces[EDGES..] };
        if earlier.iter().any(|other| other.number == piece.number) {
            return Err(CubeError::RepeatedPiece { place, letters: shown });
        }
        pieces.push(piece);
    }
    Ok(pieces)
}

/// The face letter on each facelet. The `pieces` are those of all slots, or only those of the corners.
pub(crate) fn letters(pieces: &[Piece]) -> [char; FACELETS] {
    let mut letters = std::array::from_fn(|facelet| FACES[facelet / ON_FACE]);
    for (slot, &piece) in (SLOTS.len() - pieces.len()..).zip(pieces) {
        SLOTS[slot]
            .iter()
            .zip(faces(piece, slot))
            .for_each(|(&facelet, face)| letters[facelet] = FACES[face]);
    }
    letters
}

/// The cube unfolded, with U above the row L F R B, and D below it.
pub(crate) fn net(size: Size, pieces: &[Piece]) -> String {
    const BANDS: [[Option<usize>; 4]; 3] =
        [[None, Some(0), None, None], [Some(4), Some(2), Some(1), Some(5)], [None, Some(3), None, None]];
    // The pocket cube has only the outer rows and columns.
    let layers: &[usize] = if size == Size::Full { &[0, 1, 2] } else { &[0, 2] };
    let letters = letters(pieces);
    let line = |band: [Option<usize>; 4], row: usize| {
        let letter =
            |face: Option<usize>, column| face.map_or(' ', |face| letters[face * ON_FACE + 3 * row + column]);
        let rows = band.map(|face| layers.iter().map(|column| letter(face, column)).collect::<String>());
        rows.join(" ").trim_end().to_owned()
    };
    let lines = BANDS.into_iter().flat_map(|band| layers.iter().map(move |&row| line(band, row)));
    lines.collect::<Vec<_>>().join("\n")
}
