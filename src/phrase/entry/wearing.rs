//! Words that put a thing on the body or in the pack without naming a place: `(on finger)`, `(stowed)`.

use super::EntryReader;
use crate::phrase::token::{Token, span_of};
use crate::rules::tag;
use crate::sheet::Place;

impl EntryReader<'_> {
    /// Takes the tokens if they all say so. A part of the body is kept as a note.
    pub(super) fn take_wearing(&mut self, tokens: &[Token]) -> bool {
        let is = |tag| self.draft.is(tag, self.catalog);
        let place = match tokens {
            [state] if state.word() == "equipped" && self.is_wearable() => Place::Worn,
            [state] if matches!(state.word(), "stowed" | "packed") && is(tag::WEAPON) => {
                Place::Pack
            }
            [verb, .., last]
                if self.words.fastenings.has(verb.word())
                    && let Some(place) = self.words.place(last.word()) =>
            {
                place
            }
            _ if self.is_on_body(tokens) => Place::Worn,
            _ => return false,
        };
        if tokens.len() > 1 {
            self.draft.notes.push(self.line[span_of(tokens)].into());
        }
        self.draft.place = Some(place);
        self.close_name();
        true
    }

    /// `around the neck`, `in boot`, or a shield's `left arm`
    fn is_on_body(&self, tokens: &[Token]) -> bool {
        let [link, between @ .., limb] = tokens else {
            return false;
        };
        let (link, limb) = (link.word(), limb.word());
        if !self.words.limbs.has(limb)
            || !between
                .iter()
                .all(|it| self.words.determiners.has(it.word()))
        {
            return false;
        }
        // A shield over the shoulder is only carried.
        if self.draft.is(tag::SHIELD, self.catalog) {
            return matches!(limb, "arm" | "forearm" | "wrist")
                && (link == "on" || self.words.sides.has(link));
        }
        matches!(
            (link, limb),
            ("on" | "around" | "round" | "over", _) | ("in", "boot")
        )
    }

    pub(super) fn is_wearable(&self) -> bool {
        self.catalog
            .is_any(self.draft.trimmed_name(), &tag::WEARABLE)
    }
}
