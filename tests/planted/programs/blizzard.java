import java.io.*;
import java.util.*;

public class Main {
    static int n, score;
    static int[][] map;
    static List<int[]> snail = new ArrayList<>();
    static int[] dr = {0, -1, 1, 0, 0}, dc = {0, 0, 0, -1, 1};
    static StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));

    static int read() throws IOException {
        in.nextToken();
        return (int) in.nval;
    }

    static void makeSnail() {
        int r = n / 2, c = n / 2, a = 0, b = -1;
        for (int step = 2; ; step++) {
            for (int i = 0; i < step / 2; i++) {
                r += a;
                c += b;
                if (c < 0) return;
                snail.add(new int[] {r, c});
            }
            int old = a;
            a = -b;
            b = old;
        }
    }

    static List<Integer> load() {
        List<Integer> list = new ArrayList<>();
        for (int[] p : snail)
            if (map[p[0]][p[1]] != 0) list.add(map[p[0]][p[1]]);
        return list;
    }

    static void store(List<Integer> list) {
        for (int i = 0; i < snail.size(); i++) map[snail.get(i)[0]][snail.get(i)[1]] = i < list.size() ? list.get(i) : 0;
    }

    static boolean explode() {
        List<Integer> list = load();
        int before = score;
        for (int i = 0, j = 0; i < list.size(); i = j) {
            int kind = list.get(i);
            while (j < list.size() && list.get(j) == kind) j++;
            if (j - i >= 4) {
                score += kind * (j - i);
                Collections.fill(list.subList(i, j), 0);
            }
        }
        store(list);
        return score > before;
    }

    static void grow() {
        List<Integer> old = load(), made = new ArrayList<>();
        for (int from = 0, to = 0; from < old.size(); from = to) {
            while (to < old.size() && old.get(to).equals(old.get(from))) to++;
            made.add(to - from);
            made.add(old.get(from));
        }
        store(made);
    }

    public static void main(String[] args) throws IOException {
        n = read();
        int m = read();
        map = new int[n][n];
        for (int[] row : map)
            for (int c = 0; c < n; c++) row[c] = read();
        makeSnail();
        for (int turn = 1; turn <= m; turn++) {
            int d = read(), s = read();
            for (int i = 1; i <= s; i++) map[n / 2 + dr[d] * i][n / 2 + dc[d] * i] = 0;
            store(load()); // 이동
            while (explode()) {
                store(load()); // 다시 이동
            }
            grow();
        }
        System.out.println(score);
    }
}
