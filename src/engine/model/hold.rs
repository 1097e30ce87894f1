//! A gate's answer: why a change waits.

use jiff::Timestamp;

use crate::api::reason::Explanation;

/// In a message, what comes before the command that lifts a hold.
pub const GO_AHEAD: &str = " To go ahead: ";

#[derive(Clone, Debug, PartialEq)]
pub struct Hold {
    pub why: Explanation,
    /// The command that lifts it.
    pub command: Option<String>,
    /// When it may have ended by itself.
    pub look_again: Option<Timestamp>,
}

impl From<Explanation> for Hold {
    fn from(why: Explanation) -> Self {
        Self { why, command: None, look_again: None }
    }
}

impl Hold {
    pub fn until(why: Explanation, time: Timestamp) -> Self {
        Self { look_again: Some(time), ..why.into() }
    }

    /// What the status says.
    pub fn explain(self) -> Explanation {
        match self.command {
            Some(command) => self.why.reason.because(format!("{}{GO_AHEAD}{command}", self.why.message)),
            None => self.why,
        }
    }
}
