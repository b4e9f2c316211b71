//! What a probed run says of itself, in lines on standard error. Each starts
//! with the character U+001E and a letter:
//!
//! | Line | Says |
//! | --- | --- |
//! | `r LINE LABEL COLUMN CALLERS` | It is about to read. |
//! | `n SITE COUNT` | It has reached a site so often. |
//! | `c SITE LEFT RIGHT` | It has compared these. |
//! | `s STEPS` | It has done so much work. |
//! | `h` | It has been stopped after all the steps that it is allowed. |
//! | `e STATUS` | A server's run has ended. |
//! | `?` | A server waits for text, with its size in ten characters in front. |

use std::collections::BTreeMap;

use crate::dialogue::transcript::Transcript;

/// What an operand that is no number is reported as, at least.
const NO_NUMBER: f64 = 1e300;

/// A run, and what went on inside it.
#[derive(Clone, Default)]
pub struct Trace {
    pub run: Transcript,
    /// How often each site was reached.
    pub reached: BTreeMap<usize, u64>,
    pub compared: Vec<Compared>,
    pub steps: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Compared {
    pub site: usize,
    pub left: f64,
    pub right: f64,
}

/// Which read a run has come to.
#[derive(Debug, Default, PartialEq)]
pub struct Position {
    pub line: usize,
    pub label: String,
    pub column: String,
    pub callers: String,
}

/// What a run has said since it was last given something.
#[derive(Debug, Default, PartialEq)]
pub struct News {
    pub position: Option<Position>,
    pub is_stopped: bool,
    pub status: Option<i32>,
}

impl Trace {
    pub fn add(&mut self, reports: &[u8]) -> News {
        let mut news = News::default();
        for line in String::from_utf8_lossy(reports).lines() {
            let words: Vec<&str> = line.split(['\x1e', ' ']).skip(1).collect();
            // The program itself may have printed such a line.
            let _ = self.add_line(&words, &mut news);
        }
        news
    }

    fn add_line(&mut self, words: &[&str], news: &mut News) -> Option<()> {
        let number = |text: &str| {
            text.parse().ok().filter(|it: &f64| it.abs() < NO_NUMBER)
        };
        match *words {
            ["r", line, label, column, callers] => {
                let [label, column, callers] =
                    [label, column, callers].map(String::from);
                let line = line.parse().ok()?;
                news.position = Some(Position { line, label, column, callers });
            }
            ["n", site, count] => {
                self.reached.insert(site.parse().ok()?, count.parse().ok()?);
            }
            ["c", site, left, right] => self.compared.push(Compared {
                site: site.parse().ok()?,
                left: number(left)?,
                right: number(right)?,
            }),
            ["s", steps] => self.steps = steps.parse().ok()?,
            ["h"] => news.is_stopped = true,
            ["e", status] => news.status = status.parse().ok(),
            _ => {}
        }
        Some(())
    }
}

#[test]
fn lines_that_make_no_sense_are_passed_over() {
    let mut trace = Trace::default();
    let lines = "^r 7 next 3 \n^n 2 5\n^n x\n^c 1 4 1e+308\n^c 1 4 2.5\n^e 1\n";
    let news = trace.add(lines.replace('^', "\x1e").as_bytes());
    assert_eq!((news.position.unwrap().line, news.status), (7, Some(1)));
    assert_eq!(trace.reached, [(2, 5)].into());
    assert_eq!(trace.compared, [Compared { site: 1, left: 4.0, right: 2.5 }]);
}
