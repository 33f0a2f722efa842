//! The best discs, proven on the user's own values.
//!
//! Finding out how decimals round would take more passes over the grid. So the first search takes each
//! to be rounded, and lists the few rivals that rounding could put ahead, to add them without loss. Only
//! where there are many, as on a plateau, does it look at all values.

use super::Disc;
use super::field::Field;
use super::frontier::{Frontier, Until};
use super::survey::Survey;
use crate::engine::{Attempt, Doubt, Found, Job, MISSING, Scale, Terrain, prove};
use crate::grid::Cell;
use crate::machine::sort_by_key;
use crate::message::Result;
use crate::piece::{Placement, Run};

/// Rivals are ties, but for chance. More than so many are a plateau.
const MOST_RIVALS: usize = 16;

pub(crate) struct Picker<'a> {
    frontier: Frontier<'a>,
    /// Whether the scale is from a look at all values.
    is_thorough: bool,
    pub has_missing: bool,
}

/// The best centres with their sums, and a limit on all sums if the search was stopped.
type Leaders = (Vec<(i128, Cell)>, Option<i128>);

impl<'a> Picker<'a> {
    pub fn new(disc: &Disc, terrain: Terrain<'a>, job: Job<'_>) -> Result<Self> {
        let survey = Survey::new(terrain, job)?;
        let scale = Scale::at_a_glance(&terrain, disc.most_cells(), survey.extent, job)?;
        let has_missing = !survey.missing.is_empty();
        let frontier = Frontier::new(Field::new(terrain, disc, survey, scale), job);
        Ok(Self { frontier, is_thorough: false, has_missing })
    }

    /// The best discs, as many as the job keeps, once the grid has lost these runs.
    pub fn next(&mut self, lost: &[Run], job: Job<'_>) -> Result<Found> {
        self.frontier.field.barred.add(lost.iter().copied());
        let Field { terrain, scale, .. } = self.frontier.field;
        if !self.is_thorough {
            if let Some(found) = self.among_rivals(job) {
                return Ok(found);
            }
            self.frontier = self.on(Scale::by_mass(&terrain, scale.size, job)?, job);
            self.is_thorough = true;
        }
        let first = self.frontier.field.scale;
        prove(&terrain, first, first.size, job, &mut |&scale| {
            if scale == first {
                return Ok(attempt(&mut self.frontier, job));
            }
            let mut finer = self.on(scale, job);
            for row in 0..terrain.grid.rows() {
                let dropped =
                    Run::all_where(row, &scale.row(&terrain, row), |whole| whole == MISSING);
                finer.field.barred.add(dropped);
            }
            Ok(attempt(&mut finer, job))
        })
    }

    fn on(&self, scale: Scale, job: Job<'_>) -> Frontier<'a> {
        let mut field = self.frontier.field.clone();
        field.scale = scale;
        Frontier::new(field, job)
    }

    /// `None` if there are too many.
    fn among_rivals(&mut self, job: Job<'_>) -> Option<Found> {
        let (frontier, keep) = (&mut self.frontier, job.goal.keep);
        let scale = frontier.field.scale;
        let (mut leaders, mut bound) = take_leaders(frontier, job);
        let blur = scale.blur(scale.size);
        if let Some(&(last, _)) = leaders.get(keep - 1).filter(|_| blur > 0 && bound.is_none()) {
            (frontier.floor, frontier.has_fallback) = (last - blur, true);
            let silent =
                Job { control: &job.control.silent(), ..job.exact().keeping(MOST_RIVALS + 1) };
            let (rivals, stopped) = take_leaders(frontier, silent);
            (frontier.floor, frontier.has_fallback) = (i128::MIN, false);
            if rivals.len() > MOST_RIVALS {
                return None;
            }
            bound = stopped.map(|_| leaders[0].0);
            leaders.extend(rivals);
        }

        sort_by_key(&mut leaders, |&(_, centre)| centre);
        leaders.iter().for_each(|&leader| frontier.put_back(leader));
        let mut placements = laid(&frontier.field, &leaders);
        job.goal.sort(&mut placements);
        placements.truncate(keep);
        let bound = bound.map(|bound| {
            job.goal
                .at_least(scale.bound(bound, scale.size), placements.first().map(Placement::sum))
        });
        Some(Found { placements, bound, doubt: Doubt::Stopped })
    }
}

/// Takes as many of the best centres out of the frontier as the job keeps.
fn take_leaders(frontier: &mut Frontier<'_>, job: Job<'_>) -> Leaders {
    let silent = Job { control: &job.control.silent(), ..job };
    let (mut leaders, mut limit, mut is_stopped) = (Vec::new(), None, false);
    while leaders.len() < job.goal.keep {
        frontier.run(if leaders.is_empty() { job } else { silent }, Until::Proven);
        is_stopped |= frontier.bound().is_some();
        limit = limit.max(frontier.bound());
        let Some(best) = frontier.take_best() else { break };
        limit = limit.max(Some(best.0));
        leaders.push(best);
        if leaders.len() < job.goal.keep && job.control.should_stop() {
            is_stopped = true;
            break;
        }
    }
    (leaders, limit.filter(|_| is_stopped))
}

fn attempt(frontier: &mut Frontier<'_>, job: Job<'_>) -> Attempt {
    let (leaders, bound) = take_leaders(frontier, job);
    leaders.iter().for_each(|&leader| frontier.put_back(leader));
    Attempt {
        answers: laid(&frontier.field, &leaders).into_iter().map(|disc| vec![disc]).collect(),
        bound: bound.or(leaders.first().map(|&(sum, _)| sum)).unwrap_or(0),
        doubt: bound.map(|_| Doubt::Stopped),
    }
}

fn laid(field: &Field<'_>, leaders: &[(i128, Cell)]) -> Vec<Placement> {
    leaders.iter().map(|&(_, centre)| field.disc.laid(&field.terrain, centre)).collect()
}
