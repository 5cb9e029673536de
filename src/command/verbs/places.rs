//! Moving gear about, setting it down and handing it over.

use super::prelude::*;
use crate::command::find::{around, with_target};
use crate::play::{ItemRef, Lack, Payment, Way};

/// Move to pack, worn, hand, belt, pocket or a container
#[derive(Clone, Debug, Args)]
#[command(override_usage = Self::USAGE, after_help = "Short forms: wear ITEM, hold ITEM, wield ITEM")]
pub struct Move {
    #[arg(required = true)]
    words: Vec<String>,
}

impl Move {
    const USAGE: &str = "move [N] ITEM to PLACE";
}

impl Verb for Move {
    const RECORD: Record = Record {
        name: "move",
        title: "Move",
        topic: Topic::Gear,
        about: About::Sheet,
        access: Access::Write,
        completion: Completion::ItemToPlace,
    };

    fn intent(&self, context: &mut Context) -> Result<Intent, Refusal> {
        let finder = context.finder()?;
        with_target("to", &text(&self.words), Self::USAGE, |item, place| {
            let location = finder.location(place)?;
            context.on_sheet(SheetEdit::Move(finder.picks(item)?, location))
        })
    }
}

/// Put a held thing back where it was drawn from
#[derive(Clone, Debug, Args)]
pub struct Stow {
    #[arg(required = true)]
    item: Vec<String>,
}

impl Verb for Stow {
    const RECORD: Record = Record {
        name: "stow",
        title: "Stow",
        topic: Topic::Gear,
        about: About::Sheet,
        access: Access::Write,
        completion: Completion::Item,
    };

    fn intent(&self, context: &mut Context) -> Result<Intent, Refusal> {
        context.on_sheet(SheetEdit::Stow(context.finder()?.item(&text(&self.item))?))
    }
}

/// Move an entry up or down the rows
#[derive(Clone, Debug, Args)]
pub struct Order {
    direction: Way,
    #[arg(required = true)]
    item: Vec<String>,
}

impl Verb for Order {
    const RECORD: Record = Record {
        name: "order",
        title: "Order",
        topic: Topic::Gear,
        about: About::Sheet,
        access: Access::Write,
        completion: Completion::Item,
    };

    fn intent(&self, context: &mut Context) -> Result<Intent, Refusal> {
        let item = context.finder()?.item(&text(&self.item))?;
        context.on_sheet(SheetEdit::Order(item, self.direction))
    }
}

/// Set down an item or the pack; it stays on the sheet
#[derive(Clone, Debug, Args)]
#[command(override_usage = "drop [N] ITEM|pack")]
pub struct DropGear {
    #[arg(required = true)]
    item: Vec<String>,
}

impl Verb for DropGear {
    const RECORD: Record = Record {
        name: "drop",
        title: "Drop",
        topic: Topic::Gear,
        about: About::Sheet,
        access: Access::Write,
        completion: Completion::ItemOrPack,
    };

    fn intent(&self, context: &mut Context) -> Result<Intent, Refusal> {
        let words = text(&self.item);
        context.on_sheet(SheetEdit::Drop(context.finder()?.cargo(&words)?))
    }
}

/// Take back everything dropped, or one item
#[derive(Clone, Debug, Args)]
pub struct Pickup {
    item: Vec<String>,
}

impl Verb for Pickup {
    const RECORD: Record = Record {
        name: "pickup",
        title: "Pick up",
        topic: Topic::Gear,
        about: About::Sheet,
        access: Access::Write,
        completion: Completion::Item,
    };

    fn intent(&self, context: &mut Context) -> Result<Intent, Refusal> {
        let words = text(&self.item);
        if context.finder()?.means_pack(&words) {
            let member = context.member()?;
            let items = member.sheet.items.iter();
            let pack = items.filter(|it| it.dropped && member.rules.is_in_pack(it));
            let pack = ItemRef(pack.map(|it| it.id).collect());
            if pack.0.is_empty() {
                return Err(Refusal::lacks(&member.sheet, Lack::Dropped));
            }
            return context.on_sheet(SheetEdit::PickUp(Some(pack)));
        }
        context.on_sheet(SheetEdit::PickUp(context.finder()?.optional_item(&words)?))
    }
}

/// Leave things, the pack or all at a named place, which the party can come back to
#[derive(Clone, Debug, Args)]
#[command(override_usage = Self::USAGE)]
pub struct Leave {
    #[arg(required = true)]
    pub words: Vec<String>,
}

impl Leave {
    const USAGE: &str = "leave LIST|pack|all at PLACE";
}

impl Verb for Leave {
    const RECORD: Record = Record {
        name: "leave",
        title: "Leave",
        topic: Topic::Gear,
        about: About::Sheet,
        access: Access::Write,
        completion: Completion::ItemOrPack,
    };

    fn intent(&self, context: &mut Context) -> Result<Intent, Refusal> {
        let words = text(&self.words);
        let word = if around("at", &words).next().is_some() {
            "at"
        } else {
            "in"
        };
        with_target(word, &words, Self::USAGE, |item, place| {
            context.on_sheet(SheetEdit::Leave(
                context.finder()?.cargo(item)?,
                place.parse()?,
            ))
        })
    }
}

/// Hand over things, coins, the pack or all
#[derive(Clone, Debug, Args)]
#[command(override_usage = Self::USAGE)]
pub struct Give {
    #[arg(required = true)]
    words: Vec<String>,
}

impl Give {
    const USAGE: &str = "give LIST|pack|all to WHO";
}

impl Verb for Give {
    const RECORD: Record = Record {
        name: "give",
        title: "Give",
        topic: Topic::Gear,
        about: About::Sheet,
        access: Access::Write,
        completion: Completion::ItemToMember,
    };

    fn intent(&self, context: &mut Context) -> Result<Intent, Refusal> {
        with_target("to", &text(&self.words), Self::USAGE, |item, receiver| {
            let receiver = context.other(receiver)?;
            let member = context.member()?;
            let rolled = context.with_numbers(item);
            let is_coins = crate::phrase::is_coins(&rolled, &member.rules.catalog);
            let item = if is_coins { &rolled } else { item };
            if let Ok(price) = context.amount(item)
                && item.ends_with(char::is_alphabetic)
                && !price.less(&member.coins_at_hand()).is_empty()
            {
                return context.on_sheet(SheetEdit::Pay(Payment {
                    price,
                    receiver: Some(receiver),
                    reason: None,
                }));
            }
            let cargo = context.finder()?.cargo(item)?;
            context.on_sheet(SheetEdit::Give(cargo, receiver))
        })
    }
}
