import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;

public class Main {
    // By the input's d: 1 up, 2 down, 3 left, 4 right.
    static final int[] DOWN_BY = {0, -1, 1, 0, 0};
    static final int[] RIGHT_BY = {0, 0, 0, -1, 1};
    static final int[] SPIRAL = {3, 2, 4, 1};

    static final StreamTokenizer input = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
    static int n, score;
    static int[][] placeOf;
    static int[] line; // every cell but the centre, in the order of the spiral; 0 is empty

    public static void main(String[] args) throws IOException {
        n = nextInt();
        int casts = nextInt();
        numberTheSpiral();
        line = new int[n * n - 1];
        for (int row = 0; row < n; row++) {
            for (int column = 0; column < n; column++) {
                int marble = nextInt();
                if (row != n / 2 || column != n / 2) line[placeOf[row][column]] = marble;
            }
        }
        for (int cast = 0; cast < casts; cast++) {
            int d = nextInt(), s = nextInt();
            strike(d, s);
            do {
                slide();
            } while (explode());
            regroup();
        }
        System.out.println(score);
    }

    static int nextInt() throws IOException {
        input.nextToken();
        return (int) input.nval;
    }

    // Left 1, down 1, right 2, up 2, left 3, and so on, as far as the top left cell.
    static void numberTheSpiral() {
        placeOf = new int[n][n];
        int row = n / 2, column = n / 2, place = 0;
        for (int leg = 0; place < n * n - 1; leg++) {
            for (int step = 0; step <= leg / 2 && place < n * n - 1; step++) {
                row += DOWN_BY[SPIRAL[leg % 4]];
                column += RIGHT_BY[SPIRAL[leg % 4]];
                placeOf[row][column] = place++;
            }
        }
    }

    static void strike(int d, int s) {
        for (int distance = 1; distance <= s; distance++) {
            line[placeOf[n / 2 + DOWN_BY[d] * distance][n / 2 + RIGHT_BY[d] * distance]] = 0;
        }
    }

    static void slide() {
        int[] slid = new int[line.length];
        int count = 0;
        for (int marble : line) {
            if (marble != 0) slid[count++] = marble;
        }
        line = slid;
    }

    // One whole wave, with no sliding in between. Returns whether anything vanished.
    static boolean explode() {
        int before = score;
        for (int start = 0, stop; start < line.length && line[start] != 0; start = stop) {
            stop = endOfRun(start);
            if (stop - start < 4) continue;
            for (int place = start; place < stop; place++) {
                score += line[place];
                line[place] = 0;
            }
        }
        return score > before;
    }

    static void regroup() {
        int[] pairs = new int[line.length];
        int count = 0;
        for (int start = 0, stop; count < pairs.length && start < line.length && line[start] != 0; start = stop) {
            stop = endOfRun(start);
            pairs[count++] = stop - start;
            pairs[count++] = line[start];
        }
        line = pairs;
    }

    static int endOfRun(int start) {
        int stop = start;
        while (stop < line.length && line[stop] == line[start]) stop++;
        return stop;
    }
}
