import java.util.*;

public class Main {
    static int[][] map = new int[5][5];
    static Queue<Integer> wall = new ArrayDeque<>();

    static int[][] rotate(int[][] from, int r, int c, int count) {
        if (count == 0) return from;
        int[][] to = new int[5][];
        for (int i = 0; i < 5; i++) to[i] = from[i].clone();
        for (int i = -1; i <= 1; i++)
            for (int j = -1; j <= 1; j++) to[r + j][c - i] = from[r + i][c + j];
        return rotate(to, r, c, count - 1);
    }

    static void dfs(int[][] a, boolean[][] visited, int r, int c, int kind, List<int[]> group) {
        if (r < 0 || r >= 5 || c < 0 || c >= 5 || visited[r][c] || a[r][c] != kind) return;
        visited[r][c] = true;
        group.add(new int[] {r, c});
        dfs(a, visited, r - 1, c, kind, group);
        dfs(a, visited, r + 1, c, kind, group);
        dfs(a, visited, r, c - 1, kind, group);
        dfs(a, visited, r, c + 1, kind, group);
    }

    static List<int[]> find(int[][] a) {
        boolean[][] visited = new boolean[5][5];
        List<int[]> all = new ArrayList<>();
        for (int r = 0; r < 5; r++)
            for (int c = 0; c < 5; c++) {
                List<int[]> group = new ArrayList<>();
                dfs(a, visited, r, c, a[r][c], group);
                if (group.size() >= 3) all.addAll(group);
            }
        return all;
    }

    static void fill() {
        for (int c = 0; c < 5; c++)
            for (int r = 4; r >= 0; r--)
                if (map[r][c] == 0) map[r][c] = wall.poll();
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int k = sc.nextInt(), m = sc.nextInt();
        for (int[] row : map)
            for (int c = 0; c < 5; c++) row[c] = sc.nextInt();
        for (int i = 0; i < m; i++) wall.add(sc.nextInt());
        StringBuilder sb = new StringBuilder();
        for (int turn = 1; turn <= k; turn++) {
            int max = 0;
            int[][] next = null;
            for (int count = 1; count <= 3; count++)
                for (int c = 1; c <= 3; c++)
                    for (int r = 1; r <= 3; r++) {
                        int[][] tried = rotate(map, r, c, count);
                        int value = find(tried).size();
                        if (value > max) {
                            max = value;
                            next = tried;
                        }
                    }
            if (next == null) break;
            map = next;
            int sum = 0;
            for (List<int[]> cells = find(map); !cells.isEmpty(); cells = find(map)) {
                sum += cells.size();
                for (int[] p : cells) map[p[0]][p[1]] = 0;
                fill();
            }
            sb.append(sum).append(' ');
        }
        System.out.println(sb);
    }
}
