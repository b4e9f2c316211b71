//! What was found about one criterion, before it is turned into points.

use serde::{Deserialize, Serialize};

use super::Decision;
use super::messages::{Reason, Step};
use crate::assignment::{Criterion, Points};
use crate::language::Node;
use crate::support::digest::lasting_digest;
use crate::support::message::Message;
use crate::support::text::escape_line;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Pass,
    Fail,
    /// A person decides.
    Review,
    /// It could not be checked, and the evidence says why.
    Skipped,
}

/// The JSON report shows it as it is serialised.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Evidence {
    pub file: Option<String>,
    pub line: Option<usize>,
    pub message: Message,
    /// The text of that line.
    pub source: Option<String>,
    /// The rows of the board that the message speaks of.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub board: Vec<String>,
    /// Whether it counts against the submission without a person's look.
    #[serde(skip)]
    pub is_certain: bool,
    /// Whether it tells of a test that students must not see.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_hidden: bool,
    /// Whether it is a hint that no marker has taken points for.
    #[serde(skip)]
    pub is_only_for_marker: bool,
}

impl Evidence {
    pub fn says(message: impl Into<Message>) -> Evidence {
        Evidence {
            file: None,
            line: None,
            message: message.into(),
            source: None,
            board: Vec::new(),
            is_certain: true,
            is_hidden: false,
            is_only_for_marker: false,
        }
    }

    /// Words that are not ours, such as a commit's or a compiler's.
    pub fn quoting(text: impl AsRef<str>) -> Evidence {
        Evidence::says(Message::Verbatim(escape_line(text.as_ref())))
    }

    pub fn at(
        place: Option<(impl ToString, usize)>,
        message: impl Into<Message>,
    ) -> Evidence {
        let (file, line) =
            place.map(|(file, line)| (file.to_string(), line)).unzip();
        Evidence { file, line, ..Evidence::says(message) }
    }

    pub fn about(node: Node, message: impl Into<Message>) -> Evidence {
        let place = Some((&node.file.path, node.line()));
        if node.is_plain() {
            return Evidence::at(place, message);
        }
        Evidence::at(place, Reason::HardToParse { evidence: message.into() })
            .doubted()
    }

    /// Names it in the stored marks. In a new upload its line may have moved,
    /// even to another file, and what it counts may have changed.
    pub fn key(&self, criterion: &str) -> String {
        let source = self.source.as_deref().map(str::trim);
        lasting_digest((criterion, self.message.without_numbers(), source))
    }

    /// Leaves it to a person.
    pub fn doubted(self) -> Evidence {
        self.doubted_if(true)
    }

    pub fn doubted_if(self, is_doubtful: bool) -> Evidence {
        Evidence { is_certain: self.is_certain && !is_doubtful, ..self }
    }
}

#[derive(Clone, Debug)]
pub struct Assessment {
    pub status: Status,
    pub cost: Cost,
    pub evidence: Vec<Evidence>,
    /// Whether a person has yet to look, whatever the status.
    pub is_open: bool,
    /// Whether all that a look could do is to take off more.
    pub may_only_cost_more: bool,
    /// Whether its failure is charged under another criterion.
    pub is_explained: bool,
    /// What a person has said of it.
    pub decision: Decision,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Cost {
    /// So many times the criterion's deduction.
    Offences(usize),
    Points(Points),
}

impl Assessment {
    pub fn new(status: Status, evidence: Vec<Evidence>) -> Assessment {
        let cost = Cost::Offences(usize::from(status == Status::Fail));
        let is_open = matches!(status, Status::Review | Status::Skipped);
        Assessment {
            status,
            cost,
            evidence,
            is_open,
            may_only_cost_more: false,
            is_explained: false,
            decision: Decision::default(),
        }
    }

    pub fn because(status: Status, reason: impl Into<Message>) -> Assessment {
        Assessment::new(status, vec![Evidence::says(reason)])
    }

    /// Each certain piece of evidence is an offence. The others cost nothing,
    /// and are left to a person.
    pub fn of_offences(mut evidence: Vec<Evidence>) -> Assessment {
        let offences = evidence.iter().filter(|it| it.is_certain).count();
        let status = match (offences, evidence.len()) {
            (_, 0) => Status::Pass,
            (0, _) => Status::Review,
            _ => Status::Fail,
        };
        evidence.sort_by_key(|it| !it.is_certain);
        for doubt in evidence.iter_mut().skip(offences).filter(|_| offences > 0)
        {
            doubt.message =
                Reason::Uncertain { evidence: doubt.message.clone() }.into();
        }
        Assessment {
            cost: Cost::Offences(offences),
            ..Assessment::new(status, evidence)
        }
    }

    /// What it costs, before any cap.
    pub fn price(&self, criterion: &Criterion) -> Points {
        self.own_price(criterion) + self.decision.cost_of_comments()
    }

    fn own_price(&self, criterion: &Criterion) -> Points {
        match self.cost {
            Cost::Offences(number) => criterion.deduction.times(number),
            Cost::Points(points) => points,
        }
    }

    /// How the price comes about, as far as that is not plain.
    pub fn sums(&self, criterion: &Criterion, is_capped: bool) -> Vec<Message> {
        let (own, comments) =
            (self.own_price(criterion), self.decision.cost_of_comments());
        let remainder = self.decision.remainder;
        let (own, points) = (own - remainder, (own - remainder).to_string());
        let first = match self.cost {
            _ if own == Points::ZERO => None,
            Cost::Offences(times @ 2..) => Some(Step::EachCosts {
                times,
                each: criterion.deduction.to_string(),
                total: points,
            }),
            _ if self.decision.deduction.is_some() => {
                Some(Step::PersonTookOff { points })
            }
            _ if is_capped || comments > Points::ZERO => {
                Some(Step::FoundCosts { points })
            }
            _ => None,
        };
        let second = (comments > Points::ZERO)
            .then(|| Step::CommentsCost { points: comments.to_string() });
        let others = (remainder > Points::ZERO)
            .then(|| Step::OtherMistakesCost { points: remainder.to_string() });
        [first, others, second]
            .into_iter()
            .flatten()
            .map(Message::from)
            .collect()
    }

    /// A person's deduction takes the place of whatever was found.
    pub fn decide(&mut self, criterion: &Criterion, decision: &Decision) {
        self.decision = decision.clone();
        if !decision.dismissed.is_empty() && self.status != Status::Fail {
            let is_dismissed = |it: &Evidence| {
                decision.dismissed.contains(&it.key(&criterion.id))
            };
            self.evidence.retain(|it| !is_dismissed(it));
        }
        if let Some(points) = decision.deduction {
            self.is_open &= decision.is_for_many;
            (self.cost, self.is_explained) = (Cost::Points(points), false);
            self.status = Status::Pass;
        }
        // What a person has yet to look at must stay in view.
        if let Some(evidence) = &decision.remaining_evidence
            && !self.is_open
        {
            self.evidence.clone_from(evidence);
        }
        // A comment never fails a gate, which would cost every point.
        let may_fail = decision.deduction.is_some() || !criterion.is_gate;
        match (self.status, self.price(criterion) > Points::ZERO) {
            (Status::Pass, true) if may_fail => self.status = Status::Fail,
            // With full marks, what was found has been overruled.
            (Status::Pass, false) if decision.deduction.is_some() => {
                self.evidence.clear();
            }
            _ => {}
        }
    }

    /// For a criterion whose evidence is hints, once it has been decided.
    pub fn keep_free_hints_for_marker(&mut self) {
        for hint in &mut self.evidence {
            hint.is_only_for_marker = !self.decision.takes_points_for(hint);
        }
    }

    /// Charges what was found, and leaves it to a person whether that is all.
    pub fn unfinished(mut self, reason: impl Into<Message>) -> Assessment {
        if self.status == Status::Pass {
            self.status = Status::Review;
        }
        self.may_only_cost_more |= !self.is_open;
        self.is_open = true;
        self.evidence.push(Evidence::says(reason));
        self
    }

    /// Charges it, but leaves it to a person whether that is fair.
    pub fn questioned(mut self, reason: Option<Message>) -> Assessment {
        if let Some(reason) =
            reason.filter(|_| self.status == Status::Fail && !self.is_explained)
        {
            (self.is_open, self.may_only_cost_more) = (true, false);
            self.evidence.push(Evidence::says(reason));
        }
        self
    }

    /// Keeps the failure, but takes nothing off: one mistake is charged once.
    pub fn charged_under(mut self, other: &str) -> Assessment {
        if self.status == Status::Fail {
            (self.cost, self.is_explained) = (Cost::Offences(0), true);
            let reason = Reason::ExplainedBy { other };
            self.evidence.insert(0, Evidence::says(reason));
        }
        self
    }
}
