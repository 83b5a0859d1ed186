//! Shows how far the work has come: as a bar on a terminal, and elsewhere as a line now and then.

use std::sync::Mutex;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle, WeakProgressBar};

use crate::commands::console;
use crate::judge::Progress;
use crate::message::Message;
use crate::report::translate::{Translate, tr};
use crate::text::one_line;
use crate::threads::memo::lock;

/// Steps in one piece of work.
const STEPS: f64 = 1e6;
const BETWEEN_LINES: Duration = Duration::from_secs(20);

#[derive(Default)]
pub struct Bar(Mutex<Option<ProgressBar>>);

impl Bar {
    /// Takes the bar off the screen; the next piece of work brings a new one.
    pub fn clear(&self) {
        if let Some(bar) = lock(&self.0).take() {
            bar.finish_and_clear();
        }
    }

    /// Prints something while the work goes on.
    pub fn aside(&self, text: &str) {
        self.update(|bar| bar.suspend(|| console::aside(text)));
    }

    fn update(&self, change: impl FnOnce(&ProgressBar)) {
        change(lock(&self.0).get_or_insert_with(|| {
            let bar = ProgressBar::new(0).with_style(style("{spinner} {elapsed:>3}  {wide_msg}"));
            if bar.is_hidden() {
                let watched = bar.downgrade();
                let _only_quieter_without =
                    std::thread::Builder::new().spawn(move || log(&watched));
            } else {
                bar.enable_steady_tick(Duration::from_millis(200));
            }
            bar
        }));
    }
}

/// Prints a line now and then, for as long as the bar lasts.
fn log(watched: &WeakProgressBar) {
    loop {
        std::thread::sleep(BETWEEN_LINES);
        let Some(bar) = watched.upgrade() else { return };
        let (seconds, what) = (bar.elapsed().as_secs(), bar.message());
        console::note(&match bar
            .length()
            .and_then(|length| (bar.position() * 100).checked_div(length))
        {
            Some(percent) => tr!(
                "{percent}% after {seconds} s: {what}",
                "{seconds}초 동안 {percent}% 진행: {what}"
            ),
            None => tr!(
                "at work for {seconds} s: {what}",
                "{seconds}초째 진행 중: {what}"
            ),
        });
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is valid")
}

impl Progress for Bar {
    fn expect(&self, pieces: usize) {
        self.update(|bar| {
            bar.set_style(style("{bar:24} {percent:>3}% {elapsed:>3}  {wide_msg}"));
            bar.inc_length(pieces as u64 * STEPS as u64);
        });
    }

    fn advance(&self, share: f64) {
        self.update(|bar| bar.inc((share * STEPS) as u64));
    }

    fn working_on(&self, what: &str) {
        self.update(|bar| bar.set_message(one_line(what)));
    }

    fn status(&self, status: &Message) {
        self.working_on(&status.translate());
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.clear();
    }
}
