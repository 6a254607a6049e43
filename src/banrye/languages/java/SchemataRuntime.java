
// Appended to a solution by c_family/schemata.py, which substitutes the placeholders. The method names match the C
// runtime's. instrumentation/events.py has its event format.
final class Banrye__ {
    static final int[] mutants = new int[$point_count + 1];
    static final boolean[] covered = new boolean[$statement_count + 1];
    static final boolean[] outcomes = new boolean[2 * $predicate_count];
    static final int[] visitCounts = new int[$point_count + 1];
    static char[] predicateMask;
    static int predicate;
    static boolean arePredicatesBlocked;
    static long maxFuel, reportLevel, usedFuel, nextReport = $initial_fuel;
    static {
        java.lang.String[] tokens = banrye.Worker.setting.split(" ");
        maxFuel = java.lang.Long.parseLong(tokens[0]);
        reportLevel = java.lang.Long.parseLong(tokens[1]);
        predicateMask = java.util.Arrays.copyOf(tokens[2].toCharArray(), $predicate_count + 1);
        arePredicatesBlocked = !tokens[2].contains("1");
        for (int i = 3; i < tokens.length; i += 2)
            mutants[java.lang.Integer.parseInt(tokens[i])] = java.lang.Integer.parseInt(tokens[i + 1]);
    }
    static int get_mutant(int point) { return mutants[point]; }
    static boolean consume_fuel() {
        if (++usedFuel < nextReport) return false;
        if (reportLevel > 0) System.err.append("\037f").append(java.lang.Long.toString(usedFuel)).append("\003");
        if (usedFuel >= maxFuel) System.exit($out_of_fuel_exit_code);
        nextReport *= 2;
        return false;
    }
    static void record_coverage(int index) {
        if (reportLevel != $coverage_report_level || covered[index]) return;
        covered[index] = true;
        System.err.append("\037c").append(java.lang.Integer.toString(index)).append("\003");
    }
    // Blocks other points until `end_predicates`, since a predicate can call instrumented code.
    static boolean begin_predicates(int point) {
        return !arePredicatesBlocked && ++visitCounts[point] <= $max_predicate_visits && (arePredicatesBlocked = true);
    }
    static void end_predicates() { arePredicatesBlocked = false; }
    static boolean select_predicate(int index) { return predicateMask[predicate = index] == '1'; }
    static void record_outcome(boolean value) {
        int outcome = 2 * predicate + (value ? 1 : 0);
        if (outcomes[outcome]) return;
        outcomes[outcome] = true;
        System.err.append("\037p".concat(java.lang.Integer.toString(outcome)).concat("\003"));
        if (outcomes[outcome ^ 1]) predicateMask[predicate] = '0';
    }
    // A predicate that throws counts as both true and false. Returns whether a predicate was being evaluated.
    static boolean skip_predicate() {
        if (predicateMask[predicate] != '1') return false;
        record_outcome(true);
        record_outcome(false);
        return true;
    }
}
