/* A right solution: a search that branches at its second cell, and stops where it cannot win. */
#include <stdio.h>

int n, m, best, highest, board[500][500];
char seen[500][500];
int dr[4] = {-1, 1, 0, 0}, dc[4] = {0, 0, -1, 1};

void walk(int r, int c, int count, int sum) {
    if (sum + highest * (4 - count) <= best) return;
    if (count == 4) {
        best = sum;
        return;
    }
    for (int d = 0; d < 4; d++) {
        int y = r + dr[d], x = c + dc[d];
        if (y < 0 || y >= n || x < 0 || x >= m) continue;
        if (seen[y][x]) continue;
        seen[y][x] = 1;
        if (count == 2) walk(r, c, count + 1, sum + board[y][x]);
        walk(y, x, count + 1, sum + board[y][x]);
        seen[y][x] = 0;
    }
}

int main(void) {
    scanf("%d %d", &n, &m);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) {
            scanf("%d", &board[r][c]);
            if (board[r][c] > highest) highest = board[r][c];
        }
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) {
            seen[r][c] = 1;
            walk(r, c, 1, board[r][c]);
            seen[r][c] = 0;
        }
    printf("%d\n", best);
    return 0;
}
