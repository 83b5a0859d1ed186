//! The progress bar, drawn only on a terminal.

use std::sync::Mutex;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::base::{memo::lock, text::one_line};
use crate::judge::Progress;
use crate::reason::Reason;
use crate::report::words::Worded;

/// Steps in one piece of work.
const STEPS: f64 = 1e6;

#[derive(Default)]
pub struct Bar(Mutex<Option<ProgressBar>>);

impl Bar {
    /// Takes the bar off the screen; the next piece of work brings a new one.
    pub fn clear(&self) {
        if let Some(bar) = lock(&self.0).take() {
            bar.finish_and_clear();
        }
    }

    fn update(&self, change: impl FnOnce(&ProgressBar)) {
        change(lock(&self.0).get_or_insert_with(|| {
            let bar = ProgressBar::new(0).with_style(style("{spinner} {elapsed:>3}  {wide_msg}"));
            if !bar.is_hidden() {
                bar.enable_steady_tick(Duration::from_millis(200));
            }
            bar
        }));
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

    fn status(&self, status: &Reason) {
        self.working_on(&status.words());
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.clear();
    }
}
