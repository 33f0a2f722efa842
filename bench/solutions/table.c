/* A right solution: a table of the 19 orientations, as three offsets from the first cell. */
#include <stdio.h>

int n, m, board[500][500];
int shapes[19][3][2] = {
    {{0, 1}, {0, 2}, {0, 3}},  {{1, 0}, {2, 0}, {3, 0}},   {{0, 1}, {1, 0}, {1, 1}},
    {{0, 1}, {0, 2}, {1, 0}},  {{0, 1}, {0, 2}, {1, 1}},   {{0, 1}, {0, 2}, {1, 2}},
    {{1, 0}, {1, 1}, {1, 2}},  {{1, -1}, {1, 0}, {1, 1}},  {{1, -2}, {1, -1}, {1, 0}},
    {{0, 1}, {1, 0}, {2, 0}},  {{1, 0}, {1, 1}, {2, 0}},   {{1, 0}, {2, 0}, {2, 1}},
    {{0, 1}, {1, 1}, {2, 1}},  {{1, -1}, {1, 0}, {2, 0}},  {{1, 0}, {2, -1}, {2, 0}},
    {{0, 1}, {1, 1}, {1, 2}},  {{0, 1}, {1, -1}, {1, 0}},  {{1, 0}, {1, 1}, {2, 1}},
    {{1, -1}, {1, 0}, {2, -1}},
};

int covered(int shape, int r, int c) {
    int sum = board[r][c];
    for (int i = 0; i < 3; i++) {
        int y = r + shapes[shape][i][0], x = c + shapes[shape][i][1];
        if (y >= n || x < 0 || x >= m) return 0;
        sum += board[y][x];
    }
    return sum;
}

int main(void) {
    int best = 0;
    scanf("%d %d", &n, &m);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) scanf("%d", &board[r][c]);
    for (int shape = 0; shape < 19; shape++)
        for (int r = 0; r < n; r++)
            for (int c = 0; c < m; c++) {
                int sum = covered(shape, r, c);
                if (sum > best) best = sum;
            }
    printf("%d\n", best);
    return 0;
}
