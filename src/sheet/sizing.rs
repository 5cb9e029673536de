//! A size that the user gives, which beats the rule set's.

use std::str::FromStr;

use super::{Count, Decimal, Invalid, Item, Slots};

/// `per` pieces take `slots` slots, or else one piece weighs `lb`.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sizing {
    pub slots: Option<Slots>,
    pub per: Option<Count>,
    pub lb: Option<Decimal>,
}

impl Sizing {
    pub fn is_given(self) -> bool {
        self != Self::default()
    }

    /// Leaves the item with no size of its own.
    pub fn take_from(item: &mut Item) -> Self {
        Self {
            slots: item.slots.take(),
            per: item.per.take(),
            lb: item.lb.take(),
        }
    }

    /// Replaces the item's size whole, so that no part of the old one lingers unseen.
    pub fn apply(self, item: &mut Item) {
        if self.is_given() {
            (item.slots, item.per, item.lb) = (self.slots, self.per, self.lb.or(item.lb));
        }
    }
}

/// `2` slots each, `/3` or `3/slot` to a slot, `2/5` for five in two slots, or `60 lb`.
impl FromStr for Sizing {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let text = text.trim().to_lowercase();
        let mut size = Self::default();
        if let Some(pounds) = text.trim_end_matches('s').strip_suffix("lb") {
            size.lb = Some(pounds.parse()?);
            return Ok(size);
        }
        match text.split_once('/') {
            Some((pieces, "slot") | ("", pieces)) => size.per = Some(pieces.parse()?),
            Some((slots, pieces)) => {
                (size.slots, size.per) = (Some(slots.parse()?), Some(pieces.parse()?));
            }
            None => {
                size.slots = Some(
                    text.trim_end_matches('s')
                        .trim_end_matches("slot")
                        .parse()?,
                )
            }
        }
        Ok(size)
    }
}
