
// Emits profile samples. Appended to a solution, with the placeholders substituted.
final class Banrye__ extends java.lang.Thread {
    static final int[] selfTicks = new int[$statement_count], entryTicks = new int[$statement_count];
    static int runningIndex;
    static volatile int tick = 1;
    static { new Banrye__().start(); }
    Banrye__() { setDaemon(true); }
    static void enterStatement(int index) { entryTicks[runningIndex = index] = tick; }
    public void run() {
        while (tick < $max_ticks) {
            java.util.concurrent.locks.LockSupport.parkNanos(1000000000 / $ticks_per_second);
            selfTicks[runningIndex]++;
            if (++tick % $ticks_per_report > 0) continue;
            StringBuilder events = new StringBuilder();
            for (int i = 0; i < $statement_count; i++) {
                if (entryTicks[i] == 0) continue;
                events.append("\037s[").append(i).append(',').append(selfTicks[i]).append(',');
                events.append(entryTicks[i]).append("]\003");
            }
            System.err.print(events);
        }
        System.exit(0);
    }
}
