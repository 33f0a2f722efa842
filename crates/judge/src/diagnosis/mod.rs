//! Finds out why a program fails, by experiment. A finding says only what the runs have shown.
//!
//! The experiments go from faults that spoil every answer, after which no more runs can add
//! anything, to those that can stand side by side.

mod conditions;
mod coverage;
mod crashes;
mod io;
mod limits;
mod positions;
mod shrink;
mod sizes;
mod sums;
mod walks;

use std::sync::Arc;

use anyhow::Result;
pub use io::of_compile_error;

use super::boards::{Board, MIN_SIDE, Test};
use super::finding::{Addition, Condition, Finding, Io, Miss, Sum, SumFault};
use super::grade::Grade;
use super::lab::{CutShort, Lab};
use super::program::Run;

/// The samples and some random boards: square, wide and tall, with one digit a value and with
/// three. What a program does on all of these it is taken to do always.
const PROBES: usize = 10;

/// A counterexample that shrinks to this many cells is not worth the wait for a smaller one.
const FEW_CELLS: usize = 20;

/// More than a learner takes in at once. The others show in the next check, once these are mended.
const MOST_FINDINGS: usize = 3;

/// A failure, and what is known of it.
pub struct Diagnosis {
    /// The plainest board that fails as the first one did.
    pub board: Board,
    grade: Grade,
    /// The surest first.
    pub findings: Vec<Finding>,
    pub is_cut_short: bool,
}

impl Diagnosis {
    /// Goes as far as the counterexample, in few runs, since the user waits to see it.
    pub fn begin(lab: &mut Lab<'_>, failed: &Test) -> Result<Self> {
        lab.is_diagnosing = true;
        let (board, run) = (failed.board.clone(), lab.run(&failed.board)?);
        let grade = Grade::strict(&board, &run);
        let mut diagnosis = Self { board, grade, findings: Vec::new(), is_cut_short: false };
        let outcome = diagnosis.find_counterexample(lab, &run);
        diagnosis.allow_cut(lab, outcome)?;
        Ok(diagnosis)
    }

    /// Finds the causes, unless one that hides all others has turned up on the way.
    pub fn finish(&mut self, lab: &mut Lab<'_>, failed: &Test) -> Result<()> {
        if !matches!(self.findings[..], [] | [Finding::Io(Io::ExitCode { .. })]) {
            return Ok(());
        }
        let outcome = if let Grade::Overran(_) = self.grade {
            limits::overrun(lab, failed).map(|findings| self.findings = findings)
        } else {
            self.find_causes(lab, failed)
        };
        self.allow_cut(lab, outcome)?;
        self.findings.sort_by_key(Finding::footing);
        self.findings.truncate(MOST_FINDINGS);
        Ok(())
    }

    fn allow_cut(&mut self, lab: &mut Lab<'_>, outcome: Result<()>) -> Result<()> {
        if !outcome.as_ref().is_err_and(|error| error.is::<CutShort>()) {
            return outcome;
        }
        self.is_cut_short = true;
        if let Some(overran) = lab.overruns.first().cloned() {
            self.findings.push(Finding::Halt(limits::besides(lab, &overran)?));
        }
        Ok(())
    }

    fn find_counterexample(&mut self, lab: &mut Lab<'_>, run: &Run) -> Result<()> {
        self.findings.extend(crashes::evident(lab, &self.board, run)?.map(Finding::Halt));
        if !self.findings.is_empty() || run.end.is_overrun() || self.is_unstable(lab)? {
            return Ok(());
        }

        let tests = lab.tests();
        let plainest = Board::flat(MIN_SIDE, 1);
        let probes: Vec<&Board> = tests.small_boards().take(PROBES).chain([&plainest]).collect();
        lab.prepare(probes.iter().copied())?;
        if let Some(fault) = io::bad_exit_code(lab, probes.iter().copied().chain([&self.board]))? {
            self.findings.push(Finding::Io(fault));
        } else if let Some(finding) = spoils_every_answer(lab, &probes)? {
            // Among boards of one size the last, which is the plainest, is taken.
            self.take_smallest_alike(lab, probes.into_iter().rev());
            self.findings.push(finding);
            return Ok(());
        }

        self.take_smallest_alike(lab, probes.into_iter());
        shrink::shrink(lab, &mut self.board)?;
        if self.board.area() > FEW_CELLS {
            lab.prepare(tests.small_boards())?;
            self.take_smallest_alike(lab, tests.small_boards());
            shrink::shrink(lab, &mut self.board)?;
        }
        Ok(())
    }

    /// Runs the board again. If the output varies, that is the only finding.
    fn is_unstable(&mut self, lab: &mut Lab<'_>) -> Result<bool> {
        let first = lab.run(&self.board)?;
        let Some(second) = io::differing_run(lab, &self.board, &first)? else { return Ok(false) };
        self.findings.push(Finding::Io(Io::Unstable { first, second }));
        Ok(true)
    }

    /// Moves on to the first of the smallest `boards` that have failed in the same way.
    fn take_smallest_alike<'a>(&mut self, lab: &Lab<'_>, boards: impl Iterator<Item = &'a Board>) {
        let fails_alike = |board: &&Board| {
            lab.recall(board).is_some_and(|run| Grade::strict(board, &run) == self.grade)
        };
        if let Some(smallest) = boards.filter(fails_alike).min_by_key(|board| board.area())
            && smallest.area() <= self.board.area()
        {
            self.board = smallest.clone();
        }
    }

    fn find_causes(&mut self, lab: &mut Lab<'_>, failed: &Test) -> Result<()> {
        // A fault that comes and goes can repeat a few times by chance, but not on this board too.
        if self.is_unstable(lab)? {
            return Ok(());
        }
        lab.prepare(lab.tests().small_boards())?;
        self.findings.extend(io::around_the_answer(lab).map(Finding::Io));

        // A board that is read wrongly is scrambled, so any cells may seem to be added.
        if let Some(misread) = io::misread_rows(lab)? {
            self.findings.push(Finding::Io(misread));
            return Ok(());
        }
        let large_values = conditions::large_values(lab)?;
        if large_values.as_ref().is_some_and(Condition::is_one_digit_at_a_time) {
            self.findings.extend(large_values.map(Finding::Condition));
            return Ok(());
        }
        let non_square = conditions::non_square(lab)?;
        let mut boards: Vec<&Board> = lab.tests().small_boards().chain([&self.board]).collect();
        if non_square.is_some() {
            boards.retain(|board| board.size().is_square());
        }
        self.findings.extend(non_square.map(Finding::Condition));

        let illegal = sums::too_high(lab, boards)?;
        let faults: Vec<SumFault> = illegal.iter().map(|&(fault, _)| fault).collect();
        self.findings.extend(illegal.into_iter().map(shown));
        self.findings.extend(why_too_low(lab, &faults)?);
        self.findings.extend(large_values.map(Finding::Condition));

        self.findings.extend(crashes::on_some_boards(lab, &self.board)?.map(Finding::Halt));
        if failed.family.is_large() {
            self.findings
                .extend(sizes::large_board(lab, failed, &self.board)?.map(Finding::Condition));
        } else if !self.findings.iter().any(may_depend_on_size) {
            self.findings.extend(sizes::further_fault(lab)?);
        }
        if self.findings.is_empty() {
            self.findings.extend(last_resort(lab, &self.board)?);
        }
        Ok(())
    }
}

/// Whether a fault that is known could by itself make a large board fail where a small one passes.
fn may_depend_on_size(finding: &Finding) -> bool {
    matches!(
        finding,
        Finding::Sum(_)
            | Finding::Halt(_)
            | Finding::Condition(Condition::NonSquare { .. })
            | Finding::Miss(Miss::OnlyHalf(_) | Miss::InPlaces(..))
    )
}

fn spoils_every_answer(lab: &mut Lab<'_>, probes: &[&Board]) -> Result<Option<Finding>> {
    let runs: Vec<Arc<Run>> = probes.iter().map(|board| lab.run(board)).collect::<Result<_>>()?;
    if let Some(fault) = io::same_on_all(lab, &runs) {
        return Ok(Some(Finding::Io(fault)));
    }
    if let Some(halt) = crashes::on_all(&runs) {
        return Ok(Some(Finding::Halt(halt)));
    }
    Ok(io::joins_digits(lab)?.map(Finding::Io))
}

fn shown((fault, addition): (SumFault, Addition)) -> Finding {
    Finding::Sum(Sum::Shown(fault, addition))
}

fn why_too_low(lab: &mut Lab<'_>, illegal: &[SumFault]) -> Result<Vec<Finding>> {
    if let Some(edge) = positions::only_half(lab)? {
        return Ok(vec![Finding::Miss(Miss::OnlyHalf(edge))]);
    }
    let short = sums::always_too_low(lab)?;
    if !short.is_empty() {
        return Ok(short.into_iter().map(shown).collect());
    }
    let mut findings = coverage::misses(lab, illegal)?;
    if !findings.iter().any(|finding| matches!(finding, Finding::Condition(_))) {
        findings.extend(conditions::distraction(lab)?.map(Finding::Condition));
    }
    Ok(findings)
}

/// What the counterexample shows by itself, where the other boards follow no rule.
fn last_resort(lab: &mut Lab<'_>, board: &Board) -> Result<Option<Finding>> {
    if let Some(impossible) = sums::out_of_range(lab, board)? {
        return Ok(Some(Finding::Sum(impossible)));
    }
    coverage::single_miss(lab, board)
}
