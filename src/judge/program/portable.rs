//! Processes where there are no process groups, as on Windows. Time is limited; memory is not measured.

use std::io;
use std::process::{Child, Command, ExitStatus, Stdio};

/// Dropping it ends the process and its children.
pub(super) struct Process(Child);

impl Process {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        command.spawn().map(Self)
    }

    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.try_wait()
    }

    pub fn memory(&self) -> Option<u64> {
        None
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Ok(None) = self.0.try_wait() {
            let tree = ["/F", "/T", "/PID", &self.0.id().to_string()];
            _ = Command::new("taskkill")
                .args(tree)
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .status();
            _ = self.0.kill();
            _ = self.0.wait();
        }
    }
}

/// Nothing tracks the children of a program that has ended.
pub fn kill_strays() {}
