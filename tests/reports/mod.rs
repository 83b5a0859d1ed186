//! The reports, each read back by a parser that is not ours, and the page in a real browser.

mod actions;
mod browser;
mod class;
mod destinations;
mod evidence;
mod fields;
mod formats;
mod glance;
mod locales;
mod navigation;
mod page;
mod secrets;
