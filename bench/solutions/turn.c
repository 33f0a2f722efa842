/* A right solution: the five pieces, on the board turned four ways and then mirrored. */
#include <stdio.h>

int n, m, best, a[500][500], b[500][500];

void offer(int sum) {
    if (sum > best) best = sum;
}

void place(void) {
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) {
            if (c + 3 < m) offer(a[r][c] + a[r][c + 1] + a[r][c + 2] + a[r][c + 3]);
            if (r + 1 < n && c + 1 < m) offer(a[r][c] + a[r][c + 1] + a[r + 1][c] + a[r + 1][c + 1]);
            if (r + 1 >= n || c + 2 >= m) continue;
            offer(a[r][c] + a[r][c + 1] + a[r][c + 2] + a[r + 1][c]);
            offer(a[r][c] + a[r][c + 1] + a[r][c + 2] + a[r + 1][c + 1]);
            offer(a[r][c] + a[r][c + 1] + a[r + 1][c + 1] + a[r + 1][c + 2]);
        }
}

/* A quarter turn, or else a reflection in the diagonal. */
void move(int turns) {
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) b[c][turns ? n - 1 - r : r] = a[r][c];
    int rows = m;
    m = n;
    n = rows;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) a[r][c] = b[r][c];
}

int main(void) {
    scanf("%d %d", &n, &m);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) scanf("%d", &a[r][c]);
    for (int i = 0; i < 8; i++) {
        place();
        move(i != 3);
    }
    printf("%d\n", best);
    return 0;
}
