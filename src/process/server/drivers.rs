//! Keeps the drivers of one program running from one test to the next.

use std::sync::Mutex;
use std::time::Duration;

use crate::dialogue::transcript::{Given, Setup};
use crate::process::program::{Program, Run, WAITING};
use crate::process::{Limits, Output, Screen, Session, Stop, Until};
use crate::support::lock;

pub struct Drivers {
    program: Program,
    /// Each with the arguments that chose it. A session ends before its folder
    /// is removed.
    idle: Mutex<Vec<(Vec<String>, Session, Run)>>,
}

/// What a driver has said of one test, and the time that it took.
pub struct Said {
    pub output: Output,
    pub spent: Duration,
}

impl Drivers {
    pub fn of(program: &Program) -> Drivers {
        Drivers { program: program.clone(), idle: Mutex::default() }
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
        lock(&self.idle).push((given.setup.arguments.clone(), session, run));
        Some(Said { output: heard.output, spent })
    }

    fn ready_for(
        &self,
        setup: &Setup,
        limits: Limits,
    ) -> Option<(Session, Run)> {
        let driver = self.program.driver_for(setup).filter(|it| it.serves)?;
        let files = [&setup.files[..], &driver.files].concat();
        let idle = {
            let mut idle = lock(&self.idle);
            let at = idle.iter().position(|it| it.0 == setup.arguments);
            at.map(|at| idle.swap_remove(at))
        };
        if let Some((_, mut session, run)) = idle {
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
