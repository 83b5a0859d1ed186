//! Prints the log on standard error, if `BANRYE_LOG` asks for it.

use std::io::{self, Write};

use tracing::level_filters::LevelFilter;
use tracing_subscriber::fmt::time::uptime;

use crate::commands::console;
use crate::error::{Error, Result};
use crate::message::Locale;
use crate::{log, message};

const VARIABLE: &str = "BANRYE_LOG";

pub fn start() -> Result<()> {
    let setting = std::env::var_os(VARIABLE).unwrap_or_default();
    let setting = setting.to_string_lossy();
    match setting.trim().to_lowercase().as_str() {
        "" | "off" => return Ok(()),
        "debug" => {}
        _ => return Err(Error::Usage(message::unknown_log_level(&*setting))),
    }

    // The rest of the log is in English, whatever the locale.
    log::set_translator(|why| why.cause_in(Locale::En));
    tracing_subscriber::fmt()
        .with_max_level(LevelFilter::DEBUG)
        .with_timer(uptime())
        .with_target(false)
        .with_writer(|| LogWriter)
        .init();
    Ok(())
}

/// Sends each line through the console, so that no file name in it can act as a command in CI.
struct LogWriter;

impl Write for LogWriter {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        console::note(String::from_utf8_lossy(line).trim());
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
