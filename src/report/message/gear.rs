//! What happened to gear.

use crate::party::Member;
use crate::play::event::{GearEvent, Whereabouts};
use crate::play::{Revision, Way};
use crate::report::explain;
use crate::rules::{Bulk, Lot, RuleSet};
use crate::sheet::{Burn, Item, ItemId, Place};
use crate::text::{counted, excerpt, first_few, grouped, joined};

const MOST_ON_ONE_LINE: usize = 12;

pub fn lots(lots: &[Lot]) -> String {
    first_few(lots, 6)
}

pub fn word(event: &GearEvent) -> String {
    match event {
        GearEvent::Added { items, rules } => added(items, rules),
        GearEvent::Revised {
            member,
            item,
            lot,
            revision,
        } => revised(member, *item, lot, revision),
        GearEvent::Used { lot, left } => format!("Used {lot}, {} left", how_many(*left)),
        GearEvent::Spent {
            thing,
            uses: 1,
            left,
        } => format!("Used {thing}, {} left", counted(*left, "use")),
        GearEvent::Spent { thing, uses, left } => {
            format!(
                "Used {thing} {} times, {} left",
                grouped(*uses),
                counted(*left, "use")
            )
        }
        GearEvent::Doubted { item, doubt, rules } => {
            format!("Check: {}", super::doubt::word(doubt, item, rules))
        }
        GearEvent::Ruled(name) => format!("The size of {name} is for everyone from now on"),
        GearEvent::Removed(removed) => format!("Removed {}", lots(removed)),
        GearEvent::Emptied => "Its contents are now in the pack".into(),
        GearEvent::Moved(moved, Whereabouts::On(Place::Worn)) => format!("Put on {}", lots(moved)),
        GearEvent::Moved(moved, Whereabouts::On(Place::Dragged)) => {
            format!("Dragging {}", lots(moved))
        }
        GearEvent::Moved(moved, to) => format!("Moved {} {}", lots(moved), towards(to)),
        GearEvent::Stowed(lot, to) => format!("Put away {lot} {}", towards(to)),
        GearEvent::AlreadyThere => "It is already there".into(),
        GearEvent::Overflowed(names) => format!(
            "No room where it was, so now in the pack: {}",
            first_few(names, 6)
        ),
        GearEvent::Reordered {
            name,
            way,
            has_moved,
        } => match (has_moved, way) {
            (true, Way::Up) => format!("Moved {name} up"),
            (true, Way::Down) => format!("Moved {name} down"),
            (false, Way::Up) => format!("{name} is already first"),
            (false, Way::Down) => format!("{name} is already last"),
        },
        GearEvent::Dropped(dropped) => format!("Dropped {}", lots(dropped)),
        GearEvent::DroppedPack => "Dropped the pack".into(),
        GearEvent::PickedUp(taken) => format!("Picked up {}", lots(taken)),
        GearEvent::Left(left, place) => format!("Left {} at {place}", lots(left)),
        GearEvent::Gave(given, receiver) => format!("Gave {} to {receiver}", lots(given)),
    }
}

fn how_many(count: u64) -> String {
    if count == 0 {
        "none".into()
    } else {
        grouped(count)
    }
}

fn towards(to: &Whereabouts) -> String {
    match to {
        Whereabouts::On(place @ (Place::Worn | Place::Dragged)) => format!("({place})"),
        Whereabouts::On(place) => format!("to {place}"),
        Whereabouts::In(container) => format!("to {container}"),
    }
}

fn added(items: &[(Item, Option<Whereabouts>)], rules: &RuleSet) -> String {
    let entries = items.iter().map(|(item, to)| match to {
        Some(to) => format!("{} {}", as_read(item, rules), towards(to)),
        None => as_read(item, rules),
    });
    if items.len() <= MOST_ON_ONE_LINE {
        format!("Added {}", joined(entries, "; "))
    } else {
        format!("Added {} entries\n{}", items.len(), joined(entries, "\n"))
    }
}

/// Everything that was made of an entry, so that a misreading can be seen.
fn as_read(item: &Item, rules: &RuleSet) -> String {
    let mut text = rules.lot(&item.name, item.count.get()).to_string();
    if !item.contents.is_empty() {
        let contents = item.contents.iter().map(|inner| as_read(inner, rules));
        text += &format!(" holding {}", joined(contents, " and "));
    }

    if let Some(bulk) = Bulk::given(item.slots, item.per) {
        text += &format!(" [{bulk}]");
    }
    if let Some(pounds) = item.lb {
        text += &format!(" [{pounds} lb each]");
    }
    if let Some(uses) = item.uses {
        text += &format!(" [{}]", counted(uses.get(), "use"));
    }
    if let Some(value) = &item.value {
        text += &format!(
            " [worth {value}{}]",
            if item.count.get() > 1 { " each" } else { "" }
        );
    }
    if let Some(rows) = item.holds {
        text += &format!(" [holds {}]", counted(rows.get(), "slot"));
    }
    if !item.note.is_empty() {
        text += &format!(" [note: {}]", item.note);
    }
    text
}

fn revised(member: &Member, item: ItemId, lot: &Lot, revision: &Revision) -> String {
    let mut parts = vec![format!("Now {lot}")];
    if revision.changes_size() {
        parts.extend(explain(&member.sheet, &member.rules, item));
    }
    match revision.keep {
        Some(true) => parts.push("kept by balance".into()),
        Some(false) => parts.push("balance may move it".into()),
        None => {}
    }
    match revision.turns {
        Some(Burn::Turns(turns)) => parts.push(format!("{} left", counted(turns.get(), "turn"))),
        Some(Burn::Forever) => parts.push("a light that never goes out".into()),
        None => {}
    }
    if let Some(uses) = revision.uses {
        parts.push(format!("{} left", counted(uses.get(), "use")));
    }
    if let Some(most) = revision.max_uses {
        parts.push(format!("at most {}", counted(most.get(), "use")));
    }
    match &revision.value {
        Some(value) if value.is_empty() => parts.push("no value".into()),
        Some(value) => parts.push(format!("worth {value}")),
        None => {}
    }
    if revision.damage.is_some() || revision.hit.is_some() {
        let attacks = member.rules.attacks(&member.sheet);
        let attack = attacks.iter().find(|it| it.item == item);
        parts.push(attack.map_or("no attack".into(), crate::report::panels::attack_figures));
    }
    if revision.is_ruling {
        parts.push("for everyone from now on".into());
    }
    match revision.secret.as_deref() {
        Some("") => parts.push("no secret".into()),
        Some(_) => parts.push("secret kept".into()),
        None => {}
    }
    match revision.note.as_deref() {
        Some("") => parts.push("no note".into()),
        Some(note) => parts.push(format!("note: {}", excerpt(note))),
        None => {}
    }
    joined(parts, ", ")
}
