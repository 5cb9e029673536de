//! A price, a weight, a size or uses, with the words that belong to it.

use super::unit::with_units;
use super::{Token, TokenKind, span_of, tokens};
use crate::rules::{Catalog, RuleSet, Words};
use crate::sheet::{Coin, Money};

/// In tokens.
const LONGEST_LEAD: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub enum Amount {
    Price(Vec<(f64, Coin)>),
    Pounds(f64),
    Slots(u64),
    PerSlot(u64),
    Uses(u64, Option<u64>),
}

/// Whether a figure is for one piece or for all.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Share {
    Each,
    Total,
    PerPound,
    Unsaid,
}

#[derive(Clone, Debug)]
pub struct Figure {
    pub amount: Amount,
    pub share: Share,
    pub says_worth: bool,
    /// A word such as `weighs` or `worth` says that it is about the thing itself.
    pub is_introduced: bool,
    pub text: String,
}

/// The figure that `tokens` start with, and how many of them it takes.
pub fn read(line: &str, tokens: &[Token], words: &Words) -> Option<(Figure, usize)> {
    let is_trimming = |token: &&Token| is_trimming(token, words);
    let mut lead = length_of_lead(tokens, words);
    let is_linked = matches!(tokens, [link, next, ..] if words.links.has(link.word()) && matches!(next.kind, TokenKind::Uses(..)));
    // `wt: 5 lb`, `approx. 50 gp`, `w. 50 gp`
    if matches!(tokens, [w, stop, ..] if w.word() == "w" && stop.kind == TokenKind::Mark('.')) {
        lead = 1;
    }
    let is_set_off = matches!(
        tokens.get(lead)?.kind,
        TokenKind::Dash | TokenKind::Mark('.')
    );
    if is_linked || lead > 0 && is_set_off {
        lead += 1;
    }
    let (amount, length) = match tokens.get(lead)?.kind {
        TokenKind::Price(..) => {
            let coins = coins(&tokens[lead..]);
            let length = coins.len();
            (Amount::Price(coins), length)
        }
        TokenKind::Pounds(pounds) => (Amount::Pounds(pounds), 1),
        TokenKind::Slots(slots) => (Amount::Slots(slots), 1),
        TokenKind::PerSlot(count) => (Amount::PerSlot(count), 1),
        TokenKind::Uses(left, most) => (Amount::Uses(left, most), 1),
        _ => return None,
    };
    let takes_room = tokens[..lead].iter().any(|it| words.takings.has(it.word()));
    // `uses 2 charges`
    if takes_room && !matches!(amount, Amount::Slots(_) | Amount::PerSlot(_)) {
        return None;
    }
    let mut end = lead + length;
    // `15 gp/lb`, `3 gp a pound`
    let unit = unit_of_rate(&tokens[end..]);
    let is_per_pound = unit.is_some_and(|it| words.pounds.get(it.word()) == Some(1.0));
    // `5 pelts, 20 gp a pelt`
    let is_per_piece = unit.is_some_and(|it| {
        // A pair has been counted as two.
        let is_named =
            it.word() != "pair" && line[..it.span.start].to_lowercase().contains(it.word());
        let is_last = tokens
            .get(end + 2)
            .is_none_or(|next| next.word().is_empty());
        // A set or a bundle may be all of them.
        let is_piece = (words.pieces.has(it.word()) || words.uses.has(it.word()))
            && !words.packs.has(it.word())
            && !matches!(it.word(), "set" | "pair" | "lot");
        (is_named || is_piece) && is_last && it.word().len() > 2
    });
    end += 2 * usize::from(is_per_pound || is_per_piece);
    while let Some(next) = tokens.get(end) {
        // In `80 lb worth 400 gp`, the word belongs to what follows it.
        let leads_on = tokens[end + 1..]
            .iter()
            .find(|token| !is_trimming(token))
            .is_some_and(Token::is_figure);
        let is_share = words.each.has(next.word()) || words.totals.has(next.word());
        let is_closing = is_trimming(&next) && !leads_on && !words.prepositions.has(next.word());
        if !(is_share || words.remainders.has(next.word()) || is_closing) {
            break;
        }
        // `ea.`
        let is_abbreviated = next.word().len() == 2
            && tokens
                .get(end + 1)
                .is_some_and(|it| it.kind == TokenKind::Mark('.'));
        end += 1 + usize::from(is_abbreviated);
    }
    // `50 gp x4`
    let is_multiplied = tokens
        .get(end)
        .is_some_and(|it| matches!(it.kind, TokenKind::Count(_)));
    let is_capacity = tokens
        .get(end)
        .is_some_and(|next| words.capacities.has(next.word()));
    if is_capacity {
        return None;
    }
    let run = &tokens[..end];
    let share = if is_per_pound {
        Share::PerPound
    } else if run.iter().any(|token| words.totals.has(token.word())) {
        Share::Total
    } else if is_multiplied
        || is_per_piece
        || run
            .iter()
            .any(|token| words.each.has(token.word()) || token.kind == TokenKind::Mark('@'))
    {
        Share::Each
    } else {
        Share::Unsaid
    };
    let figure = Figure {
        amount,
        share,
        says_worth: run.iter().any(|token| words.worths.has(token.word())),
        is_introduced: takes_room
            || run[..lead]
                .iter()
                .any(|token| words.introductions.has(token.word())),
        text: line[span_of(run)].into(),
    };
    Some((figure, end))
}

/// The last word of `a pound`, `per bottle` or `/bolt`.
fn unit_of_rate(tokens: &[Token]) -> Option<&Token> {
    let [per, unit, ..] = tokens else {
        return None;
    };
    let is_rate = matches!(per.word(), "per" | "a") || per.kind == TokenKind::Mark('/');
    is_rate.then_some(unit)
}

fn is_trimming(token: &Token, words: &Words) -> bool {
    words.trimmings.has(token.word()) || matches!(token.kind, TokenKind::Mark('@' | '~' | '/'))
}

/// How many tokens could lead up to a figure: `worth a total of`, `that weighs at least`, `takes up`.
fn length_of_lead(tokens: &[Token], words: &Words) -> usize {
    let is_verb =
        |token: &Token| words.introductions.has(token.word()) || words.takings.has(token.word());
    let mut has_verb = false;
    for (index, token) in tokens.iter().enumerate().take(LONGEST_LEAD) {
        let leads = match token.word() {
            "that" | "which" => tokens.get(index + 1).is_some_and(is_verb),
            "a" | "of" | "in" | "up" | "to" | "as" => has_verb,
            word => words.estimates.has(word) || is_trimming(token, words) || is_verb(token),
        };
        if !leads {
            return index;
        }
        has_verb |= is_verb(token);
    }
    LONGEST_LEAD.min(tokens.len())
}

/// Makes a value of a price by the pound, where the figures have the weight of so many pieces.
pub fn price_by_weight(figures: &mut [Figure], count: u64) {
    let weight = figures.iter().find_map(|figure| match figure.amount {
        Amount::Pounds(pounds) if figure.share == Share::Total => Some(pounds),
        Amount::Pounds(pounds) => Some(pounds * count as f64),
        _ => None,
    });
    for figure in figures.iter_mut().filter(|it| it.share == Share::PerPound) {
        if let (Amount::Price(coins), Some(pounds)) = (&mut figure.amount, weight) {
            coins.iter_mut().for_each(|(number, _)| *number *= pounds);
            (figure.share, figure.says_worth) = (Share::Total, true);
        }
    }
}

/// The figure that all of the text is.
pub fn whole(text: &str, words: &Words) -> Option<Figure> {
    let tokens = with_units(&tokens(text, words), words);
    let (figure, length) = read(text, &tokens, words)?;
    if length < tokens.len() {
        return None;
    }
    Some(figure)
}

/// What so many pieces cost, if the text is nothing but a price: `6 gp for both`, `3 gp each`.
pub fn price_of(pieces: u64, text: &str, catalog: &Catalog) -> Option<Money> {
    let figure = whole(text, catalog.words())?;
    let times = if figure.share == Share::Each {
        pieces
    } else {
        1
    };
    Some(figure.coins()?.times(times))
}

/// `4 gp 8 sp` is one price.
fn coins(tokens: &[Token]) -> Vec<(f64, Coin)> {
    let mut coins = Vec::new();
    for token in tokens {
        match token.kind {
            TokenKind::Price(number, coin) if coins.iter().all(|&(_, seen)| seen != coin) => {
                coins.push((number, coin))
            }
            _ => break,
        }
    }
    coins
}

impl Figure {
    /// One that no other word says anything about.
    pub fn new(amount: Amount, text: &str) -> Self {
        Self {
            amount,
            share: Share::Unsaid,
            says_worth: false,
            is_introduced: false,
            text: text.into(),
        }
    }
    /// The coins as typed, if this is a price in whole coins.
    pub fn coins(&self) -> Option<Money> {
        let Amount::Price(coins) = &self.amount else {
            return None;
        };
        if coins.iter().any(|(number, _)| number.fract() != 0.0) {
            return None;
        }
        Some(
            coins
                .iter()
                .map(|&(number, coin)| (coin, number as u64))
                .collect(),
        )
    }

    /// A price in the smallest coin.
    pub fn worth(&self, rules: &RuleSet) -> u64 {
        let Amount::Price(coins) = &self.amount else {
            return 0;
        };
        let worth: f64 = coins
            .iter()
            .map(|&(number, coin)| number * rules.worth(coin) as f64)
            .sum();
        worth.round() as u64
    }
}
