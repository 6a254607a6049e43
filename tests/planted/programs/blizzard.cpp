#include <cstdio>
#include <vector>
using namespace std;

int N, M, total, answer;
int board[49][49];
int *cell[2401];
int dy[5] = {0, -1, 1, 0, 0}, dx[5] = {0, 0, 0, -1, 1};

void makeSpiral() {
    int order[4] = {3, 2, 4, 1};
    int y = N / 2, x = N / 2;
    for (int k = 0; total < N * N - 1; k++)
        for (int i = 0; i <= k / 2 && total < N * N - 1; i++) {
            y += dy[order[k % 4]];
            x += dx[order[k % 4]];
            cell[total++] = &board[y][x];
        }
}

void destroy(int d, int s) {
    for (int i = 1; i <= s; i++) board[N / 2 + dy[d] * i][N / 2 + dx[d] * i] = 0;
}

void moveBalls() {
    int to = 0;
    for (int i = 0; i < total; i++)
        if (*cell[i]) *cell[to++] = *cell[i];
    while (to < total) *cell[to++] = 0;
}

int runEnd(int i) {
    int j = i;
    while (j < total && *cell[j] == *cell[i]) j++;
    return j;
}

bool explode() {
    bool any = false;
    for (int i = 0, j; i < total && *cell[i]; i = j) {
        j = runEnd(i);
        if (j - i < 4) continue;
        answer += (j - i) * *cell[i];
        for (int k = i; k < j; k++) *cell[k] = 0;
        any = true;
    }
    return any;
}

void change() {
    vector<int> next;
    for (int i = 0; i < total && *cell[i]; i = runEnd(i)) {
        next.push_back(runEnd(i) - i);
        next.push_back(*cell[i]);
    }
    next.resize(total);
    for (int i = 0; i < (int)next.size(); i++) *cell[i] = next[i];
}

int main() {
    scanf("%d %d", &N, &M);
    for (int y = 0; y < N; y++)
        for (int x = 0; x < N; x++) scanf("%d", &board[y][x]);
    makeSpiral();
    for (int turn = 1; turn <= M; turn++) {
        int d, s;
        scanf("%d %d", &d, &s);
        destroy(d, s);
        moveBalls();
        while (explode()) {
            moveBalls();
        }
        change();
    }
    printf("%d\n", answer);
}
