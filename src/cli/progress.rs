//! A progress bar on standard error, for a terminal, once the work has proved to be long.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::analysis::Monitor;
use crate::text::printable;

const PATIENCE: Duration = Duration::from_millis(400);
const WHOLE: u64 = 1 << 40;

struct Bar {
    bar: ProgressBar,
    started: Instant,
    shown: std::sync::Once,
}

/// The bar is gone again before anything is printed.
pub fn watch<T>(work: impl FnOnce(&dyn Monitor) -> T) -> T {
    let style =
        ProgressStyle::with_template("{msg} {wide_bar} {percent}%, {eta} to go").expect("the template is well formed");
    let bar = ProgressBar::with_draw_target(Some(WHOLE), ProgressDrawTarget::hidden()).with_style(style);
    let monitor = Bar { bar, started: Instant::now(), shown: std::sync::Once::new() };
    let result = work(&monitor);
    monitor.bar.finish_and_clear();
    result
}

impl Monitor for Bar {
    fn begin(&self, task: &str) {
        self.bar.reset();
        self.bar.set_message(printable(task));
    }

    fn advance(&self, share: f64) {
        if self.started.elapsed() > PATIENCE {
            self.shown.call_once(|| self.bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
        self.bar.inc((share * WHOLE as f64) as u64);
    }
}
