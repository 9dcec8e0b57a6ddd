//! Rooms, players, traps and fights against answers worked out by hand.

use serde_json::Value;

use crate::desk::*;

const COIN: &str = "{ kind = 'hazard', save = 'reflex', dc = 11, fail = 'death' }";
const DOOM: &str = "kind = 'hazard', fail = 'death'";

fn run(text: &str, flags: &str) -> Value {
    Desk::with(&format!("system = 'dcc'\n{text}")).json(&format!("run s.toml {flags}"))
}

fn both_ways(text: &str, test: impl Fn(&Value)) {
    ["-n 100k", "--exact"].iter().for_each(|flags| test(&run(text, flags)));
}

/// One hit kills either side. She hits half the time, and it hits a quarter of the time.
fn duel(count: u32, keys: &str) -> Value {
    let party = format!("party = [{{ count = {count}, hp = 1, ac = 16, attack = 0, initiative = 0, fortitude = 0 }}]");
    run(
        &format!(
            "{party}\nstep = [{{ kind = 'fight', foes = 'Rat: Init +0; Atk bite +0 melee (1); AC 11; hp 1; SV Will +0', {keys} }}]"
        ),
        "-n 200k",
    )
}

#[test]
fn a_duel_matches_its_geometric_series() {
    // She goes first 21 times in 40, since a tie is hers.
    let (if_first, if_second) = (0.5 * 0.25 / (1.0 - 0.5 * 0.75), 0.25 / (1.0 - 0.5 * 0.75));
    let dead = 0.525 * if_first + 0.475 * if_second;
    agrees(&duel(1, "")["metrics"]["dead.fight"], dead);
    agrees(&duel(1, "surprise = 'party'")["metrics"]["dead"], 0.25 + 0.75 * dead);
    agrees(&duel(1, "surprise = 'foes', surprise_chance = 0.5")["metrics"]["dead"], 0.75 * dead);
    agrees(&duel(1, "rounds = 2")["steps"][0]["metrics"]["stalemate"], 0.375 * 0.375);
}

#[test]
fn a_party_that_flees_at_its_first_loss_never_has_a_second() {
    let fled = duel(2, "flee_at = '50%'");
    assert!(mean(&fled["metrics"]["wipe"]) == 0.0 && mean(&fled["steps"][0]["metrics"]["fled"]) > 0.05);
    assert!(mean(&duel(2, "")["metrics"]["wipe"]) > 0.01);
}

/// `benches/peers/fight.py` is a second implementation; these are its figures over 40 million fights.
#[test]
fn a_brawl_of_rolled_peasants_matches_the_numba_peer() {
    let metrics = &Desk::new().json("run benches/peers/fight.toml -n 200k")["metrics"];
    agrees(&metrics["dead"], 0.3472);
    agrees(&metrics["wipe"], 0.0793);
}

#[test]
fn a_trap_kills_as_many_as_its_dice_say() {
    // A d4 of hit points against a d6 of damage: 18 of the 24 pairs are fatal.
    let text = "party = [{ stamina = 10, agility = 10, augur = 'none' }]\nstep = [{ kind = 'hazard', save = 'reflex', dc = 11, fail = '1d6' }]";
    both_ways(text, |run| agrees(&run["metrics"]["dead.trap"], 0.5 * 0.75));
}

#[test]
fn a_rooms_results_are_shares_of_those_who_entered() {
    let rooms = format!(
        "room = [{{ step = [{COIN}] }}, {{ one_of = 'way', weight = 3, step = [{COIN}] }}, {{ one_of = 'way' }}, {{ chance = 0.1, step = [{COIN}] }}]"
    );
    both_ways(&format!("party = [{{ count = 4, reflex = 0 }}]\n{rooms}"), |run| {
        for (room, visited, entered, dead) in
            [(0, 1.0, 4.0, 0.5), (1, 0.75, 2.0, 0.5), (2, 0.25, 2.0, 0.0), (3, 0.1, 1.25, 0.5)]
        {
            let metrics = &run["rooms"][room]["metrics"];
            [("visited", visited), ("entered", entered), ("dead", dead)]
                .iter()
                .for_each(|&(name, truth)| agrees(&metrics[name], truth));
        }
    });
}

#[test]
fn characters_are_dealt_to_players_in_turn() {
    both_ways(&format!("players = 2\nparty = [{{ count = 5, reflex = 0 }}]\nstep = [{COIN}]"), |run| {
        agrees(&run["players"][0]["keeps_one"], 0.875);
        agrees(&run["players"][1]["keeps_one"], 0.75);
        agrees(&run["metrics"]["every_player_keeps_one"], 0.875 * 0.75);
    });
}

#[test]
fn a_reserve_counts_once_she_joins_and_goes_to_the_player_with_fewest() {
    let party = "players = 2\nparty = [{ name = 'A' }, { name = 'B' }, { count = 5, reserve = true }]";
    let run =
        run(&format!("{party}\nstep = [{{ {DOOM}, who = ['B'] }}, {{ kind = 'reinforce', count = 1 }}]"), "-n 100");
    assert_eq!([mean(&run["steps"][0]["after"]["dead"]), mean(&run["metrics"]["dead"])], [0.5, 1.0 / 3.0]);
    assert_eq!(mean(&run["metrics"]["every_player_keeps_one"]), 1.0);
}

#[test]
fn a_rooms_who_is_the_same_characters_for_all_its_steps() {
    let run = run(
        &format!("party = [{{ count = 6 }}]\nroom = [{{ who = 2, step = [{{ {DOOM} }}, {{ {DOOM} }}] }}]"),
        "-n 100",
    );
    assert_eq!(mean(&run["metrics"]["survivors"]), 4.0);
}

#[test]
fn a_healer_in_play_saves_others_but_not_herself() {
    let party = "party = [{ level = 1, hp = 1, luck = 5 }, { level = 1, hp = 1, luck = 5, healer = true }]";
    let run = run(&format!("{party}\nstep = [{{ kind = 'hazard', fail = 9 }}]"), "-n 20k");
    assert_eq!(mean(&run["party"][0]["metrics"]["dead"]), 0.0);
    agrees(&run["party"][1]["metrics"]["dead"], 0.75);
}

#[test]
fn the_last_one_left_makes_a_catastrophe_save_and_the_mindless_make_none() {
    let text = |mindless| {
        format!(
            "rulings.last_survivor_dc = 5\nparty = [{{ name = 'A' }}, {{ will = 0, mindless = {mindless} }}]\nstep = [{{ {DOOM}, who = ['A'] }}]"
        )
    };
    agrees(&run(&text(false), "-n 50k")["party"][1]["metrics"]["sane"], 0.8);
    assert_eq!(mean(&run(&text(true), "-n 1k")["party"][1]["metrics"]["sane"]), 1.0);
}

#[test]
fn imports_are_found_beside_their_scenario_and_can_be_inspected() {
    let desk = Desk::new();
    desk.write("tests/s.toml", "system = 'dcc'\nparty = [{ import = 'fixtures/peasants.txt' }, { import = 'fixtures/heroes.txt' }]\nstep = [{ kind = 'fight', foes_file = 'fixtures/foes.txt' }]");
    has(&desk.ok("run tests/s.toml -n 1k"), &["4 characters", "Old Tam", "Read, but not simulated", "SP howl"]);
    has(&desk.ok("inspect tests/s.toml"), &["1 × Elven candlemaker: strength 5", "4 × Moths: Init +3"]);
    has(&desk.ok("inspect --party tests/fixtures/peasants.json"), &["Read as 1 character", "Dwarven cooper"]);
    has(&desk.ok("inspect --foes tests/fixtures/foes.txt"), &["Read as 5 stat lines"]);
    desk.refuses("inspect tests/fixtures/foes.txt", &["add --party or --foes"]);
}
