//! Gear in columns and rows, and one thing with its description.

use haversack::command::read_list;
use haversack::phrase::Doubt;

use crate::support::{Game, assert_has};

/// The count and name of each entry, and all their doubts.
fn read(text: &str) -> (String, Vec<Doubt>) {
    let game = Game::new("new Pat");
    let (mut entries, mut doubts) = (Vec::new(), Vec::new());
    for row in read_list(&game.party.members[0], text).unwrap() {
        let new = row.read.unwrap();
        entries.push(format!("{} {}", new.item.count.get(), &*new.item.name));
        doubts.extend(new.doubts);
    }
    (entries.join("; "), doubts)
}

fn assert_read(cases: &[(&str, &str)]) {
    let mut wrong = Vec::new();
    for &(text, wanted) in cases {
        let (entries, _) = read(text);
        if entries != wanted {
            wrong.push((text, entries));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_gap_parts_things_and_not_their_details() {
    assert_read(&[
        ("Candles x4     Darts x9", "4 Candles; 9 Darts"),
        ("Mace\t\tLantern\tGong", "1 Mace; 1 Lantern; 1 Gong"),
        ("Crowbar  Mirror  8 sp", "1 Crowbar; 1 Mirror; 8 sp"),
        ("Crowbar  2 gp  Mirror  5 gp", "1 Crowbar; 1 Mirror"),
        ("chain  mail", "1 chain mail"),
        ("3 Candles    Backpack", "3 Candles"),
    ]);
}

#[test]
fn a_description_is_no_second_thing() {
    for line in [
        "Smoky round gem, slick as soap (40 gp)",
        "- atlas of the coast, unreadable",
        "3. Amulet, Crescent: Grants night sight.",
        "Whip - 1d2, reach, entangle",
        "1 clay and cloth puppet, pearls for teeth (8 gp)",
        "bracelet of amber and boar teeth",
        "3 gold and silver goblets",
        "Locket and Chain",
        "tinderbox & flint",
    ] {
        let (entries, _) = read(line);
        assert!(!entries.contains(';'), "{line}: {entries}");
    }
    assert_read(&[
        (
            "- coil of silk rope, lantern",
            "1 coil of silk rope; 1 lantern",
        ),
        ("ring of warmth and chalk", "1 ring of warmth; 1 chalk"),
        ("60 gold and silver dagger", "60 gp; 1 silver dagger"),
    ]);
}

#[test]
fn rows_and_their_numbers_are_read() {
    assert_read(&[
        ("2 Large Sack Backpack", "2 Large Sack"),
        ("1 Knife Boot/Sheath", "1 Knife"),
        ("1 Tarp, oiled canvas pack", "1 Tarp, oiled canvas"),
        ("1 Bow with 12 Arrows Backpack", "1 Bow; 12 Arrows"),
        ("4 Tallow Candles lg pouch", "4 Tallow Candles"),
        ("3 Large Belt pouch belt", "3 Large Belt pouch"),
        ("Rope, 30 ft and a mallet", "1 Rope, 30 ft; 1 mallet"),
        ("canteen (3 pints)", "1 canteen (3 pints)"),
        (
            "potions of speed, climbing and growth",
            "1 potion of speed; 1 potion of climbing; 1 potion of growth",
        ),
        ("mace + 2", "1 mace +2"),
        ("mace + 2 torches", "1 mace; 2 torches"),
        ("2.3k sp", "2300 sp"),
        ("2 × 6 Candles", "12 Candles"),
        ("Bracers of AC 4", "1 Bracers of AC 4"),
        (
            "Armor: helmet +1 Weapons: flail Coins: 9 gp Load: 200 cn",
            "1 helmet +1; 1 flail; 9 gp",
        ),
    ]);
}

#[test]
fn a_pouch_on_the_belt_is_worn() {
    assert_eq!(
        Game::new("new Pat\nadd belt pouch (belt), purse on my belt").load(),
        0
    );
}

#[test]
fn what_may_be_gone_or_two_things_is_a_doubt() {
    assert_eq!(read("Flail (sold)").1, [Doubt::Gone("sold".into())]);
    assert_eq!(
        read("rope - lost in the well").1,
        [Doubt::Gone("lost".into())]
    );
    assert_eq!(read("map of the lost mine, vase (can be sold)").1, []);
    assert_eq!(
        read("- fine red cloak, gewgaw").1,
        [Doubt::OneOrTwo("gewgaw".into())]
    );
}

#[test]
fn numbers_in_front_are_rows_only_if_they_count_up() {
    let counts = |text| {
        let game = Game::new("new Pat");
        let rows = haversack::command::read_list(&game.party.members[0], text).unwrap();
        let counts = rows
            .into_iter()
            .map(|row| row.read.unwrap().item.count.get());
        counts.collect::<Vec<_>>()
    };
    assert_eq!(counts("7 - Spear\n8 - Torch\n9 - Rope"), [1, 1, 1]);
    assert_eq!(counts("2 - Spear\n6 - Torch\n2 - Rope"), [2, 6, 2]);
}

#[test]
fn a_table_reads_alike_however_a_spreadsheet_saved_it() {
    let entries = |text: &str| {
        let game = Game::new("new Pat");
        let rows = haversack::command::read_list(&game.party.members[0], text).unwrap();
        let items = rows.into_iter().filter_map(|row| row.read.ok());
        let entries = items.map(|new| format!("{} {}", new.item.count, new.item.name));
        entries.collect::<Vec<_>>()
    };
    assert_eq!(
        entries("Magic sword\nItem\tQty\nTorch\t6"),
        ["1 Magic sword", "6 Torch"]
    );
    for text in [
        "Item\tQty\nTorch\t6\nRope, silk\t1\n12\" spike\t2",
        "Item\tQty\nTorch\tabout 6\nRope, silk\t1\n12\" spike\t2",
        "Item;Qty\nTorch;6.0\nRope, silk;1\n12\" spike;2",
        "Item,Qty\nTorch,6\n\"Rope, silk\",1\n\"12\"\" spike\",2",
        "\"Item\"\t\"Qty\"\n\"Torch\"\t\"6\"\n\"Rope, silk\"\t\"1\"\n\"12\"\" spike\"\t\"2\"",
        "Vell report\t\n\t\nItem\tQty\nTorch\t6\nRope, silk\t1\n12\" spike\t2",
        "```tsv\nItem\tQty\nTorch\t6\nRope, silk\t1\n12\" spike\t2\n```",
    ] {
        assert_eq!(
            entries(text),
            ["6 Torch", "1 Rope, silk", "2 12\" spike"],
            "{text}"
        );
    }
}

#[test]
fn each_form_gives_its_whole_entries_and_its_doubt() {
    let cases = include_str!("../fixtures/gear-entries.txt").lines();
    let cases: Vec<_> = cases.filter_map(|case| case.rsplit_once(" => ")).collect();
    assert!(cases.len() > 70);
    let mut wrong = Vec::new();
    for (line, wanted) in cases {
        let mut game = Game::new("new Pat --str 18");
        let reply = game.add(&line.replace("\\n", "\n").replace("\\t", "\t"));
        let entries = reply.split(['·', '\n']).next().unwrap().trim_end();
        let doubt = if reply.contains("\nCheck: ") {
            "? "
        } else {
            ""
        };
        if entries.replacen("Added ", doubt, 1) != wanted {
            wrong.push((line, reply));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_fine_thing_has_no_list_price_however_its_word_ends() {
    let mut game = Game::new("new Pat\nadd 50 gp");
    for word in ["ivory", "ebony", "jade"] {
        game.refuses(&format!("buy {word} dagger"), "price");
    }
}

#[test]
fn a_stated_weight_of_a_slot_or_less_leaves_worn_things_free() {
    let mut game = Game::new("new Pat --str 18\nadd backpack (5 lb), cloak (10 lb)");
    assert_has(&game.add("bear cloak (25 lb)"), "0 → 3 slots");
}

#[test]
fn empty_sacks_share_a_slot_and_full_ones_do_not() {
    let mut game = Game::new("new Pat --str 18");
    assert_has(&game.add("3 large sacks"), "0 → 1 slots");
    assert_has(&game.add("3 sacks of flour"), "1 → 4 slots");
    assert_has(&game.add("3 bags of flour"), "4 → 7 slots");
}

#[test]
fn a_bag_of_holding_is_not_rated_by_its_own_weight() {
    let mut game = Game::new("new Pat --str 18");
    let reply = game.add("- 1 bag of holding (15 lb)\n  - tent\n  - 2000 gp\n- rope");
    assert_has(&reply, "0 → 2 slots");
}

#[test]
fn no_name_in_the_catalog_is_lost_among_other_gear() {
    let game = Game::new("new Pat");
    let member = &game.party.members[0];
    let (own, others) = member.rules.catalog.names();
    let mut lost = Vec::new();
    for name in own.chain(others) {
        for line in [
            format!("mace, {name}, lantern"),
            format!("lantern, {name}, silver dagger"),
            format!("a mace, a {name}, 12 gp"),
        ] {
            if read_list(member, &line).map_or(0, |rows| rows.len()) != 3 {
                lost.push(line);
            }
        }
    }
    assert!(lost.is_empty(), "{lost:#?}");
}

#[test]
fn dice_are_rolled_with_no_space_before_their_coin() {
    let mut game = Game::new("new Pat");
    assert_has(&game.add("2d1cp, 3d1x10gp"), "2 cp; 30 gp");
}

#[test]
fn each_of_these_takes_the_slots_that_a_gm_would_give_it() {
    for (line, slots) in [
        ("3 Sacks Of Flour", 3),
        ("2 bags of coal", 2),
        ("5 CASES OF WINE", 5),
        ("3 bags of marbles", 1),
        ("4 pints of ale", 2),
        ("3 flasks of brandy", 1),
        ("mithril shirt", 1),
        ("coinpurse, rope", 1),
        ("2 mules, a cart, a goat, saddle", 1),
        ("jade horse", 1),
        ("Potion CLW x4", 2),
        ("6 frostberries", 1),
    ] {
        let reply = Game::new("new Pat --str 18").add(line);
        assert_has(&reply, &format!("0 → {slots} slots"));
    }
}

#[test]
fn armor_sets_the_speed_by_whatever_name() {
    for (name, speed) in [
        ("suit of plate", "12\" → 6\""),
        ("splintmail", "12\" → 6\""),
        ("rusty chain +1 (dwarf sized)", "12\" → 9\""),
        ("shell armor (banded mail)", "12\" → 9\""),
        ("leather cuirass", "slots, AC 10 → 8"),
    ] {
        assert_has(&Game::new("new Pat").add(name), speed);
    }
}

#[test]
fn the_armor_that_a_list_calls_worn_is_the_one_put_on() {
    for line in [
        "leather armor, plate mail (worn)",
        "leather armor\nplate mail (equipped)",
    ] {
        assert_has(&Game::new("new Pat").add(line), "12\" → 6\", AC 10 → 3");
    }
}

#[test]
fn thousands_that_a_plain_space_parts_are_refused_with_the_cause() {
    let mut game = Game::new("new Pat");
    game.refuses("add 1 200 gp", "1,250 gp");
}

#[test]
fn a_minus_behind_a_bullet_is_refused_and_adds_no_coins() {
    let mut game = Game::new("new Pat");
    let list = "- 300 gp\n- -15 gp for the inn";
    let refusal = game.attempt_with("add -", list).unwrap_err();
    assert_has(&refusal, "a bullet or a minus");
}

#[test]
fn a_flask_or_a_pint_in_a_remark_makes_only_a_liquid_small() {
    for (line, slots) in [
        ("3 lanterns (6 hours a flask)", 3),
        ("3 waterskins (4 pints)", 3),
        ("3 swords (vial in the hilt)", 3),
        ("3 wine (pint)", 1),
        ("3 vials of moonlight", 1),
    ] {
        let mut game = Game::new("new Pat --str 18");
        game.add(line);
        assert_eq!(game.load(), slots, "{line}");
    }
}

#[test]
fn an_award_alone_is_no_gear() {
    let mut game = Game::new("new Pat");
    for award in ["312 XP", "Each PC gets 312 xp", "450 xp from monsters"] {
        game.refuses(&format!("add {award}"), "nothing to add");
    }
}
