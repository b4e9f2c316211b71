//! Keeps the drivers of one program running from one test to the next.

use std::time::Duration;

use super::Idle;
use crate::dialogue::transcript::{Given, Pinned, Setup};
use crate::process::program::{Program, Run, WAITING};
use crate::process::{Limits, Output, Screen, Session, Stop, Until};

pub struct Drivers {
    program: Program,
    /// A session ends before its folder is removed.
    idle: Idle<Start, (Session, Run)>,
}

/// The arguments that choose a driver, and what it is started with.
type Start = (Vec<String>, Option<Pinned>);

fn start_for(setup: &Setup) -> Start {
    (setup.arguments.clone(), setup.pinned)
}

/// What a driver has said of one test, and the time that it took.
pub struct Said {
    pub output: Output,
    pub spent: Duration,
}

impl Drivers {
    pub fn of(program: &Program) -> Drivers {
        Drivers { program: program.clone(), idle: Idle::default() }
    }

    /// `None` if it takes an ordinary start to tell.
    pub fn ask(&self, given: &Given, limits: Limits) -> Option<Said> {
        let request = self.program.request(given, "").ok()?;
        let (mut session, run) = self.ready_for(&given.setup, limits)?;
        let before = session.spent();
        session.limits = limits;
        session.write(&request).ok()?;
        let heard = session.listen(Until::Signal(WAITING)).ok()?;
        let Stop::Waiting(_) = heard.stop else { return None };
        let spent = session.spent() - before;
        self.idle.put(start_for(&given.setup), (session, run));
        Some(Said { output: heard.output, spent })
    }

    fn ready_for(
        &self,
        setup: &Setup,
        limits: Limits,
    ) -> Option<(Session, Run)> {
        let driver = self.program.driver_for(setup).filter(|it| it.serves)?;
        let files = [&setup.files[..], &driver.files].concat();
        if let Some((mut session, run)) = self.idle.take(&start_for(setup)) {
            if run.start_again_with(&files) {
                session.forget_output();
                return Some((session, run));
            }
            drop(session);
        }
        let run = self.program.prepare_for(setup, Screen::Pipe, limits.time);
        let run = run.ok()?;
        let mut session = Session::start(&run.launch, limits).ok()?;
        let heard = session.listen(Until::Signal(WAITING)).ok()?;
        matches!(heard.stop, Stop::Waiting(_)).then_some((session, run))
    }
}
