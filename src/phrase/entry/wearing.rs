//! Words that put a thing on the body or in the pack without naming a place: `(on finger)`, `(stowed)`.

use super::EntryReader;
use crate::phrase::token::{Token, span_of};
use crate::rules::tag;
use crate::sheet::Place;

impl EntryReader<'_> {
    /// Takes the tokens if they all say so. A part of the body is kept as a note.
    pub(super) fn take_wearing(&mut self, tokens: &[Token]) -> bool {
        let is_determiner = |it: &Token| self.words.determiners.has(it.word());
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
            [link, between @ .., limb]
                if between.iter().all(is_determiner)
                    && self.words.limbs.has(limb.word())
                    // A shield over the shoulder is only carried.
                    && (!is(tag::SHIELD) || matches!(limb.word(), "arm" | "forearm" | "wrist"))
                    && match link.word() {
                        "in" => limb.word() == "boot",
                        link => matches!(link, "on" | "around" | "round" | "over") || is(tag::SHIELD) && self.words.sides.has(link),
                    } =>
            {
                Place::Worn
            }
            _ => return false,
        };
        if tokens.len() > 1 {
            self.draft.notes.push(self.line[span_of(tokens)].into());
        }
        self.draft.place = Some(place);
        self.close_name();
        true
    }

    pub(super) fn is_wearable(&self) -> bool {
        self.catalog
            .is_any(self.draft.trimmed_name(), &tag::WEARABLE)
    }
}
