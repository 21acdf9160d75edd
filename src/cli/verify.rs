//! `slidesolve verify`.

use std::io::{self, Write};

use super::board_command::BoardCommand;
use super::flags::BoardFlags;
use crate::api::Problem;
use crate::api::verify::{Review, VerifyReply, VerifyRequest};
use crate::solver::Scope;

pub(super) type Args = BoardFlags<VerifyRequest>;

impl BoardCommand for Args {
    type Operation = VerifyRequest;

    fn flags(&self) -> &Self {
        self
    }

    fn adapt(&self, request: &mut VerifyRequest) -> Result<(), Problem> {
        // The plain verdict of a wrong answer does not show the shortest length.
        if !self.fields.json && request.scope == Scope::Shortest {
            request.scope = Scope::ShortestIfSolved;
        }
        Ok(())
    }

    fn print(&self, reply: &VerifyReply, out: &mut impl Write) -> io::Result<()> {
        let lines = [verdict(reply)].into_iter().chain(reply.review.iter().flat_map(review_lines));
        writeln!(out, "{}", Vec::from_iter(lines).join(if self.lines { "; " } else { "\n" }))
    }

    fn note(&self, reply: &VerifyReply) -> Option<String> {
        if !reply.solvable && !reply.correct {
            Some("no moves can solve this board".into())
        } else if let Some(direction) = reply.solving_direction {
            Some(format!("these moves solve the board with --direction {direction}"))
        } else {
            let is_unproven = reply.review.as_ref().is_some_and(|review| !review.proven);
            is_unproven.then(|| "the review is not proven; its distances are upper bounds".into())
        }
    }
}

fn verdict(reply: &VerifyReply) -> String {
    let length = reply.length;
    match (reply.first_illegal, reply.solved, reply.optimal, reply.shortest) {
        _ if reply.claims_unsolvable && reply.correct => "rightly called unsolvable".into(),
        _ if reply.claims_unsolvable => "wrongly called unsolvable".into(),
        (Some(index), ..) => format!("illegal at move {}", index + 1),
        (_, false, ..) => format!("unsolved after {length}"),
        (.., Some(true), _) => format!("optimal in {length}"),
        (.., Some(shortest)) => format!("solved in {length}, shortest {shortest}"),
        (.., None) => format!("solved in {length}"),
    }
}

fn review_lines(review: &Review) -> [String; 2] {
    let remaining = String::from_iter(review.remaining.iter().map(|moves| format!(" {moves}")));
    let wasted = String::from_iter(review.wasted.iter().map(|index| format!(" {}", index + 1)));
    let wasted = if wasted.is_empty() { " none" } else { &wasted };
    [format!("remaining:{remaining}"), format!("wasted moves:{wasted}")]
}
