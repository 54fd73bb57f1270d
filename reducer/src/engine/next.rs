//! Decides, after each round of the search, whether there is another and of what kind.

use std::time::Duration;

/// A smaller result is not worth another order.
const MOST_TOKENS_OF_A_GOOD_RESULT: usize = 100;
const MOST_ORDERS: u64 = 5;
const TIME_FOR_ORDERS: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// From the start. Each order but 0 tries the edits in a sequence of its own. A crash that reads stray memory
    /// can outlive the removal of its cause, and is then lost to nearly every edit. Another order mostly avoids that.
    Order(u64),
    /// On from the best result, without shortcuts or with repeated runs.
    Carefully,
    /// On from the best result, with its headers written into it.
    Headers,
    Deliver,
}

/// What is known of the best result so far.
#[derive(Clone, Copy, Default)]
pub struct Standing {
    pub tokens: usize,
    /// The plain command rejected what the search ended on, or that crashes only now and then.
    pub is_doubtful: bool,
    /// The crash was lost to edits that change no meaning.
    pub is_brittle: bool,
    /// A steady crash of a compiler, of a kind that can depend on the layout of memory.
    pub may_read_stray_memory: bool,
    pub is_stopped: bool,
    pub spent: Duration,
}

pub fn after(last: Next, best: Standing) -> Next {
    let Next::Order(order) = last else { return Next::Deliver };
    let was_unlucky = (best.is_brittle || best.is_doubtful)
        && best.may_read_stray_memory
        && best.tokens > MOST_TOKENS_OF_A_GOOD_RESULT;
    match () {
        () if best.is_stopped => Next::Deliver,
        () if was_unlucky && order + 1 < MOST_ORDERS && best.spent < TIME_FOR_ORDERS => Next::Order(order + 1),
        () if best.is_doubtful => Next::Carefully,
        () => Next::Headers,
    }
}

#[test]
fn every_standing_leads_to_a_delivery() {
    let rounds = |best| {
        let next = |last: &Next| Some(after(*last, best)).filter(|next| *next != Next::Deliver);
        Vec::from_iter(std::iter::successors(Some(Next::Order(0)), next).skip(1).take(10))
    };
    let unlucky = Standing { tokens: 500, is_doubtful: true, may_read_stray_memory: true, ..Standing::default() };
    assert_eq!(rounds(Standing::default()), [Next::Headers]);
    assert_eq!(rounds(Standing { tokens: 50, ..unlucky }), [Next::Carefully]);
    assert_eq!(rounds(Standing { spent: TIME_FOR_ORDERS, ..unlucky }), [Next::Carefully]);
    assert_eq!(rounds(Standing { is_stopped: true, ..unlucky }), []);
    assert_eq!(rounds(unlucky), Vec::from_iter((1..MOST_ORDERS).map(Next::Order).chain([Next::Carefully])));
}
