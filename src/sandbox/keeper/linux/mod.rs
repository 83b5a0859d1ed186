//! The keeper's system layer on Linux.

mod access;
mod confinement;
mod filter;
mod jail;
mod policy;
mod process;
mod sampler;

pub use confinement::Confinement;
pub use process::{
    MAXRSS_UNIT, WAIT_FLAGS, adopt_orphans, close_inherited, die_with_parent, kill_group,
    reset_folder,
};
pub use sampler::Sampler;

use crate::error::IoResult;
use crate::sandbox::level::Level;

/// Prepares the warden, whose next child is the keeper.
pub fn before_fork(name: &str, level: Level) -> IoResult<()> {
    // Under its own name it survives `pkill -9 banrye`, and can clean up.
    rustix::thread::set_name(&process::c_path(name.as_ref())?)?;
    process::disable_address_randomisation();
    if level == Level::Full {
        jail::enter_namespaces()?;
    }
    Ok(())
}
