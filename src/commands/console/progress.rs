//! Shows how far the work has come: as a bar on a terminal, and elsewhere as a line now and then.
//! In CI, each stage that takes a while gets a line too.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle, WeakProgressBar};

use crate::commands::console;
use crate::judge::Progress;
use crate::message::Message;
use crate::report::translate::{Translate, tr};
use crate::text::one_line;
use crate::threads::memo::lock;

/// The bar counts whole steps, and one piece of work has this many.
const STEPS_PER_PIECE: f64 = 1e6;
const TICK: Duration = Duration::from_millis(200);
const BETWEEN_LINES: Duration = Duration::from_secs(20);

#[derive(Default)]
pub struct ProgressDisplay {
    bar: Mutex<Option<ProgressBar>>,
    unprinted: UnprintedStage,
}

/// The latest stage and when it began, until CI's log has a line for it.
type UnprintedStage = Arc<Mutex<Option<(String, Instant)>>>;

impl ProgressDisplay {
    /// Takes the bar off the screen. The next piece of work brings a new one.
    pub fn clear(&self) {
        if let Some(bar) = lock(&self.bar).take() {
            bar.finish_and_clear();
            *lock(&self.unprinted) = None;
        }
    }

    /// Prints something on standard error while the work goes on.
    pub fn print_above(&self, text: &str) {
        self.update(|bar| bar.suspend(|| console::print_to_stderr(text)));
    }

    fn update(&self, change: impl FnOnce(&ProgressBar)) {
        change(lock(&self.bar).get_or_insert_with(|| start_bar(&self.unprinted)));
    }
}

fn start_bar(unprinted: &UnprintedStage) -> ProgressBar {
    let bar = ProgressBar::new(0).with_style(style("{spinner} {elapsed:>3}  {wide_msg}"));
    // The log's lines would tear the bar apart.
    if crate::log::is_on() {
        bar.set_draw_target(ProgressDrawTarget::hidden());
    }
    if bar.is_hidden() {
        let watched = bar.downgrade();
        let unprinted = Arc::clone(unprinted);
        // If the thread cannot be started, the work only goes on in silence.
        let _ = std::thread::Builder::new().spawn(move || print_lines(&watched, &unprinted));
    } else {
        bar.enable_steady_tick(TICK);
    }
    bar
}

/// Prints a line now and then, for as long as the bar lasts.
fn print_lines(watched: &WeakProgressBar, unprinted: &UnprintedStage) {
    let mut next_summary = BETWEEN_LINES;
    loop {
        std::thread::sleep(TICK);
        let Some(bar) = watched.upgrade() else { return };

        // A stage that the cache serves is over at once, and is not worth a line.
        let stage = lock(unprinted).take_if(|(_, start)| start.elapsed() >= TICK);
        if let Some((stage, _)) = stage {
            console::note(&stage);
        }
        if bar.elapsed() >= next_summary {
            next_summary += BETWEEN_LINES;
            console::note(&summary(&bar));
        }
    }
}

fn summary(bar: &ProgressBar) -> String {
    let seconds = bar.elapsed().as_secs();
    let what = bar.message();
    match (bar.position() * 100).checked_div(bar.length().unwrap_or(0)) {
        Some(percent) => tr!(
            "{percent}% after {seconds} s: {what}",
            "{seconds}초 동안 {percent}% 진행: {what}"
        ),
        None => tr!(
            "at work for {seconds} s: {what}",
            "{seconds}초째 진행 중: {what}"
        ),
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is valid")
}

impl Progress for ProgressDisplay {
    fn expect(&self, pieces: usize) {
        self.update(|bar| {
            bar.set_style(style("{bar:24} {percent:>3}% {elapsed:>3}  {wide_msg}"));
            bar.inc_length(pieces as u64 * STEPS_PER_PIECE as u64);
        });
    }

    fn advance(&self, share: f64) {
        self.update(|bar| bar.inc((share * STEPS_PER_PIECE) as u64));
    }

    fn working_on(&self, what: &str) {
        self.update(|bar| bar.set_message(one_line(what)));
    }

    fn status(&self, status: &Message) {
        self.working_on(&status.translate());
    }

    fn stage(&self, stage: &Message) {
        self.status(stage);
        if console::is_in_ci() {
            *lock(&self.unprinted) = Some((one_line(&stage.translate()), Instant::now()));
        }
    }
}

impl Drop for ProgressDisplay {
    fn drop(&mut self) {
        self.clear();
    }
}
