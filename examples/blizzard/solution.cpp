#include <iostream>
#include <vector>
using namespace std;

// By the input's d: 1 up, 2 down, 3 left, 4 right.
const int DOWN_BY[] = {0, -1, 1, 0, 0};
const int RIGHT_BY[] = {0, 0, 0, -1, 1};
const int SPIRAL[] = {3, 2, 4, 1};

struct Run {
    int length, number;
};

int n, score;
int board[49][49], placeOf[49][49];
vector<int> line;

// Left 1, down 1, right 2, up 2, left 3, and so on, as far as the top left cell.
void unwind() {
    int row = n / 2, column = n / 2, place = 0;
    for (int leg = 0; place < n * n - 1; leg++) {
        for (int step = 0; step <= leg / 2 && place < n * n - 1; step++) {
            row += DOWN_BY[SPIRAL[leg % 4]];
            column += RIGHT_BY[SPIRAL[leg % 4]];
            placeOf[row][column] = place++;
            if (board[row][column] != 0) line.push_back(board[row][column]);
        }
    }
}

vector<Run> runs() {
    vector<Run> result;
    for (int marble : line) {
        if (result.empty() || result.back().number != marble) result.push_back({0, marble});
        result.back().length++;
    }
    return result;
}

// The farthest goes first, so that a deletion moves no other target.
void strike(int d, int s) {
    for (int distance = s; distance >= 1; distance--) {
        int place = placeOf[n / 2 + DOWN_BY[d] * distance][n / 2 + RIGHT_BY[d] * distance];
        if (place < (int)line.size()) line.erase(line.begin() + place);
    }
}

// One whole wave. Returns whether anything vanished.
bool explode() {
    vector<int> kept;
    for (Run run : runs()) {
        if (run.length >= 4) score += run.length * run.number;
        else kept.insert(kept.end(), run.length, run.number);
    }
    bool exploded = kept.size() < line.size();
    line = kept;
    return exploded;
}

void regroup() {
    vector<int> pairs;
    for (Run run : runs()) {
        if ((int)pairs.size() == n * n - 1) break;
        pairs.push_back(run.length);
        pairs.push_back(run.number);
    }
    line = pairs;
}

int main() {
    int casts;
    cin >> n >> casts;
    for (int row = 0; row < n; row++)
        for (int column = 0; column < n; column++) cin >> board[row][column];
    unwind();
    while (casts--) {
        int d, s;
        cin >> d >> s;
        strike(d, s);
        while (explode()) {}
        regroup();
    }
    cout << score << '\n';
}
