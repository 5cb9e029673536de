//! Remarks that say that a thing may not be carried.

use crate::phrase::shape::label::is_elsewhere;
use crate::phrase::token::{Token, span_of, tokens};
use crate::rules::{Catalog, tag};
use crate::sheet::Item;
use crate::text::excerpt;

/// The `on mule` of `tent (on mule)`, or the `left at camp` of its note.
pub fn of(item: &Item, notes: &[String], catalog: &Catalog) -> Option<String> {
    let bracket = item
        .name
        .split_once('(')
        .map(|(_, rest)| rest.trim_end_matches(')'));
    let mut remarks = bracket.into_iter().chain(notes.iter().map(String::as_str));
    remarks.find(|it| says_elsewhere(it, catalog)).map(excerpt)
}

pub fn says_elsewhere(text: &str, catalog: &Catalog) -> bool {
    let remark = tokens(text, catalog.words());
    let says_left = |clause| is_left(text, clause, catalog);
    names_place(&remark, catalog)
        || is_lodged(&remark)
        || remark.split(Token::is_comma).any(says_left)
}

/// `at camp`, `mule`, `in the bank at Threshold`
fn names_place(remark: &[Token], catalog: &Catalog) -> bool {
    let words = catalog.words();
    match remark {
        [only] => is_elsewhere(remark, words) && !words.partings.has(only.word()),
        [first, rest @ ..] => {
            let site = rest.split(|it| matches!(it.word(), "at" | "of")).next();
            matches!(
                first.word(),
                "at" | "in" | "on" | "left" | "stored" | "kept"
            ) && site
                .into_iter()
                .chain([rest])
                .any(|it| is_elsewhere(it, words))
        }
        [] => false,
    }
}

/// `deposited with the abbot`, `200 banked`, `lent to Bo`, `Bo has it`
fn is_lodged(remark: &[Token]) -> bool {
    let said: Vec<_> = remark.iter().map(Token::word).collect();
    said.iter()
        .take(2)
        .any(|it| matches!(*it, "deposited" | "banked"))
        || matches!(
            said[..],
            ["lent" | "loaned"] | ["lent" | "loaned", "to" | "out", ..] | [_, "has", "it" | "them"]
        )
}

/// `left it`, `not taken`, `left in room 4`, but not `left in scabbard`
fn is_left(text: &str, clause: &[Token], catalog: &Catalog) -> bool {
    let [verb, next, place @ ..] = clause else {
        return false;
    };
    match (verb.word(), next.word()) {
        ("not", "taken") | ("left" | "buried", "behind" | "it" | "them" | "there") => {
            place.is_empty()
        }
        ("left", "at" | "in" | "with" | "outside") => {
            let is_at_hand = |it: &Token| {
                catalog.words().stowage.has(it.word()) || matches!(it.word(), "me" | "us")
            };
            let holders = [tag::SHEATH, tag::LANTERN];
            !catalog.is_any(&text[span_of(place)], &holders) && !place.iter().any(is_at_hand)
        }
        _ => false,
    }
}
