//! `reverse` and `find`.

mod find;
mod reverse;

use crate::Answer;

impl Answer {
    /// The answer is "no", in words that hold this `claim`.
    #[track_caller]
    fn proves(self, claim: &str) {
        assert_eq!((self.status, &*self.stdout), (1, ""), "{}", self.stderr);
        assert!(self.stderr.contains(claim), "{}", self.stderr);
    }
}
