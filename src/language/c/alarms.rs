//! Reads the reports of AddressSanitizer and UndefinedBehaviorSanitizer.

use crate::language::messages::MemoryFault;
use crate::language::sanitizers::{Alarm, Kind};
use crate::support::message::Message;
use crate::support::text::shorten;

pub fn read(stderr: &str) -> Option<Alarm> {
    let mut lines = stderr.lines();
    let (kind, what) = lines.find_map(heading)?;
    let is_frame = |line: &&str| line.trim_start().starts_with('#');
    let stack = lines.skip_while(|line| !is_frame(line)).take_while(is_frame);
    Some(Alarm {
        kind,
        what,
        frames: stack.map(|frame| frame.trim().to_owned()).collect(),
    })
}

fn heading(line: &str) -> Option<(Kind, Message)> {
    const BREAKDOWNS: [&str; 5] = [
        "Sanitizer failed to",
        "Sanitizer has encountered a fatal error",
        "Sanitizer: CHECK failed",
        "Sanitizer: allocator is out of memory",
        "Shadow memory range interleaves",
    ];
    let error = |fault: MemoryFault| Some((Kind::Error, fault.into()));
    if BREAKDOWNS.iter().any(|sign| line.contains(sign)) {
        return Some((Kind::Breakdown, Message::Verbatim(String::new())));
    }
    if line.contains("ERROR: LeakSanitizer: detected memory leaks") {
        return Some((Kind::Leak, MemoryFault::Leak.into()));
    }
    // From g++ 15 on, the library checks an index before the sanitizers can.
    if let Some((place, what)) = line.split_once(": Assertion '")
        && place.contains("/c++/")
    {
        let what = shorten(what.trim_end_matches("' failed."), 60);
        return error(MemoryFault::LibraryCheck { what: &what });
    }
    if let Some((_, what)) = line.split_once(": runtime error: ") {
        // An address would make two sightings of one fault look different.
        let words = what.split(' ').filter(|word| !word.starts_with("0x"));
        let what = shorten(&Vec::from_iter(words).join(" "), 120);
        return error(MemoryFault::UndefinedBehaviour { what: &what });
    }
    let (_, rest) = line.split_once("ERROR: AddressSanitizer: ")?;
    let name =
        rest.trim_start_matches("attempting ").split([' ', ':']).next()?;
    let fault = match name {
        "ABRT" => return Some((Kind::Abort, MemoryFault::Aborts.into())),
        "SEGV" => MemoryFault::BadPointer,
        "heap-use-after-free" => MemoryFault::UseAfterFree,
        "double-free" => MemoryFault::DoubleFree,
        "alloc-dealloc-mismatch" => MemoryFault::WrongDelete,
        "stack-overflow" => MemoryFault::StackOverflow,
        "free" => MemoryFault::BadFree,
        _ if name.contains("buffer") => MemoryFault::OutOfBounds,
        _ => MemoryFault::OtherMisuse,
    };
    let name = &shorten(name, 40);
    error(MemoryFault::NamedFault { fault: fault.into(), name })
}
