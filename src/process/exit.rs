//! How a program ended.

use std::process::ExitStatus;

use super::Limit;
use super::messages::Ending;
use crate::support::message::Message;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Status(i32),
    Signal(i32),
}

impl From<ExitStatus> for Exit {
    fn from(status: ExitStatus) -> Exit {
        #[cfg(unix)]
        if let Some(signal) =
            std::os::unix::process::ExitStatusExt::signal(&status)
        {
            return Exit::Signal(signal);
        }
        Exit::Status(status.code().unwrap_or(-1))
    }
}

impl Exit {
    pub const SUCCESS: Exit = Exit::Status(0);
    pub const KILLED: Exit = Exit::Signal(9);

    /// The limit for which the kernel ended it, if that is what happened.
    pub(super) fn limit(self) -> Option<Limit> {
        match self {
            Exit::Signal(24) => Some(Limit::Processor),
            Exit::Signal(25) => Some(Limit::Files),
            _ => None,
        }
    }

    /// The numbers here are the same on Linux, macOS and the BSDs.
    pub fn message(self) -> Message {
        Message::from(match self {
            Exit::Status(status) => Ending::EndedWithStatus { status },
            Exit::Signal(4) => Ending::IllegalInstruction,
            Exit::Signal(6) => Ending::Abort,
            Exit::Signal(7) if cfg!(target_os = "linux") => Ending::BusError,
            Exit::Signal(8) => Ending::ArithmeticError,
            Exit::Signal(9) => Ending::Killed,
            Exit::Signal(11) => Ending::SegmentationFault,
            Exit::Signal(13) => Ending::ClosedPipe,
            Exit::Signal(15) => Ending::Terminated,
            Exit::Signal(signal) => Ending::OtherSignal { signal },
        })
    }
}
