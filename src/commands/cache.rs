//! The command `cache`.

use super::console;
use super::exit::Exit;
use crate::cache::{self, Cache};
use crate::error::Result;
use crate::report::translate::tr;
use crate::text::one_line;
use crate::text::units::show_size;

pub fn cache(clear: bool) -> Result<Exit> {
    let cache = Cache::open()?;
    let limit = show_size(cache::limit()?);
    let place = one_line(&cache.root().to_string_lossy());
    let size = show_size(cache.size());
    if clear {
        cache.clear()?;
        console::print(&tr!(
            "Cleared {size} from {place}\n",
            "{place}에서 {size}를 비웠습니다\n"
        ))?;
    } else {
        console::print(&tr!(
            "{place} holds {size}, of at most {limit}\n",
            "{place}: {size} 사용 중, 최대 {limit}\n"
        ))?;
    }
    Ok(Exit::Passed)
}
