//! Each method as pseudocode, and the line that each step runs.
//!
//! It reads like Python, which most learners know. `a` is the board.

use tetromax::{Method, Obstacle};
use tetromax_terminal::Language;

use super::story::Event;

/// What a line does, where that is a step.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Silent,
    TestStart,
    Start,
    Extend,
    TestEdge,
    TestMissing,
    TestVisited,
    Leave,
    Dequeue,
    CompareWalk,
    Tees,
    Arms,
    TooFewArms,
    DropArm,
    TakePiece,
    Turn,
    Mirror,
    TestFit,
    List,
    CompareLaid,
}

#[derive(Clone, Copy)]
pub struct Line {
    role: Role,
    pub code: &'static str,
    /// In English and in Korean.
    comments: (&'static str, &'static str),
}

const fn line(role: Role, code: &'static str) -> Line {
    Line { role, code, comments: ("", "") }
}

impl Line {
    const fn commented(self, english: &'static str, korean: &'static str) -> Self {
        Self { comments: (english, korean), ..self }
    }

    pub fn comment(&self, language: Language) -> String {
        match language.pick(self.comments.0, self.comments.1) {
            "" => String::new(),
            comment => format!("  # {comment}"),
        }
    }
}

const EACH_START: Line = line(Role::Silent, "for start in cells:");
const TEST_START: Line = line(Role::TestStart, "  if missing(start): continue");

const DFS: &[Line] = &[
    line(Role::Silent, "def dfs(cell, depth, total):"),
    line(Role::Extend, "  visited[cell] = True").commented("mark", "방문 표시"),
    line(Role::CompareWalk, "  if depth == 4: best = max(best, total)"),
    line(Role::Silent, "  else:"),
    line(Role::Silent, "    for next in neighbours(cell):"),
    line(Role::TestEdge, "      if not on_board(next): continue"),
    line(Role::TestMissing, "      if missing(next): continue"),
    line(Role::TestVisited, "      if visited[next]: continue"),
    line(Role::Silent, "      dfs(next, depth + 1, total + a[next])"),
    line(Role::Leave, "  visited[cell] = False").commented("unmark", "표시 지우기"),
    EACH_START,
    TEST_START,
    line(Role::Start, "  dfs(start, 1, a[start])").commented("15 shapes", "15가지 모양"),
    line(Role::Tees, "  for t in four_ts(start):").commented("the other 4", "나머지 4가지"),
    line(Role::TestFit, "    if not fits(t): continue"),
    line(Role::CompareLaid, "    best = max(best, sum(t))"),
];

const DFS_WITH_PATH: &[Line] = &[
    line(Role::Silent, "def dfs(path, total):"),
    line(Role::CompareWalk, "  if len(path) == 4: best = max(best, total)"),
    line(Role::Silent, "  else:"),
    line(Role::Silent, "    for next in neighbours(path[-1]):"),
    line(Role::TestEdge, "      if not on_board(next): continue"),
    line(Role::TestMissing, "      if missing(next): continue"),
    line(Role::TestVisited, "      if next in path: continue"),
    line(Role::Extend, "      dfs(path + [next], total + a[next])"),
    line(Role::Leave, "  return").commented("nothing to unmark", "지울 표시가 없음"),
    EACH_START,
    TEST_START,
    line(Role::Start, "  dfs([start], a[start])").commented("15 shapes", "15가지 모양"),
];

const BFS: &[Line] = &[
    EACH_START,
    TEST_START,
    line(Role::Start, "  queue.push([start], a[start])"),
    line(Role::Silent, "  while queue:").commented("15 shapes", "15가지 모양"),
    line(Role::Dequeue, "    path, total = queue.pop_front()"),
    line(Role::CompareWalk, "    if len(path) == 4: best = max(best, total)"),
    line(Role::Silent, "    else:"),
    line(Role::Silent, "      for next in neighbours(path[-1]):"),
    line(Role::TestEdge, "        if not on_board(next): continue"),
    line(Role::TestMissing, "        if missing(next): continue"),
    line(Role::TestVisited, "        if next in path: continue"),
    line(Role::Extend, "        queue.push(path+[next], total+a[next])"),
];

const CROSS: &[Line] = &[
    line(Role::Arms, "  arms = values_around(start)").commented("the T", "T 모양"),
    line(Role::TooFewArms, "  if len(arms) < 3: continue"),
    line(Role::DropArm, "  if len(arms) == 4: arms.remove(min(arms))"),
    line(Role::CompareLaid, "  best = max(best, a[start] + sum(arms))"),
];

const NEW_LIST: &[Line] =
    &[line(Role::Silent, "pieces = []").commented("list first", "먼저 모두 적고")];

const TABLE: &[Line] = &[
    line(Role::Silent, "shapes = [").commented("19 rows, typed in", "19줄을 직접 적음"),
    line(Role::Silent, "  [(0,0), (0,1), (0,2), (0,3)],").commented("I", "I"),
    line(Role::Silent, "  [(0,0), (1,0), (2,0), (3,0)],").commented("I", "I"),
    line(Role::Silent, "  [(0,0), (0,1), (1,0), (1,1)],").commented("O", "O"),
    line(Role::Silent, "  ...]"),
];

const TRANSFORM: &[Line] = &[
    line(Role::Silent, "shapes = set()").commented("drops repeats", "중복은 버려짐"),
    line(Role::TakePiece, "for drawn in [I, O, T, S, L]:"),
    line(Role::Mirror, "  for shape in [drawn, mirror(drawn)]:"),
    line(Role::Silent, "    shapes.add(shape)"),
    line(Role::Silent, "    for _ in range(3):"),
    line(Role::Turn, "      shape = turn(shape)").commented("by 90°", "90도 회전"),
    line(Role::Silent, "      shapes.add(shape)"),
];

const LAY_EACH: &[Line] = &[
    EACH_START,
    line(Role::Silent, "  for shape in shapes:").commented("all 19", "19가지 모두"),
    line(Role::Silent, "    piece = lay(shape, start)"),
    line(Role::TestFit, "    if not fits(piece): continue"),
];

const KEEP_BEST: &[Line] = &[line(Role::CompareLaid, "    best = max(best, sum(piece))")];

const KEEP_ALL: &[Line] = &[
    line(Role::List, "    pieces.append(piece)"),
    line(Role::Silent, "for piece in pieces:").commented("compare later", "나중에 비교"),
    line(Role::Silent, "  total = sum(piece)"),
    line(Role::CompareLaid, "  best = max(best, total)"),
];

/// The lines of a method. The last prints the answer. Only a board with holes needs tests for them.
pub fn listing(method: Method, has_holes: bool) -> Vec<Line> {
    let mut lines = match method {
        Method::Dfs => DFS.to_vec(),
        Method::DfsCross => [DFS_WITH_PATH, CROSS].concat(),
        Method::Bfs => [BFS, CROSS].concat(),
        Method::Collect => [NEW_LIST, LAY_EACH, KEEP_ALL].concat(),
        Method::Table => [TABLE, LAY_EACH, KEEP_BEST].concat(),
        Method::Transform => [TRANSFORM, LAY_EACH, KEEP_BEST].concat(),
        _ => Vec::new(),
    };
    lines.retain(|line| has_holes || !matches!(line.role, Role::TestStart | Role::TestMissing));
    lines.push(line(Role::Silent, "print(best)"));
    lines
}

/// The line of the listing, from 0, in which `event` happens.
pub fn line_of(method: Method, has_holes: bool, event: Event) -> Option<usize> {
    let role = match event {
        Event::Start => Role::Start,
        Event::NoStart => Role::TestStart,
        Event::Enter | Event::Enqueue => Role::Extend,
        Event::Blocked(Obstacle::Visited) => Role::TestVisited,
        Event::Blocked(Obstacle::Edge) => Role::TestEdge,
        Event::Blocked(_) => Role::TestMissing,
        Event::Leave => Role::Leave,
        Event::Dequeue => Role::Dequeue,
        Event::Tees => Role::Tees,
        Event::Cross { arms: 4 } => Role::DropArm,
        Event::Cross { arms: 3 } => Role::Arms,
        Event::Cross { .. } => Role::TooFewArms,
        Event::Orientation { mirrored: false, turns: 0, .. } => Role::TakePiece,
        Event::Orientation { mirrored: true, turns: 0, .. } => Role::Mirror,
        Event::Orientation { .. } => Role::Turn,
        Event::Misfit(_) => Role::TestFit,
        Event::Listed => Role::List,
        Event::Compare { walked: true, .. } => Role::CompareWalk,
        Event::Compare { walked: false, .. } => Role::CompareLaid,
    };
    listing(method, has_holes).iter().position(|line| line.role == role)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use tetromax::Grid;

    use super::*;
    use crate::story::narrate;

    #[test]
    fn every_step_has_a_line_and_every_line_with_a_role_has_a_step() {
        let mut values = vec![1.0; 16];
        values[15] = f64::NAN;
        let grid = Grid::new(4, 4, values).unwrap();
        for &method in Method::TEXTBOOK {
            let lines = listing(method, true);
            assert!((10..=17).contains(&lines.len()), "{method}");
            let mut lit = BTreeSet::new();
            for start in [(0, 0), (0, 1), (1, 1), (2, 2), (3, 3)] {
                for frame in narrate(&grid, method, start).unwrap() {
                    lit.insert(line_of(method, true, frame.event).expect("a line"));
                }
            }
            for (number, line) in lines.iter().enumerate() {
                assert!(
                    line.role == Role::Silent || lit.contains(&number),
                    "{method}: {}",
                    line.code
                );
            }
        }
    }
}
