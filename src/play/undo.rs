//! Moves that can be undone and redone.

#[derive(Clone, Debug)]
pub struct UndoStack<T> {
    moves: Vec<T>,
    /// How many of them stand.
    done: usize,
}

impl<T: Copy> UndoStack<T> {
    pub fn new() -> UndoStack<T> {
        UndoStack { moves: Vec::new(), done: 0 }
    }

    pub fn done(&self) -> &[T] {
        &self.moves[..self.done]
    }

    /// In the order in which they would be redone.
    pub fn undone(&self) -> &[T] {
        &self.moves[self.done..]
    }

    pub fn len(&self) -> usize {
        self.moves.len()
    }

    pub fn push(&mut self, play: T) {
        self.moves.truncate(self.done);
        self.moves.push(play);
        self.done += 1;
    }

    /// For a move that the last one has made pointless.
    pub fn forget_last_but_one(&mut self) {
        if let Some(index) = self.done.checked_sub(2) {
            self.moves.remove(index);
            self.done -= 1;
        }
    }

    /// Undoes or redoes until so many moves stand, or all do.
    pub fn go_to(&mut self, done: usize) {
        self.done = done.min(self.moves.len());
    }
}
