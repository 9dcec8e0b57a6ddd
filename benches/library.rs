//! The library as its users call it. `compare.py` times the binary beside its peers.

use alienist::{Options, Scenario};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};

const CAMPAIGNS: u64 = 200_000;
const GAUNTLET: &str = "benches/peers/gauntlet.toml";
const FUNNEL: &str = "scenarios/salt-house.toml";

fn sampled(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("sampled");
    group.sample_size(10).throughput(Throughput::Elements(CAMPAIGNS));
    let systems = ["planescape", "ravenloft", "mythos", "coc7", "delta-green"]
        .map(|name| (name, format!("benches/scenarios/{name}.toml")));
    let dcc = [("dcc", GAUNTLET), ("fight", "benches/peers/fight.toml"), ("funnel", FUNNEL)]
        .map(|(name, path)| (name, path.to_owned()));
    for (name, path) in dcc.into_iter().chain(systems) {
        let (scenario, options) =
            (Scenario::load(path).unwrap(), Options { campaigns: Some(CAMPAIGNS), ..Options::default() });
        group.bench_function(name, |bencher| bencher.iter(|| scenario.run(&options).unwrap()));
    }
}

fn solved(criterion: &mut Criterion) {
    let fates = Scenario::load(GAUNTLET).unwrap().with("recovery.method=none").unwrap();
    let exact = Options { exact: true, ..Options::default() };
    criterion
        .benchmark_group("exact")
        .sample_size(10)
        .bench_function("dcc", |bencher| bencher.iter(|| fates.run(&exact).unwrap()));
}

fn read(criterion: &mut Criterion) {
    criterion.bench_function("read/funnel", |bencher| bencher.iter(|| Scenario::load(FUNNEL).unwrap()));
}

criterion_group!(benches, sampled, solved, read);
criterion_main!(benches);
