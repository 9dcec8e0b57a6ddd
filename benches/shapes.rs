//! Every system and command on scenarios of many shapes, through the binary and through the library.
//! `cargo bench --bench shapes [-- WORD]` prints the rows whose name has the word.

use std::process::{Command, Stdio};
use std::time::Instant;

use alienist::{Options, Scenario};

const LAPS: usize = 3;

struct System {
    name: &'static str,
    /// What a party entry needs, a step that can be met all day, and the methods of recovery.
    sheet: &'static str,
    horror: &'static str,
    methods: &'static [&'static str],
}

const PSYCHE: &str = "intelligence = '3d6', wisdom = '3d6', charisma = '3d6', hp = 12";
const SYSTEMS: [System; 6] = [
    System { name: "dcc", sheet: "level = 0", horror: "dc = 5", methods: &["rest", "hypnosis", "sanitarium", "magic"] },
    System { name: "planescape", sheet: "will = '1d6', hp = 12", horror: "dc = 7", methods: &[] },
    System {
        name: "ravenloft",
        sheet: PSYCHE,
        horror: "dc = 7, fail = '1d8'",
        methods: &["rest", "therapy", "stay", "magic"],
    },
    System { name: "mythos", sheet: PSYCHE, horror: "dc = 7, fail = '1d6'", methods: &["rest", "therapy", "magic"] },
    System { name: "coc7", sheet: "hp = 12", horror: "loss = '0/1d4'", methods: &["private-care", "institution"] },
    System { name: "delta-green", sheet: "hp = 12", horror: "loss = '0/1d4'", methods: &["therapy"] },
];

struct Shape {
    name: String,
    text: String,
    campaigns: u64,
}

impl System {
    /// `step` gives the keys of each of `steps`.
    fn scenario(&self, party: usize, steps: usize, step: impl Fn(usize) -> String) -> String {
        let steps: String = (0..steps).map(|index| format!("{{ {} }},\n", step(index))).collect();
        format!("system = '{}'\nparty = [{{ count = {party}, {} }}]\nstep = [{steps}]\n", self.name, self.sheet)
    }

    fn exposure(&self, more: &str) -> String {
        format!("kind = 'exposure', {}{more}", self.horror)
    }

    fn shapes(&self) -> Vec<Shape> {
        let plain = |party, steps| self.scenario(party, steps, |_| self.exposure(""));
        let sources = |index: usize| match index % 3 {
            2 => "kind = 'wait', time = '7 hours'".to_owned(),
            _ => self.exposure(&format!(", source = 'thing {}'", index % 17)),
        };
        let hazard = |_| "kind = 'hazard', save = 'reflex', dc = 6, fail = '1d3'".to_owned();
        let mut shapes = vec![
            ("1 character, 3 steps".to_owned(), plain(1, 3), 20_000_000),
            ("20 characters, 3 steps".to_owned(), plain(20, 3), 1_000_000),
            ("200 characters, 3 steps".to_owned(), plain(200, 3), 100_000),
            ("20 characters, 50 steps".to_owned(), plain(20, 50), 100_000),
            ("20 characters, 500 steps".to_owned(), plain(20, 500), 10_000),
            ("random who".to_owned(), self.scenario(20, 10, |_| self.exposure(", who = '2d4'")), 500_000),
            ("sources and waits".to_owned(), self.scenario(20, 60, sources), 100_000),
            ("hazards".to_owned(), self.scenario(20, 10, hazard), 500_000),
        ];
        for method in self.methods {
            let recovery = format!("recovery = {{ method = '{method}', horizon = '50 years' }}");
            shapes.push((format!("{method} for 50 years"), plain(20, 10) + &recovery, 500_000));
        }
        if let Some(method) = self.methods.first() {
            let downtime = format!("kind = 'downtime', time = '6 months', method = '{method}'");
            let step = |index: usize| if index % 4 == 3 { downtime.clone() } else { self.exposure("") };
            shapes.push(("downtime".to_owned(), self.scenario(20, 12, step), 200_000));
        }
        if self.name == "dcc" {
            let broken = "recovery = { method = 'rest' }\nrulings = { symptom_saves_break_rest = true }";
            shapes.push(("broken rest".to_owned(), plain(20, 10) + broken, 100_000));
            for (party, campaigns) in [(4, 2_000_000), (20, 500_000), (200, 50_000), (1000, 10_000)] {
                let foes =
                    format!("Ghoul ({}): Init +0; Atk claw +1 melee (1d6); AC 11; HD 1d8; SV Will +2", party / 2);
                let fight = self.scenario(party, 1, |_| format!("kind = 'fight', foes = '{foes}'"));
                shapes.push((format!("fight of {party} against {}", party / 2), fight, campaigns));
            }
        }
        let shape = |(name, text, campaigns)| Shape { name: format!("{}: {name}", self.name), text, campaigns };
        shapes.into_iter().map(shape).collect()
    }
}

/// Milliseconds, at best.
fn time(mut work: impl FnMut()) -> f64 {
    let lap = |_| {
        let started = Instant::now();
        work();
        started.elapsed().as_secs_f64() * 1000.0
    };
    (0..LAPS).map(lap).fold(f64::MAX, f64::min)
}

fn command(line: &str) -> f64 {
    let mut command = Command::new(env!("CARGO_BIN_EXE_alienist"));
    command.args(shlex::split(line).unwrap()).stdout(Stdio::null()).stderr(Stdio::null());
    time(|| assert!(command.status().unwrap().success(), "{line}"))
}

fn main() {
    let word = std::env::args().skip(1).find(|argument| argument != "--bench").unwrap_or_default();
    let folder = tempfile::tempdir().unwrap();
    let (file, out) = (folder.path().join("shape.toml"), folder.path().join("out"));
    println!("| Scenario | Campaigns | Command, ms | Library, ms | 10,000 campaigns, ms |");
    for Shape { name, text, campaigns } in
        SYSTEMS.iter().flat_map(System::shapes).filter(|shape| shape.name.contains(&word))
    {
        std::fs::write(&file, &text).unwrap();
        let run = |campaigns| command(&format!("run '{}' -n {campaigns}", file.display()));
        let options = Options { campaigns: Some(campaigns), ..Options::default() };
        let library = time(|| drop(Scenario::parse(&text).unwrap().run(&options).unwrap()));
        println!("| {name} | {campaigns} | {:.0} | {library:.0} | {:.0} |", run(campaigns), run(10_000));
    }
    println!("\n| Command on the funnel | ms |");
    let out = format!("--out '{}'", out.display());
    let lines = [
        "run -n 1000",
        "run -n 10k",
        "run -n 1M",
        &format!("run -n 10k {out}"),
        &format!("run -n 10k --rows 10000 {out}"),
        "sweep -n 10k --vary vars.dread=4..13",
        "tune -n 10k --vary vars.dread=4..13 --target dead=40%",
        "compare -n 10k --against vars.dread=9",
        "rulings -n 10k",
        "advise -n 10k --target 'dead<=35%'",
        "story",
        "inspect",
        "check",
    ];
    for line in lines.iter().filter(|line| format!("command {line}").contains(&word)) {
        let (verb, flags) = line.split_once(' ').unwrap_or((line, ""));
        println!(
            "| `{}` | {:.0} |",
            line.replace(&out, "--out"),
            command(&format!("{verb} scenarios/salt-house.toml {flags}"))
        );
    }
}
