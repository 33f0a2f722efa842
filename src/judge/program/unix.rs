//! Processes on Linux and macOS: a group for each run, its own peak memory, and no survivors.
//!
//! The standard library has none of these calls, so this file holds the `unsafe` ones.
#![expect(unsafe_code, reason = "calls into the operating system")]

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};

use libc::pid_t;
pub use system::kill_strays;

/// Dropping it ends the process and its group.
pub(super) struct Process {
    pid: pid_t,
    /// The peak memory that the system reported, once the process has been reaped.
    reported: Option<u64>,
}

impl Process {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        system::adopt_orphans();
        let prepare = || {
            // SAFETY: the pointer is to a live value. With no terminal, Ctrl-C reaches only us.
            unsafe {
                libc::setsid();
                libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 });
            }
            system::die_with_parent();
            Ok(())
        };
        // SAFETY: between fork and exec, `prepare` makes plain system calls and allocates nothing.
        let child = unsafe { command.pre_exec(prepare) }.spawn()?;
        Ok(Self { pid: child.id() as pid_t, reported: None })
    }

    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        let reaped = reap(self.pid, libc::WNOHANG)?;
        self.reported = reaped.map(|(_, peak)| peak);
        Ok(reaped.map(|(status, _)| status))
    }

    /// Bytes that the run has been seen to hold.
    pub fn memory(&self) -> Option<u64> {
        self.reported.map_or_else(|| system::memory_of(self.pid), system::own_peak)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        kill(-self.pid);
        if self.reported.is_none() {
            _ = reap(self.pid, 0);
        }
    }
}

/// A process or, for a negative number, a group.
fn kill(target: pid_t) {
    // SAFETY: it takes no pointers.
    unsafe { libc::kill(target, libc::SIGKILL) };
}

/// How a child ended and its `ru_maxrss`, or `None` if it still runs.
fn reap(pid: pid_t, options: libc::c_int) -> io::Result<Option<(ExitStatus, u64)>> {
    let mut status = 0;
    // SAFETY: `rusage` is plain integers, for which zeros are valid.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    loop {
        // SAFETY: both pointers are to live values of the right types.
        match unsafe { libc::wait4(pid, &mut status, options, &mut usage) } {
            0 => return Ok(None),
            -1 if io::Error::last_os_error().kind() == io::ErrorKind::Interrupted => {}
            -1 => return Err(io::Error::last_os_error()),
            _ => return Ok(Some((ExitStatus::from_raw(status), usage.ru_maxrss as u64))),
        }
    }
}

#[cfg(target_os = "linux")]
mod system {
    use std::fs;

    use libc::pid_t;

    /// A process that leaves its group and loses its parent then becomes our child.
    pub fn adopt_orphans() {
        // SAFETY: it takes no pointers.
        unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1) };
    }

    pub fn die_with_parent() {
        // SAFETY: it takes no pointers.
        unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL) };
    }

    /// Ends what the runs left behind. Call it only while none is under way.
    pub fn kill_strays() {
        let own = std::process::id() as pid_t;
        // SAFETY: it takes no pointers.
        let session = |pid: pid_t| unsafe { libc::getsid(pid) };
        // Every run has a session of its own. A child in ours came with the shell that became us.
        let strays = || {
            children_of(own)
                .into_iter()
                .filter(|&child| session(child) != session(own))
                .collect::<Vec<pid_t>>()
        };
        while let found @ [_, ..] = &strays()[..] {
            found.iter().for_each(|&stray| [-stray, stray].into_iter().for_each(super::kill));
            if found.iter().filter(|&&stray| super::reap(stray, libc::WNOHANG).is_err()).count() > 0
            {
                break;
            }
            std::thread::yield_now();
        }
    }

    fn children_of(pid: pid_t) -> Vec<pid_t> {
        let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
        let lists =
            threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok());
        lists
            .flat_map(|list| list.split_whitespace().flat_map(str::parse).collect::<Vec<pid_t>>())
            .collect()
    }

    /// A process's peak, and what it holds now that is not backed by a file.
    fn status_of(process: &str) -> Option<[u64; 2]> {
        let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
        let bytes = |key: &str| {
            Some(status.split_once(key)?.1.split_whitespace().next()?.parse::<u64>().ok()? << 10)
        };
        Some([bytes("VmHWM:")?, bytes("RssAnon:").unwrap_or(0)])
    }

    /// The greatest peak among a process and its descendants, or what they now hold together.
    pub fn memory_of(pid: pid_t) -> Option<u64> {
        let (mut family, mut peak, mut together) = (vec![pid], None, 0);
        for _ in 0..2000 {
            let Some(member) = family.pop() else { break };
            if let Some([own_peak, held]) = status_of(&member.to_string()) {
                (peak, together) = (peak.max(Some(own_peak)), together + held);
                family.extend(children_of(member));
            }
        }
        peak.map(|peak| peak.max(together))
    }

    /// Linux starts a child's `ru_maxrss` from its parent's memory, so only more than ours is its own.
    pub fn own_peak(kibibytes: u64) -> Option<u64> {
        let [ours, _] = status_of("self")?;
        Some(kibibytes << 10).filter(|&peak| peak > ours)
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use libc::pid_t;

    pub fn adopt_orphans() {}

    pub fn die_with_parent() {}

    /// Only Linux can find a process that left its group.
    pub fn kill_strays() {}

    #[cfg(target_os = "macos")]
    pub fn memory_of(pid: pid_t) -> Option<u64> {
        // SAFETY: the structure is plain integers, and is the one that this flavour fills.
        unsafe {
            let mut info: libc::rusage_info_v2 = std::mem::zeroed();
            (libc::proc_pid_rusage(pid, libc::RUSAGE_INFO_V2, (&raw mut info).cast()) == 0)
                .then_some(info.ri_resident_size)
        }
    }

    #[cfg(not(target_os = "macos"))]
    pub fn memory_of(_: pid_t) -> Option<u64> {
        None
    }

    pub fn own_peak(reported: u64) -> Option<u64> {
        Some(if cfg!(target_os = "macos") { reported } else { reported << 10 })
    }
}
