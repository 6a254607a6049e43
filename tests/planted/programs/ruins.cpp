#include <cstdio>
#include <cstring>
#include <iostream>
#include <vector>
using namespace std;

int K, M, used;
int board[5][5], wall[300];
int dy[4] = {-1, 1, 0, 0}, dx[4] = {0, 0, -1, 1};

void spin(int a[5][5], int y, int x) {
    int old[5][5];
    memcpy(old, a, sizeof(old));
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++) a[y + j][x + 2 - i] = old[y + i][x + j];
}

int take(int a[5][5]) {
    bool seen[5][5] = {};
    int sum = 0;
    for (int i = 0; i < 25; i++) {
        if (seen[i / 5][i % 5]) continue;
        seen[i / 5][i % 5] = true;
        vector<int> q = {i};
        for (size_t h = 0; h < q.size(); h++)
            for (int d = 0; d < 4; d++) {
                int y = q[h] / 5 + dy[d], x = q[h] % 5 + dx[d];
                if (y < 0 || y > 4 || x < 0 || x > 4 || seen[y][x] || a[y][x] != a[i / 5][i % 5]) continue;
                seen[y][x] = true;
                q.push_back(y * 5 + x);
            }
        if (q.size() < 3) continue;
        sum += q.size();
        for (int p : q) a[p / 5][p % 5] = 0;
    }
    return sum;
}

void refill() {
    for (int x = 0; x < 5; x++)
        for (int y = 4; y >= 0; y--)
            if (board[y][x] == 0 && used < M) board[y][x] = wall[used++];
}

int main() {
    cin >> K >> M;
    for (int i = 0; i < 25; i++) cin >> board[i / 5][i % 5];
    for (int i = 0; i < M; i++) cin >> wall[i];
    vector<int> answer;
    for (int turn = 1; turn <= K; turn++) {
        int best = 0, bestY = 0, bestX = 0, bestTimes = 0;
        for (int times = 1; times <= 3; times++)
            for (int x = 0; x < 3; x++)
                for (int y = 0; y < 3; y++) {
                    int temp[5][5];
                    memcpy(temp, board, sizeof(temp));
                    for (int t = 0; t < times; t++) spin(temp, y, x);
                    int value = take(temp);
                    if (value > best) best = value, bestY = y, bestX = x, bestTimes = times;
                }
        if (best == 0) break;
        for (int t = 0; t < bestTimes; t++) spin(board, bestY, bestX);
        int total = 0;
        while (int got = take(board)) {
            total += got;
            refill();
            if (total > M) break;
        }
        answer.push_back(total);
    }
    for (int total : answer) cout << total << ' ';
    return 0;
}
