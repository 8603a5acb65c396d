//! Puzzles whose states are on the heap, as a first draft would write them.

use search_core::Problem;

/// Turn the wheels of a lock, a notch at a time, from all zeros to all fives.
pub struct Lock {
    /// How many wheels it has.
    pub wheels: usize,
}

impl Problem for Lock {
    type State = String;
    type Label = (usize, u8);

    fn starts(&self) -> impl IntoIterator<Item = String> {
        ["0".repeat(self.wheels)]
    }

    fn is_goal(&self, code: &String) -> bool {
        code.bytes().all(|digit| digit == b'5')
    }

    fn successors(&self, code: &String, mut emit: impl FnMut((usize, u8), String)) {
        for wheel in 0..self.wheels {
            for turn in [1, 9] {
                let mut digits = code.clone().into_bytes();
                digits[wheel] = b'0' + (digits[wheel] - b'0' + turn) % 10;
                emit((wheel, turn), String::from_utf8(digits).expect("digits are text"));
            }
        }
    }
}

/// The 8-puzzle, from one of its two hardest boards.
pub struct EightPuzzle;

impl Problem for EightPuzzle {
    type State = Vec<u8>;
    type Label = u8;

    fn starts(&self) -> impl IntoIterator<Item = Vec<u8>> {
        [vec![8, 6, 7, 2, 5, 4, 3, 0, 1]]
    }

    fn is_goal(&self, board: &Vec<u8>) -> bool {
        board[..] == [1, 2, 3, 4, 5, 6, 7, 8, 0]
    }

    fn successors(&self, board: &Vec<u8>, mut emit: impl FnMut(u8, Vec<u8>)) {
        let blank = board.iter().position(|&tile| tile == 0).expect("a board has a blank");
        let (row, column) = (blank / 3, blank % 3);
        let cells = [
            (row > 0).then(|| blank - 3),
            (column > 0).then(|| blank - 1),
            (column < 2).then_some(blank + 1),
            (row < 2).then_some(blank + 3),
        ];
        for cell in cells.into_iter().flatten() {
            let mut next = board.clone();
            next.swap(blank, cell);
            emit(board[cell], next);
        }
    }
}
