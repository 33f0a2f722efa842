/* A right solution: a depth-first search, and a step of its own for the Ts. */
#include <stdio.h>

int n, m, best, board[500][500], seen[500][500];
int dr[4] = {0, 1, 0, -1}, dc[4] = {1, 0, -1, 0};

int inside(int r, int c) { return r >= 0 && r < n && c >= 0 && c < m; }

void walk(int r, int c, int count, int sum) {
    if (count == 4) {
        if (sum > best) best = sum;
        return;
    }
    for (int d = 0; d < 4; d++) {
        int y = r + dr[d], x = c + dc[d];
        if (!inside(y, x) || seen[y][x]) continue;
        seen[y][x] = 1;
        walk(y, x, count + 1, sum + board[y][x]);
        seen[y][x] = 0;
    }
}

void tees(int r, int c) {
    for (int skip = 0; skip < 4; skip++) {
        int sum = board[r][c], arms = 0;
        for (int d = 0; d < 4; d++) {
            int y = r + dr[d], x = c + dc[d];
            if (d == skip || !inside(y, x)) continue;
            sum += board[y][x];
            arms++;
        }
        if (arms == 3 && sum > best) best = sum;
    }
}

int main(void) {
    scanf("%d %d", &n, &m);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) scanf("%d", &board[r][c]);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) {
            seen[r][c] = 1;
            walk(r, c, 1, board[r][c]);
            seen[r][c] = 0;
            tees(r, c);
        }
    printf("%d\n", best);
    return 0;
}
