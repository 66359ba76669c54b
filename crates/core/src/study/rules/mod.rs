//! One start under many rules.

mod error;
mod family;
mod inference;
mod survey;
mod sweep;

pub use error::StudyError;
pub use family::{Family, Shard};
pub use inference::{Inference, Verdict, Witness, infer};
pub use survey::{Outcome, Survey};
